//! Types and constants. Each is checked once, when something first uses it.

use source::{Code, Span, fail, limits};

use super::check::{Check, fault, require};
use super::operations;
use super::state::{Size, Verifier};
use crate::constant::{ConstKind, Constant, low_bits};
use crate::ids::{ConstId, TypeId};
use crate::instruction::Op;
use crate::module::Module;
use crate::types::{MOST_INTEGER_BITS, Type, Types};
use crate::value::Values;

impl Size {
    const LEAF: Size = Size { nodes: 1, depth: 1 };

    fn add(&mut self, part: Size, max_nodes: u32) -> Check {
        self.nodes += part.nodes;
        self.depth = self.depth.max(part.depth + 1);
        if self.nodes > max_nodes {
            let message = format!("a type or constant has more than {max_nodes} parts");
            return fail(Code::Limit, Span::NONE, message);
        }
        check_depth(self.depth)
    }
}

fn check_depth(depth: u32) -> Check {
    if depth > limits::NESTING + 1 {
        let message = format!(
            "a type or constant nests more than {} deep",
            limits::NESTING
        );
        return fail(Code::Limit, Span::NONE, message);
    }
    Ok(())
}

impl Verifier<'_> {
    pub(super) fn ty(&mut self, ty: TypeId) -> Check {
        self.nested_type(ty, 1)?;
        Ok(())
    }

    pub(super) fn constant(&mut self, constant: ConstId, is_in_metadata: bool) -> Check {
        self.nested_constant(constant, is_in_metadata, 1)?;
        Ok(())
    }

    fn nested_type(&mut self, ty: TypeId, depth: u32) -> Check<Size> {
        if let Some(size) = self.type_sizes[ty] {
            return Ok(size);
        }
        check_depth(depth)?;
        let module = self.module;
        let mut size = Size::LEAF;
        for child in module.types.children(ty) {
            size.add(self.nested_type(child, depth + 1)?, limits::TYPE_PARTS)?;
        }
        if let Type::Pointer { pointee, .. } = module.types[ty] {
            require(
                pointee.is_some() == module.has_typed_pointers,
                "typed and opaque pointers are mixed",
            )?;
        }
        if !is_well_formed(&module.types, ty) {
            return fault(format!("{} is not a valid type", module.type_text(ty)));
        }
        self.type_sizes[ty] = Some(size);
        Ok(size)
    }

    fn nested_constant(
        &mut self,
        constant: ConstId,
        is_in_metadata: bool,
        depth: u32,
    ) -> Check<Size> {
        if let Some(size) = self.constant_sizes[constant] {
            return Ok(size);
        }
        check_depth(depth)?;
        let module = self.module;
        let mut size = Size::LEAF;
        for &operand in module.const_operands(constant) {
            let part = self.nested_constant(operand, is_in_metadata, depth + 1)?;
            size.add(part, limits::CONSTANT_PARTS)?;
        }
        match check_address(module, constant) {
            // Metadata may hold any address. It is not remembered as passed, since code may not.
            Err(_) if is_in_metadata => return Ok(size),
            outcome => outcome?,
        }
        let Constant { ty, ref kind } = module.constants[constant];
        self.ty(ty)?;
        if let ConstKind::Expr { op, operands, .. } = kind {
            self.expression(*op, ty, operands)?;
        }
        if !fits_type(module, ty, kind) {
            let ty = module.type_text(ty);
            return fault(format!("a constant does not fit its type, {ty}"));
        }
        self.constant_sizes[constant] = Some(size);
        Ok(size)
    }

    fn expression(&mut self, op: Op, ty: TypeId, operands: &[ConstId]) -> Check {
        if let Op::Gep { source } = op {
            self.ty(source)?;
        }
        let module = self.module;
        let values: Values = operands.iter().map(|&id| id.into()).collect();
        let types: Vec<TypeId> = operands.iter().map(|&id| module.constants[id].ty).collect();
        operations::check(module, op, ty, &values, &types)
    }
}

fn is_well_formed(types: &Types, ty: TypeId) -> bool {
    match types[ty] {
        Type::Int(bits) => (1..=MOST_INTEGER_BITS).contains(&bits.into()),
        Type::Pointer { pointee, .. } => !matches!(
            pointee,
            Some(TypeId::VOID | TypeId::LABEL | TypeId::METADATA | TypeId::TOKEN)
        ),
        Type::Vector { element, lanes } => {
            types.is_lane(element) && (1..=limits::VECTOR_LANES).contains(&lanes)
        }
        Type::Array { .. } | Type::Struct { .. } => {
            types.children(ty).all(|member| types.is_member(member))
        }
        Type::Function { .. } => {
            let (result, parameters) = types.signature(ty);
            let is_parameter = |&ty: &TypeId| types.is_value(ty) || ty == TypeId::METADATA;
            (types.is_value(result) || result == TypeId::VOID)
                && parameters.iter().all(is_parameter)
        }
        _ => true,
    }
}

/// Fails if `constant` is the address of something that has none.
fn check_address(module: &Module, constant: ConstId) -> Check {
    let header = match module.constants[constant].kind {
        ConstKind::Global(global) => &module.globals[global].header,
        ConstKind::Function(function) => &module.functions[function].header,
        _ => return Ok(()),
    };
    let name = module.name_text(header.name);
    if header.is_removed {
        return fault(format!("@{name} is used but removed"));
    }
    // Passes remove intrinsics, and lists such as `llvm.global_ctors`, without looking for their
    // addresses.
    if name.starts_with("llvm.") {
        return fault(format!("@{name} is LLVM's own, and has no address"));
    }
    Ok(())
}

fn fits_type(module: &Module, ty: TypeId, kind: &ConstKind) -> bool {
    let types = &module.types;
    let points_to = |pointee, space| {
        let pointee = module.has_typed_pointers.then_some(pointee);
        types[ty] == Type::Pointer { pointee, space }
    };
    let holds_bits = |value| {
        types
            .scalar_bits(ty)
            .is_some_and(|bits| value <= low_bits(bits))
    };
    match *kind {
        ConstKind::Int(value) => !ty.is_float() && holds_bits(value),
        ConstKind::Float(bits) => ty.is_float() && holds_bits(bits),
        ConstKind::Wide(_) => types.int_bits(ty).is_some_and(|bits| bits > 64),
        ConstKind::Null => types.is_value(ty) && types.scalar_bits(ty).is_none(),
        ConstKind::Undef | ConstKind::Poison => types.is_value(ty),
        ConstKind::Global(global) => {
            points_to(module.globals[global].ty, module.globals[global].space)
        }
        ConstKind::Function(function) => points_to(module.functions[function].ty, 0),
        ConstKind::Aggregate(ref members) => {
            let fits =
                |(&member, index)| types.member(ty, index) == Some(module.constants[member].ty);
            types.member_count(ty) == Some(members.len() as u64)
                && members.iter().zip(0..).all(fits)
        }
        ConstKind::Expr { op, .. } => types.is_value(ty) && op.accessed_operand().is_none(),
    }
}
