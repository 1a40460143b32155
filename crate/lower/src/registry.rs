//! Every pass: the phases that it takes, its name, its function and its summary.

use dxil::Phase;
use opt::instcombine::Strength;
use opt::sroa::Indexed;
use source::spelling::nearest;
use source::{Code, Command, Diagnostic, Result};

use crate::pass::Pass;
use crate::{
    cbuffer_access, common_forms, data_scalarization, debug, dialect, edits, expansion,
    first_bit_high, flatten, forward_copies, forward_handles, function_keywords, helper_lanes,
    implicit_binding, lane_indices, legalize, linkage, localize, narrow_loads, op_lower, orderings,
    post_optimization_validation, precise, prepare, printers, resource_access, resource_symbols,
    root_signature_analysis, signatures, spill, split_structs, transfers, translate_metadata,
    traps, typed_pointers, unroll_offsets, wave_breaks, wide_integers,
};

const SOURCE: &[Phase] = &[Phase::Source];
const UNFINISHED: &[Phase] = &[Phase::Source, Phase::Described];
const FINISHED: &[Phase] = &[Phase::Dxil];
const ANY: &[Phase] = &[Phase::Source, Phase::Described, Phase::Dxil];

#[rustfmt::skip]
static REGISTRY: &[Pass] = &[
    Pass::new(SOURCE, "dxil-finalize-linkage", linkage::run, "Hides all but entries and exports"),
    Pass::new(SOURCE, "dxil-normalize-dialect", dialect::run, "Checks the target and the intrinsics, and evens out releases"),
    Pass::new(ANY, "strip-debug-info", debug::strip_or_keep, "Removes debug info, or if it is asked for gives it LLVM 3.7's forms"),
    Pass::new(SOURCE, "dxil-wave-breaks", wave_breaks::keep_in_loops, "Keeps a wave operation before a break in its loop"),
    Pass::new(SOURCE, "strip-convergence-intrinsics", |module, _| opt::strip::convergence(module), "Removes convergence tokens and operand bundles"),
    Pass::new(SOURCE, "dxil-strip-hints", |module, _| opt::strip::hints(module), "Removes lifetime markers, assumptions and other hints"),
    Pass::new(SOURCE, "inline", |module, _| opt::inline::run(module), "Copies each function into its callers"),
    Pass::new(SOURCE, "globaldce", |module, _| opt::globaldce::run(module), "Removes unused functions and globals"),
    Pass::new(SOURCE, "dxil-cbuffer-access", cbuffer_access::run, "Makes cbuffer members pointers into their handle"),
    Pass::new(SOURCE, "dxil-emulate-helper-lanes", helper_lanes::run, "Computes IsHelperLane before shader model 6.6"),
    Pass::new(SOURCE, "dxil-localize-globals", localize::run, "Makes an entry's small static globals its locals"),
    Pass::new(SOURCE, "sroa", |module, _| opt::sroa::run(module), "Splits locals and turns them into SSA values"),
    Pass::new(SOURCE, "dxil-mem-intrinsics", transfers::run, "Expands memcpy, memmove and memset"),
    Pass::new(SOURCE, "dxil-propagate-precise", precise::run, "Makes the arithmetic that leads to a precise value precise"),
    Pass::new(SOURCE, "dxil-split-wide-integers", wide_integers::run, "Splits integers of more than 64 bits into limbs"),
    Pass::new(SOURCE, "instcombine", |module, _| opt::instcombine::run(module), "Folds constants and simplifies arithmetic"),
    Pass::new(SOURCE, "dxil-lower-traps", traps::run, "Ends a thread that traps"),
    Pass::new(SOURCE, "simplifycfg", |module, _| opt::simplifycfg::run(module), "Removes needless blocks and branches"),
    Pass::new(SOURCE, "dce", |module, _| opt::dce::run(module), "Removes instructions that no side effect depends on"),
    Pass::new(SOURCE, "loop-unroll", |module, _| opt::loop_unroll::run(module), "Unrolls the loops that ask for it, or that choose among resources"),
    Pass::new(SOURCE, "dxil-check-unrolling", |module, _| opt::loop_unroll::check(module), "Reports an [unroll] whose loop counts to an unknown bound"),
    Pass::new(SOURCE, "loop-unroll-full", |module, _| opt::loop_unroll::run_on_small(module), "Unrolls small loops of a known length"),
    Pass::new(SOURCE, "dxil-forward-copies", forward_copies::run, "Reads a cbuffer in the place of a variable that copies it"),
    Pass::new(SOURCE, "jump-threading", |module, _| opt::jump_threading::run(module), "Leads edges past the blocks that only pass them on"),
    Pass::new(SOURCE, "sroa<keep-indexed>", |module, _| opt::sroa::run_with(module, Indexed::Keep), "Like sroa, but leaves in memory what is indexed at run time"),
    Pass::new(SOURCE, "sroa<keep-tables>", |module, _| opt::sroa::run_with(module, Indexed::KeepTables), "Like sroa, but leaves tables of constants in memory"),
    Pass::new(SOURCE, "dxil-split-structs", split_structs::run, "Makes each field of a local struct a local"),
    Pass::new(SOURCE, "dxil-lane-indices", lane_indices::run, "Makes a run-time index into a vector or a matrix cheaper"),
    Pass::new(SOURCE, "globalopt", |module, _| opt::globalopt::run(module), "Makes unwritten statics constant, and drops writes to unread ones"),
    Pass::new(SOURCE, "sccp", |module, _| opt::sccp::run(module), "Propagates constants through phis, branches and intrinsics"),
    Pass::new(SOURCE, "adce", |module, _| opt::adce::run(module), "Removes the branches and loops that no side effect depends on"),
    Pass::new(SOURCE, "aggressive-instcombine", |module, _| opt::instcombine::run_at(module, Strength::Aggressive), "Simplifies with algebra, as far as the fast-math flags allow"),
    Pass::new(SOURCE, "gvn-hoist", |module, _| opt::gvn_hoist::run(module), "Computes before a branch what both its arms compute"),
    Pass::new(SOURCE, "gvn", |module, _| opt::gvn::run(module), "Reuses equal values, loads and stored values"),
    Pass::new(SOURCE, "dse", |module, _| opt::dse::run(module), "Removes stores that are overwritten unread"),
    Pass::new(SOURCE, "flattencfg", |module, _| opt::flattencfg::run(module), "Turns branches into selects, as [branch] and [flatten] allow"),
    Pass::new(SOURCE, "licm", |module, _| opt::licm::run(module), "Moves out of a loop what is the same in each iteration"),
    Pass::new(UNFINISHED, "dxil-narrow-loads", narrow_loads::run, "Drops the unused last lanes of raw buffer loads"),
    Pass::new(SOURCE, "dxil-unroll-offsets", unroll_offsets::run, "Unrolls the loops that compute a texture's offset"),
    Pass::new(SOURCE, "dxil-forward-handle-accesses", forward_handles::run, "Makes a handle again where it is loaded from a global"),
    Pass::new(SOURCE, "dxil-lower-orderings", orderings::run, "Turns fences and the orderings of atomics into barriers"),
    Pass::new(SOURCE, "dxil-resource-access", resource_access::run, "Turns accesses through resource pointers into calls"),
    Pass::new(SOURCE, "dxil-first-bit-high", first_bit_high::run, "Counts firstbithigh from the low bit, if no header has"),
    Pass::new(SOURCE, "dxil-intrinsic-expansion", expansion::run, "Writes out the intrinsics that DXIL lacks"),
    Pass::new(SOURCE, "dxil-signatures", signatures::run, "Packs each entry's inputs and outputs"),
    Pass::new(SOURCE, "dxil-data-scalarization", data_scalarization::run, "Declares vector variables as arrays"),
    Pass::new(SOURCE, "scalarizer", |module, _| opt::scalarizer::run(module), "Splits vector, array and struct values into scalars"),
    Pass::new(SOURCE, "dxil-flatten-arrays", flatten::run, "Makes each variable a scalar or flat arrays"),
    Pass::new(SOURCE, "fix-irreducible", |module, _| opt::fix_irreducible::run(module), "Gives each cycle a single entry"),
    Pass::new(SOURCE, "dxil-legalize", legalize::run, "Rewrites the integer widths and instructions that DXIL lacks"),
    Pass::new(SOURCE, "dxil-common-forms", common_forms::run, "Rewrites the valid instructions that DXC never writes"),
    Pass::new(SOURCE, "mergereturn", |module, _| opt::merge_returns::run(module), "Leaves each function one return"),
    Pass::new(SOURCE, "loop-simplify", |module, _| opt::loop_simplify::run(module), "Gives each loop a preheader, one back edge and its own exits"),
    Pass::new(SOURCE, "dxil-resource-implicit-binding", implicit_binding::run, "Gives registers to the resources that have none"),
    Pass::new(SOURCE, "dxil-lower-breaks", wave_breaks::lower, "Gives each false edge of dxil-wave-breaks DXC's condition"),
    Pass::new(FINISHED, "dxil-lower-added-intrinsics", edits::intrinsics::run, "Lowers the intrinsics that were written into finished DXIL"),
    Pass::new(FINISHED, "dxil-update-declarations", edits::declarations::run, "Declares the operations that finished DXIL calls, and no others"),
    Pass::new(FINISHED, "dxil-update-metadata", edits::metadata::run, "Makes the flags, masks and dependencies of finished DXIL follow its code"),
    Pass::new(ANY, "dxil-root-signature-analysis", root_signature_analysis::run, "Reads and checks root signatures"),
    Pass::new(ANY, "dxil-translate-metadata", translate_metadata::run, "Writes versions, resources and entry points").reaching(Phase::Described),
    Pass::new(ANY, "dxil-post-optimization-validation", post_optimization_validation::run, "Checks counters and bindings"),
    Pass::new(UNFINISHED, "dxil-op-lower", op_lower::run, "Turns intrinsics into DXIL operations"),
    Pass::new(UNFINISHED, "early-cse", |module, _| opt::early_cse::run(module), "Reuses equal values, handles and cbuffer rows"),
    Pass::new(UNFINISHED, "dxil-spill-structs", spill::run, "Takes apart in memory the structs that a library passes by value"),
    Pass::new(UNFINISHED, "dxil-strip-keywords", function_keywords::run, "Removes the function attributes that DXC never writes"),
    Pass::new(ANY, "dxil-prepare", prepare::run, "Removes the attributes and metadata that DXIL refuses"),
    Pass::new(UNFINISHED, "dxil-typed-pointers", typed_pointers::run, "Gives each pointer its pointee, as LLVM 3.7 has it").reaching(Phase::Dxil),
    Pass::new(ANY, "dxil-drop-resource-symbols", resource_symbols::run, "Makes resource symbols undef outside a library"),
    Pass::new(ANY, "print<dxil-root-signature>", printers::root_signatures, "Lists each function's root signature"),
    Pass::new(ANY, "print<dxil-resources>", printers::resources, "Lists the resources and the calls that bind them"),
    Pass::new(ANY, "print<dxil-metadata>", printers::metadata, "Lists the versions, the stage and the entry points"),
    Pass::new(ANY, "print-dx-shader-flags", printers::shader_flags, "Lists the flags of the module and its functions"),
    Pass::new(ANY, "dxil-pretty-printer", printers::pretty_printer, "Lists the resources as a table"),
];

/// Every pass that `opt` takes, once each.
pub fn passes() -> Vec<Pass> {
    REGISTRY.to_vec()
}

impl Pass {
    /// The pass of this name. The error for a misspelled one names the nearest.
    pub fn find(name: &str) -> Result<Pass> {
        let wanted = resolve_alias(name);
        if let Some(&pass) = REGISTRY.iter().find(|pass| pass.name == wanted) {
            return Ok(pass);
        }
        let error = Diagnostic::error(Code::UnknownPass, format!("there is no pass `{name}`"));
        let error = match nearest(name, &mut REGISTRY.iter().map(|pass| pass.name)) {
            Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
            None => error
                .help("list the passes")
                .suggest_command(Command::ListPasses),
        };
        Err(error.into())
    }
}

/// The registered name of a pass that LLVM has also known by another.
fn resolve_alias(name: &str) -> &str {
    match name {
        "dxil-metadata-emit" => "dxil-translate-metadata",
        "print<dxil-resource-binding>" => "print<dxil-resources>",
        "print-dxil-resource" => "dxil-pretty-printer",
        _ => name,
    }
}
