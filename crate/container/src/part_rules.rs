//! What Microsoft's validator asks of the parts that it does not compare with the module.

use crate::bytes::Region;
use crate::frame::{self, FourCc};
use crate::program_part::ProgramPart;

/// Parts that may hold anything.
const UNCHECKED: [&FourCc; 4] = [b"STAT", b"RDEF", b"PRIV", b"ILDN"];

/// Whether the validator takes this part, or `None` if it does not know such a part in this kind of
/// container.
pub fn is_allowed(code: FourCc, part: Region, is_library: bool) -> Option<bool> {
    match code {
        frame::DEBUG_DXIL => Some(ProgramPart::read(part).is_ok()),
        frame::COMPILER_VERSION if is_library => Some(is_compiler_version(part)),
        _ => UNCHECKED.contains(&&code).then_some(true),
    }
}

/// Four words, the last of which is the size of at most two terminated strings; then those, padded
/// with zeros.
fn is_compiler_version(mut part: Region) -> bool {
    let Ok([_, _, _, size]) = part.words() else {
        return false;
    };
    let Some((strings, padding)) = part.data.split_at_checked(size as usize) else {
        return false;
    };
    let is_terminated = strings.last().is_none_or(|&last| last == 0);
    is_terminated
        && strings.iter().filter(|&&byte| byte == 0).count() <= 2
        && part.data.len() == strings.len().next_multiple_of(4)
        && padding.iter().all(|&byte| byte == 0)
}
