//! Fills an inspection from the parts of a container.

use container::bitcode;
use container::{Container, Layouts, ProgramPart};
use dxil::reflection;
use dxil::root_signature::RootSignature;
use dxil::{Entry, Program, Resource, ResourceClass, SignatureElement, Stage, Version};
use source::Result;

use super::data::{Binding, Element, EntryPoint, Inspection, Member, Part};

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
        let module = bitcode::read(bytes, 0)?;
        let with_layouts = |program| {
            let layouts = container::layouts(&module, &program);
            (program, layouts)
        };
        found.add_program(Program::read(&module).map(with_layouts));
    } else {
        found.add_container(&Container::read(bytes)?)?;
    }
    Ok(found)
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
        let program = match part.module() {
            Ok(module) => Program::read(&module).map(|mut program| {
                let layouts = container.reflect(&module, &mut program);
                (program, layouts)
            }),
            Err(error) if part.shader_model > Version::new(6, Version::NEWEST.minor) => Err(error),
            Err(error) => return Err(error),
        };
        self.add_program(program);
        Ok(())
    }

    /// The parts of a program that is newer than this reader, or whose metadata is faulty, are
    /// still worth listing.
    fn add_program(&mut self, program: Result<(Program, Layouts)>) {
        let (program, layouts) = match program {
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
        let resources = program.all_resources().zip(layouts.into_iter().flatten());
        self.bindings = resources
            .map(|(resource, layout)| Binding::of(resource, layout))
            .collect();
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
    fn of(resource: &Resource, layout: Option<reflection::Member>) -> Binding {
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
            layout: layout.map(Member::of),
        }
    }
}

impl Member {
    fn of(member: reflection::Member) -> Member {
        let numbers = member.numbers;
        let (rows, columns) = numbers.map_or((0, 0), reflection::Numbers::shape);
        let order = |matrix: reflection::Matrix| match matrix.is_row_major {
            true => "row-major",
            false => "column-major",
        };
        Member {
            name: member.name,
            type_name: member.type_name,
            offset: member.offset,
            size: member.size,
            component_type: numbers.map(component_name),
            rows,
            columns,
            order: numbers.and_then(|numbers| numbers.matrix).map(order),
            stride: (!member.dimensions.is_empty()).then_some(member.stride),
            dimensions: member.dimensions,
            bits: numbers.and_then(|numbers| numbers.bits),
            used: member.is_used,
            members: member.members.into_iter().map(Member::of).collect(),
        }
    }
}

/// What memory holds, so minimum precision has 32 bits.
fn component_name(numbers: reflection::Numbers) -> &'static str {
    use reflection::Kind::{Bits, Bool, Float, Signed, Unsigned};
    let [narrow, plain, wide] = match numbers.kind() {
        Bool => return "bool",
        Float => ["f16", "f32", "f64"],
        Signed => ["i16", "i32", "i64"],
        Unsigned => ["u16", "u32", "u64"],
        Bits => ["b16", "b32", "b64"],
    };
    match numbers.bytes {
        2 => narrow,
        4 => plain,
        _ => wide,
    }
}
