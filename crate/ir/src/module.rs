//! A module, with its globals and functions.

use std::borrow::Cow;

use cranelift_entity::{EntitySet, PrimaryMap};
use rustc_hash::FxHashMap;
use source::{Code, InlinedCalls, Result, Span, fail, limits};

use crate::attribute::Attribute;
use crate::body::Body;
use crate::budget::Budget;
use crate::constant::Constant;
use crate::data_layout::DataLayout;
use crate::debug::info::DebugInfo;
use crate::ids::{
    AttachmentsId, AttrListId, AttrSetId, CallSiteId, ConstId, FuncId, GlobalId, MdId, Symbol,
    TypeId,
};
use crate::instruction::CallSite;
use crate::interner::Interner;
use crate::item::{Function, Global, Header, Item};
use crate::keyword::Linkage;
use crate::metadata::{MetadataTable, NamedMetadata};
use crate::symbol::{Name, Symbols};
use crate::types::Types;
use crate::value::{Value, ValueKind};

#[derive(Clone)]
pub struct Module {
    pub source_filename: Option<Symbol>,
    pub triple: Option<String>,
    pub triple_span: Span,
    /// Call [`Module::lay_out`] after changing it.
    pub data_layout: Option<String>,
    /// Whether this is LLVM 3.7's IR, in which every pointer has a pointee.
    pub has_typed_pointers: bool,
    /// What [`lift`](crate::debug::lift) has moved out of the passes' sight.
    pub debug: DebugInfo,
    /// Whether floats are spelled as LLVM 23 spells them.
    pub has_new_float_spelling: bool,
    pub symbols: Symbols,
    pub types: Types,
    pub constants: Interner<ConstId, Constant>,
    pub attribute_sets: Interner<AttrSetId, Box<[Attribute]>>,
    pub attribute_lists: Interner<AttrListId, Box<[AttrSetId]>>,
    pub call_sites: Interner<CallSiteId, CallSite>,
    pub attachments: Interner<AttachmentsId, Box<[(Symbol, MdId)]>>,
    pub metadata: MetadataTable,
    pub named_metadata: Vec<NamedMetadata>,
    /// Each comdat's name and selection kind.
    pub comdats: Vec<(Symbol, Symbol)>,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub functions: PrimaryMap<FuncId, Function>,
    /// The calls that [`Span::inlined_at`] refers to.
    pub inlined_calls: InlinedCalls,
    pub budget: Budget,
    items: FxHashMap<Symbol, Item>,
    /// For a name that is taken, a number such that it and all lower ones are taken as suffixes
    /// too.
    taken_suffixes: FxHashMap<Symbol, u32>,
    /// How often a global or a function came, went or was renamed.
    item_edits: u64,
}

/// The state of a module's code. Two are equal only if no body changed, and no global or function
/// came or went, between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    item_edits: u64,
    body_edits: u64,
}

impl Body {
    #[inline]
    pub fn type_of(&self, module: &Module, value: Value) -> TypeId {
        match value.kind() {
            ValueKind::Inst(inst) => self[inst].ty,
            ValueKind::Const(constant) => module.constants[constant].ty,
            ValueKind::Arg(arg) => self[arg].ty,
            ValueKind::Block(_) => TypeId::LABEL,
            ValueKind::Metadata(_) => TypeId::METADATA,
        }
    }
}

impl Default for Module {
    fn default() -> Module {
        let mut symbols = Symbols::default();
        Module {
            source_filename: None,
            triple: None,
            triple_span: Span::NONE,
            data_layout: None,
            has_typed_pointers: false,
            debug: DebugInfo::default(),
            has_new_float_spelling: false,
            types: Types::new(&mut symbols),
            symbols,
            constants: Interner::default(),
            attribute_sets: Interner::starting_with(Box::default()),
            attribute_lists: Interner::starting_with(Box::default()),
            call_sites: Interner::starting_with(CallSite::default()),
            attachments: Interner::starting_with(Box::default()),
            metadata: MetadataTable::default(),
            named_metadata: Vec::new(),
            comdats: Vec::new(),
            globals: PrimaryMap::new(),
            functions: PrimaryMap::new(),
            inlined_calls: InlinedCalls::default(),
            budget: Budget::default(),
            items: FxHashMap::default(),
            taken_suffixes: FxHashMap::default(),
            item_edits: 0,
        }
    }
}

impl Module {
    /// Gives every type its size under `data_layout`. Whatever reads a module calls it once the
    /// types are defined.
    pub fn lay_out(&mut self) -> Result<()> {
        self.lay_out_at(&|_| Span::NONE)
    }

    /// Gives every type its size. A fault in a named struct is reported at its `definition`.
    pub fn lay_out_at(&mut self, definition: &dyn Fn(Symbol) -> Span) -> Result<()> {
        self.types.data_layout =
            DataLayout::parse(self.data_layout.as_deref().unwrap_or(""), &mut self.symbols);
        self.types.data_layout.vectors_are_arrays = self.has_typed_pointers;
        let Some(ty) = self.types.lay_out_all() else {
            return Ok(());
        };
        let (name, span) = match self.types.struct_name(ty) {
            Some(name) => (format!("%{}", self.symbols.text(name)), definition(name)),
            None => ("a type".into(), Span::NONE),
        };
        let depth = limits::NESTING;
        let message = format!("{name} holds itself, or nests more than {depth} deep");
        fail(Code::Limit, span, message)
    }

