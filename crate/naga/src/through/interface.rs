//! An entry's inputs and outputs, and whether Direct3D links a vertex shader with a pixel shader.

use naga::{Binding, BuiltIn, EntryPoint, Handle, Module, Type, TypeInner};
use source::{Code, Diagnostic, Result, Setting, Span, fail};

use super::entry;
use crate::options::EntryStage;

pub struct Interface {
    pub stage: EntryStage,
    /// Locations, ascending.
    pub inputs: Vec<u32>,
    pub outputs: Vec<u32>,
    built_ins: Vec<BuiltIn>,
    /// Whether the caller has chosen the outputs.
    is_linked: bool,
}

impl Interface {
    /// The interface of an entry. Of a vertex shader's outputs, only `varyings` are kept.
    pub fn of(
        module: &Module,
        index: usize,
        varyings: Option<&[u32]>,
        place: Span,
    ) -> Result<Interface> {
        let entry = &module.entry_points[index];
        let Some(stage) = entry::stage(entry) else {
            return fail(
                Code::Unsupported,
                place,
                "naga writes no HLSL for the stages of ray tracing",
            );
        };
        let mut interface = Interface::declared(module, entry, stage);
        let (EntryStage::Vertex, Some(varyings)) = (stage, varyings) else {
            return Ok(interface);
        };
        if let Some(missing) = varyings
            .iter()
            .find(|&location| !interface.outputs.contains(location))
        {
            let message = format!(
                "the pixel shader reads location {missing}, which `{}` does not write",
                entry.name
            );
            return fail(Code::Link, place, message);
        }
        interface
            .outputs
            .retain(|location| varyings.contains(location));
        interface.is_linked = true;
        Ok(interface)
    }

    fn declared(module: &Module, entry: &EntryPoint, stage: EntryStage) -> Interface {
        let arguments = entry.function.arguments.iter();
        let inputs: Vec<&Binding> = arguments
            .flat_map(|input| bindings(module, &input.binding, input.ty))
            .collect();
        let result = entry.function.result.iter();
        let outputs: Vec<&Binding> = result
            .flat_map(|output| bindings(module, &output.binding, output.ty))
            .collect();
        let built_in = |binding: &&Binding| match binding {
            Binding::BuiltIn(built_in) => Some(*built_in),
            Binding::Location { .. } => None,
        };
        Interface {
            stage,
            inputs: locations(&inputs),
            outputs: locations(&outputs),
            built_ins: inputs.iter().filter_map(built_in).collect(),
            is_linked: false,
        }
    }

    pub fn takes(&self, built_in: BuiltIn) -> bool {
        self.built_ins.contains(&built_in)
    }

    /// Warns of a vertex shader that WebGPU would draw with a pixel shader of the same source, and
    /// Direct3D with none, since a location that is left out moves those after it.
    pub fn link_warning(&self, module: &Module, place: Span) -> Option<Diagnostic> {
        if self.stage != EntryStage::Vertex || self.is_linked {
            return None;
        }
        let entries = module.entry_points.iter();
        let pixels = entries.filter(|entry| entry::stage(entry) == Some(EntryStage::Pixel));
        let partners: Vec<(&EntryPoint, Interface)> = pixels
            .map(|entry| (entry, Interface::declared(module, entry, EntryStage::Pixel)))
            .filter(|(_, pixel)| {
                pixel
                    .inputs
                    .iter()
                    .all(|location| self.outputs.contains(location))
            })
            .collect();
        if partners.iter().any(|(_, pixel)| self.links_with(pixel)) {
            return None;
        }
        let (entry, pixel) = partners.first()?;
        let message = format!(
            "Direct3D does not link this with `{}`, which leaves out some of its outputs",
            entry.name
        );
        let locations: Vec<String> = pixel.inputs.iter().map(u32::to_string).collect();
        let warning = Diagnostic::warning(Code::Link, message).at(place);
        let warning = warning.help("to draw with that, keep only the locations that it reads");
        Some(warning.suggest(Setting::Varyings, Some(&locations.join(","))))
    }

    /// naga puts the position after the locations.
    fn links_with(&self, pixel: &Interface) -> bool {
        let is_position = |built_in: &BuiltIn| matches!(built_in, BuiltIn::Position { .. });
        match pixel.built_ins.iter().any(is_position) {
            true => self.outputs == pixel.inputs,
            false => self.outputs.starts_with(&pixel.inputs),
        }
    }
}

/// The binding of an argument or a result, or those of its members.
fn bindings<'a>(
    module: &'a Module,
    own: &'a Option<Binding>,
    ty: Handle<Type>,
) -> Vec<&'a Binding> {
    match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => {
            members.iter().flat_map(|member| &member.binding).collect()
        }
        _ => own.iter().collect(),
    }
}

fn locations(bindings: &[&Binding]) -> Vec<u32> {
    let location = |binding: &&Binding| match binding {
        Binding::Location { location, .. } => Some(*location),
        Binding::BuiltIn(_) => None,
    };
    let mut locations: Vec<u32> = bindings.iter().filter_map(location).collect();
    locations.sort_unstable();
    // The two sources of a blend share a location.
    locations.dedup();
    locations
}
