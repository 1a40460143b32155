//! Builds RDAT byte for byte as DXC does, which fixes the order in which everything is inserted.

use super::references::References;
use super::tables::{Builder, NOTHING, Reader, Table};
use super::{Subobject, nodes, stages};
use crate::bytes::Region;
use crate::program_part::target_word;
use crate::resource_order::resources_in_part_order;
use dxil::analysis::compatibility::Compatibility;
use dxil::{Entry, Program, ResourceClass, ShaderFlags, Stage, unmangled};
use ir::{FuncId, Linkage, Module};

/// Whether RDAT describes the stages of the graphics and compute pipelines, as release 1.9.2602 of
/// DXC does.
#[derive(Clone, Copy, PartialEq)]
pub enum StageTables {
    Omitted,
    Written,
}

impl StageTables {
    pub fn of(part: Region) -> StageTables {
        match Reader::new(part) {
            Ok(reader) if reader.has_stage_tables() => StageTables::Written,
            _ => StageTables::Omitted,
        }
    }
}

pub fn write(
    module: &Module,
    program: &Program,
    subobjects: &[Subobject],
    stage_tables: StageTables,
) -> Vec<u8> {
    let validator = program.validator_version;
    let mut builder = Builder::new(validator.at_least(1, 7));
    let references = References::of(module);
    let resources = write_resources(&mut builder, module, program);
    let imports = write_imports(&mut builder, module, &references);
    let compatibility = Compatibility::of(module, program);
    let entries = program.entries_by_function(module.functions.len());

    // Validators 1.5 to 1.7 charge every function with what the subobjects need.
    let mut shared_flags = ShaderFlags::default();
    let shares_needs = validator.at_least(1, 5) && !validator.at_least(1, 8);
    shared_flags.set(
        ShaderFlags::RAY_TRACING_1_1,
        shares_needs && subobjects.iter().any(Subobject::needs_ray_tracing_1_1),
    );

    for (id, _) in module.bodies() {
        let entry = entries[id.index()];
        let needs = compatibility.functions[id.index()];
        let name = name_of(module, id);
        let stage = entry.map_or(Stage::Library, |entry| entry.stage);
        let used = references.globals[id.index()]
            .iter()
            .flat_map(|global| &resources[global.index()]);
        let called = references.functions[id.index()]
            .iter()
            .filter_map(|callee| imports[callee.index()]);
        let mut record = vec![builder.string(name), builder.string(unmangled(name))];
        record.push(ordered_list(
            &mut builder,
            used.map(|&number| (number, number)).collect(),
        ));
        record.push(ordered_list(&mut builder, called.collect()));

        let [payload, attributes] = entry.map_or([0, 0], ray_sizes);
        let features = (needs.flags | shared_flags).features();
        record.extend([
            stage as u32,
            payload,
            attributes,
            features as u32,
            (features >> 32) as u32,
        ]);
        record.extend([needs.stages.0.into(), target_word(stage, needs.minor)]);
        if validator.at_least(1, 8) {
            let groupshared_bytes = || references.groupshared_bytes(module, id);
            record.extend(match entry {
                Some(node) if stage == Stage::Node => [
                    lanes_and_flags(node, 0),
                    nodes::write(&mut builder, node, groupshared_bytes()),
                ],
                Some(entry) if stage_tables == StageTables::Written => {
                    let flags = stages::flags(entry, needs.flags);
                    [
                        lanes_and_flags(entry, flags),
                        stages::write(&mut builder, entry, groupshared_bytes()),
                    ]
                }
                Some(entry) => [lanes_and_flags(entry, 0), NOTHING],
                None => [0, NOTHING],
            });
        }
        builder.record(Table::Functions, &record);
    }
    for subobject in subobjects {
        subobject.write(&mut builder);
    }
    builder.finish()
}

fn name_of(module: &Module, function: FuncId) -> &[u8] {
    module.functions[function]
        .header
        .name
        .symbol()
        .map_or(b"", |name| module.symbols.bytes(name))
}

/// A list of the second of each pair, without repeats and in the order of the first.
fn ordered_list(builder: &mut Builder, pairs: Vec<(u32, u32)>) -> u32 {
    let mut keys: Vec<u64> = pairs
        .into_iter()
        .map(|(order, item)| u64::from(order) << 32 | u64::from(item))
        .collect();
    keys.sort_unstable();
    keys.dedup();
    if keys.is_empty() {
        NOTHING
    } else {
        builder.list(&keys.into_iter().map(|key| key as u32).collect::<Vec<_>>())
    }
}

/// Returns, by global, the numbers of the resources that it stands for.
fn write_resources(builder: &mut Builder, module: &Module, program: &Program) -> Vec<Vec<u32>> {
    let mut by_global = vec![Vec::new(); module.globals.len()];
    for (resource, number) in resources_in_part_order(program).zip(0..) {
        if let Some(global) = resource.global(module) {
            by_global[global.index()].push(number);
        }
        let it = &resource.properties;
        let marks = [
            it.is_globally_coherent,
            it.has_counter,
            it.is_rasterizer_ordered,
            false,
            resource.has_64_bit_atomics,
        ];
        let flags = marks.iter().rfold(0, |flags, &mark| {
            flags << 1 | u32::from(mark && it.class == ResourceClass::Uav)
        });
        let name = builder.string(resource.name.as_bytes());
        let lower = resource.lower_bound;
        let upper = resource.upper_bound();
        builder.record(
            Table::Resources,
            &[
                it.class as u32,
                it.kind as u32,
                resource.id,
                resource.space,
                lower,
                upper,
                name,
                flags,
            ],
        );
    }
    by_global
}

/// Returns, for each function that another library must supply, its place in the module and its
/// name.
fn write_imports(
    builder: &mut Builder,
    module: &Module,
    references: &References,
) -> Vec<Option<(u32, u32)>> {
    let mut is_used = vec![false; module.functions.len()];
    for function in references.functions.iter().flatten() {
        is_used[function.index()] = true;
    }
    let mut imports = vec![None; module.functions.len()];
    for (id, function) in module
        .live_functions()
        .filter(|(id, function)| is_used[id.index()] && function.body.is_none())
    {
        let name = name_of(module, id);
        if function.header.linkage == Linkage::External
            && !name.starts_with(b"llvm.")
            && !name.starts_with(b"dx.op.")
        {
            imports[id.index()] = Some((id.index() as u32, builder.string(name)));
        }
    }
    imports
}

fn ray_sizes(entry: &Entry) -> [u32; 2] {
    match entry.stage {
        Stage::AnyHit | Stage::ClosestHit => [entry.payload_bytes, entry.attribute_bytes],
        Stage::Miss | Stage::Callable => [entry.payload_bytes, 0],
        _ => [0, 0],
    }
}

/// The fewest and the most lanes in a byte each, then the flags, of which the lowest says that a
/// node starts its program.
fn lanes_and_flags(entry: &Entry, stage_flags: u8) -> u32 {
    let [least, most] = entry.wave_size.range().unwrap_or([0, 0]);
    u32::from_le_bytes([
        least as u8,
        most as u8,
        u8::from(entry.node.is_program_entry) | stage_flags,
        0,
    ])
}
