//! Constants.

use super::instructions::first_bare_operand;
use super::state::Printer;
use crate::constant::{ConstKind, Constant, sign_extend};
use crate::flags::Flags;
use crate::ids::{ConstId, TypeId};
use crate::instruction::Op;
use crate::item::Item;
use crate::module::Module;
use crate::spelling::write_string;
use crate::text::float::Format;
use crate::types::Type;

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
                let format = Format::of(ty);
                let text = if self.is_legacy {
                    format.legacy_text(bits)
                } else if module.has_new_float_spelling {
                    format.modern_text(bits)
                } else {
                    format.classic_text(bits)
                };
                self.text(&text)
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
            (None, Item::Global(global)) => self.number(self.item_numbers.globals[global]),
            (None, Item::Function(function)) => self.number(self.item_numbers.functions[function]),
        }
    }

    /// A vector, array or struct. With `may_splat`, a vector of one number is written as a `splat`.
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
        if let Some(bytes) = string_bytes(module, ty, members) {
            write_string(&mut self.text("c").out, &bytes);
            return self;
        }
        if may_splat && let Some(lane) = splat_lane(module, ty, members) {
            return self.text("splat (").typed_constant(lane).text(")");
        }
        let (open, close) = match module.types[ty] {
            Type::Vector { .. } => ("<", ">"),
            Type::Array { .. } => ("[", "]"),
            Type::Struct { is_packed, .. } if is_packed => ("<{ ", " }>"),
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
            if index >= first_bare_operand(op) {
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

/// The bytes of an array of `i8`, if all its members are numbers.
fn string_bytes(module: &Module, ty: TypeId, members: &[ConstId]) -> Option<Vec<u8>> {
    if !matches!(module.types[ty], Type::Array { element, .. } if element == TypeId::I8) {
        return None;
    }
    let byte = |&member: &ConstId| Some(module.as_int(member)? as u8);
    members.iter().map(byte).collect()
}

/// The number that every lane of a vector holds, if there is one.
fn splat_lane(module: &Module, ty: TypeId, members: &[ConstId]) -> Option<ConstId> {
    module.types.lanes(ty)?;
    let &first = members.first()?;
    let is_number = matches!(
        module.constants[first].kind,
        ConstKind::Int(_) | ConstKind::Float(_)
    );
    (is_number && members.iter().all(|&member| member == first)).then_some(first)
}
