//! The parts that do not follow from a module, such as `PRIV` and `VERS`. Between `disassemble` and
//! `compile` the module carries them as they are.
//!
//! They stand in a module flag, since DXC's assembler refuses named metadata that it does not know.
//!
//! ```text
//! !llvm.module.flags = !{!0}
//! !0 = !{i32 1, !"dx.parts", !1}
//! !1 = !{!"PRIV", !"its bytes\00", !"VERS", !"...", !"STAT", null}   ; null: do not write this one
//! ```

use dxil::Fields;
use ir::Module;
use source::{Code, Diagnostic, Result, Span};

use crate::bytes::Region;
use crate::frame::{self, Container, FourCc, assemble};
use crate::part_rules;

const FLAG: &str = "dx.parts";

/// The parts that are written from the module, and so can never be carried.
const DERIVED: [FourCc; 9] = [
    frame::FEATURES,
    frame::INPUT_SIGNATURE,
    frame::OUTPUT_SIGNATURE,
    frame::PATCH_SIGNATURE,
    frame::PIPELINE_STATE,
    frame::RUNTIME_DATA,
    frame::ROOT_SIGNATURE,
    frame::HASH,
    frame::DXIL,
];

/// A part that a module carries.
pub struct OtherPart {
    code: FourCc,
    /// `None` for a part that the container is to go without.
    data: Option<Vec<u8>>,
    span: Span,
}

impl Container<'_> {
    /// Has `module` carry each part that is neither derived nor among `merged`, whose contents the
    /// module has taken in.
    pub(crate) fn carry_other_parts(&self, module: &mut Module, merged: &[FourCc]) {
        let mut operands = Vec::new();
        for (code, part) in &self.parts {
            if !DERIVED.contains(code) && !merged.contains(code) {
                operands.push(Some(module.md_string(code)));
                operands.push(Some(module.md_string(part.data)));
            }
        }
        if self.goes_without_reflection(module) {
            operands.extend([Some(module.md_string(frame::REFLECTION)), None]);
        }
        if !operands.is_empty() {
            let list = module.metadata.node(&operands);
            module.set_module_flag(FLAG, list);
        }
    }
}

impl OtherPart {
    /// Moves the parts out of the module that carries them.
    pub fn take_all(module: &mut Module) -> Result<Vec<OtherPart>> {
        let Some(list) = module.module_flag(FLAG) else {
            return Ok(Vec::new());
        };
        let list = Fields::of(module, list, "the list of parts", Span::NONE)?;
        let mut parts = Vec::new();
        for index in (0..list.count()).step_by(2) {
            let code = FourCc::try_from(list.at(index).bytes()?).ok();
            let Some(code) = code.filter(|code| !DERIVED.contains(code)) else {
                let expected = "the four characters of a part that is not made from the module";
                return Err(list.at(index).must_be(expected));
            };
            let data = list.at(index + 1);
            let is_omitted = code == frame::REFLECTION && data.is_null();
            parts.push(OtherPart {
                code,
                data: (!is_omitted)
                    .then(|| data.bytes().map(Vec::from))
                    .transpose()?,
                span: list.span,
            });
        }
        module.remove_module_flags(&[FLAG]);
        Ok(parts)
    }

    /// An unsigned container with `parts` added. Each takes the place of any part of its name.
    pub fn add_all(parts: &[OtherPart], container: Vec<u8>) -> Result<Vec<u8>> {
        if parts.is_empty() {
            return Ok(container);
        }
        let written = Container::read(&container)?.parts.into_iter();
        let mut all: Vec<_> = written
            .filter(|(code, _)| parts.iter().all(|part| part.code != *code))
            .map(|(code, part)| (code, part.data.to_vec()))
            .collect();
        all.extend(
            parts
                .iter()
                .filter_map(|part| Some((part.code, part.data.clone()?))),
        );
        all.sort_by_key(|(code, _)| frame::place_in_order(code));
        Ok(assemble(&all))
    }

    /// Refuses a part that Microsoft's validator knows and would refuse. One that it does not know
    /// is someone's own addition, which Direct3D passes over, so that gets a warning.
    pub fn check_all(parts: &[OtherPart], is_library: bool) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let Some(data) = &part.data else {
                continue;
            };
            let name = part.code.escape_ascii();
            let rule = Code::Rule("Container.PartInvalid");
            let is_repeated = parts[..index].iter().any(|other| other.code == part.code);
            let fault = match part_rules::is_allowed(part.code, Region::file(data), is_library) {
                Some(_) if is_repeated => "is there twice",
                Some(false) => "is malformed",
                Some(true) => continue,
                None => {
                    let message = format!(
                        "the {name} part is kept, and Microsoft's validator refuses a container with it"
                    );
                    let help = "if the container must pass it, take the part out of this list";
                    warnings.push(Diagnostic::warning(rule, message).at(part.span).help(help));
                    continue;
                }
            };
            let error = Diagnostic::error(rule, format!("the {name} part {fault}"));
            return Err(error.at(part.span).help("take it out of this list").into());
        }
        Ok(warnings)
    }
}
