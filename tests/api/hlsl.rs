//! HLSL through the library's interface.

use dxil_prep::{
    Compilation, Includes, Language, Options, RunOptions, Severity, compile, disassemble, draw,
    inspect, preprocess, run,
};

const SCALE: &str = "#include \"lib/scale.hlsli\"
RWStructuredBuffer<int> Numbers;
[numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {
  Numbers[i] = scale(Numbers[i]);
}";
const PIPELINE: &str = r#"{"groups": [1, 1, 1],
  "resources": [{"name": "Numbers", "register": "u0", "format": "i32", "values": [3, -4]}]}"#;

fn hlsl() -> Options {
    let mut options = Options::default();
    options.language = Some(Language::Hlsl);
    options.defines = vec![Options::parse_define("FACTOR=5")];
    options.includes = Includes::from_map([
        (
            "lib\\scale.hlsli",
            "#include \"../offset.h\"\n\nint scale(int x) { return x * FACTOR + OFFSET; }",
        ),
        ("./offset.h", "#define OFFSET 1"),
    ]);
    options
}

fn refusal(source: &str, options: &Options) -> String {
    compile(source, options).unwrap_err().to_string()
}

#[test]
fn a_source_runs_with_its_includes_and_defines() {
    let mut options = RunOptions::default();
    options.compile = hlsl();
    let output = run(SCALE.as_bytes(), PIPELINE, &options).unwrap();
    assert_eq!(
        output.resources[0].values().collect::<Vec<_>>(),
        ["16", "-19"]
    );

    let error = run(b"\nvoid main() { x; }", PIPELINE, &options).unwrap_err();
    assert!(
        error
            .render("pipeline.json")
            .starts_with("shader:2:15: error"),
        "{error}"
    );
}

#[test]
fn two_sources_draw_without_profiles() {
    let vertex = b"float4 main(uint i : SV_VertexID) : SV_Position { return float4(i == 2 ? 3 : -1, i == 1 ? 3 : -1, 0, 1); }";
    let pixel = b"float main() : SV_Target { return 0.25; }";
    let pipeline = r#"{"draw": {"vertices": 3}, "resources": [],
      "targets": [{"name": "SV_Target0", "format": "f32", "channels": 1, "width": 1, "height": 1}]}"#;
    let mut options = RunOptions::default();
    options.compile = hlsl();
    let output = draw(vertex, pixel, pipeline, &options).unwrap();
    assert_eq!(output.outputs[0].values().collect::<Vec<_>>(), ["0.25"]);
}

#[test]
fn the_output_lists_the_files_that_were_read() {
    let files = ["lib/scale.hlsli", "lib/../offset.h"];
    assert_eq!(compile(SCALE, &hlsl()).unwrap().dependencies, files);
    let preprocessed = preprocess(SCALE, &hlsl()).unwrap();
    assert_eq!(preprocessed.dependencies, files);
    assert!(
        String::from_utf8(preprocessed.bytes)
            .unwrap()
            .contains("x * 5 + 1")
    );
}

#[test]
fn a_reader_that_fails_is_blamed_at_the_include() {
    let mut options = hlsl();
    options.includes = Includes::from_reader(|_| Err("it is locked".into()));
    let message = "input:1:10: error: cannot read lib/scale.hlsli: it is locked";
    assert!(refusal(SCALE, &options).starts_with(message));
}

#[test]
fn a_listing_leads_to_files_and_lines() {
    let mut compilation = Compilation::new(SCALE, &hlsl()).unwrap();
    while compilation.step().unwrap().is_some() {}
    let listing = compilation.listing();
    let origin = |part: &str| {
        let index = listing
            .text
            .lines()
            .position(|line| line.contains(part))
            .unwrap();
        let file = listing.source_files[index].map(|file| listing.files[file].as_str());
        (file, listing.source_lines[index])
    };
    assert_eq!(origin(" = mul "), (Some("lib/scale.hlsli"), Some(3)));
    assert_eq!(origin("call void @dx.op.bufferStore"), (None, Some(4)));
}

#[test]
fn text_from_any_stop_gives_the_same_bytes() {
    for level in 0..=3 {
        let mut options = hlsl();
        options.optimization = Some(level);
        options.all_resources_bound = true;
        assert_eq!(
            crate::resume::faulty_stops(SCALE, &options),
            [""; 0],
            "level {level}"
        );

        let straight = compile(SCALE, &options).unwrap().bytes;
        options.stop_after = Some("hlsl".into());
        let text = String::from_utf8(compile(SCALE, &options).unwrap().bytes).unwrap();
        assert!(text.contains("define internal"));
        assert_eq!(compile(&text, &Options::default()).unwrap().bytes, straight);
    }
}

