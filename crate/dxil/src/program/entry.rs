//! An entry point: its signatures and the properties of its stage.

use ir::FuncId;
use source::Span;

use crate::{
    ComponentType, Interpolation, Interpretation, SemanticKind, SignatureKind, SignaturePoint,
    Stage,
};

/// One record of `!dx.entryPoints`. A property that the stage lacks is zero.
#[derive(Clone)]
pub struct Entry {
    pub function: FuncId,
    pub name: String,
    pub stage: Stage,
    /// By [`SignatureKind`]. An element's id is its index.
    pub signatures: [Vec<SignatureElement>; 3],
    /// The size of a thread group, for the stages that have them.
    pub threads: [u32; 3],
    pub wave_size: WaveSize,
    /// Set only for a pixel shader in a library; elsewhere it is among the program's flags.
    pub has_early_depth_stencil: bool,
    /// The size of a mesh's or a ray's payload, or of a callable shader's parameter.
    pub payload_bytes: u32,
    /// The size of a hit shader's attributes.
    pub attribute_bytes: u32,
    pub geometry: Geometry,
    pub tessellation: Tessellation,
    pub mesh: Mesh,
    pub node: Node,
    /// A serialized root signature, which only an entry of a library holds.
    pub root_signature: Vec<u8>,
    pub span: Span,
}

impl Entry {
    pub fn new(function: FuncId, name: String, stage: Stage) -> Entry {
        Entry {
            function,
            name,
            stage,
            signatures: Default::default(),
            threads: [0; 3],
            wave_size: WaveSize::default(),
            has_early_depth_stencil: false,
            payload_bytes: 0,
            attribute_bytes: 0,
            geometry: Geometry::default(),
            tessellation: Tessellation::default(),
            mesh: Mesh::default(),
            node: Node {
                local_root_table_index: u32::MAX,
                ..Node::default()
            },
            root_signature: Vec::new(),
            span: Span::NONE,
        }
    }

    /// As DXC has it, a launch mode makes a node of any entry, and a node need not state one.
    pub fn is_node(&self) -> bool {
        self.stage == Stage::Node || self.node.launch != 0
    }

    pub fn signature(&self, kind: SignatureKind) -> &[SignatureElement] {
        &self.signatures[kind as usize]
    }
}

/// The wave sizes that an entry takes. All are zero if any will do. One fixed size has only `min`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaveSize {
    pub min: u32,
    pub max: u32,
    pub preferred: u32,
}

impl WaveSize {
    /// The fewest and the most lanes, unless any number will do.
    pub fn range(self) -> Option<[u32; 2]> {
        match (self.min, self.max) {
            (0, _) => None,
            (size, 0) => Some([size, size]),
            (min, max) => Some([min, max]),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Geometry {
    /// 1 point, 2 line, 3 triangle, 6 and 7 the last two with adjacency, 8 to 39 patches of 1 to 32
    /// points.
    pub input_primitive: u32,
    pub max_vertices: u32,
    pub active_streams: u32,
    /// 1 points, 3 line strip, 5 triangle strip.
    pub output_topology: u32,
    pub instances: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tessellation {
    /// 1 isoline, 2 triangle, 3 quad.
    pub domain: u32,
    pub input_control_points: u32,
    /// Computes the patch constants. Only a hull shader has it, and the fields that follow.
    pub patch_function: Option<FuncId>,
    pub output_control_points: u32,
    /// 1 integer, 2 power of two, 3 fractional odd, 4 fractional even.
    pub partitioning: u32,
    /// 1 point, 2 line, 3 clockwise triangle, 4 counter-clockwise triangle.
    pub output_primitive: u32,
    pub max_factor: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mesh {
    pub max_vertices: u32,
    pub max_primitives: u32,
    /// 1 line, 2 triangle.
    pub output_topology: u32,
}

/// A node of a work graph.
#[derive(Clone, Default)]
pub struct Node {
    /// 1 broadcasting, 2 coalescing, 3 thread.
    pub launch: u32,
    pub is_program_entry: bool,
    pub id: NodeId,
    pub local_root_table_index: u32,
    pub shares_input_of: NodeId,
    pub dispatch_grid: [u32; 3],
    pub max_dispatch_grid: [u32; 3],
    pub max_recursion_depth: u32,
    pub inputs: Vec<NodePort>,
    pub outputs: Vec<NodePort>,
}

/// Names a node, or none if the name is empty.
#[derive(Clone, Default)]
pub struct NodeId {
    pub name: String,
    pub index: u32,
}

/// An input or output of a node.
#[derive(Clone, Default)]
pub struct NodePort {
    pub flags: u32,
    pub record_bytes: u32,
    pub record_alignment: u32,
    /// Byte offset, component type and component count of the record's `SV_DispatchGrid`.
    pub dispatch_grid: [u32; 3],
    pub target: NodeId,
    pub max_records: u32,
    pub max_records_shared_with: Option<u32>,
    pub array_size: u32,
    pub allows_sparse_nodes: bool,
}

/// One input or output of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureElement {
    /// The semantic without its index. A system value has its canonical spelling.
    pub name: String,
    /// When read, `Arbitrary` for a system value that means nothing to the stage.
    pub kind: SemanticKind,
    pub component_type: ComponentType,
    pub interpolation: Interpolation,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    pub rows: u32,
    pub columns: u32,
    /// Its first row, or -1 if it has no place.
    pub start_row: i32,
    /// Its first column, or -1 if it has no place.
    pub start_column: i32,
    pub stream: u32,
    /// Columns that are indexed at run time. Neither mask is shifted by the start column.
    pub dynamic_mask: u32,
    /// Columns that are read or written.
    pub usage_mask: u32,
    pub span: Span,
}

impl SignatureElement {
    /// An element with no semantic and no place yet.
    pub fn new(component_type: ComponentType, rows: u32, columns: u32) -> SignatureElement {
        SignatureElement {
            name: String::new(),
            kind: SemanticKind::Arbitrary,
            component_type,
            interpolation: Interpolation::Undefined,
            indices: Vec::new(),
            rows,
            columns,
            start_row: -1,
            start_column: -1,
            stream: 0,
            dynamic_mask: 0,
            usage_mask: 0,
            span: Span::NONE,
        }
    }

    /// Whether it has a row and a column.
    pub fn is_allocated(&self) -> bool {
        self.start_row != -1 && self.start_column != -1
    }

    /// The columns that it takes in its rows. As in DXC, a width of 0 takes the rest of the row.
    pub fn column_mask(&self) -> u32 {
        let columns = if self.columns == 0 {
            4
        } else {
            self.columns.min(4)
        };
        let start = if self.is_allocated() {
            (self.start_column as u32).min(3)
        } else {
            0
        };
        (((1 << columns) - 1) << start) & 0b1111
    }

    /// What it means in a signature of `stage` at shader model 6.`minor`.
    pub fn interpretation(
        &self,
        stage: Stage,
        signature: SignatureKind,
        minor: u32,
    ) -> Interpretation {
        let point = SignaturePoint::of(stage, signature);
        point.map_or(Interpretation::Unavailable, |point| {
            self.kind.interpretation(point, minor)
        })
    }
}
