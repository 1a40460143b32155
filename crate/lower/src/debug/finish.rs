//! Leaves of debug information only what is true of the finished code, and ties it to the functions.

use ir::cfg::Cfg;
use ir::debug::{Argument, COMPILE_UNITS, Record, RecordKind, location_of, with_location};
use ir::{Body, Builder, EntitySet, InstId, MdId, Module, Op, SecondaryMap, TypeId, Value};
use rustc_hash::FxHashSet;
use source::{Result, Span};

pub fn finish(module: &mut Module) -> Result<()> {
    let Some(&unit) = module.debug_named(COMPILE_UNITS).first() else {
        return Ok(());
    };
    let mut subprograms = Subprograms::default();
    let mut tied = EntitySet::new();
    module.edit_bodies(&mut |builder| {
        let spans = builder.body.insts().map(|inst| builder.body[inst].span);
        let last = spans.filter_map(location_of).last();
        let own = last.and_then(|last| subprograms.outermost(builder.module, last));
        // This comes first, so that no subprogram is listed for a record that is dropped.
        keep_true_records(builder);
        drop_foreign_locations(builder, &mut subprograms, own);
        // A function that is exported under several names is several functions.
        if let Some(own) = own.filter(|&own| tied.insert(own)) {
            let module = &mut *builder.module;
            let address = module.function_address(builder.function);
            let address = module.md_constant(address);
            module.set_debug_field(own, "function", address.into());
        }
        Ok(())
    })?;
    let list = module.metadata.node(&subprograms.in_order);
    module.set_debug_field(unit, "subprograms", Argument::from(list));
    Ok(())
}

/// The subprograms that locations lie in.
#[derive(Default)]
struct Subprograms {
    /// For each location that was met, the subprogram that it was inlined into in the end.
    outermost: SecondaryMap<MdId, Option<MdId>>,
    met: EntitySet<MdId>,
    in_order: Vec<Option<MdId>>,
}

impl Subprograms {
    fn outermost(&mut self, module: &Module, location: MdId) -> Option<MdId> {
        let is_new = |&node: &MdId| !self.met.contains(node);
        let chain: Vec<MdId> = module.inlining_chain(location).take_while(is_new).collect();
        for &node in chain.iter().rev() {
            self.met.insert(node);
            let own = module.subprogram_of(node);
            if own.is_some_and(|own| self.met.insert(own)) {
                self.in_order.push(own);
            }
            self.outermost[node] = match module.debug_reference(node, "inlinedAt") {
                Some(call) => own.and(self.outermost[call]),
                None => own,
            };
        }
        self.outermost[location]
    }
}

/// Code that was inlined through a call without a location still names its own function.
fn drop_foreign_locations(builder: &mut Builder, subprograms: &mut Subprograms, own: Option<MdId>) {
    let Builder { module, body, .. } = builder;
    let mut is_own = |span: Span| {
        let outermost = location_of(span).and_then(|it| subprograms.outermost(module, it));
        own.is_some() && outermost == own
    };
    for inst in body.inst_list() {
        if !is_own(body[inst].span) {
            body.set_span(inst, with_location(body[inst].span, None));
        }
    }
    body.map_records(&mut |_, _, record, out| out.extend(is_own(record.span).then_some(record)));
}

/// Makes unknown each value that is no number of its piece's size, or is not computed by the time of
/// its record. Then drops the variables of which nothing is ever known.
fn keep_true_records(builder: &mut Builder) {
    let Builder { module, body, .. } = builder;
    if !body.has_records() {
        return;
    }
    let mut order = Order {
        cfg: &body.cfg(),
        ranks: SecondaryMap::new(),
    };
    for (rank, inst) in body.insts().enumerate() {
        order.ranks[inst] = rank;
    }
    let mut known = FxHashSet::default();
    body.map_records(&mut |body, next, record, out| {
        for mut record in by_lanes(module, body, record) {
            let is_there = |value: &Value| {
                record.kind == RecordKind::Declare || order.is_ready(body, *value, next)
            };
            let value = record.value.filter(is_there);
            record.value = value.filter(|&value| fits(module, body, &record, value));
            if record.value.is_some() {
                known.insert(instance(module, &record));
            }
            if record.value.is_some() || record.kind == RecordKind::Value {
                out.push(record);
            }
        }
    });
    body.map_records(&mut |_, _, record, out| {
        out.extend(known.contains(&instance(module, &record)).then_some(record));
    });
}

/// A variable, and the call that this copy of it was inlined through.
fn instance(module: &Module, record: &Record) -> (MdId, Option<MdId>) {
    let call = location_of(record.span).and_then(|it| module.debug_reference(it, "inlinedAt"));
    (record.variable, call)
}

/// A record for each lane of a constant vector, and else just this one.
fn by_lanes(module: &mut Module, body: &Body, record: Record) -> Vec<Record> {
    let mut split = || {
        let vector = record.value?.as_const()?;
        let count = u64::from(module.types.lanes(body.type_of(module, vector.into()))?);
        let lane = |lane| {
            let value = module.const_member(vector, lane).map(Value::from);
            let narrow = module.narrowed_to_lane(&record, lane, count)?;
            Some(Record { value, ..narrow })
        };
        (0..count).map(lane).collect::<Option<Vec<Record>>>()
    };
    split().unwrap_or_else(|| vec![record])
}

/// Whether `value` has the size of the bits that a record is about.
fn fits(module: &Module, body: &Body, record: &Record, value: Value) -> bool {
    let Some(piece) = module.piece_of(record) else {
        return false;
    };
    let ty = body.type_of(module, value);
    match (record.kind, body.definition(value)) {
        (RecordKind::Declare, Some((Op::Alloca { allocated, .. }, []))) => {
            module.types.size(allocated).checked_mul(8) == Some(piece.size)
        }
        (RecordKind::Declare, _) => false,
        (RecordKind::Value, _) => {
            let is_literal = module.as_int(value).is_some() || module.as_float(value).is_some();
            let bits = module.types.scalar_bits(ty).map(u64::from);
            (is_literal || value.as_const().is_none())
                && (ty == TypeId::I1 || bits == Some(piece.size))
        }
    }
}

struct Order<'a> {
    cfg: &'a Cfg,
    /// Where each instruction stands in its function.
    ranks: SecondaryMap<InstId, usize>,
}

impl Order<'_> {
    /// Whether `value` is computed on every path to `inst`.
    fn is_ready(&self, body: &Body, value: Value, inst: InstId) -> bool {
        let Some(definition) = value.as_inst() else {
            return true;
        };
        match (body.block_of(definition), body.block_of(inst)) {
            (Some(home), Some(here)) if home == here => self.ranks[definition] < self.ranks[inst],
            (Some(home), Some(here)) => self.cfg.dominators().dominates(home, here),
            _ => false,
        }
    }
}
