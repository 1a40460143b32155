//! Whether control can reach the end of a function's body.

use dxil::{DxOp, Effect};

use crate::builtins::operation::Operation;
use crate::evaluate::Evaluator;
use crate::program::{Expr, ExprKind, Statement};
use crate::types::table::Type;

/// The ways in which control may leave a statement, besides returning.
#[derive(Clone, Copy, Default)]
struct Exits {
    completes: bool,
    breaks: bool,
    continues: bool,
}

impl Exits {
    const COMPLETES: Exits = Exits {
        completes: true,
        breaks: false,
        continues: false,
    };

    fn or(self, other: Exits) -> Exits {
        Exits {
            completes: self.completes || other.completes,
            breaks: self.breaks || other.breaks,
            continues: self.continues || other.continues,
        }
    }
}

pub fn can_complete(body: &[Statement], evaluator: Evaluator) -> bool {
    of_sequence(body, evaluator).completes
}

fn of_sequence(statements: &[Statement], evaluator: Evaluator) -> Exits {
    let mut exits = Exits::COMPLETES;
    for statement in statements {
        if !exits.completes {
            break;
        }
        exits.completes = false;
        exits = exits.or(of_statement(statement, evaluator));
    }
    exits
}

fn of_statement(statement: &Statement, evaluator: Evaluator) -> Exits {
    let is_always = |condition: &Expr, truth: bool| {
        evaluator
            .scalar(condition)
            .is_some_and(|value| value.is_true() == truth)
    };
    let mut exits = Exits::default();
    match statement {
        Statement::Block(statements) => return of_sequence(statements, evaluator),
        Statement::If(branches, otherwise) => {
            for branch in branches
                .iter()
                .filter(|branch| !is_always(&branch.condition, false))
            {
                exits = exits.or(of_statement(&branch.body, evaluator));
                if is_always(&branch.condition, true) {
                    return exits;
                }
            }
            return exits.or(otherwise
                .as_ref()
                .map_or(Exits::COMPLETES, |last| of_statement(last, evaluator)));
        }
        Statement::Loop(repeated) => {
            let body = of_statement(&repeated.body, evaluator);
            let reaches_test = !repeated.tests_last || body.completes || body.continues;
            let is_endless = repeated
                .condition
                .as_ref()
                .is_none_or(|condition| is_always(condition, true));
            exits.completes = body.breaks || (reaches_test && !is_endless);
        }
        Statement::Switch(switch) => {
            // A switch on an enum is trusted to name every value.
            let has_default = switch.cases.iter().any(|case| case.is_default)
                || matches!(switch.selector.ty, Type::Enum(..));
            let mut last = Exits::COMPLETES;
            for case in &switch.cases {
                last = of_sequence(&case.body, evaluator);
                exits.completes |= last.breaks;
                exits.continues |= last.continues;
            }
            exits.completes |= last.completes || !has_default;
        }
        Statement::Break(_) => exits.breaks = true,
        Statement::Continue(_) => exits.continues = true,
        Statement::Return(..) => {}
        Statement::Expression(expr) => exits.completes = !ends_shader(expr),
        Statement::Local(..) | Statement::StaticLocal(_) | Statement::Discard(_) => {
            exits.completes = true
        }
    }
    exits
}

fn ends_shader(expr: &Expr) -> bool {
    let ExprKind::Builtin(builtin, _) = &*expr.kind else {
        return false;
    };
    matches!(builtin.operation, Operation::Dxil(op, _) if DxOp::effect(op) == Effect::NoReturn)
}
