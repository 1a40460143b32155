//! Settles what each element means at its point of the pipeline, and places it as DXC does by
//! default: in order, so that two signatures that start alike are packed alike.

use super::{Target, error};
use dxil::{
    ComponentType, DxOp, Interpolation, Interpretation, Rows, SIGNATURE_ROWS, SemanticKind, Shape,
    SignatureElement, SignaturePoint,
};
use source::{Diagnostic, Result};

/// How the shader reaches what was one element.
#[derive(Clone, Copy)]
pub enum Route {
    Element(usize),
    /// An array of render targets: an element for each row.
    ElementPerRow {
        first: usize,
        rows: u32,
    },
    /// A system value with an operation of its own.
    Operation(DxOp),
}

/// Makes `elements` the signature that DXIL wants, and gives a route for each that it had.
pub fn complete(
    elements: &mut Vec<SignatureElement>,
    point: SignaturePoint,
    target: Target,
) -> Result<Vec<Route>> {
    let mut routes = Vec::new();
    for mut element in std::mem::take(elements) {
        let interpretation = settle(&mut element, point, target)?;
        routes.push(match operation(element.kind) {
            Some(op)
                if matches!(
                    interpretation,
                    Interpretation::NotInSignature | Interpretation::Shadow
                ) =>
            {
                Route::Operation(op)
            }
            _ if interpretation == Interpretation::NotInSignature => {
                return Err(unavailable(&element, point, target).into());
            }
            _ if interpretation == Interpretation::Target && element.rows > 1 => {
                Route::ElementPerRow {
                    first: elements.len(),
                    rows: element.rows,
                }
            }
            _ => Route::Element(elements.len()),
        });
        match interpretation {
            Interpretation::NotInSignature => {}
            Interpretation::Target => elements.extend(element.indices.iter().map(|&index| {
                let start_row = index.min(SIGNATURE_ROWS) as i32;
                SignatureElement {
                    indices: vec![index],
                    rows: 1,
                    start_row,
                    start_column: 0,
                    ..element.clone()
                }
            })),
            Interpretation::NotPacked | Interpretation::Shadow => {
                elements.push(SignatureElement {
                    start_row: -1,
                    start_column: -1,
                    ..element
                });
            }
            _ => elements.push(element),
        }
    }
    if point != SignaturePoint::PsOut {
        place(elements, point, target)?;
    }
    Ok(routes)
}

fn operation(kind: SemanticKind) -> Option<DxOp> {
    Some(match kind {
        SemanticKind::SampleIndex => DxOp::SampleIndex,
        SemanticKind::Coverage => DxOp::Coverage,
        SemanticKind::InnerCoverage => DxOp::InnerCoverage,
        SemanticKind::ViewId => DxOp::ViewID,
        SemanticKind::StartVertexLocation => DxOp::StartVertexLocation,
        SemanticKind::StartInstanceLocation => DxOp::StartInstanceLocation,
        _ => return None,
    })
}

fn unavailable(element: &SignatureElement, point: SignaturePoint, target: Target) -> Diagnostic {
    let place = match point {
        SignaturePoint::VsIn => "an input of a vertex",
        SignaturePoint::VsOut => "an output of a vertex",
        SignaturePoint::PsIn => "an input of a pixel",
        _ => "an output of a pixel",
    };
    error(
        element.span,
        format!(
            "{} cannot be {place} shader in shader model 6.{}",
            element.name, target.minor
        ),
    )
}

