//! `run` with two shaders, and with pictures.

use dxil_prep::Picture;

use crate::Directory;

const PIPELINE: &str = r#"{"draw": {},
  "inputs": [{"name": "POSITION", "channels": 2, "values": [0, 1, 2, 1, 0, -3]}],
  "targets": [{"name": "SV_Target", "png": "under.png"}],
  "resources": [{"name": "Wall", "register": "t0", "png": "under.png", "channels": 4}]}"#;

/// Copies its one input to its one output.
fn passing(stage: &str) -> String {
    format!(
        r#"target triple = "dxil-pc-shadermodel6.0-{stage}"
        declare <4 x float> @llvm.dx.load.input.v4f32(i32, i32, i32, i8, i32)
        declare void @llvm.dx.store.output.v4f32(i32, i32, i32, i8, i32, <4 x float>)
        define void @main() "hlsl.shader"="{stage}" {{
          %value = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
          call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %value)
          ret void
        }}"#
    )
}

fn under() -> Picture {
    Picture::new(2, 1, vec![1, 2, 3, 4, 5, 6, 7, 8]).unwrap()
}

/// A draw that covers the right one of two pixels with its position.
fn scene() -> Directory {
    let here = Directory::new();
    here.write("vs.ll", passing("vertex"));
    here.write("ps.ll", passing("pixel"));
    here.succeeds("compile vs.ll -o vs.dxil --inputs POSITION --outputs SV_Position");
    here.succeeds("compile ps.ll -o ps.dxil --inputs SV_Position --outputs SV_Target");
    std::fs::create_dir(here.0.join("scene")).unwrap();
    here.write("scene/draw.json", PIPELINE);
    here.write("scene/under.png", under().to_png().unwrap());
    here
}

#[test]
fn a_draw_reads_and_writes_png_files() {
    let here = scene();
    assert_eq!(
        here.succeeds("run vs.dxil ps.dxil --pipeline scene/draw.json --png out.png")
            .text(),
        ""
    );
    assert_eq!(
        Picture::from_png(&here.read("out.png")).unwrap().rgba(),
        [1, 2, 3, 4, 255, 128, 0, 255]
    );
    here.succeeds("run vs.dxil ps.dxil --pipeline scene/draw.json --png out.png --png-of Wall");
    assert_eq!(Picture::from_png(&here.read("out.png")).unwrap(), under());

    here.write("start.json", here.succeeds("run vs.dxil ps.dxil").text());
    assert!(
        here.succeeds("run vs.dxil ps.dxil --pipeline start.json")
            .text()
            .contains("256x256 texels")
    );
}

#[test]
fn a_shader_in_text_takes_its_semantics_from_options() {
    let here = scene();
    assert!(
        here.succeeds("run vs.ll --inputs PLACE3 --outputs SV_Position")
            .text()
            .contains(r#""name": "PLACE3""#)
    );
    here.fails("run vs.ll ps.dxil --inputs PLACE3", 2, "a draw has two");
}

#[test]
fn a_fault_in_a_draw_names_its_file() {
    let here = scene();
    let draw = "run vs.dxil ps.dxil --pipeline scene/draw.json";
    here.fails(
        &format!("{draw} --png scene/under.png"),
        2,
        "would replace the input",
    );
    here.fails(&format!("{draw} --png vs.ll"), 2, "another kind of file");
    here.fails(
        &format!("{draw} --png out.png --png-of Floor"),
        2,
        "one of SV_Target, Wall",
    );
    here.fails(
        "run ps.dxil vs.dxil",
        1,
        "a vertex shader and then a pixel shader",
    );
    here.write("scene/under.png", "GIF89a");
    here.fails(draw, 1, "under.png");
}
