//! Turns an entry's parameters into the elements of its signatures.
//!
//! Each parameter is a port. Each field of it that is a scalar, a vector or a matrix becomes one
//! element, with a row for each element of the arrays around it.

use dxil::{
    ComponentType, DxOp, Interpolation, Interpretation, SIGNATURE_ROWS, SemanticKind,
    SignatureElement, SignaturePoint, split_semantic,
};
use source::{Code, Diagnostic, Result, Span, fail};

use crate::syntax::tree::Modifiers;
use crate::types::numeric::{Norm, Numeric};
use crate::types::scalar::{Scalar, ScalarKind};
use crate::types::table::{BitRange, Semantic, Type, Types};

/// How a port's elements are read or written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Load(DxOp),
    Store(DxOp),
    /// A geometry shader's stream of this number.
    Stream(u8),
    /// The vertices of a mesh's primitives, which are in no signature.
    Indices,
}

#[derive(Clone)]
pub struct Port {
    pub access: Access,
    /// Whether its outermost array picks a vertex or a primitive, and is no part of the elements.
    pub is_per_vertex: bool,
    pub fields: Vec<PortField>,
}

#[derive(Clone, Copy)]
pub enum PortField {
    /// The element with this id.
    Element(u32),
    /// An array whose elements are those of the signature from this id on, as render targets are.
    Elements(u32),
    /// A system value that this operation gives.
    Operation(DxOp),
    /// A system value that is false whenever the shader runs.
    False,
}

/// Where a parameter's elements go, and what it states for all of them.
#[derive(Clone, Copy)]
pub struct Declared<'p> {
    pub ty: Type,
    pub name: &'p str,
    pub modifiers: Modifiers,
    pub semantic: Option<&'p Semantic>,
    pub span: Span,
}

/// A field with the semantic index of each of its rows.
struct Leaf<'p> {
    numeric: Numeric,
    name: &'p str,
    indices: Vec<u32>,
    interpolation: Interpolation,
    span: Span,
}

/// A semantic, and the next index that it hands out.
struct Counter<'p> {
    name: &'p str,
    next: u32,
    span: Span,
}

struct Flattener<'p> {
    types: &'p Types,
    leaves: Vec<Leaf<'p>>,
    /// The semantics of the leaves that have their own.
    counters: Vec<Counter<'p>>,
}

/// The system values that operations give, of which a pixel shader may ask for each once.
pub type SystemValues = Vec<SemanticKind>;

/// The signature that a parameter's elements are added to.
pub struct Destination<'s> {
    pub point: Option<SignaturePoint>,
    /// It is false beside a patch or a primitive, where an input can only come from an operation.
    pub has_rows: bool,
    pub minor: u32,
    pub signature: &'s mut Vec<SignatureElement>,
    pub system_values: &'s mut SystemValues,
}

pub fn add_elements(
    types: &Types,
    declared: Declared,
    destination: &mut Destination,
) -> Result<Vec<PortField>> {
    if types.holds_objects(declared.ty) {
        return fail(
            Code::Signature,
            declared.span,
            "an entry cannot take or give a resource; declare it as a global",
        );
    }
    // Four streams of 32 rows of 4 columns.
    if types.components(declared.ty) > u64::from(16 * SIGNATURE_ROWS) {
        return fail(
            Code::Signature,
            declared.span,
            format!("this is more than the {SIGNATURE_ROWS} rows of a signature hold"),
        );
    }
    let mut flattener = Flattener {
        types,
        leaves: Vec::new(),
        counters: Vec::new(),
    };
    flattener.visit(declared, 0, None)?;
    flattener
        .leaves
        .iter()
        .map(|leaf| add_leaf(leaf, destination))
        .collect()
}

