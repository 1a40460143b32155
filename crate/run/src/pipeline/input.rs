//! The pipeline file's `inputs`: the values that a vertex or pixel shader is given.

use super::data::Data;
use super::data_reader::{DataReader, Declared};
use super::json::Node;
use super::schema::DataEntry;
use crate::signature::{Semantic, Varying};
use source::{Result, Span};

pub struct Input {
    pub semantic: Semantic,
    /// An element for each vertex, instance or pixel.
    pub data: Data,
    pub is_per_instance: bool,
    pub span: Span,
}

/// Reads the entries, and keeps those that `signature` has: as in an input layout, there may be
/// others.
pub fn read_inputs(
    entries: &[Node],
    signature: &[Varying],
    reader: &mut DataReader,
) -> Result<Vec<Input>> {
    let mut inputs: Vec<Input> = Vec::new();
    for node in entries {
        let entry: DataEntry = node.read_object()?;
        let foreign_keys = [
            ("width", entry.width.is_some()),
            ("png", entry.png.is_some()),
            ("blend", entry.blend.is_some()),
        ];
        node.refuse_keys("an input", &foreign_keys)?;
        let semantic = read_semantic(node, &entry, "an input")?;
        if inputs.iter().any(|input| input.semantic == semantic) {
            return Err(node.error(format!("`{semantic}` is given twice")).into());
        }
        let Some(varying) = signature
            .iter()
            .find(|varying| varying.semantic == semantic)
        else {
            continue;
        };
        let data = reader.read(
            node,
            &entry,
            Declared {
                format: varying.format,
                channels: varying.columns,
                kind: None,
            },
        )?;
        check_format(node, &data, varying)?;
        if data.element_count() * data.element_bytes() != data.bytes.len() as u64 {
            let message = format!(
                "this does not hold whole sets of {} {} values",
                data.channels, data.format.name
            );
            return Err(node
                .error(message)
                .help("`channels` says how many values make a set")
                .into());
        }
        inputs.push(Input {
            semantic,
            data,
            is_per_instance: entry.per_instance.unwrap_or(false),
            span: node.span(),
        });
    }
    Ok(inputs)
}

/// The name of an input or a target, which has none of the keys that place a resource.
pub fn read_semantic(node: &Node, entry: &DataEntry, what: &str) -> Result<Semantic> {
    let resource_keys = [
        ("register", entry.register.is_some()),
        ("space", entry.space.is_some()),
        ("stage", entry.stage.is_some()),
        ("counter", entry.counter.is_some()),
    ];
    node.refuse_keys(what, &resource_keys)?;
    let semantic = entry.name.as_deref().and_then(Semantic::parse);
    semantic.ok_or_else(|| {
        node.error(format!(
            "{what} needs a `name`: a semantic, such as TEXCOORD1 or SV_Target0"
        ))
        .into()
    })
}

/// Direct3D converts between widths, but not between integers and floats.
pub fn check_format(node: &Node, data: &Data, varying: &Varying) -> Result<()> {
    if data.format.is_integer() == varying.format.is_integer() {
        return Ok(());
    }
    let message = format!(
        "the shader's `{}` is {}, and this is {}",
        varying.semantic, varying.format.name, data.format.name
    );
    Err(node
        .error(message)
        .help(format!("write \"format\": \"{}\"", varying.format.name))
        .into())
}
