//! WGSL, GLSL and SPIR-V through the library's interface.

mod bindings;
mod faults;
mod spirv;

use dxil_prep::{
    Check, Diagnostic, EntryStage, Language, Options, RunOptions, compile, disassemble, draw,
    inspect, outline, run, starting_pipeline, translate,
};

fn wgsl() -> Options {
    let mut options = Options::default();
    options.language = Some(Language::Wgsl);
    options
}

fn named(path: &str) -> Options {
    let mut options = Options::default();
    options.path = Some(path.into());
    options
}

/// A compute shader with these declarations and statements, and `out` at `u0`.
fn compute(declarations: &str, statements: &str) -> String {
    format!(
        "{declarations}
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
@compute @workgroup_size(1) fn main() {{ {statements} }}"
    )
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(f32::from_le_bytes)
        .collect()
}

/// What a shader leaves in the four floats of `u0`. `resources` follow that in the pipeline.
#[track_caller]
fn computed(shader: &[u8], options: &Options, resources: &str) -> Vec<f32> {
    let mut running = RunOptions::default();
    running.compile = options.clone();
    let pipeline = format!(
        r#"{{"groups": [1, 2, 3], "resources": [{{"register": "u0", "size": 16}} {resources}]}}"#
    );
    let output = run(shader, &pipeline, &running).unwrap_or_else(|error| panic!("{error}"));
    floats(&output.resources[0].bytes)
}

#[track_caller]
fn refusal(source: &str, options: &Options) -> Diagnostic {
    compile(source, options).unwrap_err().diagnostics()[0].clone()
}

#[test]
fn each_feature_gets_the_lowest_shader_model_that_has_it() {
    let half = compute("enable f16;", "out[0] = f32(f16(out[1]) * 2h);");
    let ray = compute(
        "enable wgpu_ray_query; @group(0) @binding(1) var scene: acceleration_structure;",
        "var query: ray_query; rayQueryInitialize(&query, scene, RayDesc(0, 255, 0, 9, vec3f(), vec3f(1)));
         while rayQueryProceed(&query) {} out[0] = rayQueryGetCommittedIntersection(&query).t;",
    );
    let wide = compute(
        "@group(0) @binding(1) var<storage, read_write> most: atomic<u64>;",
        "atomicMax(&most, 3lu);",
    );
    let cases = [
        (compute("", "out[0] = f32(subgroupAdd(1u));"), "cs_6_0"),
        (compute("enable wgpu_f64;", "out[0] = f32(f64(out[1]) / 3lf);"), "cs_6_0"),
        ("@fragment fn main(@builtin(view_index) view: u32) -> @location(0) u32 { return view; }".into(), "ps_6_1"),
        (half, "cs_6_2"),
        (ray, "cs_6_5"),
        (MESH.into(), "ms_6_5"),
        (TASK.into(), "as_6_5"),
        (wide, "cs_6_6"),
    ];
    for (source, profile) in cases {
        let output = compile(&source, &wgsl()).unwrap_or_else(|error| panic!("{error}"));
        let translation = output.translation.unwrap();
        assert_eq!(
            (&*translation.profile, translation.enable_16bit_types),
            (profile, profile == "cs_6_2")
        );
        assert_eq!(
            inspect(&output.bytes).unwrap().shader_model.unwrap(),
            profile[3..].replace('_', ".")
        );
    }
}

const TASK: &str = "enable wgpu_mesh_shader;
struct Payload { last: u32 }
var<task_payload> payload: Payload;
@task @payload(payload) @workgroup_size(2)
fn main(@builtin(local_invocation_index) at: u32) -> @builtin(mesh_task_size) vec3u { payload.last = at; return vec3(1); }";

const MESH: &str = "enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Face { @builtin(triangle_indices) corners: vec3u }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 3>, @builtin(primitives) faces: array<Face, 1>,
  @builtin(vertex_count) vertex_count: u32, @builtin(primitive_count) face_count: u32,
}
var<workgroup> mesh: Mesh;
@mesh(mesh) @workgroup_size(3) fn main(@builtin(local_invocation_index) at: u32) {
  mesh.vertex_count = 3; mesh.face_count = 1;
  mesh.vertices[at].position = vec4f(f32(at)); mesh.faces[0].corners = vec3(0, 1, 2);
}";

