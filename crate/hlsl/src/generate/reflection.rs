//! States what each resource holds: the type of its symbol, and the annotations that give its
//! members their names, types and offsets.

use dxil::reflection::{
    Annotations, FieldAnnotation, Matrix, StructAnnotation, state_symbol_types,
};
use dxil::{ComponentType, ResourceKind};
use ir::{Module, TypeId};
use rustc_hash::FxHashMap;
use source::limits;

use super::bindings::{Contents, UNBOUNDED, unqualified};
use super::clang_names::{clang_name, instance_name};
use super::types::scalar_type;
use super::unit::Unit;
use crate::options::MatrixOrder;
use crate::program::BufferId;
use crate::types::numeric::{Norm, Numeric, Shape};
use crate::types::scalar::{Scalar, ScalarKind};
use crate::types::table::{Object, StructId, Type, Types};

/// The levels of type that a symbol adds to a member's own: a range of registers, a struct, and a
/// matrix's array, vector and scalar.
const ADDED_DEPTH: u32 = 6;

/// A field's type and its annotation.
type Field = (TypeId, FieldAnnotation);

/// Describes the resources that the module makes handles of.
pub fn reflect(unit: &mut Unit, module: &mut Module) {
    let mut reflector = Reflector {
        types: &unit.program.types,
        unit,
        module,
        annotations: Annotations::default(),
        structs: FxHashMap::default(),
        next_suffixes: FxHashMap::default(),
    };
    let mut stated = Vec::new();
    for number in 0..reflector.unit.bindings.all.len() {
        if let Some(name) = reflector.unit.bindings.all[number].name_global
            && let Some(ty) = reflector.symbol_type(number)
        {
            stated.push((name, ty));
        }
    }
    let annotations = reflector.annotations;
    annotations.write(module);
    state_symbol_types(module, &stated);
}

struct Reflector<'a, 'p> {
    unit: &'a mut Unit<'p>,
    types: &'p Types,
    module: &'a mut Module,
    annotations: Annotations,
    /// Each struct's type, and whether DXC would give it the prefix `hostlayout.`.
    structs: FxHashMap<StructId, (TypeId, bool)>,
    /// For a name that is taken, the suffix that the next struct of that name gets.
    next_suffixes: FxHashMap<String, u32>,
}

impl Reflector<'_, '_> {
    /// `None` where the type of the handle says it all.
    fn symbol_type(&mut self, number: usize) -> Option<TypeId> {
        let binding = &self.unit.bindings.all[number];
        let (name, mut lengths) = (binding.name.clone(), binding.lengths.clone());
        let (size, contents) = (binding.size, binding.contents);
        let (element, is_flat) = match contents {
            Contents::Constants(id, _, size) => (self.buffer(id, size)?, true),
            Contents::Object(object) => {
                let is_flat = object.kind.holds_constants() || self.unit.model.is_library();
                (self.object(&name, object)?, is_flat)
            }
        };
        if lengths.len() > 1 && (is_flat || !self.fits(Type::Void, lengths.len() as u32)) {
            lengths = vec![size];
        }
        let array = |element, &length: &u32| {
            let length = if length == UNBOUNDED { 0 } else { length };
            self.module.types.array(element, length.into())
        };
        Some(lengths.iter().rev().fold(element, array))
    }

    /// Whether text and bitcode can hold `ty` within so many more levels.
    fn fits(&self, ty: Type, levels: u32) -> bool {
        let summary = self.types.summary(ty);
        summary.depth + levels + ADDED_DEPTH <= limits::NESTING / 2
            && summary.fields <= limits::REFLECTED_FIELDS
    }

    /// The struct of a `cbuffer`'s or a `tbuffer`'s variables.
    fn buffer(&mut self, id: BufferId, size: u64) -> Option<TypeId> {
        let program = self.unit.program;
        let buffer = &program.buffers[id];
        let mut fields = Vec::new();
        let mut count = 0_u32;
        for &member in &buffer.members {
            let global = &program.globals[member];
            let ty = global.variable.ty;
            count = count.saturating_add(self.types.summary(ty).fields.max(1));
            if !self.fits(ty, 0) || count > limits::REFLECTED_FIELDS {
                return None;
            }
            // Only the variables of `$Globals` keep their namespaces.
            let name = if id == BufferId::GLOBALS {
                &global.variable.name
            } else {
                unqualified(&global.variable.name)
            };
            fields.extend(self.field(name, ty, self.unit.bindings.offsets[member]));
        }
        Some(self.define(std::slice::from_ref(&buffer.name), size, fields))
    }

