//! Parses declarations, with their attributes and annotations.

use source::{Code, Diagnostic, Error, Setting, Span};

use super::names::NameKind;
use super::parser::{Parsed, Parser, error_at};
use super::tree::{
    Annotations, Attribute, Buffer, Declaration, Declarator, Function, Modifiers, Name, Parameter,
    ParameterKind, Path, Register, Template, TemplateParameter, TypeName, Variables,
};
use crate::options::Edition;
use crate::token::Token;

/// Parses a whole file, and gives its declarations with the syntax errors in their bodies.
///
/// It fails after an error anywhere else, since a lost declaration would cause false errors later.
pub fn parse<'a>(
    tokens: Vec<Token<'a>>,
    edition: Edition,
    warnings: &mut Vec<Diagnostic>,
) -> source::Result<(Vec<Declaration<'a>>, Vec<Diagnostic>)> {
    let mut parser = Parser::new(tokens, edition);
    let declarations = parser.declarations();
    if !parser.token().is_end() {
        parser.record(*error_at(parser.span(), "this `}` closes nothing"));
    }
    warnings.append(&mut parser.warnings);
    if parser.errors.len() > parser.errors_in_bodies {
        Error::unless_empty(std::mem::take(&mut parser.errors))?;
    }
    Ok((declarations, parser.errors))
}

