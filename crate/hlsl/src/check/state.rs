//! What the checker knows while it runs, and how it reports.

use std::collections::VecDeque;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Code, Diagnostic, Span, limits};

use super::scopes::{ScopeId, ScopeKind, Scopes, Serial, Symbol};
use crate::constant::Constant;
use crate::evaluate::Evaluator;
use crate::options::Options;
use crate::program::{BufferId, Expr, FunctionId, LocalId, Program, TemplateId, TemplateValue};
use crate::syntax::tree;
use crate::types::layout::{Layout, Packing};
use crate::types::spelling::BuiltInStruct;
use crate::types::table::{EnumId, StructId, Type};

pub type Checked<T> = Result<T, Fault>;

/// An error on its way to the statement or declaration that reports it. It is empty if it follows
/// from one that is reported already.
pub struct Fault(pub Option<Box<Diagnostic>>);

impl Fault {
    pub const REPORTED: Fault = Fault(None);

    pub fn is_limit(&self) -> bool {
        self.0.as_ref().is_some_and(|error| error.is(Code::Limit))
    }
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Fault {
        Fault(Some(error.into()))
    }
}

pub fn error(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code, message).at(span)
}

pub fn refuse<T>(code: Code, span: Span, message: impl Into<String>) -> Checked<T> {
    Err(error(code, span, message).into())
}

/// A template with its arguments.
pub type Instance = (TemplateId, Vec<TemplateValue>);

/// A declaration that starts with `template`.
#[derive(Clone, Copy)]
pub struct TemplateDeclaration<'a> {
    pub syntax: &'a tree::Template<'a>,
    /// The last declaration that it sees.
    pub seen: Serial,
}

pub struct Template<'a> {
    pub name: &'a str,
    pub declaration: TemplateDeclaration<'a>,
    /// Its first declaration, which may hold default arguments that the definition lacks.
    pub first: &'a tree::Template<'a>,
    pub scope: ScopeId,
    pub specializations: Vec<TemplateDeclaration<'a>>,
    /// The definitions of its members that stand outside it.
    pub outside_members: Vec<TemplateDeclaration<'a>>,
    /// Its instances that have got their members, each with the values of the parameters of the
    /// specialization that gave those.
    pub completed: Vec<(StructId, Vec<TemplateValue>)>,
}

/// A struct that is an instance of a template.
pub struct StructInstance {
    pub template: TemplateId,
    pub values: Vec<TemplateValue>,
    /// See [`Checker::size_of_values`].
    pub size: u64,
}

/// A function's body as it is written.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub syntax: &'a tree::Function<'a>,
    pub scope: ScopeId,
    /// The last declaration that it sees.
    pub seen: Serial,
}

/// Where in a function's body the checker is.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub function: Option<FunctionId>,
    pub can_break: bool,
    pub can_continue: bool,
}

pub struct Checker<'a> {
    pub options: &'a Options,
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    error_count: usize,
    /// How many things have failed, also those that follow from an earlier error.
    pub fault_count: usize,
    /// The first of the diagnostics that the current body has caused.
    pub first_of_body: usize,
    /// The names of the functions at the top of the file, also those that are not reached yet.
    pub functions_of_file: FxHashSet<&'a str>,
    /// The structs that have lost a field to an error.
    pub faulty_structs: FxHashSet<StructId>,
    /// The current body's variables that start with a constant, and are not `const`.
    pub initial_values: Vec<(LocalId, Constant)>,

    pub scopes: Scopes<'a>,
    pub scope: ScopeId,
    /// The last declaration that the code being checked sees.
    pub seen: Serial,
    pub position: Position,
    /// The buffer that a uniform variable goes into.
    pub buffer: BufferId,
    pub struct_scopes: SecondaryMap<StructId, Option<ScopeId>>,
    pub enum_scopes: SecondaryMap<EnumId, Option<ScopeId>>,
    pub built_in_structs: FxHashMap<BuiltInStruct, Type>,
    /// The variables that `for` statements have declared.
    pub loop_variables: FxHashSet<(FunctionId, LocalId)>,
    /// For `sizeof`.
    pub layout: Layout,

    pub templates: PrimaryMap<TemplateId, Template<'a>>,
    pub instances: FxHashMap<Instance, Symbol>,
    pub instance_of: FxHashMap<StructId, StructInstance>,
    pub template_of: FxHashMap<FunctionId, TemplateId>,
    /// The variables in templates whose types depend on no parameter.
    pub independent_locals: FxHashSet<(FunctionId, LocalId)>,
    pub definitions: FxHashMap<FunctionId, Definition<'a>>,
    /// The bodies to check once the current declaration has ended.
    pub pending: VecDeque<FunctionId>,
    /// The calls of functions in templates, whose bodies are checked once the file has ended.
    pub called_instances: VecDeque<(FunctionId, Span)>,
    /// How deep the checker has recursed, through expressions, statements and templates.
    pub depth: u32,
    /// How many expressions and declarations it has checked, those in templates each time.
    pub work: usize,
    pub listed_components: u64,
}

