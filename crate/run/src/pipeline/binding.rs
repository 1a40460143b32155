//! The pipeline file's `resources`: what is bound where.

use rustc_hash::FxHashSet;

use super::data::Data;
use super::data_reader::{DataReader, Declared};
use super::format::Format;
use super::json::Node;
use super::members::Members;
use super::place::Place;
use super::sampler::Sampler;
use super::schema::{DataEntry, ResourceHead, Visibility, Whole};
use super::{starting, supplied};
use crate::shader::{Shader, View};
use dxil::Stage;
use source::{Code, Diagnostic, Error, Result, Span};

pub struct Binding {
    /// What the file calls it.
    pub name: Option<String>,
    /// What the shader calls it.
    pub declared_name: Option<String>,
    pub place: Place,
    /// The only stage that sees it, unless all do.
    pub stage: Option<Stage>,
    pub data: Data,
    /// `None` until it is given or used.
    pub counter: Option<u32>,
    pub sampler: Sampler,
    /// Whether it comes from the root signature or the interpreter, and not from the file.
    pub is_static: bool,
    pub span: Span,
}

impl Binding {
    fn empty(place: Place, stage: Option<Stage>) -> Binding {
        Binding {
            name: None,
            declared_name: None,
            place,
            stage,
            data: Data::none(),
            counter: None,
            sampler: Sampler::DEFAULT,
            is_static: false,
            span: Span::NONE,
        }
    }

    pub fn is_visible_to(&self, shader: &Shader) -> bool {
        self.stage.is_none_or(|stage| stage == shader.stage)
    }

    fn read(node: &Node, shaders: &[Shader], reader: &mut DataReader) -> Result<Binding> {
        let head: ResourceHead = node.read_object()?;
        let place = read_place(node, &head)?;
        let mut binding = Binding::empty(place, head.stage.map(Visibility::stage));
        // An unbounded view of a heap says little about any one descriptor.
        let view = shaders
            .iter()
            .filter(|shader| binding.is_visible_to(shader))
            .flat_map(|shader| &shader.views)
            .find(|view| view.holds(place) && (view.count == 1 || !place.bank.is_heap()));
        binding.name = head.name;
        binding.declared_name = view.map(|view| view.name_of(place));
        binding.span = node.span();
        if place.bank.holds_samplers() {
            binding.sampler = Sampler::read(node)?;
            return Ok(binding);
        }

        let mut entry: DataEntry = node.read_object()?;
        node.refuse_keys(
            "a resource",
            &[
                ("perInstance", entry.per_instance.is_some()),
                ("blend", entry.blend.is_some()),
            ],
        )?;
        let declared = view.map_or(Declared::NOTHING, |view| Declared {
            format: Format::of_component(view.properties.component_type),
            channels: view.channels(),
            kind: Some(view.properties.kind),
        });
        binding.data = match entry.members.take() {
            None => reader.read(node, &entry, declared)?,
            // So a script can fill a starting pipeline without knowing any member.
            Some(_) if entry.values.is_some() || entry.hex.is_some() => {
                entry.size = None;
                reader.read(node, &entry, declared)?
            }
            Some(members) => {
                let members = Members::read(node.member("members", members), view)?;
                if entry.size.is_none() {
                    entry.size = Some(Whole::new(members.size()));
                }
                let mut data = reader.read(node, &entry, declared)?;
                members.write(&mut data.bytes)?;
                data
            }
        };
        binding.counter = entry.counter.map(Whole::get);
        Ok(binding)
    }
}

fn read_place<'a>(node: &Node<'a>, head: &ResourceHead<'a>) -> Result<Place> {
    const HELP: &str = "write a register as HLSL does: t0, u1, b2, s3 or ResourceDescriptorHeap[4]";
    let Some(register) = head.register else {
        return Err(node
            .error("this resource has no `register`")
            .help(HELP)
            .into());
    };
    let register = node.member("register", register);
    let space = head.space.map_or(0, Whole::get);
    let place = register
        .read::<String>()
        .ok()
        .and_then(|text| Place::parse(&text, space));
    place.ok_or_else(|| register.error("this is no register").help(HELP).into())
}

/// The file's entries in their order, then the static samplers and naga's resources that it does
/// not replace.
///
/// `list` is where a missing entry is reported.
pub fn read_bindings(
    entries: &[Node],
    list: Span,
    shaders: &[Shader],
    groups: [u32; 3],
    reader: &mut DataReader,
) -> Result<Vec<Binding>> {
    let mut bindings = Vec::new();
    let mut bound = FxHashSet::default();
    for node in entries {
        let binding = Binding::read(node, shaders, reader)?;
        for shader in shaders
            .iter()
            .filter(|shader| binding.is_visible_to(shader))
        {
            if !bound.insert((shader.stage, binding.place)) {
                return Err(node
                    .error(format!("{} is bound twice", binding.place))
                    .into());
            }
        }
        bindings.push(binding);
    }

    let mut missing = Vec::new();
    for shader in shaders {
        for (place, sampler) in shader.static_samplers_among(shaders) {
            if bound.insert((shader.stage, place)) {
                bindings.push(Binding {
                    sampler,
                    is_static: true,
                    ..Binding::empty(place, Some(shader.stage))
                });
            }
        }
        for view in &shader.views {
            if let Some(words) = supplied::contents(shader, view, groups)
                && bound.insert((shader.stage, view.first))
            {
                let mut binding = Binding::empty(view.first, Some(shader.stage));
                binding.data.bytes = words.into_iter().flat_map(u32::to_le_bytes).collect();
                binding.is_static = true;
                bindings.push(binding);
            }
        }
        // An element of an array is only missed when it is accessed.
        let needed = shader
            .views
            .iter()
            .filter(|view| view.is_used && view.count == 1);
        let unbound = needed.filter(|view| !bound.contains(&(shader.stage, view.first)));
        missing.extend(unbound.map(|view| missing_binding(view, view.first).at(list)));
    }
    Error::unless_empty(missing)?;
    Ok(bindings)
}

pub fn missing_binding(view: &View, place: Place) -> Diagnostic {
    let name = if view.name.is_empty() {
        String::new()
    } else {
        format!(" `{}`", view.name_of(place))
    };
    let kind = view.properties.kind.name();
    Diagnostic::error(
        Code::MissingBinding,
        format!("the pipeline binds nothing to {place}, the shader's {kind}{name}"),
    )
    .help(format!(
        "add {} to `resources`",
        starting::missing_entry(view, place)
    ))
}
