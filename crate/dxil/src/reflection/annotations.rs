//! `!dx.typeAnnotations`, read and written.
//!
//! ```text
//! !dx.typeAnnotations = !{!0}
//! !0 = !{i32 0, %Frame undef, !1}                      ; 0, then each struct with its annotation
//! !1 = !{i32 4, !2}                                    ; its size in a cbuffer, then each field
//! !2 = !{i32 6, !"time", i32 3, i32 0, i32 7, i32 9}   ; tags and values
//! ```
//!
//! A second list, which starts with 1, annotates functions. It is only handed on.

use ir::{EntitySet, MdId, Module, Symbol, Type, TypeId};
use rustc_hash::FxHashMap;

use crate::ComponentType;
use crate::shader_info::names;

/// What the list of structs starts with.
const STRUCTS: u32 = 0;

/// The tags in the annotation of a field.
pub mod tag {
    pub const MATRIX: u32 = 2;
    pub const OFFSET: u32 = 3;
    pub const SEMANTIC: u32 = 4;
    pub const INTERPOLATION: u32 = 5;
    pub const NAME: u32 = 6;
    pub const COMPONENT_TYPE: u32 = 7;
    pub const IS_PRECISE: u32 = 8;
    pub const IS_USED: u32 = 9;
    pub const RESOURCE_PROPERTIES: u32 = 10;
    pub const BIT_FIELDS: u32 = 11;
    pub const BIT_WIDTH: u32 = 12;
    pub const VECTOR_LENGTH: u32 = 13;
}

const ROW_MAJOR: u32 = 1;
const COLUMN_MAJOR: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub rows: u32,
    pub columns: u32,
    pub is_row_major: bool,
}

