use ir::text::{parse, print};
use source::limits;

use super::codes::{block, constant, inst, module, ty};
use super::stream::StreamWriter;
use super::{read, write};

/// Every kind of type, constant, instruction and metadata that the writer knows. Block 4 uses what
/// block 6 defines.
const EVERYTHING: &str = r#"target datalayout = "e-m:e-p:32:32-i1:32-i64:64"
target triple = "dxil-ms-dx"

%pair = type { i32, <{ i8, half }> }
%hidden = type opaque

@table = internal unnamed_addr constant [3 x i64] [i64 -1, i64 -9223372036854775808, i64 7], align 8
@halves = private constant [2 x half] [half 0xH3C00, half 0xHC000], section "rare"
@text = internal constant [3 x i8] c"a\FF\00"
@nested = global %pair { i32 -5, <{ i8, half }> <{ i8 1, half undef }> }
@shared = external addrspace(3) global [4 x i32], align 4
@0 = external hidden global %hidden
@inner = global i8* bitcast (i64* getelementptr inbounds ([3 x i64], [3 x i64]* @table, i32 0, i32 2) to i8*)

define i32 @main(i32, <2 x float>) #0 !note !2 {
  %3 = alloca [4 x double], align 8
  br label %6

4:
  %5 = sdiv exact i32 %7, %0
  ret i32 %5

6:
  %7 = phi i32 [ 0, %2 ], [ %8, %6 ]
  %8 = add nuw nsw i32 %7, 1
  %9 = fmul fast <2 x float> %1, <float 1.500000e+00, float -0.000000e+00>
  %10 = shufflevector <2 x float> %9, <2 x float> undef, <3 x i32> <i32 1, i32 undef, i32 0>
  %11 = extractelement <3 x float> %10, i32 %8
  %12 = insertelement <2 x float> zeroinitializer, float %11, i32 1
  %13 = fcmp nnan ult float %11, 0x7FF8000000000000
  %14 = select i1 %13, float %11, float 2.000000e+00
  %15 = fpext float %14 to double
  %16 = getelementptr inbounds [4 x double], [4 x double]* %3, i32 0, i32 %8
  store volatile double %15, double* %16, align 8, !custom !1
  %17 = load %pair, %pair* @nested, align 4
  %18 = extractvalue %pair %17, 1, 0
  %19 = insertvalue %pair %17, i8 %18, 1, 0
  %20 = getelementptr [4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 %8
  %21 = atomicrmw umax i32 addrspace(3)* %20, i32 %0 seq_cst
  %22 = cmpxchg weak i32 addrspace(3)* %20, i32 %21, i32 3 acq_rel monotonic
  %23 = load atomic i32, i32 addrspace(3)* %20 acquire, align 4, !range !3
  store atomic i32 %23, i32 addrspace(3)* %20 release, align 4
  fence seq_cst
  %24 = tail call fastcc zeroext i1 @other(double* nocapture dereferenceable(8) %16, i64 5) #1
  %25 = icmp sle i32 %23, %8
  br i1 %25, label %6, label %26, !llvm.loop !1

26:
  switch i32 %8, label %27 [
    i32 -2, label %4
  ]

27:
  unreachable
}

declare fastcc zeroext i1 @other(double* nocapture, i64) #1

attributes #0 = { nounwind "flag" "key"="value" }
attributes #1 = { nounwind readonly }

!named = !{!0, !1}

!0 = !{i32 (i32, <2 x float>)* @main, !"\00text", null, %pair* undef, !1}
!1 = distinct !{!1, !2}
!2 = !{}
!3 = !{i32 0, i32 9}
"#;

/// Makes the parser keep pointee types.
const TYPED: &str = "target triple = \"dxil-ms-dx\" @typed = global i8* null";

fn bitcode(text: &str) -> Vec<u8> {
    write(&parse(text).unwrap()).unwrap()
}

fn round_trip(text: &str) -> String {
    print(&read(&bitcode(text), 0).unwrap()).unwrap()
}

/// The line and message of the writer's refusal. The verifier is not asked first.
fn refusal(text: &str) -> (u32, String) {
    let error = write(&parse(text).unwrap()).unwrap_err().located(text);
    let first = &error.diagnostics()[0];
    (first.location.as_ref().unwrap().line, first.message.clone())
}

type Record = (u32, Vec<u64>);

