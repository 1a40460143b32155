//! From text to a container, at once or a pass at a time.

use dxil::{ShaderModel, Stage, Version};
use ir::debug::spelled_out;
use ir::{Module, text};
use lower::{Context, Emit, Mode, Pass, Plan, resume};
use source::{Code, Error, Result};

use super::debug::{admit_text, is_kept_unasked};
use super::front_end::{Hlsl, Input, Origin, parse_llvm, read_translated};
use super::includes::{BorrowedReader, IncludeResult};
use super::language::Language;
use super::listing::{Listing, comment};
use super::options::Options;
use super::output::{Output, emit};
use super::profile::Profile;
use super::translate::{SourceFile, entry_stage};

/// Compiles HLSL, WGSL, GLSL or LLVM text to what `options.emit` asks for: a signed container by
/// default.
pub fn compile(source: &str, options: &Options) -> Result<Output> {
    Compilation::new(source, options)?.finish()
}

/// [`compile`] for the bytes of a file: SPIR-V, or text in UTF-8 or UTF-16.
pub fn compile_bytes(file: &[u8], options: &Options) -> Result<Output> {
    let read = |path: &str| options.includes.read(path);
    compile_file(&SourceFile::of_bytes(file, options)?, options, None, &read)
}

/// [`compile`] for any language, with the arguments of [`Compilation::reading`].
pub fn compile_file(
    file: &SourceFile,
    options: &Options,
    stage: Option<Stage>,
    read: &dyn Fn(&str) -> IncludeResult,
) -> Result<Output> {
    let compilation = match file {
        SourceFile::Text(text) => Compilation::reading(text, options, stage, read),
        SourceFile::Spirv(_) => Compilation::of_input(
            read_through_naga(file, options, stage)?,
            options,
            Language::Spirv,
        ),
    };
    compilation?.finish()
}

/// Runs the named passes and gives the module as text.
pub fn opt(source: &str, passes: &[&str], options: &Options) -> Result<Output> {
    Compilation::with_passes(source, passes, options)?.finish()
}

/// Gives HLSL as text with its includes written out and its macros expanded.
pub fn preprocess(source: &str, options: &Options) -> Result<Output> {
    preprocess_reading(source, options, &|path| options.includes.read(path))
}

/// [`preprocess`], with `read` in place of `options.includes`.
pub fn preprocess_reading(
    source: &str,
    options: &Options,
    read: &dyn Fn(&str) -> IncludeResult,
) -> Result<Output> {
    let hlsl = Hlsl {
        source,
        options,
        includes: BorrowedReader(read),
    };
    let (text, origin) = hlsl.preprocess(options.parsed_profile()?)?;
    Ok(Output {
        bytes: text.into_bytes(),
        warnings: origin.warnings,
        report: String::new(),
        dependencies: origin.dependencies,
        translation: None,
    })
}

/// A compilation that its caller steps through, to time each pass or to see the module after it.
pub struct Compilation<'a> {
    origin: Origin<'a>,
    module: Module,
    context: Context,
    plan: Plan,
    /// How many passes of the plan have run or were skipped.
    done: usize,
    /// A pass that fails may leave the module half edited, so nothing runs after it.
    failure: Option<Error>,
}

impl<'a> Compilation<'a> {
    /// Takes [the first step](Language::step_name), which makes a module of `source`, and plans the
    /// passes that [`compile`] runs on it.
    pub fn new(source: &'a str, options: &Options) -> Result<Compilation<'a>> {
        Compilation::reading(source, options, None, &|path| options.includes.read(path))
    }

    /// [`Self::new`], with `read` in place of `options.includes`, so that it may borrow and need
    /// not be `Send`. `stage` is the one that a source without a profile is taken to have.
    #[doc(hidden)]
    pub fn reading(
        source: &'a str,
        options: &Options,
        stage: Option<Stage>,
        read: &dyn Fn(&str) -> IncludeResult,
    ) -> Result<Compilation<'a>> {
        let input = read_source(source, options, stage, BorrowedReader(read))?;
        Compilation::of_input(input, options, options.source_language())
    }

