//! Writes a module as LLVM does, or as LLVM 3.7 does if it has typed pointers.

mod constants;
mod instructions;
mod items;
mod metadata;
mod names;

use crate::spelling::{write_name, write_number, write_string};
use crate::*;
use names::LocalNames;
use source::limits;
use source::{Code, Diagnostic, Result, Span};

/// In bytes. No real shader comes near it.
const HUGE_TEXT: usize = 16 << 20;

/// The module as text. Values, metadata and attribute groups are numbered in order.
pub fn print(module: &Module) -> Result<String> {
    Printer::new(module, false).module().map(|(text, _)| text)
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
    let (mut printer, mut lines) = (Printer::new(module, false), Vec::new());
    printer.number_in_llvms_order();
    for group in insts.chunk_by(|one, other| one.0 == other.0) {
        let Some(body) = &module.functions[group[0].0].body else {
            continue;
        };
        printer.locals = LocalNames::of(module, body, false);
        for &(_, inst) in group {
            printer.instruction(body, inst);
            printer.room = printer.room.saturating_sub(printer.out.len());
            lines.push(std::mem::take(&mut printer.out));
        }
    }
    lines
}

struct Printer<'a> {
    module: &'a Module,
    is_stable: bool,
    /// Whether to write only what LLVM 3.7 reads.
    is_legacy: bool,
    out: String,
    /// The length that `out` may reach. Past it, nothing long is written, so that the walk soon
    /// ends.
    room: usize,
    spans: Vec<Span>,
    /// The source of the first line that did not fit.
    overflow: Option<Span>,
    /// The spelling of each type that has been written.
    type_texts: Vec<Option<String>>,
    /// The numbers of globals and of functions that have no name.
    item_numbers: [Vec<u32>; 2],
    group_numbers: Vec<Option<u32>>,
    groups: Vec<AttrSetId>,
    node_numbers: Vec<Option<u32>>,
    nodes: Vec<MdId>,
    /// In a listing, the nodes that passes made are numbered from here.
    first_free_node_number: u32,
    locals: LocalNames,
}

