//! Handles: `createHandle` up to shader model 6.5, `createHandleFromBinding` and `annotateHandle`
//! from 6.6, and `createHandleForLib` on the resource's symbol in a library.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::analysis::resources::{
    Creation, HandleType, Traits, compares, first_load, set_coherence,
};
use dxil::{DxOp, OpType, Resource, ResourceClass, ResourceProperties, dx_type};
use ir::{AttachmentsId, BinaryOp, Builder, EntitySet, Flags, InstId, Op, Type, TypeId, Value};
use source::{Code, Diagnostic, Result, fail};

use super::bindings::Bindings;
use super::lowering::Lowering;
use super::non_uniform;

impl Lowering<'_, '_> {
    /// Lowers all calls that create a handle.
    pub fn lower_handles(&mut self, bindings: &mut Bindings) -> Result<()> {
        let non_uniform = self.erase_non_uniform_marks();
        let is_creation = |intrinsic| {
            matches!(
                intrinsic,
                Intrinsic::HandleFromBinding | Intrinsic::HandleFromHeap
            )
        };
        for (call, intrinsic) in self.intrinsics.calls(self.builder.body, &is_creation) {
            self.check_users(call)?;
            self.builder.before(call);
            let is_non_uniform = non_uniform.contains(call);
            let (handle, properties) = match intrinsic {
                Intrinsic::HandleFromHeap => self.heap_handle(call, is_non_uniform)?,
                _ => self.bound_handle(bindings, call, is_non_uniform)?,
            };
            let handle = self.annotate(handle, properties)?;
            self.handles.insert(handle, properties);
            self.builder.replace(call, handle);
        }
        Ok(())
    }

    /// The properties of the resource behind a handle that has been lowered.
    pub fn properties(&self, handle: Value) -> Result<ResourceProperties> {
        if let Some(&properties) = self.handles.get(&handle) {
            return Ok(properties);
        }
        let error = Diagnostic::error(Code::Resource, "this handle does not come from a binding");
        let help = "give it a value on every path; an exported function cannot take a resource";
        Err(error.at(self.builder.span).help(help).into())
    }

    /// Erases the calls of `nonuniformindex`, and returns the instructions that depend on one.
    fn erase_non_uniform_marks(&mut self) -> EntitySet<InstId> {
        let is_mark = |intrinsic| intrinsic == Intrinsic::NonUniformIndex;
        if !self.intrinsics.any(&is_mark) {
            return EntitySet::new();
        }
        let calls = self.intrinsics.calls(self.builder.body, &is_mark);
        let marks: Vec<_> = calls.into_iter().map(|(call, _)| call).collect();
        let dependents =
            non_uniform::dependents(self.builder, &marks, self.target.model.is_library());
        for mark in marks {
            let index = self.builder.body.operand(mark, 0);
            self.builder.body.replace(mark, index);
        }
        dependents
    }

    fn check_users(&self, call: InstId) -> Result<()> {
        let body = &*self.builder.body;
        let is_no_intrinsic = |&user: &InstId| self.intrinsics.called_by(body, user).is_none();
        let Some(user) = body.users(call).find(is_no_intrinsic) else {
            return Ok(());
        };
        let message = format!(
            "this `{}` takes a resource handle, which DXIL passes only to resource operations",
            body[user].op.text()
        );
        let help = "keep a handle in local variables and pass it only to functions that this \
                    module defines";
        let error = Diagnostic::error(Code::Resource, message);
        Err(error.at(body[user].span).help(help).into())
    }

    fn bound_handle(
        &mut self,
        bindings: &mut Bindings,
        call: InstId,
        is_marked: bool,
    ) -> Result<(Value, ResourceProperties)> {
        let builder = &mut *self.builder;
        let creation = Creation::read(
            builder.module,
            builder.body,
            call,
            Intrinsic::HandleFromBinding,
        )?;
        let Some((properties, record)) = bindings.resolve(builder.function, call, &creation) else {
            let message = "`!dx.resources` has no record of this resource";
            return fail(Code::Resource, builder.span, message);
        };
        let mut index = creation.index;
        let must_be_zero = creation.range_size == 1 && index.as_const().is_none();
        if must_be_zero || builder.module.is_undefined(index) {
            index = builder.i32(0);
        }
        let is_non_uniform = (is_marked || creation.is_non_uniform) && index.as_const().is_none();
        let handle = if self.target.model.is_library() {
            self.library_handle(record, index, is_non_uniform)?
        } else {
            self.register_handle(record, index, is_non_uniform)?
        };
        Ok((handle, properties))
    }

