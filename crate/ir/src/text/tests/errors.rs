//! Faulty text. In each case `»` marks where the error must point.

use super::*;
use source::limits;

#[track_caller]
fn refused(marked: &str, message: &str) -> source::Diagnostic {
    let source = marked.replace('»', "");
    let Err(error) = parse(&source).and_then(|module| verify(&module)) else {
        panic!("accepted: {marked}")
    };
    let diagnostic = error.diagnostics()[0].clone();
    assert!(
        diagnostic.message.contains(message),
        "{marked}: {}",
        diagnostic.message
    );
    assert_eq!(
        diagnostic.span.start as usize,
        marked.find('»').unwrap(),
        "{marked}: {}",
        diagnostic.message
    );
    diagnostic
}

fn in_function(code: &str) -> String {
    format!(
        "declare i32 @g(i32)\ndefine void @f(i32 %i, float %x, i1 %c, ptr %p, <2 x i32> %v) {{\n{code}\nret void\n}}"
    )
}

#[test]
fn faults_in_entities() {
    for (source, message) in [
        (
            "»hello\ndefine void @f() {\nret void\n}",
            "expected `define`",
        ),
        ("declare void @f()\n»declar void @g()", "expected `define`"),
        (
            "target triple = »\"dxil\n",
            "a string that does not end on its line",
        ),
        ("target triple = »“dxil”", "the character U+201C"),
        (
            "define void @f() {\nret void»\n",
            "the `}` that ends the function, found the end of the file",
        ),
        (
            "define void @f() {\nret void\n»define void @g() {\nret void\n}",
            "the `}` that ends the function",
        ),
        ("define void @f() {\nret void\n}\n»}", "expected `define`"),
        ("define void @f() {\n»}", "a `br` or `ret`"),
        ("define »flaot @f() {", "expected a type, found `flaot`"),
        (
            "declare void @f()\ndeclare void »@f()",
            "`@f` is defined twice",
        ),
        ("%T = type {}\n»%T = type {}", "`%T` is defined twice"),
        ("\n»%T = type { [1 x %T] }", "%T holds itself"),
        ("@g = global »%T undef", "`%T` is not defined"),
        ("@g = global ptr »@h", "`@h` is not defined"),
        (
            "@g = global ptr addrspace(3) »@g",
            "has type ptr, but is used as ptr addrspace(3)",
        ),
        ("@g = global float »1", "a number with a point"),
        ("@g = global i32 »null", "a constant of type i32"),
        (
            "@g = global [2 x i8] »[i8 1]",
            "[2 x i8] has 2 members, but 1 are given",
        ),
        (
            "@g = global [2 x i8] [i8 1, »i16 1]",
            "has type i16, but is used as i8",
        ),
        ("@g = global [1 x i8] c»\"\u{fffd}\"", "not UTF-8"),
        ("@g = global [2 x »void] undef", "cannot be an element"),
        ("@g = global i32 0, align »3", "a power of two"),
        (
            "»@g = global i32 trunc (i8 1 to i32)",
            "`trunc` cannot convert between these types; it has (i8) and gives i32",
        ),
        (
            "%T = type opaque\n»@g = global %T undef",
            "a type that has a size",
        ),
        ("!a = !{!0}\n!0 = !{»!1}", "`!1` is not defined"),
        ("!0 = !{}\n»!0 = !{}", "`!0` is defined twice"),
        ("!0 = !{i32 1\n»!1 = !{}", "expected `,` or `}`"),
        ("»define void @llvm.f() {\nret void\n}", "cannot be defined"),
        ("»declare void @f(token)", "only an intrinsic"),
    ] {
        refused(source, message);
    }
}

#[test]
fn a_redefinition_points_at_the_first_definition() {
    for source in [
        "; 1\n%T = type {}\n%T = type {}",
        "; 1\n%T = type i8\n%T = type {}",
        "; 1\n@g = global i8 0\ndeclare void @g()",
        "!a = !{!0}\n!0 = !{}\n!0 = !{}",
        "; 1\nattributes #0 = {}\nattributes #0 = {}",
        "; 1\ndefine void @f(i8 %a) {\n%a = freeze i8 0\nret void\n}",
        "define void @f() {\n%a = freeze i8 0\n%a = freeze i8 0\nret void\n}",
        "define void @f() {\nb: ret void\nb: ret void\n}",
    ] {
        let Err(error) = parse(source) else {
            panic!("accepted: {source}")
        };
        let error = error.located(source);
        let diagnostic = &error.diagnostics()[0];
        let places = [&diagnostic.location, &diagnostic.notes[0].location];
        let lines = places.map(|place| place.as_ref().unwrap().line);
        assert_eq!((diagnostic.code, lines), ("redefined", [3, 2]), "{source}");
    }
}

