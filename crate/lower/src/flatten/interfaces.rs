//! Memory that keeps its type, since Direct3D or another library shares it: what a `byref` pointer
//! points at, and each variable that is passed as one.
//!
//! Such memory is not flattened. Each of its scalars is reached through one GEP of its own type.
//!
//! ```text
//! %uv = load <2 x float>, ptr %attributes
//! =>  %at = getelementptr %struct.Attributes, ptr %attributes, i32 0, i32 0, i32 0
//!     %u = load float, ptr %at
//!     ...
//! ```

use dxil::analysis::address::{Address, Offset};
use dxil::analysis::leaves::{leaves, members_in_memory, put_together, take_apart};
use dxil::shader_info::stated_pointee;
use ir::{
    BinaryOp, Builder, CastOp, FIRST_PARAMETER_SLOT, Flags, FuncId, GlobalId, InstId, Module, Op,
    Opcodes, RETURN_SLOT, SecondaryMap, Type, TypeId, Types, Value,
};
use opt::memory::access::{accessed_type, variable_type};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Error, Result};

/// The memory that keeps its type, by the pointer to its start.
#[derive(Default)]
pub struct Interfaces {
    globals: SecondaryMap<GlobalId, Option<TypeId>>,
    locals: FxHashMap<(FuncId, Value), TypeId>,
}

impl Interfaces {
    /// Finds that memory, and rewrites each use of it.
    pub fn resolve(module: &mut Module) -> Result<Interfaces> {
        let mut interfaces = Interfaces::default();
        module.edit_bodies(&mut |builder| {
            interfaces.collect(builder);
            Ok(())
        })?;
        module.edit_bodies(&mut |builder| {
            for inst in builder.body.inst_list_of(Opcodes::CALL | Opcodes::ACCESS) {
                interfaces.rewrite_arguments(builder.before(inst), inst);
                interfaces.rewrite_access(builder, inst)?;
                builder.check_growth()?;
            }
            Ok(())
        })?;
        Ok(interfaces)
    }

    /// The type of the memory that starts at `base`, if it keeps one.
    pub fn type_at(&self, builder: &Builder, base: Value) -> Option<TypeId> {
        match builder.module.as_global(base) {
            Some(global) => self.globals[global],
            None => self.locals.get(&(builder.function, base)).copied(),
        }
    }

    fn collect(&mut self, builder: &mut Builder) {
        let function = builder.function;
        for (slot, arg) in (FIRST_PARAMETER_SLOT..).zip(builder.body.args.keys()) {
            if let Some(ty) = stated_pointee(builder.module, function, slot) {
                self.locals.insert((function, arg.into()), ty);
            }
        }
        let calls: Vec<_> = builder.body.all_calls().collect();
        for (call, callee) in calls {
            if let Some(ty) = stated_pointee(builder.module, callee, RETURN_SLOT) {
                self.locals.insert((function, call.into()), ty);
            }
            for (_, address, _) in typed_arguments(builder, call) {
                let Some(ty) = variable_type(builder, address.base) else {
                    continue;
                };
                if let Some(global) = builder.module.as_global(address.base) {
                    self.globals[global] = Some(ty);
                } else {
                    self.locals.insert((function, address.base), ty);
                }
            }
        }
    }

    /// Makes each `byref` argument the GEP of a member of the stated type, where there is one.
    fn rewrite_arguments(&self, builder: &mut Builder, call: InstId) {
        for (index, address, wanted) in typed_arguments(builder, call) {
            // No GEP may give an array of arrays. A cast of a struct that starts with one may.
            let types = &builder.module.types;
            let is_array = |ty| matches!(types[ty], Type::Array { .. });
            let is_nested = is_array(wanted) && types.member(wanted, 0).is_some_and(is_array);
            if is_nested && address.offset.as_constant() == Some(0) {
                builder.body.set_operand(call, index, address.base);
            } else if let Some(whole) = self.type_at(builder, address.base)
                && let Some((pointer, _)) =
                    member_pointer(builder, whole, address, |_, ty| ty == wanted)
            {
                builder.body.set_operand(call, index, pointer);
            }
        }
    }

    fn rewrite_access(&self, builder: &mut Builder, inst: InstId) -> Result<()> {
        let op = builder.body[inst].op;
        let Some(operand) = op.accessed_operand() else {
            return Ok(());
        };
        let address = Address::of(
            builder.module,
            builder.body,
            builder.body.operand(inst, operand),
        );
        let Some(whole) = self.type_at(builder, address.base) else {
            return Ok(());
        };
        let ty = accessed_type(builder, inst);
        if !matches!(op, Op::Load { .. } | Op::Store { .. }) {
            let found = member_pointer(builder, whole, address, |_, member| member == ty);
            let (pointer, _) = found.ok_or_else(|| no_member(builder))?;
            builder.body.set_operand(inst, operand, pointer);
            return Ok(());
        }

        let mut parts = Vec::new();
        let is_store = matches!(op, Op::Store { .. });
        if is_store {
            take_apart(builder, builder.body.operand(inst, 0), &mut parts);
        }
        for (index, leaf) in leaves(builder.module, ty, builder.span)?
            .into_iter()
            .enumerate()
        {
            let offset = address.offset.plus(leaf.offset as i32);
            if is_padding(&builder.module.types, whole, offset.constant) {
                // A copy of the whole memory moves its padding too.
                if !is_store {
                    parts.push(builder.undef(leaf.ty));
                }
                continue;
            }
            let fits = |types: &Types, member| has_same_bits(types, member, leaf.ty);
            let found = member_pointer(builder, whole, Address { offset, ..address }, fits);
            let (pointer, member) = found.ok_or_else(|| no_member(builder))?;
            if is_store {
                let value = builder.cast(CastOp::Bitcast, parts[index], member);
                builder.store(value, pointer);
            } else {
                let value = builder.load(member, pointer);
                parts.push(builder.cast(CastOp::Bitcast, value, leaf.ty));
            }
        }
        if is_store {
            builder.body.erase(inst);
        } else {
            let loaded = put_together(builder, ty, &mut parts.into_iter());
            builder.replace(inst, loaded);
        }
        Ok(())
    }
}

