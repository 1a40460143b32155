//! Settles what each element means at its point of the pipeline, and so which elements DXIL's
//! signatures have.

use dxil::shader_info::{Packing, Signatures, has_native_16_bit, shader_model};
use dxil::{
    ComponentType, DxOp, Interpolation, Interpretation, SIGNATURE_ROWS, SemanticKind, Shape,
    SignatureElement, SignatureKind, SignaturePoint, Stage,
};
use ir::Module;
use source::{Error, Result};

use super::error::error;
use super::pack;

/// The facts of the module that its signatures depend on.
#[derive(Clone, Copy)]
pub struct Target {
    /// The shader model is 6.`minor`.
    minor: u32,
    pub has_native_16_bit: bool,
    packing: Packing,
}

impl Target {
    pub fn of(module: &Module) -> Result<Target> {
        Ok(Target {
            minor: shader_model(module)?.minor,
            has_native_16_bit: has_native_16_bit(module),
            packing: Packing::of(module),
        })
    }
}

/// How the shader reaches what the front end stated as one element.
#[derive(Clone, Copy)]
pub enum Route {
    Element(usize),
    /// An array of render targets has an element for each row.
    ElementPerRow {
        first: usize,
        rows: u32,
    },
    /// A system value with an operation of its own.
    Operation(DxOp),
}

/// The route of each stated element, by [`SignatureKind`] and then by id.
pub type Routes = [Vec<Route>; 3];

/// Makes `signatures` the packed ones that DXIL wants.
pub fn complete(signatures: &mut Signatures, stage: Stage, target: Target) -> Result<Routes> {
    let mut routes = Routes::default();
    for &kind in SignatureKind::ALL {
        let elements = &mut signatures[kind as usize];
        let Some(first) = elements.first() else {
            continue;
        };
        let Some(point) = SignaturePoint::of(stage, kind) else {
            let message = format!("a {} shader has no {} signature", stage.name(), kind.name());
            return Err(error(first.span, message).into());
        };
        let signature = Signature {
            stage,
            kind,
            point,
            target,
        };
        for element in std::mem::take(elements) {
            routes[kind as usize].push(signature.add(element, elements)?);
        }
        signature.place(elements)?;
    }
    Ok(routes)
}

/// One signature of one stage.
struct Signature {
    stage: Stage,
    kind: SignatureKind,
    point: SignaturePoint,
    target: Target,
}

impl Signature {
    fn interpretation(&self, element: &SignatureElement) -> Interpretation {
        element.kind.interpretation(self.point, self.target.minor)
    }

    /// Appends to `elements` what DXIL has for the stated `element`.
    fn add(
        &self,
        mut element: SignatureElement,
        elements: &mut Vec<SignatureElement>,
    ) -> Result<Route> {
        let interpretation = self.interpretation(&element);
        match interpretation {
            Interpretation::Unavailable => return Err(self.unavailable(&element)),
            Interpretation::Arbitrary => element.kind = SemanticKind::Arbitrary,
            _ => element.name = element.kind.name().into(),
        }
        element.component_type = component_type(&element);
        element.interpolation = self.interpolation(&element)?;

        let id = elements.len();
        let mut route = Route::Element(id);
        if let Interpretation::NotInSignature | Interpretation::Shadow = interpretation {
            route = Route::Operation(
                operation(element.kind).ok_or_else(|| self.unavailable(&element))?,
            );
        }
        match interpretation {
            Interpretation::NotInSignature => {}
            Interpretation::Target => {
                if element.rows > 1 {
                    route = Route::ElementPerRow {
                        first: id,
                        rows: element.rows,
                    };
                }
                elements.extend(
                    element
                        .indices
                        .iter()
                        .map(|&index| render_target(&element, index)),
                );
            }
            Interpretation::NotPacked | Interpretation::Shadow => {
                elements.push(SignatureElement {
                    start_row: -1,
                    start_column: -1,
                    ..element
                });
            }
            _ => elements.push(element),
        }
        Ok(route)
    }

    fn unavailable(&self, element: &SignatureElement) -> Error {
        let role = match (self.kind, self.stage) {
            (SignatureKind::Input, _) => "an input",
            (SignatureKind::Output, _) => "an output",
            (SignatureKind::PatchOrPrimitive, Stage::Mesh) => "a primitive's output",
            (SignatureKind::PatchOrPrimitive, _) => "a patch constant",
        };
        let message = format!(
            "{} cannot be {role} of a {} shader in shader model 6.{}",
            element.name,
            self.stage.name(),
            self.target.minor
        );
        error(element.span, message).into()
    }

