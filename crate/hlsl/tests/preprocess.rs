//! The preprocessor against C's rules and DXC's.

use dxil_prep_hlsl::{FrontEnd, Included, Includes, Options};
use source::{Diagnostic, InlinedCalls, Result};

/// Files by their paths. Those with the same text are one file.
struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Includes for Files<'_> {
    fn read(&mut self, path: &str) -> Result<Option<Included>> {
        let found = self.0.iter().find(|(known, _)| *known == path);
        Ok(found.map(|&(_, text)| Included {
            text: text.into(),
            identity: text.into(),
        }))
    }
}

fn options() -> Options {
    Options {
        path: "main.hlsl".into(),
        include_directories: vec!["lib".into()],
        defines: vec![("TWICE(x)".into(), "x x".into())],
        ..Options::default()
    }
}

fn preprocess(text: &str, files: &[(&str, &str)]) -> Result<String> {
    let mut front_end = FrontEnd::new(text);
    let printed = front_end.preprocess(&options(), &mut Files(files));
    printed.map_err(|error| error.located_in(&front_end.sources, &InlinedCalls::default()))
}

/// The text without `#line`, and with no spaces outside strings.
fn squeezed(text: &str) -> String {
    let code: String = text
        .lines()
        .filter(|line| !line.starts_with("#line"))
        .collect();
    let mut is_quoted = false;
    let mut previous = ' ';
    let is_kept = |&character: &char| {
        is_quoted ^= character == '"' && previous != '\\';
        previous = character;
        is_quoted || character != ' '
    };
    code.chars().filter(is_kept).collect()
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(
        squeezed(&preprocess(text, &[]).unwrap()),
        squeezed(expected)
    );
}

fn place(error: &Diagnostic) -> (Option<&str>, u32) {
    let location = error.location.as_ref().unwrap();
    (location.file.as_deref(), location.line)
}

#[test]
fn an_expansion_is_read_again_with_what_follows_it() {
    check("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2*9*g");
    check("#define open id(1\n#define id(x) [x]\nopen + 2)", "[1 + 2]");
    check("#define id(x) x\nid\n(1) id + TWICE(3)", "1 id + 3 3");
    check(
        "#define pair 0,1\n#define add(a,b) a+b\n#define call(x) add(x)\ncall(pair)",
        "0+1",
    );
}

#[test]
fn a_macro_never_expands_inside_itself() {
    check(
        "#define A B\n#define B A\n#define id(x) x\nA B id(A) id(id)(1)",
        "A B A id(1)",
    );
    check(
        "#define z z[0]\n#define f(a) f(2*(a))\nf(f(z))",
        "f(2*(f(2*(z[0]))))",
    );
}

