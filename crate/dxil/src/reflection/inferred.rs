//! The symbols' types and their annotations where the front end states none: what follows from the
//! type of a handle.
//!
//! LLVM's IR has the offsets and the shapes of members. It has no names of fields and no signs, and
//! its matrices are arrays, so the annotations have none of those either. What annotations cannot
//! describe is left out.

use ir::{Module, Symbol, Type, TypeId};
use rustc_hash::FxHashMap;

use super::annotations::{Annotations, FieldAnnotation, StructAnnotation};
use super::tree::hlsl_name;
use crate::analysis::resources::{Contents, ROW};
use crate::resource::{ComponentType, ResourceKind};
use crate::shader_model::uses_native_16_bit;

/// A type as a symbol holds it: without padding, and without `dx.Layout`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Described {
    ty: TypeId,
    /// Its bytes as reflection works them out, which is by DXIL's data layout or in rows.
    size: u64,
    alignment: u64,
    /// Its bytes in a cbuffer.
    size_in_rows: u64,
}

/// A field with its offset and its name.
type Placed = (Described, u64, Option<Symbol>);

pub struct Inference<'a> {
    module: &'a mut Module,
    annotations: &'a mut Annotations,
    contents: Contents,
    is_in_rows: bool,
    has_native_16_bit: bool,
    known: FxHashMap<TypeId, Option<Described>>,
}

impl<'a> Inference<'a> {
    /// For a buffer of this kind that holds `ty`.
    pub fn new(
        module: &'a mut Module,
        annotations: &'a mut Annotations,
        ty: TypeId,
        kind: ResourceKind,
    ) -> Inference<'a> {
        Inference {
            contents: Contents::new(module, ty, kind),
            is_in_rows: kind.has_rows(),
            has_native_16_bit: uses_native_16_bit(module),
            module,
            annotations,
            known: FxHashMap::default(),
        }
    }

    /// The struct `name` whose fields are the variables of a cbuffer.
    pub fn variables(&mut self, name: &str, names: &[Option<Symbol>]) -> Option<TypeId> {
        let fields = self.fields(self.contents.ty(), names)?;
        Some(self.define(Some(name), &fields, false)?.ty)
    }

    /// The struct `name` whose one field is all the contents: an element, or the struct in a
    /// `ConstantBuffer`.
    pub fn wrapper(&mut self, name: &str, field_name: &str) -> Option<TypeId> {
        let inner = self.describe(self.contents.ty())?;
        if !self.is_in_rows && inner.size != self.contents.size() {
            return None;
        }
        let field_name = (!field_name.is_empty()).then(|| self.module.symbols.intern(field_name));
        Some(
            self.define(Some(name), &[(inner, 0, field_name)], false)?
                .ty,
        )
    }

    fn describe(&mut self, ty: TypeId) -> Option<Described> {
        if let Some(&known) = self.known.get(&ty) {
            return known;
        }
        let described = match self.module.types[ty] {
            Type::Array { element, length } => {
                let stride = self.contents.placed_stride(self.module, element);
                self.array(element, length, stride)
            }
            Type::Struct { .. } | Type::Target { .. } => match self.padded_array(ty) {
                Some((element, length, stride)) => self.array(element, length, stride),
                None => self.structure(ty),
            },
            _ => self.numbers(ty),
        };
        self.known.insert(ty, described);
        described
    }

    fn numbers(&self, ty: TypeId) -> Option<Described> {
        let types = &self.module.types;
        let bytes = match types.scalar_bits(types.scalar(ty))? {
            1 if ty == TypeId::I1 && types.size(ty) == 4 => 4,
            16 if self.has_native_16_bit => 2,
            32 => 4,
            64 => 8,
            _ => return None,
        };
        let size = bytes * u64::from(types.lanes(ty).unwrap_or(1));
        Some(Described {
            ty,
            size,
            alignment: bytes,
            size_in_rows: size,
        })
    }

    /// An array whose elements lie `stride` apart, if that is where reflection takes them to lie.
    fn array(&mut self, element: TypeId, length: u64, stride: u64) -> Option<Described> {
        let element = self.describe(element)?;
        let row_stride = element.size_in_rows.checked_next_multiple_of(ROW)?;
        let last_row = row_stride.checked_mul(length.checked_sub(1)?)?;
        let size_in_rows = last_row.checked_add(element.size_in_rows)?;
        let (expected, size) = if self.is_in_rows {
            (row_stride, size_in_rows)
        } else {
            (element.size, element.size.checked_mul(length)?)
        };
        (length == 1 || stride == expected).then(|| Described {
            ty: self.module.types.array(element.ty, length),
            size,
            size_in_rows,
            ..element
        })
    }

    /// From release 22 on, clang spells a cbuffer's `T[N]` as `<{ [N-1 x <{ T, padding }>], T }>`.
    /// This gives `T`, `N` and the stride.
    fn padded_array(&self, ty: TypeId) -> Option<(TypeId, u64, u64)> {
        let types = &self.module.types;
        let (None, &[leading, last]) = (types.struct_name(ty), types.fields(ty)) else {
            return None;
        };
        let Type::Array { element, length } = types[leading] else {
            return None;
        };
        let is_padded = types.fields(element).len() == 2
            && self.contents.fields(self.module, element) == [(last, 0)];
        (is_padded && self.is_in_rows).then_some((
            last,
            length.checked_add(1)?,
            types.size(element),
        ))
    }

    fn structure(&mut self, ty: TypeId) -> Option<Described> {
        let body = self.contents.body(self.module, ty);
        let Type::Struct { name, .. } = self.module.types[body] else {
            return None;
        };
        let fields = self.fields(ty, &[])?;
        let is_packed = !self.is_in_rows && !lie_in_order(&fields, false);
        if is_packed && !lie_in_order(&fields, true) {
            return None;
        }
        let name = name.map(|name| self.module.symbols.text(name).into_owned());
        let name = name.map(|name| format!("hostlayout.struct.{}", hlsl_name(&name)));
        self.define(name.as_deref(), &fields, is_packed)
    }

    /// The fields of a struct that are not padding. In rows each has its own offset, so one that
    /// cannot be described leaves the others in place.
    fn fields(&mut self, ty: TypeId, names: &[Option<Symbol>]) -> Option<Vec<Placed>> {
        let mut fields = Vec::new();
        let all = self.contents.fields(self.module, ty);
        for (index, (field, offset)) in all.into_iter().enumerate() {
            match self.describe(field) {
                Some(field) => fields.push((field, offset, names.get(index).copied().flatten())),
                None if self.is_in_rows => {}
                None => return None,
            }
        }
        Some(fields)
    }

    /// Makes and annotates a struct. It gets a suffix if another has its name.
    fn define(
        &mut self,
        name: Option<&str>,
        fields: &[Placed],
        is_packed: bool,
    ) -> Option<Described> {
        let annotation = self.annotation(fields)?;
        let field_types: Vec<TypeId> = fields.iter().map(|(field, ..)| field.ty).collect();
        let stem = name.unwrap_or("hostlayout.struct.anon");
        let ty = (0..=MOST_SUFFIXES).find_map(|suffix| {
            let name = match suffix {
                0 => self.module.symbols.intern(stem),
                _ => self.module.symbols.intern(format!("{stem}.{suffix}")),
            };
            (self.annotations).define(self.module, name, &field_types, is_packed, &annotation)
        })?;

        let widest = fields.iter().map(|(field, ..)| field.alignment).max();
        let alignment = if is_packed { 1 } else { widest.unwrap_or(1) };
        let size_in_rows = annotation.size.into();
        let size = match fields.last() {
            Some((last, offset, _)) if !self.is_in_rows => offset
                .checked_add(last.size)?
                .checked_next_multiple_of(alignment)?,
            _ => size_in_rows,
        };
        Some(Described {
            ty,
            size,
            alignment,
            size_in_rows,
        })
    }

    /// An annotation's offsets are those in a cbuffer, even for a structured buffer's element.
    fn annotation(&self, fields: &[Placed]) -> Option<StructAnnotation> {
        let types = &self.module.types;
        let mut annotation = StructAnnotation::default();
        for &(field, offset, name) in fields {
            let offset = if self.is_in_rows {
                offset
            } else {
                place_in_rows(field, types.is_aggregate(field.ty), annotation.size.into())
            };
            let end = u32::try_from(offset.checked_add(field.size_in_rows)?).ok()?;
            annotation.size = annotation.size.max(end);
            let innermost = types.innermost_element(field.ty);
            annotation.fields.push(FieldAnnotation {
                name,
                offset: offset as u32,
                component_type: component_type(types.scalar(innermost)),
                vector_length: types.lanes(innermost),
                ..FieldAnnotation::default()
            });
        }
        Some(annotation)
    }
}

