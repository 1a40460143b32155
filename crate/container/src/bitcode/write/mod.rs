//! Writes a module with typed pointers as LLVM 3.7 bitcode, in the order that DXC does.
//!
//! Types, constants, attributes and metadata are numbered when they are first met, so only what is
//! reachable is written and the bytes do not depend on the module's history. Local names are left
//! out, as DXC leaves them out.

mod attributes;
mod check;
mod constants;
mod function;
mod metadata;
mod types;

use self::attributes::AttributeNumbers;
use self::metadata::MetadataNumbers;
use self::types::TypeNumbers;
use super::codes::{self, block, constant, inst, module, symbol};
use super::stream::Field::{Array, Fixed, Literal, Variable};
use super::stream::{Abbreviations, Field, StreamWriter};
use ir::{Function, Global, Header, Module, Symbol, TypeId, UnnamedAddr, Visibility};
use source::{Code, Diagnostic, Result, Span};

/// In a table of numbers: it has none yet.
const UNNUMBERED: u32 = u32::MAX;

const NUMBER: Field = Variable(6);

const fn code(code: u32) -> Field {
    Literal(code as u64)
}

/// The places of a function's commonest abbreviations in the table below.
const PLAIN_BINARY: u64 = 0;
const FLAGGED_BINARY: u64 = 1;
const PLAIN_CALL: u64 = 2;

#[rustfmt::skip]
const ABBREVIATIONS: Abbreviations = &[
    (block::TYPES, &[&[code(codes::ty::STRUCT_NAME), Array, Fixed(8)]]),
    (block::SYMBOLS, &[&[code(symbol::VALUE), Variable(8), Array, Fixed(8)]]),
    (block::METADATA, &[
        &[code(codes::metadata::STRING), Array, Fixed(8)],
        &[code(codes::metadata::NAME), Array, Fixed(8)],
        &[code(codes::metadata::KIND), Array, Fixed(7)],
    ]),
    (block::CONSTANTS, &[
        &[code(constant::SET_TYPE), NUMBER],
        &[code(constant::INTEGER), Variable(8)],
        &[code(constant::NULL)],
    ]),
    (block::FUNCTION, &[
        &[code(inst::BINARY), NUMBER, NUMBER, Fixed(4)],
        &[code(inst::BINARY), NUMBER, NUMBER, Fixed(4), Fixed(5)],
        &[code(inst::CALL), Literal(0), Literal(codes::CALL_HAS_TYPE), Array, NUMBER],
        &[code(inst::EXTRACT_VALUE), NUMBER, Fixed(3)],
        &[code(inst::CAST), NUMBER, NUMBER, Fixed(4)],
        &[code(inst::LOAD), NUMBER, NUMBER, Variable(4), Fixed(1)],
        &[code(inst::GEP), Fixed(1), NUMBER, Array, NUMBER],
    ]),
];

struct Writer<'a> {
    module: &'a Module,
    stream: StreamWriter,
    /// The operands of the record being built.
    record: Vec<u64>,
    /// The source of what is being written, and the first thing that could not be.
    span: Span,
    fault: Option<Diagnostic>,
    types: TypeNumbers,
    attributes: AttributeNumbers,
    metadata: MetadataNumbers,
    /// Globals, functions, constants, arguments and results share one sequence of value numbers.
    value_count: u32,
    global_numbers: Vec<u32>,
    function_numbers: Vec<u32>,
    constant_numbers: Vec<u32>,
    sections: Vec<Symbol>,
}

pub fn write(module: &Module) -> Result<Vec<u8>> {
    let mut writer = Writer {
        module,
        stream: StreamWriter::new(ABBREVIATIONS),
        record: Vec::new(),
        span: Span::NONE,
        fault: None,
        types: TypeNumbers::new(module),
        attributes: AttributeNumbers::new(module),
        metadata: MetadataNumbers::new(module),
        value_count: 0,
        global_numbers: vec![UNNUMBERED; module.globals.len()],
        function_numbers: vec![UNNUMBERED; module.functions.len()],
        constant_numbers: vec![UNNUMBERED; module.constants.len()],
        sections: Vec::new(),
    };
    writer.write_module();
    writer
        .fault
        .map_or(Ok(writer.stream.finish()), |fault| Err(fault.into()))
}

