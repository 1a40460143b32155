//! Refuses an output that would destroy one of the user's own files.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::failure::{Failure, Outcome, input_name};
use super::host::is_standard_stream;
use super::session::Session;

/// The extensions of the text files that people write, which binary output never replaces.
const SOURCE_EXTENSIONS: [&str; 5] = ["ll", "hlsl", "hlsli", "json", "txt"];

/// What a file holds, as far as a slip in a command is concerned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    /// A container, bitcode or a picture.
    Binary,
    /// A front end's LLVM text.
    Source,
    /// Any other text, such as what this program prints.
    Text,
}

impl Contents {
    fn of(bytes: &[u8]) -> Contents {
        let text = crate::decode(bytes).unwrap_or_default();
        if text.contains('\0') {
            return Contents::Binary;
        }
        let is_printed = text.contains("!dx.entryPoints") || text.contains("!dx.resume");
        if text.contains("target triple") && !is_printed {
            Contents::Source
        } else {
            Contents::Text
        }
    }
}

/// Fails if one of `outputs` is one of `inputs`, by whatever path.
pub fn keep_inputs(session: &Session, inputs: &[&Path], outputs: &[&Path]) -> Outcome {
    let identified = inputs
        .iter()
        .filter_map(|&input| Some((session.host.file_id(input)?, input)));
    let inputs: FxHashMap<_, _> = identified.collect();
    for output in outputs.iter().filter(|output| !is_standard_stream(output)) {
        if let Some(input) = session.host.file_id(output).and_then(|id| inputs.get(&id)) {
            let message = format!("the output would replace the input, {}", input_name(input));
            return Err(Failure::usage(message, "write to another file"));
        }
    }
    Ok(())
}

/// Fails if `output` looks like another input and holds something else than the command `writes`.
///
/// That is what a shell makes of `-o *.ll` when two files match.
pub fn keep_other_kind(
    session: &Session,
    input: &Path,
    output: &Path,
    writes: Contents,
) -> Outcome {
    let extension = output.extension().unwrap_or_default();
    let is_sibling = Some(extension) == input.extension();
    let is_source = SOURCE_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known));
    let is_suspect = match writes {
        Contents::Binary => is_sibling || is_source,
        Contents::Source | Contents::Text => {
            is_sibling && session.has_adjacent_words(output, input)
        }
    };
    if !is_suspect || session.host.file_id(output).is_none() {
        return Ok(());
    }
    let Ok(existing) = session.host.read(output, source::limits::INPUT_BYTES) else {
        return Ok(());
    };
    if existing.is_empty() || Contents::of(&existing) == writes {
        return Ok(());
    }
    let message = format!(
        "the output would replace {}, which is another kind of file",
        output.display()
    );
    Err(Failure::usage(
        message,
        "name another output, or delete that file first; several inputs need --out-dir",
    ))
}
