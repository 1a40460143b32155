//! Vertex and pixel shaders, alone and in draws. Every expected value is worked out from Direct3D's
//! rules.
//!
//! What only HLSL can say is in `tests/conformance/graphics`.

use dxil_prep::{
    Diagnostic, Options, Picture, RunOptions, RunOutput, compile, draw, run, starting_draw,
    starting_pipeline,
};
use serde_json::{Value, json};

const DECLARATIONS: &str = "
    declare <4 x float> @llvm.dx.load.input.v4f32(i32, i32, i32, i8, i32)
    declare void @llvm.dx.store.output.v4f32(i32, i32, i32, i8, i32, <4 x float>)
    declare <4 x float> @llvm.dx.ddx.fine.v4f32(<4 x float>)
    declare void @llvm.dx.discard(i1)";

/// A shader whose inputs are `%in0`, `%in1` and so on. Each of `outputs` is a semantic and its
/// value. All are `float4`.
fn shader(stage: &str, inputs: &[&str], body: &str, outputs: &[(&str, &str)]) -> Vec<u8> {
    let mut source =
        format!("target triple = \"dxil-pc-shadermodel6.0-{stage}\"\n{DECLARATIONS}\n");
    source += &format!("define void @main() \"hlsl.shader\"=\"{stage}\" {{\n");
    for id in 0..inputs.len() {
        source += &format!(
            "%in{id} = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)\n"
        );
    }
    source += body;
    for (_, value) in outputs {
        source += &format!(
            "\ncall void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> {value})"
        );
    }
    source += "\nret void\n}";
    let mut options = Options::default();
    options.inputs = Some(inputs.iter().map(|name| name.to_string()).collect());
    options.outputs = Some(outputs.iter().map(|(name, _)| name.to_string()).collect());
    compile(&source, &options).unwrap().bytes
}

fn passing_vertex() -> Vec<u8> {
    shader(
        "vertex",
        &["POSITION", "COLOR"],
        "",
        &[("SV_Position", "%in0"), ("COLOR", "%in1")],
    )
}

/// Writes `COLOR`, which `input` may give an interpolation mode.
fn passing_pixel(input: &str) -> Vec<u8> {
    shader(
        "pixel",
        &["SV_Position", input],
        "",
        &[("SV_Target", "%in1")],
    )
}

/// A draw into one channel of `width` by `height` pixels. Each vertex is x, y, z, w and its colour.
fn scene(vertices: &[[f64; 5]], width: u32, height: u32) -> Value {
    let positions: Vec<f64> = vertices
        .iter()
        .flat_map(|vertex| vertex[..4].to_vec())
        .collect();
    let colours: Vec<f64> = vertices.iter().map(|vertex| vertex[4]).collect();
    json!({
        "draw": {},
        "inputs": [{"name": "position", "values": positions}, {"name": "Color0", "channels": 1, "values": colours}],
        "targets": [{"name": "SV_Target", "channels": 1, "width": width, "height": height}],
    })
}

/// A triangle over the whole viewport.
fn cover(z: f64, colour: f64) -> [[f64; 5]; 3] {
    [
        [-1., 1., z, 1., colour],
        [3., 1., z, 1., colour],
        [-1., -3., z, 1., colour],
    ]
}

fn numbers(output: &RunOutput, name: &str) -> Vec<f32> {
    let found = output
        .outputs
        .iter()
        .find(|found| found.name == name)
        .unwrap();
    found.values().map(|value| value.parse().unwrap()).collect()
}

fn try_draw(pixel: &[u8], pipeline: &Value) -> Result<RunOutput, Box<Diagnostic>> {
    draw(
        &passing_vertex(),
        pixel,
        &pipeline.to_string(),
        &RunOptions::default(),
    )
    .map_err(|error| Box::new(error.diagnostics()[0].clone()))
}

fn drawn(pipeline: &Value) -> Vec<f32> {
    numbers(
        &try_draw(&passing_pixel("COLOR"), pipeline).unwrap(),
        "SV_Target",
    )
}

fn alone(shader: &[u8], pipeline: Value) -> RunOutput {
    run(shader, &pipeline.to_string(), &RunOptions::default()).unwrap()
}

