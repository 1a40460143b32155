//! Decides whether a local can be split, and into which slots.

use dxil::analysis::address::Address;
use dxil::analysis::leaves::{Leaf, leaf_at, leaves};
use ir::{Builder, InstId, Module, Op, TypeId};
use source::{Span, limits};

use super::slots::Slots;
use crate::memory::access::{LocalUses, Place, Positions, accessed_type};

/// Numbers that an index picks from more places than this stay in memory: selects would cost more.
const MAX_INDEXED_NUMBERS: usize = 4;

/// What becomes of a few numbers that are picked at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Indexed {
    /// Selects pick among them.
    Promote,
    /// Selects pick among them, unless all are constants. Those make a table, which one load reads.
    KeepTables,
    /// They stay in memory, where later passes can still see their array.
    Keep,
}

/// A load or a store of the local.
pub(super) struct Access {
    pub inst: InstId,
    pub place: Place,
    pub leaves: Vec<Leaf>,
    /// The offsets in the local that it may have.
    pub offsets: Vec<u32>,
    /// The distance between those offsets, or 0 if its address is constant.
    pub stride: u32,
}

/// What leaves a local's memory.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Promoted {
    Everything,
    /// Only handles and pointers. The next iteration decides about the numbers on their own.
    References {
        /// The local's type, if that says where they lie.
        layout: Option<TypeId>,
    },
}

/// How one local is to be split.
pub(super) struct Plan {
    pub alloca: InstId,
    pub accesses: Vec<Access>,
    /// The GEPs and casts that lead to the accesses.
    pub pointers: Vec<InstId>,
    pub slots: Slots,
    promoted: Promoted,
}

impl Plan {
    /// Gives `None` for a local that stays in memory. `holds_references` is indexed by type.
    pub fn new(
        builder: &mut Builder,
        alloca: InstId,
        allocated: TypeId,
        holds_references: &[bool],
        indexed: Indexed,
    ) -> Option<Plan> {
        let size = builder.module.types.size(allocated);
        if size > limits::VARIABLE_BYTES {
            return None;
        }
        let uses = LocalUses::of(builder.body, alloca)?;
        let (references, numbers): (Vec<_>, Vec<_>) = uses.accesses.iter().partition(|&&inst| {
            holds_references.get(accessed_type(builder, inst).index()) == Some(&true)
        });
        let (promoted, rewritten, untouched) = if references.is_empty() {
            (Promoted::Everything, numbers, Vec::new())
        } else {
            // A type that is newer than the table is that of locals which were joined.
            let is_declared = holds_references.get(allocated.index()) != Some(&false);
            let layout = is_declared.then_some(allocated);
            (Promoted::References { layout }, references, numbers)
        };

        let accesses = describe_accesses(builder, &rewritten, size, promoted)?;
        if promoted == Promoted::Everything && indexed.keeps(builder, &accesses) {
            return None;
        }
        let leaves = promoted.leaves_of_local(builder.module, &accesses);
        let slots = Slots::cut(&mut builder.module.types, leaves)?;
        if untouched
            .iter()
            .any(|&inst| moves_slot_as_number(builder, inst, &slots, size))
        {
            return None;
        }
        Some(Plan {
            alloca,
            accesses,
            pointers: uses.pointers,
            slots,
            promoted,
        })
    }

    /// Whether a leaf of an access goes to slots. Otherwise it stays in the local.
    pub fn promotes(&self, module: &Module, leaf: Leaf) -> bool {
        self.promoted.includes(module, leaf)
    }

    /// The offsets of `access` at which `leaf` can be meant.
    pub fn offsets(&self, module: &Module, access: &Access, leaf: Leaf) -> Vec<u32> {
        self.promoted.offsets(module, access, leaf)
    }
}

impl Indexed {
    fn keeps(self, builder: &Builder, accesses: &[Access]) -> bool {
        let fits_table = |access: &Access| match builder.body[access.inst].op {
            Op::Store { .. } => {
                access.stride == 0 && builder.body.operand(access.inst, 0).as_const().is_some()
            }
            _ => true,
        };
        let is_indexed = accesses.iter().any(|access| access.offsets.len() > 1);
        match self {
            Indexed::Promote => false,
            Indexed::KeepTables => is_indexed && accesses.iter().all(fits_table),
            Indexed::Keep => is_indexed,
        }
    }
}

