//! Every pass, in the order of the pipeline.

use super::*;
use dxil::Phase;
use ir::Module;
use source::spelling::nearest;
use source::{Code, Diagnostic, Result};

/// When `compile` runs a pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// On a front end's IR.
    Lowering,
    /// Unless the input is finished DXIL.
    Finishing,
    Always,
    /// Never: it is for `opt`.
    Alone,
}

use Role::*;

type Run = fn(&mut Module, &mut Context) -> Result<()>;

/// One pass.
#[derive(Clone, Copy)]
pub struct Pass {
    /// Its name for `opt`, which is LLVM's where LLVM has the pass.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    role: Role,
    pub run: Run,
}

impl Pass {
    /// The pass of this name. The error for a misspelled one names the nearest.
    pub fn find(name: &str) -> Result<Pass> {
        find(name)
    }

    /// Whether `compile` runs it on input that is in this phase.
    pub fn takes(&self, phase: Phase) -> bool {
        match self.role {
            Lowering => phase == Phase::Source,
            Finishing => phase < Phase::Dxil,
            Always => true,
            Alone => false,
        }
    }
}

const fn pass(role: Role, name: &'static str, run: Run, summary: &'static str) -> Pass {
    Pass {
        name,
        summary,
        role,
        run,
    }
}

/// Other names, each with the name in the table.
const ALIASES: &[(&str, &str)] = &[
    ("dxil-metadata-emit", "dxil-translate-metadata"),
    ("print<dxil-resource-binding>", "print<dxil-resources>"),
    ("print-dxil-resource", "dxil-pretty-printer"),
];

// A pass that runs more than once is a constant, named in each of its places.
const SROA: Pass = pass(
    Lowering,
    "sroa",
    |module, _| opt::sroa::run(module),
    "Splits locals and turns them into SSA values",
);
const DCE: Pass = pass(
    Lowering,
    "dce",
    |module, _| opt::dce::run(module),
    "Removes instructions that no side effect depends on",
);
const GLOBAL_DCE: Pass = pass(
    Lowering,
    "globaldce",
    |module, _| opt::globaldce::run(module),
    "Removes unused functions and globals",
);
const INSTCOMBINE: Pass = pass(
    Lowering,
    "instcombine",
    |module, _| opt::instcombine::run(module),
    "Folds constants and simplifies arithmetic",
);
const SIMPLIFY_CFG: Pass = pass(
    Lowering,
    "simplifycfg",
    |module, _| opt::simplifycfg::run(module),
    "Removes needless blocks and branches",
);

