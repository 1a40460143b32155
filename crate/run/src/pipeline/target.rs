//! The pipeline file's `targets`: the pictures that pixels are written to.

use super::data::Data;
use super::data_reader::{DataReader, Declared};
use super::draw::{refuse_blending, refuse_multisampling};
use super::format::Format;
use super::input::{check_format, read_semantic};
use super::json::Node;
use super::schema::{DataEntry, Whole};
use crate::signature::{Semantic, Varying};
use dxil::{ResourceKind, SemanticKind};
use source::Result;

/// Direct3D's limit on render targets.
const MOST_COLOUR_TARGETS: u32 = 8;

pub struct Target {
    /// As the file spells it.
    pub name: String,
    pub semantic: Semantic,
    pub data: Data,
}

impl Target {
    pub fn is_depth(&self) -> bool {
        self.semantic.kind() == SemanticKind::Depth
    }

    /// Width, height and slices.
    pub fn size(&self) -> [u32; 3] {
        self.data.levels[0].size
    }
}

/// `signature` holds the pixel shader's outputs.
pub fn read_targets(
    entries: &[Node],
    signature: &[Varying],
    reader: &mut DataReader,
) -> Result<Vec<Target>> {
    let mut targets: Vec<Target> = Vec::new();
    for node in entries {
        let target = read_target(node, signature, reader)?;
        if targets
            .iter()
            .any(|other| other.semantic == target.semantic)
        {
            return Err(node
                .error(format!("`{}` is given twice", target.name))
                .into());
        }
        if let Some(first) = targets.first()
            && first.size() != target.size()
        {
            return Err(node
                .error(format!(
                    "all targets have one size, and this differs from `{}`",
                    first.name
                ))
                .into());
        }
        targets.push(target);
    }
    Ok(targets)
}

/// Reads the place of one pixel of the targets.
pub fn read_pixel(node: &Node, targets: &[Target]) -> Result<[u32; 2]> {
    let [x, y] = node.read::<[Whole; 2]>()?.map(Whole::get);
    let message = match targets.first().map(Target::size) {
        Some([width, height, _]) if x < width && y < height => return Ok([x, y]),
        Some([width, height, _]) => format!("this is outside the {width} x {height} targets"),
        None => "only a pipeline with `targets` has pixels".into(),
    };
    Err(node.error(message).into())
}

fn read_target(node: &Node, signature: &[Varying], reader: &mut DataReader) -> Result<Target> {
    let entry: DataEntry = node.read_object()?;
    node.refuse_keys("a target", &[("perInstance", entry.per_instance.is_some())])?;
    refuse_blending(node, entry.blend.is_some())?;
    refuse_multisampling(node, entry.samples)?;
    let semantic = read_semantic(node, &entry, "a target")?;
    let output = signature.iter().find(|output| output.semantic == semantic);
    let (format, channels) = match (semantic.kind(), output) {
        (SemanticKind::Depth, _) if semantic.index == 0 => (Format::F32, 1),
        (SemanticKind::Target, Some(output)) => (output.format, output.columns),
        (SemanticKind::Target, None) if semantic.index < MOST_COLOUR_TARGETS => (Format::F32, 4),
        _ => {
            return Err(node
                .error("a target is named SV_Target0 to SV_Target7, or SV_Depth")
                .into());
        }
    };
    let data = reader.read(
        node,
        &entry,
        Declared {
            format,
            channels,
            kind: Some(ResourceKind::Texture2DArray),
        },
    )?;
    let mut target = Target {
        name: entry.name.unwrap_or_default(),
        semantic,
        data,
    };

    if target.is_depth() {
        if target.data.format != Format::F32 || target.data.channels != 1 {
            return Err(node.error("a depth target has one channel of f32").into());
        }
        // Nothing would pass the usual test against zeros.
        if entry.values.is_none()
            && entry.hex.is_none()
            && entry.size.is_none()
            && entry.clear.is_none()
            && entry.png.is_none()
        {
            target.data.fill(&1.0_f32.to_le_bytes());
        }
    } else if let Some(output) = output {
        check_format(node, &target.data, output)?;
    }
    Ok(target)
}
