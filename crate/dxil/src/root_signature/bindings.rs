//! The registers that a root signature binds: whether they overlap, and whether they cover a
//! shader's resources.

use super::fields::Field;
use super::rules::error;
use super::{Class, Element, Kind, RootSignature, UNBOUNDED};
use crate::{Program, Resource, Stage};
use source::{Diagnostic, Error, Result};

/// The visibility of what every stage sees.
const ALL: u32 = 0;

/// From visibility 1 up: the stage, and the root flag that denies it access.
const STAGES: [(Stage, u32); 7] = [
    (Stage::Vertex, 0x2),
    (Stage::Hull, 0x4),
    (Stage::Domain, 0x8),
    (Stage::Geometry, 0x10),
    (Stage::Pixel, 0x20),
    (Stage::Amplification, 0x100),
    (Stage::Mesh, 0x200),
];

/// The registers of one element.
struct Claim<'a> {
    /// Class, space and first register.
    start: [u32; 3],
    last: u32,
    visibility: u32,
    element: &'a Element,
}

impl Claim<'_> {
    fn reaches(&self, [class, space, register]: [u32; 3]) -> bool {
        self.start[..2] == [class, space] && register <= self.last
    }

    fn describe(&self) -> String {
        let (class, [_, space, first]) = (
            self.element.kind.class().map_or("", Class::name),
            self.start,
        );
        format!(
            "resource {class} (space={space}, registers=[{first}, {}])",
            self.last
        )
    }
}

impl RootSignature {
    /// In order of class, space and first register.
    fn claims(&self) -> Vec<Claim<'_>> {
        let claims = self
            .elements()
            .filter(|(element, _)| element[Field::Count] != 0)
            .filter_map(|(element, root)| {
                let (first, count) = (element[element.kind.register()], element[Field::Count]);
                let last = if count == UNBOUNDED {
                    UNBOUNDED
                } else {
                    first.saturating_add(count - 1)
                };
                let start = [element.kind.class()? as u32, element[Field::Space], first];
                Some(Claim {
                    start,
                    last,
                    visibility: root[Field::Visibility],
                    element,
                })
            });
        let mut claims: Vec<Claim> = claims.collect();
        claims.sort_unstable_by_key(|claim| {
            (
                claim.start,
                claim.element.span.start,
                claim.last,
                claim.visibility,
            )
        });
        claims
    }

    pub(super) fn check_overlaps(&self, found: &mut Vec<Diagnostic>) {
        let claims = self.claims();
        // For each visibility, the claim so far that reaches furthest.
        let mut furthest: [Option<&Claim>; 1 + STAGES.len()] = Default::default();
        for claim in &claims {
            let seen_together = |other: &Claim| {
                [ALL, claim.visibility].contains(&other.visibility) || claim.visibility == ALL
            };
            if let Some(other) = furthest
                .iter()
                .flatten()
                .find(|other| seen_together(other) && other.reaches(claim.start))
            {
                let message = format!("{} overlaps with {}", claim.describe(), other.describe());
                let remedy = "a stage must see each register once: change a register, a space or a visibility";
                found.push(error(claim.element.span, message).help(remedy));
            }
            if let Some(slot) = furthest.get_mut(claim.visibility as usize)
                && !slot.is_some_and(|other| {
                    other.reaches([claim.start[0], claim.start[1], claim.last])
                })
            {
                *slot = Some(claim);
            }
        }
    }

    /// Checks that a shader of `program` can run under this root signature, and that its elements
    /// fit together.
    pub fn check_shader(&self, stage: Stage, program: &Program) -> Result<()> {
        let mut found = Vec::new();
        self.check_layout(&mut found);
        if !found.is_empty() {
            return Error::unless_empty(found);
        }
        let row = (1..).zip(STAGES).find(|(_, row)| row.0 == stage);
        let (visibility, deny_flag) = row.map_or((ALL, 0), |(visibility, row)| (visibility, row.1));
        let mut claims = self.claims();
        claims.retain(|claim| [ALL, visibility].contains(&claim.visibility));
        found.extend(
            program
                .all_resources()
                .filter_map(|resource| check_binding(resource, &claims)),
        );
        if self.flags[Field::RootFlags] & deny_flag != 0 && program.all_resources().next().is_some()
        {
            let message = "Shader has root bindings but root signature uses a DENY flag to disallow root binding access \
                           to the shader stage";
            found.push(error(self.flags.span, message));
        }
        Error::unless_empty(found)
    }
}

/// `claims` are sorted and disjoint.
fn check_binding(resource: &Resource, claims: &[Claim]) -> Option<Diagnostic> {
    let &Resource {
        space,
        lower_bound,
        range_size: count,
        properties,
        span,
        ..
    } = resource;
    let (class, needs_descriptor) = (
        properties.class,
        properties.kind.is_typed() || properties.kind.is_feedback() || properties.has_counter,
    );
    // How much of an unbounded array is used is only known when the shader runs.
    let last = Some(lower_bound.saturating_add(count.saturating_sub(1)))
        .filter(|&last| count != UNBOUNDED && last != UNBOUNDED);
    let (start, end) = (
        [class as u32, space, lower_bound],
        [class as u32, space, last.unwrap_or(lower_bound)],
    );
    let claim = claims[..claims.partition_point(|claim| claim.start <= start)].last();
    let (fault, remedy) = match claim
        .filter(|claim| claim.reaches(end))
        .map(|claim| claim.element.kind)
    {
        None => (
            "does not have a binding in the Root Signature",
            "one root parameter or range that this stage sees must hold all of the resource's registers",
        ),
        Some(Kind::Descriptor(Class::Srv | Class::Uav)) if needs_descriptor => (
            "is bound to a root descriptor, which can only be a raw or structured buffer without a counter",
            "bind it through a descriptor table",
        ),
        Some(_) => return None,
    };
    Some(
        error(
            span,
            format!(
                "{} register {lower_bound} in space {space} {fault}",
                class.name()
            ),
        )
        .help(remedy),
    )
}
