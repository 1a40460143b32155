//! The debug types of variables, under DXC's names. Their offsets are those of the variable's memory.

use dxil::ResourceKind;
use ir::debug::Argument::{self, Node, Number, String, Word};
use ir::{MdId, TypeId};
use source::Span;

use super::generator::Generator;
use super::place::Space;
use super::types::{scalar_type, stored_scalar};
use crate::options::MatrixOrder;
use crate::types::numeric::{Numeric, Shape};
use crate::types::scalar::Scalar;
use crate::types::table::{Array, StructId, Type};

/// A part of a vector, a matrix or a struct. Its offset and size are in bits.
struct Member<'a> {
    name: &'a str,
    ty: Option<MdId>,
    offset: u64,
    size: u64,
    is_base: bool,
}

impl Generator<'_, '_> {
    /// The type of a variable in memory. `None` for `void`.
    pub fn debug_type(&mut self, ty: Type) -> Option<MdId> {
        if let Some(&known) = self.unit.debug.as_ref()?.types.get(&ty) {
            return known;
        }
        let node = match (ty, ty.numeric()) {
            (_, Some(numeric)) => Some(self.numeric_debug_type(numeric)),
            (Type::Array(id), _) => Some(self.array_debug_type(ty, self.types[id])),
            (Type::Struct(id), _) => Some(self.struct_debug_type(id)),
            (Type::Object(_), _) => {
                let name = self.types.name(ty);
                let size = self.bits_of(ty);
                Some(self.composite("DW_TAG_class_type", &name, Span::NONE, size, &[], None))
            }
            _ => None,
        };
        self.unit.debug.as_mut()?.types.insert(ty, node);
        node
    }

    /// The type of a number in a register, which holds a matrix row by row.
    pub fn register_debug_type(&mut self, ty: Type) -> Option<MdId> {
        Some(self.numeric_debug_type(Numeric {
            order: MatrixOrder::RowMajor,
            ..ty.numeric()?
        }))
    }

    /// An IR type with the layout of a variable. It has no named structs, since a name that debug
    /// information took would change the program's.
    fn layout_type(&mut self, ty: Type) -> TypeId {
        let known = self.unit.debug.as_ref().and_then(|it| it.layouts.get(&ty));
        if let Some(&known) = known {
            return known;
        }
        let layout = match (ty, ty.numeric()) {
            (_, Some(numeric)) => {
                let scalar = scalar_type(stored_scalar(numeric.scalar, Space::Private));
                self.builder
                    .module
                    .types
                    .array(scalar, numeric.lanes().into())
            }
            (Type::Array(id), _) => {
                let element = self.layout_type(self.types[id].element);
                let length = self.types[id].length.unwrap_or(0);
                self.builder.module.types.array(element, length.into())
            }
            (Type::Struct(id), _) => {
                let slots = self.types[id].slots.iter();
                let fields: Vec<_> = slots.map(|&slot| self.layout_type(slot)).collect();
                self.builder.module.types.literal_struct(&fields, false)
            }
            // All handles have one size.
            (Type::Object(id), _) if self.types[id].kind.resource_kind().is_some() => {
                self.constant_buffer_type(ResourceKind::CBuffer, 0)
            }
            _ => TypeId::I32,
        };
        if let Some(debug) = &mut self.unit.debug {
            debug.layouts.insert(ty, layout);
        }
        layout
    }

    fn bits_of(&mut self, ty: Type) -> u64 {
        let stored = self.layout_type(ty);
        self.builder.module.types.size(stored).saturating_mul(8)
    }

    fn scalar_debug_type(&mut self, scalar: Scalar) -> (MdId, &'static str, u64) {
        let scalar = scalar.concrete();
        let encoding = match scalar {
            Scalar::Bool => "DW_ATE_boolean",
            _ if scalar.is_float() => "DW_ATE_float",
            _ if scalar.is_signed() => "DW_ATE_signed",
            _ => "DW_ATE_unsigned",
        };
        let name = match scalar {
            Scalar::U32 => "unsigned int",
            _ => scalar.name(),
        };
        let module = &mut *self.builder.module;
        let bits = module
            .types
            .size(scalar_type(stored_scalar(scalar, Space::Private)))
            * 8;
        let fields = [
            ("name", String(name)),
            ("size", Number(bits)),
            ("align", Number(bits)),
            ("encoding", Word(encoding)),
        ];
        (module.debug_node("DIBasicType", &fields), name, bits)
    }

