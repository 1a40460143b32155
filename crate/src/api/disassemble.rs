//! From a container or bitcode back to text.

use container::Container;
use ir::text;
use source::Result;

/// A container, or bare bitcode, as text that [`compile`](crate::compile) and DXC's assembler take
/// back.
///
/// A root signature becomes `!dx.rootSignature` and a library's subobjects `!dx.subobjects`, so
/// compiling the text keeps them. Debug information is left out.
pub fn disassemble(bytes: &[u8]) -> Result<String> {
    let mut module = container::read_module(bytes)?;
    if bytes.starts_with(&container::MAGIC) {
        Container::read(bytes)?.restore_metadata(&mut module)?;
    }
    text::print(&module).map_err(|error| error.at_bytes(0))
}
