//! What an editor asks: a source's entries, the built-in names, and the shape of each step.

use dxil_prep::{Compilation, Language, Options, entries, lowest_profile, vocabulary};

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
