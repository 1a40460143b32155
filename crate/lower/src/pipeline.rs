//! The order in which `compile` runs the passes.

use dxil::Phase;

use crate::pass::Pass;

const ORDER: &[&str] = &[
    // What front ends and releases do differently.
    "dxil-finalize-linkage",
    "dxil-normalize-dialect",
    "strip-debug-info",
    "dxil-wave-breaks",
    "strip-convergence-intrinsics",
    "dxil-strip-hints",
    // Calls and globals.
    "inline",
    "globaldce",
    // Handles in globals, and cbuffer members.
    "dxil-cbuffer-access",
    // Locals into registers.
    "dxil-localize-globals",
    "sroa",
    "dxil-mem-intrinsics",
    "sroa",
    "dxil-propagate-precise",
    "dxil-split-wide-integers",
    // Clean-up.
    "instcombine",
    "dxil-lower-traps",
    "simplifycfg",
    "dce",
    "dxil-unroll-offsets",
    // Resources and intrinsics.
    "dxil-forward-handle-accesses",
    "dxil-lower-orderings",
    "dxil-resource-access",
    "dxil-first-bit-high",
    "dxil-intrinsic-expansion",
    // Scalars and flat arrays.
    "dxil-signatures",
    "dxil-data-scalarization",
    "scalarizer",
    "dxil-flatten-arrays",
    // Legal types and control flow.
    "instcombine",
    "simplifycfg",
    "dce",
    "fix-irreducible",
    "dxil-legalize",
    "dxil-common-forms",
    "mergereturn",
    "loop-simplify",
    "globaldce",
    // Bindings.
    "dxil-resource-implicit-binding",
    "dxil-lower-breaks",
    // Metadata.
    "dxil-root-signature-analysis",
    "dxil-translate-metadata",
    "dxil-post-optimization-validation",
    // DXIL operations.
    "dxil-op-lower",
    "early-cse",
    // LLVM 3.7.
    "dxil-strip-keywords",
    "dxil-prepare",
    "dxil-typed-pointers",
    "dxil-drop-resource-symbols",
];

/// The passes that `compile` runs, in order.
pub fn pipeline(is_finished_dxil: bool) -> Vec<Pass> {
    let phase = if is_finished_dxil {
        Phase::Dxil
    } else {
        Phase::Source
    };
    ORDER
        .iter()
        .map(|name| Pass::find(name).expect("the pipeline names only registered passes"))
        .filter(|pass| pass.takes(phase))
        .collect()
}
