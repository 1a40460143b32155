//! Blocks of constants: the module's, for initializers and metadata, and one for each function.

use super::{UNNUMBERED, Writer};
use crate::bitcode::codes::{self, block, constant};
use crate::bitcode::stream::fold_sign;
use ir::{ConstId, ConstKind, Constant, Flags, Item, Module, Op, TypeId, sign_extend};
use source::Code;
use source::Diagnostic;

/// In place of a number: it is in the list that will be numbered next.
const COLLECTED: u32 = UNNUMBERED - 1;

/// The bits of a member that an array or vector may hold in its own record. LLVM 3.7 does not count
/// `half`.
fn plain_data(module: &Module, member: ConstId) -> Option<u64> {
    let Constant {
        ty,
        kind: ConstKind::Int(bits) | ConstKind::Float(bits),
    } = module.constants[member]
    else {
        return None;
    };
    [
        TypeId::I8,
        TypeId::I16,
        TypeId::I32,
        TypeId::I64,
        TypeId::FLOAT,
        TypeId::DOUBLE,
    ]
    .contains(&ty)
    .then_some(bits)
}

/// The constants that this one's record names by number.
fn named_operands(module: &Module, id: ConstId) -> &[ConstId] {
    let Constant { ty, kind } = &module.constants[id];
    match kind {
        ConstKind::Aggregate(members)
            if module.types.fields(*ty).is_empty()
                && members.iter().all(|&m| plain_data(module, m).is_some()) =>
        {
            &[]
        }
        _ => module.const_operands(id),
    }
}

impl Writer<'_> {
    /// Adds to `list`, operands first, whatever `root` needs that has no number yet.
    pub(super) fn collect_constant(&mut self, root: ConstId, list: &mut Vec<ConstId>) {
        let module = self.module;
        let (mut next, mut stack) = (Some((root, false)), Vec::new());
        while let Some((id, operands_are_done)) = next.take().or_else(|| stack.pop()) {
            if self.constant_numbers[id.index()] != UNNUMBERED {
                continue;
            }
            let operands = if operands_are_done {
                &[]
            } else {
                named_operands(module, id)
            };
            if !operands.is_empty() {
                stack.push((id, true));
                stack.extend(operands.iter().rev().map(|&operand| (operand, false)));
                continue;
            }
            self.type_number(module.constants[id].ty);
            self.constant_numbers[id.index()] = match module.constants[id].kind {
                ConstKind::Global(global) => {
                    self.address_number(Item::Global(global), module.constants[id].ty)
                }
                ConstKind::Function(function) => {
                    self.address_number(Item::Function(function), module.constants[id].ty)
                }
                _ => {
                    self.check_constant(id);
                    list.push(id);
                    COLLECTED
                }
            };
        }
    }

    /// The value number of a global or function, whose address is used as `pointer`.
    pub(super) fn address_number(&mut self, item: Item, pointer: TypeId) -> u32 {
        let pointee = match item {
            Item::Global(global) => self.module.globals[global].ty,
            Item::Function(function) => self.module.functions[function].ty,
        };
        self.expect_pointee("the address of a global", pointer, pointee);
        self.item_number(item)
    }

    #[inline]
    pub(super) fn item_number(&mut self, item: Item) -> u32 {
        let number = match item {
            Item::Global(global) => self.global_numbers[global.index()],
            Item::Function(function) => self.function_numbers[function.index()],
        };
        if number == UNNUMBERED {
            let name = self.module.name_text(self.module.header(item).name);
            self.fail(Diagnostic::error(
                Code::Bitcode,
                format!("@{name} is still used, but has been removed"),
            ));
        }
        number
    }

    /// Numbers what was collected: simple constants by type, so that the type is seldom set, and
    /// then the rest.
    pub(super) fn number_constants(&mut self, list: &mut Vec<ConstId>) {
        let module = self.module;
        let key = |(place, &id): (usize, &ConstId)| {
            let is_simple =
                module.const_operands(id).is_empty() || named_operands(module, id).is_empty();
            let group = if is_simple {
                self.type_number(module.constants[id].ty)
            } else {
                u32::MAX.into()
            };
            group << 32 | place as u64
        };
        let mut keys: Vec<u64> = list.iter().enumerate().map(key).collect();
        keys.sort_unstable();
        *list = keys
            .into_iter()
            .map(|key| list[key as u32 as usize])
            .collect();
        list.iter()
            .for_each(|id| self.constant_numbers[id.index()] = self.next_value());
    }

    /// With `ends_with_one`, an `i32 1` follows the list: the count of an alloca that states none.
    pub(super) fn write_constants(&mut self, list: &[ConstId], ends_with_one: bool) {
        if list.is_empty() && !ends_with_one {
            return;
        }
        self.stream.enter(block::CONSTANTS);
        let mut current = TypeId::VOID;
        for &id in list {
            self.set_type(&mut current, self.module.constants[id].ty);
            let code = self.constant_record(id);
            self.emit(code);
        }
        if ends_with_one {
            self.set_type(&mut current, TypeId::I32);
            self.stream.record(constant::INTEGER, &[fold_sign(1)]);
        }
        self.stream.exit();
    }

    fn set_type(&mut self, current: &mut TypeId, ty: TypeId) {
        if std::mem::replace(current, ty) != ty {
            let number = self.type_number(ty);
            self.stream.record(constant::SET_TYPE, &[number]);
        }
    }

    fn push_constants(&mut self, constants: &[ConstId], with_types: bool) {
        for &id in constants {
            if with_types {
                self.push_type(self.module.constants[id].ty);
            }
            self.record.push(self.constant_numbers[id.index()].into());
        }
    }

    fn constant_record(&mut self, id: ConstId) -> u32 {
        let module = self.module;
        let Constant { ty, kind } = &module.constants[id];
        match *kind {
            ConstKind::Null | ConstKind::Int(0) | ConstKind::Float(0) => constant::NULL,
            ConstKind::Int(bits) => {
                self.record.push(fold_sign(sign_extend(
                    bits,
                    module.types.int_bits(*ty).unwrap_or(64),
                )));
                constant::INTEGER
            }
            ConstKind::Float(bits) => {
                self.record.push(bits);
                constant::FLOAT
            }
            ConstKind::Aggregate(ref members) if named_operands(module, id).is_empty() => {
                self.record.extend(
                    members
                        .iter()
                        .filter_map(|&member| plain_data(module, member)),
                );
                constant::DATA
            }
            ConstKind::Aggregate(ref members) => {
                self.push_constants(members, false);
                constant::AGGREGATE
            }
            ConstKind::Expr {
                op: Op::Cast(cast),
                ref operands,
                ..
            } => {
                self.record.push(cast.number().into());
                self.push_constants(operands, true);
                constant::CAST
            }
            ConstKind::Expr {
                op: Op::Gep { source },
                flags,
                ref operands,
            } => {
                self.push_type(source);
                self.push_constants(operands, true);
                if flags.contains(Flags::INBOUNDS) {
                    constant::INBOUNDS_GEP
                } else {
                    constant::GEP
                }
            }
            ConstKind::Expr {
                op: op @ Op::Binary(binary),
                flags,
                ref operands,
            } => {
                self.record.push(binary.number().into());
                self.push_constants(operands, false);
                self.record
                    .extend(Some(codes::encode_flags(op, flags)).filter(|&bits| bits != 0));
                constant::BINARY
            }
            // `undef` refines `poison`. Anything else was refused when it was collected.
            _ => constant::UNDEF,
        }
    }
}