    fn of_input(
        input: Input<'a>,
        options: &Options,
        language: Language,
    ) -> Result<Compilation<'a>> {
        let mut options = options.for_back_end(language);
        let first_step = language.step_name();
        let stop = options.stop_after.take_if(|name| name == first_step);
        let mut compilation = Compilation::of_pipeline(input, options)?;
        if stop.is_some() {
            compilation.plan.passes.clear();
            compilation.plan.is_whole = false;
        }
        Ok(compilation)
    }

    /// Takes the first step, and plans the named passes, as [`opt`] does.
    pub fn with_passes(
        source: &'a str,
        names: &[&str],
        options: &Options,
    ) -> Result<Compilation<'a>> {
        let plan = Plan::of_names(names)?;
        let read = |path: &str| options.includes.read(path);
        let input = read_source(source, options, None, BorrowedReader(&read))?;
        Compilation::start(input, plan, options.for_back_end(options.source_language()))
    }

    fn of_pipeline(input: Input<'a>, options: lower::Options) -> Result<Compilation<'a>> {
        let mut compilation = Compilation::start(input, Plan::default(), options)?;
        compilation
            .plan_pipeline()
            .map_err(|error| compilation.explain(error))?;
        Ok(compilation)
    }

    fn start(input: Input<'a>, plan: Plan, options: lower::Options) -> Result<Compilation<'a>> {
        let context = Context {
            options,
            ..Context::default()
        };
        let mut compilation = Compilation {
            origin: input.origin,
            module: input.module,
            context,
            plan,
            done: 0,
            failure: None,
        };
        compilation
            .admit_module()
            .map_err(|error| compilation.explain(error))?;
        Ok(compilation)
    }

    /// Verifies the module, and reconciles what it records with the caller's options.
    fn admit_module(&mut self) -> Result<()> {
        ir::verify(&self.module)?;
        let options = &mut self.context.options;
        if let Some(dialect) = options.dialect
            && dxil::Dialect::of(&self.module) != dxil::Dialect::Hlsl
        {
            dialect.write(&mut self.module);
        }
        options.debug |= is_kept_unasked(&self.module);
        self.module.budget.limit = options.max_instructions;
        self.module.compact();
        resume::restore_options(&self.module, options)
    }

    fn plan_pipeline(&mut self) -> Result<()> {
        self.context.mode = Mode::WholeShader;
        resume::record_options(&mut self.module, &self.context.options);
        self.plan = Plan::of_pipeline(&mut self.module, &self.context.options)?;
        Ok(())
    }

    fn explain(&self, error: Error) -> Error {
        self.origin.explain(error, &self.module.inlined_calls)
    }

    /// The passes that have not run yet.
    pub fn remaining(&self) -> &[Pass] {
        &self.plan.passes[self.done..]
    }

    /// For each pass that has not run yet, the title of its stretch of the pipeline, such as
    /// `Scalarize`. Passes that the caller has named have none.
    pub fn chapters(&self) -> Vec<Option<&'static str>> {
        let indices = self.done..self.plan.passes.len();
        indices.map(|index| self.plan.chapter(index)).collect()
    }

    /// Runs the next pass and gives it, or `None` when all have run.
    pub fn step(&mut self) -> Result<Option<Pass>> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let Some(&pass) = self.remaining().first() else {
            return Ok(None);
        };
        if let Err(error) = pass.apply(&mut self.module, &mut self.context) {
            return Err(self.failure.insert(self.explain(error)).clone());
        }
        self.done += 1;
        Ok(Some(pass))
    }

    /// Leaves the next pass out.
    pub fn skip(&mut self) {
        self.done = self.plan.passes.len().min(self.done + 1);
    }

    /// The module as it stands, as text that [`compile`] takes up where this compilation is now. If
    /// that is past the limit on text, it is a comment that says so.
    pub fn text(&self) -> String {
        self.resumable_text().unwrap_or_else(comment)
    }

    fn resumable_text(&self) -> Result<String> {
        let mut module = spelled_out(&self.module).into_owned();
        self.plan.record_position(&mut module, self.done);
        text::print(&module)
    }

    /// The module as it stands, in a form in which a new instruction renumbers nothing.
    pub fn listing(&self) -> Listing {
        Listing::of(&self.module, &self.origin.sources)
    }

    /// Runs the remaining passes and writes the output.
    pub fn finish(mut self) -> Result<Output> {
        while self.step()?.is_some() {}
        let bytes = if self.plan.is_whole {
            emit(&mut self.module, &mut self.context)
        } else {
            self.resumable_text().map(String::into_bytes)
        };
        let bytes = bytes.map_err(|error| self.explain(error))?;
        self.context
            .warnings
            .retain(|warning| self.origin.concerns_caller(warning));
        let mut warnings = self.origin.warnings;
        warnings.extend(self.context.warnings);
        warnings.truncate(source::limits::DIAGNOSTICS);
        for warning in &mut warnings {
            warning.locate(&self.origin.sources, &self.module.inlined_calls);
        }
        Ok(Output {
            bytes,
            warnings,
            report: self.context.report,
            dependencies: self.origin.dependencies,
            translation: self.origin.translation,
        })
    }
}

