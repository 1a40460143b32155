//! Keeps track of the variables of debug information while their memory is split and promoted.
//! In a function without records, all of this does nothing.

use dxil::analysis::address::Address;
use ir::debug::{Piece, Record, RecordKind, location_of};
use ir::{Body, Builder, InstId, MdId, Module, Position, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each declaration, with its address and the instruction that it stands before.
fn declarations(body: &Body) -> Vec<(Record, InstId, InstId)> {
    let mut found = Vec::new();
    if !body.has_records() {
        return found;
    }
    for next in body.insts() {
        for record in body.records_before(next) {
            if record.kind == RecordKind::Declare
                && let Some(pointer) = record.value.and_then(Value::as_inst)
                && body.block_of(pointer).is_some()
            {
                found.push((*record, pointer, next));
            }
        }
    }
    found
}

fn bits_of(module: &Module, ty: TypeId) -> u64 {
    module.types.store_size(ty).saturating_mul(8)
}

/// The splitting of locals into smaller ones. Each variable that lay in one comes to lie in its parts.
pub struct Splitting {
    /// For each address that is declared, its local and the bits before it there.
    addresses: FxHashMap<Value, (InstId, u64)>,
    /// The new locals of each old one, with the bits of it that they hold.
    parts: FxHashMap<InstId, Vec<(Piece, Value)>>,
}

impl Splitting {
    /// Make it before any local is split.
    pub fn new(builder: &Builder) -> Splitting {
        let locate = |(_, pointer, _): (Record, InstId, InstId)| {
            let address = Address::of(builder.module, builder.body, pointer.into());
            let offset = u64::try_from(address.offset.as_constant()?).ok()?;
            Some((pointer.into(), (address.base.as_inst()?, offset * 8)))
        };
        let declared = declarations(builder.body).into_iter();
        Splitting {
            addresses: declared.filter_map(locate).collect(),
            parts: FxHashMap::default(),
        }
    }

    /// Says that `part` now holds the value of type `ty` at byte `start` of `whole`.
    pub fn add(&mut self, module: &Module, whole: InstId, start: u64, ty: TypeId, part: Value) {
        if !self.addresses.is_empty() {
            let (offset, size) = (start * 8, bits_of(module, ty));
            let parts = self.parts.entry(whole).or_default();
            parts.push((Piece { offset, size }, part));
        }
    }

    /// The parts of `whole`, with those of a part that was split again in its place.
    fn last_parts(&self, whole: InstId) -> Vec<(Piece, Value)> {
        let mut pending = self.parts.get(&whole).cloned().unwrap_or_default();
        let mut last = Vec::new();
        while let Some((outer, part)) = pending.pop() {
            match part.as_inst().and_then(|part| self.parts.get(&part)) {
                Some(inner) => pending.extend(inner.iter().map(|&(piece, part)| {
                    let offset = outer.offset + piece.offset;
                    (Piece { offset, ..piece }, part)
                })),
                None => last.push((outer, part)),
            }
        }
        last.reverse();
        last
    }

    pub fn finish(self, builder: &mut Builder) {
        if self.parts.is_empty() {
            return;
        }
        let module = &mut *builder.module;
        builder.body.map_records(&mut |_, _, record, out| {
            out.push(record);
            let pointer = record.address();
            let Some((whole, start)) = pointer.and_then(|it| self.addresses.get(&it)) else {
                return;
            };
            for (piece, part) in self.last_parts(*whole) {
                if let Some(offset) = piece.offset.checked_sub(*start)
                    && let Some(narrow) = module.narrowed(&record, Piece { offset, ..piece })
                {
                    let value = Some(part);
                    out.push(Record { value, ..narrow });
                }
            }
        });
    }
}

/// The promotion of locals to SSA values. Each assignment becomes a record of the value.
pub(crate) struct Assignments {
    /// The variables that each local holds.
    variables: FxHashMap<InstId, Vec<Variable>>,
    /// The instructions that the declarations stand before.
    declaring: FxHashSet<InstId>,
}

/// A record of a variable's value, and the call that the variable was inlined through.
type Variable = (Record, Option<MdId>);

impl Assignments {
    /// `type_of` gives the type of each local that is promoted.
    pub fn new(builder: &mut Builder, type_of: &dyn Fn(InstId) -> Option<TypeId>) -> Assignments {
        let mut variables = FxHashMap::<_, Vec<Variable>>::default();
        let mut declaring = FxHashSet::default();
        for (declared, alloca, next) in declarations(builder.body) {
            declaring.insert(next);
            let module = &mut *builder.module;
            let Some(record) = type_of(alloca).and_then(|ty| of_value(module, &declared, ty))
            else {
                continue;
            };
            let location = location_of(record.span);
            let call = location.and_then(|it| module.debug_reference(it, "inlinedAt"));
            variables.entry(alloca).or_default().push((record, call));
        }
        Assignments {
            variables,
            declaring,
        }
    }

    /// Records the value of a store to a promoted local, before that is erased.
    pub fn store(&self, module: &Module, body: &mut Body, store: InstId) {
        if let &[value, pointer] = body.operands(store)
            && let Some(variables) = pointer.as_inst().and_then(|it| self.variables.get(&it))
        {
            assign(module, body, variables, value, store, store);
        }
    }

    /// Records that a new phi is the value of `alloca`.
    pub fn merge(&self, module: &Module, body: &mut Body, alloca: InstId, phi: InstId) {
        if let Some(variables) = self.variables.get(&alloca)
            && let Position::Before(first) = body.after(phi)
        {
            // It goes before the phi, and so before all that the block assigns. The end of the pass
            // moves it past the phis.
            assign(module, body, variables, phi.into(), phi, first);
        }
    }

    /// Replaces each declaration of a promoted local before `inst` by a record of its value there.
    pub fn declare(
        &self,
        module: &mut Module,
        body: &mut Body,
        inst: InstId,
        value_of: &dyn Fn(InstId) -> Option<Value>,
    ) {
        if !self.declaring.contains(&inst) {
            return;
        }
        for record in body.take_records(inst) {
            let pointer = record.address();
            let replacement = match pointer.and_then(|it| value_of(it.as_inst()?)) {
                None => Some(record),
                Some(value) => {
                    let narrow = of_value(module, &record, body.type_of(module, value));
                    let value = Some(value);
                    narrow.map(|narrow| Record { value, ..narrow })
                }
            };
            if let Some(replacement) = replacement {
                body.add_record(Position::Before(inst), replacement);
            }
        }
    }
}

/// Records before `next` that variables have `value`. A parameter that is passed in place shares the
/// local of its argument, and gets a record only if the instruction `within` is of its own call.
fn assign(
    module: &Module,
    body: &mut Body,
    variables: &[Variable],
    value: Value,
    next: InstId,
    within: InstId,
) {
    let location = location_of(body[within].span);
    for &(record, call) in variables {
        let is_running = match (call, location) {
            (Some(call), Some(here)) => module.inlining_chain(here).any(|it| it == call),
            _ => true,
        };
        if is_running {
            let value = Some(value);
            body.add_record(Position::Before(next), Record { value, ..record });
        }
    }
}

/// A record for the values of type `ty` that are stored at the start of a declared address.
fn of_value(module: &mut Module, declared: &Record, ty: TypeId) -> Option<Record> {
    // What a pointer's variable means depends on the language.
    module.types.scalar_bits(module.types.scalar(ty))?;
    let size = bits_of(module, ty);
    let narrow = module.narrowed(declared, Piece { offset: 0, size })?;
    Some(Record {
        kind: RecordKind::Value,
        ..narrow
    })
}

/// Makes each record of a vector one for each lane, if `lanes_of` knows those.
pub(crate) fn split_vectors<'a>(
    builder: &mut Builder,
    lanes_of: &dyn Fn(Value) -> Option<&'a [Value]>,
) {
    let module = &mut *builder.module;
    builder.body.map_records(&mut |body, _, record, out| {
        let is_vector = |&value: &Value| module.types.lanes(body.type_of(module, value)).is_some();
        let Some(lanes) = record.value.filter(is_vector).and_then(lanes_of) else {
            return out.push(record);
        };
        let narrow = |(lane, &value): (u64, &Value)| {
            let narrow = module.narrowed_to_lane(&record, lane, lanes.len() as u64)?;
            let value = Some(value);
            Some(Record { value, ..narrow })
        };
        let split: Option<Vec<Record>> = (0..).zip(lanes).map(narrow).collect();
        out.extend(split.unwrap_or_else(|| vec![record]));
    });
}
