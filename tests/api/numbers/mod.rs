//! Arithmetic that DXIL lacks, compiled and run on many operands, against what Rust computes.

mod floats;
mod wide_integers;

use dxil_prep::{Options, RunOptions, compile, run};

/// The bits of `%a`, `%b` and `%c`.
type Operands = [u128; 3];

/// The bits of `%r` for each set of operands. `code` makes it from `%a`, `%b` and `%c`, which are
/// of type `from`.
fn evaluate(from: &str, code: &str, to: &str, cases: &[Operands]) -> Vec<u128> {
    let buffer = r#"target("dx.RawBuffer", i8, 1, 0)"#;
    let source = format!(
        r#"target triple = "dxil-pc-shadermodel6.6-compute"
        define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {{
          %in = call {buffer} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
          %out = call {buffer} @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
          %id = call i32 @llvm.dx.thread.id(i32 0)
          %in.offset = mul i32 %id, 48
          %a.at = call ptr @llvm.dx.resource.getpointer({buffer} %in, i32 %in.offset)
          %b.at = getelementptr i8, ptr %a.at, i32 16
          %c.at = getelementptr i8, ptr %a.at, i32 32
          %a = load {from}, ptr %a.at, align 16
          %b = load {from}, ptr %b.at, align 16
          %c = load {from}, ptr %c.at, align 16
          {code}
          %out.offset = mul i32 %id, 16
          %r.at = call ptr @llvm.dx.resource.getpointer({buffer} %out, i32 %out.offset)
          store {to} %r, ptr %r.at, align 16
          ret void
        }}
        !llvm.module.flags = !{{!0}}
        !0 = !{{i32 1, !"dx.nativelowprec", i32 1}}"#
    );
    let container = compile(&source, &Options::default())
        .unwrap_or_else(|error| panic!("{code}: {error}"))
        .bytes;
    let hex: String = cases
        .iter()
        .flatten()
        .map(|bits| format!("{:032x}", bits.swap_bytes()))
        .collect();
    let pipeline = serde_json::json!({
        "groups": [cases.len(), 1, 1],
        "resources": [
            { "register": "u0", "format": "u32", "hex": hex },
            { "name": "Out", "register": "u1", "format": "u32", "size": cases.len() * 16 },
        ],
    });
    let output = run(&container, &pipeline.to_string(), &RunOptions::default()).unwrap();
    let results = output
        .resources
        .iter()
        .find(|resource| resource.name == "Out")
        .unwrap();
    let words: Vec<u128> = results.values().map(|word| word.parse().unwrap()).collect();
    assert_eq!(words.len(), cases.len() * 4);
    words
        .chunks(4)
        .map(|words| words.iter().rev().fold(0, |bits, word| bits << 32 | word))
        .collect()
}

/// Each value with each other. The third operand goes through them at another pace.
fn pairs(values: &[u128]) -> Vec<Operands> {
    let count = values.len();
    (0..count * count)
        .map(|at| {
            [
                values[at / count],
                values[at % count],
                values[(at + at / count) % count],
            ]
        })
        .collect()
}
