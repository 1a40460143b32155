//! Linking: where each input of the pixel shader, and each value that the rasterizer needs, comes
//! from.

use super::vertex::Vertices;
use crate::pipeline::Input;
use crate::scalar::Scalar;
use crate::shader::Shader;
use crate::signature::Varying;
use dxil::{Interpolation, SemanticKind, Stage};
use source::{Code, Diagnostic, Error, Result, Span, fail};

/// A column of a vertex output.
#[derive(Clone, Copy)]
pub struct Field {
    /// Its position in a shaded vertex.
    pub index: usize,
    pub ty: Scalar,
}

impl Field {
    /// The field that lies `columns` further on in the same output.
    pub fn offset(self, columns: u32) -> Field {
        Field {
            index: self.index + columns as usize,
            ..self
        }
    }

    #[inline]
    pub fn number(self, vertices: &Vertices, vertex: u32) -> f64 {
        self.ty.decode(vertices.get(vertex, self.index))
    }
}

/// Whether a value changes evenly in clip space, or on the screen.
#[derive(Clone, Copy)]
pub enum Correction {
    Perspective,
    None,
}

/// Where an input of the pixel shader comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Interpolated(Field, Correction),
    /// The provoking vertex's value.
    Flat(Field),
    Barycentrics(Correction),
    Position,
    IsFrontFace,
    PrimitiveId,
    Coverage,
    Constant([u64; 4]),
}

pub struct Linkage {
    /// By input of the pixel shader.
    pub sources: Vec<Source>,
    /// The first column of `SV_Position`.
    pub position: Field,
    pub clip_distances: Vec<Field>,
    pub cull_distances: Vec<Field>,
    /// `SV_RenderTargetArrayIndex`.
    pub slice: Option<Field>,
}

pub fn link(vertex: &Shader, pixel: &Shader) -> Result<Linkage> {
    if (vertex.stage, pixel.stage) != (Stage::Vertex, Stage::Pixel) {
        let stages = format!(
            "a {} and a {} shader",
            vertex.stage.name(),
            pixel.stage.name()
        );
        return fail(
            Code::Link,
            Span::NONE,
            format!("a draw takes a vertex shader and then a pixel shader, and these are {stages}"),
        );
    }
    let mut outputs = Vec::new();
    let mut index = 0;
    for output in &vertex.outputs {
        outputs.push((
            output,
            Field {
                index,
                ty: output.ty,
            },
        ));
        index += output.columns as usize;
    }
    let columns_of = |kind: SemanticKind| -> Vec<Field> {
        let of_kind = outputs.iter().filter(|(output, _)| output.kind == kind);
        of_kind
            .flat_map(|&(output, field)| {
                (0..output.columns).map(move |column| field.offset(column))
            })
            .collect()
    };
    let positions = outputs
        .iter()
        .find(|(output, _)| output.kind == SemanticKind::Position && output.columns == 4);
    let Some(&(_, position)) = positions else {
        return fail(
            Code::Link,
            Span::NONE,
            "the vertex shader has no output `SV_Position`, so there is nothing to draw",
        );
    };

    let mut sources = Vec::new();
    let mut errors = Vec::new();

    for input in &pixel.inputs {
        let written = outputs
            .iter()
            .find(|(output, _)| output.semantic == input.semantic);
        match (generated_source(input)?, written) {
            (Some(source), _) => sources.push(source),
            (None, Some(&(_, field))) => {
                sources.push(attribute_source(input, field));
            }
            (None, None) if is_zero_unless_written(input.kind) => {
                sources.push(Source::Constant([0; 4]))
            }
            (None, None) => errors.push(unwritten(input, vertex)),
        }
        if let Some((output, _)) = written {
            errors.extend(mismatch(output, input).or_else(|| misplaced(output, input)));
        }
    }
    Error::unless_empty(errors)?;
    Ok(Linkage {
        sources,
        position,
        clip_distances: columns_of(SemanticKind::ClipDistance),
        cull_distances: columns_of(SemanticKind::CullDistance),
        slice: columns_of(SemanticKind::RenderTargetArrayIndex)
            .first()
            .copied(),
    })
}

