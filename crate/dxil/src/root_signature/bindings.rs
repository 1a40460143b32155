//! The registers that a root signature binds: whether they overlap, and whether they cover a
//! shader's resources.

use std::fmt;

use source::{Diagnostic, Error, Result};

use super::element::Element;
use super::error::error;
use super::fields::Field;
use super::kind::Kind;
use super::signature::RootSignature;
use super::values::{StageAccess, UNBOUNDED, VISIBILITY_COUNT, VISIBLE_TO_ALL};
use crate::{Program, Resource, ResourceClass, Stage};

/// One register. They are ordered by class, space and number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Register {
    class: ResourceClass,
    space: u32,
    number: u32,
}

/// The registers that one element binds.
struct Binding<'a> {
    first: Register,
    last: Register,
    visibility: u32,
    element: &'a Element,
}

impl<'a> Binding<'a> {
    /// `None` for an element that binds no register.
    fn of(element: &'a Element, visibility: u32) -> Option<Binding<'a>> {
        let first = Register {
            class: element.kind.class()?,
            space: element[Field::Space],
            number: element[element.kind.register()],
        };
        let number = match element[Field::Count] {
            0 => return None,
            UNBOUNDED => u32::MAX,
            count => first.number.saturating_add(count - 1),
        };
        Some(Binding {
            first,
            last: Register { number, ..first },
            visibility,
            element,
        })
    }

    fn contains(&self, register: Register) -> bool {
        (self.first..=self.last).contains(&register)
    }

    /// Whether some stage sees both.
    fn is_seen_with(&self, other: &Binding) -> bool {
        self.visibility == other.visibility
            || self.visibility == VISIBLE_TO_ALL
            || other.visibility == VISIBLE_TO_ALL
    }
}

impl fmt::Display for Binding<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Register {
            class,
            space,
            number,
        } = self.first;
        write!(
            formatter,
            "resource {} (space={space}, registers=[{number}, {}])",
            class.name(),
            self.last.number
        )
    }
}

impl RootSignature {
    /// What its elements bind, in the order of their first registers.
    fn bindings(&self) -> Vec<Binding<'_>> {
        let mut bindings = Vec::new();
        for root in self.roots() {
            for element in root.with_ranges() {
                bindings.extend(Binding::of(element, root[Field::Visibility]));
            }
        }
        bindings.sort_by_key(|binding| {
            (
                binding.first,
                binding.element.span.start,
                binding.last,
                binding.visibility,
            )
        });
        bindings
    }

    pub(super) fn check_overlaps(&self, errors: &mut Vec<Diagnostic>) {
        // For each visibility, the binding so far that reaches furthest.
        let mut furthest: [Option<&Binding>; VISIBILITY_COUNT] = Default::default();
        let bindings = self.bindings();
        for binding in &bindings {
            let overlaps =
                |other: &Binding| other.is_seen_with(binding) && other.contains(binding.first);
            if let Some(other) = furthest.iter().flatten().find(|other| overlaps(other)) {
                let message = format!("{binding} overlaps with {other}");
                let remedy = "a stage must see each register once: \
                              change a register, a space or a visibility";
                errors.push(error(binding.element.span, message).help(remedy));
            }
            if let Some(slot) = furthest.get_mut(binding.visibility as usize)
                && slot.is_none_or(|other| other.last < binding.last)
            {
                *slot = Some(binding);
            }
        }
    }

    /// Checks that a shader of `program` can run under this root signature, and that its elements
    /// fit together.
    pub fn check_shader(&self, stage: Stage, program: &Program) -> Result<()> {
        let mut errors = Vec::new();
        self.check_layout(&mut errors);
        if !errors.is_empty() {
            return Error::unless_empty(errors);
        }
        let access = StageAccess::of(stage);
        let mut bindings = self.bindings();
        bindings.retain(|binding| access.sees(binding.visibility));
        for resource in program.all_resources() {
            errors.extend(check_resource(resource, &bindings));
        }
        let is_denied = self.flags[Field::RootFlags] & access.deny_flag != 0;
        if is_denied && program.all_resources().next().is_some() {
            let message = "Shader has root bindings but root signature uses a DENY flag \
                           to disallow root binding access to the shader stage";
            errors.push(error(self.flags.span, message));
        }
        Error::unless_empty(errors)
    }
}

/// The binding that holds all of a resource's registers. `bindings` are sorted and disjoint.
fn find_binding<'a>(resource: &Resource, bindings: &'a [Binding]) -> Option<&'a Binding<'a>> {
    let first = Register {
        class: resource.properties.class,
        space: resource.space,
        number: resource.lower_bound,
    };
    let number = first
        .number
        .saturating_add(resource.range_size.saturating_sub(1));
    // How much of an unbounded array is used is only known when the shader runs.
    let is_unbounded = resource.range_size == Resource::UNBOUNDED || number == u32::MAX;
    let last = if is_unbounded {
        first
    } else {
        Register { number, ..first }
    };
    let starting_earlier = bindings.partition_point(|binding| binding.first <= first);
    let binding = bindings[..starting_earlier].last()?;
    binding.contains(last).then_some(binding)
}

/// The error for a resource that no binding suits.
fn check_resource(resource: &Resource, bindings: &[Binding]) -> Option<Diagnostic> {
    let properties = resource.properties;
    let needs_table =
        properties.kind.is_typed() || properties.kind.is_feedback() || properties.has_counter;
    let kind = find_binding(resource, bindings).map(|binding| binding.element.kind);
    let (fault, remedy) = match kind {
        None => (
            "does not have a binding in the Root Signature",
            "one root parameter or range that this stage sees \
             must hold all of the resource's registers",
        ),
        Some(Kind::Descriptor(ResourceClass::Srv | ResourceClass::Uav)) if needs_table => (
            "is bound to a root descriptor, \
             which can only be a raw or structured buffer without a counter",
            "bind it through a descriptor table",
        ),
        Some(_) => return None,
    };
    let message = format!(
        "{} register {} in space {} {fault}",
        properties.class.name(),
        resource.lower_bound,
        resource.space
    );
    Some(error(resource.span, message).help(remedy))
}