/// For each argument of a call that is `byref`, its index, its address and the stated type.
fn typed_arguments(builder: &Builder, inst: InstId) -> Vec<(usize, Address, TypeId)> {
    let Some(callee) = builder.body[inst].op.callee() else {
        return Vec::new();
    };
    let typed = |(index, &argument): (usize, &Value)| {
        let ty = stated_pointee(builder.module, callee, FIRST_PARAMETER_SLOT + index)?;
        Some((
            index,
            Address::of(builder.module, builder.body, argument),
            ty,
        ))
    };
    builder
        .body
        .call_args(inst)
        .iter()
        .enumerate()
        .filter_map(typed)
        .collect()
}

/// Whether the byte at `offset` lies between the fields of a struct, or after them.
fn is_padding(types: &Types, mut ty: TypeId, offset: i32) -> bool {
    let Ok(mut position) = u64::try_from(offset) else {
        return false;
    };
    while position < types.size(ty) && types.is_aggregate(ty) {
        let starts = types.field_offsets(ty);
        let field = starts
            .partition_point(|&start| start <= position)
            .saturating_sub(1);
        let Some(member) = types.member(ty, field as u64) else {
            return false;
        };
        match starts.get(field) {
            Some(start) if position - start >= types.size(member) => return true,
            Some(start) => position -= start,
            None => position %= types.size(member),
        }
        ty = member;
    }
    false
}

/// Whether the types are the same, or are numbers of the same width.
fn has_same_bits(types: &Types, a: TypeId, b: TypeId) -> bool {
    let are_scalars = types.lanes(a).is_none() && types.lanes(b).is_none();
    let bits = types.scalar_bits(a);
    a == b || (are_scalars && bits.is_some() && bits == types.scalar_bits(b))
}

/// A GEP of the outermost member of `whole` that starts at `address` and whose type `fits`, and
/// that type.
fn member_pointer(
    builder: &mut Builder,
    whole: TypeId,
    address: Address,
    fits: impl Fn(&Types, TypeId) -> bool,
) -> Option<(Value, TypeId)> {
    let mut rest = address.offset;
    let mut ty = whole;
    let mut path = Vec::new();
    while rest.as_constant() != Some(0) || !fits(&builder.module.types, ty) {
        members_in_memory(builder.module, ty)?;
        if !rest.terms.is_empty()
            && let Some((indices, scalar)) = matrix_indices(builder, ty, &rest)
        {
            path.extend(indices.map(|index| {
                let mut offset = Offset::default();
                offset.add_term(builder.module, builder.body, index, 1);
                offset
            }));
            (ty, rest) = (scalar, Offset::default());
            continue;
        }
        let types = &builder.module.types;
        let starts = types.field_offsets(ty);
        if starts.is_empty() {
            ty = types.member(ty, 0)?;
            path.push(take_index(&mut rest, types.size(ty))?);
        } else {
            let position = u64::try_from(rest.constant).ok()?;
            let field = starts.partition_point(|&start| start <= position) - 1;
            rest.constant -= starts[field] as i32;
            ty = types.member(ty, field as u64)?;
            path.push(Offset::default().plus(field as i32));
        }
    }
    if path.is_empty() {
        return Some((address.base, ty));
    }
    let mut operands = vec![address.base, builder.i32(0)];
    operands.extend(path.iter().map(|index| index.emit(builder, 1)));
    Some((builder.address(whole, Flags::empty(), &operands), ty))
}

/// The indices of the scalar at `offset` in DXC's struct for a matrix, and that scalar's type. The
/// struct has a vector for each row even if it holds the columns, so an index may cross them.
fn matrix_indices(
    builder: &mut Builder,
    ty: TypeId,
    offset: &Offset,
) -> Option<([Value; 3], TypeId)> {
    let Module { types, symbols, .. } = &*builder.module;
    let Type::Struct {
        name: Some(name), ..
    } = types[ty]
    else {
        return None;
    };
    if !symbols.text(name).starts_with("class.matrix.") {
        return None;
    }
    let row = types.member(types.member(ty, 0)?, 0)?;
    let (scalar, columns) = (types.scalar(row), u64::from(types.lanes(row)?));
    let lane = offset.divided(types.size(scalar) as u32)?.emit(builder, 1);
    let indices = [
        builder.i32(0),
        builder.binary_int(BinaryOp::UDiv, lane, columns),
        builder.binary_int(BinaryOp::URem, lane, columns),
    ];
    Some((indices, scalar))
}

/// Takes the whole elements of `size` bytes out of `offset`, and gives their number.
fn take_index(offset: &mut Offset, size: u64) -> Option<Offset> {
    let size = i32::try_from(size).ok()?;
    let within = offset.constant.checked_rem_euclid(size)?;
    let (terms, rest) = offset
        .terms
        .iter()
        .copied()
        .partition(|term| term.scale % size == 0);
    let elements = Offset {
        constant: offset.constant,
        terms,
    };
    *offset = Offset {
        constant: within,
        terms: rest,
    };
    elements.divided(size as u32)
}

fn no_member(builder: &Builder) -> Error {
    let message = "this memory keeps its type in DXIL, and the access does not fall on its members";
    Diagnostic::error(Code::Memory, message)
        .at(builder.span)
        .help("load and store it member by member, or work on a local copy")
        .into()
}
