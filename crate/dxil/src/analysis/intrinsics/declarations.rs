//! The intrinsics that a module declares, and calls to new ones.

use std::ops::Index;

use ir::{Body, Builder, Flags, FuncId, InstId, Module, Op, SecondaryMap, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use strum::VariantArray;

use super::mangling::mangled_name;
use super::table::Intrinsic;

/// A result's type, then those of the parameters.
type TypeList = SmallVec<[TypeId; 8]>;

impl Intrinsic {
    /// Its declaration at these types, under the name that LLVM gives it. The module gets it on
    /// first use. The types must fit its [signature](Self::signature).
    pub fn declare(self, module: &mut Module, result: TypeId, parameters: &[TypeId]) -> FuncId {
        let name = mangled_name(module, self, &type_list(result, parameters));
        let ty = module.types.function(result, parameters);
        module.declare(&name, ty, &["nounwind"])
    }
}

/// The intrinsic whose name and signature a declaration has.
fn recognize(module: &Module, function: FuncId) -> Option<Intrinsic> {
    let intrinsic = Intrinsic::named(&module.function_name(function))?;
    let types: TypeList = module
        .types
        .children(module.functions[function].ty)
        .collect();
    let fits = intrinsic.signature().accepts(&module.types, &types);
    fits.then_some(intrinsic)
}

fn type_list(result: TypeId, parameters: &[TypeId]) -> TypeList {
    let mut types = smallvec![result];
    types.extend_from_slice(parameters);
    types
}

/// For each function of a module, the intrinsic that it is. Functions added by other means count as
/// none.
#[derive(Default)]
pub struct Intrinsics {
    by_function: SecondaryMap<FuncId, Option<Intrinsic>>,
    /// Each intrinsic that is declared, once.
    declared: SmallVec<[Intrinsic; 16]>,
    /// The first declaration of each intrinsic at each list of types. Few passes declare one, so
    /// it is filled only then.
    declarations: FxHashMap<(Intrinsic, TypeList), FuncId>,
}

impl Index<FuncId> for Intrinsics {
    type Output = Option<Intrinsic>;

    #[inline]
    fn index(&self, function: FuncId) -> &Option<Intrinsic> {
        &self.by_function[function]
    }
}

impl Intrinsics {
    pub fn of(module: &Module) -> Intrinsics {
        let mut intrinsics = Intrinsics::default();
        intrinsics.by_function.resize(module.functions.len());
        for (id, function) in module.live_functions() {
            let find_row = || recognize(module, id).map(|intrinsic| intrinsic as u16);
            if function.body.is_none()
                && let Some(row) = function.intrinsic_row(find_row)
            {
                intrinsics.record(id, Intrinsic::VARIANTS[usize::from(row)]);
            }
        }
        intrinsics
    }

    fn record(&mut self, function: FuncId, intrinsic: Intrinsic) {
        self.by_function[function] = Some(intrinsic);
        if !self.declared.contains(&intrinsic) {
            self.declared.push(intrinsic);
        }
    }

    fn index_declarations(&mut self, module: &Module) {
        for (id, function) in module.live_functions() {
            if let Some(intrinsic) = self.by_function[id] {
                let types = module.types.children(function.ty).collect();
                self.declarations.entry((intrinsic, types)).or_insert(id);
            }
        }
    }

    /// Whether the module declares one that `is_wanted` picks. A pass asks so that it can leave at
    /// once.
    pub fn any(&self, is_wanted: &dyn Fn(Intrinsic) -> bool) -> bool {
        self.declared.iter().copied().any(is_wanted)
    }

    /// The intrinsic that an instruction calls.
    #[inline]
    pub fn called_by(&self, body: &Body, inst: InstId) -> Option<Intrinsic> {
        self[body[inst].op.callee()?]
    }

    /// The call that makes `value`, if it is that of an intrinsic.
    pub fn definition(&self, body: &Body, value: Value) -> Option<(InstId, Intrinsic)> {
        let inst = value.as_inst()?;
        Some((inst, self.called_by(body, inst)?))
    }

    /// The calls, in order, of the intrinsics that `is_wanted` picks.
    pub fn calls(
        &self,
        body: &Body,
        is_wanted: &dyn Fn(Intrinsic) -> bool,
    ) -> Vec<(InstId, Intrinsic)> {
        if !self.any(is_wanted) {
            return Vec::new();
        }
        body.all_calls()
            .filter_map(|(call, callee)| Some((call, self[callee]?)))
            .filter(|&(_, intrinsic)| is_wanted(intrinsic))
            .collect()
    }

    /// Declares an intrinsic as [`Intrinsic::declare`] does, and records it. `types` is the
    /// result's type, then those of the parameters.
    pub fn declare(
        &mut self,
        module: &mut Module,
        intrinsic: Intrinsic,
        types: &[TypeId],
    ) -> FuncId {
        if self.declarations.is_empty() {
            self.index_declarations(module);
        }
        if let Some(&known) = self.declarations.get(&(intrinsic, types.into())) {
            return known;
        }
        let function = intrinsic.declare(module, types[0], &types[1..]);
        self.record(function, intrinsic);
        self.declarations
            .insert((intrinsic, types.into()), function);
        function
    }

    /// Inserts a call. One that gives floats takes the builder's fast-math flags.
    pub fn call(
        &mut self,
        builder: &mut Builder,
        intrinsic: Intrinsic,
        result: TypeId,
        args: &[Value],
    ) -> Value {
        let mut types: TypeList = smallvec![result];
        types.extend(args.iter().map(|&arg| builder.type_of(arg)));
        let callee = self.declare(builder.module, intrinsic, &types);
        let gives_floats = builder.module.types.scalar(result).is_float();
        let flags = if gives_floats {
            builder.fast_math
        } else {
            Flags::empty()
        };
        builder.insert(Op::call(callee), result, flags, args).into()
    }

    /// Removes the declarations that `is_wanted` picks and that nothing calls any more.
    pub fn remove_uncalled(&self, module: &mut Module, is_wanted: &dyn Fn(Intrinsic) -> bool) {
        if !self.any(is_wanted) {
            return;
        }
        let called = module.called_functions();
        for (id, intrinsic) in self.by_function.iter() {
            if intrinsic.is_some_and(is_wanted) && !called.contains(id) {
                module.remove_function(id);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_has_the_name_that_llvm_gives_it() {
        let mut module = Module::default();
        let (float, int) = (TypeId::FLOAT, TypeId::I32);
        let powi = Intrinsic::Powi.declare(&mut module, float, &[float, int]);
        assert_eq!(module.function_name(powi), "llvm.powi.f32.i32");
        assert_eq!(Intrinsics::of(&module)[powi], Some(Intrinsic::Powi));
        assert_eq!(
            Intrinsic::Powi.declare(&mut module, float, &[float, int]),
            powi
        );
    }

    #[test]
    fn a_declaration_of_the_wrong_type_is_no_intrinsic() {
        let mut module = Module::default();
        let [right, wrong] = [
            ("llvm.sin.f32", TypeId::FLOAT),
            ("llvm.sin.i32", TypeId::I32),
        ]
        .map(|(name, ty)| {
            let ty = module.types.function(ty, &[ty]);
            module.declare(name, ty, &[])
        });
        let intrinsics = Intrinsics::of(&module);
        assert_eq!(
            (intrinsics[right], intrinsics[wrong]),
            (Some(Intrinsic::Sin), None)
        );
    }
}