#[test]
fn an_entry_that_hlsl_reserves_is_renamed_and_the_result_says_so() {
    let output = compile("@compute @workgroup_size(2, 3) fn float() {}", &wgsl()).unwrap();
    let translation = output.translation.unwrap();
    assert_eq!(
        (&*translation.entry, translation.workgroup_size),
        ("float", Some([2, 3, 1]))
    );
    assert_ne!(translation.hlsl_entry, "float");
    assert_eq!(
        inspect(&output.bytes).unwrap().entries[0].name,
        translation.hlsl_entry
    );
}

#[test]
fn overrides_take_values_by_name_or_id_and_only_those_in_use_need_one() {
    let declarations = "override a: f32; @id(4) override b: i32; override c = true; override d = a * 2; override unused: u32;";
    let source = compute(
        declarations,
        "out[0] = a; out[1] = f32(b); out[2] = f32(c); out[3] = d;",
    );
    for key in ["b", "4"] {
        let mut options = wgsl();
        options.overrides = [("a", "1.5"), (key, "-7"), ("c", "false")]
            .map(|(name, value)| (name.into(), value.into()))
            .into();
        assert_eq!(
            computed(source.as_bytes(), &options, ""),
            [1.5, -7.0, 0.0, 3.0]
        );
    }
    let listed = outline(source.as_bytes(), &wgsl()).unwrap().overrides;
    let listed: Vec<_> = listed
        .iter()
        .map(|constant| (&*constant.type_name, constant.id, constant.has_default))
        .collect();
    assert_eq!(
        listed[..3],
        [
            ("f32", None, false),
            ("i32", Some(4), false),
            ("bool", None, true)
        ]
    );
}

#[test]
fn glsl_takes_defines_specialization_and_push_constants() {
    let source = "#version 450
layout(local_size_x = 1) in;
layout(constant_id = 3) const int COUNT = 2;
layout(push_constant) uniform Pushed { float first; vec2 pair; };
layout(binding = 0) buffer Out { float values[]; };
void main() { values[0] = SCALE; values[1] = COUNT; values[2] = pair.y; values[3] = gl_NumWorkGroups.z; }";
    let mut options = named("dir.frag/fill.comp.glsl");
    options.defines = vec![Options::parse_define("SCALE=0.25")];
    options.overrides = vec![("COUNT".into(), "5".into())];
    let pushed = r#", {"register": "b0", "space": 255, "format": "f32", "values": [1, 2, 3, 4]}"#;
    assert_eq!(
        computed(source.as_bytes(), &options, pushed),
        [0.25, 5.0, 4.0, 3.0]
    );
}

#[test]
fn each_check_is_on_until_it_is_skipped() {
    let declarations = "var<workgroup> cells: array<f32, 4>; @group(0) @binding(1) var<uniform> table: array<vec4f, 5>;";
    let source = compute(
        declarations,
        "while out[1] > 0 { out[1] -= cells[u32(out[2])] + table[u32(out[3])].x; }",
    );
    // How each shows in DXIL: a clamp to the last index, a counter that starts at all ones, and a barrier.
    let marks = [
        (Check::Indices, ", i32 4)"),
        (Check::Loops, "[ -1, "),
        (Check::Zeroing, "@dx.op.barrier"),
    ];
    for (skipped, _) in marks {
        let mut options = wgsl();
        options.skip_checks = vec![skipped];
        let text = disassemble(&compile(&source, &options).unwrap().bytes).unwrap();
        let code = text.lines().filter(|line| {
            !line.contains("BufferLoad") && !line.contains("bufferLoad") && !line.starts_with(';')
        });
        let code: String = code.collect();
        for (check, mark) in marks {
            assert_eq!(
                code.contains(mark),
                check != skipped,
                "{check:?} without {skipped:?}: {text}"
            );
        }
    }
}

#[test]
fn indices_past_the_end_stay_within_their_array() {
    let declarations = "struct Rows { rows: array<vec4f, 2>, after: vec4f } @group(0) @binding(1) var<uniform> rows: Rows;";
    let source = compute(
        declarations,
        "let past = 2 + u32(out[0]); out[0] = rows.rows[past].x; out[past * 9] = 5; out[1] = out[past * 9];",
    );
    let rows =
        r#", {"register": "b1", "format": "f32", "values": [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]}"#;
    assert_eq!(
        computed(source.as_bytes(), &wgsl(), rows),
        [2.0, 0.0, 0.0, 0.0]
    );
}