#[test]
fn faults_in_instructions() {
    for (code, message) in [
        ("%a = »ad i32 %i, 1", "there is no instruction `ad`"),
        ("%a = add »exact i32 %i, 1", "`add` takes no `exact`"),
        (
            "%a = add i32 %i, »%x",
            "`%x` has type float, but is used as i32",
        ),
        (
            "%a = add i32 %i, »%b\n%b = fneg float %x",
            "`%b` has type float, but is used as i32",
        ),
        ("%a = add i32 %i, »%b", "`%b` is not defined"),
        ("br label »%i", "has type i32, but is used as label"),
        ("»%i = add i32 1, 1", "`%i` is defined twice"),
        ("»%a = store i32 1, ptr %p", "no result to name"),
        ("%a = add i32 1, 1\n»next:", "a `br` or `ret`"),
        ("call void »@h()", "`@h` is not defined"),
        ("%a = extractvalue {i8} undef, »1", "{ i8 } has no member 1"),
        (
            "%a = getelementptr »{i8}, ptr %p, i32 0, i32 %i",
            "needs a constant i32 to pick a field",
        ),
        (
            "%a = getelementptr »i8, ptr %p, i32 0, i32 0",
            "leads outside its type",
        ),
        (
            "»%a = add float %x, %x",
            "`add` needs two integers of one type; it has (float, float) and gives float",
        ),
        ("»%a = fadd i32 %i, %i", "needs two floats"),
        (
            "»%a = icmp eq float %x, %x",
            "needs two integers or pointers",
        ),
        ("»%a = bitcast <2 x i32> %v to float", "cannot convert"),
        ("»%a = sext <2 x i32> %v to i64", "cannot convert"),
        ("»%a = select i32 %i, i8 1, i8 2", "needs an i1"),
        ("»%a = load i32, i32 %i", "needs a pointer"),
        ("»%a = load atomic i32, ptr %p release", "cannot release"),
        ("»%a = alloca void", "a type with a size"),
        (
            "»%a = atomicrmw add ptr %p, float %x seq_cst",
            "a value for its operation",
        ),
        (
            "»%a = cmpxchg ptr %p, i32 0, i8 0 seq_cst seq_cst",
            "two integers of one type",
        ),
        ("»%a = extractelement i32 %i, i32 0", "needs a vector"),
        (
            "»%a = insertelement <2 x i32> %v, float %x, i32 0",
            "a value for one lane",
        ),
        (
            "»%a = shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4>",
            "picks among their lanes",
        ),
        (
            "»%a = shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> %v",
            "a constant vector",
        ),
        (
            "»%a = insertvalue [2 x i32] undef, i32 %i, 2",
            "indices within it",
        ),
        (
            "»%a = call i32 @g()",
            "@g takes 1 arguments, but is given 0",
        ),
        (
            "»%a = call i32 @g(float %x)",
            "@g takes i32 as argument 1, but is given float",
        ),
        ("»call void @g(i32 %i)", "@g returns i32, not void"),
        ("»ret i32 %i", "the function returns void, not i32"),
        (
            "»br i32 %i, label %a, label %a\na:",
            "an i1 as its condition",
        ),
        (
            "»switch i32 %i, label %a [i32 1, label %a i32 1, label %a]\na:",
            "different constants",
        ),
    ] {
        refused(&in_function(code), message);
    }
}

#[test]
fn faults_in_control_flow() {
    let diamond = "e: br i1 %c, label %a, label %b\na: %s = add i32 %i, 1\nbr label %b\nb:";
    for (code, message) in [
        ("e: »br label %e", "first block"),
        ("»%a = add i32 %a, 1", "%a is not defined on every path"),
        (
            "»%a = add i32 %b, 1\n%b = add i32 1, 1",
            "%b is not defined on every path",
        ),
        (
            "ret void\n%a = add i32 %b, 1\n»%b = add i32 %a, 1",
            "%b is defined in terms of itself",
        ),
        (
            "e: br i1 %c, label %a, label %a\na: »%t = phi i8 [1, %e]",
            "one entry for each branch",
        ),
        (
            "e: br i1 %c, label %a, label %a\na: »%t = phi i8 [1, %e], [2, %e]",
            "two different values",
        ),
        (
            &format!("{diamond} »%t = add i32 %s, 1"),
            "%s is not defined on every path",
        ),
        (
            &format!("{diamond} »%t = phi i32 [%s, %e], [%s, %a]"),
            "%s is not defined on every path",
        ),
        (
            &format!("{diamond} »%t = phi i32 [%s, %a]"),
            "from the block %e",
        ),
        (
            &format!("{diamond} »%t = phi i32 [0, %e], [0, %a], [0, %b]"),
            "%b, which does not branch here",
        ),
        (
            &format!("{diamond} %u = freeze i8 0\n»%t = phi i32 [0, %e], [0, %a]"),
            "must come before all else",
        ),
    ] {
        refused(&in_function(code), message);
    }
}

