//! A container: its frame, its digest, and each part against the module.

use super::annotations::Annotated;
use super::check::check;
use super::findings::{Rule, plain};
use super::validator::Finding;
use crate::{Container, FourCc, ProgramPart, Region, part_rules};
use dxil::root_signature::RootSignature;
use dxil::{Program, Stage, Version};
use ir::Module;
use ir::text;
use source::{Code, Diagnostic, Error, Result, Span};

const HASH_BYTES: usize = 20;

/// A signature part with no elements.
const EMPTY_SIGNATURE: [u8; 8] = [0, 0, 0, 0, 8, 0, 0, 0];

/// What to do where some builds of Microsoft's validator pass a container and Windows' may not:
/// such a container is not refused, but neither is it signed. That goes for tied signature records
/// in another order, and for an `!dx.viewIdState` that the validator reads past the end of.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Judging,
    Signing,
}

/// Checks all of a container but its digest. Errors have byte offsets.
pub fn contents(bytes: &[u8], purpose: Purpose) -> Result<()> {
    source::check_size(bytes.len())?;
    let container = Container::read(bytes)?;
    if !container.is_packed() || container.bytes.len() != bytes.len() {
        return Err(Region::file(bytes)
            .error("the parts do not fill the file: there are bytes between or after them"));
    }
    if let [(crate::ROOT_SIGNATURE, part)] = container.parts[..] {
        return RootSignature::read(part.data, part.offset)?
            .check()
            .map_err(|error| error.at_bytes(part.offset));
    }
    let header = container.program_part()?;
    header
        .shader_model
        .require_known_model(Span::NONE)
        .map_err(|error| error.at_bytes(header.bitcode.offset))?;
    let module = header
        .module()
        .map_err(|error| error.with_code(Code::Rule("Bitcode.Valid")))?;
    let at_bytes = |error: Error| error.at_bytes(header.bitcode.offset);
    let program = Program::read(&module).map_err(at_bytes)?;
    let findings = check(&module, &program, Annotated::InProgramPart);
    Error::unless_empty(quoted(findings, &module)).map_err(at_bytes)?;
    parts(&container, &header, &module, &program, purpose).map_err(at_bytes)
}

/// Checks the digest of a container whose frame is sound.
pub fn digest(bytes: &[u8]) -> Result<()> {
    let message = match Container::read(bytes)?.stored_digest() {
        stored if stored == crate::digest(bytes) => return Ok(()),
        stored if stored == [0; 16] => "the container is not signed: its digest is all zeros",
        _ => {
            "the digest does not match the contents: the container was changed after it was signed"
        }
    };
    let error = Diagnostic::error(Code::Digest, message).at_byte(crate::DIGEST.start);
    Err(error
        .help("all else is valid, so `sign` can give it its digest")
        .into())
}

/// There is no source to point into, so a message shows its instruction as the disassembly has it.
fn quoted(findings: Vec<Finding>, module: &Module) -> Vec<Diagnostic> {
    let instructions: Vec<_> = findings
        .iter()
        .filter_map(|finding| finding.instruction)
        .collect();
    let mut lines = if instructions.is_empty() {
        Vec::new()
    } else {
        text::print_insts(module, &instructions)
    }
    .into_iter();
    let quote = |Finding {
                     mut diagnostic,
                     instruction,
                 }| {
        if let Some((function, _)) = instruction {
            let line = lines.next().unwrap_or_default();
            diagnostic.message += &format!(
                ", at `{}` in @{}",
                line.trim(),
                plain(&module.function_name(function))
            );
        }
        diagnostic
    };
    findings.into_iter().map(quote).collect()
}

