//! The functions, methods and constants that every shader knows.

pub mod constants;
pub mod functions;
pub mod methods;
pub mod operation;
pub mod signature;
