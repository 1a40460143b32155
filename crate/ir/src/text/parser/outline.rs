//! The first scan, which finds the top-level entities. It reports no syntax error: the parser meets
//! each in its place.

use source::{Result, limits};

use super::cursor::Cursor;
use crate::counts::too_many;
use crate::text::lexer::Token;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntityKind {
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
    pub kind: EntityKind,
    pub start: usize,
    /// Where the next one starts.
    pub end: usize,
}

pub fn find_entities(source: &str) -> Result<Vec<Entity>> {
    let mut entities: Vec<Entity> = Vec::new();
    let mut cursor = Cursor::at(source, 0);
    // After a brace that is never closed, the entities that follow are still needed: the parser
    // would else report their names as undefined before it came to the missing brace.
    let mut braces_match = true;
    while cursor.token != Token::End {
        if cursor.token == Token::OpenBrace && braces_match {
            match after_closing_brace(cursor) {
                Some(after) => cursor = after,
                None => braces_match = false,
            }
            continue;
        }
        let first = cursor;
        cursor.advance();
        let Some(kind) = entity_kind(&first, &cursor) else {
            continue;
        };
        if entities.len() == limits::DEFINITIONS {
            let error = too_many(limits::DEFINITIONS, "definitions and declarations");
            return Err(error.at(first.span()).into());
        }
        if let Some(last) = entities.last_mut() {
            last.end = first.start;
        }
        entities.push(Entity {
            kind,
            start: first.start,
            end: source.len(),
        });
    }
    Ok(entities)
}

/// The entity that starts with these two tokens, if any does.
fn entity_kind(first: &Cursor, second: &Cursor) -> Option<EntityKind> {
    Some(match (first.token, second.token) {
        (Token::Local, Token::Equals) if second.peek().word() == "type" => EntityKind::Type,
        (Token::Global, Token::Equals) => EntityKind::Item,
        (Token::Comdat, Token::Equals) => EntityKind::Comdat,
        (Token::MetadataName | Token::MetadataNumber, Token::Equals) => EntityKind::Metadata,
        (Token::Summary, Token::Equals) => EntityKind::Ignored,
        _ => match (first.word(), second.word()) {
            ("define" | "declare", _) => EntityKind::Item,
            ("attributes", _) if second.token == Token::AttributeGroup => {
                EntityKind::AttributeGroup
            }
            ("target", "triple" | "datalayout") | ("source_filename", _) | ("module", "asm") => {
                EntityKind::Setting
            }
            ("uselistorder" | "uselistorder_bb", _) => EntityKind::Ignored,
            _ => return None,
        },
    })
}

/// Skips from a `{` to just after its `}`.
fn after_closing_brace(mut cursor: Cursor) -> Option<Cursor> {
    let mut depth = 0_usize;
    loop {
        match cursor.token {
            Token::OpenBrace => depth += 1,
            Token::CloseBrace => depth -= 1,
            Token::End => return None,
            _ => {}
        }
        if depth == 0 {
            cursor.advance();
            return Some(cursor);
        }
        // Only a string or a comment can hide a brace, so no other token needs reading.
        let mut rest = cursor.source.as_bytes()[cursor.end..].iter();
        let distance = rest.position(|byte| matches!(byte, b'{' | b'}' | b'"' | b';' | b'/'))?;
        cursor.seek(cursor.end + distance);
    }
}
