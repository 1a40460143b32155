//! What a caller chooses about a translation.

use dxil::ShaderModel;

/// An edition of the language, as `-HV` names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    Hlsl2016 = 2016,
    Hlsl2017 = 2017,
    Hlsl2018 = 2018,
    #[default]
    Hlsl2021 = 2021,
    /// The draft of the next edition, in which a literal has a fixed type as in C.
    Hlsl202x = 2029,
}

impl Edition {
    pub fn from_name(name: &str) -> Option<Edition> {
        Some(match name {
            "2016" => Edition::Hlsl2016,
            "2017" => Edition::Hlsl2017,
            "2018" => Edition::Hlsl2018,
            "2021" => Edition::Hlsl2021,
            "202x" => Edition::Hlsl202x,
            _ => return None,
        })
    }
}

/// Whether memory holds a matrix column by column, or row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    #[default]
    ColumnMajor,
    RowMajor,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The path of the main file, beside which includes are looked for.
    pub path: String,
    /// Asks for debug information, in which the main file has this name.
    pub debug_name: Option<String>,
    /// Without one, the entry's `[shader]` or `[numthreads]` tells the stage.
    pub profile: Option<ShaderModel>,
    /// The default is `main`.
    pub entry: Option<String>,
    pub edition: Edition,
    /// Each macro's name, with any parameters, and its replacement.
    pub defines: Vec<(String, String)>,
    pub include_directories: Vec<String>,
    /// Whether the operands of `##` are expanded before they are pasted, as in FXC.
    pub expands_before_pasting: bool,
    /// Whether `half` and `min16float` are 16 bits wide, and `int16_t` exists.
    pub has_16_bit_types: bool,
    /// The order of a matrix that states none.
    pub matrix_order: MatrixOrder,
    /// Whether all arithmetic is `precise`.
    pub is_ieee_strict: bool,
    /// The space of resources that state none. In a library, only this gives them registers.
    pub auto_binding_space: Option<u32>,
    /// Whether a library exports every function that is not `static`.
    pub exports_by_default: bool,
    /// The only functions that a library exports, as DXC's `-exports` lists them: `f` keeps its
    /// name, `g,h=f` gives it two others, and `;` goes between items.
    pub exports: Vec<String>,
    /// Whether the `read` and `write` of a `[raypayload]` count. They do from shader model 6.7 on
    /// unless this is `Some(false)`, and in 6.6 if it is `Some(true)`.
    pub payload_qualifiers: Option<bool>,
    /// The macro that holds the root signature.
    pub root_signature_macro: Option<String>,
}

impl Options {
    pub(crate) fn is_library(&self) -> bool {
        self.profile.is_some_and(ShaderModel::is_library)
    }

    pub(crate) fn has_payload_qualifiers(&self) -> bool {
        let minor = self.profile.map_or(0, |model| model.minor);
        minor >= 6 && self.payload_qualifiers.unwrap_or(minor >= 7)
    }
}
