//! Scalar types and their conversions. A value is its bits in a `u64`, with zeros above its width.
//!
//! Floats are computed as `f64` and rounded once more, which gives the correctly rounded `half` or
//! `float` for the basic operations. Every NaN that arithmetic makes has the same bits, whatever
//! the host makes.

use std::array::from_fn;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    /// Of 1 to 64 bits. Pointers and handles have 64.
    Int(u8),
    Half,
    Float,
    /// A `float` in a function that does not ask for denormals to be kept.
    FlushedFloat,
    Double,
}

pub const I32: Scalar = Scalar::Int(32);
pub const I64: Scalar = Scalar::Int(64);

const FLOAT_NAN: u32 = 0x7fc0_0000;
const FLOAT_EXPONENT: u32 = 0x7f80_0000;

const HALF_SIGN: u64 = 0x8000;
const HALF_INFINITY: u64 = 0x7c00;

impl Scalar {
    pub fn float_of_width(bits: u32) -> Scalar {
        match bits {
            16 => Scalar::Half,
            64 => Scalar::Double,
            _ => Scalar::Float,
        }
    }

    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Scalar::Int(bits) => bits.into(),
            Scalar::Half => 16,
            Scalar::Float | Scalar::FlushedFloat => 32,
            Scalar::Double => 64,
        }
    }

    pub fn bytes(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    pub fn is_float(self) -> bool {
        !matches!(self, Scalar::Int(_))
    }

    #[inline]
    pub fn wrap(self, value: u64) -> u64 {
        value & u64::MAX >> (64 - self.bits())
    }

    #[inline]
    pub fn signed(self, value: u64) -> i64 {
        let unused = 64 - self.bits();
        (value << unused) as i64 >> unused
    }

    pub fn clamp_unsigned(self, value: u64) -> u64 {
        value.min(self.wrap(u64::MAX))
    }

    pub fn clamp_signed(self, value: i64) -> u64 {
        let most = (self.wrap(u64::MAX) >> 1) as i64;
        self.wrap(value.min(most).max(!most) as u64)
    }

    /// A number as a value of this type, which may be an integer type.
    pub fn of_number(self, number: f64) -> u64 {
        if self.is_float() {
            self.encode(number)
        } else {
            self.wrap(number as u64)
        }
    }

    pub fn one(self) -> u64 {
        self.of_number(1.0)
    }

    /// The number that `value` stands for in this floating-point type.
    #[inline]
    pub fn decode(self, value: u64) -> f64 {
        match self {
            Scalar::FlushedFloat => flush(f32::from_bits(value as u32)).into(),
            Scalar::Float => f32::from_bits(value as u32).into(),
            Scalar::Half => decode_half(value),
            _ => f64::from_bits(value),
        }
    }

    /// The nearest value of this floating-point type, ties to even.
    #[inline]
    pub fn encode(self, number: f64) -> u64 {
        match self {
            Scalar::FlushedFloat => float_bits(flush(number as f32)),
            Scalar::Float => float_bits(number as f32),
            Scalar::Half => encode_half(number, f64::round_ties_even),
            _ if number.is_nan() => 0x7ff8 << 48,
            _ => number.to_bits(),
        }
    }

    /// [`Scalar::encode`] for a quad's pixels or a texel's channels. It looks at the type only
    /// once.
    #[inline]
    pub fn encode_four(self, numbers: [f64; 4]) -> [u64; 4] {
        match self {
            Scalar::FlushedFloat => from_fn(|index| Scalar::FlushedFloat.encode(numbers[index])),
            Scalar::Float => from_fn(|index| Scalar::Float.encode(numbers[index])),
            _ => numbers.map(|number| self.encode(number)),
        }
    }

    /// Rounds numbers to what this floating-point type holds.
    #[inline]
    pub fn narrow(self, numbers: &mut [f32]) {
        match self {
            Scalar::FlushedFloat => {
                for number in numbers {
                    *number = flush(*number);
                }
            }
            Scalar::Half => {
                for number in numbers {
                    *number = self.decode(self.encode((*number).into())) as f32;
                }
            }
            _ => {}
        }
    }
}

#[inline]
fn float_bits(float: f32) -> u64 {
    if float.is_nan() {
        FLOAT_NAN
    } else {
        float.to_bits()
    }
    .into()
}

