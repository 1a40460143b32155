//! Edits a list of named metadata that stands apart from its module.

use dxil::shader_info::names;
use ir::{MdId, Module, NamedMetadata};
use source::Span;

/// The operands of a resource's record.
pub const SYMBOL: usize = 1;
pub const NAME: usize = 2;

/// The operand of an entry point's record that holds the lists of resources.
const RESOURCES_OF_ENTRY: usize = 3;

/// Replaces `!name`, or removes it if there are no operands. It goes to the end, so that the bytes
/// do not depend on when a module got it.
pub fn set(module: &mut Module, list: &mut Vec<NamedMetadata>, name: &str, operands: Vec<MdId>) {
    let name = module.symbols.intern(name);
    list.retain(|named| named.name != name);
    if !operands.is_empty() {
        list.push(NamedMetadata {
            name,
            operands,
            span: Span::NONE,
        });
    }
}

/// What edits a resource's operands, given its class and its place in the class's list.
type Edit<'a> = dyn FnMut(&mut Module, usize, usize, &mut [Option<MdId>]) + 'a;

/// Makes `list` name resource records that `edit` has changed. `Program::read` must take the module.
pub fn edit_resources(module: &mut Module, list: &mut [NamedMetadata], edit: &mut Edit) {
    let first_entry = module.named_operands(names::ENTRY_POINTS).first();
    let old = first_entry.and_then(|&entry| module.metadata.operand(entry, RESOURCES_OF_ENTRY));
    let Some(old) = old else {
        return;
    };
    let new = map_operands(module, old, &mut |module, class, records| {
        map_operands(module, records, &mut |module, place, record| {
            let mut operands = operands(module, record);
            edit(module, class, place, &mut operands);
            module.metadata.node(&operands)
        })
    });
    for named in list {
        if module.symbols.is(named.name, names::RESOURCES) && named.operands == [old] {
            named.operands = vec![new];
        } else if module.symbols.is(named.name, names::ENTRY_POINTS) {
            let mut entry = operands(module, named.operands[0]);
            entry[RESOURCES_OF_ENTRY] = Some(new);
            named.operands[0] = module.metadata.node(&entry);
        }
    }
}

fn operands(module: &Module, node: MdId) -> Vec<Option<MdId>> {
    module.metadata.operands(node).unwrap_or_default().to_vec()
}

/// A node with each operand that is not null replaced.
fn map_operands(
    module: &mut Module,
    node: MdId,
    replace: &mut dyn FnMut(&mut Module, usize, MdId) -> MdId,
) -> MdId {
    let mut operands = operands(module, node);
    for (index, operand) in operands.iter_mut().enumerate() {
        *operand = operand.map(|operand| replace(module, index, operand));
    }
    module.metadata.node(&operands)
}
