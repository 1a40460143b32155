//! RDAT's own frame: tables of records, and pools of strings, index lists and bytes that the
//! records point into.

use rustc_hash::FxHashMap;

use crate::bytes::{Pool, Region, pad_to_word, put_words};
use source::Result;

const VERSION: u32 = 0x10;

/// In place of a reference: there is nothing to refer to.
pub const NOTHING: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Strings = 1,
    Lists,
    Resources,
    Functions,
    Bytes,
    Subobjects,
    NodeIds,
    PortAttributes,
    NodeAttributes,
    Ports,
    Nodes,
    SignatureElements = 13,
    VertexShaders,
    PixelShaders,
    HullShaders,
    DomainShaders,
    GeometryShaders,
    ComputeShaders,
    MeshShaders,
    AmplificationShaders,
}

/// One more than the highest number of a table.
const TABLE_NUMBERS: usize = Table::AmplificationShaders as usize + 1;

/// The order in which DXC writes them.
const ORDER: [Table; 20] = [
    Table::Strings,
    Table::Resources,
    Table::Functions,
    Table::Lists,
    Table::Bytes,
    Table::Subobjects,
    Table::NodeIds,
    Table::NodeAttributes,
    Table::PortAttributes,
    Table::Ports,
    Table::Nodes,
    Table::SignatureElements,
    Table::VertexShaders,
    Table::PixelShaders,
    Table::HullShaders,
    Table::DomainShaders,
    Table::GeometryShaders,
    Table::ComputeShaders,
    Table::MeshShaders,
    Table::AmplificationShaders,
];

#[derive(Default)]
struct Contents {
    bytes: Vec<u8>,
    offsets: FxHashMap<Vec<u8>, u32>,
    /// 0 for a pool.
    record_size: u32,
}

pub struct Builder {
    tables: [Contents; TABLE_NUMBERS],
    /// Pools always share equal entries; tables do from validator 1.7.
    shares_records: bool,
}

impl Builder {
    pub fn new(shares_records: bool) -> Builder {
        let mut builder = Builder {
            tables: Default::default(),
            shares_records,
        };
        builder.string(b"");
        builder
    }

    /// Returns the entry's byte offset.
    fn insert(&mut self, table: Table, entry: Vec<u8>) -> u32 {
        let contents = &mut self.tables[table as usize];
        let end = contents.bytes.len() as u32;
        match contents.offsets.get(&entry) {
            Some(&offset) if contents.record_size == 0 || self.shares_records => return offset,
            _ => contents.bytes.extend(&entry),
        }
        contents.offsets.insert(entry, end);
        end
    }

    pub fn string(&mut self, text: &[u8]) -> u32 {
        self.insert(Table::Strings, [text, &[0]].concat())
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> u32 {
        self.insert(Table::Bytes, bytes.into())
    }

    pub fn list(&mut self, items: &[u32]) -> u32 {
        let mut entry = Vec::new();
        put_words(&mut entry, &[items.len() as u32]);
        put_words(&mut entry, items);
        self.insert(Table::Lists, entry) / 4
    }

    /// Returns the record's number. All records of a table have the same size.
    pub fn record(&mut self, table: Table, words: &[u32]) -> u32 {
        let mut entry = Vec::new();
        let size = words.len() as u32 * 4;
        put_words(&mut entry, words);
        self.tables[table as usize].record_size = size;
        self.insert(table, entry) / size
    }

    pub fn finish(self) -> Vec<u8> {
        let present = || {
            ORDER
                .into_iter()
                .filter(|&table| !self.tables[table as usize].bytes.is_empty())
        };
        let count = present().count() as u32;
        let mut out = Vec::new();
        let mut body = Vec::new();
        put_words(&mut out, &[VERSION, count]);
        for table in present() {
            let Contents {
                bytes, record_size, ..
            } = &self.tables[table as usize];
            let size = bytes.len() as u32;
            put_words(&mut out, &[8 + 4 * count + body.len() as u32]);
            match size.checked_div(*record_size) {
                Some(records) => {
                    put_words(&mut body, &[table as u32, size + 8, records, *record_size])
                }
                None => put_words(&mut body, &[table as u32, size.next_multiple_of(4)]),
            }
            body.extend(bytes);
            pad_to_word(&mut body);
        }
        out.extend(body);
        out
    }
}

pub struct Reader<'a> {
    tables: [Region<'a>; TABLE_NUMBERS],
    pub strings: Pool<'a>,
    pub bytes: Pool<'a>,
    lists: Pool<'a>,
}

impl<'a> Reader<'a> {
    /// Tables of kinds that are newer than this reader are passed over.
    pub fn new(part: Region<'a>) -> Result<Reader<'a>> {
        let mut header = part;
        let [version, count] = header.words()?;
        if version != VERSION {
            return Err(part.error(format!("RDAT has version {version}, not {VERSION}")));
        }
        let mut tables = [Region { data: &[], ..part }; TABLE_NUMBERS];
        for offset in header.word_list(count)? {
            let mut rest = part.after(offset.into())?;
            let [kind, size] = rest.words()?;
            let contents = rest.take(size.into())?;
            if let Some(table) = tables.get_mut(kind as usize) {
                *table = contents;
            }
        }
        let [strings, bytes, lists] =
            [Table::Strings, Table::Bytes, Table::Lists].map(|t| Pool::new(tables[t as usize]));
        Ok(Reader {
            tables,
            strings,
            bytes,
            lists,
        })
    }

    pub fn has_stage_tables(&self) -> bool {
        self.tables[Table::SignatureElements as usize..]
            .iter()
            .any(|table| !table.data.is_empty())
    }

    pub fn records(&self, table: Table) -> Result<Vec<Region<'a>>> {
        let mut table = self.tables[table as usize];
        let [count, size] = if table.data.is_empty() {
            [0, 0]
        } else {
            table.words()?
        };
        table.records(count, size)
    }

    /// The first words of one record.
    pub fn record<const N: usize>(&self, table: Table, number: u32) -> Result<[u32; N]> {
        let mut table = self.tables[table as usize];
        let [_, size] = table.words()?;
        table
            .after(u64::from(number) * u64::from(size))?
            .take(size.into())?
            .words()
    }

    pub fn list(&self, at: u32) -> Result<Vec<u32>> {
        if at == NOTHING {
            return Ok(Vec::new());
        }
        let count = self.lists.slice(u64::from(at) * 4, 4)?.word()?;
        self.lists
            .slice(u64::from(at) * 4 + 4, u64::from(count) * 4)?
            .word_list(count)
    }

    pub fn strings_at(&self, offsets: &[u32]) -> Result<Vec<String>> {
        offsets
            .iter()
            .map(|&offset| self.strings.string(offset))
            .collect()
    }
}
