//! Names the members of cbuffers and structured buffers that finished DXIL reads and writes.

use dxil::analysis::handles::Handles;
use dxil::reflection::{Member, TreeReader};
use dxil::{DxOp, Program, ResourceKind};
use ir::{Body, Module, Op, TypeId, Value};
use rustc_hash::FxHashMap;

const ROW_BYTES: u32 = 16;

pub struct MemberNames<'a> {
    module: &'a Module,
    handles: &'a Handles<'a>,
    has_native_16_bit: bool,
    /// By the class and the id of their resources.
    trees: FxHashMap<(u32, u32), Member>,
}

impl<'a> MemberNames<'a> {
    pub fn new(module: &'a Module, program: &Program, handles: &'a Handles) -> MemberNames<'a> {
        let mut reader = TreeReader::new(module, program);
        let trees = program.all_resources().filter_map(|resource| {
            let key = (resource.properties.class as u32, resource.id);
            Some((key, reader.tree(resource)?))
        });
        MemberNames {
            module,
            handles,
            has_native_16_bit: program.has_native_16_bit(),
            trees: trees.collect(),
        }
    }

    /// The scalar that `value` takes out of the result of a load.
    pub fn loaded(&self, body: &Body, value: Value) -> Option<String> {
        let (Op::ExtractValue, &[result, lane]) = body.definition(value)? else {
            return None;
        };
        let lane = self.number(lane)?;
        let (handle, start) = match self.handles.call(body, result)? {
            (DxOp::CBufferLoadLegacy, &[handle, row]) => {
                (handle, self.number(row)?.checked_mul(ROW_BYTES)?)
            }
            // The fifth result is the status.
            (DxOp::BufferLoad | DxOp::RawBufferLoad, &[handle, _, offset, ..]) if lane < 4 => {
                (handle, self.number(offset)?)
            }
            _ => return None,
        };
        self.name(body, handle, start, lane, value)
    }

    /// The scalars that a call of `op` writes, if it is a store.
    pub fn stored(&self, body: &Body, op: DxOp, arguments: &[Value]) -> Vec<String> {
        let (DxOp::BufferStore | DxOp::RawBufferStore, &[handle, _, offset, x, y, z, w, ..]) =
            (op, arguments)
        else {
            return Vec::new();
        };
        let lanes = (0..).zip([x, y, z, w]);
        lanes
            .filter(|&(_, value)| !self.module.is_undefined(value))
            .filter_map(|(lane, value)| self.name(body, handle, self.number(offset)?, lane, value))
            .collect()
    }

    /// The name of `value`, which is one lane of an access that begins at the byte `start`.
    fn name(
        &self,
        body: &Body,
        handle: Value,
        start: u32,
        lane: u32,
        value: Value,
    ) -> Option<String> {
        let resource = self.handles.bound_resource(body, handle)?;
        let tree = self
            .trees
            .get(&(resource.properties.class as u32, resource.id))?;
        let bytes = self.bytes(body.type_of(self.module, value));
        let path = tree.path_at(start.checked_add(lane.checked_mul(bytes)?)?)?;
        let is_structured = resource.properties.kind == ResourceKind::StructuredBuffer;
        let element = if is_structured { "[]" } else { "" };
        Some(format!("{}{element}{path}", tree.name))
    }

    /// A number of minimum precision takes a whole word.
    fn bytes(&self, scalar: TypeId) -> u32 {
        match self.module.types.scalar_bits(scalar) {
            Some(16) if self.has_native_16_bit => 2,
            Some(64) => 8,
            _ => 4,
        }
    }

    fn number(&self, value: Value) -> Option<u32> {
        self.module.as_int(value)?.try_into().ok()
    }
}
