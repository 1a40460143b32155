//! The order in which the parts of a module are written.

use std::mem;

use cranelift_entity::EntitySet;
use source::{Code, Result, Span, fail};

use super::names::LocalNames;
use super::state::{Comments, Printer, text_limit};
use crate::attribute::FUNCTION_SLOT;
use crate::ids::{FuncId, InstId, TypeId};
use crate::module::Module;
use crate::spelling::write_string;

/// The module as text. Values, metadata and attribute groups are numbered in order.
pub fn print(module: &Module) -> Result<String> {
    Printer::new(module, false).module().map(|(text, _)| text)
}

/// [`print`], with a comment after each instruction for which `comments` has one.
pub fn print_commented(module: &Module, comments: Comments) -> Result<String> {
    let mut printer = Printer::new(module, false);
    printer.comments = comments;
    printer.module().map(|(text, _)| text)
}

/// The module as text in which nothing is renumbered, so that a new instruction changes one line. A
/// value keeps the number it had in the source, and one that a pass made is named after its id. The
/// parser takes this text too. With it comes the source of each line.
pub fn listing(module: &Module) -> Result<(String, Vec<Span>)> {
    Printer::new(module, true).module()
}

/// Each of these instructions as a line of text. They are grouped by function. Lines past the limit
/// on text lack their names and constants.
pub fn print_insts(module: &Module, insts: &[(FuncId, InstId)]) -> Vec<String> {
    let mut printer = Printer::new(module, false);
    printer.number_top_level();
    let mut lines = Vec::new();
    for group in insts.chunk_by(|(one, _), (other, _)| one == other) {
        let (function, _) = group[0];
        let Some(body) = &module.functions[function].body else {
            continue;
        };
        printer.locals = LocalNames::of(module, body, false);
        for &(_, inst) in group {
            printer.instruction(body, inst);
            lines.push(printer.take_text());
        }
    }
    lines
}

impl Printer<'_> {
    fn module(mut self) -> Result<(String, Vec<Span>)> {
        let module = self.module;
        self.number_top_level();
        self.comdats();
        self.section(module.live_globals().next().is_some());
        for (id, global) in module.live_globals() {
            self.global(id, global);
        }
        for (id, function) in module.live_functions() {
            self.function(id, function);
        }
        self.attribute_groups();
        self.metadata_definitions();
        self.check_length()?;

        // The top is written last, when it is known which structs the rest names.
        let mut text = self.take_text();
        let later_spans = mem::take(&mut self.spans);
        self.settings();
        self.struct_definitions();
        self.check_length()?;
        text.insert_str(0, &self.out);
        self.spans.extend(later_spans);
        if text.starts_with('\n') {
            text.remove(0);
            if self.is_listing {
                self.spans.remove(0);
            }
        }
        Ok((text, self.spans))
    }

    /// Takes what is written so far. It still counts against the limit.
    fn take_text(&mut self) -> String {
        self.max_length = self.max_length.saturating_sub(self.out.len());
        mem::take(&mut self.out)
    }

    fn check_length(&self) -> Result<()> {
        let Some(span) = self.overflow else {
            return Ok(());
        };
        let mebibytes = text_limit(self.module) >> 20;
        let message = format!("the module as text is larger than the limit of {mebibytes} MiB");
        fail(Code::Limit, span, message)
    }

    /// Numbers the metadata and attribute groups of the module's own entities, which LLVM puts
    /// before those of instructions.
    fn number_top_level(&mut self) {
        let module = self.module;
        for (_, global) in module.live_globals() {
            for &(_, node) in &module.attachments[global.header.attachments] {
                self.number_nodes(node);
            }
            self.group_number(global.attributes);
        }
        for named in &module.named_metadata {
            for &node in &named.operands {
                self.number_nodes(node);
            }
        }
        for (_, function) in module.live_functions() {
            self.group_number(self.slot(function.attributes, FUNCTION_SLOT));
        }
    }

    fn settings(&mut self) {
        let module = self.module;
        if let Some(name) = module.source_filename
            && !self.is_legacy
        {
            self.setting("source_filename", module.symbols.bytes(name), Span::NONE);
        }
        if let Some(layout) = &module.data_layout {
            self.setting("target datalayout", layout.as_bytes(), Span::NONE);
        }
        if let Some(triple) = &module.triple {
            self.setting("target triple", triple.as_bytes(), module.triple_span);
        }
    }

    fn setting(&mut self, key: &str, value: &[u8], span: Span) {
        self.text(key).text(" = ");
        write_string(&mut self.out, value);
        self.end_line(span);
    }

    /// The types that have been written, and all that they hold.
    fn used_types(&self) -> EntitySet<TypeId> {
        let types = &self.module.types;
        let mut pending: Vec<TypeId> = types
            .ids()
            .filter(|&ty| self.type_texts[ty].is_some())
            .collect();
        let mut used = EntitySet::new();
        while let Some(ty) = pending.pop() {
            if used.insert(ty) {
                pending.extend(types.children(ty));
            }
        }
        used
    }

    fn struct_definitions(&mut self) {
        let module = self.module;
        let used = self.used_types();
        let is_defined_here =
            |&ty: &TypeId| used.contains(ty) && module.types.struct_name(ty).is_some();
        for (index, ty) in module.types.ids().filter(is_defined_here).enumerate() {
            self.section(index == 0);
            self.ty(ty).text(" = type ");
            module.write_struct_fields(&mut self.out, ty, self.max_length);
            self.end_line(Span::NONE);
        }
    }
}