    fn object(&mut self, name: &str, object: Object) -> Option<TypeId> {
        let kind = object.kind.resource_kind()?;
        let element = object.element;
        if !self.fits(element, 0) {
            return None;
        }
        let program = self.unit.program;
        let class_name = || {
            let element = clang_name(program, element);
            format!("class.{}", instance_name(object.kind.name(), &element))
        };
        let (struct_name, field_name) = match kind {
            ResourceKind::CBuffer | ResourceKind::TBuffer => (name.into(), name),
            ResourceKind::StructuredBuffer => (class_name(), "h"),
            _ if kind.is_typed() => return self.typed(class_name(), element),
            _ => return None,
        };
        let size = self.unit.rows.size(self.types, element);
        let field = self.field(field_name, element, 0)?;
        Some(self.define(&[struct_name], size, vec![field]))
    }

    /// A texel that is a struct or a matrix is one vector to its handle, but must not be reflected
    /// as a vector.
    fn typed(&mut self, name: String, element: Type) -> Option<TypeId> {
        let shape = element.numeric().map(|numeric| numeric.shape);
        if matches!(shape, Some(Shape::Scalar | Shape::Vector(_))) {
            return None;
        }
        let (texel, annotation) = self.field("h", element, 0)?;
        let texel = match self.module.types.lanes(texel) {
            Some(_) => self.module.types.literal_struct(&[texel], false),
            None => texel,
        };
        let size = self.unit.rows.size(self.types, element);
        Some(self.define(&[name], size, vec![(texel, annotation)]))
    }

    /// `None` for a resource, which takes no room.
    fn field(&mut self, name: &str, ty: Type, offset: u64) -> Option<Field> {
        let mut annotation = FieldAnnotation {
            name: Some(self.module.symbols.intern(name)),
            offset: offset as u32,
            ..FieldAnnotation::default()
        };
        let innermost = self.types.innermost(ty);
        if let Some(numeric) = innermost.numeric() {
            annotation.component_type = Some(match innermost {
                Type::Enum(id, _) if self.types.enums[id].is_stored_unsigned => ComponentType::U32,
                _ => component_type(numeric),
            });
            match numeric.shape {
                Shape::Scalar => {}
                Shape::Vector(length) => annotation.vector_length = Some(length.into()),
                Shape::Matrix(rows, columns) => {
                    annotation.matrix = Some(Matrix {
                        rows: rows.into(),
                        columns: columns.into(),
                        is_row_major: numeric.order == MatrixOrder::RowMajor,
                    })
                }
            }
        }
        Some((self.host_type(ty)?, annotation))
    }

    /// The type as the application holds it.
    fn host_type(&mut self, ty: Type) -> Option<TypeId> {
        if let Some(numeric) = ty.numeric() {
            let types = &mut self.module.types;
            let scalar = scalar_type(numeric.scalar.in_buffer());
            let (count, length) = numeric.stored_vectors();
            return Some(match (numeric.shape, count) {
                (Shape::Scalar, _) => scalar,
                (_, 1) => types.vector(scalar, length.into()),
                _ => {
                    let vector = types.vector(scalar, length.into());
                    types.array(vector, count.into())
                }
            });
        }
        match ty {
            Type::Array(id) => {
                let element = self.host_type(self.types[id].element)?;
                let length = self.types[id].length.unwrap_or(0);
                Some(self.module.types.array(element, length.into()))
            }
            Type::Struct(id) => Some(self.structure(id).0),
            _ => None,
        }
    }

