//! Defines structs and enums.

use source::{Code, Span};

use super::dependence::Part;
use super::lookup::redefined;
use super::scopes::{ScopeKind, Symbol};
use super::state::{Checked, Checker, refuse};
use crate::constant::Constant;
use crate::syntax::tree::{self, BaseType, Declaration, Declarator, Modifiers, Name};
use crate::types::scalar::Scalar;
use crate::types::table::{BitRange, Enum, Field, Semantic, Struct, StructId, Type};

pub fn semantic_of(name: Option<Name>) -> Option<Semantic> {
    name.map(|name| Semantic {
        text: name.text.into(),
        span: name.span,
    })
}

impl<'a> Checker<'a> {
    pub fn add_struct(&mut self, name: String, span: Span) -> StructId {
        self.program.types.structs.push(Struct {
            name,
            fields: Vec::new(),
            slots: Vec::new(),
            is_class: false,
            summary: None,
            span,
        })
    }

    /// Declares or defines a struct that is no template.
    pub fn struct_type(&mut self, syntax: &'a tree::Struct<'a>) -> Checked<Type> {
        let scope = match &syntax.name {
            Some(path) => self.qualifier(path)?,
            None => None,
        };
        self.within(scope.unwrap_or(self.scope), |this| this.struct_here(syntax))
    }

    fn struct_here(&mut self, syntax: &'a tree::Struct<'a>) -> Checked<Type> {
        let name = syntax.name.as_ref().map(|path| path.last.name);
        let id = match name.map(|name| (name, self.declared_here(name.text))) {
            None => self.add_struct(String::new(), syntax.span),
            Some((name, Some(Symbol::Type(Type::Struct(id), _)))) => {
                let earlier = &self.program.types[id];
                if syntax.members.is_some() && self.struct_scopes[id].is_some() {
                    return Err(redefined(name, earlier.span).into());
                }
                id
            }
            Some((name, _)) => {
                let id =
                    self.add_struct(self.scopes.qualified_name(self.scope, name.text), name.span);
                self.declare(name, Symbol::Type(Type::Struct(id), Modifiers::empty()))?;
                id
            }
        };
        self.define_struct(id, syntax, name.map_or("", |name| name.text).into())?;
        Ok(Type::Struct(id))
    }

    /// Gives a struct its members, if `syntax` has them. `own_name` has no qualifiers.
    pub fn define_struct(
        &mut self,
        id: StructId,
        syntax: &'a tree::Struct<'a>,
        own_name: String,
    ) -> Checked<()> {
        self.program.types[id].is_class = syntax.is_class;
        let Some(members) = &syntax.members else {
            return Ok(());
        };
        let scope = self
            .scopes
            .add(ScopeKind::Struct(id), Some(own_name), Some(self.scope));
        self.struct_scopes[id] = Some(scope);
        self.payload_attribute(id, syntax);
        for base in &syntax.bases {
            self.add_base(id, base)?;
        }
        self.outside_function(scope, |this| {
            for member in members {
                let result = this.member(id, member);
                if result.as_ref().is_err_and(|fault| fault.is_limit()) {
                    return result;
                }
                if this.report(result).is_none() {
                    this.faulty_structs.insert(id);
                }
            }
            Ok(())
        })?;
        self.program.types.complete(id);
        self.check_size(Type::Struct(id), syntax.span)
    }

    fn add_base(&mut self, id: StructId, syntax: &'a tree::TypeName<'a>) -> Checked<()> {
        let ty = self.type_of(syntax)?;
        self.require_complete(ty, syntax.span)?;
        let Type::Struct(base) = ty else {
            return refuse(Code::Type, syntax.span, "a base must be a struct");
        };
        if let (Some(scope), Some(base_scope)) = (self.struct_scopes[id], self.struct_scopes[base])
        {
            if self.is_dependent(Part::Type(syntax)) {
                self.scopes[scope].dependent_bases.push(base_scope);
            } else {
                self.scopes[scope].imports.push((base_scope, 0));
            }
        }
        let name = match self.instance_of.get(&base) {
            Some(instance) => self.templates[instance.template].name.into(),
            None => self.name_of(ty),
        };
        let derived = &mut self.program.types[id];
        derived.fields.push(Field {
            name,
            ty,
            slot: derived.slots.len() as u32,
            bits: None,
            is_base: true,
            modifiers: Modifiers::empty(),
            semantic: None,
            span: syntax.span,
        });
        derived.slots.push(ty);
        Ok(())
    }

    fn member(&mut self, id: StructId, member: &'a Declaration<'a>) -> Checked<()> {
        match member {
            Declaration::Variables(tree::Variables { ty, declarators })
                if declarators.is_empty()
                    && matches!(&ty.base, BaseType::Struct(inner) if inner.name.is_none()) =>
            {
                // Its fields are used as the outer struct's own, as those of a base are.
                self.add_base(id, ty)
            }
            Declaration::Variables(fields)
                if !fields
                    .ty
                    .modifiers
                    .intersects(Modifiers::STATIC | Modifiers::TYPEDEF) =>
            {
                self.each_declarator(fields, |this, ty, modifiers, declarator| {
                    this.field(id, ty, modifiers, declarator)
                })
            }
            _ => self.declaration(member).map(drop),
        }
    }

