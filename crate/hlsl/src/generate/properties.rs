//! What an entry's attributes say about its stage.

use dxil::root_signature::{RootSignature, RootSignatureVersion};
use dxil::shader_info::EntryInfo;
use dxil::{Stage, WaveSize};
use source::{Code, Diagnostic, Result, Span, fail};

use crate::constant::Constant;
use crate::program::{Attribute, AttributeArgument, Direction, Function, FunctionId, Program};
use crate::types::table::Type;

/// Numbered as in DXIL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Partitioning {
    Integer = 1,
    Pow2,
    FractionalOdd,
    FractionalEven,
}

// The words of each attribute, with DXIL's numbers for them.
const PARTITIONINGS: &[(&str, Partitioning)] = &[
    ("integer", Partitioning::Integer),
    ("pow2", Partitioning::Pow2),
    ("fractional_odd", Partitioning::FractionalOdd),
    ("fractional_even", Partitioning::FractionalEven),
];
const DOMAINS: &[(&str, u32)] = &[("isoline", 1), ("tri", 2), ("quad", 3)];
const TESSELLATOR_OUTPUTS: &[(&str, u32)] = &[
    ("point", 1),
    ("line", 2),
    ("triangle_cw", 3),
    ("triangle_ccw", 4),
];
/// DXC also takes a tessellator's words, and leaves the topology undefined.
const MESH_TOPOLOGIES: &[(&str, u32)] = &[
    ("line", 1),
    ("triangle", 2),
    ("point", 0),
    ("triangle_cw", 0),
    ("triangle_ccw", 0),
];

/// The attributes that only some stages can have.
const STAGES_OF_ATTRIBUTES: &[(&str, &[Stage])] = &[
    ("clipplanes", &[Stage::Vertex]),
    ("domain", &[Stage::Hull, Stage::Domain]),
    ("earlydepthstencil", &[Stage::Pixel]),
    ("instance", &[Stage::Geometry]),
    ("maxtessfactor", &[Stage::Hull]),
    ("maxvertexcount", &[Stage::Geometry]),
    (
        "numthreads",
        &[Stage::Compute, Stage::Mesh, Stage::Amplification],
    ),
    ("outputcontrolpoints", &[Stage::Hull]),
    ("patchconstantfunc", &[Stage::Hull]),
    ("wavesize", &[Stage::Compute]),
];

impl Attribute {
    pub fn text(&self) -> &str {
        match self.arguments.first() {
            Some(AttributeArgument::String(text)) => text,
            _ => "",
        }
    }

    fn float(&self, index: usize) -> f64 {
        match self.arguments.get(index) {
            Some(AttributeArgument::Number(number)) => number.as_float(),
            _ => 0.0,
        }
    }

    /// An argument that is left out is 0.
    fn number(&self, index: usize) -> u32 {
        self.float(index) as u32
    }

    fn one_of<T: Copy>(&self, words: &[(&str, T)]) -> Result<T> {
        if let Some(&(_, value)) = words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(self.text()))
        {
            return Ok(value);
        }
        let words: Vec<String> = words
            .iter()
            .map(|(word, _)| format!("\"{word}\""))
            .collect();
        fail(
            Code::Attribute,
            self.span,
            format!("`{}` takes one of {}", self.name, words.join(", ")),
        )
    }
}

/// The stage that `[shader]` states.
pub fn stated_stage(function: &Function) -> Result<Option<Stage>> {
    let Some(attribute) = function.attribute("shader") else {
        return Ok(None);
    };
    match Stage::from_name(attribute.text()) {
        Some(Stage::Node) => fail(
            Code::Unsupported,
            attribute.span,
            "dxil-prep does not compile work graphs from HLSL",
        ),
        Some(Stage::Library) | None => fail(
            Code::Attribute,
            attribute.span,
            format!("\"{}\" is no stage", attribute.text()),
        ),
        stage => Ok(stage),
    }
}

/// The stage of a library's function that has no `[shader]`, if DXC takes it for an entry.
pub fn implied_stage(function: &Function) -> Option<Stage> {
    const IMPLIED: &[(&str, Stage)] = &[
        ("maxvertexcount", Stage::Geometry),
        ("patchconstantfunc", Stage::Hull),
        ("domain", Stage::Domain),
        ("clipplanes", Stage::Vertex),
        ("earlydepthstencil", Stage::Pixel),
    ];
    let found = IMPLIED
        .iter()
        .find(|(name, _)| function.attribute(name).is_some());
    found.map(|&(_, stage)| stage)
}

fn required<'p>(function: &'p Function, name: &str, stage: Stage) -> Result<&'p Attribute> {
    function.attribute(name).ok_or_else(|| {
        let message = format!(
            "the {} shader `{}` needs the attribute `[{name}(...)]`",
            stage.name(),
            function.name
        );
        Diagnostic::error(Code::Attribute, message)
            .at(function.span)
            .into()
    })
}

pub fn partitioning(function: &Function) -> Result<Partitioning> {
    required(function, "partitioning", Stage::Hull)?.one_of(PARTITIONINGS)
}

