//! Walks the code of a body that can run, and finds what is wrong only there: an index outside its
//! array, a division by zero, and a variable that is read before anything can have written it.
//!
//! A variable counts as written once any part of it may be, on any path. So one pass is enough, and
//! no warning is false.

use rustc_hash::FxHashSet;
use source::{Code, Diagnostic, Span};

use super::flow::can_complete;
use crate::evaluate::Evaluator;
use crate::operator::BinaryOperator;
use crate::program::{
    Argument, Direction, Expr, ExprKind, Function, GlobalKind, LocalId, Loop, Statement, Switch,
};
use crate::syntax::tree::Modifiers;
use crate::types::numeric::Shape;
use crate::types::table::Type;

struct Walk<'p> {
    evaluator: Evaluator<'p>,
    function: &'p Function,
    /// The variables that nothing has written so far.
    unwritten: FxHashSet<LocalId>,
    /// Reads of such variables in the open loops, where a later write may reach them.
    reads_in_loops: Vec<(LocalId, Span)>,
    open_loops: u32,
    /// Whether a constant selects the case, so that some of the code here may never run.
    is_in_settled_switch: bool,
    /// Each variable gets one warning.
    reported: FxHashSet<LocalId>,
    found: Vec<Diagnostic>,
}

/// The errors and warnings of one function.
pub fn inspect(function: &Function, evaluator: Evaluator) -> Vec<Diagnostic> {
    let types = &evaluator.program.types;
    let outputs = function.parameters.iter().filter(|parameter| {
        let summary = types.summary(parameter.ty);
        parameter.direction == Direction::Out && summary.components > 0 && summary.objects == 0
    });
    let mut walk = Walk {
        evaluator,
        function,
        unwritten: outputs.clone().map(|output| output.local).collect(),
        reads_in_loops: Vec::new(),
        open_loops: 0,
        is_in_settled_switch: false,
        reported: FxHashSet::default(),
        found: Vec::new(),
    };
    walk.statements(function.body.as_deref().unwrap_or_default());
    for output in outputs {
        if walk.unwritten.contains(&output.local) && !walk.reported.contains(&output.local) {
            let variable = &function.locals[output.local];
            let message = format!("the `out` parameter `{}` is never written", variable.name);
            walk.found
                .push(Diagnostic::warning(Code::Uninitialized, message).at(variable.span));
        }
    }
    walk.found
}