/// The first `TEXCOORD`, or `LOC` as naga names its inputs, takes the triangle's coordinates. Any
/// other input is its first values in `given`, or zero.
pub fn link_to_covering_triangle(pixel: &Shader, given: &[Input]) -> Result<Linkage> {
    let field = |index| Field {
        index,
        ty: Scalar::Float,
    };
    let is_texcoord = |input: &Varying| {
        let is_named = |name| input.semantic.name.eq_ignore_ascii_case(name);
        (is_named("TEXCOORD") || is_named("LOC")) && input.ty.is_float()
    };
    let first_texcoord = pixel.inputs.iter().position(is_texcoord);
    let mut sources = Vec::new();
    for (position, input) in pixel.inputs.iter().enumerate() {
        let entry = given.iter().find(|entry| entry.semantic == input.semantic);
        let constant = |column| entry.map_or(0, |entry| entry.data.get(0, column, input.ty));
        sources.push(match generated_source(input)? {
            Some(source) => source,
            None if first_texcoord == Some(position) => {
                Source::Interpolated(field(Vertices::COVERING_TEXCOORD), Correction::None)
            }
            None => Source::Constant([0, 1, 2, 3].map(constant)),
        });
    }
    Ok(Linkage {
        sources,
        position: field(Vertices::COVERING_POSITION),
        clip_distances: Vec::new(),
        cull_distances: Vec::new(),
        slice: None,
    })
}

/// The source of a system value that the rasterizer makes.
fn generated_source(input: &Varying) -> Result<Option<Source>> {
    Ok(Some(match input.kind {
        SemanticKind::Position => Source::Position,
        SemanticKind::IsFrontFace => Source::IsFrontFace,
        SemanticKind::PrimitiveId => Source::PrimitiveId,
        SemanticKind::Coverage => Source::Coverage,
        SemanticKind::Barycentrics => Source::Barycentrics(correction(input)),
        SemanticKind::SampleIndex | SemanticKind::ViewId => Source::Constant([0; 4]),
        SemanticKind::InnerCoverage => {
            let message = "`SV_InnerCoverage` needs conservative rasterization, which is not supported by `run`";
            let remedy = "run the pixel shader alone, with that value in `inputs` and no `targets`";
            return Err(Diagnostic::error(Code::Unsupported, message)
                .help(remedy)
                .into());
        }
        _ => return Ok(None),
    }))
}

fn is_zero_unless_written(kind: SemanticKind) -> bool {
    matches!(
        kind,
        SemanticKind::RenderTargetArrayIndex
            | SemanticKind::ViewportArrayIndex
            | SemanticKind::ShadingRate
    )
}

/// A pixel has one sample, so `centroid` and `sample` change nothing.
fn attribute_source(input: &Varying, field: Field) -> Source {
    if input.interpolation == Interpolation::Constant || !input.ty.is_float() {
        return Source::Flat(field);
    }
    Source::Interpolated(field, correction(input))
}

fn correction(input: &Varying) -> Correction {
    match input.interpolation {
        Interpolation::LinearNoPerspective
        | Interpolation::LinearNoPerspectiveCentroid
        | Interpolation::LinearNoPerspectiveSample => Correction::None,
        _ => Correction::Perspective,
    }
}

fn unwritten(input: &Varying, vertex: &Shader) -> Diagnostic {
    let outputs: Vec<String> = vertex
        .outputs
        .iter()
        .map(|output| output.semantic.to_string())
        .collect();
    Diagnostic::error(
        Code::Link,
        format!(
            "the pixel shader's input `{}` is no output of the vertex shader",
            input.semantic
        ),
    )
    .help(format!(
        "the vertex shader's outputs are {}",
        outputs.join(", ")
    ))
}

fn mismatch(output: &Varying, input: &Varying) -> Option<Diagnostic> {
    if output.format == input.format && output.columns >= input.columns {
        return None;
    }
    let [written, read] =
        [output, input].map(|varying| format!("{} x {}", varying.columns, varying.format.name));
    let message = format!(
        "`{}` is {written} in the vertex shader, and {read} in the pixel shader",
        input.semantic
    );
    Some(Diagnostic::error(Code::Link, message).help("give it one type in both"))
}

/// Direct3D passes values by register, so it wants each element in the same place in both shaders.
fn misplaced(output: &Varying, input: &Varying) -> Option<Diagnostic> {
    let [written, read] = [output.register?, input.register?];
    if written == read {
        return None;
    }
    let [written, read] =
        [written, read].map(|[row, column]| format!("register {row}, column {column}"));
    let message = format!(
        "`{}` is at {written} in the vertex shader, and at {read} in the pixel shader",
        input.semantic
    );
    let remedy = "declare the pixel shader's inputs in the order of the vertex shader's outputs, and skip none";
    Some(Diagnostic::error(Code::Link, message).help(remedy))
}
