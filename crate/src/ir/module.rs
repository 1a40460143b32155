//! A module, with its globals and functions.

use rustc_hash::FxHashMap;

use super::arena::Interner;
use super::growth::Growth;
use super::layout::DataLayout;
use super::*;
use crate::diagnostic::{Result, Span, fail};
use crate::limits;

id!(GlobalId);
id!(FuncId);

/// What globals and functions have in common.
#[derive(Clone, Debug)]
pub struct Header {
    /// `Name::Text` or `Name::Number`. Change it through the module, which looks names up.
    pub name: Name,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub is_dso_local: bool,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub align: Align,
    pub section: Option<Symbol>,
    pub comdat: Option<Symbol>,
    pub attachments: AttachmentsId,
    pub span: Span,
    /// A removed one keeps its id, and is neither printed nor written.
    pub is_removed: bool,
}

impl Header {
    pub fn new(name: Name, linkage: Linkage) -> Header {
        Header {
            name,
            linkage,
            visibility: Visibility::Default,
            is_dso_local: false,
            unnamed_addr: None,
            align: Align::NONE,
            section: None,
            comdat: None,
            attachments: AttachmentsId::NONE,
            span: Span::NONE,
            is_removed: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Global {
    pub header: Header,
    /// The type of what it holds.
    pub ty: TypeId,
    pub space: u32,
    pub is_constant: bool,
    pub is_externally_initialized: bool,
    pub is_thread_local: bool,
    pub initializer: Option<ConstId>,
    pub attributes: AttrSetId,
}

impl Global {
    pub fn new(header: Header, ty: TypeId, space: u32, initializer: Option<ConstId>) -> Global {
        Global {
            header,
            ty,
            space,
            is_constant: false,
            is_externally_initialized: false,
            is_thread_local: false,
            initializer,
            attributes: AttrSetId::EMPTY,
        }
    }
}

#[derive(Clone)]
pub struct Function {
    pub header: Header,
    /// A `Type::Function`.
    pub ty: TypeId,
    pub convention: u16,
    pub attributes: AttrListId,
    /// `None` for a declaration. While a body is being edited, an empty one stands in for it.
    pub body: Option<Body>,
}

impl Function {
    pub fn new(header: Header, ty: TypeId) -> Function {
        Function { header, ty, convention: 0, attributes: AttrListId::EMPTY, body: None }
    }
}

/// What an `@name` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Global(GlobalId),
    Function(FuncId),
}

#[derive(Clone)]
pub struct Module {
    pub source_filename: Option<Symbol>,
    pub triple: Option<String>,
    pub triple_span: Span,
    /// Call [`Module::lay_out`] after changing it.
    pub data_layout: Option<String>,
    /// Whether this is LLVM 3.7's IR, in which every pointer has a pointee.
    pub has_typed_pointers: bool,
    /// Where the bitcode reader passed over debug information that the module declared or named.
    pub unread_debug_info: Option<Span>,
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
    pub globals: Arena<GlobalId, Global>,
    pub functions: Arena<FuncId, Function>,
    /// Lane numbers are asked for too often to hash each time.
    pub(super) small_i32s: [Option<ConstId>; 16],
    items: FxHashMap<Symbol, Item>,
    /// The last number that made a name unique.
    last_suffix: u32,
    pub(super) growth: Growth,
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
            unread_debug_info: None,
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
            globals: Arena::default(),
            functions: Arena::default(),
            small_i32s: [None; 16],
            items: FxHashMap::default(),
            last_suffix: 0,
            growth: Growth::default(),
        }
    }
}

impl Module {
    /// Gives every type its size under `data_layout`. Whatever reads a module calls it once the types are defined.
    pub fn lay_out(&mut self) -> Result<()> {
        self.lay_out_at(&|_| Span::NONE)
    }

    /// The same, for a reader that knows where each named struct is defined.
    pub fn lay_out_at(&mut self, definition: &dyn Fn(Symbol) -> Span) -> Result<()> {
        self.types.data_layout = DataLayout::parse(self.data_layout.as_deref().unwrap_or(""), &mut self.symbols);
        self.types.data_layout.vectors_are_arrays = self.has_typed_pointers;
        let Some(ty) = self.types.lay_out_all() else { return Ok(()) };
        let name = self.types.struct_name(ty).map_or("a type".into(), |name| format!("%{}", self.symbols.text(name)));
        let span = self.types.struct_name(ty).map_or(Span::NONE, definition);
        fail("limit", span, format!("{name} holds itself, or nests more than {} deep", limits::NESTING))
    }

