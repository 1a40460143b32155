//! Turns finished DXIL into a [`Shader`].

mod calls;
mod control;
mod function;
mod instructions;
mod loader;
mod order;
mod parts;
mod signature;
mod variables;

use self::function::Function;
use self::loader::{Loader, unsupported};
use crate::scalar::Scalar;
use crate::shader::Shader;
use container::{Container, Layouts};
use dxil::{Entry, Program, ShaderFlags, Stage};
use ir::{Module, SecondaryMap};
use source::Result;

/// Direct3D's limit on the threads of a group.
const MOST_THREADS: u64 = 1024;

/// `bytes` is a container, or bare bitcode.
pub fn load(bytes: &[u8]) -> Result<Shader> {
    let module = container::read_module(bytes)?;
    let mut program = Program::read(&module).map_err(|error| error.at_bytes(0))?;
    let (layouts, static_samplers) = if bytes.starts_with(&container::MAGIC) {
        let container = Container::read(bytes)?;
        let layouts = container.reflect(&module, &mut program);
        (layouts, parts::static_samplers(&container)?)
    } else {
        (container::layouts(&module, &program), None)
    };
    Ok(Shader {
        static_samplers,
        ..load_program(&module, &program, layouts)?
    })
}

/// A shader with all that its metadata says, and no steps yet.
fn declared_shader(module: &Module, program: &Program, entry: &Entry) -> Result<Shader> {
    let mut shader = Shader::new(entry.stage);
    if entry.stage == Stage::Compute {
        let threads = entry
            .threads
            .iter()
            .fold(1_u64, |count, &side| count.saturating_mul(side.into()));
        if !(1..=MOST_THREADS).contains(&threads) {
            return unsupported(format!(
                "a group has 1 to {MOST_THREADS} threads, and this one has {threads}"
            ));
        }
        shader.threads = entry.threads;
    }
    let attributes = module.functions[entry.function].attributes;
    shader.helpers_join_wave_operations = module
        .string_attribute(attributes, "waveops-include-helper-lanes")
        .is_some();
    shader.has_early_depth_test = program.flags.contains(ShaderFlags::EARLY_DEPTH_STENCIL);
    shader.has_native_16_bit = program.has_native_16_bit();
    shader.wave_size = entry.wave_size;
    Ok(shader)
}

fn load_program(module: &Module, program: &Program, layouts: Layouts) -> Result<Shader> {
    let can_run =
        |entry: &&Entry| matches!(entry.stage, Stage::Compute | Stage::Vertex | Stage::Pixel);
    let Some(entry) = program.entry().filter(can_run) else {
        let profile = program.model.stage.profile();
        return unsupported(format!(
            "only compute, vertex and pixel shaders can be run, and this one's profile is `{profile}`"
        ));
    };
    let mut loader = Loader::new(module, declared_shader(module, program, entry)?);
    loader.constant(0);
    loader.add_null_variable();
    loader.declare_views(program, layouts);
    loader.declare_signatures(entry)?;
    loader.callee(entry.function)?;
    while let Some((function, body, callee)) = loader.unloaded.pop() {
        let mode =
            module.string_attribute(module.functions[function].attributes, "fp32-denorm-mode");
        let float = if mode.as_deref() == Some("preserve") {
            Scalar::Float
        } else {
            Scalar::FlushedFloat
        };

        Function {
            loader: &mut loader,
            module,
            body,
            callee,
            float,
            slots: SecondaryMap::new(),
        }
        .load()?;
    }
    let is_even = loader.shader.threads[..2]
        .iter()
        .all(|side| side.is_multiple_of(2));
    Ok(Shader {
        has_square_quads: loader.uses_quads && program.model.minor >= 6 && is_even,
        ..loader.shader
    })
}
