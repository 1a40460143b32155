//! A signature that the module does not state: shapes from its calls, semantics from an option or else guessed.

use super::access::Access;
use super::{KINDS, OPTIONS, error};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::dxil::{
    ComponentType, Interpolation, SIGNATURE_ROWS, SemanticKind, SignatureElement, Stage, split_semantic,
};
use crate::ir::{Module, TypeId};

/// What one signature of an entry is made from.
pub struct Source<'a> {
    pub module: &'a Module,
    pub stage: Stage,
    pub side: usize,
    pub accesses: &'a [Access],
    /// Known when the outputs are made.
    pub inputs: &'a [SignatureElement],
}

/// An element with no semantic yet, and its first access.
type Slot<'a> = (SignatureElement, Option<&'a Access>);

impl Source<'_> {
    pub fn elements(&self, given: Option<&[String]>, warnings: &mut Vec<Diagnostic>) -> Result<Vec<SignatureElement>> {
        let (slots, option, kind) = (self.slots()?, OPTIONS[self.side], KINDS[self.side].name());
        let span = slots.iter().find_map(|slot| slot.1).map_or(Span::NONE, |access| access.span);
        let guesses = self.guesses(&slots);
        let listing = || {
            let describe = |(guess, (element, _)): (&String, &Slot)| format!("{guess} ({})", type_name(element));
            guesses.iter().zip(&slots).map(describe).collect::<Vec<_>>().join(", ")
        };
        let semantics: Vec<&str> =
            given.unwrap_or(&guesses).iter().map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
        if semantics.len() != slots.len() {
            let message = format!("the shader has {} {kind}s, but {option} names {}", slots.len(), semantics.len());
            let remedy = format!("give a semantic for each, in order; they look like: {}", listing());
            return Err(if slots.is_empty() { error(span, message) } else { error(span, message).help(remedy) }.into());
        }
        if given.is_none() && !slots.is_empty() {
            let message = format!("the module does not record its {kind} signature; guessed {}", listing());
            let remedy = format!("if that is right, say so with {option} {}", guesses.join(","));
            warnings.push(Diagnostic::warning("signature", message).at(span).help(remedy));
        }
        slots.into_iter().zip(semantics).map(|((element, _), semantic)| with_semantic(element, semantic)).collect()
    }

    /// By id. Each element is as large as its accesses show.
    fn slots(&self) -> Result<Vec<Slot<'_>>> {
        let blank = SignatureElement::new(ComponentType::F32, 1, 1);
        let mut slots = Vec::new();
        for access in self.accesses.iter().filter(|access| access.side == self.side) {
            let Some(row) = access.constant_row(self.module).filter(|&row| row < SIGNATURE_ROWS) else {
                let remedy = "list the element, with its number of rows, in !dx.semantic.signatures";
                return Err(error(access.span, "the row is not a constant from 0 to 31").help(remedy).into());
            };
            slots.resize(slots.len().max(access.id + 1), (blank.clone(), None));
            let (element, first) = &mut slots[access.id];
            (element.rows, element.columns) =
                (element.rows.max(row + access.rows), element.columns.max(access.column + access.columns));
            let first = *first.get_or_insert(access);
            element.span = first.span;
            element.component_type = match first.scalar {
                TypeId::FLOAT => ComponentType::F32,
                TypeId::HALF => ComponentType::F16,
                TypeId::I16 => ComponentType::U16,
                _ => ComponentType::U32,
            };
        }
        Ok(slots)
    }

    /// Clang names an input's value after its semantic. An output that only hands an input on gets that one's.
    fn guesses(&self, slots: &[Slot]) -> Vec<String> {
        let named = |access: &Access| match access.value {
            None => Some(self.module.symbols.text(access.name.symbol()?).into_owned()).filter(|name| is_semantic(name)),
            Some(value) => {
                let load = self.accesses.iter().find(|load| value == load.call.into())?;
                let input = self.inputs.get(load.id).filter(|input| input.kind == SemanticKind::Arbitrary)?;
                Some(format!("{}{}", input.name, input.indices.first()?))
            }
        };
        let is_target = self.stage == Stage::Pixel && self.side == 1;
        let mut guesses: Vec<_> = slots.iter().map(|slot| slot.1.filter(|_| !is_target).and_then(named)).collect();

        let is_float4 = |&at: &usize| {
            matches!(slots[at].0, SignatureElement { component_type: ComponentType::F32, rows: 1, columns: 4, .. })
        };
        let is_position = |&at: &usize| {
            guesses[at].as_deref().is_some_and(|name| split_semantic(name).0.eq_ignore_ascii_case("POSITION"))
        };
        let float4s = || (0..slots.len()).filter(is_float4);
        let is_nameless = guesses.iter().all(Option::is_none);
        let position = match (self.stage, self.side) {
            (Stage::Vertex, 0) => (is_nameless && !slots.is_empty()).then_some((0, "POSITION0")),
            (Stage::Vertex, _) => {
                let computed = || float4s().find(|&at| guesses[at].is_none());
                float4s().find(is_position).or_else(computed).or(float4s().next()).map(|at| (at, "SV_Position"))
            }
            _ => float4s().next().filter(|_| is_nameless && !is_target).map(|at| (at, "SV_Position")),
        };
        if let Some((at, semantic)) = position {
            guesses[at] = Some(semantic.into());
        }

        // A name counts only if no earlier element has one of its rows' semantics. The rest take the first that is free.
        let clashes = |taken: &[Option<String>], semantic: &str, rows: u32| {
            let (name, first) = split_semantic(semantic);
            taken.iter().zip(slots).any(|(other, slot)| {
                let (other, start) = other.as_deref().map_or(("", 0), split_semantic);
                other.eq_ignore_ascii_case(name)
                    && first < start.saturating_add(slot.0.rows)
                    && start < first.saturating_add(rows)
            })
        };
        for at in 0..slots.len() {
            guesses[at] = guesses[at].take().filter(|semantic| !clashes(&guesses[..at], semantic, slots[at].0.rows));
        }
        let (name, mut next) = (if is_target { "SV_Target" } else { "TEXCOORD" }, 0);
        for at in 0..slots.len() {
            while guesses[at].is_none() {
                guesses[at] =
                    Some(format!("{name}{next}")).filter(|semantic| !clashes(&guesses, semantic, slots[at].0.rows));
                next += 1;
            }
        }
        guesses.into_iter().flatten().collect()
    }
}

