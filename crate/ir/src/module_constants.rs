//! Makes, reads and replaces the constants of a module.

use source::limits;

use crate::constant::{ConstKind, Constant, low_bits, sign_extend};
use crate::flags::Flags;
use crate::ids::{ConstId, FuncId, GlobalId, TypeId};
use crate::instruction::Op;
use crate::module::Module;
use crate::types::Type;
use crate::value::Value;

/// The words that hold the low `bits` bits of a decimal number, in two's complement.
fn decimal_words(text: &[u8], bits: u32) -> Vec<u32> {
    let sign = if text.starts_with(b"-") { -1 } else { 1 };
    let mut words = vec![0_u32; bits.div_ceil(32) as usize];
    // Ten to the power `bits` is a multiple of two to that power, so earlier digits change nothing.
    let digits = &text[text.len().saturating_sub(bits as usize)..];
    for digit in digits.iter().filter(|digit| digit.is_ascii_digit()) {
        let mut carry = sign * i64::from(digit - b'0');
        for word in &mut words {
            carry += i64::from(*word) * 10;
            *word = carry as u32;
            carry >>= 32;
        }
    }
    words
}

impl Module {
    /// Interns `kind` as it is. The `const_` functions give a value its one canonical form.
    pub fn constant(&mut self, ty: TypeId, kind: ConstKind) -> ConstId {
        self.constants.intern(Constant { ty, kind })
    }

    /// An integer or a float from its bits, cut to the type's width; a vector has it in each lane.
    pub fn const_bits(&mut self, ty: TypeId, bits: u64) -> ConstId {
        if let Type::Vector { element, lanes } = self.types[ty] {
            let lane = self.const_bits(element, bits);
            return self.const_aggregate(ty, &vec![lane; lanes as usize]);
        }
        let bits = bits & low_bits(self.types.scalar_bits(ty).unwrap_or(64));
        let kind = if ty.is_float() {
            ConstKind::Float(bits)
        } else {
            ConstKind::Int(bits)
        };
        self.constant(ty, kind)
    }

    pub fn const_i32(&mut self, value: u32) -> ConstId {
        self.constant(TypeId::I32, ConstKind::Int(value.into()))
    }

    /// The nearest value of a float type, or of each lane.
    pub fn const_float(&mut self, ty: TypeId, value: f64) -> ConstId {
        let bits = match self.types.scalar(ty) {
            TypeId::HALF => {
                // The library ignores the low word, which decides what would else be a tie.
                let sticky = u64::from(value.to_bits() as u32 != 0) << 32;
                half::f16::from_f64_const(f64::from_bits(value.to_bits() | sticky))
                    .to_bits()
                    .into()
            }
            TypeId::FLOAT => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        };
        self.const_bits(ty, bits)
    }

    pub fn const_zero(&mut self, ty: TypeId) -> ConstId {
        match self.types.scalar_bits(ty) {
            Some(_) => self.const_bits(ty, 0),
            None => self.constant(ty, ConstKind::Null),
        }
    }

    pub fn const_undef(&mut self, ty: TypeId) -> ConstId {
        self.constant(ty, ConstKind::Undef)
    }

    pub fn const_poison(&mut self, ty: TypeId) -> ConstId {
        self.constant(ty, ConstKind::Poison)
    }

    pub fn const_aggregate(&mut self, ty: TypeId, members: &[ConstId]) -> ConstId {
        let all = |kind: ConstKind| {
            members
                .iter()
                .all(|&member| self.constants[member].kind == kind)
        };
        let kind = if members.iter().all(|&member| self.is_zero(member)) {
            ConstKind::Null
        } else if all(ConstKind::Undef) {
            ConstKind::Undef
        } else if all(ConstKind::Poison) {
            ConstKind::Poison
        } else {
            ConstKind::Aggregate(members.into())
        };
        self.constant(ty, kind)
    }

    /// An element or field of a constant vector, array or struct.
    pub fn const_member(&mut self, aggregate: ConstId, index: u64) -> Option<ConstId> {
        let Constant { ty, kind } = &self.constants[aggregate];
        if index >= self.types.member_count(*ty)? {
            return None;
        }
        let member = self.types.member(*ty, index)?;
        match kind {
            ConstKind::Aggregate(members) => members.get(index as usize).copied(),
            ConstKind::Null => Some(self.const_zero(member)),
            ConstKind::Undef => Some(self.const_undef(member)),
            ConstKind::Poison => Some(self.const_poison(member)),
            _ => None,
        }
    }

    /// A `getelementptr` on a base and indices. Pointers must be opaque, so that the result has the
    /// base's type.
    pub fn const_gep(&mut self, source: TypeId, flags: Flags, operands: &[ConstId]) -> ConstId {
        let expression = ConstKind::Expr {
            op: Op::Gep { source },
            flags,
            operands: operands.into(),
        };
        self.constant(self.constants[operands[0]].ty, expression)
    }

    pub fn global_address(&mut self, global: GlobalId) -> ConstId {
        let ty = self.pointer_to(self.globals[global].ty, self.globals[global].space);
        self.constant(ty, ConstKind::Global(global))
    }

    pub fn function_address(&mut self, function: FuncId) -> ConstId {
        let ty = self.pointer_to(self.functions[function].ty, 0);
        self.constant(ty, ConstKind::Function(function))
    }

    #[inline]
    pub fn const_kind(&self, value: impl Into<Value>) -> Option<&ConstKind> {
        Some(&self.constants[value.into().as_const()?].kind)
    }

    /// A constant integer, zero-extended.
    #[inline]
    pub fn as_int(&self, value: impl Into<Value>) -> Option<u64> {
        if let ConstKind::Int(int) = self.const_kind(value)? {
            Some(*int)
        } else {
            None
        }
    }

