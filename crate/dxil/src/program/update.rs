//! Changes single facts in `!dx.entryPoints`, and leaves all else as it is spelled. Finished DXIL
//! may hold properties that [`Program::write`] does not know.

use ir::{MdId, Module, TypeId};

use super::data::Program;
use super::entry::SignatureElement;
use super::tags::{element_tag, entry_tag};
use crate::SignatureKind;
use crate::shader_info::names::ENTRY_POINTS;

/// The operands of an entry point's record.
mod entry_field {
    pub const SIGNATURES: usize = 2;
    pub const PROPERTIES: usize = 4;
}

/// The operands of a signature element's record.
mod element_field {
    pub const INDICES: usize = 4;
    pub const PROPERTIES: usize = 10;
}

/// An operand of a node; `None` is `null`.
type Operand = Option<MdId>;

/// Gives the new operand for an old one.
type Change<'a> = &'a dyn Fn(&mut Module, Operand) -> Operand;

impl Program {
    /// Writes the shader flags.
    pub fn update_flags(&self, module: &mut Module) {
        let flags = (!self.flags.is_empty()).then(|| module.md_int(TypeId::I64, self.flags.bits()));
        change_record(module, 0, &[entry_field::PROPERTIES], &|module, list| {
            with_property(module, list, entry_tag::FLAGS, flags)
        });
    }

    /// Writes the masks of the signature elements, where they differ from those of `stated`.
    pub fn update_masks(&self, module: &mut Module, stated: &Program) {
        let masks = |element: &SignatureElement| {
            let has_usage = self.validator_version.at_least(1, 5);
            let usage = if has_usage { element.usage_mask } else { 0 };
            [
                (element_tag::DYNAMIC_MASK, element.dynamic_mask),
                (element_tag::USAGE_MASK, usage),
            ]
        };
        for ((place, new), (_, old)) in self.elements().zip(stated.elements()) {
            if masks(new) == masks(old) {
                continue;
            }
            place.change(module, element_field::PROPERTIES, &|module, mut list| {
                for (tag, mask) in masks(new) {
                    let value = (mask != 0).then(|| module.md_i32(mask));
                    list = with_property(module, list, tag, value);
                }
                list
            });
        }
    }

    /// Drops the semantic indices past each signature element's rows, which name nothing.
    pub fn drop_surplus_indices(&self, module: &mut Module) {
        for (place, element) in self.elements() {
            let rows = element.rows as usize;
            if rows == 0 || element.indices.len() <= rows {
                continue;
            }
            place.change(module, element_field::INDICES, &|module, indices| {
                let kept = module.metadata.operands(indices?)?[..rows].to_vec();
                Some(module.metadata.node(&kept))
            });
        }
    }

    fn elements(&self) -> impl Iterator<Item = (ElementPlace, &SignatureElement)> {
        // A library's first record is its own.
        let first_record = usize::from(self.model.is_library());
        let records = (first_record..).zip(&self.entries);
        records.flat_map(|(record, entry)| {
            SignatureKind::ALL.iter().flat_map(move |&signature| {
                let place = move |id| ElementPlace {
                    record,
                    signature,
                    id,
                };
                (0..).map(place).zip(entry.signature(signature))
            })
        })
    }
}

/// Where the record of a signature element is.
struct ElementPlace {
    record: usize,
    signature: SignatureKind,
    id: usize,
}

impl ElementPlace {
    fn change(&self, module: &mut Module, field: usize, change: Change) {
        let signature = self.signature as usize;
        let path = [entry_field::SIGNATURES, signature, self.id, field];
        change_record(module, self.record, &path, change);
    }
}

/// Changes the operand to which the operand numbers of `path` lead from a record.
fn change_record(module: &mut Module, index: usize, path: &[usize], change: Change) {
    let mut records = module.named_operands(ENTRY_POINTS).to_vec();
    if let Some(record) = records.get_mut(index)
        && let Some(changed) = changed_copy(module, Some(*record), path, change)
    {
        *record = changed;
        module.set_named_metadata(ENTRY_POINTS, records);
    }
}

fn changed_copy(module: &mut Module, old: Operand, path: &[usize], change: Change) -> Operand {
    let Some((&place, rest)) = path.split_first() else {
        return change(module, old);
    };
    let node = old?;
    let mut operands = module.metadata.operands(node)?.to_vec();
    let operand = operands.get_mut(place)?;
    *operand = changed_copy(module, *operand, rest, change);
    let copy = module.metadata.node(&operands);
    let span = module.metadata.span(node);
    module.metadata.set_origin(copy, span, None);
    Some(copy)
}

/// A list of tags and values in which `tag` has `value`, or for `null` is left out.
fn with_property(module: &mut Module, list: Operand, tag: u32, value: Operand) -> Operand {
    let new_pair = [Some(module.md_i32(tag)), value];
    let old = list.and_then(|list| module.metadata.operands(list));
    let tag_of = |pair: &[Operand]| module.md_as_int(pair[0]?);
    let mut pairs: Vec<&[Operand]> = old.unwrap_or_default().chunks(2).collect();
    pairs.retain(|pair| tag_of(pair) != Some(tag.into()));
    if value.is_some() {
        let later = pairs
            .iter()
            .position(|pair| tag_of(pair) > Some(tag.into()));
        pairs.insert(later.unwrap_or(pairs.len()), &new_pair);
    }
    let operands = pairs.concat();
    (!operands.is_empty()).then(|| module.metadata.node(&operands))
}
