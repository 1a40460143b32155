//! The state of the writer, and how it refuses what it cannot write.

use ir::{Body, FuncId, Function, Global, GlobalId, Item, Module, Symbol};
use source::{Code, Diagnostic, Result, Span};

use super::abbreviations::ABBREVIATIONS;
use super::numbering::{AttributeNumbers, MetadataNumbers, TypeNumbers, ValueNumbers};
use super::view::View;
use crate::bitcode::stream::StreamWriter;

pub struct Writer<'a> {
    pub module: &'a Module,
    pub view: View<'a>,
    pub stream: StreamWriter,
    /// The operands of the record being built.
    pub record: Vec<u64>,
    /// The source of what is being written.
    pub span: Span,
    /// The first thing that could not be written. The writer goes on, and its output is discarded.
    fault: Option<Diagnostic>,
    pub types: TypeNumbers,
    pub attributes: AttributeNumbers,
    pub metadata: MetadataNumbers,
    pub values: ValueNumbers,
    pub sections: Vec<Symbol>,
    /// Whether some call passes a function's own value as metadata.
    pub wraps_values: bool,
}

impl<'a> Writer<'a> {
    pub fn new(module: &'a Module, view: View<'a>) -> Writer<'a> {
        Writer {
            module,
            view,
            stream: StreamWriter::new(ABBREVIATIONS),
            record: Vec::new(),
            span: Span::NONE,
            fault: None,
            types: TypeNumbers::default(),
            attributes: AttributeNumbers::default(),
            metadata: MetadataNumbers::default(),
            values: ValueNumbers::default(),
            sections: Vec::new(),
            wraps_values: false,
        }
    }

    /// The globals in the view.
    pub fn globals(&self) -> impl Iterator<Item = (GlobalId, &'a Global)> + use<'a> {
        let keeps = self.view.keeps;
        let globals = self.module.live_globals();
        globals.filter(move |&(id, _)| keeps(Item::Global(id)))
    }

    /// The functions in the view.
    pub fn functions(&self) -> impl Iterator<Item = (FuncId, &'a Function)> + use<'a> {
        let keeps = self.view.keeps;
        let functions = self.module.live_functions();
        functions.filter(move |&(id, _)| keeps(Item::Function(id)))
    }

    /// The bodies in the view.
    pub fn bodies(&self) -> impl Iterator<Item = (FuncId, &'a Body)> + use<'a> {
        let has_bodies = self.view.has_bodies;
        self.functions()
            .filter(move |_| has_bodies)
            .filter_map(|(id, function)| Some((id, function.body.as_ref()?)))
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        match self.fault {
            Some(fault) => Err(fault.into()),
            None => Ok(self.stream.finish()),
        }
    }

    /// Appends an operand to the record being built.
    pub fn push(&mut self, operand: impl Into<u64>) {
        self.record.push(operand.into());
    }

    /// Writes the record that has been built.
    pub fn emit(&mut self, code: u32) {
        self.stream.record(code, &self.record);
        self.record.clear();
    }

    pub fn fail(&mut self, diagnostic: Diagnostic) {
        self.fault.get_or_insert(diagnostic.at(self.span));
    }

    pub fn refuse(&mut self, what: &str) {
        let message = format!("{what} cannot be written as LLVM 3.7 bitcode, which DXIL is");
        self.fail(Diagnostic::error(Code::Bitcode, message));
    }
}