    /// The type of a pointer to `pointee`, which is opaque unless the module has typed pointers.
    pub fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        self.types
            .pointer(self.has_typed_pointers.then_some(pointee), space)
    }

    /// Adds a global. If its name is taken, it gets a number after it.
    pub fn add_global(&mut self, global: Global) -> GlobalId {
        let name = global.header.name;
        let id = self.globals.push(global);
        self.globals[id].header.name = self.claim_name(name, Item::Global(id));
        id
    }

    /// Adds a function. If its name is taken, it gets a number after it.
    pub fn add_function(&mut self, function: Function) -> FuncId {
        let name = function.header.name;
        let id = self.functions.push(function);
        self.functions[id].header.name = self.claim_name(name, Item::Function(id));
        id
    }

    pub fn rename(&mut self, item: Item, name: Name) {
        self.header_mut(item).name = Name::None;
        self.note_name_freed();
        self.header_mut(item).name = self.claim_name(name, item);
    }

    fn claim_name(&mut self, name: Name, item: Item) -> Name {
        self.item_edits += 1;
        let Some(wanted) = name.symbol() else {
            return name;
        };
        let mut symbol = wanted;
        while self.item(symbol).is_some_and(|holder| holder != item) {
            let suffix = self.taken_suffixes.entry(wanted).or_default();
            *suffix += 1;
            let suffix = format!(".{suffix}");
            symbol = self
                .symbols
                .intern([self.symbols.bytes(wanted), suffix.as_bytes()].concat());
        }
        self.items.insert(symbol, item);
        Name::Text(symbol)
    }

    /// A name gets the lowest suffix that is free, so that it does not depend on what the module
    /// once held.
    fn note_name_freed(&mut self) {
        self.item_edits += 1;
        self.taken_suffixes = FxHashMap::default();
    }

    /// The global or function of this name, unless it is removed.
    pub fn item(&self, name: Symbol) -> Option<Item> {
        let holds_name = |header: &Header| !header.is_removed && header.name == Name::Text(name);
        self.items
            .get(&name)
            .copied()
            .filter(|&item| holds_name(self.header(item)))
    }

    pub fn header(&self, item: Item) -> &Header {
        match item {
            Item::Global(global) => &self.globals[global].header,
            Item::Function(function) => &self.functions[function].header,
        }
    }

    pub fn header_mut(&mut self, item: Item) -> &mut Header {
        match item {
            Item::Global(global) => &mut self.globals[global].header,
            Item::Function(function) => &mut self.functions[function].header,
        }
    }

    pub fn find_global(&self, name: &str) -> Option<GlobalId> {
        if let Item::Global(global) = self.item(self.symbols.find(name)?)? {
            Some(global)
        } else {
            None
        }
    }

    pub fn find_function(&self, name: &str) -> Option<FuncId> {
        if let Item::Function(function) = self.item(self.symbols.find(name)?)? {
            Some(function)
        } else {
            None
        }
    }

    /// A name as a message shows it, without its `@` or `%`.
    pub fn name_text(&self, name: Name) -> Cow<'_, str> {
        match name {
            Name::Number(number) => number.to_string().into(),
            _ => name
                .symbol()
                .map_or("".into(), |symbol| self.symbols.text(symbol)),
        }
    }

    pub fn function_name(&self, function: FuncId) -> Cow<'_, str> {
        self.name_text(self.functions[function].header.name)
    }

    pub fn global_name(&self, global: GlobalId) -> Cow<'_, str> {
        self.name_text(self.globals[global].header.name)
    }

    /// The function `name` if it has type `ty`, or else a new declaration with these attributes.
    pub fn declare(&mut self, name: &str, ty: TypeId, attributes: &[&str]) -> FuncId {
        if let Some(found) = self.find_function(name)
            && self.functions[found].ty == ty
        {
            return found;
        }
        let header = Header::new(Name::Text(self.symbols.intern(name)), Linkage::External);
        let mut function = Function::new(header, ty);
        function.attributes = self.function_attributes(attributes);
        self.add_function(function)
    }

    /// The globals that are not removed.
    pub fn live_globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        self.globals
            .iter()
            .filter(|(_, global)| !global.header.is_removed)
    }

    /// The functions that are not removed.
    pub fn live_functions(&self) -> impl Iterator<Item = (FuncId, &Function)> {
        self.functions
            .iter()
            .filter(|(_, function)| !function.header.is_removed)
    }

    pub fn bodies(&self) -> impl Iterator<Item = (FuncId, &Body)> {
        self.live_functions()
            .filter_map(|(id, function)| Some((id, function.body.as_ref()?)))
    }

    /// How many instructions the functions have, with those that are erased but not yet compacted.
    pub fn inst_count(&self) -> usize {
        self.bodies().map(|(_, body)| body.inst_count()).sum()
    }

    /// Nothing may call it or take its address any more, metadata apart.
    pub fn remove_function(&mut self, function: FuncId) {
        self.functions[function].header.is_removed = true;
        self.functions[function].body = None;
        self.note_name_freed();
    }

    /// Nothing may take its address any more, metadata apart.
    pub fn remove_global(&mut self, global: GlobalId) {
        self.globals[global].header.is_removed = true;
        self.globals[global].initializer = None;
        self.note_name_freed();
    }

    /// The functions that some body calls.
    pub fn called_functions(&self) -> EntitySet<FuncId> {
        let mut called = EntitySet::new();
        for (_, body) in self.bodies() {
            called.extend(body.all_calls().map(|(_, callee)| callee));
        }
        called
    }

    pub fn revision(&self) -> Revision {
        let body_edits = self.bodies().map(|(_, body)| body.edits).sum();
        Revision {
            item_edits: self.item_edits,
            body_edits,
        }
    }
}