    /// The 32-bit words of a constant integer within [`limits::INTEGER_BITS`], the lowest first. An
    /// undefined one is zero.
    pub fn wide_words(&self, constant: ConstId) -> Option<Vec<u32>> {
        let bits = self
            .types
            .int_bits(self.constants[constant].ty)
            .filter(|&bits| bits <= limits::INTEGER_BITS)?;
        let mut words = match self.constants[constant].kind {
            ConstKind::Int(value) => vec![value as u32, (value >> 32) as u32],
            ConstKind::Undef | ConstKind::Poison => Vec::new(),
            ConstKind::Wide(spelling) => decimal_words(self.symbols.bytes(spelling), bits),
            _ => return None,
        };
        words.resize(bits.div_ceil(32) as usize, 0);
        *words.last_mut()? &= u32::MAX >> (bits.next_multiple_of(32) - bits);
        Some(words)
    }

    /// A constant integer, sign-extended.
    pub fn as_signed(&self, value: impl Into<Value>) -> Option<i64> {
        let constant = value.into().as_const()?;
        let bits = self.types.int_bits(self.constants[constant].ty)?;
        Some(sign_extend(self.as_int(constant)?, bits))
    }

    pub fn as_float(&self, value: impl Into<Value>) -> Option<f64> {
        let Constant { ty, ref kind } = self.constants[value.into().as_const()?];
        let ConstKind::Float(bits) = *kind else {
            return None;
        };
        Some(match ty {
            TypeId::HALF => half::f16::from_bits(bits as u16).to_f64_const(),
            TypeId::FLOAT => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        })
    }

    pub fn as_global(&self, value: impl Into<Value>) -> Option<GlobalId> {
        if let ConstKind::Global(global) = self.const_kind(value)? {
            Some(*global)
        } else {
            None
        }
    }

    pub fn as_function(&self, value: impl Into<Value>) -> Option<FuncId> {
        if let ConstKind::Function(function) = self.const_kind(value)? {
            Some(*function)
        } else {
            None
        }
    }

    /// Whether it is a constant with no bit set.
    pub fn is_zero(&self, value: impl Into<Value>) -> bool {
        matches!(
            self.const_kind(value),
            Some(ConstKind::Null | ConstKind::Int(0) | ConstKind::Float(0))
        )
    }

    /// Whether it is `undef` or `poison`.
    #[inline]
    pub fn is_undefined(&self, value: impl Into<Value>) -> bool {
        matches!(
            self.const_kind(value),
            Some(ConstKind::Undef | ConstKind::Poison)
        )
    }

    /// The members of an aggregate or the operands of an expression. Their ids are lower than its
    /// own.
    pub fn const_operands(&self, constant: ConstId) -> &[ConstId] {
        match &self.constants[constant].kind {
            ConstKind::Aggregate(operands) | ConstKind::Expr { operands, .. } => operands,
            _ => &[],
        }
    }

    /// For each constant, whether it is or holds the address of a global or a function.
    pub fn constants_with_addresses(&self) -> Vec<bool> {
        let mut holds = Vec::with_capacity(self.constants.len());
        for (id, constant) in self.constants.iter() {
            let is_address = matches!(constant.kind, ConstKind::Global(_) | ConstKind::Function(_));
            let mut operands = self.const_operands(id).iter();
            holds.push(is_address || operands.any(|operand| holds[operand.index()]));
        }
        holds
    }

    /// Replaces constants everywhere: in other constants, initializers, metadata and instructions.
    ///
    /// `replace` sees each constant after its operands have been replaced, and gives it back to
    /// keep it.
    pub fn replace_constants(&mut self, replace: &mut dyn FnMut(&mut Module, ConstId) -> ConstId) {
        let mut replacements = Vec::with_capacity(self.constants.len());
        let mut has_changed = false;
        for old in self.constants.keys() {
            let rebuilt = self.with_replaced_operands(old, &replacements);
            let new = replace(self, rebuilt);
            has_changed |= new != old;
            replacements.push(new);
        }
        if !has_changed {
            return;
        }
        let initializers = self
            .globals
            .values_mut()
            .filter_map(|global| global.initializer.as_mut());
        for constant in initializers.chain(self.metadata.constants_mut()) {
            if let Some(&new) = replacements.get(constant.index()) {
                *constant = new;
            }
        }
        for function in self.functions.values_mut() {
            if let Some(body) = &mut function.body {
                body.map_constants(&replacements);
            }
        }
    }

    /// Whether a constant holds the address of a global or function that has been removed.
    pub(crate) fn names_removed_item(&self, constant: ConstId) -> bool {
        match self.constants[constant].kind {
            ConstKind::Global(global) => self.globals[global].header.is_removed,
            ConstKind::Function(function) => self.functions[function].header.is_removed,
            _ => {
                let mut operands = self.const_operands(constant).iter();
                operands.any(|&operand| self.names_removed_item(operand))
            }
        }
    }

    fn with_replaced_operands(&mut self, constant: ConstId, replacements: &[ConstId]) -> ConstId {
        let old = self.const_operands(constant);
        let operands: Box<[ConstId]> = old.iter().map(|id| replacements[id.index()]).collect();
        if *operands == *old {
            return constant;
        }
        let Constant { ty, ref kind } = self.constants[constant];
        match *kind {
            ConstKind::Expr { op, flags, .. } => self.constant(
                ty,
                ConstKind::Expr {
                    op,
                    flags,
                    operands,
                },
            ),
            _ => self.const_aggregate(ty, &operands),
        }
    }
}
