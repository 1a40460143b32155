//! `dxil-typed-pointers`: every pointer gets the pointee that LLVM 3.7 wants, and the module DXC's
//! triple and layout.
//!
//! It needs each pointer to be a variable, an argument or a GEP. It removes the casts from `ptr` to
//! `ptr`, and casts only where an access really has another type than its pointer.
//!
//! ```text
//! %p = getelementptr [4 x i32], ptr %a, i32 0, i32 %i  =>  %p = getelementptr [4 x i32], [4 x i32]* %a, i32 0, i32 %i
//! ```

use super::Context;
use dxil::analysis::target::FUNCTION_LISTS;
use dxil::{TRIPLE, data_layout, uses_native_16_bit};
use ir::*;
use opt::memory::accessed_type;
use source::{Code, Diagnostic, Result};

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    module.has_typed_pointers = true;
    let mut typing = Typing {
        typed: vec![None; module.types.count()],
        awaits_call: Vec::new(),
        may_take_pointer: Vec::new(),
    };
    for id in module.globals.keys() {
        module.globals[id].ty = typing.ty(module, module.globals[id].ty);
    }
    for id in module.functions.keys() {
        let (old, is_declaration) = (
            module.functions[id].ty,
            module.functions[id].body.is_none() && !module.functions[id].header.is_removed,
        );
        module.functions[id].ty = typing.ty(module, old);
        let parameters = module.types.signature(old).1;
        let takes_pointer = parameters
            .iter()
            .any(|&ty| module.types.space(ty).is_some());
        typing
            .may_take_pointer
            .push(takes_pointer || parameters.contains(&TypeId::METADATA));
        typing.awaits_call.push(is_declaration && takes_pointer);
        module.edit_body(id, &mut |builder| {
            typing.arguments(builder);
            Ok(())
        })?;
    }
    let has_open_declarations = typing.awaits_call.contains(&true);
    module.replace_constants(&mut |module, constant| typing.constant(module, constant));
    module.edit_bodies(&mut |builder| typing.body(builder))?;
    if has_open_declarations {
        module.replace_constants(&mut |module, constant| typing.constant(module, constant));
    }
    for id in module.globals.keys() {
        let Global {
            ty, initializer, ..
        } = module.globals[id];
        module.globals[id].initializer = initializer.map(|value| cast(module, value, ty));
    }
    retype_function_lists(module);
    module.data_layout = Some(data_layout(uses_native_16_bit(module)).into());
    module.triple = Some(TRIPLE.into());
    // The layout and the `!dx.*` metadata now say all that the flags did, and DXC writes none.
    module.remove_named_metadata("llvm.module.flags");
    module.lay_out()
}

/// The records of a library's constructors and destructors hold a `void ()*`, where any other
/// struct has an `i8*`.
fn retype_function_lists(module: &mut Module) {
    for name in FUNCTION_LISTS {
        let Some(list) = module.find_global(name) else {
            continue;
        };
        let listed = module.globals[list]
            .initializer
            .map_or(&[][..], |list| module.const_operands(list));
        // LLVM's optimizer leaves empty lists and null functions, which have no `void ()*` to show.
        let is_blank = |value: ConstId| module.is_zero(value) || module.is_undefined(value);
        let is_call =
            |&record: &ConstId| !is_blank(*module.const_operands(record).get(1).unwrap_or(&record));
        let mut records: Vec<_> = listed.iter().copied().filter(is_call).collect();
        for record in &mut records {
            let mut fields = module.const_operands(*record).to_vec();
            if let Some(field) = fields.get_mut(1)
                && let &[function] = module.const_operands(*field)
                && module.as_function(function).is_some()
            {
                *field = function;
            }
            let types: Vec<_> = fields
                .iter()
                .map(|&field| module.constants[field].ty)
                .collect();
            let ty = module.types.literal_struct(&types, false);
            *record = module.const_aggregate(ty, &fields);
        }
        let Some(element) = records.first().map(|&first| module.constants[first].ty) else {
            module.remove_global(list);
            continue;
        };
        if records
            .iter()
            .all(|&record| module.constants[record].ty == element)
        {
            let ty = module.types.array(element, records.len() as u64);
            let initializer = module.const_aggregate(ty, &records);
            (module.globals[list].ty, module.globals[list].initializer) = (ty, Some(initializer));
        }
    }
}

struct Typing {
    /// What each old type becomes where nothing says what its pointers point at.
    typed: Vec<Option<TypeId>>,
    /// The declarations whose pointer parameters take the types of their first call.
    awaits_call: Vec<bool>,
    /// By function.
    may_take_pointer: Vec<bool>,
}

impl Typing {
    #[inline]
    fn ty(&mut self, module: &mut Module, ty: TypeId) -> TypeId {
        match self.typed.get(ty.index()) {
            Some(None) => self.new_type(module, ty),
            known => known.copied().flatten().unwrap_or(ty),
        }
    }

