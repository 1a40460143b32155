//! The order in which `compile` runs the passes.

use std::ops::{Bound, RangeBounds};

use dxil::Phase;

use crate::pass::Pass;

const ORDER: &[Row] = &[
    // What front ends and releases do differently.
    always("dxil-finalize-linkage"),
    always("dxil-normalize-dialect"),
    always("strip-debug-info"),
    always("dxil-wave-breaks"),
    always("strip-convergence-intrinsics"),
    always("dxil-strip-hints"),
    // Calls and globals.
    always("inline"),
    always("globaldce"),
    // Handles in globals, and cbuffer members.
    always("dxil-cbuffer-access"),
    // Locals into registers.
    always("dxil-emulate-helper-lanes"),
    always("dxil-localize-globals"),
    below(1, "sroa"),
    from(1, "sroa<keep-indexed>"),
    always("dxil-mem-intrinsics"),
    below(1, "sroa"),
    from(1, "sroa<keep-indexed>"),
    always("dxil-propagate-precise"),
    from(1, "dxil-split-structs"),
    from(1, "dxil-forward-copies"),
    from(0, "globalopt"),
    always("dxil-split-wide-integers"),
    // Clean-up.
    always("instcombine"),
    from(1, "sroa<keep-tables>"),
    always("dxil-lower-traps"),
    always("simplifycfg"),
    always("dce"),
    from(0, "loop-unroll"),
    always("dxil-unroll-offsets"),
    from(1, "dxil-lane-indices"),
    // Resources and intrinsics.
    always("dxil-forward-handle-accesses"),
    always("dxil-lower-orderings"),
    always("dxil-resource-access"),
    always("dxil-first-bit-high"),
    always("dxil-intrinsic-expansion"),
    // Scalars and flat arrays.
    always("dxil-signatures"),
    always("dxil-data-scalarization"),
    always("scalarizer"),
    // The constants and the bounds that only scalars show.
    from(0, "sccp"),
    from(0, "loop-unroll"),
    from(0, "dxil-check-unrolling"),
    from(0, "adce"),
    from(3, "loop-unroll-full"),
    always("dxil-flatten-arrays"),
    below(1, "instcombine"),
    from(1, "aggressive-instcombine"),
    always("simplifycfg"),
    always("dce"),
    // Work that is done twice, or for nothing.
    from(2, "gvn-hoist"),
    from(1, "gvn"),
    from(2, "dse"),
    from(1, "flattencfg"),
    from(2, "jump-threading"),
    from(2, "aggressive-instcombine"),
    from(3, "licm"),
    from(2, "adce"),
    from(2, "simplifycfg"),
    // Legal types and control flow.
    always("fix-irreducible"),
    always("dxil-legalize"),
    always("dxil-common-forms"),
    always("mergereturn"),
    always("loop-simplify"),
    always("globaldce"),
    // Bindings.
    always("dxil-resource-implicit-binding"),
    always("dxil-lower-breaks"),
    // Finished DXIL, which may have been edited.
    always("dxil-lower-added-intrinsics"),
    always("dxil-update-declarations"),
    always("dxil-update-metadata"),
    // Metadata.
    always("dxil-root-signature-analysis"),
    always("dxil-translate-metadata"),
    always("dxil-post-optimization-validation"),
    // DXIL operations.
    always("dxil-op-lower"),
    always("early-cse"),
    from(2, "dxil-narrow-loads"),
    // LLVM 3.7.
    always("dxil-spill-structs"),
    always("dxil-strip-keywords"),
    always("dxil-prepare"),
    always("dxil-typed-pointers"),
    always("dxil-drop-resource-symbols"),
];

/// One run of a pass, and the optimization levels that have it.
pub(crate) struct Row {
    name: &'static str,
    /// No level at all counts as below 0.
    levels: (Bound<Option<u8>>, Bound<Option<u8>>),
}

const fn always(name: &'static str) -> Row {
    let levels = (Bound::Unbounded, Bound::Unbounded);
    Row { name, levels }
}

const fn from(level: u8, name: &'static str) -> Row {
    let levels = (Bound::Included(Some(level)), Bound::Unbounded);
    Row { name, levels }
}

const fn below(level: u8, name: &'static str) -> Row {
    let levels = (Bound::Unbounded, Bound::Excluded(Some(level)));
    Row { name, levels }
}

impl Row {
    pub fn pass(&self) -> Pass {
        Pass::find(self.name).expect("the pipeline names only registered passes")
    }

    pub fn runs_at(&self, optimization: Option<u8>) -> bool {
        self.levels.contains(&optimization)
    }
}

/// The rows of every level. A position in printed text counts among them, so it holds at any level.
pub(crate) fn rows() -> &'static [Row] {
    ORDER
}

/// The passes that `compile` runs when no optimization level is set, in order.
pub fn pipeline(is_finished_dxil: bool) -> Vec<Pass> {
    if is_finished_dxil {
        passes_of(Phase::Dxil, None)
    } else {
        pipeline_at(None)
    }
}

/// The passes that `compile` runs on a front end's IR at an optimization level, in order.
pub fn pipeline_at(optimization: Option<u8>) -> Vec<Pass> {
    passes_of(Phase::Source, optimization)
}

fn passes_of(phase: Phase, optimization: Option<u8>) -> Vec<Pass> {
    let rows = ORDER.iter().filter(|row| row.runs_at(optimization));
    let passes = rows.map(Row::pass);
    passes.filter(|pass| pass.takes(phase)).collect()
}
