//! The register of each resource.
//!
//! By default a place follows from the group and the binding alone. So the stages of a pipeline
//! agree on it, whichever resources each uses and whichever file it is in.

use std::collections::BTreeSet;

use naga::Module;
use naga::valid::ModuleInfo;
use source::{Code, Diagnostic, Error, Result, Setting, Span};

use super::interface::Interface;
use super::resources::{Kind, Need, needs};
use super::sdl;
use crate::bindings::{BindingMap, Bindings, MappedResource, Slot};
use crate::translation::{Resource, Role, SdlCounts};

/// naga's semantic for a location.
pub const LOCATION_SEMANTIC: &str = "LOC";

/// The space of what serves no one binding.
const ADDED_SPACE: u8 = u8::MAX;

/// The further planes of external textures lie in this space plus their group.
const PLANE_SPACES: u8 = 128;

/// The samplers in the heap that naga declares.
pub const HEAP_SAMPLERS: u32 = 2048;

pub struct Layout {
    pub resources: Vec<Resource>,
    pub semantic: String,
    pub sdl: Option<SdlCounts>,
}

impl Layout {
    pub fn of(
        module: &Module,
        info: &ModuleInfo,
        interface: &Interface,
        bindings: &Bindings,
        entry: Span,
    ) -> Result<Layout> {
        match bindings {
            Bindings::Map(map) => mapped(
                needs(module, interface, map.draws_from_zero, entry),
                map,
                entry,
            ),
            Bindings::Sdl => {
                // SDL forbids a first vertex or instance with a shader that takes their indices.
                let needs = needs(module, interface, true, entry);
                let (resources, counts) =
                    sdl::place(&needs, info.get_entry_point(0), interface.stage, entry)?;
                Ok(Layout {
                    resources,
                    semantic: sdl::SEMANTIC.into(),
                    sdl: Some(counts),
                })
            }
        }
    }
}

fn mapped(needs: Vec<Need>, map: &BindingMap, entry: Span) -> Result<Layout> {
    check_map(map)?;
    let mut placed = Vec::new();
    for mut need in needs {
        let moved = map.resources.iter().find(|moved| is_of(moved, &need));
        need.count = need.count.or(moved.and_then(|moved| moved.count));
        let resource = need.at(slot(&need, moved, map)?);
        placed.push((need, resource));
    }
    if map.sampler_heap {
        move_samplers_to_heap(&mut placed, entry);
    }
    check_overlaps(&placed)?;
    Ok(Layout {
        resources: placed.into_iter().map(|(_, resource)| resource).collect(),
        semantic: map.semantic.clone().unwrap_or(LOCATION_SEMANTIC.into()),
        sdl: None,
    })
}

fn is_of(moved: &MappedResource, need: &Need) -> bool {
    need.binding
        .is_some_and(|at| (at.group, at.binding) == (moved.group, moved.binding))
}

fn check_map(map: &BindingMap) -> Result<()> {
    let refuse = |message: String| Err(Error::from(Diagnostic::error(Code::Bindings, message)));
    let mut seen = BTreeSet::new();
    for &MappedResource {
        group,
        binding,
        count,
        ..
    } in &map.resources
    {
        if !seen.insert((group, binding)) {
            return refuse(format!(
                "the map has binding {binding} of group {group} twice"
            ));
        }
        if count == Some(0) {
            return refuse(format!(
                "the map gives binding {binding} of group {group} a count of 0"
            ));
        }
    }
    let is_plain = |name: &str| {
        !name.is_empty()
            && name
                .bytes()
                .all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
    };
    match &map.semantic {
        Some(name) if !is_plain(name) || name.to_ascii_uppercase().starts_with("SV_") => {
            refuse(format!(
                "the map's semantic must be letters that name no system value, and is `{name}`"
            ))
        }
        _ => Ok(()),
    }
}

