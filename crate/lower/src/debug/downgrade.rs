//! Turns the debug nodes of today's LLVM into those of LLVM 3.7.
//!
//! A field stays if 3.7's table has it and can hold its value, so this knows little of what newer
//! releases have added.
//!
//! ```text
//! !DILocalVariable(name: "x", arg: 1, scope: !2, align: 32)
//!   =>
//! !DILocalVariable(tag: DW_TAG_arg_variable, scope: !2, name: "x", arg: 1)
//! ```

use ir::debug::schema::{COMPILE_UNIT, EXPRESSION, Field, Form, Kind, LOCAL_VARIABLE, SUBPROGRAM};
use ir::debug::{Argument, Record, RecordKind, SOURCE_CONTENTS, dwarf};
use ir::{MdField, MdId, Metadata, Module};
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    // Only today's LLVM attaches a subprogram to its function.
    if module.debug.functions.is_empty() {
        return Ok(());
    }
    module.debug.functions.clear();
    module.debug.globals.clear();
    for id in (0..module.metadata.count()).map(MdId::new) {
        if let Some(kind) = legacy_kind(module, id).filter(|kind| kind.name != EXPRESSION) {
            keep_source(module, id);
            downgrade_node(module, id, kind);
        }
    }
    module.edit_bodies(&mut |builder| {
        let module = &mut *builder.module;
        builder.body.map_records(&mut |_, _, record, out| {
            out.extend(downgrade_record(module, record));
        });
        Ok(())
    })
}

/// The kind of a debug node, if LLVM 3.7 has that kind and its tag.
fn legacy_kind(module: &Module, id: MdId) -> Option<&'static Kind> {
    let Metadata::Specialized { kind, .. } = module.metadata[id] else {
        return None;
    };
    let kind = Kind::named(module.symbols.bytes(kind))?;
    if let (Some(field), Some(tag)) = (kind.field(b"tag"), module.debug_field(id, "tag")) {
        field.encode(module, tag)?;
    }
    Some(kind)
}

fn is_foreign(module: &Module, id: MdId) -> bool {
    matches!(module.metadata[id], Metadata::Specialized { .. }) && legacy_kind(module, id).is_none()
}

/// Moves the text that `-gembed-source` gives a file to where DXC has it.
fn keep_source(module: &mut Module, file: MdId) {
    let string = |label| match module.debug_field(file, label)? {
        MdField::String(text) => Some(module.symbols.bytes(text).to_vec()),
        _ => None,
    };
    if let (Some(name), Some(text)) = (string("filename"), string("source")) {
        module.add_debug_strings(SOURCE_CONTENTS, &[name, text]);
    }
}

fn downgrade_node(module: &mut Module, id: MdId, kind: &Kind) {
    let mut fields = Vec::new();
    for field in kind.fields {
        let value = legacy_value(module, id, kind, field)
            .filter(|&value| field.encode(module, value).is_some())
            .or_else(|| field.is_required.then(|| nothing(module, field)));
        fields.extend(value.map(|value| (Some(module.symbols.intern(field.label)), value)));
    }
    let node = Metadata::Specialized {
        kind: module.symbols.intern(kind.name),
        fields: fields.into(),
        is_distinct: module.metadata[id].is_distinct(),
    };
    module.metadata.define(id, node);
}

/// What a field of LLVM 3.7 should say of a newer node.
fn legacy_value(module: &mut Module, id: MdId, kind: &Kind, field: &Field) -> Option<MdField> {
    let has_flag = |flag| match module.debug_field(id, "spFlags") {
        Some(MdField::Text(flags)) => module.symbols.text(flags).contains(flag),
        _ => false,
    };
    let word = match (kind.name, field.label, module.debug_field(id, field.label)) {
        (COMPILE_UNIT, "language", _) => "DW_LANG_C_plus_plus".into(),
        (COMPILE_UNIT, "emissionKind", _) => "1".into(),
        (COMPILE_UNIT, "globals" | "imports", _) => return None,
        (SUBPROGRAM, "isDefinition", None) => has_flag("DISPFlagDefinition").to_string(),
        (SUBPROGRAM, "isLocal", None) => has_flag("DISPFlagLocalToUnit").to_string(),
        (SUBPROGRAM, "isOptimized", None) => has_flag("DISPFlagOptimized").to_string(),
        (LOCAL_VARIABLE, "tag", None) => match module.debug_field(id, "arg") {
            Some(_) => "DW_TAG_arg_variable".into(),
            None => "DW_TAG_auto_variable".into(),
        },
        (_, _, Some(MdField::Node(node))) => return legacy_reference(module, node),
        (_, _, Some(MdField::Text(text))) => legacy_word(field.form, &module.symbols.text(text)),
        (_, _, other) => return other,
    };
    Some(MdField::Text(module.symbols.intern(word)))
}

fn legacy_word(form: Form, text: &str) -> String {
    match (form, text.parse::<u64>()) {
        (Form::Flags, _) => {
            let known = text
                .split(" | ")
                .filter_map(|flag| dwarf::FLAGS.number(flag));
            dwarf::spell_flags(known.fold(0, |all, flag| all | flag))
        }
        // LLVM 3.7 has the same bits as a signed number.
        (Form::Folded, Ok(number)) => (number as i64).to_string(),
        _ => text.into(),
    }
}

/// A reference, without the nodes that LLVM 3.7 lacks.
fn legacy_reference(module: &mut Module, node: MdId) -> Option<MdField> {
    let is_kept = |member: &Option<MdId>| member.is_none_or(|it| !is_foreign(module, it));
    match module.metadata.operands(node) {
        Some(members) if !members.iter().all(is_kept) => {
            let kept: Vec<_> = members.iter().copied().filter(is_kept).collect();
            Some(MdField::Node(module.metadata.node(&kept)))
        }
        _ => is_kept(&Some(node)).then_some(MdField::Node(node)),
    }
}

/// The value of a required field that says nothing.
fn nothing(module: &mut Module, field: &Field) -> MdField {
    let word = match field.form {
        Form::String => return MdField::String(module.symbols.intern("")),
        Form::Reference(_) => "null",
        Form::Signed => "-1",
        _ => "0",
    };
    MdField::Text(module.symbols.intern(word))
}

/// A fragment becomes a piece. What any other expression computes is unknown.
fn downgrade_record(module: &mut Module, mut record: Record) -> Option<Record> {
    let word = |&(_, field): &(_, MdField)| match field {
        MdField::Text(text) => module.symbols.text(text).into_owned(),
        _ => String::new(),
    };
    let words: Vec<String> = module
        .debug_fields(record.expression)
        .iter()
        .map(word)
        .collect();
    let (computation, piece) = match &words[..] {
        [rest @ .., operation, offset, size] if operation == "DW_OP_LLVM_fragment" => {
            (rest, vec!["DW_OP_bit_piece", offset, size])
        }
        all => (all, Vec::new()),
    };
    if !computation.is_empty() {
        record.value = None;
    }
    let fields: Vec<_> = piece
        .iter()
        .map(|word| ("", Argument::Word(word)))
        .collect();
    record.expression = module.debug_node(EXPRESSION, &fields);
    (record.kind == RecordKind::Value || record.value.is_some()).then_some(record)
}
