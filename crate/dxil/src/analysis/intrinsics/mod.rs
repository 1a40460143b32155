//! Which functions are intrinsics, and calls to new ones.
//!
//! A declaration counts only if its type fits the table, so a pass may trust the operands of its
//! calls.

mod signature;
mod table;

use std::ops::Index;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
pub use table::{Effect, Intrinsic};

use crate::DxOp;
use ir::{Body, Builder, FuncId, InstId, Module, Op, TypeId, Value};

/// A result's type, then those of the parameters.
type TypeList = SmallVec<[TypeId; 8]>;

struct Spellings {
    /// Name and signature, by intrinsic.
    rows: Vec<(&'static str, &'static str)>,
    by_name: FxHashMap<&'static str, Intrinsic>,
}

static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    let rows: Vec<_> = table::SPELLINGS
        .lines()
        .filter_map(|line| line.split_once(' '))
        .collect();
    let names = rows.iter().map(|row| row.0).zip(table::ALL.iter().copied());
    Spellings {
        by_name: names.chain(table::ALIASES.iter().copied()).collect(),
        rows,
    }
});

/// Whether a part of a name is a type as LLVM spells it there: `f32`, `p0`, `s_Light`, or the start
/// of `tdx.Sampler`.
fn is_mangled_type(part: &str) -> bool {
    let starts_with_letter = part.starts_with(|first: char| first.is_ascii_alphabetic());
    part == "tdx"
        || (starts_with_letter && part.contains(|next: char| next.is_ascii_digit() || next == '_'))
}

impl Intrinsic {
    pub fn all() -> impl Iterator<Item = Intrinsic> {
        table::ALL.iter().copied()
    }

    /// The intrinsic whose name is the longest start of `name`: releases differ in their type
    /// suffixes.
    pub fn named(name: &str) -> Option<Intrinsic> {
        const LONGEST: usize = 48;
        let name = name.strip_prefix("llvm.")?;
        let is_end = |&end: &usize| name.as_bytes().get(end).is_none_or(|&byte| byte == b'.');
        let mut ends = (1..=name.len().min(LONGEST)).rev().filter(is_end);
        let (end, found) =
            ends.find_map(|end| Some((end, *SPELLINGS.by_name.get(&name[..end])?)))?;
        let suffix = name.get(end + 1..).unwrap_or("");
        found.takes_suffix(suffix).then_some(found)
    }

    /// Whether what follows the name only tells overloads apart, and does not make it another
    /// intrinsic's name.
    fn takes_suffix(self, suffix: &str) -> bool {
        let mut parts = suffix.split('.');
        let first = parts.next().unwrap_or("");
        let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let is_variant = self == Intrinsic::Debug || matches!(first, "inline" | "with");
        if is_variant || is_number(first) || is_mangled_type(first) {
            return true;
        }
        // LLVM ends the name of every overloaded intrinsic with types, so a word before a type is
        // part of a name.
        signature::is_overloaded(self.signature()) && !parts.any(is_mangled_type)
    }

    /// Without `llvm.` and suffixes.
    pub fn name(self) -> &'static str {
        SPELLINGS.rows[self as usize].0
    }

    fn signature(self) -> &'static str {
        SPELLINGS.rows[self as usize].1
    }

    #[inline]
    pub fn effect(self) -> Effect {
        table::ROWS[self as usize].effect
    }

    /// Whether a call on vectors is one call for each lane, with the scalar arguments passed to
    /// each.
    #[inline]
    pub fn is_elementwise(self) -> bool {
        table::ROWS[self as usize].is_elementwise
    }

    /// Whether moving a call to another block may change what it does.
    pub fn is_convergent(self) -> bool {
        matches!(self.effect(), Effect::Lanes | Effect::Sample)
            || self.dx_op() == Some(DxOp::Barrier)
    }

    /// Whether it says something about the program, and computes nothing.
    pub fn is_hint(self) -> bool {
        (Intrinsic::Assume as u8..=Intrinsic::IsConstant as u8).contains(&(self as u8))
    }

    /// Whether it ends the thread.
    pub fn is_trap(self) -> bool {
        matches!(
            self,
            Intrinsic::Trap | Intrinsic::DebugTrap | Intrinsic::SanitizerTrap
        )
    }

    pub fn creates_handle(self) -> bool {
        matches!(
            self,
            Intrinsic::HandleFromBinding
                | Intrinsic::HandleFromImplicitBinding
                | Intrinsic::HandleFromHeap
        )
    }

    /// Whether its first argument is the handle of a resource that it reads, writes or measures.
    pub fn accesses_resource(self) -> bool {
        self as u8 >= Intrinsic::LoadTypedBuffer as u8
    }

    /// The DXIL operation that it becomes.
    #[inline]
    pub fn dx_op(self) -> Option<DxOp> {
        table::ROWS[self as usize].op
    }

    /// The constants that the operation takes after the intrinsic's own arguments.
    pub fn op_constants(self) -> &'static [u8] {
        table::ROWS[self as usize].constants
    }
}

/// For each function of a module, the intrinsic that it is. Functions added by other means count as
/// none.
pub struct Intrinsics {
    by_function: Vec<Option<Intrinsic>>,
    /// The first declaration of each intrinsic at each list of types.
    declarations: FxHashMap<(Intrinsic, TypeList), FuncId>,
}

