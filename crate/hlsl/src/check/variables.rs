//! Declares variables and typedefs.

use std::borrow::Cow;

use dxil::ShaderModel;
use dxil::{ResourceClass, ResourceKind};
use source::Code;

use super::scopes::{ScopeId, ScopeKind, Symbol};
use super::state::{Checked, Checker, refuse};
use super::types::INHERITED;
use crate::constant::Constant;
use crate::options::Edition;
use crate::program::{
    BufferId, Expr, FunctionId, Global, GlobalId, GlobalKind, Register, Statement, Variable,
};
use crate::syntax::tree::{Annotations, BaseType, Declarator, Modifiers, Variables};
use crate::types::spelling::EFFECT_TYPES;
use crate::types::table::Type;

impl<'a> Checker<'a> {
    /// Calls `declare` with each declarator's whole type. A name whose declaration fails is marked,
    /// so that its uses are not reported too.
    pub fn each_declarator(
        &mut self,
        variables: &'a Variables<'a>,
        mut declare: impl FnMut(&mut Self, Type, Modifiers, &'a Declarator<'a>) -> Checked<()>,
    ) -> Checked<()> {
        let result = self
            .type_with_modifiers(&variables.ty)
            .and_then(|(base, modifiers)| {
                for declarator in &variables.declarators {
                    let ty = self.array_of(base, &declarator.dimensions, declarator.name().span)?;
                    declare(self, ty, modifiers, declarator)?;
                }
                Ok(())
            });
        if result.is_err() {
            for declarator in &variables.declarators {
                self.declare(declarator.name(), Symbol::Faulty)?;
            }
        }
        result
    }

    /// In a function, it gives the statements that initialize them.
    pub fn variables(&mut self, variables: &'a Variables<'a>) -> Checked<Vec<Statement>> {
        let mut statements = Vec::new();
        if let BaseType::Named(path) = &variables.ty.base
            && path
                .as_word()
                .is_some_and(|word| EFFECT_TYPES.contains(&word))
            && self.resolve(path)?.is_none()
        {
            let message = "this is for effect files, and is ignored";
            self.warn(Code::Ignored, path.last.name.span, message);
            return Ok(statements);
        }
        if let Some(ty) = self.subobject_type(&variables.ty) {
            for declarator in &variables.declarators {
                self.subobject(ty, declarator)?;
            }
            return Ok(statements);
        }
        self.each_declarator(variables, |this, ty, modifiers, declarator| {
            match this.position.function {
                _ if modifiers.contains(Modifiers::TYPEDEF) => {
                    this.typedef(ty, modifiers, declarator)?
                }
                _ if declarator.path.is_qualified() => {
                    let members = this.qualifier(&declarator.path)?.unwrap_or(this.scope);
                    this.within(members, |this| {
                        this.define_static_member(members, declarator)
                    })?
                }
                Some(_) if modifiers.contains(Modifiers::STATIC) => {
                    statements.push(Statement::StaticLocal(
                        this.global(ty, modifiers, declarator)?,
                    ));
                }
                Some(function) => statements.push(this.local(function, ty, modifiers, declarator)?),
                None => drop(this.global(ty, modifiers, declarator)?),
            }
            this.note_dependence(&variables.ty, declarator);
            Ok(())
        })?;
        Ok(statements)
    }

    fn typedef(
        &mut self,
        ty: Type,
        modifiers: Modifiers,
        declarator: &'a Declarator<'a>,
    ) -> Checked<()> {
        if let Type::Struct(id) = ty
            && self.program.types[id].name.is_empty()
        {
            self.program.types[id].name = self
                .scopes
                .qualified_name(self.scope, declarator.name().text);
        }
        self.declare(declarator.name(), Symbol::Type(ty, modifiers & INHERITED))
    }

