//! The first scan, which finds the top-level entities. It reports no fault: the parser meets each
//! in its place.

use super::{Cursor, Result, Token, limits, too_many};

pub const ANY_ENTITY: &str =
    "`define`, `declare`, `target`, `attributes`, or a global, type or metadata definition";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Setting,
    Type,
    AttributeGroup,
    Comdat,
    /// A global or a function.
    Item,
    Metadata,
    /// Use-list orders and link-time summaries, which have no bearing on the code.
    Ignored,
}

pub struct Entity {
    pub kind: Kind,
    pub start: usize,
    /// Where the next one starts.
    pub end: usize,
}

pub fn entities(source: &str) -> Result<Vec<Entity>> {
    let mut entities: Vec<Entity> = Vec::new();
    let mut cursor = Cursor::at(source, 0);
    let mut braces_match = true;
    while cursor.token != Token::End {
        let (token, word, start) = (cursor.token, cursor.word(), cursor.start);
        if token == Token::OpenBrace && braces_match {
            let end = after_closing_brace(source.as_bytes(), start);
            braces_match = end.is_some();
            cursor.seek(end.unwrap_or(start + 1));
            continue;
        }
        cursor.advance();
        let kind = match (token, cursor.token) {
            (Token::Local, Token::Equals) if cursor.peek().word() == "type" => Kind::Type,
            (Token::Global, Token::Equals) => Kind::Item,
            (Token::Comdat, Token::Equals) => Kind::Comdat,
            (Token::MetadataName | Token::MetadataNumber, Token::Equals) => Kind::Metadata,
            (Token::Summary, Token::Equals) => Kind::Ignored,
            (Token::Word, next) => match (word, cursor.word()) {
                ("define" | "declare", _) => Kind::Item,
                ("attributes", _) if next == Token::AttributeGroup => Kind::AttributeGroup,
                ("target", "triple" | "datalayout")
                | ("source_filename", _)
                | ("module", "asm") => Kind::Setting,
                ("uselistorder" | "uselistorder_bb", _) => Kind::Ignored,
                _ => continue,
            },
            _ => continue,
        };
        if entities.len() == limits::DEFINITIONS {
            return Err(
                too_many(limits::DEFINITIONS, "definitions and declarations")
                    .at(cursor.span_from(start))
                    .into(),
            );
        }
        if let Some(last) = entities.last_mut() {
            last.end = start;
        }
        entities.push(Entity {
            kind,
            start,
            end: source.len(),
        });
    }
    Ok(entities)
}

/// Skips from `{` to its `}` without making tokens, since function bodies are most of a file.
fn after_closing_brace(text: &[u8], mut at: usize) -> Option<usize> {
    const CHUNK: usize = 4096;
    let mut depth = 0_usize;
    loop {
        // Strings and `;` comments end with their line, so only a line with one of these needs a
        // closer look.
        let mut chunks = text.get(at..)?.chunks(CHUNK).enumerate();
        let next =
            at + chunks.find_map(|(index, chunk)| Some(index * CHUNK + brace_or_slash(chunk)?))?;
        at += memchr::memrchr(b'\n', &text[at..next]).unwrap_or(0);
        while at <= next {
            let rest = &text[at + 1..];
            at += 1 + match text[at] {
                b'{' => {
                    depth += 1;
                    0
                }
                b'}' if depth == 1 => return Some(at + 1),
                b'}' => {
                    depth -= 1;
                    0
                }
                b'"' => rest.iter().position(|byte| matches!(byte, b'"' | b'\n'))? + 1,
                b';' => rest.iter().position(|byte| matches!(byte, b'\r' | b'\n'))?,
                b'/' if rest.starts_with(b"*") => {
                    rest[1..].windows(2).position(|pair| pair == b"*/")? + 3
                }
                _ => 0,
            };
        }
    }
}

fn brace_or_slash(text: &[u8]) -> Option<usize> {
    memchr::memchr3(b'{', b'}', b'/', text)
}