    fn field(
        &mut self,
        id: StructId,
        ty: Type,
        modifiers: Modifiers,
        declarator: &'a Declarator<'a>,
    ) -> Checked<()> {
        let name = declarator.name();
        self.require_complete(ty, name.span)?;
        if let Some(initializer) = &declarator.initializer {
            return refuse(
                Code::Type,
                initializer.span,
                "only a static member can have an initializer",
            );
        }
        let bits = match &declarator.bit_width {
            Some(width) => Some(self.bit_range(id, ty, width)?),
            None => None,
        };
        let owner = &mut self.program.types[id];
        if bits.is_none_or(BitRange::starts_integer) {
            owner.slots.push(ty);
        }
        let index = owner.fields.len() as u32;
        owner.fields.push(Field {
            name: name.text.into(),
            ty,
            slot: owner.slots.len().saturating_sub(1) as u32,
            bits,
            is_base: false,
            modifiers,
            semantic: semantic_of(declarator.annotations.semantic),
            span: name.span,
        });
        self.declare(name, Symbol::Field(id, index))?;
        self.payload_field(id, ty, declarator)
    }

    /// A bit-field goes on in the integer of the one before, if that has its size and has room.
    fn bit_range(
        &mut self,
        id: StructId,
        ty: Type,
        width: &'a tree::Expr<'a>,
    ) -> Checked<BitRange> {
        let bits_of = |ty: Type| {
            ty.numeric()
                .map(|numeric| numeric.scalar.in_buffer().bits())
        };
        let is_integer = ty
            .numeric()
            .is_some_and(|numeric| numeric.lanes() == 1 && !numeric.scalar.is_float());
        let (true, Some(unit)) = (is_integer, bits_of(ty)) else {
            return refuse(
                Code::Type,
                width.span,
                "a bit-field must be an integer or an enum",
            );
        };
        let span = width.span;
        let width = match u32::try_from(self.integer_constant(width)?) {
            Ok(width) if width <= unit => width,
            _ => {
                return refuse(
                    Code::Type,
                    span,
                    format!("this bit-field can have at most {unit} bits"),
                );
            }
        };
        let previous = self.program.types[id]
            .fields
            .last()
            .filter(|field| bits_of(field.ty) == Some(unit));
        let shift = match previous.and_then(|field| field.bits) {
            Some(bits) if bits.width > 0 && bits.shift + bits.width + width <= unit => {
                bits.shift + bits.width
            }
            _ => 0,
        };
        Ok(BitRange { shift, width })
    }

    pub fn enum_type(&mut self, syntax: &'a tree::Enum<'a>, span: Span) -> Checked<Type> {
        let underlying = match &syntax.underlying {
            Some(name) => self.type_of(name)?,
            None => Type::INT,
        };
        let scalar = match underlying {
            Type::Numeric(numeric) if numeric.lanes() == 1 && !numeric.scalar.is_float() => {
                numeric.scalar
            }
            _ => {
                return refuse(
                    Code::Type,
                    span,
                    "an enum's underlying type must be an integer",
                );
            }
        };
        let name = syntax.name.map_or("enum", |name| name.text);
        let id = self.program.types.enums.push(Enum {
            name: self.scopes.qualified_name(self.scope, name),
            is_scoped: syntax.is_scoped,
            is_stored_unsigned: !syntax.is_scoped && syntax.underlying.is_none(),
        });
        let ty = Type::Enum(id, scalar);
        if let Some(name) = syntax.name {
            self.declare(name, Symbol::Type(ty, Modifiers::empty()))?;
        }
        let scope = self
            .scopes
            .add(ScopeKind::Enum, Some(name.into()), Some(self.scope));
        self.enum_scopes[id] = Some(scope);
        let values = self.within(scope, |this| this.enumerators(syntax, scalar))?;
        for (name, value) in values {
            if matches!(value, Constant::Int(..0)) {
                self.program.types.enums[id].is_stored_unsigned = false;
            }
            let symbol = Symbol::Constant(value, ty);
            self.scopes
                .insert(scope, name.text, symbol.clone(), name.span);
            if !syntax.is_scoped {
                self.declare(name, symbol)?;
            }
        }
        Ok(ty)
    }

    /// Until the closing brace, each enumerator has the underlying type.
    fn enumerators(
        &mut self,
        syntax: &'a tree::Enum<'a>,
        scalar: Scalar,
    ) -> Checked<Vec<(Name<'a>, Constant)>> {
        let mut values = Vec::new();
        let mut next = 0;
        for (name, stated) in &syntax.enumerators {
            if let Some(stated) = stated {
                next = self.integer_constant(stated)?;
            }
            let value = Constant::Int(next).convert(scalar);
            self.declare(*name, Symbol::Constant(value, Type::scalar(scalar)))?;
            values.push((*name, value));
            next += 1;
        }
        Ok(values)
    }
}
