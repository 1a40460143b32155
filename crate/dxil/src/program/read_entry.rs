//! Reads one record of `!dx.entryPoints`: the function, its properties and its signatures.

use super::*;
use crate::{ComponentType, Interpolation, Interpretation, SemanticKind, SignatureKind, Stage};
use ir::FuncId;
use source::Code;
use source::{Diagnostic, Result, fail};

/// Tags in an entry's list of properties. Those of nodes lie between `ROOT_SIGNATURE` and
/// `WAVE_RANGE`.
pub(super) mod tag {
    pub const FLAGS: u32 = 0;
    pub const GEOMETRY: u32 = 1;
    pub const DOMAIN: u32 = 2;
    pub const HULL: u32 = 3;
    pub const THREADS: u32 = 4;
    pub const AUTO_BINDING_SPACE: u32 = 5;
    pub const PAYLOAD_BYTES: u32 = 6;
    pub const ATTRIBUTE_BYTES: u32 = 7;
    pub const STAGE: u32 = 8;
    pub const MESH: u32 = 9;
    pub const AMPLIFICATION: u32 = 10;
    pub const WAVE_SIZE: u32 = 11;
    pub const ROOT_SIGNATURE: u32 = 12;
    pub const WAVE_RANGE: u32 = 23;
}

/// Adds a record to `program`. The first one also holds what belongs to the whole module.
pub(super) fn read_entry(record: Fields, is_first: bool, program: &mut Program) -> Result<()> {
    let model = program.model;
    let function = if model.is_library() && record.at(0).is_null() {
        None
    } else {
        Some(record.at(0).function()?)
    };
    let mut entry = Entry::new(
        function.unwrap_or(FuncId::new(0)),
        record.at(1).text()?,
        model.stage,
    );
    let properties = record.at(4).list("an entry point's list of properties")?;
    entry.span = properties.span;
    let mut has_wave_size = false;
    for (tag, value) in properties.tags()? {
        match tag {
            tag::FLAGS if is_first => program.flags = ShaderFlags(value.wide_int()?),
            tag::FLAGS => {
                entry.has_early_depth_stencil =
                    ShaderFlags(value.wide_int()?).contains(ShaderFlags::EARLY_DEPTH_STENCIL)
            }
            tag::AUTO_BINDING_SPACE => {
                let space = value.node("the automatic binding space")?.int(0)?;
                program.auto_binding_space = if is_first {
                    Some(space)
                } else {
                    program.auto_binding_space
                };
            }
            tag::WAVE_SIZE | tag::WAVE_RANGE => {
                entry.wave_size =
                    read_wave_size(value.node("the wave size")?, tag, model, has_wave_size)?;
                has_wave_size = true;
            }
            _ => read_property(tag, value, &mut entry)?,
        }
    }
    if is_first {
        program.span = properties.span;
    }
    if function.is_none() || (is_first && model.is_library()) {
        return Ok(());
    }
    if model.is_library() && record.at(4).is_null() {
        return fail(
            Code::Rule("Meta.NoEntryPropsForEntry"),
            record.span,
            "an entry point of a library must state its stage",
        );
    }
    if !record.at(2).is_null() {
        let signatures = record.at(2).node("the tuple of signatures")?.exactly(3)?;
        for (&kind, list) in SignatureKind::ALL.iter().zip(signatures.all()) {
            for element in list.list("a signature")?.all() {
                let element = read_element(
                    element.node("a signature element")?.exactly(11)?,
                    entry.stage,
                    kind,
                )?;
                entry.signatures[kind as usize].push(element);
            }
        }
    }
    program.entries.push(entry);
    Ok(())
}

