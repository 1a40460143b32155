//! The scalar types, and the type in which two of them meet.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarKind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    Exact,
    /// The driver may compute with more bits.
    Minimum,
    /// A minimum precision with 16-bit types, which is 16 bits under another name.
    Renamed,
    /// `half` without 16-bit types, which is `float` under another name.
    Partial,
    /// That of a number without a suffix, which takes the type of what it meets.
    Literal,
}

macro_rules! scalars {
    ($($scalar:ident $name:literal $kind:ident $bits:literal $precision:ident,)*) => {
        /// The floats are ordered by promotion.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Scalar { $($scalar),* }

        const ROWS: &[(Scalar, &str, ScalarKind, u32, Precision)] =
            &[$((Scalar::$scalar, $name, ScalarKind::$kind, $bits, Precision::$precision)),*];
    };
}

scalars! {
    Bool "bool" Bool 1 Exact,
    I16 "int16_t" Signed 16 Exact,
    U16 "uint16_t" Unsigned 16 Exact,
    I32 "int" Signed 32 Exact,
    U32 "uint" Unsigned 32 Exact,
    I64 "int64_t" Signed 64 Exact,
    U64 "uint64_t" Unsigned 64 Exact,
    Min12Int "min12int" Signed 12 Minimum,
    Min16Int "min16int" Signed 16 Minimum,
    Min16Uint "min16uint" Unsigned 16 Minimum,
    PackedI8 "int8_t4_packed" Unsigned 32 Exact,
    PackedU8 "uint8_t4_packed" Unsigned 32 Exact,
    Min10Float "min10float" Float 10 Minimum,
    Min16Float "min16float" Float 16 Minimum,
    F16 "float16_t" Float 16 Exact,
    Half "half" Float 32 Partial,
    F32 "float" Float 32 Exact,
    F64 "double" Float 64 Exact,
    ExactMin12Int "min12int" Signed 16 Renamed,
    ExactMin16Int "min16int" Signed 16 Renamed,
    ExactMin16Uint "min16uint" Unsigned 16 Renamed,
    ExactMin10Float "min10float" Float 16 Renamed,
    ExactMin16Float "min16float" Float 16 Renamed,
    LiteralInt "literal int" Signed 0 Literal,
    LiteralFloat "literal float" Float 0 Literal,
}

