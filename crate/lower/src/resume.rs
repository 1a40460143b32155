//! What a compilation records in its module, so that text printed after any pass compiles to the
//! same bytes.
//!
//! ```text
//! !dx.options = !{!0}        ; the options that later passes read
//! !dx.resume = !{!1}         ; where the pipeline goes on
//! !0 = !{!"inputs", !"POSITION", !"TEXCOORD0"}
//! !1 = !{!"sroa", i32 2}     ; at the second run of this pass
//! ```

use dxil::root_signature::RootSignatureVersion;
use ir::{MdId, Module};
use source::{Code, Diagnostic, Error, Result};

use crate::options::Options;
use crate::pass::Pass;

const OPTIONS: &str = "dx.options";
const RESUME: &str = "dx.resume";

/// An option that is recorded, as a key and a list of strings.
struct Recorded {
    key: &'static str,
    /// `None` if the option is not given.
    get: fn(&Options) -> Option<Vec<String>>,
    /// `None` if the strings are no value of the option.
    set: fn(&mut Options, Vec<String>) -> Option<()>,
}

const RECORDED: &[Recorded] = &[
    Recorded {
        key: "optimization",
        get: |options| options.optimization.map(|level| vec![level.to_string()]),
        set: |options, values| {
            options.optimization = Some(values.first()?.parse().ok()?);
            Some(())
        },
    },
    Recorded {
        key: "debug",
        get: |options| options.debug.then(Vec::new),
        set: |options, _| {
            options.debug = true;
            Some(())
        },
    },
    Recorded {
        key: "validator-version",
        get: |options| {
            options
                .validator_version
                .map(|(major, minor)| vec![format!("{major}.{minor}")])
        },
        set: |options, values| {
            options.validator_version = Some(Options::parse_version(values.first()?)?);
            Some(())
        },
    },
    Recorded {
        key: "root-signature",
        get: |options| options.root_signature.clone().map(|text| vec![text]),
        set: |options, mut values| {
            options.root_signature = Some(values.pop()?);
            Some(())
        },
    },
    Recorded {
        key: "root-signature-version",
        get: |options| {
            options
                .root_signature_version
                .map(|version| vec![version.name().into()])
        },
        set: |options, values| {
            options.root_signature_version =
                Some(RootSignatureVersion::from_name(values.first()?)?);
            Some(())
        },
    },
    Recorded {
        key: "inputs",
        get: |options| options.inputs.clone(),
        set: |options, values| {
            options.inputs = Some(values);
            Some(())
        },
    },
    Recorded {
        key: "outputs",
        get: |options| options.outputs.clone(),
        set: |options, values| {
            options.outputs = Some(values);
            Some(())
        },
    },
    Recorded {
        key: "skip-passes",
        get: |options| (!options.skip_passes.is_empty()).then(|| options.skip_passes.clone()),
        set: |options, values| {
            options.skip_passes = values;
            Some(())
        },
    },
];

/// Gives `options` the values that the module records, except where it has its own.
pub fn restore_options(module: &Module, options: &mut Options) -> Result<()> {
    for &node in module.named_operands(OPTIONS) {
        restore_option(module, node, options).ok_or_else(|| malformed(module, node, OPTIONS))?;
    }
    Ok(())
}

/// Gives `None` if the node is malformed.
fn restore_option(module: &Module, node: MdId, options: &mut Options) -> Option<()> {
    let mut strings = Vec::new();
    for &operand in module.metadata.operands(node)? {
        strings.push(module.md_as_text(operand?)?.into_owned());
    }
    let (key, values) = strings.split_first()?;
    let option = RECORDED.iter().find(|option| option.key == key)?;
    if (option.get)(options).is_some() {
        return Some(());
    }
    (option.set)(options, values.to_vec())
}

/// Records the options that are given. `dxil-prepare` removes the record, once the module holds
/// their effects.
pub fn record_options(module: &mut Module, options: &Options) {
    let mut nodes = Vec::new();
    for option in RECORDED {
        let Some(values) = (option.get)(options) else {
            continue;
        };
        let mut operands = vec![Some(module.md_string(option.key))];
        operands.extend(values.iter().map(|value| Some(module.md_string(value))));
        nodes.push(module.metadata.node(&operands));
    }
    if !nodes.is_empty() {
        module.set_named_metadata(OPTIONS, nodes);
    }
}

/// Records that `pipeline` goes on at index `next`.
pub(crate) fn record_position(module: &mut Module, pipeline: &[Pass], next: usize) {
    let Some(pass) = pipeline.get(next) else {
        return;
    };
    let run = pipeline[..=next]
        .iter()
        .filter(|other| other.name == pass.name)
        .count();
    let operands = [
        Some(module.md_string(pass.name)),
        Some(module.md_i32(run as u32)),
    ];
    let node = module.metadata.node(&operands);
    module.set_named_metadata(RESUME, vec![node]);
}

/// Takes the record of a position out of the module, and gives its index in `pipeline`.
pub(crate) fn take_position(module: &mut Module, pipeline: &[Pass]) -> Result<Option<usize>> {
    let Some(&node) = module.named_operands(RESUME).first() else {
        return Ok(None);
    };
    let position =
        read_position(module, node, pipeline).ok_or_else(|| malformed(module, node, RESUME))?;
    module.remove_named_metadata(RESUME);
    Ok(Some(position))
}

fn read_position(module: &Module, node: MdId, pipeline: &[Pass]) -> Option<usize> {
    let name = module.md_as_text(module.metadata.operand(node, 0)?)?;
    let run = module.md_as_int(module.metadata.operand(node, 1)?)?;
    let mut runs = (0..pipeline.len()).filter(|&index| pipeline[index].name == name);
    runs.nth(usize::try_from(run).ok()?.checked_sub(1)?)
}

fn malformed(module: &Module, node: MdId, name: &str) -> Error {
    let message = format!("this is no entry that dxil-prep writes in !{name}");
    let help = format!("print the text again, or delete the line of !{name}");
    Diagnostic::error(Code::Metadata, message)
        .at(module.metadata.span(node))
        .help(help)
        .into()
}
