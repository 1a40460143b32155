//! The flags of DXC that are honoured.

use super::request::{Request, Task};
use crate::{Denormals, Edition, MatrixOrder, Options, Packing, RootSignatureVersion, Strippable};

pub struct Flag {
    /// Without its `-` or `/`. A `_` may stand for each `-` within it.
    pub name: &'static str,
    pub action: Action,
    pub summary: &'static str,
}

#[derive(Clone, Copy)]
pub enum Action {
    Switch(fn(&mut Request)),
    /// Takes any text, joined or apart. The string stands for it in the help.
    Text(&'static str, fn(&mut Request, &str)),
    /// Takes a value of the form that the string shows. The function gives `None` for any other.
    Choice(&'static str, fn(&mut Request, &str) -> Option<()>),
    /// Takes the rest of its word, which may be empty.
    Suffix(&'static str, fn(&mut Request, &str)),
}

use Action::{Choice, Suffix, Switch, Text};

const fn flag(name: &'static str, summary: &'static str, action: Action) -> Flag {
    Flag {
        name,
        action,
        summary,
    }
}

pub const FILE: &str = "FILE";
pub const DIRECTORY: &str = "DIR";

#[rustfmt::skip]
pub const FLAGS: &[Flag] = &[
    // The source.
    flag("T", "The profile, such as ps_6_0, lib_6_3 or rootsig_1_1",
        Text("PROFILE", |to, name| to.options.profile = Some(name.into()))),
    flag("E", "The entry function; main by default",
        Text("NAME", |to, name| to.options.entry = Some(name.into()))),
    flag("D", "Define a macro, as 1 if no value is given",
        Text("NAME[=VALUE]", |to, text| to.options.defines.push(Options::parse_define(text)))),
    flag("I", "Look for includes in this directory",
        Text(DIRECTORY, |to, path| to.options.include_directories.push(path.into()))),
    flag("flegacy-macro-expansion", "Expand the operands of ## before pasting them, as FXC does",
        Switch(|to| to.options.legacy_macro_expansion = true)),
    flag("HV", "The edition of HLSL; 2021 by default",
        Choice("2016|2017|2018|2021|202x", edition)),
    flag("enable-16bit-types", "Make half 16 bits wide, and allow int16_t",
        Switch(|to| to.options.enable_16bit_types = true)),
    flag("Zpr", "Store matrices row by row",
        Switch(|to| to.options.matrix_order = MatrixOrder::RowMajor)),
    flag("Zpc", "Store matrices column by column, as by default",
        Switch(|to| to.options.matrix_order = MatrixOrder::ColumnMajor)),

    // The code.
    flag("O", "The optimization level; 3 by default",
        Choice("0|1|2|3", optimization)),
    flag("Od", "Optimize nothing, and tell the driver not to",
        Switch(disable_optimizations)),
    flag("Gis", "Make all arithmetic precise",
        Switch(|to| to.options.ieee_strict = true)),
    flag("denorm", "What float arithmetic does with denormal numbers",
        Choice("any|preserve|ftz", denormals)),
    flag("all-resources-bound", "Promise that every resource is bound",
        Switch(|to| to.options.all_resources_bound = true)),
    flag("res-may-alias", "Allow two views to be of one resource",
        Switch(|to| to.options.resources_may_alias = true)),
    flag("pack-optimized", "Pack signatures tightly, for stages whose signatures are equal",
        Switch(|to| to.options.packing = Packing::Optimized)),
    flag("pack-prefix-stable", "Pack signatures in order, as by default",
        Switch(|to| to.options.packing = Packing::PrefixStable)),
    flag("auto-binding-space", "The space of resources that state none",
        Choice("N", binding_space)),
    flag("default-linkage", "Whether a library exports functions that are not marked",
        Choice("internal|external", linkage)),
    flag("exports", "The only functions that a library offers",
        Text("[NEW,...=]NAME;...", |to, list| to.options.exports.push(list.into()))),
    flag("export-shaders-only", "Offer only a library's entries",
        Switch(|to| to.options.export_shaders_only = true)),
    flag("enable-payload-qualifiers", "Heed a payload's read and write in shader model 6.6",
        Switch(|to| to.options.payload_qualifiers = Some(true))),
    flag("disable-payload-qualifiers", "Ignore them in any shader model",
        Switch(|to| to.options.payload_qualifiers = Some(false))),
    flag("rootsig-define", "The macro that holds the root signature",
        Text("NAME", |to, name| to.options.root_signature_macro = Some(name.into()))),
    flag("force-rootsig-ver", "The version to write the root signature in",
        Choice("rootsig_1_0|rootsig_1_1", root_signature_version)),
    flag("validator-version", "The validator version to write for; 1.8 by default",
        Choice("1.N", validator_version)),
    flag("Vd", "Do not validate, and leave the container unsigned",
        Switch(|to| to.options.validate = false)),

    // The outputs.
    flag("Fo", "Write the container",
        Text(FILE, |to, path| to.container = Some(path.into()))),
    flag("Fc", "Write its disassembly, which is printed if no output is named",
        Text(FILE, |to, path| to.listing = Some(path.into()))),
    flag("Fh", "Write it as an array in a C header",
        Text(FILE, |to, path| to.header = Some(path.into()))),
    flag("Vn", "The name of that array; g_ and the entry's name by default",
        Text("NAME", |to, name| to.variable = Some(name.into()))),
    flag("Frs", "Write its root signature as a container",
        Text(FILE, |to, path| to.root_signature = Some(path.into()))),
    flag("Fsh", "Write its hash",
        Text(FILE, |to, path| to.hash = Some(path.into()))),
    flag("Fre", "Write its reflection",
        Text(FILE, |to, path| to.reflection = Some(path.into()))),
    flag("Qstrip-rootsignature", "Leave the root signature out of the container",
        Switch(|to| to.stripped.push(Strippable::RootSignature))),
    flag("Qstrip-reflect", "Leave reflection out of it",
        Switch(|to| to.stripped.push(Strippable::Reflection))),
    flag("Qstrip-priv", "Leave private data out of it",
        Switch(|to| to.stripped.push(Strippable::Private))),
    flag("extractrootsignature", "Write only the root signature to the file of -Fo",
        Switch(|to| to.extracts_root_signature = true)),
    flag("P", "Only preprocess, to the input's name with .i",
        Switch(|to| to.task = Task::Preprocess { inputs_before: to.inputs.len() })),
    flag("Fi", "Where -P writes",
        Text(FILE, |to, path| to.preprocessed = Some(path.into()))),
    flag("M", "Only print a Make rule of the files that are read",
        Switch(|to| to.task = Task::ListDependencies)),
    flag("MD", "Write that rule to the input's name with .d",
        Switch(|to| to.wants_dependencies = true)),
    flag("MF", "Write that rule to this file",
        Text(FILE, |to, path| to.dependencies = Some(path.into()))),
    flag("stop-before", "Print the module as text before this pass runs",
        Text("PASS", |to, name| to.options.stop_before = Some(name.into()))),
    flag("stop-after", "Print the module as text after this pass has run",
        Text("PASS", |to, name| to.options.stop_after = Some(name.into()))),

    // Debug information.
    flag("Zi", "Make debug information, with the sources",
        Switch(|to| to.debug.is_full = true)),
    flag("Zs", "The same, but only for the file of -Fd",
        Switch(|to| to.debug.is_slim = true)),
    flag("Fd", "Write it as a PDB; after a last / or \\, under the shader's hash",
        Text(FILE, |to, path| to.debug.pdb = Some(path.into()))),
    flag("Qembed-debug", "Keep it in the container",
        Switch(|to| to.debug.is_embedded = true)),
    flag("Qstrip-debug", "Leave it out of the container",
        Switch(|to| to.debug.is_stripped = true)),
    flag("Zss", "Hash the debug information, and so the sources",
        Switch(|to| to.debug.hashes_source = true)),
    flag("Zsb", "Hash only the program, as by default",
        Switch(|to| to.debug.hashes_source = false)),

    // Messages.
    flag("Fe", "Write errors and warnings to this file, and not to standard error",
        Text(FILE, |to, path| to.messages = Some(path.into()))),
    flag("WX", "Treat warnings as errors",
        Switch(|to| to.warnings.are_fatal = true)),
    flag("no-warnings", "Show no warnings",
        Switch(|to| to.warnings.are_hidden = true)),
    flag("W", "Choose about one warning, as in -Wno-conversion or -Werror=conversion",
        Suffix("CHOICE", |to, choice| to.warnings.choose(choice))),
    flag("help", "Print this list", Switch(|to| to.task = Task::Help)),
    flag("h", "The same", Switch(|to| to.task = Task::Help)),
    flag("?", "The same", Switch(|to| to.task = Task::Help)),
    flag("version", "Print the version", Switch(|to| to.task = Task::Version)),
    flag("encoding", "The encoding of text that is written",
        Choice("utf8", |_, name| name.eq_ignore_ascii_case("utf8").then_some(()))),
];

fn edition(request: &mut Request, name: &str) -> Option<()> {
    request.options.hlsl_version = Edition::from_name(name)?;
    Some(())
}

fn optimization(request: &mut Request, level: &str) -> Option<()> {
    let highest = lower::Options::HIGHEST_OPTIMIZATION;
    request.options.optimization = Some(level.parse().ok().filter(|&level| level <= highest)?);
    request.options.forbid_driver_optimization = false;
    Some(())
}

fn disable_optimizations(request: &mut Request) {
    request.options.optimization = Some(0);
    request.options.forbid_driver_optimization = true;
}

fn denormals(request: &mut Request, mode: &str) -> Option<()> {
    request.options.denormals = match mode.to_ascii_lowercase().as_str() {
        "any" => Denormals::Any,
        "preserve" => Denormals::Preserve,
        "ftz" => Denormals::FlushToZero,
        _ => return None,
    };
    Some(())
}

fn binding_space(request: &mut Request, number: &str) -> Option<()> {
    request.options.auto_binding_space = Some(number.parse().ok()?);
    Some(())
}

fn linkage(request: &mut Request, name: &str) -> Option<()> {
    request.options.exports_by_default = match name.to_ascii_lowercase().as_str() {
        "internal" => false,
        "external" => true,
        _ => return None,
    };
    Some(())
}

fn root_signature_version(request: &mut Request, profile: &str) -> Option<()> {
    let dotted = profile.strip_prefix("rootsig_")?.replace('_', ".");
    request.options.root_signature_version = Some(RootSignatureVersion::from_name(&dotted)?);
    Some(())
}

fn validator_version(request: &mut Request, version: &str) -> Option<()> {
    request.options.validator_version = Some(Options::parse_version(version)?);
    Some(())
}

/// The text of `-help`.
pub fn help() -> String {
    let mut text = String::from(
        "Compile HLSL, with DXC's flags\n\n\
         Usage: dxil-prep dxc [FLAGS] IN.hlsl\n\n\
         A flag starts with - or /, and its value is joined or apart. @FILE holds more words.\n\n",
    );
    for flag in FLAGS {
        let usage = match flag.action {
            Switch(_) => flag.name.into(),
            Text(value, _) | Choice(value, _) => format!("{} {value}", flag.name),
            Suffix(value, _) => format!("{}{value}", flag.name),
        };
        text += &format!("  -{usage:33}  {}\n", flag.summary);
    }
    text
}
