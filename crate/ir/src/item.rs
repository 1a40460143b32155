//! Globals and functions, which together are the items of a module.

use std::sync::OnceLock;

use source::Span;

use crate::body::Body;
use crate::ids::{AttachmentsId, AttrListId, AttrSetId, ConstId, FuncId, GlobalId, Symbol, TypeId};
use crate::instruction::Align;
use crate::keyword::{Linkage, UnnamedAddr, Visibility};
use crate::symbol::Name;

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
    /// What [`Self::intrinsic_row`] found.
    pub recognized: OnceLock<Recognized>,
}

/// What a function of this name and type was found to be.
#[derive(Clone, Copy)]
pub struct Recognized {
    name: Name,
    ty: TypeId,
    row: Option<u16>,
}

impl Function {
    pub fn new(header: Header, ty: TypeId) -> Function {
        Function {
            header,
            ty,
            convention: 0,
            attributes: AttrListId::EMPTY,
            body: None,
            recognized: OnceLock::new(),
        }
    }

    /// Its row in the target's table of intrinsics, if it has one. Nearly every pass asks, so
    /// `look_up` runs only once, unless the function is renamed or retyped.
    pub fn intrinsic_row(&self, look_up: impl Fn() -> Option<u16>) -> Option<u16> {
        let (name, ty) = (self.header.name, self.ty);
        let first = self.recognized.get_or_init(|| Recognized {
            name,
            ty,
            row: look_up(),
        });
        let is_unchanged = (first.name, first.ty) == (name, ty);
        if is_unchanged { first.row } else { look_up() }
    }
}

/// What an `@name` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Global(GlobalId),
    Function(FuncId),
}