    /// The type of a pointer to `pointee`, which is opaque unless the module has typed pointers.
    pub fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        self.types.pointer(self.has_typed_pointers.then_some(pointee), space)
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
        self.header_mut(item).name = self.claim_name(name, item);
    }

    fn claim_name(&mut self, name: Name, item: Item) -> Name {
        let Some(wanted) = name.symbol() else { return name };
        let mut symbol = wanted;
        while self.item(symbol).is_some_and(|holder| holder != item) {
            self.last_suffix += 1;
            let suffix = format!(".{}", self.last_suffix);
            symbol = self.symbols.intern([self.symbols.bytes(wanted), suffix.as_bytes()].concat());
        }
        self.items.insert(symbol, item);
        Name::Text(symbol)
    }

    /// The global or function of this name, unless it is removed.
    pub fn item(&self, name: Symbol) -> Option<Item> {
        let holds_name = |header: &Header| !header.is_removed && header.name == Name::Text(name);
        self.items.get(&name).copied().filter(|&item| holds_name(self.header(item)))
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
        if let Item::Global(global) = self.item(self.symbols.find(name)?)? { Some(global) } else { None }
    }

    pub fn find_function(&self, name: &str) -> Option<FuncId> {
        if let Item::Function(function) = self.item(self.symbols.find(name)?)? { Some(function) } else { None }
    }

    /// A name as a message shows it, without its `@` or `%`.
    pub fn name_text(&self, name: Name) -> std::borrow::Cow<'_, str> {
        match name {
            Name::Number(number) => number.to_string().into(),
            _ => name.symbol().map_or("".into(), |symbol| self.symbols.text(symbol)),
        }
    }

    pub fn function_name(&self, function: FuncId) -> std::borrow::Cow<'_, str> {
        self.name_text(self.functions[function].header.name)
    }

    pub fn global_name(&self, global: GlobalId) -> std::borrow::Cow<'_, str> {
        self.name_text(self.globals[global].header.name)
    }

    /// The function `name` if it has type `ty`, or else a new declaration with these attributes.
    pub fn declare(&mut self, name: &str, ty: TypeId, attributes: &[&str]) -> FuncId {
        self.find_function(name).filter(|&found| self.functions[found].ty == ty).unwrap_or_else(|| {
            let header = Header::new(Name::Text(self.symbols.intern(name)), Linkage::External);
            let attributes = self.function_attributes(attributes);
            self.add_function(Function { attributes, ..Function::new(header, ty) })
        })
    }

    /// The globals that are not removed.
    pub fn live_globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        self.globals.iter().filter(|(_, global)| !global.header.is_removed)
    }

    /// The functions that are not removed.
    pub fn live_functions(&self) -> impl Iterator<Item = (FuncId, &Function)> {
        self.functions.iter().filter(|(_, function)| !function.header.is_removed)
    }

    pub fn bodies(&self) -> impl Iterator<Item = (FuncId, &Body)> {
        self.live_functions().filter_map(|(id, function)| Some((id, function.body.as_ref()?)))
    }

    /// How many instructions were ever made in the functions that remain.
    pub fn inst_count(&self) -> usize {
        self.bodies().map(|(_, body)| body.inst_count()).sum()
    }

    /// Nothing may call it or take its address any more, metadata apart.
    pub fn remove_function(&mut self, function: FuncId) {
        self.functions[function].header.is_removed = true;
        self.functions[function].body = None;
    }

    /// Nothing may take its address any more, metadata apart.
    pub fn remove_global(&mut self, global: GlobalId) {
        self.globals[global].header.is_removed = true;
        self.globals[global].initializer = None;
    }

    /// Lends one function's body to `edit`, in a builder. A declaration is skipped.
    pub fn edit_body(&mut self, function: FuncId, edit: &mut dyn FnMut(&mut Builder) -> Result<()>) -> Result<()> {
        let Some(count) = self.functions[function].body.as_ref().map(Body::inst_count) else { return Ok(()) };
        let bounds = self.bounds(count);
        let mut body = self.functions[function].body.as_mut().map(std::mem::take).unwrap_or_default();
        let mut builder = Builder::new(self, &mut body, function, bounds);
        let result = edit(&mut builder).and_then(|()| builder.check_growth());
        builder.return_room();
        self.functions[function].body = Some(body);
        result
    }

    /// Lends each body in turn to `edit`, in a builder.
    pub fn edit_bodies(&mut self, edit: &mut dyn FnMut(&mut Builder) -> Result<()>) -> Result<()> {
        self.functions.ids().try_for_each(|function| self.edit_body(function, edit))
    }
}
