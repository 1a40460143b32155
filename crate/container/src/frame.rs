//! The DXContainer frame: a header, a table of offsets, and parts that each have a code and a size.

use super::bytes::{Region, put_words};
use super::digest::DIGEST;
use source::limits;
use source::{Code, Diagnostic, Result};

/// The four characters that name a part.
pub type FourCc = [u8; 4];

pub const MAGIC: FourCc = *b"DXBC";
pub const DXIL: FourCc = *b"DXIL";
pub const FEATURES: FourCc = *b"SFI0";
pub const HASH: FourCc = *b"HASH";
pub const INPUT_SIGNATURE: FourCc = *b"ISG1";
pub const OUTPUT_SIGNATURE: FourCc = *b"OSG1";
pub const PATCH_SIGNATURE: FourCc = *b"PSG1";
pub const PIPELINE_STATE: FourCc = *b"PSV0";
pub const ROOT_SIGNATURE: FourCc = *b"RTS0";
pub const RUNTIME_DATA: FourCc = *b"RDAT";
pub const DEBUG_DXIL: FourCc = *b"ILDB";
pub const DEBUG_NAME: FourCc = *b"ILDN";
pub const REFLECTION: FourCc = *b"STAT";

pub const COMPILER_VERSION: FourCc = *b"VERS";
pub const PRIVATE: FourCc = *b"PRIV";

/// Where DXC puts a part among the others.
fn rank(code: FourCc) -> usize {
    match code {
        FEATURES => 0,
        COMPILER_VERSION => 1,
        DEBUG_DXIL => 3,
        REFLECTION => 4,
        DEBUG_NAME => 5,
        HASH => 6,
        DXIL => 7,
        // Its size need not be a multiple of four, so nothing may follow it.
        PRIVATE => 8,
        _ => 2,
    }
}

/// Major version 1 in the low half, minor version 0 in the high.
const VERSION: u32 = 1;
const HEADER_SIZE: usize = 32;
const PART_HEADER_SIZE: usize = 8;

/// An unsigned container of these parts, in this order.
pub fn assemble(parts: &[(FourCc, Vec<u8>)]) -> Vec<u8> {
    let first = HEADER_SIZE + 4 * parts.len();
    let size = first
        + parts
            .iter()
            .map(|(_, data)| PART_HEADER_SIZE + data.len())
            .sum::<usize>();
    let mut out = Vec::with_capacity(size);
    out.extend(MAGIC);
    out.resize(DIGEST.end, 0);
    put_words(&mut out, &[VERSION, size as u32, parts.len() as u32]);
    let mut offset = first;
    for (_, data) in parts {
        put_words(&mut out, &[offset as u32]);
        offset += PART_HEADER_SIZE + data.len();
    }
    for (code, data) in parts {
        put_words(&mut out, &[u32::from_le_bytes(*code), data.len() as u32]);
        out.extend(data);
    }
    out
}

/// A container whose parts lie in order within the file. Nothing is known yet about what they hold.
pub struct Container<'a> {
    /// The file, up to the size in its header.
    pub bytes: &'a [u8],
    /// Each part's code and the data after its header.
    pub parts: Vec<(FourCc, Region<'a>)>,
}

impl<'a> Container<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Container<'a>> {
        if !bytes.starts_with(&MAGIC) {
            return Err(not_a_container(bytes).at_byte(0).into());
        }
        let mut header = Region::file(bytes).after(DIGEST.end as u64)?;
        let version_field = header;
        let size_field = header.after(4)?;
        let [version, size, count] = header.words()?;
        if version & 0xffff != VERSION {
            return Err(version_field.error(format!(
                "the container has version {}, not 1",
                version & 0xffff
            )));
        }
        let Some(bytes) = bytes.get(..size as usize) else {
            let message = format!(
                "the file is truncated: its header says {size} bytes, and it has {}",
                bytes.len()
            );
            return Err(size_field.error(message));
        };
        if count > limits::CONTAINER_PARTS {
            let message = format!(
                "the container has {count} parts, and the limit is {}",
                limits::CONTAINER_PARTS
            );
            return Err(size_field.after(4)?.error(message));
        }
        let file = Region::file(bytes);
        let mut rest = file.after(HEADER_SIZE as u64)?;
        let mut parts = Vec::new();
        for entry in rest.records(count, 4)? {
            let offset = { entry }.word()?;
            if !(rest.offset..bytes.len()).contains(&(offset as usize)) {
                return Err(entry.error(format!(
                    "a part at byte {offset} overlaps another, or is outside the file"
                )));
            }
            rest = file.after(offset.into())?;
            let code = rest.bytes()?;
            let size = rest.word()?;
            parts.push((code, rest.take(size.into())?));
        }
        Ok(Container { bytes, parts })
    }

    pub fn part(&self, code: FourCc) -> Option<Region<'a>> {
        self.parts
            .iter()
            .find(|part| part.0 == code)
            .map(|part| part.1)
    }

    /// An unsigned copy with the `added` parts where DXC puts them. They replace any of their names.
    pub(crate) fn with_parts(&self, added: Vec<(FourCc, Vec<u8>)>) -> Vec<u8> {
        let mut parts = Vec::new();
        for (code, part) in &self.parts {
            if added.iter().all(|(other, _)| other != code) {
                parts.push((*code, part.data.to_vec()));
            }
        }
        parts.extend(added);
        parts.sort_by_key(|&(code, _)| rank(code));
        assemble(&parts)
    }

    /// Whether the parts follow the table and one another without gaps, and end with the container.
    pub fn is_packed(&self) -> bool {
        let sizes = self
            .parts
            .iter()
            .map(|(_, part)| 4 + PART_HEADER_SIZE + part.data.len());
        HEADER_SIZE + sizes.sum::<usize>() == self.bytes.len()
    }

    /// The digest in the header: all zeros if the container is unsigned.
    pub fn stored_digest(&self) -> &'a [u8] {
        &self.bytes[DIGEST]
    }
}

