//! The attachments that DXIL allows on instructions, and the older forms of `!llvm.loop` and
//! `!tbaa`.

use std::iter::successors;

use dxil::shader_info::{is_library, names};
use ir::{AttachmentsId, Inst, MdId, Module, Op, Symbol, TypeId};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Span, limits};

/// What a rule needs to know of the instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bearer {
    Gep,
    Terminator,
    Other,
}

pub struct AttachmentFilter {
    /// Whether the module is bound for the validator, which cares where two of the kinds stand.
    is_described: bool,
    is_library: bool,
    /// What each node has become as a loop's, and as a `tbaa` tag.
    loops: FxHashMap<MdId, Option<MdId>>,
    tags: FxHashMap<MdId, Option<MdId>>,
    /// What each set of attachments has become.
    sets: FxHashMap<(AttachmentsId, Bearer), AttachmentsId>,
    pub faults: Vec<Diagnostic>,
}

impl AttachmentFilter {
    pub fn new(module: &Module) -> AttachmentFilter {
        AttachmentFilter {
            is_described: module.find_named_metadata(names::ENTRY_POINTS).is_some(),
            is_library: is_library(module),
            loops: FxHashMap::default(),
            tags: FxHashMap::default(),
            sets: FxHashMap::default(),
            faults: Vec::new(),
        }
    }

    /// The attachments that the instruction keeps.
    pub fn of_inst(&mut self, module: &mut Module, inst: &Inst) -> AttachmentsId {
        let bearer = match inst.op {
            Op::Gep { .. } => Bearer::Gep,
            op if op.is_terminator() => Bearer::Terminator,
            _ => Bearer::Other,
        };
        if let Some(&known) = self.sets.get(&(inst.attachments, bearer)) {
            return known;
        }
        let mut pairs = Vec::new();
        let stated = module.attachments[inst.attachments].to_vec();
        for (kind, node) in stated {
            if let Some(kept) = self.filter(module, kind, node, bearer, inst.span) {
                pairs.push((kind, kept));
            }
        }
        let kept = module.attachments.intern(pairs.into());
        self.sets.insert((inst.attachments, bearer), kept);
        kept
    }

    /// What one attachment becomes, if it stays.
    fn filter(
        &mut self,
        module: &mut Module,
        kind: Symbol,
        node: MdId,
        bearer: Bearer,
        span: Span,
    ) -> Option<MdId> {
        let stays = match &*module.symbols.text(kind).into_owned() {
            "dx.precise" | "range" | "noalias" | "alias.scope" => true,
            names::DXIL_BRANCH_HINT => !self.is_described || bearer == Bearer::Terminator,
            "dx.nonuniform" => !self.is_described || (self.is_library && bearer == Bearer::Gep),
            "llvm.loop" => {
                let downgrade = || downgrade_loop(module, node, span, &mut self.faults);
                return *self.loops.entry(node).or_insert_with(downgrade);
            }
            "tbaa" => {
                return *self
                    .tags
                    .entry(node)
                    .or_insert_with(|| downgrade_tbaa(module, node));
            }
            _ => false,
        };
        stays.then_some(node)
    }
}

/// The loop's node as `distinct !{itself}`, with one hint on unrolling at most.
fn downgrade_loop(
    module: &mut Module,
    node: MdId,
    branch: Span,
    faults: &mut Vec<Diagnostic>,
) -> Option<MdId> {
    let is_loop = |node: &MdId| module.metadata.operand(*node, 0) == Some(*node);
    let chain = successors(Some(node).filter(is_loop), |&node| {
        module.metadata.operand(node, 1).filter(is_loop)
    });
    let innermost = chain.take(limits::NESTING as usize).last()?;
    let mut report = |node: MdId, fault: &str| {
        let own = module.metadata.span(node);
        let message = format!("Invalid \"llvm.loop\" metadata: {fault}");
        let span = if own == Span::NONE { branch } else { own };
        faults.push(Diagnostic::error(Code::Metadata, message).at(span));
    };

    let mut hints = Vec::new();
    for hint in module.metadata.children(innermost) {
        match is_unroll_hint(module, hint) {
            Ok(true) => hints.push(hint),
            Ok(false) => {}
            Err(fault) => report(hint, fault),
        }
    }
    if hints
        .windows(2)
        .any(|pair| module.metadata[pair[0]] != module.metadata[pair[1]])
    {
        report(innermost, "Provided conflicting hints");
    }
    let kept: Vec<_> = hints.pop().map(Some).into_iter().collect();
    if module.metadata.operands(node)?[1..] == kept {
        return Some(node);
    }
    Some(module.metadata.self_referring_node(&kept))
}

/// Whether the node is a hint on unrolling that DXIL has, or else what is wrong with it.
fn is_unroll_hint(module: &Module, hint: MdId) -> Result<bool, &'static str> {
    let Some([Some(name), arguments @ ..]) = module.metadata.operands(hint) else {
        return Ok(false);
    };
    let name = module.md_as_text(*name).unwrap_or_default();
    match (name.strip_prefix("llvm.loop.unroll."), arguments) {
        (Some("count"), [Some(count)]) if module.md_as_int(*count).is_some() => Ok(true),
        (Some("disable" | "full"), []) => Ok(true),
        (Some("count"), _) => Err(
            "\"llvm.loop.unroll.count\" must have 2 operands and the second must be a constant integer",
        ),
        (Some("disable" | "full"), _) => Err(
            "\"llvm.loop.unroll.disable\" and \"llvm.loop.unroll.full\" must be provided as a single operand",
        ),
        _ => Ok(false),
    }
}

/// The tag itself if the validator takes it, or else that of a plain access of the same type, which
/// claims less.
fn downgrade_tbaa(module: &mut Module, tag: MdId) -> Option<MdId> {
    let access = if !is_scalar_tbaa(module, tag) {
        let access = module.metadata.operand(tag, 1)?;
        is_scalar_tbaa(module, access).then_some(access)?
    } else if module.metadata.is_old_tbaa_tag(tag) {
        tag
    } else {
        return Some(tag);
    };
    let offset = module.md_int(TypeId::I64, 0);
    Some(module.metadata.node(&[access, access, offset].map(Some)))
}

/// Whether the node leads through its second operand to a named root, with no third operand on the
/// way but 0 or 1.
fn is_scalar_tbaa(module: &Module, mut node: MdId) -> bool {
    let is_flag = |operand| module.md_as_int(operand).is_some_and(|flag| flag <= 1);
    for _ in 0..limits::NESTING {
        node = match module.metadata.operands(node) {
            Some(&[Some(name)]) => return module.metadata.as_string(name).is_some(),
            Some(&[_, Some(parent)]) => parent,
            Some(&[_, Some(parent), Some(flag)]) if is_flag(flag) => parent,
            _ => return false,
        };
    }
    false
}
