//! Help, and faults in the command line itself.

use super::*;

const COMMANDS: [&str; 10] = [
    "compile",
    "opt",
    "disassemble",
    "inspect",
    "validate",
    "sign",
    "strip",
    "root-signature",
    "run",
    "completions",
];

#[test]
fn help_and_the_manual_list_every_command_and_option() {
    let here = Directory::new();
    let manual = include_str!("../../docs/cli.md");
    let overview = here.succeeds("--help");
    for command in COMMANDS {
        assert!(
            overview.text().contains(&format!("\n  {command} ")),
            "{command}"
        );
        let help = here.succeeds(&format!("{command} --help"));
        assert_eq!(
            here.succeeds(&format!("help {command}")).text(),
            help.text()
        );
        assert!(
            help.text()
                .contains(&format!("Usage: dxil-prep {command} "))
        );
        for option in help
            .text()
            .split_whitespace()
            .filter(|word| word.starts_with("--"))
        {
            assert!(manual.contains(option), "docs/cli.md lacks {option}");
        }
    }
    assert_eq!(
        here.succeeds("--version").text(),
        concat!("dxil-prep ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn a_faulty_command_exits_with_2_and_a_remedy() {
    let here = Directory::new();
    for (line, saying) in [
        ("", "--help"),
        ("complie shader.ll", "'compile'"),
        ("shader.ll", "dxil-prep compile shader.ll"),
        ("compile", "<INPUT>"),
        ("compile shader.ll", "give -o FILE"),
        (
            "compile shader.ll -o",
            "a value is required for '--output <FILE>'",
        ),
        (
            "compile shader.ll -o --no-validate",
            "a value is required for '--output <FILE>'",
        ),
        (
            "compile shader.ll --no-validate=1 -o out",
            "unexpected value '1'",
        ),
        ("compile shader.ll --emti ll", "'--emit'"),
        ("compile shader.ll --emit spirv", "container, bc, ll"),
        (
            "compile shader.ll -S --validator-version one",
            "a version such as 1.8",
        ),
        (
            "compile shader.ll --emit bc --stop-after dce -o out",
            "write text",
        ),
        ("compile shader.ll faulty.ll -o out", "--out-dir"),
        (
            "compile shader.ll ./shader.ll --out-dir .",
            "would both be written to shader.dxil",
        ),
        (
            "compile shader.ll -o ./shader.ll",
            "would replace the input",
        ),
        (
            "compile shader.ll --emit ll --out-dir .",
            "would replace the input",
        ),
        (
            "opt --passes dxil-prepar shader.ll",
            "did you mean `dxil-prepare`?",
        ),
        ("opt shader.ll faulty.ll", "unexpected argument 'faulty.ll'"),
        ("sign shader.ll", "--output <FILE>"),
    ] {
        let run = here.fails(line, 2, saying);
        assert!(
            run.errors.starts_with("dxil-prep: error: ") && run.errors.contains("\n  help: "),
            "{}",
            run.errors
        );
    }
    assert_eq!(here.list("."), ["faulty.ll", "shader.ll"]);
    assert_eq!(here.read("shader.ll"), SHADER.as_bytes());
}

#[test]
fn completions_know_the_options() {
    let here = Directory::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            here.succeeds(&format!("completions {shell}"))
                .text()
                .contains("stop-after"),
            "{shell}"
        );
    }
}
