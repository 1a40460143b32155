//! What a run leaves in its resources and outputs, as data, as JSON and as a table.

use std::fmt::{self, Write};

use super::picture::Picture;
use super::pipeline::{Binding, Data, Format, Pipeline, Target, quoted};
use super::scalar;
use super::signature::Varying;

/// The values of one resource that the table shows.
const MOST_SHOWN: usize = 1024;

/// What [`run`](crate::run) and [`draw`](crate::draw) give. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOutput {
    /// Every entry of the pipeline file's `resources`, in its order.
    pub resources: Vec<RunResource>,
    /// The targets, if the pipeline has any. Otherwise each output of a vertex or pixel shader,
    /// with an element for each invocation, and for a pixel shader also `discarded`. With
    /// the key `pixel`, the inputs and outputs of that pixel's invocations, and `written`.
    pub outputs: Vec<RunResource>,
    /// How many steps the run took.
    pub steps: u64,
}

/// A resource, a target or an output, after the run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunResource {
    /// Its name, or its register if it has none.
    pub name: String,
    /// As HLSL spells it, such as `u0`. An output's is `o` and its row in the signature, or empty
    /// if it has none.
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
    /// What the table calls it: `name`, or the shader's name for an entry that has none.
    title: String,
    samples: u32,
}

impl RunResource {
    pub(super) fn without_values(name: String, format: Format, channels: u32) -> RunResource {
        RunResource {
            title: name.clone(),
            samples: 1,
            name,
            register: String::new(),
            space: 0,
            format: format.name,
            channels,
            width: None,
            height: None,
            counter: None,
            bytes: Vec::new(),
        }
    }

    pub(super) fn of_output(output: &Varying) -> RunResource {
        let register = output
            .register
            .map_or(String::new(), |[row, _]| format!("o{row}"));
        RunResource {
            register,
            ..RunResource::without_values(
                output.semantic.to_string(),
                output.format,
                output.columns,
            )
        }
    }

    pub(super) fn of_input(input: &Varying) -> RunResource {
        RunResource {
            register: input
                .register
                .map_or("v".into(), |[row, _]| format!("v{row}")),
            ..RunResource::of_output(input)
        }
    }

    fn of_data(name: String, data: Data) -> RunResource {
        let [width, height] = [0, 1].map(|axis| data.levels.first().map(|level| level.size[axis]));
        RunResource {
            width,
            height,
            samples: data.samples,
            bytes: data.bytes,
            ..RunResource::without_values(name, data.format, data.channels)
        }
    }

    fn of_binding(binding: Binding) -> RunResource {
        let name = binding
            .name
            .clone()
            .unwrap_or_else(|| binding.place.to_string());
        RunResource {
            title: binding
                .name
                .or(binding.declared_name)
                .unwrap_or_else(|| name.clone()),
            register: binding.place.register_name(),
            space: binding.place.space,
            counter: binding.counter,
            ..RunResource::of_data(name, binding.data)
        }
    }

    fn of_target(target: Target) -> RunResource {
        let register = if target.is_depth() {
            String::new()
        } else {
            format!("o{}", target.semantic.index)
        };
        RunResource {
            register,
            ..RunResource::of_data(target.name, target.data)
        }
    }

    /// The first slice, mip level and sample of a texture or a target. `None` for all else.
    ///
    /// Floats from 0 to 1 become 0 to 255, and integers are clamped to that range. One channel is
    /// grey. Otherwise channels that the format lacks are (0, 0, 0, 1).
    pub fn picture(&self) -> Option<Picture> {
        let width = self.width?;
        let height = self.height?;
        let format = Format::named(self.format)?;
        let texels = self
            .bytes
            .chunks_exact(format.bytes() * self.channels.max(1) as usize * self.samples as usize);
        let mut rgba = Vec::new();
        for texel in texels.take(width as usize * height as usize) {
            let mut pixel = [0, 0, 0, 255];
            for (byte, channel) in pixel.iter_mut().zip(
                texel
                    .chunks_exact(format.bytes())
                    .take(self.channels as usize),
            ) {
                *byte = format.to_byte(scalar::read(channel, 0, channel.len())?);
            }
            if self.channels == 1 {
                pixel = [pixel[0], pixel[0], pixel[0], 255];
            }
            rgba.extend(pixel);
        }
        Picture::new(width, height, rgba)
    }

