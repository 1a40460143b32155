//! The HLSL front end: source text in, and a module in the source phase out.
//!
//! | Module | From | To |
//! |---|---|---|
//! | `preprocess` | Text | Tokens |
//! | `syntax` | Tokens | A syntax tree |
//! | `check` | A syntax tree | A [`program`], with names resolved and types known |
//! | `generate` | A program | IR |
//!
//! HLSL means what DXC makes of it. `docs/hlsl.md` lists where this front end differs.

mod builtins;
mod check;
mod constant;
mod entries;
mod evaluate;
mod generate;
mod input;
mod literal;
mod operator;
mod options;
mod preprocess;
mod program;
mod syntax;
mod token;
mod translate;
mod types;
mod vocabulary;

pub use options::{Edition, MatrixOrder, Options};
pub use preprocess::{Included, Includes, NoIncludes};
pub use translate::{FrontEnd, Translation};
pub use vocabulary::{Prototype, Vocabulary, vocabulary};