/// The reader's refusal of a module of these blocks, each a list of records.
fn refusal_of(blocks: &[(u32, Vec<Record>)]) -> String {
    let mut stream = StreamWriter::new(&[]);
    stream.enter(block::MODULE);
    for (id, records) in blocks {
        if *id != block::MODULE {
            stream.enter(*id);
        }
        for (code, operands) in records {
            stream.record(*code, operands);
        }
        if *id != block::MODULE {
            stream.exit();
        }
    }
    stream.exit();
    read(&stream.finish(), 0).err().unwrap().diagnostics()[0]
        .message
        .clone()
}

#[test]
fn everything_comes_back() {
    assert_eq!(
        round_trip(EVERYTHING),
        print(&parse(EVERYTHING).unwrap()).unwrap()
    );
}

#[test]
fn a_vector_of_pointers_comes_back() {
    let text = round_trip(&format!(
        "{TYPED} declare void @f(<2 x float addrspace(3)*>)"
    ));
    assert!(
        text.contains("declare void @f(<2 x float addrspace(3)*>)"),
        "{text}"
    );
}

#[test]
fn local_names_and_what_nothing_reaches_are_left_out() {
    let plain = format!("{TYPED}\ndefine i32 @f(i32) {{\n  %2 = add i32 %0, 7\n  ret i32 %2\n}}\n");
    let cluttered = "%unused = type { double }\n!0 = !{float 1.0}\nattributes #0 = { cold }\n"
        .to_string()
        + &plain
            .replace("(i32)", "(i32 %x)")
            .replace("%0", "%x")
            .replace("%2", "%sum");
    assert_eq!(bitcode(&cluttered), bitcode(&plain));
}

#[test]
fn newer_spellings_become_those_of_llvm_3_7() {
    let text = round_trip(
        "declare void @none() memory(none)
        declare void @reads() memory(read, inaccessiblemem: none)
        declare void @arguments() memory(argmem: readwrite)
        declare void @anything() memory(read, argmem: readwrite)
        define float @f(i32 %i) {
          %j = or disjoint i32 %i, poison
          %x = uitofp nneg i32 %j to float
          %y = fadd reassoc nnan ninf nsz arcp afn float %x, %x
          %z = fmul reassoc contract ninf float %y, %y
          ret float %z
        }",
    );
    let expected = [
        "#0 = { readnone }",
        "#1 = { readonly }",
        "#2 = { argmemonly }",
        "@anything()\n",
    ];
    let instructions = [
        "or i32 %0, undef",
        "uitofp i32",
        "fadd fast float",
        "fmul ninf float",
    ];
    assert!(
        expected
            .iter()
            .chain(&instructions)
            .all(|piece| text.contains(piece)),
        "{text}"
    );
}

#[test]
fn what_has_no_encoding_is_refused_at_its_line() {
    let cases = [
        ("%x = freeze i32 1", "`freeze` cannot"),
        ("%x = fneg float 1.0", "`fneg` cannot"),
        (
            "%x = add i128 1, 170141183460469231731687303715884105727",
            "the type i128 cannot",
        ),
        (
            "call void @f() [ \"tag\"(i32 1) ]",
            "a call with operand bundles cannot",
        ),
        (
            "call void @f() willreturn",
            "the attribute `willreturn` cannot",
        ),
        (
            "%x = atomicrmw fadd float* null, float 1.0 seq_cst",
            "`atomicrmw fadd` cannot",
        ),
        (
            "%x = load i32, float* null",
            "the address has type float*, but must point to i32",
        ),
        (
            "store i16 1, i32* null",
            "the address has type i32*, but must point to i16",
        ),
    ];
    for (instruction, start) in cases {
        let (line, message) = refusal(&format!(
            "{TYPED} define void @f() {{\n{instruction}\nret void\n}}"
        ));
        assert!(
            line == 2 && message.starts_with(start),
            "{instruction}: line {line}: {message}"
        );
    }
    assert!(
        refusal("@g = global ptr null")
            .1
            .starts_with("the type ptr cannot")
    );
    assert!(
        refusal("!a = !{!0}\n!0 = !DIAssignID()")
            .1
            .starts_with("!DIAssignID is no debug node of LLVM 3.7")
    );
}

#[test]
fn every_truncation_is_refused_with_its_offset() {
    let bytes = bitcode(EVERYTHING);
    for length in 0..bytes.len() {
        let offset = read(&bytes[..length], 100).err().unwrap().diagnostics()[0]
            .offset
            .unwrap();
        assert!((100..=100 + length).contains(&offset));
    }
}

