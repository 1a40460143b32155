//! Globals and functions: first each header, which is all that a use needs, and later the rest.

use source::{Result, limits};

use super::attributes::{Before, Slots};
use super::state::Parser;
use crate::attribute::FUNCTION_SLOT;
use crate::body::Body;
use crate::ids::{AttrSetId, GlobalId, TypeId};
use crate::item::{Function, Global, Header, Item};
use crate::keyword::{Linkage, UnnamedAddr, Visibility};
use crate::symbol::Name;
use crate::text::lexer::Token;
use crate::types::Type;

const COMDAT_KINDS: &[&str] = &[
    "any",
    "exactmatch",
    "largest",
    "nodeduplicate",
    "noduplicates",
    "samesize",
];

/// These concern linkers and sanitizers only.
const IGNORED_WORDS: &[&str] = &[
    "dso_preemptable",
    "dllimport",
    "dllexport",
    "no_sanitize_address",
    "no_sanitize_hwaddress",
    "sanitize_memtag",
    "sanitize_address_dyninit",
];

/// What stands between the brackets of a function's header.
#[derive(Default)]
struct Parameters {
    /// It has an argument for each parameter, and nothing else yet.
    body: Body,
    is_variadic: bool,
}

impl Parser<'_> {
    /// `$name = comdat any`
    pub(super) fn comdat(&mut self) -> Result<()> {
        let name = self.name_symbol()?;
        self.expect(Token::Equals)?;
        self.expect_word("comdat")?;
        if !COMDAT_KINDS.contains(&self.word()) {
            return self.expected("a selection kind such as `any`");
        }
        let kind = self.module.symbols.intern(self.cursor.word());
        self.module.comdats.push((name, kind));
        self.advance();
        Ok(())
    }

    pub(super) fn item_header(&mut self) -> Result<Item> {
        if self.token == Token::Global {
            self.global_header()
        } else {
            self.function_header()
        }
    }

    /// Reads what follows a header.
    pub(super) fn item_contents(&mut self, item: Item) -> Result<()> {
        match item {
            Item::Global(global) => self.global_contents(global),
            Item::Function(function) => {
                let Some(body) = self.module.functions[function].body.take() else {
                    return Ok(());
                };
                let header = self.module.functions[function].header.span;
                self.module.functions[function].body = Some(self.function_body(body, header)?);
                Ok(())
            }
        }
    }

    /// The words from linkage to DLL storage. Without a linkage it gives `None`.
    fn header_prefix(&mut self, header: &mut Header) -> Option<Linkage> {
        let linkage = self.eat_keyword(Linkage::from_text);
        header.linkage = linkage.unwrap_or(Linkage::External);
        loop {
            if let Some(visibility) = self.eat_keyword(Visibility::from_text) {
                header.visibility = visibility;
            } else if self.eat_word("dso_local") {
                header.is_dso_local = true;
            } else if !self.eat_ignored_word() {
                return linkage;
            }
        }
    }

    fn eat_ignored_word(&mut self) -> bool {
        IGNORED_WORDS.contains(&self.word()) && self.eat(Token::Word)
    }

    /// One of the properties that follow a global's value or a function's parameters. It says
    /// whether there was one.
    fn header_property(&mut self, header: &mut Header) -> Result<bool> {
        if self.eat_word("align") {
            header.align = self.alignment()?;
        } else if self.eat_word("section") {
            header.section = Some(self.string_symbol()?);
        } else if self.eat_word("partition") || self.eat_word("code_model") {
            self.string()?;
        } else if self.eat_word("comdat") {
            header.comdat = header.name.symbol();
            if self.eat(Token::OpenParen) {
                if self.token != Token::Comdat {
                    return self.expected("a `$name`");
                }
                header.comdat = Some(self.name_symbol()?);
                self.expect(Token::CloseParen)?;
            }
        } else {
            return Ok(self.eat_ignored_word());
        }
        Ok(true)
    }

    fn item_name(&mut self) -> Result<Name> {
        if self.token != Token::Global {
            return self.expected(Token::Global.description());
        }
        let span = self.span();
        let name = self.name()?;
        match self.items.get(&name) {
            Some(&first) => self.redefined(span, self.module.header(first).span),
            None => Ok(name),
        }
    }

    fn global_header(&mut self) -> Result<Item> {
        let start = self.start;
        let name = self.item_name()?;
        let mut global = Global::new(Header::new(name, Linkage::External), TypeId::VOID, 0, None);
        self.expect(Token::Equals)?;
        let stated_linkage = self.header_prefix(&mut global.header);
        let is_declaration = matches!(
            stated_linkage,
            Some(Linkage::External | Linkage::ExternWeak)
        );
        global.is_thread_local = self.eat_word("thread_local");
        if global.is_thread_local && self.token == Token::OpenParen {
            self.bracketed_text()?;
        }
        global.header.unnamed_addr = self.eat_keyword(UnnamedAddr::from_text);
        global.space = self.address_space()?.unwrap_or(0);
        global.is_externally_initialized = self.eat_word("externally_initialized");
        match self.word() {
            "alias" | "ifunc" => return self.unsupported("aliases"),
            "constant" => global.is_constant = true,
            "global" => {}
            _ => return self.expected("`global` or `constant`"),
        }
        self.advance();
        global.ty = self.ty()?;
        if !is_declaration {
            // This placeholder tells `global_contents` to read an initializer.
            global.initializer = Some(self.module.const_i32(0));
        }
        global.header.span = self.span_from(start);
        let item = Item::Global(self.module.add_global(global));
        self.items.insert(name, item);
        Ok(item)
    }

    fn global_contents(&mut self, id: GlobalId) -> Result<()> {
        let mut global = self.module.globals[id].clone();
        if global.initializer.is_some() {
            global.initializer = Some(self.constant(global.ty)?);
        }
        let mut attachments = Vec::new();
        while self.eat(Token::Comma) {
            if self.token == Token::MetadataName {
                attachments.push(self.attachment()?);
            } else if !self.header_property(&mut global.header)? {
                return self.expected("`align`, `section`, `comdat` or metadata");
            }
        }
        if matches!(self.token, Token::AttributeGroup | Token::String) {
            global.attributes = self.attributes(Before::Trailer)?;
        }
        global.header.attachments = self.module.attachments.intern(attachments.into());
        self.module.globals[id] = global;
        Ok(())
    }

    fn function_header(&mut self) -> Result<Item> {
        let start = self.start;
        let is_definition = self.word() == "define";
        self.advance();
        let mut attachments = Vec::new();
        while self.token == Token::MetadataName {
            attachments.push(self.attachment()?);
        }
        let mut header = Header::new(Name::None, Linkage::External);
        self.header_prefix(&mut header);
        let convention = self.calling_convention()?;
        let mut slots = self.result_attributes()?;
        let result = self.ty()?;
        let name = self.item_name()?;
        header.name = name;
        header.span = self.span_from(start);

        let Parameters { body, is_variadic } = self.parameters(&mut slots)?;
        slots[FUNCTION_SLOT] = self.function_trailer(&mut header, is_definition)?;
        while is_definition && self.token == Token::MetadataName {
            attachments.push(self.attachment()?);
        }
        header.attachments = self.module.attachments.intern(attachments.into());

        let parameters = body.args.values().map(|arg| arg.ty).collect();
        let function = Function {
            header,
            ty: self.module.types.intern(Type::Function {
                result,
                parameters,
                is_variadic,
            }),
            convention,
            attributes: self.module.attribute_list(&slots),
            body: is_definition.then_some(body),
            recognized: Default::default(),
        };
        let item = Item::Function(self.module.add_function(function));
        self.items.insert(name, item);
        Ok(item)
    }

    /// Reads the parameters in their brackets, and adds the attributes of each to `slots`.
    fn parameters(&mut self, slots: &mut Slots) -> Result<Parameters> {
        let mut parameters = Parameters::default();
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, &mut |parser| {
            parameters.is_variadic = parser.eat(Token::Ellipsis);
            if parameters.is_variadic {
                return Ok(());
            }
            let start = parser.start;
            let ty = parser.ty()?;
            slots.push(parser.attributes(Before::Value)?);
            let name = parser.optional_name(Token::Local)?;
            parameters.body.add_arg(ty, name);
            let count = parameters.body.args.len();
            parser.check_limit(
                start,
                count,
                limits::PARAMETERS,
                "parameters of one function",
            )
        })?;
        Ok(parameters)
    }

    /// Reads what follows a function's parameters, up to its metadata, and gives its attributes.
    fn function_trailer(&mut self, header: &mut Header, is_definition: bool) -> Result<AttrSetId> {
        header.unnamed_addr = self.eat_keyword(UnnamedAddr::from_text);
        self.address_space()?;
        // A bare word on the next line is more likely a misspelled `declare` than an attribute.
        let has_ended = !is_definition && self.starts_line() && self.token == Token::Word;
        let attributes = if has_ended {
            AttrSetId::EMPTY
        } else {
            self.attributes(Before::Trailer)?
        };
        while self.header_property(header)? {}
        if let word @ ("gc" | "prefix" | "prologue" | "personality") = self.word() {
            return self.unsupported(&format!("a function's `{word}`"));
        }
        Ok(attributes)
    }
}
