//! The native command line, run as a user runs it.

mod debug;
mod draw;
mod dxc;
mod files;
mod hlsl;
mod naga;
#[cfg(unix)]
mod overwriting;
mod usage;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

const SHADER: &str = include_str!("shader.ll");
const FAULTY: &str = "define void @f() {\n  ret vod\n}\n";
const PIPELINE: &str = r#"{"groups": [1, 1, 1],
  "resources": [{"name": "Numbers", "register": "u0", "format": "i32", "values": [3, -4]}]}"#;
const ROOT_SIGNATURE: &str = "RootFlags(0),\n  UAV(u0)";

/// A new directory to run in. It holds `shader.ll` and `faulty.ll`.
struct Directory(PathBuf);

struct Run {
    status: i32,
    output: Vec<u8>,
    errors: String,
}

impl Run {
    fn text(&self) -> &str {
        str::from_utf8(&self.output).unwrap()
    }
}

impl Directory {
    fn new() -> Directory {
        let test = thread::current().name().unwrap().replace("::", "-");
        let directory = Directory(
            PathBuf::from(env!("CARGO_TARGET_TMPDIR"))
                .join("cli")
                .join(test),
        );
        let _ = fs::remove_dir_all(&directory.0);
        fs::create_dir_all(&directory.0).unwrap();
        directory.write("shader.ll", SHADER);
        directory.write("faulty.ll", FAULTY);
        directory
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }

    fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(name)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The program with the words of `line` as its arguments.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxil-prep"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn pipe(&self, input: &[u8], line: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let done = child.wait_with_output().unwrap();
        Run {
            status: done.status.code().unwrap(),
            output: done.stdout,
            errors: String::from_utf8(done.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn succeeds(&self, line: &str) -> Run {
        let run = self.pipe(b"", line);
        assert_eq!(run.status, 0, "{line}: {}", run.errors);
        run
    }

    #[track_caller]
    fn fails(&self, line: &str, status: i32, saying: &str) -> Run {
        let run = self.pipe(b"", line);
        assert_eq!(
            (run.status, run.output.len()),
            (status, 0),
            "{line}: {}",
            run.errors
        );
        assert!(run.errors.contains(saying), "{line}: {}", run.errors);
        run
    }
}

#[test]
fn a_shader_goes_through_every_command() {
    let here = Directory::new();
    here.write("pipeline.json", PIPELINE);
    assert_eq!(here.succeeds("compile shader.ll -o shader.dxil").errors, "");
    here.succeeds("validate shader.dxil");
    assert!(
        here.succeeds("inspect shader.dxil")
            .text()
            .contains("compute")
    );

    for shader in ["shader.ll", "shader.dxil"] {
        let run = here.succeeds(&format!("run {shader} --pipeline pipeline.json --json"));
        let result: serde_json::Value = serde_json::from_slice(&run.output).unwrap();
        assert_eq!(result["resources"][0]["values"], serde_json::json!([6, -8]));
    }

    here.succeeds("compile shader.ll --no-validate -o unsigned.dxil");
    here.fails("validate shader.dxil unsigned.dxil", 1, "unsigned.dxil");
    assert_eq!(
        here.succeeds("sign unsigned.dxil -o -").output,
        here.read("shader.dxil")
    );

    let text = here.succeeds("disassemble shader.dxil").output;
    let again = here.pipe(&text, "compile - -o -").output;
    assert_eq!(here.pipe(&again, "disassemble -").output, text);
}

#[test]
fn compile_writes_each_form_and_stops_where_asked() {
    let here = Directory::new();
    assert!(
        here.succeeds("compile shader.ll --emit bc -o -")
            .output
            .starts_with(b"BC\xC0\xDE")
    );
    assert!(
        here.succeeds("compile shader.ll --emit ll")
            .text()
            .contains("@dx.op.threadId.i32")
    );
    assert!(
        here.succeeds("compile shader.ll --stop-after dxil-op-lower")
            .text()
            .contains("@dx.op.threadId.i32")
    );
    assert!(
        !here
            .succeeds("compile shader.ll -stop-before=dxil-op-lower")
            .text()
            .contains("@dx.op.")
    );
    assert!(
        here.succeeds("compile shader.ll -S --validator-version 1.7")
            .text()
            .contains("!{i32 1, i32 7}")
    );
    assert!(
        here.succeeds("compile --print-pipeline")
            .text()
            .lines()
            .any(|name| name == "dxil-prepare")
    );
}

#[test]
fn opt_takes_llvms_spelling() {
    let here = Directory::new();
    let ours = here.succeeds("opt --passes dce --passes dxil-translate-metadata shader.ll");
    assert!(ours.text().contains("!dx.entryPoints"));
    assert_eq!(
        here.succeeds("opt -S -passes=dce,dxil-translate-metadata shader.ll -o -")
            .text(),
        ours.text()
    );
    assert!(
        !here
            .succeeds("opt --passes= shader.ll")
            .text()
            .contains("!dx.entryPoints")
    );

    let printer = here.succeeds("opt -passes=print<dxil-resources> -disable-output shader.ll");
    assert!(
        printer.output.is_empty() && printer.errors.contains("Numbers"),
        "{}",
        printer.errors
    );
}

#[test]
fn a_root_signature_is_a_string_or_a_file() {
    let here = Directory::new();
    here.write("layout.txt", "UAV(u0)");
    let from_file = here
        .succeeds("compile shader.ll --root-signature layout.txt -o -")
        .output;
    assert_eq!(
        here.succeeds("compile shader.ll --root-signature UAV(u0) -o -")
            .output,
        from_file
    );
    assert!(here.pipe(&from_file, "inspect -").text().contains("UAV(u0"));

    here.write("layout.txt", "UAV(u0),\nCVB(b0)");
    here.fails(
        "compile shader.ll --root-signature layout.txt -o -",
        1,
        "layout.txt:2:1: error:",
    );
    here.fails(
        "compile shader.ll --root-signature CVB(b0) -o -",
        1,
        "--root-signature:1:1: error:",
    );
}

#[test]
fn a_note_is_in_the_json_too() {
    let here = Directory::new();
    here.write("twice.ll", "@g = global i8 0\n@g = global i8 1\n");
    let run = here.fails("opt twice.ll --error-format json", 1, "defined twice");
    let error: serde_json::Value = serde_json::from_str(&run.errors).unwrap();
    let note = serde_json::json!({
        "file": "twice.ll", "line": 1, "column": 1, "message": "the first definition",
    });
    assert_eq!(error["notes"], serde_json::json!([note]));
}

#[test]
fn a_fault_is_shown_at_its_line_as_text_or_as_json() {
    let here = Directory::new();
    let shown = "faulty.ll:2:7: error: expected a type, found `vod` [syntax]\n  |\n2 |   ret vod\n  |       ^^^\n";
    assert_eq!(here.fails("compile faulty.ll -o out", 1, "").errors, shown);

    let json = |line, status| {
        serde_json::from_str::<serde_json::Value>(&here.fails(line, status, "").errors).unwrap()
    };
    let expected = serde_json::json!({
        "file": "faulty.ll", "severity": "error", "code": "syntax", "message": "expected a type, found `vod`",
        "help": null, "line": 2, "column": 7, "offset": null,
    });
    assert_eq!(
        json("compile faulty.ll -o out --error-format json", 1),
        expected
    );
    assert_eq!(
        json("compile --bogus --error-format=json", 2)["code"],
        "usage"
    );
    assert_eq!(
        json("inspect shader.ll --error-format json", 1)["offset"],
        0
    );
}
