//! Parses the definitions of structs and enums.

use super::names::NameKind;
use super::parser::{Parsed, Parser};
use super::tree::{BaseType, Enum, Struct, TypeName};

impl<'a> Parser<'a> {
    /// What starts with `struct` or `class`: a definition, a declaration, or a use as in C.
    pub fn struct_type(&mut self) -> Parsed<BaseType<'a>> {
        let is_class = self.peek() == "class";
        let span = self.advance().span;
        let attributes = self.attributes()?;
        let is_use = self
            .type_length()
            .is_some_and(|length| !matches!(self.ahead(length).text, "{" | ":" | ";"));
        if is_use {
            return self.path().map(BaseType::Named);
        }
        let mut definition = Struct {
            name: None,
            is_class,
            attributes,
            bases: Vec::new(),
            members: None,
            span,
        };
        if self.is_at_name() {
            let path = self.type_path()?;
            if !path.is_qualified() {
                self.names.declare(path.last.name.text, NameKind::Type);
            }
            definition.span = path.last.name.span;
            definition.name = Some(path);
        }
        let name = definition.name.as_ref().map(|path| path.last.name);
        if self.eat(":") {
            definition.bases = self.bases()?;
        }
        if name.is_none() || !definition.bases.is_empty() || self.peek() == "{" {
            let opener = self.span();
            self.expect("{")?;
            let members = self.scoped(Some(name.map_or("", |name| name.text)), |this| {
                for owner in definition.name.iter().flat_map(|path| &path.qualifiers) {
                    this.names.import(owner.name.text);
                }
                for base in &definition.bases {
                    if let BaseType::Named(path) = &base.base {
                        this.names.import(path.last.name.text);
                    }
                }
                Ok(this.items(|this| this.declaration(true)))
            })?;
            self.close_brace(opener)?;
            definition.members = Some(members);
        }
        Ok(BaseType::Struct(definition.into()))
    }

    fn bases(&mut self) -> Parsed<Vec<TypeName<'a>>> {
        let mut bases = vec![self.nested(Self::type_name)?];
        while self.eat(",") {
            bases.push(self.nested(Self::type_name)?);
        }
        Ok(bases)
    }

    /// What starts with `enum`: a definition, or a use as in C.
    pub fn enum_type(&mut self) -> Parsed<BaseType<'a>> {
        self.advance();
        let is_scoped = self.eat("class") || self.eat("struct");
        if self
            .type_length()
            .is_some_and(|length| self.ahead(length).is_word())
        {
            return self.path().map(BaseType::Named);
        }
        let name = self.optional_name();
        if let Some(name) = name {
            self.names.declare(name.text, NameKind::Type);
        }
        let underlying = if self.eat(":") {
            Some(self.nested(Self::type_name)?)
        } else {
            None
        };
        self.expect("{")?;
        let enumerators = self.list("}", |this| {
            let name = this.name()?;
            let value = if this.eat("=") {
                Some(this.nested(Self::conditional)?)
            } else {
                None
            };
            Ok((name, value))
        })?;
        Ok(BaseType::Enum(Box::new(Enum {
            name,
            is_scoped,
            underlying,
            enumerators,
        })))
    }
}
