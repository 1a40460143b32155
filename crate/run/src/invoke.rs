//! Runs a vertex or pixel shader alone: an invocation for each set of input values.

use super::machine::Machine;
use super::output::RunResource;
use super::pipeline::{Format, Input, Pipeline, input_entry};
use super::shader::Shader;
use super::signature::Varying;
use super::wave::Wave;
use dxil::{SemanticKind, Stage};
use source::limits;
use source::{Code, Diagnostic, Error, Result, Span, fail};

/// The invocations of a pipeline that gives no inputs.
const DEFAULT_INVOCATIONS: u32 = 4;

/// Gives the outputs, and the number of steps taken.
pub fn invoke(
    shader: &Shader,
    pipeline: &mut Pipeline,
    max_steps: u64,
) -> Result<(Vec<RunResource>, u64)> {
    let count = count_invocations(shader, &pipeline.inputs)?;
    let sources = find_sources(shader, &pipeline.inputs, pipeline.inputs_span, count)?;
    let mut machine = Machine::new(shader, &pipeline.bindings, pipeline.wave_size, max_steps);
    let mut wave = machine.new_wave(pipeline.wave_size, 0)?;
    let mut outputs: Vec<RunResource> = shader.outputs.iter().map(RunResource::of_output).collect();
    let mut discarded = RunResource::without_values("discarded".into(), Format::U32, 1);

    for first in (0..count).step_by(pipeline.wave_size as usize) {
        let live = (count - first).min(pipeline.wave_size) as usize;
        // Helper lanes fill the last quad.
        let lanes = if shader.stage == Stage::Pixel {
            live.next_multiple_of(4)
        } else {
            live
        };
        for (input, &source) in shader.inputs.iter().zip(&sources) {
            for lane in 0..lanes {
                set_input(&mut wave, lane, input, source, first + lane as u32, count);
            }
        }
        wave.start(
            shader,
            lanes,
            (live..lanes).fold(0, |helpers, lane| helpers | 1 << lane),
        );
        machine.finish(&mut wave, &mut pipeline.bindings, None)?;
        for lane in 0..live {
            let is_discarded = wave.is_helper(lane);
            discarded
                .bytes
                .extend(u32::from(is_discarded).to_le_bytes());
            for (output, result) in shader.outputs.iter().zip(&mut outputs) {
                for column in 0..output.columns {
                    let value = if is_discarded {
                        0
                    } else {
                        wave.get(output.slot + column, lane)
                    };
                    result
                        .bytes
                        .extend(&value.to_le_bytes()[..output.format.bytes()]);
                }
            }
        }
    }
    if shader.stage == Stage::Pixel {
        outputs.push(discarded);
    }
    Ok((outputs, machine.steps))
}

/// An invocation from `count` on is a helper lane, which repeats the last values that are given.
fn set_input(
    wave: &mut Wave,
    lane: usize,
    input: &Varying,
    source: Option<&Input>,
    invocation: u32,
    count: u32,
) {
    for column in input.used() {
        let value = match source {
            _ if input.kind == SemanticKind::Coverage && invocation >= count => 0,
            Some(source) => source
                .data
                .get(invocation.min(count - 1).into(), column, input.ty),
            None => input
                .ty
                .of_number(input.default_values(invocation).unwrap_or_default()[column as usize]),
        };
        wave.set(input.slot + column, lane, value);
    }
}

fn count_invocations(shader: &Shader, inputs: &[Input]) -> Result<u32> {
    let Some(first) = inputs.first() else {
        return Ok(DEFAULT_INVOCATIONS);
    };
    let count = first.data.element_count();
    for input in inputs {
        if input.is_per_instance {
            return fail(
                Code::Pipeline,
                input.span,
                "only the inputs of a draw have `perInstance`",
            );
        }
        let own = input.data.element_count();
        if own != count {
            let message = format!(
                "`{}` has values for {own} invocations, and `{}` for {count}",
                input.semantic, first.semantic
            );
            return fail(Code::Pipeline, input.span, message);
        }
    }
    let bytes: u64 = shader
        .outputs
        .iter()
        .map(|output| u64::from(output.columns) * output.format.bytes() as u64)
        .sum();
    if bytes * count > limits::RUN_TARGET_BYTES as u64 {
        return fail(
            Code::Limit,
            first.span,
            format!(
                "the outputs hold more than {} bytes",
                limits::RUN_TARGET_BYTES
            ),
        );
    }
    Ok(count as u32)
}

/// For each of the shader's inputs, the entry that gives its values. Only a system value or an
/// input that is never read may have none; the remedy for any other is an entry with `count` sets
/// of values, reported at `list`.
pub fn find_sources<'a>(
    shader: &Shader,
    given: &'a [Input],
    list: Span,
    count: u32,
) -> Result<Vec<Option<&'a Input>>> {
    let mut sources = Vec::new();
    let mut missing = Vec::new();
    for input in &shader.inputs {
        let source = given
            .iter()
            .find(|source| source.semantic == input.semantic);
        if source.is_none() && input.kind == SemanticKind::Arbitrary && input.used_columns != 0 {
            let message = format!(
                "the pipeline has no values for the shader's input `{}`",
                input.semantic
            );
            let remedy = format!("add {} to `inputs`", input_entry(input, count));
            missing.push(
                Diagnostic::error(Code::MissingBinding, message)
                    .at(list)
                    .help(remedy),
            );
        }
        sources.push(source);
    }
    Error::unless_empty(missing)?;
    Ok(sources)
}
