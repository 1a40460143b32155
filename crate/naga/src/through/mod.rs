//! The steps of a translation, in order.

mod capacity;
mod entry;
mod faults;
mod flatten;
#[cfg(feature = "glsl")]
mod glsl;
mod interface;
mod layout;
mod lines;
mod model;
#[cfg(any(feature = "wgsl", feature = "glsl"))]
mod nesting;
mod overrides;
mod resources;
mod rewrite;
mod sdl;
#[cfg(feature = "spirv")]
mod spirv;
#[cfg(feature = "wgsl")]
mod wgsl;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::Module;
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ValidationError};
use source::{Code, Diagnostic, Error, Result, Span, on_deep_stack};

use self::interface::Interface;
use self::layout::Layout;
use self::model::Model;
use crate::options::{Options, Source, THREAD_NAME};
use crate::translation::{Outline, Translated, Translation};

/// Translates one entry to HLSL.
pub fn translate(source: Source, options: &Options) -> Result<Translated> {
    let mut translated = guarded(source, || translate_entry(source, options, &|_| {}))?;
    faults::locate_warnings(&mut translated.warnings, source);
    Ok(translated)
}

/// For each line of the HLSL that [`translate`] gives, its line in the source, or 0 if it has none.
pub fn source_lines(source: Source, options: &Options) -> Result<Vec<u32>> {
    guarded(source, || {
        let plain = translate_entry(source, options, &|_| {})?.hlsl;
        let (Source::Wgsl(text) | Source::Glsl(text)) = source else {
            return Ok(vec![0; plain.lines().count()]);
        };
        // Markers may take the text past a limit that it keeps without them.
        let marked = translate_entry(source, options, &|module| lines::mark(module, text));
        let marked = marked.map(|marked| marked.hlsl).unwrap_or_default();
        Ok(lines::read(&plain, &marked))
    })
}

/// The entries and the overrides of a valid source.
pub fn outline(source: Source, options: &Options) -> Result<Outline> {
    guarded(source, || {
        let module = read(source, options)?;
        Ok(Outline {
            entries: entry::list(&module),
            overrides: overrides::list(&module),
        })
    })
}

/// Gives `work` a deep stack, and its errors their places. naga's readers of GLSL and SPIR-V panic
/// on some faulty input.
fn guarded<T: Send>(source: Source, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let caught = || catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(faults::of_panic);
    on_deep_stack(THREAD_NAME, caught).map_err(|error| faults::locate(error, source))
}

/// `edit` gets the module last, before it is written.
fn translate_entry(
    source: Source,
    options: &Options,
    edit: &dyn Fn(&mut Module),
) -> Result<Translated> {
    let mut module = read(source, options)?;
    let index = entry::choose(&module, options)?;
    let place = entry::place(source, &module.entry_points[index].name);
    let values = overrides::values(&module, options.overrides)?;

    let interface = Interface::of(&module, index, options.varyings, place)?;
    let mut warnings = Vec::new();
    warnings.extend(interface.link_warning(&module, place));
    if matches!(source, Source::Wgsl(_) | Source::Spirv(_)) && !options.defines.is_empty() {
        let message = "only GLSL and HLSL have macros, so the defines do nothing";
        let warning = Diagnostic::warning(Code::Ignored, message);
        warnings.push(warning.help("a constant takes its value as an override"));
    }

    module.entry_points = vec![module.entry_points.swap_remove(index)];
    compact(&mut module, KeepUnused::No);
    let mut module = overrides::apply(module, values, place)?;
    capacity::check(&module, &interface, place)?;
    flatten::name_deep_expressions(&mut module);
    edit(&mut module);

    let model = Model::choose(&module, interface.stage, options.minor, place)?;
    let layout = Layout::of(&module, &model.info, &interface, options.bindings, place)?;
    let (hlsl, hlsl_entry) = write::hlsl(&module, &model, &layout, options, place)?;

    let entry = &module.entry_points[0];
    let translation = Translation {
        entry: entry.name.clone(),
        hlsl_entry,
        stage: interface.stage,
        profile: interface.stage.profile(model.minor),
        enable_16bit_types: model.has_16_bit_types,
        workgroup_size: entry.stage.compute_like().then_some(entry.workgroup_size),
        semantic: layout.semantic,
        inputs: interface.inputs,
        outputs: interface.outputs,
        resources: layout.resources,
        sdl: layout.sdl,
    };
    Ok(Translated {
        hlsl,
        translation,
        warnings,
    })
}

/// Parses and validates the whole source, whatever Direct3D can do.
fn read(source: Source, options: &Options) -> Result<Module> {
    let module = parse(source, options)?;
    capacity::check_type_nesting(&module)?;
    let validated = model::validator(Capabilities::all()).validate(&module);
    validated.map_err(|error| {
        let entry = match error.as_inner() {
            ValidationError::EntryPoint { name, .. } => entry::place(source, name),
            _ => Span::NONE,
        };
        faults::of_validation(&error, Code::Invalid, entry)
    })?;
    Ok(module)
}

#[cfg_attr(not(feature = "glsl"), expect(unused_variables))]
fn parse(source: Source, options: &Options) -> Result<Module> {
    match source {
        #[cfg(feature = "wgsl")]
        Source::Wgsl(text) => wgsl::parse(text),
        #[cfg(feature = "glsl")]
        Source::Glsl(text) => glsl::parse(text, options),
        #[cfg(feature = "spirv")]
        Source::Spirv(bytes) => spirv::parse(bytes),
        #[allow(unreachable_patterns)]
        _ => Err(Error::usage(
            "this build of dxil-prep does not read the input's language",
            "turn on its Cargo feature: wgsl, glsl or spirv",
        )),
    }
}
