//! The nodes of a work graph in RDAT. Each node and each port has a list of attributes: a kind and
//! one word.

use super::tables::{Builder, Reader, Table};
use crate::fields::{Names, list, name_of, numbers};
use dxil::{Entry, NodeId, NodePort};
use source::Result;

const NODE_ID: u32 = 1;
const THREADS: u32 = 2;
const SHARES_INPUT_OF: u32 = 3;
const DISPATCH_GRID: u32 = 4;
const RECURSION_DEPTH: u32 = 5;
const LOCAL_ROOT_TABLE: u32 = 6;
const MAX_DISPATCH_GRID: u32 = 7;
const NODE_ATTRIBUTES: Names = &[
    (NODE_ID, "id"),
    (THREADS, "threads"),
    (SHARES_INPUT_OF, "shares the input of"),
    (DISPATCH_GRID, "grid"),
    (RECURSION_DEPTH, "recursion depth"),
    (LOCAL_ROOT_TABLE, "local root table"),
    (MAX_DISPATCH_GRID, "largest grid"),
];

const TARGET: u32 = 1;
const MAX_RECORDS: u32 = 2;
const SHARES_RECORDS_WITH: u32 = 3;
const RECORD_BYTES: u32 = 4;
const RECORD_GRID: u32 = 5;
const ARRAY_SIZE: u32 = 6;
const SPARSE: u32 = 7;
const RECORD_ALIGNMENT: u32 = 8;
const PORT_ATTRIBUTES: Names = &[
    (TARGET, "to"),
    (MAX_RECORDS, "most records"),
    (SHARES_RECORDS_WITH, "shares its count with"),
    (RECORD_BYTES, "record bytes"),
    (RECORD_GRID, "grid field"),
    (ARRAY_SIZE, "array size"),
    (SPARSE, "sparse"),
    (RECORD_ALIGNMENT, "alignment"),
];

/// Bits of a port's flags.
const INPUT: u32 = 0x1;
const OUTPUT: u32 = 0x2;
const RECORD_GRANULARITY: u32 = 0x60;

/// Adds the node, and returns its number. The order of insertion decides the bytes, and is DXC's.
pub fn write(builder: &mut Builder, entry: &Entry, groupshared_bytes: u32) -> u32 {
    let node = &entry.node;
    let id =
        |builder: &mut Builder, id: &NodeId| (!id.name.is_empty()).then(|| write_id(builder, id));
    let triple =
        |builder: &mut Builder, triple: [u32; 3]| (triple != [0; 3]).then(|| builder.list(&triple));
    let attributes = [
        (NODE_ID, id(builder, &node.id)),
        (THREADS, triple(builder, entry.threads)),
        (
            LOCAL_ROOT_TABLE,
            Some(node.local_root_table_index).filter(|&index| index as i32 >= 0),
        ),
        (SHARES_INPUT_OF, id(builder, &node.shares_input_of)),
        (DISPATCH_GRID, triple(builder, node.dispatch_grid)),
        (RECURSION_DEPTH, unless_zero(node.max_recursion_depth)),
        (MAX_DISPATCH_GRID, triple(builder, node.max_dispatch_grid)),
    ];
    let attributes = write_attributes(builder, Table::NodeAttributes, &attributes);
    let [inputs, outputs] = [&node.inputs, &node.outputs].map(|ports| {
        let ports: Vec<u32> = ports.iter().map(|port| write_port(builder, port)).collect();
        builder.list(&ports)
    });
    builder.record(
        Table::Nodes,
        &[node.launch, groupshared_bytes, attributes, outputs, inputs],
    )
}

fn unless_zero(value: u32) -> Option<u32> {
    (value != 0).then_some(value)
}

fn write_id(builder: &mut Builder, id: &NodeId) -> u32 {
    let name = builder.string(id.name.as_bytes());
    builder.record(Table::NodeIds, &[name, id.index])
}

fn write_attributes(builder: &mut Builder, table: Table, attributes: &[(u32, Option<u32>)]) -> u32 {
    let records = attributes
        .iter()
        .filter_map(|&(kind, value)| Some(builder.record(table, &[kind, value?])));
    let records: Vec<u32> = records.collect();
    builder.list(&records)
}

fn write_port(builder: &mut Builder, port: &NodePort) -> u32 {
    let mut attributes = Vec::new();
    if port.flags & (OUTPUT | RECORD_GRANULARITY) == OUTPUT {
        let shared = port
            .max_records_shared_with
            .filter(|&other| other as i32 >= 0 && port.max_records == 0);
        attributes.extend([
            (TARGET, Some(write_id(builder, &port.target))),
            (ARRAY_SIZE, Some(port.array_size)),
            (MAX_RECORDS, unless_zero(port.max_records)),
            (SHARES_RECORDS_WITH, shared),
            (SPARSE, unless_zero(port.allows_sparse_nodes.into())),
        ]);
    } else if port.flags & INPUT != 0 {
        attributes.push((MAX_RECORDS, unless_zero(port.max_records)));
    }
    if port.record_bytes != 0 {
        let [offset, component, count] = port.dispatch_grid;
        attributes.extend([
            (RECORD_BYTES, Some(port.record_bytes)),
            (
                RECORD_GRID,
                (component != 0).then_some(offset & 0xffff | (count & 3 | component << 2) << 16),
            ),
            (RECORD_ALIGNMENT, unless_zero(port.record_alignment)),
        ]);
    }
    let attributes = write_attributes(builder, Table::PortAttributes, &attributes);
    builder.record(Table::Ports, &[port.flags, attributes])
}

pub fn describe(reader: &Reader, number: u32) -> Result<String> {
    let [launch, _, attributes, outputs, inputs] = reader.record(Table::Nodes, number)?;
    let attributes = describe_attributes(reader, Table::NodeAttributes, attributes)?;
    let mut line = format!(
        "{} launch ({attributes})",
        name_of(
            launch,
            &[(1, "broadcasting"), (2, "coalescing"), (3, "thread")]
        )
    );
    for (label, ports) in [("input", inputs), ("output", outputs)] {
        for port in reader.list(ports)? {
            let [_, attributes] = reader.record(Table::Ports, port)?;
            line += &format!(
                "; {label} ({})",
                describe_attributes(reader, Table::PortAttributes, attributes)?
            );
        }
    }
    Ok(line)
}

fn describe_attributes(reader: &Reader, table: Table, at: u32) -> Result<String> {
    let is_node = table == Table::NodeAttributes;
    let describe = |number| {
        let [kind, word] = reader.record(table, number)?;
        let value = match (is_node, kind) {
            (true, NODE_ID | SHARES_INPUT_OF) | (false, TARGET) => {
                let [name, index] = reader.record(Table::NodeIds, word)?;
                format!("{}[{index}]", reader.strings.string(name)?)
            }
            (true, THREADS | DISPATCH_GRID | MAX_DISPATCH_GRID) => {
                format!("[{}]", numbers(&reader.list(word)?))
            }
            (false, RECORD_GRID) => format!("at byte {}", word & 0xffff),
            _ => word.to_string(),
        };
        Ok(format!(
            "{} {value}",
            name_of(
                kind,
                if is_node {
                    NODE_ATTRIBUTES
                } else {
                    PORT_ATTRIBUTES
                }
            )
        ))
    };
    Ok(list(
        &reader
            .list(at)?
            .into_iter()
            .map(describe)
            .collect::<Result<Vec<_>>>()?,
    ))
}
