//! Versions, the triple, named metadata and the declared shader flags.

use rustc_hash::FxHashMap;

use super::validator::{Place, Validator};
use dxil::analysis::compatibility::{COMPARED_FLAGS, Compatibility};
use dxil::{ShaderFlags, Stage, TRIPLE, Version};
use ir::MdId;
use source::{Code, Command, Diagnostic, Span};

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
        self.require(
            module.triple.as_deref() == Some(TRIPLE),
            "Meta.Target",
            "the target triple must be dxil-ms-dx",
        );
        let is_read = module
            .data_layout
            .as_deref()
            .is_none_or(|layout| layout.is_empty() || layout.split('-').all(is_layout_item));
        self.require(
            is_read,
            "Bitcode.Valid",
            "LLVM 3.7 cannot read the target datalayout",
        );
        if let Some(span) = ir::debug::find(module) {
            self.place = Place::At(span);
            self.record(
                Diagnostic::error(
                    Code::Rule("Meta.Known"),
                    "the DXIL part holds debug information",
                )
                .help("leave it out by way of text")
                .suggest_command(Command::Disassemble)
                .suggest_command(Command::Compile),
            );
        }
        for named in &module.named_metadata {
            let name = module.symbols.text(named.name);
            if !KNOWN.contains(&&*name) {
                self.place = Place::At(named.span);
                self.report("Meta.Known", &format!("DXIL has no named metadata !{name}"));
            }
        }
        for &ident in module.named_operands("llvm.ident") {
            self.place = Place::At(module.metadata.span(ident));
            let is_string = matches!(module.metadata.operands(ident), Some(&[Some(text)]) if module.md_as_text(text).is_some());
            self.require(
                is_string,
                "Bitcode.Valid",
                "a node of !llvm.ident must hold one string",
            );
        }
        self.module_flags();
    }

    /// Makes the first node of `!name` the place.
    fn go_to_named(&mut self, name: &str) {
        let node = self.module.named_operands(name).first();
        self.place = Place::At(node.map_or(Span::NONE, |&node| self.module.metadata.span(node)));
    }

    fn versions(&mut self) {
        let model = self.program.model;
        let dxil = self.program.dxil_version;
        let validator = self.program.validator_version;
        let stated = [
            ("dx.valver", validator, Version::NEWEST_VALIDATOR),
            ("dx.version", dxil, Version::NEWEST),
        ];
        for (name, version, newest) in stated {
            if version.major != 1 || version > newest {
                self.go_to_named(name);
                self.report(
                    "Meta.VersionSupported",
                    &format!("!{name} is {version}, outside 1.0 to {newest}"),
                );
            }
        }
        if model.stage == Stage::Mesh && validator == Version::new(1, 0) {
            self.go_to_named("dx.valver");
            self.report(
                "Meta.VersionSupported",
                "the parts of validator 1.0 cannot describe a mesh shader",
            );
        }
        self.go_to_named("dx.shaderModel");
        let first = if model.stage == Stage::Library {
            1
        } else {
            model.stage.since()
        };
        if model.minor < first {
            self.report(
                "Sm.Name",
                &format!("{model} does not exist: the stage came with shader model 6.{first}"),
            );
        } else if dxil != model.dxil_version() {
            self.report(
                "Sm.DxilVersion",
                &format!(
                    "{model} needs !dx.version {}, not {dxil}",
                    model.dxil_version()
                ),
            );
        }
    }

    fn module_flags(&mut self) {
        let module = self.module;
        let require = 3;
        let append = 5;
        let mut values = FxHashMap::default();
        let mut requirements = Vec::new();
        for &flag in module.named_operands("llvm.module.flags") {
            let is_node = |value: Option<MdId>| {
                value.is_some_and(|value| module.metadata.operands(value).is_some())
            };
            let is_sound = match module.metadata.operands(flag) {
                Some(&[Some(behaviour), Some(key), value]) => {
                    match (module.md_as_int(behaviour), module.metadata.as_string(key)) {
                        (Some(behaviour), Some(_)) if behaviour == require => {
                            requirements.push((flag, value));
                            true
                        }
                        (Some(behaviour @ 1..=6), Some(_)) => {
                            values.insert(key, value).is_none()
                                && (behaviour < append || is_node(value))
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
        for (flag, requirement) in requirements {
            let pair = requirement.and_then(|pair| module.metadata.operands(pair));
            let is_met =
                matches!(pair, Some(&[Some(key), value]) if values.get(&key) == Some(&value));
            self.place = Place::At(module.metadata.span(flag));
            self.require(
                is_met,
                "Bitcode.Valid",
                "a flag of behaviour 3 must give the key and value of another",
            );
        }
    }

    pub(super) fn flags(&mut self, compatibility: &Compatibility) {
        let program = self.program;
        let mut due = compatibility.flags;
        // Subobjects, which are gone from the module, may have asked for it.
        if (5..8).contains(&program.validator_version.minor) {
            due.0 |= program.flags.0 & ShaderFlags::RAY_TRACING_1_1.0;
        }
        let wrong = (program.flags.0 ^ due.0) & COMPARED_FLAGS;
        if wrong != 0 {
            let mut message = String::from("the shader flags");
            for (bits, verb) in [
                (wrong & due.0, " lack "),
                (wrong & !due.0, " have no cause for "),
            ] {
                if bits != 0 {
                    message += if message.ends_with("flags") {
                        ""
                    } else {
                        ", and"
                    };
                    message += verb;
                    message += &ShaderFlags(bits).names().join(", ");
                }
            }
            self.place = Place::At(program.span);
            let right = program.flags.0 ^ wrong;
            self.report_with_help(
                "Meta.FlagsUsage",
                &message,
                &format!("the entry point's properties need i32 0, i64 {right}"),
            );
        }
    }
}

/// Whether LLVM 3.7 knows this item of a data layout.
fn is_layout_item(item: &str) -> bool {
    let Some((kind, rest)) = item.split_at_checked(1) else {
        return false;
    };
    let numbers = rest.split(':').enumerate().map(|(at, text)| {
        if (at, text) == (0, "") {
            Some(0)
        } else {
            text.parse().ok()
        }
    });
    let numbers: Vec<u32> = numbers.collect::<Option<_>>().unwrap_or_default();
    let are_alignments = |bits: &[u32]| {
        matches!(bits.len(), 1 | 2)
            && bits.is_sorted()
            && bits
                .iter()
                .all(|bits| bits.is_power_of_two() && (8..1 << 19).contains(bits))
    };
    match (kind, &numbers[..]) {
        ("e" | "E" | "s", _) => true,
        ("m", _) => matches!(rest, ":e" | ":o" | ":m" | ":w" | ":x"),
        ("p", [0..0x100_0000, bits @ (1..), alignments @ ..]) => {
            bits % 8 == 0 && are_alignments(alignments)
        }
        ("i" | "v" | "f", [0..0x100_0000, alignments @ ..]) => are_alignments(alignments),
        ("a", [0, 0]) => true,
        ("a", [0, 0, alignments @ ..] | [0, alignments @ ..]) => are_alignments(alignments),
        ("n", [_, ..]) => !numbers.contains(&0),
        ("S", [bits]) => bits % 8 == 0 && !rest.is_empty(),
        _ => false,
    }
}
