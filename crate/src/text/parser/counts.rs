//! Bounds how many things of each kind a text holds, since most take far more memory than their spelling.

use super::*;
use crate::census;

/// What no table of the module counts.
#[derive(Default)]
pub struct Totals {
    /// Of the functions that are read to their end.
    pub instructions: usize,
    pub splat_lanes: usize,
    pub string_bytes: usize,
}

/// What can be counted without reading the text, so that a huge one is refused at once.
pub fn check_separators(source: &str) -> Result<()> {
    for (separator, limit, what) in [(b'\n', limits::LINES, "lines"), (b',', limits::COMMAS, "commas")] {
        if source.len() > limit
            && let Some(at) = census::nth(source.as_bytes(), separator, limit)
        {
            return Err(too_many(limit, what).at(Span::new(at, at)).into());
        }
    }
    Ok(())
}

/// Refuses a text whose lines alone show too many instructions, since reading that many takes seconds in wasm.
pub fn check_instruction_lines(source: &str, entities: &[Entity]) -> Result<()> {
    let has_enough_lines =
        source.len() > limits::INSTRUCTIONS && census::count(source.as_bytes(), b'\n') > limits::INSTRUCTIONS;
    match has_enough_lines.then(|| nth_instruction_line(source, entities, limits::INSTRUCTIONS)) {
        Some(Some(at)) => Err(too_many(limits::INSTRUCTIONS, "instructions").at(Cursor::at(source, at).span()).into()),
        _ => Ok(()),
    }
}

/// The start of the line that has `before` others before it. It may miss instructions, but counts nothing else.
fn nth_instruction_line(source: &str, entities: &[Entity], mut before: usize) -> Option<usize> {
    for function in entities.iter().filter(|entity| source[entity.start..].starts_with("define")) {
        let text = &source.as_bytes()[function.start..function.end];
        // Only a `/*` comment spans lines, and the parser counts what follows one.
        for at in memchr::memchr2_iter(b'\n', b'/', text) {
            match &text[at..] {
                [b'/', b'*', ..] => break,
                [b'\n', line @ ..] if is_instruction(line) => match before.checked_sub(1) {
                    Some(left) => before = left,
                    None => return Some(function.start + at + 1),
                },
                _ => {}
            }
        }
    }
    None
}

#[inline(never)]
fn is_instruction(mut line: &[u8]) -> bool {
    const WITHOUT_RESULT: [&str; 7] = ["store ", "br ", "call void @", "tail call void @", "ret ", "switch ", "fence "];
    while let [b' ' | b'\t', rest @ ..] = line {
        line = rest;
    }
    match line {
        [b'%', name @ ..] => matches!(name[lexer::plain_name(name).len()..], [b' ', b'=', ..]),
        _ => WITHOUT_RESULT.iter().any(|start| line.starts_with(start.as_bytes())),
    }
}

impl Parser<'_> {
    /// Refuses what was read from `start` on, if it takes a count past its limit.
    pub(super) fn check_counts(&self, start: usize) -> Result<()> {
        let Totals { instructions, splat_lanes, string_bytes } = self.totals;
        check_count(instructions + self.body.inst_count(), limits::INSTRUCTIONS, "instructions")
            .and_then(|()| check_count(splat_lanes, limits::SPLAT_LANES, "lanes in wide splats"))
            .and_then(|()| check_count(string_bytes, limits::STRING_BYTES, "bytes in string constants"))
            .and_then(|()| self.module.check_counts())
            .map_err(|error| error.at(self.span_from(start)).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_that_start_an_instruction_are_counted_ahead() {
        let source = "%pair = type {i32, i32}
            define void @f(
              %pair %p, ptr %q) {
            store:
              %a = add i32 1, 2 ; a/b
              ; %b = add i32 1, 2
              store i32
                %a, ptr %q
              /*
              %c = add i32 1, 2
              */
              ret void
            }
            define void @g() {
            \tret void
            }";
        parse(source).unwrap();
        let entities = outline::entities(source).unwrap();
        let starts = (0..).map_while(|before| nth_instruction_line(source, &entities, before));
        assert_eq!(starts.map(|at| Cursor::at(source, at).text()).collect::<Vec<_>>(), ["%a", "store", "ret"]);
    }

    #[test]
    fn too_many_instructions_are_refused_before_one_is_read() {
        let source = format!("define void @f() {{\n{}}}", "br ?\n".repeat(limits::INSTRUCTIONS + 1));
        let error = parse(&source).map(drop).unwrap_err().located(&source).render("in");
        assert!(error.starts_with("in:1310722:1: error: the input has more than 1310720 instructions"), "{error}");
    }
}