fn is_semantic(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// As HLSL spells it.
fn type_name(element: &SignatureElement) -> String {
    let mut name = String::from(match element.component_type {
        ComponentType::F32 => "float",
        ComponentType::F16 => "half",
        ComponentType::U16 => "uint16_t",
        _ => "uint",
    });
    name.extend((element.columns > 1).then(|| element.columns.to_string()));
    name.extend((element.rows > 1).then(|| format!("[{}]", element.rows)));
    name
}

/// Applies `TEXCOORD1`, or `centroid noperspective TEXCOORD1`, or `int INDEX`.
fn with_semantic(mut element: SignatureElement, text: &str) -> Result<SignatureElement> {
    let mut words = text.split_whitespace();
    let semantic = words.next_back().unwrap_or("");
    let refuse = |fault: &str| {
        let remedy = "write a semantic such as TEXCOORD0, after any of int, uint, linear, nointerpolation, noperspective, centroid and sample";
        Err(error(element.span, format!("'{text}' {fault}")).help(remedy).into())
    };
    if !is_semantic(semantic) {
        return refuse("does not end in a semantic");
    }
    let (mut is_flat, mut is_linear, mut perspective, mut location) = (false, false, 0, 0);
    for word in words {
        match (word, element.component_type) {
            ("int" | "uint", ty) if ty.is_float() => return refuse("is for a value that is no integer"),
            ("int", ty) => {
                element.component_type = if ty.bits() == 16 { ComponentType::I16 } else { ComponentType::I32 }
            }
            ("uint", _) => {}
            ("nointerpolation", _) => is_flat = true,
            ("linear", _) => is_linear = true,
            ("noperspective", _) => (is_linear, perspective) = (true, 1),
            ("centroid", _) => (is_linear, location) = (true, location.max(1)),
            ("sample", _) => (is_linear, location) = (true, 2),
            _ => return refuse("has an unknown modifier"),
        }
    }
    use Interpolation::*;
    let modes = [
        [Linear, LinearCentroid, LinearSample],
        [LinearNoPerspective, LinearNoPerspectiveCentroid, LinearNoPerspectiveSample],
    ];
    element.interpolation = match (is_flat, is_linear) {
        (true, true) => return refuse("is both interpolated and not"),
        (true, false) => Constant,
        (false, true) => modes[perspective][location],
        (false, false) => Undefined,
    };
    let (name, first) = split_semantic(semantic);
    let Some(kind) = SemanticKind::of_name(name) else { return refuse("names no system value") };
    (element.name, element.kind) = (name.into(), kind);
    element.indices = (0..element.rows).map(|row| first.wrapping_add(row)).collect();
    Ok(element)
}