/// Fills in the name, kind, type and interpolation that follow from the semantic.
fn settle(
    element: &mut SignatureElement,
    point: SignaturePoint,
    target: Target,
) -> Result<Interpretation> {
    use Interpolation::*;
    let interpretation = element.kind.interpretation(point, target.minor);
    match interpretation {
        Interpretation::Unavailable => return Err(unavailable(element, point, target).into()),
        Interpretation::Arbitrary => element.kind = SemanticKind::Arbitrary,
        _ => element.name = element.kind.name().into(),
    }
    let is_users = matches!(element.kind, SemanticKind::Arbitrary | SemanticKind::Target);
    element.component_type = match element.component_type {
        ComponentType::I1 => ComponentType::U32,
        ComponentType::I32 if !is_users => ComponentType::U32,
        ComponentType::I16 if !is_users => ComponentType::U16,
        stated => stated,
    };
    let is_position = element.kind == SemanticKind::Position;
    element.interpolation = match element.interpolation {
        _ if matches!(point, SignaturePoint::VsIn | SignaturePoint::PsOut) => Undefined,
        Undefined | Constant if !element.component_type.is_float() => Constant,
        _ if !element.component_type.is_float() => {
            return Err(error(
                element.span,
                format!(
                    "{} is an integer, which cannot be interpolated",
                    element.name
                ),
            )
            .into());
        }
        Undefined | Linear if is_position => LinearNoPerspective,
        LinearCentroid if is_position => LinearNoPerspectiveCentroid,
        LinearSample if is_position => LinearNoPerspectiveSample,
        Undefined => Linear,
        stated => stated,
    };
    Ok(interpretation)
}

/// Places that the front end gave stay, if it gave them all.
fn place(elements: &mut [SignatureElement], point: SignaturePoint, target: Target) -> Result<()> {
    let shape = |element: &SignatureElement| Shape {
        rows: element.rows,
        columns: element.columns,
        interpretation: element.kind.interpretation(point, target.minor),
        interpolation: element.interpolation,
        bits: if target.has_native_16_bit && element.component_type.bits() == 16 {
            16
        } else {
            32
        },
    };
    let is_packed = |element: &SignatureElement| {
        !matches!(
            shape(element).interpretation,
            Interpretation::NotPacked | Interpretation::Shadow
        )
    };
    if elements
        .iter()
        .all(|element| element.is_allocated() || !is_packed(element))
    {
        return Ok(());
    }
    let mut packer = Packer::default();
    for element in elements.iter_mut().filter(|element| is_packed(element)) {
        let shape = shape(element);
        let (place, remedy) = match shape.interpretation {
            _ if point == SignaturePoint::VsIn => (
                packer.take(
                    &Shape {
                        columns: 4,
                        ..shape
                    },
                    0,
                ),
                "each input of a vertex shader has rows of its own",
            ),
            Interpretation::ClipCull => (
                packer.take_distance(&shape),
                "clip and cull distances share two rows",
            ),
            _ => (
                packer.take(&shape, 0),
                "elements share a row only if they are interpolated alike",
            ),
        };
        let Some((row, column)) = place else {
            let message = format!(
                "{}{} does not fit in the signature's 32 rows",
                element.name,
                element.indices.first().unwrap_or(&0)
            );
            return Err(error(element.span, message).help(remedy).into());
        };
        (element.start_row, element.start_column) = (row as i32, column as i32);
    }
    Ok(())
}

#[derive(Default)]
struct Packer {
    rows: Rows,
    /// Clip and cull distances are packed apart, in two rows, each of which gets a whole row of the
    /// signature.
    distances: Rows,
    distance_rows: Vec<u32>,
}

impl Packer {
    fn take(&mut self, shape: &Shape, first_row: u32) -> Option<(u32, u32)> {
        let (row, column) = self.rows.first_fit(shape, first_row)?;
        self.rows.place(shape, row, column);
        Some((row, column))
    }

    fn take_distance(&mut self, shape: &Shape) -> Option<(u32, u32)> {
        let (row, column) = self
            .distances
            .first_fit(shape, 0)
            .filter(|place| place.0 + shape.rows <= 2)?;
        self.distances.place(shape, row, column);
        let missing = (row + shape.rows).saturating_sub(self.distance_rows.len() as u32);
        if missing > 0 {
            let after = self
                .distance_rows
                .first()
                .filter(|_| shape.rows > 1)
                .map_or(0, |first| first + 1);
            let (start, _) = self.take(
                &Shape {
                    rows: missing,
                    columns: 4,
                    ..*shape
                },
                after,
            )?;
            self.distance_rows.extend(start..start + missing);
        }
        let own = &self.distance_rows[row as usize..][..shape.rows as usize];
        own.windows(2)
            .all(|pair| pair[0] + 1 == pair[1])
            .then_some((own[0], column))
    }
}