fn not_a_container(bytes: &[u8]) -> Diagnostic {
    let error = |what: &str| {
        Diagnostic::error(
            Code::Container,
            format!("this is not a DXIL container: {what}"),
        )
    };
    let start = &bytes[..bytes.len().min(256)];
    match bytes {
        [] => error("the file is empty"),
        [b'B', b'C', 0xc0, 0xde, ..] => error("it is bare bitcode")
            .help("`disassemble` makes text of it, and `compile` a container of that"),
        [0x03, 0x02, 0x23, 0x07, ..] => error("it is SPIR-V"),
        _ if start
            .iter()
            .all(|&byte| byte >= b' ' || byte.is_ascii_whitespace()) =>
        {
            error("it is text").help("`compile` makes a container of LLVM text")
        }
        _ => error("it does not start with DXBC"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_parts() -> Vec<u8> {
        assemble(&[(FEATURES, vec![1; 8]), (ROOT_SIGNATURE, vec![2; 3])])
    }

    fn fault(bytes: &[u8]) -> (usize, String) {
        let error = Container::read(bytes).err().unwrap();
        (
            error.diagnostics()[0].offset.unwrap(),
            error.diagnostics()[0].message.clone(),
        )
    }

    #[test]
    fn added_parts_go_where_dxc_puts_them_and_replace_their_namesakes() {
        let bytes = assemble(&[FEATURES, REFLECTION, HASH, DXIL].map(|code| (code, vec![0; 4])));
        let added = [PRIVATE, HASH, DEBUG_NAME, DEBUG_DXIL].map(|code| (code, vec![1; 4]));
        let bytes = Container::read(&bytes).unwrap().with_parts(added.into());
        let parts = Container::read(&bytes).unwrap().parts;
        let found = parts
            .iter()
            .map(|(code, part)| format!("{}={}", code.escape_ascii(), part.data[0]));
        assert_eq!(
            found.collect::<Vec<_>>().join(" "),
            "SFI0=0 ILDB=1 STAT=0 ILDN=1 HASH=1 DXIL=0 PRIV=1"
        );
    }

    #[test]
    fn parts_are_read_back_with_their_offsets() {
        let bytes = two_parts();
        let container = Container::read(&bytes).unwrap();
        let part = container.part(ROOT_SIGNATURE).unwrap();
        assert_eq!(
            (part.offset, part.data, bytes.len()),
            (64, &[2, 2, 2][..], 67)
        );
        assert!(container.is_packed() && container.part(DXIL).is_none());
    }

    #[test]
    fn every_truncation_is_refused() {
        let bytes = two_parts();
        assert!((0..bytes.len()).all(|length| Container::read(&bytes[..length]).is_err()));
        assert_eq!(
            fault(&bytes[..50]),
            (
                24,
                "the file is truncated: its header says 67 bytes, and it has 50".into()
            )
        );
    }

    #[test]
    fn counts_offsets_and_sizes_are_not_trusted() {
        for (field, value, offset) in [
            (28, u32::MAX, 28),
            (28, 9, 32),
            (36, 40, 36),
            (36, 99, 36),
            (44, u32::MAX, 48),
        ] {
            let mut bytes = two_parts();
            bytes[field..field + 4].copy_from_slice(&value.to_le_bytes());
            assert_eq!(fault(&bytes).0, offset);
        }
    }

    #[test]
    fn other_kinds_of_file_are_named() {
        assert!(fault(b"; ModuleID = 'a'\n").1.ends_with("it is text"));
        assert!(fault(b"BC\xc0\xde").1.ends_with("bare bitcode"));
        assert!(fault(b"\x03\x02\x23\x07").1.ends_with("SPIR-V"));
    }
}
