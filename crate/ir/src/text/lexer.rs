//! Splits LLVM text into tokens. Only shapes are told apart here; the parser knows the keywords.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
pub enum Token {
    /// A keyword, a type such as `i32`, or `f0x3F800000`.
    #[regex(br"[a-zA-Z_][a-zA-Z_.0-9]*")]
    Word,
    /// A block's label or a field's name, with its colon.
    #[regex(br#"([-a-zA-Z$._0-9]+|"[^"\r\n]*"):"#)]
    Label,
    #[regex(br#"%([-a-zA-Z$._0-9]+|"[^"\r\n]*")"#)]
    Local,
    #[regex(br#"@([-a-zA-Z$._0-9]+|"[^"\r\n]*")"#)]
    Global,
    #[regex(br#"\$([-a-zA-Z$._0-9]+|"[^"\r\n]*")"#)]
    Comdat,
    #[regex(br"![0-9]+")]
    MetadataNumber,
    #[regex(br"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")]
    MetadataName,
    #[regex(br"#[0-9]+")]
    AttributeGroup,
    #[regex(br"#dbg_[a-z_]+")]
    DebugRecord,
    #[regex(br"\^[0-9]+")]
    Summary,
    #[regex(br"-?[0-9]+")]
    Integer,
    #[regex(br"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    #[regex(br"[-+]?0x[KLMHR]?[0-9a-fA-F]+(\.[0-9a-fA-F]*[pP][-+]?[0-9]+)?")]
    #[regex(br"[-+](inf|qnan|s?nan\(0x[0-9a-fA-F]+\))")]
    Float,
    #[regex(br#""[^"\r\n]*""#)]
    String,
    #[token(b"...")]
    Ellipsis,
    #[token(b"!")]
    Bang,
    #[token(b"=")]
    Equals,
    #[token(b",")]
    Comma,
    #[token(b":")]
    Colon,
    #[token(b"*")]
    Star,
    #[token(b"|")]
    Bar,
    #[token(b"(")]
    OpenParen,
    #[token(b")")]
    CloseParen,
    #[token(b"[")]
    OpenBracket,
    #[token(b"]")]
    CloseBracket,
    #[token(b"{")]
    OpenBrace,
    #[token(b"}")]
    CloseBrace,
    #[token(b"<")]
    OpenAngle,
    #[token(b">")]
    CloseAngle,
    /// Bytes that start no token.
    Invalid,
    End,
}

/// The first token at or after `offset`, with its start and end.
#[inline]
pub fn next_token(text: &[u8], offset: usize) -> (Token, usize, usize) {
    let mut rest = &text[offset..];
    // Most tokens follow one space or none, or start a line of a function.
    if let [b' ', after @ ..] | [b'\n', b' ', b' ', after @ ..] = rest {
        rest = after;
    }
    if let [..=b' ' | b';' | b'/', ..] = rest {
        rest = skip_blanks(rest);
    }
    // The commonest token.
    if let [b'%', after @ ..] = rest
        && let length @ 1.. = plain_name(after).len()
    {
        return (
            Token::Local,
            text.len() - rest.len(),
            text.len() - after.len() + length,
        );
    }
    let (start, mut lexer) = (text.len() - rest.len(), Token::lexer(rest));
    let token = lexer
        .next()
        .map_or(Token::End, |token| token.unwrap_or(Token::Invalid));
    (token, start, start + lexer.span().end)
}

/// The name without quotes that `text` starts with, which may be empty.
#[inline]
pub fn plain_name(text: &[u8]) -> &[u8] {
    static IS_IN_NAME: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
            byte += 1;
        }
        table
    };
    &text[..text
        .iter()
        .position(|&byte| !IS_IN_NAME[usize::from(byte)])
        .unwrap_or(text.len())]
}

/// Skips white space and comments. Left to logos, each would be a nested call wherever tail calls
/// are not optimized.
fn skip_blanks(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            // DXC ends its disassembly with a NUL, and DOS tools end a file with 0x1A.
            [b' ' | b'\t'..=b'\r' | 0 | 0x1A, rest @ ..] => rest,
            [b';', rest @ ..] => {
                &rest[rest
                    .iter()
                    .position(|byte| matches!(byte, b'\r' | b'\n'))
                    .unwrap_or(rest.len())..]
            }
            [b'/', b'*', rest @ ..] => rest
                .windows(2)
                .position(|pair| pair == b"*/")
                .map_or(&[], |end| &rest[end + 2..]),
            _ => return text,
        };
    }
}

impl Token {
    /// What an error calls the token when it is missing.
    pub fn description(self) -> &'static str {
        match self {
            Token::Word => "a keyword",
            Token::Label => "a name and a colon",
            Token::Local => "a `%name`",
            Token::Global => "an `@name`",
            Token::MetadataNumber => "a metadata number such as `!0`",
            Token::AttributeGroup => "an attribute group such as `#0`",
            Token::Integer => "an integer",
            Token::String => "a string in double quotes",
            Token::Bang => "`!`",
            Token::Equals => "`=`",
            Token::Comma => "`,`",
            Token::OpenParen => "`(`",
            Token::CloseParen => "`)`",
            Token::OpenBracket => "`[`",
            Token::CloseBracket => "`]`",
            Token::OpenBrace => "`{`",
            Token::CloseBrace => "`}`",
            Token::OpenAngle => "`<`",
            Token::CloseAngle => "`>`",
            _ => "another token",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    fn tokens(text: &str) -> Vec<Token> {
        let next = |&(_, _, end): &(Token, usize, usize)| Some(next_token(text.as_bytes(), end));
        let all = std::iter::successors(Some(next_token(text.as_bytes(), 0)), next);
        all.map(|(token, ..)| token)
            .take_while(|&token| token != End)
            .collect()
    }

    #[test]
    fn a_colon_makes_a_label_of_a_word_a_number_or_a_string() {
        assert_eq!(
            tokens(r#"if.end: 12: "a b": 12 "a b""#),
            [Label, Label, Label, Integer, String]
        );
    }

    #[test]
    fn every_float_spelling_is_one_token() {
        assert_eq!(
            tokens("1. -2.5e+03 0xH3C00 0x3FF0000000000000 -0x1.8p-3 +inf -qnan +snan(0x1)"),
            [Float; 8]
        );
    }

    #[test]
    fn comments_are_skipped() {
        assert_eq!(tokens("a/* ; ** */ b ; \"é\rc\0"), [Word; 3]);
        assert_eq!(tokens(&"; a\n".repeat(100_000)), []);
    }
}