/// The most structs of one name. Each new one is compared with all before it.
const MOST_SUFFIXES: u32 = 256;

/// Whether DXIL's data layout puts the fields at their offsets.
fn lie_in_order(fields: &[Placed], is_packed: bool) -> bool {
    let mut end = 0_u64;
    fields.iter().all(|&(field, offset, _)| {
        let start = end.checked_next_multiple_of(if is_packed { 1 } else { field.alignment });
        end = offset.saturating_add(field.size);
        start == Some(offset)
    })
}

/// The first offset from `end` on at which a cbuffer would hold a field.
fn place_in_rows(field: Described, is_aggregate: bool, end: u64) -> u64 {
    let offset = end.next_multiple_of(field.alignment);
    if is_aggregate || (offset % ROW).saturating_add(field.size_in_rows) > ROW {
        offset.next_multiple_of(ROW)
    } else {
        offset
    }
}

/// An `i32` may be an `int`, a `uint` or a `bool`, so it gets no type. Microsoft's reflection takes
/// a member without one to be of 32 bits, so the other widths have to be called unsigned.
fn component_type(scalar: TypeId) -> Option<ComponentType> {
    Some(match scalar {
        TypeId::I1 => ComponentType::I1,
        TypeId::I16 => ComponentType::U16,
        TypeId::I64 => ComponentType::U64,
        TypeId::HALF => ComponentType::F16,
        TypeId::FLOAT => ComponentType::F32,
        TypeId::DOUBLE => ComponentType::F64,
        _ => return None,
    })
}
