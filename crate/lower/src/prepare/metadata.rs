//! The metadata that DXIL allows, and the older forms of `!llvm.loop`, `!tbaa` and module flags.

use std::iter::successors;

use dxil::analysis::target;
use ir::{AttachmentsId, Inst, MdId, Module, Op, Symbol, TypeId};
use source::limits;
use source::{Code, Diagnostic, Span};

/// What the validator knows, and the last two, which the container's writer moves into parts.
const NAMED: &str = "llvm.ident llvm.module.flags dx.version dx.valver dx.shaderModel dx.resources dx.entryPoints \
    dx.typeAnnotations dx.viewIdState dx.dxrPayloadAnnotations dx.subobjects dx.rootSignature";

/// The behaviours of a module flag: what a newer one becomes, and the last that LLVM 3.7 has.
const WARNING: u32 = 2;
const APPEND_UNIQUE: u64 = 6;

/// All but the attachments of instructions. A node that nothing reaches any more is neither printed
/// nor written.
pub fn filter_module(module: &mut Module) {
    module.named_metadata.retain(|named| {
        NAMED
            .split(' ')
            .any(|name| module.symbols.is(named.name, name))
    });

    let flags = module.named_operands("llvm.module.flags").to_vec();
    if !flags.is_empty() {
        let flags = flags
            .into_iter()
            .map(|flag| downgrade_flag(module, flag).unwrap_or(flag))
            .collect();
        module.set_named_metadata("llvm.module.flags", flags);
    }
    for function in module.functions.keys() {
        let location = module.attachment(module.functions[function].header.attachments, "dbg");
        module.functions[function].header.attachments =
            module.with_attachment(AttachmentsId::NONE, "dbg", location);
    }
    for global in module.globals.keys() {
        let location = module.attachment(module.globals[global].header.attachments, "dbg");
        module.globals[global].header.attachments =
            module.with_attachment(AttachmentsId::NONE, "dbg", location);
    }
}

fn downgrade_flag(module: &mut Module, flag: MdId) -> Option<MdId> {
    let &[behaviour, key, value] = module.metadata.operands(flag)? else {
        return None;
    };
    if module.md_as_int(behaviour?)? <= APPEND_UNIQUE {
        return None;
    }
    let warning = module.md_i32(WARNING);
    Some(module.metadata.node(&[Some(warning), key, value]))
}

#[derive(Clone, Copy)]
enum Rule {
    Keep,
    Loop,
    Tbaa,
    BranchHint,
    NonUniform,
}

const RULES: [(&str, Rule); 9] = [
    ("dbg", Rule::Keep),
    ("dx.precise", Rule::Keep),
    ("range", Rule::Keep),
    ("noalias", Rule::Keep),
    ("alias.scope", Rule::Keep),
    ("llvm.loop", Rule::Loop),
    ("tbaa", Rule::Tbaa),
    ("dx.controlflow.hints", Rule::BranchHint),
    ("dx.nonuniform", Rule::NonUniform),
];

pub struct AttachmentFilter {
    kinds: [Option<Symbol>; RULES.len()],
    /// Known once the module is bound for the validator, which cares where two of the kinds stand.
    is_library: Option<bool>,
    /// What each node has become as a loop's, and as a `tbaa` tag.
    loops: Vec<Option<Option<MdId>>>,
    tags: Vec<Option<Option<MdId>>>,
    /// What each set of attachments has become on a GEP, on a terminator, and elsewhere.
    sets: Vec<[Option<AttachmentsId>; 3]>,
    pub found: Vec<Diagnostic>,
}

impl AttachmentFilter {
    pub fn new(module: &Module) -> AttachmentFilter {
        AttachmentFilter {
            kinds: RULES.map(|(kind, _)| module.symbols.find(kind)),
            is_library: module
                .find_named_metadata("dx.entryPoints")
                .map(|_| target::is_library(module)),
            loops: vec![None; module.metadata.count()],
            tags: vec![None; module.metadata.count()],
            sets: vec![[None; 3]; module.attachments.len()],
            found: Vec::new(),
        }
    }

    pub fn of_inst(&mut self, module: &mut Module, inst: &Inst) -> AttachmentsId {
        let place = if let Op::Gep { .. } = inst.op {
            0
        } else {
            2 - usize::from(inst.op.is_terminator())
        };
        let known =
            self.sets[inst.attachments.index()][place].unwrap_or_else(|| self.filter(module, inst));
        *self.sets[inst.attachments.index()][place].insert(known)
    }

