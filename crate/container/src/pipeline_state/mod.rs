//! PSV0: what the runtime needs to check a pipeline without reading the bitcode.
//!
//! Stage facts, the bindings, then (from version 1) strings, semantic indices, signature elements,
//! and tables of which outputs depend on which inputs. The validator version decides the part's own
//! version.

mod describe;
mod write;

pub use describe::describe;
pub use write::write;

use dxil::Stage;

/// The bytes of the stage facts in each version.
const INFO_SIZES: [u32; 5] = [24, 36, 48, 52, 56];
const ELEMENT_SIZE: u32 = 16;

/// The packed rows of a shader's signatures, which give the dependency tables their sizes.
#[derive(Clone, Copy)]
struct Rows {
    inputs: u8,
    /// For each stream.
    outputs: [u8; 4],
    patch_or_primitive: u8,
}

/// One of the places where values leave a shader, and what they may depend on.
struct Destination {
    /// What the sources and the outputs are called.
    names: (&'static str, &'static str),
    sources: u8,
    outputs: u8,
    /// Whether a mask says which outputs depend on the view id.
    has_view_mask: bool,
}

impl Destination {
    /// The words of a set of output components.
    fn mask_words(&self) -> usize {
        usize::from(self.outputs).div_ceil(8)
    }

    fn view_mask_words(&self) -> usize {
        if self.has_view_mask {
            self.mask_words()
        } else {
            0
        }
    }

    /// The words of the table, which has a mask for each source component.
    fn table_words(&self) -> usize {
        usize::from(self.sources) * 4 * self.mask_words()
    }
}

/// The part holds the view mask of each destination, then the table of each.
fn destinations(stage: Stage, rows: Rows, uses_view_id: bool) -> Vec<Destination> {
    let sources = if stage == Stage::Mesh { 0 } else { rows.inputs };
    let from_inputs = |name, outputs| Destination {
        names: ("inputs", name),
        sources,
        outputs,
        has_view_mask: uses_view_id,
    };
    let mut all = vec![from_inputs("outputs", rows.outputs[0])];
    match stage {
        Stage::Geometry => {
            let names = ["stream 1", "stream 2", "stream 3"];
            all.extend(
                names
                    .into_iter()
                    .zip(&rows.outputs[1..])
                    .map(|(name, &outputs)| from_inputs(name, outputs)),
            );
        }
        Stage::Hull => all.push(from_inputs("patch constants", rows.patch_or_primitive)),
        Stage::Mesh => all.push(from_inputs("primitive outputs", rows.patch_or_primitive)),
        Stage::Domain => {
            let sources = rows.patch_or_primitive;
            let outputs = rows.outputs[0];
            all.push(Destination {
                names: ("patch constants", "outputs"),
                sources,
                outputs,
                has_view_mask: false,
            });
        }
        _ => {}
    }
    all
}
