//! Which intrinsic a name stands for, and what the table says of it.

use strum::VariantArray;

use super::signature::Signature;
use super::table::{Effect, Family, Intrinsic, ROWS, Row};
use crate::ops::DxOp;

/// Whether a part of a name is a type as LLVM spells it there: `f32`, `p0`, `s_Light`, or the start
/// of `tdx.Sampler`.
fn is_mangled_type(part: &str) -> bool {
    let starts_with_letter = part.starts_with(|first: char| first.is_ascii_alphabetic());
    part == "tdx"
        || (starts_with_letter && part.contains(|next: char| next.is_ascii_digit() || next == '_'))
}

impl Intrinsic {
    pub fn all() -> impl Iterator<Item = Intrinsic> {
        Intrinsic::VARIANTS.iter().copied()
    }

    /// The intrinsic whose name is the longest start of `name`: releases differ in their type
    /// suffixes.
    pub fn named(name: &str) -> Option<Intrinsic> {
        let name = name.strip_prefix("llvm.")?;
        let mut stem = name;
        loop {
            if let Some(found) = Intrinsic::from_stem(stem) {
                let suffix = name.get(stem.len() + 1..).unwrap_or_default();
                return found.takes_suffix(suffix).then_some(found);
            }
            (stem, _) = stem.rsplit_once('.')?;
        }
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// Whether what follows the name only tells overloads apart, and does not make it another
    /// intrinsic's name.
    fn takes_suffix(self, suffix: &str) -> bool {
        let mut parts = suffix.split('.');
        let first = parts.next().unwrap_or("");
        let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let is_variant = self == Intrinsic::Debug || matches!(first, "inline" | "with");
        if is_variant || is_number(first) || is_mangled_type(first) {
            return true;
        }
        // LLVM ends the name of every overloaded intrinsic with types, so a word before a type is
        // part of a name.
        self.signature().is_overloaded() && !parts.any(is_mangled_type)
    }

    /// Its name, without `llvm.` and suffixes.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The types that it takes and gives. It prints as `(x: T) -> T where T: floats`.
    pub fn signature(self) -> &'static Signature {
        &self.row().signature
    }

    pub fn effect(self) -> Effect {
        self.row().effect
    }

    /// Whether a call on vectors is one call for each lane, with the scalar arguments passed to
    /// each.
    pub fn is_elementwise(self) -> bool {
        self.row().family == Some(Family::Elementwise)
    }

    /// Whether moving a call to another block may change what it does.
    pub fn is_convergent(self) -> bool {
        matches!(self.effect(), Effect::Lanes | Effect::Sample)
            || self
                .dx_op()
                .is_some_and(|op| op == DxOp::Barrier || op.is_gradient())
    }

    /// Whether it says something about the program, and computes nothing.
    pub fn is_hint(self) -> bool {
        self.row().family == Some(Family::Hint)
    }

    /// Whether it ends the thread.
    pub fn is_trap(self) -> bool {
        self.row().family == Some(Family::Trap)
    }

    pub fn creates_handle(self) -> bool {
        self.row().family == Some(Family::HandleCreation)
    }

    /// Whether its first argument is the handle of a resource that it reads, writes or measures.
    pub fn accesses_resource(self) -> bool {
        self.row().family == Some(Family::ResourceAccess)
    }

    /// The DXIL operation that it becomes.
    pub fn dx_op(self) -> Option<DxOp> {
        self.row().op
    }

    /// The constants that the operation takes after the intrinsic's own arguments.
    pub fn op_constants(self) -> &'static [u8] {
        self.row().op_constants
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_matched_up_to_its_type_suffix() {
        let cases = [
            ("llvm.dx.wave.all", Some(Intrinsic::WaveAll)),
            ("llvm.dx.wave.all.equal.i32", Some(Intrinsic::WaveAllEqual)),
            (
                "llvm.dx.resource.sample.clamp.v4f32.tdx.Texture_v4f32_0_0_0_2t",
                Some(Intrinsic::SampleClamp),
            ),
            (
                "llvm.dx.handle.fromBinding.tdx.RawBuffer_i8_1_0t",
                Some(Intrinsic::HandleFromBinding),
            ),
            ("llvm.memcpy.inline.p0.p0.i32", Some(Intrinsic::Memcpy)),
            ("llvm.dx.wave.all.different.i32", None),
            (
                "llvm.dx.resource.handlefrombinding.s",
                Some(Intrinsic::HandleFromBinding),
            ),
            ("llvm.sin.wide.1", Some(Intrinsic::Sin)),
            ("llvm.dx.wave.prefix.sum.inclusive.i32", None),
            ("llvm.dx.thread.id.in.cluster", None),
            ("sin.f32", None),
        ];
        for (name, intrinsic) in cases {
            assert_eq!(Intrinsic::named(name), intrinsic, "{name}");
        }
        assert!(
            Intrinsic::all().all(
                |known| Intrinsic::named(&format!("llvm.{}.i32", known.name())) == Some(known)
            )
        );
    }
}
