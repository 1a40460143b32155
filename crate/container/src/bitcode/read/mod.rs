//! Reads LLVM 3.7 bitcode, as DXC, LLVM's DirectX back end and our writer make it.
//!
//! Debug information is passed over. The spans of the module that results are byte offsets in the
//! file.

mod attributes;
mod constants;
mod function;
mod instruction;
mod metadata;
mod types;

use rustc_hash::FxHashMap;

use super::codes::{self, block, module, symbol};
use super::stream::{Entry, MAGIC, Record, StreamReader};
use ir::*;
use source::limits;
use source::{Code, Diagnostic, Error, Result, Span};

/// Larger bitcode is skimmed first. Less holds too few instructions to take long.
const SKIMMED_BYTES: usize = 1 << 19;

struct Reader<'a> {
    stream: StreamReader<'a>,
    module: Module,
    /// The rest are tables by the numbers that records use.
    types: Vec<TypeId>,
    values: Vec<Value>,
    /// A group is a slot and its set. Groups and lists both carry about how many bytes of text they
    /// are.
    attribute_groups: FxHashMap<u64, (usize, AttrSetId, u64)>,
    attribute_lists: Vec<(AttrListId, u64)>,
    /// `None` for debug information.
    nodes: Vec<Option<MdId>>,
    kinds: FxHashMap<u64, Symbol>,
    sections: Vec<Symbol>,
    /// The functions whose bodies are yet to come, the next one last once the first has come.
    undefined: Vec<FuncId>,
    /// Globals with the value numbers of their initializers.
    uninitialized: Vec<(GlobalId, u64)>,
    /// By type and by constant.
    type_extents: Vec<Extent>,
    constant_extents: Vec<Extent>,
    /// How much more text the module may stand for.
    budget: u64,
}

/// The size of a type or constant as text. Bitcode shares parts by number, so a few records can
/// stand for more than any walk over them would finish.
#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u32,
    bytes: u64,
}

impl Extent {
    /// That of something made of `parts`.
    fn around(parts: &mut dyn Iterator<Item = Extent>) -> Extent {
        parts.fold(Extent { depth: 1, bytes: 4 }, |whole, part| Extent {
            depth: whole.depth.max(part.depth + 1),
            bytes: whole.bytes.saturating_add(part.bytes),
        })
    }

    /// Keeps it in `table`, unless it is past a limit.
    fn keep(self, table: &mut Vec<Extent>, index: usize, record: &Record) -> Result<()> {
        if self.depth > limits::NESTING || self.bytes > limits::PRINTED_BYTES as u64 {
            return Err(record.past_limit("a type or constant is deeper or larger than the limit"));
        }
        table.resize(table.len().max(index + 1), Extent::default());
        table[index] = self;
        Ok(())
    }
}

/// A verified module from `bytes`, which stand at `base` in their file.
pub fn read(bytes: &[u8], base: usize) -> Result<Module> {
    let mut reader = Reader {
        stream: StreamReader::new(bytes, base),
        module: Module::default(),
        types: Vec::new(),
        values: Vec::new(),
        attribute_groups: FxHashMap::default(),
        attribute_lists: vec![(AttrListId::EMPTY, 0)],
        nodes: Vec::new(),
        kinds: FxHashMap::default(),
        sections: Vec::new(),
        undefined: Vec::new(),
        uninitialized: Vec::new(),
        type_extents: Vec::new(),
        constant_extents: Vec::new(),
        budget: limits::PRINTED_BYTES as u64,
    };
    reader.module.has_typed_pointers = true;
    let refuse = |message| {
        Err(Diagnostic::error(Code::Bitcode, message)
            .at_byte(base)
            .into())
    };
    if !bytes.starts_with(&MAGIC) {
        return refuse("the bitcode does not start with BC 0xC0 0xDE");
    }
    if bytes.len() > SKIMMED_BYTES
        && let Err(error) = skim(StreamReader::new(bytes, base))
        && error
            .diagnostics()
            .iter()
            .any(|diagnostic| diagnostic.code == "limit")
    {
        return Err(error);
    }
    match reader.stream.next(&mut Record::default())? {
        Entry::Block(block::MODULE) => reader.read_module()?,
        Entry::Block(block::IDENTIFICATION) => return Err(too_new(base)),
        _ => return refuse("the bitcode does not start with a module"),
    }
    let mut module = reader.module;
    module
        .lay_out()
        .and_then(|()| ir::verify(&module))
        .map_err(|error| error.at_bytes(base))?;
    Ok(module)
}

