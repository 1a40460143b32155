//! Which of a source's entries is translated.

use naga::{EntryPoint, Module, ShaderStage};
use source::{Code, Diagnostic, Result, Setting, Span, spelling};

use crate::options::{EntryStage, Options, Source};
use crate::translation::OutlineEntry;

/// The stages that naga writes HLSL for. Those of ray tracing are not among them.
pub fn stage(entry: &EntryPoint) -> Option<EntryStage> {
    match entry.stage {
        ShaderStage::Vertex => Some(EntryStage::Vertex),
        ShaderStage::Fragment => Some(EntryStage::Pixel),
        ShaderStage::Compute => Some(EntryStage::Compute),
        ShaderStage::Mesh => Some(EntryStage::Mesh),
        ShaderStage::Task => Some(EntryStage::Amplification),
        _ => None,
    }
}

#[cfg(feature = "glsl")]
pub fn naga_stage(stage: EntryStage) -> ShaderStage {
    match stage {
        EntryStage::Vertex => ShaderStage::Vertex,
        EntryStage::Pixel => ShaderStage::Fragment,
        EntryStage::Compute => ShaderStage::Compute,
        EntryStage::Mesh => ShaderStage::Mesh,
        EntryStage::Amplification => ShaderStage::Task,
    }
}

pub fn list(module: &Module) -> Vec<OutlineEntry> {
    let listed = |entry: &EntryPoint| {
        Some(OutlineEntry {
            name: entry.name.clone(),
            stage: stage(entry)?,
        })
    };
    module.entry_points.iter().filter_map(listed).collect()
}

/// The index of the only entry that has the name and the stage that were asked for.
pub fn choose(module: &Module, options: &Options) -> Result<usize> {
    let fits = |entry: &EntryPoint| {
        options.entry.is_none_or(|name| name == entry.name)
            && options
                .stage
                .is_none_or(|wanted| Some(wanted) == stage(entry))
    };
    let all = &module.entry_points;
    let fitting: Vec<usize> = (0..all.len()).filter(|&index| fits(&all[index])).collect();
    match fitting[..] {
        [only] => Ok(only),
        [] => Err(none_fits(all, options).into()),
        [first, ..] => {
            let names = described(fitting.iter().map(|&index| &all[index]));
            let fault =
                Diagnostic::error(Code::Target, format!("there are several entries: {names}"));
            let fault = match stage(&all[first]) {
                Some(stage) if options.entry.is_some() => fault
                    .help("choose a stage")
                    .suggest(Setting::Stage, Some(stage.name())),
                _ => fault
                    .help("choose one")
                    .suggest(Setting::Entry, Some(&all[first].name)),
            };
            Err(fault.into())
        }
    }
}

fn none_fits(all: &[EntryPoint], options: &Options) -> Diagnostic {
    let Some(first) = all.first() else {
        return Diagnostic::error(Code::Undefined, "the source has no entry")
            .help("in WGSL, mark a function with @vertex, @fragment or @compute");
    };
    let kind = options
        .stage
        .map_or(String::new(), |stage| format!("{} ", stage.name()));
    let named = options
        .entry
        .map_or(String::new(), |name| format!(" named `{name}`"));
    let message = format!(
        "there is no {kind}entry{named}; the source has {}",
        described(all)
    );
    let fault = Diagnostic::error(Code::Undefined, message);

    let is_of_stage = |entry: &&EntryPoint| {
        options
            .stage
            .is_none_or(|wanted| Some(wanted) == stage(entry))
    };
    let mut names = all
        .iter()
        .filter(is_of_stage)
        .map(|entry| entry.name.as_str());
    let nearest = spelling::nearest(options.entry.unwrap_or_default(), &mut names.clone());
    match (nearest.or(names.next()), stage(first)) {
        (Some(name), _) => fault
            .help("choose another")
            .suggest(Setting::Entry, Some(name)),
        (None, Some(_)) => fault.help("choose the entry's own stage, or state no stage or profile"),
        (None, None) => fault,
    }
}

fn described<'a>(entries: impl IntoIterator<Item = &'a EntryPoint>) -> String {
    let describe = |entry: &EntryPoint| {
        let stage = stage(entry).map_or("ray tracing", EntryStage::name);
        format!("`{}` ({stage})", entry.name)
    };
    let descriptions: Vec<String> = entries.into_iter().map(describe).collect();
    descriptions.join(", ")
}

/// Where an entry's name is declared, for the faults that are about all of it. naga keeps no span
/// for that.
pub fn place(source: Source, name: &str) -> Span {
    let (text, keyword) = match source {
        Source::Wgsl(text) => (text, "fn"),
        Source::Glsl(text) => (text, "void"),
        Source::Spirv(_) => return Span::NONE,
    };
    let spans = text
        .match_indices(name)
        .map(|(start, name)| (start, start + name.len()));
    let mut declarations = spans.filter(|&(start, end)| {
        text[..start].trim_end().ends_with(keyword) && text[end..].trim_start().starts_with('(')
    });
    declarations
        .next()
        .map_or(Span::NONE, |(start, end)| Span::new(start, end))
}
