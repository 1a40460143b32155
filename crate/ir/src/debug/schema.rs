//! LLVM 3.7's debug nodes as one table, and the translation between a node's fields and the
//! operands of its bitcode record.

use source::{Code, Result, fail};

use super::dwarf::{self, ENCODINGS, FLAGS, LANGUAGES, OPERATIONS, TAGS, VIRTUALITIES, Vocabulary};
use crate::ids::{MdId, Symbol};
use crate::metadata::{MdField, Metadata};
use crate::module::Module;

/// One kind of node, such as `!DIFile`.
pub struct Kind {
    pub name: &'static str,
    /// The code of its record in bitcode.
    pub code: u32,
    /// In the order of the record. An expression has none, since its operands have no labels.
    pub fields: &'static [Field],
}

pub struct Field {
    pub label: &'static str,
    pub form: Form,
    /// Whether text must state it.
    pub is_required: bool,
    /// The number that it has if it is not stated.
    default: u8,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// A number of so many bits.
    Unsigned(u8),
    Signed,
    /// A signed number, which the record holds with its sign in the lowest bit.
    Folded,
    Bool,
    Word(&'static Vocabulary),
    Flags,
    String,
    Reference(Target),
}

/// What a field may refer to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// Any metadata.
    Any,
    /// A type or a scope, or the string that identifies one.
    Entity,
    /// A subprogram or a lexical block. It cannot be null.
    LocalScope,
    Location,
    File,
    /// A plain node.
    List,
    Constant,
}

/// One operand of a record.
#[derive(Clone, Copy)]
pub enum Operand {
    Number(u64),
    Null,
    String(Symbol),
    Node(MdId),
}

const fn field(label: &'static str, form: Form) -> Field {
    Field {
        label,
        form,
        is_required: false,
        default: 0,
    }
}

const fn to(label: &'static str, target: Target) -> Field {
    field(label, Form::Reference(target))
}

const fn kind(name: &'static str, code: u32, fields: &'static [Field]) -> Kind {
    Kind { name, code, fields }
}

impl Field {
    const fn required(self) -> Field {
        Field {
            is_required: true,
            ..self
        }
    }

    const fn or(self, default: u8) -> Field {
        Field { default, ..self }
    }
}

const TAG: Field = field("tag", Form::Word(&TAGS));
const NAME: Field = field("name", Form::String);
const LINKAGE_NAME: Field = field("linkageName", Form::String);
const FILE: Field = to("file", Target::File);
const LINE: Field = field("line", Form::Unsigned(32));
const COLUMN: Field = field("column", Form::Unsigned(16));
const SCOPE: Field = to("scope", Target::Entity);
const LOCAL_SCOPE: Field = to("scope", Target::LocalScope).required();
const TYPE: Field = to("type", Target::Entity);
const BASE_TYPE: Field = to("baseType", Target::Entity);
const SIZE: Field = field("size", Form::Unsigned(64));
const ALIGN: Field = field("align", Form::Unsigned(64));
const OFFSET: Field = field("offset", Form::Unsigned(64));
const FLAG_SET: Field = field("flags", Form::Flags);
const IS_LOCAL: Field = field("isLocal", Form::Bool);
const IS_DEFINITION: Field = field("isDefinition", Form::Bool).or(1);
const IS_OPTIMIZED: Field = field("isOptimized", Form::Bool);
const TEMPLATE_PARAMETERS: Field = to("templateParams", Target::List);
const DECLARATION: Field = to("declaration", Target::Entity);

pub const LOCATION: &str = "DILocation";
pub const EXPRESSION: &str = "DIExpression";
pub const SUBPROGRAM: &str = "DISubprogram";
pub const LOCAL_VARIABLE: &str = "DILocalVariable";
pub const COMPILE_UNIT: &str = "DICompileUnit";