/// A denormal becomes a zero of its sign.
#[inline]
fn flush(float: f32) -> f32 {
    let bits = float.to_bits();
    // Only an exponent of zero borrows from the sign bit. A branch here would slow every kernel.
    let borrow = ((bits & FLOAT_EXPONENT) as i32 - 1) >> 31;
    let dropped = borrow as u32 >> 1;
    f32::from_bits(bits & !dropped)
}

fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

fn decode_half(half: u64) -> f64 {
    let exponent = (half >> 10 & 31) as i64;
    let fraction = (half & 1023) as f64;
    let magnitude = match exponent {
        0 => fraction * power_of_two(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (fraction + 1024.0) * power_of_two(exponent - 25),
    };
    if half & HALF_SIGN == 0 {
        magnitude
    } else {
        -magnitude
    }
}

fn encode_half(number: f64, round: fn(f64) -> f64) -> u64 {
    if number.is_nan() {
        return 0x7e00;
    }
    let magnitude = number.abs().min(65536.0);
    let exponent = ((magnitude.to_bits() >> 52) as i64 - 1023).max(-14);
    // The leading bit of a normal number carries into the exponent field, as does rounding up.
    let units = round(magnitude * power_of_two(10 - exponent)) as u64;
    let sign = (number.to_bits() >> 48) & HALF_SIGN;
    let exponent_field = ((exponent + 14) as u64) << 10;
    sign | (exponent_field + units)
}

/// Direct3D's `f32tof16`: it rounds toward zero, so a finite number stays finite.
pub fn half_toward_zero(number: f64) -> u64 {
    let half = encode_half(number, f64::trunc);
    half - u64::from(number.is_finite() && half & !HALF_SIGN == HALF_INFINITY)
}

/// The little-endian value of `size` bytes at `offset`, unless any of them is out of range.
#[inline]
pub fn read(bytes: &[u8], offset: u64, size: usize) -> Option<u64> {
    let bytes = bytes.get(usize::try_from(offset).ok()?..)?.get(..size)?;
    Some(match bytes.try_into() {
        Ok(word) => u32::from_le_bytes(word).into(),
        Err(_) => bytes
            .iter()
            .rfold(0, |value, &byte| value << 8 | u64::from(byte)),
    })
}

/// The reverse of [`read`]. Out of range it does nothing.
#[inline]
pub fn write(bytes: &mut [u8], offset: u64, size: usize, value: u64) {
    match usize::try_from(offset)
        .ok()
        .and_then(|offset| bytes.get_mut(offset..)?.get_mut(..size))
    {
        Some([byte]) => *byte = value as u8,
        Some(word @ [_, _, _, _]) => word.copy_from_slice(&(value as u32).to_le_bytes()),
        Some(bytes) => bytes.copy_from_slice(&value.to_le_bytes()[..size]),
        None => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_agrees_with_the_half_crate_and_comes_back() {
        for bits in (0..=u16::MAX).filter(|bits| bits & 0x7fff <= 0x7c00) {
            let number = Scalar::Half.decode(bits.into());
            assert_eq!(
                number.to_bits(),
                half::f16::from_bits(bits).to_f64().to_bits()
            );
            assert_eq!(
                (Scalar::Half.encode(number), half_toward_zero(number)),
                (bits.into(), bits.into())
            );
        }
    }

    #[test]
    fn halves_round_to_even_or_toward_zero() {
        let numbers = [
            2049.0,
            2049.0000001,
            2051.0,
            65519.0,
            65520.0,
            -1e9,
            power_of_two(-25),
        ];
        assert_eq!(
            numbers.map(|n| Scalar::Half.encode(n)),
            [0x6800, 0x6801, 0x6802, 0x7bff, 0x7c00, 0xfc00, 0]
        );
        assert_eq!(
            numbers.map(half_toward_zero),
            [0x6800, 0x6800, 0x6801, 0x7bff, 0x7bff, 0xfbff, 0]
        );
    }

    #[test]
    fn a_value_that_straddles_the_end_is_out_of_range() {
        let mut bytes = [1, 2, 3, 4, 5, 6];
        write(&mut bytes, 4, 4, 0);
        assert_eq!(
            [2, 3, u64::MAX].map(|offset| read(&bytes, offset, 4)),
            [Some(0x0605_0403), None, None]
        );
    }
}
