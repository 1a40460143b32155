//! DXIL's operations, and the `dx.op` functions through which they are called.

mod classes;
mod declare;
mod table;
mod types;

pub use classes::{OpClass, Parameter};
pub use declare::{OpFunctions, unmangled};
pub use table::{DxOp, Effect};
pub use types::{OpType, Overload, define_dx_type, dx_type, find_dx_type, is_result_struct};
