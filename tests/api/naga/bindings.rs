//! Where resources go, and that the description agrees with the container.

use dxil_prep::{BindingMap, Bindings, Options, Role, Translation, compile, inspect};

use super::{compute, computed, refusal, wgsl};

fn mapped(json: &str) -> Options {
    let mut options = wgsl();
    options.bindings = Bindings::Map(BindingMap::from_json(json).unwrap());
    options
}

fn sdl() -> Options {
    let mut options = wgsl();
    options.bindings = Bindings::Sdl;
    options
}

/// Each resource as `NAME REGISTER SPACE`, with its role if it has no name. The container must
/// have the same registers.
#[track_caller]
fn places(source: &str, options: &Options) -> (Vec<String>, Translation) {
    let output = compile(source, options).unwrap_or_else(|error| panic!("{error}"));
    let translation = output.translation.unwrap();
    let bound = inspect(&output.bytes).unwrap().bindings;
    let mut actual: Vec<_> = bound
        .into_iter()
        .map(|binding| (binding.register.unwrap(), binding.space, binding.count))
        .collect();
    let own = translation
        .resources
        .iter()
        .filter(|resource| resource.role != Role::SamplerInHeap);
    let mut described: Vec<_> = own
        .map(|resource| {
            (
                resource.register.to_string(),
                resource.space,
                resource.count,
            )
        })
        .collect();
    actual.sort();
    described.sort();
    assert_eq!(actual, described);

    let spelled = translation.resources.iter().map(|resource| {
        let name = resource
            .name
            .clone()
            .unwrap_or(format!("{:?}", resource.role));
        format!("{name} {} {}", resource.register, resource.space)
    });
    (spelled.collect(), translation)
}

const PIXEL: &str = "
@group(1) @binding(4) var<storage> lights: array<vec4f>;
@group(0) @binding(7) var<uniform> tint: vec4f;
@group(0) @binding(0) var compares: sampler_comparison;
@group(0) @binding(1) var table: texture_2d<f32>;
@group(0) @binding(2) var colours: texture_2d<f32>;
@group(0) @binding(3) var shadows: texture_depth_2d;
@group(1) @binding(0) var filters: sampler;
@group(1) @binding(1) var unused: sampler;
var<immediate> pushed: vec4f;
@fragment fn main(@location(3) LOC1: vec2f) -> @location(0) vec4f {
  return textureSample(colours, filters, LOC1) * textureSampleCompare(shadows, compares, LOC1, 0.5)
    + textureLoad(table, vec2(0), 0) + lights[0] + tint + vec4f(select(LOC1, pushed.xy, pushed.z > 0), 0, 0);
}";

#[test]
fn a_group_is_a_space_and_a_binding_is_a_register() {
    let wanted = [
        "compares s0 0",
        "table t1 0",
        "colours t2 0",
        "shadows t3 0",
        "tint b7 0",
        "filters s0 1",
        "lights t4 1",
        "pushed b0 255",
    ];
    assert_eq!(places(PIXEL, &wgsl()).0, wanted);
}

#[test]
fn a_map_moves_what_it_names() {
    let map = r#"{"resources": [{"group": 1, "binding": 0, "space": 0, "register": 9}, {"group": 5, "binding": 5, "space": 0, "register": 0}],
        "immediates": {"space": 3, "register": 2}, "semantic": "ATTR"}"#;
    let (places, translation) = places(PIXEL, &mapped(map));
    assert_eq!(
        places[4..],
        ["tint b7 0", "filters s9 0", "lights t4 1", "pushed b2 3"]
    );
    assert_eq!(
        (&*translation.semantic, &*translation.inputs),
        ("ATTR", &[3][..])
    );
}

#[test]
fn samplers_in_a_heap_have_an_index_in_their_groups_buffer() {
    let (places, translation) = places(
        PIXEL,
        &mapped(
            r#"{"samplerHeap": true, "resources": [{"group": 1, "binding": 0, "space": 0, "register": 6}]}"#,
        ),
    );
    let added = [
        "SamplerHeap s0 255",
        "ComparisonSamplerHeap s2048 255",
        "SamplerIndices t0 255",
        "SamplerIndices t1 255",
    ];
    assert_eq!(places[8..], added);
    let filters = &translation.resources[5];
    assert_eq!(
        (&*places[5], filters.role, filters.index),
        ("filters t1 255", Role::SamplerInHeap, Some(6))
    );
}

