//! `compile` and `run` on WGSL and GLSL files.

use crate::Directory;

const SCALE: &str = "override factor: i32;
@group(1) @binding(2) var<storage, read_write> numbers: array<i32>;
@compute @workgroup_size(2) fn scale(@builtin(local_invocation_index) at: u32) { numbers[at] *= factor; }
";
const VERTEX: &str = "#version 450
layout(location = 0) in vec2 place;
layout(location = 0) out float unread;
layout(location = 1) out float shade;
void main() { gl_Position = vec4(place * 9, 0, 1); unread = 1; shade = 0.25; }
";
const PIXEL: &str = "#version 450
layout(location = 1) in float shade;
layout(location = 0) out float colour;
void main() { colour = shade; }
";

fn project() -> Directory {
    let here = Directory::new();
    here.write("scale.wgsl", SCALE);
    here.write("lit.vert", VERTEX);
    here.write("lit.frag", PIXEL);
    here
}

fn json(bytes: &[u8]) -> serde_json::Value {
    serde_json::from_slice(bytes).unwrap()
}

#[test]
fn a_pipeline_names_the_sources_own_bindings() {
    let here = project();
    let start = json(&here.succeeds("run scale.wgsl --override factor=7").output);
    assert_eq!(
        (
            &start["resources"][0]["register"],
            &start["resources"][0]["space"]
        ),
        (&"u2".into(), &1.into())
    );
    here.write(
        "p.json",
        r#"{"resources": [{"register": "u2", "space": 1, "format": "i32", "values": [3, -4]}]}"#,
    );
    let result = json(
        &here
            .succeeds("run scale.wgsl --override factor=7 --pipeline p.json --json")
            .output,
    );
    assert_eq!(
        result["resources"][0]["values"],
        serde_json::json!([21, -28])
    );
    here.fails(
        "run scale.wgsl",
        1,
        "scale.wgsl:1:1: error: the override `factor` has no value",
    );
}

#[test]
fn two_files_are_linked_and_drawn_from_their_starting_pipeline() {
    let here = project();
    let mut start = json(&here.succeeds("run lit.vert lit.frag").output);
    start["targets"][0]["width"] = 1.into();
    start["targets"][0]["height"] = 1.into();
    here.write("p.json", start.to_string());
    let result = json(
        &here
            .succeeds("run lit.vert lit.frag --pipeline p.json --json")
            .output,
    );
    assert_eq!(result["outputs"][0]["values"], serde_json::json!([0.25]));
}

#[test]
fn a_map_is_an_input_and_the_translation_an_output() {
    let here = project();
    here.write(
        "map.json",
        r#"{"resources": [{"group": 1, "binding": 2, "space": 0, "register": 5}]}"#,
    );
    let compile = "compile scale.wgsl --override factor=2 --bindings map.json";
    here.succeeds(&format!(
        "{compile} -o a.dxil --translation a.json --dependencies a.d"
    ));
    assert_eq!(json(&here.read("a.json"))["resources"][0]["register"], "u5");
    assert!(here.read_text("a.d").contains("map.json"));
    assert!(
        here.succeeds(&format!("{compile} --emit hlsl"))
            .text()
            .contains("numbers : register(u5)")
    );

    here.fails(
        &format!("{compile} -o a.dxil --translation map.json"),
        2,
        "would replace the input",
    );
    here.fails(
        &format!("{compile} --emit hlsl --translation -"),
        2,
        "standard output",
    );
    here.fails(
        "compile shader.ll -o b.dxil --translation b.json",
        2,
        "only WGSL",
    );
    assert!(!here.has("b.dxil"));
    here.write("map.json", "{\n\"spaces\": 1}");
    here.fails(&format!("{compile} -o a.dxil"), 1, "map.json:2:");
}

#[test]
fn the_stages_of_one_program_keep_their_names_and_are_never_replaced() {
    let here = project();
    here.succeeds("compile lit.vert lit.frag --out-dir out");
    assert_eq!(here.list("out"), ["lit.frag.dxil", "lit.vert.dxil"]);
    for form in ["container", "ll", "hlsl"] {
        here.fails(
            &format!("compile --emit {form} -o lit.frag lit.vert"),
            2,
            "another kind of file",
        );
    }
    for _ in 0..2 {
        here.succeeds("compile lit.frag --emit hlsl -o lit.hlsl");
    }
}