fn read_wave_size(
    node: Fields,
    tag: u32,
    model: ShaderModel,
    is_repeated: bool,
) -> Result<WaveSize> {
    let is_range = tag == tag::WAVE_RANGE;
    let (rule, message) = match model.minor {
        _ if is_repeated => (
            "Sm.WaveSizeTagDuplicate",
            "the entry point has two wave sizes",
        ),
        ..8 if is_range => (
            "Sm.WaveSizeRangeNeedsSM68Plus",
            "a range of wave sizes (tag 23) needs shader model 6.8",
        ),
        _ if is_range && node.count() != 3 => (
            "Sm.WaveSizeRangeExpectsThreeParams",
            "a range of wave sizes is a minimum, a maximum and a preferred size",
        ),
        _ if is_range => {
            return node.three_ints().map(|[min, max, preferred]| WaveSize {
                min,
                max,
                preferred,
            });
        }
        _ if node.count() != 1 => (
            "Sm.WaveSizeExpectsOneParam",
            "a single wave size is one number",
        ),
        6 | 7 => {
            return Ok(WaveSize {
                min: node.int(0)?,
                ..WaveSize::default()
            });
        }
        _ => (
            "Sm.WaveSizeNeedsSM66or67",
            "a single wave size (tag 11) exists only in shader models 6.6 and 6.7",
        ),
    };
    fail(Code::Rule(rule), node.span, message)
}

fn read_property(tag: u32, value: Field, entry: &mut Entry) -> Result<()> {
    let state = |count| value.node("the state of a stage")?.exactly(count);
    let threads = |field: Field| field.node("the size of a group or grid")?.three_ints();
    let node = &mut entry.node;
    match tag {
        tag::STAGE => {
            entry.stage =
                Stage::from_number(value.int()?).ok_or_else(|| value.must_be("a shader kind"))?
        }
        tag::THREADS => entry.threads = threads(value)?,
        tag::PAYLOAD_BYTES => entry.payload_bytes = value.int()?,
        tag::ATTRIBUTE_BYTES => entry.attribute_bytes = value.int()?,
        tag::GEOMETRY => {
            let state = state(5)?;
            let [input_primitive, max_vertices, active_streams] = state.three_ints()?;
            let (output_topology, instances) = (state.int(3)?, state.int(4)?);
            entry.geometry = Geometry {
                input_primitive,
                max_vertices,
                active_streams,
                output_topology,
                instances,
            };
        }
        tag::DOMAIN => {
            let state = state(2)?;
            (
                entry.tessellation.domain,
                entry.tessellation.input_control_points,
            ) = (state.int(0)?, state.int(1)?);
        }
        tag::HULL => {
            let state = state(7)?;
            entry.tessellation = Tessellation {
                patch_function: Some(state.at(0).function()?),
                input_control_points: state.int(1)?,
                output_control_points: state.int(2)?,
                domain: state.int(3)?,
                partitioning: state.int(4)?,
                output_primitive: state.int(5)?,
                max_factor: state.at(6).float()?,
            };
        }
        tag::MESH => {
            let state = state(5)?;
            (entry.threads, entry.payload_bytes) = (threads(state.at(0))?, state.int(4)?);
            entry.mesh = Mesh {
                max_vertices: state.int(1)?,
                max_primitives: state.int(2)?,
                output_topology: state.int(3)?,
            };
        }
        tag::AMPLIFICATION => {
            let state = state(2)?;
            (entry.threads, entry.payload_bytes) = (threads(state.at(0))?, state.int(1)?);
        }
        tag::ROOT_SIGNATURE => {
            let bytes = value
                .node("a root signature")?
                .exactly(1)?
                .at(0)
                .array(TypeId::I8)?;
            entry.root_signature = bytes.into_iter().map(|byte| byte as u8).collect();
        }
        13 => node.launch = value.int()?,
        14 => node.is_program_entry = value.flag()?,
        15 => node.id = read_node_id(value)?,
        16 => node.local_root_table_index = value.int()?,
        17 => node.shares_input_of = read_node_id(value)?,
        18 => node.dispatch_grid = threads(value)?,
        19 => node.max_recursion_depth = value.int()?,
        20 | 21 => {
            for port in value.node("a node's list of inputs or outputs")?.all() {
                if tag == 20 {
                    &mut node.inputs
                } else {
                    &mut node.outputs
                }
                .push(read_port(port)?);
            }
        }
        22 => node.max_dispatch_grid = threads(value)?,
        _ => return Err(value.unknown_tag(tag)),
    }
    Ok(())
}