    fn new_type(&mut self, module: &mut Module, ty: TypeId) -> TypeId {
        self.typed[ty.index()] = Some(ty);
        let mut new = module.types[ty].clone();
        let (first, rest): (Option<&mut TypeId>, &mut [TypeId]) = match &mut new {
            Type::Pointer { pointee, .. } => (Some(pointee.get_or_insert(TypeId::I8)), &mut []),
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(element), &mut []),
            Type::Struct { fields, .. } | Type::Target { types: fields, .. } => (None, fields),
            Type::Function {
                result, parameters, ..
            } => (Some(result), parameters),
            _ => return ty,
        };
        first
            .into_iter()
            .chain(rest)
            .for_each(|child| *child = self.ty(module, *child));
        let typed = match new {
            _ if new == module.types[ty] => ty,
            Type::Struct {
                name: Some(name),
                fields,
                is_packed,
                ..
            } => module.types.define_struct(name, &fields, is_packed),
            _ => module.types.intern(new),
        };
        self.typed[ty.index()] = Some(typed);
        typed
    }

    /// A pointer argument points at what it is used as.
    fn arguments(&mut self, builder: &mut Builder) {
        let mut parameters = Vec::new();
        for arg in builder.body.args.keys() {
            let mut ty = builder.body[arg].ty;
            if let Some(space) = builder.module.types.space(ty) {
                let pointee = used_as(builder, arg.into())
                    .map_or(TypeId::I32, |ty| self.ty(builder.module, ty));
                ty = builder.module.pointer_to(pointee, space);
            }
            builder.body[arg].ty = self.ty(builder.module, ty);
            parameters.push(builder.body[arg].ty);
        }
        set_parameters(builder.module, builder.function, &parameters);
    }

    fn constant(&mut self, module: &mut Module, id: ConstId) -> ConstId {
        let ty = self.ty(module, module.constants[id].ty);
        match module.constants[id].kind {
            // LLVM 3.7 has no poison.
            ConstKind::Poison => module.const_undef(ty),
            ConstKind::Global(global) => module.global_address(global),
            ConstKind::Function(function) => module.function_address(function),
            ConstKind::Expr {
                op: Op::Cast(CastOp::Bitcast),
                ref operands,
                ..
            } if module.types[module.constants[id].ty] == module.types[TypeId::PTR] => operands[0],
            ConstKind::Expr {
                op: Op::Gep { source },
                flags,
                ref operands,
            } if module.types.space(ty).is_some() => {
                let mut operands = operands.clone();
                let mut values: Values = operands.iter().map(|&operand| operand.into()).collect();
                let (source, ty, base) = self.gep(module, source, ty, &mut values);
                operands
                    .iter_mut()
                    .zip(values)
                    .for_each(|(old, new)| *old = new.as_const().unwrap_or(*old));
                operands[0] = cast(module, operands[0], base);
                module.constant(
                    ty,
                    ConstKind::Expr {
                        op: Op::Gep { source },
                        flags,
                        operands,
                    },
                )
            }
            ConstKind::Aggregate(ref members)
                if ty != module.constants[id].ty || module.types.struct_name(ty).is_some() =>
            {
                let mut members = members.clone();
                for (index, member) in (0..).zip(&mut members) {
                    *member = module
                        .types
                        .member(ty, index)
                        .map_or(*member, |wanted| cast(module, *member, wanted));
                }
                module.constant(ty, ConstKind::Aggregate(members))
            }
            _ if ty == module.constants[id].ty => id,
            ref kind => module.constant(ty, kind.clone()),
        }
    }

    /// A GEP's source type, result type and base type. An index that has been folded to a constant
    /// outside its array, as happens in code that never runs, becomes 0: the validator refuses it.
    fn gep(
        &mut self,
        module: &mut Module,
        source: TypeId,
        ty: TypeId,
        operands: &mut [Value],
    ) -> (TypeId, TypeId, TypeId) {
        let (source, space) = (self.ty(module, source), module.types.space(ty).unwrap_or(0));
        let mut reached = source;
        for index in operands.iter_mut().skip(2) {
            let known = module.as_int(*index);
            if known.is_some() && known >= module.types.member_count(reached) {
                *index = module.const_i32(0).into();
            }
            reached = module
                .types
                .member(reached, known.unwrap_or(0))
                .unwrap_or(reached);
        }
        (
            source,
            module.pointer_to(reached, space),
            module.pointer_to(source, space),
        )
    }

    fn body(&mut self, builder: &mut Builder) -> Result<()> {
        let mut users = Vec::new();
        for inst in builder.body.inst_list() {
            let Inst { op, ty, .. } = builder.body[inst];
            let typed = self.ty(builder.module, ty);
            if typed != ty {
                builder.body.set_type(inst, typed);
            }
            match (op, builder.module.types.space(ty)) {
                (Op::Alloca { allocated, align }, Some(space)) => {
                    let allocated = self.ty(builder.module, allocated);
                    builder.body.set_op(inst, Op::Alloca { allocated, align });
                    builder
                        .body
                        .set_type(inst, builder.module.pointer_to(allocated, space));
                }
                (Op::Gep { source }, Some(_)) => {
                    let mut operands = builder.body.operand_list(inst);
                    let (source, ty, _) = self.gep(builder.module, source, ty, &mut operands);
                    builder.body.rewrite(
                        inst,
                        &Inst {
                            op: Op::Gep { source },
                            ty,
                            ..builder.body[inst]
                        },
                    );
                    builder.body.set_operands(inst, &operands);
                    users.push(inst);
                }
                (Op::Cast(CastOp::Bitcast), Some(_)) => {
                    builder.body.replace(inst, builder.body.operand(inst, 0))
                }
                (_, Some(_)) => return Err(inexpressible(builder, inst).into()),
                (
                    Op::Call {
                        callee, bundled: 0, ..
                    },
                    _,
                ) if !self.may_take_pointer[callee.index()] => {}
                (Op::Br, _) => {}
                _ if builder.body.is(
                    inst,
                    (Opcodes::KEEPS_TYPE | Opcodes::FCMP | Opcodes::EXTRACT_VALUE),
                ) => {}
                _ => {
                    let is_pointer = |&operand: &Value| {
                        builder
                            .module
                            .types
                            .space(builder.type_of(operand))
                            .is_some()
                    };
                    users.extend(
                        builder
                            .body
                            .operands(inst)
                            .iter()
                            .any(is_pointer)
                            .then_some(inst),
                    );
                }
            }
        }
        users
            .into_iter()
            .try_for_each(|inst| self.cast_operands(builder, inst))
    }

    fn cast_operands(&mut self, builder: &mut Builder, inst: InstId) -> Result<()> {
        let (op, operands) = (
            builder.before(inst).body[inst].op,
            builder.body.operand_list(inst),
        );
        if let Some(callee) = op
            .callee()
            .filter(|callee| std::mem::take(&mut self.awaits_call[callee.index()]))
        {
            let count = builder
                .module
                .types
                .signature(builder.module.functions[callee].ty)
                .1
                .len();
            let parameters: Vec<_> = operands
                .iter()
                .take(count)
                .map(|&operand| builder.type_of(operand))
                .collect();
            set_parameters(builder.module, callee, &parameters);
        }
        for (index, &operand) in operands.iter().enumerate() {
            let Some(space) = builder.module.types.space(builder.type_of(operand)) else {
                continue;
            };
            let wanted = match op {
                Op::Gep { source } => builder.module.pointer_to(source, space),
                Op::Call { callee, .. } => {
                    let parameters = builder
                        .module
                        .types
                        .signature(builder.module.functions[callee].ty)
                        .1;
                    parameters
                        .get(index)
                        .copied()
                        .unwrap_or(builder.type_of(operand))
                }
                _ if op.accessed_operand() == Some(index) => {
                    let pointee = accessed_type(builder, inst);
                    builder.module.pointer_to(pointee, space)
                }
                _ => return Err(inexpressible(builder, inst).into()),
            };
            let cast = builder.cast(CastOp::Bitcast, operand, wanted);
            builder.body.set_operand(inst, index, cast);
        }
        Ok(())
    }
}

