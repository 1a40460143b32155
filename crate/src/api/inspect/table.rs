//! An inspection as the command line prints it.

use std::fmt::{self, Display, Formatter};

use super::{Binding, Element, Inspection};
use container::{LibraryFunction, list, numbers, range};

/// A cell wider than this does not widen its column.
const WIDEST_COLUMN: usize = 48;

/// Rows under a heading, each column as wide as its cells. Nothing is printed if there are none.
fn table(out: &mut String, heading: &str, rows: &[Vec<String>]) {
    if rows.is_empty() {
        return;
    }
    let heading: Vec<String> = heading.split_terminator(';').map(String::from).collect();
    let lines = || {
        Some(&heading)
            .filter(|heading| !heading.is_empty())
            .into_iter()
            .chain(rows)
    };
    let width = |column: usize| {
        lines()
            .map(|row| row[column].chars().count())
            .filter(|&width| width <= WIDEST_COLUMN)
            .max()
    };
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|column| width(column).unwrap_or(0))
        .collect();
    if !out.is_empty() {
        out.push('\n');
    }
    for row in lines() {
        let line: String = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("{cell:width$}  "))
            .collect();
        // Names come from the file, and must not drive the user's terminal.
        out.extend(
            line.trim_end()
                .chars()
                .map(|c| if c.is_control() { '\u{fffd}' } else { c }),
        );
        out.push('\n');
    }
}

fn or_dash(value: Option<u32>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn element_row(element: &Element) -> Vec<String> {
    let ty = format!("{} x {}", element.component_type, element.columns);
    let (semantic, interpolation) = (element.semantic.clone(), element.interpolation.into());
    let [row, column, stream] = [element.row, element.column, Some(element.stream)].map(or_dash);
    vec![
        semantic,
        numbers(&element.indices),
        ty,
        row,
        column,
        stream,
        interpolation,
    ]
}

fn binding_row(binding: &Binding) -> Vec<String> {
    let mut details: Vec<String> = binding
        .component_type
        .map(String::from)
        .into_iter()
        .collect();
    details.extend(binding.size.map(|size| format!("{size} bytes")));
    details.extend(binding.has_counter.then(|| "counter".into()));
    vec![
        if binding.name.is_empty() {
            "-".into()
        } else {
            binding.name.clone()
        },
        binding.class.into(),
        binding.kind.into(),
        binding.register.clone().unwrap_or("unbound".into()),
        or_dash(binding.register.as_ref().map(|_| binding.space)),
        binding
            .count
            .map_or("unbounded".into(), |count| count.to_string()),
        details.join(", "),
    ]
}

fn function_row(function: &LibraryFunction) -> Vec<String> {
    vec![
        function.name.clone(),
        function.stage.into(),
        function.shader_model.clone(),
        list(&function.resources),
    ]
}

impl Inspection {
    fn summary(&self) -> Vec<Vec<String>> {
        let format = match self.format {
            "dxil" => "DXIL container",
            "bitcode" => "DXIL bitcode without a container",
            "root-signature" => "root signature container",
            "dxbc" => "DXBC container, the format before DXIL",
            _ => "container without a program",
        };
        let entry = self
            .entries
            .first()
            .filter(|_| self.stage != Some("library"));
        let lines = [
            ("Format", Some(format!("{format}, {} bytes", self.size))),
            (
                "Digest",
                self.digest
                    .as_ref()
                    .map(|digest| format!("{digest} ({})", self.digest_state)),
            ),
            ("Stage", self.stage.map(String::from)),
            ("Shader model", self.shader_model.clone()),
            ("DXIL version", self.dxil_version.clone()),
            ("Validator version", self.validator_version.clone()),
            ("Entry", entry.map(|entry| entry.name.clone())),
            (
                "Threads",
                entry
                    .and_then(|entry| entry.threads)
                    .map(|threads| numbers(&threads)),
            ),
            (
                "Wave size",
                entry.and_then(|entry| entry.wave_size).map(range),
            ),
            (
                "Flags",
                (!self.flags.is_empty()).then(|| self.flags.join(", ")),
            ),
            ("Metadata not read", self.unread.clone()),
        ];
        lines
            .into_iter()
            .filter_map(|(label, value)| Some(vec![label.into(), value?]))
            .collect()
    }
}

impl Display for Inspection {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let mut out = String::new();
        table(&mut out, "", &self.summary());
        let parts = self.parts.iter().map(|part| {
            vec![
                part.name.clone(),
                part.offset.to_string(),
                part.size.to_string(),
                part.description.into(),
            ]
        });
        table(
            &mut out,
            "Part;Offset;Size;Holds",
            &parts.collect::<Vec<_>>(),
        );
        let bindings: Vec<_> = self.bindings.iter().map(binding_row).collect();
        table(
            &mut out,
            "Binding;Class;Kind;Register;Space;Count;Holds",
            &bindings,
        );
        for entry in &self.entries {
            let owner = if self.stage == Some("library") {
                format!(" of {}", entry.name)
            } else {
                String::new()
            };
            let third = if entry.stage == "mesh" {
                "Primitive output"
            } else {
                "Patch constant"
            };
            for (label, elements) in [
                ("Input", &entry.inputs),
                ("Output", &entry.outputs),
                (third, &entry.patch_or_primitive),
            ] {
                let heading = format!(
                    "{label}{};Index;Type;Row;Column;Stream;Interpolation",
                    owner.replace(';', ",")
                );
                table(
                    &mut out,
                    &heading,
                    &elements.iter().map(element_row).collect::<Vec<_>>(),
                );
            }
        }
        table(
            &mut out,
            "Function;Stage;From model;Resources",
            &self.functions.iter().map(function_row).collect::<Vec<_>>(),
        );
        if let (Some(text), Some(version)) = (&self.root_signature, self.root_signature_version) {
            out += &format!("\nRoot signature {version}\n{text}\n");
        }
        formatter.write_str(&out)
    }
}