fn read_source<'a>(
    source: &'a str,
    options: &Options,
    stage: Option<Stage>,
    includes: BorrowedReader,
) -> Result<Input<'a>> {
    let language = options.source_language();
    if language.is_translated() {
        return read_through_naga(&SourceFile::Text(source.into()), options, stage);
    }
    options.check(language)?;
    if language == Language::Llvm {
        let Input { mut module, origin } = parse_llvm(source)?;
        let admitted = admit_text(&mut module, &origin.sources, options);
        admitted.map_err(|error| error.located(source))?;
        return Ok(Input { module, origin });
    }
    let hlsl = Hlsl {
        source,
        options,
        includes,
    };
    let profile = match options.parsed_profile()? {
        Some(profile) => profile,
        None => Profile::Shader(lowest_model(hlsl, stage)?),
    };
    hlsl.translate(profile)
}

fn read_through_naga(
    file: &SourceFile,
    options: &Options,
    stage: Option<Stage>,
) -> Result<Input<'static>> {
    let mut options = options.clone();
    options.stage = stage.and_then(entry_stage).or(options.stage);
    read_translated(file.translate(&options)?, &options)
}

/// The lowest shader model for which the shader compiles and is valid.
///
/// Each is tried, since macros can depend on the model, and only optimized code shows which
/// operations are used. If none serves it is the newest, whose errors are the shader's own.
pub(super) fn lowest_model(hlsl: Hlsl, stage: Option<Stage>) -> Result<ShaderModel> {
    let stage = match stage {
        Some(stage) => stage,
        None => hlsl.stated_model()?.stage,
    };
    let mut whole = hlsl.options.for_back_end(Language::Hlsl);
    whole.emit = Emit::Container;
    whole.validate = true;
    whole.skip_passes.clear();
    whole.stop_before = None;
    whole.stop_after = None;
    // Reaching a limit takes long, and a later model would reach it again.
    let ends_search = |&model: &ShaderModel| {
        let input = hlsl.translate(Profile::Shader(model));
        let output =
            input.and_then(|input| Compilation::of_pipeline(input, whole.clone())?.finish());
        output.err().is_none_or(|error| error.is(Code::Limit))
    };
    let model = |minor| ShaderModel { stage, minor };
    let newest = Version::NEWEST.minor;
    let lowest = (stage.since()..newest).map(model).find(ends_search);
    Ok(lowest.unwrap_or(model(newest)))
}
