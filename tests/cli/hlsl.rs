//! `compile` and `run` on HLSL files.

use crate::{Directory, PIPELINE, SHADER};

pub const SCALE: &str = "#include \"factor.h\"
RWStructuredBuffer<int> Numbers;
[numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) { Numbers[i] *= FACTOR; }
";
pub const FACTOR: &str = "#pragma once\nstatic const int FACTOR = 7;\n";

/// A directory with `scale.hlsl`, its include and its pipeline.
pub fn project() -> Directory {
    let here = Directory::new();
    here.write("scale.hlsl", SCALE);
    here.write("factor.h", FACTOR);
    here.write("scale.json", PIPELINE);
    here
}

#[track_caller]
fn scaled(here: &Directory, words: &str) -> serde_json::Value {
    let run = here.succeeds(&format!("run {words} --pipeline scale.json --json"));
    let result: serde_json::Value = serde_json::from_slice(&run.output).unwrap();
    result["resources"][0]["values"].clone()
}

#[test]
fn flags_choose_the_entry_the_macros_and_the_edition() {
    let here = project();
    assert_eq!(scaled(&here, "scale.hlsl"), serde_json::json!([21, -28]));
    here.write(
        "inc/sum.h",
        "#define SUM A + B + __HLSL_VERSION + sizeof(half) + __SHADER_TARGET_MINOR",
    );
    here.write(
        "other.usf",
        "#include <sum.h>\nRWStructuredBuffer<int> N; [numthreads(1, 1, 1)] void go() { N[0] = SUM; }",
    );
    let flags = "-T cs_6_4 -Ego -DA -D B=10000 -I inc -O1 --hlsl-version 2018 --enable-16bit-types";
    assert_eq!(
        scaled(&here, &format!("other.usf {flags}"))[0],
        1 + 10000 + 2018 + 2 + 4
    );
}

#[test]
fn includes_may_be_saved_in_any_way() {
    let here = project();
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        let marked = format!("\u{feff}{FACTOR}");
        marked.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    for saved in [
        FACTOR.replace('\n', "\r\n").into_bytes(),
        format!("// old\n{FACTOR}").replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", FACTOR.trim_end()).into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"// \xa9 Ren\xe9\n", FACTOR.as_bytes()].concat(),
    ] {
        here.write("factor.h", saved);
        assert_eq!(scaled(&here, "scale.hlsl")[0], 21);
    }
}

#[cfg(unix)]
#[test]
fn one_file_by_many_paths_is_included_once() {
    let here = project();
    here.write("deep/er/empty.h", "");
    std::os::unix::fs::symlink("factor.h", here.0.join("link.h")).unwrap();
    std::os::unix::fs::symlink("deep/er", here.0.join("short")).unwrap();
    let paths = [
        "link.h",
        "deep\\er\\..\\..\\factor.h",
        "short/../../factor.h",
    ];
    let includes = paths.map(|path| format!("#include \"{path}\"\n")).concat();
    here.write("scale.hlsl", includes + SCALE);
    assert_eq!(scaled(&here, "scale.hlsl")[0], 21);
}

#[test]
fn a_fault_in_an_include_names_that_file() {
    let here = project();
    here.write("factor.h", "\nstatic const int FACTOR = seven;");
    let run = here.fails("compile scale.hlsl -o out.dxil", 1, "factor.h:2:27: error");
    assert!(run.errors.contains("scale.hlsl:1:10: note: included here"));
    here.write("scale.hlsl", "#include \"lost.h\"");
    here.fails("compile scale.hlsl -o out.dxil", 1, "--include-directory");
    assert!(!here.has("out.dxil"));
}

