//! Every spelling of a floating-point constant, read and written. A value is the bits of its own
//! type.

use crate::ids::TypeId;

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

/// The bits of a value after rounding, and whether nothing was lost.
struct Rounded {
    bits: u64,
    is_exact: bool,
}

impl Rounded {
    fn exactly(self) -> Parsed {
        if self.is_exact {
            Ok(self.bits)
        } else {
            Err(INEXACT)
        }
    }
}

/// The bits of a literal, or what is wrong with it.
type Parsed = Result<u64, &'static str>;

fn parse_hex(digits: &str) -> Parsed {
    u64::from_str_radix(digits, 16).map_err(|_| MALFORMED)
}

/// The value of a float type that is nearest to a hexadecimal literal of C, given without its `0x`.
pub fn nearest_to_hexadecimal(ty: TypeId, text: &str) -> Option<f64> {
    let format = Format::of(ty);
    Some(format.to_double(format.parse_hex_fraction(text)?.bits))
}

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

    fn sign_bit(self) -> u64 {
        1 << (self.width() - 1)
    }

    /// The bits of positive infinity, which are also the mask of the exponent.
    fn infinity(self) -> u64 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    /// The bit that makes a NaN quiet.
    fn quiet_bit(self) -> u64 {
        1 << (self.fraction_bits - 1)
    }

    fn is_negative(self, bits: u64) -> bool {
        bits & self.sign_bit() != 0
    }

    fn is_finite(self, bits: u64) -> bool {
        bits & self.infinity() != self.infinity()
    }

    fn to_double(self, bits: u64) -> f64 {
        f64::from_bits(self.convert(bits, DOUBLE).bits)
    }

    /// The power of two of the smallest denormal.
    fn least_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1)) - self.fraction_bits as i32
    }

    /// A finite magnitude as `significand * 2^exponent`.
    fn split(self, bits: u64) -> (u64, i32) {
        let magnitude = bits & !self.sign_bit();
        // Denormals have the scale of the lowest exponent, and lack its implicit leading one.
        let scale = (magnitude >> self.fraction_bits).saturating_sub(1);
        let significand = magnitude - (scale << self.fraction_bits);
        (significand, self.least_exponent() + scale as i32)
    }

    /// The magnitude nearest to `significand * 2^exponent`, with ties to even.
    fn round(self, significand: u64, exponent: i32) -> Rounded {
        const ONE_HALF: u64 = 1 << 63;
        let Some(top_bit) = significand.checked_ilog2() else {
            return Rounded {
                bits: 0,
                is_exact: true,
            };
        };
        // The power of two that the result's last bit stands for.
        let unit =
            (exponent + top_bit as i32 - self.fraction_bits as i32).max(self.least_exponent());
        // The value in units, with 64 bits after the point. All that is lower rounds to zero alike.
        let fixed_point = (u128::from(significand) << 64 >> (unit - exponent).clamp(0, 127))
            << (exponent - unit).max(0);
        let whole = (fixed_point >> 64) as u64;
        let fraction = fixed_point as u64;
        let rounds_up = fraction > ONE_HALF || (fraction == ONE_HALF && whole & 1 == 1);
        let scale = ((unit - self.least_exponent()) as u64).min(1 << self.exponent_bits);
        let bits = (scale << self.fraction_bits) + whole + u64::from(rounds_up);
        Rounded {
            bits: bits.min(self.infinity()),
            is_exact: fraction == 0 && whole != 0 && bits < self.infinity(),
        }
    }

    /// `bits` in the format `to`. A NaN keeps its payload, signalling or not.
    fn convert(self, bits: u64, to: Format) -> Rounded {
        let mut converted = if self.is_finite(bits) {
            let (significand, exponent) = self.split(bits);
            to.round(significand, exponent)
        } else {
            let payload = bits << (64 - self.fraction_bits);
            Rounded {
                bits: to.infinity() | payload >> (64 - to.fraction_bits),
                is_exact: payload << to.fraction_bits == 0,
            }
        };
        if self.is_negative(bits) {
            converted.bits |= to.sign_bit();
        }
        converted
    }

    /// Reads a literal of any LLVM release.
    pub fn parse(self, text: &str) -> Parsed {
        let hex_digits = self.width() as usize / 4;
        match text.split_at_checked("f0x".len()) {
            Some(("f0x", digits)) if digits.len() == hex_digits => return parse_hex(digits),
            Some(("0xH", digits)) if self == HALF && digits.len() <= hex_digits => {
                return parse_hex(digits);
            }
            Some(("f0x" | "0xH", _)) => return Err(MALFORMED),
            _ => {}
        }
        if let Some(digits) = text.strip_prefix("0x")
            && !digits.contains('.')
        {
            return DOUBLE.convert(parse_hex(digits)?, self).exactly();
        }
        let sign = if text.starts_with('-') {
            self.sign_bit()
        } else {
            0
        };
        Ok(sign | self.parse_magnitude(text.trim_start_matches(['+', '-']))?)
    }

    fn parse_magnitude(self, text: &str) -> Parsed {
        if let Some((kind, payload)) = text.split_once("(0x") {
            return self.parse_nan(kind == "nan", payload.trim_end_matches(')'));
        }
        if let Some(digits) = text.strip_prefix("0x") {
            return self.parse_hex_fraction(digits).ok_or(MALFORMED)?.exactly();
        }
        match text {
            "inf" => Ok(self.infinity()),
            "qnan" => Ok(self.infinity() | self.quiet_bit()),
            _ => self.parse_decimal(text),
        }
    }

    fn parse_nan(self, is_quiet: bool, payload: &str) -> Parsed {
        let payload = parse_hex(payload)?;
        if payload >= self.quiet_bit() || (!is_quiet && payload == 0) {
            return Err("this is not a NaN payload of that type");
        }
        let quiet_bit = if is_quiet { self.quiet_bit() } else { 0 };
        Ok(self.infinity() | quiet_bit | payload)
    }

    /// Reads what follows the `0x` of a literal such as `0x1.8p3`.
    fn parse_hex_fraction(self, text: &str) -> Option<Rounded> {
        let (number, exponent) = text.split_once(['p', 'P'])?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
        let mut significand = None;
        for digit in whole.chars().chain(fraction.chars()) {
            let digit = u64::from(digit.to_digit(16)?);
            let so_far: u64 = significand.unwrap_or(0);
            significand = Some(if so_far.leading_zeros() >= 4 {
                so_far << 4 | digit
            } else {
                // No format holds this digit. It can only break a tie.
                exponent += 4;
                so_far | u64::from(digit != 0)
            });
        }
        let exponent = exponent.clamp(i16::MIN.into(), i16::MAX.into());
        Some(self.round(significand?, exponent as i32))
    }

    fn parse_decimal(self, text: &str) -> Parsed {
        let bits = if self == FLOAT {
            // Going through a double would round twice.
            let value: f32 = text.parse().map_err(|_| MALFORMED)?;
            value.to_bits().into()
        } else {
            let value: f64 = text.parse().map_err(|_| MALFORMED)?;
            DOUBLE.convert(value.to_bits(), self).bits
        };
        if bits == self.infinity() {
            return Err(TOO_LARGE);
        }
        Ok(bits)
    }

    /// The literal as LLVM wrote it up to release 22: an exact decimal, or the bits of a double.
    pub fn classic_text(self, bits: u64) -> String {
        if self == HALF {
            return format!("0xH{bits:04X}");
        }
        let double = self.convert(bits, DOUBLE).bits;
        DOUBLE
            .short_decimal(double)
            .unwrap_or_else(|| format!("0x{double:X}"))
    }

    /// The literal as DXC writes it, which has a digit more than later releases.
    pub fn legacy_text(self, bits: u64) -> String {
        let value = self.to_double(bits);
        let decimal = format!("{value:.6e}");
        if self != HALF
            && decimal.parse() == Ok(value)
            && let Some((digits, exponent)) = split_exponent(&decimal)
        {
            return format!("{digits}e{exponent:+03}");
        }
        self.classic_text(bits)
    }

    /// The literal as LLVM 23 writes it: a name, a decimal that rounds to the value, or the type's
    /// own bits.
    pub fn modern_text(self, bits: u64) -> String {
        if self.is_finite(bits) {
            let hex_digits = self.width() as usize / 4;
            return self
                .short_decimal(bits)
                .unwrap_or_else(|| format!("f0x{bits:0hex_digits$X}"));
        }
        let sign = if self.is_negative(bits) { '-' } else { '+' };
        let is_quiet = bits & self.quiet_bit() != 0;
        match (is_quiet, bits & (self.quiet_bit() - 1)) {
            (false, 0) => format!("{sign}inf"),
            (true, 0) => format!("{sign}qnan"),
            (true, payload) => format!("{sign}nan(0x{payload:X})"),
            (false, payload) => format!("{sign}snan(0x{payload:X})"),
        }
    }

    /// The value in six significant digits, if they read back as the same bits.
    fn short_decimal(self, bits: u64) -> Option<String> {
        if !self.is_finite(bits) {
            return None;
        }
        let expansion = format!("{:.20e}", self.to_double(bits).abs());
        let (mantissa, mut exponent) = split_exponent(&expansion)?;
        let seven_digits: u32 = mantissa.replace('.', "")[..7].parse().ok()?;
        let rounds_up = seven_digits % 10 >= 5 && self.rounds_to_nearest(bits, exponent);
        let mut digits = seven_digits / 10 + u32::from(rounds_up);
        if digits == 1_000_000 {
            digits /= 10;
            exponent += 1;
        }
        let sign = if self.is_negative(bits) { "-" } else { "" };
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
        let odd = significand >> zeros;
        let exponent = exponent + zeros;
        // The expansion is the integer `odd * 2^exponent`, or `odd * 5^fives` with the point moved.
        let fives = (-exponent).max(0);
        let log2 = libm::log2(odd as f64) + f64::from(fives) * (std::f64::consts::LOG2_10 - 1.0);
        let length = (log2 as i32).max(odd.ilog2() as i32) + 1 + exponent.max(0);
        // 59/196 is just under the number of decimal digits in a bit.
        let digits_cut = (length - 20).max(0) * 59 / 196;
        decimal_exponent + 1 + fives - digits_cut > 6
    }
}

/// Splits a number that `{:e}` wrote at its `e`.
fn split_exponent(text: &str) -> Option<(&str, i32)> {
    let (mantissa, exponent) = text.split_once('e')?;
    Some((mantissa, exponent.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(format: Format, bits: u64) -> (String, String) {
        (format.classic_text(bits), format.modern_text(bits))
    }

    #[test]
    fn dxc_spells_seven_digits_out() {
        for (value, spelled) in [
            (1.265625, "1.265625e+00"),
            (-0.0, "-0.000000e+00"),
            (0.1, "0x3FB99999A0000000"),
        ] {
            assert_eq!(FLOAT.legacy_text(f32::to_bits(value).into()), spelled);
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
                DOUBLE.convert(double.to_bits(), FLOAT).bits,
                u64::from((double as f32).to_bits())
            );
        }
    }
}
