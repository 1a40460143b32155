//! Writes ILDB and ILDN into a container that has all its other parts.

use dxil::Program;
use ir::Module;
use ir::debug::{COMPILE_UNITS, spelled_out};
use source::{Code, Result, Span, fail};

use crate::bitcode;
use crate::bytes::{hex, pad_to_word};
use crate::digest::md5;
use crate::frame::{self, Container, FourCc};
use crate::program_part::{self, ProgramPart};

/// In text, the name in ILDN. DXC drops all of `!llvm.dbg.*` from the
/// program, so its assembler takes this.
pub(super) const NAME_METADATA: &str = "llvm.dbg.name";

/// The flag of a hash that covers the debug information.
const INCLUDES_SOURCE: u32 = 1;

/// An unsigned `container` of `module`, with the parts for its debug information if it has any.
pub fn add_parts(container: Vec<u8>, module: &Module, program: &Program) -> Result<Vec<u8>> {
    if module.debug_named(COMPILE_UNITS).is_empty() {
        return Ok(container);
    }
    ir::debug::check(module)?;
    let mut whole = spelled_out(module).into_owned();
    whole.remove_named_metadata(NAME_METADATA);
    // Disassembly may change their order, which means nothing.
    let symbols = &whole.symbols;
    whole
        .named_metadata
        .sort_by_key(|named| symbols.bytes(named.name));
    let part = program_part::write(program, &bitcode::write(&whole)?);
    let container = Container::read(&container)?;
    let mut parts = vec![(frame::DEBUG_DXIL, part)];
    if program.validator_version.at_least(1, 1) {
        let name = match stated_name(module) {
            Some(name) => name,
            None => container.default_debug_name()?,
        };
        parts.push(name_part(&name)?);
    }
    Ok(container.with_parts(parts))
}

fn stated_name(module: &Module) -> Option<String> {
    let &node = module.debug_named(NAME_METADATA).first()?;
    let name = module.md_as_text(module.metadata.operand(node, 0)?)?;
    Some(name.into())
}

/// An unsigned copy of a container, whose ILDN has this name.
pub fn set_debug_name(container: &Container, name: &str) -> Result<Vec<u8>> {
    Ok(container.with_parts(vec![name_part(name)?]))
}

fn name_part(name: &str) -> Result<(FourCc, Vec<u8>)> {
    let Ok(length) = u16::try_from(name.len()) else {
        let message = "the name of a PDB can have at most 65535 bytes";
        return fail(Code::Limit, Span::NONE, message);
    };
    let flags = [0; 2];
    let mut part = [&flags[..], &length.to_le_bytes(), name.as_bytes(), &[0]].concat();
    pad_to_word(&mut part);
    Ok((frame::DEBUG_NAME, part))
}

/// The name in a container's ILDN.
pub fn debug_name(container: &Container) -> Option<String> {
    let mut part = container.part(frame::DEBUG_NAME)?;
    let length = part.word().ok()? >> 16;
    let name = part.take(length.into()).ok()?;
    Some(String::from_utf8_lossy(name.data).into_owned())
}

/// An unsigned copy of a container, whose hash and default debug name are those of its ILDB. They
/// then change with the source, even if the code does not.
pub fn hash_with_source(container: &Container) -> Result<Vec<u8>> {
    let Some(debug) = container.part(frame::DEBUG_DXIL) else {
        return Ok(container.bytes.into());
    };
    let digest = md5(ProgramPart::read(debug)?.bitcode.data);
    let mut parts = Vec::new();
    if container.part(frame::HASH).is_some() {
        let hash = [&INCLUDES_SOURCE.to_le_bytes()[..], &digest].concat();
        parts.push((frame::HASH, hash));
    }
    if container.part(frame::DEBUG_NAME).is_some() {
        parts.push(name_part(&name_of_digest(&digest))?);
    }
    Ok(container.with_parts(parts))
}

fn name_of_digest(digest: &[u8]) -> String {
    format!("{}.pdb", hex(digest))
}

impl Container<'_> {
    /// The digest in HASH. Before validator 1.5 there is no such part, and it is computed.
    pub(super) fn shader_hash(&self) -> Result<[u8; 16]> {
        match self.part(frame::HASH) {
            Some(part) => part.after(4)?.bytes(),
            None => Ok(md5(self.program_part()?.bitcode.data)),
        }
    }

    pub fn default_debug_name(&self) -> Result<String> {
        Ok(name_of_digest(&self.shader_hash()?))
    }
}
