//! Debug information and stripping: which parts and files each flag gives.

use container::Container;

use crate::Directory;

const SOURCE: &str = "// a secret
#include \"root.hlsli\"
[RootSignature(\"UAV(u0)\")] [numthreads(1, 1, 1)]
void main() { float x = Out[0] * SCALE; Out[1] = root_of(x); }
";
const INCLUDED: &str =
    "RWStructuredBuffer<float> Out;\nfloat root_of(float y) { return sqrt(y); }\n";
const DXC: &str = "dxc -T cs_6_0 -D SCALE=3 a.hlsl";

fn project() -> Directory {
    let here = Directory::new();
    here.write("a.hlsl", SOURCE);
    here.write("root.hlsli", INCLUDED);
    here
}

fn part(container: &[u8], code: &[u8; 4]) -> Option<Vec<u8>> {
    let found = Container::read(container).unwrap().part(*code);
    found.map(|part| part.data.to_vec())
}

fn debug_name(bytes: &[u8]) -> Option<String> {
    container::debug::debug_name(&Container::read(bytes).unwrap())
}

fn hashed_name(bytes: &[u8]) -> String {
    container::hex(&part(bytes, b"HASH").unwrap()[4..]) + ".pdb"
}

fn compiled(here: &Directory, flags: &str) -> Vec<u8> {
    here.succeeds(&format!("{DXC} -Fo a.dxil {flags}"));
    let container = here.read("a.dxil");
    dxil_prep::validate(&container).unwrap();
    container
}

#[test]
fn sources_are_in_a_container_only_when_asked_for() {
    let here = project();
    let plain = compiled(&here, "");
    for (flags, has_sources, has_name) in [
        ("", false, false),
        ("-Qstrip_debug", false, false),
        ("-Zi -Qembed_debug", true, true),
        ("-Zi -no-warnings", true, true),
        ("-Zi -Fd a.pdb", false, true),
        ("-Zi -Fd a.pdb -Qembed_debug", true, true),
        ("-Zi -Qstrip_debug", false, true),
        ("-Zi -Qembed_debug -Qstrip_debug", false, true),
        ("-Zs", false, true),
    ] {
        let container = compiled(&here, flags);
        let text = dxil_prep::disassemble(&container).unwrap();
        let found = ["a secret", "root.hlsli", "sqrt(y)", "SCALE=3"].map(|it| text.contains(it));
        assert_eq!(found, [has_sources; 4], "{flags}");
        assert_eq!(part(&container, b"ILDB").is_some(), has_sources, "{flags}");
        assert_eq!(debug_name(&container).is_some(), has_name, "{flags}");
        assert_eq!(part(&container, b"DXIL"), part(&plain, b"DXIL"), "{flags}");
    }
    let run = here.pipe(b"", &format!("{DXC} -Zi -Fo a.dxil"));
    assert_eq!(run.status, 0);
    assert!(run.errors.contains("-Qembed_debug"), "{}", run.errors);
}

#[test]
fn a_pdb_has_its_own_name_or_that_of_the_hash() {
    let here = project();
    let named = compiled(&here, "-Zi -Fd own.pdb");
    assert_eq!(debug_name(&named).unwrap(), "own.pdb");
    assert!(
        here.read("own.pdb")
            .starts_with(b"Microsoft C/C++ MSF 7.00")
    );

    here.write("symbols/other", "");
    let hashed = compiled(&here, "-Zi -Fd symbols/");
    assert_eq!(debug_name(&hashed).unwrap(), hashed_name(&hashed));
    assert!(here.has(&format!("symbols/{}", hashed_name(&hashed))));

    let of_source = compiled(&here, "-Zi -Zss -Fd symbols/");
    assert_eq!(part(&of_source, b"HASH").unwrap()[0], 1);
    assert_eq!(debug_name(&of_source).unwrap(), hashed_name(&of_source));
    here.write("a.hlsl", SOURCE.replace("secret", "remark"));
    assert_eq!(compiled(&here, "-Zi -Fd symbols/"), hashed);
    assert_ne!(
        hashed_name(&compiled(&here, "-Zi -Zss -Fd symbols/")),
        hashed_name(&of_source)
    );
}

#[test]
fn flags_without_debug_information_are_refused() {
    let here = project();
    for (flags, saying) in [
        ("-Fd a.pdb", "-Fd needs debug information"),
        ("-Qembed_debug", "give -Zi"),
        ("-Zs -Qembed_debug", "give -Zi"),
        ("-Zss", "give -Zi"),
        ("-Zi -Zs", "contradict"),
        ("-Zi -Fd root.hlsli", "root.hlsli"),
    ] {
        here.fails(&format!("{DXC} -Fo a.dxil {flags}"), 2, saying);
    }
    assert!(!here.has("a.dxil"));
}

#[test]
fn strip_takes_parts_out_and_keeps_the_signature() {
    let here = project();
    let expected = compiled(&here, "-Zi -Qstrip_debug -Qstrip_rootsignature");
    compiled(&here, "-Zi -Qembed_debug");
    here.succeeds("strip a.dxil --parts debug,root-signature -o b.dxil");
    assert_eq!(here.read("b.dxil"), expected);
    assert_eq!(part(&expected, b"RTS0"), None);

    here.succeeds(&format!("{DXC} -Vd -Zi -Qembed_debug -Fo unsigned.dxil"));
    here.succeeds("strip unsigned.dxil -o b.dxil");
    assert_eq!(part(&here.read("b.dxil"), b"ILDB"), None);
    assert_eq!(here.read("b.dxil")[4..20], [0; 16]);
    here.fails("strip a.dxil --parts names -o b.dxil", 2, "root-signature");
}

#[test]
fn a_patch_keeps_debug_information_and_its_name() {
    let here = project();
    let original = compiled(&here, "-Zi -Qembed_debug -Fd own.pdb");
    let text = dxil_prep::disassemble(&original).unwrap();
    let compile = |text: &str| dxil_prep::compile(text, &Default::default()).unwrap().bytes;
    assert_eq!(part(&compile(&text), b"ILDB"), part(&original, b"ILDB"));

    assert!(text.contains("3.000000e+00"));
    let edited = text.replace("3.000000e+00", "7.000000e+00");
    let patched = compile(&edited);
    assert_eq!(dxil_prep::disassemble(&patched).unwrap(), edited);
    assert_eq!(debug_name(&patched).unwrap(), "own.pdb");
}

#[test]
fn the_debug_part_of_another_program_is_not_taken_for_the_program() {
    let here = project();
    let stale = part(&compiled(&here, "-Zi -Qembed_debug"), b"ILDB").unwrap();
    for (old, new, sign) in [
        ("* SCALE", "* 11", "1.100000e+01"),
        ("(1, 1, 1)", "(77, 1, 1)", "i32 77"),
    ] {
        here.write("a.hlsl", SOURCE.replace(old, new));
        let other = compiled(&here, "-Zi -Qembed_debug");
        let parts = Container::read(&other).unwrap().parts.into_iter();
        let swap = |(code, part): (_, container::Region)| {
            (
                code,
                if code == *b"ILDB" {
                    stale.clone()
                } else {
                    part.data.to_vec()
                },
            )
        };
        let mixed = container::assemble(&parts.map(swap).collect::<Vec<_>>());
        let text = dxil_prep::disassemble(&mixed).unwrap();
        assert!(
            text.contains(sign) && !text.contains("!DILocation"),
            "{text}"
        );
    }
}

#[test]
fn faulty_debug_nodes_are_errors_at_their_lines() {
    let here = project();
    let text = dxil_prep::disassemble(&compiled(&here, "-Zi -Qembed_debug")).unwrap();
    for (old, new, saying) in [
        (
            "!DIBasicType(",
            "!DIBasicType(color: 1, ",
            "has no field `color`",
        ),
        (
            "!DIBasicType(",
            "!DIFancyType(",
            "no debug node of LLVM 3.7",
        ),
        (
            "DW_ATE_float",
            "DW_ATE_fancy",
            "a keyword of LLVM 3.7 for `encoding`",
        ),
        ("tag: DW_TAG_auto_variable, ", "", "needs the field `tag`"),
        (
            "!DIExpression()",
            "!DIExpression(DW_OP_plus)",
            "DW_OP_plus N",
        ),
    ] {
        let edited = text.replacen(old, new, 1);
        let differs = |(before, after): (&str, &str)| before != after;
        let line = text.lines().zip(edited.lines()).position(differs).unwrap() + 1;
        here.write("edited.ll", edited);
        here.fails("compile edited.ll -o b.dxil", 1, saying);
        here.fails(
            "compile edited.ll -o b.dxil",
            1,
            &format!("edited.ll:{line}:"),
        );
    }
}

#[test]
fn text_after_each_pass_compiles_to_the_same_container() {
    let mut options = dxil_prep::Options::default();
    options.profile = Some("cs_6_0".into());
    options.debug = true;
    let source = include_str!("../debug/locals.hlsl");
    let straight = dxil_prep::compile(source, &options).unwrap().bytes;
    let mut compilation = dxil_prep::Compilation::new(source, &options).unwrap();
    while let Some(pass) = compilation.step().unwrap() {
        let resumed = dxil_prep::compile(&compilation.text(), &Default::default()).unwrap();
        assert!(resumed.bytes == straight, "after {}", pass.name);
    }
}

#[test]
fn no_damage_to_the_debug_part_stops_disassembly() {
    let container = compiled(&project(), "-Zi -Qembed_debug");
    let part = Container::read(&container).unwrap().part(*b"ILDB").unwrap();
    for offset in (part.offset..part.offset + part.data.len()).step_by(5) {
        let mut damaged = container.clone();
        damaged[offset] ^= 1 << (offset % 8);
        let text = dxil_prep::disassemble(&damaged).unwrap();
        assert!(text.contains("3.000000e+00"), "byte {offset}");
        if let Ok(output) = dxil_prep::compile(&text, &Default::default()) {
            dxil_prep::validate(&output.bytes).unwrap();
        }
    }
}

#[test]
fn the_type_of_a_variable_takes_no_name_from_the_program() {
    let here = project();
    let source = "struct S { float4 v; }; cbuffer C { S s; }; RWBuffer<float> Out;
        float first(S given) { return given.v.x; }
        [numthreads(1, 1, 1)] void main() { Out[0] = first(s); }";
    here.write("a.hlsl", source);
    let [plain, debug] = ["", "-Zi -Qembed_debug"].map(|flags| compiled(&here, flags));
    assert_eq!(part(&debug, b"DXIL"), part(&plain, b"DXIL"));
    assert_eq!(part(&debug, b"STAT"), part(&plain, b"STAT"));
}
