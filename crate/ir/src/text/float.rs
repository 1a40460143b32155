//! Every spelling of a floating-point constant, read and written. A value is the bits of its own
//! type.

use std::fmt::Write;

use crate::TypeId;

/// The layout of an IEEE 754 type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
}

const HALF: Format = Format {
    exponent_bits: 5,
    fraction_bits: 10,
};
const FLOAT: Format = Format {
    exponent_bits: 8,
    fraction_bits: 23,
};
const DOUBLE: Format = Format {
    exponent_bits: 11,
    fraction_bits: 52,
};

const MALFORMED: &str = "this is not a floating-point constant of that type";
const INEXACT: &str = "the type cannot hold this value exactly";
const TOO_LARGE: &str = "the value is too large for the type";

impl Format {
    pub fn of(ty: TypeId) -> Format {
        match ty {
            TypeId::HALF => HALF,
            TypeId::FLOAT => FLOAT,
            _ => DOUBLE,
        }
    }

    fn width(self) -> u32 {
        1 + self.exponent_bits + self.fraction_bits
    }

    fn sign(self) -> u64 {
        1 << (self.width() - 1)
    }

    fn infinity(self) -> u64 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    fn quiet(self) -> u64 {
        1 << (self.fraction_bits - 1)
    }

    /// The power of two of the smallest denormal.
    fn least_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1)) - self.fraction_bits as i32
    }

    /// A finite magnitude as `significand * 2^exponent`.
    fn split(self, bits: u64) -> (u64, i32) {
        let magnitude = bits & !self.sign();
        let steps = (magnitude >> self.fraction_bits).saturating_sub(1);
        (
            magnitude - (steps << self.fraction_bits),
            self.least_exponent() + steps as i32,
        )
    }

    /// The magnitude nearest to `significand * 2^exponent`, ties to even, and whether it is exact.
    fn round(self, significand: u64, exponent: i32) -> (u64, bool) {
        let Some(top) = significand.checked_ilog2() else {
            return (0, true);
        };
        let unit = (exponent + top as i32 - self.fraction_bits as i32).max(self.least_exponent());
        // A fixed-point number with 64 bits after the point; all that is further down rounds to
        // zero alike.
        let scaled = (u128::from(significand) << 64 >> (unit - exponent).clamp(0, 127))
            << (exponent - unit).max(0);
        let (whole, rest) = ((scaled >> 64) as u64, scaled as u64);
        let up = rest > 1 << 63 || (rest == 1 << 63 && whole & 1 == 1);
        let steps = ((unit - self.least_exponent()) as u64).min(1 << self.exponent_bits);
        let bits = ((steps << self.fraction_bits) + whole + u64::from(up)).min(self.infinity());
        (bits, rest == 0 && whole != 0 && bits != self.infinity())
    }

    /// `bits` in the format `to`, and whether nothing was lost. A NaN keeps its payload, signalling
    /// or not.
    fn convert(self, bits: u64, to: Format) -> (u64, bool) {
        let sign = if bits & self.sign() == 0 {
            0
        } else {
            to.sign()
        };
        let (magnitude, exact) = if bits & self.infinity() == self.infinity() {
            let payload = bits << (64 - self.fraction_bits);
            (
                to.infinity() | payload >> (64 - to.fraction_bits),
                payload << to.fraction_bits == 0,
            )
        } else {
            let (significand, exponent) = self.split(bits);
            to.round(significand, exponent)
        };
        (sign | magnitude, exact)
    }

    /// Reads a literal of any LLVM release.
    pub fn parse(self, text: &str) -> Result<u64, &'static str> {
        let hex = |digits| u64::from_str_radix(digits, 16).map_err(|_| MALFORMED);
        let exactly = |(bits, exact)| if exact { Ok(bits) } else { Err(INEXACT) };
        if let Some(digits) = text
            .strip_prefix("f0x")
            .or(text.strip_prefix("0xH").filter(|_| self == HALF))
        {
            let fits = digits.len() as u32 == self.width() / 4
                || (text.starts_with('0') && digits.len() < 4);
            return if fits { hex(digits) } else { Err(MALFORMED) };
        }
        if let Some(digits) = text
            .strip_prefix("0x")
            .filter(|digits| !digits.contains('.'))
        {
            return exactly(DOUBLE.convert(hex(digits)?, self));
        }
        let unsigned = text.trim_start_matches(['+', '-']);
        let magnitude = if let Some((kind, digits)) = unsigned
            .strip_suffix(')')
            .and_then(|nan| nan.split_once("(0x"))
        {
            let bits = hex(digits)?;
            if bits >= self.quiet() || (kind == "snan" && bits == 0) {
                return Err("this is not a NaN payload of that type");
            }
            self.infinity() | bits | if kind == "nan" { self.quiet() } else { 0 }
        } else if let Some(digits) = unsigned.strip_prefix("0x") {
            let (whole, rest) = digits.split_once('.').ok_or(MALFORMED)?;
            let (fraction, exponent) = rest.split_once(['p', 'P']).ok_or(MALFORMED)?;
            let fraction = fraction.trim_end_matches('0');
            let significand =
                u64::from_str_radix(&[whole, fraction].concat(), 16).map_err(|_| INEXACT)?;
            let exponent = i32::from(exponent.parse::<i16>().map_err(|_| INEXACT)?);
            exactly(self.round(
                significand,
                exponent - 4 * fraction.len().min(1 << 16) as i32,
            ))?
        } else {
            match unsigned {
                "inf" => self.infinity(),
                "qnan" => self.infinity() | self.quiet(),
                _ => self.parse_decimal(unsigned)?,
            }
        };
        Ok(magnitude
            | if text.starts_with('-') {
                self.sign()
            } else {
                0
            })
    }

    fn parse_decimal(self, text: &str) -> Result<u64, &'static str> {
        let bits = if self == FLOAT {
            // Going through a double would round twice.
            u64::from(text.parse::<f32>().map_err(|_| MALFORMED)?.to_bits())
        } else {
            DOUBLE
                .convert(text.parse::<f64>().map_err(|_| MALFORMED)?.to_bits(), self)
                .0
        };
        if bits == self.infinity() {
            Err(TOO_LARGE)
        } else {
            Ok(bits)
        }
    }

    /// Writes the literal as LLVM did up to release 22: an exact decimal, or the bits of a double.
    pub fn print_classic(self, bits: u64, out: &mut String) {
        let double = self.convert(bits, DOUBLE).0;
        let _ = match DOUBLE.short_decimal(double) {
            _ if self == HALF => write!(out, "0xH{bits:04X}"),
            Some(decimal) => out.write_str(&decimal),
            None => write!(out, "0x{double:X}"),
        };
    }

    /// Writes the literal as DXC does, which has a digit more than later releases.
    pub fn print_legacy(self, bits: u64, out: &mut String) {
        let value = f64::from_bits(self.convert(bits, DOUBLE).0);
        let text = format!("{value:.6e}");
        match text
            .split_once('e')
            .and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)))
        {
            Some((digits, exponent)) if self != HALF && text.parse() == Ok(value) => {
                let _ = write!(out, "{digits}e{exponent:+03}");
            }
            _ => self.print_classic(bits, out),
        }
    }

    /// Writes the literal as LLVM 23 does: a name, a decimal that rounds to the value, or the
    /// type's own bits.
    pub fn print_modern(self, bits: u64, out: &mut String) {
        let sign = if bits & self.sign() == 0 { '+' } else { '-' };
        let _ = match (
            self.short_decimal(bits),
            bits & self.quiet() != 0,
            bits & (self.quiet() - 1),
        ) {
            (Some(decimal), ..) => out.write_str(&decimal),
            _ if bits & self.infinity() != self.infinity() => {
                write!(
                    out,
                    "f0x{bits:0digits$X}",
                    digits = self.width() as usize / 4
                )
            }
            (_, false, 0) => write!(out, "{sign}inf"),
            (_, true, 0) => write!(out, "{sign}qnan"),
            (_, true, payload) => write!(out, "{sign}nan(0x{payload:X})"),
            (_, false, payload) => write!(out, "{sign}snan(0x{payload:X})"),
        };
    }

    /// The value in six significant digits, if they read back as the same bits.
    fn short_decimal(self, bits: u64) -> Option<String> {
        if bits & self.infinity() == self.infinity() {
            return None;
        }
        let sign = if bits & self.sign() == 0 { "" } else { "-" };
        let long = format!(
            "{:.20e}",
            f64::from_bits(self.convert(bits, DOUBLE).0).abs()
        );
        let mut exponent: i32 = long[23..].parse().ok()?;
        let seven_digits: u32 = [&long[..1], &long[2..8]].concat().parse().ok()?;
        let mut digits = (seven_digits
            + if self.rounds_to_nearest(bits, exponent) {
                5
            } else {
                0
            })
            / 10;
        if digits == 1_000_000 {
            (digits, exponent) = (100_000, exponent + 1);
        }
        let text = format!(
            "{sign}{}.{:05}0e{exponent:+03}",
            digits / 100_000,
            digits % 100_000
        );
        (self.parse(&text) == Ok(bits)).then_some(text)
    }

    /// LLVM cuts the exact decimal expansion down to about 20 bits before it rounds. When that
    /// leaves no seventh digit the value is in effect truncated, which is why it prints 1e-7 in
    /// hexadecimal.
    fn rounds_to_nearest(self, bits: u64, decimal_exponent: i32) -> bool {
        let (significand, exponent) = self.split(bits);
        if significand == 0 {
            return true;
        }
        let zeros = significand.trailing_zeros() as i32;
        let (odd, exponent) = (significand >> zeros, exponent + zeros);
        // The expansion is the integer `odd * 2^exponent`, or `odd * 5^fives` with the point moved.
        let fives = (-exponent).max(0);
        let log2 = libm::log2(odd as f64) + f64::from(fives) * (std::f64::consts::LOG2_10 - 1.0);
        let length = (log2 as i32).max(odd.ilog2() as i32) + 1 + exponent.max(0);
        let digits_cut = (length - 20).max(0) * 59 / 196;
        decimal_exponent + 1 + fives - digits_cut > 6
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(format: Format, bits: u64) -> (String, String) {
        let (mut classic, mut modern) = (String::new(), String::new());
        format.print_classic(bits, &mut classic);
        format.print_modern(bits, &mut modern);
        (classic, modern)
    }

    #[test]
    fn dxc_spells_seven_digits_out() {
        for (value, spelled) in [
            (1.265625, "1.265625e+00"),
            (-0.0, "-0.000000e+00"),
            (0.1, "0x3FB99999A0000000"),
        ] {
            let mut text = String::new();
            FLOAT.print_legacy(f32::to_bits(value).into(), &mut text);
            assert_eq!(text, spelled);
        }
    }

    #[test]
    fn values_are_spelled_as_llvm_21_and_23_spell_them() {
        for (format, bits, classic, modern) in [
            (FLOAT, 0x8000_0000, "-0.000000e+00", "-0.000000e+00"),
            (FLOAT, 0x3DCC_CCCD, "0x3FB99999A0000000", "1.000000e-01"),
            (FLOAT, 0x4B80_0000, "0x4170000000000000", "f0x4B800000"),
            (FLOAT, 0x3C23_D70A, "0x3F847AE140000000", "f0x3C23D70A"),
            (FLOAT, 1, "0x36A0000000000000", "1.401300e-45"),
            (FLOAT, 0xFF80_0000, "0xFFF0000000000000", "-inf"),
            (FLOAT, 0x7FC0_0005, "0x7FF80000A0000000", "+nan(0x5)"),
            (FLOAT, 0x7FA0_0000, "0x7FF4000000000000", "+snan(0x200000)"),
            (HALF, 0x3555, "0xH3555", "3.332520e-01"),
            (HALF, 0x7E00, "0xH7E00", "+qnan"),
            (
                DOUBLE,
                0x3E7A_D7F2_9ABC_AF48,
                "0x3E7AD7F29ABCAF48",
                "f0x3E7AD7F29ABCAF48",
            ),
            (
                DOUBLE,
                0x54B2_49AD_2594_C37D,
                "1.000000e+100",
                "1.000000e+100",
            ),
            (DOUBLE, 1, "4.940660e-324", "4.940660e-324"),
        ] {
            assert_eq!(printed(format, bits), (classic.into(), modern.into()));
            assert_eq!(
                (format.parse(classic), format.parse(modern)),
                (Ok(bits), Ok(bits)),
                "{modern}"
            );
        }
    }

    #[test]
    fn hexadecimal_fractions_are_read() {
        assert_eq!(FLOAT.parse("-0x1.8p3"), Ok((-12f32).to_bits().into()));
        assert_eq!(HALF.parse("0x1.0p-24"), Ok(1));
    }

    #[test]
    fn values_that_the_type_cannot_hold_are_refused() {
        assert_eq!(FLOAT.parse("0x3FB999999999999A"), Err(INEXACT));
        assert_eq!(HALF.parse("0x1.0p-300"), Err(INEXACT));
        assert_eq!(HALF.parse("65520.0"), Err(TOO_LARGE));
        assert_eq!(DOUBLE.parse("0x1.0p30000"), Err(INEXACT));
        assert_eq!(FLOAT.parse("f0x1"), Err(MALFORMED));
        assert_eq!(FLOAT.parse("0xH3C00"), Err(MALFORMED));
    }

    #[test]
    fn any_bits_read_back_from_both_spellings() {
        for seed in 1..3000u64 {
            for format in [HALF, FLOAT, DOUBLE] {
                let bits = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - format.width());
                let (classic, modern) = printed(format, bits);
                assert_eq!(
                    (format.parse(&classic), format.parse(&modern)),
                    (Ok(bits), Ok(bits)),
                    "{modern}"
                );
            }
        }
    }

    #[test]
    fn rounding_to_float_agrees_with_the_hardware() {
        for seed in 1..3000u64 {
            let double = f64::from_bits(
                (seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 12) | (860 + seed % 300) << 52,
            );
            assert_eq!(
                DOUBLE.convert(double.to_bits(), FLOAT).0,
                u64::from((double as f32).to_bits())
            );
        }
    }
}