#[test]
fn a_vertex_shader_runs_once_for_each_set_of_values() {
    let colours: Vec<u32> = (0..40).collect();
    let inputs = json!([{"name": "POSITION", "channels": 2, "size": 320}, {"name": "COLOR", "channels": 1, "values": colours}]);
    let output = alone(&passing_vertex(), json!({"inputs": inputs}));
    assert_eq!(
        numbers(&output, "COLOR0")[152..],
        [38., 0., 0., 1., 39., 0., 0., 1.]
    );
    let printed: Value = serde_json::from_str(&output.to_json()).unwrap();
    assert_eq!(printed["outputs"][0]["name"], "SV_Position0");
}

#[test]
fn a_discarded_pixel_gives_zeros_and_still_has_derivatives() {
    let body = "%x = extractelement <4 x float> %in0, i32 0
        %is_three = fcmp oeq float %x, 3.0
        call void @llvm.dx.discard(i1 %is_three)
        %square = fmul <4 x float> %in0, %in0
        %slope = call <4 x float> @llvm.dx.ddx.fine.v4f32(<4 x float> %square)";
    let pixel = shader("pixel", &["A"], body, &[("SV_Target", "%slope")]);
    let output = alone(
        &pixel,
        json!({"inputs": [{"name": "A", "channels": 1, "values": [1, 3, 4, 6]}]}),
    );
    let slopes: Vec<f32> = numbers(&output, "SV_Target0")
        .into_iter()
        .step_by(4)
        .collect();
    assert_eq!(slopes, [8., 0., 20., 20.]);
    assert_eq!(numbers(&output, "discarded"), [0., 1., 0., 0.]);
}

#[test]
fn a_pixel_shader_covers_its_targets() {
    let pixel = shader(
        "pixel",
        &["SV_Position", "TEXCOORD"],
        "",
        &[("SV_Target", "%in0"), ("SV_Target1", "%in1")],
    );
    let target = |name| json!({"name": name, "channels": 2, "width": 2, "height": 1});
    let output = alone(
        &pixel,
        json!({"targets": [target("SV_Target0"), target("sv_target1")]}),
    );
    assert_eq!(numbers(&output, "SV_Target0"), [0.5, 0.5, 1.5, 0.5]);
    assert_eq!(numbers(&output, "sv_target1"), [0.25, 0.5, 0.75, 0.5]);
    assert_eq!(
        output.outputs[1].picture(),
        Picture::new(2, 1, vec![64, 128, 0, 255, 191, 128, 0, 255])
    );
}

#[test]
fn centres_on_an_edge_belong_to_top_and_left_edges() {
    // A square from the centre of pixel (0, 0) to that of (2, 2), cut along its diagonal.
    let (near, far) = (0.75, -0.25);
    let upper = [
        [-near, near, 0., 1., 1.],
        [-far, near, 0., 1., 1.],
        [-far, far, 0., 1., 1.],
    ];
    let lower = [
        [-near, near, 0., 1., 2.],
        [-far, far, 0., 1., 2.],
        [-near, far, 0., 1., 2.],
    ];
    let expected = [
        1., 1., 0., 0., 2., 1., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0.,
    ];
    assert_eq!(drawn(&scene(&[upper, lower].concat(), 4, 4)), expected);
    assert_eq!(drawn(&scene(&[lower, upper].concat(), 4, 4)), expected);
}

#[test]
fn corners_snap_to_a_256th_of_a_pixel() {
    let with_left_edge_at = |x: f64| {
        drawn(&scene(
            &[
                [x, 9., 0., 1., 1.],
                [9., 0., 0., 1., 1.],
                [x, -9., 0., 1., 1.],
            ],
            1,
            1,
        ))
    };
    assert_eq!(with_left_edge_at(2. * 0.4 / 256.), [1.]);
    assert_eq!(with_left_edge_at(2. * 0.6 / 256.), [0.]);
}

