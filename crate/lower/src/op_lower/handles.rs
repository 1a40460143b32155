//! Handles: `createHandle` up to shader model 6.5, `createHandleFromBinding` and `annotateHandle`
//! from 6.6, and `createHandleForLib` on the resource's symbol in a library.

use rustc_hash::FxHashMap;

use super::{Lowering, non_uniform};
use crate::translate_metadata;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::{
    Creation, HandleType, Resources, compares, first_load, set_coherence,
};
use dxil::{DxOp, Program, Resource, ResourceClass, ResourceProperties, dx_type};
use ir::*;
use source::{Code, Diagnostic, Result, fail};

pub struct Bindings {
    resources: Resources,
    /// The records of `!dx.resources`, by class, space, first register and size. An earlier pass
    /// may have written more of them than are left.
    records: FxHashMap<[u32; 4], Resource>,
    /// The globals that held the resources' names.
    names: Vec<GlobalId>,
}

fn key(class: ResourceClass, space: u32, lower_bound: u32, range_size: u32) -> [u32; 4] {
    [class as u32, space, lower_bound, range_size]
}

impl Bindings {
    /// It writes `!dx.resources` if that is not there: afterwards nothing says what the resources
    /// were.
    pub fn collect(module: &mut Module) -> Result<Bindings> {
        let resources = Resources::collect(module)?;
        if resources.all().next().is_none() {
            return Ok(Bindings {
                resources,
                records: FxHashMap::default(),
                names: Vec::new(),
            });
        }
        if module.find_named_metadata("dx.resources").is_none() {
            translate_metadata::write_resources(module, &resources)?;
        }
        let records = Program::read_resources(module)?.into_iter().flatten();
        let records = records.map(|found| {
            (
                key(
                    found.properties.class,
                    found.space,
                    found.lower_bound,
                    found.range_size,
                ),
                found,
            )
        });
        Ok(Bindings {
            resources,
            records: records.collect(),
            names: Vec::new(),
        })
    }

    pub fn remove_names(&self, module: &mut Module) {
        let mut is_used = vec![false; module.constants.len()];
        for (_, body) in module.bodies().filter(|_| !self.names.is_empty()) {
            body.constant_operands()
                .for_each(|constant| is_used[constant.index()] = true);
        }
        module
            .constants
            .keys()
            .flat_map(|id| module.const_operands(id))
            .for_each(|inner| is_used[inner.index()] = true);
        for &name in &self.names {
            let address = module.global_address(name);
            if is_used.get(address.index()) != Some(&true)
                && module.globals[name].header.linkage.is_local()
            {
                module.remove_global(name);
            }
        }
    }
}

impl Lowering<'_, '_> {
    /// They come first, since a handle's block may be written after those of its users.
    pub fn lower_handles(&mut self, intrinsics: &Intrinsics, calls: &[InstId]) -> Result<()> {
        let called = |wanted: &dyn Fn(Intrinsic) -> bool| -> Vec<_> {
            let called = calls
                .iter()
                .filter_map(|&call| Some((call, intrinsics.called_by(self.builder.body, call)?)));
            called.filter(|call| wanted(call.1)).collect()
        };
        let marks = called(&|intrinsic| intrinsic == Intrinsic::NonUniformIndex);
        let creations = called(&|intrinsic| {
            matches!(
                intrinsic,
                Intrinsic::HandleFromBinding | Intrinsic::HandleFromHeap
            )
        });
        let is_non_uniform =
            self.take_marks(intrinsics, marks.into_iter().map(|mark| mark.0).collect());
        for (call, intrinsic) in creations {
            self.check_users(intrinsics, call)?;
            self.builder.before(call);
            let is_non_uniform = is_non_uniform.get(call.index()) == Some(&true);
            let (handle, properties) = match intrinsic {
                Intrinsic::HandleFromHeap => self.heap_handle(intrinsics, call, is_non_uniform)?,
                _ => self.bound_handle(call, is_non_uniform)?,
            };
            self.handles.insert(handle, properties);
            self.builder.replace(call, handle);
        }
        Ok(())
    }

    /// Erases the calls of `nonuniformindex`, and says for each instruction whether one of them
    /// feeds it.
    fn take_marks(&mut self, intrinsics: &Intrinsics, marks: Vec<InstId>) -> Vec<bool> {
        if !intrinsics.any(&|intrinsic| intrinsic == Intrinsic::NonUniformIndex) {
            return Vec::new();
        }
        let is_fed = non_uniform::fed_by(self.builder, &marks, self.shared.model.is_library());
        let body = &mut *self.builder.body;
        for mark in marks {
            let index = body.operand(mark, 0);
            body.replace(mark, index);
        }
        is_fed
    }

    fn check_users(&self, intrinsics: &Intrinsics, call: InstId) -> Result<()> {
        let body = &*self.builder.body;
        let is_other = |&user: &InstId| intrinsics.called_by(body, user).is_none();
        let Some(user) = body.users(call).find(is_other) else {
            return Ok(());
        };
        let message = format!(
            "this `{}` takes a resource handle, which DXIL passes only to resource operations",
            body[user].op.text()
        );
        let help = "keep a handle in local variables and pass it only to functions that this module defines";
        Err(Diagnostic::error(Code::Resource, message)
            .at(body[user].span)
            .help(help)
            .into())
    }

