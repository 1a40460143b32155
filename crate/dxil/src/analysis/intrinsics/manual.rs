//! Keeps the list of signatures in docs/input.md in step with the table.

use std::{env, fs};

use super::table::Intrinsic;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/input.md");
const START: &str = "<!-- signatures: start -->\n";
const END: &str = "<!-- signatures: end -->";

/// A table with a row for each signature, and in it the intrinsics that share it.
fn listing() -> String {
    let mut rows: Vec<(String, Vec<String>)> = Vec::new();
    for intrinsic in Intrinsic::all() {
        let signature = intrinsic.signature().to_string();
        let name = format!("`{}`", intrinsic.name());
        match rows.iter_mut().find(|(known, _)| *known == signature) {
            Some((_, names)) => names.push(name),
            None => rows.push((signature, vec![name])),
        }
    }
    let mut table = String::from("\n| Intrinsics | Signature |\n|---|---|\n");
    for (signature, names) in rows {
        table += &format!("| {} | `{signature}` |\n", names.join(" "));
    }
    table + "\n"
}

#[test]
fn the_manual_lists_every_signature() {
    let page = fs::read_to_string(PAGE).unwrap();
    let (before, rest) = page.split_once(START).expect("the page has a start marker");
    let (listed, after) = rest.split_once(END).expect("the page has an end marker");
    let listing = listing();
    if env::var_os("BLESS").is_some() {
        fs::write(PAGE, format!("{before}{START}{listing}{END}{after}")).unwrap();
    } else {
        assert!(
            listed == listing,
            "docs/input.md is stale: run this test with BLESS=1"
        );
    }
}