/// Fills in what the attributes state. The rest follows from the parameters.
pub fn read_attributes(function: &Function, entry: &mut EntryInfo) -> Result<()> {
    let stage = entry.stage;
    check_attributes(function, stage)?;
    let required = |name| required(function, name, stage);
    if stage.has_thread_groups() {
        let threads = required("numthreads")?;
        let counts = [0, 1, 2].map(|axis| threads.number(axis));
        if counts.contains(&0) {
            return fail(
                Code::Attribute,
                threads.span,
                "a group needs a thread on each axis",
            );
        }
        entry.threads = Some(counts);
    }
    entry.waves_include_helper_lanes = function.attribute("waveopsincludehelperlanes").is_some();
    match stage {
        Stage::Compute => {
            entry.wave_size = function.attribute("wavesize").map(wave_size).transpose()?
        }
        Stage::Pixel => {
            entry.has_early_depth_stencil = function.attribute("earlydepthstencil").is_some()
        }
        Stage::Geometry => {
            entry.geometry.max_vertices = required("maxvertexcount")?.number(0);
            entry.geometry.instances = function
                .attribute("instance")
                .map_or(1, |count| count.number(0));
        }
        Stage::Hull => {
            let tessellation = &mut entry.tessellation;
            tessellation.domain = required("domain")?.one_of(DOMAINS)?;
            tessellation.partitioning = partitioning(function)? as u32;
            tessellation.output_primitive =
                required("outputtopology")?.one_of(TESSELLATOR_OUTPUTS)?;
            tessellation.output_control_points = required("outputcontrolpoints")?.number(0);
            if let Some(factor) = function.attribute("maxtessfactor") {
                tessellation.max_factor = factor.float(0) as f32;
            }
        }
        Stage::Domain => entry.tessellation.domain = required("domain")?.one_of(DOMAINS)?,
        Stage::Mesh => {
            entry.mesh.output_topology = required("outputtopology")?.one_of(MESH_TOPOLOGIES)?
        }
        _ => {}
    }
    Ok(())
}

/// Fails if an entry has an attribute of another stage.
pub fn check_attributes(function: &Function, stage: Stage) -> Result<()> {
    for (name, stages) in STAGES_OF_ATTRIBUTES {
        if !stages.contains(&stage)
            && let Some(attribute) = function.attribute(name)
        {
            let message = format!(
                "a {} shader cannot have the attribute `[{name}]`",
                stage.name()
            );
            return fail(Code::Attribute, attribute.span, message);
        }
    }
    let counts = function
        .attributes
        .iter()
        .filter(|attribute| attribute.name != "maxtessfactor");
    for attribute in counts {
        let is_no_count = |argument: &AttributeArgument| {
            matches!(argument, AttributeArgument::Number(number)
                if !matches!(number, Constant::Int(count) if u32::try_from(*count).is_ok()))
        };
        if attribute.arguments.iter().any(is_no_count) {
            let message = format!("`{}` takes integers that are not negative", attribute.name);
            return fail(Code::Attribute, attribute.span, message);
        }
    }
    Ok(())
}

/// The function that a hull shader's `[patchconstantfunc]` names.
pub fn patch_function(program: &Program, hull: FunctionId) -> Result<FunctionId> {
    let attribute = required(&program.functions[hull], "patchconstantfunc", Stage::Hull)?;
    // Of its overloads, DXC takes the last that gives anything.
    let has_outputs = |&id: &FunctionId| {
        let function = &program.functions[id];
        let mut parameters = function.parameters.iter();
        function.result != Type::Void || parameters.any(|it| it.direction != Direction::In)
    };
    match definitions_named(program, attribute.text())
        .filter(has_outputs)
        .last()
    {
        Some(id) => Ok(id),
        None => {
            let message = format!("there is no patch constant function `{}`", attribute.text());
            fail(Code::Undefined, attribute.span, message)
        }
    }
}

pub fn root_signature(text: &str, span: Span) -> Result<RootSignature> {
    let parsed = RootSignature::parse(text, RootSignatureVersion::default());
    let mut root_signature =
        parsed.map_err(|error| error.map(&|diagnostic| diagnostic.span = span))?;
    root_signature.place_at(span);
    Ok(root_signature)
}

/// The functions of this name that are defined, and are no methods or templates.
pub fn definitions_named<'p>(
    program: &'p Program,
    name: &'p str,
) -> impl Iterator<Item = FunctionId> + 'p {
    let functions = program.functions.iter();
    functions.filter_map(move |(id, function)| {
        let is_plain =
            function.owner.is_none() && !function.is_template_instance && function.body.is_some();
        (is_plain && function.name == name).then_some(id)
    })
}

/// `[WaveSize(size)]`, or `[WaveSize(min, max)]` with or without a preferred size.
fn wave_size(attribute: &Attribute) -> Result<WaveSize> {
    let sizes = [0, 1, 2].map(|index| attribute.number(index));
    let [min, max, preferred] = sizes;
    let is_size = |size: &u32| size.is_power_of_two() && (4..=128).contains(size);
    let fault = match &sizes[..attribute.arguments.len()] {
        stated if !stated.iter().all(is_size) => "a wave size is a power of two from 4 to 128",
        [_, _, ..] if min >= max => "the first wave size must be less than the second",
        [_, _, _] if !(min..=max).contains(&preferred) => {
            "the preferred wave size must lie between the others"
        }
        _ => {
            return Ok(WaveSize {
                min,
                max,
                preferred,
            });
        }
    };
    fail(Code::Attribute, attribute.span, fault)
}

/// A warning if the entry leaves something undefined that Direct3D needs, as DXC lets it.
pub fn undefined_property(entry: &EntryInfo, span: Span) -> Option<Diagnostic> {
    let (message, help) = match entry.stage {
        Stage::Geometry if entry.geometry.input_primitive == 0 => (
            "this geometry shader takes no primitive, so no pipeline can use it",
            "add a parameter such as `triangle Vertex vertices[3]`",
        ),
        Stage::Mesh if entry.mesh.output_topology == 0 => (
            "this mesh shader's topology is undefined, so no pipeline can use it",
            "give `[outputtopology]` \"line\" or \"triangle\"",
        ),
        _ => return None,
    };
    Some(
        Diagnostic::warning(Code::Attribute, message)
            .at(span)
            .help(help),
    )
}