fn slot(need: &Need, moved: Option<&MappedResource>, map: &BindingMap) -> Result<Slot> {
    let added = |register| Slot {
        space: ADDED_SPACE,
        register,
    };
    let Some(binding) = need.binding else {
        return Ok(match need.role {
            Role::Immediates => map.immediates.unwrap_or(added(0)),
            _ => map.constants.unwrap_or(added(1)),
        });
    };
    let (space, register) = match moved {
        Some(moved) => (moved.space.into(), moved.register),
        None => (binding.group, binding.binding),
    };
    let (space, register) = match need.role {
        Role::SecondPlane | Role::ThirdPlane => {
            let plane = u32::from(need.role == Role::ThirdPlane);
            (
                space.saturating_add(PLANE_SPACES.into()),
                register.saturating_mul(2).saturating_add(plane),
            )
        }
        _ => (space, register),
    };
    match u8::try_from(space) {
        Ok(space) => Ok(Slot { space, register }),
        Err(_) => {
            let message = format!(
                "{} would be in space {space}, and naga's last is {}",
                need.title(),
                u8::MAX
            );
            Err(ask_for_map(message, need.place).into())
        }
    }
}

/// A sampler's register becomes its element in its group's buffer of indices.
fn move_samplers_to_heap(placed: &mut Vec<(Need, Resource)>, entry: Span) {
    let added = |role, kind, count, register| {
        let need = Need {
            count: Some(count),
            ..Need::added(role, kind, entry)
        };
        let resource = need.at(Slot {
            space: ADDED_SPACE,
            register,
        });
        (need, resource)
    };
    let indices = |group| {
        let (need, mut buffer) = added(Role::SamplerIndices, Kind::ReadBuffer, 1, group);
        buffer.group = Some(group);
        (need, buffer)
    };
    let mut groups = BTreeSet::new();
    for (need, sampler) in placed.iter_mut() {
        if let (Kind::Sampler, Some(group)) = (need.kind, sampler.group) {
            let (_, buffer) = indices(group);
            sampler.role = Role::SamplerInHeap;
            sampler.index = Some(sampler.register.number);
            (sampler.register, sampler.space) = (buffer.register, buffer.space);
            groups.insert(group);
        }
    }
    if !groups.is_empty() {
        placed.push(added(Role::SamplerHeap, Kind::Sampler, HEAP_SAMPLERS, 0));
        placed.push(added(
            Role::ComparisonSamplerHeap,
            Kind::Sampler,
            HEAP_SAMPLERS,
            HEAP_SAMPLERS,
        ));
    }
    placed.extend(groups.into_iter().map(indices));
}

fn check_overlaps(placed: &[(Need, Resource)]) -> Result<()> {
    // The elements of a buffer of indices are a bank of their own.
    let bank = |resource: &Resource| {
        (
            resource.space,
            resource.register.class,
            resource.index.map(|_| resource.group),
        )
    };
    let first = |resource: &Resource| u64::from(resource.index.unwrap_or(resource.register.number));
    let end = |resource: &Resource| {
        resource.count.map_or(u64::from(u32::MAX), |count| {
            first(resource) + u64::from(count)
        })
    };

    let mut sorted: Vec<&(Need, Resource)> = placed.iter().collect();
    sorted.sort_by_key(|(_, resource)| (bank(resource), first(resource)));
    if let Some((need, _)) = sorted
        .iter()
        .find(|(_, resource)| end(resource) > u32::MAX.into())
    {
        return Err(ask_for_map(
            format!("{} reaches past the last register", need.title()),
            need.place,
        )
        .into());
    }
    for pair in sorted.windows(2) {
        let ((earlier, before), (later, after)) = (pair[0], pair[1]);
        if bank(before) == bank(after) && first(after) < end(before) {
            let (register, space) = (after.register, after.space);
            let message = format!(
                "{} and {} would both take {register} of space {space}",
                earlier.title(),
                later.title()
            );
            let note = match earlier.is_array {
                true => "this takes a register for each element",
                false => "the other is here",
            };
            return Err(ask_for_map(message, later.place)
                .note(earlier.place, note)
                .into());
        }
    }
    Ok(())
}

fn ask_for_map(message: String, place: Span) -> Diagnostic {
    Diagnostic::error(Code::Bindings, message)
        .at(place)
        .help("renumber it, or give it another place in a binding map")
        .suggest(Setting::Bindings, None)
}
