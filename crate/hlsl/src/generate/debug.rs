//! Debug information for the code being generated: subprograms, scopes, locations and variables.
//!
//! It only looks on. Locations are made of the instructions' spans once a function is complete.

use ir::debug::Argument::{Node, Number, String, Word};
use ir::debug::schema::{EXPRESSION, LOCAL_VARIABLE};
use ir::debug::{Record, RecordKind, with_location};
use ir::{AttachmentsId, InstId, MdId, Module};
use source::Span;

use super::debug_state::{DebugUnit, Stretch};
use super::generator::Generator;
use super::place::{Place, Space, Storage};
use crate::program::{Function, FunctionId, Statement, Variable};

impl DebugUnit<'_> {
    /// The file and the line of a span, as any `#line` states them.
    pub fn file_and_line(&self, module: &mut Module, span: Span) -> (MdId, u32) {
        let name = self.sources.file_name(span).unwrap_or(self.main_file);
        (module.debug_file(name), self.sources.line(span))
    }

    /// The location of a span. A scope says which file its locations are in, so code from another
    /// file gets a scope of its own.
    fn location(&self, module: &mut Module, span: Span, mut scope: MdId) -> MdId {
        let (file, line) = self.file_and_line(module, span);
        if module.debug_reference(scope, "file") != Some(file) {
            let fields = [
                ("scope", scope.into()),
                ("file", file.into()),
                ("discriminator", Number(0)),
            ];
            scope = module.debug_node("DILexicalBlockFile", &fields);
        }
        module.debug_location(line, self.sources.byte_column(span), scope)
    }
}

impl Generator<'_, '_> {
    /// The code from here on is that of function `id`, or wraps it.
    pub fn enter_subprogram(&mut self, id: FunctionId) {
        let Some(debug) = &self.unit.debug else {
            return;
        };
        let subprogram = debug.subprograms[id].or_else(|| self.new_subprogram(id));
        if let Some(debug) = &mut self.unit.debug {
            debug.subprograms[id] = subprogram;
            debug.first_subprogram = debug.first_subprogram.or(subprogram);
        }
        self.set_scope(subprogram, None);
    }

    fn new_subprogram(&mut self, id: FunctionId) -> Option<MdId> {
        let function = &self.program.functions[id];
        let mut types = vec![self.debug_type(function.result)];
        for parameter in &function.parameters {
            types.push(self.debug_type(parameter.ty));
        }
        let module = &mut *self.builder.module;
        let (file, line) = self
            .unit
            .debug
            .as_ref()?
            .file_and_line(module, function.span);
        let name = [&function.scope[..], std::slice::from_ref(&function.name)].concat();
        Some(module.debug_subprogram(&name.join("::"), file, line, &types))
    }

    /// The code from here on initializes static globals. It counts as the entry's, unless there may
    /// be several.
    pub fn enter_initializer(&mut self) {
        let Some(debug) = &self.unit.debug else {
            return;
        };
        let mut subprogram = debug.first_subprogram;
        if self.unit.model.is_library() {
            let module = &mut *self.builder.module;
            let file = module.debug_file(debug.main_file);
            let name = module.function_name(self.builder.function).into_owned();
            subprogram = Some(module.debug_subprogram(&name, file, 0, &[None]));
        }
        self.set_scope(subprogram, None);
    }

    /// The rest of a wrapper stands where the wrapped function returns.
    pub fn leave_wrapped(&mut self, function: &Function) {
        if let Some(scope) = self.scope() {
            self.set_scope(Some(scope), Some(exit_of(function)));
        }
    }

    fn scope(&self) -> Option<MdId> {
        self.stretches.last()?.scope
    }

    fn set_scope(&mut self, scope: Option<MdId>, place: Option<Span>) {
        self.stretches.push(Stretch {
            first: self.builder.body.inst_count(),
            scope,
            place,
        });
    }