impl Scalar {
    pub fn name(self) -> &'static str {
        ROWS[self as usize].1
    }

    pub fn kind(self) -> ScalarKind {
        ROWS[self as usize].2
    }

    /// The width that it promises, which is 0 for a literal.
    fn nominal_bits(self) -> u32 {
        ROWS[self as usize].3
    }

    fn precision(self) -> Precision {
        ROWS[self as usize].4
    }

    /// The width in which it is computed. A literal is computed while compiling, in 64 bits.
    pub fn bits(self) -> u32 {
        match self.precision() {
            Precision::Literal => 64,
            Precision::Minimum => 16,
            _ => self.nominal_bits(),
        }
    }

    /// The bytes that it takes in a buffer.
    pub fn size(self) -> u32 {
        self.in_buffer().bits() / 8
    }

    /// The type that a buffer holds in its place.
    pub fn in_buffer(self) -> Scalar {
        match self {
            Scalar::Bool | Scalar::Min16Uint => Scalar::U32,
            Scalar::Min12Int | Scalar::Min16Int => Scalar::I32,
            Scalar::Min10Float | Scalar::Min16Float => Scalar::F32,
            _ => self.concrete(),
        }
    }

    pub fn is_float(self) -> bool {
        self.kind() == ScalarKind::Float
    }

    pub fn is_signed(self) -> bool {
        self.kind() == ScalarKind::Signed
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind(), ScalarKind::Signed | ScalarKind::Unsigned)
    }

    pub fn is_literal(self) -> bool {
        self.precision() == Precision::Literal
    }

    pub fn is_minimum_precision(self) -> bool {
        self.precision() == Precision::Minimum
    }

    /// The type that a literal gets where nothing else gives it one.
    pub fn concrete(self) -> Scalar {
        match self {
            Scalar::LiteralInt => Scalar::I32,
            Scalar::LiteralFloat => Scalar::F32,
            _ => self.plain(),
        }
    }

    /// The 16-bit type of which this is another name, or itself. Only overloads tell the two apart.
    pub fn plain(self) -> Scalar {
        match self.precision() {
            Precision::Renamed => Scalar::find(self.kind(), 16, Precision::Exact),
            _ => self,
        }
    }

    /// The unsigned integer of the same width, if this is an integer.
    pub fn unsigned(self) -> Option<Scalar> {
        let precision = self.precision();
        self.is_integer()
            .then(|| Scalar::find(ScalarKind::Unsigned, self.bits(), precision))
    }

    fn find(kind: ScalarKind, bits: u32, precision: Precision) -> Scalar {
        let row = ROWS
            .iter()
            .find(|row| (row.2, row.3, row.4) == (kind, bits, precision));
        row.map_or(Scalar::U32, |row| row.0)
    }

    /// The type in which an operator takes two scalars. Unlike C, it widens nothing to `int`.
    pub fn combine(self, other: Scalar) -> Scalar {
        if self == other {
            return self;
        }
        let has_literal = self.is_literal() || other.is_literal();
        if !has_literal && (self, other) != (self.plain(), other.plain()) {
            return self.plain().combine(other.plain());
        }
        if self.is_float() != other.is_float() {
            let (float, integer) = if self.is_float() {
                (self, other)
            } else {
                (other, self)
            };
            return if integer.is_literal() {
                float
            } else {
                float.concrete()
            };
        }
        for (weak, strong) in [(self, other), (other, self)] {
            match (weak, strong) {
                (Scalar::Bool, Scalar::LiteralInt) => return Scalar::I32,
                (Scalar::Bool, _) => return strong,
                _ if weak.is_literal() && strong != Scalar::Bool => return strong,
                _ => {}
            }
        }
        let kind = if other.kind() == ScalarKind::Unsigned {
            other.kind()
        } else {
            self.kind()
        };
        let bits = self.nominal_bits().max(other.nominal_bits());
        let is_minimum = self.is_minimum_precision() && other.is_minimum_precision();
        Scalar::find(
            kind,
            bits,
            if is_minimum {
                Precision::Minimum
            } else {
                Precision::Exact
            },
        )
    }

    /// Whether `wider` holds all its values, in the sense that overload resolution rewards.
    pub fn promotes_to(self, wider: Scalar) -> bool {
        if self.is_literal() || wider.is_literal() {
            return false;
        }
        if self.is_float() {
            return wider.is_float() && wider > self;
        }
        let keeps_kind = self.kind() == wider.kind() || !self.is_minimum_precision();
        self.is_integer()
            && wider.is_integer()
            && keeps_kind
            && wider.nominal_bits() > self.nominal_bits()
    }

    /// Whether one is a literal that stands for the other at no cost.
    pub fn is_literal_for(self, other: Scalar) -> bool {
        let is_same_class = self.is_float() == other.is_float() && other != Scalar::Bool;
        self.is_literal() && is_same_class && !other.is_minimum_precision()
    }

    /// Whether they are integers of one width.
    pub fn differs_only_in_sign(self, other: Scalar) -> bool {
        use Scalar::{I16, I32, I64, U16, U32, U64};
        matches!(
            (self.min(other), self.max(other)),
            (I16, U16) | (I32, U32) | (I64, U64)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::Scalar::*;

    #[test]
    fn two_scalars_meet_in_the_type_that_dxc_picks() {
        for (left, right, common) in [
            (I64, U32, U64),
            (I16, U16, U16),
            (I64, F16, F16),
            (I32, LiteralFloat, F32),
            (LiteralInt, LiteralFloat, LiteralFloat),
            (Min16Float, LiteralFloat, Min16Float),
            (Min16Int, Min16Uint, Min16Uint),
            (Min16Float, Half, F32),
            (Bool, LiteralInt, I32),
            (Bool, Min16Int, Min16Int),
        ] {
            assert_eq!([left.combine(right), right.combine(left)], [common; 2]);
        }
    }
}
