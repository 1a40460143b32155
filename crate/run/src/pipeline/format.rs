//! The format of a resource's values, and those values as text.

use serde::Deserialize;

use crate::scalar::{self, Scalar};
use dxil::ComponentType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Float,
    Signed,
    Unsigned,
    /// An unsigned integer that stands for a number from 0 to 1.
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub name: &'static str,
    pub kind: Kind,
    pub bits: u8,
}

const fn format(name: &'static str, kind: Kind, bits: u8) -> Format {
    Format { name, kind, bits }
}

pub static FORMATS: [Format; 10] = [
    Format::F16,
    Format::F32,
    Format::F64,
    format("i16", Kind::Signed, 16),
    format("i32", Kind::Signed, 32),
    format("i64", Kind::Signed, 64),
    Format::U16,
    Format::U32,
    Format::U64,
    Format::UNORM8,
];

impl<'a> Deserialize<'a> for Format {
    fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Format, D::Error> {
        Format::named(&String::deserialize(deserializer)?).ok_or_else(|| {
            serde::de::Error::custom(format!(
                "expected one of {}",
                FORMATS.map(|format| format.name).join(", ")
            ))
        })
    }
}

impl Format {
    const F16: Format = format("f16", Kind::Float, 16);
    const F64: Format = format("f64", Kind::Float, 64);
    const U16: Format = format("u16", Kind::Unsigned, 16);
    const U64: Format = format("u64", Kind::Unsigned, 64);
    pub const F32: Format = format("f32", Kind::Float, 32);
    pub const UNORM8: Format = format("unorm8", Kind::Normalized, 8);
    pub const U32: Format = format("u32", Kind::Unsigned, 32);

    pub fn named(name: &str) -> Option<Format> {
        FORMATS.iter().copied().find(|format| format.name == name)
    }

    /// The format that holds a typed resource's components as they are.
    pub fn of_component(component: ComponentType) -> Format {
        let name = component.name();
        Format::named(name.rsplit('_').next().unwrap_or(name)).unwrap_or(Format::U32)
    }

    /// The format that shows values of a type. An integer's type does not say whether it has a
    /// sign.
    pub fn of_scalar(ty: Scalar) -> Format {
        match ty {
            Scalar::Half => Format::F16,
            Scalar::Float | Scalar::FlushedFloat => Format::F32,
            Scalar::Double => Format::F64,
            Scalar::Int(..32) => Format::U16,
            Scalar::Int(..64) => Format::U32,
            Scalar::Int(_) => Format::U64,
        }
    }