    fn filter(&mut self, module: &mut Module, inst: &Inst) -> AttachmentsId {
        let mut pairs = module.attachments[inst.attachments].to_vec();
        pairs.retain_mut(|(kind, node)| {
            let Some(row) = self.kinds.iter().position(|&known| known == Some(*kind)) else {
                return false;
            };
            let new = match RULES[row].1 {
                Rule::Keep => return true,
                Rule::BranchHint => return self.is_library.is_none() || inst.op.is_terminator(),
                Rule::NonUniform => {
                    return self
                        .is_library
                        .is_none_or(|is_library| is_library && matches!(inst.op, Op::Gep { .. }));
                }
                Rule::Loop => *self.loops[node.index()].get_or_insert_with(|| {
                    downgrade_loop(module, *node, inst.span, &mut self.found)
                }),
                Rule::Tbaa => {
                    *self.tags[node.index()].get_or_insert_with(|| downgrade_tbaa(module, *node))
                }
            };
            new.map(|new| *node = new).is_some()
        });
        module.attachments.intern(pairs.into())
    }
}

/// `distinct !{itself}`, with one hint on unrolling at most.
fn downgrade_loop(
    module: &mut Module,
    node: MdId,
    branch: Span,
    found: &mut Vec<Diagnostic>,
) -> Option<MdId> {
    let is_loop = |node: &MdId| module.metadata.operand(*node, 0) == Some(*node);
    let chain = successors(Some(node).filter(is_loop), |&node| {
        module.metadata.operand(node, 1).filter(is_loop)
    });
    let last = chain.take(limits::NESTING as usize).last()?;
    let mut report = |node: MdId, fault: &str| {
        let span = Some(module.metadata.span(node))
            .filter(|&span| span != Span::NONE)
            .unwrap_or(branch);
        found.push(
            Diagnostic::error(
                Code::Metadata,
                format!("Invalid \"llvm.loop\" metadata: {fault}"),
            )
            .at(span),
        );
    };

    let mut kept = None;
    for hint in module.metadata.children(last) {
        let Some([Some(name), arguments @ ..]) = module.metadata.operands(hint) else {
            continue;
        };
        let name = module.md_as_text(*name).unwrap_or_default();
        match (name.strip_prefix("llvm.loop.unroll."), arguments) {
            (Some("count"), [Some(count)]) if module.md_as_int(*count).is_some() => {}
            (Some("disable" | "full"), []) => {}
            (Some("count"), _) => {
                report(
                    hint,
                    "\"llvm.loop.unroll.count\" must have 2 operands and the second must be a constant integer",
                );
                continue;
            }
            (Some("disable" | "full"), _) => {
                report(
                    hint,
                    "\"llvm.loop.unroll.disable\" and \"llvm.loop.unroll.full\" must be provided as a single operand",
                );
                continue;
            }
            _ => continue,
        }
        if kept
            .replace(hint)
            .is_some_and(|other| module.metadata[other] != module.metadata[hint])
        {
            report(last, "Provided conflicting hints");
            break;
        }
    }
    let hints = if kept.is_some() { &[kept][..] } else { &[] };
    let is_unchanged = module
        .metadata
        .operands(node)
        .is_some_and(|operands| operands[1..] == *hints);
    Some(if is_unchanged {
        node
    } else {
        module.metadata.self_referring_node(hints)
    })
}

/// The tag itself if the validator takes it; else that of a plain access of the same type, which
/// claims less.
fn downgrade_tbaa(module: &mut Module, tag: MdId) -> Option<MdId> {
    let access = match is_scalar_tbaa(module, tag) {
        true if !module.metadata.is_old_tbaa_tag(tag) => return Some(tag),
        true => tag,
        false => module
            .metadata
            .operand(tag, 1)
            .filter(|&access| is_scalar_tbaa(module, access))?,
    };
    let offset = module.md_int(TypeId::I64, 0);
    Some(
        module
            .metadata
            .node(&[Some(access), Some(access), Some(offset)]),
    )
}

/// Whether it leads through its second operand to a named root, with no third operand on the way
/// but 0 or 1.
fn is_scalar_tbaa(module: &Module, mut node: MdId) -> bool {
    for _ in 0..limits::NESTING {
        node = match module.metadata.operands(node) {
            Some(&[Some(name)]) => return module.metadata.as_string(name).is_some(),
            Some(&[_, Some(parent)]) => parent,
            Some(&[_, Some(parent), Some(flag)])
                if module.md_as_int(flag).is_some_and(|flag| flag <= 1) =>
            {
                parent
            }
            _ => return false,
        };
    }
    false
}
