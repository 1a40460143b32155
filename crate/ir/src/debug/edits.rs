//! How a pass reads and writes a body's records. Each of these does nothing in a body without any.

use super::records::{Fate, Gap, Record, RecordKind, Records};
use crate::body::{Body, Position};
use crate::ids::{BlockId, InstId};
use crate::value::Value;

type ReplaceRecord<'a> = &'a mut dyn FnMut(&Body, InstId, Record, &mut Vec<Record>);

impl From<Position> for Gap {
    fn from(position: Position) -> Gap {
        match position {
            Position::Before(inst) => Gap::Before(inst),
            Position::End(block) => Gap::End(block),
        }
    }
}

impl Records {
    /// What stands for `value` now: itself, what replaced it, or nothing.
    pub(super) fn current_value(&self, body: &Body, mut value: Value) -> Option<Value> {
        // Replacements in unreachable code can run in a circle.
        for _ in 0..=body.inst_count() {
            let Some(inst) = value.as_inst() else {
                return Some(value);
            };
            let exists = body.block_of(inst).is_some_and(|at| body.is_placed(at));
            match self.fates[inst] {
                Fate::Lost => break,
                _ if exists => return Some(value),
                Fate::Replaced(replacement) => value = replacement,
                Fate::Unchanged => break,
            }
        }
        None
    }
}

impl Body {
    /// A record with its value brought up to date, as the end of the pass would.
    pub fn updated(&self, record: &Record) -> Record {
        let current = |value| self.records.as_ref()?.current_value(self, value);
        Record {
            value: record.value.and_then(current),
            ..*record
        }
    }

    #[inline]
    pub fn has_records(&self) -> bool {
        self.records.is_some()
    }

    /// The records between `inst` and the instruction before it.
    #[inline]
    pub fn records_before(&self, inst: InstId) -> impl Iterator<Item = &Record> {
        let records = self.records.iter();
        records.flat_map(move |records| &records.before[inst])
    }

    /// Adds a record after those that are at `position` already.
    pub fn add_record(&mut self, position: Position, record: Record) {
        let records = self.records.get_or_insert_default();
        records.at(position.into()).push_back(record);
        records.count += 1;
    }

    /// Adds a record before all that stand at the start of a block.
    pub fn add_first_record(&mut self, block: BlockId, record: Record) {
        let start = self.first_inst(block).map_or(Gap::End(block), Gap::Before);
        let records = self.records.get_or_insert_default();
        records.at(start).push_front(record);
        records.count += 1;
    }

    /// Takes out the records before `inst`.
    pub fn take_records(&mut self, inst: InstId) -> Vec<Record> {
        let Some(records) = &mut self.records else {
            return Vec::new();
        };
        let taken = std::mem::take(&mut records.before[inst]);
        records.count -= taken.len();
        taken.into()
    }

    /// Replaces each record by those that `replace` adds to its last argument, and gives it the
    /// instruction that the record stands before.
    pub fn map_records(&mut self, replace: ReplaceRecord) {
        if !self.has_records() {
            return;
        }
        let mut replacements = Vec::new();
        for inst in self.inst_list() {
            for record in self.take_records(inst) {
                replace(self, inst, record, &mut replacements);
            }
            for record in replacements.drain(..) {
                self.add_record(Position::Before(inst), record);
            }
        }
    }

    /// Moves an instruction as part of a run that keeps its order, so its records go along.
    pub fn place_with_records(&mut self, inst: InstId, position: Position) {
        let records = self.take_records(inst);
        self.place(inst, position);
        for record in records {
            self.add_record(Position::Before(inst), record);
        }
    }

    /// Call it when threads come to `successor` without the records of `skipped`, though the source
    /// has them run that block. What `skipped` assigns is then unknown there, and not stale.
    pub fn skip_records(&mut self, skipped: BlockId, successor: BlockId) {
        if !self.has_records() {
            return;
        }
        let insts = self.block_insts(skipped);
        let records: Vec<Record> = insts
            .flat_map(|inst| self.records_before(inst).copied())
            .collect();
        for mut record in records {
            if record.kind == RecordKind::Value {
                record.value = None;
            }
            self.add_first_record(successor, record);
        }
    }

    /// Call it when `inst` is changed to compute another value than before.
    pub fn forget_value(&mut self, inst: InstId) {
        if let Some(records) = &mut self.records {
            records.fates[inst] = Fate::Lost;
        }
    }

    /// How many records there are, at most.
    pub(crate) fn record_count(&self) -> usize {
        self.records.as_ref().map_or(0, |records| records.count)
    }
}
