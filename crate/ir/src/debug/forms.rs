//! Moves debug information out of the code, and spells it out again.

use std::borrow::Cow;
use std::mem::take;

use source::Span;

use super::info::DebugInfo;
use super::nodes::{location_of, with_location};
use super::records::{Record, RecordKind};
use crate::body::{Body, Inst, Position};
use crate::ids::{AttachmentsId, FuncId, InstId, MdId, TypeId};
use crate::instruction::Op;
use crate::keyword::DebugRecordKind;
use crate::metadata::{Metadata, NamedMetadata};
use crate::module::Module;
use crate::value::Value;

pub const COMPILE_UNITS: &str = "llvm.dbg.cu";

/// The prefix of both the intrinsics and the named metadata.
const PREFIX: &str = "llvm.dbg.";
const SOURCE_PREFIX: &str = "dx.source.";

/// The behaviour of a flag whose values may differ between modules.
const WARNING: u32 = 2;
/// The flags that DXC writes, with their values. LLVM drops debug information without the second.
const VERSION_FLAGS: [(&str, u32); 2] = [("Dwarf Version", 4), ("Debug Info Version", 3)];
const OTHER_FLAGS: [&str; 2] = ["CodeView", "debug-info-assignment-tracking"];

fn is_debug_name(module: &Module, named: &NamedMetadata) -> bool {
    let name = module.symbols.bytes(named.name);
    name.starts_with(PREFIX.as_bytes()) || name.starts_with(SOURCE_PREFIX.as_bytes())
}

fn is_debug_intrinsic(module: &Module, function: FuncId) -> bool {
    let (result, _) = module.types.signature(module.functions[function].ty);
    module.functions[function].body.is_none()
        && result == TypeId::VOID
        && module.function_name(function).starts_with(PREFIX)
}

/// Where a module has debug information that is spelled out, other than a location.
pub fn find(module: &Module) -> Option<Span> {
    let mut names = module.named_metadata.iter();
    let named = names.find(|named| module.symbols.text(named.name).starts_with(PREFIX));
    let mut functions = module.live_functions();
    let intrinsic = functions.find(|&(id, _)| is_debug_intrinsic(module, id));
    let declared = intrinsic.map(|(_, function)| function.header.span);
    named.map(|named| named.span).or(declared)
}

/// Moves all debug information that is spelled out to where no pass looks. Labels are dropped, and a
/// value that is computed from several becomes unknown.
pub fn lift(module: &mut Module) {
    let (debug, others): (Vec<_>, _) = take(&mut module.named_metadata)
        .into_iter()
        .partition(|named| is_debug_name(module, named));
    module.named_metadata = others;
    module.debug.named.extend(debug);
    module.remove_module_flags(&VERSION_FLAGS.map(|(key, _)| key));
    module.remove_module_flags(&OTHER_FLAGS);

    for global in module.globals.keys() {
        let (node, others) = split_attachments(module, module.globals[global].header.attachments);
        module.globals[global].header.attachments = others;
        module.debug.globals.extend(node.map(|node| (global, node)));
    }
    let mut intrinsics = Vec::new();
    for id in module.functions.keys() {
        let (node, others) = split_attachments(module, module.functions[id].header.attachments);
        module.functions[id].header.attachments = others;
        module.debug.functions.extend(node.map(|node| (id, node)));
        if is_debug_intrinsic(module, id) {
            intrinsics.push(id);
        }
    }
    each_body(module, &mut |module, body| {
        for inst in body.inst_list() {
            lift_inst(module, body, inst, &intrinsics);
        }
    });
    for intrinsic in intrinsics {
        module.remove_function(intrinsic);
    }
}

fn each_body(module: &mut Module, edit: &mut dyn FnMut(&mut Module, &mut Body)) {
    for id in module.functions.keys() {
        if let Some(mut body) = module.functions[id].body.take() {
            edit(module, &mut body);
            module.functions[id].body = Some(body);
        }
    }
}