impl Walk<'_> {
    fn truth(&self, condition: &Expr) -> Option<bool> {
        Some(self.evaluator.scalar(condition)?.is_true())
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.statement(statement);
            if !can_complete(std::slice::from_ref(statement), self.evaluator) {
                return;
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Block(statements) => self.statements(statements),
            Statement::Local(id, initializer) => {
                self.unwritten.insert(*id);
                if let Some(value) = initializer {
                    self.read(value);
                    self.unwritten.remove(id);
                }
            }
            Statement::Expression(expr) if is_only_mention(expr) => {}
            Statement::Expression(expr) | Statement::Return(Some(expr), _) => self.read(expr),
            Statement::If(branches, otherwise) => {
                for branch in branches {
                    self.read(&branch.condition);
                    match self.truth(&branch.condition) {
                        Some(false) => {}
                        Some(true) => return self.statement(&branch.body),
                        None => self.statement(&branch.body),
                    }
                }
                if let Some(last) = otherwise {
                    self.statement(last);
                }
            }
            Statement::Loop(repeated) => self.repeated(repeated),
            Statement::Switch(switch) => self.switch(switch),
            Statement::StaticLocal(_)
            | Statement::Break(_)
            | Statement::Continue(_)
            | Statement::Discard(_)
            | Statement::Return(None, _) => {}
        }
    }

    fn repeated(&mut self, repeated: &Loop) {
        let is_never = |condition: &Expr| self.truth(condition) == Some(false);
        if !repeated.tests_last && repeated.condition.as_ref().is_some_and(is_never) {
            return;
        }
        self.open_loops += 1;
        self.statement(&repeated.body);
        for expr in [&repeated.step, &repeated.condition].into_iter().flatten() {
            self.read(expr);
        }
        self.open_loops -= 1;
        if self.open_loops == 0 {
            for (id, span) in std::mem::take(&mut self.reads_in_loops) {
                self.read_local(id, span);
            }
        }
    }

    fn switch(&mut self, switch: &Switch) {
        self.read(&switch.selector);
        let outer = self.is_in_settled_switch;
        self.is_in_settled_switch |= self.truth(&switch.selector).is_some();
        for case in &switch.cases {
            self.statements(&case.body);
        }
        self.is_in_settled_switch = outer;
    }

    fn read(&mut self, expr: &Expr) {
        // Copying a struct or an array that is not filled yet is common, and harmless.
        if let ExprKind::Local(id) = *expr.root().kind
            && expr.ty.numeric().is_some()
        {
            self.read_local(id, expr.span);
        }
        self.operands(expr);
    }

    fn read_local(&mut self, id: LocalId, span: Span) {
        if !self.unwritten.contains(&id) || self.is_in_settled_switch {
            return;
        }
        if self.open_loops > 0 {
            self.reads_in_loops.push((id, span));
        } else if self.reported.insert(id) {
            let variable = &self.function.locals[id];
            let message = format!("`{}` is read before it has a value", variable.name);
            let warning = Diagnostic::warning(Code::Uninitialized, message).at(span);
            self.found
                .push(warning.note(variable.span, "it is declared here"));
        }
    }

    fn write(&mut self, target: &Expr) {
        match &*target.kind {
            ExprKind::Local(id) => drop(self.unwritten.remove(id)),
            ExprKind::Index(whole, index) => {
                self.index(whole, index);
                self.write(whole);
            }
            ExprKind::Element { .. } | ExprKind::Call(..) => self.operands(target),
            _ => target.for_each_operand(&mut |whole| self.write(whole)),
        }
    }

    fn operands(&mut self, expr: &Expr) {
        match &*expr.kind {
            ExprKind::Field(whole, _) | ExprKind::Swizzle(whole, _) => self.operands(whole),
            ExprKind::Index(whole, index) => {
                self.operands(whole);
                self.index(whole, index);
            }
            ExprKind::Assign(target, value) => {
                self.read(value);
                self.write(target);
            }
            // It leaves a variable without a value as it is: `sum += x` in a loop gives it none.
            ExprKind::Update {
                operator,
                target,
                operand,
                ..
            } => {
                self.read(target);
                self.read(operand);
                self.divisor(*operator, operand);
            }
            // Before HLSL 2021 both sides are evaluated, but code is written as if they were not.
            ExprKind::Binary(operator, left, _)
                if operator.is_logical()
                    && self.truth(left) == Some(*operator == BinaryOperator::LogicalOr) => {}
            ExprKind::Binary(operator, left, right) => {
                self.read(left);
                self.read(right);
                self.divisor(*operator, right);
            }
            ExprKind::Conditional(condition, then, otherwise)
            | ExprKind::Select(condition, then, otherwise) => {
                self.read(condition);
                let truth = self.truth(condition);
                for (operand, wanted) in [(then, true), (otherwise, false)] {
                    if truth.is_none_or(|truth| truth == wanted) {
                        self.read(operand);
                    }
                }
            }
            ExprKind::Call(_, arguments) => self.arguments(arguments.iter()),
            ExprKind::Builtin(_, arguments) => self.arguments(arguments.iter().flatten()),
            _ => expr.for_each_operand(&mut |operand| self.read(operand)),
        }
    }

    fn arguments<'e>(&mut self, arguments: impl Iterator<Item = &'e Argument>) {
        for argument in arguments {
            match argument.direction {
                Direction::In => self.read(&argument.expr),
                Direction::Out | Direction::InOut => self.write(&argument.expr),
            }
        }
    }

    fn divisor(&mut self, operator: BinaryOperator, divisor: &Expr) {
        let divides = matches!(operator, BinaryOperator::Divide | BinaryOperator::Remainder);
        // A float that is divided by zero is the usual way to write infinity.
        let is_integer = divisor
            .ty
            .numeric()
            .is_some_and(|numeric| numeric.scalar.is_integer());
        if divides
            && is_integer
            && !self.is_in_settled_switch
            && let Some(lanes) = self.evaluator.components(divisor)
            && lanes.iter().any(|lane| !lane.is_true())
        {
            let warning = Diagnostic::warning(Code::DivisionByZero, "this divides by zero");
            self.found.push(warning.at(divisor.span));
        }
    }

    fn index(&mut self, whole: &Expr, index: &Expr) {
        self.read(index);
        let program = self.evaluator.program;
        let length = match (whole.ty, whole.ty.numeric().map(|numeric| numeric.shape)) {
            (Type::Array(id), _) => program.types[id].length,
            (_, Some(Shape::Vector(length) | Shape::Matrix(length, _))) => Some(length.into()),
            _ => None,
        };
        let (Some(length), Some(value)) = (length, self.evaluator.scalar(index)) else {
            return;
        };
        // A last field of one element stands for as many as there are, as in C.
        let is_open_ended = length == 1 && matches!(*whole.kind, ExprKind::Field(..));
        if value.as_int() < length.into() || is_open_ended || self.is_in_settled_switch {
            return;
        }
        let (value, name) = (value.as_int() as i32, program.types.name(whole.ty));
        let message = format!("the index {value} is outside the `{name}`");
        // DXC refuses these, and takes an index that is constant only since nothing changes it.
        let is_uniform_vector = !whole.ty.is_aggregate()
            && matches!(*whole.root().kind, ExprKind::Global(id) if matches!(program.globals[id].kind, GlobalKind::Uniform(_)));
        let diagnostic = if is_uniform_vector || !self.names_variable(index) {
            Diagnostic::error(Code::OutOfBounds, message)
        } else {
            Diagnostic::warning(Code::OutOfBounds, message)
        };
        self.found.push(
            diagnostic
                .at(index.span)
                .help(format!("its indices are 0 to {}", length - 1)),
        );
    }

    fn names_variable(&self, expr: &Expr) -> bool {
        if let ExprKind::Local(id) = *expr.kind {
            return !self.function.locals[id]
                .modifiers
                .contains(Modifiers::CONST);
        }
        let mut is_named = false;
        expr.for_each_operand(&mut |operand| is_named |= self.names_variable(operand));
        is_named
    }
}

/// Whether it is like `(void)x`, which says that `x` is unused on purpose.
fn is_only_mention(expr: &Expr) -> bool {
    match &*expr.kind {
        ExprKind::Sequence(all) => all.iter().all(is_only_mention),
        other => matches!(other, ExprKind::Local(_)),
    }
}
