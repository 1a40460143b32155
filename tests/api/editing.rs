//! What an editor asks: a source's entries, the built-in names, and the shape of each step.

use dxil_prep::{Compilation, Language, Options, SourceFile, entries, lowest_profile, vocabulary};

fn hlsl() -> Options {
    let mut options = Options::default();
    options.language = Some(Language::Hlsl);
    options
}

#[test]
fn attributes_and_semantics_tell_the_entries() {
    let source = r#"
        struct Inner { float4 clip : sv_position; };
        struct Surface { Inner inner; float2 uv : TEXCOORD; };
        Surface helper() { return (Surface)0; }
        float unused(float x) { return x; }
        Surface project() { return helper(); }
        float4 shade(Surface surface) : SV_Target1 { return 0; }
        void deepen(out float depth : SV_Depth) { depth = 0; }
        void mask(Surface surface) { clip(surface.uv); }
        [numthreads(1, 1, 1)] void count() {}
        [shader("raygeneration")] void trace() {}"#;
    let found = entries(source, &hlsl()).unwrap();
    let pairs: Vec<_> = found.iter().map(|each| (&*each.name, each.stage)).collect();
    let expected = [
        ("project", "vertex"),
        ("shade", "pixel"),
        ("deepen", "pixel"),
        ("mask", "pixel"),
        ("count", "compute"),
        ("trace", "library"),
    ];
    assert_eq!(pairs, expected);
    assert_eq!(found[0].profiles[..2], ["vs_6_0", "vs_6_1"]);
    assert_eq!(found[5].profiles[0], "lib_6_3");
    let error = entries("\nint x = oops;", &hlsl()).unwrap_err();
    assert_eq!(error.diagnostics()[0].location.as_ref().unwrap().line, 2);
}

#[test]
fn the_lowest_profile_is_the_first_that_compiles() {
    let source = "float4 main(uint view : SV_ViewID) : SV_Target { return view; }";
    assert_eq!(lowest_profile(source, "pixel", &hlsl()).unwrap(), "ps_6_1");
    assert!(lowest_profile(source, "paint", &hlsl()).is_err());
}

#[test]
fn intrinsics_are_spelled_as_prototypes() {
    let names = vocabulary();
    let sincos = names.functions.iter().find(|each| each.name == "sincos");
    let expected = ["T x", "out T sine", "out T cosine"];
    assert_eq!(sincos.unwrap().parameters, expected);
    let sample = names.methods.iter().find(|each| each.name == "Sample");
    let sample = sample.unwrap();
    let expected = ["SamplerState sampler", "floatN at"];
    assert_eq!(sample.parameters[..sample.required], expected);
    assert!(names.semantics.contains(&"SV_Target"));
}

#[test]
fn a_listing_has_the_graph_of_each_function() {
    let source = "define void @first() {\n  ret void\n}\ndeclare void @none()
        define void @second(i1 %again) {
        top:\n  br label %loop
        loop:\n  br i1 %again, label %loop, label %end
        end:\n  ret void\n}";
    let compilation = Compilation::with_passes(source, &[], &Options::default()).unwrap();
    let listing = compilation.listing();
    let lines: Vec<&str> = listing.text.lines().collect();
    let [first, second] = &listing.graphs[..] else {
        panic!("{:?}", listing.graphs);
    };
    assert_eq!(lines[first.blocks[0].lines.clone()], ["  ret void"]);
    assert!(lines[second.line].contains("@second"));
    let edges: Vec<_> = second.blocks.iter().map(|each| &each.successors).collect();
    assert_eq!(edges, [&vec![1], &vec![1, 2], &vec![]]);
    let last = &lines[second.blocks[2].lines.clone()];
    assert!(last[0].starts_with("end:") && last[1..] == ["  ret void"]);
}

#[test]
fn each_pass_is_in_a_chapter() {
    let source = "[numthreads(1, 1, 1)] void main() {}";
    let compilation = Compilation::new(source, &hlsl()).unwrap();
    let names = compilation.remaining().iter().map(|pass| pass.name);
    let chapters: Vec<_> = names.zip(compilation.chapters()).collect();
    assert!(chapters.contains(&("dce", Some("Inline and simplify"))));
    assert!(chapters.contains(&("dce", Some("Scalarize"))));
    assert!(chapters.iter().all(|(_, chapter)| chapter.is_some()));
}

#[test]
fn the_lines_of_translated_hlsl_lead_to_the_source() {
    let wgsl = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;
        fn twice(x: u32) -> u32 {
            return x * 2u;
        }
        @compute @workgroup_size(1) fn main() {
            let first = out[0] + 7u;
            let second = first ^ 5u;
            for (var i = 0u; i < first; i++) {
                if i == 3u {
                    out[1] = twice(second);
                }
            }
        }";
    let glsl = "#version 450
        layout(location = 0) out vec4 colour;
        void main() {
            float x = sin(gl_FragCoord.x);
            colour = vec4(cos(x));
        }";
    let of_wgsl = [
        ("* 2u", 3),
        ("+ 7u", 6),
        ("^ 5u", 7),
        ("== 3u", 9),
        (".Store(", 10),
        ("void main", 0),
    ];
    let of_glsl = [("sin(", 4), ("cos(", 5)];
    for (path, text, expected) in [("a.wgsl", wgsl, &of_wgsl[..]), ("a.frag", glsl, &of_glsl)] {
        let mut options = Options::default();
        options.path = Some(path.into());
        let file = SourceFile::Text(text.into());
        let hlsl = file.translate(&options).unwrap().hlsl;
        let origins = file.source_lines(&options).unwrap();
        for &(code, line) in expected {
            let index = hlsl.lines().position(|each| each.contains(code));
            assert_eq!(origins[index.unwrap()], line, "{code} in {hlsl}");
        }
    }
}

#[test]
fn a_translated_pixel_shader_alone_gets_coordinates_at_its_first_location() {
    let wgsl = "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec2f { return uv; }";
    let mut options = dxil_prep::RunOptions::default();
    options.compile.language = Some(Language::Wgsl);
    let pipeline = r#"{"targets": [{"name": "SV_Target", "width": 2, "height": 1}]}"#;
    let output = dxil_prep::run(wgsl.as_bytes(), pipeline, &options).unwrap();
    let values: Vec<String> = output.outputs[0].values().collect();
    assert_eq!(values, ["0.25", "0.5", "0.75", "0.5"]);
}
