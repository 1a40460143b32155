//! Generates statements.

use dxil::analysis::intrinsics::Intrinsic;
use ir::{AttachmentsId, BlockId, InstId, Name, TypeId};
use source::Result;

use super::generator::{Generator, Targets};
use super::place::{Place, Storage};
use crate::program::{Branch, Expr, Hint, LocalId, Loop, Statement, Switch, Variable};
use crate::syntax::tree::Modifiers;
use crate::types::table::Type;

impl<'p> Generator<'_, 'p> {
    pub fn statements(&mut self, statements: &'p [Statement]) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &'p Statement) -> Result<()> {
        match statement {
            Statement::Block(statements) => {
                let outer = self.enter_block(statements);
                self.statements(statements)?;
                self.leave_block(outer);
            }
            Statement::Local(id, initializer) => drop(self.local(*id, initializer.as_ref())?),
            Statement::StaticLocal(id) => self.static_local(*id)?,
            Statement::Expression(expr) => drop(self.evaluate(expr)?),
            Statement::If(branches, otherwise) => {
                self.if_statement(branches, otherwise.as_deref())?
            }
            Statement::Loop(repeated) => self.loop_statement(repeated)?,
            Statement::Switch(switch) => self.switch(switch)?,
            Statement::Break(span) => {
                self.builder.span = *span;
                self.break_statement();
            }
            Statement::Continue(span) => {
                self.builder.span = *span;
                self.jump(self.targets.next_iteration);
            }
            Statement::Discard(span) => {
                self.builder.span = *span;
                let always = self.builder.int(TypeId::I1, 1);
                self.intrinsic(Intrinsic::Discard, TypeId::VOID, &[always]);
            }
            Statement::Return(value, span) => {
                self.builder.span = *span;
                self.return_statement(value.as_ref())?;
            }
        }
        self.builder.check_growth()
    }

    /// Declares a local. One that never changes is just its first value.
    pub fn local(&mut self, id: LocalId, initializer: Option<&'p Expr>) -> Result<Place> {
        let Some(function) = self.function else {
            return Ok(self.nothing(Type::Void));
        };
        let variable = &self.program.functions[function].locals[id];
        self.builder.span = variable.span;
        let source = initializer
            .map(|initializer| self.snapshot(initializer))
            .transpose()?;
        self.builder.span = variable.span;
        let place = match source {
            Some(source) if self.types.is_port(variable.ty) => source,
            Some(source) => self.bind(variable, source, !self.is_among_cases)?,
            None => {
                let place = self.variable(variable);
                self.allocate_ray_queries(&place)?;
                place
            }
        };
        self.describe_variable(variable, &place, None);
        Ok(self.locals[id].insert(place).clone())
    }

    /// The place of a variable whose first value is at `source`. It `may_share` that place if
    /// neither can change.
    pub fn bind(&mut self, variable: &Variable, source: Place, may_share: bool) -> Result<Place> {
        let is_precise = variable.modifiers.contains(Modifiers::PRECISE);
        if may_share && source.is_immutable() && !variable.is_written && !is_precise {
            if let Storage::Register(value) = source.storage {
                self.name_value(value, &variable.name);
            }
            return Ok(source);
        }
        let place = self.variable(variable);
        self.copy(&place, &source)?;
        Ok(place)
    }

    fn variable(&mut self, variable: &Variable) -> Place {
        let mut place = self.temporary(variable.ty);
        place.is_precise = variable.modifiers.contains(Modifiers::PRECISE);
        if let Storage::Memory(pointer, _) = place.storage {
            self.name_value(pointer, &variable.name);
        }
        place
    }

    fn name_value(&mut self, value: ir::Value, name: &str) {
        if let Some(inst) = value
            .as_inst()
            .filter(|&inst| self.builder.body[inst].name == Name::None)
        {
            self.builder
                .body
                .set_name(inst, Name::Text(self.builder.module.symbols.intern(name)));
        }
    }

    fn jump(&mut self, target: Option<BlockId>) {
        if let Some(target) = target {
            self.builder.branch(target);
            self.enter_dead_block();
        }
    }

    /// To a driver, code before a `break` lies after the loop, where the lanes of all iterations
    /// meet. So after a wave operation, a `break` looks conditional, which keeps that code inside.
    fn break_statement(&mut self) {
        let Targets {
            exit,
            waves_before_loop,
            ..
        } = self.targets;
        let follows_wave_operation =
            waves_before_loop.is_some_and(|before| self.wave_operations > before);
        let (Some(exit), true) = (exit, follows_wave_operation) else {
            return self.jump(exit);
        };
        let always = self.intrinsic(Intrinsic::Break, TypeId::I1, &[]);
        let never = self.block("break.never");
        self.builder.branch_if(always, exit, never);
        self.enter(never);
        self.jump(self.targets.next_iteration);
    }

    fn return_statement(&mut self, value: Option<&'p Expr>) -> Result<()> {
        let is_precise = self.function.is_some_and(|id| {
            self.program.functions[id]
                .modifiers
                .contains(Modifiers::PRECISE)
        });
        let returned = match (value, self.result.clone()) {
            (None, _) => None,
            (Some(value), Some(result)) => self
                .assign(
                    &Place {
                        is_precise,
                        ..result
                    },
                    value,
                )
                .map(|()| None)?,
            (Some(value), None) if value.ty == Type::Void => self.evaluate(value).map(|_| None)?,
            (Some(value), None) => {
                let loaded = self.value(value)?;
                Some(if is_precise {
                    self.precise(loaded, value.ty)
                } else {
                    loaded
                })
            }
        };
        self.builder.ret(returned);
        self.enter_dead_block();
        Ok(())
    }

    /// Generates the body of an `if` or a loop, which no jump enters from the side.
    fn nested(&mut self, body: &'p Statement) -> Result<()> {
        let outer = std::mem::take(&mut self.is_among_cases);
        self.statement(body)?;
        self.is_among_cases = outer;
        Ok(())
    }

    fn if_statement(
        &mut self,
        branches: &'p [Branch],
        otherwise: Option<&'p Statement>,
    ) -> Result<()> {
        // Each `else if` has an end of its own, where the lanes that got to it meet again.
        let mut ends = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            let condition = self.value(&branch.condition)?;
            let (then, end) = (self.block("if.then"), self.block("if.end"));
            let has_else = index + 1 < branches.len() || otherwise.is_some();
            let alternative = if has_else { self.block("if.else") } else { end };
            let test = self.builder.branch_if(condition, then, alternative);
            self.attach_hint(test, branch.hint);
            self.enter(then);
            self.nested(&branch.body)?;
            if has_else {
                self.builder.branch(end);
                self.enter(alternative);
            }
            ends.push(end);
        }
        if let Some(otherwise) = otherwise {
            self.nested(otherwise)?;
        }
        for end in ends.into_iter().rev() {
            self.fall_into(end);
        }
        Ok(())
    }

    fn loop_statement(&mut self, repeated: &'p Loop) -> Result<()> {
        self.builder.span = repeated.span;
        let (header, latch, exit) = (
            self.block("loop"),
            self.block("loop.next"),
            self.block("loop.end"),
        );
        let outer = self.targets;
        self.targets = Targets {
            exit: Some(exit),
            next_iteration: Some(latch),
            waves_before_loop: Some(self.wave_operations),
        };
        self.fall_into(header);
        if !repeated.tests_last
            && let Some(condition) = &repeated.condition
        {
            let holds = self.value(condition)?;
            let body = self.block("loop.body");
            self.builder.branch_if(holds, body, exit);
            self.enter(body);
        }
        self.nested(&repeated.body)?;
        self.targets = outer;
        self.fall_into(latch);
        if let Some(step) = &repeated.step {
            self.evaluate(step)?;
        }
        let holds = match &repeated.condition {
            Some(condition) if repeated.tests_last => Some(self.value(condition)?),
            _ => None,
        };
        self.builder.span = repeated.span;
        let back_edge = match holds {
            Some(holds) => self.builder.branch_if(holds, header, exit),
            None => self.builder.branch(header),
        };
        self.attach_hint(back_edge, repeated.hint);
        self.enter(exit);
        Ok(())
    }

    fn switch(&mut self, switch: &'p Switch) -> Result<()> {
        let selector = self.value(&switch.selector)?;
        let exit = self.block("switch.end");
        let blocks: Vec<BlockId> = switch
            .cases
            .iter()
            .map(|_| self.block("switch.case"))
            .collect();
        let mut default = exit;
        let mut labels = Vec::new();
        for (case, &block) in switch.cases.iter().zip(&blocks) {
            default = if case.is_default { block } else { default };
            labels.extend(case.values.iter().map(|&value| (value as u64, block)));
        }
        let test = self.builder.switch(selector, default, &labels);
        self.attach_hint(test, switch.hint);

        let outer = (
            self.targets,
            std::mem::replace(&mut self.is_among_cases, true),
        );
        self.targets.exit = Some(exit);
        self.targets.waves_before_loop = None;
        self.enter_dead_block();
        for (case, block) in switch.cases.iter().zip(blocks) {
            self.fall_into(block);
            self.statements(&case.body)?;
        }
        self.fall_into(exit);
        (self.targets, self.is_among_cases) = outer;
        Ok(())
    }

    /// Attaches a hint as clang does: to a test, or to a loop's back edge.
    fn attach_hint(&mut self, branch: InstId, hint: Option<Hint>) {
        const CONTROL_FLOW: &str = "hlsl.controlflow.hint";
        let (name, number) = match hint {
            None => return,
            Some(Hint::Branch) => (CONTROL_FLOW, Some(1)),
            Some(Hint::Flatten) => (CONTROL_FLOW, Some(2)),
            Some(Hint::Loop) => ("llvm.loop.unroll.disable", None),
            Some(Hint::Unroll(count)) => (dxil::shader_info::names::REQUIRED_UNROLLING, count),
        };
        let module = &mut *self.builder.module;
        let mut operands = vec![Some(module.md_string(name))];
        operands.extend(number.map(|number| Some(module.md_i32(number))));
        let node = module.metadata.node(&operands);
        let (kind, attached) = match name {
            CONTROL_FLOW => (CONTROL_FLOW, node),
            _ => (
                "llvm.loop",
                module.metadata.self_referring_node(&[Some(node)]),
            ),
        };
        let attachments = module.with_attachment(AttachmentsId::NONE, kind, Some(attached));
        self.builder.body.set_attachments(branch, attachments);
    }
}
