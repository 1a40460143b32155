//! Takes debug information along when a call is inlined.

use ir::debug::{InlinedLocations, Record};
use ir::{Body, Builder, InstId, Module, Position};

use crate::cloning::Cloner;

/// Holds each record back until there is an instruction of the copy for it to stand before.
pub(super) struct RecordCopier {
    pub locations: InlinedLocations,
    /// The caller's records that stood before the call, and so go before all of the copy.
    of_caller: Vec<Record>,
    of_callee: Vec<Record>,
}

impl RecordCopier {
    pub fn new(builder: &mut Builder, call: InstId) -> RecordCopier {
        RecordCopier {
            locations: InlinedLocations::new(builder.module, builder.body[call].span),
            of_caller: builder.body.take_records(call),
            of_callee: Vec::new(),
        }
    }

    /// Takes up the records before an instruction of the callee.
    pub fn read(&mut self, module: &mut Module, callee: &Body, original: InstId) {
        for record in callee.records_before(original) {
            let mut copy = callee.updated(record);
            copy.span = self.locations.copy(module, copy.span);
            self.of_callee.push(copy);
        }
    }

    /// Puts all that was taken up before `next`.
    pub fn write(&mut self, body: &mut Body, cloner: &mut Cloner, next: InstId) {
        for record in self.of_caller.drain(..) {
            body.add_record(Position::Before(next), record);
        }
        for record in self.of_callee.drain(..) {
            cloner.copy_record(record, next);
        }
    }
}
