//! From a container back to a module.

use super::frame::{self, Container};
use super::program_part::{ProgramPart, shader_model_of};
use super::runtime_data::Subobject;
use crate::bitcode;
use dxil::root_signature::set_serialized;
use dxil::{Stage, Version};
use ir::Module;
use ir::debug::COMPILE_UNITS;
use source::{Code, Diagnostic, Error, Result};

/// The module in a container or in bare bitcode. Its spans are byte offsets.
pub fn read_module(bytes: &[u8]) -> Result<Module> {
    source::check_size(bytes.len())?;
    if bytes.starts_with(&bitcode::MAGIC) {
        bitcode::read(bytes, 0)
    } else {
        Container::read(bytes)?.module()
    }
}

impl<'a> Container<'a> {
    /// The DXIL part, or an error that says what the container holds in its place.
    pub fn program_part(&self) -> Result<ProgramPart<'a>> {
        ProgramPart::read(self.part(frame::DXIL).ok_or_else(|| self.no_program())?)
    }

    /// The module of the DXIL part. Its spans are byte offsets.
    pub fn module(&self) -> Result<Module> {
        self.program_part()?.module()
    }

    /// The stage and shader model, if this is DXBC: the same frame around the byte code of shader
    /// models 4 and 5.
    pub fn legacy_target(&self) -> Option<(Option<Stage>, Version)> {
        let target = self
            .part(*b"SHEX")
            .or_else(|| self.part(*b"SHDR"))?
            .word()
            .ok()?;
        Some((Stage::from_number(target >> 16), shader_model_of(target)))
    }

    fn no_program(&self) -> Error {
        let error = |message: String| {
            Diagnostic::error(Code::Container, message).help("`inspect` lists its parts")
        };
        match self.legacy_target() {
            Some((_, model)) => error(format!(
                "this is DXBC for shader model {model}, the format before DXIL"
            )),
            None if self.part(frame::ROOT_SIGNATURE).is_some() => {
                error("the container holds a root signature, and no program".into())
            }
            None => error("the container has no DXIL part".into()),
        }
        .into()
    }

    pub fn subobjects(&self) -> Result<Vec<Subobject>> {
        self.part(frame::RUNTIME_DATA)
            .map_or(Ok(Vec::new()), Subobject::read_all)
    }

    /// Gives `module` the metadata that was moved out of it into parts: the reflection, the root
    /// signature and the subobjects. It also carries the parts that do not follow from it.
    pub fn restore_metadata(&self, module: &mut Module) -> Result<()> {
        let mut merged = Vec::new();
        merged.extend(self.restore_reflection(module).then_some(frame::REFLECTION));
        if let Some(part) = self.part(frame::ROOT_SIGNATURE) {
            set_serialized(module, part.data);
        }
        if module.find_named_metadata(COMPILE_UNITS).is_some() {
            merged.extend([frame::DEBUG_DXIL, frame::DEBUG_NAME]);
        }
        self.carry_other_parts(module, &merged);
        self.subobjects()
            .map(|subobjects| Subobject::put_all(&subobjects, module))
    }
}

impl ProgramPart<'_> {
    pub fn module(&self) -> Result<Module> {
        bitcode::read(self.bitcode.data, self.bitcode.offset)
    }
}
