//! Reads the tree of a buffer's members from its symbol's type and the annotations.

use ir::{Module, Symbol, Type, TypeId};
use source::limits;

use super::annotations::{Annotations, FieldAnnotation};
use super::member::{Member, Numbers};
use crate::analysis::resources::ROW;
use crate::{ComponentType, Program, Resource, ResourceKind, Version};

/// The most rows and columns of a matrix.
const MATRIX_SIDE: u32 = 4;

/// What a member counts for [`limits::REFLECTED_BYTES`], besides its names and dimensions.
const BYTES_OF_MEMBER: usize = 128;

/// It takes any module. Annotations that contradict the types give no tree, and so do those past
/// the limit, which all the trees of one reader share.
pub struct TreeReader<'a> {
    module: &'a Module,
    annotations: Annotations,
    has_native_16_bit: bool,
    has_marks_of_use: bool,
    budget: usize,
    /// Whether the buffer being read is laid out in rows, and not by the data layout.
    is_in_rows: bool,
}

impl<'a> TreeReader<'a> {
    pub fn new(module: &'a Module, program: &Program) -> TreeReader<'a> {
        TreeReader {
            module,
            annotations: Annotations::read(module),
            has_native_16_bit: program.has_native_16_bit(),
            // Only the copy in a container's reflection part is sure to have them.
            has_marks_of_use: program.validator_version == Version::new(0, 0),
            budget: limits::REFLECTED_BYTES,
            is_in_rows: false,
        }
    }

    /// The contents of a cbuffer or a tbuffer, or one element of a structured buffer.
    pub fn tree(&mut self, resource: &Resource) -> Option<Member> {
        let module = self.module;
        let kind = resource.properties.kind;
        let symbol = module
            .types
            .innermost_element(resource.declared_type(module)?);
        self.is_in_rows = kind.has_rows();
        let root = if kind.has_rows() {
            let mut root = self.member(symbol, &FieldAnnotation::default(), 0, 0)?;
            root.type_name = if kind == ResourceKind::TBuffer {
                "tbuffer".into()
            } else {
                "cbuffer".into()
            };
            root
        } else if kind == ResourceKind::StructuredBuffer {
            let element = self.fields(symbol)?.1.into_iter().next()?;
            self.member(resource.element_type(module)?, &element, 0, 0)?
        } else {
            return None;
        };
        self.charge(resource.name.len())?;
        Some(Member {
            name: resource.name.clone(),
            ..root
        })
    }

    fn charge(&mut self, bytes: usize) -> Option<()> {
        let left = self.budget.checked_sub(bytes);
        self.budget = left.unwrap_or(0);
        left.map(drop)
    }

    fn text(&mut self, symbol: Option<Symbol>) -> Option<String> {
        let Some(symbol) = symbol else {
            return Some(String::new());
        };
        self.charge(self.module.symbols.bytes(symbol).len())?;
        Some(self.module.symbols.text(symbol).into())
    }

    /// A struct's size in a cbuffer, and the annotations of its fields.
    fn fields(&mut self, ty: TypeId) -> Option<(u32, Vec<FieldAnnotation>)> {
        let count = self.module.types.fields(ty).len();
        if count == 0 {
            return Some((0, Vec::new()));
        }
        if !self.annotations.contains(ty) {
            return None;
        }
        self.charge(count * BYTES_OF_MEMBER)?;
        let annotation = self.annotations.get(self.module, ty)?;
        Some((annotation.size, annotation.fields))
    }

    /// The member of type `ty` that starts at `offset`, within `depth` structs.
    fn member(
        &mut self,
        mut ty: TypeId,
        field: &FieldAnnotation,
        offset: u32,
        depth: u32,
    ) -> Option<Member> {
        let types = &self.module.types;
        let mut member = Member {
            name: self.text(field.name)?,
            offset,
            ..Member::default()
        };
        while let Type::Array { element, length } = types[ty] {
            self.charge(size_of::<u32>())?;
            member.dimensions.push(u32::try_from(length).ok()?);
            ty = element;
        }
        let is_struct = matches!(types[ty], Type::Struct { .. });
        let element_size = if is_struct && field.matrix.is_none() {
            self.add_fields(&mut member, ty, depth)?
        } else {
            let numbers = self.numbers(ty, field)?;
            // A matrix is a struct, one vector, or an array of its vectors.
            let vectors = field.matrix.map_or(1, |matrix| matrix.stored_vectors().0);
            if !is_struct && vectors > 1 && member.dimensions.pop() != Some(vectors) {
                return None;
            }
            member.type_name = self.spelling(numbers);
            member.numbers = Some(numbers);
            numbers.size()
        };
        member.stride = self.padded(element_size)?;
        let mut lengths = member.dimensions.iter();
        let count = lengths.try_fold(1, |count: u32, &length| count.checked_mul(length))?;
        if let Some(others) = count.checked_sub(1) {
            let last_start = member.stride.checked_mul(others)?;
            member.size = last_start.checked_add(element_size)?;
        }
        offset.checked_add(member.size)?;
        Some(member)
    }

    fn padded(&self, size: u32) -> Option<u32> {
        size.checked_next_multiple_of(if self.is_in_rows { ROW as u32 } else { 1 })
    }

    /// Gives `parent` the name and the fields of the struct `ty`, and returns the struct's size.
    fn add_fields(&mut self, parent: &mut Member, ty: TypeId, depth: u32) -> Option<u32> {
        if depth >= limits::NESTING {
            return None;
        }
        let types = &self.module.types;
        parent.type_name = hlsl_name(&self.text(types.struct_name(ty))?).into();
        let (size_in_rows, fields) = self.fields(ty)?;
        let has_marks = depth == 0 && self.is_in_rows && self.has_marks_of_use;
        for (index, (&field_type, field)) in (0..).zip(types.fields(ty).iter().zip(&fields)) {
            if self.is_object(field_type, field) {
                continue;
            }
            let within = if self.is_in_rows {
                field.offset
            } else {
                u32::try_from(types.member_offset(ty, index)).ok()?
            };
            let offset = parent.offset.checked_add(within)?;
            // An integer that holds bit fields is listed as those.
            for bits in &field.bit_fields {
                self.charge(BYTES_OF_MEMBER)?;
                let member = self.member(field_type, bits, offset, depth + 1)?;
                parent.members.push(member);
            }
            if field.bit_fields.is_empty() {
                let mut member = self.member(field_type, field, offset, depth + 1)?;
                // A cbuffer is only there if it is used, so its only variable has no mark.
                member.is_used = has_marks.then_some(field.is_used || fields.len() == 1);
                parent.members.push(member);
            }
        }
        let size = if self.is_in_rows {
            size_in_rows
        } else {
            u32::try_from(types.size(ty)).ok()?
        };
        let end = parent.offset.checked_add(size)?;
        let lies_within = |member: &Member| member.offset + member.size <= end;
        parent.members.iter().all(lies_within).then_some(size)
    }

    /// Whether a field is a resource, or holds nothing else. Such a struct has no annotation.
    fn is_object(&self, ty: TypeId, field: &FieldAnnotation) -> bool {
        let ty = self.module.types.innermost_element(ty);
        let has_fields = !self.module.types.fields(ty).is_empty();
        has_fields && field.matrix.is_none() && !self.annotations.contains(ty)
    }

    fn numbers(&self, ty: TypeId, field: &FieldAnnotation) -> Option<Numbers> {
        let types = &self.module.types;
        let component_type = field
            .component_type
            .filter(|&component| component != ComponentType::Invalid);
        let bits = match component_type {
            Some(component) => component.bits(),
            None => types.int_bits(types.scalar(ty))?,
        };
        let bytes = match bits {
            64 => 8,
            16 if self.has_native_16_bit => 2,
            _ => 4,
        };
        let mut length = types.lanes(ty);
        let (mut vectors, mut lanes) = (1, length.unwrap_or(1));
        if let Some(matrix) = field.matrix {
            length = None;
            (vectors, lanes) = matrix.stored_vectors();
        }
        let most_lanes = field.matrix.map_or(limits::VECTOR_LANES, |_| MATRIX_SIDE);
        let bit_field = field.bit_width.map(|width| [field.offset, width]);
        let is_sound = (1..=MATRIX_SIDE).contains(&vectors)
            && (1..=most_lanes).contains(&lanes)
            && bit_field.is_none_or(|[first, width]| first.saturating_add(width) <= bytes * 8);
        if !is_sound {
            return None;
        }
        Some(Numbers {
            component_type,
            bytes,
            length,
            matrix: field.matrix,
            vector_stride: self.padded(lanes * bytes)?,
            bits: bit_field,
        })
    }

    /// The type as HLSL spells it. An integer of unknown sign is `bits32_t`.
    fn spelling(&self, numbers: Numbers) -> String {
        use ComponentType as Is;
        let by_precision = |native, minimum| {
            if self.has_native_16_bit {
                native
            } else {
                minimum
            }
        };
        let scalar = match numbers.component_type {
            Some(Is::I1) => "bool",
            Some(Is::I16) => by_precision("int16_t", "min16int"),
            Some(Is::U16) => by_precision("uint16_t", "min16uint"),
            Some(Is::I32) => "int",
            Some(Is::U32) => "uint",
            Some(Is::I64) => "int64_t",
            Some(Is::U64) => "uint64_t",
            Some(Is::F16 | Is::SNormF16 | Is::UNormF16) => by_precision("float16_t", "min16float"),
            Some(Is::F32 | Is::SNormF32 | Is::UNormF32) => "float",
            Some(Is::F64 | Is::SNormF64 | Is::UNormF64) => "double",
            Some(Is::PackedS8x32) => "int8_t4_packed",
            Some(Is::PackedU8x32) => "uint8_t4_packed",
            Some(Is::Invalid) | None => &format!("bits{}_t", numbers.bytes * 8),
        };
        match (numbers.matrix, numbers.length) {
            (Some(matrix), _) => format!("{scalar}{}x{}", matrix.rows, matrix.columns),
            (None, Some(length)) => format!("{scalar}{length}"),
            (None, None) => scalar.into(),
        }
    }
}

/// A struct's name without what compilers put before it.
pub(super) fn hlsl_name(name: &str) -> &str {
    ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."]
        .into_iter()
        .fold(name, |name, prefix| {
            name.strip_prefix(prefix).unwrap_or(name)
        })
}
