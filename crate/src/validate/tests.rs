//! Each file in `cases/` is a valid shader, with edits that each break a named rule or, marked `ok`, none.
//! `tests/conformance/validator.py` holds the same edits against Microsoft's validator.

use crate::diagnostic::Diagnostic;
use crate::dxil::Program;
use crate::{ir, text};

fn findings(source: &str) -> Vec<Diagnostic> {
    let module = text::parse(source).and_then(|module| ir::verify(&module).map(|()| module));
    let module = module.unwrap_or_else(|error| panic!("{}", error.located(source)));
    Program::read(&module)
        .and_then(|program| super::module(&module, &program, None))
        .err()
        .map_or(Vec::new(), |error| error.located(source).diagnostics().to_vec())
}

/// The text without the comments that start a line.
pub(super) fn shader(file: &str) -> String {
    file.lines().filter(|line| !line.starts_with(';')).collect::<Vec<_>>().join("\n")
}

fn check_cases(file: &str) {
    assert_eq!(findings(&shader(file)), []);
    let mut failures = Vec::new();
    let cases: Vec<_> = file.lines().filter_map(|line| line.strip_prefix(";! ")).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let words: Vec<_> = case.split('|').map(|word| word.trim().replace("\\n", "\n")).collect();
        let edited = words[1..].chunks(2).fold(shader(file), |text, pair| {
            assert!(text.contains(&pair[0]), "nothing to replace: {case}");
            text.replacen(&pair[0], &pair[1], 1)
        });
        let codes: Vec<_> = findings(&edited).iter().map(|finding| finding.code).collect();
        if !(codes.contains(&&*words[0]) || (words[0] == "ok" && codes.is_empty())) {
            failures.push(format!("{case}\n    gives {codes:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn rules_of_instructions_buffers_and_declarations() {
    check_cases(include_str!("cases/compute.ll"));
}

#[test]
fn rules_of_shader_model_6_8() {
    check_cases(include_str!("cases/modern.ll"));
}

#[test]
fn rules_of_textures_and_signatures() {
    check_cases(include_str!("cases/pixel.ll"));
}

#[test]
fn rules_of_libraries_and_the_other_stages() {
    check_cases(include_str!("cases/library.ll"));
}

#[test]
fn a_finding_points_at_its_instruction() {
    let found = findings(&shader(include_str!("cases/compute.ll")).replace("udiv i32 %old, 3", "udiv i32 %old, 0"));
    assert_eq!(found.len(), 1);
    assert!(found[0].location.as_ref().unwrap().excerpt.starts_with("  %third = udiv i32 %old, 0\n"));
}

#[test]
fn wrong_flags_are_named_with_the_right_word() {
    let found = findings(&shader(include_str!("cases/compute.ll")).replace("i64 16", "i64 5"));
    assert_eq!(found[0].message, "the shader flags lack raw and structured buffers, and have no cause for doubles");
    assert!(found[0].help.as_ref().unwrap().ends_with("i64 17"));
}