    /// Creates the handle of the register that lies `index` past a resource's first one.
    fn register_handle(
        &mut self,
        record: &Resource,
        index: Value,
        is_non_uniform: bool,
    ) -> Result<Value> {
        let builder = &mut *self.builder;
        let register = match builder.module.as_int(index) {
            Some(index) => builder.i32(record.lower_bound.wrapping_add(index as u32)),
            None if record.lower_bound == 0 => index,
            None => builder.binary_int(BinaryOp::Add, index, record.lower_bound.into()),
        };
        let is_non_uniform = builder.int(TypeId::I1, is_non_uniform.into());
        let module = &mut *builder.module;
        let class = module.const_bits(TypeId::I8, record.properties.class as u64);
        if self.target.model.minor < 6 {
            let id = builder.i32(record.id);
            let args = [class.into(), id, register, is_non_uniform];
            return self.call(DxOp::CreateHandle, TypeId::VOID, &args);
        }
        let fields = [
            module.const_i32(record.lower_bound),
            module.const_i32(record.upper_bound()),
            module.const_i32(record.space),
            class,
        ];
        let ty = dx_type(module, OpType::ResBind);
        let binding = module.const_aggregate(ty, &fields);
        let args = [binding.into(), register, is_non_uniform];
        self.call(DxOp::CreateHandleFromBinding, TypeId::VOID, &args)
    }

    fn library_handle(
        &mut self,
        record: &Resource,
        index: Value,
        is_non_uniform: bool,
    ) -> Result<Value> {
        let builder = &mut *self.builder;
        let Some(global) = builder.module.as_global(record.symbol) else {
            let message = "in a library, a resource's symbol in `!dx.resources` must be a global";
            return fail(Code::Resource, builder.span, message);
        };
        let mut ty = builder.module.globals[global].ty;
        let mut pointer = Value::from(record.symbol);
        if let Type::Array { element, length } = builder.module.types[ty] {
            let zero = builder.module.const_i32(0);
            let (op, flags) = (Op::Gep { source: ty }, Flags::INBOUNDS);
            let pointer_type = builder.type_of(pointer);
            pointer = match index.as_const() {
                // An unbounded array has length 0, and the validator holds instructions to that.
                Some(index) if length == 0 => {
                    let operands = [record.symbol, zero, index];
                    builder.module.const_gep(ty, flags, &operands).into()
                }
                _ => {
                    let gep =
                        builder.insert(op, pointer_type, flags, &[pointer, zero.into(), index]);
                    if is_non_uniform {
                        mark_non_uniform(builder, gep);
                    }
                    gep.into()
                }
            };
            ty = element;
        }
        let resource = builder.load(ty, pointer);
        self.call(DxOp::CreateHandleForLib, ty, &[resource])
    }

    fn heap_handle(
        &mut self,
        call: InstId,
        is_non_uniform: bool,
    ) -> Result<(Value, ResourceProperties)> {
        let Builder { module, body, .. } = &*self.builder;
        let mut properties = HandleType::of(module, body[call].ty, body[call].span)?.properties;
        Traits::read(module, body, call, 0)?.apply(&mut properties);
        let is_sampler = properties.class == ResourceClass::Sampler;
        // With no declaration, only the uses say whether there is a counter or a comparison.
        for user in body.users(call) {
            if let Some(intrinsic) = self.intrinsics.called_by(body, user) {
                properties.has_counter |= intrinsic == Intrinsic::UpdateCounter;
                properties.sampler_mode |= u32::from(is_sampler && compares(intrinsic));
            }
        }
        let load = first_load(self.intrinsics, body, call);
        set_coherence(module, &mut properties, load)?;
        let args = [
            body.operand(call, 0),
            self.builder.int(TypeId::I1, is_sampler.into()),
            self.builder.int(TypeId::I1, is_non_uniform.into()),
        ];
        let handle = self.call(DxOp::CreateHandleFromHeap, TypeId::VOID, &args)?;
        Ok((handle, properties))
    }

    /// Gives a handle the properties of its resource, as shader model 6.6 and later require.
    fn annotate(&mut self, handle: Value, properties: ResourceProperties) -> Result<Value> {
        if self.target.model.minor < 6 {
            return Ok(handle);
        }
        let module = &mut *self.builder.module;
        let ty = dx_type(module, OpType::ResourceProperties);
        let words = properties.words().map(|word| module.const_i32(word));
        let words = module.const_aggregate(ty, &words);
        self.call(DxOp::AnnotateHandle, TypeId::VOID, &[handle, words.into()])
    }
}

/// Attaches `!dx.nonuniform` to a GEP into an array of resources.
fn mark_non_uniform(Builder { module, body, .. }: &mut Builder, gep: InstId) {
    let one = module.md_i32(1);
    let node = module.metadata.node(&[Some(one)]);
    let attachments = module.with_attachment(AttachmentsId::NONE, "dx.nonuniform", Some(node));
    body.set_attachments(gep, attachments);
}