    fn local(
        &mut self,
        function: FunctionId,
        ty: Type,
        modifiers: Modifiers,
        declarator: &'a Declarator<'a>,
    ) -> Checked<Statement> {
        let name = declarator.name();
        if modifiers.intersects(
            Modifiers::GROUPSHARED | Modifiers::UNIFORM | Modifiers::EXTERN | Modifiers::INOUT,
        ) {
            return refuse(
                Code::Type,
                name.span,
                "a local variable cannot have this storage class",
            );
        }
        let variable = Variable::new(name.text.into(), ty, modifiers, name.span);
        let id = self.program.functions[function].locals.push(variable);
        let symbol = Symbol::Local(function, id);
        // Before HLSL 2021 a loop's variable outlives the loop, and the next may take its name.
        if self.options.edition < Edition::Hlsl2021
            && let Some(Symbol::Local(_, earlier)) = self.declared_here(name.text)
            && self.loop_variables.contains(&(function, earlier))
        {
            self.scopes[self.scope].symbols.remove(name.text);
        }
        self.declare(name, symbol)?;
        let (ty, initializer) = self.optional_initializer(ty, declarator)?;
        self.require_complete(ty, name.span)?;
        let value = self.value_of(modifiers, initializer.as_ref())?;
        if let (None, Type::Numeric(_), Some(initializer)) = (&value, ty, &initializer)
            && let Some(constant) = self.evaluator().scalar(initializer)
        {
            self.initial_values.push((id, constant));
        }
        let variable = &mut self.program.functions[function].locals[id];
        variable.ty = ty;
        variable.value = value;
        Ok(Statement::Local(id, initializer))
    }

    /// The initializer, and the type with the length that it gives an array.
    fn optional_initializer(
        &mut self,
        ty: Type,
        declarator: &'a Declarator<'a>,
    ) -> Checked<(Type, Option<Expr>)> {
        let Some(syntax) = &declarator.initializer else {
            return Ok((ty, None));
        };
        let initializer = self.initializer(syntax, ty)?;
        let lacks_length = self
            .program
            .types
            .as_array(ty)
            .is_some_and(|array| array.length.is_none());
        Ok((
            if lacks_length { initializer.ty } else { ty },
            Some(initializer),
        ))
    }

    fn value_of(
        &mut self,
        modifiers: Modifiers,
        initializer: Option<&Expr>,
    ) -> Checked<Option<Vec<Constant>>> {
        if !modifiers.contains(Modifiers::CONST) {
            return Ok(None);
        }
        let Some(initializer) = initializer else {
            return Ok(None);
        };
        self.count_listed(initializer.ty, initializer.span)?;
        Ok(self
            .evaluator()
            .components(initializer)
            .map(Cow::into_owned))
    }

    fn global(
        &mut self,
        ty: Type,
        modifiers: Modifiers,
        declarator: &'a Declarator<'a>,
    ) -> Checked<GlobalId> {
        let name = declarator.name();
        let is_member = matches!(
            self.scopes[self.scope].kind,
            ScopeKind::Struct(_) | ScopeKind::Template
        );
        let kind = match self.position.function {
            _ if modifiers.contains(Modifiers::GROUPSHARED) => GlobalKind::GroupShared,
            Some(_) => GlobalKind::StaticLocal,
            None if is_member || ty == Type::String || modifiers.contains(Modifiers::STATIC) => {
                GlobalKind::Static
            }
            None => GlobalKind::Uniform(self.buffer),
        };
        let (ty, mut initializer) = self.optional_initializer(ty, declarator)?;
        let types = &self.program.types;
        let is_unbounded_range = matches!(kind, GlobalKind::Uniform(_))
            && matches!(types.innermost(ty), Type::Object(_));
        if !is_unbounded_range {
            self.require_complete(ty, name.span)?;
        }
        if kind == GlobalKind::GroupShared && self.program.types.holds_objects(ty) {
            return refuse(
                Code::Type,
                name.span,
                "groupshared memory cannot hold resources",
            );
        }
        if matches!(kind, GlobalKind::Uniform(_) | GlobalKind::GroupShared)
            && let Some(ignored) = initializer.take()
        {
            self.warn(
                Code::Ignored,
                ignored.span,
                "this initializer is ignored, since the variable is not `static`",
            );
        }
        let pack_offset = match declarator.annotations.pack_offset {
            Some((_, span)) if self.buffer == BufferId::GLOBALS => {
                return refuse(
                    Code::Resource,
                    span,
                    "`packoffset` is for the members of a `cbuffer`",
                );
            }
            stated => stated.map(|(offset, _)| offset),
        };
        let qualified_name = self.scopes.qualified_name(self.scope, name.text);
        let mut variable = Variable::new(qualified_name, ty, modifiers, name.span);
        variable.value = self.value_of(modifiers, initializer.as_ref())?;
        let global = Global {
            variable,
            kind,
            initializer,
            defined_after: self.program.globals.len(),
            registers: self.registers(&declarator.annotations, ty)?,
            pack_offset,
        };
        let id = self.program.globals.push(global);
        if let GlobalKind::Uniform(buffer) = kind {
            self.program.buffers[buffer].members.push(id);
        }
        self.declare(name, Symbol::Global(id))?;
        Ok(id)
    }