#[test]
fn what_dxil_cannot_express_is_named() {
    for (source, feature) in [
        (&*in_function("call void »%p()"), "a call through a pointer"),
        (
            &in_function("call void »asm \"nop\", \"\"()"),
            "inline assembly",
        ),
        (
            &in_function("»invoke void @f() to label %a unwind label %a"),
            "exceptions",
        ),
        (&in_function("»indirectbr ptr %p, []"), "indirect branches"),
        (
            &in_function("%a = alloca i32, »addrspace(5)"),
            "a local variable outside address space 0",
        ),
        ("»module asm \"nop\"", "inline assembly"),
        ("declare <»vscale x 4 x i32> @f()", "scalable vectors"),
        ("declare »bfloat @f()", "the type bfloat"),
        (
            "declare »x86_stdcallcc void @f()",
            "this calling convention",
        ),
        ("@a = »alias i32, ptr @b", "aliases"),
        ("@a = global ptr »blockaddress(@f, %b)", "`blockaddress`"),
        (
            "define void @f() »personality ptr null {",
            "a function's `personality`",
        ),
    ] {
        assert_eq!(
            refused(source, &format!("DXIL cannot express {feature}")).code,
            "unsupported"
        );
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    refused("»", "the input is empty");
    refused("»; nothing\n", "empty but for comments");
    refused("»#version 450\nvoid main() {}", "GLSL");
    let hlsl = refused(
        "»// Blur\nRWBuffer<float> Out;\n[numthreads(1, 1, 1)] void main() {}",
        "HLSL source",
    );
    assert!(hlsl.help.unwrap().contains("--language hlsl"));
}

#[test]
fn text_past_a_limit_is_refused() {
    let doubling = |n| format!("%t{} = type [1 x {{%t{n}, %t{n}}}]\n", n + 1);
    let splats = limits::SPLAT_LANES / 1024 + 1;
    for source in [
        format!("@g = global {}", "[1 x ".repeat(10_000)),
        format!("@g = global i8{}", "*".repeat(10_000)),
        format!("@g = global {}", "i8 add (".repeat(10_000)),
        format!("!0 = {}", "!{".repeat(10_000)),
        format!("declare void @f() {}", "a ".repeat(limits::ATTRIBUTES + 1)),
        format!("declare void @f({}i8)", "i8,".repeat(limits::PARAMETERS)),
        format!("@g = global <{} x i8> undef", limits::VECTOR_LANES + 1),
        format!(
            "%t0 = type i8\n{}@g = global %t25 undef",
            (0..25).map(doubling).collect::<String>()
        ),
        format!("!0 = !{{{}}}", "<1024 x i8> splat (i8 1), ".repeat(splats)),
        format!(
            "declare void @f() \"key\"=\"{}\"",
            "a".repeat(limits::ATTRIBUTE_BYTES + 1)
        ),
        format!(
            "@g = global [1 x i8] c\"{}\"",
            "a".repeat(limits::STRING_BYTES + 1)
        ),
        (0..limits::ATTRIBUTE_SETS)
            .map(|n| format!("attributes #{n} = {{ \"{n}\" }}\n"))
            .collect(),
    ] {
        let error = parse(&source)
            .and_then(|module| verify(&module))
            .unwrap_err();
        assert_eq!(
            error.diagnostics()[0].code,
            "limit",
            "{}: {error}",
            &source[..20]
        );
    }
}

#[test]
fn a_pass_that_leaves_a_dangling_use_is_caught() {
    let source = "@v = global i8 0\ndeclare void @g(i8)\ndefine void @f() {\n%a = load i8, ptr @v\ncall void @g(i8 %a)\nret void\n}";
    let fault = |edit: fn(&mut Module)| {
        let mut module = read(source);
        edit(&mut module);
        verify(&module).unwrap_err().diagnostics()[0]
            .message
            .clone()
    };
    fn erase(module: &mut Module, index: usize) {
        module.functions[FuncId::new(1)]
            .body
            .as_mut()
            .unwrap()
            .erase(InstId::new(index));
    }
    assert_eq!(
        fault(|module| erase(module, 0)),
        "an operand is an erased instruction"
    );
    assert_eq!(
        fault(|module| erase(module, 2)),
        "a block must end in a terminator"
    );
    assert_eq!(
        fault(|module| module.remove_global(GlobalId::new(0))),
        "@v is used but removed"
    );
    assert_eq!(
        fault(|module| module.remove_function(FuncId::new(0))),
        "@g is called but removed"
    );
    assert_eq!(
        fault(|module| module.has_typed_pointers = true),
        "typed and opaque pointers are mixed"
    );
}
