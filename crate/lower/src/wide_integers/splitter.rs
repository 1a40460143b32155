//! The state of the pass, and what it knows of types.
//!
//! The parts of a wide integer are its limbs. Those of a vector, array or struct that holds one are
//! the parts of its members, in order. Any other value is its own only part.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Builder, InstId, Type, TypeId, Types, Value, Values};
use rustc_hash::FxHashMap;
use source::limits::{INTEGER_BITS, VALUE_MEMBERS};
use source::{Code, Diagnostic, Result, fail};

pub const LIMB_BITS: u32 = 32;

pub fn limb_count(bits: u32) -> usize {
    bits.div_ceil(LIMB_BITS) as usize
}

/// The width of an integer type that DXIL cannot hold.
pub fn wide_bits(types: &Types, ty: TypeId) -> Option<u32> {
    types.int_bits(ty).filter(|&bits| bits > 64)
}

/// How many parts each type has, or `None` if it holds no wide integer.
#[derive(Default)]
pub struct PartCounts(FxHashMap<TypeId, Option<usize>>);

impl PartCounts {
    /// Counts a type's parts. It recurses as deep as types nest, which is limited.
    fn get(&mut self, types: &Types, ty: TypeId) -> Option<usize> {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        // An empty array has nothing to split.
        let count = self.compute(types, ty).filter(|&count| count > 0);
        self.0.insert(ty, count);
        count
    }

    fn compute(&mut self, types: &Types, ty: TypeId) -> Option<usize> {
        match types[ty] {
            Type::Int(_) => wide_bits(types, ty).map(limb_count),
            Type::Vector { element, lanes } => Some(self.get(types, element)? * lanes as usize),
            Type::Array { element, length } => {
                let length = usize::try_from(length).unwrap_or(usize::MAX);
                Some(self.get(types, element)?.saturating_mul(length))
            }
            _ => {
                let mut total: usize = 0;
                let mut holds_wide = false;
                for &field in types.fields(ty) {
                    let count = self.get(types, field);
                    holds_wide |= count.is_some();
                    total = total.saturating_add(count.unwrap_or(1));
                }
                holds_wide.then_some(total)
            }
        }
    }
}

/// Splits the wide integers of one function.
pub struct Splitter<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub intrinsics: &'a mut Intrinsics,
    part_counts: &'a mut PartCounts,
    /// The parts of each instruction that has been split.
    pub parts: FxHashMap<InstId, Values>,
    /// How many parts have been stored or read.
    handled_parts: usize,
}

impl<'a, 'b> Splitter<'a, 'b> {
    pub fn new(
        builder: &'a mut Builder<'b>,
        intrinsics: &'a mut Intrinsics,
        part_counts: &'a mut PartCounts,
    ) -> Self {
        Splitter {
            builder,
            intrinsics,
            part_counts,
            parts: FxHashMap::default(),
            handled_parts: 0,
        }
    }

    pub fn types(&self) -> &Types {
        &self.builder.module.types
    }

    /// The type of a value's lanes, or of a scalar itself.
    pub fn lane_type(&self, value: Value) -> TypeId {
        self.types().scalar(self.builder.type_of(value))
    }

    pub fn member_type(&self, ty: TypeId, index: u64) -> TypeId {
        self.types().member(ty, index).unwrap_or(TypeId::VOID)
    }

    pub fn holds_wide(&mut self, ty: TypeId) -> bool {
        self.part_counts
            .get(&self.builder.module.types, ty)
            .is_some()
    }

    pub fn is_split(&mut self, value: Value) -> bool {
        self.holds_wide(self.builder.type_of(value))
    }

    pub fn part_count(&mut self, ty: TypeId) -> usize {
        self.part_counts
            .get(&self.builder.module.types, ty)
            .unwrap_or(1)
    }

    /// Calls an intrinsic whose result has the type of its first argument.
    pub fn call(&mut self, intrinsic: Intrinsic, args: &[Value]) -> Value {
        let ty = self.builder.type_of(args[0]);
        self.intrinsics.call(self.builder, intrinsic, ty, args)
    }

    /// Fails if a value of this type is too large to be split.
    pub fn check_size(&mut self, ty: TypeId) -> Result<()> {
        if let Some(bits) = wide_bits(self.types(), self.types().scalar(ty))
            && bits > INTEGER_BITS
        {
            let message =
                format!("i{bits} is wider than the {INTEGER_BITS} bits that an integer may have");
            let help = "compute with an array of `i32` in a loop";
            let error = Diagnostic::error(Code::Limit, message);
            return Err(error.at(self.builder.span).help(help).into());
        }
        if self.part_count(ty) > VALUE_MEMBERS {
            let message = format!("a value has more than {VALUE_MEMBERS} limbs and members");
            return fail(Code::Limit, self.builder.span, message);
        }
        Ok(())
    }

    /// Charges the budget for parts, which take time and memory without being instructions.
    pub fn count_as_growth(&mut self, parts: usize) -> Result<()> {
        self.handled_parts += parts;
        self.builder.check_growth_by(self.handled_parts)
    }

    /// Fails with a message that ends in "it cannot `what`".
    pub fn refuse<T>(&self, what: &str) -> Result<T> {
        let message = format!(
            "DXIL's integers end at 64 bits, and a wider one is split, so it cannot {what}"
        );
        let help = "handle its pieces as separate `i64` values";
        let error = Diagnostic::error(Code::Unsupported, message);
        Err(error.at(self.builder.span).help(help).into())
    }
}