fn parts(
    container: &Container,
    header: &ProgramPart,
    module: &Module,
    program: &Program,
    purpose: Purpose,
) -> Result<()> {
    let model = program.model;
    let mut found = Vec::new();
    let mut expected = container.expected_parts(module, program);
    if expected.is_err() && purpose == Purpose::Judging {
        expected = parts_with_any_dependencies(container, module, program).map_or(expected, Ok);
    }
    let expected =
        expected.map_err(|error| error.with_code(Code::Rule("Container.PartMatches")))?;
    let part_error = |rule: Rule, code: &FourCc, predicate: &str| {
        Diagnostic::error(
            Code::Rule(rule),
            format!("the {} part {predicate}", String::from_utf8_lossy(code)),
        )
    };
    let mismatch = ("Container.PartMatches", "does not match the module");
    let malformed = ("Container.PartInvalid", "is malformed");
    let foreign = (
        "Container.PartInvalid",
        "does not belong in this kind of container",
    );
    for (index, &(code, part)) in container
        .parts
        .iter()
        .enumerate()
        .take(source::limits::DIAGNOSTICS)
    {
        let expected = expected.iter().find(|expected| expected.0 == code);
        let (holds, (rule, predicate)) = match (code, expected) {
            _ if container.parts[..index]
                .iter()
                .any(|earlier| earlier.0 == code) =>
            {
                (false, ("Container.PartRepeated", "is there twice"))
            }
            (_, Some((_, expected))) if crate::differs_only_in_ties(code, expected, part.data) => {
                if purpose == Purpose::Signing {
                    let fault = "orders its tied records in a way that Windows' validator refuses";
                    let remedy = "`disassemble` the container and `compile` the text, which writes Windows' order";
                    found.push(
                        part_error("Container.PartMatches", &code, fault)
                            .at_byte(part.offset)
                            .help(remedy),
                    );
                }
                continue;
            }
            (_, Some((_, expected))) => (expected == part.data, mismatch),
            (crate::PATCH_SIGNATURE, _)
                if matches!(model.stage, Stage::Hull | Stage::Domain | Stage::Mesh) =>
            {
                (part.data == EMPTY_SIGNATURE, mismatch)
            }
            (crate::DXIL, _) => (
                header.stage == Some(model.stage)
                    && header.shader_model == Version::new(6, model.minor),
                (
                    "Sm.ProgramVersion",
                    "names another shader model in its header than in its module",
                ),
            ),
            (crate::HASH, _) => (part.data.len() == HASH_BYTES, malformed),
            (crate::ROOT_SIGNATURE, _) if !model.is_library() => {
                let checked = root_signature(part.data, part.offset, program)
                    .map_err(|error| error.at_bytes(part.offset));
                found.extend(checked.err().iter().flat_map(Error::diagnostics).cloned());
                continue;
            }
            _ => match part_rules::is_allowed(code, part, model.is_library()) {
                Some(is_allowed) => (is_allowed, malformed),
                None => (false, foreign),
            },
        };
        if !holds {
            found.push(part_error(rule, &code, predicate).at_byte(part.offset));
        }
    }
    for (code, _) in &expected {
        if container.part(*code).is_none() && !(model.is_library() && *code == crate::FEATURES) {
            found.push(part_error("Container.PartMissing", code, "is missing").at_byte(0));
        }
    }
    Error::unless_empty(found)
}

/// The parts that the module calls for, with the dependency tables at the end of PSV0 taken from
/// the container.
fn parts_with_any_dependencies(
    container: &Container,
    module: &Module,
    program: &Program,
) -> Option<Vec<(FourCc, Vec<u8>)>> {
    let mut parts = container
        .expected_parts(
            module,
            &Program {
                view_id_state: Vec::new(),
                ..program.clone()
            },
        )
        .ok()?;
    let (_, state) = parts
        .iter_mut()
        .find(|part| part.0 == crate::PIPELINE_STATE)?;
    let tables = state.iter().rposition(|&byte| byte != 0)? + 1..state.len();
    state[tables.clone()].copy_from_slice(container.part(crate::PIPELINE_STATE)?.data.get(tables)?);
    Some(parts)
}

/// Checks a serialized root signature, which starts at byte `base` of its file, alone and against
/// the bindings.
pub(super) fn root_signature(bytes: &[u8], base: usize, program: &Program) -> Result<()> {
    let checked = RootSignature::read(bytes, base).and_then(|signature| {
        signature.check_version()?;
        signature.check()?;
        signature.check_shader(program.model.stage, program)
    });
    checked.map_err(|error| error.with_code(Code::Rule("Container.RootSignatureIncompatible")))
}
