//! `trace`: a compilation with a clock on each pass, and the module printed after those that the
//! caller names.

use dxil_prep::{Compilation, Error, Graph, GraphBlock, Listing, Options, Output, Pass};
use js_sys::{Array, Reflect, Uint32Array};
use strum::IntoStaticStr;
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};
use web_sys::Performance;

use crate::keys;
use crate::options::Call;
use crate::values::{Thrown, array, bytes, object, texts};

#[wasm_bindgen]
pub fn trace(source: &str, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::TRACE, options)?;
    let tracer = Tracer {
        // Windows, workers and Node have the same clock, on global objects of different types.
        clock: Reflect::get(&js_sys::global(), &"performance".into())?.unchecked_into(),
        show: call.show.as_deref(),
        filename: call.filename(),
        steps: Array::new(),
    };
    match tracer.compile(source, call.options.clone()) {
        Ok(output) => Ok(object(&[
            ("steps", tracer.steps.into()),
            ("container", bytes(&output.bytes)),
            ("warnings", call.diagnostics(&output.warnings)),
            ("dependencies", texts(&output.dependencies)),
        ])),
        Err(error) => Err(call.refusal(&error, tracer.steps.into())),
    }
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Status {
    Done,
    Skipped,
    Failed,
    Unreached,
}

impl Status {
    fn of<T>(result: &Result<T, Error>) -> Status {
        match result {
            Ok(_) => Status::Done,
            Err(_) => Status::Failed,
        }
    }
}

/// The front end, or one run of a pass.
struct Step {
    name: &'static str,
    summary: &'static str,
    chapter: Option<&'static str>,
    status: Status,
    milliseconds: f64,
}

struct Tracer<'a> {
    clock: Performance,
    /// The indices of the steps that get a listing, if not all do.
    show: Option<&'a [u32]>,
    filename: &'a str,
    steps: Array,
}

impl Tracer<'_> {
    fn compile(&self, source: &str, mut options: Options) -> Result<Output, Error> {
        // Skipped passes are planned like the others, so that they keep their places as steps.
        let mut skipped = Vec::new();
        for name in options.skip_passes.drain(..) {
            skipped.push(Pass::find(&name)?.name);
        }
        let mut compilation = self.parse(source, &options)?;
        self.run_passes(&mut compilation, &skipped);
        // A compilation keeps the error of a pass that failed, and gives it here.
        compilation.finish()
    }

    fn parse<'a>(&self, source: &'a str, options: &Options) -> Result<Compilation<'a>, Error> {
        let start = self.clock.now();
        let parsed = Compilation::new(source, options);
        let language = options.source_language();
        let step = Step {
            name: language.step_name(),
            summary: language.step_summary(),
            chapter: None,
            status: Status::of(&parsed),
            milliseconds: self.clock.now() - start,
        };
        self.record(step, parsed.as_ref().ok());
        parsed
    }

    fn run_passes(&self, compilation: &mut Compilation, skipped: &[&str]) {
        let mut has_failed = false;
        let passes = compilation.remaining().to_vec();
        for (pass, chapter) in passes.into_iter().zip(compilation.chapters()) {
            let start = self.clock.now();
            let status = if has_failed {
                Status::Unreached
            } else if skipped.contains(&pass.name) {
                compilation.skip();
                Status::Skipped
            } else {
                Status::of(&compilation.step())
            };
            has_failed |= status == Status::Failed;
            let step = Step {
                name: pass.name,
                summary: pass.summary,
                chapter,
                status,
                milliseconds: self.clock.now() - start,
            };
            self.record(step, (!has_failed).then_some(compilation));
        }
    }

    /// Adds a step. `after` is the compilation after it, unless that has failed.
    fn record(&self, step: Step, after: Option<&Compilation>) {
        let index = self.steps.length();
        let is_shown = self.show.is_none_or(|show| show.contains(&index));
        let shown = match after {
            Some(compilation) if is_shown => listing(compilation.listing(), self.filename),
            _ => JsValue::UNDEFINED,
        };
        self.steps.push(&object(&[
            ("pass", step.name.into()),
            ("summary", step.summary.into()),
            ("chapter", step.chapter.into()),
            ("status", <&str>::from(step.status).into()),
            ("milliseconds", step.milliseconds.into()),
            ("listing", shown),
        ]));
    }
}

fn listing(mut listing: Listing, main_file: &str) -> JsValue {
    let lines = listing.source_lines.iter().map(|line| line.unwrap_or(0));
    let lines: Vec<u32> = lines.collect();
    // The main input comes first among the files, so that every line has an index.
    listing.files.insert(0, main_file.into());
    let index = |file: &Option<usize>| file.map_or(0, |included| included as u32 + 1);
    let files: Vec<u32> = listing.source_files.iter().map(index).collect();
    object(&[
        ("text", listing.text.into()),
        ("sourceLines", Uint32Array::from(lines.as_slice()).into()),
        ("sourceFiles", Uint32Array::from(files.as_slice()).into()),
        ("files", texts(&listing.files)),
        ("graphs", array(&listing.graphs, graph)),
    ])
}

fn graph(graph: &Graph) -> JsValue {
    let block = |block: &GraphBlock| {
        let successors = array(&block.successors, |&index| index.into());
        object(&[
            ("start", block.lines.start.into()),
            ("end", block.lines.end.into()),
            ("successors", successors),
        ])
    };
    object(&[
        ("line", graph.line.into()),
        ("blocks", array(&graph.blocks, block)),
    ])
}