/// The node of `!dbg`, and the attachments that are no debug nodes.
fn split_attachments(module: &mut Module, all: AttachmentsId) -> (Option<MdId>, AttachmentsId) {
    let is_plain = |&(kind, node): &_| {
        !module.symbols.is(kind, "dbg")
            && !matches!(module.metadata[node], Metadata::Specialized { .. })
    };
    if module.attachments[all].iter().all(is_plain) {
        return (None, all);
    }
    let others = module.attachments[all].iter().copied().filter(is_plain);
    let others = others.collect();
    (
        module.attachment(all, "dbg"),
        module.attachments.intern(others),
    )
}

fn lift_inst(module: &mut Module, body: &mut Body, id: InstId, intrinsics: &[FuncId]) {
    let mut inst = body[id];
    if inst.attachments != AttachmentsId::NONE {
        let (location, others) = split_attachments(module, inst.attachments);
        inst.span = with_location(inst.span, location.or(location_of(inst.span)));
        inst.attachments = others;
        body.rewrite(id, &inst);
    }
    let operands = body.operands(id);
    let record = match inst.op {
        Op::DebugRecord { kind, list } => of_modern_record(&inst, kind, list, operands),
        Op::Call { callee, .. } if intrinsics.binary_search(&callee).is_ok() => {
            of_call(module, &inst, callee, operands)
        }
        _ => return,
    };
    if let Some(record) = record {
        body.add_record(Position::Before(id), record);
    }
    body.erase(id);
}

fn new_record(
    inst: &Inst,
    kind: RecordKind,
    value: Option<Value>,
    nodes: &[Value],
) -> Option<Record> {
    Some(Record {
        kind,
        value: value.filter(|value| value.as_metadata().is_none() && value.as_block().is_none()),
        variable: nodes.first()?.as_metadata()?,
        expression: nodes.get(1)?.as_metadata()?,
        span: inst.span,
        attachments: inst.attachments,
    })
}

fn of_modern_record(
    inst: &Inst,
    kind: DebugRecordKind,
    list: Option<u16>,
    operands: &[Value],
) -> Option<Record> {
    let kind = match kind {
        DebugRecordKind::Value | DebugRecordKind::Assign => RecordKind::Value,
        DebugRecordKind::Declare => RecordKind::Declare,
        DebugRecordKind::Label | DebugRecordKind::DeclareValue => return None,
    };
    let (values, nodes) = operands.split_at_checked(list.map_or(1, usize::from))?;
    // A value that is computed from a list counts as unknown.
    let value = match list {
        Some(_) => None,
        None => values.first().copied(),
    };
    let record = new_record(inst, kind, value, nodes)?;
    let span = with_location(record.span, nodes.last()?.as_metadata());
    Some(Record { span, ..record })
}

fn of_call(module: &Module, inst: &Inst, callee: FuncId, operands: &[Value]) -> Option<Record> {
    let (&value, rest) = operands.split_first()?;
    match (&module.function_name(callee)[PREFIX.len()..], rest) {
        ("declare", nodes) => new_record(inst, RecordKind::Declare, Some(value), nodes),
        // LLVM 3.7 has an offset here, which DXC leaves at 0.
        ("value", &[offset, variable, expression]) => {
            let value = (module.as_int(offset) == Some(0)).then_some(value);
            new_record(inst, RecordKind::Value, value, &[variable, expression])
        }
        ("value" | "assign", nodes) => new_record(inst, RecordKind::Value, Some(value), nodes),
        _ => None,
    }
}

/// Removes all debug information.
pub fn strip(module: &mut Module) {
    lift(module);
    module.debug = DebugInfo::default();
    each_body(module, &mut |_, body| {
        body.records = None;
        for inst in body.inst_list() {
            body.set_span(inst, with_location(body[inst].span, None));
        }
    });
}

impl Module {
    /// Whether it has debug information that is lifted.
    pub fn has_debug_info(&self) -> bool {
        !self.debug.named.is_empty()
    }

