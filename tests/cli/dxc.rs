//! The command line in DXC's form.

use crate::Directory;
use crate::hlsl::project;

const WITH_ROOT_SIGNATURE: &str = "#define RS \"UAV(u0)\"
RWStructuredBuffer<int> N;
[numthreads(1, 1, 1)] void main() { N[0] = 1; }";
const TRUNCATING: &str = "float2 main(float4 c : C) : SV_Target { return c; }";

#[track_caller]
fn container(here: &Directory, words: &str) -> Vec<u8> {
    here.succeeds(&format!("dxc {words} -Fo -")).output
}

#[track_caller]
fn listing(here: &Directory, words: &str) -> String {
    here.succeeds(&format!("dxc {words}")).text().into()
}

#[test]
fn every_spelling_gives_the_bytes_of_compile() {
    let here = project();
    here.write("flags.txt", "# Flags\r\n/T \"cs_6_2\"\r\n@more.txt");
    here.write("more.txt", "-Emain 'scale.hlsl'");
    let expected = here.succeeds("compile scale.hlsl -T cs_6_2 -o -").output;
    for words in [
        "-T cs_6_2 -E main scale.hlsl",
        "scale.hlsl /Tcs_6_2 /Emain /O3 /Zpc /nologo /DUNUSED=a/b.hlsl /I/no/such -HV2021",
        "-Tcs_6_2 scale.hlsl -validator-version 1.8 -pack_prefix_stable -denorm any -Od -O3",
        "-T cs_6_2 scale.hlsl -Wall -Wno-such -Ges -Qstrip_debug -fdiagnostics-format=msvc",
        "@flags.txt",
    ] {
        assert_eq!(container(&here, words), expected, "{words}");
    }
}

#[cfg(unix)]
#[test]
fn the_program_may_be_named_dxc_and_paths_may_be_absolute() {
    let here = project();
    let program = here.0.join("dxc");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_dxil-prep"), &program).unwrap();
    let status = std::process::Command::new(program)
        .args(["/T", "cs_6_0"])
        .arg(here.0.join("scale.hlsl"))
        .arg(format!("/Fo{}", here.0.join("out.dxil").display()))
        .status();
    assert!(status.unwrap().success());
    assert_eq!(
        here.read("out.dxil"),
        container(&here, "-T cs_6_0 scale.hlsl")
    );
    for lost in ["/Data/lost.hlsl", "/Input/lost.hlsl", "/Work/lost"] {
        here.fails(
            &format!("dxc -T cs_6_0 {lost}"),
            1,
            &format!("{lost}: error: cannot read"),
        );
    }
}

#[test]
fn the_disassembly_is_printed_if_no_output_is_named() {
    let here = project();
    let printed = listing(&here, "-T cs_6_0 scale.hlsl");
    assert_eq!(
        listing(&here, "-T cs_6_0 scale.hlsl -Fo out.dxil -Fc out.ll"),
        ""
    );
    assert_eq!(here.read_text("out.ll"), printed);
    assert_eq!(here.succeeds("disassemble out.dxil").text(), printed);
}

#[test]
fn a_header_holds_the_container() {
    let here = project();
    here.succeeds("dxc -T cs_6_0 scale.hlsl -Fh out.h -Fo out.dxil");
    let header = here.read_text("out.h");
    let (comment, array) = header
        .split_once("\r\n#endif\r\n\r\nconst unsigned char g_main[] = {\r\n")
        .unwrap();
    assert!(comment.starts_with("#if 0\r\n") && comment.contains("define void @main"));
    assert!(array.starts_with("  0x44, 0x58, 0x42, 0x43, "));
    let numbers = array.strip_suffix("\r\n};\r\n").unwrap().split(',');
    let bytes: Vec<u8> = numbers
        .map(|number| u8::from_str_radix(&number.trim()[2..], 16).unwrap())
        .collect();
    assert_eq!(bytes, here.read("out.dxil"));
    assert!(listing(&here, "-T cs_6_0 scale.hlsl -Fh - -Vn kScale").contains("char kScale[]"));
}

