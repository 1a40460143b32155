//! Finds the functions of a file that can be entries, and their stages.

use dxil::{SemanticKind, Stage};
use rustc_hash::FxHashSet;
use source::Result;

use crate::generate::stated_stage;
use crate::program::{Direction, Function, Program};
use crate::types::table::{Semantic, Type, Types};

/// The stage that a function's attributes tell. An entry for ray tracing is part of a library.
pub fn stage_of_attributes(function: &Function) -> Result<Option<Stage>> {
    let has = |name| function.attribute(name).is_some();
    Ok(match stated_stage(function)? {
        Some(stage) if stage.is_ray_tracing() => Some(Stage::Library),
        Some(stage) => Some(stage),
        None if has("numthreads") && has("outputtopology") => Some(Stage::Mesh),
        None if has("numthreads") => Some(Stage::Compute),
        None if has("maxvertexcount") => Some(Stage::Geometry),
        None if has("patchconstantfunc") => Some(Stage::Hull),
        None if has("domain") => Some(Stage::Domain),
        None => None,
    })
}

/// The name and the stage of each entry, in the order of the file.
///
/// Semantics count only in a function that no other calls, since helpers share an entry's structs.
pub fn entries(program: &Program) -> Result<Vec<(String, Stage)>> {
    let calls = program.functions.values().flat_map(|caller| &caller.calls);
    let called: FxHashSet<_> = calls.map(|&(callee, _)| callee).collect();
    let mut entries = Vec::new();
    for (id, function) in &program.functions {
        if function.body.is_none() || !function.scope.is_empty() || function.is_template_instance {
            continue;
        }
        let stage = match stage_of_attributes(function)? {
            None if !called.contains(&id) => stage_of_semantics(function, &program.types),
            stated => stated,
        };
        entries.extend(stage.map(|stage| (function.name.clone(), stage)));
    }
    Ok(entries)
}

/// Only a pixel shader writes a target or a depth. Of the stages that need no attribute, only a
/// vertex shader writes a position, and only a pixel shader reads one and writes nothing.
fn stage_of_semantics(function: &Function, types: &Types) -> Option<Stage> {
    let mut inputs = Vec::new();
    let mut outputs = kinds(function.result, function.semantic.as_ref(), types);
    for parameter in &function.parameters {
        let found = kinds(parameter.ty, parameter.semantic.as_ref(), types);
        match parameter.direction {
            Direction::In => inputs.extend(found),
            Direction::Out | Direction::InOut => outputs.extend(found),
        }
    }
    let is_of_pixel = |kind: &SemanticKind| {
        use SemanticKind::{Coverage, Depth, DepthGreaterEqual, DepthLessEqual, Target};
        matches!(
            kind,
            Target | Coverage | Depth | DepthLessEqual | DepthGreaterEqual
        )
    };
    if outputs.iter().any(is_of_pixel) {
        Some(Stage::Pixel)
    } else if outputs.contains(&SemanticKind::Position) {
        Some(Stage::Vertex)
    } else {
        let only_reads = outputs.is_empty() && inputs.contains(&SemanticKind::Position);
        only_reads.then_some(Stage::Pixel)
    }
}

/// The kind of each semantic of a value, or of its fields at any depth.
fn kinds(ty: Type, semantic: Option<&Semantic>, types: &Types) -> Vec<SemanticKind> {
    let mut found = Vec::new();
    let mut visited = FxHashSet::default();
    let mut pending = vec![(ty, semantic)];
    while let Some((ty, semantic)) = pending.pop() {
        if let Some(semantic) = semantic {
            let name = semantic.text.trim_end_matches(|c: char| c.is_ascii_digit());
            found.push(SemanticKind::from_name(name).unwrap_or(SemanticKind::Arbitrary));
        } else if let Type::Struct(id) = types.innermost(ty)
            && visited.insert(id)
        {
            let fields = types[id].fields.iter();
            pending.extend(fields.map(|field| (field.ty, field.semantic.as_ref())));
        }
    }
    found
}
