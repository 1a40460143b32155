//! Checks the attributes of functions and statements.

use source::Code;

use super::state::{Checked, Checker, refuse};
use crate::constant::Constant;
use crate::program::{Attribute, AttributeArgument, Hint};
use crate::syntax::tree::{self, ExprKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ArgumentKind {
    Number,
    String,
    Expression,
}

struct Row {
    /// In lower case, since any case is taken.
    name: &'static str,
    kind: ArgumentKind,
    fewest: usize,
    most: usize,
}

const fn row(name: &'static str, kind: ArgumentKind, fewest: usize, most: usize) -> Row {
    Row {
        name,
        kind,
        fewest,
        most,
    }
}

const FUNCTION_ATTRIBUTES: &[Row] = {
    use ArgumentKind::{Expression, Number, String};
    &[
        row("clipplanes", Expression, 0, 6),
        row("domain", String, 1, 1),
        row("earlydepthstencil", Number, 0, 0),
        row("experimental", String, 2, 2),
        row("instance", Number, 1, 1),
        row("maxtessfactor", Number, 1, 1),
        row("maxvertexcount", Number, 1, 1),
        row("noinline", Number, 0, 0),
        row("numthreads", Number, 3, 3),
        row("outputcontrolpoints", Number, 1, 1),
        row("outputtopology", String, 1, 1),
        row("partitioning", String, 1, 1),
        row("patchconstantfunc", String, 1, 1),
        row("rootsignature", String, 1, 1),
        row("shader", String, 1, 1),
        row("waveopsincludehelperlanes", Number, 0, 0),
        row("wavesize", Number, 1, 3),
    ]
};

impl<'a> Checker<'a> {
    pub fn function_attributes(
        &mut self,
        attributes: &'a [tree::Attribute<'a>],
    ) -> Checked<Vec<Attribute>> {
        let mut checked: Vec<Attribute> = Vec::new();
        for attribute in attributes {
            let tree::Name { text, span } = attribute.name;
            let Some(row) = FUNCTION_ATTRIBUTES
                .iter()
                .find(|row| row.name.eq_ignore_ascii_case(text))
            else {
                self.warn_of_unknown(attribute);
                continue;
            };
            if !(row.fewest..=row.most).contains(&attribute.arguments.len()) {
                let count = if row.fewest == row.most {
                    row.most.to_string()
                } else {
                    format!("{} to {}", row.fewest, row.most)
                };
                return refuse(
                    Code::Attribute,
                    span,
                    format!("`{text}` takes {count} arguments"),
                );
            }
            let arguments = attribute
                .arguments
                .iter()
                .map(|argument| self.attribute_argument(argument, row.kind));
            let arguments = arguments.collect::<Checked<Vec<_>>>()?;
            let conflicts =
                |earlier: &Attribute| earlier.name == row.name && earlier.arguments != arguments;
            if row.name != "experimental" && checked.iter().any(conflicts) {
                return refuse(
                    Code::Attribute,
                    span,
                    format!("`{text}` is stated twice, differently"),
                );
            }
            checked.push(Attribute {
                name: row.name,
                arguments,
                span,
            });
        }
        Ok(checked)
    }

    fn attribute_argument(
        &mut self,
        argument: &'a tree::Expr<'a>,
        kind: ArgumentKind,
    ) -> Checked<AttributeArgument> {
        match (kind, &*argument.kind) {
            (ArgumentKind::String, ExprKind::String(text)) => {
                Ok(AttributeArgument::String(text.clone()))
            }
            (ArgumentKind::String, _) => {
                refuse(Code::Attribute, argument.span, "this must be a string")
            }
            (ArgumentKind::Number, _) => self
                .scalar_constant(argument)
                .map(AttributeArgument::Number),
            (ArgumentKind::Expression, _) => {
                self.expression(argument).map(AttributeArgument::Expression)
            }
        }
    }

    fn warn_of_unknown(&mut self, attribute: &tree::Attribute) {
        let message = format!("the attribute `{}` means nothing here", attribute.name.text);
        self.warn(Code::Ignored, attribute.name.span, message);
    }

    /// As in DXC, a count of 0 is no count.
    fn unroll_count(&mut self, count: &'a tree::Expr<'a>) -> Checked<Option<u32>> {
        let Constant::Int(value) = self.scalar_constant(count)? else {
            self.warn(
                Code::Ignored,
                count.span,
                "this count is ignored, since it is no integer",
            );
            return Ok(None);
        };
        match u32::try_from(value) {
            Ok(value) => Ok((value > 0).then_some(value)),
            Err(_) => refuse(
                Code::Attribute,
                count.span,
                "the count of `unroll` must be positive",
            ),
        }
    }

    /// The hint among a statement's attributes.
    pub fn hint(
        &mut self,
        attributes: &'a [tree::Attribute<'a>],
        is_loop: bool,
    ) -> Checked<Option<Hint>> {
        let mut hint = None;
        for attribute in attributes {
            hint = match (
                &*attribute.name.text.to_ascii_lowercase(),
                &attribute.arguments[..],
                is_loop,
            ) {
                ("branch", [], false) => Some(Hint::Branch),
                ("flatten", [], false) => Some(Hint::Flatten),
                ("loop", [], true) => Some(Hint::Loop),
                ("unroll", [], true) => Some(Hint::Unroll(None)),
                ("unroll", [count], true) => Some(Hint::Unroll(self.unroll_count(count)?)),
                ("forcecase" | "call", [], false)
                | ("fastopt" | "allow_uav_condition", [], true) => hint,
                _ => {
                    self.warn_of_unknown(attribute);
                    hint
                }
            };
        }
        Ok(hint)
    }
}
