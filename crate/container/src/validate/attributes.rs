//! Attributes: what LLVM 3.7's verifier asks of them, and the two strings that DXIL knows.

use super::validator::Validator;
use ir::{AttrListId, AttributeValue, FIRST_PARAMETER_SLOT, FUNCTION_SLOT, RETURN_SLOT, TypeId};

const OF_FUNCTIONS: &[&str] = &[
    "alignstack",
    "alwaysinline",
    "argmemonly",
    "cold",
    "convergent",
    "inlinehint",
    "minsize",
    "naked",
    "nobuiltin",
    "noduplicate",
    "noimplicitfloat",
    "noinline",
    "nonlazybind",
    "noredzone",
    "noreturn",
    "nounwind",
    "optnone",
    "optsize",
    "returns_twice",
    "safestack",
    "sanitize_address",
    "sanitize_memory",
    "sanitize_thread",
    "ssp",
    "sspreq",
    "sspstrong",
    "uwtable",
];
const OF_INTEGERS: &[&str] = &["signext", "zeroext"];
const OF_POINTERS: &[&str] = &[
    "dereferenceable",
    "dereferenceable_or_null",
    "noalias",
    "nonnull",
];
const OF_POINTER_PARAMETERS: &[&str] = &["nest", "nocapture"];
const OF_MEMORY: &[&str] = &["readnone", "readonly"];

/// One parameter at most may have each of these.
const UNIQUE: [&str; 3] = ["nest", "returned", "sret"];

/// Of each of these, one slot may have only one.
const EXCLUSIVE: [&[&str]; 7] = [
    OF_INTEGERS,
    OF_MEMORY,
    &["byval", "inreg", "nest", "sret"],
    &["returned", "sret"],
    &["alwaysinline", "noinline"],
    &["optnone", "optsize"],
    &["minsize", "optnone"],
];

impl Validator<'_> {
    /// Checks the attributes of a function of type `ty`, or of a call to one.
    pub(super) fn attributes(&mut self, list: AttrListId, ty: TypeId) {
        let module = self.module;
        let (result, parameters) = module.types.signature(ty);
        let mut is_taken = [false; UNIQUE.len()];
        for slot in 0..module.attribute_lists[list].len() {
            let subject = match slot {
                FUNCTION_SLOT => None,
                RETURN_SLOT => Some(result),
                _ => Some(
                    parameters
                        .get(slot - FIRST_PARAMETER_SLOT)
                        .copied()
                        .unwrap_or(TypeId::VOID),
                ),
            };
            let is_pointer = subject.is_some_and(|ty| module.types.space(ty).is_some());
            let keywords = module
                .attributes(list, slot)
                .iter()
                .filter(|found| !matches!(found.value, AttributeValue::String(_)));
            let keywords: Vec<_> = keywords
                .map(|found| module.symbols.text(found.key))
                .collect();
            for keyword in &keywords {
                let is_in = |words: &[&str]| words.contains(&&**keyword);
                let fits = match &**keyword {
                    "sret" => {
                        is_pointer
                            && (FIRST_PARAMETER_SLOT..=FIRST_PARAMETER_SLOT + 1).contains(&slot)
                            && result == TypeId::VOID
                    }
                    "returned" => slot >= FIRST_PARAMETER_SLOT && subject == Some(result),
                    "builtin" | "jumptable" | "inalloca" => false,
                    "align" | "inreg" => subject.is_some(),
                    "byval" => {
                        let pointee = subject.and_then(|ty| module.types.pointee(ty));
                        slot != RETURN_SLOT && pointee.is_some_and(|ty| module.types.is_sized(ty))
                    }
                    "optnone" => {
                        subject.is_none() && keywords.iter().any(|other| other == "noinline")
                    }
                    _ if is_in(OF_FUNCTIONS) => subject.is_none(),
                    _ if is_in(OF_INTEGERS) => {
                        subject.is_some_and(|ty| module.types.int_bits(ty).is_some())
                    }
                    _ if is_in(OF_POINTERS) => is_pointer,
                    _ if is_in(OF_POINTER_PARAMETERS) => is_pointer && slot != RETURN_SLOT,
                    _ if is_in(OF_MEMORY) => {
                        subject.is_none() || (is_pointer && slot != RETURN_SLOT)
                    }
                    _ => true,
                };
                let has_rival = |group: &&[&str]| {
                    is_in(group)
                        && group.iter().any(|&word| {
                            word != keyword && keywords.iter().any(|other| other == word)
                        })
                };
                let unique = UNIQUE.iter().position(|word| word == keyword);
                let is_repeat = unique.is_some_and(|at| std::mem::replace(&mut is_taken[at], true));
                if !fits || is_repeat || EXCLUSIVE.iter().any(has_rival) {
                    return self.report(
                        "Bitcode.Valid",
                        &format!(
                            "the attribute {keyword} does not fit its place or its neighbours"
                        ),
                    );
                }
            }
        }
    }

    pub(super) fn string_attributes(&mut self, list: AttrListId) {
        let symbols = &self.module.symbols;
        for attribute in self.module.attributes(list, FUNCTION_SLOT) {
            let AttributeValue::String(value) = attribute.value else {
                continue;
            };
            match (
                symbols.bytes(attribute.key),
                value.map(|value| symbols.bytes(value)),
            ) {
                (b"waveops-include-helper-lanes", _)
                | (b"fp32-denorm-mode", Some(b"any" | b"preserve" | b"ftz")) => {}
                (b"fp32-denorm-mode", _) => self.report(
                    "Decl.FnAttribute",
                    "the denormal mode is any, preserve or ftz",
                ),
                _ => self.report(
                    "Decl.FnAttribute",
                    &format!("DXIL has no attribute \"{}\"", symbols.text(attribute.key)),
                ),
            }
        }
    }
}
