//! The values of number, character and string literals.

use ir::TypeId;
use ir::text::nearest_to_hexadecimal;

/// A number as it is written. Its type also depends on the edition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(Integer),
    Float(f64, Option<FloatSuffix>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Integer {
    pub value: u64,
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// How many times its suffix has the letter `l`.
    pub longs: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FloatSuffix {
    Half,
    Float,
    Double,
}

/// Reads a number, or says what is wrong with it.
pub fn parse_number(text: &str) -> Result<Number, String> {
    let is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    let exponent_letters = if is_hexadecimal {
        ['p', 'P']
    } else {
        ['e', 'E']
    };
    let is_float = text.contains('.') || text.contains(exponent_letters);
    if let Some(digits) = text.strip_suffix(['f', 'F', 'h', 'H'])
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        let suffix = &text[digits.len()..];
        return Err(format!(
            "a float needs a point: write `{digits:.60}.0{suffix}`"
        ));
    }
    if is_float {
        parse_float(text, is_hexadecimal).ok_or_else(|| format!("`{text:.60}` is not a number"))
    } else {
        parse_integer(text).map(Number::Integer)
    }
}

fn parse_float(text: &str, is_hexadecimal: bool) -> Option<Number> {
    let digits = text.trim_end_matches(['f', 'F', 'h', 'H', 'l', 'L']);
    let suffix = match &text[digits.len()..] {
        "" => None,
        "h" | "H" => Some(FloatSuffix::Half),
        "f" | "F" => Some(FloatSuffix::Float),
        "l" | "L" => Some(FloatSuffix::Double),
        _ => return None,
    };
    let value = match suffix {
        _ if text.starts_with("1.#INF") => f64::INFINITY,
        Some(FloatSuffix::Float) if is_hexadecimal => {
            nearest_to_hexadecimal(TypeId::FLOAT, &digits[2..])?
        }
        _ if is_hexadecimal => nearest_to_hexadecimal(TypeId::DOUBLE, &digits[2..])?,
        // Rounding twice, by way of a double, could miss the nearest float.
        Some(FloatSuffix::Float) => digits.parse::<f32>().ok()?.into(),
        _ => digits.parse().ok()?,
    };
    let suffix = if text == "1.#INF" { None } else { suffix };
    Some(Number::Float(value, suffix))
}

pub fn parse_integer(text: &str) -> Result<Integer, String> {
    let number = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let suffix = text[number.len()..].to_ascii_lowercase();
    let (radix, digits) = match number.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &number[2..]),
        [b'0', b'b' | b'B', ..] => (2, &number[2..]),
        [b'0', _, ..] => (8, &number[1..]),
        _ => (10, number),
    };
    let has_valid_suffix = matches!(
        &*suffix,
        "" | "u" | "l" | "ul" | "lu" | "ll" | "ull" | "llu"
    );
    let has_valid_digits = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    if !has_valid_suffix || !has_valid_digits {
        return Err(format!("`{text:.60}` is not a number"));
    }
    let value = u64::from_str_radix(digits, radix)
        .map_err(|_| format!("`{text:.60}` does not fit in 64 bits"))?;
    Ok(Integer {
        value,
        is_decimal: radix == 10,
        is_unsigned: suffix.contains('u'),
        longs: suffix.matches('l').count() as u8,
    })
}

/// What stands between the quotes of a string or a character, with its escapes resolved.
pub fn unquote(quoted: &str) -> String {
    let mut text = String::new();
    let mut characters = quoted[1..quoted.len() - 1].chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        let (radix, most_digits) = match characters.peek() {
            Some('0'..='7') => (8, 3),
            Some('x') => {
                characters.next();
                (16, 2)
            }
            _ => {
                text.extend(characters.next().map(named_escape));
                continue;
            }
        };
        let mut code = 0;
        for _ in 0..most_digits {
            if let Some(digit) = characters.peek().and_then(|digit| digit.to_digit(radix)) {
                code = code * radix + digit;
                characters.next();
            }
        }
        text.extend(char::from_u32(code));
    }
    text
}

fn named_escape(letter: char) -> char {
    match letter {
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_take_every_radix() {
        let value = |text| parse_integer(text).map(|integer| integer.value);
        assert_eq!(
            ["0x1Eu", "017", "0b11", "0"].map(value),
            [30, 15, 3, 0].map(Ok)
        );
        assert!(
            ["09", "0x", "1lul", "18446744073709551616"]
                .iter()
                .all(|text| value(text).is_err())
        );
    }

    #[test]
    fn floats_take_their_suffixes() {
        assert_eq!(
            parse_number("1e3h"),
            Ok(Number::Float(1000.0, Some(FloatSuffix::Half)))
        );
        assert_eq!(parse_number(".5"), Ok(Number::Float(0.5, None)));
        assert_eq!(
            parse_number("1.#INF"),
            Ok(Number::Float(f64::INFINITY, None))
        );
    }

    #[test]
    fn escapes_are_resolved() {
        assert_eq!(unquote(r#""a\n\x41\101\"""#), "a\nAA\"");
    }
}
