//! Which resource a handle of finished DXIL stands for.

use crate::{
    DxOp, OpFunctions, Program, Resource, ResourceClass, ResourceKind, ResourceProperties,
};
use ir::{Body, ConstKind, GlobalId, Module, Op, SecondaryMap, Value};
use source::limits;

/// Finds the resources behind handles. It takes any module: where an operand is not what its
/// operation wants, the answer is `None`.
pub struct Handles<'a> {
    module: &'a Module,
    program: &'a Program,
    pub ops: OpFunctions,
    by_global: SecondaryMap<GlobalId, Option<&'a Resource>>,
}

impl<'a> Handles<'a> {
    pub fn new(module: &'a Module, program: &'a Program) -> Handles<'a> {
        let mut by_global = SecondaryMap::<_, Option<_>>::new();
        for resource in program.all_resources() {
            if let Some(global) = resource.global(module) {
                by_global[global].get_or_insert(resource);
            }
        }
        Handles {
            module,
            program,
            ops: OpFunctions::of(module),
            by_global,
        }
    }

    pub fn resource_of_global(&self, global: GlobalId) -> Option<&'a Resource> {
        self.by_global[global]
    }

    /// The operation that makes `value`, and its operands after the opcode.
    pub fn call<'b>(&self, body: &'b Body, value: Value) -> Option<(DxOp, &'b [Value])> {
        let inst = value.as_inst()?;
        let op = self.ops.op(self.module, body, inst)?;
        Some((op, &body.operands(inst)[1..]))
    }

    /// The record that a `createHandle` or `createHandleForLib` names.
    pub fn resource(&self, body: &Body, handle: Value) -> Option<&'a Resource> {
        match self.call(body, handle)? {
            (DxOp::CreateHandle, &[class, id, ..]) => {
                let class = ResourceClass::from_number(self.module.as_int(class)? as u32)?;
                self.program
                    .resources_of(class)
                    .get(self.module.as_int(id)? as u32 as usize)
            }
            (DxOp::CreateHandleForLib, &[loaded]) => {
                self.resource_of_global(self.global_behind(body, loaded)?)
            }
            _ => None,
        }
    }

    /// The record behind a handle of any shader model, unless the handle is from a heap.
    pub fn bound_resource(&self, body: &Body, handle: Value) -> Option<&'a Resource> {
        let made = match self.call(body, handle)? {
            (DxOp::AnnotateHandle, &[inner, _]) => inner,
            _ => handle,
        };
        let (DxOp::CreateHandleFromBinding, &[binding, ..]) = self.call(body, made)? else {
            return self.resource(body, made);
        };
        let [lower_bound, _, space, class] = self.words(binding)?;
        let mut resources = self.program.resources.get(class as usize)?.iter();
        resources.find(|resource| (resource.space, resource.lower_bound) == (space, lower_bound))
    }

    /// The global that loads and GEPs lead from to `value`.
    pub fn global_behind(&self, body: &Body, mut value: Value) -> Option<GlobalId> {
        for _ in 0..limits::NESTING {
            if let Some((Op::Load { .. } | Op::Gep { .. }, operands)) = body.definition(value) {
                value = *operands.first()?;
            } else if let Some(ConstKind::Expr { op, operands, .. }) = self.module.const_kind(value)
                && matches!(op, Op::Gep { .. })
            {
                value = (*operands.first()?).into();
            } else {
                break;
            }
        }
        self.module.as_global(value)
    }

    /// What a handle's record or annotation says, as far as the two words of an annotation can hold
    /// it.
    pub fn properties(&self, body: &Body, handle: Value) -> Option<ResourceProperties> {
        let words = match self.call(body, handle)? {
            (DxOp::AnnotateHandle, &[_, annotation]) => self.words(annotation)?,
            _ => self.resource(body, handle)?.properties.words(),
        };
        let [kind, ..] = words[0].to_le_bytes();
        if kind == ResourceKind::Invalid as u8 {
            return None;
        }
        Some(ResourceProperties::from_words(words))
    }

    /// The fields of a constant struct of integers.
    pub fn words<const N: usize>(&self, constant: Value) -> Option<[u32; N]> {
        let mut words = [0; N];
        if !self.module.is_zero(constant) {
            let fields = self.module.const_operands(constant.as_const()?);
            for (index, word) in words.iter_mut().enumerate() {
                *word = self.module.as_int(*fields.get(index)?)? as u32;
            }
        }
        Some(words)
    }
}
