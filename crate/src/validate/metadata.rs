//! Versions, the triple, named metadata and the declared shader flags.

use rustc_hash::FxHashSet;

use super::{Place, Validator};
use crate::analysis::compatibility::Compatibility;
use crate::analysis::shader_flags::COMPARED;
use crate::diagnostic::Span;
use crate::dxil::{ShaderFlags, Stage, TRIPLE, Version};
use crate::ir::MdId;

const KNOWN: [&str; 10] = [
    "llvm.ident",
    "llvm.module.flags",
    "dx.version",
    "dx.valver",
    "dx.shaderModel",
    "dx.resources",
    "dx.entryPoints",
    "dx.typeAnnotations",
    "dx.viewIdState",
    "dx.dxrPayloadAnnotations",
];

impl Validator<'_> {
    pub(super) fn metadata(&mut self) {
        let module = self.module;
        self.versions();
        self.place = Place::At(module.triple_span);
        self.require(module.triple.as_deref() == Some(TRIPLE), "Meta.Target", "the target triple must be dxil-ms-dx");
        for named in &module.named_metadata {
            let name = module.symbols.text(named.name);
            if !KNOWN.contains(&&*name) {
                self.place = Place::At(named.span);
                self.report("Meta.Known", &["DXIL has no named metadata !", &name].concat());
            }
        }
        for &ident in module.named_operands("llvm.ident") {
            self.place = Place::At(module.metadata.span(ident));
            let is_string =
                matches!(module.metadata.operands(ident), Some(&[Some(text)]) if module.md_as_text(text).is_some());
            self.require(is_string, "Bitcode.Valid", "a node of !llvm.ident must hold one string");
        }
        self.module_flags();
    }

    /// Makes the first node of `!name` the place.
    fn go_to_named(&mut self, name: &str) {
        let node = self.module.named_operands(name).first();
        self.place = Place::At(node.map_or(Span::NONE, |&node| self.module.metadata.span(node)));
    }

    fn versions(&mut self) {
        let (model, dxil, validator) = (self.program.model, self.program.dxil_version, self.program.validator_version);
        for (name, version) in [("dx.valver", validator), ("dx.version", dxil)] {
            if version.major != 1 || version > Version::NEWEST {
                self.go_to_named(name);
                self.report(
                    "Meta.VersionSupported",
                    &format!("!{name} is {version}, outside 1.0 to {}", Version::NEWEST),
                );
            }
        }
        self.go_to_named("dx.shaderModel");
        let first = if model.stage == Stage::Library { 1 } else { model.stage.since() };
        if !(first..=Version::NEWEST.minor).contains(&model.minor) {
            self.report("Sm.Name", &format!("{model} is not a shader model that validator {} has", Version::NEWEST));
        } else if dxil != model.dxil_version() {
            self.report("Sm.DxilVersion", &format!("{model} needs !dx.version {}, not {dxil}", model.dxil_version()));
        }
    }

    fn module_flags(&mut self) {
        let (module, require, append) = (self.module, 3, 5);
        let mut keys = FxHashSet::default();
        for &flag in module.named_operands("llvm.module.flags") {
            let is_node = |value: Option<MdId>| value.is_some_and(|value| module.metadata.operands(value).is_some());
            let is_sound = match module.metadata.operands(flag) {
                Some(&[Some(behaviour), Some(key), value]) => {
                    match (module.md_as_int(behaviour), module.metadata.as_string(key)) {
                        (Some(behaviour), Some(_)) if behaviour == require => is_node(value),
                        (Some(behaviour @ 1..=6), Some(key)) => {
                            keys.insert(key) && (behaviour < append || is_node(value))
                        }
                        _ => false,
                    }
                }
                _ => false,
            };
            self.place = Place::At(module.metadata.span(flag));
            self.require(
                is_sound,
                "Bitcode.Valid",
                "a module flag is a behaviour from 1 to 6, a key of its own and a value",
            );
        }
    }

    pub(super) fn flags(&mut self, compatibility: &Compatibility) {
        let (program, mut due) = (self.program, compatibility.flags);
        // Subobjects, which are gone from the module, may have asked for it.
        if (5..8).contains(&program.validator_version.minor) {
            due.0 |= program.flags.0 & ShaderFlags::RAY_TRACING_1_1.0;
        }
        let wrong = (program.flags.0 ^ due.0) & COMPARED;
        if wrong != 0 {
            let mut message = String::from("the shader flags");
            for (bits, verb) in [(wrong & due.0, " lack "), (wrong & !due.0, " have no cause for ")] {
                if bits != 0 {
                    message += if message.ends_with("flags") { "" } else { ", and" };
                    message += verb;
                    message += &ShaderFlags(bits).names().join(", ");
                }
            }
            self.place = Place::At(program.span);
            let right = program.flags.0 ^ wrong;
            self.report("Meta.FlagsUsage", &format!("{message}\nthe entry point's properties need i32 0, i64 {right}"));
        }
    }
}
