//! Reads SPIR-V.

use std::cell::Cell;

use naga::Module;
use naga::front::spv::{self, Frontend};
use source::{Code, Diagnostic, Result, Span, fail, limits};

use super::faults;
use crate::options::{SPIRV_MAGIC, is_spirv};

const WORD_BYTES: usize = 4;
const HEADER_WORDS: usize = 5;

const OP_TYPE_SAMPLED_IMAGE: u32 = 27;
const OP_TYPE_POINTER: u32 = 32;
const OP_FUNCTION: u32 = 54;
const OP_FUNCTION_END: u32 = 56;
const OP_LOOP_MERGE: u32 = 246;
const OP_SELECTION_MERGE: u32 = 247;
const OP_LABEL: u32 = 248;

pub fn parse(bytes: &[u8]) -> Result<Module> {
    source::check_size(bytes.len())?;
    let words = words(bytes)?;
    check_instructions(&words)?;

    let options = spv::Options {
        // The shader's positions stay as it computes them, as they do for WGSL and GLSL.
        adjust_coordinate_space: false,
        // A capability may be declared and not used. An instruction that naga lacks is still refused.
        strict_capabilities: false,
        block_ctx_dump_prefix: None,
    };
    let read = Cell::new(0_usize);
    let counted = words.iter().copied().inspect(|_| read.set(read.get() + 1));
    Frontend::new(counted, &options).parse().map_err(|error| {
        let message = format!("naga cannot read this SPIR-V: {}", faults::reasons(&error));
        let place = word_span(read.get().saturating_sub(1));
        Diagnostic::error(Code::Invalid, message).at(place).into()
    })
}

fn word_span(index: usize) -> Span {
    Span::new(index * WORD_BYTES, (index + 1) * WORD_BYTES)
}

fn words(bytes: &[u8]) -> Result<Vec<u32>> {
    if !is_spirv(bytes) {
        let message = "the input does not start as SPIR-V does";
        let remedy = "give the binary form; `spirv-as` makes it of the text";
        return Err(Diagnostic::error(Code::Invalid, message)
            .help(remedy)
            .into());
    }
    let (words, rest) = bytes.as_chunks::<WORD_BYTES>();
    if !rest.is_empty() || words.len() <= HEADER_WORDS {
        return cut_short(words.len());
    }
    let read = match u32::from_le_bytes(words[0]) {
        SPIRV_MAGIC => u32::from_le_bytes,
        _ => u32::from_be_bytes,
    };
    Ok(words.iter().copied().map(read).collect())
}

fn cut_short<T>(word: usize) -> Result<T> {
    fail(Code::Invalid, word_span(word), "the SPIR-V is cut short")
}

/// Refuses what naga would misread, recurse on without a bound, or give no remedy for.
fn check_instructions(words: &[u32]) -> Result<()> {
    // The blocks at which the open selections and loops end.
    let mut merges = Vec::new();
    let mut combined_types = Vec::new();
    let mut last_bracket = OP_FUNCTION;
    let mut functions = 0;
    let mut at = HEADER_WORDS;
    while let Some(first) = words.get(at) {
        let (length, opcode) = ((first >> 16) as usize, first & 0xffff);
        let place = word_span(at);
        if length == 0 {
            return fail(Code::Invalid, place, "an instruction has a length of 0");
        }
        let Some(operands) = words.get(at + 1..at + length) else {
            return cut_short(at);
        };
        match (opcode, operands) {
            (OP_FUNCTION | OP_FUNCTION_END, _) => {
                functions += usize::from(opcode == OP_FUNCTION);
                last_bracket = opcode;
                merges.clear();
            }
            (OP_LOOP_MERGE | OP_SELECTION_MERGE, &[block, ..]) => merges.push(block),
            (OP_LABEL, &[block]) => merges.retain(|&merge| merge != block),
            (OP_TYPE_SAMPLED_IMAGE, &[id, ..]) => combined_types.push(id),
            (OP_TYPE_POINTER, &[_, _, pointee]) if combined_types.contains(&pointee) => {
                let remedy = "declare a texture and a sampler apart, or split them with `spirv-opt --split-combined-image-sampler`";
                let fault = Diagnostic::error(Code::Unsupported, "naga has no combined samplers");
                return Err(fault.at(place).help(remedy).into());
            }
            _ => {}
        }
        if merges.len() > limits::NAGA_NESTING {
            let message = format!(
                "control flow is nested more than {} deep",
                limits::NAGA_NESTING
            );
            return fail(Code::Limit, place, message);
        }
        if functions.max(combined_types.len()) > limits::NAGA_DECLARATIONS {
            let message = format!(
                "there are more than {} declarations",
                limits::NAGA_DECLARATIONS
            );
            return fail(Code::Limit, place, message);
        }
        at += length;
    }
    match last_bracket {
        OP_FUNCTION_END => Ok(()),
        _ => cut_short(words.len()),
    }
}