impl<'a> Parser<'a> {
    fn declarations(&mut self) -> Vec<Declaration<'a>> {
        let found = self.items(|this| {
            if this.skip_technique()? {
                return Ok(None);
            }
            this.declaration(false).map(Some)
        });
        found.into_iter().flatten().collect()
    }

    fn braced_declarations(&mut self) -> Parsed<Vec<Declaration<'a>>> {
        let opener = self.span();
        self.expect("{")?;
        let declarations = self.nested(|this| Ok(this.declarations()))?;
        self.close_brace(opener)?;
        Ok(declarations)
    }

    /// A declaration at any level. Only a struct's `is_member` may be a bit-field.
    pub fn declaration(&mut self, is_member: bool) -> Parsed<Declaration<'a>> {
        let attributes = self.attributes()?;
        match self.peek() {
            "namespace" => return self.namespace(),
            "cbuffer" | "tbuffer" => return self.buffer(),
            "template" => return self.template(is_member),
            "using" => return self.using(),
            "_Static_assert" => return self.assertion(),
            _ => {}
        }
        if self.peek() == "operator" {
            // Only a conversion operator has no type before it, and its name is refused.
            self.path()?;
        }
        let ty = self.type_name()?;
        if self.record_missing_semicolon(&ty) {
            return self
                .variables(ty, None, is_member)
                .map(Declaration::Variables);
        }
        let path = if self.peek() == ";" {
            None
        } else {
            Some(self.declared_path(is_member)?)
        };
        match path {
            Some(path) if self.peek() == "(" => self.function(attributes, ty, path),
            _ => {
                let variables = self.variables(ty, path, is_member)?;
                self.expect(";")?;
                Ok(Declaration::Variables(variables))
            }
        }
    }

    /// The name that is declared, which only a bit-field may lack.
    fn declared_path(&mut self, is_member: bool) -> Parsed<Path<'a>> {
        if is_member && self.peek() == ":" {
            return Ok(self.empty_path());
        }
        self.path()
    }

    fn empty_path(&self) -> Path<'a> {
        Path::plain(Name {
            text: "",
            span: self.previous_span(),
        })
    }

    /// The declarators after a type. The first one's name is read.
    pub fn variables(
        &mut self,
        ty: TypeName<'a>,
        first: Option<Path<'a>>,
        is_member: bool,
    ) -> Parsed<Variables<'a>> {
        let kind = if ty.modifiers.contains(Modifiers::TYPEDEF) {
            NameKind::Type
        } else {
            NameKind::Value
        };
        // Nearly all have one, and a vector that grows takes space for four.
        let mut declarators = Vec::with_capacity(1);
        let mut next = first;
        while let Some(path) = next.take() {
            if !path.is_qualified() {
                self.names.declare(path.last.name.text, kind);
            }
            declarators.push(self.declarator(path, is_member)?);
            if self.eat(",") {
                next = Some(self.declared_path(is_member)?);
            }
        }
        Ok(Variables { ty, declarators })
    }

    fn declarator(&mut self, path: Path<'a>, is_member: bool) -> Parsed<Declarator<'a>> {
        let dimensions = self.dimensions()?;
        let mut bit_width = None;
        if is_member && self.is_at_bit_width() {
            self.require_2021("bit-fields")?;
            self.advance();
            bit_width = Some(self.conditional()?);
        }
        let annotations = self.annotations()?;
        // Effect files give a variable notes in angle brackets, and states in braces.
        if self.ahead(1).text == ">" || self.ahead(2).is_word() {
            self.skip_balanced("<", ">")?;
        }
        self.skip_balanced("{", "}")?;
        let mut initializer = None;
        if self.eat("=") {
            if self.eat("sampler_state") {
                self.skip_balanced("{", "}")?;
            } else {
                initializer = Some(self.assignment()?);
            }
        }
        Ok(Declarator {
            path,
            dimensions,
            annotations,
            bit_width,
            initializer,
        })
    }

    /// Whether a colon comes next that a width follows, and not a semantic.
    fn is_at_bit_width(&self) -> bool {
        let is_expression =
            !self.ahead(1).is_word() || matches!(self.ahead(2).text, "::" | "+" | "-" | "*" | "/");
        self.peek() == ":" && is_expression
    }

    fn require_2021(&self, feature: &str) -> Parsed<()> {
        if self.edition >= Edition::Hlsl2021 {
            return Ok(());
        }
        let error =
            Diagnostic::error(Code::Syntax, format!("{feature} need HLSL 2021")).at(self.span());
        Err(error
            .help("choose that edition")
            .suggest(Setting::HlslVersion, Some("2021"))
            .into())
    }

    /// Passes over a `technique` of an effect file, which means nothing to a shader.
    fn skip_technique(&mut self) -> Parsed<bool> {
        if !matches!(
            self.peek(),
            "technique" | "technique10" | "technique11" | "Technique"
        ) {
            return Ok(false);
        }
        self.advance();
        self.optional_name();
        self.skip_balanced("<", ">")?;
        self.skip_balanced("{", "}")?;
        Ok(true)
    }

    fn skip_balanced(&mut self, opener: &str, closer: &str) -> Parsed<()> {
        let mut depth = usize::from(self.eat(opener));
        while depth > 0 {
            if self.token().is_end() {
                return self.expect(closer);
            }
            let text = self.advance().text;
            depth = depth + usize::from(text == opener) - usize::from(text == closer);
        }
        Ok(())
    }

    fn function(
        &mut self,
        attributes: Vec<Attribute<'a>>,
        result: TypeName<'a>,
        path: Path<'a>,
    ) -> Parsed<Declaration<'a>> {
        if path.last.name.text.starts_with("operator")
            && !path
                .last
                .name
                .text
                .ends_with(|last: char| last.is_alphanumeric() || last == '_')
        {
            self.require_2021("overloaded operators")?;
        }
        if !path.is_qualified() {
            self.names.declare(path.last.name.text, NameKind::Value);
        }
        self.scoped(None, |this| {
            for owner in &path.qualifiers {
                this.names.import(owner.name.text);
            }
            this.expect("(")?;
            if this.peek() == "void" && this.ahead(1).text == ")" {
                this.advance();
            }
            let parameters = this.list(")", Self::parameter)?;
            let is_const = this.eat("const");
            let result_dimensions = this.dimensions()?;
            let semantic = this.annotations()?.semantic;
            let body = if this.eat(";") {
                None
            } else {
                Some(this.function_body()?)
            };
            Ok(Declaration::Function(Box::new(Function {
                attributes,
                result,
                result_dimensions,
                path,
                parameters,
                is_const,
                semantic,
                body,
                end: this.previous_span(),
            })))
        })
    }

    fn parameter(&mut self) -> Parsed<Parameter<'a>> {
        self.attributes()?;
        let ty = self.type_name()?;
        let path = self
            .optional_name()
            .map_or_else(|| self.empty_path(), Path::plain);
        self.names.declare(path.last.name.text, NameKind::Value);
        let declarator = self.declarator(path, false)?;
        Ok(Parameter { ty, declarator })
    }

    fn namespace(&mut self) -> Parsed<Declaration<'a>> {
        self.advance();
        let name = self.optional_name();
        let members = match name {
            Some(name) => self.scoped(Some(name.text), Self::braced_declarations)?,
            None => self.braced_declarations()?,
        };
        Ok(Declaration::Namespace(name, members))
    }

    fn buffer(&mut self) -> Parsed<Declaration<'a>> {
        Ok(Declaration::Buffer(Box::new(Buffer {
            is_tbuffer: self.advance().text == "tbuffer",
            name: self.name()?,
            annotations: self.annotations()?,
            members: self.braced_declarations()?,
        })))
    }

    fn template(&mut self, is_member: bool) -> Parsed<Declaration<'a>> {
        self.require_2021("templates")?;
        let span = self.advance().span;
        let depth = self.names.depth();
        self.names.enter_template();
        let template = self.nested(|this| {
            // Without parameters, it asks for an instance, which a use makes anyway.
            let parameters = if this.peek() == "<" {
                this.angle_list(Self::template_parameter)?
            } else {
                Vec::new()
            };
            let declaration = this.declaration(is_member)?;
            Ok(Template {
                parameters,
                declaration,
                span,
            })
        });
        self.names.leave_to(depth);
        Ok(Declaration::Template(template?.into()))
    }

    fn template_parameter(&mut self) -> Parsed<TemplateParameter<'a>> {
        let names_member_type = matches!(self.ahead(2).text, "::" | "<");
        let is_type = matches!(self.peek(), "typename" | "class") && !names_member_type;
        let (kind, name_kind) = if is_type {
            self.advance();
            (ParameterKind::Type, NameKind::Type)
        } else if self.eat("template") {
            self.scoped(None, |this| this.angle_list(Self::template_parameter))?;
            if !self.eat("typename") {
                self.expect("class")?;
            }
            (ParameterKind::Template, NameKind::TypeTemplate)
        } else {
            (ParameterKind::Value(self.type_name()?), NameKind::Value)
        };
        let name = self
            .optional_name()
            .unwrap_or_else(|| self.empty_path().last.name);
        self.names.declare_template_parameter(name.text, name_kind);
        let default = if self.eat("=") {
            Some(self.template_argument()?)
        } else {
            None
        };
        Ok(TemplateParameter {
            name,
            kind,
            default,
        })
    }

    fn using(&mut self) -> Parsed<Declaration<'a>> {
        self.advance();
        let declaration = if self.eat("namespace") {
            let path = self.path()?;
            self.names.import(path.last.name.text);
            Declaration::UsingNamespace(path)
        } else if self.ahead(1).text == "=" {
            let name = self.name()?;
            self.advance();
            let ty = self.abstract_type()?;
            self.names.declare(name.text, NameKind::Type);
            Declaration::Alias(name, ty)
        } else {
            self.eat("typename");
            let path = self.path()?;
            let kind = self.names.kind_of_path(&path).unwrap_or(NameKind::Value);
            self.names.declare(path.last.name.text, kind);
            Declaration::Using(path)
        };
        self.expect(";")?;
        Ok(declaration)
    }

    fn assertion(&mut self) -> Parsed<Declaration<'a>> {
        self.advance();
        self.expect("(")?;
        let condition = self.assignment()?;
        self.eat(",");
        let message = self.string();
        self.expect(")")?;
        self.expect(";")?;
        Ok(Declaration::Assertion(condition, message))
    }

    /// The attributes that come next. Those in double brackets are for Vulkan, and are dropped.
    pub fn attributes(&mut self) -> Parsed<Vec<Attribute<'a>>> {
        let mut attributes = Vec::new();
        while self.peek() == "[" {
            if self.ahead(1).text == "[" {
                self.skip_balanced("[", "]")?;
                continue;
            }
            self.advance();
            attributes.extend(self.list("]", |this| {
                let name = this.name()?;
                let arguments = if this.eat("(") {
                    this.arguments()?
                } else {
                    Vec::new()
                };
                Ok(Attribute { name, arguments })
            })?);
        }
        Ok(attributes)
    }

    fn annotations(&mut self) -> Parsed<Annotations<'a>> {
        let mut annotations = Annotations::default();
        while self.eat(":") {
            let start = self.span();
            if self.eat("register") {
                annotations.registers.push(self.register(start)?);
            } else if self.eat("packoffset") {
                annotations.pack_offset = Some((self.pack_offset()?, self.span_from(start)));
            } else if matches!(self.peek(), "read" | "write") && self.ahead(1).text == "(" {
                let access = self.name()?;
                self.advance();
                annotations
                    .payload_access
                    .push((access, self.list(")", Self::name)?));
            } else if self.token().is_word() {
                let Token { text, span, .. } = self.advance();
                annotations.semantic = Some(Name { text, span });
            } else {
                return Err(self.expected("a semantic"));
            }
        }
        Ok(annotations)
    }

    /// `([profile,] t3[offset], space1)`, of which each part may be left out.
    fn register(&mut self, start: Span) -> Parsed<Register<'a>> {
        let mut register = Register {
            profile: None,
            slot: None,
            offset: None,
            space: None,
            span: start,
        };
        self.expect("(")?;
        self.list(")", |this| {
            let name = this.name()?;
            if let Some(Ok(space)) = name.text.strip_prefix("space").map(str::parse) {
                register.space = Some(space);
            } else if let Some(slot) = letter_and_number(name.text) {
                register.slot = Some(slot);
                if this.eat("[") {
                    register.offset = Some(this.enclosed_expression("]")?);
                }
            } else if this.peek() == "," && register.slot.is_none() {
                register.profile = Some(name.text);
            } else {
                return Err(error_at(
                    name.span,
                    "expected a register such as `t0`, or a space such as `space1`",
                ));
            }
            Ok(())
        })?;
        register.span = self.span_from(start);
        Ok(register)
    }

    /// The byte offset that `(c2.y)` stands for.
    fn pack_offset(&mut self) -> Parsed<u32> {
        self.expect("(")?;
        let name = self.name()?;
        let malformed = || error_at(name.span, "expected an offset such as `c2` or `c2.y`");
        let Some(('c', row)) = letter_and_number(name.text) else {
            return Err(malformed());
        };
        let mut column = 0;
        if self.eat(".") {
            column = match self.name()?.text {
                "x" | "r" => 0,
                "y" | "g" => 1,
                "z" | "b" => 2,
                "w" | "a" => 3,
                _ => return Err(malformed()),
            };
        }
        self.expect(")")?;
        Ok(row.checked_mul(16).ok_or_else(malformed)? + 4 * column)
    }
}

fn letter_and_number(word: &str) -> Option<(char, u32)> {
    let letter = word.chars().next().filter(char::is_ascii_alphabetic)?;
    let number = if word.len() == 1 {
        0
    } else {
        word[1..].parse().ok()?
    };
    Some((letter.to_ascii_lowercase(), number))
}
