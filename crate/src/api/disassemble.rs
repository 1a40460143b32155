//! From a container or bitcode back to text.

use container::Container;
use source::Result;

/// A container, or bare bitcode, as text that [`compile`](crate::compile) and DXC's assembler take
/// back.
///
/// What the container holds beside its code becomes metadata, so compiling the text keeps it.
pub fn disassemble(bytes: &[u8]) -> Result<String> {
    let mut module = container::read_module(bytes)?;
    if bytes.starts_with(&container::MAGIC) {
        let container = Container::read(bytes)?;
        module = container.debug_module(&module).unwrap_or(module);
        container.restore_metadata(&mut module)?;
    }
    lower::printers::commented(&module).map_err(|error| error.at_bytes(0))
}
