//! What containers say of their buffers' members, and pipelines that give those by name. The
//! offsets are worked out from HLSL's packing rules.

use dxil_prep::{
    Dialect, Emit, Member, Options, RunOptions, compile, disassemble, inspect, run,
    starting_pipeline,
};

use crate::resume::faulty_stops;

const SCENE: &str = "
struct Nothing {};
struct Light { float3 color; bool isOn; Nothing tag; uint kind : 3; int bias : 5; };
struct Particle { float3 position; row_major float2x3 frame; double mass; };
cbuffer Frame : register(b0) { float time; float2x3 turn; Light lights[3]; float spare; };
StructuredBuffer<Particle> particles : register(t0);
RWStructuredBuffer<float> results : register(u0);
[numthreads(1, 1, 1)] void main(uint index : SV_GroupIndex) {
    results[0] = time;
    results[1] = turn[0][2];
    results[2] = lights[index + 1].color.z;
    results[3] = lights[1].isOn;
    results[4] = lights[1].kind;
    results[5] = lights[1].bias;
    results[6] = particles[1].frame[1][0];
    results[7] = particles[1].mass;
}";

fn options(profile: &str) -> Options {
    let mut options = Options::default();
    options.profile = Some(profile.into());
    options
}

fn scene() -> Vec<u8> {
    compile(SCENE, &options("cs_6_0")).unwrap().bytes
}

fn from_text(text: &str) -> Vec<u8> {
    compile(text, &Options::default()).unwrap().bytes
}

fn layout(container: &[u8], name: &str) -> Option<Member> {
    let mut bindings = inspect(container).unwrap().bindings.into_iter();
    bindings.find(|found| found.name == name).unwrap().layout
}

/// Each member at every depth, as `name: type[lengths] offset+size`.
fn rows(parent: &Member) -> Vec<String> {
    let of_member = |member: &Member| {
        let lengths = member.dimensions.iter().map(|length| format!("[{length}]"));
        let ty = member.type_name.clone() + &lengths.collect::<String>();
        let own = format!("{}: {ty} {}+{}", member.name, member.offset, member.size);
        [vec![own], rows(member)].concat()
    };
    parent.members.iter().flat_map(of_member).collect()
}

fn used(container: &[u8], cbuffer: &str) -> Vec<String> {
    let variables = layout(container, cbuffer).unwrap().members.into_iter();
    let used = variables.filter(|variable| variable.used.unwrap());
    used.map(|variable| variable.name).collect()
}

/// The bitcode of a part that holds a module, as text.
fn part_text(container: &[u8], name: &str) -> String {
    let parts = inspect(container).unwrap().parts;
    let part = parts.iter().find(|part| part.name == name).unwrap();
    disassemble(&container[part.offset + 24..part.offset + part.size]).unwrap()
}

#[test]
fn a_cbuffer_is_laid_out_in_rows_and_an_element_by_its_scalars() {
    let frame = layout(&scene(), "Frame").unwrap();
    let expected = [
        "time: float 0+4",
        "turn: float2x3 16+40",
        "lights: Light[3] 64+84",
        "color: float3 64+12",
        "isOn: bool 76+4",
        "tag: Nothing 80+0",
        "kind: uint 80+4",
        "bias: int 80+4",
        "spare: float 148+4",
    ];
    assert_eq!(rows(&frame), expected);
    let lights = &frame.members[2];
    assert_eq!(frame.members[1].order, Some("column-major"));
    assert_eq!(lights.stride, Some(32));
    assert_eq!(lights.members[4].bits, Some([3, 5]));

    let particle = layout(&scene(), "particles").unwrap();
    let expected = [
        "position: float3 0+12",
        "frame: float2x3 12+24",
        "mass: double 40+8",
    ];
    assert_eq!(rows(&particle), expected);
    assert_eq!((&*particle.type_name, particle.size), ("Particle", 48));
}

#[test]
fn an_empty_struct_starts_a_row_only_within_a_struct() {
    let source = "
        struct Nothing {};
        struct Pair { float first; Nothing gap; float second; };
        cbuffer Values { float before; Nothing gap; float after; Pair pair; };
        float main() : SV_Target { return pair.second; }";
    let container = compile(source, &options("ps_6_0")).unwrap().bytes;
    let rows = rows(&layout(&container, "Values").unwrap());
    assert_eq!(rows[2], "after: float 4+4");
    assert_eq!(rows[6], "second: float 32+4");
}

