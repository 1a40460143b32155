//! The cases' parts are pinned by the MD5 of those that DXC's assembler makes;
//! `tests/conformance/containers.py` compares them with DXC itself.

use container::*;
use dxil_prep::{Options, compile, disassemble, inspect};

const COMPUTE: &str = include_str!("../cases/container/compute.ll");
const DOMAIN: &str = include_str!("../cases/container/domain.ll");
const GEOMETRY: &str = include_str!("../cases/container/geometry.ll");
const LIBRARY: &str = include_str!("../cases/container/library.ll");

fn unchecked(text: &str) -> source::Result<Vec<u8>> {
    compile(text, &{
        let mut options = Options::default();
        options.validate = false;
        options
    })
    .map(|output| output.bytes)
}

fn signed(text: &str) -> Vec<u8> {
    compile(text, &Options::default()).unwrap().bytes
}

fn part(bytes: &[u8], code: FourCc) -> Vec<u8> {
    Container::read(bytes)
        .unwrap()
        .part(code)
        .unwrap()
        .data
        .into()
}

fn field(bytes: &[u8], part: &str, name: &str) -> String {
    let fields = inspect(bytes)
        .unwrap()
        .parts
        .into_iter()
        .find(|found| found.name == part)
        .unwrap()
        .fields;
    fields
        .into_iter()
        .find(|field| field.name == name)
        .map_or("absent".into(), |field| field.value)
}

fn refusal<T>(result: source::Result<T>) -> String {
    result.err().unwrap().diagnostics()[0].message.clone()
}

#[test]
fn derived_parts_are_those_of_dxc() {
    let pinned = [
        (COMPUTE, "16d7be4c85411c8e8a96c496e5b6295d"),
        (DOMAIN, "b13ac0809b142cd69739dbae518f10be"),
        (GEOMETRY, "e864cac29275e868417117284041f9c8"),
        (LIBRARY, "5e4ccbf3e7e4d3a89950f6ed9efee420"),
    ];
    for (text, hash) in pinned {
        let bytes = signed(text);
        let parts = Container::read(&bytes).unwrap().parts;
        let derived = parts
            .iter()
            .filter(|part| ![REFLECTION, HASH, DXIL].contains(&part.0))
            .flat_map(|part| part.1.data);
        assert_eq!(
            hex(&md5(&derived.copied().collect::<Vec<u8>>())),
            hash,
            "{text}"
        );
        assert_eq!(signed(&disassemble(&bytes).unwrap()), bytes);
    }
}

#[test]
fn parts_are_decoded() {
    let expected = [
        (
            COMPUTE,
            "PSV0",
            "u4 to u6, space 0",
            "structured UAV with a counter (StructuredBuffer)",
        ),
        (COMPUTE, "PSV0", "Wave lanes", "32"),
        (
            DOMAIN,
            "PSG1",
            "SV_TessFactor1",
            "f32, register 1, columns w, always reads none, system value 15",
        ),
        (DOMAIN, "PSV0", "From patch constants 1.w to outputs", "0.x"),
        (GEOMETRY, "SFI0", "Features", "view id"),
        (
            GEOMETRY,
            "OSG1",
            "ID4",
            "u32, register 1, columns x, never writes yzw, stream 1",
        ),
        (GEOMETRY, "PSV0", "Most vertices", "300"),
        (GEOMETRY, "PSV0", "From the view id to stream 1", "1.x"),
        (
            LIBRARY,
            "RDAT",
            "Function missed",
            "miss, from shader model 6.3; uses bytes; calls shade",
        ),
        (
            LIBRARY,
            "RDAT",
            "Subobject group",
            r#"HitGroup { 1, "", "closest", "intersect" }"#,
        ),
        (LIBRARY, "DXIL", "Shader model", "6.8"),
    ];
    for (text, part, name, value) in expected {
        assert_eq!(field(&signed(text), part, name), value);
    }
}

#[test]
fn the_validator_version_picks_the_layout() {
    let layouts = [
        (0, 24, 16, false),
        (1, 36, 16, false),
        (5, 36, 16, true),
        (6, 48, 24, true),
        (8, 52, 24, true),
    ];
    for (minor, info_size, record_size, has_hash) in layouts {
        let text = COMPUTE.replace(
            "!dx.valver = !{!0}",
            &format!("!dx.valver = !{{!9}}\n!9 = !{{i32 1, i32 {minor}}}"),
        );
        let bytes = unchecked(&text).unwrap();
        let state = part(&bytes, PIPELINE_STATE);
        assert_eq!(
            (usize::from(state[0]), state[info_size + 8]),
            (info_size, record_size)
        );
        assert_eq!(
            Container::read(&bytes).unwrap().part(HASH).is_some(),
            has_hash
        );
        assert_eq!(field(&bytes, "PSV0", "Wave lanes"), "32");
    }
}

#[test]
fn the_hash_part_covers_the_bitcode() {
    let bytes = signed(COMPUTE);
    assert_eq!(part(&bytes, HASH)[4..], md5(&part(&bytes, DXIL)[24..]));
}

#[test]
fn a_root_signature_survives_disassembly() {
    let text = "CBV(b0), StaticSampler(s0), DescriptorTable(UAV(u4, numDescriptors = 3), SRV(t1, space = 2))";
    let bytes = compile(COMPUTE, &{
        let mut options = Options::default();
        options.root_signature = Some(text.into());
        options
    })
    .unwrap()
    .bytes;
    assert_eq!(signed(&disassemble(&bytes).unwrap()), bytes);
    assert!(
        inspect(&bytes)
            .unwrap()
            .root_signature
            .unwrap()
            .contains("UAV(u4, numDescriptors")
    );
}

