//! Bounds how many things of each kind a text holds, since most take far more memory than their
//! spelling.

use super::*;

/// What no table of the module counts.
#[derive(Default)]
pub struct Totals {
    /// Of the functions that are read to their end.
    pub instructions: usize,
    pub splat_lanes: usize,
    pub string_bytes: usize,
}

impl Parser<'_> {
    /// Refuses what was read from `start` on, if it takes a count past its limit.
    pub(super) fn check_counts(&self, start: usize) -> Result<()> {
        let Totals {
            instructions,
            splat_lanes,
            string_bytes,
        } = self.totals;
        check_count(
            instructions + self.body.inst_count(),
            limits::INSTRUCTIONS,
            "instructions",
        )
        .and_then(|()| check_count(splat_lanes, limits::SPLAT_LANES, "lanes in wide splats"))
        .and_then(|()| {
            check_count(
                string_bytes,
                limits::STRING_BYTES,
                "bytes in string constants",
            )
        })
        .and_then(|()| self.module.check_counts())
        .map_err(|error| error.at(self.span_from(start)).into())
    }
}
