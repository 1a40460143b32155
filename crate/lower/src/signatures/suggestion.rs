//! The error for semantics that nobody has stated, with options for the user to check and paste.
//!
//! What is suggested here is only likely, so it never reaches a container.

use std::ops::Range;

use super::given::{Matrix, is_semantic};
use super::semantics::Slot;
use super::{INPUTS, KINDS, OPTIONS, OUTPUTS, Shader, error};
use dxil::{SemanticKind, Stage, split_semantic};
use ir::{Module, TypeId};
use source::{Diagnostic, Span};

/// The error for the first side of an entry that lacks an item for each of its elements, if there
/// is one.
pub fn missing_semantics(module: &Module, shaders: &[Shader]) -> Option<Diagnostic> {
    let (shader, side) = shaders.iter().find_map(|shader| {
        let side = [INPUTS, OUTPUTS]
            .into_iter()
            .find(|&side| !shader.has_semantics(side))?;
        Some((shader, side))
    })?;
    let slots = &shader.slots[side];
    let kind = KINDS[side].name();
    let option = OPTIONS[side];
    let name = &shader.name;
    let types = slots
        .iter()
        .map(Slot::type_name)
        .collect::<Vec<_>>()
        .join(", ");
    let span = slots.first().map_or(Span::NONE, |slot| slot.span);
    let message = match (slots.len(), shader.items[side].len()) {
        (0, given) => {
            return Some(error(
                span,
                format!("@{name} has no {kind}s, but {option} names {given}"),
            ));
        }
        (_, 0) => {
            format!("the module does not record the semantics of the {kind}s of @{name} ({types})")
        }
        (_, given) => format!("{option} names {given}, but the {kind}s of @{name} are: {types}"),
    };
    let options: Vec<String> = [INPUTS, OUTPUTS]
        .into_iter()
        .filter_map(|side| filled_option(module, shaders, side))
        .collect();
    let remedy = format!(
        "check these against the HLSL, add its signs, interpolation modes and matrix shapes, and pass them: {}",
        options.join(" ")
    );
    Some(error(span, message).help(remedy))
}

/// The option of `side` with its list for every entry, unless it is complete as given.
fn filled_option(module: &Module, shaders: &[Shader], side: usize) -> Option<String> {
    if shaders.iter().all(|shader| shader.has_semantics(side)) {
        return None;
    }
    let mut lists = Vec::new();
    for shader in shaders
        .iter()
        .filter(|shader| !shader.slots[side].is_empty())
    {
        let list = items(module, shader, side).join(",");
        lists.push(if shaders.len() == 1 {
            list
        } else {
            format!("{}:{list}", shader.name)
        });
    }
    Some(format!(
        "{} {}",
        OPTIONS[side],
        shell_word(&lists.join(","))
    ))
}

