//! The inputs and outputs of a vertex or pixel shader.

use std::fmt;

use super::pipeline::Format;
use super::scalar::Scalar;
use super::slot::Slot;
use dxil::{Interpolation, SemanticKind};

/// A name with its index, such as `TEXCOORD1`. Letter case means nothing.
#[derive(Clone)]
pub struct Semantic {
    pub name: String,
    pub index: u32,
}

impl Semantic {
    /// Index 0 may be left out.
    pub fn parse(text: &str) -> Option<Semantic> {
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
        if name.is_empty() {
            return None;
        }
        let digits = &text[name.len()..];
        let index = if digits.is_empty() {
            0
        } else {
            digits.parse().ok()?
        };
        Some(Semantic {
            name: name.into(),
            index,
        })
    }

    /// The system value that has this name.
    pub fn kind(&self) -> SemanticKind {
        SemanticKind::from_name(&self.name).unwrap_or(SemanticKind::Arbitrary)
    }
}

impl PartialEq for Semantic {
    fn eq(&self, other: &Semantic) -> bool {
        self.index == other.index && self.name.eq_ignore_ascii_case(&other.name)
    }
}

impl fmt::Display for Semantic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.name, self.index)
    }
}

/// One row of a signature element, or a system value that an operation reads.
///
/// Its columns are slots of the wave. A stage fills those of the inputs before the wave starts, and
/// reads those of the outputs when it has finished.
pub struct Varying {
    pub semantic: Semantic,
    /// `Arbitrary` also for a system value's name that means nothing to the stage.
    pub kind: SemanticKind,
    pub format: Format,
    /// The type of the values in its slots.
    pub ty: Scalar,
    pub columns: u32,
    pub interpolation: Interpolation,
    /// Its row and first column in the packed signature, if it has a place there.
    pub register: Option<[u32; 2]>,
    /// The slot of column 0.
    pub slot: Slot,
    /// A bit for each column that the shader reads or writes.
    pub used_columns: u8,
}

impl Varying {
    pub fn is_depth(&self) -> bool {
        self.kind.is_depth()
    }

    /// The columns that the shader reads or writes.
    pub fn used(&self) -> impl Iterator<Item = u32> {
        (0..self.columns).filter(|column| self.used_columns >> column & 1 != 0)
    }

    /// What a system value is when a shader runs alone and the pipeline does not give it. Quads lie
    /// side by side in the top two rows of a front face.
    pub fn default_values(&self, invocation: u32) -> Option<[f64; 4]> {
        Some(match self.kind {
            SemanticKind::Arbitrary => return None,
            SemanticKind::VertexId => [invocation.into(); 4],
            SemanticKind::Position => {
                let x = invocation / 4 * 2 + (invocation & 1);
                let y = invocation >> 1 & 1;
                [f64::from(x) + 0.5, f64::from(y) + 0.5, 0.0, 1.0]
            }
            SemanticKind::IsFrontFace | SemanticKind::Coverage | SemanticKind::InnerCoverage => {
                [1.0; 4]
            }
            SemanticKind::Barycentrics => [1.0, 0.0, 0.0, 0.0],
            _ => [0.0; 4],
        })
    }
}

/// The first varying of a system value.
pub fn find(signature: &[Varying], kind: SemanticKind) -> Option<&Varying> {
    signature.iter().find(|varying| varying.kind == kind)
}