#[test]
fn the_first_vertex_has_a_buffer_unless_draws_start_at_zero() {
    let source = "@vertex fn main(@builtin(instance_index) at: u32) -> @builtin(position) vec4f { return vec4f(f32(at)); }";
    assert_eq!(places(source, &wgsl()).0, ["DrawOffsets b1 255"]);
    assert_eq!(
        places(
            source,
            &mapped(r#"{"constants": {"space": 1, "register": 4}}"#)
        )
        .0,
        ["DrawOffsets b4 1"]
    );
    for options in [mapped(r#"{"drawsFromZero": true}"#), sdl()] {
        assert_eq!(places(source, &options).0, [""; 0]);
    }
}

#[test]
fn sdl_gets_pairs_then_textures_then_buffers_and_its_own_semantic() {
    let (places, translation) = places(PIXEL, &sdl());
    let wanted = [
        "compares s1 2",
        "table t2 2",
        "colours t0 2",
        "shadows t1 2",
        "tint b0 3",
        "filters s0 2",
        "lights t3 2",
        "pushed b1 3",
    ];
    assert_eq!(places, wanted);
    let counts = translation.sdl.unwrap();
    assert_eq!(
        [
            counts.samplers,
            counts.storage_textures,
            counts.storage_buffers,
            counts.uniform_buffers
        ],
        [2, 1, 1, 2]
    );

    let vertex = "@group(3) @binding(3) var<uniform> turn: mat4x4f;
        @vertex fn main(@location(2) at: vec4f) -> @builtin(position) vec4f { return turn * at; }";
    let inspection = inspect(&compile(vertex, &sdl()).unwrap().bytes).unwrap();
    let input = &inspection.entries[0].inputs[0];
    assert_eq!(
        (
            &*input.semantic,
            &*input.indices,
            inspection.bindings[0].space
        ),
        ("TEXCOORD", &[2][..], 1)
    );
}

#[test]
fn sdl_gives_a_texture_with_two_samplers_two_slots() {
    let declarations = "@group(1) @binding(0) var picture: texture_2d<f32>;
        @group(1) @binding(1) var first: sampler; @group(1) @binding(2) var second: sampler;
        @group(1) @binding(3) var<storage> read: f32; @group(1) @binding(4) var written: texture_storage_2d<r32float, write>;";
    let statements = "out[0] = textureSampleLevel(picture, first, vec2f(), 0).x + textureSampleLevel(picture, second, vec2f(), 0).x;
        textureStore(written, vec2(0), vec4f(read));";
    let (places, translation) = places(&compute(declarations, statements), &sdl());
    assert_eq!(
        places,
        [
            "out u1 1",
            "picture t0 0",
            "first s0 0",
            "second s1 0",
            "read t2 0",
            "written u0 1"
        ]
    );
    assert_eq!(translation.sdl.unwrap().samplers, 2);
}

#[test]
fn what_sdl_cannot_bind_is_refused_at_its_declaration() {
    let writes = "\n@group(0) @binding(0) var<storage, read_write> count: u32;\n@fragment fn main() { count = 1; }";
    let fault = refusal(writes, &sdl());
    assert_eq!((fault.code, fault.location.unwrap().line), ("bindings", 2));

    let uniforms: String = (1..=5)
        .map(|at| format!("@group(0) @binding({at}) var<uniform> u{at}: f32;\n"))
        .collect();
    let fault = refusal(
        &compute(&uniforms, "out[0] = u1 + u2 + u3 + u4 + u5;"),
        &sdl(),
    );
    assert_eq!(
        (&*fault.message, fault.location.unwrap().line),
        ("SDL binds 4 uniform buffers, and `u5` is one more", 5)
    );
}

const SAMPLER_ARRAY: &str = "enable wgpu_binding_array;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var samplers: binding_array<sampler, 2>;";

#[test]
fn an_array_of_samplers_takes_a_register_for_each() {
    let sample =
        |index| format!("textureSampleLevel(picture, samplers[{index}], vec2(1.25, 0), 0).x");
    let statements = format!(
        "let at = array(1, 0); out[0] = {}; out[1] = {}; out[2] = {};",
        sample("0"),
        sample("1"),
        sample("at[u32(out[3])]")
    );
    let bound = r#", {"register": "t1", "width": 2, "channels": 1, "values": [4, 8]},
        {"register": "s2", "address": "clamp"}, {"register": "s3", "address": "wrap"}"#;
    assert_eq!(
        computed(
            compute(SAMPLER_ARRAY, &statements).as_bytes(),
            &wgsl(),
            bound
        ),
        [8.0, 4.0, 4.0, 0.0]
    );
}

#[test]
fn resources_that_overlap_are_refused_until_a_map_moves_one() {
    let declarations = format!("{SAMPLER_ARRAY}\n@group(0) @binding(3) var next: sampler;");
    let source = compute(
        &declarations,
        "out[0] = textureSampleLevel(picture, samplers[1], vec2f(), 0).x + textureSampleLevel(picture, next, vec2f(), 0).x;",
    );
    let fault = refusal(&source, &wgsl());
    assert_eq!(
        fault.message,
        "`samplers` and `next` would both take s3 of space 0"
    );
    assert_eq!(
        (
            fault.location.unwrap().line,
            fault.notes[0].location.as_ref().unwrap().line
        ),
        (4, 3)
    );
    let moved = mapped(r#"{"resources": [{"group": 0, "binding": 3, "space": 0, "register": 4}]}"#);
    assert_eq!(
        places(&source, &moved).0[2..],
        ["samplers s2 0", "next s4 0"]
    );
}

#[test]
fn a_faulty_map_is_refused() {
    let fault = BindingMap::from_json("{\n  \"resource\": []\n}")
        .unwrap_err()
        .diagnostics()[0]
        .clone();
    assert!(fault.message.starts_with("unknown field `resource`"));
    assert_eq!(fault.location.unwrap().line, 2);

    let entry = r#"{"group": 0, "binding": 0, "space": 0, "register": 4294967295}"#;
    let maps = [
        (format!(r#"{{"resources": [{entry}, {entry}]}}"#), "twice"),
        (
            format!(r#"{{"resources": [{entry}]}}"#),
            "past the last register",
        ),
        (r#"{"semantic": "SV_Target"}"#.into(), "semantic"),
    ];
    for (map, words) in maps {
        assert!(
            refusal(&compute("", "out[0] = 1;"), &mapped(&map))
                .message
                .contains(words)
        );
    }
    let far = compute(
        "@group(256) @binding(0) var<uniform> far: f32;",
        "out[0] = far;",
    );
    assert!(refusal(&far, &wgsl()).message.contains("space 256"));
}