#[rustfmt::skip]
static KINDS: &[Kind] = &[
    kind(LOCATION, 7, &[LINE, COLUMN, LOCAL_SCOPE, to("inlinedAt", Target::Location)]),
    kind("DISubrange", 13, &[
        field("count", Form::Signed).required(), field("lowerBound", Form::Folded),
    ]),
    kind("DIEnumerator", 14, &[field("value", Form::Folded).required(), NAME.required()]),
    kind("DIBasicType", 15, &[
        TAG.or(0x24), NAME, SIZE, ALIGN, field("encoding", Form::Word(&ENCODINGS)),
    ]),
    kind("DIFile", 16, &[
        field("filename", Form::String).required(), field("directory", Form::String).required(),
    ]),
    kind("DIDerivedType", 17, &[
        TAG.required(), NAME, FILE, LINE, SCOPE, BASE_TYPE.required(), SIZE, ALIGN, OFFSET,
        FLAG_SET, to("extraData", Target::Any),
    ]),
    kind("DICompositeType", 18, &[
        TAG.required(), NAME, FILE, LINE, SCOPE, BASE_TYPE, SIZE, ALIGN, OFFSET, FLAG_SET,
        to("elements", Target::List), field("runtimeLang", Form::Word(&LANGUAGES)),
        to("vtableHolder", Target::Entity), TEMPLATE_PARAMETERS, field("identifier", Form::String),
    ]),
    kind("DISubroutineType", 19, &[FLAG_SET, to("types", Target::List).required()]),
    kind(COMPILE_UNIT, 20, &[
        field("language", Form::Word(&LANGUAGES)).required(), FILE.required(),
        field("producer", Form::String), IS_OPTIMIZED, field("flags", Form::String),
        field("runtimeVersion", Form::Unsigned(32)), field("splitDebugFilename", Form::String),
        field("emissionKind", Form::Unsigned(32)), to("enums", Target::List),
        to("retainedTypes", Target::List), to("subprograms", Target::List),
        to("globals", Target::List), to("imports", Target::List), field("dwoId", Form::Unsigned(64)),
    ]),
    kind(SUBPROGRAM, 21, &[
        SCOPE, NAME, LINKAGE_NAME, FILE, LINE, TYPE, IS_LOCAL, IS_DEFINITION,
        field("scopeLine", Form::Unsigned(32)), to("containingType", Target::Entity),
        field("virtuality", Form::Word(&VIRTUALITIES)), field("virtualIndex", Form::Unsigned(32)),
        FLAG_SET, IS_OPTIMIZED, to("function", Target::Constant), TEMPLATE_PARAMETERS, DECLARATION,
        to("variables", Target::List),
    ]),
    kind("DILexicalBlock", 22, &[LOCAL_SCOPE, FILE, LINE, COLUMN]),
    kind("DILexicalBlockFile", 23, &[
        LOCAL_SCOPE, FILE, field("discriminator", Form::Unsigned(32)).required(),
    ]),
    kind("DINamespace", 24, &[SCOPE.required(), FILE, NAME, LINE]),
    kind("DITemplateTypeParameter", 25, &[NAME, TYPE.required()]),
    kind("DITemplateValueParameter", 26, &[
        TAG.or(0x30), NAME, TYPE, to("value", Target::Any).required(),
    ]),
    kind("DIGlobalVariable", 27, &[
        SCOPE, NAME.required(), LINKAGE_NAME, FILE, LINE, TYPE, IS_LOCAL, IS_DEFINITION,
        to("variable", Target::Constant), DECLARATION,
    ]),
    kind(LOCAL_VARIABLE, 28, &[
        TAG.required(), LOCAL_SCOPE, NAME, FILE, LINE, TYPE, field("arg", Form::Unsigned(16)),
        FLAG_SET,
    ]),
    kind(EXPRESSION, 29, &[]),
    kind("DIImportedEntity", 31, &[
        TAG.required(), SCOPE.required(), to("entity", Target::Entity), LINE, NAME,
    ]),
];

impl Kind {
    pub fn named(name: &[u8]) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| kind.name.as_bytes() == name)
    }

    pub fn with_code(code: u32) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| kind.code == code)
    }

    pub fn field(&self, label: &[u8]) -> Option<&'static Field> {
        let mut fields = self.fields.iter();
        fields.find(|field| field.label.as_bytes() == label)
    }

    /// The node for a record's operands. A field with its default is left out, where it may be.
    pub fn decode(&self, module: &mut Module, is_distinct: bool, operands: &[Operand]) -> Metadata {
        let mut fields = Vec::new();
        for (field, &operand) in self.fields.iter().zip(operands) {
            if let Some(value) = field.decode(module, operand) {
                fields.push((Some(module.symbols.intern(field.label)), value));
            }
        }
        if self.name == EXPRESSION {
            fields = spell_expression(module, operands);
        }
        Metadata::Specialized {
            kind: module.symbols.intern(self.name),
            fields: fields.into(),
            is_distinct,
        }
    }
}

