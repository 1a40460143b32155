//! The nodes that all debug information starts from, in the forms that DXC writes.

use super::forms::COMPILE_UNITS;
use super::nodes::Argument::{Number, String, Word};
use super::schema::{COMPILE_UNIT, SUBPROGRAM};
use crate::ids::MdId;
use crate::module::Module;

const PRODUCER: &str = concat!("dxil-prep ", env!("CARGO_PKG_VERSION"));

impl Module {
    pub fn debug_file(&mut self, name: &str) -> MdId {
        let fields = [("filename", String(name)), ("directory", String(""))];
        self.debug_node("DIFile", &fields)
    }

    /// Gives the module debug information, whose main file is `file`.
    pub fn add_compile_unit(&mut self, file: MdId) {
        let fields = [
            ("language", Word("DW_LANG_C_plus_plus")),
            ("file", file.into()),
            ("producer", String(PRODUCER)),
            ("emissionKind", Number(1)),
        ];
        let unit = self.distinct_debug_node(COMPILE_UNIT, &fields);
        self.set_debug_named(COMPILE_UNITS, vec![unit]);
    }

    /// A function's definition. `types` has its result, which is null for `void`, and its parameters.
    pub fn debug_subprogram(
        &mut self,
        name: &str,
        file: MdId,
        line: u32,
        types: &[Option<MdId>],
    ) -> MdId {
        let types = self.metadata.node(types);
        let ty = self.debug_node("DISubroutineType", &[("types", types.into())]);
        let fields = [
            ("name", String(name)),
            ("scope", file.into()),
            ("file", file.into()),
            ("line", Number(line.into())),
            ("type", ty.into()),
            ("scopeLine", Number(line.into())),
            ("flags", Word("DIFlagPrototyped")),
        ];
        self.distinct_debug_node(SUBPROGRAM, &fields)
    }

    /// Adds a node of these strings to debug information's named metadata `!name`.
    pub fn add_debug_strings(&mut self, name: &str, strings: &[impl AsRef<[u8]>]) {
        let operands: Vec<_> = strings.iter().map(|it| Some(self.md_string(it))).collect();
        let mut nodes = self.debug_named(name).to_vec();
        nodes.push(self.metadata.node(&operands));
        self.set_debug_named(name, nodes);
    }
}

/// Each node has a file's name and its text.
pub const SOURCE_CONTENTS: &str = "dx.source.contents";
/// Each of these has one node of strings.
pub const SOURCE_DEFINES: &str = "dx.source.defines";
pub const SOURCE_MAIN_FILE: &str = "dx.source.mainFileName";
pub const SOURCE_ARGUMENTS: &str = "dx.source.args";
