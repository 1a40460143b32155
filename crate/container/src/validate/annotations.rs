//! `!dx.typeAnnotations` and `!dx.dxrPayloadAnnotations`: their form, and the layout that they give
//! a cbuffer.

use super::resources::overlaps;
use super::validator::{Place, Validator};
use dxil::reflection::field_tag;
use dxil::{ComponentType, Field, Fields, Program, ResourceClass};
use ir::{Module, Type, TypeId};
use source::Result;
use source::limits;

/// The most members of one cbuffer that are looked at. A cbuffer has space for half as many.
const MEMBERS: usize = 1 << 16;

/// The tags of a template's arguments.
const TYPE_ARGUMENT: u32 = 0;
const INTEGER_ARGUMENT: u32 = 1;

/// When a module's annotations are checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Annotated {
    /// Those of structs are yet to move to STAT. They must be well formed, but Microsoft's
    /// validator will never see their offsets.
    BeforeStripping,
    InProgramPart,
}

#[derive(Clone)]
struct Layout {
    bytes: u32,
    members: Vec<Member>,
}

#[derive(Clone, Copy)]
struct Member {
    offset: u32,
    component_type: ComponentType,
    /// Rows, columns and orientation.
    matrix: Option<[u32; 3]>,
}

impl Validator<'_> {
    pub(super) fn annotations(&mut self, annotated: Annotated) {
        let module = self.module;
        let program = self.program;
        let layouts =
            match read_payloads(module, program).and_then(|()| read_layouts(module, program)) {
                Ok(layouts) => layouts,
                Err(error) => {
                    for diagnostic in error.diagnostics() {
                        self.place = Place::At(diagnostic.span);
                        self.report(diagnostic.code, &diagnostic.message);
                    }
                    return;
                }
            };
        if annotated == Annotated::BeforeStripping {
            return;
        }
        let mut is_checked = vec![false; layouts.len()];
        for cbuffer in program.resources_of(ResourceClass::CBuffer) {
            let Some(ty) = cbuffer
                .declared_type(module)
                .map(|ty| module.types.innermost_element(ty))
            else {
                continue;
            };
            if std::mem::replace(&mut is_checked[ty.index()], true) {
                continue;
            }
            self.place = Place::Resource(cbuffer);
            let mut ranges = Vec::new();
            self.members(&layouts, ty, 0, &mut ranges, &mut { MEMBERS });
            if let Some(&(later, _)) = overlaps(&ranges).first() {
                self.report(
                    "Sm.CBufferOffsetOverlap",
                    &format!("two members overlap at byte {}", ranges[later][1]),
                );
            }
        }
    }

    /// Adds the bytes that the members of struct `ty` take when it starts at `base`, as `[0, first,
    /// last]`.
    fn members(
        &mut self,
        layouts: &[Option<Layout>],
        ty: TypeId,
        base: u32,
        ranges: &mut Vec<[u32; 3]>,
        budget: &mut usize,
    ) {
        let types = &self.module.types;
        let Some(layout) = &layouts[ty.index()] else {
            return;
        };
        for (member, &(mut ty)) in layout.members.iter().zip(types.fields(ty)) {
            let mut count = 1_u32;
            if matches!(types[ty], Type::Array { .. }) && member.offset % 16 != 0 {
                return self.report(
                    "Sm.CBufferArrayOffsetAlignment",
                    "an array must start at a multiple of 16 bytes",
                );
            }
            while let Type::Array { element, length } = types[ty] {
                (ty, count) = (element, count.wrapping_mul(length as u32));
            }
            let bytes = layouts[ty.index()]
                .as_ref()
                .map_or_else(|| self.member_bytes(member, ty), |inner| inner.bytes);
            let stride = bytes.wrapping_add(15) & !15;
            let total = count
                .wrapping_sub(1)
                .wrapping_mul(stride)
                .wrapping_add(bytes);
            let start = base.wrapping_add(member.offset);
            if member.offset.wrapping_add(total) > layout.bytes {
                return self.report(
                    "Sm.CBufferElementOverflow",
                    &format!("the member at byte {start} ends past its struct"),
                );
            }
            for index in 0..if layouts[ty.index()].is_some() {
                count
            } else {
                u32::from(bytes > 0)
            } {
                let Some(left) = budget.checked_sub(1) else {
                    return;
                };
                *budget = left;
                match layouts[ty.index()] {
                    Some(_) => self.members(
                        layouts,
                        ty,
                        start.wrapping_add(index.wrapping_mul(stride)),
                        ranges,
                        budget,
                    ),
                    None => ranges.push([0, start, start.wrapping_add(total).wrapping_sub(1)]),
                }
            }
        }
    }

    /// The size of a member whose type has no layout of its own.
    fn member_bytes(&self, member: &Member, ty: TypeId) -> u32 {
        let component = match member.component_type.bits() {
            64 => 8,
            16 if self.program.has_native_16_bit() => 2,
            _ => 4,
        };
        match (&self.module.types[ty], member.matrix) {
            (Type::Struct { .. }, Some([rows, columns, orientation])) => {
                let (rows, columns) = if orientation == 2 {
                    (columns, rows)
                } else {
                    (rows, columns)
                };
                rows.wrapping_sub(1)
                    .wrapping_mul(16)
                    .wrapping_add(columns.wrapping_mul(4))
            }
            (Type::Struct { .. }, None) => 0,
            _ => component * self.module.types.lanes(ty).unwrap_or(1),
        }
    }
}

/// The struct that an annotation is about, and how many fields it has.
fn annotated_struct(module: &Module, subject: Field) -> Result<(TypeId, usize)> {
    let ty = module.constants[subject.constant()?].ty;
    match &module.types[ty] {
        Type::Struct { fields, .. } => Ok((ty, fields.len())),
        _ => Err(subject.must_be("a struct")),
    }
}