#[test]
fn each_interpolation_mode_gives_its_value() {
    // On the screen, the pixel's centre is half of the first vertex and a quarter of each other.
    let pipeline = scene(
        &[
            [-1., 1., 0., 1., 8.],
            [6., 2., 0., 2., 0.],
            [-2., -6., 0., 2., 2.],
        ],
        1,
        1,
    );
    let modes = [
        ("", 17. / 3.),
        ("centroid", 17. / 3.),
        ("sample", 17. / 3.),
        ("noperspective", 4.5),
        ("nointerpolation", 8.),
    ];
    for (mode, value) in modes {
        let output = try_draw(&passing_pixel(format!("{mode} COLOR").trim()), &pipeline).unwrap();
        assert_eq!(numbers(&output, "SV_Target"), [value], "{mode}");
    }
}

#[test]
fn the_near_and_far_planes_cut_a_triangle_and_keep_its_values() {
    // Depth runs from -0.5 at the left of the viewport to 1.5 at the right, and the colour from 0
    // to 8.
    let pipeline = scene(
        &[
            [-1., 1., -0.5, 1., 0.],
            [3., 1., 3.5, 1., 16.],
            [-1., -3., -0.5, 1., 0.],
        ],
        4,
        1,
    );
    assert_eq!(drawn(&pipeline), [0., 3., 5., 0.]);
}

#[test]
fn a_vertex_behind_the_eye_or_far_outside_is_clipped() {
    // A floor that starts behind the eye fills what lies below the horizon.
    let floor = [
        [0., -1., -1., -1., 1.],
        [-1e6, -1., 99., 100., 1.],
        [1e6, -1., 99., 100., 1.],
    ];
    assert_eq!(drawn(&scene(&floor, 2, 2)), [0., 0., 1., 1.]);
}

#[test]
fn all_of_a_strip_faces_one_way_and_a_cut_restarts_it() {
    let square = [
        [-1., 1., 0., 1., 1.],
        [1., 1., 0., 1., 1.],
        [-1., -1., 0., 1., 1.],
        [1., -1., 0., 1., 1.],
    ];
    let mut pipeline = scene(&square, 2, 2);
    for (draw, expected) in [
        (json!({"cull": "back"}), [1.; 4]),
        (json!({"cull": "front"}), [0.; 4]),
        (
            json!({"cull": "front", "frontFace": "counter-clockwise"}),
            [1.; 4],
        ),
        (
            json!({"cull": "back", "indices": [0, 1, u32::MAX, 1, 3, 2]}),
            [0., 1., 1., 1.],
        ),
    ] {
        pipeline["draw"] = draw;
        pipeline["draw"]["topology"] = "triangle-strip".into();
        assert_eq!(drawn(&pipeline), expected, "{}", pipeline["draw"]);
    }
}

#[test]
fn an_input_may_step_with_the_instance() {
    let mut pipeline = scene(&cover(0., 0.), 1, 1);
    pipeline["draw"]["instances"] = 2.into();
    pipeline["inputs"][1] =
        json!({"name": "COLOR", "channels": 1, "values": [5, 7], "perInstance": true});
    assert_eq!(drawn(&pipeline), [7.]);
}

#[test]
fn a_depth_target_turns_the_depth_test_on() {
    let mut pipeline = scene(
        &[
            cover(0.5, 1.),
            cover(0.25, 2.),
            cover(0.25, 3.),
            cover(0.75, 4.),
        ]
        .concat(),
        1,
        1,
    );
    assert_eq!(drawn(&pipeline), [4.]);
    pipeline["targets"]
        .as_array_mut()
        .unwrap()
        .push(json!({"name": "SV_Depth", "width": 1}));
    let output = try_draw(&passing_pixel("COLOR"), &pipeline).unwrap();
    assert_eq!(
        [numbers(&output, "SV_Target"), numbers(&output, "SV_Depth")],
        [[2.], [0.25]]
    );
    pipeline["draw"]["depthCompare"] = "less-equal".into();
    assert_eq!(drawn(&pipeline), [3.]);
    pipeline["draw"]["depthWrite"] = false.into();
    pipeline["targets"][1]["clear"] = json!([0.8]);
    assert_eq!(drawn(&pipeline), [4.]);
}