impl Promoted {
    fn includes(self, module: &Module, leaf: Leaf) -> bool {
        let is_number = module
            .types
            .scalar_bits(module.types.scalar(leaf.ty))
            .is_some();
        self == Promoted::Everything || !is_number
    }

    fn offsets(self, module: &Module, access: &Access, leaf: Leaf) -> Vec<u32> {
        let mut offsets = access.offsets.clone();
        // An index picks only among the handles of the type that is accessed.
        if let Promoted::References {
            layout: Some(layout),
        } = self
            && access.stride != 0
        {
            offsets.retain(|&offset| {
                leaf_at(module, layout, (offset + leaf.offset).into()) == Some(leaf.ty)
            });
        }
        offsets
    }

    /// Every promoted leaf that `accesses` may touch, with its offset in the local.
    fn leaves_of_local(self, module: &Module, accesses: &[Access]) -> Vec<Leaf> {
        let mut found = Vec::new();
        for access in accesses {
            for &leaf in access
                .leaves
                .iter()
                .filter(|&&leaf| self.includes(module, leaf))
            {
                for start in self.offsets(module, access, leaf) {
                    found.push(Leaf {
                        offset: start + leaf.offset,
                        ty: leaf.ty,
                    });
                }
            }
        }
        found
    }
}

/// Gives `None` if an access picks among too many places, or if together they outgrow the budget.
fn describe_accesses(
    builder: &Builder,
    insts: &[InstId],
    local_size: u64,
    promoted: Promoted,
) -> Option<Vec<Access>> {
    let max_choices = match promoted {
        Promoted::Everything => MAX_INDEXED_NUMBERS,
        Promoted::References { .. } => limits::VALUE_MEMBERS,
    };
    let mut accesses = Vec::new();
    let mut growth = 0_usize;
    for &inst in insts {
        let place = Place::of(builder, inst)?;
        let ty = accessed_type(builder, inst);
        let leaves = leaves(builder.module, ty, Span::NONE).ok()?;
        let positions = positions_of(builder, place);
        let size = builder.module.types.store_size(ty);
        let offsets: Vec<_> = offsets_within(positions, size, local_size)
            .take(max_choices + 1)
            .collect();
        let stride = positions.period;
        if stride != 0 && offsets.len().max(leaves.len()) > max_choices {
            return None;
        }
        growth = growth.saturating_add(offsets.len().saturating_mul(leaves.len()));
        builder.check_growth_by(growth).ok()?;
        accesses.push(Access {
            inst,
            place,
            leaves,
            offsets,
            stride,
        });
    }
    Some(accesses)
}

fn positions_of(builder: &Builder, place: Place) -> Positions {
    let address = Address::of(builder.module, builder.body, place.pointer);
    Positions::of(builder, &address, place.align)
}

/// Those of `positions` at which `size` bytes lie wholly inside the local.
fn offsets_within(positions: Positions, size: u64, local_size: u64) -> impl Iterator<Item = u32> {
    let Positions { start, period } = positions;
    let next = move |&offset: &u32| match period {
        0 => None,
        _ => offset.checked_add(period),
    };
    std::iter::successors(u32::try_from(start).ok(), next)
        .take_while(move |&offset| size.saturating_add(offset.into()) <= local_size)
}

/// Whether an access of numbers copies the bytes of a handle or a pointer, which then cannot leave
/// memory. Storing a constant over one only clears it.
fn moves_slot_as_number(builder: &Builder, inst: InstId, slots: &Slots, local_size: u64) -> bool {
    let Some(place) = Place::of(builder, inst) else {
        return false;
    };
    let Positions { start, period } = positions_of(builder, place);
    let stores_constant = builder.body.operand(inst, 0).as_const().is_some();
    let size = builder
        .module
        .types
        .store_size(accessed_type(builder, inst))
        .min(local_size);
    period == 0 && !stores_constant && !slots.overlapping(start as u32, size as u32).is_empty()
}