#[test]
fn text_needs_neither_the_ids_of_types_nor_the_order_of_uses() {
    let source = "struct S { float f; int i; };
        RWStructuredBuffer<int[2]> A; RWStructuredBuffer<S[2]> B; RWStructuredBuffer<float[3]> C;
        Texture2D<float3> T; RWBuffer<float3> Out;
        [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
          float3 color = T[uint2(i, 0)];
          if (i > 2) color = color.zyx * A[0][1];
          C[0][1] = B[0][1].f;
          Out[0] = color;
        }";
    assert_eq!(crate::resume::faulty_stops(source, &hlsl()), [""; 0]);
}

#[test]
fn without_a_profile_the_lowest_model_that_serves_is_taken() {
    let model = |body: &str| {
        let source = format!("RWBuffer<uint> B; [numthreads(1, 1, 1)] void main() {{ {body} }}");
        let container = compile(&source, &hlsl()).unwrap().bytes;
        let text = disassemble(&container).unwrap();
        assert!(
            text.contains("!{i32 1, i32 8}"),
            "the validator version is 1.8"
        );
        let (_, minor) = text.split_once("!\"cs\", i32 6, i32 ").unwrap();
        minor[..1].to_owned()
    };
    assert_eq!(model("B[0] = 1;"), "0");
    assert_eq!(model("B[0] = dot4add_u8packed(B[1], B[2], 0);"), "4");
    assert_eq!(model("B[0] = WaveMatch(B[1]).x;"), "5");
}

#[test]
fn the_language_follows_the_path_and_then_the_profile() {
    let language = |path: &str, profile: Option<&str>| {
        let mut options = Options::default();
        options.path = Some(path.into());
        options.profile = profile.map(String::from);
        options.source_language()
    };
    assert_eq!(language("a.b/Blur.HLSL", None), Language::Hlsl);
    assert_eq!(language("blur.usf", Some("cs_6_0")), Language::Hlsl);
    assert_eq!(language("blur.ll", Some("cs_6_0")), Language::Llvm);
    assert_eq!(language("blur", None), Language::Llvm);
}

#[test]
fn warnings_come_with_the_output_and_after_errors() {
    let truncating = "[shader(\"pixel\")] float2 main(float4 c : C) : SV_Target { return c; }";
    let output = compile(truncating, &hlsl()).unwrap();
    assert_eq!(output.warnings[0].code, "truncation");

    let error = compile(&format!("{truncating}\nvoid f() {{ x; }}"), &hlsl()).unwrap_err();
    let found: Vec<_> = error
        .diagnostics()
        .iter()
        .map(|found| (found.severity, found.location.as_ref().unwrap().line))
        .collect();
    assert_eq!(found, [(Severity::Error, 2), (Severity::Warning, 1)]);
}

#[test]
fn a_pasted_block_is_read_and_a_fence_in_a_comment_is_left_alone() {
    let straight = compile(SCALE, &hlsl()).unwrap().bytes;
    for text in [
        format!("Try this:\n```hlsl\n{SCALE}\n```\nGood luck"),
        format!("/*\n```\nexample\n```\n*/\n{SCALE}"),
    ] {
        assert_eq!(compile(&text, &hlsl()).unwrap().bytes, straight);
    }
}

#[test]
fn a_root_signature_profile_gives_a_container_of_its_own() {
    let mut options = hlsl();
    options.profile = Some("rootsig_1_0".into());
    options.entry = Some("RS".into());
    let bytes = compile("#define RS \"UAV(u0),\" \"CBV(b1)\"", &options)
        .unwrap()
        .bytes;
    let version = dxil_prep::RootSignatureVersion::V1_0;
    assert_eq!(
        bytes,
        dxil_prep::compile_root_signature("UAV(u0), CBV(b1)", version)
            .unwrap()
            .bytes
    );
    assert_eq!(inspect(&bytes).unwrap().parts.len(), 1);
}

#[test]
fn options_that_cannot_be_honoured_are_refused() {
    let with = |change: fn(&mut Options)| {
        let mut options = hlsl();
        change(&mut options);
        refusal(SCALE, &options)
    };
    assert!(with(|options| options.optimization = Some(4)).contains("0 to 3"));
    assert!(with(|options| options.inputs = Some(vec![])).contains("its own inputs"));
    assert!(with(|options| options.profile = Some("ms_6_4".into())).contains("--profile ms_6_5"));
}

#[test]
fn an_error_of_a_pass_names_only_the_calls_in_the_source() {
    let source = "RWBuffer<int> Numbers;
void fill(int count) { [unroll] for (int i = 0; i < count; i++) Numbers[i] = i; }
[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) {
  fill(id);
}";
    let error = compile(source, &hlsl()).unwrap_err().render("a.hlsl");
    let notes: Vec<&str> = error.lines().filter(|it| it.contains("note:")).collect();
    assert_eq!(notes, ["a.hlsl:4:3: note: inlined at this call"]);
}