impl Index<FuncId> for Intrinsics {
    type Output = Option<Intrinsic>;

    #[inline]
    fn index(&self, function: FuncId) -> &Option<Intrinsic> {
        self.by_function.get(function.index()).unwrap_or(&None)
    }
}

fn type_list(module: &Module, function: FuncId) -> TypeList {
    let (result, parameters) = module.types.signature(module.functions[function].ty);
    [result].iter().chain(parameters).copied().collect()
}

impl Intrinsics {
    pub fn of(module: &Module) -> Intrinsics {
        let mut intrinsics = Intrinsics {
            by_function: Vec::new(),
            declarations: FxHashMap::default(),
        };
        for (id, _) in module
            .live_functions()
            .filter(|(_, function)| function.body.is_none())
        {
            let Some(intrinsic) = Intrinsic::named(&module.function_name(id)) else {
                continue;
            };
            let types = type_list(module, id);
            if signature::fits(&module.types, intrinsic.signature(), &types) {
                intrinsics.add(id, intrinsic, types);
            }
        }
        intrinsics
    }

    fn add(&mut self, function: FuncId, intrinsic: Intrinsic, types: TypeList) {
        self.by_function
            .resize(self.by_function.len().max(function.index() + 1), None);
        self.by_function[function.index()] = Some(intrinsic);
        self.declarations
            .entry((intrinsic, types))
            .or_insert(function);
    }

    /// Whether the module declares one that `is_wanted` picks. A pass asks so that it can leave at
    /// once.
    pub fn any(&self, is_wanted: &dyn Fn(Intrinsic) -> bool) -> bool {
        self.by_function
            .iter()
            .flatten()
            .any(|&intrinsic| is_wanted(intrinsic))
    }

    /// The intrinsic that an instruction calls.
    #[inline]
    pub fn called_by(&self, body: &Body, inst: InstId) -> Option<Intrinsic> {
        self[body[inst].op.callee()?]
    }

    /// The call that makes `value`, if it is that of an intrinsic.
    #[inline]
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
        let calls = body.calls(&|callee| self[callee].is_some_and(is_wanted));
        calls
            .into_iter()
            .filter_map(|inst| Some((inst, self.called_by(body, inst)?)))
            .collect()
    }

    /// The declaration for a result and parameters of these types, made on first use.
    pub fn declare(
        &mut self,
        module: &mut Module,
        intrinsic: Intrinsic,
        types: &[TypeId],
    ) -> FuncId {
        if let Some(&known) = self.declarations.get(&(intrinsic, types.into())) {
            return known;
        }
        let mut name = ["llvm.", intrinsic.name()].concat();
        signature::add_suffixes(module, intrinsic.signature(), types, &mut name);
        let ty = module.types.function(types[0], &types[1..]);
        let function = module.declare(&name, ty, &["nounwind"]);
        self.add(function, intrinsic, types.into());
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
        let types: TypeList = [result]
            .into_iter()
            .chain(args.iter().map(|&arg| builder.type_of(arg)))
            .collect();
        let callee = self.declare(builder.module, intrinsic, &types);
        let flags = if builder.module.types.scalar(result).is_float() {
            builder.fast_math
        } else {
            Default::default()
        };
        builder.insert(Op::call(callee), result, flags, args).into()
    }

    /// Removes the declarations that `is_wanted` picks and that nothing calls any more.
    pub fn remove_uncalled(&self, module: &mut Module, is_wanted: &dyn Fn(Intrinsic) -> bool) {
        let called = module.called_functions();
        for id in module
            .functions
            .keys()
            .filter(|&id| self[id].is_some_and(is_wanted) && !called.contains(id))
        {
            module.remove_function(id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_matched_up_to_its_type_suffix() {
        let cases = [
            ("llvm.dx.wave.all", Some(Intrinsic::WaveAll)),
            ("llvm.dx.wave.all.equal.i32", Some(Intrinsic::WaveAllEqual)),
            (
                "llvm.dx.resource.sample.clamp.v4f32.tdx.Texture_v4f32_0_0_0_2t",
                Some(Intrinsic::SampleClamp),
            ),
            (
                "llvm.dx.handle.fromBinding.tdx.RawBuffer_i8_1_0t",
                Some(Intrinsic::HandleFromBinding),
            ),
            ("llvm.memcpy.inline.p0.p0.i32", Some(Intrinsic::Memcpy)),
            ("llvm.dx.wave.all.different.i32", None),
            (
                "llvm.dx.resource.handlefrombinding.s",
                Some(Intrinsic::HandleFromBinding),
            ),
            ("llvm.sin.wide.1", Some(Intrinsic::Sin)),
            ("llvm.dx.wave.prefix.sum.inclusive.i32", None),
            ("llvm.dx.thread.id.in.cluster", None),
            ("sin.f32", None),
        ];
        for (name, intrinsic) in cases {
            assert_eq!(Intrinsic::named(name), intrinsic, "{name}");
        }
        assert!(
            Intrinsic::all().all(
                |known| Intrinsic::named(&format!("llvm.{}.i32", known.name())) == Some(known)
            )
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
