//! Fills an inspection from the parts of a container.

use container::bitcode;
use container::{Container, ProgramPart};
use dxil::root_signature::RootSignature;
use dxil::{Entry, Program, Resource, ResourceClass, SignatureElement, Stage, Version};
use source::Result;

use super::data::{Binding, Element, EntryPoint, Inspection, Part};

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
fn restore_names(container: &Container, program: &mut Program) {
    let Some(copy) = reflection_copy(container) else {
        return;
    };
    for (stripped, named) in program.resources.iter_mut().zip(copy.resources) {
        for (stripped, named) in stripped.iter_mut().zip(named) {
            stripped.name = named.name;
        }
    }
}

/// The program in the reflection part, if there is one that can be read.
fn reflection_copy(container: &Container) -> Option<Program> {
    let part = ProgramPart::read(container.part(container::REFLECTION)?).ok()?;
    Program::read(&part.module().ok()?).ok()
}

impl Inspection {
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
            self.format = "root-signature";
            self.root_signature = Some(signature.to_hlsl());
            self.root_signature_version = Some(signature.version.name());
        }
        if let Some(part) = container.part(container::RUNTIME_DATA) {
            self.functions = container::read_functions(part)?;
        }
        if let Some((stage, model)) = container.legacy_target() {
            self.format = "dxbc";
            self.stage = stage.map(Stage::name);
            self.shader_model = Some(model.to_string());
        }
        if let Some(part) = container.part(container::DXIL) {
            self.add_program_part(container, &ProgramPart::read(part)?)?;
        }
        Ok(())
    }

    fn add_program_part(&mut self, container: &Container, part: &ProgramPart) -> Result<()> {
        self.format = "dxil";
        self.stage = part.stage.map(Stage::name);
        self.shader_model = Some(part.shader_model.to_string());
        self.dxil_version = Some(part.dxil_version.to_string());
        let mut program = match part.module() {
            Ok(module) => Program::read(&module),
            Err(error) if part.shader_model > Version::new(6, Version::NEWEST.minor) => Err(error),
            Err(error) => return Err(error),
        };
        if let Ok(program) = &mut program {
            restore_names(container, program);
        }
        self.add_program(program);
        Ok(())
    }

    /// The parts of a program that is newer than this reader, or whose metadata is faulty, are
    /// still worth listing.
    fn add_program(&mut self, program: Result<Program>) {
        let program = match program {
            Ok(program) => program,
            Err(error) => {
                self.unread = Some(error.diagnostics()[0].message.clone());
                return;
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
        let properties = &resource.properties;
        let first = resource.lower_bound;
        let size = if properties.class == ResourceClass::CBuffer {
            properties.size
        } else {
            properties.stride
        };
        Binding {
            name: resource.name.clone(),
            class: properties.class.name(),
            kind: properties.kind.name(),
            register: (first != u32::MAX).then(|| format!("{}{first}", properties.class.letter())),
            space: resource.space,
            count: (resource.range_size != Resource::UNBOUNDED).then_some(resource.range_size),
            component_type: properties
                .kind
                .is_typed()
                .then(|| properties.component_type.name()),
            size: (size != 0).then_some(size),
            has_counter: properties.has_counter,
        }
    }
}
