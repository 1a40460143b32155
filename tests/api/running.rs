//! What `run` does apart from computing: its errors, its starting pipeline file and its output.

use std::fs;

use dxil_prep::{Diagnostic, Options, RunOptions, compile, run, starting_pipeline};

const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/shaders");

fn container(source: &str) -> Vec<u8> {
    compile(source, &Options::default()).unwrap().bytes
}

/// Adds `t0[0]` to `u1[0]` until that is at least 10.
fn adder() -> Vec<u8> {
    container(include_str!("../shaders/run-add-until.ll"))
}

fn error(container: &[u8], pipeline: &str) -> Diagnostic {
    let mut options = RunOptions::default();
    options.max_steps = 5000;
    run(container, pipeline, &options)
        .unwrap_err()
        .diagnostics()[0]
        .clone()
}

fn pipeline(step: &str) -> String {
    format!(
        "{{ \"resources\": [\n{{ \"name\": \"Sum\", \"register\": \"u1\", \"values\": [1, 2] }},\n{step}\n] }}"
    )
}

#[test]
fn a_fault_in_a_resource_is_shown_where_it_is() {
    let cases = [
        (r#"{"register": "t0", "values": [1,]}"#, 33, "not JSON"),
        (
            r#"{"register": "t0", "value": [1]}"#,
            26,
            "resources[1].value: unknown field `value`",
        ),
        (
            r#"{"register": "t0", "size": 4, "size": 4}"#,
            36,
            "duplicate field `size`",
        ),
        (
            r#"{"register": "x0", "size": 4}"#,
            14,
            "resources[1].register: this is no register",
        ),
        (r#"{"size": 4}"#, 1, "no `register`"),
        (r#"{"register": "u1", "size": 4}"#, 1, "u1 is bound twice"),
        (
            r#"{"register": "t0", "format": "f8", "size": 4}"#,
            33,
            "one of f16, f32",
        ),
        (
            r#"{"register": "t0", "values": [1, -1]}"#,
            34,
            "resources[1].values[1]: this is no u32 value",
        ),
        (
            r#"{"register": "t0", "hex": "abc"}"#,
            27,
            "pairs of hexadecimal digits",
        ),
        (
            r#"{"register": "t0", "hex": "", "size": 0}"#,
            1,
            "needs one of",
        ),
        (
            r#"{"register": "t0", "channels": 5, "size": 4}"#,
            32,
            "from 1 to 4",
        ),
        (
            r#"{"register": "t0", "width": 2, "values": [1]}"#,
            1,
            "call for 8",
        ),
        (
            r#"{"register": "t0", "width": 2, "mips": 3}"#,
            1,
            "from 1 to 2",
        ),
        (r#"{"register": "t0", "size": 4000000000}"#, 1, "more than"),
        (
            r#"{"register": "t0", "width": 16384, "height": 16384, "depth": 16384}"#,
            1,
            "more than",
        ),
        (
            r#"{"register": "s0", "filter": "cubic"}"#,
            36,
            "`point` or `linear`",
        ),
        (r#"[]"#, 1, "expected an object"),
    ];
    let container = adder();
    for (entry, column, words) in cases {
        let found = error(&container, &pipeline(entry));
        let at = found.location.as_ref().map(|at| (at.line, at.column));
        assert!(
            at == Some((3, column)) && found.message.contains(words),
            "{}",
            found.render(entry)
        );
    }
}

#[test]
fn a_dispatch_that_direct3d_refuses_is_refused() {
    let cases = [
        ("", "not JSON"),
        (r#"{"groups": [65536]}"#, "to 65535"),
        (r#"{"waveSize": 12}"#, "4, 8, 16"),
    ];
    for (pipeline, words) in cases {
        assert!(
            error(&adder(), pipeline).message.contains(words),
            "{pipeline}"
        );
    }
}

#[test]
fn a_missing_binding_comes_with_the_entry_to_add() {
    let found = error(
        &adder(),
        &pipeline(r#"{"register": "t0", "space": 1, "size": 4}"#),
    );
    assert_eq!(
        (
            found.code,
            found.message.contains("t0, the shader's RawBuffer")
        ),
        ("missing-binding", true)
    );
    let entry = found
        .help
        .as_ref()
        .and_then(|help| help.strip_prefix("add ")?.strip_suffix(" to `resources`"));
    assert_eq!(
        error(&adder(), &pipeline(entry.unwrap())).code,
        "step-limit"
    );
}

#[test]
fn more_groups_than_steps_are_refused_before_the_first() {
    let pipeline = pipeline(r#"{"register": "t0", "values": [1]}"#).replacen(
        '{',
        r#"{"groups": [65535, 65535],"#,
        1,
    );
    assert!(
        error(&adder(), &pipeline)
            .message
            .starts_with("the dispatch has more groups than")
    );
}

#[test]
fn the_step_limit_holds_for_each_group_and_can_be_raised() {
    let many_groups =
        pipeline(r#"{"register": "t0", "values": [1]}"#).replacen('{', r#"{"groups": [999.0],"#, 1);
    let mut options = RunOptions::default();
    options.max_steps = 5000;
    assert!(run(&adder(), &many_groups, &options).unwrap().steps > 5000);

    let one_group = pipeline(r#"{"register": "t0", "values": [1]}"#);
    options.max_steps = run(&adder(), &one_group, &options).unwrap().steps;
    assert!(run(&adder(), &one_group, &options).is_ok());
    options.max_steps -= 1;
    assert_eq!(
        run(&adder(), &one_group, &options)
            .unwrap_err()
            .diagnostics()[0]
            .code,
        "step-limit"
    );
}

#[test]
fn values_keep_every_digit() {
    let entries = r#"{"register": "t0", "values": [10]},
        {"register": "t1", "format": "u64", "values": [18446744073709551615, "9007199254740993"]},
        {"register": "t2", "format": "f32", "values": [-0, "0x7fc00001"]}"#;
    let output = run(&adder(), &pipeline(entries), &RunOptions::default()).unwrap();
    assert_eq!(
        output.resources[2].values().collect::<Vec<_>>(),
        ["18446744073709551615", "9007199254740993"]
    );
    assert_eq!(output.resources[3].bytes, [0, 0, 0, 0x80, 1, 0, 0xc0, 0x7f]);
}

#[test]
fn the_output_is_json_or_a_table() {
    let step = r#"{"name": "\"\u001b", "register": "t0", "format": "f32", "hex": "05000000 0000807f", "counter": 2}"#;
    let saved_by_an_editor =
        format!("\u{feff}```json\n{}\n```\n", pipeline(step)).replace('\n', "\r\n");
    let output = run(&adder(), &saved_by_an_editor, &RunOptions::default()).unwrap();
    let json: serde_json::Value = serde_json::from_str(&output.to_json()).unwrap();
    let sum = r#"{"channels":1,"format":"u32","hex":"0b00000002000000","name":"Sum","register":"u1","space":0,"values":[11,2]}"#;
    assert_eq!(json["resources"][0].to_string(), sum);
    let step = &json["resources"][1];
    assert_eq!(
        (&step["name"], &step["values"][1], &step["counter"]),
        (&"\"\x1b".into(), &"inf".into(), &2.into())
    );
    let table = "Sum (u1, space0): 2 x u32\n     0:  11   2\n\"\u{fffd} (t0, space0): 2 x f32, counter 2\n     0:  7e-45    inf\n";
    assert_eq!(output.to_string(), table);
}

#[test]
fn what_needs_a_gpu_is_named() {
    assert!(
        error(
            &container(include_str!("../shaders/run-ray-query.ll")),
            "{}"
        )
        .message
        .contains("AllocateRayQuery")
    );
    assert!(
        error(&container(include_str!("../shaders/library-6-3.ll")), "{}")
            .message
            .contains("profile is `lib`")
    );
}

#[test]
fn a_starting_pipeline_binds_all_that_its_shader_needs() {
    let mut options = RunOptions::default();
    options.max_steps = 20_000;
    for entry in fs::read_dir(SHADERS).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if !(name.starts_with("run-") && name.ends_with(".json")) {
            continue;
        }
        let container = container(&fs::read_to_string(path.with_extension("ll")).unwrap());
        if let Err(error) = run(
            &container,
            &starting_pipeline(&container).unwrap(),
            &options,
        ) {
            assert_eq!(
                error.diagnostics()[0].code,
                "step-limit",
                "{}: {error}",
                path.display()
            );
        }
    }
}