#[test]
fn a_draw_of_many_batches_keeps_its_order() {
    let triangles: Vec<_> = (0..2500)
        .flat_map(|colour| cover(0., colour.into()))
        .collect();
    assert_eq!(drawn(&scene(&triangles, 1, 1)), [2499.]);
}

#[test]
fn the_step_limit_does_not_count_the_size_of_the_picture() {
    let mut options = RunOptions::default();
    options.max_steps = 50;
    let output = draw(
        &passing_vertex(),
        &passing_pixel("COLOR"),
        &scene(&cover(0., 1.), 64, 64).to_string(),
        &options,
    );
    assert!(output.unwrap().steps > 500);

    let endless = "br label %loop\nloop:\n%x = extractelement <4 x float> %in0, i32 0
        %is_low = fcmp olt float %x, 9.0\nbr i1 %is_low, label %loop, label %end\nend:";
    let pixel = shader("pixel", &["SV_Position"], endless, &[("SV_Target", "%in0")]);
    assert_eq!(
        run(&pixel, "{}", &options).unwrap_err().diagnostics()[0].code,
        "step-limit"
    );
}

#[test]
fn signatures_that_do_not_link_name_the_element() {
    let pipeline = scene(&cover(0., 1.), 1, 1);
    let error = try_draw(&passing_pixel("NORMAL2"), &pipeline).unwrap_err();
    assert!(
        error.code == "link" && error.message.contains("`NORMAL2`"),
        "{}",
        error.message
    );
    assert!(
        try_draw(&passing_vertex(), &pipeline)
            .unwrap_err()
            .message
            .contains("a vertex and a vertex shader")
    );

    let skips_position = shader("pixel", &["COLOR"], "", &[("SV_Target", "%in0")]);
    let error = try_draw(&skips_position, &pipeline).unwrap_err();
    assert_eq!(error.code, "link");
    assert_eq!(
        error.message,
        "`COLOR0` is at register 1, column 0 in the vertex shader, and at register 0, column 0 in the pixel shader"
    );
}

#[test]
fn a_draw_that_cannot_be_made_says_why() {
    let cases = [
        ("/draw", "blend", json!(true), "blending is not supported"),
        (
            "/draw",
            "stencil",
            json!({}),
            "the stencil test is not supported",
        ),
        (
            "/draw",
            "topology",
            json!("fan"),
            "draw.topology: unknown variant `fan`",
        ),
        (
            "/draw",
            "indices",
            json!([0, 1, 3]),
            "`position0` has values for 3 vertices, and the draw reads 4",
        ),
        (
            "/targets/0",
            "samples",
            json!(4),
            "multisampling is not supported",
        ),
        (
            "/targets/0",
            "name",
            json!("COLOR"),
            "targets[0]: a target is named SV_Target0",
        ),
        (
            "/targets/0",
            "format",
            json!("u32"),
            "the shader's `SV_Target0` is f32",
        ),
        (
            "/targets/0",
            "png",
            json!("a.png"),
            "the picture `a.png` was not given",
        ),
        (
            "/inputs/1",
            "name",
            json!("COLOUR"),
            "no values for the shader's input `COLOR0`",
        ),
        (
            "/inputs/0",
            "values",
            json!([1, 2, 3]),
            "whole sets of 4 f32 values",
        ),
        (
            "",
            "targets",
            json!([]),
            "need `draw`, and an entry in `targets`",
        ),
        ("", "groups", json!([1]), "only a compute shader has groups"),
    ];
    let pixel = passing_pixel("COLOR");
    for (object, key, value, words) in cases {
        let mut pipeline = scene(&cover(0., 1.), 1, 1);
        pipeline.pointer_mut(object).unwrap()[key] = value;
        let error = try_draw(&pixel, &pipeline).unwrap_err();
        assert!(
            error.message.contains(words) && error.location.is_some(),
            "{key}: {}",
            error.message
        );
    }
}

