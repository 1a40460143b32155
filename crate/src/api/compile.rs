//! From text to a container, at once or a pass at a time.

use container::Subobject;
use container::bitcode;
use container::validate;
use dxil::Program;
use dxil::root_signature::{is_root_signature_module, take_serialized};
use ir::Module;
use ir::text;
use lower::{Context, Emit, Mode, Options, Pass, Plan, resume};
use source::{Code, Diagnostic, Error, Result, Sources, Span};

/// What `compile` and `opt` give.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The container, the bitcode, or text in UTF-8.
    pub bytes: Vec<u8>,
    /// What may not be as it was meant.
    pub warnings: Vec<Diagnostic>,
    /// What printer passes wrote.
    pub report: String,
}

/// Compiles LLVM text to what `options.emit` asks for: a signed container by default.
pub fn compile(source: &str, options: &Options) -> Result<Output> {
    Compilation::new(source, options)?.finish()
}

/// Runs the named passes and gives the module as text.
pub fn opt(source: &str, passes: &[&str], options: &Options) -> Result<Output> {
    Compilation::with_passes(source, passes, options)?.finish()
}

/// The module as text for comparing one pass with the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The text. Values and metadata keep their numbers from pass to pass, and new values are named
    /// like `%t12`.
    pub text: String,
    /// For each line of the text, the line of the source that it came from, counted from 1.
    pub source_lines: Vec<Option<u32>>,
}

/// A compilation that its caller steps through, to time each pass or to see the module after it.
pub struct Compilation<'a> {
    sources: Sources<'a>,
    module: Module,
    context: Context,
    plan: Plan,
    /// How many passes of the plan have run or were skipped.
    done: usize,
    /// A pass that fails may leave the module half edited, so nothing runs after it.
    failure: Option<Error>,
}

impl<'a> Compilation<'a> {
    /// Parses `source`, and plans the passes that [`compile`] runs on it.
    pub fn new(source: &'a str, options: &Options) -> Result<Compilation<'a>> {
        Compilation::from_module(parse(source)?, Sources::new(source), options)
    }

    /// Takes over from a front end, which has made `module` of `sources`, and plans the passes that
    /// [`compile`] runs.
    #[doc(hidden)]
    pub fn from_module(
        module: Module,
        sources: Sources<'a>,
        options: &Options,
    ) -> Result<Compilation<'a>> {
        let mut compilation = Compilation::start(module, sources, Plan::default(), options)?;
        compilation
            .plan_pipeline()
            .map_err(|error| compilation.locate(error))?;
        Ok(compilation)
    }

    /// Parses `source`, and plans the named passes, as [`opt`] does.
    pub fn with_passes(
        source: &'a str,
        names: &[&str],
        options: &Options,
    ) -> Result<Compilation<'a>> {
        let plan = Plan::of_names(names)?;
        Compilation::start(parse(source)?, Sources::new(source), plan, options)
    }

    fn start(
        module: Module,
        sources: Sources<'a>,
        plan: Plan,
        options: &Options,
    ) -> Result<Compilation<'a>> {
        let context = Context {
            options: options.clone(),
            ..Context::default()
        };
        let mut compilation = Compilation {
            sources,
            module,
            context,
            plan,
            done: 0,
            failure: None,
        };
        compilation
            .admit_module()
            .map_err(|error| compilation.locate(error))?;
        Ok(compilation)
    }

    /// Verifies the module, and reconciles what it records with the caller's options.
    fn admit_module(&mut self) -> Result<()> {
        ir::verify(&self.module)?;
        let options = &mut self.context.options;
        if let Some(dialect) = options.dialect {
            dialect.write(&mut self.module);
        }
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

    fn locate(&self, error: Error) -> Error {
        error.located_in(&self.sources, &self.module.inlined_calls)
    }

    /// The passes that have not run yet.
    pub fn remaining(&self) -> &[Pass] {
        &self.plan.passes[self.done..]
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
            return Err(self.failure.insert(self.locate(error)).clone());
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
        let mut module = self.module.clone();
        self.plan.record_position(&mut module, self.done);
        text::print(&module)
    }

    /// The module as it stands, in a form in which a new instruction renumbers nothing.
    pub fn listing(&self) -> Listing {
        let (text, spans) = match text::listing(&self.module) {
            Ok(listing) => listing,
            Err(error) => (comment(error), vec![Span::NONE]),
        };
        let line = |span: Span| (span != Span::NONE).then(|| self.sources.line(span));
        Listing {
            text,
            source_lines: spans.into_iter().map(line).collect(),
        }
    }

    /// Runs the remaining passes and writes the output.
    pub fn finish(mut self) -> Result<Output> {
        while self.step()?.is_some() {}
        let bytes = if self.plan.is_whole {
            self.emit()
        } else {
            self.resumable_text().map(String::into_bytes)
        };
        let bytes = bytes.map_err(|error| self.locate(error))?;
        let Context {
            mut warnings,
            report,
            ..
        } = self.context;
        warnings.truncate(source::limits::DIAGNOSTICS);
        for warning in &mut warnings {
            warning.locate(&self.sources, &self.module.inlined_calls);
        }
        Ok(Output {
            bytes,
            warnings,
            report,
        })
    }

    fn emit(&mut self) -> Result<Vec<u8>> {
        match self.context.options.emit {
            Emit::Text => {
                let table = lower::printers::resource_table(&mut self.module)?;
                Ok((table + &text::print(&self.module)?).into_bytes())
            }
            _ if is_root_signature_module(&self.module) => self.root_signature_container(),
            Emit::Bitcode => self.bitcode(),
            _ => self.container(),
        }
    }

    fn bitcode(&mut self) -> Result<Vec<u8>> {
        if take_serialized(&mut self.module)?.is_some() {
            let warning = Diagnostic::warning(
                Code::RootSignature,
                "bare bitcode has no place for the root signature",
            );
            self.context
                .warnings
                .push(warning.help("a container or text keeps it"));
        }
        bitcode::write(&self.module)
    }

    fn root_signature_container(&mut self) -> Result<Vec<u8>> {
        let refusal = match take_serialized(&mut self.module)? {
            Some(part) if self.context.options.emit == Emit::Container => {
                return Ok(container::write_root_signature(&part));
            }
            Some(_) => "a root signature alone has no bitcode",
            None => "the triple asks for a root signature, but !dx.rootsignatures has none",
        };
        Err(Diagnostic::error(Code::RootSignature, refusal)
            .at(self.module.triple_span)
            .into())
    }

    fn container(&mut self) -> Result<Vec<u8>> {
        let subobjects = Subobject::take_all(&mut self.module)?;
        let root_signature = take_serialized(&mut self.module)?;
        let program = Program::read(&self.module)?;
        if self.context.options.validate {
            validate::module(&self.module, &program, root_signature.as_deref())?;
        }
        let mut bytes = container::write(
            &self.module,
            &program,
            root_signature.as_deref(),
            &subobjects,
        )?;
        if self.context.options.validate {
            container::sign(&mut bytes);
        }
        Ok(bytes)
    }
}

fn parse(source: &str) -> Result<Module> {
    let module = source::tidy(source).and_then(|text| text::parse(&text));
    module.map_err(|error| error.located(source))
}

/// An error's messages as lines of comment.
fn comment(error: Error) -> String {
    error
        .diagnostics()
        .iter()
        .map(|diagnostic| format!("; {}\n", diagnostic.message))
        .collect()
}
