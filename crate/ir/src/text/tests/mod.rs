//! The parser and the printer together. `modern.ll` is spelled as LLVM 21 prints it, `typed.ll` as
//! DXC does.

mod errors;

use super::*;
use crate::*;

const MODERN: &str = include_str!("modern.ll");
const TYPED: &str = include_str!("typed.ll");

fn read(source: &str) -> Module {
    let module =
        parse(&source::tidy(source).unwrap()).and_then(|module| verify(&module).map(|()| module));
    module.unwrap_or_else(|error| panic!("{}", error.located(source)))
}

fn reprint(source: &str) -> String {
    print(&read(source)).unwrap()
}

#[test]
fn text_comes_back_letter_for_letter() {
    assert_eq!(reprint(MODERN), MODERN);
    assert_eq!(reprint(TYPED), TYPED);
}

#[test]
fn a_listing_reads_back_as_the_same_module() {
    for source in [MODERN, TYPED] {
        let (text, spans) = listing(&read(source)).unwrap();
        assert_eq!(reprint(&text), source);
        assert_eq!(spans.len(), text.lines().count());
    }
}

#[test]
fn files_as_people_save_them_mean_the_same() {
    let one_line = |line: &str| [line.split("; ").next().unwrap(), " "].concat();
    for source in [
        MODERN.replace('\n', "\r\n"),
        MODERN.replace("\n  ", "\n\t").trim_end().into(),
        MODERN.replace("\n  ", "\n\u{a0}\u{a0}"),
        MODERN.replace("{\n", "{ ; } \" /*\n /* } \" ; */"),
        MODERN.lines().map(one_line).collect(),
        format!("\u{feff}; RUN: opt -S %s | FileCheck %s\n{MODERN}\0"),
        format!("Here's \"it\":\n\n```llvm\n{MODERN}```\nDon't {{ mind this."),
    ] {
        assert_eq!(reprint(&source), MODERN);
    }
}

#[test]
fn other_spellings_of_a_global_come_out_as_llvm_prints_them() {
    for (written, printed) in [
        ("i8 300", "i8 44"),
        ("i16 u0xFF", "i16 255"),
        ("i16 s0x8", "i16 -8"),
        ("i1 1", "i1 true"),
        ("b32 7", "i32 7"),
        ("half 0x3FF0000000000000", "half 0xH3C00"),
        ("<2x i8> <i8 3, i8 3>", "<2 x i8> splat (i8 3)"),
        ("[2 x i8] [i8 1, i8 65]", "[2 x i8] c\"\\01A\""),
        (
            "[2 x float] [float 0x3FB99999A0000000, float +inf]",
            "[2 x float] [float 1.000000e-01, float +inf]",
        ),
        ("i8** bitcast (i32* @g to i8**)", "ptr @g"),
        (
            "ptr getelementptr inrange(0, 4) (i8, ptr @g, i32 1)",
            "ptr getelementptr (i8, ptr @g, i32 1)",
        ),
        (
            "ptr addrspace(\"A\") null, no_sanitize_address, partition \"p\"",
            "ptr null",
        ),
    ] {
        assert_eq!(
            reprint(&format!("@g = global {written}")),
            format!("@g = global {printed}\n")
        );
    }
}

#[test]
fn what_may_be_left_out_is_filled_in_and_what_has_no_bearing_is_dropped() {
    let source = "%Word = type i32
        define %Word @f(i32, float %x) #9 {
          alloca i32, i32 1
          %70000 = call float @llvm.fabs.f32(float %x) nounwind
          br label %70001
          ret i32 %0
          uselistorder i32 %0, { 1, 0 }
        }
        ^0 = module: (path: \"a.o\", hash: (0, 0, 0, 0, 0))
        !list = !{!7}
        !list = !{!{!7}}
        !7 = !{}";
    let printed = "define i32 @f(i32 %0, float %x) {
  %2 = alloca i32
  %3 = call float @llvm.fabs.f32(float %x) #0
  br label %4

4:                                                ; preds = %1
  ret i32 %0
}