#[test]
fn preprocessed_text_compiles_to_the_same_bytes() {
    let here = project();
    here.succeeds("dxc -P scale.hlsl");
    here.succeeds("dxc -P fxc.i scale.hlsl");
    here.succeeds("dxc scale.hlsl -P -Fi named.i");
    let expected = container(&here, "-T cs_6_0 scale.hlsl");
    here.write("factor.h", "#error it is not read again");
    for name in ["scale.i", "fxc.i", "named.i"] {
        assert_eq!(container(&here, &format!("-T cs_6_0 {name}")), expected);
    }
}

#[test]
fn dependencies_are_a_make_rule() {
    let here = project();
    let rule = |target| format!("{target}: scale.hlsl \\\n factor.h\n");
    assert_eq!(
        listing(&here, "-T cs_6_0 scale.hlsl -M"),
        rule("scale.hlsl")
    );
    assert_eq!(
        listing(&here, "-T cs_6_0 scale.hlsl -M -Fo out.dxil"),
        rule("out.dxil")
    );
    assert_eq!(listing(&here, "-T cs_6_0 scale.hlsl -MD"), "");
    assert_eq!(here.read_text("scale.d"), rule("scale.hlsl"));
    assert!(!here.has("out.dxil"));
    here.succeeds("dxc -T cs_6_0 scale.hlsl -MD -MF out.d -Fo out.dxil");
    assert_eq!(here.read_text("out.d"), rule("out.dxil"));
    here.succeeds("validate out.dxil");
}

#[test]
fn warnings_can_be_hidden_fatal_or_sent_to_a_file() {
    let here = Directory::new();
    here.write("a.hlsl", TRUNCATING);
    let line = |flags| format!("dxc -T ps_6_0 a.hlsl -Fo a.dxil {flags}");
    for flags in ["-WX", "-Werror", "-Werror=conversion"] {
        here.fails(&line(flags), 1, "a.hlsl:1:48: error");
    }
    assert_eq!(here.fails(&line("-WX -Fe log"), 1, "").errors, "");
    assert!(here.read_text("log").starts_with("a.hlsl:1:48: error"));
    assert!(!here.has("a.dxil"));

    for flags in ["", "-WX -Wno-error=conversion"] {
        assert!(
            here.succeeds(&line(flags))
                .errors
                .starts_with("a.hlsl:1:48: warning")
        );
    }
    for flags in [
        "-no-warnings -WX",
        "-WX -Wno-conversion",
        "-Wno-truncation -Fe log",
    ] {
        assert_eq!(here.succeeds(&line(flags)).errors, "");
    }
    assert_eq!(here.read_text("log"), "");
}

#[test]
fn a_root_signature_goes_in_the_container_or_beside_it() {
    let here = Directory::new();
    here.write("a.hlsl", WITH_ROOT_SIGNATURE);
    let alone = |version| {
        here.pipe(
            b"UAV(u0)",
            &format!("root-signature - -o - --root-signature-version {version}"),
        )
        .output
    };
    assert_eq!(
        container(&here, "a.hlsl -T rootsig_1_1 -E RS"),
        alone("1.1")
    );
    assert_eq!(
        container(&here, "a.hlsl -T rootsig_1_0 -E RS"),
        alone("1.0")
    );
    assert!(listing(&here, "a.hlsl -T rootsig_1_1 -E RS -Fh -").contains("char g_RS[]"));

    let with = "a.hlsl -T cs_6_0 -rootsig-define RS";
    let plain = container(&here, "a.hlsl -T cs_6_0");
    assert_ne!(container(&here, with), plain);
    assert_eq!(
        container(&here, "a.hlsl -T cs_6_0 -rootsig-define NONE -WX"),
        plain
    );
    here.fails(
        "dxc a.hlsl -T rootsig_1_1 -E NONE",
        1,
        "`NONE` is not defined",
    );
    assert_eq!(
        container(&here, &format!("{with} -Qstrip_rootsignature -Frs a.rs")),
        plain
    );
    assert_eq!(here.read("a.rs"), alone("1.1"));
    let extract = format!("{with} -extractrootsignature -force-rootsig-ver rootsig_1_0");
    assert_eq!(container(&here, &extract), alone("1.0"));

    here.fails(
        "dxc a.hlsl -T cs_6_0 -Fo a.dxil -Frs b.rs",
        1,
        "has no root signature",
    );
    assert!(!here.has("a.dxil"));
}