#[test]
fn an_output_never_replaces_a_source() {
    let here = project();
    here.write("second.hlsl", SCALE);
    for line in [
        "compile scale.hlsl -o factor.h",
        "compile scale.hlsl -S -o ./factor.h",
        "compile scale.hlsl -o out.dxil --dependencies factor.h",
        "compile -S -o second.hlsl scale.hlsl",
        "compile scale.hlsl -o out.dxil --dependencies second.hlsl",
        "run scale.hlsl --pipeline scale.json --png factor.h",
        "dxc -T cs_6_0 scale.hlsl -Fh factor.h",
        "dxc -T cs_6_0 scale.hlsl -Fo out.dxil -Fe factor.h",
        "dxc -T cs_6_0 scale.hlsl -P -Fi scale.hlsl",
        "dxc -T cs_6_0 -Fc second.hlsl scale.hlsl",
    ] {
        here.fails(line, 2, "would replace");
    }
    here.fails(
        "compile scale.hlsl -o out.dxil --dependencies ./out.dxil",
        2,
        "two outputs",
    );
    assert_eq!(here.read_text("factor.h"), FACTOR);
    assert_eq!(here.read_text("second.hlsl"), SCALE);
    assert!(!here.has("out.dxil"));
}

#[cfg(unix)]
#[test]
fn many_files_share_one_dependency_file() {
    let here = project();
    here.succeeds("compile scale.hlsl shader.ll --out-dir build --dependencies all.d");
    assert_eq!(
        here.read_text("all.d"),
        "build/scale.dxil: scale.hlsl \\\n factor.h\nbuild/shader.dxil: shader.ll\n"
    );
    assert_eq!(scaled(&here, "build/scale.dxil")[0], 21);
}

#[test]
fn the_wrong_language_is_named() {
    let here = project();
    here.write("scale", SCALE);
    here.write("shader.hlsl", SHADER);
    here.write("empty.hlsl", "\n");
    here.fails("compile empty.hlsl -o out.dxil", 1, "the input is empty");
    here.fails("compile scale -o out.dxil", 1, "--language hlsl");
    here.fails("compile shader.hlsl -o out.dxil", 1, "looks like LLVM text");
    here.fails(
        "compile shader.ll -T cs_6_6 -o out.dxil",
        2,
        "states its own profile",
    );
    here.succeeds("compile scale --language hlsl -o out.dxil");
    here.succeeds("compile shader.hlsl --language ll -o out.dxil");
}

#[test]
fn the_front_ends_text_compiles_on() {
    let here = project();
    let text = here.succeeds("compile scale.hlsl --stop-after hlsl").output;
    let straight = here.succeeds("compile scale.hlsl -o -").output;
    assert_eq!(here.pipe(&text, "compile - -o -").output, straight);
}

#[test]
fn one_file_gives_both_shaders_of_a_draw() {
    let here = Directory::new();
    here.write(
        "both.hlsl",
        "float4 VS(uint i : SV_VertexID) : SV_Position { return float4(i == 2 ? 3 : -1, i == 1 ? 3 : -1, 0, 1); }
         float PS() : SV_Target { return __SHADER_TARGET_MINOR; }",
    );
    here.write(
        "draw.json",
        r#"{"draw": {"vertices": 3}, "resources": [],
            "targets": [{"name": "SV_Target0", "format": "f32", "channels": 1, "width": 1, "height": 1}]}"#,
    );
    let line = "run both.hlsl both.hlsl -E VS -E PS --pipeline draw.json --json";
    let run = here.succeeds(&format!("{line} -T ps_6_3"));
    let result: serde_json::Value = serde_json::from_slice(&run.output).unwrap();
    assert_eq!(result["outputs"][0]["values"][0], 3.0);
    here.fails(&format!("{line} -T cs_6_0"), 2, "a draw has no shader");
}

#[test]
fn deep_nesting_has_the_stack_on_every_thread() {
    let here = project();
    let nested =
        |depth: usize| format!("#define FACTOR {}7{}", "(".repeat(depth), ")".repeat(depth));
    here.write("copy.hlsl", SCALE);
    for inputs in ["scale.hlsl", "scale.hlsl copy.hlsl"] {
        let line = format!("compile {inputs} -T cs_6_0 --out-dir build");
        here.write("factor.h", nested(100));
        here.succeeds(&line);
        let calls = format!("#define F(x) x\n{}", nested(1000).replace("(", "F("));
        let condition = nested(10_000).replace("#define FACTOR", "#if");
        for too_deep in [nested(10_000), calls, condition] {
            here.write("factor.h", too_deep);
            here.fails(&line, 1, "[limit]");
        }
    }
}