    /// Opens a lexical block if these statements declare a variable, and gives the scope to go back
    /// to.
    pub fn enter_block(&mut self, statements: &[Statement]) -> Option<MdId> {
        let outer = self.scope()?;
        let first_local = |statements: &[Statement]| match statements.first()? {
            Statement::Local(id, _) => Some(*id),
            _ => None,
        };
        // One declaration is a block of its variables too, but no scope.
        let is_declaration = |statements: &[Statement]| {
            let mut all = statements.iter();
            all.all(|it| matches!(it, Statement::Local(..) | Statement::StaticLocal(_)))
        };
        let declared = |statement: &Statement| match statement {
            Statement::Local(id, _) => Some(*id),
            Statement::Block(inner) if is_declaration(inner) => first_local(inner),
            _ => None,
        };
        if is_declaration(statements) {
            return None;
        }
        let first = statements.iter().find_map(declared)?;
        let span = self.program.functions[self.function?].locals[first].span;
        let module = &mut *self.builder.module;
        let (file, line) = self.unit.debug.as_ref()?.file_and_line(module, span);
        let fields = [
            ("scope", outer.into()),
            ("file", file.into()),
            ("line", Number(line.into())),
        ];
        let block = module.distinct_debug_node("DILexicalBlock", &fields);
        self.set_scope(Some(block), None);
        Some(outer)
    }

    pub fn leave_block(&mut self, outer: Option<MdId>) {
        if outer.is_some() {
            self.set_scope(outer, None);
        }
    }

    /// Says that a variable is at `place` from here on. Parameters are numbered from 1.
    pub fn describe_variable(&mut self, variable: &Variable, place: &Place, number: Option<usize>) {
        if variable.name.is_empty() {
            return;
        }
        let Some(scope) = self.scope() else {
            return;
        };
        let (kind, value, ty) = match (&place.storage, place.ty.numeric()) {
            (&Storage::Register(value), Some(_)) => {
                (RecordKind::Value, value, self.register_debug_type(place.ty))
            }
            (&Storage::Memory(pointer, Space::Private), _) => {
                (RecordKind::Declare, pointer, self.debug_type(place.ty))
            }
            _ => return,
        };
        let Some(debug) = &self.unit.debug else {
            return;
        };
        let module = &mut *self.builder.module;
        let (file, line) = debug.file_and_line(module, variable.span);
        let tag = number.map_or("DW_TAG_auto_variable", |_| "DW_TAG_arg_variable");
        let number = number.and_then(|it| u16::try_from(it).ok());
        let fields = [
            ("tag", Word(tag)),
            ("name", String(&variable.name)),
            ("arg", number.map_or(Node(None), |it| Number(it.into()))),
            ("scope", scope.into()),
            ("file", file.into()),
            ("line", Number(line.into())),
            ("type", Node(ty)),
        ];
        let location = debug.location(module, variable.span, scope);
        let record = Record {
            kind,
            value: Some(value),
            variable: module.debug_node(LOCAL_VARIABLE, &fields),
            expression: module.debug_node(EXPRESSION, &[]),
            span: with_location(variable.span, Some(location)),
            attachments: AttachmentsId::NONE,
        };
        self.builder.body.add_record(self.builder.position, record);
    }

    /// Gives each instruction of the complete function its location.
    pub fn locate_instructions(&mut self) {
        let Some(debug) = &self.unit.debug else {
            return;
        };
        let (module, body) = (&mut *self.builder.module, &mut *self.builder.body);
        let ends = self.stretches.iter().skip(1).map(|next| next.first);
        for (stretch, end) in self.stretches.iter().zip(ends.chain([body.inst_count()])) {
            let Some(scope) = stretch.scope else {
                continue;
            };
            let mut last = (Span::NONE, None);
            for inst in (stretch.first..end).map(InstId::new) {
                let span = body[inst].span;
                let place = stretch.place.unwrap_or(span);
                if place != last.0 {
                    let location =
                        (place != Span::NONE).then(|| debug.location(module, place, scope));
                    last = (place, location);
                }
                body.set_span(inst, with_location(span, last.1));
            }
        }
    }
}

/// A function's last statement if that is its only `return`, and else its closing brace.
fn exit_of(function: &Function) -> Span {
    match function.body.as_deref() {
        Some([before @ .., Statement::Return(_, span)]) if !may_return(before) => *span,
        _ => function.end,
    }
}

fn may_return(statements: &[Statement]) -> bool {
    let mut pending: Vec<&Statement> = statements.iter().collect();
    while let Some(statement) = pending.pop() {
        match statement {
            Statement::Return(..) => return true,
            Statement::Block(inner) => pending.extend(inner),
            Statement::If(branches, otherwise) => {
                pending.extend(branches.iter().map(|branch| &branch.body));
                pending.extend(otherwise.as_deref());
            }
            Statement::Loop(repeated) => pending.push(&repeated.body),
            Statement::Switch(switch) => {
                pending.extend(switch.cases.iter().flat_map(|it| &it.body))
            }
            _ => {}
        }
    }
    false
}
