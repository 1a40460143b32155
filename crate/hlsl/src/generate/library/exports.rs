//! Which functions a library offers, and under which names.

use dxil::Stage;
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, Span, fail};

use super::boundary::private_type;
use crate::generate::mangling::{enclosing_struct, mangled_name, renamed};
use crate::generate::properties::{implied_stage, patch_function, stated_stage};
use crate::options::Options;
use crate::program::{Function, FunctionId, Program};
use crate::syntax::tree::Modifiers;

/// A function that can be called from outside.
pub struct Export {
    pub function: FunctionId,
    /// As it is in DXIL.
    pub name: String,
    /// Its stage, if it is an entry.
    pub stage: Option<Stage>,
}

/// One item of `-exports`: `names=source`, or just `source`.
struct Request<'o> {
    source: &'o str,
    names: Vec<&'o str>,
}

pub fn exports(program: &Program, options: &Options) -> Result<Vec<Export>> {
    let requests = requests(options)?;
    let mut is_met = vec![false; requests.len()];
    let mut exports = Vec::new();
    let mut entries = FxHashMap::default();
    for (id, function) in &program.functions {
        if function.body.is_none() || function.is_template_instance {
            continue;
        }
        let stage = stated_stage(function)?.or(implied_stage(function));
        if function
            .modifiers
            .contains(Modifiers::EXPORT | Modifiers::STATIC)
            && enclosing_struct(program, id).is_none()
        {
            return fail(
                Code::Type,
                function.span,
                "a `static` function cannot be exported",
            );
        }
        if stage.is_some()
            && let Some(earlier) = entries.insert(&function.name, function.span)
        {
            let message = format!("the entry `{}` cannot be overloaded", function.name);
            let error = Diagnostic::error(Code::Overload, message).at(function.span);
            return Err(error.note(earlier, "it is also defined here").into());
        }
        if requests.is_empty() && (stage.is_some() || is_visible(program, options, id)) {
            exports.push(export(program, id, stage, None)?);
        }
        for (request, is_met) in requests.iter().zip(&mut is_met) {
            if !request.asks_for(program, id)? {
                continue;
            }
            *is_met = true;
            for &name in &request.names {
                exports.push(export(program, id, stage, Some(name))?);
                // DXC then also offers an entry of the graphics pipeline as a plain function.
                if stage.is_some_and(|stage| !stage.is_ray_tracing()) && is_plain(program, function)
                {
                    exports.push(export(program, id, None, Some(name))?);
                }
            }
        }
    }
    if let Some((request, _)) = requests.iter().zip(is_met).find(|(_, is_met)| !is_met) {
        let message = format!("there is no function `{}` to export", request.source);
        return fail(Code::Undefined, Span::NONE, message);
    }
    remove_patch_functions(program, &mut exports)?;
    without_repeats(program, exports)
}

fn export(
    program: &Program,
    function: FunctionId,
    stage: Option<Stage>,
    new_name: Option<&str>,
) -> Result<Export> {
    let own_name = &program.functions[function].name;
    let name = match (stage, new_name.filter(|name| name != own_name)) {
        (Some(stage), name) if !stage.is_ray_tracing() => name.unwrap_or(own_name).into(),
        (_, Some(name)) => renamed(&mangled_name(program, function)?, name),
        (_, None) => mangled_name(program, function)?,
    };
    Ok(Export {
        function,
        name,
        stage,
    })
}

fn is_visible(program: &Program, options: &Options, id: FunctionId) -> bool {
    let has = |modifier| program.functions[id].modifiers.contains(modifier);
    let is_static = || has(Modifiers::STATIC) && enclosing_struct(program, id).is_none();
    has(Modifiers::EXPORT)
        || (options.exports_by_default && !has(Modifiers::INLINE) && !is_static())
}

/// Whether an entry's parameters mean something in a plain function too.
fn is_plain(program: &Program, function: &Function) -> bool {
    let roles = Modifiers::VERTICES | Modifiers::PRIMITIVES | Modifiers::INDICES;
    let mut variables = function.locals.values();
    private_type(&program.types, function).is_none()
        && !variables.any(|variable| variable.modifiers.intersects(roles))
}

/// A patch constant function has its name for its part in the hull shader.
fn remove_patch_functions(program: &Program, exports: &mut Vec<Export>) -> Result<()> {
    let hulls = exports
        .iter()
        .filter(|export| export.stage == Some(Stage::Hull));
    let taken = hulls.map(|hull| patch_function(program, hull.function));
    let taken = taken.collect::<Result<Vec<_>>>()?;
    exports.retain(|export| !taken.contains(&export.function));
    Ok(())
}

/// Drops what was asked for twice, and fails if two functions have one name.
fn without_repeats(program: &Program, exports: Vec<Export>) -> Result<Vec<Export>> {
    let mut functions = FxHashMap::default();
    let mut unique = Vec::new();
    for export in exports {
        match functions.insert(export.name.clone(), export.function) {
            None => unique.push(export),
            Some(earlier) if earlier == export.function => {}
            Some(earlier) => {
                let name = String::from_utf8_lossy(dxil::unmangled(export.name.as_bytes()));
                let message = format!("the library has two functions of the name `{name}`");
                let error = Diagnostic::error(Code::Redefined, message)
                    .at(program.functions[export.function].span)
                    .note(program.functions[earlier].span, "the other one");
                return Err(error.into());
            }
        }
    }
    Ok(unique)
}

fn requests(options: &Options) -> Result<Vec<Request<'_>>> {
    let items = options.exports.iter().flat_map(|list| list.split(';'));
    let parse = |item| {
        let (names, source) = str::split_once(item, '=').unwrap_or((item, item));
        let names = names.split(',').filter(|name| !name.is_empty());
        let names: Vec<&str> = names.map(unmangled).collect();
        if source.is_empty() || names.is_empty() {
            let error = Diagnostic::error(Code::Usage, format!("`{item}` names no export"));
            let help = "write `function` or `name,name=function`, with `;` between such items";
            return Err(error.help(help).into());
        }
        Ok(Request { source, names })
    };
    items.map(parse).collect()
}

/// How the start of a mangled name is written on a command line.
const ESCAPED_PREFIX: &str = "\\01";

fn unmangled(name: &str) -> &str {
    let mangled = name.strip_prefix(ESCAPED_PREFIX);
    let own = mangled.and_then(|mangled| mangled.strip_prefix('?')?.split('@').next());
    own.unwrap_or(name)
}

impl Request<'_> {
    /// A plain name asks for every overload, and a mangled one for one of them.
    fn asks_for(&self, program: &Program, id: FunctionId) -> Result<bool> {
        if program.functions[id].name != unmangled(self.source) {
            return Ok(false);
        }
        Ok(match self.source.strip_prefix(ESCAPED_PREFIX) {
            Some(mangled) => mangled_name(program, id)?[1..] == *mangled,
            None => true,
        })
    }
}
