use super::RootSignatureVersion::{self, V1_0, V1_1, V1_2};
use super::*;

const EVERYTHING: &str = "RootFlags(ALLOW_STREAM_OUTPUT | DENY_MESH_SHADER_ROOT_ACCESS), \
    RootConstants(b3, space = 2, num32BitConstants = 4), UAV(u1, visibility = SHADER_VISIBILITY_PIXEL), \
    DescriptorTable(SRV(t0, numDescriptors = 2, offset = 6), CBV(b7, numDescriptors = unbounded)), \
    StaticSampler(s2, filter = FILTER_MINIMUM_ANISOTROPIC, mipLODBias = -1.5, minLOD = -3.4028234663852886e38)";

fn words(signature: &RootSignature) -> Vec<u32> {
    signature
        .write()
        .chunks(4)
        .map(|word| u32::from_le_bytes(word.try_into().unwrap()))
        .collect()
}

fn refusal(text: &str, version: RootSignatureVersion) -> String {
    RootSignature::parse(text, version)
        .unwrap_err()
        .diagnostics()[0]
        .message
        .clone()
}

#[test]
fn a_range_has_its_flags_before_its_offset() {
    let signature = RootSignature::parse(
        "DescriptorTable(UAV(u5, space=7, offset=9, flags=DATA_STATIC))",
        V1_1,
    )
    .unwrap();
    assert_eq!(
        words(&signature),
        [2, 1, 24, 0, 68, 0, 0, 0, 36, 1, 44, 1, 1, 5, 7, 8, 9]
    );
}

#[test]
fn each_version_adds_its_words() {
    let size = |version| {
        RootSignature::parse(EVERYTHING, version)
            .unwrap()
            .write()
            .len()
    };
    assert_eq!([size(V1_0), size(V1_1), size(V1_2)], [180, 192, 196]);
}

#[test]
fn string_to_bytes_and_back_is_the_same_string() {
    for version in [V1_0, V1_1, V1_2] {
        let bytes = RootSignature::parse(EVERYTHING, version).unwrap().write();
        assert_eq!(
            RootSignature::read(&bytes, 0).unwrap().to_hlsl(),
            EVERYTHING
        );
    }
}

#[test]
fn a_string_saved_in_a_file_gives_the_same_bytes() {
    let saved = format!(
        "\u{feff}```hlsl\r\n; RUN: x\r\n{}\r\n```",
        EVERYTHING.replace(", ", ",\r\n\t")
    );
    assert_eq!(
        RootSignature::parse(&source::tidy(&saved).unwrap(), V1_1)
            .unwrap()
            .write(),
        RootSignature::parse(EVERYTHING, V1_1).unwrap().write()
    );
}

#[test]
fn every_truncation_is_refused_with_an_offset_in_the_file() {
    let bytes = RootSignature::parse(EVERYTHING, V1_2).unwrap().write();
    for length in 0..bytes.len() {
        let error = RootSignature::read(&bytes[..length], 100).unwrap_err();
        assert!((100..=100 + length).contains(&error.diagnostics()[0].offset.unwrap()));
    }
}

#[test]
fn tables_that_share_ranges_cannot_ask_for_unbounded_memory() {
    let count = 1000;
    let table = 24 + 12 * count;
    let mut words = vec![1, count, 24, 0, 0, 0];
    words.extend([0, 0, table].repeat(count as usize));
    words.extend([count, table + 8]);
    words.extend([0, 1, 0, 0, 0].repeat(count as usize));
    let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    assert_eq!(
        RootSignature::read(&bytes, 0).unwrap_err().diagnostics()[0].message,
        error::too_many_elements()
    );
}

#[test]
fn faulty_strings_name_their_fault() {
    for (text, says) in [
        ("CBV(t0)", "expected a register from b0"),
        ("CBV(b0, b1)", "a register is given twice"),
        ("CBV(space=1)", "CBV lacks a register"),
        ("RootConstants(b0)", "RootConstants lacks num32BitConstants"),
        ("RootFlags(0), RootFlags(0)", "RootFlags is given twice"),
        ("RootFlags(1)", "expected 0, or flags"),
        ("CBV(b0", "expected ')', but the root signature ends"),
        ("CBV(b0, space=4294967296)", "expected a decimal number"),
        (
            "StaticSampler(s0, maxLOD=1e39)",
            "expected a number that fits a float",
        ),
        (
            "StaticSampler(s0, maxLOD=inf)",
            "expected a number that fits a float",
        ),
        (
            "StaticSampler(s0, flags=UINT_BORDER_COLOR)",
            "need root signature version 1.2",
        ),
        (
            "DescriptorTable(visibility=SHADER_VISIBILITY_ALL)",
            "has no range",
        ),
        (
            "CBV(b1, visibility=SHADER_VISIBILITY_HULL), DescriptorTable(CBV(b0, numDescriptors=2))",
            "overlaps",
        ),
    ] {
        assert!(
            refusal(text, V1_1).contains(says),
            "{text}: {}",
            refusal(text, V1_1)
        );
    }
    assert!(refusal("CBV(b0, flags=0)", V1_0).contains("need root signature version 1.1"));
}

#[test]
fn stages_may_each_bind_the_same_register() {
    let text =
        "CBV(b0, visibility=SHADER_VISIBILITY_VERTEX), CBV(b0, visibility=SHADER_VISIBILITY_PIXEL)";
    assert_eq!(
        RootSignature::parse(text, V1_1).unwrap().parameters.len(),
        2
    );
}

#[test]
fn version_1_0_means_that_everything_is_volatile() {
    let mut signature =
        RootSignature::parse("SRV(t0), DescriptorTable(Sampler(s0))", V1_0).unwrap();
    signature.convert(V1_1);
    let expected = "SRV(t0, flags = DATA_VOLATILE), DescriptorTable(Sampler(s0, flags = DESCRIPTORS_VOLATILE))";
    assert_eq!(signature.to_hlsl(), expected);
}