fn cast(module: &mut Module, pointer: ConstId, ty: TypeId) -> ConstId {
    if module.constants[pointer].ty == ty {
        return pointer;
    }
    module.constant(
        ty,
        ConstKind::Expr {
            op: Op::Cast(CastOp::Bitcast),
            flags: Flags::empty(),
            operands: [pointer].into(),
        },
    )
}

fn used_as(builder: &Builder, pointer: Value) -> Option<TypeId> {
    let direct = |Use { user, index }| match builder.body[user].op {
        Op::Gep { source } => Some(source),
        op => (op.accessed_operand() == Some(index)).then(|| accessed_type(builder, user)),
    };
    let casts = builder
        .body
        .users(pointer)
        .filter(|&user| builder.body[user].op == Op::Cast(CastOp::Bitcast));
    builder
        .body
        .uses(pointer)
        .chain(casts.flat_map(|cast| builder.body.uses(cast)))
        .find_map(direct)
}

fn set_parameters(module: &mut Module, function: FuncId, types: &[TypeId]) {
    if let Type::Function {
        result,
        is_variadic,
        ..
    } = module.types[module.functions[function].ty]
    {
        module.functions[function].ty = module.types.intern(Type::Function {
            result,
            parameters: types.into(),
            is_variadic,
        });
    }
}

fn inexpressible(builder: &Builder, inst: InstId) -> Diagnostic {
    let Inst { op, span, .. } = builder.body[inst];
    Diagnostic::error(
        Code::Pointer,
        format!(
            "DXIL has no `{}` that makes or takes such a pointer",
            op.text()
        ),
    )
    .at(span)
    .help("a pointer must lead from one variable, resource or argument to its loads and stores")
}
