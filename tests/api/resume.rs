//! Text that is printed after any pass compiles to the bytes that going straight on gives.

use dxil_prep::{Compilation, Options, compile};

/// The passes after which `source` does not resume.
pub fn faulty_stops(source: &str, options: &Options) -> Vec<&'static str> {
    let straight = compile(source, options).unwrap().bytes;
    let resumes = |text: &str| {
        compile(text, &Options::default()).is_ok_and(|output| output.bytes == straight)
    };
    let mut compilation = Compilation::new(source, options).unwrap();
    let mut faulty = if resumes(&compilation.text()) {
        vec![]
    } else {
        vec!["parse"]
    };
    while let Some(pass) = compilation.step().unwrap() {
        if !resumes(&compilation.text()) {
            faulty.push(pass.name);
        }
    }
    faulty
}

#[test]
fn the_modules_root_signature_resumes() {
    let source = include_str!("../../web/playground/examples/root-signature.ll");
    assert_eq!(faulty_stops(source, &Options::default()), [""; 0]);
}

#[test]
fn options_resume() {
    let source = r#"
        target triple = "dxil-pc-shadermodel6.0-pixel"
        define void @main() "hlsl.shader"="pixel" {
          %x = call i32 @llvm.dx.load.input.i32(i32 0, i32 0, i8 0, i32 poison)
          %first = call i32 @llvm.dx.firstbituhigh(i32 %x)
          %again = call i32 @llvm.dx.firstbituhigh(i32 %x)
          %sum = add i32 %first, %again
          call void @llvm.dx.store.output.i32(i32 0, i32 0, i8 0, i32 %sum)
          ret void
        }"#;
    let mut options = Options::default();
    options.dialect = Some(dxil_prep::Dialect::Clang21);
    options.validator_version = Some((1, 7));
    options.root_signature = Some("CBV(b0),\n UAV(u1)".into());
    options.root_signature_version = Some(dxil_prep::RootSignatureVersion::V1_0);
    options.inputs = Some(vec!["uint LAYER".into()]);
    options.outputs = Some(vec!["int SV_Target1".into()]);
    options.skip_passes = vec!["early-cse".into()];
    assert_eq!(faulty_stops(source, &options), [""; 0]);
}

#[test]
fn a_module_without_pointers_resumes() {
    let source = r#"
        target triple = "dxil-pc-shadermodel6.6-library"
        define i32 @same(i32 %a) {
          ret i32 %a
        }"#;
    assert_eq!(faulty_stops(source, &Options::default()), [""; 0]);
}
