//! Reading and writing: encodings, wrong kinds of file, many inputs, and outputs that are whole or
//! untouched.

use super::*;

/// `text` as editors, shells and chat windows hand it over.
fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace("  ", "\t").trim_end().into(),
        text.replace("  ", "\u{a0} ").into(),
        format!("Try this:\n\n```text\n{text}\n```\n\nIt works for me.\n").into(),
    ]
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_result() {
    let here = Directory::new();
    for (text, line) in [
        (SHADER, "compile - -o -"),
        (PIPELINE, "run shader.ll --pipeline - --json"),
        (ROOT_SIGNATURE, "root-signature - -o -"),
    ] {
        let clean = here.pipe(text.as_bytes(), line);
        assert_eq!(clean.status, 0, "{}", clean.errors);
        for (index, variant) in as_people_save(text).iter().enumerate() {
            let run = here.pipe(variant, line);
            assert!(
                run.output == clean.output,
                "{line}, variant {index}: {}",
                run.errors
            );
        }
    }
    let latin1 = [b"; RUN: llc %s\n; Caf\xE9\n", SHADER.as_bytes()].concat();
    assert_eq!(
        here.pipe(&latin1, "compile - -o -").output,
        here.succeeds("compile shader.ll -o -").output
    );
}

#[test]
fn the_wrong_kind_of_file_is_named_and_nothing_is_written() {
    let here = Directory::new();
    for (contents, saying) in [
        (&b""[..], "empty"),
        (
            &SHADER
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
            "save it as UTF-8",
        ),
        (b"[numthreads(1, 1, 1)] void main() {}", "--language hlsl"),
        (
            &here.succeeds("compile shader.ll -o -").output,
            "dxil-prep disassemble",
        ),
        (
            &here.succeeds("compile shader.ll --emit bc -o -").output,
            "LLVM bitcode",
        ),
        (
            SHADER
                .replace("dxil-pc-shadermodel6.0-compute", "x86_64-linux-gnu")
                .as_bytes(),
            "triple",
        ),
    ] {
        here.write("faulty.ll", contents);
        here.fails("compile faulty.ll -o out", 1, saying);
    }
    here.fails(
        "compile absent.ll -o out",
        1,
        "absent.ll: error: cannot read",
    );
    here.fails(
        "compile shader.ll -o absent/out",
        1,
        "absent/out: error: cannot write",
    );
    assert_eq!(here.list("."), ["faulty.ll", "shader.ll"]);
}

#[test]
fn slips_in_the_small_files_are_named() {
    let here = Directory::new();
    for (pipeline, saying) in [
        ("\n", "it is empty"),
        (&format!("// Mine\n{PIPELINE}"), "no comments"),
        (&PIPELINE.replace("-4]", "-4,]"), "no comma after the last"),
        (&PIPELINE.replace("-4]", "-4],"), "no comma after the last"),
        (&PIPELINE.replace("-4", "NaN"), "in quotes"),
    ] {
        here.write("pipeline.json", pipeline);
        here.fails("run shader.ll --pipeline pipeline.json", 1, saying);
    }
    assert!(
        here.succeeds("root-signature - -o out")
            .errors
            .contains("warning: the input is empty")
    );
}

#[test]
fn an_output_is_replaced_whole_or_left_untouched() {
    let here = Directory::new();
    let old = "old".repeat(10_000);
    here.write("out", &old);
    here.fails("compile faulty.ll -o out", 1, "error");
    assert_eq!(here.read("out"), old.as_bytes());
    here.succeeds("compile shader.ll -o out");
    assert_eq!(
        here.read("out"),
        here.succeeds("compile shader.ll -o -").output
    );
    assert_eq!(here.list("."), ["faulty.ll", "out", "shader.ll"]);
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_stays_one() {
    let here = Directory::new();
    here.write("real", "");
    std::os::unix::fs::symlink("real", here.0.join("link")).unwrap();
    here.succeeds("compile shader.ll -o link");
    assert!(here.0.join("link").is_symlink() && here.read("real").starts_with(b"DXBC"));
}

#[test]
fn many_inputs_are_all_tried_and_reported_in_order() {
    let here = Directory::new();
    here.write("second.v2.ll", SHADER);
    let run = here.fails(
        "compile faulty.ll shader.ll absent.ll second.v2.ll --out-dir a/b",
        1,
        "2 of 4 inputs failed",
    );
    assert!(
        run.errors.starts_with("faulty.ll:2:7") && run.errors.contains("\nabsent.ll: error"),
        "{}",
        run.errors
    );
    assert_eq!(here.list("a/b"), ["second.v2.dxil", "shader.dxil"]);
    assert_eq!(
        here.read("a/b/second.v2.dxil"),
        here.succeeds("compile shader.ll -o -").output
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = Directory::new().command("opt -").spawn().unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(SHADER.as_bytes())
        .unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &b""[..]));
}