impl Matrix {
    /// How many vectors memory holds it as, and their length.
    pub fn stored_vectors(self) -> (u32, u32) {
        if self.is_row_major {
            (self.rows, self.columns)
        } else {
            (self.columns, self.rows)
        }
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct FieldAnnotation {
    pub name: Option<Symbol>,
    /// Where it starts in its struct when that lies in a cbuffer. For a bit field, its first bit.
    pub offset: u32,
    pub component_type: Option<ComponentType>,
    pub matrix: Option<Matrix>,
    pub vector_length: Option<u32>,
    /// Whether the code reads this variable of a cbuffer.
    pub is_used: bool,
    /// The bit fields that share this integer.
    pub bit_fields: Vec<FieldAnnotation>,
    pub bit_width: Option<u32>,
    /// The tags that mean nothing here, such as a semantic, with their values.
    pub others: Vec<(u32, MdId)>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct StructAnnotation {
    /// Its bytes in a cbuffer.
    pub size: u32,
    /// One for each field of the struct.
    pub fields: Vec<FieldAnnotation>,
    pub template_arguments: Option<MdId>,
}

/// The annotations of a module. Each struct's is read when it is asked for.
///
/// It takes any module: what is malformed counts as absent, and is the validator's to report.
#[derive(Default)]
pub struct Annotations {
    /// In the order of the list.
    structs: Vec<TypeId>,
    nodes: FxHashMap<TypeId, MdId>,
    /// The lists that do not annotate structs.
    pub function_lists: Vec<MdId>,
}

impl Annotations {
    pub fn read(module: &Module) -> Annotations {
        let mut annotations = Annotations::default();
        for &list in module.named_operands(names::TYPE_ANNOTATIONS) {
            match module.metadata.operands(list) {
                Some([kind, pairs @ ..]) if int(module, *kind) == Some(STRUCTS) => {
                    for pair in pairs.chunks_exact(2) {
                        let subject = pair[0].and_then(|id| module.metadata.as_constant(id));
                        if let (Some(subject), Some(node)) = (subject, pair[1]) {
                            annotations.insert(module.constants[subject].ty, node);
                        }
                    }
                }
                _ => annotations.function_lists.push(list),
            }
        }
        annotations
    }

    pub fn has_structs(&self) -> bool {
        !self.structs.is_empty()
    }

    pub fn contains(&self, ty: TypeId) -> bool {
        self.nodes.contains_key(&ty)
    }

    pub fn get(&self, module: &Module, ty: TypeId) -> Option<StructAnnotation> {
        let [size, rest @ ..] = module.metadata.operands(*self.nodes.get(&ty)?)? else {
            return None;
        };
        let (fields, extra) = rest.split_at_checked(module.types.fields(ty).len())?;
        let fields = fields.iter().map(|&node| read_field(module, node?, true));
        Some(StructAnnotation {
            size: int(module, *size)?,
            fields: fields.collect::<Option<_>>()?,
            template_arguments: extra.first().copied().flatten(),
        })
    }

    pub fn set(&mut self, module: &mut Module, ty: TypeId, annotation: &StructAnnotation) {
        let mut operands = vec![Some(module.md_i32(annotation.size))];
        let fields = annotation.fields.iter();
        operands.extend(fields.map(|field| Some(write_field(module, field))));
        operands.extend(annotation.template_arguments.map(Some));
        self.insert(ty, module.metadata.node(&operands));
    }

    /// The struct `name` with these fields and this annotation, unless another has the name.
    pub fn define(
        &mut self,
        module: &mut Module,
        name: Symbol,
        fields: &[TypeId],
        is_packed: bool,
        annotation: &StructAnnotation,
    ) -> Option<TypeId> {
        let wanted = Type::Struct {
            name: Some(name),
            fields: fields.into(),
            is_packed,
            is_opaque: false,
        };
        let ty = match module.types.find_struct(name) {
            Some(other) if module.types[other] != wanted => return None,
            Some(other) => other,
            None => module.types.define_struct(name, fields, is_packed),
        };
        if self.contains(ty) {
            return (self.get(module, ty).as_ref() == Some(annotation)).then_some(ty);
        }
        // As in DXC, a struct without fields has no annotation.
        if !fields.is_empty() {
            self.set(module, ty, annotation);
        }
        Some(ty)
    }

    fn insert(&mut self, ty: TypeId, node: MdId) {
        if self.nodes.insert(ty, node).is_none() {
            self.structs.push(ty);
        }
    }

    /// Forgets the structs that no type of `roots` holds.
    pub fn retain_held_by(&mut self, module: &Module, mut roots: Vec<TypeId>) {
        let mut held = EntitySet::new();
        while let Some(ty) = roots.pop() {
            if held.insert(ty) {
                roots.extend(module.types.children(ty));
            }
        }
        self.structs.retain(|&ty| held.contains(ty));
        self.nodes.retain(|&ty, _| held.contains(ty));
    }

    /// The operands of `!dx.typeAnnotations`.
    pub fn lists(&self, module: &mut Module) -> Vec<MdId> {
        let mut operands = vec![Some(module.md_i32(STRUCTS))];
        for &ty in &self.structs {
            let subject = module.const_undef(ty);
            operands.extend([Some(module.md_constant(subject)), Some(self.nodes[&ty])]);
        }
        let structs = self.has_structs().then(|| module.metadata.node(&operands));
        let functions = self.function_lists.iter().copied();
        structs.into_iter().chain(functions).collect()
    }

    /// Replaces `!dx.typeAnnotations`.
    pub fn write(&self, module: &mut Module) {
        match self.lists(module) {
            lists if lists.is_empty() => module.remove_named_metadata(names::TYPE_ANNOTATIONS),
            lists => module.set_named_metadata(names::TYPE_ANNOTATIONS, lists),
        }
    }
}

fn int(module: &Module, operand: Option<MdId>) -> Option<u32> {
    Some(module.md_as_int(operand?)? as u32)
}

/// The most operands of a field's node, and the most bit fields in one integer. Many structs can
/// share one node, so its size multiplies.
const LONGEST_LIST: usize = 64;

fn short_list(module: &Module, node: MdId) -> Option<&[Option<MdId>]> {
    let operands = module.metadata.operands(node);
    operands.filter(|operands| operands.len() <= LONGEST_LIST)
}

fn read_field(module: &Module, node: MdId, may_have_bits: bool) -> Option<FieldAnnotation> {
    let mut field = FieldAnnotation::default();
    for pair in short_list(module, node)?.chunks_exact(2) {
        let value = pair[1]?;
        let number = int(module, pair[1]);
        match int(module, pair[0])? {
            tag::NAME => field.name = Some(module.metadata.as_string(value)?),
            tag::OFFSET => field.offset = number?,
            tag::COMPONENT_TYPE => field.component_type = ComponentType::from_number(number?),
            tag::MATRIX => field.matrix = Some(read_matrix(module, value)?),
            tag::VECTOR_LENGTH => field.vector_length = Some(number?),
            tag::IS_USED => field.is_used = number? != 0,
            tag::BIT_WIDTH => field.bit_width = Some(number?),
            tag::BIT_FIELDS if may_have_bits && field.bit_fields.is_empty() => {
                for &node in short_list(module, value)? {
                    field.bit_fields.push(read_field(module, node?, false)?);
                }
            }
            other => field.others.push((other, value)),
        }
    }
    Some(field)
}

fn read_matrix(module: &Module, node: MdId) -> Option<Matrix> {
    let &[rows, columns, order] = module.metadata.operands(node)? else {
        return None;
    };
    Some(Matrix {
        rows: int(module, rows)?,
        columns: int(module, columns)?,
        is_row_major: int(module, order)? == ROW_MAJOR,
    })
}

/// Writes the tags in DXC's order.
fn write_field(module: &mut Module, field: &FieldAnnotation) -> MdId {
    let name = field.name.map(ir::Metadata::String);
    let name = name.map(|name| module.metadata.intern(name));
    let matrix = field.matrix.map(|matrix| write_matrix(module, matrix));
    let is_used = field.is_used.then(|| module.md_int(TypeId::I1, 1));
    let bit_fields: Vec<_> = field
        .bit_fields
        .iter()
        .map(|bits| Some(write_field(module, bits)))
        .collect();
    let bit_fields = (!bit_fields.is_empty()).then(|| module.metadata.node(&bit_fields));
    let mut number = |number: Option<u32>| number.map(|number| module.md_i32(number));
    let component_type = field.component_type.map(|ty| ty as u32);
    let known = [
        (tag::NAME, name),
        (tag::MATRIX, matrix),
        (tag::OFFSET, number(Some(field.offset))),
        (tag::COMPONENT_TYPE, number(component_type)),
        (tag::IS_USED, is_used),
        (tag::BIT_FIELDS, bit_fields),
        (tag::BIT_WIDTH, number(field.bit_width)),
        (tag::VECTOR_LENGTH, number(field.vector_length)),
    ];
    let given = known
        .into_iter()
        .filter_map(|(tag, value)| Some((tag, value?)));
    let mut operands = smallvec::SmallVec::<[_; 12]>::new();
    for (tag, value) in given.chain(field.others.iter().copied()) {
        operands.extend([Some(module.md_i32(tag)), Some(value)]);
    }
    module.metadata.node(&operands)
}

fn write_matrix(module: &mut Module, matrix: Matrix) -> MdId {
    let order = if matrix.is_row_major {
        ROW_MAJOR
    } else {
        COLUMN_MAJOR
    };
    let operands = [matrix.rows, matrix.columns, order].map(|number| Some(module.md_i32(number)));
    module.metadata.node(&operands)
}
