//! The printer's tables, and the writers of words, names and types.

use cranelift_entity::SecondaryMap;
use source::{Span, limits};

use super::names::{ItemNumbers, LocalNames};
use crate::body::Body;
use crate::ids::{AttrSetId, InstId, MdId, Symbol, TypeId};
use crate::instruction::Align;
use crate::module::Module;
use crate::spelling::{write_name, write_number, write_string};

/// Gives the comment for an instruction, if it is to have one.
pub type Comments<'a> = &'a dyn Fn(&Body, InstId) -> Option<String>;

pub struct Printer<'a> {
    pub module: &'a Module,
    pub comments: Comments<'a>,
    /// Whether to keep the source's numbers, and to record the source of each line.
    pub is_listing: bool,
    /// Whether to write only what LLVM 3.7 reads.
    pub is_legacy: bool,
    pub out: String,
    /// The length that `out` may reach. Past it nothing long is written, so the walk soon ends.
    pub max_length: usize,
    /// The source of each line of a listing.
    pub spans: Vec<Span>,
    /// The source of the first line that did not fit.
    pub overflow: Option<Span>,
    /// The spelling of each type that has been written.
    pub type_texts: SecondaryMap<TypeId, Option<String>>,
    pub item_numbers: ItemNumbers,
    pub group_numbers: SecondaryMap<AttrSetId, Option<u32>>,
    /// The attribute groups that have a number.
    pub groups: Vec<AttrSetId>,
    pub node_numbers: SecondaryMap<MdId, Option<u32>>,
    /// The metadata nodes that have a number.
    pub nodes: Vec<MdId>,
    /// In a listing, the nodes that passes made are numbered from here.
    pub first_free_node_number: u32,
    pub locals: LocalNames,
}

/// The most bytes that `module` may take as text.
pub fn text_limit(module: &Module) -> usize {
    let for_instructions = module
        .inst_count()
        .saturating_mul(limits::PRINTED_BYTES_PER_INSTRUCTION);
    for_instructions
        .saturating_add(limits::INPUT_BYTES)
        .min(limits::PRINTED_BYTES)
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, is_listing: bool) -> Printer<'a> {
        let last_node_number = module.metadata.highest_number();
        Printer {
            module,
            comments: &|_, _| None,
            is_listing,
            is_legacy: module.has_typed_pointers,
            out: String::new(),
            max_length: text_limit(module),
            spans: Vec::new(),
            overflow: None,
            type_texts: SecondaryMap::new(),
            item_numbers: ItemNumbers::of(module),
            group_numbers: SecondaryMap::new(),
            groups: Vec::new(),
            node_numbers: SecondaryMap::new(),
            nodes: Vec::new(),
            first_free_node_number: last_node_number.map_or(0, |last| last.wrapping_add(1)),
            locals: LocalNames::default(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.out.len() > self.max_length
    }

    /// The empty line before a part of the module, if it has that part.
    pub fn section(&mut self, is_there: bool) {
        if is_there {
            self.end_line(Span::NONE);
        }
    }

    pub fn end_line(&mut self, span: Span) {
        self.out.push('\n');
        if self.is_full() {
            self.overflow.get_or_insert(span);
        }
        if self.is_listing {
            self.spans.push(span);
        }
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    pub fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        self.text(if condition { text } else { "" })
    }

    /// The comma before each item of a list but the first.
    pub fn comma(&mut self, index: usize) -> &mut Self {
        self.text_if(index > 0, ", ")
    }

    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        write_number(&mut self.out, number.into());
        self
    }

    /// A keyword or a number that was kept as it was spelled.
    pub fn symbol(&mut self, symbol: Symbol) -> &mut Self {
        self.spell(symbol, |out, bytes| {
            out.push_str(&String::from_utf8_lossy(bytes))
        })
    }

    pub fn string(&mut self, symbol: Symbol) -> &mut Self {
        self.spell(symbol, write_string)
    }

    /// What follows a sigil.
    pub fn name(&mut self, symbol: Symbol) -> &mut Self {
        self.spell(symbol, write_name)
    }

    pub fn spell(&mut self, symbol: Symbol, write: fn(&mut String, &[u8])) -> &mut Self {
        if !self.is_full() {
            write(&mut self.out, self.module.symbols.bytes(symbol));
        }
        self
    }

    pub fn ty(&mut self, ty: TypeId) -> &mut Self {
        if self.is_full() {
            return self;
        }
        let text = self.type_texts[ty].get_or_insert_with(|| {
            let mut text = String::new();
            self.module.write_type(&mut text, ty, self.max_length);
            text
        });
        self.out.push_str(text);
        self
    }

    pub fn align(&mut self, before: &str, align: Align) {
        if let Some(bytes) = align.bytes() {
            self.text(before).number(bytes);
        }
    }
}
