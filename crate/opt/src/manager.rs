//! Runs passes, alone or in groups that repeat.
//!
//! A pass is any function that edits a module. It does not report whether it changed anything: the
//! manager sees that from the module's revision, so no pass can misreport.

use ir::Module;
use source::Result;

/// Whether a pass changed the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Changed {
    No,
    Yes,
}

/// Runs one pass and compacts the module, so ids of instructions and blocks do not outlive it.
///
/// # Panics
///
/// In a debug build, if the pass leaves a module that does not verify.
pub fn run_pass(
    module: &mut Module,
    name: &str,
    pass: impl FnOnce(&mut Module) -> Result<()>,
) -> Result<Changed> {
    let before = module.revision();
    pass(module)?;
    if cfg!(debug_assertions)
        && let Err(error) = ir::verify(module)
    {
        let (listing, _) = ir::text::listing(module).unwrap_or_default();
        panic!("{name} broke the module: {error}\n{listing}");
    }
    module.compact();
    if module.revision() == before {
        Ok(Changed::No)
    } else {
        Ok(Changed::Yes)
    }
}

struct Member<'a> {
    name: &'a str,
    run: Box<PassFn<'a>>,
}

type PassFn<'a> = dyn FnMut(&mut Module) -> Result<()> + 'a;

/// Passes that run in order, again and again until none of them changes anything.
pub struct Group<'a> {
    members: Vec<Member<'a>>,
    max_iterations: usize,
}

impl<'a> Group<'a> {
    /// A group that stops after `max_iterations`, even if the module still changes.
    pub fn repeating(max_iterations: usize) -> Group<'a> {
        Group {
            members: Vec::new(),
            max_iterations,
        }
    }

    /// A group whose passes run once each.
    pub fn once() -> Group<'a> {
        Group::repeating(1)
    }

    /// Adds a pass at the end.
    #[must_use]
    pub fn then(mut self, name: &'a str, pass: impl FnMut(&mut Module) -> Result<()> + 'a) -> Self {
        let run = Box::new(pass);
        self.members.push(Member { name, run });
        self
    }

    /// Runs the group, up to the first error.
    pub fn run(&mut self, module: &mut Module) -> Result<Changed> {
        let mut changed = Changed::No;
        for _ in 0..self.max_iterations {
            if self.run_iteration(module)? == Changed::No {
                break;
            }
            changed = Changed::Yes;
        }
        Ok(changed)
    }

    fn run_iteration(&mut self, module: &mut Module) -> Result<Changed> {
        let mut changed = Changed::No;
        for member in &mut self.members {
            if run_pass(module, member.name, &mut member.run)? == Changed::Yes {
                changed = Changed::Yes;
            }
        }
        Ok(changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn three_dead_instructions() -> Module {
        let text = "define void @f(i32 %n) {
              %a = add i32 %n, 1
              %b = add i32 %n, 2
              %c = add i32 %n, 3
              ret void
            }";
        ir::text::parse(text).unwrap()
    }

    fn erase_one_addition(module: &mut Module) -> Result<()> {
        module.edit_bodies(&mut |builder| {
            if let [first, _, ..] = builder.body.inst_list()[..] {
                builder.body.erase(first);
            }
            Ok(())
        })
    }

    #[test]
    fn a_pass_reports_its_change_and_leaves_a_compact_module() {
        let mut module = three_dead_instructions();
        let mut dce = || run_pass(&mut module, "dce", crate::dce::run).unwrap();
        assert_eq!([dce(), dce()], [Changed::Yes, Changed::No]);
        assert_eq!(module.inst_count(), 1);
    }

    #[test]
    fn a_group_stops_when_nothing_changes_or_at_its_limit() {
        for (limit, expected) in [(10, 4), (2, 2)] {
            let mut runs = 0;
            let changed = Group::repeating(limit)
                .then("erase", erase_one_addition)
                .then("count", |_| {
                    runs += 1;
                    Ok(())
                })
                .run(&mut three_dead_instructions());
            assert_eq!((changed.unwrap(), runs), (Changed::Yes, expected));
        }
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "careless broke the module")]
    fn a_pass_that_breaks_the_module_is_named() {
        let erase_return = |module: &mut Module| {
            module.edit_bodies(&mut |builder| {
                let last = builder.body.insts().last().unwrap();
                builder.body.erase(last);
                Ok(())
            })
        };
        run_pass(&mut three_dead_instructions(), "careless", erase_return).unwrap();
    }
}
