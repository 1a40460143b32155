//! Types and constants. Each is checked once, when something first uses it.

use super::*;
use source::Code;
use source::limits;

/// How large a type or constant is as a tree. Parts that are shared can make that vast in a tiny
/// file.
#[derive(Clone, Copy)]
pub struct Size {
    nodes: u32,
    depth: u32,
}

impl Size {
    const LEAF: Size = Size { nodes: 1, depth: 1 };

    fn add(&mut self, part: Size, most_nodes: u32) -> Check {
        *self = Size {
            nodes: self.nodes + part.nodes,
            depth: self.depth.max(part.depth + 1),
        };
        if self.nodes > most_nodes {
            return past_limit(format!(
                "a type or constant has more than {most_nodes} parts"
            ));
        }
        check_depth(self.depth)
    }
}

fn check_depth(depth: u32) -> Check {
    if depth > limits::NESTING + 1 {
        return past_limit(format!(
            "a type or constant nests more than {} deep",
            limits::NESTING
        ));
    }
    Ok(())
}

#[cold]
fn past_limit(message: String) -> Check {
    Err(Box::new(Diagnostic::error(Code::Limit, message)))
}

/// Whether an instruction or a constant can have it as its type.
#[inline]
pub fn is_value(types: &Types, ty: TypeId) -> bool {
    !matches!(
        types[ty],
        Type::Void | Type::Label | Type::Metadata | Type::Function { .. }
    )
}

impl Verifier<'_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: TypeId) -> Check<Size> {
        self.type_sizes[ty.index()].map_or_else(|| self.new_type(ty, 1), Ok)
    }

    #[inline]
    pub(super) fn constant(&mut self, constant: ConstId, is_in_metadata: bool) -> Check<Size> {
        self.constant_sizes[constant.index()]
            .map_or_else(|| self.new_constant(constant, is_in_metadata, 1), Ok)
    }

    fn new_type(&mut self, ty: TypeId, depth: u32) -> Check<Size> {
        check_depth(depth)?;
        let types = &self.module.types;
        let mut size = Size::LEAF;
        for child in types.children(ty) {
            let part = self.type_sizes[child.index()]
                .map_or_else(|| self.new_type(child, depth + 1), Ok)?;
            size.add(part, limits::TYPE_PARTS)?;
        }
        let is_member = |member| is_value(types, member) && member != TypeId::TOKEN;
        let is_well_formed = match types[ty] {
            Type::Int(bits) => (1..=1 << 23).contains(&bits),
            Type::Pointer { pointee, .. } => {
                require(
                    pointee.is_some() == self.module.has_typed_pointers,
                    "typed and opaque pointers are mixed",
                )?;
                !matches!(
                    pointee,
                    Some(TypeId::VOID | TypeId::LABEL | TypeId::METADATA | TypeId::TOKEN)
                )
            }
            Type::Vector { element, lanes } => {
                types.is_lane(element) && (1..=limits::VECTOR_LANES).contains(&lanes)
            }
            Type::Array { .. } | Type::Struct { .. } => types.children(ty).all(is_member),
            Type::Function {
                result,
                ref parameters,
                ..
            } => {
                (is_value(types, result) || result == TypeId::VOID)
                    && parameters.iter().all(|&parameter| {
                        is_value(types, parameter) || parameter == TypeId::METADATA
                    })
            }
            _ => true,
        };
        if !is_well_formed {
            return fault([&self.module.type_text(ty), " is not a valid type"].concat());
        }
        self.type_sizes[ty.index()] = Some(size);
        Ok(size)
    }

    fn new_constant(&mut self, constant: ConstId, is_in_metadata: bool, depth: u32) -> Check<Size> {
        check_depth(depth)?;
        let (module, types) = (self.module, &self.module.types);
        let Constant { ty, ref kind } = module.constants[constant];
        let operands = module.const_operands(constant);
        let mut size = Size::LEAF;
        for &operand in operands {
            let known = self.constant_sizes[operand.index()];
            let part =
                known.map_or_else(|| self.new_constant(operand, is_in_metadata, depth + 1), Ok)?;
            size.add(part, limits::CONSTANT_PARTS)?;
        }
        let operand_types = operands.iter().map(|&operand| module.constants[operand].ty);
        let points_to = |pointee, space| {
            types[ty]
                == Type::Pointer {
                    pointee: module.has_typed_pointers.then_some(pointee),
                    space,
                }
        };
        let item = match *kind {
            ConstKind::Global(global) => Some(module.header(Item::Global(global))),
            ConstKind::Function(function) => Some(module.header(Item::Function(function))),
            _ => None,
        };
        match item.filter(|header| header.is_removed) {
            Some(_) if is_in_metadata => return Ok(size),
            Some(header) => {
                return fault(
                    ["@", &module.name_text(header.name), " is used but removed"].concat(),
                );
            }
            None => self.ty(ty)?,
        };
        // Passes remove intrinsics, and lists such as `llvm.global_ctors`, without looking for
        // their addresses.
        match item
            .map(|header| module.name_text(header.name))
            .filter(|name| name.starts_with("llvm."))
        {
            Some(_) if is_in_metadata => return Ok(size),
            Some(name) => {
                return fault(["@", &name, " is LLVM's own, and has no address"].concat());
            }
            None => {}
        }
        let has_its_type = match *kind {
            ConstKind::Int(value) => types
                .int_bits(ty)
                .is_some_and(|bits| value <= low_bits(bits)),
            ConstKind::Float(bits) => {
                ty.is_float() && Some(bits) <= types.scalar_bits(ty).map(low_bits)
            }
            ConstKind::Wide(_) => types.int_bits(ty) > Some(64),
            ConstKind::Null => is_value(types, ty) && types.scalar_bits(ty).is_none(),
            ConstKind::Undef | ConstKind::Poison => is_value(types, ty),
            ConstKind::Global(global) => {
                points_to(module.globals[global].ty, module.globals[global].space)
            }
            ConstKind::Function(function) => points_to(module.functions[function].ty, 0),
            ConstKind::Aggregate(_) => {
                types.member_count(ty) == Some(operands.len() as u64)
                    && operand_types
                        .zip(0..)
                        .all(|(member, index)| types.member(ty, index) == Some(member))
            }
            ConstKind::Expr { op, .. } => {
                if let Op::Gep { source } = op {
                    self.ty(source)?;
                }
                let values: Vec<Value> = operands.iter().map(|&operand| operand.into()).collect();
                operations::check(module, op, ty, &values, &operand_types.collect::<Vec<_>>())?;
                is_value(types, ty) && op.accessed_operand().is_none()
            }
        };
        if !has_its_type {
            return fault(["a constant does not fit its type, ", &module.type_text(ty)].concat());
        }
        self.constant_sizes[constant.index()] = Some(size);
        Ok(size)
    }
}