impl<'p> Flattener<'p> {
    /// `leaf` is the number of the first leaf within `declared`. A `counter` from further out
    /// overrides its own semantic.
    fn visit(&mut self, declared: Declared<'p>, leaf: usize, counter: Option<usize>) -> Result<()> {
        let counter = counter.or_else(|| Some(self.counter_of(declared.semantic?, leaf)));
        match (declared.ty, declared.ty.numeric()) {
            // DXC lists an enum as unsigned.
            (Type::Enum(_, Scalar::I32), Some(numeric)) => {
                self.visit_leaf(declared, numeric.with_scalar(Scalar::U32), leaf, counter)
            }
            (_, Some(numeric)) => self.visit_leaf(declared, numeric, leaf, counter),
            (Type::Array(id), _) => {
                let element = Declared {
                    ty: self.types[id].element,
                    semantic: None,
                    ..declared
                };
                let length = if self.types.components(declared.ty) == 0 {
                    1
                } else {
                    self.types[id].length.unwrap_or(0)
                };
                (0..length).try_for_each(|_| self.visit(element, leaf, counter))
            }
            (Type::Struct(id), _) => {
                let mut next = leaf;
                let fields = self.types[id].fields.iter();
                for field in fields.filter(|field| field.bits.is_none_or(BitRange::starts_integer))
                {
                    let has_own_mode = interpolation(field.modifiers) != Interpolation::Undefined;
                    let inner = Declared {
                        ty: field.ty,
                        name: &field.name,
                        modifiers: if has_own_mode {
                            field.modifiers
                        } else {
                            declared.modifiers
                        },
                        semantic: field.semantic.as_ref(),
                        span: field.span,
                    };
                    self.visit(inner, next, counter)?;
                    next += self.types.summary(field.ty).numbers as usize;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Each element of an array of structs goes on with the counters of the first.
    fn counter_of(&mut self, semantic: &'p Semantic, leaf: usize) -> usize {
        let (name, first) = split_semantic(&semantic.text);
        let is_repeat = leaf < self.leaves.len();
        let known = self.counters.iter().rposition(|counter| {
            is_repeat && counter.span == semantic.span && counter.name == name
        });
        known.unwrap_or_else(|| {
            self.counters.push(Counter {
                name,
                next: first,
                span: semantic.span,
            });
            self.counters.len() - 1
        })
    }

    fn visit_leaf(
        &mut self,
        declared: Declared<'p>,
        numeric: Numeric,
        leaf: usize,
        counter: Option<usize>,
    ) -> Result<()> {
        let Some(counter) = counter.map(|counter| &mut self.counters[counter]) else {
            let error = Diagnostic::error(
                Code::Signature,
                format!("`{}` needs a semantic", declared.name),
            )
            .at(declared.span);
            return Err(error
                .help("write one after a colon, such as `: TEXCOORD0` or `: SV_Target`")
                .into());
        };
        let others =
            Modifiers::LINEAR | Modifiers::CENTROID | Modifiers::SAMPLE | Modifiers::NOPERSPECTIVE;
        if declared.modifiers.contains(Modifiers::NOINTERPOLATION)
            && declared.modifiers.intersects(others)
        {
            let message = "`nointerpolation` cannot go with another way to interpolate";
            return fail(Code::Signature, declared.span, message);
        }
        if leaf == self.leaves.len() {
            self.leaves.push(Leaf {
                numeric,
                name: counter.name,
                indices: Vec::new(),
                interpolation: interpolation(declared.modifiers),
                span: counter.span,
            });
        }
        for _ in 0..numeric.stored_vectors().0 {
            self.leaves[leaf].indices.push(counter.next);
            counter.next = counter.next.saturating_add(1);
        }
        Ok(())
    }
}

fn note_system_value(leaf: &Leaf, kind: SemanticKind, taken: &mut SystemValues) -> Result<()> {
    let is_coverage = |kind| matches!(kind, SemanticKind::Coverage | SemanticKind::InnerCoverage);
    if taken.contains(&kind) {
        return fail(
            Code::Signature,
            leaf.span,
            format!("an earlier input is `{}` too", leaf.name),
        );
    }
    if is_coverage(kind) && taken.iter().copied().any(is_coverage) {
        let message = "a shader cannot take both `SV_Coverage` and `SV_InnerCoverage`";
        return fail(Code::Signature, leaf.span, message);
    }
    taken.push(kind);
    Ok(())
}

fn add_leaf(leaf: &Leaf, destination: &mut Destination) -> Result<PortField> {
    let Some(kind) = SemanticKind::of_name(leaf.name) else {
        return fail(
            Code::Signature,
            leaf.span,
            format!("`{}` is no system value", leaf.name),
        );
    };
    let Destination {
        point,
        has_rows,
        minor,
        ..
    } = *destination;
    let is_geometry = point == Some(SignaturePoint::GsIn);
    let interpretation = match kind {
        SemanticKind::PrimitiveId if is_geometry && has_rows => Interpretation::Unavailable,
        SemanticKind::PrimitiveId if is_geometry => Interpretation::Shadow,
        _ if has_rows => point.map_or(Interpretation::Unavailable, |point| {
            kind.interpretation(point, minor)
        }),
        SemanticKind::OutputControlPointId
        | SemanticKind::GsInstanceId
        | SemanticKind::PrimitiveId
        | SemanticKind::ViewId => Interpretation::NotInSignature,
        _ => Interpretation::Unavailable,
    };
    if point == Some(SignaturePoint::PsIn)
        && matches!(
            interpretation,
            Interpretation::NotInSignature | Interpretation::Shadow
        )
    {
        note_system_value(leaf, kind, destination.system_values)?;
    }
    let is_typed_freely = matches!(
        interpretation,
        Interpretation::Arbitrary
            | Interpretation::Target
            | Interpretation::NotInSignature
            | Interpretation::Unavailable
    );
    if !is_typed_freely && leaf.numeric.scalar.kind() == ScalarKind::Signed {
        return fail(
            Code::Signature,
            leaf.span,
            format!("`{}` cannot be a signed integer", leaf.name),
        );
    }
    let signature = &mut *destination.signature;
    let id = signature.len() as u32;
    match interpretation {
        Interpretation::Unavailable => fail(
            Code::Signature,
            leaf.span,
            format!(
                "`{}` cannot be used here, in shader model 6.{minor}",
                leaf.name
            ),
        ),
        Interpretation::NotInSignature => operation(leaf, kind),
        Interpretation::Shadow => {
            signature.push(element(leaf, kind, &leaf.indices)?);
            operation(leaf, kind)
        }
        Interpretation::Target => {
            for index in leaf.indices.chunks(1) {
                signature.push(element(leaf, kind, index)?);
            }
            Ok(PortField::Elements(id))
        }
        _ => {
            signature.push(element(leaf, kind, &leaf.indices)?);
            Ok(PortField::Element(id))
        }
    }
}

fn element(leaf: &Leaf, kind: SemanticKind, indices: &[u32]) -> Result<SignatureElement> {
    let component_type = match leaf.numeric.scalar.plain() {
        Scalar::Bool => ComponentType::I1,
        Scalar::I16 | Scalar::Min12Int | Scalar::Min16Int => ComponentType::I16,
        Scalar::U16 | Scalar::Min16Uint => ComponentType::U16,
        Scalar::I32 => ComponentType::I32,
        Scalar::U32 | Scalar::PackedI8 | Scalar::PackedU8 => ComponentType::U32,
        Scalar::F16 | Scalar::Min10Float | Scalar::Min16Float => ComponentType::F16,
        Scalar::Half | Scalar::F32 => ComponentType::F32,
        _ => {
            return fail(
                Code::Signature,
                leaf.span,
                "a signature cannot hold 64-bit numbers",
            );
        }
    };
    let normalized = match (leaf.numeric.norm, component_type) {
        (Norm::Signed, ComponentType::F16) => Some(ComponentType::SNormF16),
        (Norm::Signed, ComponentType::F32) => Some(ComponentType::SNormF32),
        (Norm::Unsigned, ComponentType::F16) => Some(ComponentType::UNormF16),
        (Norm::Unsigned, ComponentType::F32) => Some(ComponentType::UNormF32),
        _ => None,
    };
    let interpolation = match leaf.interpolation {
        // DXC interpolates these only on request.
        Interpolation::Undefined if normalized.is_some() => Interpolation::Constant,
        stated => stated,
    };
    let component_type = normalized.unwrap_or(component_type);
    let (_, columns) = leaf.numeric.stored_vectors();
    Ok(SignatureElement {
        name: leaf.name.into(),
        kind,
        indices: indices.to_vec(),
        interpolation,
        span: leaf.span,
        ..SignatureElement::new(component_type, indices.len() as u32, columns.into())
    })
}

/// The operation that gives a system value which is in no row.
fn operation(leaf: &Leaf, kind: SemanticKind) -> Result<PortField> {
    let (op, lanes) = match kind {
        SemanticKind::DispatchThreadId => (DxOp::ThreadId, 3),
        SemanticKind::GroupId => (DxOp::GroupId, 3),
        SemanticKind::GroupThreadId => (DxOp::ThreadIdInGroup, 3),
        SemanticKind::GroupIndex => (DxOp::FlattenedThreadIdInGroup, 1),
        SemanticKind::DomainLocation => (DxOp::DomainLocation, 3),
        SemanticKind::OutputControlPointId => (DxOp::OutputControlPointID, 1),
        SemanticKind::PrimitiveId => (DxOp::PrimitiveID, 1),
        SemanticKind::GsInstanceId => (DxOp::GSInstanceID, 1),
        SemanticKind::SampleIndex => (DxOp::SampleIndex, 1),
        SemanticKind::Coverage => (DxOp::Coverage, 1),
        SemanticKind::InnerCoverage => (DxOp::InnerCoverage, 1),
        SemanticKind::ViewId => (DxOp::ViewID, 1),
        SemanticKind::StartVertexLocation => (DxOp::StartVertexLocation, 1),
        SemanticKind::StartInstanceLocation => (DxOp::StartInstanceLocation, 1),
        // A primitive that is culled has no pixels.
        SemanticKind::CullPrimitive => return Ok(PortField::False),
        _ => {
            return fail(
                Code::Signature,
                leaf.span,
                format!("`{}` cannot be used here", leaf.name),
            );
        }
    };
    let is_float = op == DxOp::DomainLocation;
    // DXC lets the vector of an id have a fourth lane.
    let most = if lanes == 3 && !is_float { 4 } else { lanes };
    if leaf.numeric.lanes() > most
        || leaf.indices.len() > 1
        || leaf.numeric.scalar.is_float() != is_float
    {
        let expected = format!(
            "{}{}",
            if is_float { "float" } else { "uint" },
            if lanes > 1 { "3" } else { "" }
        );
        return fail(
            Code::Signature,
            leaf.span,
            format!("`{}` is a `{expected}`", leaf.name),
        );
    }
    Ok(PortField::Operation(op))
}

fn interpolation(modifiers: Modifiers) -> Interpolation {
    let has = |modifier| modifiers.contains(modifier);
    match has(Modifiers::NOPERSPECTIVE) {
        _ if has(Modifiers::NOINTERPOLATION) => Interpolation::Constant,
        true if has(Modifiers::SAMPLE) => Interpolation::LinearNoPerspectiveSample,
        true if has(Modifiers::CENTROID) => Interpolation::LinearNoPerspectiveCentroid,
        true => Interpolation::LinearNoPerspective,
        false if has(Modifiers::SAMPLE) => Interpolation::LinearSample,
        false if has(Modifiers::CENTROID) => Interpolation::LinearCentroid,
        false if has(Modifiers::LINEAR) || has(Modifiers::CENTER) => Interpolation::Linear,
        false => Interpolation::Undefined,
    }
}
