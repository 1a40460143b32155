//! LLVM's bitstream: nested blocks of records, each a code and a list of numbers. It knows nothing
//! of modules.

mod reader;
mod writer;

pub use reader::{Entry, Record, StreamReader};
pub use writer::{Abbreviations, StreamWriter};

pub const MAGIC: [u8; 4] = *b"BC\xc0\xde";

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// The width of entry ids outside any block.
const OUTER_WIDTH: u32 = 2;

/// The block that defines abbreviations for other blocks, and its record that says for which.
const BLOCK_INFO: u32 = 0;
const SET_BLOCK: u32 = 1;

/// How an abbreviation encodes one number. Its first field is the record's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Literal(u64),
    Fixed(u32),
    /// Chunks of this width, whose top bit says that another follows.
    Variable(u32),
    /// All the rest, each encoded as the next field says.
    Array,
    Char6,
    Blob,
}

/// Numbers that the format calls signed have the sign in bit 0.
pub fn fold_sign(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

pub fn unfold_sign(folded: u64) -> i64 {
    match folded {
        1 => i64::MIN,
        _ if folded & 1 == 0 => (folded >> 1) as i64,
        _ => -((folded >> 1) as i64),
    }
}

#[cfg(test)]
mod tests {
    use super::Field::*;
    use super::*;
    use source::Result;

    const SHORT: Abbreviations = &[(
        9,
        &[
            &[Literal(5), Fixed(3), Variable(6)],
            &[Literal(6), Array, Fixed(8)],
        ],
    )];

    fn write(records: &[(u32, Vec<u64>)]) -> Vec<u8> {
        let mut stream = StreamWriter::new(SHORT);
        stream.enter(8);
        stream.define_abbreviations();
        stream.enter(9);
        records
            .iter()
            .for_each(|(code, operands)| stream.record(*code, operands));
        stream.exit();
        stream.exit();
        stream.finish()
    }

    fn read(bytes: &[u8]) -> Result<Vec<(u32, Vec<u64>)>> {
        let (mut stream, mut record, mut records) =
            (StreamReader::new(bytes, 0), Record::default(), Vec::new());
        for _ in 0..2 {
            assert!(matches!(stream.next(&mut record)?, Entry::Block(8 | 9)));
            stream.enter()?;
        }
        while stream.next_record(&mut record)? {
            records.push((record.code, record.rest().to_vec()));
        }
        assert!(!stream.next_record(&mut record)?);
        Ok(records)
    }

    #[test]
    fn records_come_back_whether_or_not_an_abbreviation_fits() {
        let records = [
            (5, vec![7, u64::MAX]),
            (5, vec![8, 0]),
            (5, vec![1]),
            (6, vec![]),
            (6, vec![255; 70]),
            (6, vec![256]),
            (40, vec![31, 32, 1 << 40]),
        ];
        let bytes = write(&records);
        assert_eq!(read(&bytes).unwrap(), records);
        assert!((4..bytes.len()).all(|length| read(&bytes[..length]).is_err()));
    }

    #[test]
    fn an_abbreviation_that_fits_is_used() {
        assert!(write(&[(6, vec![255; 96])]).len() + 40 < write(&[(7, vec![255; 96])]).len());
    }

    #[test]
    fn signs_fold_into_bit_zero() {
        for (value, folded) in [
            (0, 0),
            (3, 6),
            (-3, 7),
            (i64::MIN, 1),
            (i64::MAX, u64::MAX - 1),
        ] {
            assert_eq!((fold_sign(value), unfold_sign(folded)), (folded, value));
        }
    }
}
