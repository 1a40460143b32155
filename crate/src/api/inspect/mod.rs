//! What a container holds, as data.

mod table;

use serde::Serialize;

use container::bitcode;
use container::{Container, LibraryFunction, PartField, ProgramPart};
use dxil::root_signature::RootSignature;
use dxil::{Entry, Program, Resource, ResourceClass, SignatureElement, Stage, Version};
use ir::text;
use source::Result;

/// What [`inspect`] finds. It displays as a table, and serializes as the JSON of `inspect --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Inspection {
    /// `dxil`, `bitcode` (without a container), `root-signature` (alone in one), `dxbc` or
    /// `unknown`.
    pub format: &'static str,
    /// The size in bytes.
    pub size: usize,
    /// The digest in the header, in hexadecimal.
    pub digest: Option<String>,
    /// `signed`, `unsigned`, or `wrong` if the digest is not that of the contents.
    pub digest_state: &'static str,
    /// The parts, in the order of the file.
    pub parts: Vec<Part>,
    /// Such as `compute` or `library`.
    pub stage: Option<&'static str>,
    /// Such as `6.6`.
    pub shader_model: Option<String>,
    /// Such as `1.6`.
    pub dxil_version: Option<String>,
    /// The oldest validator that knows this container's layout, such as `1.8`.
    pub validator_version: Option<String>,
    /// The names of the shader flags that are set.
    pub flags: Vec<&'static str>,
    /// The one entry point of a shader, or all of a library's.
    pub entries: Vec<EntryPoint>,
    /// SRVs, UAVs, cbuffers, then samplers.
    pub bindings: Vec<Binding>,
    /// The root signature, as an HLSL string.
    pub root_signature: Option<String>,
    /// `1.0`, `1.1` or `1.2`.
    pub root_signature_version: Option<&'static str>,
    /// The functions that a library defines.
    pub functions: Vec<LibraryFunction>,
    /// Why the program's metadata could not be read, which leaves the flags, entries and bindings
    /// empty.
    pub unread: Option<String>,
}

/// One part of a container.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// Its four-character code.
    pub name: String,
    /// Where its data starts in the file, after the code and the size.
    pub offset: usize,
    /// The bytes of its data.
    pub size: usize,
    /// What parts of this kind are for.
    pub description: &'static str,
    /// What it holds, for people to read.
    pub fields: Vec<PartField>,
}

/// An entry point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name in the metadata, which is mangled for a ray tracing shader.
    pub name: String,
    /// Such as `pixel`.
    pub stage: &'static str,
    /// The size of a thread group, if the stage has them.
    pub threads: Option<[u32; 3]>,
    /// The fewest and the most lanes in a wave, if the shader asks for a size.
    pub wave_size: Option<[u32; 2]>,
    /// The input signature.
    pub inputs: Vec<Element>,
    /// The output signature.
    pub outputs: Vec<Element>,
    /// The patch constants of a hull or domain shader, or the outputs for each primitive of a mesh
    /// shader.
    pub patch_or_primitive: Vec<Element>,
}

/// An element of a signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Element {
    /// The semantic without its index.
    pub semantic: String,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    /// Such as `f32` or `u16`.
    pub component_type: &'static str,
    /// The components in each row.
    pub columns: u32,
    /// The first register, unless it has none.
    pub row: Option<u32>,
    /// The first component of that register.
    pub column: Option<u32>,
    /// As HLSL spells it, such as `nointerpolation`; empty where it does not apply.
    pub interpolation: &'static str,
    /// The output stream of a geometry shader.
    pub stream: u32,
}

/// A range of registers that a shader uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Binding {
    /// Empty if the names were stripped.
    pub name: String,
    /// `SRV`, `UAV`, `CBV` or `Sampler`.
    pub class: &'static str,
    /// Such as `Texture2D` or `StructuredBuffer`.
    pub kind: &'static str,
    /// The first register, such as `t3`, unless a library leaves it to the linker.
    pub register: Option<String>,
    /// The register space.
    pub space: u32,
    /// The number of registers, unless it is unbounded.
    pub count: Option<u32>,
    /// The components of a texture or typed buffer, such as `f32`.
    pub component_type: Option<&'static str>,
    /// The bytes of a cbuffer, or of an element of a structured buffer.
    pub size: Option<u32>,
    /// Whether a structured buffer has a counter.
    pub has_counter: bool,
}

/// Reads a container, or bare bitcode. It does not validate; a file that cannot be read is an
/// error.
pub fn inspect(bytes: &[u8]) -> Result<Inspection> {
    source::check_size(bytes.len())?;
    let mut found = Inspection {
        format: "unknown",
        size: bytes.len(),
        digest_state: "unsigned",
        ..Inspection::default()
    };
    if bytes.starts_with(&bitcode::MAGIC) {
        found.format = "bitcode";
        found.add_program(Program::read(&bitcode::read(bytes, 0)?));
    } else {
        found.add_container(&Container::read(bytes)?)?;
    }
    Ok(found)
}

