//! What all the functions of one module share while they are generated.

use std::collections::VecDeque;

use cranelift_entity::SecondaryMap;
use dxil::ShaderModel;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{FuncId, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bindings::Bindings;
use super::debug_state::DebugUnit;
use super::place::Place;
use super::properties::Partitioning;
use super::signatures::Port;
use crate::options::Options;
use crate::program::{FunctionId, GlobalId, Program};
use crate::types::layout::Layout;
use crate::types::table::StructId;

/// A function with the kinds of place that it is passed. HLSL has no pointers, so each kind, such
/// as a struct in a constant buffer or one in groupshared memory, gets its own IR function.
///
/// Each value in the places is an `undef` of its type.
pub type Instance = (FunctionId, Vec<Place>);

pub struct Unit<'p> {
    pub program: &'p Program,
    pub options: &'p Options,
    pub model: ShaderModel,
    /// Only if debug information is asked for.
    pub debug: Option<DebugUnit<'p>>,
    pub rows: Layout,
    pub scalar_layout: Layout,
    pub bindings: Bindings,
    pub ports: Vec<Port>,
    /// The partitioning of the hull shader being generated.
    pub partitioning: Option<Partitioning>,
    /// The size of the payload that `DispatchMesh` was last called with.
    pub dispatched_bytes: u32,
    /// How many elements and fields have been cast or copied one by one.
    pub copied_members: u64,
    /// In a library, the function that each entry calls to initialize the static globals.
    pub initializer: Option<FuncId>,

    pub instances: FxHashMap<Instance, FuncId>,
    /// The instances that are called and have no body yet.
    pub pending: VecDeque<(Instance, FuncId)>,
    /// Whether each function, or one that it calls, uses a wave operation.
    pub uses_waves: SecondaryMap<FunctionId, bool>,
    pub globals: SecondaryMap<GlobalId, Option<Place>>,
    /// For a `static` local, the flag that says whether it is initialized.
    pub guards: SecondaryMap<GlobalId, Option<Value>>,
    /// Each struct's IR type, in variables and in buffers.
    pub structs: FxHashMap<(StructId, bool), TypeId>,
    /// By intrinsic, and the types of its result and parameters.
    pub intrinsics: FxHashMap<(Intrinsic, SmallVec<[TypeId; 8]>), FuncId>,
}
