//! Parses types, and names that may be qualified.

use super::names::NameKind;
use super::parser::{Parsed, Parser, error_at, is_keyword};
use super::tree::{
    BaseType, Dimension, Modifiers, Name, Path, Segment, TemplateArgument, TypeName,
};
use crate::token::TokenKind;

/// So many tokens are searched for a closing `>`, which keeps a list of comparisons linear.
const LONGEST_LOOKAHEAD: usize = 4096;

/// Each operator that a struct may overload, with the name of its method.
const OVERLOADABLE: &[&str] = &[
    "operator+",
    "operator-",
    "operator*",
    "operator/",
    "operator%",
    "operator&",
    "operator|",
    "operator^",
    "operator~",
    "operator!",
    "operator<",
    "operator>",
    "operator<=",
    "operator>=",
    "operator==",
    "operator!=",
    "operator<<",
    "operator>>",
    "operator&&",
    "operator||",
    "operator,",
];

fn modifier_of(word: &str) -> Option<Modifiers> {
    Some(match word {
        "const" => Modifiers::CONST,
        "static" => Modifiers::STATIC,
        "extern" => Modifiers::EXTERN,
        "uniform" => Modifiers::UNIFORM,
        "groupshared" => Modifiers::GROUPSHARED,
        "shared" => Modifiers::SHARED,
        "volatile" => Modifiers::VOLATILE,
        "inline" => Modifiers::INLINE,
        "export" => Modifiers::EXPORT,
        "typedef" => Modifiers::TYPEDEF,
        "precise" => Modifiers::PRECISE,
        "globallycoherent" => Modifiers::GLOBALLYCOHERENT,
        "row_major" => Modifiers::ROW_MAJOR,
        "column_major" => Modifiers::COLUMN_MAJOR,
        "snorm" => Modifiers::SNORM,
        "unorm" => Modifiers::UNORM,
        "in" => Modifiers::IN,
        "out" => Modifiers::OUT,
        "inout" => Modifiers::INOUT,
        "linear" => Modifiers::LINEAR,
        "center" => Modifiers::CENTER,
        "centroid" => Modifiers::CENTROID,
        "sample" => Modifiers::SAMPLE,
        "nointerpolation" => Modifiers::NOINTERPOLATION,
        "noperspective" => Modifiers::NOPERSPECTIVE,
        "point" => Modifiers::POINT,
        "line" => Modifiers::LINE,
        "triangle" => Modifiers::TRIANGLE,
        "lineadj" => Modifiers::LINEADJ,
        "triangleadj" => Modifiers::TRIANGLEADJ,
        "vertices" => Modifiers::VERTICES,
        "indices" => Modifiers::INDICES,
        "primitives" => Modifiers::PRIMITIVES,
        "payload" => Modifiers::PAYLOAD,
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    /// The modifier that comes next. A word such as `sample` is one only before another word.
    fn modifier_ahead(&self) -> Option<Modifiers> {
        let modifier = modifier_of(self.peek())?;
        let is_type = || {
            self.names
                .kind_of(self.peek())
                .is_some_and(NameKind::is_type)
        };
        let is_modifier = is_keyword(self.peek()) || (self.ahead(1).is_word() && !is_type());
        is_modifier.then_some(modifier)
    }

    fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        while let Some(modifier) = self.modifier_ahead() {
            modifiers |= modifier;
            self.advance();
        }
        modifiers
    }

    /// Whether a keyword comes next that only a type starts with.
    pub fn is_at_type_keyword(&self) -> bool {
        matches!(
            self.peek(),
            "struct" | "class" | "enum" | "typename" | "unsigned" | "__decltype"
        ) || self.modifier_ahead().is_some()
    }

    /// Whether the name that comes next, with its qualifiers, is that of a type.
    ///
    /// It passes over template arguments without parsing them, so nothing is parsed twice.
    pub fn is_at_type(&self) -> bool {
        self.is_at_type_keyword() || self.type_length().is_some()
    }

    /// How many tokens the type's name has that comes next, if one does.
    pub fn type_length(&self) -> Option<usize> {
        let mut length = usize::from(self.peek() == "::");
        let mut owner = None;
        loop {
            let name = self.ahead(length);
            if !name.is_word() {
                return None;
            }
            let kind = match owner {
                Some(_) => self.names.kind_of_member(owner, name.text),
                None => self.names.kind_of(name.text),
            };
            length += 1;
            if kind == Some(NameKind::TypeTemplate) && self.ahead(length).text == "<" {
                length = self.past_angle_brackets(length)?;
            }
            if self.ahead(length).text != "::" {
                return kind?.is_type().then_some(length);
            }
            length += 1;
            owner = Some(name.text);
        }
    }

    /// The distance of the token after the `>` that closes the `<` at `distance`.
    fn past_angle_brackets(&self, mut distance: usize) -> Option<usize> {
        let mut open_angles = 0;
        let mut open_parentheses = 0;
        loop {
            match self.ahead(distance).text {
                _ if distance > LONGEST_LOOKAHEAD => return None,
                "" | ";" | "{" | "}" => return None,
                "(" | "[" => open_parentheses += 1,
                ")" | "]" if open_parentheses == 0 => return None,
                ")" | "]" => open_parentheses -= 1,
                _ if open_parentheses > 0 => {}
                "<" if self.ahead(distance - 1).is_word() && !self.is_value(distance - 1) => {
                    open_angles += 1
                }
                ">" => open_angles -= 1,
                ">>" => open_angles -= 2,
                _ => {}
            }
            distance += 1;
            if open_angles <= 0 {
                return Some(distance);
            }
        }
    }

    fn is_value(&self, distance: usize) -> bool {
        self.names.kind_of(self.ahead(distance).text) == Some(NameKind::Value)
    }

    /// A type as a declaration starts with it.
    pub fn type_name(&mut self) -> Parsed<TypeName<'a>> {
        let mut modifiers = self.modifiers();
        let start = *self.token();
        let base = match self.peek() {
            "struct" | "class" | "interface" => self.struct_type()?,
            "enum" => self.enum_type()?,
            "__decltype" => {
                self.advance();
                self.expect("(")?;
                BaseType::Of(self.enclosed_expression(")")?)
            }
            "unsigned" => {
                self.advance();
                modifiers |= self.modifiers();
                let has_width = self.type_length().is_some();
                BaseType::Unsigned(if has_width { Some(self.path()?) } else { None })
            }
            _ => {
                self.eat("typename");
                if !self.is_at_name() && self.peek() != "::" {
                    return Err(self.expected("a type"));
                }
                BaseType::Named(self.type_path()?)
            }
        };
        let span = self.span_from(start.span);
        modifiers |= self.modifiers();
        if matches!(self.peek(), "*" | "&") {
            return Err(error_at(
                self.span(),
                "HLSL has no pointers or references; use `inout`",
            ));
        }
        Ok(TypeName {
            modifiers,
            base,
            dimensions: Vec::new(),
            default_order: start.matrix_order,
            span,
        })
    }

    /// A type that declares no name, with the dimensions that follow it.
    pub fn abstract_type(&mut self) -> Parsed<TypeName<'a>> {
        let mut ty = self.type_name()?;
        ty.dimensions = self.dimensions()?;
        Ok(ty)
    }

    pub fn dimensions(&mut self) -> Parsed<Vec<Dimension<'a>>> {
        let mut dimensions = Vec::new();
        while self.peek() == "[" && self.ahead(1).text != "[" {
            self.advance();
            if self.eat("]") {
                dimensions.push(None);
            } else {
                dimensions.push(Some(self.enclosed_expression("]")?));
            }
        }
        Ok(dimensions)
    }

    /// A name in an expression, after which a `<` starts arguments only if it names a template.
    pub fn path(&mut self) -> Parsed<Path<'a>> {
        self.path_with(|kind| kind.is_some_and(NameKind::is_template))
    }

    /// A name where only a type can stand, so that a `<` after it starts arguments.
    pub fn type_path(&mut self) -> Parsed<Path<'a>> {
        self.path_with(|_| true)
    }

    /// The name after a dot. Only its object's type could tell whether it is a template.
    pub fn member_path(&mut self) -> Parsed<Path<'a>> {
        let name = self.peek();
        let may_be_template = matches!(name, "Load" | "Store")
            || self
                .names
                .kind_of_member(None, name)
                .is_some_and(NameKind::is_template);
        let is_called = || {
            self.past_angle_brackets(1)
                .is_some_and(|end| self.ahead(end).text == "(")
        };
        let has_arguments = may_be_template && self.ahead(1).text == "<" && is_called();
        self.path_with(|_| has_arguments)
    }

    /// `takes_arguments` says, from what is known of a name, whether a `<` after it starts a list.
    fn path_with(
        &mut self,
        takes_arguments: impl Fn(Option<NameKind>) -> bool,
    ) -> Parsed<Path<'a>> {
        let is_global = self.eat("::");
        let mut qualifiers: Vec<Segment> = Vec::new();
        loop {
            let is_marked = self.eat("template");
            let name = if self.peek() == "operator" {
                self.operator_name()?
            } else {
                self.name()?
            };
            let mut segment = Segment {
                name,
                arguments: None,
            };
            if self.peek() == "<" {
                let kind = match qualifiers.last() {
                    Some(owner) => self.names.kind_of_member(Some(owner.name.text), name.text),
                    None => self.names.kind_of(name.text),
                };
                if is_marked || takes_arguments(kind) {
                    segment.arguments = Some(self.template_arguments()?);
                }
            }
            if !self.eat("::") {
                return Ok(Path {
                    is_global,
                    qualifiers,
                    last: segment,
                });
            }
            qualifiers.push(segment);
        }
    }

    fn operator_name(&mut self) -> Parsed<Name<'a>> {
        let start = self.advance().span;
        let symbol = self.advance();
        let text = match symbol.text {
            "(" => self.expect(")").map(|()| "operator()")?,
            "[" => self.expect("]").map(|()| "operator[]")?,
            _ if symbol.kind == TokenKind::Word => {
                return Err(error_at(
                    start,
                    "HLSL has no conversion operators; write a method",
                ));
            }
            spelling => {
                let is_named = |name: &&&str| name.strip_prefix("operator") == Some(spelling);
                let message = format!("{} cannot be overloaded", symbol.described());
                OVERLOADABLE
                    .iter()
                    .find(is_named)
                    .ok_or_else(|| error_at(start, message))?
            }
        };
        let span = self.span_from(start);
        Ok(Name { text, span })
    }

    pub fn template_arguments(&mut self) -> Parsed<Vec<TemplateArgument<'a>>> {
        self.angle_list(Self::template_argument)
    }

    /// Items between commas in angle brackets.
    pub fn angle_list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect("<")?;
        let outer = std::mem::replace(&mut self.is_in_template_arguments, true);
        let items = self.nested(|this| {
            let mut items = Vec::new();
            while !this.eat_closing_angle() {
                if !items.is_empty() && !this.eat(",") {
                    return Err(this.expected("`,` or `>`"));
                }
                items.push(item(this)?);
            }
            Ok(items)
        });
        self.is_in_template_arguments = outer;
        items
    }

    pub fn template_argument(&mut self) -> Parsed<TemplateArgument<'a>> {
        if self.is_at_type_alone() {
            self.abstract_type().map(TemplateArgument::Type)
        } else {
            self.conditional().map(TemplateArgument::Value)
        }
    }

    /// Whether a type comes next that does not start an expression, as `float2(x, y)` does.
    pub fn is_at_type_alone(&self) -> bool {
        self.is_at_type_keyword()
            || self
                .type_length()
                .is_some_and(|length| self.ahead(length).text != "(")
    }
}
