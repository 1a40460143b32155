//! The module's block, with the records of its globals and functions.

use ir::{
    ConstId, Function, Global, Header, Linkage, Module, Name, Type, TypeId, UnnamedAddr, Visibility,
};
use source::{Code, Diagnostic, Error, Result};

use super::budget::Extent;
use super::operands::{address_space, alignment};
use super::reader::Reader;
use crate::bitcode::codes::{self, block};
use crate::bitcode::stream::{Entry, MAGIC, Record};

/// A verified module from `bytes`, which stand at `base` in their file.
pub fn read(bytes: &[u8], base: usize) -> Result<Module> {
    let error = |message| Diagnostic::error(Code::Bitcode, message).at_byte(base);
    if !bytes.starts_with(&MAGIC) {
        return Err(error("the bitcode does not start with BC 0xC0 0xDE").into());
    }
    let mut reader = Reader::new(bytes, base);
    match reader.stream.next(&mut Record::default())? {
        Entry::Block(block::MODULE) => reader.read_module()?,
        Entry::Block(block::IDENTIFICATION) => return Err(too_new(base)),
        _ => return Err(error("the bitcode does not start with a module").into()),
    }
    let mut module = reader.module;
    module.lay_out().map_err(|error| error.at_bytes(base))?;
    ir::verify(&module).map_err(|error| error.at_bytes(base))?;
    Ok(module)
}

fn too_new(offset: usize) -> Error {
    let message = "this bitcode is from a newer LLVM than 3.7, so it is not DXIL";
    Diagnostic::error(Code::Bitcode, message)
        .at_byte(offset)
        .help("turn it into text with llvm-dis, and compile that")
        .into()
}

fn check_version(record: &mut Record) -> Result<()> {
    match record.take()? {
        codes::RELATIVE_OPERANDS => Ok(()),
        0 => Err(record.error("this bitcode is from an older LLVM than 3.7, so it is not DXIL")),
        _ => Err(too_new(record.offset)),
    }
}

/// As LLVM does, this takes an unknown linkage for `external`.
fn take_linkage(record: &mut Record) -> Result<Linkage> {
    // Before comdats, `weak`, `linkonce` and their `_odr` kinds had other numbers.
    let number = match record.take()? {
        1 => 16,
        4 => 18,
        10 => 17,
        11 => 19,
        number => number,
    };
    Ok(Linkage::from_number(number).unwrap_or(Linkage::External))
}