#[test]
fn a_string_keeps_the_spelling_of_its_argument() {
    let quote = "#define S(x) #x\n#define X(x) S(x)\n#define E\n#define N 4\n#define W(x) a x+b\n";
    check(
        &format!("{quote}S(N) X(N) S() S(  a /**/ \n b )"),
        r#""N" "4" "" "a b""#,
    );
    check(&format!(r#"{quote}S("a\n" '\4')"#), r#""\"a\\n\" '\\4'""#);
    check(
        &format!("{quote}X(a E+b) X(a+E b) X(E a) X(W())"),
        r#""a +b" "a+ b" "a" "a +b""#,
    );
}

#[test]
fn pasting_takes_unexpanded_and_empty_arguments() {
    let join = "#define J(a,b,c) a ## b ## c\n#define N 4\n#define N1 five\n";
    check(
        &format!("{join}J(1,2,3),J(,4,5),J(6,,7),J(8,9,),J(,,1),J(,,)."),
        "123,45,67,89,1,.",
    );
    check(
        &format!("{join}J(N,1,) J(x N,,N y) J(<,<,=)"),
        "five x NN y <<=",
    );
    check(
        "#define H # ## #\n#define S(a) #a\n#define X(a) S(a)\nX(x H y)",
        r#""x ## y""#,
    );
}

#[test]
fn the_last_parameter_takes_the_rest() {
    check(
        "#define F(a, ...) a(__VA_ARGS__)\nF(f) F(f,) F(f, 1, (2, 3))",
        "f() f() f(1,(2,3))",
    );
    check(
        "#define F(a, ...) f(a, ## __VA_ARGS__)\nF(1) F(1, 2)",
        "f(1) f(1,2)",
    );
    check("#define S(rest...) #rest\nS(a, b,c)", r#""a, b,c""#);
}

#[test]
fn a_condition_computes_in_64_bits() {
    for condition in [
        "-1 > 0u",
        "1 << 40 > 0xffffffff && -1 >> 1 == -1",
        "-7 / 2 == -3 && -7 % 2 == -1",
        "(2 || 1 / 0) && (0 ? 1 / 0 : true) && !(0 && 1 % 0)",
        "(0 ? 0u : -1) > 0",
        "010 == 8 && 0b11 == 3 && 1ull && 'a' == 97",
        "(0, 1) && !unknown",
        "defined TWICE && !defined(unknown) && defined __has_include",
        "__hlsl_dx_compiler && __HLSL_VERSION == 2021 && __SHADER_STAGE_MESH == 13",
        "!defined __cplusplus && !defined __HLSL_ENABLE_16_BIT && __clang_major__ == 3",
    ] {
        check(
            &format!("#if {condition}\nyes\n#else\n{condition}\n#endif"),
            "yes",
        );
    }
}

#[test]
fn a_skipped_group_may_hold_anything() {
    check(
        "#if 0\n#bad '\n#if (\n#else\n#endif\n#elif 1\na\n#elif 1/0\nb\n#else\nc\n#endif",
        "a",
    );
    check(
        "#define F(x) [x]\nF(\n#ifdef A\n1\n#else\n2\n#endif\n)",
        "[2]",
    );
}

#[test]
fn lines_are_spliced_and_counted_with_any_ending() {
    let text = "#def\\\nine A 1\\\n2 \\  \n+ b\nA // c \\\nd\n+\\\n+ /*\n*/ __LINE__";
    for ending in ["\n", "\r\n", "\r"] {
        check(&text.replace('\n', ending), "12 + b ++ 9");
    }
    check(
        "#line 100 \"a.h\"\n__LINE__ __FILE__\n# 7\n__LINE__ __FILE__",
        r#"100 "a.h" 7 "a.h""#,
    );
    check(
        "__COUNTER__ __COUNTER__ __INCLUDE_LEVEL__ __BASE_FILE__",
        r#"0 1 0 "main.hlsl""#,
    );
}

#[test]
fn a_macro_can_be_saved_and_restored() {
    let text = "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA";
    check(
        text,
        "#pragma push_macro(\"A\") A #pragma pop_macro(\"A\") 1",
    );
}

#[test]
fn printed_tokens_stay_apart_and_on_their_lines() {
    let printed = preprocess("#define E\n#define P(x) x\n-E-P(a)P(b)\nE c", &[]).unwrap();
    let lines: Vec<Vec<&str>> = printed
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(
        lines,
        [
            &["#line", "3", "\"main.hlsl\""][..],
            &["-", "-", "a", "b"],
            &["c"]
        ]
    );
}

#[test]
fn includes_are_found_beside_their_file_and_then_in_the_directories() {
    let files = [
        ("a.h", "beside"),
        ("lib/a.h", "library"),
        ("sub/b.h", "#include \"c.h\""),
        ("sub/c.h", "__INCLUDE_LEVEL__"),
        ("once.h", "#pragma once\nonce"),
        ("lib/again.h", "#pragma once\nonce"),
    ];
    let text = "#include \"a.h\"\n#include <a.h>\n#define B \"sub/b.h\"\n#include B\n#include \"sub\\b.h\"\n\
        #include \"once.h\"\n#include \"again.h\"\n#if __has_include(<a.h>) && !__has_include(\"no.h\")\nyes\n#endif";
    assert_eq!(
        squeezed(&preprocess(text, &files).unwrap()),
        squeezed("beside library 2 2 once yes")
    );
}

#[test]
fn only_a_whole_file_is_passed_over_for_its_guard() {
    let twice = "#include \"a.h\"\n#include \"a.h\"\n#undef G\n#include \"a.h\"";
    for (header, expected) in [
        ("#ifndef G\n#define G\na\n#endif", "aa"),
        ("#ifndef G\n#define G\na\n#endif\nb", "abbab"),
        ("b\n#ifndef G\n#define G\na\n#endif", "babba"),
        ("#ifndef G\n#define G\na\n#else\nb\n#endif", "aba"),
    ] {
        assert_eq!(
            squeezed(&preprocess(twice, &[("a.h", header)]).unwrap()),
            expected
        );
    }
    // Read each time, it would pass the limit on included bytes.
    let large = format!("#ifndef G\n#define G\n/*{}*/\n#endif", " ".repeat(1 << 20));
    preprocess(&"#include \"a.h\"\n".repeat(200), &[("a.h", &large)]).unwrap();
}

#[test]
fn a_fault_is_reported_on_its_line() {
    for (text, line, words) in [
        ("\n#inlcude \"a.h\"", 2, "did you mean `#include`?"),
        ("#include \"no.h\"", 1, "cannot find \"no.h\""),
        ("#include \"self.h\"", 1, "nest more than 200 deep"),
        ("#if 1\n\n", 1, "no `#endif`"),
        ("#if 1\n#else\n#elif 1\n#endif", 3, "follows an `#else`"),
        ("\n#endif", 2, "has no `#if`"),
        ("#if 1.0\n#endif", 1, "takes integers"),
        ("#if 1 / 0\n#endif", 1, "division by zero"),
        (
            "#if VERSION(1)\n#endif",
            1,
            "`VERSION` is not a macro with parameters",
        ),
        ("#define F(a, a)", 1, "different names"),
        ("#define F(a) #b", 1, "needs a parameter"),
        ("#define defined", 1, "cannot name a macro"),
        ("#define J(a, b) a ## b\nJ(+, -)", 2, "not one token"),
        ("\nTWICE(1, 2)", 2, "takes 1 argument, and is given 2"),
        ("TWICE(1\n\n", 1, "lack a `)`"),
        ("\n/* open", 2, "never closed"),
        ("#line 40\n#error it's wrong", 40, "#error it's wrong"),
    ] {
        let error = preprocess(text, &[("self.h", "#include \"self.h\"")]).unwrap_err();
        assert_eq!(place(&error.diagnostics()[0]).1, line, "{text}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_error_leads_back_through_its_macro_and_its_include() {
    let mut files = Files(&[("a.h", "#define BAD unknown\n\nfloat f() { return BAD; }")]);
    let mut front_end = FrontEnd::new("\n#include \"a.h\"");
    let error = front_end.translate(&options(), &mut files).err().unwrap();
    let error = error.located_in(&front_end.sources, &InlinedCalls::default());
    let [error] = error.diagnostics() else {
        panic!("{error}")
    };
    assert_eq!(place(error), (Some("a.h"), 3));
    let lines = error
        .notes
        .iter()
        .map(|note| note.location.as_ref().unwrap().line);
    assert_eq!(lines.collect::<Vec<_>>(), [1, 2]);
}

/// A test runs on a thread of 2 MiB, as a caller's code may.
#[test]
fn the_deepest_input_fits_a_small_stack() {
    let (open, close) = ("I(".repeat(250), ")".repeat(250));
    check(&format!("#define I(x) x\n{open}a{close}"), "a");
    check(&format!("#if {}1{close}\na\n#endif", "(".repeat(250)), "a");
    let endless = "template <int N> struct S { static const int v = S<N + 1>::v; }; S<0> s;";
    let error = FrontEnd::new(endless).translate(&options(), &mut Files(&[]));
    assert!(error.err().unwrap().is(source::Code::Limit));
}
