//! The changes to naga's HLSL that naga has no option for: samplers at registers of their own,
//! another semantic, and one repair.
//!
//! They are safe on the text. It has no comments or strings of the source's, the heaps' names are
//! reserved, and naga lets no name of the source's end in a digit without an underscore.

use source::{Code, Diagnostic, Result};

use super::layout::{HEAP_SAMPLERS, LOCATION_SEMANTIC, Layout};
use crate::translation::{RegisterClass, Resource, Role};

const HEAPS: [(&str, &str); 2] = [
    ("SamplerState", "nagaSamplerHeap["),
    ("SamplerComparisonState", "nagaComparisonSamplerHeap["),
];

pub fn apply(hlsl: &str, layout: &Layout) -> Result<String> {
    let is_plain_sampler = |resource: &Resource| {
        resource.role == Role::Declared && resource.register.class == RegisterClass::Sampler
    };
    let hlsl = with_semantic(hlsl, &layout.semantic);
    let hlsl = without_second_index(&hlsl).unwrap_or(hlsl);
    if !layout.resources.iter().any(is_plain_sampler) {
        return Ok(hlsl);
    }
    without_heaps(&hlsl, &layout.resources).ok_or_else(|| {
        let message =
            "naga's samplers have a form that dxil-prep does not know, which is a bug in dxil-prep";
        let remedy =
            "report it; meanwhile, a binding map with `samplerHeap` leaves them as they are";
        Diagnostic::error(Code::Internal, message)
            .help(remedy)
            .into()
    })
}

fn with_semantic(hlsl: &str, semantic: &str) -> String {
    let marker = format!(" : {LOCATION_SEMANTIC}");
    let mut pieces = hlsl.split(&marker);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_index = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_semantic =
            after_index.len() < piece.len() && after_index.starts_with([';', ',', ')', ' ', '\n']);
        text += " : ";
        text += if is_semantic {
            semantic
        } else {
            LOCATION_SEMANTIC
        };
        text += piece;
    }
    text
}

/// naga wraps a mesh or a task shader in a function that takes the thread's index and passes it on,
/// and does so a second time if the shader takes that itself. No HLSL compiler accepts that.
fn without_second_index(hlsl: &str) -> Option<String> {
    const SEMANTIC: &str = " : SV_GroupIndex";
    let (before, after) = hlsl.rsplit_once(SEMANTIC)?;
    let (before, name) = before.rsplit_once(", uint ")?;
    let parameters = before.rsplit('\n').next()?;
    let is_repeated = parameters.contains(&format!("uint {name}{SEMANTIC}"));
    is_repeated.then(|| before.to_owned() + &after.replacen(&format!(", {name});"), ");", 1))
}

/// An array of samplers, for which naga declares only its first index into the heap.
struct SamplerArray {
    name: String,
    type_name: &'static str,
}

fn without_heaps(hlsl: &str, resources: &[Resource]) -> Option<String> {
    let mut arrays = Vec::new();
    let mut lines = Vec::new();
    for line in hlsl.lines().filter(|line| !declares_heap(line)) {
        lines.push(match line.strip_prefix("static const Sampler") {
            Some(_) => plain_sampler(line, resources)?,
            None => with_plain_elements(line.into(), &mut arrays)?,
        });
    }
    for SamplerArray { name, type_name } in arrays {
        let start = format!("static const uint {name} = ");
        let line = lines.iter_mut().find(|line| line.starts_with(&start))?;
        let resource = resource_at(line[start.len()..].strip_suffix(';')?, resources)?;
        let count = resource
            .count
            .map_or(String::new(), |count| count.to_string());
        *line = declaration(type_name, &format!("{name}[{count}]"), resource);
    }
    Some(lines.join("\n") + "\n")
}

/// naga's only structured buffers are those of the samplers' indices.
fn declares_heap(line: &str) -> bool {
    let declares = |&(type_name, heap): &(&str, &str)| {
        let size = line
            .strip_prefix(type_name)
            .and_then(|rest| rest.trim_start().strip_prefix(heap));
        size.is_some_and(|size| size.starts_with(&HEAP_SAMPLERS.to_string()))
    };
    HEAPS.iter().any(declares) || line.starts_with("StructuredBuffer<uint> nagaGroup")
}

fn resource_at<'a>(index: &str, resources: &'a [Resource]) -> Option<&'a Resource> {
    resources.get(index.parse::<usize>().ok()?)
}

fn declaration(type_name: &str, declarator: &str, resource: &Resource) -> String {
    format!(
        "{type_name} {declarator} : register({}, space{});",
        resource.register, resource.space
    )
}

/// Rewrites `static const TYPE NAME = HEAP[INDICES[INDEX]];`.
fn plain_sampler(line: &str, resources: &[Resource]) -> Option<String> {
    let (declared, element) = line.strip_prefix("static const ")?.split_once(" = ")?;
    let (type_name, name) = declared.split_once(' ')?;
    let (_, index) = element.strip_suffix("]];")?.rsplit_once('[')?;
    Some(declaration(type_name, name, resource_at(index, resources)?))
}

/// Rewrites each `HEAP[INDICES[NAME + ELEMENT]]` as `NAME[ELEMENT]`, and keeps any
/// `NonUniformResourceIndex` around the inner part. It adds each new name to `arrays`.
fn with_plain_elements(mut line: String, arrays: &mut Vec<SamplerArray>) -> Option<String> {
    for (type_name, heap) in HEAPS {
        while let Some((before, rest)) = line.split_once(heap) {
            let (qualifier_and_indices, rest) = rest.split_once('[')?;
            let qualifier = qualifier_and_indices.trim_end_matches(|c| c != '(');
            let (name, rest) = rest.split_once(" + ")?;
            let (element, after) = split_at_closing_bracket(rest)?;
            if !arrays.iter().any(|array| array.name == name) {
                arrays.push(SamplerArray {
                    name: name.into(),
                    type_name,
                });
            }
            line = format!("{before}{name}[{qualifier}{element}{after}");
        }
    }
    Some(line)
}

/// What comes before and after the `]` that closes a bracket which was opened before `text`.
fn split_at_closing_bracket(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let end = text.find(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}