fn read_node_id(value: Field) -> Result<NodeId> {
    let id = value.node("a node's id")?;
    Ok(NodeId {
        name: id.at(0).text()?,
        index: id.int(1)?,
    })
}

fn read_port(value: Field) -> Result<NodePort> {
    let mut port = NodePort::default();
    for (tag, value) in value.node("a node's input or output")?.tags()? {
        match tag {
            0 => port.target = read_node_id(value)?,
            1 => port.flags = value.int()?,
            2 => {
                for (tag, value) in value.node("the type of a node's record")?.tags()? {
                    match tag {
                        0 => port.record_bytes = value.int()?,
                        1 => {
                            port.dispatch_grid = value
                                .node("a record's dispatch grid")?
                                .exactly(3)?
                                .three_ints()?
                        }
                        2 => port.record_alignment = value.int()?,
                        _ => return Err(value.unknown_tag(tag)),
                    }
                }
            }
            3 => port.max_records = value.int()?,
            4 => {
                port.max_records_shared_with = Some(value.int()?).filter(|&index| index != u32::MAX)
            }
            5 => port.array_size = value.int()?,
            6 => port.allows_sparse_nodes = value.flag()?,
            _ => return Err(value.unknown_tag(tag)),
        }
    }
    Ok(port)
}

fn read_element(
    record: Fields,
    stage: Stage,
    signature: SignatureKind,
) -> Result<SignatureElement> {
    let byte = |index| Ok::<_, source::Error>(record.int(index)? & 255);
    let unknown = |rule, what: &str| {
        Diagnostic::error(
            Code::Rule(rule),
            ["the element has an unknown ", what].concat(),
        )
        .at(record.span)
    };
    record.int(0)?;
    let mut element = SignatureElement {
        name: record.at(1).text()?,
        component_type: match ComponentType::from_number(byte(2)?) {
            Some(ComponentType::PackedS8x32 | ComponentType::PackedU8x32) => ComponentType::U32,
            known => known.ok_or_else(|| unknown("Meta.SignatureCompType", "component type"))?,
        },
        kind: SemanticKind::from_number(byte(3)?)
            .ok_or_else(|| unknown("Meta.SemaKindValid", "kind of semantic"))?,
        indices: record
            .at(4)
            .node("a list of semantic indices")?
            .all()
            .map(|index| index.int())
            .collect::<Result<_>>()?,
        interpolation: Interpolation::from_number(byte(5)?)
            .ok_or_else(|| unknown("Meta.InterpModeValid", "interpolation mode"))?,
        rows: record.int(6)?,
        columns: byte(7)?,
        start_row: record.int(8)? as i32,
        start_column: (byte(9)? as i8).into(),
        stream: 0,
        dynamic_mask: 0,
        usage_mask: 0,
        span: record.span,
    };
    // The kind decides what an element is, not its name.
    match element.interpretation(stage, signature, Version::NEWEST.minor) {
        Interpretation::Arbitrary => element.kind = SemanticKind::Arbitrary,
        Interpretation::Unavailable => {}
        _ => element.name = element.kind.name().into(),
    }
    if element.indices.is_empty() && element.kind != SemanticKind::Arbitrary {
        element.indices.push(0);
    }
    for (tag, value) in record
        .at(10)
        .list("a signature element's list of properties")?
        .tags()?
    {
        match tag {
            0 => element.stream = value.int()?,
            1 => {}
            2 => element.dynamic_mask = value.int()?,
            3 => element.usage_mask = value.int()?,
            _ => return Err(value.unknown_tag(tag)),
        }
    }
    Ok(element)
}
