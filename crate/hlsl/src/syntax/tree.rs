//! The syntax tree. Names are not resolved, and nothing has a type.

use bitflags::bitflags;
use source::Span;

use crate::literal::Number;
use crate::operator::{BinaryOperator, UnaryOperator};
use crate::options::MatrixOrder;

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// A name that may be qualified, as in `::lighting::Model<3>::size`.
#[derive(Debug)]
pub struct Path<'a> {
    /// Whether it starts with `::`.
    pub is_global: bool,
    pub qualifiers: Vec<Segment<'a>>,
    pub last: Segment<'a>,
}

impl<'a> Path<'a> {
    pub fn plain(name: Name<'a>) -> Path<'a> {
        Path {
            is_global: false,
            qualifiers: Vec::new(),
            last: Segment {
                name,
                arguments: None,
            },
        }
    }

    pub fn is_qualified(&self) -> bool {
        self.is_global || !self.qualifiers.is_empty()
    }

    /// Its one word, if it has no qualifier and no arguments.
    pub fn as_word(&self) -> Option<&'a str> {
        let is_plain = !self.is_qualified() && self.last.arguments.is_none();
        is_plain.then_some(self.last.name.text)
    }
}

#[derive(Debug)]
pub struct Segment<'a> {
    pub name: Name<'a>,
    pub arguments: Option<Vec<TemplateArgument<'a>>>,
}

#[derive(Debug)]
pub enum TemplateArgument<'a> {
    Type(TypeName<'a>),
    Value(Expr<'a>),
}

bitflags! {
    /// The keywords that may stand before a type, each under its spelling in capitals.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u64 {
        const CONST = 1 << 0;
        const STATIC = 1 << 1;
        const EXTERN = 1 << 2;
        const UNIFORM = 1 << 3;
        const GROUPSHARED = 1 << 4;
        const SHARED = 1 << 5;
        const VOLATILE = 1 << 6;
        const INLINE = 1 << 7;
        const EXPORT = 1 << 8;
        const TYPEDEF = 1 << 9;
        const PRECISE = 1 << 10;
        const GLOBALLYCOHERENT = 1 << 11;
        const ROW_MAJOR = 1 << 12;
        const COLUMN_MAJOR = 1 << 13;
        const SNORM = 1 << 14;
        const UNORM = 1 << 15;
        const IN = 1 << 16;
        const OUT = 1 << 17;
        const INOUT = Self::IN.bits() | Self::OUT.bits();

        // How a pixel shader's input is interpolated.
        const LINEAR = 1 << 18;
        const CENTER = 1 << 19;
        const CENTROID = 1 << 20;
        const SAMPLE = 1 << 21;
        const NOINTERPOLATION = 1 << 22;
        const NOPERSPECTIVE = 1 << 23;

        // The primitive that a geometry shader takes.
        const POINT = 1 << 24;
        const LINE = 1 << 25;
        const TRIANGLE = 1 << 26;
        const LINEADJ = 1 << 27;
        const TRIANGLEADJ = 1 << 28;

        // The roles of a mesh shader's parameters.
        const VERTICES = 1 << 29;
        const INDICES = 1 << 30;
        const PRIMITIVES = 1 << 31;
        const PAYLOAD = 1 << 32;
    }
}

#[derive(Debug)]
pub struct TypeName<'a> {
    pub modifiers: Modifiers,
    pub base: BaseType<'a>,
    /// Those of a type that declares no name, as in `(float[4])x`.
    pub dimensions: Vec<Dimension<'a>>,
    /// The order that `#pragma pack_matrix` gives a matrix here, unless it states one.
    pub default_order: Option<MatrixOrder>,
    pub span: Span,
}

/// The length of an array, unless it is left out.
pub type Dimension<'a> = Option<Expr<'a>>;

