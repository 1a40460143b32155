//! Disassembling a container, editing the text, and compiling it again.

use container::{Container, FourCc, assemble, sign};
use dxil_prep::{Options, Output, compile, disassemble, validate};

const SHADER: &str = "
cbuffer Frame { float gain; float3 eye; }
float2 main(float2 uv : TEXCOORD1) : SV_Target { return float2(sin(uv.x) * eye.y, 0.25); }";

fn container_of(source: &str) -> Vec<u8> {
    let mut options = Options::default();
    options.profile = Some("ps_6_0".into());
    compile(source, &options).unwrap().bytes
}

fn rebuilt(text: &str) -> Output {
    compile(text, &Options::default()).unwrap()
}

fn refusal(text: &str) -> String {
    let error = compile(text, &Options::default()).unwrap_err();
    error.diagnostics()[0].message.clone()
}

/// The text of the shader with `from` replaced once.
fn edited_text(from: &str, to: &str) -> String {
    let text = disassemble(&container_of(SHADER)).unwrap();
    assert!(text.contains(from), "{text}");
    text.replacen(from, to, 1)
}

/// The shader with `code` in the place of its second output, which `code` gives as `%new`.
fn with_output(code: &str) -> Vec<u8> {
    let store = "call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float";
    let from = format!("{store} 2.500000e-01");
    let bytes = rebuilt(&edited_text(&from, &format!("{code}\n{store} %new"))).bytes;
    validate(&bytes).unwrap();
    bytes
}

fn part(bytes: &[u8], code: &FourCc) -> Option<Vec<u8>> {
    let part = Container::read(bytes).unwrap().part(*code)?;
    Some(part.data.into())
}

fn with_part(bytes: &[u8], code: &FourCc, data: &[u8]) -> Vec<u8> {
    let parts = Container::read(bytes).unwrap().parts.into_iter();
    let mut parts: Vec<_> = parts.map(|(code, part)| (code, part.data.into())).collect();
    parts.push((*code, data.into()));
    let mut bytes = assemble(&parts);
    sign(&mut bytes);
    bytes
}

#[test]
fn comments_name_operations_resources_and_semantics() {
    let text = disassemble(&container_of(SHADER)).unwrap();
    for comment in [
        "  ; Sin(value)\n",
        "  ; CBufferLoadLegacy(handle,regIndex)  Frame\n",
        "  ; Frame.eye.y\n",
        "gsVertexAxis)  TEXCOORD1.x\n",
    ] {
        assert!(text.contains(comment), "{text}");
    }
}

#[test]
fn comments_name_the_members_of_a_structured_element() {
    let source = "
        struct Light { float range; float2x2 cone; float2 ends[3]; };
        RWStructuredBuffer<Light> Lights;
        void main(uint i : I) { Lights[i].ends[2] = Lights[0].cone[0][1]; }";
    let text = disassemble(&container_of(source)).unwrap();
    assert!(text.contains("  ; Lights[].cone[0][1]\n"), "{text}");
    assert!(
        text.contains("Lights[].ends[2].x, Lights[].ends[2].y\n"),
        "{text}"
    );
}

#[test]
fn an_input_that_is_only_evaluated_comes_back_the_same() {
    let source = "float main(float x : X) : SV_Target { return EvaluateAttributeCentroid(x); }";
    let original = container_of(source);
    assert_eq!(rebuilt(&disassemble(&original).unwrap()).bytes, original);
}

#[test]
fn a_part_of_zeros_or_of_nothing_is_kept() {
    for data in [&[0_u8; 8][..], &[]] {
        let original = with_part(&container_of(SHADER), b"PRIV", data);
        assert_eq!(rebuilt(&disassemble(&original).unwrap()).bytes, original);
    }
}