#[test]
fn names_are_spelled_as_dxc_spells_them() {
    let source = "
        template <typename T> struct Box { T value; };
        enum Mode { Off };
        namespace Fog { Box<uint2> range; Mode mode; Texture2D<float> noise; }
        float main() : SV_Target { return Fog::range.value.x + Fog::noise[uint2(0, 0)]; }";
    let container = compile(source, &options("ps_6_0")).unwrap().bytes;
    let expected = [
        "Fog::range: Box<vector<unsigned int, 2> > 0+8",
        "value: uint2 0+8",
        "Fog::mode: uint 8+4",
    ];
    assert_eq!(rows(&layout(&container, "$Globals").unwrap()), expected);
    assert_eq!(layout(&container, "noise"), None);
}

#[test]
fn only_the_reflection_part_has_names_and_counts() {
    let (program, reflection) = (part_text(&scene(), "DXIL"), part_text(&scene(), "STAT"));
    for text in ["!\"Frame\"", "!\"isOn\"", "!\"tex_store\", i32 8"] {
        assert!(reflection.contains(text), "{text} in {reflection}");
        assert!(!program.contains(text), "{text} in {program}");
    }
    assert!(!reflection.contains("define "));
}

#[test]
fn bitcode_and_text_keep_the_reflection() {
    let mut options = options("cs_6_0");
    options.emit = Emit::Bitcode;
    let bitcode = compile(SCENE, &options).unwrap().bytes;
    let expected = rows(&layout(&scene(), "Frame").unwrap());
    assert_eq!(rows(&layout(&bitcode, "Frame").unwrap()), expected);
    options.emit = Emit::Text;
    let text = String::from_utf8(compile(SCENE, &options).unwrap().bytes).unwrap();
    assert_eq!(from_text(&text), scene());
    assert_eq!(from_text(&disassemble(&scene()).unwrap()), scene());
}

#[test]
fn marks_of_use_follow_the_code_in_each_way_of_binding() {
    for profile in ["cs_6_0", "cs_6_6", "lib_6_3", "lib_6_6"] {
        let source = SCENE.replace("[numthreads", "[shader(\"compute\")] [numthreads");
        let container = compile(&source, &options(profile)).unwrap().bytes;
        assert_eq!(used(&container, "Frame"), ["time", "turn", "lights"]);
    }
}

#[test]
fn marks_of_use_follow_an_edit() {
    let source = "
        cbuffer Values { float first; float second; };
        float main() : SV_Target { return first; }";
    let container = compile(source, &options("ps_6_0")).unwrap().bytes;
    assert_eq!(used(&container, "Values"), ["first"]);
    let edit = |line: &str| match line.contains("extractvalue") {
        true => line.replace(", 0", ", 1") + "\n",
        false => format!("{line}\n"),
    };
    let edited: String = disassemble(&container).unwrap().lines().map(edit).collect();
    assert_eq!(used(&from_text(&edited), "Values"), ["second"]);
}

const CLANG: &str = r#"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.2-compute"
%Layout = type <{ float, target("dx.Padding", 12), <{ [2 x <{ float, target("dx.Padding", 12) }>], float }>, i32, [2 x float] }>
%struct.Small = type { <2 x half>, <3 x i16> }
@Tuning.cb = global target("dx.CBuffer", %Layout) poison
@_ZN3Fog5scaleE = external addrspace(2) global float
@weights = external addrspace(2) global <{ [2 x <{ float, target("dx.Padding", 12) }>], float }>
@dense = external addrspace(2) global [2 x float]
@Tuning.str = private constant [7 x i8] c"Tuning\00"
@Out.str = private constant [4 x i8] c"Out\00"
define void @main() #0 {
  %tuning = call target("dx.CBuffer", %Layout) @llvm.dx.resource.handlefrombinding.a(i32 0, i32 0, i32 1, i32 0, ptr @Tuning.str)
  store target("dx.CBuffer", %Layout) %tuning, ptr @Tuning.cb
  %out = call target("dx.RawBuffer", %struct.Small, 1, 0) @llvm.dx.resource.handlefrombinding.b(i32 0, i32 0, i32 1, i32 0, ptr @Out.str)
  %scale = load float, ptr addrspace(2) @_ZN3Fog5scaleE
  %narrow = fptrunc float %scale to half
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Small, 1, 0) %out, i32 0)
  store half %narrow, ptr %element
  ret void
}
declare target("dx.CBuffer", %Layout) @llvm.dx.resource.handlefrombinding.a(i32, i32, i32, i32, ptr)
declare target("dx.RawBuffer", %struct.Small, 1, 0) @llvm.dx.resource.handlefrombinding.b(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Small, 1, 0), i32)
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
!hlsl.cbs = !{!0}
!llvm.module.flags = !{!1}
!0 = !{ptr @Tuning.cb, ptr addrspace(2) @_ZN3Fog5scaleE, ptr addrspace(2) @weights, null, ptr addrspace(2) @dense}
!1 = !{i32 1, !"dx.nativelowprec", i32 1}
"#;