/// Passes over the instructions, which meets the limit on numbers in a fraction of the time that
/// building them takes.
fn skim(mut stream: StreamReader) -> Result<()> {
    let (mut record, mut depth) = (Record::default(), 0);
    loop {
        match (stream.next(&mut record)?, depth) {
            (Entry::Block(block::MODULE), 0) | (Entry::Block(block::FUNCTION), 1) => {
                stream.enter()?;
                depth += 1;
            }
            (_, 0) | (Entry::End, 1) => return Ok(()),
            (Entry::End, _) => depth -= 1,
            (Entry::Block(_), _) => stream.skip(),
            (Entry::Record, _) => {}
        }
    }
}

fn too_new(offset: usize) -> Error {
    let error = Diagnostic::error(
        Code::Bitcode,
        "this bitcode is from a newer LLVM than 3.7, so it is not DXIL",
    );
    error
        .at_byte(offset)
        .help("turn it into text with llvm-dis, and compile that")
        .into()
}

fn span_of(record: &Record) -> Span {
    Span::new(record.offset, record.offset + 1)
}

fn alignment(record: &Record, number: u64) -> Result<Align> {
    let known = number <= codes::LARGEST_ALIGNMENT.into();
    if known {
        Ok(Align(number as u8))
    } else {
        Err(record.unknown("alignment", number))
    }
}

fn address_space(record: &Record, number: u64) -> Result<u32> {
    if number <= MOST_ADDRESS_SPACE {
        Ok(number as u32)
    } else {
        Err(record.unknown("address space", number))
    }
}

/// The member of a keyword enum that the next operand names.
fn keyword<T>(record: &mut Record, what: &str, from_number: fn(u64) -> Option<T>) -> Result<T> {
    let number = record.take()?;
    from_number(number).ok_or_else(|| record.unknown(what, number))
}

