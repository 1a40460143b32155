//! What a run leaves in its resources, as data, as JSON and as a table.

use std::fmt::{self, Write};

use super::pipeline::{Binding, Format, quoted};
use super::scalar;

/// The values of one resource that the table shows.
const MOST_SHOWN: usize = 1024;

/// What [`run`](crate::run) gives. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOutput {
    /// Every entry of the pipeline file, in its order.
    pub resources: Vec<RunResource>,
    /// How many steps the dispatch took.
    pub steps: u64,
}

/// One entry of the pipeline file, after the run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunResource {
    /// Its name, or its register if it has none.
    pub name: String,
    /// As HLSL spells it, such as `u0`.
    pub register: String,
    /// Its register space.
    pub space: u32,
    /// How its bytes are read as values, such as `f32`.
    pub format: &'static str,
    /// The values in one element.
    pub channels: u32,
    /// Of a texture.
    pub width: Option<u32>,
    /// Of a texture.
    pub height: Option<u32>,
    /// Its counter, if it was given or used.
    pub counter: Option<u32>,
    /// Its contents; none for a sampler.
    pub bytes: Vec<u8>,
}

impl RunResource {
    pub(super) fn new(binding: Binding) -> RunResource {
        let Binding { name, place, format, channels, bytes, counter, levels, .. } = binding;
        let [width, height] = [0, 1].map(|axis| levels.first().map(|level| level.size[axis]));
        let (register, space, format) = (place.register_name(), place.space, format.name);
        RunResource { name, register, space, format, channels, width, height, counter, bytes }
    }

    /// Its values, each as the shortest text that reads back the same: a number, `nan`, `inf` or `-inf`.
    pub fn values(&self) -> impl ExactSizeIterator<Item = String> {
        let format = Format::named(self.format).unwrap_or(Format::U32);
        self.bytes.chunks_exact(format.bytes()).map(move |bytes| {
            let mut text = String::new();
            format.print(scalar::read(bytes, 0, bytes.len()).unwrap_or(0), &mut text);
            text
        })
    }

    fn write_json(&self, json: &mut String) -> fmt::Result {
        let RunResource { register, space, format, channels, .. } = self;
        write!(json, r#"{{"name":{},"register":"{register}","space":{space},"#, quoted(&self.name))?;
        write!(json, r#""format":"{format}","channels":{channels},"#)?;
        for (key, number) in [("width", self.width), ("height", self.height), ("counter", self.counter)] {
            number.map_or(Ok(()), |number| write!(json, r#""{key}":{number},"#))?;
        }
        json.push_str(r#""hex":""#);
        let digits = self.bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        json.extend(digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])));
        json.push_str(r#"","values":["#);
        for (index, value) in self.values().enumerate() {
            let quote = if value.ends_with(|last: char| last.is_ascii_digit()) { "" } else { "\"" };
            json.extend([if index == 0 { "" } else { "," }, quote, &value, quote]);
        }
        json.write_str("]}")
    }

    fn write_table(&self, table: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.replace(char::is_control, "\u{fffd}");
        let (count, channels) = (self.values().len(), self.channels as usize);
        write!(table, "{name} ({}, space{})", self.register, self.space)?;
        if count > 0 {
            write!(table, ": {count} x {}", self.format)?;
        }
        self.width.zip(self.height).map_or(Ok(()), |(width, height)| write!(table, ", {width}x{height} texels"))?;
        self.counter.map_or(Ok(()), |counter| write!(table, ", counter {counter}"))?;
        let values: Vec<String> = self.values().take(MOST_SHOWN / channels * channels).collect();
        let (width, columns) =
            (values.iter().map(String::len).max().unwrap_or(0), if channels == 1 { 8 } else { channels });
        for (index, value) in values.iter().enumerate() {
            if index % columns == 0 {
                write!(table, "\n{:6}:", index / channels)?;
            }
            write!(table, "  {value:>width$}")?;
        }
        if count > values.len() {
            write!(table, "\n  and {} more values, which --json lists", count - values.len())?;
        }
        writeln!(table)
    }
}

impl RunOutput {
    /// What `run --json` prints.
    pub fn to_json(&self) -> String {
        let mut json = String::from(r#"{"resources":["#);
        for (index, resource) in self.resources.iter().enumerate() {
            json.push_str(if index == 0 { "\n" } else { ",\n" });
            let _ = resource.write_json(&mut json);
        }
        let _ = write!(json, "\n],\"steps\":{}}}", self.steps);
        json
    }
}

impl fmt::Display for RunOutput {
    fn fmt(&self, table: &mut fmt::Formatter) -> fmt::Result {
        self.resources.iter().try_for_each(|resource| resource.write_table(table))
    }
}
