//! `trace`: a compilation with a clock on each pass, and the module printed after those that the
//! caller names.

use js_sys::{Array, Reflect, Uint32Array};
use wasm_bindgen::prelude::*;
use web_sys::Performance;

use crate::options::{self, Call};
use crate::values::{Thrown, bytes, object};
use dxil_prep::{Compilation, Output};

struct Tracer {
    clock: Performance,
    show: Option<Vec<u32>>,
    steps: Array,
}

impl Tracer {
    fn record(
        &self,
        (pass, summary): (&str, &str),
        status: &str,
        milliseconds: f64,
        after: Option<&Compilation>,
    ) {
        let is_shown = self
            .show
            .as_ref()
            .is_none_or(|show| show.contains(&self.steps.length()));
        let listing = after.filter(|_| is_shown).map(|compilation| {
            let listing = compilation.listing();
            let lines: Vec<u32> = listing
                .source_lines
                .iter()
                .map(|line| line.unwrap_or(0))
                .collect();
            object(&[
                ("text", listing.text.into()),
                ("sourceLines", Uint32Array::from(&lines[..]).into()),
            ])
        });
        self.steps.push(&object(&[
            ("pass", pass.into()),
            ("summary", summary.into()),
            ("status", status.into()),
            ("milliseconds", milliseconds.into()),
            ("listing", listing.into()),
        ]));
    }

    fn compile(
        &self,
        source: &[u8],
        options: &dxil_prep::Options,
    ) -> Result<Output, dxil_prep::Error> {
        // Skipped passes are planned like the others, so that they keep their places among the
        // steps.
        let mut options = options.clone();
        let skipped = std::mem::take(&mut options.skip_passes);
        let skipped = skipped
            .iter()
            .map(|name| dxil_prep::Pass::find(name).map(|pass| pass.name))
            .collect::<Result<Vec<_>, _>>()?;

        let source = dxil_prep::decode(source)?;
        let start = self.clock.now();
        let parsed = Compilation::new(&source, &options);
        let status = if parsed.is_ok() { "done" } else { "failed" };
        self.record(
            ("parse", "Reads and verifies the text"),
            status,
            self.clock.now() - start,
            parsed.as_ref().ok(),
        );

        let mut compilation = parsed?;
        let mut has_failed = false;
        for pass in compilation.remaining().to_vec() {
            let start = self.clock.now();
            let status = if has_failed {
                "unreached"
            } else if skipped.contains(&pass.name) {
                compilation.skip();
                "skipped"
            } else {
                has_failed = compilation.step().is_err();
                if has_failed { "failed" } else { "done" }
            };
            let after = (!has_failed).then_some(&compilation);
            self.record(
                (pass.name, pass.summary),
                status,
                self.clock.now() - start,
                after,
            );
        }
        compilation.finish()
    }
}

#[wasm_bindgen]
pub fn trace(source: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let mut call = Call::new(options::TRACE, options)?;
    // Windows, workers and Node have the same clock, on global objects of different types.
    let clock = Reflect::get(&js_sys::global(), &"performance".into())?.unchecked_into();
    let tracer = Tracer {
        clock,
        show: call.show.take(),
        steps: Array::new(),
    };
    let result = tracer.compile(source, &call.options);
    let steps = JsValue::from(tracer.steps);
    let output = result.map_err(|error| call.refusal(&error, steps.clone()))?;
    let warnings = call.diagnostics(&output.warnings);
    Ok(object(&[
        ("steps", steps),
        ("container", bytes(&output.bytes)),
        ("warnings", warnings),
    ]))
}
