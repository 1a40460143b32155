//! Reads one record of `!dx.entryPoints`: the function, its properties and its signatures.

use ir::{FuncId, TypeId};
use source::{Code, Result, fail};

use super::data::Program;
use super::entry::{Entry, Geometry, Mesh, NodeId, NodePort, Tessellation, WaveSize};
use super::fields::{Field, Fields};
use super::read_signature::read_signatures;
use super::tags::{entry_tag, port_tag, record_tag};
use crate::{ShaderFlags, ShaderModel, Stage};

/// Adds a record to `program`. The first one also holds what belongs to the whole module.
pub(super) fn read_entry(record: Fields, is_first: bool, program: &mut Program) -> Result<()> {
    let model = program.model;
    let [function, name, signatures, _resources, property_list] =
        std::array::from_fn(|index| record.at(index));
    // The first record of a library has no function.
    let function = if model.is_library() && function.is_null() {
        None
    } else {
        Some(function.function()?)
    };
    let mut entry = Entry::new(
        function.unwrap_or(FuncId::new(0)),
        name.text()?,
        model.stage,
    );
    let properties = property_list.list("an entry point's list of properties")?;
    entry.span = properties.span;
    let mut has_wave_size = false;
    for (tag, value) in properties.tags()? {
        match tag {
            entry_tag::FLAGS if is_first => program.flags = ShaderFlags(value.wide_int()?),
            entry_tag::FLAGS => {
                entry.has_early_depth_stencil =
                    ShaderFlags(value.wide_int()?).contains(ShaderFlags::EARLY_DEPTH_STENCIL)
            }
            entry_tag::AUTO_BINDING_SPACE => {
                let space = value.node("the automatic binding space")?.int(0)?;
                if is_first {
                    program.auto_binding_space = Some(space);
                }
            }
            entry_tag::WAVE_SIZE | entry_tag::WAVE_RANGE => {
                let node = value.node("the wave size")?;
                if has_wave_size {
                    let message = "the entry point has two wave sizes";
                    return fail(Code::Rule("Sm.WaveSizeTagDuplicate"), node.span, message);
                }
                entry.wave_size = match tag {
                    entry_tag::WAVE_SIZE => read_wave_size(node, model)?,
                    _ => read_wave_range(node, model)?,
                };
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
    if model.is_library() && property_list.is_null() {
        return fail(
            Code::Rule("Meta.NoEntryPropsForEntry"),
            record.span,
            "an entry point of a library must state its stage",
        );
    }
    read_signatures(signatures, &mut entry)?;
    program.entries.push(entry);
    Ok(())
}

fn read_wave_size(node: Fields, model: ShaderModel) -> Result<WaveSize> {
    if node.count() != 1 {
        let message = "a single wave size is one number";
        return fail(Code::Rule("Sm.WaveSizeExpectsOneParam"), node.span, message);
    }
    if !matches!(model.minor, 6 | 7) {
        let message = "a single wave size (tag 11) exists only in shader models 6.6 and 6.7";
        return fail(Code::Rule("Sm.WaveSizeNeedsSM66or67"), node.span, message);
    }
    Ok(WaveSize {
        min: node.int(0)?,
        ..WaveSize::default()
    })
}

fn read_wave_range(node: Fields, model: ShaderModel) -> Result<WaveSize> {
    if model.minor < 8 {
        let message = "a range of wave sizes (tag 23) needs shader model 6.8";
        return fail(
            Code::Rule("Sm.WaveSizeRangeNeedsSM68Plus"),
            node.span,
            message,
        );
    }
    if node.count() != 3 {
        let message = "a range of wave sizes is a minimum, a maximum and a preferred size";
        return fail(
            Code::Rule("Sm.WaveSizeRangeExpectsThreeParams"),
            node.span,
            message,
        );
    }
    let [min, max, preferred] = node.three_ints()?;
    Ok(WaveSize {
        min,
        max,
        preferred,
    })
}

fn read_property(tag: u32, value: Field, entry: &mut Entry) -> Result<()> {
    let state = |count| value.node("the state of a stage")?.exactly(count);
    let threads = |field: Field| field.node("the size of a group or grid")?.three_ints();
    let node = &mut entry.node;
    match tag {
        entry_tag::STAGE => {
            entry.stage =
                Stage::from_number(value.int()?).ok_or_else(|| value.must_be("a shader kind"))?
        }
        entry_tag::THREADS => entry.threads = threads(value)?,
        entry_tag::PAYLOAD_BYTES => entry.payload_bytes = value.int()?,
        entry_tag::ATTRIBUTE_BYTES => entry.attribute_bytes = value.int()?,
        entry_tag::GEOMETRY => {
            let state = state(5)?;
            entry.geometry = Geometry {
                input_primitive: state.int(0)?,
                max_vertices: state.int(1)?,
                active_streams: state.int(2)?,
                output_topology: state.int(3)?,
                instances: state.int(4)?,
            };
        }
        entry_tag::DOMAIN => {
            let state = state(2)?;
            entry.tessellation.domain = state.int(0)?;
            entry.tessellation.input_control_points = state.int(1)?;
        }
        entry_tag::HULL => {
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
        entry_tag::MESH => {
            let state = state(5)?;
            entry.threads = threads(state.at(0))?;
            entry.payload_bytes = state.int(4)?;
            entry.mesh = Mesh {
                max_vertices: state.int(1)?,
                max_primitives: state.int(2)?,
                output_topology: state.int(3)?,
            };
        }
        entry_tag::AMPLIFICATION => {
            let state = state(2)?;
            entry.threads = threads(state.at(0))?;
            entry.payload_bytes = state.int(1)?;
        }
        entry_tag::ROOT_SIGNATURE => {
            let holder = value.node("a root signature")?.exactly(1)?;
            let bytes = holder.at(0).array(TypeId::I8)?;
            entry.root_signature = bytes.into_iter().map(|byte| byte as u8).collect();
        }
        entry_tag::NODE_LAUNCH => node.launch = value.int()?,
        entry_tag::NODE_IS_PROGRAM_ENTRY => node.is_program_entry = value.flag()?,
        entry_tag::NODE_ID => node.id = read_node_id(value)?,
        entry_tag::NODE_LOCAL_ROOT_TABLE_INDEX => node.local_root_table_index = value.int()?,
        entry_tag::NODE_SHARES_INPUT_OF => node.shares_input_of = read_node_id(value)?,
        entry_tag::NODE_DISPATCH_GRID => node.dispatch_grid = threads(value)?,
        entry_tag::NODE_MAX_RECURSION_DEPTH => node.max_recursion_depth = value.int()?,
        entry_tag::NODE_INPUTS => node.inputs.extend(read_ports(value)?),
        entry_tag::NODE_OUTPUTS => node.outputs.extend(read_ports(value)?),
        entry_tag::NODE_MAX_DISPATCH_GRID => node.max_dispatch_grid = threads(value)?,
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

fn read_ports(value: Field) -> Result<Vec<NodePort>> {
    let ports = value.node("a node's list of inputs or outputs")?;
    ports.all().map(read_port).collect()
}

fn read_port(value: Field) -> Result<NodePort> {
    let mut port = NodePort::default();
    for (tag, value) in value.node("a node's input or output")?.tags()? {
        match tag {
            port_tag::TARGET => port.target = read_node_id(value)?,
            port_tag::FLAGS => port.flags = value.int()?,
            port_tag::RECORD_TYPE => read_record_type(value, &mut port)?,
            port_tag::MAX_RECORDS => port.max_records = value.int()?,
            port_tag::MAX_RECORDS_SHARED_WITH => {
                let index = value.int()?;
                port.max_records_shared_with = (index != u32::MAX).then_some(index);
            }
            port_tag::ARRAY_SIZE => port.array_size = value.int()?,
            port_tag::ALLOWS_SPARSE_NODES => port.allows_sparse_nodes = value.flag()?,
            _ => return Err(value.unknown_tag(tag)),
        }
    }
    Ok(port)
}

fn read_record_type(value: Field, port: &mut NodePort) -> Result<()> {
    for (tag, value) in value.node("the type of a node's record")?.tags()? {
        match tag {
            record_tag::BYTES => port.record_bytes = value.int()?,
            record_tag::DISPATCH_GRID => {
                let grid = value.node("a record's dispatch grid")?.exactly(3)?;
                port.dispatch_grid = grid.three_ints()?;
            }
            record_tag::ALIGNMENT => port.record_alignment = value.int()?,
            _ => return Err(value.unknown_tag(tag)),
        }
    }
    Ok(())
}