impl Reader<'_> {
    fn read_module(&mut self) -> Result<()> {
        let (mut record, mut is_in_bodies) = (Record::default(), false);
        self.stream.enter()?;
        loop {
            match self.stream.next(&mut record)? {
                Entry::Record => self.module_record(&mut record)?,
                Entry::Block(block::TYPES) => self.read_types()?,
                Entry::Block(block::ATTRIBUTE_GROUPS) => self.read_attribute_groups()?,
                Entry::Block(block::ATTRIBUTE_LISTS) => self.read_attribute_lists()?,
                Entry::Block(block::CONSTANTS) => self.read_constants()?,
                Entry::Block(block::METADATA) => self.read_metadata()?,
                Entry::Block(block::SYMBOLS) => self.read_symbols(None)?,
                Entry::Block(block::FUNCTION) => {
                    if !std::mem::replace(&mut is_in_bodies, true) {
                        self.undefined.reverse();
                    }
                    let function = self
                        .undefined
                        .pop()
                        .ok_or_else(|| record.error("a body has no function"))?;
                    self.read_body(function)?;
                }
                Entry::Block(_) => self.stream.skip(),
                Entry::End => return self.finish_module(&record),
            }
        }
    }

    fn module_record(&mut self, record: &mut Record) -> Result<()> {
        let text = |record: &Record| Some(String::from_utf8_lossy(&record.text()).into_owned());
        match record.code {
            module::VERSION => match record.take()? {
                codes::RELATIVE_OPERANDS => {}
                0 => {
                    return Err(record
                        .error("this bitcode is from an older LLVM than 3.7, so it is not DXIL"));
                }
                _ => return Err(too_new(record.offset)),
            },
            module::TRIPLE => {
                (self.module.triple, self.module.triple_span) = (text(record), span_of(record))
            }
            module::DATA_LAYOUT => self.module.data_layout = text(record),
            module::SECTION => self
                .sections
                .push(self.module.symbols.intern(record.text())),
            module::GLOBAL => self.read_global(record)?,
            module::FUNCTION => self.read_declaration(record)?,
            module::ALIAS => {
                return Err(record.error("the module has an alias, which DXIL does not allow"));
            }
            _ => {}
        }
        self.check_counts(record)
    }

    fn check_counts(&self, record: &Record) -> Result<()> {
        self.module
            .check_counts()
            .map_err(|error| error.at_byte(record.offset).into())
    }

    /// Reads the alignment, section and visibility. `unnamed_addr` is two operands further.
    fn read_header(&mut self, record: &mut Record, linkage: u64) -> Result<Header> {
        // Before comdats, the weak and linkonce kinds had other numbers.
        let renumbered = [(1, 16), (4, 18), (10, 17), (11, 19)]
            .iter()
            .find(|pair| pair.0 == linkage);
        let linkage = Linkage::from_number(renumbered.map_or(linkage, |pair| pair.1))
            .unwrap_or(Linkage::External);
        let mut header = Header::new(Name::None, linkage);
        let (align, section) = (record.take()?, record.take()?);
        header.align = alignment(record, align)?;
        header.section = self
            .sections
            .get((section as usize).wrapping_sub(1))
            .copied();
        let visibility = record
            .optional()
            .and_then(Visibility::from_number)
            .filter(|_| !linkage.is_local());
        header.visibility = visibility.unwrap_or(Visibility::Default);
        header.unnamed_addr = record
            .rest()
            .get(1)
            .is_some_and(|&flag| flag == 1)
            .then_some(UnnamedAddr::Global);
        header.span = span_of(record);
        self.charge(
            record,
            header
                .section
                .map_or(0, |name| self.module.symbols.bytes(name).len() as u64),
        )?;
        Ok(header)
    }

    fn read_global(&mut self, record: &mut Record) -> Result<()> {
        let (stated, kind, initializer, linkage) = (
            self.ty(record)?,
            record.take()?,
            record.take()?,
            record.take()?,
        );
        let (ty, space) = match self.module.types[stated] {
            _ if kind & codes::GLOBAL_HAS_VALUE_TYPE != 0 => {
                (stated, address_space(record, kind >> 2)?)
            }
            Type::Pointer {
                pointee: Some(pointee),
                space,
            } => (pointee, space),
            _ => return Err(record.error("a global's address is not a pointer")),
        };
        let mut global = Global::new(self.read_header(record, linkage)?, ty, space, None);
        if initializer == 0
            && !matches!(
                global.header.linkage,
                Linkage::External | Linkage::ExternWeak
            )
        {
            return Err(record.error("a global that is not external has no initializer"));
        } else if initializer != 0 && global.header.linkage == Linkage::ExternWeak {
            return Err(record.error("a global that is extern_weak has an initializer"));
        }
        let is_set = |index: usize| record.rest().get(index).is_some_and(|&flag| flag != 0);
        (
            global.is_constant,
            global.is_thread_local,
            global.is_externally_initialized,
        ) = (kind & 1 != 0, is_set(0), is_set(2));
        let id = self.module.add_global(global);
        self.uninitialized
            .extend(initializer.checked_sub(1).map(|number| (id, number)));
        let address = self.module.global_address(id);
        self.add_address(address, ty, record)
    }

    fn read_declaration(&mut self, record: &mut Record) -> Result<()> {
        let stated = self.ty(record)?;
        let ty = self.module.types.pointee(stated).unwrap_or(stated);
        if !matches!(self.module.types[ty], Type::Function { .. }) {
            return Err(record.error("a function's type is not a function type"));
        }
        let (convention, is_declaration, linkage) =
            (record.take()? as u16, record.take()? != 0, record.take()?);
        let attributes = self.attribute_list(record)?;
        let header = self.read_header(record, linkage)?;
        let id = self.module.add_function(Function {
            convention,
            attributes,
            ..Function::new(header, ty)
        });
        self.undefined.extend((!is_declaration).then_some(id));
        let address = self.module.function_address(id);
        self.add_address(address, ty, record)
    }

    fn add_address(&mut self, address: ConstId, pointee: TypeId, record: &Record) -> Result<()> {
        self.values.push(address.into());
        Extent {
            depth: 0,
            ..self.type_extent(pointee)
        }
        .keep(&mut self.constant_extents, address.index(), record)
    }

    /// The names of globals and functions, or those of a body's values and blocks.
    fn read_symbols(&mut self, mut locals: Option<(&mut Body, &[BlockId])>) -> Result<()> {
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            let named = match (record.code, &locals) {
                (symbol::VALUE, _) => record.pick(&self.values, "value")?,
                (symbol::BLOCK, Some((_, blocks))) => record.pick(blocks, "block")?.into(),
                _ => continue,
            };
            let length = record.rest().len() as u64;
            let name = if length == 0 {
                continue;
            } else {
                Name::Text(self.module.symbols.intern(record.text()))
            };
            if let Some((body, _)) = &mut locals {
                self.charge(&record, length * body.uses(named).count() as u64)?;
                match named.kind() {
                    ValueKind::Inst(inst) => body.set_name(inst, name),
                    ValueKind::Arg(arg) => body[arg].name = name,
                    ValueKind::Block(block) => body[block].name = name,
                    _ => {}
                }
            } else if let (Some(item), Some(address)) = (self.item(named), named.as_const()) {
                self.module.rename(item, name);
                self.constant_extents[address.index()].bytes += length;
            }
        }
        Ok(())
    }

    fn item(&self, address: Value) -> Option<Item> {
        self.module
            .as_global(address)
            .map(Item::Global)
            .or(self.module.as_function(address).map(Item::Function))
    }

    fn finish_module(&mut self, end: &Record) -> Result<()> {
        if !self.undefined.is_empty() {
            return Err(end.error("a function that is defined has no body"));
        }
        for (global, number) in std::mem::take(&mut self.uninitialized) {
            self.module.globals[global].initializer = Some(self.constant_at(number, end)?);
        }
        let items = self
            .module
            .globals
            .keys()
            .map(Item::Global)
            .chain(self.module.functions.keys().map(Item::Function));
        let unnamed: Vec<Item> = items
            .filter(|&item| self.module.header(item).name == Name::None)
            .collect();
        unnamed
            .into_iter()
            .zip(0..)
            .for_each(|(item, number)| self.module.rename(item, Name::Number(number)));
        for function in self.module.functions.keys() {
            if self.is_debug_intrinsic(function) {
                self.module.unread_debug_info = Some(self.module.functions[function].header.span);
                self.module.remove_function(function);
            }
        }
        Ok(())
    }

    fn is_debug_intrinsic(&self, function: FuncId) -> bool {
        let name = self.module.functions[function].header.name.symbol();
        name.is_some_and(|name| self.module.symbols.bytes(name).starts_with(b"llvm.dbg."))
    }

    /// Counts `bytes` of text against their limit.
    fn charge(&mut self, record: &Record, bytes: u64) -> Result<()> {
        let left = self.budget.checked_sub(bytes);
        self.budget = left
            .ok_or_else(|| record.past_limit("the module stands for more text than the limit"))?;
        Ok(())
    }
}
