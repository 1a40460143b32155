//! Gives each value and block of a function a name or a number of its own.

use rustc_hash::FxHashMap;

use crate::spelling::{write_name, write_number};
use crate::*;
use source::limits;

/// Once a function's names take so much, the rest are numbered: inlining and lanes can repeat a
/// long one without end.
const MOST_NAME_BYTES: usize = limits::INPUT_BYTES / 4;

/// Numbers for the globals and for the functions that have no name, by id.
pub fn number_items(module: &Module) -> [Vec<u32>; 2] {
    let mut count = 0;
    let mut number = |header: &Header| {
        let is_numbered = !header.is_removed && header.name.symbol().is_none();
        count += u32::from(is_numbered);
        count.saturating_sub(1)
    };
    let globals = module
        .globals
        .iter()
        .map(|(_, global)| number(&global.header))
        .collect();
    [
        globals,
        module
            .functions
            .iter()
            .map(|(_, function)| number(&function.header))
            .collect(),
    ]
}

#[derive(Default)]
pub struct LocalNames {
    /// Every spelling, one after another.
    text: String,
    /// Ranges of `text`, by id.
    args: Vec<(u32, u32)>,
    blocks: Vec<(u32, u32)>,
    insts: Vec<(u32, u32)>,
}

impl LocalNames {
    pub fn of(module: &Module, body: &Body, is_stable: bool) -> LocalNames {
        let mut namer = Namer {
            module,
            is_stable,
            text: String::new(),
            taken: Symbols::default(),
            next: 0,
            last_suffixes: FxHashMap::default(),
        };
        let args = body
            .args
            .iter()
            .map(|(id, arg)| namer.spell(arg.name, "arg", id.index()))
            .collect();
        let (mut blocks, mut insts) = (
            vec![(0, 0); body.block_count()],
            vec![(0, 0); body.inst_count()],
        );
        for block in body.blocks() {
            blocks[block.index()] =
                namer.spell(body[block].name, "bb", body[block].serial as usize);
            for inst in body
                .block_insts(block)
                .filter(|&inst| body[inst].ty != TypeId::VOID)
            {
                insts[inst.index()] =
                    namer.spell(body[inst].name, "t", body.insts[inst].serial as usize);
            }
        }
        LocalNames {
            text: namer.text,
            args,
            blocks,
            insts,
        }
    }

    /// What follows the `%`.
    pub fn spelling(&self, value: Value) -> &str {
        let range = match value.kind() {
            ValueKind::Arg(arg) => self.args.get(arg.index()),
            ValueKind::Block(block) => self.blocks.get(block.index()),
            ValueKind::Inst(inst) => self.insts.get(inst.index()),
            ValueKind::Const(_) | ValueKind::Metadata(_) => None,
        };
        match range {
            Some(&(start, end)) if start < end => &self.text[start as usize..end as usize],
            // A module that fails to verify is printed too, to show why.
            _ => "<badref>",
        }
    }

    pub fn is_number(&self, value: Value) -> bool {
        self.spelling(value)
            .starts_with(|first: char| first.is_ascii_digit())
    }
}

struct Namer<'a> {
    module: &'a Module,
    is_stable: bool,
    text: String,
    taken: Symbols,
    /// The next number, when values are numbered in order.
    next: u64,
    /// The last number that told a name from its namesakes.
    last_suffixes: FxHashMap<Symbol, usize>,
}

impl Namer<'_> {
    /// `prefix` and `id` make the name of what has none in a listing.
    fn spell(&mut self, name: Name, prefix: &str, id: usize) -> (u32, u32) {
        let start = self.text.len();
        match if start > MOST_NAME_BYTES {
            Name::None
        } else {
            name
        } {
            Name::None | Name::Number(_) if !self.is_stable => {
                write_number(&mut self.text, self.next);
                self.next += 1;
            }
            Name::Number(number) if self.claim(format!("\0{number}").as_bytes()).is_ok() => {
                write_number(&mut self.text, number.into());
            }
            Name::None | Name::Number(_) => self.spell_text(format!("{prefix}{id}").as_bytes(), id),
            Name::Text(text) => self.spell_text(self.module.symbols.bytes(text), id),
            Name::Lane(text, lane) => {
                self.spell_text(
                    &[
                        self.module.symbols.bytes(text),
                        format!(".i{lane}").as_bytes(),
                    ]
                    .concat(),
                    id,
                );
            }
        }
        (start as u32, self.text.len() as u32)
    }

    fn spell_text(&mut self, wanted: &[u8], id: usize) {
        let Err(namesake) = self.claim(wanted) else {
            return write_name(&mut self.text, wanted);
        };
        // In a listing the suffix is the id, which does not change when a namesake comes or goes.
        let mut suffix = if self.is_stable {
            id
        } else {
            self.last_suffixes.get(&namesake).map_or(1, |last| last + 1)
        };
        loop {
            let name = [wanted, format!(".{suffix}").as_bytes()].concat();
            if self.claim(&name).is_ok() {
                self.last_suffixes.insert(namesake, suffix);
                return write_name(&mut self.text, &name);
            }
            suffix = suffix.max(self.last_suffixes.get(&namesake).copied().unwrap_or(0)) + 1;
        }
    }

    /// Takes a name, or gives the key of the one that is already taken.
    fn claim(&mut self, name: &[u8]) -> Result<(), Symbol> {
        let before = self.taken.count();
        let key = self.taken.intern(name);
        if self.taken.count() > before {
            Ok(())
        } else {
            Err(key)
        }
    }
}
