//! Globals, functions, comdats and attributes.

use std::mem;

use cranelift_entity::EntitySet;
use source::Span;

use super::names::LocalNames;
use super::state::Printer;
use crate::attribute::{
    Attribute, AttributeValue, FIRST_PARAMETER_SLOT, FUNCTION_SLOT, RETURN_SLOT,
};
use crate::ids::{ArgId, AttrListId, AttrSetId, FuncId, GlobalId};
use crate::instruction::Align;
use crate::item::{Function, Global, Header, Item};
use crate::keyword::{Linkage, UnnamedAddr, Visibility};
use crate::symbol::Name;
use crate::text::conventions::CONVENTIONS;

impl Printer<'_> {
    /// The comdats that a global or a function is in.
    pub(super) fn comdats(&mut self) {
        let module = self.module;
        let mut used = EntitySet::new();
        used.extend(
            module
                .live_globals()
                .filter_map(|(_, global)| global.header.comdat),
        );
        used.extend(
            module
                .live_functions()
                .filter_map(|(_, function)| function.header.comdat),
        );
        for &(name, kind) in &module.comdats {
            if used.contains(name) {
                self.section(true);
                self.text("$").name(name).text(" = comdat ").symbol(kind);
                self.end_line(Span::NONE);
            }
        }
    }

    pub(super) fn global(&mut self, id: GlobalId, global: &Global) {
        let header = &global.header;
        self.item_name(Item::Global(id)).text(" = ");
        self.text_if(
            global.initializer.is_none() && header.linkage == Linkage::External,
            "external ",
        );
        self.header_prefix(header)
            .text_if(global.is_thread_local, "thread_local ");
        if let Some(unnamed_addr) = self.unnamed_addr(header) {
            self.text(unnamed_addr).text(" ");
        }
        if global.space != 0 {
            self.text("addrspace(").number(global.space).text(") ");
        }
        self.text_if(global.is_externally_initialized, "externally_initialized ");
        let keyword = if global.is_constant {
            "constant "
        } else {
            "global "
        };
        self.text(keyword).ty(global.ty);
        if let Some(initializer) = global.initializer {
            self.text(" ").constant(initializer);
        }
        self.header_properties(header, ", ");
        if !self.is_legacy {
            self.attachments(header.attachments, ", ");
            self.group(global.attributes);
        }
        self.end_line(header.span);
    }

    pub(super) fn function(&mut self, id: FuncId, function: &Function) {
        let Function {
            ref header,
            ty,
            attributes,
            ..
        } = *function;
        self.section(true);
        self.attribute_comment(attributes, header.span);
        match &function.body {
            Some(body) => {
                self.locals = LocalNames::of(self.module, body, self.is_listing);
                self.text("define");
            }
            None => self.text("declare").attachments(header.attachments, " "),
        }
        let (result, _) = self.module.types.signature(ty);
        self.text(" ").header_prefix(header);
        self.convention(function.convention);
        self.attributes(attributes, RETURN_SLOT, "", " ").ty(result);
        self.text(" ").item_name(Item::Function(id));
        self.parameters(function);
        if let Some(unnamed_addr) = self.unnamed_addr(header) {
            self.text(" ").text(unnamed_addr);
        }
        self.group(self.slot(attributes, FUNCTION_SLOT));
        self.header_properties(header, " ");
        if let Some(body) = &function.body {
            self.attachments(header.attachments, " ");
            self.text(" {").end_line(header.span);
            self.body(body);
            self.text("}");
        }
        self.end_line(header.span);
    }

    fn parameters(&mut self, function: &Function) {
        let types = &self.module.types;
        let (_, parameters) = types.signature(function.ty);
        // LLVM 3.7 takes no number as a parameter's name.
        let shows_numbers = self.is_listing || !self.is_legacy;
        self.text("(");
        for (index, &parameter) in parameters.iter().enumerate() {
            self.comma(index).ty(parameter);
            self.attributes(function.attributes, FIRST_PARAMETER_SLOT + index, " ", "");
            let arg = ArgId::new(index).into();
            if function.body.is_some() && (shows_numbers || !self.locals.is_number(arg)) {
                self.text(" ").local(arg);
            }
        }
        if types.is_variadic(function.ty) {
            self.comma(parameters.len()).text("...");
        }
        self.text(")");
    }

    fn header_prefix(&mut self, header: &Header) -> &mut Self {
        if header.linkage != Linkage::External {
            self.text(header.linkage.text()).text(" ");
        }
        let is_visible = header.visibility == Visibility::Default;
        self.text_if(
            header.is_dso_local && is_visible && !header.linkage.is_local() && !self.is_legacy,
            "dso_local ",
        );
        if is_visible {
            self
        } else {
            self.text(header.visibility.text()).text(" ")
        }
    }

    fn unnamed_addr(&self, header: &Header) -> Option<&'static str> {
        header
            .unnamed_addr
            .filter(|&kind| kind == UnnamedAddr::Global || !self.is_legacy)
            .map(UnnamedAddr::text)
    }

    fn header_properties(&mut self, header: &Header, separator: &str) {
        if let Some(section) = header.section {
            self.text(separator).text("section ").string(section);
        }
        if let Some(comdat) = header.comdat {
            self.text(separator).text("comdat");
            if header.name != Name::Text(comdat) {
                self.text("($").name(comdat).text(")");
            }
        }
        self.text_if(header.align != Align::NONE, separator)
            .align("align ", header.align);
    }

    /// A calling convention and a space, unless it is the usual one.
    pub(super) fn convention(&mut self, number: u16) -> &mut Self {
        match CONVENTIONS.iter().find(|&&(_, known)| known == number) {
            _ if number == 0 => self,
            Some((name, _)) => self.text(name).text(" "),
            None => self.text("cc").number(number).text(" "),
        }
    }

    pub(super) fn slot(&self, list: AttrListId, slot: usize) -> AttrSetId {
        self.module.attribute_lists[list]
            .get(slot)
            .copied()
            .unwrap_or(AttrSetId::EMPTY)
    }

    /// A slot's attributes, each between `before` and `after`.
    pub(super) fn attributes(
        &mut self,
        list: AttrListId,
        slot: usize,
        before: &str,
        after: &str,
    ) -> &mut Self {
        for &attribute in self.module.attributes(list, slot) {
            self.text(before).attribute(attribute, false).text(after);
        }
        self
    }

    fn attribute(&mut self, Attribute { key, value }: Attribute, is_in_group: bool) -> &mut Self {
        let is = |word| self.module.symbols.is(key, word);
        match value {
            AttributeValue::None => self.symbol(key),
            AttributeValue::Int(int) if is_in_group && (is("align") || is("alignstack")) => {
                self.symbol(key).text("=").number(int)
            }
            AttributeValue::Int(int) if is("align") => self.text("align ").number(int),
            AttributeValue::Int(int) => self.symbol(key).text("(").number(int).text(")"),
            AttributeValue::Type(_) if self.is_legacy => self.symbol(key),
            AttributeValue::Type(ty) => self.symbol(key).text("(").ty(ty).text(")"),
            AttributeValue::Text(text) => self.symbol(key).text("(").symbol(text).text(")"),
            AttributeValue::String(Some(value)) if !self.module.symbols.is(value, "") => {
                self.string(key).text("=").string(value)
            }
            AttributeValue::String(_) => self.string(key),
        }
    }

    fn attribute_comment(&mut self, list: AttrListId, span: Span) {
        let attributes = self.module.attributes(list, FUNCTION_SLOT).iter();
        let mut keywords = attributes
            .filter(|found| !matches!(found.value, AttributeValue::String(_)))
            .peekable();
        if keywords.peek().is_some() {
            self.text("; Function Attrs:");
            for &keyword in keywords {
                self.text(" ").attribute(keyword, false);
            }
            self.end_line(span);
        }
    }

    /// The `N` of `#N`. The empty set has none.
    pub(super) fn group_number(&mut self, set: AttrSetId) -> Option<u32> {
        if set != AttrSetId::EMPTY && self.group_numbers[set].is_none() {
            // Groups are the first sets that the parser makes, so in a listing most keep the
            // source's numbers.
            let number = if self.is_listing {
                set.index() - 1
            } else {
                self.groups.len()
            };
            self.group_numbers[set] = Some(number as u32);
            self.groups.push(set);
        }
        self.group_numbers[set]
    }

    pub(super) fn group(&mut self, set: AttrSetId) {
        if let Some(number) = self.group_number(set) {
            self.text(" #").number(number);
        }
    }

    pub(super) fn attribute_groups(&mut self) {
        let mut groups = mem::take(&mut self.groups);
        groups.sort_by_key(|&set| self.group_numbers[set]);
        self.section(!groups.is_empty());
        for set in groups {
            self.text("attributes").group(set);
            self.text(" = {");
            for &attribute in &self.module.attribute_sets[set] {
                self.text(" ").attribute(attribute, true);
            }
            self.text(" }").end_line(Span::NONE);
        }
    }
}
