//! Runs the front end's phases in order.

use std::borrow::Cow;

use bumpalo::Bump;
use dxil::root_signature::{RootSignature, RootSignatureVersion};
use dxil::shader_info::ShaderInfo;
use dxil::{ShaderModel, Stage};
use ir::Module;
use source::{Code, Diagnostic, Result, Setting, Sources, Span, fail, on_deep_stack};

use crate::check::check;
use crate::entries::{entries, stage_of_attributes};
use crate::generate::{find_entry, generate, root_signature};
use crate::input::admit;
use crate::options::Options;
use crate::preprocess::{Includes, Preprocessed, preprocess};
use crate::program::Program;
use crate::syntax::parse;
use crate::token::Token;

/// One file's way through the front end. Its diagnostics have spans in `sources`, and are for the
/// caller to locate.
pub struct FrontEnd<'a> {
    text: &'a str,
    pub sources: Sources<'a>,
    pub warnings: Vec<Diagnostic>,
    /// The paths of the files that were included.
    pub dependencies: Vec<String>,
}

pub struct Translation {
    pub module: Module,
    /// Not yet written into the module, so that the caller can add what only it knows.
    pub info: ShaderInfo,
}

impl<'a> FrontEnd<'a> {
    pub fn new(text: &'a str) -> FrontEnd<'a> {
        FrontEnd {
            text,
            sources: Sources::new(text),
            warnings: Vec::new(),
            dependencies: Vec::new(),
        }
    }

    fn tokens<'t>(
        &mut self,
        options: &Options,
        includes: &mut dyn Includes,
        arena: &'t Bump,
    ) -> Result<Preprocessed<'t>>
    where
        'a: 't,
    {
        let text = match admit(self.text)? {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => arena.alloc_str(&text),
        };
        let mut preprocessed = preprocess(
            text,
            options,
            includes,
            &mut self.sources,
            &mut self.warnings,
            arena,
        )?;
        self.dependencies = std::mem::take(&mut preprocessed.dependencies);
        Ok(preprocessed)
    }

    /// The text with its includes written out and its macros expanded.
    pub fn preprocess(&mut self, options: &Options, includes: &mut dyn Includes) -> Result<String> {
        let arena = Bump::new();
        Ok(self
            .tokens(options, includes, &arena)?
            .print(&self.sources, &options.path))
    }

    /// The root signature in the macro that the options name. The rest of the file is not compiled.
    pub fn root_signature(
        &mut self,
        options: &Options,
        includes: &mut dyn Includes,
        version: RootSignatureVersion,
    ) -> Result<Option<RootSignature>> {
        let arena = Bump::new();
        let defined = self.tokens(options, includes, &arena)?.root_signature;
        let Some((text, span)) = defined else {
            return Ok(None);
        };
        let parsed = RootSignature::parse(&text, version);
        let placed = parsed.map_err(|error| error.map(&|diagnostic| diagnostic.span = span));
        placed.map(Some)
    }

    /// The first shader model of the stage that the entry's attributes state.
    pub fn stated_model(
        &mut self,
        options: &Options,
        includes: &mut dyn Includes,
    ) -> Result<ShaderModel> {
        let arena = Bump::new();
        let preprocessed = self.tokens(options, includes, &arena)?;
        let warnings = &mut self.warnings;
        on_deep_stack("hlsl", || {
            stated_model(&analyze(preprocessed.tokens, options, warnings)?, options)
        })
    }

    /// The name and the stage of each function that can be an entry.
    pub fn entries(
        &mut self,
        options: &Options,
        includes: &mut dyn Includes,
    ) -> Result<Vec<(String, Stage)>> {
        let arena = Bump::new();
        let preprocessed = self.tokens(options, includes, &arena)?;
        let warnings = &mut self.warnings;
        on_deep_stack("hlsl", || {
            entries(&analyze(preprocessed.tokens, options, warnings)?)
        })
    }

    pub fn translate(
        &mut self,
        options: &Options,
        includes: &mut dyn Includes,
    ) -> Result<Translation> {
        let arena = Bump::new();
        let preprocessed = self.tokens(options, includes, &arena)?;
        on_deep_stack("hlsl", || {
            translate(preprocessed, options, &self.sources, &mut self.warnings)
        })
    }
}

fn analyze(
    tokens: Vec<Token>,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Program> {
    let (declarations, errors) = parse(tokens, options.edition, warnings)?;
    check(&declarations, errors, options, warnings)
}

fn translate(
    preprocessed: Preprocessed,
    options: &Options,
    sources: &Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Translation> {
    let program = analyze(preprocessed.tokens, options, warnings)?;
    let model = match options.profile {
        Some(profile) => profile,
        None => stated_model(&program, options)?,
    };
    if options.has_16_bit_types && model.minor < 2 {
        return fail(
            Code::ShaderModel,
            Span::NONE,
            format!("16-bit types need shader model 6.2, and the target is {model}"),
        );
    }
    let (module, mut info) = generate(&program, options, sources, model, warnings)?;
    if let Some((text, span)) = preprocessed.root_signature {
        info.root_signature = Some(root_signature(&text, span)?);
    }
    Ok(Translation { module, info })
}

/// The first shader model of the stage that the entry's attributes state.
fn stated_model(program: &Program, options: &Options) -> Result<ShaderModel> {
    let entry = &program.functions[find_entry(program, options)?];
    let stage = match stage_of_attributes(entry)? {
        Some(stage) => stage,
        None => {
            let error = Diagnostic::error(
                Code::Target,
                format!("nothing says which stage `{}` is for", entry.name),
            );
            let help =
                "write an attribute such as `[shader(\"pixel\")]` before it, or choose a profile";
            return Err(error
                .at(entry.span)
                .help(help)
                .suggest(Setting::Profile, Some("ps_6_0"))
                .into());
        }
    };
    let minor = stage
        .since()
        .max(if options.has_16_bit_types { 2 } else { 0 });
    Ok(ShaderModel { stage, minor })
}
