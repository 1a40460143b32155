//! Constants.

use super::*;
use crate::text::float;

impl Printer<'_> {
    pub(super) fn typed_constant(&mut self, constant: ConstId) -> &mut Self {
        self.ty(self.module.constants[constant].ty)
            .text(" ")
            .constant(constant)
    }

    pub(super) fn constant(&mut self, constant: ConstId) -> &mut Self {
        let module = self.module;
        let Constant { ty, ref kind } = module.constants[constant];
        match *kind {
            ConstKind::Int(value) => match module.types.int_bits(ty).unwrap_or(64) {
                1 => self.text(if value == 0 { "false" } else { "true" }),
                bits @ ..=64 => {
                    let signed = sign_extend(value, bits);
                    self.text_if(signed < 0, "-").number(signed.unsigned_abs())
                }
                _ => self.number(value),
            },
            ConstKind::Float(bits) => {
                let format = float::Format::of(ty);
                match (self.is_legacy, module.has_new_float_spelling) {
                    (true, _) => format.print_legacy(bits, &mut self.out),
                    (false, true) => format.print_modern(bits, &mut self.out),
                    (false, false) => format.print_classic(bits, &mut self.out),
                }
                self
            }
            ConstKind::Wide(spelling) => self.symbol(spelling),
            ConstKind::Null => self.text(match module.types[ty] {
                Type::Pointer { .. } => "null",
                Type::Token => "none",
                _ => "zeroinitializer",
            }),
            ConstKind::Poison if !self.is_legacy => self.text("poison"),
            ConstKind::Undef | ConstKind::Poison => self.text("undef"),
            ConstKind::Global(global) => self.item_name(Item::Global(global)),
            ConstKind::Function(function) => self.item_name(Item::Function(function)),
            ConstKind::Aggregate(ref members) => self.aggregate(ty, members, !self.is_legacy),
            ConstKind::Expr {
                op,
                flags,
                ref operands,
            } => self.expression(ty, op, flags, operands),
        }
    }

    pub(super) fn item_name(&mut self, item: Item) -> &mut Self {
        self.text("@");
        match (self.module.header(item).name.symbol(), item) {
            (Some(name), _) => self.name(name),
            (None, Item::Global(global)) => self.number(self.item_numbers[0][global.index()]),
            (None, Item::Function(function)) => self.number(self.item_numbers[1][function.index()]),
        }
    }

    pub(super) fn aggregate(
        &mut self,
        ty: TypeId,
        members: &[ConstId],
        may_splat: bool,
    ) -> &mut Self {
        if self.is_full() {
            return self;
        }
        let module = self.module;
        let is_number = |member: ConstId| {
            matches!(
                module.constants[member].kind,
                ConstKind::Int(_) | ConstKind::Float(_)
            )
        };
        let (open, close) = match (&module.types[ty], members) {
            (
                Type::Array {
                    element: TypeId::I8,
                    ..
                },
                _,
            ) if members.iter().all(|&member| is_number(member)) => {
                let bytes: Vec<u8> = members
                    .iter()
                    .map(|&member| module.as_int(member).unwrap_or(0) as u8)
                    .collect();
                write_string(&mut self.text("c").out, &bytes);
                return self;
            }
            (Type::Vector { .. }, &[first, ..])
                if may_splat
                    && is_number(first)
                    && members.iter().all(|&member| member == first) =>
            {
                return self.text("splat (").typed_constant(first).text(")");
            }
            (Type::Vector { .. }, _) => ("<", ">"),
            (Type::Array { .. }, _) => ("[", "]"),
            (
                Type::Struct {
                    is_packed: true, ..
                },
                _,
            ) => ("<{ ", " }>"),
            _ => ("{ ", " }"),
        };
        self.text(open);
        for (index, &member) in members.iter().enumerate() {
            self.comma(index).typed_constant(member);
        }
        self.text(close)
    }

    fn expression(&mut self, ty: TypeId, op: Op, flags: Flags, operands: &[ConstId]) -> &mut Self {
        if self.is_full() {
            return self;
        }
        self.opcode(op, flags).text(" (");
        if let Op::Gep { source } = op {
            self.ty(source).text(", ");
        }
        for (index, &operand) in operands.iter().enumerate() {
            self.comma(index);
            if index >= instructions::first_bare_operand(op) {
                self.constant(operand)
            } else {
                self.typed_constant(operand)
            };
        }
        if let Op::Cast(_) = op {
            self.text(" to ").ty(ty);
        }
        self.text(")")
    }
}