/// Double quotes mean the same to POSIX shells, PowerShell and cmd, so they are used where they are
/// enough.
fn shell_word(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_,:.".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else if text.chars().all(|letter| is_plain(letter) || letter == ' ') {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// The items that were given if they are complete, or else likely ones.
fn items(module: &Module, shader: &Shader, side: usize) -> Vec<String> {
    if shader.has_semantics(side) {
        return shader.items[side].iter().map(|&item| item.into()).collect();
    }
    let slots = &shader.slots[side];
    let is_target = shader.stage == Stage::Pixel && side == OUTPUTS;
    let mut semantics = match side {
        _ if is_target => vec![None; slots.len()],
        INPUTS => value_names(module, shader),
        _ => handed_on(module, shader),
    };
    if let Some((place, position)) = position(shader, side, &semantics) {
        semantics[place] = Some(position.into());
    }
    let semantics = without_clashes(
        slots,
        semantics,
        if is_target { "SV_Target" } else { "TEXCOORD" },
    );
    slots
        .iter()
        .zip(semantics)
        .map(|(slot, semantic)| with_type_words(slot, semantic))
        .collect()
}

/// Clang names an input's value after its semantic.
fn value_names(module: &Module, shader: &Shader) -> Vec<Option<String>> {
    let name_of = |slot: &Slot| {
        let name = module
            .symbols
            .text(shader.accesses[slot.first_access].name.symbol()?);
        let is_usable =
            is_semantic(&name) && SemanticKind::of_name(split_semantic(&name).0).is_some();
        is_usable.then(|| name.into_owned())
    };
    shader.slots[INPUTS].iter().map(name_of).collect()
}

/// An output that only hands an input on often has that input's semantic.
fn handed_on(module: &Module, shader: &Shader) -> Vec<Option<String>> {
    let inputs = items(module, shader, INPUTS);
    let semantic_of = |slot: &Slot| {
        let stored = shader.accesses[slot.first_access].value?;
        let load = shader
            .accesses
            .iter()
            .find(|load| stored == load.call.into())?;
        let semantic = inputs.get(load.id)?.split_whitespace().next_back()?;
        let is_users =
            SemanticKind::of_name(split_semantic(semantic).0) == Some(SemanticKind::Arbitrary);
        is_users.then(|| semantic.into())
    };
    shader.slots[OUTPUTS].iter().map(semantic_of).collect()
}

/// The element that is most likely the position, and its semantic.
fn position(
    shader: &Shader,
    side: usize,
    known: &[Option<String>],
) -> Option<(usize, &'static str)> {
    let slots = &shader.slots[side];
    let is_float4 =
        |slot: &Slot| slot.scalar == TypeId::FLOAT && slot.rows == 1 && slot.columns == 4;
    let mut float4s = (0..slots.len()).filter(|&place| is_float4(&slots[place]));
    let is_nameless = known.iter().all(Option::is_none);
    match (shader.stage, side) {
        (Stage::Vertex, INPUTS) if is_nameless && !slots.is_empty() => Some((0, "POSITION0")),
        (Stage::Vertex, OUTPUTS) => {
            let computed = float4s.clone().find(|&place| known[place].is_none());
            Some((computed.or(float4s.next())?, "SV_Position"))
        }
        (Stage::Pixel, INPUTS) if is_nameless => Some((float4s.next()?, "SV_Position")),
        _ => None,
    }
}

/// Keeps each semantic whose indices no earlier element has. The other elements get the first free
/// index of `spare`.
fn without_clashes(slots: &[Slot], wanted: Vec<Option<String>>, spare: &str) -> Vec<String> {
    let mut taken: Vec<(String, Range<u64>)> = Vec::new();
    let mut take = |semantic: &str, slot: &Slot| {
        let (name, first) = split_semantic(semantic);
        let name = name.to_ascii_uppercase();
        let rows = slot.rows * likely_shape(slot).map_or(1, |matrix| matrix.columns);
        let indices = u64::from(first)..u64::from(first) + u64::from(rows);
        let clashes = taken.iter().any(|(other, used)| {
            *other == name && used.start < indices.end && indices.start < used.end
        });
        if !clashes {
            taken.push((name, indices));
        }
        !clashes
    };
    let kept: Vec<Option<String>> = wanted
        .into_iter()
        .zip(slots)
        .map(|(semantic, slot)| semantic.filter(|semantic| take(semantic, slot)))
        .collect();
    let mut spares = (0_u32..).map(|index| format!("{spare}{index}"));
    let mut fill = |slot: &Slot| spares.find(|semantic| take(semantic, slot));
    kept.into_iter()
        .zip(slots)
        .filter_map(|(semantic, slot)| semantic.or_else(|| fill(slot)))
        .collect()
}

fn likely_shape(slot: &Slot) -> Option<Matrix> {
    if slot.is_matrix() {
        Matrix::shapes_of(slot.columns).next()
    } else {
        None
    }
}

/// Spells out what the IR does not hold of a type, so that the user sees what there is to check.
fn with_type_words(slot: &Slot, semantic: String) -> String {
    let mut words = Vec::new();
    if let Some(matrix) = likely_shape(slot) {
        words.push(format!("column_major {matrix}"));
    }
    let has_sign = matches!(slot.scalar, TypeId::I16 | TypeId::I32);
    let kind = SemanticKind::of_name(split_semantic(&semantic).0);
    if has_sign && matches!(kind, Some(SemanticKind::Arbitrary | SemanticKind::Target)) {
        words.push("uint".into());
    }
    words.push(semantic);
    words.join(" ")
}
