//! The calls through which code came to be where it is, so that an error can name them.

use std::iter::successors;
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use crate::span::{InlinedAt, Span};

/// The span of each call that was inlined. A call may itself lie in inlined code.
#[derive(Clone, Default)]
pub struct InlinedCalls {
    calls: Vec<Span>,
}

impl InlinedCalls {
    /// The calls that brought the code at `span`, from the innermost outwards.
    pub fn of(&self, span: Span) -> impl Iterator<Item = Span> {
        self.chain(span).map(|id| self.call(id))
    }

    fn chain(&self, span: Span) -> impl Iterator<Item = InlinedAt> {
        successors(span.inlined_at, |&id| self.call(id).inlined_at)
    }

    fn call(&self, id: InlinedAt) -> Span {
        self.calls[id.0.get() as usize - 1]
    }

    fn add(&mut self, call: Span) -> InlinedAt {
        let id = InlinedAt(NonZeroU32::MIN.saturating_add(self.calls.len() as u32));
        self.calls.push(call);
        id
    }
}

/// The inlining of one call. It gives the spans of the callee's copy.
pub struct Inlining {
    call: InlinedAt,
    /// The copy of each call that had been inlined into the callee.
    copies: FxHashMap<InlinedAt, InlinedAt>,
}

impl Inlining {
    pub fn new(calls: &mut InlinedCalls, call: Span) -> Inlining {
        Inlining {
            call: calls.add(call),
            copies: FxHashMap::default(),
        }
    }

    /// The span for a copy of the callee's code at `span`.
    pub fn copy(&mut self, calls: &mut InlinedCalls, span: Span) -> Span {
        if span == Span::NONE {
            return span;
        }
        let is_new = |id: &InlinedAt| !self.copies.contains_key(id);
        let new_calls: Vec<InlinedAt> = calls.chain(span).take_while(is_new).collect();
        for &id in new_calls.iter().rev() {
            let copy = calls.add(self.within_copy(calls.call(id)));
            self.copies.insert(id, copy);
        }
        self.within_copy(span)
    }

    fn within_copy(&self, span: Span) -> Span {
        let call = span.inlined_at.map_or(self.call, |id| self.copies[&id]);
        Span {
            inlined_at: Some(call),
            ..span
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inlined_code_that_is_inlined_again_knows_both_calls() {
        let mut calls = InlinedCalls::default();
        let once = Inlining::new(&mut calls, Span::new(10, 11)).copy(&mut calls, Span::new(1, 2));
        let twice = Inlining::new(&mut calls, Span::new(20, 21)).copy(&mut calls, once);
        let starts = |span| calls.of(span).map(|call| call.start).collect::<Vec<_>>();
        assert_eq!(starts(once), [10]);
        assert_eq!(starts(twice), [10, 20]);
    }
}