    pub fn bytes(self) -> usize {
        usize::from(self.bits / 8)
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind, Kind::Signed | Kind::Unsigned)
    }

    /// The type whose values have the same bits.
    pub fn scalar(self) -> Scalar {
        if self.kind == Kind::Float {
            self.float()
        } else {
            self.integer()
        }
    }

    /// A stored value as a byte of a picture: floats from 0 to 1 fill its range, and integers are
    /// clamped to it.
    pub fn to_byte(self, stored: u64) -> u8 {
        match self.kind {
            Kind::Float => Format::UNORM8.encode(self.decode(stored)) as u8,
            Kind::Signed => self.integer().signed(stored).clamp(0, 255) as u8,
            Kind::Unsigned | Kind::Normalized => stored.min(255) as u8,
        }
    }

    fn integer(self) -> Scalar {
        Scalar::Int(self.bits)
    }

    fn float(self) -> Scalar {
        Scalar::float_of_width(self.bits.into())
    }

    /// What a shader reads as a float. Integers are taken for the bits of a float.
    pub fn decode(self, stored: u64) -> f64 {
        match self.kind {
            Kind::Normalized => stored as f64 / 255.0,
            _ => self.float().decode(stored),
        }
    }

    /// Decodes as many channels of an element as it has.
    pub fn decode_channels(self, element: &[u8], numbers: &mut [f32; 4]) {
        for (number, channel) in numbers.iter_mut().zip(element.chunks_exact(self.bytes())) {
            let stored = scalar::read(channel, 0, channel.len()).unwrap_or(0);
            *number = self.decode(stored) as f32;
        }
    }

    #[inline]
    fn encode(self, number: f64) -> u64 {
        match self.kind {
            Kind::Normalized => normalized_byte(number).into(),
            _ => self.float().encode(number),
        }
    }

    /// A stored value as the shader's type `ty`.
    pub fn load(self, stored: u64, ty: Scalar) -> u64 {
        match self.kind {
            _ if ty.bits() == u32::from(self.bits) => stored,
            _ if ty.is_float() => ty.encode(self.decode(stored)),
            Kind::Signed => ty.wrap(self.integer().signed(stored) as u64),
            _ => ty.wrap(stored),
        }
    }

    /// A value of the shader's type `ty` as it is stored: rounded or clamped if the format is
    /// narrower.
    #[inline]
    pub fn store(self, value: u64, ty: Scalar) -> u64 {
        match self.kind {
            _ if ty.bits() == u32::from(self.bits) => value,
            _ if ty.is_float() => self.encode(ty.decode(value)),
            Kind::Signed => self.integer().clamp_signed(ty.signed(value)),
            _ => self.integer().clamp_unsigned(value),
        }
    }

    /// The bits of a value in a pipeline file, unless the format cannot hold it. `0x` spells the
    /// bits themselves.
    pub fn parse(self, text: &str) -> Option<u64> {
        let ty = self.integer();
        let fits = |&bits: &u64| ty.wrap(bits) == bits;
        if let Some(digits) = text.strip_prefix("0x") {
            return u64::from_str_radix(digits, 16).ok().filter(fits);
        }
        let whole = text.strip_suffix(".0").unwrap_or(text);
        match self.kind {
            Kind::Unsigned => whole.parse().ok().filter(fits),
            Kind::Signed => whole
                .parse()
                .ok()
                .filter(|&n| ty.signed(n as u64) == n)
                .map(|n: i64| ty.wrap(n as u64)),
            Kind::Normalized => text
                .parse()
                .ok()
                .filter(|n| (0.0..=1.0).contains(n))
                .map(|n| self.encode(n)),
            Kind::Float => text.parse().ok().map(|number| self.encode(number)),
        }
    }

    /// The shortest text that reads back as `stored`. Only `nan`, `inf` and `-inf` are not
    /// JSON numbers.
    pub fn print(self, stored: u64) -> String {
        let number = self.decode(stored);
        let is_plain = number == 0.0 || (1e-5..1e16).contains(&number.abs());
        match self.kind {
            Kind::Unsigned => format!("{stored}"),
            Kind::Signed => format!("{}", self.integer().signed(stored)),
            _ if number.is_nan() => "nan".into(),
            // Many JSON readers take `-0` for the integer.
            _ if number == 0.0 && number.is_sign_negative() => "-0.0".into(),
            _ if self.bits == 32 && is_plain => format!("{}", number as f32),
            _ if self.bits == 32 => format!("{:e}", number as f32),
            Kind::Normalized => format!("{}", number as f32),
            _ if is_plain => format!("{number}"),
            _ => format!("{number:e}"),
        }
    }
}

/// The nearest value of `unorm8`. The cast clamps, and takes a NaN for zero.
#[inline]
pub fn normalized_byte(number: f64) -> u8 {
    (number * 255.0 + 0.5) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_come_back_as_they_were_written() {
        let cases = [
            ("u64", "18446744073709551615", u64::MAX),
            ("i16", "-32768", 0x8000),
            ("f32", "0.1", 0x3dcc_cccd),
            ("f32", "-0.0", 0x8000_0000),
            ("f32", "1e20", 0x60ad_78ec),
            ("f16", "-inf", 0xfc00),
            ("f64", "nan", 0x7ff8 << 48),
            ("unorm8", "0.2", 51),
        ];
        for (name, text, bits) in cases {
            let format = Format::named(name).unwrap();
            let printed = format.print(bits);
            assert_eq!((format.parse(text), printed.as_str()), (Some(bits), text));
        }
    }

    #[test]
    fn a_value_that_does_not_fit_is_refused() {
        for (name, text) in [
            ("u16", "65536"),
            ("u32", "-1"),
            ("i16", "32768"),
            ("i32", "1.5"),
            ("unorm8", "2"),
        ] {
            assert_eq!(
                Format::named(name).unwrap().parse(text),
                None,
                "{text} as {name}"
            );
        }
    }
}
