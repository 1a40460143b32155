//! Takes parts out of a finished container.

use source::Result;

use crate::digest::{digest, sign};
use crate::frame::{self, Container, FourCc, assemble};

/// What a container holds that Direct3D can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strippable {
    /// Debug information with its sources. The name of its PDB stays.
    Debug,
    /// The names and types that `ID3D12ShaderReflection` reports.
    Reflection,
    /// Private data.
    Private,
    /// The root signature.
    RootSignature,
}

impl Strippable {
    /// `debug`, `reflection`, `private` or `root-signature`.
    pub fn from_name(name: &str) -> Option<Strippable> {
        match name {
            "debug" => Some(Strippable::Debug),
            "reflection" => Some(Strippable::Reflection),
            "private" => Some(Strippable::Private),
            "root-signature" => Some(Strippable::RootSignature),
            _ => None,
        }
    }

    fn parts(self) -> &'static [&'static FourCc] {
        match self {
            Strippable::Debug => &[&frame::DEBUG_DXIL, b"SRCI", b"SDBG", b"SPDB"],
            Strippable::Reflection => &[&frame::REFLECTION, b"RDEF"],
            Strippable::Private => &[b"PRIV"],
            Strippable::RootSignature => &[&frame::ROOT_SIGNATURE],
        }
    }
}

/// A container without these contents. It is signed if and only if it was.
pub fn strip(bytes: &[u8], contents: &[Strippable]) -> Result<Vec<u8>> {
    source::check_size(bytes.len())?;
    let container = Container::read(bytes)?;
    let is_kept = |code: &FourCc| !contents.iter().any(|it| it.parts().contains(&code));
    let kept = container.parts.iter().filter(|(code, _)| is_kept(code));
    let kept: Vec<_> = kept.map(|(code, it)| (*code, it.data.to_vec())).collect();
    let mut stripped = assemble(&kept);
    if container.stored_digest() == digest(container.bytes) {
        sign(&mut stripped);
    }
    Ok(stripped)
}
