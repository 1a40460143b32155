//! Globals and functions: first each header, which is all that a use needs, and later the rest.

use super::attributes::{Before, Slots};
use super::*;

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
                self.module.functions[function].body = Some(self.function_body(body)?);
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
        if self.items.contains_key(&name) {
            self.redefined(span)
        } else {
            Ok(name)
        }
    }

    fn global_header(&mut self) -> Result<Item> {
        let start = self.start;
        let mut global = Global::new(
            Header::new(self.item_name()?, Linkage::External),
            TypeId::VOID,
            0,
            None,
        );
        self.expect(Token::Equals)?;
        let is_declaration = matches!(
            self.header_prefix(&mut global.header),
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
        // It stands in until the initializer is read.
        global.initializer = (!is_declaration).then(|| self.module.const_i32(0));
        global.header.span = self.span_from(start);
        let name = global.header.name;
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
        let (start, is_definition) = (self.start, self.word() == "define");
        self.advance();
        let mut attachments = Vec::new();
        while self.token == Token::MetadataName {
            attachments.push(self.attachment()?);
        }
        let mut header = Header::new(Name::None, Linkage::External);
        self.header_prefix(&mut header);
        let convention = self.calling_convention()?;
        let mut slots = Slots::from_slice(&[AttrSetId::EMPTY, self.attributes(Before::Type)?]);
        let result = self.ty()?;
        header.name = self.item_name()?;
        header.span = self.span_from(start);

        let (mut body, mut parameters, mut is_variadic) = (Body::default(), Vec::new(), false);
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, &mut |parser| {
            is_variadic = parser.eat(Token::Ellipsis);
            if !is_variadic {
                let ty = parser.ty()?;
                slots.push(parser.attributes(Before::Value)?);
                body.add_arg(
                    ty,
                    if parser.token == Token::Local {
                        parser.name()?
                    } else {
                        Name::None
                    },
                );
                parameters.push(ty);
            }
            Ok(())
        })?;
        header.unnamed_addr = self.eat_keyword(UnnamedAddr::from_text);
        self.address_space()?;
        // Bare words on the next line are more likely a misspelled `declare` than attributes.
        if is_definition || !self.starts_line() || self.token != Token::Word {
            slots[FUNCTION_SLOT] = self.attributes(Before::Trailer)?;
        }
        while self.header_property(&mut header)? {}
        if matches!(self.word(), "gc" | "prefix" | "prologue" | "personality") {
            return self.unsupported(&["a function's `", self.word(), "`"].concat());
        }
        while is_definition && self.token == Token::MetadataName {
            attachments.push(self.attachment()?);
        }

        header.attachments = self.module.attachments.intern(attachments.into());
        let ty = self.module.types.intern(Type::Function {
            result,
            parameters: parameters.into(),
            is_variadic,
        });
        let (name, attributes) = (header.name, self.module.attribute_list(&slots));
        let function = Function {
            header,
            ty,
            convention,
            attributes,
            body: is_definition.then_some(body),
        };
        let item = Item::Function(self.module.add_function(function));
        self.items.insert(name, item);
        Ok(item)
    }
}
