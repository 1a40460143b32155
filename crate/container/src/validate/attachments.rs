//! Metadata on instructions.

use super::validator::Validator;
use dxil::ShaderFlags;
use ir::{Body, InstId, MdId, Module, Op, TypeId, low_bits, sign_extend};
use source::limits;

/// Bits of `Validator::checked_nodes`.
const AS_LOOP: u8 = 1;
const AS_TBAA: u8 = 2;

impl Validator<'_> {
    pub(super) fn attachments(&mut self, body: &Body, inst: InstId) {
        let module = self.module;
        let op = body[inst].op;
        for &(kind, node) in &module.attachments[body[inst].attachments] {
            match module.symbols.bytes(kind) {
                b"dbg" | b"noalias" | b"alias.scope" => {}
                b"dx.precise" => self.precise(body, inst, node),
                b"dx.controlflow.hints" => self.control_flow_hints(op, node),
                b"llvm.loop" => {
                    let is_sound = self.follow(node, AS_LOOP, loop_step);
                    self.require(
                        is_sound,
                        "Meta.WellFormed",
                        "a loop's node holds itself and at most one hint to unroll",
                    );
                }
                b"tbaa" => {
                    let is_sound = !module.metadata.is_old_tbaa_tag(node)
                        && self.follow(node, AS_TBAA, tbaa_step);
                    self.require(
                        is_sound,
                        "Meta.WellFormed",
                        "DXIL takes !tbaa only as a tag of a scalar type",
                    );
                }
                b"range" => {
                    let is_sound = matches!(op, Op::Load { .. } | Op::Call { .. })
                        && is_range(module, node, body[inst].ty);
                    self.require(
                        is_sound,
                        "Bitcode.Valid",
                        "!range gives a load or call ordered, separate intervals of its type",
                    );
                }
                b"dx.nonuniform" => {
                    self.require(
                        self.is_library(),
                        "Meta.Used",
                        "only a library may hold !dx.nonuniform",
                    );
                    let value = if matches!(op, Op::Gep { .. }) {
                        only_int(module, node)
                    } else {
                        None
                    };
                    self.require(
                        value.is_some(),
                        "Meta.WellFormed",
                        "!dx.nonuniform is one integer, on a getelementptr",
                    );
                    self.require(
                        value.is_none_or(|value| value == 1),
                        "Meta.ValueRange",
                        "!dx.nonuniform must be 1",
                    );
                }
                _ => self.report(
                    "Meta.Used",
                    &format!("DXIL has no metadata !{}", module.symbols.text(kind)),
                ),
            }
        }
    }

    /// Whether the chain of nodes from `first` is sound and ends. Each node is walked once for each
    /// `purpose`.
    fn follow(
        &mut self,
        first: MdId,
        purpose: u8,
        step: fn(&Module, MdId) -> Option<Option<MdId>>,
    ) -> bool {
        let mut node = first;
        for _ in 0..limits::NESTING * limits::NESTING {
            let next = if self.checked_nodes[node.index()] & purpose == 0 {
                step(self.module, node)
            } else {
                Some(None)
            };
            match next {
                Some(Some(next)) => node = next,
                Some(None) => {
                    self.checked_nodes[first.index()] |= purpose;
                    return true;
                }
                None => break,
            }
        }
        false
    }

    /// The validator looks at it only under minimum precision.
    fn precise(&mut self, body: &Body, inst: InstId, node: MdId) {
        let module = self.module;
        if !self.program.flags.contains(ShaderFlags::LOW_PRECISION)
            || self.program.has_native_16_bit()
        {
            return;
        }
        match only_int(module, node) {
            Some(0) => {}
            Some(1) => {
                let is_narrow =
                    |&operand| matches!(body.type_of(module, operand), TypeId::HALF | TypeId::I16);
                let is_wide = !body.operands(inst).iter().any(is_narrow);
                self.require(
                    is_wide,
                    "Instr.MinPrecisionNotPrecise",
                    "a precise instruction takes a minimum-precision value",
                );
            }
            Some(_) => self.report("Meta.ValueRange", "!dx.precise must be 0 or 1"),
            None => self.report("Meta.WellFormed", "!dx.precise must hold one integer"),
        }
    }

    fn control_flow_hints(&mut self, op: Op, node: MdId) {
        let module = self.module;
        let branch = 1;
        let flatten = 2;
        let force_case = 5;
        if !self.require(
            op.is_terminator(),
            "Meta.ControlFlowHintNotOnControlFlow",
            "only a branch takes a hint",
        ) {
            return;
        }
        let mut hints = 0_u8;
        for hint in module.metadata.operands(node).unwrap_or(&[]).iter().skip(2) {
            match hint.and_then(|hint| module.md_as_int(hint)) {
                Some(hint) if [branch, flatten, force_case].contains(&hint) => hints |= 1 << hint,
                Some(_) => self.report(
                    "Meta.InvalidControlFlowHint",
                    "a hint is 1 (branch), 2 (flatten) or 5 (force case)",
                ),
                None => self.report("Meta.WellFormed", "a control flow hint must be an integer"),
            }
        }
        let has = |hint: u64| hints >> hint & 1 != 0;
        self.require(
            !has(branch) || !has(flatten),
            "Meta.BranchFlatten",
            "the hints say both to branch and to flatten",
        );
        self.require(
            !has(force_case) || op == Op::Switch,
            "Meta.ForceCaseOnSwitch",
            "only a switch has cases to force",
        );
    }
}

