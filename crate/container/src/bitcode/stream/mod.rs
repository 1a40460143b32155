//! LLVM's bitstream: nested blocks of records, each a code and a list of numbers. It knows nothing
//! of modules.

mod bits;
mod format;
mod reader;
mod record;
mod writer;

pub use format::{Field, MAGIC, fold_sign, unfold_sign};
pub use reader::{Entry, StreamReader};
pub use record::Record;
pub use writer::{BlockAbbreviations, StreamWriter};

#[cfg(test)]
mod tests {
    use super::Field::*;
    use super::*;
    use source::Result;

    const SHORT: &[BlockAbbreviations] = &[BlockAbbreviations {
        block: 9,
        abbreviations: &[
            &[Literal(5), Fixed(3), Variable(6)],
            &[Literal(6), Array, Fixed(8)],
        ],
    }];

    fn write(records: &[(u32, Vec<u64>)]) -> Vec<u8> {
        let mut stream = StreamWriter::new(SHORT);
        stream.enter(8);
        stream.define_abbreviations();
        stream.enter(9);
        for (code, operands) in records {
            stream.record(*code, operands);
        }
        stream.exit();
        stream.exit();
        stream.finish()
    }

    fn read(bytes: &[u8]) -> Result<Vec<(u32, Vec<u64>)>> {
        let mut stream = StreamReader::new(bytes, 0);
        let mut record = Record::default();
        let mut records = Vec::new();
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
