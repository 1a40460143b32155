//! Each file in `cases/` is a valid shader, with edits that each break a named rule or, marked
//! `ok`, none. `tests/conformance/validator.py` holds the same edits against Microsoft's validator.

use container::validate::Annotated;
use container::{Container, FourCc, assemble};
use dxil::Program;
use dxil::root_signature::RootSignature;
use dxil_prep::{Options, RootSignatureVersion};
use ir::text;
use source::{Diagnostic, Result};

fn findings(source: &str) -> Vec<Diagnostic> {
    let module = text::parse(source).and_then(|module| ir::verify(&module).map(|()| module));
    let module = module.unwrap_or_else(|error| panic!("{}", error.located(source)));
    Program::read(&module)
        .and_then(|program| {
            container::validate::module(&module, &program, None, Annotated::InProgramPart)
        })
        .err()
        .map_or(Vec::new(), |error| {
            error.located(source).diagnostics().to_vec()
        })
}

/// The text without the comments that start a line.
fn shader(file: &str) -> String {
    file.lines()
        .filter(|line| !line.starts_with(';'))
        .collect::<Vec<_>>()
        .join("\n")
}

fn check_cases(file: &str) {
    assert_eq!(findings(&shader(file)), []);
    let mut failures = Vec::new();
    let cases: Vec<_> = file
        .lines()
        .filter_map(|line| line.strip_prefix(";! "))
        .collect();
    assert!(!cases.is_empty());
    for case in cases {
        let words: Vec<_> = case
            .split('|')
            .map(|word| word.trim().replace("\\n", "\n"))
            .collect();
        let edited = words[1..].chunks(2).fold(shader(file), |text, pair| {
            assert!(text.contains(&pair[0]), "nothing to replace: {case}");
            text.replacen(&pair[0], &pair[1], 1)
        });
        let codes: Vec<_> = findings(&edited)
            .iter()
            .map(|finding| finding.code)
            .collect();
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
    let found = findings(
        &shader(include_str!("cases/compute.ll")).replace("udiv i32 %old, 3", "udiv i32 %old, 0"),
    );
    assert_eq!(found.len(), 1);
    assert_eq!(
        found[0].location.as_ref().unwrap().excerpt,
        "  %third = udiv i32 %old, 0"
    );
}

#[test]
fn wrong_flags_are_named_with_the_right_word() {
    let found = findings(&shader(include_str!("cases/compute.ll")).replace("i64 16", "i64 5"));
    assert_eq!(
        found[0].message,
        "the shader flags lack raw and structured buffers, and have no cause for doubles"
    );
    assert!(found[0].help.as_ref().unwrap().ends_with("i64 17"));
}

const ROOT_SIGNATURE: &str = "CBV(b0), DescriptorTable(UAV(u0, numDescriptors = 2))";

fn compiled(edit: fn(String) -> String, validate: bool) -> Result<Vec<u8>> {
    let mut options = Options::default();
    options.validate = validate;
    options.root_signature = Some(ROOT_SIGNATURE.into());

    dxil_prep::compile(&edit(shader(include_str!("cases/compute.ll"))), &options)
        .map(|output| output.bytes)
}

fn first_code<T>(result: Result<T>) -> &'static str {
    result
        .err()
        .map_or("ok", |error| error.diagnostics()[0].code)
}

#[test]
fn only_a_valid_container_gets_a_digest() {
    let (signed, unsigned) = (
        compiled(|text| text, true).unwrap(),
        compiled(|text| text, false).unwrap(),
    );
    assert_eq!(dxil_prep::validate(&signed), Ok(()));
    assert_eq!(first_code(dxil_prep::validate(&unsigned)), "digest");
    assert_eq!(dxil_prep::sign(&unsigned).unwrap(), signed);

    let break_mask = |text: String| text.replace("i8 3)", "i8 1)");
    assert_eq!(
        first_code(compiled(break_mask, true)),
        "Instr.WriteMaskMatchValueForUAVStore"
    );
    let error = dxil_prep::sign(&compiled(break_mask, false).unwrap()).unwrap_err();
    assert!(
        error.diagnostics()[0]
            .message
            .contains("at `call void @dx.op.bufferStore.i32(i32 69,"),
        "{error}"
    );
}