impl Writer<'_> {
    fn write_module(&mut self) {
        let module = self.module;
        self.stream.enter(block::MODULE);
        self.stream
            .record(module::VERSION, &[codes::RELATIVE_OPERANDS]);
        self.stream.define_abbreviations();
        let tables_go_here = self.stream.mark();

        for (code, text) in [
            (module::TRIPLE, &module.triple),
            (module::DATA_LAYOUT, &module.data_layout),
        ] {
            text.iter()
                .for_each(|text| self.stream.text_record(code, &[], text.as_bytes()));
        }
        module
            .live_globals()
            .for_each(|(id, _)| self.global_numbers[id.index()] = self.next_value());
        module
            .live_functions()
            .for_each(|(id, _)| self.function_numbers[id.index()] = self.next_value());
        let mut constants = Vec::new();
        for (_, global) in module.live_globals() {
            self.span = global.header.span;
            global
                .initializer
                .iter()
                .for_each(|&initializer| self.collect_constant(initializer, &mut constants));
        }
        self.number_metadata(&mut constants);
        self.number_constants(&mut constants);
        module
            .live_globals()
            .for_each(|(_, global)| self.write_global(global));
        module
            .live_functions()
            .for_each(|(_, function)| self.write_declaration(function));
        self.write_constants(&constants, false);
        self.write_metadata();
        self.write_symbols();
        module
            .bodies()
            .for_each(|(id, body)| self.write_body(&module.functions[id], body));

        // The tables come first, but only now is it known what they must hold.
        let rest = self.stream.cut(tables_go_here);
        self.write_attributes();
        self.write_types();
        self.stream.paste(&rest);
        self.stream.exit();
    }

    fn next_value(&mut self) -> u32 {
        self.value_count += 1;
        self.value_count - 1
    }

    fn emit(&mut self, code: u32) {
        self.stream.record(code, &self.record);
        self.record.clear();
    }

    #[cold]
    fn fail(&mut self, diagnostic: Diagnostic) {
        self.fault.get_or_insert(diagnostic.at(self.span));
    }

    #[cold]
    fn no_encoding(&mut self, what: &str) {
        let message = format!("{what} cannot be written as LLVM 3.7 bitcode, which DXIL is");
        self.fail(Diagnostic::error(Code::Bitcode, message));
    }

    /// The alignment and section of a global or function, whose address is a pointer to `pointee`.
    fn placement(&mut self, header: &Header, pointee: TypeId, space: u32) -> [u64; 2] {
        self.pointer_number(pointee, space);
        let section = header.section.map_or(0, |name| {
            if self.sections.last() != Some(&name) {
                self.sections.push(name);
                self.stream
                    .text_record(module::SECTION, &[], self.module.symbols.bytes(name));
            }
            self.sections.len() as u64
        });
        [header.align.0.min(codes::LARGEST_ALIGNMENT).into(), section]
    }

    fn write_global(&mut self, global: &Global) {
        let header = &global.header;
        self.span = header.span;
        let initializer = global.initializer.map_or(0, |initializer| {
            self.expect_type(
                "the initializer",
                self.module.constants[initializer].ty,
                global.ty,
            );
            u64::from(self.constant_numbers[initializer.index()]) + 1
        });
        let kind = u64::from(global.space) << 2
            | codes::GLOBAL_HAS_VALUE_TYPE
            | u64::from(global.is_constant);
        let (ty, [align, section]) = (
            self.type_number(global.ty),
            self.placement(header, global.ty, global.space),
        );
        self.record.extend([
            ty,
            kind,
            initializer,
            header.linkage.number().into(),
            align,
            section,
        ]);
        let is_unnamed = header.unnamed_addr == Some(UnnamedAddr::Global);
        let marks = [
            global.is_thread_local,
            is_unnamed,
            global.is_externally_initialized,
            false,
            false,
        ];
        if header.visibility != Visibility::Default || marks.contains(&true) {
            self.record.push(header.visibility.number().into());
            self.record.extend(marks.map(u64::from));
        }
        self.emit(module::GLOBAL);
    }

    fn write_declaration(&mut self, function: &Function) {
        let header = &function.header;
        self.span = header.span;
        let (ty, [align, section]) = (
            self.type_number(function.ty),
            self.placement(header, function.ty, 0),
        );
        let (linkage, attributes) = (
            header.linkage.number().into(),
            self.attribute_number(function.attributes),
        );
        self.record.extend([
            ty,
            function.convention.into(),
            function.body.is_none().into(),
            linkage,
            attributes,
        ]);
        let is_unnamed = header.unnamed_addr == Some(UnnamedAddr::Global);
        self.record.extend([
            align,
            section,
            header.visibility.number().into(),
            0,
            is_unnamed.into(),
            0,
            0,
            0,
            0,
            0,
        ]);
        self.emit(module::FUNCTION);
    }

    fn write_symbols(&mut self) {
        let module = self.module;
        let globals = module.live_globals().map(|(_, global)| &global.header);
        self.stream.enter(block::SYMBOLS);
        for (number, header) in globals
            .chain(
                module
                    .live_functions()
                    .map(|(_, function)| &function.header),
            )
            .enumerate()
        {
            if let Some(name) = header.name.symbol() {
                self.stream.text_record(
                    symbol::VALUE,
                    &[number as u64],
                    module.symbols.bytes(name),
                );
            }
        }
        self.stream.exit();
    }
}