/// By type id.
fn read_layouts(module: &Module, program: &Program) -> Result<Vec<Option<Layout>>> {
    let mut layouts = vec![None; module.types.count()];
    let mut reader = MemberReader {
        budget: limits::NESTING as usize * module.metadata.count(),
    };
    for (index, list) in Fields::named(module, "dx.typeAnnotations", "a list of type annotations")?
        .iter()
        .enumerate()
    {
        let tag = list.int(0)?;
        if index > 1
            || list.count() % 2 == 0
            || (program.dxil_version.at_least(1, 2) && (list.count() < 3 || tag > 1))
        {
            return Err(list
                .error("must be one of at most two, and hold 0 or 1 and then pairs of a subject and its annotation"));
        }
        for at in (1..list.count()).step_by(2) {
            let annotation = list.at(at + 1).node("an annotation")?;
            if tag == 0 {
                let (ty, fields) = annotated_struct(module, list.at(at))?;
                layouts[ty.index()] = Some(reader.layout(annotation, fields)?);
                continue;
            }
            let (_, parameters) = module
                .types
                .signature(module.functions[list.at(at).function()?].ty);
            for parameter in annotation.exactly(parameters.len() + 1)?.all() {
                let parameter = parameter.node("a parameter's annotation")?.exactly(3)?;
                parameter.int(0)?;
                reader.member(parameter.at(1), 0)?;
                parameter
                    .at(2)
                    .node("a list of semantic indices")?
                    .all()
                    .try_for_each(|index| index.int().map(drop))?;
            }
        }
    }
    Ok(layouts)
}

struct MemberReader {
    /// Bit fields that may still be read, since their lists can refer to one another.
    budget: usize,
}

impl MemberReader {
    fn layout(&mut self, annotation: Fields, fields: usize) -> Result<Layout> {
        let fields = if annotation.count() == 1 { 0 } else { fields };
        if annotation.count() == fields + 2 {
            let extras = annotation
                .at(fields + 1)
                .node("a struct's list of properties");
            for (tag, arguments) in extras.map_or(Ok(Vec::new()), |extras| extras.tags())? {
                if tag != 0 {
                    return Err(arguments.unknown_tag(tag));
                }
                for argument in arguments.node("a list of template arguments")?.all() {
                    let argument = argument.node("a template argument")?.exactly(2)?;
                    match argument.int(0)? {
                        TYPE_ARGUMENT => {
                            argument.at(1).constant()?;
                        }
                        INTEGER_ARGUMENT => {
                            argument.int(1)?;
                        }
                        tag => return Err(argument.at(1).unknown_tag(tag)),
                    }
                }
            }
        } else {
            annotation.exactly(fields + 1)?;
        }
        let bytes = annotation.int(0)?;
        let mut members = (1..=fields)
            .map(|at| self.member(annotation.at(at), 0))
            .collect::<Result<Vec<_>>>()?;
        members.truncate(if bytes == 0 { 0 } else { fields });
        Ok(Layout { bytes, members })
    }

    fn member(&mut self, annotation: Field, depth: u32) -> Result<Member> {
        let mut member = Member {
            offset: u32::MAX,
            component_type: ComponentType::Invalid,
            matrix: None,
        };
        for (tag, value) in annotation.node("a field's annotation")?.tags()? {
            match tag {
                field_tag::MATRIX => {
                    member.matrix = Some(
                        value
                            .node("a matrix's annotation")?
                            .exactly(3)?
                            .three_ints()?,
                    )
                }
                field_tag::OFFSET => member.offset = value.int()?,
                field_tag::SEMANTIC | field_tag::NAME => {
                    value.text()?;
                }
                field_tag::COMPONENT_TYPE => {
                    member.component_type =
                        ComponentType::from_number(value.int()?).unwrap_or(ComponentType::Invalid)
                }
                field_tag::INTERPOLATION
                | field_tag::IS_PRECISE
                | field_tag::IS_USED
                | field_tag::BIT_WIDTH
                | field_tag::VECTOR_LENGTH => {
                    value.int()?;
                }
                field_tag::RESOURCE_PROPERTIES => {
                    value.constant()?;
                }
                field_tag::BIT_FIELDS => {
                    for bit_field in value.node("a list of bit fields")?.all() {
                        if self.budget == 0 || depth >= limits::NESTING {
                            return Err(value.must_be("bit fields that do not hold themselves"));
                        }
                        self.budget -= 1;
                        self.member(bit_field, depth + 1)?;
                    }
                }
                _ => return Err(value.unknown_tag(tag)),
            }
        }
        Ok(member)
    }
}

fn read_payloads(module: &Module, program: &Program) -> Result<()> {
    let qualifier_bits = 0x3333;
    for list in Fields::named(
        module,
        "dx.dxrPayloadAnnotations",
        "a list of payload annotations",
    )? {
        if program.model.minor < 6 || list.int(0)? != 0 || list.count() % 2 == 0 {
            return Err(
                list.error("needs shader model 6.6, and must hold 0 and then pairs of a struct and its annotation")
            );
        }
        let (_, fields) = annotated_struct(module, list.at(1))?;
        for field in list
            .at(2)
            .node("a payload's annotation")?
            .exactly(fields)?
            .all()
        {
            for (tag, qualifiers) in field.node("a payload field's annotation")?.tags()? {
                if tag != 0 || qualifiers.int()? & !qualifier_bits != 0 {
                    return Err(qualifiers.must_be("tag 0 and then known access qualifiers"));
                }
            }
        }
    }
    Ok(())
}
