//! Symbol tables: the module's, which names globals and functions, and one for each function.

use ir::{ConstKind, Item, Name, Value, ValueKind};
use source::Result;

use super::reader::{Locals, Reader};
use crate::bitcode::codes::symbol;
use crate::bitcode::stream::Record;

impl Reader<'_> {
    pub(super) fn read_module_symbols(&mut self) -> Result<()> {
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            if record.code != symbol::VALUE {
                continue;
            }
            let Some(address) = record.take_entry(&self.values, "value")?.as_const() else {
                continue;
            };
            let item = match self.module.constants[address].kind {
                ConstKind::Global(global) => Item::Global(global),
                ConstKind::Function(function) => Item::Function(function),
                _ => continue,
            };
            if let Some(name) = self.name_in(&record) {
                self.module.rename(item, name);
                self.constant_extents[address].bytes += record.rest().len() as u64;
            }
        }
        Ok(())
    }

    pub(super) fn read_local_symbols(&mut self, locals: &mut Locals) -> Result<()> {
        let body = &mut locals.body;
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            let value: Value = match record.code {
                symbol::VALUE => record.take_entry(&self.values, "value")?,
                symbol::BLOCK => record.take_entry(&locals.blocks, "block")?.into(),
                _ => continue,
            };
            let Some(name) = self.name_in(&record) else {
                continue;
            };
            let use_count = body.uses(value).count() as u64;
            self.budget
                .charge(&record, record.rest().len() as u64 * use_count)?;
            match value.kind() {
                ValueKind::Inst(inst) => body.set_name(inst, name),
                ValueKind::Arg(arg) => body[arg].name = name,
                ValueKind::Block(block) => body[block].name = name,
                _ => {}
            }
        }
        Ok(())
    }

    /// The name that ends a record, unless it is empty.
    fn name_in(&mut self, record: &Record) -> Option<Name> {
        record
            .has_more()
            .then(|| Name::Text(self.module.symbols.intern(record.text())))
    }

    /// Numbers the globals and functions that no symbol names, as text does.
    pub(super) fn number_unnamed_items(&mut self) {
        let globals = self.module.globals.keys().map(Item::Global);
        let functions = self.module.functions.keys().map(Item::Function);
        let mut number = 0;
        for item in globals.chain(functions) {
            if self.module.header(item).name == Name::None {
                self.module.rename(item, Name::Number(number));
                number += 1;
            }
        }
    }
}
