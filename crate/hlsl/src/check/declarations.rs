//! Checks a file, declaration by declaration.

use source::{Code, Diagnostic, Error, Severity, Span};

use super::scopes::{ScopeKind, Symbol};
use super::state::{Checked, Checker, refuse};
use super::types::INHERITED;
use crate::options::Options;
use crate::program::{Buffer, Program, Statement};
use crate::syntax::tree::{self, Declaration, Name, Path};
use crate::types::table::Type;

/// Checks every declaration, used or not. It goes on after an error, to report as many as it can.
/// Its errors follow the `errors` that the parser has found.
pub fn check(
    declarations: &[Declaration],
    mut errors: Vec<Diagnostic>,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> source::Result<Program> {
    let mut checker = Checker::new(options);
    checker.program.buffers.push(Buffer {
        name: "$Globals".into(),
        is_tbuffer: false,
        registers: Vec::new(),
        members: Vec::new(),
        position: 0,
    });
    for declaration in declarations {
        if let Declaration::Function(function) = declaration {
            checker.functions_of_file.extend(function.path.as_word());
        }
    }
    checker.declarations(declarations);
    checker.check_instances();
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error;
    let (found_errors, found_warnings): (Vec<_>, Vec<_>) =
        checker.diagnostics.into_iter().partition(is_error);
    errors.extend(found_errors);
    warnings.extend(found_warnings);
    Error::unless_empty(errors)?;
    Ok(checker.program)
}

impl<'a> Checker<'a> {
    fn declarations(&mut self, declarations: &'a [Declaration<'a>]) {
        for declaration in declarations {
            if self.has_given_up() {
                return;
            }
            self.scopes.serial += 1;
            let result = self.declaration(declaration);
            self.report(result);
            self.check_pending_bodies();
        }
    }

    /// In a function, it gives the statements that initialize the variables.
    pub fn declaration(&mut self, declaration: &'a Declaration<'a>) -> Checked<Vec<Statement>> {
        match declaration {
            Declaration::Variables(variables) => return self.variables(variables),
            Declaration::Function(function) => self.function(function)?,
            Declaration::Buffer(buffer) => self.buffer(buffer)?,
            Declaration::Namespace(name, members) => self.namespace(*name, members)?,
            Declaration::Template(template) => self.template(template)?,
            Declaration::Alias(name, ty) => {
                let (ty, modifiers) = self.type_to_name(ty)?;
                self.declare(*name, Symbol::Type(ty, modifiers & INHERITED))?;
            }
            Declaration::Using(path) => self.using(path)?,
            Declaration::UsingNamespace(path) => match self.resolve(path)? {
                Some(Symbol::Namespace(used)) => {
                    let since = self.seen_so_far();
                    self.scopes[self.scope].imports.push((used, since));
                }
                _ => {
                    return refuse(
                        Code::Undefined,
                        path.last.name.span,
                        "this is not a namespace",
                    );
                }
            },
            Declaration::Assertion(condition, message) => {
                if self.integer_constant(condition)? == 0 {
                    return refuse(
                        Code::Type,
                        condition.span,
                        format!("the assertion fails: {message}"),
                    );
                }
            }
        }
        Ok(Vec::new())
    }

    fn using(&mut self, path: &'a Path<'a>) -> Checked<()> {
        let scope = self.qualifier(path)?;
        let name = path.last.name;
        match scope.and_then(|scope| self.find(Some(scope), name.text)) {
            Some(symbol) => self.declare(name, symbol),
            None => Err(self.undefined(scope, name).into()),
        }
    }

    fn require_namespace_scope(&self, span: Span) -> Checked<()> {
        if self.scopes[self.scope].kind == ScopeKind::Namespace {
            return Ok(());
        }
        refuse(
            Code::Syntax,
            span,
            "this cannot stand in a struct or a function",
        )
    }

    fn namespace(&mut self, name: Option<Name<'a>>, members: &'a [Declaration<'a>]) -> Checked<()> {
        self.require_namespace_scope(name.map_or(Span::NONE, |name| name.span))?;
        let scope = match name.map(|name| (name, self.declared_here(name.text))) {
            None => self.scope,
            Some((_, Some(Symbol::Namespace(known)))) => known,
            Some((name, _)) => {
                let scope = self.scopes.add(
                    ScopeKind::Namespace,
                    Some(name.text.into()),
                    Some(self.scope),
                );
                self.declare(name, Symbol::Namespace(scope))?;
                scope
            }
        };
        self.within(scope, |this| this.declarations(members));
        Ok(())
    }

    fn buffer(&mut self, syntax: &'a tree::Buffer<'a>) -> Checked<()> {
        self.require_namespace_scope(syntax.name.span)?;
        let registers = self.registers(&syntax.annotations, Type::Void);
        let buffer = Buffer {
            name: syntax.name.text.into(),
            is_tbuffer: syntax.is_tbuffer,
            registers: self.report(registers).unwrap_or_default(),
            members: Vec::new(),
            position: self.program.globals.len(),
        };
        let outer = std::mem::replace(&mut self.buffer, self.program.buffers.push(buffer));
        self.declarations(&syntax.members);
        self.buffer = outer;
        Ok(())
    }
}
