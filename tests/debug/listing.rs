//! Reads places and variables from the text of DXC's disassembler.

use std::collections::HashMap;
use std::iter::successors;

pub struct Listing<'a> {
    text: &'a str,
    /// What follows `!1 = ` or `%1 = `.
    definitions: HashMap<&'a str, &'a str>,
}

pub struct Store {
    place: String,
    /// By a name such as `v` or `v@32`.
    variables: HashMap<String, String>,
}

fn between<'a>(text: &'a str, start: &str, ends: &[char]) -> Option<&'a str> {
    text.split_once(start)?.1.split(ends).next()
}

impl<'a> Listing<'a> {
    pub fn new(text: &'a str) -> Listing<'a> {
        let pairs = text
            .lines()
            .filter_map(|line| line.trim().split_once(" = "));
        Listing {
            text,
            definitions: pairs.collect(),
        }
    }

    fn field(&self, node: &str, label: &str) -> Option<&'a str> {
        between(
            self.definitions.get(node)?,
            &format!("{label}: "),
            &[',', ')'],
        )
    }

    /// `inner.hlsli:3 < outer.hlsl:9`
    fn place(&self, location: &'a str) -> Option<String> {
        let frame = |location| {
            let file = self.field(self.field(location, "scope")?, "file")?;
            let name = self.field(file, "filename")?.trim_matches('"');
            let name = name.rsplit('/').next()?;
            Some(format!("{name}:{}", self.field(location, "line")?))
        };
        let chain = successors(Some(location), |location| self.field(location, "inlinedAt"));
        Some(chain.map(frame).collect::<Option<Vec<_>>>()?.join(" < "))
    }

    /// A record's variable, and its value as an operand with its type.
    fn record(line: &str) -> Option<(String, &str)> {
        let name = between(line, "; var:\"", &['"'])?;
        let piece = between(line, "DW_OP_bit_piece, ", &[',']);
        let key = piece.map_or(name.into(), |offset| format!("{name}@{offset}"));
        Some((key, between(line, "(metadata ", &[','])?))
    }

    fn value(&self, operand: &str, stored: &[&str]) -> String {
        let bare = operand.rsplit(' ').next().unwrap_or_default();
        match self.definitions.get(bare) {
            _ if bare.starts_with('!') => "?".into(),
            None => bare.parse::<f64>().map_or(bare.into(), |it| it.to_string()),
            Some(_) if stored.contains(&operand) => "stored".into(),
            Some(definition) => definition.split(' ').next().unwrap_or_default().into(),
        }
    }

    pub fn stores(&self) -> Vec<Store> {
        let mut operands = HashMap::new();
        let mut stores = Vec::new();
        for line in self.text.lines() {
            operands.extend(Self::record(line));
            if ![
                "call void @dx.op.bufferStore",
                "call void @dx.op.rawBufferStore",
                "call void @dx.op.storeOutput",
            ]
            .iter()
            .any(|call| line.contains(call))
            {
                continue;
            }
            let stored: Vec<&str> = line.split([',', ')']).skip(4).map(str::trim).collect();
            let location = between(line, "!dbg ", &[',', ' ']);
            let value =
                |(key, operand): (&String, &&str)| (key.clone(), self.value(operand, &stored));
            stores.push(Store {
                place: location
                    .and_then(|it| self.place(it))
                    .unwrap_or("nowhere".into()),
                variables: operands.iter().map(value).collect(),
            });
        }
        stores
    }
}

impl Store {
    /// The store in the form of a `STORE:` line, with the variables that `expected` names.
    pub fn describe(&self, expected: &str) -> String {
        let Some((_, named)) = expected.split_once(" with ") else {
            return self.place.clone();
        };
        let state = |claim: &str| {
            let (name, _) = claim.split_once('=').unwrap_or((claim, ""));
            format!(
                "{name}={}",
                self.variables.get(name).map_or("?", String::as_str)
            )
        };
        let states: Vec<String> = named.split(' ').map(state).collect();
        format!("{} with {}", self.place, states.join(" "))
    }
}