impl<'a> Checker<'a> {
    pub fn new(options: &'a Options) -> Checker<'a> {
        let mut scopes = Scopes::default();
        Checker {
            options,
            program: Program::default(),
            diagnostics: Vec::new(),
            error_count: 0,
            fault_count: 0,
            first_of_body: 0,
            functions_of_file: FxHashSet::default(),
            faulty_structs: FxHashSet::default(),
            initial_values: Vec::new(),
            scope: scopes.add(ScopeKind::Namespace, None, None),
            scopes,
            seen: Serial::MAX,
            position: Position::default(),
            buffer: BufferId::GLOBALS,
            struct_scopes: SecondaryMap::new(),
            enum_scopes: SecondaryMap::new(),
            built_in_structs: FxHashMap::default(),
            loop_variables: FxHashSet::default(),
            layout: Layout::new(Packing::Scalar),
            templates: PrimaryMap::new(),
            instances: FxHashMap::default(),
            instance_of: FxHashMap::default(),
            template_of: FxHashMap::default(),
            independent_locals: FxHashSet::default(),
            called_instances: VecDeque::new(),
            definitions: FxHashMap::default(),
            pending: VecDeque::new(),
            depth: 0,
            work: 0,
            listed_components: 0,
        }
    }

    /// Reports a failure, so that checking can go on with the next statement or declaration.
    pub fn report<T>(&mut self, result: Checked<T>) -> Option<T> {
        let fault = match result {
            Ok(value) => return Some(value),
            Err(fault) => fault,
        };
        let is_limit = fault.is_limit();
        self.fault_count += 1;
        if let Some(error) = fault.0
            && !self.has_given_up()
            && !self.is_repetition(&error)
        {
            self.diagnostics.push(*error);
            self.error_count = if is_limit {
                limits::DIAGNOSTICS
            } else {
                self.error_count + 1
            };
        }
        None
    }

    /// Whether another instance of a template has had this error, or this body the unknown name.
    fn is_repetition(&self, error: &Diagnostic) -> bool {
        let is_unknown_name = error.is(Code::Undefined) && self.position.function.is_some();
        self.diagnostics.iter().enumerate().any(|(index, known)| {
            let is_near =
                known.span == error.span || (is_unknown_name && index >= self.first_of_body);
            is_near && known.message == error.message
        })
    }

    pub fn has_given_up(&self) -> bool {
        self.error_count >= limits::DIAGNOSTICS
    }

    pub fn warn(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.add_warning(Diagnostic::warning(code, message).at(span));
    }

    pub fn add_warning(&mut self, warning: Diagnostic) {
        let is_new = |known: &Diagnostic| (known.code, known.span) != (warning.code, warning.span);
        if self.diagnostics.len() < limits::DIAGNOSTICS && self.diagnostics.iter().all(is_new) {
            self.diagnostics.push(warning);
        }
    }

    /// Checks something one level deeper, unless that passes a limit.
    pub fn nested<T>(
        &mut self,
        span: Span,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.work += 1;
        if self.depth >= limits::HLSL_CHECKING_DEPTH || self.work > limits::HLSL_TOKENS {
            return Err(self.past_limit(span));
        }
        self.depth += 1;
        let result = check(self);
        self.depth -= 1;
        result
    }

    fn past_limit(&self, span: Span) -> Fault {
        let message = if self.work > limits::HLSL_TOKENS {
            format!(
                "templates expand to more than {} expressions",
                limits::HLSL_TOKENS
            )
        } else {
            format!(
                "templates and the code in them nest more than {} deep",
                limits::HLSL_CHECKING_DEPTH
            )
        };
        error(Code::Limit, span, message)
            .help("a recursive template needs a specialization that ends it")
            .into()
    }

    pub fn within<T>(&mut self, scope: ScopeId, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = check(self);
        self.scope = outer;
        result
    }

    /// Checks something in a new scope inside the current one.
    pub fn in_block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(ScopeKind::Block, None, Some(self.scope));
        self.within(scope, check)
    }

    /// Checks declarations that belong to no function, though a function's body may ask for them.
    pub fn outside_function<T>(&mut self, scope: ScopeId, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.position);
        let result = self.within(scope, check);
        self.position = outer;
        result
    }

    /// Checks code that was put aside. It stands in `scope`, and sees the declarations up to `seen`.
    pub fn as_declared<T>(
        &mut self,
        scope: ScopeId,
        seen: Serial,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.seen, seen);
        let result = self.outside_function(scope, check);
        self.seen = outer;
        result
    }

    /// The last declaration that is seen from here, to keep for what is checked later.
    pub fn seen_so_far(&self) -> Serial {
        self.seen.min(self.scopes.serial)
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator {
            program: &self.program,
            function: self.position.function,
        }
    }

    pub fn name_of(&self, ty: Type) -> String {
        self.program.types.name(ty)
    }

    /// The types of a call's arguments, as a message lists them.
    pub fn names_of(&self, arguments: &[Expr]) -> String {
        let names: Vec<String> = arguments
            .iter()
            .map(|argument| self.name_of(argument.ty))
            .collect();
        names.join(", ")
    }
}