#[test]
fn starting_pipelines_run_as_they_are() {
    let (vertex, pixel) = (passing_vertex(), passing_pixel("COLOR"));
    let output = run(
        &pixel,
        &starting_pipeline(&pixel).unwrap(),
        &RunOptions::default(),
    )
    .unwrap();
    assert_eq!(numbers(&output, "discarded"), [0.; 4]);
    let output = draw(
        &vertex,
        &pixel,
        &starting_draw(&vertex, &pixel).unwrap(),
        &RunOptions::default(),
    )
    .unwrap();
    let picture = output.outputs[0].picture().unwrap();
    // The red corner is at the bottom left, and the top left is not covered.
    assert_eq!(
        [&picture.rgba()[..4], &picture.rgba()[255 * 256 * 4..][..4]],
        [[0; 4], [254, 0, 0, 255]]
    );
}

#[test]
#[cfg(feature = "png")]
fn a_png_file_becomes_a_texture_with_mip_levels() {
    let picture = Picture::new(2, 1, vec![10, 20, 30, 255, 30, 40, 50, 1]).unwrap();
    let pipeline =
        r#"{"resources": [{"register": "t0", "png": "wall.png", "channels": 4, "mips": 2}]}"#;
    assert_eq!(
        dxil_prep::pipeline_pictures(pipeline).unwrap(),
        ["wall.png"]
    );
    let mut options = RunOptions::default();
    options.pictures.insert(
        "wall.png".into(),
        Picture::from_png(&picture.to_png().unwrap()).unwrap(),
    );
    let output = run(
        &shader("pixel", &["SV_Position"], "", &[("SV_Target", "%in0")]),
        pipeline,
        &options,
    )
    .unwrap();
    assert_eq!(
        output.resources[0].bytes,
        [10, 20, 30, 255, 30, 40, 50, 1, 20, 30, 40, 128]
    );
    assert_eq!(output.resources[0].picture(), Some(picture));
    assert!(
        Picture::from_png(b"GIF89a")
            .unwrap_err()
            .to_string()
            .contains("cannot be read as a PNG file")
    );
}

#[test]
fn one_pixel_gives_the_inputs_and_outputs_of_each_invocation() {
    let triangles = [cover(0.5, 1.), cover(0.75, 2.), cover(0.25, 3.)].concat();
    let mut pipeline = scene(&triangles, 4, 4);
    let depth = json!({"name": "SV_Depth", "width": 4, "height": 4});
    pipeline["targets"].as_array_mut().unwrap().push(depth);
    pipeline["pixel"] = json!([3, 2]);
    // A shader that may discard is tested late, so the hidden triangle is shaded too.
    let body = "%red = extractelement <4 x float> %in1, i32 0
        %is_last = fcmp oeq float %red, 3.0
        call void @llvm.dx.discard(i1 %is_last)";
    let inputs = ["SV_Position", "COLOR"];
    let pixel = shader("pixel", &inputs, body, &[("SV_Target", "%in1")]);
    let output = try_draw(&pixel, &pipeline).unwrap();
    let firsts = |name| -> Vec<f32> { numbers(&output, name).into_iter().step_by(4).collect() };
    assert_eq!(numbers(&output, "SV_Position0")[..4], [3.5, 2.5, 0.5, 1.]);
    assert_eq!(firsts("COLOR0"), [1., 2., 3.]);
    assert_eq!(firsts("SV_Target0"), [1., 2., 0.]);
    assert_eq!(numbers(&output, "written"), [1., 0., 0.]);
    assert_eq!(output.outputs[1].register, "v1");
    assert_eq!(output.outputs.len(), 4);

    pipeline["pixel"] = json!([4, 0]);
    let refusal = try_draw(&pixel, &pipeline).unwrap_err();
    assert_eq!(refusal.message, "pixel: this is outside the 4 x 4 targets");
}

#[test]
fn a_coarse_pixel_has_the_position_of_its_centre_in_the_fine_picture() {
    let pixel = shader("pixel", &["SV_Position"], "", &[("SV_Target", "%in0")]);
    let targets = json!([{"name": "SV_Target", "width": 2, "height": 1}]);
    let fine = numbers(&alone(&pixel, json!({"targets": targets})), "SV_Target");
    let coarse = alone(&pixel, json!({"targets": targets, "pixelSize": 4}));
    let [z, w] = [fine[2], fine[3]];
    assert_eq!(numbers(&coarse, "SV_Target"), [2., 2., z, w, 6., 2., z, w]);
}
