//! The type table, in which each type follows those it is made of.

use ir::{Type, TypeId};

use super::numbering::TypeEntry;
use super::writer::Writer;
use crate::bitcode::codes::{block, ty};

impl Writer<'_> {
    /// The number of a type, which it gets now if it has none. The recursion is bounded, since
    /// `Module::lay_out` has refused types that nest deeply or refer to themselves.
    pub(super) fn type_number(&mut self, id: TypeId) -> u32 {
        if let Some(number) = self.types.by_id[id] {
            return number;
        }
        let types = &self.module.types;
        for part in types.children(id) {
            self.type_number(part);
        }
        self.check_type(id);
        let entry = match types[id] {
            Type::Pointer {
                pointee: Some(pointee),
                space,
            } => TypeEntry::Pointer { pointee, space },
            _ => TypeEntry::Other(id),
        };
        let number = self.types.intern(entry);
        self.types.by_id[id] = Some(number);
        number
    }

    pub(super) fn number_pointer(&mut self, pointee: TypeId, space: u32) {
        self.type_number(pointee);
        self.types.intern(TypeEntry::Pointer { pointee, space });
    }

    pub(super) fn push_type(&mut self, ty: TypeId) {
        let number = self.type_number(ty);
        self.push(number);
    }

    pub(super) fn write_types(&mut self) {
        self.type_number(TypeId::METADATA);
        let entries = std::mem::take(&mut self.types.entries);
        self.stream.enter(block::TYPES);
        self.stream.record(ty::COUNT, &[entries.len() as u64]);
        for entry in entries {
            match entry {
                TypeEntry::Pointer { pointee, space } => {
                    self.push_type(pointee);
                    self.push(space);
                    self.emit(ty::POINTER);
                }
                TypeEntry::Other(id) => self.write_type(id),
            }
        }
        self.stream.exit();
    }

    fn write_type(&mut self, id: TypeId) {
        let module = self.module;
        if let Some(name) = module.types.struct_name(id) {
            self.stream
                .text_record(ty::STRUCT_NAME, &[], module.symbols.bytes(name));
        }
        let (code, first_operand) = match module.types[id] {
            Type::Label => (ty::LABEL, None),
            Type::Metadata => (ty::METADATA, None),
            Type::Half => (ty::HALF, None),
            Type::Float => (ty::FLOAT, None),
            Type::Double => (ty::DOUBLE, None),
            Type::Int(bits) => (ty::INTEGER, Some(bits.into())),
            Type::Vector { lanes, .. } => (ty::VECTOR, Some(lanes.into())),
            Type::Array { length, .. } => (ty::ARRAY, Some(length)),
            Type::Struct {
                is_opaque: true, ..
            } => (ty::OPAQUE, Some(0)),
            Type::Struct {
                name: Some(_),
                is_packed,
                ..
            } => (ty::NAMED_STRUCT, Some(is_packed.into())),
            Type::Struct { is_packed, .. } => (ty::LITERAL_STRUCT, Some(is_packed.into())),
            Type::Function { is_variadic, .. } => (ty::FUNCTION, Some(is_variadic.into())),
            // All but `void` were refused when they were numbered.
            Type::Void | Type::Token | Type::Pointer { .. } | Type::Target { .. } => {
                (ty::VOID, None)
            }
        };
        if let Some(operand) = first_operand {
            self.record.push(operand);
        }
        for part in module.types.children(id) {
            self.push_type(part);
        }
        self.emit(code);
    }
}