fn most_bytes(module: &Module) -> usize {
    let for_instructions = module
        .inst_count()
        .saturating_mul(limits::PRINTED_BYTES_PER_INSTRUCTION);
    for_instructions
        .saturating_add(limits::INPUT_BYTES)
        .min(limits::PRINTED_BYTES)
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module, is_stable: bool) -> Printer<'a> {
        let source_numbers = (0..module.metadata.count())
            .filter_map(|index| module.metadata.number(MdId::new(index)));
        Printer {
            module,
            is_stable,
            is_legacy: module.has_typed_pointers,
            out: String::new(),
            room: most_bytes(module),
            spans: Vec::new(),
            overflow: None,
            type_texts: vec![None; module.types.count()],
            item_numbers: names::number_items(module),
            group_numbers: vec![None; module.attribute_sets.len()],
            groups: Vec::new(),
            node_numbers: vec![None; module.metadata.count()],
            nodes: Vec::new(),
            first_free_node_number: source_numbers.max().map_or(0, |last| last.wrapping_add(1)),
            locals: LocalNames::default(),
        }
    }

    fn module(mut self) -> Result<(String, Vec<Span>)> {
        let module = self.module;
        self.number_in_llvms_order();
        self.comdats();
        self.section(module.live_globals().next().is_some());
        module
            .live_globals()
            .for_each(|(id, global)| self.global(id, global));
        module
            .live_functions()
            .for_each(|(id, function)| self.function(id, function));
        self.attribute_groups();
        self.metadata_definitions();

        self.check_length()?;

        // The top comes last, when it is known which structs the rest names.
        let (mut text, spans) = (
            std::mem::take(&mut self.out),
            std::mem::take(&mut self.spans),
        );
        self.room -= text.len();
        self.settings();
        self.struct_definitions();
        self.check_length()?;
        text.insert_str(0, &self.out);
        self.spans.extend(spans);
        if text.starts_with('\n') {
            text.remove(0);
            self.spans.drain(..usize::from(self.is_stable));
        }
        text.shrink_to_fit();
        Ok((text, self.spans))
    }

    fn is_full(&self) -> bool {
        self.out.len() > self.room
    }

    fn check_length(&self) -> Result<()> {
        let Some(span) = self.overflow else {
            return Ok(());
        };
        let message = format!(
            "the module as text is larger than the limit of {} MiB",
            most_bytes(self.module) >> 20
        );
        Err(Diagnostic::error(Code::Limit, message).at(span).into())
    }

    /// LLVM numbers what the module's own entities use before what instructions use.
    fn number_in_llvms_order(&mut self) {
        let module = self.module;
        for (_, global) in module.live_globals() {
            self.number_attachments(global.header.attachments);
            self.group_number(global.attributes);
        }
        module
            .named_metadata
            .iter()
            .flat_map(|named| &named.operands)
            .for_each(|&node| self.number_nodes(node));
        for (_, function) in module.live_functions() {
            self.group_number(self.slot(function.attributes, FUNCTION_SLOT));
        }
    }

    fn settings(&mut self) {
        let module = self.module;
        let source_filename = module
            .source_filename
            .filter(|_| !self.is_legacy)
            .map(|name| module.symbols.bytes(name));
        for (key, value, span) in [
            ("source_filename = ", source_filename, Span::NONE),
            (
                "target datalayout = ",
                module.data_layout.as_deref().map(str::as_bytes),
                Span::NONE,
            ),
            (
                "target triple = ",
                module.triple.as_deref().map(str::as_bytes),
                module.triple_span,
            ),
        ] {
            if let Some(value) = value {
                write_string(&mut self.text(key).out, value);
                self.end_line(span);
            }
        }
    }

    fn struct_definitions(&mut self) {
        let types = &self.module.types;
        let mut is_used: Vec<bool> = self.type_texts.iter().map(Option::is_some).collect();
        let mut pending: Vec<TypeId> = types.ids().filter(|ty| is_used[ty.index()]).collect();
        while let Some(ty) = pending.pop() {
            pending.extend(
                types
                    .children(ty)
                    .filter(|child| !std::mem::replace(&mut is_used[child.index()], true)),
            );
        }
        let structs = types
            .ids()
            .filter(|&ty| is_used[ty.index()] && types.struct_name(ty).is_some());
        for (index, ty) in structs.enumerate() {
            self.section(index == 0);
            self.ty(ty).text(" = type ");
            self.module
                .write_struct_fields(&mut self.out, ty, self.room);
            self.end_line(Span::NONE);
        }
    }

    /// The empty line before a part of the module, if it has that part.
    fn section(&mut self, is_there: bool) {
        if is_there {
            self.end_line(Span::NONE);
        }
    }

    fn end_line(&mut self, span: Span) {
        self.out.push('\n');
        if self.is_full() {
            self.overflow.get_or_insert(span);
        } else if self.out.len() > HUGE_TEXT {
            // All the room at once, and some for the line that overflows it: in wasm each doubling
            // keeps a copy.
            let _ = self
                .out
                .try_reserve_exact(self.room + HUGE_TEXT - self.out.len());
        }
        if self.is_stable {
            self.spans.push(span);
        }
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        self.text(if condition { text } else { "" })
    }

    /// The comma before each item of a list but the first.
    fn comma(&mut self, index: usize) -> &mut Self {
        self.text_if(index > 0, ", ")
    }

    fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        write_number(&mut self.out, number.into());
        self
    }

    /// A keyword or a number that was kept as it was spelled.
    fn symbol(&mut self, symbol: Symbol) -> &mut Self {
        self.spell(symbol, |out, bytes| {
            out.push_str(&String::from_utf8_lossy(bytes))
        })
    }

    fn string(&mut self, symbol: Symbol) -> &mut Self {
        self.spell(symbol, write_string)
    }

    /// What follows a sigil.
    fn name(&mut self, symbol: Symbol) -> &mut Self {
        self.spell(symbol, write_name)
    }

    fn spell(&mut self, symbol: Symbol, write: fn(&mut String, &[u8])) -> &mut Self {
        if !self.is_full() {
            write(&mut self.out, self.module.symbols.bytes(symbol));
        }
        self
    }

    fn ty(&mut self, ty: TypeId) -> &mut Self {
        if self.is_full() {
            return self;
        }
        let text = self.type_texts[ty.index()].get_or_insert_with(|| {
            let mut text = String::new();
            self.module.write_type(&mut text, ty, self.room);
            text
        });
        self.out.push_str(text);
        self
    }

    fn align(&mut self, before: &str, align: Align) {
        if let Some(bytes) = align.bytes() {
            self.text(before).number(bytes);
        }
    }
}
