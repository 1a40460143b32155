//! The module's block: its globals and functions, and the order of the blocks inside it.

use ir::{Function, Global, Header, Linkage, Module, TypeId, UnnamedAddr, Visibility};
use source::Result;

use super::view::View;
use super::writer::Writer;
use crate::bitcode::codes::{self, block, symbol};

pub fn write(module: &Module) -> Result<Vec<u8>> {
    write_view(module, View::whole(module))
}

pub fn write_view(module: &Module, view: View) -> Result<Vec<u8>> {
    let mut writer = Writer::new(module, view);
    writer.stream.enter(block::MODULE);
    writer
        .stream
        .record(codes::module::VERSION, &[codes::RELATIVE_OPERANDS]);
    writer.stream.define_abbreviations();

    // The tables come first, but only the rest shows what they must hold.
    let tables_go_here = writer.stream.mark();
    writer.write_contents();
    let contents = writer.stream.cut(tables_go_here);
    writer.write_attributes();
    writer.write_types();
    writer.stream.paste(&contents);

    writer.stream.exit();
    writer.finish()
}

impl Writer<'_> {
    fn write_contents(&mut self) {
        let module = self.module;
        if let Some(triple) = &module.triple {
            self.stream
                .text_record(codes::module::TRIPLE, &[], triple.as_bytes());
        }
        if let Some(layout) = &module.data_layout {
            self.stream
                .text_record(codes::module::DATA_LAYOUT, &[], layout.as_bytes());
        }

        for (id, _) in self.globals() {
            self.values.globals[id] = Some(self.values.allocate());
        }
        for (id, _) in self.functions() {
            self.values.functions[id] = Some(self.values.allocate());
        }
        let mut constants = Vec::new();
        for (_, global) in self.globals() {
            self.span = global.header.span;
            if let Some(initializer) = global.initializer {
                self.collect_constant(initializer, &mut constants);
            }
        }
        self.number_metadata(&mut constants);
        self.number_constants(&mut constants);

        for (_, global) in self.globals() {
            self.write_global(global);
        }
        for (_, function) in self.functions() {
            self.write_declaration(function);
        }
        self.write_constants(&constants, false);
        self.write_metadata();
        self.write_attachment_kinds();
        self.write_symbols();
        for (id, body) in self.bodies() {
            self.write_body(&module.functions[id], body);
        }
    }

    /// Pushes the type of a global or function. Readers expect the type of its address in the table
    /// too.
    fn push_item_type(&mut self, ty: TypeId, space: u32) {
        self.push_type(ty);
        self.number_pointer(ty, space);
    }

    /// Pushes the number of the section, from 1, and writes its name first if that is new.
    fn push_section(&mut self, header: &Header) {
        let Some(name) = header.section else {
            self.record.push(0);
            return;
        };
        if self.sections.last() != Some(&name) {
            self.sections.push(name);
            let text = self.module.symbols.bytes(name);
            self.stream.text_record(codes::module::SECTION, &[], text);
        }
        self.push(self.sections.len() as u64);
    }

    fn write_global(&mut self, global: &Global) {
        let header = &global.header;
        self.span = header.span;
        let mut initializer_number = 0;
        if let Some(initializer) = global.initializer {
            let found = self.module.constants[initializer].ty;
            self.expect_type("the initializer", found, global.ty);
            initializer_number = self.values.of_constant(initializer) + 1;
        }
        let mut kind = u64::from(global.space) << codes::global::ADDRESS_SPACE_SHIFT;
        kind |= codes::global::HAS_VALUE_TYPE;
        if global.is_constant {
            kind |= codes::global::IS_CONSTANT;
        }

        self.push_item_type(global.ty, global.space);
        self.push(kind);
        self.push(initializer_number);
        self.push(header.linkage.number());
        self.push(codes::encode_alignment(header.align));
        self.push_section(header);
        let optional_operands = [
            global.is_thread_local.into(),
            has_unnamed_addr(header).into(),
            global.is_externally_initialized.into(),
            0, // DLL storage class
            0, // comdat
        ];
        if header.visibility != Visibility::Default || optional_operands != [0; 5] {
            self.push(header.visibility.number());
            self.record.extend_from_slice(&optional_operands);
        }
        self.emit(codes::module::GLOBAL);
    }

    fn write_declaration(&mut self, function: &Function) {
        let header = &function.header;
        self.span = header.span;
        self.push_item_type(function.ty, 0);
        self.push(function.convention);
        self.push(function.body.is_none() || !self.view.has_bodies);
        let linkage = if self.view.has_bodies {
            header.linkage
        } else {
            Linkage::External
        };
        self.push(linkage.number());
        self.push_attributes(function.attributes);
        self.push(codes::encode_alignment(header.align));
        self.push_section(header);
        self.push(header.visibility.number());
        // It has no garbage collector.
        self.record.push(0);
        self.push(has_unnamed_addr(header));
        // It has no prologue, DLL storage class, comdat, prefix or personality.
        self.record.extend([0; 5]);
        self.emit(codes::module::FUNCTION);
    }

    fn write_symbols(&mut self) {
        let module = self.module;
        let globals = self.globals().map(|(_, global)| &global.header);
        let functions = self.functions().map(|(_, function)| &function.header);
        self.stream.enter(block::SYMBOLS);
        for (number, header) in (0..).zip(globals.chain(functions)) {
            if let Some(name) = header.name.symbol() {
                self.stream
                    .text_record(symbol::VALUE, &[number], module.symbols.bytes(name));
            }
        }
        self.stream.exit();
    }
}

fn has_unnamed_addr(header: &Header) -> bool {
    header.unnamed_addr == Some(UnnamedAddr::Global)
}
