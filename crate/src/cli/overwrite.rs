//! Refuses an output that would destroy one of the user's own files.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::failure::{Failure, Outcome, input_name};
use super::host::is_standard_stream;
use super::session::Session;
use crate::{Includes, Language};

/// The extensions of the text files that people write besides shaders, which binary output never
/// replaces.
const SOURCE_EXTENSIONS: [&str; 3] = ["ll", "json", "txt"];

/// What a file holds, as far as a slip in a command is concerned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    /// A container, bitcode or a picture.
    Binary,
    /// HLSL.
    Hlsl,
    /// WGSL, GLSL, SPIR-V, or a front end's LLVM text.
    Source,
    /// Any other text, such as what this program prints.
    Text,
}

impl Contents {
    /// `named` is the language of the file's name, unless that is LLVM text.
    fn of(bytes: &[u8], named: Option<Language>) -> Contents {
        if translator::is_spirv(bytes) {
            return Contents::Source;
        }
        let text = crate::decode(bytes).unwrap_or_default();
        if text.contains('\0') {
            return Contents::Binary;
        }
        let is_printed = text.contains("!dx.entryPoints") || text.contains("!dx.resume");
        match named {
            _ if is_printed => Contents::Text,
            Some(Language::Hlsl) => Contents::Hlsl,
            None if !text.contains("target triple") => Contents::Text,
            _ => Contents::Source,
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

/// Fails if two of a few `outputs` are one file, so that the second would replace the first.
pub fn keep_apart(session: &Session, outputs: &[&Path]) -> Outcome {
    let mut seen = Vec::new();
    for output in outputs.iter().filter(|output| !is_standard_stream(output)) {
        let id = session.host.file_id(output);
        let path = Includes::normalize(&output.to_string_lossy());
        // A device takes any number of outputs.
        let is_device = id.is_none() && path.starts_with("/dev/");
        let file = id.ok_or(path);
        if seen.contains(&file) && !is_device {
            let message = format!("two outputs would be written to {}", output.display());
            return Err(Failure::usage(message, "give each a file of its own"));
        }
        seen.push(file);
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
    let named =
        Language::of_path(&output.to_string_lossy()).filter(|&language| language != Language::Llvm);
    let is_suspect = match writes {
        Contents::Binary => is_sibling || is_source,
        Contents::Hlsl | Contents::Source | Contents::Text => {
            is_sibling && session.has_adjacent_words(output, input)
        }
    };
    if !(is_suspect || named.is_some()) || session.host.file_id(output).is_none() {
        return Ok(());
    }
    let Ok(existing) = session.host.read(output, source::limits::INPUT_BYTES) else {
        return Ok(());
    };
    if existing.is_empty() || Contents::of(&existing, named) == writes {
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
