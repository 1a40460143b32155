//! One pass, and the check of the phases that it takes and leaves.

use dxil::Phase;
use ir::Module;
use opt::manager::{Changed, run_pass};
use source::Result;

use crate::context::{Context, Mode};

pub(crate) type Run = fn(&mut Module, &mut Context) -> Result<()>;

/// One pass.
#[derive(Clone, Copy)]
pub struct Pass {
    /// Its name for `opt`, which is LLVM's where LLVM has the pass.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    run: Run,
    /// The phases in which the pipeline gives it a module.
    phases: &'static [Phase],
    /// The phase that it brings a module to, unless that is further on already.
    reaches: Phase,
}

impl Pass {
    /// A pass that leaves a module in its phase.
    pub(crate) const fn new(
        phases: &'static [Phase],
        name: &'static str,
        run: Run,
        summary: &'static str,
    ) -> Pass {
        Pass {
            name,
            summary,
            run,
            phases,
            reaches: Phase::Source,
        }
    }

    pub(crate) const fn reaching(self, reaches: Phase) -> Pass {
        Pass { reaches, ..self }
    }

    pub(crate) fn takes(&self, phase: Phase) -> bool {
        self.phases.contains(&phase)
    }

    /// Runs the pass through the pass manager. In the pipeline, a debug build also checks that the module is in the right
    /// phase before and after, and that the pass breaks none of that phase's promises.
    #[doc(hidden)]
    pub fn apply(&self, module: &mut Module, context: &mut Context) -> Result<Changed> {
        run_pass(module, self.name, |module| {
            self.run_in_phase(module, context)
        })
    }

    fn run_in_phase(&self, module: &mut Module, context: &mut Context) -> Result<()> {
        if !cfg!(debug_assertions) || context.mode == Mode::Fragment {
            return (self.run)(module, context);
        }
        let name = self.name;
        let before = Phase::of(module);
        assert!(self.takes(before), "{name} does not take {before:?}");
        let after = before.max(self.reaches);
        // What the input had broken is not the pass's fault.
        let mut excused = Vec::new();
        if after == before {
            excused = before.broken_promises(module);
        }

        (self.run)(module, context)?;

        let mut broken = after.broken_promises(module);
        broken.retain(|promise| !excused.contains(promise));
        assert!(broken.is_empty(), "after {name}, these fail: {broken:?}");
        Ok(())
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use dxil::Phase;
    use ir::Module;

    use super::Pass;
    use crate::context::{Context, Mode};

    #[test]
    #[should_panic(expected = "pointers are typed")]
    fn a_pass_that_does_not_reach_its_phase_is_caught() {
        let idle = Pass::new(&[Phase::Source], "idle", |_, _| Ok(()), "").reaching(Phase::Dxil);
        let mut context = Context {
            mode: Mode::WholeShader,
            ..Context::default()
        };
        idle.apply(&mut Module::default(), &mut context).unwrap();
    }
}
