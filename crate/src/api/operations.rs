//! The operations of DXIL, for tools that explain a `dx.op` call.

use dxil::DxOp;

/// What a `dx.op` call with this opcode as its first argument does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operation {
    /// The call's first argument.
    pub opcode: u32,
    /// Its name in DXIL's specification, such as `BufferLoad`.
    pub name: &'static str,
    /// The names of the arguments after the opcode.
    pub parameters: Vec<&'static str>,
    /// The first shader model that has it, such as `6.2`.
    pub shader_model: String,
}

/// Every DXIL operation, by ascending opcode.
pub fn operations() -> Vec<Operation> {
    let describe = |op: DxOp| Operation {
        opcode: op as u32,
        name: op.name(),
        parameters: op
            .class()
            .parameters()
            .iter()
            .map(|parameter| parameter.name)
            .collect(),
        shader_model: format!("6.{}", op.since()),
    };
    DxOp::all().map(describe).collect()
}
