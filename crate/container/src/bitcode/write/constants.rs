//! Blocks of constants: the module's, for initializers and metadata, and one for each function.

use ir::{ConstId, ConstKind, Constant, Flags, Item, Module, Op, TypeId, sign_extend};
use source::{Code, Diagnostic};

use super::numbering::{Numbering, Visit};
use super::writer::Writer;
use crate::bitcode::codes::{block, constant};
use crate::bitcode::stream::fold_sign;

/// The members that an array or vector may hold in its own record. LLVM 3.7 does not count `half`.
const DATA_TYPES: [TypeId; 6] = [
    TypeId::I8,
    TypeId::I16,
    TypeId::I32,
    TypeId::I64,
    TypeId::FLOAT,
    TypeId::DOUBLE,
];

/// The bits of a member, if it can stand in the record of its array or vector.
fn data_bits(module: &Module, member: ConstId) -> Option<u64> {
    let Constant { ty, kind } = &module.constants[member];
    match *kind {
        ConstKind::Int(bits) | ConstKind::Float(bits) if DATA_TYPES.contains(ty) => Some(bits),
        _ => None,
    }
}

/// Whether it is an array or vector whose record holds the bits of its members.
fn is_data(module: &Module, id: ConstId) -> bool {
    let Constant {
        ty,
        kind: ConstKind::Aggregate(members),
    } = &module.constants[id]
    else {
        return false;
    };
    module.types.fields(*ty).is_empty()
        && members
            .iter()
            .all(|&member| data_bits(module, member).is_some())
}

/// The constants that this one's record names by number.
fn numbered_operands(module: &Module, id: ConstId) -> &[ConstId] {
    if is_data(module, id) {
        &[]
    } else {
        module.const_operands(id)
    }
}

impl Writer<'_> {
    /// Adds to `list`, operands first, whatever `root` needs that has no number yet.
    pub(super) fn collect_constant(&mut self, root: ConstId, list: &mut Vec<ConstId>) {
        if self.values.constants[root] != Numbering::Unvisited {
            return;
        }
        let mut stack = vec![Visit::BeforeOperands(root)];
        while let Some(visit) = stack.pop() {
            match visit {
                Visit::BeforeOperands(id) if self.values.constants[id] == Numbering::Unvisited => {
                    stack.push(Visit::AfterOperands(id));
                    for &operand in numbered_operands(self.module, id).iter().rev() {
                        stack.push(Visit::BeforeOperands(operand));
                    }
                }
                Visit::BeforeOperands(_) => {}
                Visit::AfterOperands(id) => self.values.constants[id] = self.collect_one(id, list),
            }
        }
    }

    /// An address has the number of its global or function. Any other constant joins `list`.
    fn collect_one(&mut self, id: ConstId, list: &mut Vec<ConstId>) -> Numbering {
        let module = self.module;
        let Constant { ty, kind } = &module.constants[id];
        self.type_number(*ty);
        let (item, pointee) = match *kind {
            ConstKind::Global(global) => (Item::Global(global), module.globals[global].ty),
            ConstKind::Function(function) => {
                (Item::Function(function), module.functions[function].ty)
            }
            _ => {
                self.check_constant(id);
                list.push(id);
                return Numbering::Visited;
            }
        };
        self.expect_pointee("the address of a global", *ty, pointee);
        Numbering::Numbered(self.item_number(item))
    }

    /// The value number of a global or function.
    pub(super) fn item_number(&mut self, item: Item) -> u32 {
        let number = match item {
            Item::Global(global) => self.values.globals[global],
            Item::Function(function) => self.values.functions[function],
        };
        number.unwrap_or_else(|| {
            let name = self.module.name_text(self.module.header(item).name);
            let message = format!("@{name} is still used, but has been removed");
            self.fail(Diagnostic::error(Code::Bitcode, message));
            0
        })
    }

    /// Sorts and numbers what was collected: constants without operands by type, so that the type
    /// is seldom set, and then the rest.
    pub(super) fn number_constants(&mut self, list: &mut [ConstId]) {
        let module = self.module;
        list.sort_by_cached_key(|&id| {
            if numbered_operands(module, id).is_empty() {
                self.type_number(module.constants[id].ty)
            } else {
                u32::MAX
            }
        });
        for &mut id in list {
            self.values.constants[id] = Numbering::Numbered(self.values.allocate());
        }
    }

    /// With `ends_with_one`, an `i32 1` follows the list: the count of an alloca that states none.
    pub(super) fn write_constants(&mut self, list: &[ConstId], ends_with_one: bool) {
        if list.is_empty() && !ends_with_one {
            return;
        }
        self.stream.enter(block::CONSTANTS);
        let mut current_type = TypeId::VOID;
        for &id in list {
            self.set_type(&mut current_type, self.module.constants[id].ty);
            let code = self.constant_record(id);
            self.emit(code);
        }
        if ends_with_one {
            self.set_type(&mut current_type, TypeId::I32);
            self.stream.record(constant::INTEGER, &[fold_sign(1)]);
        }
        self.stream.exit();
    }

    fn set_type(&mut self, current: &mut TypeId, ty: TypeId) {
        if *current != ty {
            *current = ty;
            self.push_type(ty);
            self.emit(constant::SET_TYPE);
        }
    }

    fn push_constants(&mut self, constants: &[ConstId]) {
        for &id in constants {
            self.push(self.values.of_constant(id));
        }
    }

    pub(super) fn push_typed_constants(&mut self, constants: &[ConstId]) {
        for &id in constants {
            self.push_type(self.module.constants[id].ty);
            self.push(self.values.of_constant(id));
        }
    }

    /// Builds the record, and returns its code.
    fn constant_record(&mut self, id: ConstId) -> u32 {
        let module = self.module;
        let Constant { ty, kind } = &module.constants[id];
        match *kind {
            ConstKind::Null | ConstKind::Int(0) | ConstKind::Float(0) => constant::NULL,
            ConstKind::Int(bits) => {
                let width = module.types.int_bits(*ty).unwrap_or(u64::BITS);
                self.push(fold_sign(sign_extend(bits, width)));
                constant::INTEGER
            }
            ConstKind::Float(bits) => {
                self.push(bits);
                constant::FLOAT
            }
            ConstKind::Aggregate(ref members) if members.is_empty() || is_data(module, id) => {
                self.record.extend(
                    members
                        .iter()
                        .filter_map(|&member| data_bits(module, member)),
                );
                constant::DATA
            }
            ConstKind::Aggregate(ref members) => {
                self.push_constants(members);
                constant::AGGREGATE
            }
            ConstKind::Expr {
                op,
                flags,
                ref operands,
            } => self.expression_record(op, flags, operands),
            // `undef` refines `poison`.
            _ => constant::UNDEF,
        }
    }

    fn expression_record(&mut self, op: Op, flags: Flags, operands: &[ConstId]) -> u32 {
        match op {
            Op::Cast(cast) => {
                self.push(cast.number());
                self.push_typed_constants(operands);
                constant::CAST
            }
            Op::Gep { source } => {
                self.push_type(source);
                self.push_typed_constants(operands);
                if flags.contains(Flags::INBOUNDS) {
                    constant::INBOUNDS_GEP
                } else {
                    constant::GEP
                }
            }
            Op::Binary(binary) => {
                self.push(binary.number());
                self.push_constants(operands);
                self.push_flags(op, flags);
                constant::BINARY
            }
            // It was refused when it was collected.
            _ => constant::UNDEF,
        }
    }
}
