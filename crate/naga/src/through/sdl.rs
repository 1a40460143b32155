//! The layout that SDL_GPU binds, as `SDL_CreateGPUShader` and `SDL_CreateGPUComputePipeline` state it.
//!
//! Each class of register is filled from 0 without gaps, kind after kind. Within a kind, the order
//! is that of the groups and bindings.

use naga::valid::FunctionInfo;
use source::{Code, Diagnostic, Error, Result, Span, fail};

use super::resources::{Kind, Need};
use crate::bindings::Slot;
use crate::options::EntryStage;
use crate::translation::{RegisterClass, Resource, Role, SdlCounts};

/// The semantic of SDL's input layouts.
pub const SEMANTIC: &str = "TEXCOORD";

const MOST_SAMPLERS: u32 = 16;
const MOST_OF_A_STORAGE_KIND: u32 = 8;
const MOST_UNIFORM_BUFFERS: u32 = 4;

/// The registers that were handed out so far.
struct Numbering<'a> {
    needs: &'a [Need],
    registers: Vec<u32>,
}

impl Numbering<'_> {
    /// Numbers the needs that `is_chosen` from `first` on, and gives their count.
    fn number(
        &mut self,
        first: u32,
        most: u32,
        what: &str,
        is_chosen: &dyn Fn(&Need) -> bool,
    ) -> Result<u32> {
        let mut count = 0;
        for (need, register) in self.needs.iter().zip(&mut self.registers) {
            if !is_chosen(need) {
                continue;
            }
            if count == most {
                let message = format!("SDL binds {most} {what}, and {} is one more", need.title());
                return fail(Code::Bindings, need.place, message);
            }
            *register = first + count;
            count += 1;
        }
        Ok(count)
    }

    /// SDL binds a texture and a sampler as a pair. So a sampler takes the slot of a texture that
    /// it samples if one is free, and else any. This gives the slots up to the last sampler.
    fn pair_samplers(&mut self, info: &FunctionInfo) -> u32 {
        let indices = 0..self.needs.len();
        let samplers = indices
            .clone()
            .filter(|&index| self.needs[index].kind == Kind::Sampler);
        let mut taken = Vec::new();
        let mut unpaired = Vec::new();
        for sampler in samplers {
            let textures = indices
                .clone()
                .filter(|&texture| samples(info, &self.needs[sampler], &self.needs[texture]));
            let mut slots = textures.map(|texture| self.registers[texture]);
            match slots.find(|slot| !taken.contains(slot)) {
                Some(slot) => {
                    self.registers[sampler] = slot;
                    taken.push(slot);
                }
                None => unpaired.push(sampler),
            }
        }
        let free = (0..).filter(|slot| !taken.contains(slot));
        for (&sampler, slot) in unpaired.iter().zip(free) {
            self.registers[sampler] = slot;
        }
        (taken.len() + unpaired.len()) as u32
    }
}

fn samples(info: &FunctionInfo, sampler: &Need, texture: &Need) -> bool {
    let mut pairs = info.sampling_set.iter();
    texture.kind == Kind::Texture
        && pairs.any(|pair| {
            (Some(pair.sampler), Some(pair.image)) == (sampler.variable, texture.variable)
        })
}

pub fn place(
    needs: &[Need],
    info: &FunctionInfo,
    stage: EntryStage,
    entry: Span,
) -> Result<(Vec<Resource>, SdlCounts)> {
    let (read_space, uniform_space) = match stage {
        EntryStage::Vertex => (0, 1),
        EntryStage::Pixel => (2, 3),
        EntryStage::Compute => (0, 2),
        _ => {
            return fail(
                Code::Bindings,
                entry,
                format!("SDL has no {} shaders", stage.name()),
            );
        }
    };
    Error::unless_empty(
        needs
            .iter()
            .filter_map(|need| refusal(need, stage))
            .collect(),
    )?;

    let is_sampled = |need: &Need| {
        need.kind == Kind::Texture
            && info
                .sampling_set
                .iter()
                .any(|pair| Some(pair.image) == need.variable)
    };
    let is_loaded = |need: &Need| need.kind == Kind::Texture && !is_sampled(need);
    let of_kind = |kind| move |need: &Need| need.kind == kind;
    let mut numbering = Numbering {
        needs,
        registers: vec![0; needs.len()],
    };
    let most = MOST_OF_A_STORAGE_KIND;

    let sampled = numbering.number(0, MOST_SAMPLERS, "sampled textures", &is_sampled)?;
    numbering.number(0, MOST_SAMPLERS, "samplers", &of_kind(Kind::Sampler))?;
    let samplers = numbering.pair_samplers(info).max(sampled);
    let storage_textures =
        numbering.number(samplers, most, "textures without a sampler", &is_loaded)?;
    let first_buffer = samplers + storage_textures;
    let storage_buffers = numbering.number(
        first_buffer,
        most,
        "storage buffers",
        &of_kind(Kind::ReadBuffer),
    )?;
    let written_textures =
        numbering.number(0, most, "storage textures", &of_kind(Kind::StorageTexture))?;
    let written_buffers = numbering.number(
        written_textures,
        most,
        "writable buffers",
        &of_kind(Kind::WrittenBuffer),
    )?;
    let uniform_buffers = numbering.number(
        0,
        MOST_UNIFORM_BUFFERS,
        "uniform buffers",
        &of_kind(Kind::UniformBuffer),
    )?;

    let placed = needs
        .iter()
        .zip(numbering.registers)
        .map(|(need, register)| {
            let space = match need.class() {
                RegisterClass::ShaderResource | RegisterClass::Sampler => read_space,
                RegisterClass::UnorderedAccess => 1,
                RegisterClass::ConstantBuffer => uniform_space,
            };
            need.at(Slot { space, register })
        });
    let counts = SdlCounts {
        samplers,
        storage_textures,
        storage_buffers,
        read_write_storage_textures: written_textures,
        read_write_storage_buffers: written_buffers,
        uniform_buffers,
    };
    Ok((placed.collect(), counts))
}

fn refusal(need: &Need, stage: EntryStage) -> Option<Diagnostic> {
    let is_drawn = stage != EntryStage::Compute;
    let (reason, remedy) = match need.kind {
        _ if need.is_array => (
            "it has no binding arrays",
            "declare each element, or use an array texture",
        ),
        _ if need.role == Role::PlaneParameters => {
            ("it has no external textures", "use a `texture_2d`")
        }
        Kind::AccelerationStructure => ("it has no ray tracing", "use another layout"),
        Kind::WrittenBuffer if is_drawn => (
            "only its compute shaders write buffers",
            "declare it `read`, or `readonly` in GLSL",
        ),
        Kind::StorageTexture if is_drawn => (
            "only its compute shaders have writable textures",
            "declare a plain texture, and load from that",
        ),
        _ => return None,
    };
    let message = format!("SDL cannot bind {}: {reason}", need.title());
    Some(
        Diagnostic::error(Code::Bindings, message)
            .at(need.place)
            .help(remedy),
    )
}