    /// The operands of debug information's named metadata `!name`.
    pub fn debug_named(&self, name: &str) -> &[MdId] {
        let mut all = self.debug.named.iter();
        let found = all.find(|named| self.symbols.is(named.name, name));
        found.map_or(&[], |named| &named.operands)
    }

    pub fn set_debug_named(&mut self, name: &str, operands: Vec<MdId>) {
        let name = self.symbols.intern(name);
        self.debug.named.retain(|named| named.name != name);
        self.debug.named.push(NamedMetadata {
            name,
            operands,
            span: Span::NONE,
        });
    }
}

/// The module with its debug information as text and bitcode have it: with calls if its pointers
/// are typed, and else with `#dbg_*` records.
pub fn spelled_out(module: &Module) -> Cow<'_, Module> {
    if !module.has_debug_info() {
        return Cow::Borrowed(module);
    }
    let mut module = module.clone();
    let debug = take(&mut module.debug);
    module.named_metadata.splice(..0, debug.named);
    for (key, value) in VERSION_FLAGS {
        let value = module.md_i32(value);
        module.push_module_flag(WARNING, key, value);
    }
    for (id, node) in debug.functions {
        let others = module.functions[id].header.attachments;
        module.functions[id].header.attachments = with_dbg(&mut module, others, node);
    }
    for (id, node) in debug.globals {
        let others = module.globals[id].header.attachments;
        module.globals[id].header.attachments = with_dbg(&mut module, others, node);
    }
    each_body(&mut module, &mut spell_out_body);
    Cow::Owned(module)
}

fn with_dbg(module: &mut Module, others: AttachmentsId, node: MdId) -> AttachmentsId {
    let first = [(module.symbols.intern("dbg"), node)];
    let all = [&first[..], &module.attachments[others]].concat();
    module.attachments.intern(all.into())
}

fn spell_out_body(module: &mut Module, body: &mut Body) {
    let records = body.records.take().unwrap_or_default();
    for inst in body.inst_list() {
        for record in &records.before[inst] {
            let (spelled, operands) = spell_out_record(module, record);
            body.insert(&spelled, &operands, Position::Before(inst));
        }
        let located = attach_location(module, body[inst]);
        body.rewrite(inst, &located);
    }
}

fn attach_location(module: &mut Module, mut inst: Inst) -> Inst {
    if let Some(location) = location_of(inst.span) {
        inst.attachments = with_dbg(module, inst.attachments, location);
        inst.span = with_location(inst.span, None);
    }
    inst
}

fn spell_out_record(module: &mut Module, record: &Record) -> (Inst, Vec<Value>) {
    let unknown = module.metadata.node(&[]).into();
    let exists = |value: &Value| {
        !value
            .as_const()
            .is_some_and(|it| module.names_removed_item(it))
    };
    let mut operands = vec![
        record.value.filter(exists).unwrap_or(unknown),
        record.variable.into(),
        record.expression.into(),
    ];
    let kind = match record.kind {
        RecordKind::Value => DebugRecordKind::Value,
        RecordKind::Declare => DebugRecordKind::Declare,
    };
    let mut inst = Inst::new(Op::DebugRecord { kind, list: None }, TypeId::VOID);
    inst.span = record.span;
    if !module.has_typed_pointers {
        operands.push(location_of(record.span).map_or(unknown, Value::from));
        return (inst, operands);
    }
    let mut parameters = vec![TypeId::METADATA; 3];
    if record.kind == RecordKind::Value {
        parameters.insert(1, TypeId::I64);
        operands.insert(1, module.const_zero(TypeId::I64).into());
    }
    let ty = module.types.function(TypeId::VOID, &parameters);
    let name = format!("{PREFIX}{}", kind.text());
    inst.op = Op::call(module.declare(&name, ty, &["nounwind", "readnone"]));
    inst.attachments = record.attachments;
    (attach_location(module, inst), operands)
}
