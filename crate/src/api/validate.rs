//! Checking and signing finished containers.

use container::validate::{Purpose, contents, digest};
use source::Result;

/// Checks a container as Microsoft's validator does, and its digest too.
///
/// A finding has the name of Microsoft's rule as its code.
pub fn validate(container: &[u8]) -> Result<()> {
    contents(container, Purpose::Judging)?;
    digest(container)
}

/// The container with its digest, if all else in it is valid.
pub fn sign(container: &[u8]) -> Result<Vec<u8>> {
    contents(container, Purpose::Signing)?;
    let mut signed = container.to_vec();
    container::sign(&mut signed);
    Ok(signed)
}
