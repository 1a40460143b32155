//! Which variables of each cbuffer the code reads.

use std::collections::BTreeMap;

use dxil::analysis::handles::Handles;
use dxil::reflection::{Annotations, StructAnnotation};
use dxil::{DxOp, Program, Resource, ResourceClass};
use ir::{BinaryOp, Body, CastOp, InstId, Module, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use source::limits;

const ROW: u32 = 16;

/// The most values that are looked at for one index.
const INDEX_STEPS: u32 = 64;

/// Makes the marks of use in the module's annotations follow its code.
pub fn mark_used_variables(module: &mut Module, program: &Program) {
    let mut annotations = Annotations::read(module);
    let mut buffers = BTreeMap::new();
    for resource in program.all_resources() {
        if let Some(ty) = struct_of_variables(module, resource)
            && !buffers.contains_key(&ty.index())
            && let Some(annotation) = annotations.get(module, ty)
        {
            buffers.insert(ty.index(), Variables::new(module, ty, annotation));
        }
    }
    if buffers.is_empty() {
        return;
    }
    let scan = Scan::new(module, program);
    for (_, body) in module.bodies() {
        for (call, _) in body.all_calls() {
            if let Some((op, &[handle, index, ..])) = scan.handles.call(body, call.into())
                && matches!(
                    op,
                    DxOp::CBufferLoadLegacy | DxOp::CBufferLoad | DxOp::BufferLoad
                )
                && let Some(resource) = scan.resource(body, handle)
                && let Some(ty) = struct_of_variables(module, resource)
                && let Some(variables) = buffers.get_mut(&ty.index())
            {
                scan.mark_load(body, call, op, index, variables);
            }
        }
    }
    for variables in buffers.values() {
        annotations.set(module, variables.ty, &variables.annotation);
    }
    annotations.write(module);
}

/// The struct of a cbuffer or a tbuffer that has several variables. An only one has no mark.
fn struct_of_variables(module: &Module, resource: &Resource) -> Option<TypeId> {
    if !resource.properties.kind.has_rows() {
        return None;
    }
    let ty = resource.declared_type(module)?;
    let ty = module.types.innermost_element(ty);
    (module.types.fields(ty).len() > 1).then_some(ty)
}

struct Variables {
    ty: TypeId,
    annotation: StructAnnotation,
    /// The field that starts at each offset.
    starts: BTreeMap<u32, usize>,
    /// The fields that a computed index can reach into.
    indexable: Vec<usize>,
}

impl Variables {
    fn new(module: &Module, ty: TypeId, mut annotation: StructAnnotation) -> Variables {
        let mut starts = BTreeMap::new();
        let mut indexable = Vec::new();
        for (index, field) in annotation.fields.iter_mut().enumerate() {
            field.is_used = false;
            let field_type = module.types.fields(ty)[index];
            if module.types.size(field_type) > 0 {
                starts.insert(field.offset, index);
            }
            if module.types.is_aggregate(field_type) {
                indexable.push(index);
            }
        }
        Variables {
            ty,
            annotation,
            starts,
            indexable,
        }
    }

    /// Marks the variable that holds a byte. Of a computed offset only the constant part is known,
    /// and if that leads to nothing that takes an index, all that do are marked.
    fn mark(&mut self, offset: u32, is_computed: bool) {
        let found = self.starts.range(..=offset).next_back();
        match found.map(|(_, &index)| index) {
            Some(index) if !is_computed || self.indexable.binary_search(&index).is_ok() => {
                self.annotation.fields[index].is_used = true
            }
            _ if is_computed => {
                for index in std::mem::take(&mut self.indexable) {
                    self.annotation.fields[index].is_used = true;
                }
            }
            _ => {}
        }
    }
}

struct Scan<'a> {
    module: &'a Module,
    handles: Handles<'a>,
    has_native_16_bit: bool,
    /// By class, space and first register.
    by_binding: FxHashMap<[u32; 3], &'a Resource>,
}

