//! Checks calls of built-in functions and methods.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use source::{Code, Diagnostic};

use super::builtin_rows::is_present;
use super::calls::Call;
use super::state::{Checked, Checker, error, refuse};
use super::undeclared::with_nearest;
use crate::builtins::functions::FUNCTIONS;
use crate::builtins::methods::METHODS;
use crate::builtins::signature::{Builtin, Parameter};
use crate::program::{Argument, Direction, Expr, ExprKind};
use crate::types::table::Type;

/// It is checked as the conditional operator is, and has no row.
const SELECT: &str = "select";

fn functions_named(name: &str) -> &'static [Builtin] {
    static INDEX: OnceLock<FxHashMap<&str, &[Builtin]>> = OnceLock::new();
    let groups = || {
        FUNCTIONS
            .chunk_by(|left, right| left.name == right.name)
            .map(|rows| (rows[0].name, rows))
            .collect()
    };
    INDEX
        .get_or_init(groups)
        .get(name)
        .copied()
        .unwrap_or_default()
}

impl Checker<'_> {
    /// Whether a built-in function takes a call, or is the only one of its name.
    pub fn goes_to_builtin(&mut self, call: &Call, is_undeclared: bool) -> bool {
        if call.name.text == SELECT {
            let is_plain = |argument: &Expr| !argument.ty.is_aggregate();
            return is_undeclared
                || (call.arguments.len() == 3 && call.arguments.iter().all(is_plain));
        }
        let rows = functions_named(call.name.text);
        if is_undeclared {
            return !rows.is_empty();
        }
        let found = self.first_match(rows.iter(), call);
        found.is_some_and(|found| !found.is_lenient)
    }

    #[inline(never)]
    pub fn call_builtin_function(&mut self, call: Call) -> Checked<Expr> {
        if call.name.text == SELECT {
            return match call.arguments.try_into() {
                Ok(operands) => self.choice(operands, false, call.span),
                Err(_) => refuse(
                    Code::Overload,
                    call.name.span,
                    "`select` takes a condition and two values",
                ),
            };
        }
        let rows: Vec<_> = functions_named(call.name.text).iter().collect();
        self.call_builtin(&rows, call)
    }

    pub fn call_builtin_method(&mut self, call: Call) -> Checked<Expr> {
        let ty = call.object.as_ref().map_or(Type::Void, |object| object.ty);
        let kind = self.program.types.as_object(ty).map(|object| object.kind);
        let has = |row: &&Builtin| {
            row.receivers
                .zip(kind)
                .is_some_and(|(receivers, kind)| receivers.contains(kind))
        };
        let rows: Vec<_> = METHODS
            .iter()
            .filter(|row| row.name == call.name.text)
            .filter(has)
            .collect();
        if rows.is_empty() {
            let message = format!("`{}` has no method `{}`", self.name_of(ty), call.name.text);
            let known = METHODS.iter().filter(has).map(|row| row.name);
            return Err(with_nearest(
                error(Code::Undefined, call.name.span, message),
                call.name.text,
                known,
            )
            .into());
        }
        self.call_builtin(&rows, call)
    }

    fn call_builtin(&mut self, rows: &[&'static Builtin], call: Call) -> Checked<Expr> {
        let Some(found) = self.first_match(rows.iter().copied(), &call) else {
            return Err(self.no_row(rows, &call).into());
        };
        let mut arguments = Vec::with_capacity(found.parameters.len());
        if let Some(expr) = call.object {
            let (ty, direction) = (expr.ty, Direction::In);
            arguments.push(Some(Argument {
                expr,
                ty,
                direction,
            }));
        }
        let mut given = call.arguments.into_iter();
        for parameter in found.parameters {
            arguments.push(
                match parameter.and_then(|parameter| Some((given.next()?, parameter))) {
                    Some((value, (ty, direction))) => Some(self.argument(value, ty, direction)?),
                    None => None,
                },
            );
        }
        if let Some(function) = self.position.function {
            self.program.functions[function].uses_waves |= found.row.operation.is_wave();
        }
        Ok(self.folded(Expr::new(
            ExprKind::Builtin(found.row, arguments),
            found.result,
            call.span,
        )))
    }

    fn no_row(&self, rows: &[&Builtin], call: &Call) -> Diagnostic {
        let receiver = self.receiver(call);
        let describe = |row: &&Builtin| {
            let names = |parameters: &[Parameter]| -> Vec<&str> {
                let present = parameters
                    .iter()
                    .filter(|parameter| is_present(parameter.pattern, receiver));
                present.map(|parameter| parameter.name).collect()
            };
            let optional: String = names(row.optional)
                .iter()
                .map(|name| format!("[, {name}]"))
                .collect();
            format!(
                "`{}({}{optional})`{}",
                row.name,
                names(row.required).join(", "),
                row.scalars.described()
            )
        };
        let candidates: Vec<String> = rows.iter().map(describe).collect();
        let message = format!(
            "`{}` does not take ({})",
            call.name.text,
            self.names_of(&call.arguments)
        );
        error(Code::Overload, call.name.span, message)
            .help(format!("it is {}", candidates.join(", or ")))
    }
}
