//! HLSL's types, and the rules that relate them.

pub mod conversion;
pub mod layout;
pub mod numeric;
pub mod object;
pub mod scalar;
pub mod spelling;
pub mod table;
