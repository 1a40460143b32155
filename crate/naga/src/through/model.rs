//! The shader model that an entry needs, as naga's validator tells it.

use naga::Module;
use naga::back::hlsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use source::{Code, Diagnostic, Result, Setting, Span};

use super::faults;
use crate::options::EntryStage;

const SIXTEEN_BITS: Capabilities = Capabilities::SHADER_FLOAT16.union(Capabilities::SHADER_INT16);
const SIXTEEN_BITS_MINOR: u32 = 2;

/// Each shader model that brings something, by its minor number.
const ADDITIONS: [(u32, Capabilities); 4] = [
    (
        1,
        Capabilities::MULTIVIEW
            .union(Capabilities::SHADER_BARYCENTRICS)
            .union(Capabilities::PER_VERTEX),
    ),
    (SIXTEEN_BITS_MINOR, SIXTEEN_BITS),
    (
        5,
        Capabilities::RAY_QUERY
            .union(Capabilities::ACCELERATION_STRUCTURE_BINDING_ARRAY)
            .union(Capabilities::MESH_SHADER),
    ),
    (
        6,
        Capabilities::SHADER_INT64_ATOMIC_MIN_MAX
            .union(Capabilities::SHADER_INT64_ATOMIC_ALL_OPS)
            .union(Capabilities::TEXTURE_INT64_ATOMIC),
    ),
];

pub fn validator(capabilities: Capabilities) -> Validator {
    Validator::new(ValidationFlags::all(), capabilities)
}

fn capabilities(minor: u32) -> Capabilities {
    let later = ADDITIONS.into_iter().filter(|&(since, _)| since > minor);
    later.fold(hlsl::supported_capabilities(), |all, (_, added)| {
        all - added
    })
}

pub struct Model {
    pub minor: u32,
    pub has_16_bit_types: bool,
    pub info: ModuleInfo,
}

impl Model {
    /// The model that is `wanted`, or else the lowest that serves the module's only entry.
    pub fn choose(
        module: &Module,
        stage: EntryStage,
        wanted: Option<u32>,
        entry: Span,
    ) -> Result<Model> {
        let validate = |capabilities| validator(capabilities).validate_resolved_overrides(module);
        let mut later = ADDITIONS.into_iter().map(|(minor, _)| minor);
        let mut lowest = 0;
        // Where the model before `lowest` falls short.
        let mut reason = entry;
        let info = loop {
            let error = match validate(capabilities(lowest)) {
                Ok(info) => break info,
                Err(error) => error,
            };
            let Some(next) = later.next() else {
                let fault = faults::of_validation(&error, Code::Unsupported, entry);
                return Err(fault.help("naga does not write this for Direct3D").into());
            };
            (lowest, reason) = (next, faults::place_of(&error, entry));
        };
        if let Some(wanted) = wanted.filter(|&wanted| wanted < lowest) {
            let message = format!(
                "this needs shader model 6.{lowest}, and the target is {}",
                stage.profile(wanted)
            );
            let fault = Diagnostic::error(Code::ShaderModel, message).at(reason);
            let fault = fault.help("choose a later profile");
            return Err(fault
                .suggest(Setting::Profile, Some(&stage.profile(lowest)))
                .into());
        }
        Ok(Model {
            minor: wanted.unwrap_or(lowest),
            has_16_bit_types: lowest >= SIXTEEN_BITS_MINOR
                && validate(capabilities(lowest) - SIXTEEN_BITS).is_err(),
            info,
        })
    }

    pub fn for_naga(&self) -> hlsl::ShaderModel {
        use hlsl::ShaderModel::{V6_0, V6_1, V6_2, V6_3, V6_4, V6_5, V6_6, V6_7, V6_8, V6_9};
        let models = [V6_0, V6_1, V6_2, V6_3, V6_4, V6_5, V6_6, V6_7, V6_8];
        models.get(self.minor as usize).copied().unwrap_or(V6_9)
    }
}