    /// Its values, each as the shortest text that reads back the same: a number, `nan`, `inf` or
    /// `-inf`.
    pub fn values(&self) -> impl ExactSizeIterator<Item = String> {
        let format = Format::named(self.format).unwrap_or(Format::U32);
        self.bytes
            .chunks_exact(format.bytes())
            .map(move |bytes| format.print(scalar::read(bytes, 0, bytes.len()).unwrap_or(0)))
    }

    fn write_json(&self, json: &mut fmt::Formatter) -> fmt::Result {
        let RunResource {
            register,
            space,
            format,
            channels,
            ..
        } = self;
        write!(
            json,
            r#"{{"name":{},"register":"{register}","space":{space},"#,
            quoted(&self.name)
        )?;
        write!(json, r#""format":"{format}","channels":{channels},"#)?;
        for (key, number) in [
            ("width", self.width),
            ("height", self.height),
            ("counter", self.counter),
        ] {
            if let Some(number) = number {
                write!(json, r#""{key}":{number},"#)?;
            }
        }
        write!(
            json,
            r#""hex":"{}","values":["#,
            container::hex(&self.bytes)
        )?;
        for (index, value) in self.values().enumerate() {
            let quote = if value.ends_with(|last: char| last.is_ascii_digit()) {
                ""
            } else {
                "\""
            };
            let comma = if index == 0 { "" } else { "," };
            write!(json, "{comma}{quote}{value}{quote}")?;
        }
        json.write_str("]}")
    }

    fn write_table(&self, table: &mut fmt::Formatter, shows_register: bool) -> fmt::Result {
        let count = self.values().len();
        let channels = self.channels as usize;
        table.write_str(&self.title.replace(char::is_control, "\u{fffd}"))?;
        if shows_register {
            write!(table, " ({}, space{})", self.register, self.space)?;
        }
        if count > 0 {
            write!(table, ": {count} x {}", self.format)?;
        }
        if let Some((width, height)) = self.width.zip(self.height) {
            write!(table, ", {width}x{height} texels")?;
        }
        if let Some(counter) = self.counter {
            write!(table, ", counter {counter}")?;
        }
        let values: Vec<String> = self
            .values()
            .take(MOST_SHOWN / channels * channels)
            .collect();
        let width = values.iter().map(String::len).max().unwrap_or(0);
        let columns = if channels == 1 { 8 } else { channels };
        for (index, value) in values.iter().enumerate() {
            if index % columns == 0 {
                write!(table, "\n{:6}:", index / channels)?;
            }
            write!(table, "  {value:>width$}")?;
        }
        if count > values.len() {
            write!(
                table,
                "\n  and {} more values, which the JSON form lists",
                count - values.len()
            )?;
        }
        writeln!(table)
    }
}

impl RunOutput {
    /// The pipeline's targets follow `outputs`.
    pub(super) fn new(pipeline: Pipeline, mut outputs: Vec<RunResource>, steps: u64) -> RunOutput {
        let listed = pipeline
            .bindings
            .into_iter()
            .filter(|binding| !binding.is_static);
        if pipeline.draw.pixel.is_none() {
            outputs.extend(pipeline.targets.into_iter().map(RunResource::of_target));
        }
        RunOutput {
            resources: listed.map(RunResource::of_binding).collect(),
            outputs,
            steps,
        }
    }

    /// The output as a JSON object. It has `outputs` only if there are any.
    pub fn to_json(&self) -> String {
        Json(self).to_string()
    }
}

/// Displays an output as JSON.
struct Json<'a>(&'a RunOutput);

impl fmt::Display for Json<'_> {
    fn fmt(&self, json: &mut fmt::Formatter) -> fmt::Result {
        json.write_char('{')?;
        write_json_list(json, "resources", &self.0.resources)?;
        if !self.0.outputs.is_empty() {
            write_json_list(json, "outputs", &self.0.outputs)?;
        }
        write!(json, r#""steps":{}}}"#, self.0.steps)
    }
}

fn write_json_list(json: &mut fmt::Formatter, key: &str, entries: &[RunResource]) -> fmt::Result {
    write!(json, r#""{key}":["#)?;
    for (index, entry) in entries.iter().enumerate() {
        json.write_str(if index == 0 { "\n" } else { ",\n" })?;
        entry.write_json(json)?;
    }
    json.write_str("\n],")
}

impl fmt::Display for RunOutput {
    fn fmt(&self, table: &mut fmt::Formatter) -> fmt::Result {
        for resource in &self.resources {
            resource.write_table(table, true)?;
        }
        for output in &self.outputs {
            output.write_table(table, false)?;
        }
        Ok(())
    }
}