    /// `const int Struct::member = 1;`
    pub fn define_static_member(
        &mut self,
        members: ScopeId,
        declarator: &'a Declarator<'a>,
    ) -> Checked<()> {
        let Some(Symbol::Global(id)) = self.find(Some(members), declarator.name().text) else {
            return refuse(
                Code::Type,
                declarator.name().span,
                "this is not a static member",
            );
        };
        let Variable { ty, modifiers, .. } = self.program.globals[id].variable;
        if let (_, Some(initializer)) = self.optional_initializer(ty, declarator)? {
            self.program.globals[id].variable.value =
                self.value_of(modifiers, Some(&initializer))?;
            self.program.globals[id].initializer = Some(initializer);
            self.program.globals[id].defined_after = self.program.globals.len();
        }
        Ok(())
    }

    /// The registers that hold for the profile, with the more specific ones last.
    pub fn registers(
        &mut self,
        annotations: &'a Annotations<'a>,
        ty: Type,
    ) -> Checked<Vec<Register>> {
        let object = self
            .program
            .types
            .as_object(self.program.types.innermost(ty));
        let class = object.and_then(|object| object.kind.class());
        let kind = object.and_then(|object| object.kind.resource_kind());
        let mut stated: Vec<_> = annotations.registers.iter().collect();
        stated.retain(|register| {
            register
                .profile
                .is_none_or(|profile| is_stage_of(profile, self.options.profile))
        });
        stated.sort_by_key(|register| register.profile.is_some());
        let mut registers = Vec::new();
        for register in stated {
            let mut slot = register.slot;
            if let (Some((_, number)), Some(offset)) = (&mut slot, &register.offset) {
                *number = number.saturating_add(self.scalar_constant(offset)?.as_int() as u32);
            }
            // Direct3D 9 had one kind of register for a texture and its sampler.
            if let (Some(class), Some((letter @ ('s' | 't'), _))) = (class, &mut slot)
                && kind.is_some_and(|kind| kind.is_texture() || kind == ResourceKind::Sampler)
                && class != ResourceClass::Uav
            {
                *letter = class.letter();
            }
            if let (Some(class), Some((letter, _))) = (class, slot)
                && letter != class.letter()
            {
                let message = format!(
                    "a `{}` needs a `{}` register",
                    self.name_of(ty),
                    class.letter()
                );
                return refuse(Code::Resource, register.span, message);
            }
            registers.push(Register {
                slot,
                space: register.space,
                span: register.span,
            });
        }
        Ok(registers)
    }
}

/// Whether a register's profile, such as `ps` or `ps_5_0`, is of the stage being compiled.
fn is_stage_of(stated: &str, profile: Option<ShaderModel>) -> bool {
    profile.is_some_and(|profile| stated.split('_').next() == Some(profile.stage.profile()))
}
