//! Declares functions, and checks their bodies.
//!
//! A body waits in a queue until the declaration around it has ended. So a method sees all of its
//! struct, and checking one body never recurses into another. As in clang, a body in a template waits
//! until the file has ended, since a function that it calls may be defined further down.

use cranelift_entity::PrimaryMap;
use smallvec::smallvec;
use source::{Code, Severity, Span};

use super::flow::can_complete;
use super::lookup::redefined;
use super::reachable::inspect;
use super::scopes::{Overload, ScopeKind, Symbol, THIS};
use super::state::{Checked, Checker, Definition, Position, error, refuse};
use super::structs::semantic_of;
use crate::program::{Direction, Function, FunctionId, Parameter, Variable};
use crate::syntax::tree::{self, Modifiers};
use crate::types::table::{StructId, Type};

impl<'a> Checker<'a> {
    /// Declares or defines a function that is no template.
    pub fn function(&mut self, syntax: &'a tree::Function<'a>) -> Checked<()> {
        let name = syntax.path.last.name;
        let scope = match self.qualifier(&syntax.path)? {
            Some(scope) => scope,
            // A declaration in a block is one of the namespace's function.
            None if self.scopes[self.scope].kind == ScopeKind::Block => {
                self.scopes.namespace_of(self.scope)
            }
            None => self.scope,
        };
        let result = self.outside_function(scope, |this| {
            let function = this.signature(syntax)?;
            let id = match this.earlier_declaration(&function) {
                Some(earlier) => this.redeclare(earlier, function, syntax)?,
                None if syntax.path.is_qualified() => {
                    return refuse(
                        Code::Undefined,
                        name.span,
                        format!("no `{}` is declared with these parameters", name.text),
                    );
                }
                None => {
                    require_trailing_defaults(&function)?;
                    this.program.functions.push(function)
                }
            };
            this.declare(name, Symbol::Functions(smallvec![Overload::Function(id)]))?;
            this.define(id, syntax);
            Ok(())
        });
        if result.is_err() {
            self.declare(name, Symbol::Faulty)?;
        }
        result
    }

    /// Records the body, if there is one. That of a template is checked only once it is called.
    pub fn define(&mut self, id: FunctionId, syntax: &'a tree::Function<'a>) {
        if syntax.body.is_some() {
            self.definitions.insert(id, self.definition(syntax));
            if !self.program.functions[id].is_template_instance {
                self.pending.push_back(id);
            }
        }
    }