fn spell_expression(module: &mut Module, operands: &[Operand]) -> Vec<(Option<Symbol>, MdField)> {
    let mut fields = Vec::new();
    let mut numbers_to_come = 0;
    for &operand in operands {
        let Operand::Number(number) = operand else {
            continue;
        };
        let text = if numbers_to_come == 0 {
            numbers_to_come = dwarf::operand_count(number).unwrap_or(0);
            OPERATIONS.spell(number)
        } else {
            numbers_to_come -= 1;
            number.to_string()
        };
        fields.push((None, MdField::Text(module.symbols.intern(text))));
    }
    fields
}

impl Field {
    fn decode(&self, module: &mut Module, operand: Operand) -> Option<MdField> {
        let text = match (operand, self.form) {
            (Operand::Node(node), _) => return Some(MdField::Node(node)),
            (Operand::String(string), _) => return Some(MdField::String(string)),
            (Operand::Null, _) if !self.is_required => return None,
            (Operand::Null, Form::String) => {
                return Some(MdField::String(module.symbols.intern("")));
            }
            (Operand::Null, _) => "null".into(),
            (Operand::Number(number), _) if number == self.default.into() && !self.is_required => {
                return None;
            }
            (Operand::Number(number), Form::Bool) => (number != 0).to_string(),
            (Operand::Number(number), Form::Signed) => (number as i64).to_string(),
            (Operand::Number(number), Form::Folded) => {
                ((number >> 1) as i64 ^ -((number & 1) as i64)).to_string()
            }
            (Operand::Number(number), Form::Word(words)) => words.spell(number),
            (Operand::Number(number), Form::Flags) => dwarf::spell_flags(number),
            (Operand::Number(number), _) => number.to_string(),
        };
        Some(MdField::Text(module.symbols.intern(text)))
    }

    /// The operand for a value of this field. `None` if the field cannot have that value.
    pub fn encode(&self, module: &Module, value: MdField) -> Option<Operand> {
        match (value, self.form) {
            (MdField::String(string), Form::String) if module.symbols.is(string, "") => {
                Some(Operand::Null)
            }
            (MdField::String(string), Form::String) => Some(Operand::String(string)),
            (MdField::Node(node), Form::Reference(target)) => {
                target.admits(module, node).then_some(Operand::Node(node))
            }
            (MdField::Text(text), Form::Reference(target)) => {
                let is_null = module.symbols.is(text, "null");
                (is_null && target != Target::LocalScope).then_some(Operand::Null)
            }
            (MdField::Text(text), form) => {
                form.number(&module.symbols.text(text)).map(Operand::Number)
            }
            _ => None,
        }
    }

    fn unstated(&self) -> Operand {
        match self.form {
            Form::String | Form::Reference(_) => Operand::Null,
            _ => Operand::Number(self.default.into()),
        }
    }
}

impl Form {
    fn number(self, text: &str) -> Option<u64> {
        let word = |words: &Vocabulary, text: &str| {
            let digits = || text.parse::<u32>().ok().map(u64::from);
            words.number(text).or_else(digits)
        };
        match self {
            Form::Unsigned(bits) => {
                let number: u64 = text.parse().ok()?;
                (number <= u64::MAX >> (64 - bits)).then_some(number)
            }
            Form::Signed => text.parse::<i64>().ok().map(|number| number as u64),
            Form::Folded => {
                let number: i64 = text.parse().ok()?;
                Some((number << 1 ^ number >> 63) as u64)
            }
            Form::Bool => text.parse::<bool>().ok().map(u64::from),
            Form::Word(words) => word(words, text),
            Form::Flags => {
                let mut flags = text.split(" | ");
                flags.try_fold(0, |all, flag| Some(all | word(&FLAGS, flag)?))
            }
            Form::String | Form::Reference(_) => None,
        }
    }