/// 48 scalars named `A`, which fill twelve registers a column at a time.
fn crowded_signature() -> Vec<u8> {
    let element = |id| {
        format!(
            "!{{i32 {id}, !\"A\", i8 9, i8 0, !{{i32 {id}}}, i8 2, i32 1, i8 1, i32 {}, i8 {}, null}}",
            id % 12,
            id / 12
        )
    };
    let text = DOMAIN.replace(
        "!{!5, !6}",
        &format!(
            "!{{{}}}",
            (0..48).map(element).collect::<Vec<_>>().join(", ")
        ),
    );
    let text = text
        .replace("!dx.viewIdState = !{!3}", "")
        .replace("i32 1, i32 4}", "i32 1, i32 8}");
    part(&unchecked(&text).unwrap(), OUTPUT_SIGNATURE)
}

#[test]
fn records_that_tie_are_written_in_windows_order_and_accepted_in_any() {
    let written = crowded_signature();
    let indices: Vec<u8> = written[8..]
        .chunks_exact(32)
        .map(|record| record[8])
        .collect();
    // The only order that Windows' validator accepts.
    let expected = [
        0, 12, 36, 24, 1, 37, 25, 13, 2, 38, 14, 26, 3, 39, 15, 27, 4, 16, 28, 40, 5, 41, 17, 29,
        18, 30, 6, 42, 19, 31, 7, 43, 20, 32, 8, 44, 33, 9, 21, 45, 34, 10, 22, 46, 23, 11, 35, 47,
    ];
    assert_eq!(indices, expected);

    let swapped = |first: usize| {
        let mut bytes = written.clone();
        bytes[8 + first * 32..][..64].rotate_left(32);
        bytes
    };
    assert!(differs_only_in_ties(
        OUTPUT_SIGNATURE,
        &written,
        &swapped(0)
    ));
    assert!(!differs_only_in_ties(
        OUTPUT_SIGNATURE,
        &written,
        &swapped(3)
    ));
}

#[test]
fn faulty_metadata_for_parts_is_refused() {
    let in_a_shader =
        format!("{COMPUTE}!dx.subobjects = !{{!9}}\n!9 = !{{!\"depth\", i32 10, i32 2}}");
    assert!(refusal(unchecked(&in_a_shader)).starts_with("only a library"));
    assert!(
        refusal(unchecked(
            &LIBRARY.replace("!\"sizes\", i32 9", "!\"sizes\", i32 5")
        ))
        .contains("0 to 2, or 8 to 12")
    );
    assert!(
        refusal(unchecked(&LIBRARY.replace("!\"sizes\"", "!\"group\"")))
            .contains("no other subobject")
    );
}

#[test]
fn a_view_id_state_that_is_too_short_is_computed_anew() {
    let short = GEOMETRY.replace(
        "[11 x i32] [i32 2, i32 1, i32 0, i32 0, i32 1, ",
        "[6 x i32] [",
    );
    assert_ne!(short, GEOMETRY);
    assert_eq!(signed(&short), signed(GEOMETRY));
}

#[test]
fn old_dxbc_is_named_and_listed() {
    let pixel_shader_5_0 = vec![0x50, 0, 0, 0, 2, 0, 0, 0];
    let bytes = assemble(&[
        (*b"RDEF", vec![0; 28]),
        (*b"SHEX", pixel_shader_5_0),
        (REFLECTION, vec![0; 148]),
    ]);
    assert_eq!(
        refusal(disassemble(&bytes)),
        "this is DXBC for shader model 5.0, the format before DXIL"
    );
    let found = inspect(&bytes).unwrap();
    assert_eq!(
        (found.format, found.stage, found.digest_state),
        ("dxbc", Some("pixel"), "unsigned")
    );
    assert_eq!(
        found
            .parts
            .iter()
            .map(|part| &part.name)
            .collect::<Vec<_>>(),
        ["RDEF", "SHEX", "STAT"]
    );
}

#[test]
fn a_damaged_part_gives_an_offset_or_a_wrong_digest() {
    for bytes in [COMPUTE, DOMAIN, GEOMETRY, LIBRARY].map(signed) {
        let bitcode = Container::read(&bytes)
            .unwrap()
            .program_part()
            .unwrap()
            .bitcode
            .offset;
        for at in (4..bitcode).step_by(4).flat_map(|word| [word, word + 3]) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x91;
            match inspect(&damaged) {
                Ok(found) => assert!(found.to_string().contains("(wrong)")),
                Err(error) => assert!(
                    error.diagnostics()[0].offset.is_some(),
                    "byte {at}: {error}"
                ),
            }
        }
    }
}

#[test]
fn parts_are_listed_when_the_metadata_cannot_be_read() {
    let module = ir::text::parse(COMPUTE).unwrap();
    let mut without_version = module.clone();
    without_version.remove_named_metadata("dx.version");
    let program = dxil::Program::read(&module).unwrap();
    let found = inspect(&write(&mut without_version, &program, None, &[]).unwrap()).unwrap();
    assert_eq!(
        found.unread.as_deref(),
        Some("the module has no !dx.version")
    );
    assert_eq!(
        (found.parts.len(), found.stage, found.bindings.len()),
        (7, Some("compute"), 0)
    );
}