    /// The mode that follows from the stated one, the type and the semantic.
    fn interpolation(&self, element: &SignatureElement) -> Result<Interpolation> {
        use Interpolation::{Constant, Linear, Undefined};
        use SignaturePoint::{GsIn, PatchIn, PatchOut, PrimitiveOut, PsOut, VsIn};

        let belongs_to_no_vertex = matches!(self.point, VsIn | PsOut | PatchOut | PatchIn)
            || (self.point == GsIn && element.kind == SemanticKind::PrimitiveId);
        if belongs_to_no_vertex {
            return Ok(Undefined);
        }
        let is_float = element.component_type.is_float();
        if !is_float || self.point == PrimitiveOut {
            if matches!(element.interpolation, Undefined | Constant) {
                return Ok(Constant);
            }
            let what = if is_float {
                "a primitive's output"
            } else {
                "an integer"
            };
            let message = format!("{} is {what}, which cannot be interpolated", element.name);
            return Err(error(element.span, message).into());
        }
        let is_position = element.kind == SemanticKind::Position;
        Ok(match element.interpolation {
            Undefined | Linear if is_position => Interpolation::LinearNoPerspective,
            Interpolation::LinearCentroid if is_position => {
                Interpolation::LinearNoPerspectiveCentroid
            }
            Interpolation::LinearSample if is_position => Interpolation::LinearNoPerspectiveSample,
            Undefined => Linear,
            stated => stated,
        })
    }

    /// Packs the elements that need a place. Places that the front end gave stay, if it gave all.
    fn place(&self, elements: &mut [SignatureElement]) -> Result<()> {
        let mut items = Vec::new();
        for element in elements {
            let interpretation = self.interpretation(element);
            if interpretation.is_unpacked() {
                continue;
            }
            let is_narrow = self.target.has_native_16_bit && element.component_type.bits() == 16;
            let shape = Shape {
                rows: element.rows,
                columns: element.columns,
                interpretation,
                interpolation: element.interpolation,
                bits: if is_narrow { 16 } else { 32 },
            };
            items.push(pack::Item { element, shape });
        }
        if items.iter().all(|item| item.element.is_allocated()) {
            return Ok(());
        }
        if self.point == SignaturePoint::VsIn {
            return pack::in_own_rows(&mut items);
        }
        // Each stream of a geometry shader has rows of its own.
        items.sort_by_key(|item| item.element.stream);
        for stream in items.chunk_by_mut(|a, b| a.element.stream == b.element.stream) {
            match self.target.packing {
                Packing::PrefixStable => pack::prefix_stable(stream)?,
                Packing::Optimized => pack::optimized(stream)?,
            }
        }
        Ok(())
    }
}

/// LLVM's integers have no sign, and system values are unsigned. A `bool` stays one, but for the
/// one system value that the validator wants as an integer.
fn component_type(element: &SignatureElement) -> ComponentType {
    let is_users = matches!(element.kind, SemanticKind::Arbitrary | SemanticKind::Target);
    match element.component_type {
        ComponentType::I1 if element.kind == SemanticKind::IsFrontFace => ComponentType::U32,
        ComponentType::I32 if !is_users => ComponentType::U32,
        ComponentType::I16 if !is_users => ComponentType::U16,
        stated => stated,
    }
}

/// The element of one render target, which lies in the row of its index.
fn render_target(array: &SignatureElement, index: u32) -> SignatureElement {
    SignatureElement {
        indices: vec![index],
        rows: 1,
        start_row: index.min(SIGNATURE_ROWS) as i32,
        start_column: 0,
        ..array.clone()
    }
}

/// The operation that reads a system value, if it takes no operand.
fn operation(kind: SemanticKind) -> Option<DxOp> {
    Some(match kind {
        SemanticKind::SampleIndex => DxOp::SampleIndex,
        SemanticKind::Coverage => DxOp::Coverage,
        SemanticKind::InnerCoverage => DxOp::InnerCoverage,
        SemanticKind::PrimitiveId => DxOp::PrimitiveID,
        SemanticKind::ViewId => DxOp::ViewID,
        SemanticKind::StartVertexLocation => DxOp::StartVertexLocation,
        SemanticKind::StartInstanceLocation => DxOp::StartInstanceLocation,
        _ => return None,
    })
}
