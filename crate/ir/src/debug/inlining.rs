//! The locations of code that is inlined.

use rustc_hash::FxHashMap;
use source::Span;

use super::nodes::{location_fields, location_of, with_location};
use super::schema::LOCATION;
use crate::ids::MdId;
use crate::module::Module;

/// The inlining of one call. It gives each location of the callee that call as its outermost.
///
/// A call without a location is no frame to a debugger, and leaves the callee's locations as they
/// are. That is how an entry takes the place of its wrapper.
pub struct InlinedLocations {
    /// A distinct copy of the call's location, so that two calls in one place differ.
    call: Option<MdId>,
    copies: FxHashMap<MdId, MdId>,
}

impl InlinedLocations {
    pub fn new(module: &mut Module, call: Span) -> InlinedLocations {
        let copy = |call| {
            relocated(
                module,
                call,
                module.debug_reference(call, "inlinedAt"),
                true,
            )
        };
        InlinedLocations {
            call: location_of(call).map(copy),
            copies: FxHashMap::default(),
        }
    }

    /// The span for a copy of the callee's code at `span`.
    pub fn copy(&mut self, module: &mut Module, span: Span) -> Span {
        let (Some(call), Some(location)) = (self.call, location_of(span)) else {
            return span;
        };
        let is_new = |node: &MdId| !self.copies.contains_key(node);
        let chain: Vec<MdId> = module.inlining_chain(location).take_while(is_new).collect();
        for &node in chain.iter().rev() {
            let outer = module.debug_reference(node, "inlinedAt");
            let outer = outer.and_then(|outer| self.copies.get(&outer).copied());
            let is_distinct = module.metadata[node].is_distinct();
            let copy = relocated(module, node, outer.or(Some(call)), is_distinct);
            self.copies.insert(node, copy);
        }
        with_location(span, self.copies.get(&location).copied())
    }
}

/// A copy of `location`, inlined at `call`.
fn relocated(module: &mut Module, location: MdId, call: Option<MdId>, is_distinct: bool) -> MdId {
    let number = |label| module.debug_number(location, label).unwrap_or(0);
    let scope = module.debug_reference(location, "scope");
    let fields = location_fields(number("line"), number("column"), scope, call);
    if is_distinct {
        module.distinct_debug_node(LOCATION, &fields)
    } else {
        module.debug_node(LOCATION, &fields)
    }
}
