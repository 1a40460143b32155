//! The debug information that a compilation starts with, and the sources and flags that go into it.

use dxil::Phase;
use dxil::shader_info::{Denormals, Packing};
use hlsl::{Edition, MatrixOrder};
use ir::Module;
use ir::debug::{
    COMPILE_UNITS, SOURCE_ARGUMENTS, SOURCE_CONTENTS, SOURCE_DEFINES, SOURCE_MAIN_FILE,
};
use source::{Result, Sources};

use super::options::Options;

/// What debug information calls LLVM text that has no path.
const UNNAMED_TEXT: &str = "module.ll";

/// Lifts the debug information of LLVM text. If there is none and some is asked for, it is about
/// the text itself.
pub fn admit_text(module: &mut Module, sources: &Sources, options: &Options) -> Result<()> {
    ir::debug::lift(module);
    if options.debug && module.debug_named(COMPILE_UNITS).is_empty() {
        let name = options.path.as_deref().unwrap_or(UNNAMED_TEXT);
        lower::debug::locate_in_text(module, sources, name)?;
        embed_sources(module, sources, name, &[], &[]);
    }
    Ok(())
}

/// Whether a module keeps its debug information without the option. Finished DXIL does, since a patch
/// may lose nothing, and so does text that was printed on the last steps towards it.
pub fn is_kept_unasked(module: &Module) -> bool {
    let is_downgraded = module.debug.functions.is_empty();
    module.has_debug_info()
        && match Phase::of(module) {
            Phase::Source => false,
            Phase::Described => is_downgraded,
            Phase::Dxil => true,
        }
}

/// Adds to the debug information of HLSL what it takes to compile it again.
pub fn embed_hlsl(module: &mut Module, sources: &Sources, options: &Options, profile: &str) {
    let name = options.hlsl_name();
    let define = |(name, value): &(String, String)| format!("{name}={value}");
    let defines: Vec<String> = options.defines.iter().map(define).collect();
    let arguments = dxc_arguments(options, profile, &defines);
    embed_sources(module, sources, name, &defines, &arguments);
}

fn embed_sources(
    module: &mut Module,
    sources: &Sources,
    main_name: &str,
    defines: &[String],
    arguments: &[String],
) {
    for (name, text) in sources.texts() {
        module.add_debug_strings(SOURCE_CONTENTS, &[name.unwrap_or(main_name), text]);
    }
    module.add_debug_strings(SOURCE_DEFINES, defines);
    module.add_debug_strings(SOURCE_MAIN_FILE, &[main_name]);
    module.add_debug_strings(SOURCE_ARGUMENTS, arguments);
}

/// The options that decide the code, as DXC's flags. A debugger compiles an edited source with them.
fn dxc_arguments(options: &Options, profile: &str, defines: &[String]) -> Vec<String> {
    let edition = match options.hlsl_version {
        Edition::Hlsl2016 => Some("2016"),
        Edition::Hlsl2017 => Some("2017"),
        Edition::Hlsl2018 => Some("2018"),
        Edition::Hlsl2021 => None,
        Edition::Hlsl202x => Some("202x"),
    };
    let denormals = match options.denormals {
        Denormals::Preserve => Some("preserve"),
        Denormals::FlushToZero => Some("ftz"),
        _ => None,
    };
    let space = options.auto_binding_space.map(|space| space.to_string());
    let exports = (!options.exports.is_empty()).then(|| options.exports.join(";"));
    let mut valued = vec![
        ("-E", options.entry.as_deref()),
        ("-T", Some(profile)),
        ("-HV", edition),
        ("-denorm", denormals),
        ("-auto-binding-space", space.as_deref()),
        (
            "-default-linkage",
            options.exports_by_default.then_some("external"),
        ),
        ("-exports", exports.as_deref()),
        ("-rootsig-define", options.root_signature_macro.as_deref()),
    ];
    valued.extend(defines.iter().map(|define| ("-D", Some(define.as_str()))));
    valued.extend(
        options
            .include_directories
            .iter()
            .map(|it| ("-I", Some(it.as_str()))),
    );

    let level = options.optimization.map(|level| format!("-O{level}"));
    let is_unoptimized = options.forbid_driver_optimization;
    let switches = [
        ("-Zi", true),
        ("-Od", is_unoptimized),
        (
            level.as_deref().unwrap_or(""),
            level.is_some() && !is_unoptimized,
        ),
        ("-enable-16bit-types", options.enable_16bit_types),
        ("-Zpr", options.matrix_order == MatrixOrder::RowMajor),
        ("-Gis", options.ieee_strict),
        ("-flegacy-macro-expansion", options.legacy_macro_expansion),
        ("-all-resources-bound", options.all_resources_bound),
        ("-res-may-alias", options.resources_may_alias),
        ("-pack-optimized", options.packing == Packing::Optimized),
        ("-export-shaders-only", options.export_shaders_only),
        (
            "-enable-payload-qualifiers",
            options.payload_qualifiers == Some(true),
        ),
        (
            "-disable-payload-qualifiers",
            options.payload_qualifiers == Some(false),
        ),
    ];
    let pairs = valued
        .into_iter()
        .filter_map(|(flag, value)| Some([flag, value?]));
    let given = switches
        .into_iter()
        .filter_map(|(flag, is_on)| is_on.then_some(flag));
    pairs.flatten().chain(given).map(String::from).collect()
}
