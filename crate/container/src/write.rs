//! Which parts a program gets, in DXC's order.

use std::borrow::Cow;

use super::digest::{md5, sign};
use super::frame::{self, Container, FourCc, assemble};
use super::runtime_data::StageTables;
use super::{Subobject, pipeline_state, program_part, reflection, runtime_data, signature};
use crate::bitcode::{self, View};
use dxil::analysis::compatibility::Compatibility;
use dxil::{Entry, GROUPSHARED_SPACE, Program, ResourceClass, ShaderFlags, SignatureKind};
use ir::Module;
use source::{Code, Result, fail};

/// By [`SignatureKind`].
const SIGNATURES: [FourCc; 3] = [
    frame::INPUT_SIGNATURE,
    frame::OUTPUT_SIGNATURE,
    frame::PATCH_SIGNATURE,
];

/// An unsigned container. Only a shader holds `root_signature`, and only a library `subobjects`.
/// The module's annotations get their marks of use.
pub fn write(
    module: &mut Module,
    program: &Program,
    root_signature: Option<&[u8]>,
    subobjects: &[Subobject],
) -> Result<Vec<u8>> {
    let takes_subobjects = program.model.is_library() && program.validator_version.at_least(1, 4);
    if !subobjects.is_empty() && !takes_subobjects {
        return fail(
            Code::Metadata,
            program.span,
            "only a library for validator 1.4 or later can hold !dx.subobjects",
        );
    }
    reflection::mark_used_variables(module, program);
    let stripped = reflection::stripped_metadata(module, program);
    let view = View {
        named_metadata: &stripped,
        ..View::whole(module)
    };
    let bitcode = bitcode::write_view(module, view)?;
    let mut parts = derived_parts(module, program, subobjects, StageTables::Omitted)?;
    parts.extend(
        program
            .entry()
            .and(root_signature)
            .map(|bytes| (frame::ROOT_SIGNATURE, bytes.into())),
    );
    let reflection = reflection::reflection_bitcode(module, program)?;
    parts.push((frame::REFLECTION, program_part::write(program, &reflection)));
    if program.validator_version.at_least(1, 5) {
        let flags = [0; 4];
        parts.push((frame::HASH, [&flags[..], &md5(&bitcode)].concat()));
    }
    parts.push((frame::DXIL, program_part::write(program, &bitcode)));
    Ok(assemble(&parts))
}

/// A signed container that holds a serialized root signature and nothing else.
pub fn write_root_signature(bytes: &[u8]) -> Vec<u8> {
    let mut container = assemble(&[(frame::ROOT_SIGNATURE, bytes.into())]);
    sign(&mut container);
    container
}

fn derived_parts(
    module: &Module,
    program: &Program,
    subobjects: &[Subobject],
    stage_tables: StageTables,
) -> Result<Vec<(FourCc, Vec<u8>)>> {
    let program = &*with_atomics_marked(module, program);
    let mut parts = vec![(
        frame::FEATURES,
        program.flags.features().to_le_bytes().into(),
    )];
    let Some(entry) = program.entry() else {
        parts.push((
            frame::RUNTIME_DATA,
            runtime_data::write(module, program, subobjects, stage_tables),
        ));
        return Ok(parts);
    };
    check_counts(entry)?;
    for (&kind, code) in SignatureKind::ALL.iter().zip(SIGNATURES) {
        if kind != SignatureKind::PatchOrPrimitive || !entry.signature(kind).is_empty() {
            parts.push((code, signature::write(program, entry, kind)));
        }
    }
    let groupshared = module
        .live_globals()
        .filter(|(_, global)| global.space == GROUPSHARED_SPACE);
    let bytes = groupshared.fold(0_u32, |bytes, (_, global)| {
        bytes.wrapping_add(module.types.size(global.ty) as u32)
    });
    parts.push((
        frame::PIPELINE_STATE,
        pipeline_state::write(program, entry, bytes)?,
    ));
    Ok(parts)
}

/// The validator marks the UAVs that 64-bit atomics work on before it compares parts, whatever the
/// metadata says.
fn with_atomics_marked<'a>(module: &Module, program: &'a Program) -> Cow<'a, Program> {
    let mut marked = Cow::Borrowed(program);
    if program.flags.contains(ShaderFlags::INT64) {
        for place in Compatibility::of(module, program).atomic_64_uavs {
            marked.to_mut().resources[ResourceClass::Uav as usize][place].has_64_bit_atomics = true;
        }
    }
    marked
}

/// PSV0 counts a signature's elements and rows in a byte.
fn check_counts(entry: &Entry) -> Result<()> {
    for elements in &entry.signatures {
        if elements
            .iter()
            .map(|element| element.indices.len().max(1))
            .sum::<usize>()
            > u8::MAX.into()
        {
            return fail(
                Code::Limit,
                entry.span,
                "a signature has more than 255 rows, counting each element's apart",
            );
        }
    }
    Ok(())
}

impl Container<'_> {
    /// The parts that `module` calls for: SFI0, then the signatures and PSV0, or RDAT with this
    /// container's subobjects.
    pub fn expected_parts(
        &self,
        module: &Module,
        program: &Program,
    ) -> Result<Vec<(FourCc, Vec<u8>)>> {
        let subobjects = if program.model.is_library() {
            self.subobjects()?
        } else {
            Vec::new()
        };
        // Some releases of validator 1.9 demand the tables and others refuse them, so either will
        // do.
        let stage_tables = match self.part(frame::RUNTIME_DATA) {
            Some(part) if program.validator_version.at_least(1, 9) => StageTables::of(part),
            _ => StageTables::Omitted,
        };
        derived_parts(module, program, &subobjects, stage_tables)
    }
}

/// Whether `found` is the signature part `expected` with its tied records in the order of another
/// build of DXC.
pub fn differs_only_in_ties(code: FourCc, expected: &[u8], found: &[u8]) -> bool {
    SIGNATURES.contains(&code) && expected != found && signature::is_equivalent(expected, found)
}