#[rustfmt::skip]
static TABLE: &[Pass] = &[
    // The door.
    pass(Lowering, "dxil-finalize-linkage", linkage::run, "Hides all but entries and exports"),
    pass(Lowering, "dxil-normalize-dialect", dialect::run, "Checks the target and the intrinsics, and evens out releases"),
    pass(Always, "strip-debug-info", |module, _| opt::strip::debug_info(module), "Removes debug info, which the DXIL part may not hold"),
    pass(Lowering, "dxil-wave-breaks", wave_breaks::keep_in_loops, "Keeps a wave operation before a break in its loop"),
    pass(Lowering, "strip-convergence-intrinsics", |module, _| opt::strip::convergence(module), "Removes convergence tokens and operand bundles"),
    pass(Lowering, "dxil-strip-hints", |module, _| opt::strip::hints(module), "Removes lifetime markers, assumptions and other hints"),

    // Calls and globals.
    pass(Lowering, "inline", |module, _| opt::inline::run(module), "Copies each function into its callers"),
    GLOBAL_DCE,

    // Handles in globals, and cbuffer members.
    pass(Lowering, "dxil-cbuffer-access", cbuffer_access::run, "Makes cbuffer members pointers into their handle"),

    // Locals into registers.
    pass(Lowering, "dxil-localize-globals", localize::run, "Makes an entry's small static globals its locals"),
    SROA,
    pass(Lowering, "dxil-mem-intrinsics", transfers::run, "Expands memcpy, memmove and memset"),
    SROA,
    pass(Lowering, "dxil-split-wide-integers", wide_integers::run, "Splits integers of more than 64 bits into limbs"),

    // Clean-up.
    INSTCOMBINE,
    pass(Lowering, "dxil-lower-traps", traps::run, "Ends a thread that traps"),
    SIMPLIFY_CFG,
    DCE,
    pass(Lowering, "dxil-unroll-offsets", unroll_offsets::run, "Unrolls the loops that compute a texture's offset"),

    // Resources and intrinsics.
    pass(Lowering, "dxil-forward-handle-accesses", forward_handles::run, "Makes a handle again where it is loaded from a global"),
    pass(Lowering, "dxil-lower-orderings", orderings::run, "Turns fences and the orderings of atomics into barriers"),
    pass(Lowering, "dxil-resource-access", resource_access::run, "Turns accesses through resource pointers into calls"),
    pass(Lowering, "dxil-first-bit-high", first_bit_high::run, "Counts firstbithigh from the low bit, if no header has"),
    pass(Lowering, "dxil-intrinsic-expansion", expansion::run, "Writes out the intrinsics that DXIL lacks"),

    // Scalars and flat arrays.
    pass(Lowering, "dxil-signatures", signatures::run, "Packs a vertex or pixel shader's inputs and outputs"),
    pass(Lowering, "dxil-data-scalarization", data_scalarization::run, "Declares vector variables as arrays"),
    pass(Lowering, "scalarizer", |module, _| opt::scalarizer::run(module), "Splits vector, array and struct values into scalars"),
    pass(Lowering, "dxil-flatten-arrays", flatten::run, "Makes each variable a scalar or flat arrays"),

    // Legal types and control flow.
    INSTCOMBINE,
    SIMPLIFY_CFG,
    DCE,
    pass(Lowering, "fix-irreducible", |module, _| opt::fix_irreducible::run(module), "Gives each cycle a single entry"),
    pass(Lowering, "dxil-legalize", legalize::run, "Rewrites the integer widths and instructions that DXIL lacks"),
    pass(Lowering, "dxil-common-forms", common_forms::run, "Rewrites the valid instructions that DXC never writes"),
    pass(Lowering, "mergereturn", |module, _| opt::merge_returns::run(module), "Leaves each function one return"),
    pass(Lowering, "loop-simplify", |module, _| opt::loop_simplify::run(module), "Gives each loop a preheader, one back edge and its own exits"),
    GLOBAL_DCE,

    // Bindings.
    pass(Lowering, "dxil-resource-implicit-binding", implicit_binding::run, "Gives registers to the resources that have none"),

    pass(Lowering, "dxil-lower-breaks", wave_breaks::lower, "Gives each false edge of dxil-wave-breaks DXC's condition"),

    // Metadata.
    pass(Always, "dxil-root-signature-analysis", root_signature_analysis::run, "Reads and checks root signatures"),
    pass(Always, "dxil-translate-metadata", translate_metadata::run, "Writes versions, resources and entry points"),
    pass(Always, "dxil-post-optimization-validation", post_optimization_validation::run, "Checks counters and bindings"),

    // DXIL operations.
    pass(Finishing, "dxil-op-lower", op_lower::run, "Turns intrinsics into DXIL operations"),
    pass(Finishing, "early-cse", |module, _| opt::early_cse::run(module), "Reuses equal values, handles and cbuffer rows"),

    // LLVM 3.7.
    pass(Finishing, "dxil-strip-keywords", function_keywords::run, "Removes the function attributes that DXC never writes"),
    pass(Always, "dxil-prepare", prepare::run, "Removes the attributes and metadata that DXIL refuses"),
    pass(Finishing, "dxil-typed-pointers", typed_pointers::run, "Gives each pointer its pointee, as LLVM 3.7 has it"),
    pass(Always, "dxil-drop-resource-symbols", resource_symbols::run, "Makes resource symbols undef outside a library"),

    // Printers.
    pass(Alone, "print<dxil-root-signature>", printers::root_signatures, "Lists each function's root signature"),
    pass(Alone, "print<dxil-resources>", printers::resources, "Lists the resources and the calls that bind them"),
    pass(Alone, "print<dxil-metadata>", printers::metadata, "Lists the versions, the stage and the entry points"),
    pass(Alone, "print-dx-shader-flags", printers::shader_flags, "Lists the flags of the module and its functions"),
    pass(Alone, "dxil-pretty-printer", printers::pretty_printer, "Lists the resources as a table"),
];

/// Every pass that `opt` takes, once each.
pub fn passes() -> Vec<Pass> {
    let is_first =
        |&(at, pass): &(usize, &Pass)| TABLE[..at].iter().all(|earlier| earlier.name != pass.name);
    TABLE
        .iter()
        .enumerate()
        .filter(is_first)
        .map(|(_, pass)| *pass)
        .collect()
}

/// The passes that `compile` runs, in order.
pub fn pipeline(is_finished_dxil: bool) -> Vec<Pass> {
    let phase = if is_finished_dxil {
        Phase::Dxil
    } else {
        Phase::Source
    };
    TABLE
        .iter()
        .copied()
        .filter(|pass| pass.takes(phase))
        .collect()
}

pub fn find(name: &str) -> Result<Pass> {
    let wanted = ALIASES
        .iter()
        .find(|alias| alias.0 == name)
        .map_or(name, |alias| alias.1);
    TABLE
        .iter()
        .copied()
        .find(|pass| pass.name == wanted)
        .ok_or_else(|| {
            let help = match nearest(name, &mut TABLE.iter().map(|pass| pass.name)) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "`dxil-prep compile --print-pipeline` lists the passes".into(),
            };
            Diagnostic::error(Code::UnknownPass, format!("there is no pass `{name}`"))
                .help(help)
                .into()
        })
}