impl<'a> Scan<'a> {
    fn new(module: &'a Module, program: &'a Program) -> Scan<'a> {
        let with_rows = program
            .all_resources()
            .filter(|resource| resource.properties.kind.has_rows());
        let keyed = with_rows.map(|resource| {
            let class: ResourceClass = resource.properties.class;
            (
                [class as u32, resource.space, resource.lower_bound],
                resource,
            )
        });
        Scan {
            module,
            handles: Handles::new(module, program),
            has_native_16_bit: program.has_native_16_bit(),
            by_binding: keyed.collect(),
        }
    }

    fn resource(&self, body: &Body, mut handle: Value) -> Option<&'a Resource> {
        for _ in 0..limits::NESTING {
            match self.handles.call(body, handle)? {
                (DxOp::AnnotateHandle, &[inner, ..]) => handle = inner,
                (DxOp::CreateHandleFromBinding, &[binding, ..]) => {
                    let [first, _, space, class] = self.handles.words(binding)?;
                    return self.by_binding.get(&[class, space, first]).copied();
                }
                _ => break,
            }
        }
        self.handles.resource(body, handle)
    }

    fn mark_load(&self, body: &Body, call: InstId, op: DxOp, index: Value, found: &mut Variables) {
        let mut path = Vec::new();
        for start in self.constant_parts(body, index, &mut path, &mut { INDEX_STEPS }) {
            let is_computed = index.as_const().is_none() && !start.is_whole;
            if op == DxOp::CBufferLoad {
                found.mark(start.value, is_computed);
                continue;
            }
            for within in self.offsets_read(body, call) {
                let offset = start.value.wrapping_mul(ROW).wrapping_add(within);
                found.mark(offset, is_computed);
            }
        }
    }

    /// The offsets in its row of what is taken from the result of a load.
    fn offsets_read(&self, body: &Body, call: InstId) -> Vec<u32> {
        let mut offsets = Vec::new();
        for user in body.users(call) {
            let (Op::ExtractValue, &[_, lane]) = (body[user].op, body.operands(user)) else {
                // The row is passed on whole.
                offsets.extend((0..ROW).step_by(2));
                continue;
            };
            let bytes = match self.module.types.scalar_bits(body[user].ty) {
                Some(64) => 8,
                Some(16) if self.has_native_16_bit => 2,
                _ => 4,
            };
            let offset = (self.module.as_int(lane).unwrap_or(0) as u32).wrapping_mul(bytes);
            // A word of a tbuffer may hold two 16-bit variables.
            let halves = if bytes == 4 && self.has_native_16_bit {
                self.halves_used(body, user)
            } else {
                [true, false]
            };
            let used = [0, 2]
                .into_iter()
                .zip(halves)
                .filter(|&(_, is_used)| is_used);
            offsets.extend(used.map(|(half, _)| offset.wrapping_add(half)));
        }
        offsets.retain(|&offset| offset < ROW);
        offsets
    }

    /// Whether the low and the high half of a word are used.
    fn halves_used(&self, body: &Body, word: InstId) -> [bool; 2] {
        let mut halves = [false; 2];
        for user in body.users(word) {
            match (body[user].op, body.operands(user)) {
                (Op::Binary(BinaryOp::LShr), &[_, by]) if self.module.as_int(by) == Some(16) => {
                    halves[1] = true
                }
                (Op::Cast(CastOp::Trunc), _) => halves[0] = true,
                _ => return [true; 2],
            }
        }
        halves
    }

    /// The constant part of each value that an index may be chosen from. `path` holds the phis that
    /// are being looked through: what comes round a loop adds nothing to where the loop starts.
    fn constant_parts(
        &self,
        body: &Body,
        index: Value,
        path: &mut Vec<Value>,
        steps: &mut u32,
    ) -> Vec<Part> {
        if let Some(value) = self.module.as_int(index) {
            return vec![Part {
                value: value as u32,
                is_whole: true,
            }];
        }
        if path.contains(&index) {
            return Vec::new();
        }
        let Some(left) = steps.checked_sub(1) else {
            return vec![Part::UNKNOWN];
        };
        *steps = left;
        path.push(index);
        let mut of = |value| self.constant_parts(body, value, path, steps);
        let mut parts: Vec<Part> = match body.definition(index) {
            Some((Op::Binary(BinaryOp::Add | BinaryOp::Or), &[left, right])) => {
                let (lefts, rights) = (of(left), of(right));
                let sums = |&left: &Part| rights.iter().map(move |&right| left.plus(right));
                lefts.iter().flat_map(sums).collect()
            }
            Some((Op::Select, [_, choices @ ..])) => choices.iter().copied().flat_map(of).collect(),
            Some((Op::Phi, operands)) => operands.iter().step_by(2).copied().flat_map(of).collect(),
            _ => vec![Part::UNKNOWN],
        };
        path.pop();
        if parts.len() > INDEX_STEPS as usize {
            parts = vec![Part::UNKNOWN];
        }
        parts
    }
}

/// The constant part of an index.
#[derive(Clone, Copy)]
struct Part {
    value: u32,
    /// Whether nothing is added to it.
    is_whole: bool,
}

impl Part {
    const UNKNOWN: Part = Part {
        value: 0,
        is_whole: false,
    };

    fn plus(self, other: Part) -> Part {
        Part {
            value: self.value.wrapping_add(other.value),
            is_whole: self.is_whole && other.is_whole,
        }
    }
}
