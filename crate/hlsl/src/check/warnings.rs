//! The warnings that one expression shows by itself.

use ir::low_bits;
use source::{Code, Diagnostic, Span};

use super::state::Checker;
use crate::builtins::signature::Pattern;
use crate::constant::Constant;
use crate::program::{Direction, Expr, ExprKind};
use crate::types::scalar::Scalar;
use crate::types::table::Type;

impl Checker<'_> {
    /// Warns if an implicit conversion changes a constant, or narrows a float.
    pub fn warn_of_loss(&mut self, value: &Expr, to: Type) {
        let (Type::Numeric(source), Type::Numeric(target)) = (value.ty, to) else {
            return;
        };
        let (source, target) = (source.scalar, target.scalar);
        if let ExprKind::Constant(lanes) = &*value.kind {
            if let Some(&lost) = lanes.iter().find(|&&lane| is_changed(lane, target)) {
                let (before, after) = (spell(lost), spell(lost.convert(target)));
                let message = format!("as `{}`, {before} becomes {after}", target.name());
                self.warn(Code::ChangedConstant, value.span, message);
            }
        } else if narrows(source, target) && self.evaluator().components(value).is_none() {
            let (from, to) = (self.name_of(value.ty), self.name_of(to));
            let message = format!("a `{from}` loses precision as a `{to}`");
            let warning = Diagnostic::warning(Code::Narrowing, message).at(value.span);
            self.add_warning(warning.help(format!("if that is meant, cast it, with `({to})`")));
        }
    }

    /// Warns if a statement that starts at `start` computes a value and drops it.
    pub fn warn_if_dropped(&mut self, value: &Expr, start: Span) {
        // Parentheses around it, or a body that is all one span, are the marks of a macro.
        if value.span.start != start.start || value.span == start {
            return;
        }
        let (message, help) = match &*value.kind {
            ExprKind::Binary(operator, ..) if operator.is_comparison() => (
                "the result of this comparison is not used".into(),
                "to assign, write `=`",
            ),
            ExprKind::Binary(operator, ..) if !operator.is_logical() => {
                let message = format!("the result of `{}` is not used", operator.spelling());
                (message, "assign it to a variable")
            }
            ExprKind::Builtin(builtin, arguments)
                if builtin.receivers.is_none()
                    && builtin.result == Pattern::T
                    && arguments
                        .iter()
                        .flatten()
                        .all(|argument| argument.direction == Direction::In) =>
            {
                let message = format!("the result of `{}` is not used", builtin.name);
                (
                    message,
                    "it leaves its arguments as they are; assign its result",
                )
            }
            _ => return,
        };
        self.add_warning(
            Diagnostic::warning(Code::UnusedValue, message)
                .at(value.span)
                .help(help),
        );
    }

    /// Warns of `(x, y)`, which is `y` alone and no vector.
    pub fn warn_of_comma(&mut self, operands: &[Expr], span: Span) {
        let is_plain_value = |operand: &Expr| {
            matches!(
                *operand.root().kind,
                ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Global(_)
            )
        };
        if operands.first().is_some_and(is_plain_value) {
            let message = "of values between commas, only the last is used";
            let help =
                "to make a vector, write its type before the parentheses, as in `float2(x, y)`";
            self.add_warning(
                Diagnostic::warning(Code::UnusedValue, message)
                    .at(span)
                    .help(help),
            );
        }
    }
}

/// An integer that fits with either sign is not changed, since `uint mask = -1` is an idiom.
fn is_changed(value: Constant, target: Scalar) -> bool {
    if !target.is_integer() || target.is_literal() {
        return false;
    }
    match value {
        Constant::Float(value) => value.is_finite() && libm::trunc(value) != value,
        Constant::Int(value) => {
            let highest = i128::from(low_bits(target.bits()));
            !(-highest / 2 - 1..=highest).contains(&value)
        }
    }
}

fn narrows(source: Scalar, target: Scalar) -> bool {
    source.is_float() && target.is_float() && !source.is_literal() && target.bits() < source.bits()
}

fn spell(value: Constant) -> String {
    match value {
        Constant::Int(value) => value.to_string(),
        Constant::Float(value) if f64::from(value as f32) == value => (value as f32).to_string(),
        Constant::Float(value) => value.to_string(),
    }
}