fn only_int(module: &Module, node: MdId) -> Option<u64> {
    let &[Some(value)] = module.metadata.operands(node)? else {
        return None;
    };
    module.md_as_int(value)
}

/// `None` if the node is faulty; else the node that it leads on to, if any.
fn loop_step(module: &Module, node: MdId) -> Option<Option<MdId>> {
    let hint = match *module.metadata.operands(node)? {
        [Some(first)] if first == node => return Some(None),
        [Some(first), Some(hint)] if first == node => hint,
        _ => return None,
    };
    let (name, count) = match *module.metadata.operands(hint)? {
        [Some(first), ..] if first == hint => return Some(Some(hint)),
        [name] => (name?, None),
        [name, count] => (name?, count),
        _ => return None,
    };
    match module.md_as_text(name)?.strip_prefix("llvm.loop.unroll.")? {
        "full" | "disable" => Some(None),
        "count" => module.md_as_int(count?).map(|_| None),
        _ => None,
    }
}

fn tbaa_step(module: &Module, node: MdId) -> Option<Option<MdId>> {
    match *module.metadata.operands(node)? {
        [name] => module.metadata.as_string(name?).map(|_| None),
        [_, parent] => Some(Some(parent?)),
        [_, parent, is_constant] if module.md_as_int(is_constant?)? <= 1 => Some(Some(parent?)),
        _ => None,
    }
}

/// Whether `node` is pairs of bounds of type `ty`: none empty, in signed order, and with a gap
/// between any two.
fn is_range(module: &Module, node: MdId, ty: TypeId) -> bool {
    let bound = |operand: &Option<MdId>| {
        let constant = module.metadata.as_constant((*operand)?)?;
        if module.constants[constant].ty == ty {
            module.as_int(constant)
        } else {
            None
        }
    };
    let bounds: Option<Vec<u64>> = module
        .metadata
        .operands(node)
        .and_then(|operands| operands.iter().map(bound).collect());
    let (Some(bounds), Some(bits)) = (bounds, module.types.int_bits(ty)) else {
        return false;
    };
    if bounds.is_empty() || bounds.len() % 2 != 0 {
        return false;
    }
    let first = bounds[0];
    if let [low, high] = bounds[..] {
        // LLVM 3.7 takes equal bounds for an empty or a full interval only at the two ends.
        return low != high || (low != 0 && low != low_bits(bits));
    }
    // Counted from the first bound, around the circle of the type's values, every bound is above
    // the one before.
    let from_first = |bound: u64| bound.wrapping_sub(first) & low_bits(bits);
    bounds
        .windows(2)
        .all(|pair| from_first(pair[0]) < from_first(pair[1]))
        && bounds
            .iter()
            .step_by(2)
            .is_sorted_by_key(|&low| sign_extend(low, bits))
}
