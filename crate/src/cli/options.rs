//! The flags that `compile` and `opt` share, and the parsers of their values.

use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::failure::{Failure, Outcome};
use super::session::Session;
use crate::{Dialect, Options, RootSignatureVersion};

#[derive(Args)]
pub struct PassOptions {
    /// Whose quirks apply; by default those of the clang that !llvm.ident names
    #[arg(long, value_parser = one_of(Dialect::ALL.map(Dialect::name), Dialect::from_name))]
    dialect: Option<Dialect>,
    /// The validator version to write for
    #[arg(long, value_name = "1.N", value_parser = version)]
    validator_version: Option<(u32, u32)>,
    /// An HLSL root signature, or a file with one, to use in place of the module's
    #[arg(long, value_name = "TEXT")]
    root_signature: Option<String>,
    #[command(flatten)]
    version: RootSignatureVersionFlag,
    /// The semantics of a vertex or pixel shader's inputs
    #[arg(long, value_name = "SEMANTICS")]
    inputs: Option<Vec<String>>,
    /// The semantics of its outputs
    #[arg(long, value_name = "SEMANTICS")]
    outputs: Option<Vec<String>>,
    /// The instructions that the module may grow to
    #[arg(long, value_name = "N", default_value_t = Options::default().max_instructions)]
    max_instructions: usize,
}

#[derive(Args)]
pub struct RootSignatureVersionFlag {
    /// The version to write the root signature in
    #[arg(long, value_name = "VERSION")]
    #[arg(value_parser = one_of(["1.0", "1.1", "1.2"], RootSignatureVersion::from_name))]
    pub root_signature_version: Option<RootSignatureVersion>,
}

impl PassOptions {
    /// The library's options for these flags.
    pub fn read(&self, session: &mut Session) -> Outcome<Options> {
        Ok(Options {
            dialect: self.dialect,
            validator_version: self.validator_version,
            root_signature: self.read_root_signature(session)?,
            root_signature_version: self.version.root_signature_version,
            inputs: self.inputs.as_deref().map(list_items),
            outputs: self.outputs.as_deref().map(list_items),
            max_instructions: self.max_instructions,
            ..Options::default()
        })
    }

    /// The file that `--root-signature` names, if it names one.
    pub fn root_signature_file(&self, session: &Session) -> Option<&Path> {
        let value = self.root_signature.as_deref()?;
        // Every element of a root signature has brackets, so a value without them can only be a
        // file's name.
        let may_be_text = value.contains('(') || value.trim().is_empty();
        let path = Path::new(value);
        (!may_be_text || session.host.file_id(path).is_some()).then_some(path)
    }

    fn read_root_signature(&self, session: &mut Session) -> Outcome<Option<String>> {
        let Some(value) = &self.root_signature else {
            return Ok(None);
        };
        let (text, origin) = match self.root_signature_file(session) {
            Some(file) => (session.read_text(file)?, file),
            None => (value.clone(), Path::new("--root-signature")),
        };
        // Compiled alone, its faults are reported once, and at their own lines.
        let version = self.version.root_signature_version.unwrap_or_default();
        crate::compile_root_signature(&text, version)
            .map_err(|error| Failure::from(error).in_file(origin))?;
        Ok(Some(text))
    }
}

/// The items of a flag that takes a list with commas, and may be repeated.
pub fn list_items(lists: &[String]) -> Vec<String> {
    lists
        .iter()
        .flat_map(|list| Options::parse_list(list))
        .collect()
}

/// A parser for one of `names`, which help and shell completions list.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    names: impl Into<PossibleValuesParser>,
    from_name: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    names
        .into()
        .try_map(move |name| from_name(&name).ok_or("it is not known"))
}

fn version(text: &str) -> Result<(u32, u32), &'static str> {
    Options::parse_version(text).ok_or("it must be a version such as 1.8")
}

/// Fails on a misspelled pass, so that this is one fault of the command and not one for each input.
pub fn check_pass_names<'a>(names: impl IntoIterator<Item = &'a String>) -> Outcome {
    for name in names {
        crate::Pass::find(name)?;
    }
    Ok(())
}
