//! Gives each value, block, global and function a name or a number of its own.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;
use source::limits;

use crate::body::Body;
use crate::ids::{ArgId, BlockId, FuncId, GlobalId, InstId, Symbol, TypeId};
use crate::module::Module;
use crate::spelling::{write_name, write_number};
use crate::symbol::{Name, Symbols};
use crate::value::{Value, ValueKind};

/// The numbers of the globals and functions that have no name. They share one sequence.
#[derive(Default)]
pub struct ItemNumbers {
    pub globals: SecondaryMap<GlobalId, u32>,
    pub functions: SecondaryMap<FuncId, u32>,
}

impl ItemNumbers {
    pub fn of(module: &Module) -> ItemNumbers {
        let mut numbers = ItemNumbers::default();
        let mut next = 0;
        for (id, global) in module.live_globals() {
            numbers.globals[id] = next;
            next += u32::from(global.header.name.symbol().is_none());
        }
        for (id, function) in module.live_functions() {
            numbers.functions[id] = next;
            next += u32::from(function.header.name.symbol().is_none());
        }
        numbers
    }
}

/// The names of one function's values and blocks.
#[derive(Default)]
pub struct LocalNames {
    /// Every spelling, one after another. The tables hold ranges of it.
    text: String,
    args: SecondaryMap<ArgId, Range<u32>>,
    blocks: SecondaryMap<BlockId, Range<u32>>,
    insts: SecondaryMap<InstId, Range<u32>>,
}

impl LocalNames {
    pub fn of(module: &Module, body: &Body, is_listing: bool) -> LocalNames {
        let mut namer = Namer {
            module,
            is_listing,
            text: String::new(),
            taken_names: Symbols::default(),
            taken_numbers: FxHashSet::default(),
            next_number: 0,
            last_suffixes: SecondaryMap::new(),
        };
        let mut names = LocalNames::default();
        for (id, arg) in body.args.iter() {
            names.args[id] = namer.spell(arg.name, "arg", id.index());
        }
        for block in body.blocks() {
            names.blocks[block] = namer.spell(body[block].name, "bb", body[block].serial as usize);
            for inst in body.block_insts(block) {
                if body[inst].ty != TypeId::VOID {
                    let serial = body.layout[inst].serial as usize;
                    names.insts[inst] = namer.spell(body[inst].name, "t", serial);
                }
            }
        }
        names.text = namer.text;
        names
    }

    /// What follows the `%`.
    pub fn spelling(&self, value: Value) -> &str {
        let range = match value.kind() {
            ValueKind::Arg(arg) => &self.args[arg],
            ValueKind::Block(block) => &self.blocks[block],
            ValueKind::Inst(inst) => &self.insts[inst],
            ValueKind::Const(_) | ValueKind::Metadata(_) => &(0..0),
        };
        if range.is_empty() {
            // A module that fails to verify is printed too, to show why.
            return "<badref>";
        }
        &self.text[range.start as usize..range.end as usize]
    }

    pub fn is_number(&self, value: Value) -> bool {
        self.spelling(value)
            .starts_with(|first: char| first.is_ascii_digit())
    }
}

struct Namer<'a> {
    module: &'a Module,
    is_listing: bool,
    text: String,
    taken_names: Symbols,
    /// The source's numbers that a listing has kept.
    taken_numbers: FxHashSet<u32>,
    /// The next number, when values are numbered in order.
    next_number: u64,
    /// For each of `taken_names`, the last suffix that told a namesake from it.
    last_suffixes: SecondaryMap<Symbol, usize>,
}

impl Namer<'_> {
    /// Adds a spelling to the text. In a listing, `prefix` and `id` name what has no name.
    fn spell(&mut self, mut name: Name, prefix: &str, id: usize) -> Range<u32> {
        let start = self.text.len();
        if start > limits::PRINTED_NAME_BYTES {
            name = Name::None;
        }
        let symbols = &self.module.symbols;
        match name {
            Name::None | Name::Number(_) if !self.is_listing => {
                write_number(&mut self.text, self.next_number);
                self.next_number += 1;
            }
            Name::Number(number) if self.taken_numbers.insert(number) => {
                write_number(&mut self.text, number.into())
            }
            Name::None | Name::Number(_) => self.spell_text(format!("{prefix}{id}").as_bytes(), id),
            Name::Text(text) => self.spell_text(symbols.bytes(text), id),
            Name::Lane(text, lane) => {
                let suffix = format!(".i{lane}");
                self.spell_text(&[symbols.bytes(text), suffix.as_bytes()].concat(), id);
            }
        }
        start as u32..self.text.len() as u32
    }

    /// Writes `wanted`, with a suffix if it is taken.
    fn spell_text(&mut self, wanted: &[u8], id: usize) {
        let Err(namesake) = self.claim(wanted) else {
            return write_name(&mut self.text, wanted);
        };
        let last_suffix = self.last_suffixes[namesake];
        // In a listing the suffix is the id, which does not change when a namesake comes or goes.
        let mut suffix = if self.is_listing { id } else { last_suffix + 1 };
        loop {
            let name = [wanted, format!(".{suffix}").as_bytes()].concat();
            if self.claim(&name).is_ok() {
                self.last_suffixes[namesake] = suffix;
                return write_name(&mut self.text, &name);
            }
            suffix = suffix.max(last_suffix) + 1;
        }
    }

    /// Takes a name, or fails with the symbol of the one that is already taken.
    fn claim(&mut self, name: &[u8]) -> Result<(), Symbol> {
        let count_before = self.taken_names.count();
        let symbol = self.taken_names.intern(name);
        if self.taken_names.count() == count_before {
            return Err(symbol);
        }
        Ok(())
    }
}