    fn description(self) -> &'static str {
        match self {
            Form::Unsigned(_) | Form::Signed | Form::Folded => "a number in its range",
            Form::Bool => "true or false",
            Form::Word(_) | Form::Flags => "a number, or a keyword of LLVM 3.7",
            Form::String => "a string",
            Form::Reference(Target::Any) => "metadata",
            Form::Reference(Target::Entity) => "a type or a scope",
            Form::Reference(Target::LocalScope) => "a subprogram or a lexical block",
            Form::Reference(Target::Location) => "a !DILocation",
            Form::Reference(Target::File) => "a !DIFile",
            Form::Reference(Target::List) => "a list such as !{}",
            Form::Reference(Target::Constant) => "a constant",
        }
    }
}

impl Target {
    pub fn admits(self, module: &Module, node: MdId) -> bool {
        let is = |kind| module.is_debug_node(node, kind);
        match (self, &module.metadata[node]) {
            (Target::Any, _)
            | (Target::Entity, Metadata::String(_))
            | (Target::List, Metadata::Node { .. })
            | (Target::Constant, Metadata::Constant(_)) => true,
            (Target::Entity, Metadata::Specialized { .. }) => !is(LOCATION) && !is(EXPRESSION),
            (Target::LocalScope, _) => {
                is(SUBPROGRAM) || is("DILexicalBlock") || is("DILexicalBlockFile")
            }
            (Target::Location, _) => is(LOCATION),
            (Target::File, _) => is("DIFile"),
            _ => false,
        }
    }
}

/// The kind of a debug node and the operands of its record, or why LLVM 3.7 has no such node.
pub fn encode(module: &Module, id: MdId) -> Result<(&'static Kind, Vec<Operand>)> {
    let span = module.metadata.span(id);
    let Metadata::Specialized { kind, fields, .. } = &module.metadata[id] else {
        return fail(Code::Metadata, span, "this must be a debug node");
    };
    let name = module.symbols.text(*kind);
    let refuse = |fault: String| fail(Code::Metadata, span, format!("!{name} {fault}"));
    let Some(kind) = Kind::named(name.as_bytes()) else {
        return refuse("is no debug node of LLVM 3.7, which DXIL is".into());
    };
    if kind.name == EXPRESSION {
        return match encode_expression(module, fields) {
            Some(operands) => Ok((kind, operands)),
            None => {
                refuse("takes DW_OP_deref, DW_OP_plus N and a last DW_OP_bit_piece N, N".into())
            }
        };
    }
    for &(label, _) in fields {
        let label = label.map_or("".into(), |label| module.symbols.text(label));
        if kind.field(label.as_bytes()).is_none() {
            return refuse(format!("has no field `{label}` in LLVM 3.7, which DXIL is"));
        }
    }
    let mut operands = Vec::with_capacity(kind.fields.len());
    for field in kind.fields {
        let label = field.label;
        operands.push(match module.debug_field(id, label) {
            None if field.is_required => return refuse(format!("needs the field `{label}`")),
            None => field.unstated(),
            Some(value) => match field.encode(module, value) {
                Some(operand) => operand,
                None => return refuse(format!("needs {} for `{label}`", field.form.description())),
            },
        });
    }
    Ok((kind, operands))
}

/// The numbers of an expression, if it is one of LLVM 3.7.
pub fn encode_expression(
    module: &Module,
    fields: &[(Option<Symbol>, MdField)],
) -> Option<Vec<Operand>> {
    let mut words = fields.iter().map(|field| match *field {
        (None, MdField::Text(text)) => Some(module.symbols.text(text)),
        _ => None,
    });
    let mut operands = Vec::new();
    while let Some(word) = words.next() {
        let operation = Form::Word(&OPERATIONS).number(&word?)?;
        operands.push(Operand::Number(operation));
        for _ in 0..dwarf::operand_count(operation)? {
            operands.push(Operand::Number(words.next()??.parse().ok()?));
        }
        if operation == dwarf::BIT_PIECE && operands.len() != fields.len() {
            return None;
        }
    }
    Some(operands)
}
