//! The `members` of a starting pipeline's entry: each variable by its name, with zeros.

use dxil::reflection::{Kind, Member};

use super::json::quoted;
use crate::shader::View;

/// A longer array is shown by its first element, since the rest are zero anyway.
const LISTED_ELEMENTS: u32 = 4;

/// The most bytes of one entry's members. A larger buffer is given by its size.
const LONGEST_TEXT: usize = 16 << 10;

/// How far the lines of a cbuffer's variables are indented.
const INDENT: &str = "\n      ";

/// A cbuffer's variables, or the first element of a structured buffer. `None` if they have no names.
pub fn zero_members(view: &View) -> Option<String> {
    let layout = view.layout.as_ref()?;
    let has_names = layout.members.iter().any(|member| !member.name.is_empty());
    // The entries of an array of buffers would all repeat the text.
    let mut budget = LONGEST_TEXT / view.count.clamp(1, 16) as usize;
    if !has_names {
        None
    } else if view.properties.kind.has_rows() {
        let variables = named_fields(layout, &mut budget)?.join(&format!(",{INDENT}"));
        Some(format!("{{{INDENT}{variables}\n    }}"))
    } else {
        Some(format!(
            "[{}]",
            zeros(layout, &layout.dimensions, &mut budget)?
        ))
    }
}

/// Each field that has a name, as a key and its value. Of two that are named alike only one can be.
fn named_fields(parent: &Member, budget: &mut usize) -> Option<Vec<String>> {
    let mut fields = Vec::new();
    let mut listed = rustc_hash::FxHashSet::default();
    for member in parent.members.iter().rev() {
        if !member.name.is_empty() && member.size > 0 && listed.insert(&member.name) {
            *budget = budget.checked_sub(member.name.len())?;
            let value = zeros(member, &member.dimensions, budget)?;
            fields.push(format!("{}: {value}", quoted(&member.name)));
        }
    }
    fields.reverse();
    Some(fields)
}

/// The value of as much of a member as has these last of its dimensions.
fn zeros(member: &Member, lengths: &[u32], budget: &mut usize) -> Option<String> {
    *budget = budget.checked_sub("[0], ".len())?;
    let repeated = |text: String, count: u32, budget: &mut usize| {
        *budget = budget.checked_sub(text.len() * count.saturating_sub(1) as usize)?;
        Some(format!("[{}]", vec![text; count as usize].join(", ")))
    };
    if let Some((&length, inner)) = lengths.split_first() {
        let count = if length > LISTED_ELEMENTS { 1 } else { length };
        return repeated(zeros(member, inner, budget)?, count, budget);
    }
    let Some(numbers) = member.numbers else {
        if member.members.iter().any(|field| !field.name.is_empty()) {
            return Some(format!(
                "{{ {} }}",
                named_fields(member, budget)?.join(", ")
            ));
        }
        let fields = member.members.iter();
        let fields = fields.map(|field| zeros(field, &field.dimensions, budget));
        return Some(format!(
            "[{}]",
            fields.collect::<Option<Vec<_>>>()?.join(", ")
        ));
    };
    let zero = if numbers.kind() == Kind::Bool {
        "false"
    } else {
        "0"
    };
    let (rows, columns) = numbers.shape();
    match (numbers.matrix, numbers.length) {
        (None, None) => Some(zero.into()),
        (None, Some(_)) => repeated(zero.into(), columns, budget),
        (Some(_), _) => repeated(repeated(zero.into(), columns, budget)?, rows, budget),
    }
}
