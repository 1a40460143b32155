//! The type table, in which each type follows those it is made of.

use rustc_hash::FxHashMap;

use super::{UNNUMBERED, Writer};
use crate::bitcode::codes::{block, ty};
use ir::{Module, Type, TypeId};

pub struct TypeNumbers {
    numbers: Vec<u32>,
    /// By number. A pointer is its pointee and address space, since a global's own may not be among
    /// the module's types.
    entries: Vec<(TypeId, Option<u32>)>,
    pointers: FxHashMap<(TypeId, u32), u32>,
}

impl TypeNumbers {
    pub fn new(module: &Module) -> TypeNumbers {
        let numbers = vec![UNNUMBERED; module.types.count()];
        TypeNumbers {
            numbers,
            entries: Vec::new(),
            pointers: FxHashMap::default(),
        }
    }

    fn add(&mut self, id: TypeId, space: Option<u32>) -> u32 {
        let next = self.entries.len() as u32;
        let number = space.map_or(next, |space| {
            *self.pointers.entry((id, space)).or_insert(next)
        });
        if number == next {
            self.entries.push((id, space));
        }
        number
    }
}

impl Writer<'_> {
    #[inline]
    pub(super) fn type_number(&mut self, id: TypeId) -> u64 {
        if self.types.numbers[id.index()] == UNNUMBERED {
            self.number_type(id);
        }
        self.types.numbers[id.index()].into()
    }

    pub(super) fn pointer_number(&mut self, pointee: TypeId, space: u32) {
        self.type_number(pointee);
        self.types.add(pointee, Some(space));
    }

    /// `Module::lay_out` has refused types that nest deeply or refer to themselves.
    #[cold]
    fn number_type(&mut self, id: TypeId) {
        let types = &self.module.types;
        types
            .children(id)
            .for_each(|part| _ = self.type_number(part));
        self.check_encodable(id);
        self.types.numbers[id.index()] = match types[id] {
            Type::Pointer {
                pointee: Some(pointee),
                space,
            } => self.types.add(pointee, Some(space)),
            _ => self.types.add(id, None),
        };
    }

    pub(super) fn write_types(&mut self) {
        let module = self.module;
        self.type_number(TypeId::METADATA);
        self.stream.enter(block::TYPES);
        self.stream
            .record(ty::COUNT, &[self.types.entries.len() as u64]);
        for &(id, space) in &self.types.entries {
            let number = |id: TypeId| u64::from(self.types.numbers[id.index()]);
            if let Some(space) = space {
                self.stream.record(ty::POINTER, &[number(id), space.into()]);
                continue;
            }
            if let Some(name) = module.types.struct_name(id) {
                self.stream
                    .text_record(ty::STRUCT_NAME, &[], module.symbols.bytes(name));
            }
            let (code, first) = match module.types[id] {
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
            let operands: Vec<u64> = first
                .into_iter()
                .chain(module.types.children(id).map(number))
                .collect();
            self.stream.record(code, &operands);
        }
        self.stream.exit();
    }
}
