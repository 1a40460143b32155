//! The library for JavaScript. `web/package` wraps these functions, and its `types.ts` describes
//! their values.
//!
//! A faulty input throws `{ diagnostics }` and a wrong call `{ misuse }`. Neither is an `Error`,
//! which is how the wrapper tells them from a trap.
//!
//! Text arrives as strings. `dxil_prep::decode` would bring in the tables of every legacy encoding,
//! so the wrapper decodes with the platform's own.

mod compiling;
mod containers;
mod diagnostics;
mod editing;
mod includes;
mod keys;
mod naga_options;
mod options;
mod pictures;
mod running;
mod trace;
mod values;