    pub fn definition(&self, syntax: &'a tree::Function<'a>) -> Definition<'a> {
        Definition {
            syntax,
            scope: self.scope,
            seen: self.seen_so_far(),
        }
    }

    /// The struct whose member is being declared.
    fn enclosing_struct(&self) -> Option<StructId> {
        let mut kinds = self
            .scopes
            .outwards(self.scope)
            .map(|scope| self.scopes[scope].kind);
        match kinds.find(|&kind| kind != ScopeKind::Template)? {
            ScopeKind::Struct(id) => Some(id),
            _ => None,
        }
    }

    /// A function with no body yet.
    pub fn signature(&mut self, syntax: &'a tree::Function<'a>) -> Checked<Function> {
        let name = syntax.path.last.name;
        if matches!(&syntax.result.base, tree::BaseType::Struct(defined) if defined.members.is_some())
        {
            return refuse(
                Code::Type,
                syntax.result.span,
                "a struct cannot be defined in a function's result",
            );
        }
        let (result, mut modifiers) = self.type_to_name(&syntax.result)?;
        // As in C++, a method that is defined within its struct is `inline`.
        if syntax.body.is_some() && !syntax.path.is_qualified() && self.enclosing_struct().is_some()
        {
            modifiers |= Modifiers::INLINE;
        }
        let is_template_instance = self.scopes.is_in_template(self.scope);
        let is_static = modifiers.contains(Modifiers::STATIC);
        let mut function = Function {
            name: name.text.into(),
            scope: self.scopes.path(self.scope),
            owner: if is_static {
                None
            } else {
                self.enclosing_struct()
            },
            is_template_instance,
            result: self.array_of(result, &syntax.result_dimensions, name.span)?,
            modifiers,
            semantic: semantic_of(syntax.semantic),
            attributes: self.function_attributes(&syntax.attributes)?,
            parameters: Vec::new(),
            locals: PrimaryMap::new(),
            body: None,
            calls: Vec::new(),
            uses_waves: false,
            span: name.span,
            end: syntax.end,
        };
        if let Some(owner) = function.owner {
            add_this(&mut function, owner, syntax.is_const);
        }
        for parameter in &syntax.parameters {
            self.add_parameter(&mut function, parameter)?;
        }
        Ok(function)
    }

    fn add_parameter(
        &mut self,
        function: &mut Function,
        syntax: &'a tree::Parameter<'a>,
    ) -> Checked<()> {
        let name = syntax.declarator.name();
        let (element, modifiers) = self.type_to_name(&syntax.ty)?;
        let ty = self.array_of(element, &syntax.declarator.dimensions, name.span)?;
        if !self.program.types.holds_objects(ty) && !matches!(ty, Type::Struct(_)) {
            self.require_complete(ty, name.span)?;
        }
        if let Some((access, _)) = syntax.declarator.annotations.payload_access.first() {
            return refuse(
                Code::Attribute,
                access.span,
                "this is for the fields of a `struct [raypayload]`",
            );
        }
        let default = match &syntax.declarator.initializer {
            Some(default) => {
                self.complete(ty, name.span)?;
                Some(self.initializer(default, ty)?)
            }
            None => None,
        };
        let direction = match (
            modifiers.contains(Modifiers::IN),
            modifiers.contains(Modifiers::OUT),
        ) {
            (true, true) => Direction::InOut,
            (false, true) => Direction::Out,
            (_, false) => Direction::In,
        };
        function.parameters.push(Parameter {
            local: function
                .locals
                .push(Variable::new(name.text.into(), ty, modifiers, name.span)),
            ty,
            direction,
            semantic: semantic_of(syntax.declarator.annotations.semantic),
            default,
        });
        Ok(())
    }

    fn earlier_declaration(&self, function: &Function) -> Option<FunctionId> {
        let Symbol::Functions(overloads) = self.declared_here(&function.name)? else {
            return None;
        };
        overloads.into_iter().find_map(|overload| match overload {
            Overload::Function(id)
                if self.has_same_parameters(&self.program.functions[id], function) =>
            {
                Some(id)
            }
            _ => None,
        })
    }

    pub fn has_same_parameters(&self, left: &Function, right: &Function) -> bool {
        let are_alike = |(left, right): (&Parameter, &Parameter)| {
            self.program.types.same(left.ty, right.ty)
                && (left.direction == Direction::In) == (right.direction == Direction::In)
        };
        let (left_parameters, right_parameters) =
            (left.explicit_parameters(), right.explicit_parameters());
        left.scope == right.scope
            && is_const_method(left) == is_const_method(right)
            && left_parameters.len() == right_parameters.len()
            && left_parameters.iter().zip(right_parameters).all(are_alike)
    }

    /// Merges a later declaration into the first. The definition's names and semantics hold.
    fn redeclare(
        &mut self,
        id: FunctionId,
        mut later: Function,
        syntax: &'a tree::Function<'a>,
    ) -> Checked<FunctionId> {
        let name = syntax.path.last.name;
        let earlier = &self.program.functions[id];
        let is_defined = self.definitions.contains_key(&id);
        if !self.program.types.same(earlier.result, later.result) {
            let message = format!("`{}` is declared again with another result", name.text);
            return Err(error(Code::Redefined, name.span, message)
                .note(earlier.span, "first here")
                .into());
        }
        if is_defined && syntax.body.is_some() && !earlier.is_template_instance {
            return Err(redefined(name, earlier.span).into());
        }
        if is_defined && syntax.body.is_none() {
            return Ok(id);
        }
        // Only the declaration in the struct says `static`.
        if earlier.owner.is_none() && later.owner.take().is_some() {
            later.parameters.remove(0);
        }
        for (parameter, first) in later.parameters.iter_mut().zip(&earlier.parameters) {
            parameter.default = parameter.default.take().or_else(|| first.default.clone());
        }
        later
            .attributes
            .splice(..0, earlier.attributes.iter().cloned());
        later.modifiers |= earlier.modifiers;
        self.program.functions[id] = later;
        Ok(id)
    }

    pub fn check_pending_bodies(&mut self) {
        while let Some(id) = self.pending.pop_front() {
            self.check_definition(id, Span::NONE);
        }
    }

    /// Checks the bodies in templates that are called.
    pub fn check_instances(&mut self) {
        while let Some((id, call)) = self.called_instances.pop_front() {
            let found = self.find_later_definition(id, call);
            self.report(found);
            self.check_definition(id, call);
        }
    }

    fn check_definition(&mut self, id: FunctionId, call: Span) {
        let Some(&Definition {
            syntax,
            scope,
            seen,
        }) = self.definitions.get(&id)
        else {
            return;
        };
        if self.has_given_up() || self.program.functions[id].body.is_some() {
            return;
        }
        // It then counts as checked, even if that fails.
        self.program.functions[id].body = Some(Vec::new());
        self.first_of_body = self.diagnostics.len();
        let result = self.as_declared(scope, seen, |this| {
            this.in_block(|this| this.body(id, syntax))
        });
        self.report(result);
        for diagnostic in &mut self.diagnostics[self.first_of_body..] {
            *diagnostic = diagnostic
                .clone()
                .note(call, "in the template that is called here");
        }
    }

    fn body(&mut self, id: FunctionId, syntax: &'a tree::Function<'a>) -> Checked<()> {
        self.position = Position {
            function: Some(id),
            ..Position::default()
        };
        self.complete(self.program.functions[id].result, syntax.result.span)?;
        let function = &self.program.functions[id];
        let parameters: Vec<_> = function
            .explicit_parameters()
            .iter()
            .map(|parameter| (parameter.local, parameter.ty))
            .collect();
        for ((local, ty), written) in parameters.into_iter().zip(&syntax.parameters) {
            if matches!(ty, Type::Struct(_)) {
                self.require_complete(ty, written.ty.span)?;
            }
            self.declare(written.declarator.name(), Symbol::Local(id, local))?;
            self.note_dependence(&written.ty, &written.declarator);
        }
        let faults_before = self.fault_count;
        self.initial_values.clear();
        let body = self.statements(syntax.body.as_deref().unwrap_or_default());
        let lacks_return = self.program.functions[id].result != Type::Void
            && can_complete(&body, self.evaluator());
        self.program.functions[id].body = Some(body);
        if self.fault_count > faults_before {
            return Ok(());
        }
        self.inspect_body(id);
        if lacks_return {
            let message = format!(
                "`{}` can end without returning a value",
                syntax.path.last.name.text
            );
            return refuse(Code::Type, syntax.end, message);
        }
        Ok(())
    }

    /// Reports what only the flow of control shows. Meanwhile, a variable that never changes counts
    /// as a constant.
    fn inspect_body(&mut self, id: FunctionId) {
        let mut unchanged = std::mem::take(&mut self.initial_values);
        let locals = &mut self.program.functions[id].locals;
        unchanged.retain(|&(local, _)| !locals[local].is_written);
        for &(local, value) in &unchanged {
            locals[local].value = Some(vec![value]);
        }
        for found in inspect(&self.program.functions[id], self.evaluator()) {
            if found.severity == Severity::Error {
                self.report::<()>(Err(found.into()));
            } else {
                self.add_warning(found);
            }
        }
        for (local, _) in unchanged {
            self.program.functions[id].locals[local].value = None;
        }
    }

    /// A function's name and parameters, as a message shows them.
    pub fn describe_function(&self, id: FunctionId) -> String {
        let function = &self.program.functions[id];
        let describe = |parameter: &Parameter| match parameter.direction {
            Direction::In => self.name_of(parameter.ty),
            Direction::Out => format!("out {}", self.name_of(parameter.ty)),
            Direction::InOut => format!("inout {}", self.name_of(parameter.ty)),
        };
        let parameters: Vec<String> = function
            .explicit_parameters()
            .iter()
            .map(describe)
            .collect();
        format!("{}({})", function.name, parameters.join(", "))
    }
}

fn require_trailing_defaults(function: &Function) -> Checked<()> {
    for pair in function.parameters.windows(2) {
        if pair[0].default.is_some() && pair[1].default.is_none() {
            let Variable { name, span, .. } = &function.locals[pair[1].local];
            let message =
                format!("`{name}` needs a default, since the parameter before it has one");
            return refuse(Code::Type, *span, message);
        }
    }
    Ok(())
}

fn add_this(function: &mut Function, owner: StructId, is_const: bool) {
    let modifiers = if is_const {
        Modifiers::CONST
    } else {
        Modifiers::empty()
    };
    let ty = Type::Struct(owner);
    function.parameters.push(Parameter {
        local: function
            .locals
            .push(Variable::new(THIS.into(), ty, modifiers, function.span)),
        ty,
        direction: Direction::InOut,
        semantic: None,
        default: None,
    });
}

pub fn is_const_method(function: &Function) -> bool {
    function.owner.is_some()
        && function.locals[function.parameters[0].local]
            .modifiers
            .contains(Modifiers::CONST)
}
