//! The parts that do not follow from a module, such as `PRIV` and `VERS`. Between `disassemble` and
//! `compile` the module carries them as they are.
//!
//! Each stands in a module flag with a constant value, since DXC's assembler refuses named metadata
//! that it does not know, and flags of any other form.
//!
//! ```text
//! !llvm.module.flags = !{!0, !1}
//! !0 = !{i32 1, !"dx.part.PRIV", [5 x i8] c"mine\00"}
//! !1 = !{i32 1, !"dx.part.STAT", i1 false}             ; do not write this one
//! ```

use dxil::shader_info::names::MODULE_FLAGS;
use dxil::{Field, Fields};
use ir::{MdId, Module, Type, TypeId};
use source::{Code, Diagnostic, Result, Span, fail, limits};

use crate::bytes::Region;
use crate::frame::{self, Container, FourCc};
use crate::part_rules;

/// What comes before a part's code in the key of its flag.
const PREFIX: &[u8] = b"dx.part.";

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

/// What is left of a container's parts beside those that may be written: the derived ones,
/// reflection, and two of debug information.
const MOST_PARTS: usize = limits::CONTAINER_PARTS as usize - DERIVED.len() - 3;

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
        for (code, part) in &self.parts {
            if !DERIVED.contains(code) && !merged.contains(code) {
                let data = module.md_bytes(part.data);
                module.add_module_flag([PREFIX, code].concat(), data);
            }
        }
        if self.goes_without_reflection(module) {
            let no = module.md_int(TypeId::I1, 0);
            module.add_module_flag([PREFIX, &frame::REFLECTION].concat(), no);
        }
    }
}

impl OtherPart {
    /// Moves the parts out of the module that carries them.
    pub fn take_all(module: &mut Module) -> Result<Vec<OtherPart>> {
        let mut parts = Vec::new();
        let mut other_flags = Vec::new();
        let mut bytes_left = limits::STRING_BYTES;
        for &flag in module.named_operands(MODULE_FLAGS) {
            match OtherPart::read(module, flag, &mut bytes_left)? {
                Some(part) => parts.push(part),
                None => other_flags.push(flag),
            }
        }
        if let Some(surplus) = parts.get(MOST_PARTS) {
            let message = format!("the module carries more than {MOST_PARTS} parts");
            return fail(Code::Limit, surplus.span, message);
        }
        if other_flags.is_empty() {
            module.remove_named_metadata(MODULE_FLAGS);
        } else {
            module.set_named_metadata(MODULE_FLAGS, other_flags);
        }
        Ok(parts)
    }

    /// The part that a module flag holds, if it is the flag of a part.
    fn read(module: &Module, flag: MdId, bytes_left: &mut usize) -> Result<Option<OtherPart>> {
        let key = module.metadata.operand(flag, 1);
        let key = key.and_then(|key| module.metadata.as_string(key));
        let Some(code) = key.and_then(|key| module.symbols.bytes(key).strip_prefix(PREFIX)) else {
            return Ok(None);
        };
        let flag = Fields::of(module, flag, "the flag of a part", Span::NONE)?;
        let (key, value) = (flag.at(1), flag.at(2));
        let code = FourCc::try_from(code).ok();
        let Some(code) = code.filter(|code| !DERIVED.contains(code)) else {
            return Err(key.must_be("the key of a part that is not made from the module"));
        };
        let data = if code == frame::REFLECTION && value.flag().is_ok_and(|is_there| !is_there) {
            None
        } else {
            Some(read_bytes(module, value, bytes_left)?)
        };
        let span = flag.span;
        Ok(Some(OtherPart { code, data, span }))
    }

    /// An unsigned container with `parts` added. Each takes the place of any part of its name.
    pub fn add_all(parts: &[OtherPart], container: Vec<u8>) -> Result<Vec<u8>> {
        if parts.is_empty() {
            return Ok(container);
        }
        let mut written = Container::read(&container)?;
        for unwanted in parts.iter().filter(|part| part.data.is_none()) {
            written.parts.retain(|&(code, _)| code != unwanted.code);
        }
        let carried = parts
            .iter()
            .filter_map(|part| Some((part.code, part.data.clone()?)));
        Ok(written.with_parts(carried.collect()))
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
                    let help = "if the container must pass it, delete this flag";
                    warnings.push(Diagnostic::warning(rule, message).at(part.span).help(help));
                    continue;
                }
            };
            let error = Diagnostic::error(rule, format!("the {name} part {fault}"));
            return Err(error.at(part.span).help("delete this flag").into());
        }
        Ok(warnings)
    }
}

/// The bytes of an `[N x i8]`, which may take no more than `bytes_left`.
fn read_bytes(module: &Module, array: Field, bytes_left: &mut usize) -> Result<Vec<u8>> {
    let ty = module.constants[array.constant()?].ty;
    let Type::Array {
        element: TypeId::I8,
        length,
    } = module.types[ty]
    else {
        return Err(array.must_be("an array of bytes"));
    };
    if length > *bytes_left as u64 {
        let limit = limits::STRING_BYTES;
        return Err(array.must_be(&format!(
            "no more than {limit} bytes, with all other parts,"
        )));
    }
    *bytes_left -= length as usize;
    let listed = array.array(TypeId::I8)?.into_iter();
    let mut bytes: Vec<u8> = listed.map(|byte| byte as u8).collect();
    // `zeroinitializer` lists none.
    bytes.resize(length as usize, 0);
    Ok(bytes)
}
