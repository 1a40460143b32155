//! `dxc`

use std::path::{Path, PathBuf};

use clap::Args;
use dxil::{ShaderModel, Stage, Version};
use hlsl::{Edition, FrontEnd, MatrixOrder, NoIncludes};

use super::failure::{Failure, Outcome};
use super::session::Session;
use crate::{Compilation, Options};

/// Compile HLSL, with DXC's flags
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Dxc {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

impl Dxc {
    pub fn run(&self, session: &mut Session) -> Outcome {
        let mut hlsl = hlsl::Options::default();
        let mut options = Options::default();
        let mut output = PathBuf::from("-");
        let mut words = self.words.iter();
        while let Some(word) = words.next() {
            let mut value = || words.next().cloned().unwrap_or_default();
            match word.as_str() {
                "-T" => hlsl.profile = profile(&value()),
                "-E" => hlsl.entry = Some(value()),
                "-HV" => hlsl.edition = Edition::from_name(&value()).unwrap_or_default(),
                "-D" => {
                    let define = value();
                    let (name, text) = define.split_once('=').unwrap_or((&define, "1"));
                    hlsl.defines.push((name.into(), text.into()));
                }
                "-Fo" => output = value().into(),
                "-Fc" => {
                    output = value().into();
                    options.emit = crate::Emit::Text;
                }
                "-stop-before" => options.stop_before = Some(value()),
                "-enable-16bit-types" => hlsl.has_16_bit_types = true,
                "-Zpr" => hlsl.matrix_order = MatrixOrder::RowMajor,
                "-Gis" => hlsl.is_ieee_strict = true,
                "-auto-binding-space" => hlsl.auto_binding_space = value().parse().ok(),
                "-default-linkage" => hlsl.exports_by_default = value() == "external",
                flag if flag.starts_with('-') => {
                    return Err(Failure::usage(
                        format!("{flag} is not known"),
                        "leave it out",
                    ));
                }
                path => hlsl.path = path.into(),
            }
        }
        let text = session.read_text(Path::new(&hlsl.path))?;
        let mut front_end = FrontEnd::new(&text);
        let translation = front_end.translate(&hlsl, &mut NoIncludes);
        let hlsl::Translation {
            mut module,
            mut info,
        } = translation
            .map_err(|error| error.located_in(&front_end.sources, &Default::default()))?;
        info.validator_version = Some(Version::NEWEST);
        info.write(&mut module);
        let compiled = Compilation::from_module(module, front_end.sources, &options)?.finish()?;
        session.diagnose(&compiled.warnings);
        session.write_text(&output, &compiled.bytes)
    }
}

fn profile(text: &str) -> Option<ShaderModel> {
    let (stage, minor) = text.split_once("_6_")?;
    Some(ShaderModel {
        stage: Stage::from_profile(stage)?,
        minor: minor.parse().ok()?,
    })
}
