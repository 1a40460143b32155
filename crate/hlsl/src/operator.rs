//! The operators, with their spellings and their meaning on numbers.

use ir::sign_extend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Complement,
    Not,
}

impl UnaryOperator {
    pub fn from_spelling(spelling: &str) -> Option<UnaryOperator> {
        use UnaryOperator::{Complement, Minus, Not, Plus};
        [Plus, Minus, Complement, Not]
            .into_iter()
            .find(|operator| operator.spelling() == spelling)
    }

    pub fn spelling(self) -> &'static str {
        match self {
            UnaryOperator::Plus => "+",
            UnaryOperator::Minus => "-",
            UnaryOperator::Complement => "~",
            UnaryOperator::Not => "!",
        }
    }
}

macro_rules! binary_operators {
    ($($operator:ident $spelling:literal $precedence:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BinaryOperator { $($operator),* }

        impl BinaryOperator {
            pub fn from_spelling(spelling: &str) -> Option<BinaryOperator> {
                match spelling {
                    $($spelling => Some(BinaryOperator::$operator),)*
                    _ => None,
                }
            }

            pub fn spelling(self) -> &'static str {
                match self { $(BinaryOperator::$operator => $spelling),* }
            }

            /// A higher one binds tighter. The lowest is 1.
            pub fn precedence(self) -> u8 {
                match self { $(BinaryOperator::$operator => $precedence),* }
            }
        }
    };
}

binary_operators! {
    Multiply "*" 10,
    Divide "/" 10,
    Remainder "%" 10,
    Add "+" 9,
    Subtract "-" 9,
    ShiftLeft "<<" 8,
    ShiftRight ">>" 8,
    Less "<" 7,
    Greater ">" 7,
    LessOrEqual "<=" 7,
    GreaterOrEqual ">=" 7,
    Equal "==" 6,
    NotEqual "!=" 6,
    And "&" 5,
    Xor "^" 4,
    Or "|" 3,
    LogicalAnd "&&" 2,
    LogicalOr "||" 1,
}

impl BinaryOperator {
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Xor | Self::Or)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::LogicalAnd | Self::LogicalOr)
    }

    pub fn is_comparison(self) -> bool {
        use BinaryOperator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        matches!(
            self,
            Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual
        )
    }

    pub fn gives_bool(self) -> bool {
        self.is_comparison() || self.is_logical()
    }

    /// Its result on integers of so many bits, of which only the low bits count. A division by zero
    /// has none.
    pub fn on_integers(self, left: u64, right: u64, bits: u32, is_signed: bool) -> Option<u64> {
        use BinaryOperator::{
            Add, And, Divide, LogicalAnd, LogicalOr, Multiply, Or, Remainder, ShiftLeft,
            ShiftRight, Subtract, Xor,
        };
        let widen = |value: u64| match is_signed {
            true => i128::from(sign_extend(value, bits)),
            false => i128::from(value & ir::low_bits(bits)),
        };
        // HLSL takes a shift's count modulo the width.
        let count = right as u32 & (bits - 1);
        let (left, right) = (widen(left), widen(right));
        let result = match self {
            Multiply => left.wrapping_mul(right),
            Divide => left.checked_div(right)?,
            Remainder => left.checked_rem(right)?,
            Add => left + right,
            Subtract => left - right,
            ShiftLeft => left << count,
            ShiftRight => left >> count,
            And => left & right,
            Xor => left ^ right,
            Or => left | right,
            LogicalAnd => (left != 0 && right != 0).into(),
            LogicalOr => (left != 0 || right != 0).into(),
            _ => self.compare(left, right).into(),
        };
        Some(result as u64)
    }

    /// The result of a comparison.
    pub fn compare<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Less => left < right,
            Self::Greater => left > right,
            Self::LessOrEqual => left <= right,
            Self::GreaterOrEqual => left >= right,
            Self::Equal => left == right,
            _ => left != right,
        }
    }
}
