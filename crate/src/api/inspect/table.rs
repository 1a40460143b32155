//! An inspection as the command line prints it.

use std::fmt::{self, Display, Formatter};
use std::io::Write;

use container::{LibraryFunction, list, numbers, range};
use tabwriter::TabWriter;

use super::data::{Binding, Element, EntryPoint, Inspection, Member, Part};

/// The characters at which a name is cut off, so that one long name cannot widen every row.
const WIDEST_COLUMN: usize = 256;

/// Appends rows under a heading, which may be empty. Nothing is appended if there are no rows.
/// A tab ends each cell but the last.
fn table(out: &mut String, heading: &[&str], rows: &[Vec<String>]) {
    if rows.is_empty() {
        return;
    }
    if !out.is_empty() {
        out.push('\n');
    }
    add_row(out, heading);
    for row in rows {
        add_row(out, row);
    }
}

fn add_row(out: &mut String, cells: &[impl AsRef<str>]) {
    let Some((last, others)) = cells.split_last() else {
        return;
    };
    for cell in others {
        let mut characters = printable(cell.as_ref());
        out.extend(characters.by_ref().take(WIDEST_COLUMN));
        out.push_str(if characters.next().is_some() {
            "...\t"
        } else {
            "\t"
        });
    }
    out.extend(printable(last.as_ref()));
    out.push('\n');
}

/// Names come from the file, and must not drive the user's terminal.
fn printable(cell: &str) -> impl Iterator<Item = char> {
    cell.chars()
        .map(|c| if c.is_control() { '\u{fffd}' } else { c })
}

/// Writes text with its tabs turned into aligned columns.
fn write_aligned(formatter: &mut Formatter, text: &str) -> fmt::Result {
    let mut aligner = TabWriter::new(Vec::new()).minwidth(0);
    aligner.write_all(text.as_bytes()).or(Err(fmt::Error))?;
    let aligned = aligner.into_inner().or(Err(fmt::Error))?;
    for line in String::from_utf8_lossy(&aligned).lines() {
        writeln!(formatter, "{}", line.trim_end())?;
    }
    Ok(())
}

fn or_dash(value: Option<u32>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn part_row(part: &Part) -> Vec<String> {
    vec![
        part.name.clone(),
        part.offset.to_string(),
        part.size.to_string(),
        part.description.into(),
    ]
}

fn element_row(element: &Element) -> Vec<String> {
    let ty = format!("{} x {}", element.component_type, element.columns);

    let [row, column, stream] = [element.row, element.column, Some(element.stream)].map(or_dash);
    vec![
        element.semantic.clone(),
        numbers(&element.indices),
        ty,
        row,
        column,
        stream,
        element.interpolation.into(),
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

/// Appends the rows of a member and of those in it, which are indented.
fn member_rows(member: &Member, depth: usize, rows: &mut Vec<Vec<String>>) {
    let name = if member.name.is_empty() {
        "-"
    } else {
        &member.name
    };
    let lengths = member.dimensions.iter().map(|length| format!("[{length}]"));
    let notes = [
        member.order.map(String::from),
        member.stride.map(|stride| format!("stride {stride}")),
        (member.bits).map(|[first, width]| format!("{width} bits from bit {first}")),
        (member.used == Some(false)).then(|| "unused".into()),
    ];
    rows.push(vec![
        "  ".repeat(depth) + name,
        member.type_name.clone() + &lengths.collect::<String>(),
        member.offset.to_string(),
        member.size.to_string(),
        notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
    ]);
    for inner in &member.members {
        member_rows(inner, depth + 1, rows);
    }
}

/// Appends the three signatures of an entry point. A library's headings name their entry.
fn signature_tables(out: &mut String, entry: &EntryPoint, is_library: bool) {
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
        let title = if is_library {
            format!("{label} of {}", entry.name)
        } else {
            label.into()
        };
        let heading = [
            &title,
            "Index",
            "Type",
            "Row",
            "Column",
            "Stream",
            "Interpolation",
        ];
        let rows: Vec<_> = elements.iter().map(element_row).collect();
        table(out, &heading, &rows);
    }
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
    fn is_library(&self) -> bool {
        self.stage == Some("library")
    }

    fn summary(&self) -> Vec<Vec<String>> {
        let format = match self.format {
            "dxil" => "DXIL container",
            "bitcode" => "DXIL bitcode without a container",
            "root-signature" => "root signature container",
            "dxbc" => "DXBC container, the format before DXIL",
            _ => "container without a program",
        };
        let entry = if self.is_library() {
            None
        } else {
            self.entries.first()
        };
        let threads = entry.and_then(|entry| entry.threads);
        let wave_size = entry.and_then(|entry| entry.wave_size);
        let digest = self
            .digest
            .as_ref()
            .map(|digest| format!("{digest} ({})", self.digest_state));
        let flags = (!self.flags.is_empty()).then(|| self.flags.join(", "));
        let lines = [
            ("Format", Some(format!("{format}, {} bytes", self.size))),
            ("Digest", digest),
            ("Stage", self.stage.map(String::from)),
            ("Shader model", self.shader_model.clone()),
            ("DXIL version", self.dxil_version.clone()),
            ("Validator version", self.validator_version.clone()),
            ("Entry", entry.map(|entry| entry.name.clone())),
            ("Threads", threads.map(|threads| numbers(&threads))),
            ("Wave size", wave_size.map(range)),
            ("Flags", flags),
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
        table(&mut out, &[], &self.summary());
        let parts: Vec<_> = self.parts.iter().map(part_row).collect();
        table(&mut out, &["Part", "Offset", "Size", "Holds"], &parts);
        let bindings: Vec<_> = self.bindings.iter().map(binding_row).collect();
        table(
            &mut out,
            &[
                "Binding", "Class", "Kind", "Register", "Space", "Count", "Holds",
            ],
            &bindings,
        );
        let mut members = Vec::new();
        for layout in self.bindings.iter().flat_map(|binding| &binding.layout) {
            member_rows(layout, 0, &mut members);
        }
        table(
            &mut out,
            &["Member", "Type", "Offset", "Size", ""],
            &members,
        );
        for entry in &self.entries {
            signature_tables(&mut out, entry, self.is_library());
        }
        let functions: Vec<_> = self.functions.iter().map(function_row).collect();
        table(
            &mut out,
            &["Function", "Stage", "From model", "Resources"],
            &functions,
        );
        write_aligned(formatter, &out)?;
        if let (Some(text), Some(version)) = (&self.root_signature, self.root_signature_version) {
            write!(formatter, "\nRoot signature {version}\n{text}\n")?;
        }
        Ok(())
    }
}