impl Reader<'_> {
    fn read_module(&mut self) -> Result<()> {
        let mut record = Record::default();
        self.stream.enter()?;
        loop {
            match self.stream.next(&mut record)? {
                Entry::Record => self.read_module_record(&mut record)?,
                Entry::Block(block::TYPES) => self.read_types()?,
                Entry::Block(block::ATTRIBUTE_GROUPS) => self.read_attribute_groups()?,
                Entry::Block(block::ATTRIBUTE_LISTS) => self.read_attribute_lists()?,
                Entry::Block(block::CONSTANTS) => self.read_constants()?,
                Entry::Block(block::METADATA) => self.read_metadata()?,
                Entry::Block(block::SYMBOLS) => self.read_module_symbols()?,
                Entry::Block(block::FUNCTION) => match self.awaiting_body.pop_front() {
                    Some(function) => self.read_body(function)?,
                    None => return Err(record.error("a body has no function")),
                },
                Entry::Block(_) => self.stream.skip(),
                Entry::End => return self.finish_module(&record),
            }
        }
    }

    fn read_module_record(&mut self, record: &mut Record) -> Result<()> {
        let text = |record: &Record| String::from_utf8_lossy(&record.text()).into_owned();
        match record.code {
            codes::module::VERSION => check_version(record)?,
            codes::module::TRIPLE => {
                self.module.triple = Some(text(record));
                self.module.triple_span = record.span();
            }
            codes::module::DATA_LAYOUT => self.module.data_layout = Some(text(record)),
            codes::module::SECTION => self
                .sections
                .push(self.module.symbols.intern(record.text())),
            codes::module::GLOBAL => self.read_global(record)?,
            codes::module::FUNCTION => self.read_declaration(record)?,
            codes::module::ALIAS => {
                return Err(record.error("the module has an alias, which DXIL does not allow"));
            }
            _ => {}
        }
        self.check_counts(record)
    }

    /// Takes the alignment, the section and the visibility.
    fn take_header(&mut self, record: &mut Record, linkage: Linkage) -> Result<Header> {
        let mut header = Header::new(Name::None, linkage);
        header.span = record.span();
        let align = record.take()?;
        header.align = alignment(record, align)?;
        // Sections count from 1.
        let section = (record.take()? as usize).wrapping_sub(1);
        if let Some(&name) = self.sections.get(section) {
            self.charge_symbol(record, name)?;
            header.section = Some(name);
        }
        if let Some(visibility) = record.take_optional().and_then(Visibility::from_number)
            && !linkage.is_local()
        {
            header.visibility = visibility;
        }
        // In a global's record and a function's alike, one operand lies before `unnamed_addr`.
        if record.rest().get(1) == Some(&1) {
            header.unnamed_addr = Some(UnnamedAddr::Global);
        }
        Ok(header)
    }

    fn read_global(&mut self, record: &mut Record) -> Result<()> {
        let stated = self.take_type(record)?;
        let kind = record.take()?;
        let initializer = record.take()?.checked_sub(1);
        let linkage = take_linkage(record)?;
        let (ty, space) = if kind & codes::global::HAS_VALUE_TYPE != 0 {
            (
                stated,
                address_space(record, kind >> codes::global::ADDRESS_SPACE_SHIFT)?,
            )
        } else if let Type::Pointer {
            pointee: Some(pointee),
            space,
        } = self.module.types[stated]
        {
            (pointee, space)
        } else {
            return Err(record.error("a global's address is not a pointer"));
        };
        let header = self.take_header(record, linkage)?;
        if initializer.is_none() && !matches!(linkage, Linkage::External | Linkage::ExternWeak) {
            return Err(record.error("a global that is not external has no initializer"));
        }
        if initializer.is_some() && linkage == Linkage::ExternWeak {
            return Err(record.error("a global that is extern_weak has an initializer"));
        }

        let mut global = Global::new(header, ty, space, None);
        global.is_constant = kind & codes::global::IS_CONSTANT != 0;
        global.is_thread_local = record.take_optional().unwrap_or(0) != 0;
        let _unnamed_addr = record.take_optional();
        global.is_externally_initialized = record.take_optional().unwrap_or(0) != 0;
        let id = self.module.add_global(global);
        if let Some(number) = initializer {
            self.awaiting_initializer.push((id, number));
        }
        let address = self.module.global_address(id);
        self.add_address(record, address, ty)
    }

    fn read_declaration(&mut self, record: &mut Record) -> Result<()> {
        let stated = self.take_type(record)?;
        let ty = self.module.types.pointee(stated).unwrap_or(stated);
        if !matches!(self.module.types[ty], Type::Function { .. }) {
            return Err(record.error("a function's type is not a function type"));
        }
        let convention = record.take()? as u16;
        let is_declaration = record.take_bool()?;
        let linkage = take_linkage(record)?;
        let attributes = self.take_attribute_list(record)?;
        let header = self.take_header(record, linkage)?;
        let id = self.module.add_function(Function {
            convention,
            attributes,
            ..Function::new(header, ty)
        });
        if !is_declaration {
            self.awaiting_body.push_back(id);
        }
        let address = self.module.function_address(id);
        self.add_address(record, address, ty)
    }

    /// Gives the address of a global or function the next value number.
    fn add_address(&mut self, record: &Record, address: ConstId, pointee: TypeId) -> Result<()> {
        self.values.push(address.into());
        let extent = Extent {
            depth: 0,
            bytes: self.type_extents[pointee].bytes,
        };
        self.constant_extents[address] = extent.within_limits(record)?;
        Ok(())
    }

    fn finish_module(&mut self, end: &Record) -> Result<()> {
        if !self.awaiting_body.is_empty() {
            return Err(end.error("a function that is defined has no body"));
        }
        for (global, number) in std::mem::take(&mut self.awaiting_initializer) {
            self.module.globals[global].initializer = Some(self.constant_at(end, number)?);
        }
        self.number_unnamed_items();
        Ok(())
    }
}