    fn bound_handle(
        &mut self,
        call: InstId,
        is_marked: bool,
    ) -> Result<(Value, ResourceProperties)> {
        let Builder {
            module,
            body,
            function,
            span,
            ..
        } = &mut *self.builder;
        let creation = Creation::read(module, body, call, Intrinsic::HandleFromBinding)?;
        let (
            Creation {
                space,
                lower_bound,
                range_size,
                mut index,
                ..
            },
            bindings,
        ) = (creation, &mut self.shared.bindings);
        let properties = bindings
            .resources
            .made_by(*function, call)
            .map(|(_, resource)| resource.properties);
        let record = properties.and_then(|found| {
            bindings
                .records
                .get(&key(found.class, space, lower_bound, range_size))
        });
        let (Some(properties), Some(record)) = (properties, record.cloned()) else {
            return fail(
                Code::Resource,
                *span,
                "`!dx.resources` has no record of this resource",
            );
        };
        bindings.names.extend(creation.name);
        if module.is_undefined(index) || range_size == 1 && index.as_const().is_none() {
            index = module.const_i32(0).into();
        }
        let is_non_uniform = (is_marked || creation.is_non_uniform) && index.as_const().is_none();
        if self.shared.model.is_library() {
            let handle = self.library_handle(&record, index, is_non_uniform)?;
            return self.annotate(handle, properties);
        }
        let builder = &mut *self.builder;
        let register = match builder.module.as_int(index) {
            Some(index) => builder.i32(lower_bound.wrapping_add(index as u32)),
            None if lower_bound == 0 => index,
            None => builder.binary_int(BinaryOp::Add, index, lower_bound.into()),
        };
        let (flag, class) = (
            builder.int(TypeId::I1, is_non_uniform.into()),
            builder
                .module
                .const_bits(TypeId::I8, properties.class as u64),
        );
        let handle = if self.shared.model.minor < 6 {
            let id = builder.i32(record.id);
            self.op(
                DxOp::CreateHandle,
                TypeId::VOID,
                &[class.into(), id, register, flag],
            )?
        } else {
            let [lower, upper, space] = [lower_bound, record.upper_bound(), space]
                .map(|word| builder.module.const_i32(word));
            let ty = dx_type(builder.module, dxil::OpType::ResBind);
            let binding = builder
                .module
                .const_aggregate(ty, &[lower, upper, space, class]);
            self.op(
                DxOp::CreateHandleFromBinding,
                TypeId::VOID,
                &[binding.into(), register, flag],
            )?
        };
        self.annotate(handle, properties)
    }

    fn library_handle(
        &mut self,
        record: &Resource,
        index: Value,
        is_non_uniform: bool,
    ) -> Result<Value> {
        let builder = &mut *self.builder;
        let Some(global) = builder.module.as_global(record.symbol) else {
            return fail(
                Code::Resource,
                builder.span,
                "in a library, a resource's symbol in `!dx.resources` must be a global",
            );
        };
        let (mut ty, mut pointer) = (
            builder.module.globals[global].ty,
            Value::from(record.symbol),
        );
        if let Type::Array { element, .. } = builder.module.types[ty] {
            let operands = [pointer, builder.i32(0), index];
            let gep = builder.insert(
                Op::Gep { source: ty },
                builder.type_of(pointer),
                Flags::INBOUNDS,
                &operands,
            );
            if is_non_uniform {
                let one = builder.module.md_i32(1);
                let node = builder.module.metadata.node(&[Some(one)]);
                builder.body.set_attachments(
                    gep,
                    builder.module.with_attachment(
                        AttachmentsId::NONE,
                        "dx.nonuniform",
                        Some(node),
                    ),
                );
            }
            (ty, pointer) = (element, gep.into());
        }
        let resource = builder.load(ty, pointer);
        self.op(DxOp::CreateHandleForLib, ty, &[resource])
    }

    fn heap_handle(
        &mut self,
        intrinsics: &Intrinsics,
        call: InstId,
        is_non_uniform: bool,
    ) -> Result<(Value, ResourceProperties)> {
        let Builder {
            module, body, span, ..
        } = &*self.builder;
        let mut properties = HandleType::of(module, body[call].ty, *span)?.properties;
        let is_sampler = properties.class == ResourceClass::Sampler;
        for user in body
            .users(call)
            .filter_map(|user| intrinsics.called_by(body, user))
        {
            properties.has_counter |= user == Intrinsic::UpdateCounter;
            properties.sampler_mode |= u32::from(is_sampler && compares(user));
        }
        set_coherence(module, &mut properties, first_load(intrinsics, body, call))?;
        let index = body.operand(call, 0);
        let [heap, flag] =
            [is_sampler, is_non_uniform].map(|flag| self.builder.int(TypeId::I1, flag.into()));
        let handle = self.op(
            DxOp::CreateHandleFromHeap,
            TypeId::VOID,
            &[index, heap, flag],
        )?;
        self.annotate(handle, properties)
    }

    fn annotate(
        &mut self,
        handle: Value,
        properties: ResourceProperties,
    ) -> Result<(Value, ResourceProperties)> {
        if self.shared.model.minor < 6 {
            return Ok((handle, properties));
        }
        let module = &mut *self.builder.module;
        let (ty, words) = (
            dx_type(module, dxil::OpType::ResourceProperties),
            properties.words().map(|word| module.const_i32(word)),
        );
        let words = module.const_aggregate(ty, &words);
        Ok((
            self.op(DxOp::AnnotateHandle, TypeId::VOID, &[handle, words.into()])?,
            properties,
        ))
    }

    pub fn properties(&self, handle: Value) -> Result<ResourceProperties> {
        self.handles.get(&handle).copied().ok_or_else(|| {
            let help = "give it a value on every path; an exported function cannot take a resource";
            Diagnostic::error(Code::Resource, "this handle does not come from a binding")
                .at(self.builder.span)
                .help(help)
                .into()
        })
    }
}