#[test]
fn clangs_ir_gives_what_it_holds_and_no_more() {
    let mut options = Options::default();
    options.dialect = Some(Dialect::Clang22);
    let container = compile(CLANG, &options).unwrap().bytes;
    // `dense` is left out, since reflection would take its elements to be a row apart.
    let expected = [
        "scale: float 0+4",
        "weights: float[3] 16+36",
        ": bits32_t 52+4",
    ];
    assert_eq!(rows(&layout(&container, "Tuning").unwrap()), expected);
    let element = layout(&container, "Out").unwrap();
    assert_eq!(rows(&element), [": float16_t2 0+4", ": uint16_t3 4+6"]);
    assert_eq!(element.size, 10);
}

#[test]
fn the_names_of_unused_members_resume() {
    assert_eq!(faulty_stops(CLANG, &Options::default()), [""; 0]);
}

/// Finished DXIL with one cbuffer of the type `%S0`.
fn with_cbuffer(definitions: &str) -> String {
    format!(
        "target triple = \"dxil-ms-dx\"\n{definitions}
        define void @main() {{ ret void }}
        !dx.version = !{{!{{i32 1, i32 0}}}}
        !dx.shaderModel = !{{!{{!\"cs\", i32 6, i32 0}}}}
        !dx.resources = !{{!0}}
        !dx.entryPoints = !{{!{{void ()* @main, !\"main\", null, !0, !{{i32 4, !{{i32 1, i32 1, i32 1}}}}}}}}
        !0 = !{{null, null, !{{!{{i32 0, %S0* undef, !\"Values\", i32 0, i32 0, i32 1, i32 16, null}}}}, null}}"
    )
}

#[test]
fn finished_dxil_without_annotations_gets_none() {
    let container = from_text(&with_cbuffer("%S0 = type { float }"));
    assert_eq!(layout(&container, "Values"), None);
    assert!(!part_text(&container, "STAT").contains("typeAnnotations"));
}

#[test]
fn annotations_that_contradict_their_types_give_no_tree() {
    let tree = |ty: &str, field: &str| {
        let annotation = format!("!{{i32 0, %S0 undef, !{{i32 16, !{{{field}}}}}}}");
        let text = format!("%S0 = type {{ {ty} }}\n!dx.typeAnnotations = !{{{annotation}}}");
        layout(&from_text(&with_cbuffer(&text)), "Values")
    };
    assert!(tree("float", "i32 3, i32 12, i32 7, i32 9").is_some());
    for (ty, field) in [
        ("float", "i32 3, i32 13, i32 7, i32 9"),
        ("float", "i32 3, i32 -1, i32 7, i32 9"),
        ("float", "i32 2, !{i32 0, i32 0, i32 1}, i32 7, i32 9"),
        ("float", "i32 2, !{i32 -1, i32 -1, i32 1}, i32 7, i32 9"),
        ("[4294967295 x float]", "i32 7, i32 9"),
        ("i32", "i32 11, !{!{i32 3, i32 30, i32 12, i32 -1}}"),
    ] {
        assert_eq!(tree(ty, field), None, "{ty} with {field}");
    }
}

#[test]
fn structs_that_share_their_fields_give_no_endless_tree() {
    let depth = 18;
    let mut text = format!("%S{depth} = type {{}}\n!1 = !{{i32 0, !{{}}, !{{}}}}\n");
    let mut pairs = String::new();
    for level in 0..depth {
        text += &format!("%S{level} = type {{ %S{0}, %S{0} }}\n", level + 1);
        pairs += &format!(", %S{level} undef, !1");
    }
    text += &format!("!dx.typeAnnotations = !{{!{{i32 0{pairs}}}}}");
    assert_eq!(layout(&from_text(&with_cbuffer(&text)), "Values"), None);
}

#[test]
fn a_reflection_part_that_cannot_be_read_leaves_the_names_out() {
    let mut container = scene();
    let parts = inspect(&container).unwrap().parts;
    let part = parts.iter().find(|part| part.name == "STAT").unwrap();
    container[part.offset + 28..part.offset + part.size].fill(0xff);
    let bindings = inspect(&container).unwrap().bindings;
    assert_eq!(bindings.len(), 3);
    let is_bare =
        |binding: &dxil_prep::Binding| binding.name.is_empty() && binding.layout.is_none();
    assert!(bindings.iter().all(is_bare));
}

/// The results of the scene with these further keys in the entries of its cbuffer and its
/// particles, or the error.
fn results(frame: &str, particles: &str) -> Result<Vec<f32>, String> {
    let pipeline = format!(
        r#"{{ "resources": [{{ "register": "u0", "size": 32 }},
            {{ "register": "b0", {frame} }}, {{ "register": "t0", {particles} }}] }}"#
    );
    match run(&scene(), &pipeline, &RunOptions::default()) {
        Ok(output) => {
            let words = output.resources[0].bytes.chunks(4);
            Ok(words
                .map(|word| f32::from_le_bytes(word.try_into().unwrap()))
                .collect())
        }
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn a_pipeline_gives_contents_by_member() {
    let frame = r#""members": { "time": 0.5, "turn": [[1, 2, 3], [4, 5, 6]],
        "lights": [{}, { "color": [7, 8, 9], "isOn": true, "bias": -2, "kind": 5 }] }"#;
    let particles = r#""members": [{}, [[0, 0, 0], [[1, 2, 3], [10, 11, 12]], 2.5]]"#;
    let expected = [0.5, 3.0, 9.0, 1.0, 5.0, -2.0, 10.0, 2.5];
    assert_eq!(results(frame, particles).unwrap(), expected);
}

#[test]
fn raw_contents_replace_the_members() {
    let frame = r#""size": 160, "members": { "time": 2 }, "hex": "0000803f""#;
    assert_eq!(results(frame, r#""size": 96"#).unwrap()[0], 1.0);
}

#[test]
fn a_fault_in_the_members_names_its_path() {
    for (members, expected) in [
        (r#"{ "tine": 1 }"#, "members.tine: there is no such member"),
        (
            r#"{ "time": 1, "time": 2 }"#,
            "time: this member is given twice",
        ),
        (r#"{ "time": [1] }"#, "members.time: this is no float"),
        (
            r#"{ "turn": [1, 2, 3, 4, 5, 6] }"#,
            "a list of 2 rows, not 6",
        ),
        (
            r#"{ "turn": [[1, 2, 3], [4]] }"#,
            "turn[1]: a float2x3 takes a list of 3 values, not 1",
        ),
        (
            r#"{ "lights": [{}, {}, {}, {}] }"#,
            "lights: expected at most 3 items",
        ),
        (
            r#"{ "lights": {} }"#,
            "lights: expected a list of up to 3 elements",
        ),
        (
            r#"{ "lights": [{ "kind": 8 }] }"#,
            "lights[0].kind: this is no uint of 3 bits",
        ),
        (
            r#"{ "lights": [{ "bias": 16 }] }"#,
            "lights[0].bias: this is no int of 5 bits",
        ),
        (
            r#"{}, "size": 16"#,
            "these take 160 bytes, but `size` is 16",
        ),
    ] {
        let error = results(&format!(r#""members": {members}"#), r#""size": 96"#).unwrap_err();
        assert!(error.contains(expected), "{expected} in {error}");
    }
    let error = results(r#""size": 160"#, r#""members": {}"#).unwrap_err();
    assert!(error.contains("a list of the structured buffer's elements"));
}

#[test]
fn the_starting_pipeline_names_the_members_and_runs() {
    let pipeline = starting_pipeline(&scene()).unwrap();
    let particle =
        r#""members": [{ "position": [0, 0, 0], "frame": [[0, 0, 0], [0, 0, 0]], "mass": 0 }]"#;
    assert!(pipeline.contains(particle), "{pipeline}");
    let edited = pipeline.replace(r#""time": 0"#, r#""time": 4"#);
    let output = run(&scene(), &edited, &RunOptions::default()).unwrap();
    let results = output
        .resources
        .iter()
        .find(|found| found.name == "results");
    assert_eq!(results.unwrap().bytes[..4], 4_f32.to_le_bytes());
}