#[test]
fn a_flipped_bit_gives_an_offset_or_a_module_that_can_be_printed() {
    let bytes = bitcode(EVERYTHING);
    let mut refused = 0;
    for bit in (0..bytes.len() * 8).step_by(13) {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        match read(&damaged, 0) {
            Ok(module) => assert!(print(&module).unwrap().contains("define"), "bit {bit}"),
            Err(error) => {
                refused += usize::from(error.diagnostics()[0].offset.unwrap() <= bytes.len())
            }
        }
    }
    assert!(refused > bytes.len() / 4);
}

#[test]
fn a_few_records_cannot_ask_for_much() {
    let tower = |record: fn(u64) -> (u32, Vec<u64>)| {
        [(ty::FLOAT, vec![])]
            .into_iter()
            .chain((0..99).map(record))
            .collect()
    };
    let doubling = refusal_of(&[(
        block::TYPES,
        tower(|last| (ty::LITERAL_STRUCT, vec![0, last, last])),
    )]);
    let deep = refusal_of(&[(block::TYPES, tower(|last| (ty::POINTER, vec![last])))]);
    assert!(doubling.contains("than the limit") && deep.ends_with("than the limit"));

    let types = (
        block::TYPES,
        vec![
            (ty::VOID, vec![]),
            (ty::FUNCTION, vec![0, 0]),
            (ty::INTEGER, vec![32]),
        ],
    );
    let function = (
        block::MODULE,
        vec![(module::FUNCTION, vec![1, 0, 0, 0, 0, 0, 0, 0])],
    );
    let body = (block::FUNCTION, vec![(inst::BLOCK_COUNT, vec![1 << 40])]);
    assert_eq!(
        refusal_of(&[types.clone(), function, body]),
        "a function cannot have 1099511627776 blocks here"
    );
    let declarations = (
        block::MODULE,
        vec![(module::FUNCTION, vec![1, 0, 1, 0, 0, 0, 0, 0]); limits::ITEMS + 1],
    );
    assert!(refusal_of(&[types.clone(), declarations]).ends_with("functions and globals"));
    let nulls = (
        block::CONSTANTS,
        vec![(constant::NULL, vec![]); limits::BLOCK_CONSTANTS + 1],
    );
    assert!(refusal_of(&[types.clone(), nulls]).ends_with("constants in one block"));
    let own_operand = (block::CONSTANTS, vec![(constant::BINARY, vec![0, 0, 0])]);
    assert_eq!(
        refusal_of(&[types, own_operand]),
        "there is no constant with number 0"
    );
}

#[test]
fn a_large_array_is_read_and_refused_when_cut_short() {
    let text = format!(
        "{EVERYTHING}\n@large = constant [600000 x i8] c\"{}\"",
        "\\FF".repeat(600_000)
    );
    let bytes = bitcode(&text);
    assert!(bytes.len() > 600_000 && print(&read(&bytes, 0).unwrap()).unwrap().contains("@large"));
    assert_eq!(
        read(&bytes[..600_000], 0).err().unwrap().diagnostics()[0].code,
        "bitcode"
    );
}

#[test]
fn modern_bitcode_is_named() {
    assert!(
        refusal_of(&[(block::MODULE, vec![(module::VERSION, vec![2])])]).contains("newer LLVM")
    );
}

#[test]
fn what_text_could_not_say_is_refused() {
    let types = (block::TYPES, vec![(ty::INTEGER, vec![32])]);
    let internal = 3;
    let extern_weak = 7;
    for (kind, initializer, linkage, message) in [
        (
            2,
            0,
            internal,
            "a global that is not external has no initializer",
        ),
        (
            2,
            1,
            extern_weak,
            "a global that is extern_weak has an initializer",
        ),
        (
            2 | 1 << 26,
            0,
            0,
            "there is no address space with number 16777216",
        ),
    ] {
        let global = (
            block::MODULE,
            vec![(module::GLOBAL, vec![0, kind, initializer, linkage, 0, 0])],
        );
        assert_eq!(refusal_of(&[types.clone(), global]), message);
    }
    let pointer = (
        block::TYPES,
        vec![(ty::FLOAT, vec![]), (ty::POINTER, vec![0, 1 << 24])],
    );
    assert_eq!(
        refusal_of(&[pointer]),
        "there is no address space with number 16777216"
    );
}

#[test]
fn only_sizes_and_alignments_keep_a_number() {
    let text = round_trip(&format!(
        "{TYPED} declare void @f(i8* nonnull(3) dereferenceable(8) align 4)"
    ));
    assert!(
        text.contains("@f(i8* dereferenceable(8) align 4)"),
        "{text}"
    );
}
