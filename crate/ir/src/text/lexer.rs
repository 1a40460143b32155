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
pub fn next_token(text: &[u8], offset: usize) -> (Token, usize, usize) {
    let rest = skip_blanks(&text[offset..]);
    let start = text.len() - rest.len();
    let mut lexer = Token::lexer(rest);
    let token = match lexer.next() {
        Some(Ok(token)) => token,
        Some(Err(())) => Token::Invalid,
        None => Token::End,
    };
    (token, start, start + lexer.span().end)
}

/// Skips white space and comments. Left to logos, each would be a nested call wherever tail calls
/// are not optimized.
fn skip_blanks(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            // DXC ends its disassembly with a NUL, and DOS tools end a file with 0x1A.
            [b' ' | b'\t'..=b'\r' | 0 | 0x1A, rest @ ..] => rest,
            [b';', rest @ ..] => {
                memchr::memchr2(b'\r', b'\n', rest).map_or(&[], |end| &rest[end..])
            }
            [b'/', b'*', rest @ ..] => {
                memchr::memmem::find(rest, b"*/").map_or(&[], |end| &rest[end + 2..])
            }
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