#[test]
fn each_part_is_held_against_the_module() {
    type Parts = Vec<(FourCc, Vec<u8>)>;
    fn part<'a>(parts: &'a mut Parts, code: &FourCc) -> &'a mut Vec<u8> {
        &mut parts.iter_mut().find(|part| part.0 == *code).unwrap().1
    }
    fn other_root_signature(parts: &mut Parts) {
        *part(parts, b"RTS0") = RootSignature::parse("CBV(b0)", RootSignatureVersion::V1_1)
            .unwrap()
            .write();
    }
    type Edit = fn(&mut Parts);
    let edits: [(&str, Edit); 12] = [
        ("ok", |parts| parts.reverse()),
        ("ok", |parts| parts.push((*b"PRIV", vec![1; 4]))),
        ("Container.PartMatches", |parts| {
            part(parts, b"SFI0")[0] ^= 1
        }),
        ("Container.PartMatches", |parts| {
            part(parts, b"PSV0")[40] ^= 1
        }),
        ("Container.PartMissing", |parts| {
            parts.retain(|part| part.0 != *b"OSG1")
        }),
        ("Container.PartRepeated", |parts| {
            parts.push(parts[0].clone())
        }),
        ("Container.PartInvalid", |parts| {
            parts.push((*b"RDAT", vec![]))
        }),
        ("Container.PartInvalid", |parts| {
            part(parts, b"HASH").truncate(16)
        }),
        ("Container.RootSignatureIncompatible", other_root_signature),
        ("Sm.ProgramVersion", |parts| part(parts, b"DXIL")[0] += 1),
        ("Bitcode.Valid", |parts| part(parts, b"DXIL")[24] = 0),
        ("container", |parts| parts.retain(|part| part.0 != *b"DXIL")),
    ];
    let bytes = compiled(|text| text, true).unwrap();
    let parts: Parts = Container::read(&bytes)
        .unwrap()
        .parts
        .iter()
        .map(|(code, part)| (*code, part.data.into()))
        .collect();
    for (index, (code, edit)) in edits.into_iter().enumerate() {
        let mut parts = parts.clone();
        edit(&mut parts);
        assert_eq!(
            first_code(dxil_prep::sign(&assemble(&parts))),
            code,
            "edit {index}"
        );
    }
    assert_eq!(
        first_code(dxil_prep::sign(&[&bytes[..], &[0; 4]].concat())),
        "container"
    );
}

#[test]
fn tied_records_in_another_order_are_valid_but_are_not_signed() {
    let source = r#"
        target triple = "dxil-pc-shadermodel6.8-pixel"
        define void @main() "hlsl.shader"="pixel" {
          %a = call float @llvm.dx.load.input.f32(i32 0, i32 0, i8 0, i32 poison)
          %b = call float @llvm.dx.load.input.f32(i32 1, i32 0, i8 0, i32 poison)
          ret void
        }"#;
    let mut options = Options::default();
    options.inputs = Some(vec!["A0".into(), "A1".into()]);

    let mut bytes = dxil_prep::compile(source, &options).unwrap().bytes;
    let records = Container::read(&bytes)
        .unwrap()
        .part(*b"ISG1")
        .unwrap()
        .offset
        + 8;
    bytes[records..records + 64].rotate_left(32);
    container::sign(&mut bytes);
    assert_eq!(dxil_prep::validate(&bytes), Ok(()));
    assert_eq!(first_code(dxil_prep::sign(&bytes)), "Container.PartMatches");
}

#[test]
fn version_1_9_is_kept_unless_its_releases_disagree() {
    let version_of = |file: &str| {
        let mut options = Options::default();
        options.validator_version = Some((1, 9));

        let container = dxil_prep::compile(&shader(file), &options).unwrap().bytes;
        dxil_prep::inspect(&container)
            .unwrap()
            .validator_version
            .unwrap()
    };
    assert_eq!(version_of(include_str!("cases/compute.ll")), "1.9");
    assert_eq!(version_of(include_str!("cases/library.ll")), "1.8");
}

#[test]
fn no_changed_byte_goes_unnoticed() {
    let bytes = compiled(|text| text, true).unwrap();
    for at in (0..bytes.len()).step_by(5) {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(dxil_prep::validate(&changed).is_err(), "byte {at}");
    }
}
