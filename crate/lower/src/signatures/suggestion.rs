//! The error for semantics that nobody has stated, with options for the user to check and paste.
//!
//! What is suggested here is only likely, so it never reaches a container.

use std::ops::Range;

use dxil::{SemanticKind, Stage, split_semantic};
use ir::{Module, TypeId};
use source::{Diagnostic, Span};

use super::direction::Direction::{self, Input, Output};
use super::error::error;
use super::given::{Matrix, is_semantic};
use super::semantics::Slot;
use super::shader::Shader;

/// The error for the first signature that lacks an item for each of its elements, if there is one.
pub fn missing_semantics(module: &Module, shaders: &[Shader]) -> Option<Diagnostic> {
    let (shader, direction) = shaders
        .iter()
        .flat_map(|shader| Direction::ALL.map(|direction| (shader, direction)))
        .find(|&(shader, direction)| !shader.has_semantics(direction))?;
    let slots = &shader.slots[direction];
    let values = direction.plural();
    let name = &shader.name;
    let given = shader.items[direction].len();
    let Some(first) = slots.first() else {
        let message = format!("@{name} has no {values}, but the list of {values} names {given}");
        return Some(error(Span::NONE, message));
    };

    let types = slots
        .iter()
        .map(Slot::type_name)
        .collect::<Vec<_>>()
        .join(", ");
    let message = if given == 0 {
        format!("the module does not record the semantics of the {values} of @{name} ({types})")
    } else {
        format!("the list names {given}, but the {values} of @{name} are: {types}")
    };
    let mut fault = error(first.span, message).help(
        "check these against the HLSL, add its signs, interpolation modes and matrix shapes, and pass them",
    );
    for direction in Direction::ALL {
        if !shaders.iter().all(|shader| shader.has_semantics(direction)) {
            let list = whole_list(module, shaders, direction);
            fault = fault.suggest(direction.setting(), Some(&list));
        }
    }
    Some(fault)
}

/// The value of an option, with items for every entry.
fn whole_list(module: &Module, shaders: &[Shader], direction: Direction) -> String {
    let mut lists = Vec::new();
    for shader in shaders {
        if shader.slots[direction].is_empty() {
            continue;
        }
        let list = items(module, shader, direction).join(",");
        if shaders.len() == 1 {
            return list;
        }
        lists.push(format!("{}:{list}", shader.name));
    }
    lists.join(",")
}

/// The items that were given if they are complete, or else likely ones.
fn items(module: &Module, shader: &Shader, direction: Direction) -> Vec<String> {
    if shader.has_semantics(direction) {
        return shader.items[direction]
            .iter()
            .map(|&item| item.into())
            .collect();
    }
    let slots = &shader.slots[direction];
    let is_target = shader.stage == Stage::Pixel && direction == Output;
    let mut semantics = match direction {
        _ if is_target => vec![None; slots.len()],
        Input => value_names(module, shader),
        Output => handed_on(module, shader),
    };
    if let Some((place, position)) = position(shader, direction, &semantics) {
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
    shader.slots[Input].iter().map(name_of).collect()
}

/// An output that only hands an input on often has that input's semantic.
fn handed_on(module: &Module, shader: &Shader) -> Vec<Option<String>> {
    let inputs = items(module, shader, Input);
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
    shader.slots[Output].iter().map(semantic_of).collect()
}

/// The element that is most likely the position, and its semantic.
fn position(
    shader: &Shader,
    direction: Direction,
    known: &[Option<String>],
) -> Option<(usize, &'static str)> {
    let slots = &shader.slots[direction];
    let is_float4 =
        |slot: &Slot| slot.scalar == TypeId::FLOAT && slot.rows == 1 && slot.columns == 4;
    let mut float4s = (0..slots.len()).filter(|&place| is_float4(&slots[place]));
    let is_nameless = known.iter().all(Option::is_none);
    match (shader.stage, direction) {
        (Stage::Vertex, Input) if is_nameless && !slots.is_empty() => Some((0, "POSITION0")),
        (Stage::Vertex, Output) => {
            let computed = float4s.clone().find(|&place| known[place].is_none());
            Some((computed.or(float4s.next())?, "SV_Position"))
        }
        (Stage::Pixel, Input) if is_nameless => Some((float4s.next()?, "SV_Position")),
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
    let mut next_spare = |slot: &Slot| spares.find(|semantic| take(semantic, slot));
    kept.into_iter()
        .zip(slots)
        .filter_map(|(semantic, slot)| semantic.or_else(|| next_spare(slot)))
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
