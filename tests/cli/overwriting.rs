//! Commands that would destroy one of the user's files.

use super::*;

impl Directory {
    /// Runs `script` in a shell, where `$0` is the program, and gives its exit status.
    fn shell(&self, script: &str) -> i32 {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script, env!("CARGO_BIN_EXE_dxil-prep")])
            .current_dir(&self.0);
        shell.output().unwrap().status.code().unwrap()
    }
}

#[test]
fn an_input_or_a_source_is_never_replaced() {
    let here = Directory::new();
    let container = here.succeeds("compile shader.ll -o -").output;
    let files: [(&str, &[u8]); 6] = [
        ("a.ll", SHADER.as_bytes()),
        ("b.ll", SHADER.as_bytes()),
        ("a.rs1", ROOT_SIGNATURE.as_bytes()),
        ("b.rs1", ROOT_SIGNATURE.as_bytes()),
        ("a.dxil", &container),
        ("b.dxil", &container),
    ];
    for (name, contents) in files {
        here.write(name, contents);
    }
    for script in [
        "$0 compile a.ll --root-signature a.rs1 -o a.rs1",
        "$0 opt a.ll --root-signature a.rs1 -o ./a.rs1",
        "$0 compile a.ll -S --out-dir new/..",
        "$0 compile - -S -o a.ll < a.ll",
        "$0 compile a.ll -S -o /dev/stdout >> a.ll",
        "$0 compile -o [ab].ll",
        "$0 compile -S -o [ab].ll",
        "$0 compile a.ll -o b.ll",
        "$0 root-signature -o *.rs1",
        "$0 disassemble -o *.dxil",
        "$0 disassemble - -o a.dxil < a.dxil",
    ] {
        assert_eq!(here.shell(script), 2, "{script}");
        for (name, contents) in files {
            assert!(here.read(name) == contents, "`{script}` changed {name}");
        }
    }
}

#[test]
fn an_earlier_output_is_replaced() {
    let here = Directory::new();
    for line in [
        "compile -S -o out.ll shader.ll",
        "compile --stop-after dce -o out.ll shader.ll",
    ] {
        here.succeeds(line);
        here.succeeds(line);
    }
}

#[test]
fn a_file_that_the_shell_opened_keeps_what_it_holds() {
    let here = Directory::new();
    let text = String::from_utf8(here.succeeds("compile shader.ll -S").output).unwrap();
    for script in [
        "echo before > log; $0 compile shader.ll -S -o /dev/stdout >> log; echo after >> log",
        "echo before > log; $0 compile shader.ll -S -o /dev/stderr 2>> log; echo after >> log",
        "echo before > log; $0 compile shader.ll -S -o /dev/fd/3 3>> log; echo after >> log",
        "(echo before; $0 compile shader.ll -S -o /dev/stdout; echo after) > log",
    ] {
        assert_eq!(here.shell(script), 0);
        assert_eq!(
            String::from_utf8(here.read("log")).unwrap(),
            format!("before\n{text}after\n"),
            "{script}"
        );
    }
}