#[test]
fn flags_reach_the_shaders_metadata() {
    let here = Directory::new();
    here.write(
        "a.hlsl",
        "float main(float c : C) : SV_Target { return c * 3; }",
    );
    let text = |flags| listing(&here, &format!("-T ps_6_2 a.hlsl {flags}"));
    for (flags, part) in [
        ("-Od", "!{i32 0, i64 1}"),
        ("-all-resources-bound", "!{i32 0, i64 256}"),
        ("-denorm ftz", "\"fp32-denorm-mode\"=\"ftz\""),
        ("-validator-version 1.6", "!{i32 1, i32 6}"),
        ("-Gis", "fmul float"),
    ] {
        assert!(text(flags).contains(part), "{flags}: {}", text(flags));
        assert!(!text("-O0").contains(part), "{flags}");
    }
    assert_eq!(container(&here, "-T ps_6_0 a.hlsl -Vd")[4..20], [0; 16]);
    assert_eq!(
        container(&here, "-T ps_5_1 a.hlsl"),
        container(&here, "-T ps_6_0 a.hlsl")
    );
    here.fails(
        "dxc -T ps_6_0 a.hlsl -denorm ftz",
        1,
        "needs shader model 6.2",
    );
}

#[test]
fn flags_choose_what_a_library_offers() {
    let here = Directory::new();
    here.write(
        "a.hlsl",
        r#"int plain() { return 1; } export int marked() { return 2; }
           [shader("raygeneration")] void rays() {}"#,
    );
    let offered = |flags| {
        let text = listing(&here, &format!("-T lib_6_3 a.hlsl {flags}"));
        let definitions = text.lines().filter(|line| line.starts_with("define"));
        let mut names: Vec<&str> = definitions
            .filter_map(|line| line.split(['?', '@']).nth(2))
            .collect();
        names.sort_unstable();
        names.join(" ")
    };
    assert_eq!(offered(""), "marked rays");
    assert_eq!(offered("-default-linkage external"), "marked plain rays");
    assert_eq!(offered("-export-shaders-only"), "rays");
    assert_eq!(offered("-exports a,b=rays;marked"), "a b marked");
}

#[test]
fn what_is_not_honoured_is_refused() {
    let here = project();
    here.write("loop.txt", "@loop.txt");
    for (flags, saying) in [
        ("-spirv", "writes only DXIL"),
        ("-fvk-b-shift 0 0", "writes only DXIL"),
        ("/Qpdb_in_private", "private data"),
        ("-Fdout.pdb", "debug information"),
        ("-flegacy-resource-reservation", "is not supported"),
        ("-T cs_6_9", "-T cs_6_8"),
        ("-T cs_5_0", "-T cs_6_0"),
        ("-T lib_6_1", "-T lib_6_3"),
        ("-T node_6_8", "work graphs"),
        ("-T compute", "is no profile"),
        ("-HV 2020", "`2020` is no value of -HV"),
        ("-O4", "`4` is no value of -O"),
        ("-pack-optimised", "did you mean -pack-optimized?"),
        ("-Zpr -Zpc", "contradict"),
        ("-exports main", "only a library"),
        ("other.hlsl", "both scale.hlsl and other.hlsl"),
        ("-Fc out.dxil", "two outputs"),
        ("-P", "-Fi"),
        ("-E", "-E needs a value"),
    ] {
        here.fails(
            &format!("dxc -T cs_6_0 scale.hlsl -Fo out.dxil {flags}"),
            2,
            saying,
        );
    }
    here.fails("dxc @loop.txt", 1, "[limit]");
    here.fails("dxc", 2, "no input");
    assert!(!here.has("out.dxil"));
}

#[test]
fn remedies_name_dxcs_flags() {
    let here = project();
    here.fails("dxc -T cs_6_0 -E mian scale.hlsl", 1, "-E main");
    here.fails(
        "--error-format json dxc -T cs_6_0 -E mian scale.hlsl",
        1,
        "-E main\"",
    );
}

#[test]
fn the_manual_names_every_flag_of_the_help() {
    let manual = include_str!("../../docs/dxc.md");
    let help = listing(&Directory::new(), "-help");
    let flags: Vec<&str> = help
        .lines()
        .filter(|line| line.starts_with("  -"))
        .collect();
    assert!(flags.len() > 40);
    for line in flags {
        let flag = line
            .split_whitespace()
            .next()
            .unwrap()
            .trim_end_matches("CHOICE");
        assert!(manual.contains(&format!("`{flag}")), "{flag}");
    }
}
