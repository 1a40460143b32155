//! What the checks work out about types, calls and signatures, and keep for later checks.

use rustc_hash::FxHashSet;

use dxil::{
    DxOp, Entry, OpClass, OpType, Overload, Program, ResourceClass, find_dx_type, is_result_struct,
};
use ir::{Body, FuncId, InstId, Module, Type, TypeId, Value};

/// What is known of each type, by id.
pub struct TypeFacts {
    pub handle: Option<TypeId>,
    pub node_handles: [Option<TypeId>; 2],
    /// Whether it is a struct in which operations give their results.
    pub is_result: Vec<bool>,
    /// Whether it is `i8`, perhaps in arrays and behind a pointer.
    pub is_byte: Vec<bool>,
    /// Whether it is an integer of a width that DXIL lacks, perhaps in arrays and behind a pointer.
    pub is_odd_integer: Vec<bool>,
    /// Whether it is a struct that has been found fit for memory.
    pub is_storable: Vec<bool>,
    /// Whether it has been found to hold no object.
    pub is_data: Vec<bool>,
}

pub fn name_starts_with(module: &Module, ty: TypeId, prefix: &str) -> bool {
    module
        .types
        .struct_name(ty)
        .is_some_and(|name| module.symbols.bytes(name).starts_with(prefix.as_bytes()))
}

impl TypeFacts {
    pub fn new(module: &Module, program: &Program) -> TypeFacts {
        let types = &module.types;
        let is_result = |ty| {
            name_starts_with(module, ty, "dx.types.")
                && is_result_struct(module, ty, program.has_native_16_bit())
        };
        let innermost = |ty| types.innermost_element(types.pointee(ty).unwrap_or(ty));
        let is_odd_integer = |ty| matches!(types[innermost(ty)], Type::Int(bits) if !matches!(bits, 1 | 8 | 16 | 32 | 64));
        TypeFacts {
            handle: find_dx_type(module, OpType::Handle),
            node_handles: [
                find_dx_type(module, OpType::NodeHandle),
                find_dx_type(module, OpType::NodeRecordHandle),
            ],
            is_result: types.ids().map(is_result).collect(),
            is_byte: types.ids().map(|ty| innermost(ty) == TypeId::I8).collect(),
            is_odd_integer: types.ids().map(is_odd_integer).collect(),
            is_storable: vec![false; types.count()],
            is_data: vec![false; types.count()],
        }
    }
}

/// What earlier calls have shown.
pub struct CallHistory {
    /// By function id: the class and overload that its name and type are right for.
    pub declarations: Vec<Option<(OpClass, Overload)>>,
    /// By the UAV's place: whether its counter goes up.
    pub counts_up: Vec<Option<bool>>,
    /// The function and phi through which dimensions have been followed, and the fields that those
    /// have.
    pub dimension_phis: FxHashSet<[u32; 3]>,
}

impl CallHistory {
    pub fn new(module: &Module, program: &Program) -> CallHistory {
        let uavs = program.resources_of(ResourceClass::Uav).len();
        CallHistory {
            declarations: vec![None; module.functions.len()],
            counts_up: vec![None; uavs],
            dimension_phis: FxHashSet::default(),
        }
    }
}

/// A call whose function has the type of its operation.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub op: DxOp,
    /// The operands after the opcode.
    pub args: &'a [Value],
    pub inst: InstId,
    pub body: &'a Body,
    pub caller: FuncId,
    pub overload: Overload,
}

/// What an entry's operations do with its signatures.
pub struct Accesses {
    /// By signature and element: the columns that are touched.
    pub columns: [Vec<u32>; 3],
    pub reads_view_id: bool,
    /// Which of the two kinds of coverage it reads.
    pub coverage: Option<DxOp>,
}

impl Accesses {
    pub fn new(entry: &Entry) -> Accesses {
        let columns = entry
            .signatures
            .each_ref()
            .map(|signature| vec![0; signature.len()]);
        Accesses {
            columns,
            reads_view_id: false,
            coverage: None,
        }
    }
}
