//! Lines of a known form and long tables are read by short cuts, which must change nothing.

use super::errors::refused;
use super::*;

/// A comment that no other line has keeps each line from the short cut.
fn unrepeated(source: &str) -> String {
    source
        .lines()
        .enumerate()
        .map(|(number, line)| format!("{line} ; {number}\n"))
        .collect()
}

fn function(code: &str) -> String {
    let top = "%t = type { i32 }\n%\"q r\" = type { i8 }\n%7 = type { i16 }\ndeclare i32 @g(i32)\n!0 = !{}";
    format!(
        "{top}\ndefine void @f(i32 %i, i32 %j, float %x, ptr %p) {{\n{code}\nret void\n}}\n; some room at the end\n"
    )
}

#[test]
fn a_repeated_line_means_what_it_would_alone() {
    for code in [
        "%a = add i32 %i, 1\n%b = add i32 %j, 1\n%c = add i32 %b, 1\n%d = add i32 %b, 2",
        "%1 = add i32 %i, %j\n%2 = add i32 %1, %i\n%a$b = add i32 %2, %1\n%a = add i32 %a$b, %2\n%c = add i32 %a, %a$b",
        "%a.very.long.name.1 = add i32 %i, %i\n%a.very.long.name.2 = add i32 %a.very.long.name.1, %j",
        "%\"a b\" = add i32 %i, %j\n%c = add i32 %\"a b\", %j\n%d = add i32 %\"a b\", %i\n%e = add i32 %d, %c",
        // Names of types, also where a value has the same one.
        "%a = alloca %t\n%b = alloca %\"q r\"\n%c = alloca %7\n%d = alloca %t\n%e = alloca %7",
        "%t = add i32 %i, %j\n%a = add i32 %t, %i\n%b = add i32 %t, %j\n%c = add i32 %b, %j",
        // A percent sign in a string or a comment.
        "%a = call i32 @g(i32 %i) \"k\"=\"%i\"\n%b = call i32 @g(i32 %i) \"k\"=\"%j\"",
        "%a = add i32 %i, 1 ; %j\n%b = add i32 %j, 1 ; %i",
        // Instructions that go on past their line, and lines with two.
        "%a = load i32, ptr %p\n%b = load i32, ptr %p\n, align 8\n%c = load i32, ptr %p",
        "%a = inttoptr i32 %i to ptr\n%b = inttoptr i32 %i to ptr\naddrspace(3)",
        "%a = call i32 @g(i32 %i)\n%b = call i32 @g(i32 %i)\n\"k\"",
        "fence acquire fence release\nfence acquire fence release\nfence acquire fence release",
        "%a = add i32 %i, 1, !k distinct !{}\n%b = add i32 %i, 1, !k distinct !{}\n%c = add i32 %i, 1, !k distinct !{}",
        "br label %a\na:\n%m = phi i32 [ %i, %0 ], [ %n, %b ]\nbr label %b\nb:\n%n = add i32 %m, 1\nbr label %a\nc:",
    ] {
        assert_eq!(
            reprint(&function(code)),
            reprint(&unrepeated(&function(code))),
            "{code}"
        );
    }
}

#[test]
fn a_fault_in_a_repeated_line_is_at_its_own_place() {
    let first = "%a = add i32 %i, %j\n";
    refused(
        &function(&format!("{first}%b = add i32 %i, »%x")),
        "`%x` has type float, but is used as i32",
    );
    refused(
        &function(&format!("{first}%b = add i32 »%none, %j")),
        "`%none` is not defined",
    );
    refused(
        &function(&format!("{first}»%a = add i32 %i, %j")),
        "`%a` is defined twice",
    );
}

#[test]
fn more_forms_than_are_kept_are_all_read() {
    let code: Vec<_> = (0..10_000)
        .map(|n| format!("  %v{n} = add i32 %i, {}", n % 5000))
        .collect();
    assert!(reprint(&function(&code.join("\n"))).contains(&code.join("\n")));
}

#[test]
fn a_long_table_may_hold_any_constant_anywhere() {
    let table = |ty: &str, odd_one: &str, at: usize| {
        let plain = |n| {
            if ty == "float" {
                format!("{n}.5")
            } else {
                format!("{}", n as i32 - 9)
            }
        };
        let element = |n| format!("{ty} {}", if n == at { odd_one.into() } else { plain(n) });
        format!(
            "@g = global [70 x {ty}] [{}]\n",
            (0..70).map(element).collect::<Vec<_>>().join(", ")
        )
    };
    for at in [0, 33, 69] {
        assert_eq!(
            reprint(&table("i16", "65537", at)).trim(),
            table("i16", "1", at).trim()
        );
        assert_eq!(
            reprint(&table("i16", "undef", at)).trim(),
            table("i16", "undef", at).trim()
        );
        assert!(reprint(&table("float", "+inf", at)).contains("float +inf"));
        refused(&table("float", "»1.0e99", at), "too large");
    }
}

#[test]
fn metadata_may_have_any_numbers() {
    let source = "!n = !{!4000000000, !0}\n!0 = !{i32 1}\n!4000000000 = !{!0}\n; room for a table of a few numbers";
    assert_eq!(
        reprint(source).trim(),
        "!n = !{!0, !1}\n\n!0 = !{!1}\n!1 = !{i32 1}"
    );
}