/// DXC strips the names of resources from the program, and keeps them in a copy of its metadata.
fn restore_names(container: &Container, program: &mut Program) -> Option<()> {
    let copy = ProgramPart::read(container.part(container::REFLECTION)?)
        .ok()?
        .module()
        .ok()?;
    let named = Program::read(&copy).ok()?.resources;
    for (resources, named) in program.resources.iter_mut().zip(named) {
        resources
            .iter_mut()
            .zip(named)
            .for_each(|(resource, named)| resource.name = named.name);
    }
    Some(())
}

impl Inspection {
    /// The JSON that `inspect --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    fn add_container(&mut self, container: &Container) -> Result<()> {
        let digest = container.stored_digest();
        self.digest = Some(container::hex(digest));
        if digest != [0; 16] {
            self.digest_state = if digest == container::digest(container.bytes) {
                "signed"
            } else {
                "wrong"
            };
        }
        for &(code, part) in &container.parts {
            let (description, fields) = container::describe_part(container, code, part)?;
            let name = code.escape_ascii().to_string();
            self.parts.push(Part {
                name,
                offset: part.offset,
                size: part.data.len(),
                description,
                fields,
            });
        }
        if let Some(part) = container.part(container::ROOT_SIGNATURE) {
            let signature = RootSignature::read(part.data, part.offset)?;
            (self.root_signature, self.root_signature_version) =
                (Some(signature.to_hlsl()), Some(signature.version.name()));
            self.format = "root-signature";
        }
        self.functions = container
            .part(container::RUNTIME_DATA)
            .map_or(Ok(Vec::new()), container::read_functions)?;
        if let Some((stage, model)) = container.legacy_target() {
            (self.format, self.stage, self.shader_model) =
                ("dxbc", stage.map(Stage::name), Some(model.to_string()));
        }
        container.part(container::DXIL).map_or(Ok(()), |part| {
            self.add_program_part(container, &ProgramPart::read(part)?)
        })
    }

    fn add_program_part(&mut self, container: &Container, part: &ProgramPart) -> Result<()> {
        (self.format, self.stage) = ("dxil", part.stage.map(Stage::name));
        (self.shader_model, self.dxil_version) = (
            Some(part.shader_model.to_string()),
            Some(part.dxil_version.to_string()),
        );
        let program = match part.module() {
            Ok(module) => Program::read(&module),
            Err(error) if part.shader_model > Version::new(6, Version::NEWEST.minor) => Err(error),
            Err(error) => return Err(error),
        };
        self.add_program(program.map(|mut program| {
            restore_names(container, &mut program);
            program
        }));
        Ok(())
    }

    /// The parts of a program that is newer than this reader, or whose metadata is faulty, are
    /// still worth listing.
    fn add_program(&mut self, program: Result<Program>) {
        let program = match program {
            Ok(program) => program,
            Err(error) => {
                return self.unread = error
                    .diagnostics()
                    .first()
                    .map(|first| first.message.clone());
            }
        };
        self.stage = Some(program.model.stage.name());
        self.shader_model = Some(Version::new(6, program.model.minor).to_string());
        self.dxil_version = Some(program.dxil_version.to_string());
        self.validator_version = Some(program.validator_version.to_string());
        self.flags = program.flags.names();
        self.entries = program.entries.iter().map(EntryPoint::of).collect();
        self.bindings = program.all_resources().map(Binding::of).collect();
    }
}

impl EntryPoint {
    fn of(entry: &Entry) -> EntryPoint {
        let [inputs, outputs, patch_or_primitive] = entry
            .signatures
            .each_ref()
            .map(|all| all.iter().map(Element::of).collect());
        EntryPoint {
            name: entry.name.clone(),
            stage: entry.stage.name(),
            threads: entry.stage.has_thread_groups().then_some(entry.threads),
            wave_size: entry.wave_size.range(),
            inputs,
            outputs,
            patch_or_primitive,
        }
    }
}

impl Element {
    fn of(element: &SignatureElement) -> Element {
        Element {
            semantic: element.name.clone(),
            indices: element.indices.clone(),
            component_type: element.component_type.name(),
            columns: element.columns,
            row: element.is_allocated().then_some(element.start_row as u32),
            column: element
                .is_allocated()
                .then_some(element.start_column as u32),
            interpolation: element.interpolation.name(),
            stream: element.stream,
        }
    }
}

impl Binding {
    fn of(resource: &Resource) -> Binding {
        let (it, first) = (&resource.properties, resource.lower_bound);
        let size = if it.class == ResourceClass::CBuffer {
            it.size
        } else {
            it.stride
        };
        Binding {
            name: resource.name.clone(),
            class: it.class.name(),
            kind: it.kind.name(),
            register: (first != u32::MAX).then(|| format!("{}{first}", it.class.letter())),
            space: resource.space,
            count: (resource.range_size != Resource::UNBOUNDED).then_some(resource.range_size),
            component_type: it.kind.is_typed().then(|| it.component_type.name()),
            size: (size != 0).then_some(size),
            has_counter: it.has_counter,
        }
    }
}