declare float @llvm.fabs.f32(float)

attributes #0 = { nounwind }

!list = !{!0, !1}

!0 = !{}
!1 = !{!0}
";
    assert_eq!(reprint(source), printed);
}

#[test]
fn only_finished_dxil_without_ptr_has_typed_pointers() {
    assert!(read(TYPED).has_typed_pointers);
    assert!(!read("declare void @f(i32*)").has_typed_pointers);
    assert!(!read(&TYPED.replace("float* %2", "ptr %2")).has_typed_pointers);
}

#[test]
fn a_listing_keeps_numbers_and_tells_namesakes_apart() {
    let source = "define i32 @f(i32 %0) {\n  %2 = add i32 %0, 1, !a !5\n  %x = mul i32 %2, %2\n  ret i32 %x, !a !9\n}
        !5 = !{i8 5}\n!9 = !{i8 9}";
    let mut module = read(source);
    let mut edit = |builder: &mut Builder| {
        let [add, mul, _] = builder.body.inst_list()[..] else {
            panic!()
        };
        builder.body.set_attachments(add, AttachmentsId::NONE);
        builder
            .before(add)
            .emit(Op::Freeze, TypeId::I32, &[ArgId::new(0).into()]);
        let namesake =
            builder
                .after(mul)
                .insert(Op::Freeze, TypeId::I32, Flags::empty(), &[mul.into()]);
        builder.body.set_name(namesake, builder.body[mul].name);
        Ok(())
    };
    module.edit_bodies(&mut edit).unwrap();

    let (text, spans) = listing(&module).unwrap();
    let body = "  %t3 = freeze i32 %0\n  %2 = add i32 %0, 1\n  %x = mul i32 %2, %2\n  %x.4 = freeze i32 %x\n";
    assert_eq!(
        text,
        format!("define i32 @f(i32 %0) {{\n{body}  ret i32 %x, !a !9\n}}\n\n!9 = !{{i8 9}}\n")
    );
    assert_eq!(
        &source[spans[1].start as usize..spans[1].end as usize],
        "%2 = add i32 %0, 1, !a !5"
    );
    assert!(
        print(&module)
            .unwrap()
            .contains("%3 = add i32 %0, 1\n  %x = mul i32 %3, %3\n  %x.1 = freeze i32 %x\n")
    );
}

/// Seeded edits of single words. Whatever still parses and verifies must print to a fixed point.
#[test]
fn edited_text_is_refused_or_prints_to_a_fixed_point() {
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut accepted = 0;
    for source in [MODERN, TYPED].repeat(200) {
        let mut words: Vec<&str> = source.split_inclusive([' ', '\n', ',', '(', ')']).collect();
        let (place, other) = (below(words.len()), below(words.len()));
        words[place] = if below(3) == 0 { "" } else { words[other] };
        let edited = words.concat();
        if let Some(module) = parse(&edited).ok().filter(|module| verify(module).is_ok()) {
            let printed = print(&module).unwrap();
            assert_eq!(reprint(&printed), printed, "{edited}");
            accepted += 1;
        }
    }
    assert!((20..380).contains(&accepted), "{accepted}");
}

#[test]
fn an_attribute_in_brackets_loses_its_comments_and_keeps_its_strings() {
    let printed = reprint("declare void @f(i8 odd( a, ; one\n\"b;c\" /* two */ d))");
    assert_eq!(printed.trim(), "declare void @f(i8 odd(a, \"b;c\" d))");
}

#[test]
fn metadata_may_have_any_numbers() {
    let source = "!n = !{!4000000000, !0}\n!0 = !{i32 1}\n!4000000000 = !{!0}";
    assert_eq!(
        reprint(source).trim(),
        "!n = !{!0, !1}\n\n!0 = !{!1}\n!1 = !{i32 1}"
    );
}
