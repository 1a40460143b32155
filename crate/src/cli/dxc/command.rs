//! Carries out a command line in DXC's form.

use std::path::{Path, PathBuf};

use clap::Args;
use source::{Code, Diagnostic, Interface};

use super::flags::help;
use super::parse::parse;
use super::products::{Product, products};
use super::request::{Request, Task};
use super::response_files::expand;
use crate::cli::dependencies::make_rule;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::host::is_standard_stream;
use crate::cli::messages::PROGRAM;
use crate::cli::overwrite::{self, Contents};
use crate::cli::session::Session;
use crate::cli::shader::Shader;
use crate::{Language, Output};

/// Compile HLSL, with DXC's flags
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Dxc {
    /// DXC's flags and the input; -help lists them
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

impl Dxc {
    pub fn run(&self, session: &mut Session) -> Outcome {
        session.interface = Interface::Dxc;
        let expanded = expand(&self.words, session)?;
        let mut request = parse(&expanded.words, session.host)?;
        match request.task {
            Task::Help => return session.print(&help()),
            Task::Version => {
                return session.print(&format!("{PROGRAM} {}\n", env!("CARGO_PKG_VERSION")));
            }
            _ => {}
        }
        request.options.language = Some(Language::Hlsl);
        promote_profile(&mut request, session);

        let mut shader = Shader::new(Path::new(&request.inputs[0]), &request.options);
        let made = make(&request, &mut shader, session);
        // Only now are the included files known, and the file of messages must spare them too.
        keep_files(&request, &shader, &expanded.files, session)?;
        let outcome = made.and_then(|products| write(&products, session));
        match &request.messages {
            Some(path) => session.divert_messages(outcome, path),
            None => outcome,
        }
    }
}

/// DXC compiles for shader model 6.0 what asks for 5.1. Earlier models have other rules for
/// registers, and are refused.
fn promote_profile(request: &mut Request, session: &mut Session) {
    let profile = request.options.profile.as_deref().unwrap_or_default();
    let Some(stage) = profile.strip_suffix("_5_1") else {
        return;
    };
    let promoted = format!("{stage}_6_0");
    if !request.warnings.are_hidden {
        let message = format!("{profile} is older than DXIL, so the profile is {promoted}");
        session.diagnose(&[Diagnostic::warning(Code::ShaderModel, message)]);
    }
    request.options.profile = Some(promoted);
}

/// Makes every output, so that none is written unless all can be.
fn make(request: &Request, shader: &mut Shader, session: &mut Session) -> Outcome<Vec<Product>> {
    let text = session.read_text(&shader.path)?;
    let result = match request.task {
        Task::Compile => shader.compile(&text, session.host),
        _ => shader.preprocess(&text, session.host),
    };
    let diagnostics = match &result {
        Ok(output) => &output.warnings,
        Err(error) => error.diagnostics(),
    };
    session.diagnose(&request.warnings.judge(diagnostics)?);
    let Output { bytes, .. } = result?;

    let options = &request.options;
    let is_stopped = options.stop_before.is_some() || options.stop_after.is_some();
    let mut made = match (request.task, &request.preprocessed) {
        (_, Some(path)) => vec![Product::text(path, bytes)],
        (Task::Compile, _) if is_stopped => vec![stopped(request, bytes)?],
        (Task::Compile, _) => {
            if !request.warnings.are_hidden {
                session.diagnose(request.debug.warning().as_slice());
            }
            products(request, &bytes)?
        }
        _ => Vec::new(),
    };
    if let Some(path) = &request.dependencies {
        let mut targets = request.products().chain(&request.preprocessed);
        let target = targets.find(|target| !is_standard_stream(target));
        let rule = make_rule(target.unwrap_or(&shader.path), &shader.files());
        made.push(Product::text(path, rule));
    }
    Ok(made)
}

/// The text of a module whose compilation was stopped, in place of the disassembly.
fn stopped(request: &Request, text: Vec<u8>) -> Outcome<Product> {
    match &request.listing {
        Some(path) if request.products().count() == 1 && request.debug.pdb.is_none() => {
            Ok(Product::text(path, text))
        }
        _ => Err(Failure::usage(
            "-stop-before and -stop-after give text, and no container",
            "name only -Fc as the output",
        )),
    }
}

/// Fails if an output would replace a file that was read, a source, or another output.
fn keep_files(
    request: &Request,
    shader: &Shader,
    response_files: &[PathBuf],
    session: &Session,
) -> Outcome {
    let mut inputs = shader.files();
    inputs.extend(response_files.iter().map(PathBuf::as_path));
    let outputs: Vec<&Path> = request.outputs().map(PathBuf::as_path).collect();
    overwrite::keep_inputs(session, &inputs, &outputs)?;
    overwrite::keep_apart(session, &outputs)?;

    let binaries = [
        &request.container,
        &request.root_signature,
        &request.hash,
        &request.reflection,
        &request.pdb,
    ];
    for path in binaries.into_iter().flatten() {
        overwrite::keep_other_kind(session, &shader.path, path, Contents::Binary)?;
    }
    let texts = [
        &request.listing,
        &request.header,
        &request.messages,
        &request.dependencies,
    ];
    for path in texts.into_iter().flatten() {
        overwrite::keep_other_kind(session, &shader.path, path, Contents::Text)?;
    }
    Ok(())
}

fn write(products: &[Product], session: &mut Session) -> Outcome {
    for product in products {
        if product.is_binary {
            session.write_binary(&product.path, &product.bytes)?;
        } else {
            session.write_text(&product.path, &product.bytes)?;
        }
    }
    Ok(())
}
