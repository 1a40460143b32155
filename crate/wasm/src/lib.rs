//! The library for JavaScript. `web/package` wraps these functions, and its `types.ts` describes
//! their values.
//!
//! A faulty input throws `{ diagnostics }` and a wrong call `{ misuse }`. Neither is an `Error`,
//! which is how the wrapper tells them from a trap.

mod compiling;
mod containers;
mod diagnostics;
mod options;
mod pictures;
mod running;
mod trace;
mod values;
