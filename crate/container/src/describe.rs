//! What each kind of part is for, and its fields. The parts too small for a file of their own are
//! read here.

use super::bytes::{Pool, Region, hex};
use super::fields::{Fields, PartField, feature_names, list, name_of};
use super::frame::{self, Container, FourCc};
use super::program_part::ProgramPart;
use super::{pipeline_state, runtime_data, signature};
use dxil::Stage;
use dxil::root_signature::RootSignature;
use source::Result;

/// What each part is for: those of DXIL containers, then those of DXBC.
const PURPOSES: &[(&FourCc, &str)] = &[
    (b"DXIL", "program, as LLVM 3.7 bitcode"),
    (b"SFI0", "optional features that the device must have"),
    (b"ISG1", "input signature"),
    (b"OSG1", "output signature"),
    (b"PSG1", "patch constant or primitive signature"),
    (b"PSV0", "pipeline state validation"),
    (b"RTS0", "root signature"),
    (b"RDAT", "runtime data of a library"),
    (b"HASH", "hash of the program"),
    (b"ILDB", "program with debug information"),
    (b"ILDN", "name of the debug file"),
    (b"STAT", "reflection and statistics"),
    (b"VERS", "compiler version"),
    (b"SRCI", "source text"),
    (b"PDBI", "debug file information"),
    (b"PRIV", "private data"),
    (b"RDEF", "resource definitions"),
    (b"SHEX", "DXBC byte code"),
    (b"SHDR", "DXBC byte code"),
    (b"ISGN", "DXBC input signature"),
    (b"OSGN", "DXBC output signature"),
    (b"OSG5", "DXBC output signature"),
    (b"PCSG", "DXBC patch constant signature"),
    (b"IFCE", "DXBC class interfaces"),
    (b"SDBG", "DXBC debug information"),
    (b"SPDB", "DXBC debug information"),
    (b"Aon9", "Direct3D 9 byte code"),
];

/// What a part is for, and what it holds.
pub fn describe_part(
    container: &Container,
    code: FourCc,
    part: Region,
) -> Result<(&'static str, Vec<PartField>)> {
    let purpose = PURPOSES
        .iter()
        .find(|(known, _)| **known == code)
        .map_or("unknown", |&(_, purpose)| purpose);
    let mut fields = Fields::default();
    describe(container, code, part, &mut fields)?;
    Ok((purpose, fields.0))
}

fn describe(
    container: &Container,
    code: FourCc,
    mut part: Region,
    fields: &mut Fields,
) -> Result<()> {
    let stage = container
        .program_part()
        .ok()
        .and_then(|program| program.stage);
    match &code {
        &frame::DXIL | &frame::DEBUG_DXIL => ProgramPart::read(part)?.describe(fields),
        // In DXBC this part is a table of counts.
        &frame::REFLECTION => {
            if let Ok(program) = ProgramPart::read(part) {
                program.describe(fields);
            }
        }
        &frame::INPUT_SIGNATURE | &frame::OUTPUT_SIGNATURE | &frame::PATCH_SIGNATURE => {
            let is_input = code == frame::INPUT_SIGNATURE
                || (code, stage) == (frame::PATCH_SIGNATURE, Some(Stage::Domain));
            signature::describe(part, is_input, fields)?;
        }
        &frame::PIPELINE_STATE => {
            pipeline_state::describe(part, stage, fields)?;
        }
        &frame::RUNTIME_DATA => runtime_data::describe(part, fields)?,
        &frame::FEATURES => {
            let features = u64::from_le_bytes(part.bytes()?);
            fields.add("Bits", &format_args!("{features:#x}"));
            fields.add("Features", &list(&feature_names(features)));
        }
        &frame::ROOT_SIGNATURE => {
            let signature = RootSignature::read(part.data, part.offset)?;
            fields.add("Version", &signature.version.name());
            fields.add("HLSL", &signature.to_hlsl());
        }
        &frame::HASH => {
            fields.add(
                "Covers",
                &name_of(
                    part.word()?,
                    &[(0, "the bitcode"), (1, "the bitcode with its source")],
                ),
            );
            fields.add("MD5", &hex(part.take(16)?.data));
        }
        b"ILDN" => fields.add("Name", &Pool::new(part).string(4)?),
        b"VERS" => {
            let [version, _flags, commits, _size] = part.words()?;
            fields.add(
                "Version",
                &format_args!("{}.{}.{commits}", version & 0xffff, version >> 16),
            );
            if let Ok(commit) = Pool::new(part).string(0) {
                fields.add("Commit", &commit);
            }
        }
        _ => {}
    }
    Ok(())
}