#[derive(Debug)]
pub enum BaseType<'a> {
    Named(Path<'a>),
    /// `unsigned`, and the integer type that may follow it.
    Unsigned(Option<Path<'a>>),
    /// `__decltype(x)`
    Of(Expr<'a>),
    Struct(Box<Struct<'a>>),
    Enum(Box<Enum<'a>>),
}

#[derive(Debug)]
pub struct Struct<'a> {
    /// It has arguments if this specializes a template.
    pub name: Option<Path<'a>>,
    pub is_class: bool,
    pub attributes: Vec<Attribute<'a>>,
    pub bases: Vec<TypeName<'a>>,
    /// `None` if it is only declared.
    pub members: Option<Vec<Declaration<'a>>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Enum<'a> {
    pub name: Option<Name<'a>>,
    /// Whether it is an `enum class`.
    pub is_scoped: bool,
    pub underlying: Option<TypeName<'a>>,
    pub enumerators: Vec<(Name<'a>, Option<Expr<'a>>)>,
}

#[derive(Debug)]
pub struct Attribute<'a> {
    pub name: Name<'a>,
    pub arguments: Vec<Expr<'a>>,
}

#[derive(Debug)]
pub enum Declaration<'a> {
    Variables(Variables<'a>),
    Function(Box<Function<'a>>),
    /// A `cbuffer` or `tbuffer`.
    Buffer(Box<Buffer<'a>>),
    Namespace(Option<Name<'a>>, Vec<Declaration<'a>>),
    Template(Box<Template<'a>>),
    /// `using Name = Type;`
    Alias(Name<'a>, TypeName<'a>),
    /// `using path;`
    Using(Path<'a>),
    UsingNamespace(Path<'a>),
    /// `_Static_assert(condition, "message");`
    Assertion(Expr<'a>, String),
}

/// Variables, fields or typedefs of one type. With no declarator, it only defines the type.
#[derive(Debug)]
pub struct Variables<'a> {
    pub ty: TypeName<'a>,
    pub declarators: Vec<Declarator<'a>>,
}

#[derive(Debug)]
pub struct Declarator<'a> {
    /// It is qualified where a static member is defined, and empty for an unnamed parameter.
    pub path: Path<'a>,
    pub dimensions: Vec<Dimension<'a>>,
    pub annotations: Annotations<'a>,
    pub bit_width: Option<Expr<'a>>,
    pub initializer: Option<Expr<'a>>,
}

impl<'a> Declarator<'a> {
    pub fn name(&self) -> Name<'a> {
        self.path.last.name
    }
}

/// What follows a declared name after colons.
#[derive(Debug, Default)]
pub struct Annotations<'a> {
    pub semantic: Option<Name<'a>>,
    pub registers: Vec<Register<'a>>,
    /// The byte offset that `packoffset` states.
    pub pack_offset: Option<(u32, Span)>,
    /// The `read(...)` and `write(...)` of a payload's field, each with its stages.
    pub payload_access: Vec<(Name<'a>, Vec<Name<'a>>)>,
}

#[derive(Debug)]
pub struct Register<'a> {
    /// The profile, such as `ps` or `ps_6_0`, for which alone it holds.
    pub profile: Option<&'a str>,
    /// The lower-case letter and the number, as in `t3`.
    pub slot: Option<(char, u32)>,
    /// What `t3[2]` adds to the number.
    pub offset: Option<Expr<'a>>,
    pub space: Option<u32>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Function<'a> {
    pub attributes: Vec<Attribute<'a>>,
    pub result: TypeName<'a>,
    /// Those of an array that is returned, which follow the parameters.
    pub result_dimensions: Vec<Dimension<'a>>,
    /// An operator's name is like `operator+`.
    pub path: Path<'a>,
    pub parameters: Vec<Parameter<'a>>,
    /// Whether it is a method that leaves its object unchanged.
    pub is_const: bool,
    pub semantic: Option<Name<'a>>,
    pub body: Option<Vec<Statement<'a>>>,
    /// Its last token.
    pub end: Span,
}

#[derive(Debug)]
pub struct Parameter<'a> {
    pub ty: TypeName<'a>,
    /// Its initializer is the default argument.
    pub declarator: Declarator<'a>,
}

#[derive(Debug)]
pub struct Buffer<'a> {
    pub is_tbuffer: bool,
    pub name: Name<'a>,
    pub annotations: Annotations<'a>,
    pub members: Vec<Declaration<'a>>,
}

#[derive(Debug)]
pub struct Template<'a> {
    pub parameters: Vec<TemplateParameter<'a>>,
    pub declaration: Declaration<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub struct TemplateParameter<'a> {
    pub name: Name<'a>,
    pub kind: ParameterKind<'a>,
    pub default: Option<TemplateArgument<'a>>,
}

/// What a template's parameter stands for.
#[derive(Debug)]
pub enum ParameterKind<'a> {
    Type,
    /// An integer of this type.
    Value(TypeName<'a>),
    Template,
}

#[derive(Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub attributes: Vec<Attribute<'a>>,
    /// Its first token.
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind<'a> {
    Block(Vec<Statement<'a>>),
    Declaration(Box<Declaration<'a>>),
    Expression(Expr<'a>),
    /// An `if` with each `else if` that follows it, and the last `else`.
    If(Vec<Branch<'a>>, Option<Box<Statement<'a>>>),
    Loop(Box<Loop<'a>>),
    Switch(Box<Condition<'a>>, Box<Statement<'a>>),
    /// A label, which is `default` if it has no value.
    Case(Option<Expr<'a>>),
    Break,
    Continue,
    Discard,
    Return(Option<Expr<'a>>),
    /// What is left of a body with a syntax error.
    Faulty,
}

#[derive(Debug)]
pub struct Branch<'a> {
    pub attributes: Vec<Attribute<'a>>,
    pub condition: Condition<'a>,
    pub body: Statement<'a>,
}

#[derive(Debug)]
pub enum Condition<'a> {
    Expression(Expr<'a>),
    /// A variable that is declared and then tested.
    Declaration(Box<Variables<'a>>),
}

#[derive(Debug)]
pub struct Loop<'a> {
    pub initializer: Option<Statement<'a>>,
    pub condition: Option<Condition<'a>>,
    pub step: Option<Expr<'a>>,
    pub body: Statement<'a>,
    /// Whether it is a `do` loop, whose body runs before the first test.
    pub tests_last: bool,
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: Box<ExprKind<'a>>,
    pub span: Span,
}

/// The large parts of rare kinds are boxed, since every expression has the size of the largest.
#[derive(Debug)]
pub enum ExprKind<'a> {
    Number(Number),
    Bool(bool),
    String(String),
    Path(Path<'a>),
    Member(Expr<'a>, Box<Path<'a>>),
    Index(Expr<'a>, Expr<'a>),
    Call(Expr<'a>, Vec<Expr<'a>>),
    /// `float2(x, y)`
    Construct(Box<TypeName<'a>>, Vec<Expr<'a>>),
    Cast(Box<TypeName<'a>>, Expr<'a>),
    SizeOf(Box<TemplateArgument<'a>>),
    /// `{x, y}`
    List(Vec<Expr<'a>>),
    Unary(UnaryOperator, Expr<'a>),
    /// `++` as `Add`, or `--` as `Subtract`.
    Increment {
        operator: BinaryOperator,
        is_postfix: bool,
        target: Expr<'a>,
    },
    Binary(BinaryOperator, Expr<'a>, Expr<'a>),
    /// `=`, or with an operator `+=` and its kin.
    Assign(Option<BinaryOperator>, Expr<'a>, Expr<'a>),
    Conditional(Expr<'a>, Expr<'a>, Expr<'a>),
    /// Expressions between commas.
    Sequence(Vec<Expr<'a>>),
}
