//! The two sides of a vertex or pixel shader, which LLVM's intrinsics and our options tell apart.

use std::ops::{Index, IndexMut};

use dxil::SignatureKind;
use source::Setting;

/// Whether values enter a shader or leave it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
}

impl Direction {
    pub const ALL: [Direction; 2] = [Direction::Input, Direction::Output];

    pub fn signature(self) -> SignatureKind {
        match self {
            Direction::Input => SignatureKind::Input,
            Direction::Output => SignatureKind::Output,
        }
    }

    /// The option that lists this side's semantics.
    pub fn setting(self) -> Setting {
        match self {
            Direction::Input => Setting::Inputs,
            Direction::Output => Setting::Outputs,
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Direction::Input => "inputs",
            Direction::Output => "outputs",
        }
    }
}

/// One value for an entry's inputs, and one for its outputs.
#[derive(Default)]
pub struct ByDirection<T>(pub [T; 2]);

impl<T> Index<Direction> for ByDirection<T> {
    type Output = T;

    fn index(&self, direction: Direction) -> &T {
        &self.0[direction as usize]
    }
}

impl<T> IndexMut<Direction> for ByDirection<T> {
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        &mut self.0[direction as usize]
    }
}
