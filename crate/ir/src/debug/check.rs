//! What LLVM 3.7 and debuggers take for granted in debug information, beyond each node's fields.

use cranelift_entity::EntitySet;
use source::{Code, Result, Span, fail};

use super::forms::COMPILE_UNITS;
use super::nodes::location_of;
use super::records::Record;
use super::schema::{COMPILE_UNIT, EXPRESSION, LOCAL_VARIABLE, LOCATION};
use super::unit::{SOURCE_ARGUMENTS, SOURCE_CONTENTS, SOURCE_DEFINES, SOURCE_MAIN_FILE};
use crate::ids::MdId;
use crate::module::Module;

/// Each list of strings, and how many a node of it must have at least.
const STRING_LISTS: [(&str, usize); 4] = [
    (SOURCE_CONTENTS, 2),
    (SOURCE_DEFINES, 0),
    (SOURCE_MAIN_FILE, 1),
    (SOURCE_ARGUMENTS, 0),
];

fn require(holds: bool, span: Span, message: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    fail(Code::Metadata, span, message)
}

/// Checks debug information that is lifted.
pub fn check(module: &Module) -> Result<()> {
    for &unit in module.debug_named(COMPILE_UNITS) {
        let is_unit = module.is_debug_node(unit, COMPILE_UNIT);
        let message = "each node of !llvm.dbg.cu must be a !DICompileUnit";
        require(is_unit, module.metadata.span(unit), message)?;
    }
    for (name, least) in STRING_LISTS {
        for &node in module.debug_named(name) {
            let is_string =
                |it: &Option<MdId>| it.is_some_and(|it| module.md_as_text(it).is_some());
            let operands = module.metadata.operands(node);
            let holds = operands.is_some_and(|all| all.len() >= least && all.iter().all(is_string));
            let message = format!("a node of !{name} must hold strings, and at least {least}");
            require(holds, module.metadata.span(node), &message)?;
        }
    }
    let mut passed = EntitySet::new();
    for (_, body) in module.bodies() {
        for inst in body.insts() {
            check_location(module, body[inst].span, &mut passed)?;
            for record in body.records_before(inst) {
                check_record(module, record)?;
                check_location(module, record.span, &mut passed)?;
            }
        }
    }
    Ok(())
}

fn check_location(module: &Module, span: Span, passed: &mut EntitySet<MdId>) -> Result<()> {
    let Some(location) = location_of(span) else {
        return Ok(());
    };
    let is_new = |&node: &MdId| !passed.contains(node);
    let chain: Vec<MdId> = module.inlining_chain(location).take_while(is_new).collect();
    for node in chain {
        let is_location = module.is_debug_node(node, LOCATION);
        require(
            is_location,
            span,
            "!dbg and `inlinedAt` must name a !DILocation",
        )?;
        let has_subprogram = module.subprogram_of(node).is_some();
        require(
            has_subprogram,
            span,
            "the scopes of this !dbg lead to no !DISubprogram",
        )?;
        require(
            passed.insert(node),
            span,
            "the `inlinedAt` of this !dbg runs in a circle",
        )?;
    }
    Ok(())
}

fn check_record(module: &Module, record: &Record) -> Result<()> {
    let holds = module.is_debug_node(record.variable, LOCAL_VARIABLE)
        && module.subprogram_of(record.variable).is_some()
        && module.is_debug_node(record.expression, EXPRESSION)
        && record.span.location.is_some();
    let message = "this needs a !DILocalVariable of a !DISubprogram, a !DIExpression and a !dbg";
    require(holds, record.span, message)
}