    /// A vector or a matrix is a class with a member for each lane, under a name such as `float3`.
    fn numeric_debug_type(&mut self, numeric: Numeric) -> MdId {
        let (element, element_name, bits) = self.scalar_debug_type(numeric.scalar);
        let (class, counts) = match numeric.shape {
            Shape::Scalar => return element,
            Shape::Vector(length) => (
                format!("vector<{element_name}, {length}>"),
                vec![("element_count", length)],
            ),
            Shape::Matrix(rows, columns) => (
                format!("matrix<{element_name}, {rows}, {columns}>"),
                vec![("row_count", rows), ("col_count", columns)],
            ),
        };
        let lane_name = |lane: u8| match numeric.shape {
            Shape::Matrix(_, columns) => format!("_{}{}", lane / columns + 1, lane % columns + 1),
            _ => "xyzw"[usize::from(lane % 4)..][..1].into(),
        };
        let names: Vec<_> = (0..numeric.lanes()).map(lane_name).collect();
        let position = |lane| {
            let ((vector, within), (_, length)) =
                (numeric.stored_position(lane), numeric.stored_vectors());
            vector * length + within
        };
        let member = |lane: u8| Member {
            name: &names[usize::from(lane)],
            ty: Some(element),
            offset: u64::from(position(lane)) * bits,
            size: bits,
            is_base: false,
        };
        let mut members: Vec<_> = (0..numeric.lanes()).map(member).collect();
        members.sort_by_key(|member| member.offset);
        let parameters = Some(self.template_parameters(element, &counts));
        let size = bits * u64::from(numeric.lanes());
        let class = self.composite(
            "DW_TAG_class_type",
            &class,
            Span::NONE,
            size,
            &members,
            parameters,
        );
        let name = self.types.name(numeric.into());
        let fields = [
            ("tag", Word("DW_TAG_typedef")),
            ("name", String(&name)),
            ("baseType", class.into()),
        ];
        self.builder.module.debug_node("DIDerivedType", &fields)
    }

    fn template_parameters(&mut self, element: MdId, counts: &[(&str, u8)]) -> MdId {
        let (int, ..) = self.scalar_debug_type(Scalar::I32);
        let module = &mut *self.builder.module;
        let fields = [("name", String("element")), ("type", element.into())];
        let mut parameters = vec![Some(module.debug_node("DITemplateTypeParameter", &fields))];
        for &(name, count) in counts {
            let value = module.md_i32(count.into());
            let fields = [
                ("name", String(name)),
                ("type", int.into()),
                ("value", value.into()),
            ];
            parameters.push(Some(module.debug_node("DITemplateValueParameter", &fields)));
        }
        module.metadata.node(&parameters)
    }

    /// An array of arrays is one type with several ranges.
    fn array_debug_type(&mut self, ty: Type, outermost: Array) -> MdId {
        let element = self.debug_type(self.types.innermost(ty));
        let size = self.bits_of(ty);
        let module = &mut *self.builder.module;
        let inner = |array: &Array| self.types.as_array(array.element);
        let mut ranges = Vec::new();
        for array in std::iter::successors(Some(outermost), inner) {
            let count = array.length.map_or(Word("-1"), |it| Number(it.into()));
            ranges.push(Some(module.debug_node("DISubrange", &[("count", count)])));
        }
        let fields = [
            ("tag", Word("DW_TAG_array_type")),
            ("baseType", Node(element)),
            ("size", Number(size)),
            ("elements", module.metadata.node(&ranges).into()),
        ];
        module.debug_node("DICompositeType", &fields)
    }

    fn struct_debug_type(&mut self, id: StructId) -> MdId {
        let definition = &self.types[id];
        let stored = self.layout_type(Type::Struct(id));
        let mut members = Vec::new();
        for field in &definition.fields {
            if field.bits.is_some_and(|bits| bits.width == 0) {
                continue;
            }
            let start = self
                .builder
                .module
                .types
                .member_offset(stored, field.slot.into());
            let (shift, size) = match field.bits {
                Some(bits) => (bits.shift.into(), bits.width.into()),
                None => (0, self.bits_of(field.ty)),
            };
            members.push(Member {
                name: &field.name,
                ty: self.debug_type(field.ty),
                offset: start.saturating_mul(8).saturating_add(shift),
                size,
                is_base: field.is_base,
            });
        }
        let size = self.bits_of(Type::Struct(id));
        let (name, span) = (&definition.name, definition.span);
        self.composite("DW_TAG_structure_type", name, span, size, &members, None)
    }

    fn composite(
        &mut self,
        tag: &str,
        name: &str,
        span: Span,
        size: u64,
        members: &[Member],
        parameters: Option<MdId>,
    ) -> MdId {
        let module = &mut *self.builder.module;
        let place = self
            .unit
            .debug
            .as_ref()
            .map(|it| it.file_and_line(module, span));
        let mut elements = Vec::new();
        for member in members {
            let (tag, name): (_, Argument) = if member.is_base {
                ("DW_TAG_inheritance", Node(None))
            } else {
                ("DW_TAG_member", String(member.name))
            };
            let fields = [
                ("tag", Word(tag)),
                ("name", name),
                ("baseType", member.ty.map_or(Word("null"), Argument::from)),
                ("size", Number(member.size)),
                ("offset", Number(member.offset)),
            ];
            elements.push(Some(module.debug_node("DIDerivedType", &fields)));
        }
        let fields = [
            ("tag", Word(tag)),
            ("name", String(name)),
            ("file", Node(place.map(|(file, _)| file))),
            ("line", Number(place.map_or(0, |(_, line)| line.into()))),
            ("size", Number(size)),
            ("elements", module.metadata.node(&elements).into()),
            ("templateParams", Node(parameters)),
        ];
        module.debug_node("DICompositeType", &fields)
    }
}
