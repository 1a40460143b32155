//! The flags with which `compile` and `run` read a source.

use clap::Args;
use dxil::Stage;

use super::failure::{Failure, Outcome};
use super::naga_options::NagaOptions;
use super::options::one_of;
use super::shader::Shader;
use crate::api::profile::Profile;
use crate::{Edition, Language, Options};

#[derive(Args)]
pub struct SourceOptions {
    /// The source's language; by default its extension tells, and -T means HLSL
    #[arg(long, value_parser = one_of(["hlsl", "wgsl", "glsl", "spirv", "ll"], Language::from_name))]
    language: Option<Language>,
    /// The profile, such as ps_6_0; by default the lowest for the stage that the entry states
    #[arg(short = 'T', long, value_name = "PROFILE")]
    profile: Vec<String>,
    /// The entry function; by default main in HLSL, and otherwise the only one
    #[arg(short = 'E', long, value_name = "NAME")]
    entry: Vec<String>,
    /// Define a macro, as 1 if no value is given
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Look for includes in this directory
    #[arg(short = 'I', long, value_name = "DIR")]
    include_directory: Vec<String>,
    /// The optimization level; by default none for LLVM text, and otherwise 3
    #[arg(short = 'O', long, value_name = "LEVEL")]
    #[arg(value_parser = one_of(["0", "1", "2", "3"], |level| level.parse::<u8>().ok()))]
    optimization: Option<u8>,
    /// The edition of HLSL; 2021 by default
    #[arg(long, value_name = "YEAR")]
    #[arg(value_parser = one_of(["2016", "2017", "2018", "2021", "202x"], Edition::from_name))]
    hlsl_version: Option<Edition>,
    /// Make half 16 bits wide, and allow int16_t
    #[arg(long)]
    enable_16bit_types: bool,
    #[command(flatten)]
    naga: NagaOptions,
    /// Write debug information, with the sources and their paths
    #[arg(short = 'g', long)]
    debug: bool,
}

impl SourceOptions {
    /// Adds these flags to `options`. Of several profiles or entries, the last counts.
    pub fn apply(&self, options: &mut Options) -> Outcome {
        options.language = self.language;
        options.profile = self.profile.last().cloned();
        options.entry = self.entry.last().cloned();
        options.defines = self
            .define
            .iter()
            .map(|text| Options::parse_define(text))
            .collect();
        options.include_directories = self.include_directory.clone();
        options.optimization = self.optimization;
        options.hlsl_version = self.hlsl_version.unwrap_or_default();
        options.enable_16bit_types = self.enable_16bit_types;
        options.debug = self.debug;
        self.naga.apply(options);
        // A fault in them is reported once, and not for each input.
        Ok(options.check_alone()?)
    }

    /// Gives one shader of a draw its share of the flags: the profile of its stage, and the first
    /// entry for the vertex shader or the last for the pixel shader.
    pub fn share(&self, shader: &mut Shader, stage: Stage) -> Outcome {
        let language = shader.options.source_language();
        let has_entries = language != Language::Llvm;
        if !language.is_translated() {
            shader.options = shader.options.clone().without_naga();
        }
        let entry = match stage {
            Stage::Vertex => self.entry.first(),
            _ => self.entry.last(),
        };
        shader.stage = Some(stage);
        shader.options.language = Some(language);
        shader.options.entry = entry.cloned();
        shader.options.profile = self.profile_of(stage)?.cloned();
        if !has_entries {
            shader.options.entry = None;
            shader.options.profile = None;
            shader.options.enable_16bit_types = false;
        }
        Ok(())
    }

    fn profile_of(&self, stage: Stage) -> Outcome<Option<&String>> {
        let mut found = None;
        for name in &self.profile {
            match Profile::parse(name)? {
                Profile::Shader(model) if model.stage == stage => found = Some(name),
                Profile::Shader(model) if matches!(model.stage, Stage::Vertex | Stage::Pixel) => {}
                _ => {
                    let message = format!("a draw has no shader of the profile {name}");
                    return Err(Failure::usage(message, "give -T vs_6_N and -T ps_6_N"));
                }
            }
        }
        Ok(found)
    }
}
