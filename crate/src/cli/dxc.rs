//! `dxc`

use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::{Failure, Outcome};
use super::session::Session;
use crate::{Edition, Language, MatrixOrder, Options};

/// Compile HLSL, with DXC's flags
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Dxc {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

impl Dxc {
    pub fn run(&self, session: &mut Session) -> Outcome {
        let mut options = Options::default();
        options.language = Some(Language::Hlsl);
        let mut output = PathBuf::from("-");
        let mut words = self.words.iter();
        while let Some(word) = words.next() {
            let mut value = || words.next().cloned().unwrap_or_default();
            match word.as_str() {
                "-T" => options.profile = Some(value()),
                "-E" => options.entry = Some(value()),
                "-HV" => options.hlsl_version = Edition::from_name(&value()).unwrap_or_default(),
                "-D" => {
                    let define = value();
                    let (name, text) = define.split_once('=').unwrap_or((&define, "1"));
                    options.defines.push((name.into(), text.into()));
                }
                "-Fo" => output = value().into(),
                "-Fc" => {
                    output = value().into();
                    options.emit = crate::Emit::Text;
                }
                "-stop-before" => options.stop_before = Some(value()),
                "-enable-16bit-types" => options.enable_16bit_types = true,
                "-Zpr" => options.matrix_order = MatrixOrder::RowMajor,
                "-Gis" => options.ieee_strict = true,
                "-auto-binding-space" => options.auto_binding_space = value().parse().ok(),
                "-exports" => options.exports.push(value()),
                "-default-linkage" => options.exports_by_default = value() == "external",
                flag if flag.starts_with('-') => {
                    return Err(Failure::usage(
                        format!("{flag} is not known"),
                        "leave it out",
                    ));
                }
                path => options.path = Some(path.into()),
            }
        }
        let text = session.read_text(Path::new(options.path.as_deref().unwrap_or_default()))?;
        let compiled = crate::compile(&text, &options)?;
        session.diagnose(&compiled.warnings);
        session.write_text(&output, &compiled.bytes)
    }
}