#[test]
fn an_external_texture_is_run_from_one_entry() {
    let source = compute(
        "@group(0) @binding(1) var video: texture_external; @group(0) @binding(2) var nearest: sampler;",
        "out[0] = textureLoad(video, vec2(1, 0)).g; out[1] = f32(textureDimensions(video).x);
         out[2] = textureSampleBaseClampToEdge(video, nearest, vec2(0.1, 0.5)).b;",
    );
    let bound = r#", {"register": "t1", "width": 2, "values": [1, 2, 3, 4, 5, 6, 7, 8]}, {"register": "s2"}"#;
    assert_eq!(
        computed(source.as_bytes(), &wgsl(), bound),
        [6.0, 2.0, 3.0, 0.0]
    );
    let start = starting_pipeline(&compile(&source, &wgsl()).unwrap().bytes).unwrap();
    assert_eq!(start.matches("\"register\"").count(), 3, "{start}");
}

const PAIR: &str = "struct Vertex { @builtin(position) position: vec4f, @location(0) unread: vec4f, @location(1) shade: f32 }
@vertex fn vs(@builtin(vertex_index) index: u32) -> Vertex {
  let corners = array(vec2f(-1, -1), vec2f(-1, 3), vec2f(3, -1), vec2f(3, -1));
  return Vertex(vec4f(corners[index], 0, 1), vec4f(9), 0.5);
}
@fragment fn fs(@location(1) shade: f32) -> @location(0) f32 { return shade; }";

#[test]
fn a_draw_links_two_entries_and_starts_at_vertex_0_unless_the_pipeline_says_otherwise() {
    let mut options = RunOptions::default();
    options.compile = wgsl();
    let shade = |resources: &str| {
        let pipeline = format!(
            r#"{{"draw": {{"vertices": 3}}, "targets": [{{"name": "SV_Target0", "width": 1}}], "resources": [{resources}]}}"#
        );
        floats(
            &draw(PAIR.as_bytes(), PAIR.as_bytes(), &pipeline, &options)
                .unwrap()
                .outputs[0]
                .bytes,
        )
    };
    assert_eq!(shade(""), [0.5]);
    // From the second corner on, the triangle has no area.
    assert_eq!(
        shade(r#"{"register": "b1", "space": 255, "values": [1, 0, 0]}"#),
        [0.0]
    );
}

#[test]
fn a_vertex_shader_that_would_not_link_gets_a_warning_whose_remedy_works() {
    let mut options = wgsl();
    options.stage = Some(EntryStage::Vertex);
    let output = compile(PAIR, &options).unwrap();
    let [warning] = &output.warnings[..] else {
        panic!("{:?}", output.warnings)
    };
    assert!(warning.help.as_ref().unwrap().ends_with("--varyings 1"));
    assert_eq!(warning.location.as_ref().unwrap().line, 2);

    options.varyings = Some(vec![1]);
    let output = compile(PAIR, &options).unwrap();
    assert_eq!(
        (output.warnings.len(), output.translation.unwrap().outputs),
        (0, vec![1])
    );
    assert_eq!(inspect(&output.bytes).unwrap().entries[0].outputs.len(), 2);
}

#[test]
fn nagas_hlsl_compiles_to_the_same_bytes() {
    let source = compute(
        "",
        "out[0] = select(vec2f(1), vec2f(2), vec2f(out[1]) > vec2f()).y;",
    );
    let translated = translate(source.as_bytes(), &wgsl()).unwrap();
    let mut options = Options::default();
    options.profile = Some(translated.translation.profile);
    options.hlsl_version = dxil_prep::Edition::Hlsl2018;
    assert_eq!(
        compile(&translated.hlsl, &options).unwrap().bytes,
        compile(&source, &wgsl()).unwrap().bytes
    );
}

#[test]
fn a_file_gives_the_same_bytes_however_it_was_saved() {
    let glsl = "#version 450\n#define ONE \\\n  1\n// é\nlayout(location = 0) out float y;\nvoid main() { y = ONE; }\n";
    for (source, options) in [
        (&*compute("// é", "out[0] = 1;"), wgsl()),
        (glsl, named("a.frag")),
    ] {
        let wanted = compile(source, &options).unwrap().bytes;
        let marked = format!("\u{feff}{}", source.replace('\n', "\r\n"));
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for file in [
            marked.as_bytes(),
            &wide,
            source.replace('\n', "\r").as_bytes(),
        ] {
            assert_eq!(
                dxil_prep::compile_bytes(file, &options).unwrap().bytes,
                wanted
            );
        }
        assert_eq!(compile(&marked, &options).unwrap().bytes, wanted);
    }
}
