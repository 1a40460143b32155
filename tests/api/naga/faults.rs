//! A fault is reported at its own line in the user's source.

use dxil_prep::{Options, compile};

use super::{PAIR, compute, named, refusal, wgsl};

/// Checks the code, the words of the message or the remedy, and that the fault is at the `»`.
#[track_caller]
fn refused(marked: &str, options: &Options, code: &str, words: &str) {
    let fault = refusal(&marked.replace('»', ""), options);
    let shown = fault.render("input");
    let place = marked.split_once('»').map(|(before, _)| {
        let line = before.rsplit('\n').next().unwrap();
        (
            before.matches('\n').count() as u32 + 1,
            line.chars().count() as u32 + 1,
        )
    });
    assert!(fault.location.iter().all(|at| at.file.is_none()), "{shown}");
    assert_eq!(
        (fault.code, fault.location.map(|at| (at.line, at.column))),
        (code, place),
        "{shown}"
    );
    assert!(shown.contains(words), "{shown}");
}

#[test]
fn faults_in_wgsl() {
    let options = wgsl();
    refused(
        &compute("", "out[0] = »missing;"),
        &options,
        "invalid",
        "`missing`",
    );
    refused(
        &compute("// 😀\nconst é = 1 »2;", ""),
        &options,
        "invalid",
        "expected `;`",
    );
    refused(
        &compute(
            "@group(0) @binding(1) var<storage> read: f32;",
            "»read = 1;",
        ),
        &options,
        "invalid",
        "store",
    );
    refused(
        "\n@vertex fn »main() -> @builtin(position) vec4f { return vec4f(dpdx(1.0)); }",
        &options,
        "invalid",
        "need a pixel shader",
    );
    refused("fn main() {}", &options, "undefined", "no entry");
    refused(" \n", &options, "empty", "empty");
}

#[test]
fn faults_in_glsl() {
    let options = named("a.frag");
    refused(
        "#version 450\nvoid main() { float x = »missing; }",
        &options,
        "invalid",
        "missing",
    );
    refused(
        "#version 450\nlayout(binding = 0) uniform »sampler2D picture;\nvoid main() {}",
        &options,
        "unsupported",
        "no combined samplers",
    );
    refused(
        "#version 450\n#»include \"a.h\"\nvoid main() {}",
        &options,
        "invalid",
        "reads no includes",
    );
    let point = "#version 450\nvoid »main() { gl_Position = vec4(0); gl_PointSize = 2; }";
    refused(
        point,
        &named("a.vert"),
        "unsupported",
        "leave `gl_PointSize` out",
    );
    refused(
        &point.replace('»', ""),
        &named("a.glsl"),
        "target",
        "--stage vertex",
    );

    let mut options = named("a.frag");
    options.defines = vec![Options::parse_define("A=\"")];
    refused(
        "#version 450\nvoid main() {}",
        &options,
        "usage",
        "no macro",
    );
    options.profile = Some("vs_6_0".into());
    refused(
        "#version 450\nvoid main() {}",
        &options,
        "target",
        "the stage in the file's name is pixel",
    );
}

#[test]
fn a_wrong_or_missing_choice_of_entry_lists_the_entries() {
    let mut options = wgsl();
    refused(PAIR, &options, "target", "`vs` (vertex), `fs` (pixel)");
    options.entry = Some("fss".into());
    refused(PAIR, &options, "undefined", "--entry fs");
    options.entry = Some("vs".into());
    options.profile = Some("ps_6_0".into());
    refused(PAIR, &options, "undefined", "no pixel entry named `vs`");
    options.profile = Some("lib_6_3".into());
    refused(PAIR, &options, "usage", "only to vs, ps");
}

#[test]
fn an_override_needs_a_value_of_its_type() {
    let source = compute("\n»override count: u32;", "out[0] = f32(count);");
    let mut options = wgsl();
    refused(&source, &options, "override", "--override count=1");
    for value in ["1.5", "-1", "4294967296", "true", "nan", ""] {
        options.overrides = vec![("count".into(), value.into())];
        refused(&source, &options, "override", "is no u32 value");
    }
    options.overrides = vec![("cuont".into(), "1".into())];
    refused(
        &source.replace('»', ""),
        &options,
        "override",
        "did you mean `count`?",
    );
}

#[test]
fn what_direct3d_has_no_room_for_is_refused_in_the_source() {
    let mut options = wgsl();
    refused(
        "@compute @workgroup_size(64, 32) fn »main() {}",
        &options,
        "limit",
        "1024 threads",
    );
    refused(
        &compute("»var<workgroup> cells: array<f32, 8193>;", "cells[0] = 1;"),
        &options,
        "limit",
        "32768 bytes",
    );
    refused(
        "@fragment fn »main() -> @location(8) f32 { return 1; }",
        &options,
        "limit",
        "8 targets",
    );
    options.profile = Some("cs_6_0".into());
    let fault = refusal(
        &compute("enable f16;", "out[0] = f32(f16(out[1]));"),
        &options,
    );
    assert_eq!(
        fault.help.unwrap(),
        "choose a later profile: --profile cs_6_2"
    );
    assert_eq!(fault.location.unwrap().line, 3);
}

#[test]
fn input_is_taken_up_to_each_limit_and_refused_past_it() {
    let chain = |terms| {
        compute(
            "",
            &format!("let x = out[1]; out[0] = {};", vec!["x"; terms].join(" + ")),
        )
    };
    let calls = |depth| {
        compute(
            "",
            &format!(
                "out[0] = {}out[1]{};",
                "abs(".repeat(depth),
                ")".repeat(depth)
            ),
        )
    };
    let branches = |count| {
        compute(
            "",
            &format!(
                "{} {{}}",
                "if out[1] > 0 { out[0] = 1; } else ".repeat(count)
            ),
        )
    };
    let types = |depth| {
        compute(
            "",
            &format!(
                "var cells: {}f32{};",
                "array<".repeat(depth),
                ", 1>".repeat(depth)
            ),
        )
    };
    let shapes: [(&dyn Fn(usize) -> String, usize); 4] =
        [(&chain, 1000), (&calls, 90), (&branches, 128), (&types, 59)];
    for (shape, size) in shapes {
        compile(&shape(size), &wgsl()).unwrap_or_else(|error| panic!("{error}"));
        for past in [2 * size, 100_000] {
            assert_eq!(refusal(&shape(past), &wgsl()).code, "limit");
        }
    }
    let macros: String = (0..200)
        .map(|at| format!("#define M{at} (M{})\n", at + 1))
        .collect();
    let source = format!("#version 450\n{macros}void main() {{ float x = M0; }}");
    assert_eq!(refusal(&source, &named("a.frag")).code, "limit");
}

#[test]
fn a_refusal_of_nagas_hlsl_is_owned_up_to() {
    let options = named("a.wgsl").for_translated("main", "cs_6_0", false);
    let fault = refusal("[numthreads(1, 1, 1)] void main() { missing(); }", &options);
    assert_eq!(
        (fault.code, fault.location.unwrap().file),
        ("internal", Some("a.wgsl.hlsl".into()))
    );
    assert!(fault.message.contains("a bug in dxil-prep") && fault.message.contains("`missing`"));
}

#[test]
fn the_options_of_nagas_languages_are_refused_for_hlsl() {
    let mut options = named("a.hlsl");
    options.overrides = vec![("a".into(), "1".into())];
    refused(
        "[numthreads(1, 1, 1)] void main() {}",
        &options,
        "usage",
        "take overrides",
    );
}
