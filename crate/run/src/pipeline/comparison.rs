//! The comparison of a sampler or of the depth test.

use serde::Deserialize;

/// In Direct3D's order.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

impl Comparison {
    /// By `D3D12_COMPARISON_FUNC`, less 1.
    pub const ALL: [Comparison; 8] = [
        Comparison::Never,
        Comparison::Less,
        Comparison::Equal,
        Comparison::LessEqual,
        Comparison::Greater,
        Comparison::NotEqual,
        Comparison::GreaterEqual,
        Comparison::Always,
    ];

    pub fn passes(self, new: f64, stored: f64) -> bool {
        match self {
            Comparison::Never => false,
            Comparison::Less => new < stored,
            Comparison::Equal => new == stored,
            Comparison::LessEqual => new <= stored,
            Comparison::Greater => new > stored,
            Comparison::NotEqual => new != stored,
            Comparison::GreaterEqual => new >= stored,
            Comparison::Always => true,
        }
    }
}
