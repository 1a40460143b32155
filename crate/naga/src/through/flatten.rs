//! Gives names to parts of deep expressions.
//!
//! naga writes a value that is used once into its user. So straight code in SPIR-V, such as an
//! unrolled sum, would become one expression that is nested past the limits of any HLSL compiler.

use naga::{Expression, Function, Handle, Module};

/// How deep an expression gets before it is named.
const MOST_DEPTH: u32 = 24;

pub fn name_deep_expressions(module: &mut Module) {
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    let entries = module
        .entry_points
        .iter_mut()
        .map(|entry| &mut entry.function);
    functions.chain(entries).for_each(flatten);
}

fn flatten(function: &mut Function) {
    // An expression comes after its operands.
    let mut depths = Vec::new();
    for (handle, expression) in function.expressions.iter() {
        let mut depth = 0;
        for_each_operand(expression, &mut |operand| {
            depth = depth.max(depths[operand.index()] + 1)
        });
        // An element may be a pointer or a resource, which cannot be put into a variable.
        let is_value = !matches!(
            expression,
            Expression::Access { .. } | Expression::AccessIndex { .. }
        );
        if depth > MOST_DEPTH && is_value {
            function
                .named_expressions
                .entry(handle)
                .or_insert_with(|| "part".into());
            depth = 0;
        }
        depths.push(depth);
    }
}

/// Visits the operands of the expressions that naga may nest. It names loads and samples itself.
fn for_each_operand(expression: &Expression, visit: &mut dyn FnMut(Handle<Expression>)) {
    match *expression {
        Expression::AccessIndex { base: operand, .. }
        | Expression::Splat { value: operand, .. }
        | Expression::Swizzle {
            vector: operand, ..
        }
        | Expression::Unary { expr: operand, .. }
        | Expression::Derivative { expr: operand, .. }
        | Expression::Relational {
            argument: operand, ..
        }
        | Expression::As { expr: operand, .. } => visit(operand),
        Expression::Access {
            base: left,
            index: right,
        }
        | Expression::Binary { left, right, .. } => {
            [left, right].into_iter().for_each(visit);
        }
        Expression::Select {
            condition,
            accept,
            reject,
        } => [condition, accept, reject].into_iter().for_each(visit),
        Expression::Math {
            arg,
            arg1,
            arg2,
            arg3,
            ..
        } => {
            [Some(arg), arg1, arg2, arg3]
                .into_iter()
                .flatten()
                .for_each(visit);
        }
        Expression::Compose { ref components, .. } => components.iter().copied().for_each(visit),
        _ => {}
    }
}
