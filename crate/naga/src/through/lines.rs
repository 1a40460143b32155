//! Finds the source line of each line of the HLSL.
//!
//! naga's writer tells no places. So a second copy is written in which a variable stands before
//! each statement, named after the statement's line. Without those variables it has the same lines.

use naga::{Block, Expression, Function, Literal, Module, Range, Statement, UnaryOperator};
use source::Sources;

use super::faults;

/// A marker's name is this, the line's number, and a letter. naga would change a final digit.
const MARKER: &str = "dxilPrepLine";

/// Puts a marker before each statement and each computed expression.
pub fn mark(module: &mut Module, text: &str) {
    let sources = Sources::new(text);
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    let entries = module.entry_points.iter_mut();
    for function in functions.chain(entries.map(|entry| &mut entry.function)) {
        let mut body = std::mem::take(&mut function.body);
        let mut pending = vec![&mut body];
        while let Some(block) = pending.pop() {
            *block = marked(std::mem::take(block), function, &sources);
            pending.extend(block.iter_mut().flat_map(inner_blocks));
        }
        function.body = body;
    }
}

fn inner_blocks(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop {
            body, continuing, ..
        } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
        _ => Vec::new(),
    }
}

fn marked(block: Block, function: &mut Function, sources: &Sources) -> Block {
    let mut pieces = Vec::new();
    for (statement, span) in block.span_into_iter() {
        match statement {
            // One range of expressions may come from several lines.
            Statement::Emit(range) => pieces.extend(range.map(|handle| {
                let alone = Range::new_from_bounds(handle, handle);
                let span = function.expressions.get_span(handle);
                (Statement::Emit(alone), span)
            })),
            other => pieces.push((other, span)),
        }
    }
    let mut marked = Block::new();
    for (statement, span) in pieces {
        if span.is_defined() {
            marked.push(marker(function, sources.line(faults::span(span))), span);
        }
        marked.push(statement, span);
    }
    marked
}

/// A named expression, which naga writes as a variable on a line of its own.
fn marker(function: &mut Function, line: u32) -> Statement {
    let mut append = |expression| {
        let expressions = &mut function.expressions;
        expressions.append(expression, naga::Span::UNDEFINED)
    };
    let expr = append(Expression::Literal(Literal::Bool(true)));
    let op = UnaryOperator::LogicalNot;
    let handle = append(Expression::Unary { op, expr });
    let name = format!("{MARKER}{line}x");
    function.named_expressions.insert(handle, name);
    Statement::Emit(Range::new_from_bounds(handle, handle))
}

/// For each line of `plain`, the line that the last marker before it names, or 0 for none. If the
/// two texts differ in more than markers, no line has one.
pub fn read(plain: &str, marked: &str) -> Vec<u32> {
    let mut origins = Vec::new();
    let mut origin = 0;
    for line in marked.lines() {
        if let Some((_, rest)) = line.split_once(MARKER) {
            let number = rest.split('x').next().unwrap_or_default();
            origin = number.parse().unwrap_or(0);
            continue;
        }
        // Only the inside of a function is indented.
        if !line.starts_with(' ') && !line.is_empty() {
            origin = 0;
        }
        origins.push(origin);
    }
    let count = plain.lines().count();
    if origins.len() == count {
        origins
    } else {
        vec![0; count]
    }
}