    fn structure(&mut self, id: StructId) -> (TypeId, bool) {
        if let Some(&known) = self.structs.get(&id) {
            return known;
        }
        let definition = &self.types[id];
        let fields = self.struct_fields(id);
        let differs = |&slot: &Type| self.differs_from_registers(slot);
        let is_rearranged =
            !self.unit.options.has_16_bit_types && definition.slots.iter().any(differs);
        // Microsoft's reflection takes the struct's name from this one, by trimming letters off it.
        // The first spelling is DXC's, and so gives the same; a variable's type may have taken it.
        let name = clang_name(self.unit.program, Type::Struct(id));
        let keyword = if definition.is_class {
            "class"
        } else {
            "struct"
        };
        let prefix = if is_rearranged { "hostlayout." } else { "" };
        let names = [
            format!("{prefix}{keyword}.{name}"),
            format!("hostlayout.struct.{name}"),
        ];
        let size = self.unit.rows.size(self.types, Type::Struct(id));
        let made = (self.define(&names, size, fields), is_rearranged);
        self.structs.insert(id, made);
        made
    }

    /// Whether DXC holds the type in another form in a buffer. Its structs have been made.
    fn differs_from_registers(&self, ty: Type) -> bool {
        match self.types.innermost(ty) {
            Type::Struct(id) => self.structs.get(&id).is_some_and(|&(_, differs)| differs),
            other => other.numeric().is_none_or(|numeric| {
                matches!(numeric.shape, Shape::Matrix(..)) || numeric.scalar.is_minimum_precision()
            }),
        }
    }

    fn struct_fields(&mut self, id: StructId) -> Vec<Field> {
        let types = self.types;
        let mut fields: Vec<Field> = Vec::new();
        for field in &types[id].fields {
            let is_empty_base = field.is_base && types.components(field.ty) == 0;
            if is_empty_base || field.bits.is_some_and(|bits| bits.width == 0) {
                continue;
            }
            let offset = self.unit.rows.slot_offset(types, id, field.slot);
            let Some((ty, mut annotation)) = self.field(&field.name, field.ty, offset) else {
                continue;
            };
            let Some(bits) = field.bits else {
                fields.push((ty, annotation));
                continue;
            };
            if bits.starts_integer() {
                let integer = FieldAnnotation {
                    name: None,
                    ..annotation.clone()
                };
                fields.push((ty, integer));
            }
            annotation.offset = bits.shift;
            annotation.bit_width = Some(bits.width);
            if let Some((_, integer)) = fields.last_mut() {
                integer.bit_fields.push(annotation);
            }
        }
        fields
    }

    /// Makes and annotates a struct, under the first of `names` that is free or means the same.
    fn define(&mut self, names: &[String], size: u64, fields: Vec<Field>) -> TypeId {
        let (field_types, fields): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        let annotation = StructAnnotation {
            size: size as u32,
            fields,
            template_arguments: None,
        };
        let mut candidates = names.iter().cloned();
        loop {
            let name = candidates.next().unwrap_or_else(|| {
                let suffix = self.next_suffixes.entry(names[0].clone()).or_default();
                *suffix += 1;
                format!("{}.{}", names[0], *suffix - 1)
            });
            let name = self.module.symbols.intern(name);
            let made =
                (self.annotations).define(self.module, name, &field_types, false, &annotation);
            if let Some(ty) = made {
                return ty;
            }
        }
    }
}

fn component_type(numeric: Numeric) -> ComponentType {
    use ComponentType as Is;
    let scalar = numeric.scalar.concrete();
    let by_width = |narrow, plain, wide| match scalar.bits() {
        16 => narrow,
        32 => plain,
        _ => wide,
    };
    match (scalar.kind(), numeric.norm) {
        _ if scalar == Scalar::PackedI8 => Is::PackedS8x32,
        _ if scalar == Scalar::PackedU8 => Is::PackedU8x32,
        (ScalarKind::Bool, _) => Is::I1,
        (ScalarKind::Signed, _) => by_width(Is::I16, Is::I32, Is::I64),
        (ScalarKind::Unsigned, _) => by_width(Is::U16, Is::U32, Is::U64),
        (ScalarKind::Float, Norm::None) => by_width(Is::F16, Is::F32, Is::F64),
        (ScalarKind::Float, Norm::Signed) => by_width(Is::SNormF16, Is::SNormF32, Is::SNormF64),
        (ScalarKind::Float, Norm::Unsigned) => by_width(Is::UNormF16, Is::UNormF32, Is::UNormF64),
    }
}
