//! A checked program. Every name is resolved, every expression has a type, every conversion is
//! written out, and templates are gone.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use source::Span;

use crate::builtins::signature::Builtin;
use crate::constant::Constant;
use crate::operator::{BinaryOperator, UnaryOperator};
use crate::syntax::tree::Modifiers;
use crate::types::numeric::Lanes;
use crate::types::scalar::Scalar;
use crate::types::spelling::SubobjectType;
use crate::types::table::{Semantic, StructId, Type, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(u32);
entity_impl!(FunctionId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(u32);
entity_impl!(GlobalId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalId(u32);
entity_impl!(LocalId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferId(u32);
entity_impl!(BufferId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(u32);
entity_impl!(TemplateId);

impl BufferId {
    /// `$Globals`, which holds the uniform variables that are in no `cbuffer`.
    pub const GLOBALS: BufferId = BufferId(0);
}

#[derive(Default)]
pub struct Program {
    pub types: Types,
    pub functions: PrimaryMap<FunctionId, Function>,
    /// In the order of their declarations.
    pub globals: PrimaryMap<GlobalId, Global>,
    pub buffers: PrimaryMap<BufferId, Buffer>,
    pub subobjects: Vec<SubobjectDeclaration>,
    /// For each `[raypayload]`, DXIL's mask of the stages that read and write each of its slots.
    pub payloads: SecondaryMap<StructId, Option<Vec<u32>>>,
    /// The arguments of the instances of templates, which are a part of their names in a library.
    pub struct_arguments: SecondaryMap<StructId, Vec<TemplateValue>>,
    pub function_arguments: SecondaryMap<FunctionId, Vec<TemplateValue>>,
    /// With their namespaces.
    pub template_names: SecondaryMap<TemplateId, String>,
}

/// An argument of a template.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TemplateValue {
    /// With `const` or `volatile`, if it has them.
    Type(Type, Modifiers),
    Integer(i128),
    Template(TemplateId),
}

impl From<Type> for TemplateValue {
    fn from(ty: Type) -> TemplateValue {
        TemplateValue::Type(ty, Modifiers::empty())
    }
}

impl Program {
    /// A template's argument as text. `spell` gives that of a type.
    pub fn spell_argument(
        &self,
        argument: TemplateValue,
        spell: impl Fn(Type) -> String,
    ) -> String {
        match argument {
            TemplateValue::Type(ty, qualifiers) => {
                let keywords = qualifiers
                    .iter_names()
                    .map(|(name, _)| name.to_lowercase() + " ");
                keywords.collect::<String>() + &spell(ty)
            }
            TemplateValue::Integer(integer) => integer.to_string(),
            TemplateValue::Template(id) => self.template_names[id].clone(),
        }
    }
}

/// A part of a ray tracing state object. Only a library keeps it.
pub struct SubobjectDeclaration {
    pub name: String,
    pub ty: SubobjectType,
    /// The members of each kind, in order.
    pub strings: Vec<String>,
    pub numbers: Vec<u32>,
    pub span: Span,
}

/// A `cbuffer` or `tbuffer`.
pub struct Buffer {
    pub name: String,
    pub is_tbuffer: bool,
    pub registers: Vec<Register>,
    pub members: Vec<GlobalId>,
    /// How many globals were declared before it.
    pub position: usize,
}

/// A `register(...)` that holds for the profile.
#[derive(Clone, Copy)]
pub struct Register {
    /// The letter and the number.
    pub slot: Option<(char, u32)>,
    pub space: Option<u32>,
    pub span: Span,
}

/// What locals, parameters and globals have in common.
#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub modifiers: Modifiers,
    /// Its components, if it is `const` and they are known while compiling.
    pub value: Option<Vec<Constant>>,
    /// Whether any code may change it after its initialization.
    pub is_written: bool,
    pub span: Span,
}

impl Variable {
    pub fn new(name: String, ty: Type, modifiers: Modifiers, span: Span) -> Variable {
        Variable {
            name,
            ty,
            modifiers,
            value: None,
            is_written: false,
            span,
        }
    }
}

pub struct Global {
    pub variable: Variable,
    pub kind: GlobalKind,
    pub initializer: Option<Expr>,
    /// How many globals there were when it got its initializer. They are initialized in that order.
    pub defined_after: usize,
    pub registers: Vec<Register>,
    pub pack_offset: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlobalKind {
    /// Each thread has its own.
    Static,
    /// Declared `static` in a function, and initialized when a thread first gets there.
    StaticLocal,
    GroupShared,
    /// The application provides it: its numbers in this buffer, and its resources in registers.
    Uniform(BufferId),
}

pub struct Function {
    pub name: String,
    /// The namespaces and structs around it, from the outermost in.
    pub scope: Vec<String>,
    /// The struct of a method that is not static. Its object is the first parameter.
    pub owner: Option<StructId>,
    pub is_template_instance: bool,
    pub result: Type,
    /// The keywords before the result's type.
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    pub attributes: Vec<Attribute>,
    pub parameters: Vec<Parameter>,
    /// The parameters come first.
    pub locals: PrimaryMap<LocalId, Variable>,
    pub body: Option<Vec<Statement>>,
    pub calls: Vec<(FunctionId, Span)>,
    /// Whether it uses a wave operation itself.
    pub uses_waves: bool,
    pub span: Span,
    /// The closing brace.
    pub end: Span,
}

impl Function {
    /// The last attribute of this name, which is in lower case.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .rfind(|attribute| attribute.name == name)
    }

    /// Whether it is a method whose body is checked, and changes nothing of its object.
    pub fn only_reads_object(&self) -> bool {
        self.owner.is_some()
            && self.body.is_some()
            && !self.locals[self.parameters[0].local].is_written
    }

    /// The parameters that a call writes between its parentheses.
    pub fn explicit_parameters(&self) -> &[Parameter] {
        &self.parameters[usize::from(self.owner.is_some())..]
    }
}

#[derive(Clone)]
pub struct Parameter {
    pub local: LocalId,
    pub ty: Type,
    pub direction: Direction,
    pub semantic: Option<Semantic>,
    pub default: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, PartialEq)]
pub struct Attribute {
    /// In lower case.
    pub name: &'static str,
    pub arguments: Vec<AttributeArgument>,
    pub span: Span,
}

#[derive(Clone, PartialEq)]
pub enum AttributeArgument {
    Number(Constant),
    String(String),
    /// A plane of `[clipplanes]`.
    Expression(Expr),
}

/// What an attribute asks of a branch or a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    Branch,
    Flatten,
    Loop,
    /// With the most iterations, if it states them.
    Unroll(Option<u32>),
}

pub enum Statement {
    Block(Vec<Statement>),
    Local(LocalId, Option<Expr>),
    StaticLocal(GlobalId),
    Expression(Expr),
    If(Vec<Branch>, Option<Box<Statement>>),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Break(Span),
    Continue(Span),
    Discard(Span),
    Return(Option<Expr>, Span),
}

pub struct Branch {
    pub hint: Option<Hint>,
    pub condition: Expr,
    pub body: Statement,
}

pub struct Loop {
    pub hint: Option<Hint>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Statement,
    pub tests_last: bool,
    pub span: Span,
}

pub struct Switch {
    pub hint: Option<Hint>,
    pub selector: Expr,
    /// Each falls through to the next.
    pub cases: Vec<Case>,
}

#[derive(Default)]
pub struct Case {
    pub values: Vec<i128>,
    pub is_default: bool,
    pub body: Vec<Statement>,
}

#[derive(Clone, PartialEq)]
pub struct Expr {
    pub kind: Box<ExprKind>,
    pub ty: Type,
    pub span: Span,
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr {
            kind: Box::new(kind),
            ty,
            span,
        }
    }

    pub fn constant(value: Constant, ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Constant(vec![value]), ty, span)
    }

    /// The expression of which this one names a part, or itself.
    pub fn root(&self) -> &Expr {
        let mut root = self;
        while let ExprKind::Field(whole, _)
        | ExprKind::Index(whole, _)
        | ExprKind::Swizzle(whole, _) = &*root.kind
        {
            root = whole;
        }
        root
    }

    /// Visits the expressions that lie directly in this one.
    pub fn for_each_operand(&self, visit: &mut dyn FnMut(&Expr)) {
        match &*self.kind {
            ExprKind::Constant(_)
            | ExprKind::String(_)
            | ExprKind::Local(_)
            | ExprKind::Global(_) => {}
            ExprKind::Field(only, _)
            | ExprKind::Swizzle(only, _)
            | ExprKind::Contents(only)
            | ExprKind::HeapElement(only)
            | ExprKind::Convert(only)
            | ExprKind::Unary(_, only)
            | ExprKind::Initialize(_, only) => visit(only),
            ExprKind::Index(first, second)
            | ExprKind::Binary(_, first, second)
            | ExprKind::Assign(first, second)
            | ExprKind::Update {
                target: first,
                operand: second,
                ..
            } => [first, second].into_iter().for_each(visit),
            ExprKind::Conditional(first, second, third)
            | ExprKind::Select(first, second, third) => {
                [first, second, third].into_iter().for_each(visit)
            }
            ExprKind::Element {
                resource,
                coordinates,
                level,
            } => [resource, coordinates]
                .into_iter()
                .chain(level)
                .for_each(visit),
            ExprKind::Compose(all) | ExprKind::Sequence(all) => all.iter().for_each(visit),
            ExprKind::Call(_, arguments) => {
                arguments.iter().for_each(|argument| visit(&argument.expr))
            }
            ExprKind::Builtin(_, arguments) => arguments
                .iter()
                .flatten()
                .for_each(|argument| visit(&argument.expr)),
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum ExprKind {
    /// The lanes of a scalar, a vector or a matrix.
    Constant(Vec<Constant>),
    String(String),
    Local(LocalId),
    Global(GlobalId),
    Field(Expr, u32),
    /// An element of an array or a patch, a lane of a vector, or a row of a matrix.
    Index(Expr, Expr),
    Swizzle(Expr, Lanes),
    /// `resource[coordinates]`, or with a level `resource.mips[level][coordinates]`. A multisampled
    /// texture's level is its sample.
    Element {
        resource: Expr,
        coordinates: Expr,
        level: Option<Expr>,
    },
    /// What a `ConstantBuffer` or a `TextureBuffer` holds.
    Contents(Expr),
    /// The descriptor at an index of a heap.
    HeapElement(Expr),
    /// Converts a scalar, a vector, a matrix or an element of a heap.
    Convert(Expr),
    /// A value from the components of others, each converted. Those left over are dropped, and a
    /// single one is repeated.
    Compose(Vec<Expr>),
    Unary(UnaryOperator, Expr),
    /// Both operands have one type, and both are evaluated.
    Binary(BinaryOperator, Expr, Expr),
    /// Evaluates only the operand that the condition picks.
    Conditional(Expr, Expr, Expr),
    /// Evaluates all three, and picks lane by lane.
    Select(Expr, Expr, Expr),
    /// The target, then the value, which has the target's type.
    Assign(Expr, Expr),
    /// `target += operand` and its kin, computed in `scalar`.
    Update {
        operator: BinaryOperator,
        target: Expr,
        operand: Expr,
        scalar: Scalar,
        gives_old_value: bool,
    },
    Call(FunctionId, Vec<Argument>),
    /// It has a place for each of the row's parameters, which is empty if none is passed.
    Builtin(&'static Builtin, Vec<Option<Argument>>),
    /// Evaluates each, and gives the last.
    Sequence(Vec<Expr>),
    /// Initializes a variable that a condition declares, and gives its value.
    Initialize(LocalId, Expr),
}

#[derive(Clone, PartialEq)]
pub struct Argument {
    /// For an `in` parameter it is converted already. Otherwise it names where the result goes.
    pub expr: Expr,
    /// The parameter's type.
    pub ty: Type,
    pub direction: Direction,
}