#[test]
fn a_private_part_comes_back_byte_for_byte() {
    let original = with_part(&container_of(SHADER), b"PRIV", b"\0\"\\\xff\nodd len");
    let output = rebuilt(&disassemble(&original).unwrap());
    assert_eq!(output.bytes, original);
    assert!(output.warnings.is_empty());
}

#[test]
fn an_unknown_part_is_kept_with_a_warning() {
    let original = with_part(&container_of(SHADER), b"GAME", b"mine");
    let output = rebuilt(&disassemble(&original).unwrap());
    assert_eq!(part(&output.bytes, b"GAME").unwrap(), b"mine");
    assert!(
        output.warnings[0]
            .message
            .starts_with("the GAME part is kept")
    );
}

#[test]
fn a_carried_part_cannot_stand_in_for_a_derived_or_a_sound_one() {
    let text = disassemble(&with_part(&container_of(SHADER), b"PRIV", b"mine")).unwrap();
    let derived = refusal(&text.replace("part.PRIV", "part.PSV0"));
    assert!(derived.contains("not made from the module"), "{derived}");
    let malformed = refusal(&text.replace("part.PRIV", "part.ILDB"));
    assert_eq!(malformed, "the ILDB part is malformed");
}

#[test]
fn the_declaration_of_a_deleted_call_goes() {
    let call = "call float @dx.op.unary.f32(i32 13,";
    let bytes = rebuilt(&edited_text(call, "fadd float 1.0, 2.0 ;")).bytes;
    assert!(!disassemble(&bytes).unwrap().contains("dx.op.unary"));
}

#[test]
fn a_new_operation_needs_neither_a_declaration_nor_its_type() {
    let bytes = with_output(
        "%words = call %dx.types.splitdouble @dx.op.splitDouble.f64(i32 102, double 1.0)
         %high = extractvalue %dx.types.splitdouble %words, 1
         %new = bitcast i32 %high to float",
    );
    let text = disassemble(&bytes).unwrap();
    let declaration = "nounwind readnone\ndeclare %dx.types.splitdouble @dx.op.splitDouble.f64";
    assert!(text.contains(declaration), "{text}");
}

#[test]
fn intrinsics_are_lowered() {
    let bytes = with_output(
        "%x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
         %word = bitcast float %x to i32
         %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %word, i32 7)
         %carry = extractvalue { i32, i1 } %sum, 1
         %y = uitofp i1 %carry to float
         %new = call fast float @llvm.exp.f32(float %y)",
    );
    let text = disassemble(&bytes).unwrap();
    assert!(
        text.contains("; Exp(value)") && !text.contains("@llvm."),
        "{text}"
    );
}

#[test]
fn without_a_validator_version_the_flags_are_those_of_the_newest() {
    let mut options = Options::default();
    options.profile = Some("lib_6_3".into());
    let source = "RWBuffer<int> Out : register(u0); export void f() { Out[0] = 1; }";
    let original = compile(source, &options).unwrap().bytes;
    let text = disassemble(&original).unwrap();
    let patched = rebuilt(&text.replace("!dx.valver", "; !dx.valver")).bytes;
    assert_eq!(part(&patched, b"SFI0"), part(&original, b"SFI0"));
}

#[test]
fn a_misspelled_intrinsic_is_named() {
    let text = edited_text(
        "ret void",
        "%y = call float @llvm.sine(float 1.0)\nret void",
    );
    assert!(refusal(&text).contains("llvm.sine"));
}

#[test]
fn flags_masks_and_dependencies_follow_the_code() {
    let patched = with_output(
        "%y = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
         %wide = fpext float %y to double
         %square = fmul fast double %wide, %wide
         %new = fptrunc double %square to float",
    );
    let written = container_of(&SHADER.replace("0.25", "(double)uv.y * uv.y"));
    for code in [b"SFI0", b"ISG1", b"PSV0"] {
        assert_eq!(part(&patched, code), part(&written, code));
        assert_ne!(part(&patched, code), part(&container_of(SHADER), code));
    }
}
