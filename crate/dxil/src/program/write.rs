//! Writes a program as metadata, in LLVM's order and with DXC's values.

use super::read_entry::tag;
use super::*;
use crate::{ComponentType, ResourceKind, Stage};
use ir::{FuncId, MdId};

type Operand = Option<MdId>;

impl Program {
    /// Replaces the module's versions, shader model, resources, view id state and entry points.
    ///
    /// The properties of nodes and the root signatures of entries are not written: only finished
    /// DXIL has them, and its metadata is left as it is.
    pub fn write(&self, module: &mut Module) {
        let mut writer = Writer {
            module,
            program: self,
        };
        let node = writer.ints(&[self.validator_version.major, self.validator_version.minor]);
        writer.name("dx.valver", &[node]);
        let model = [
            writer.text(self.model.stage.profile()),
            writer.int(6),
            writer.int(self.model.minor),
        ];
        let node = writer.node(&model);
        writer.name("dx.shaderModel", &[node]);
        let node = writer.ints(&[self.dxil_version.major, self.dxil_version.minor]);
        writer.name("dx.version", &[node]);
        let resources = writer.resources();
        writer.name("dx.resources", &[resources]);
        let node = writer.view_id_state();
        writer.name("dx.viewIdState", &[node]);

        let mut records =
            vec![writer.record(self.entry(), self.flags, resources, self.auto_binding_space)];
        for entry in self.entries.iter().filter(|_| self.model.is_library()) {
            let mut flags = ShaderFlags::default();
            flags.set(
                ShaderFlags::EARLY_DEPTH_STENCIL,
                entry.has_early_depth_stencil,
            );
            records.push(writer.record(Some(entry), flags, None, None));
        }
        writer.name("dx.entryPoints", &records);
    }

    /// Replaces `!dx.resources` alone.
    pub fn write_resources(&self, module: &mut Module) {
        let mut writer = Writer {
            module,
            program: self,
        };
        let resources = writer.resources();
        writer.name("dx.resources", &[resources]);
    }
}

struct Writer<'a> {
    module: &'a mut Module,
    program: &'a Program,
}

impl Writer<'_> {
    /// Sets `!name`, or removes it if there is nothing to list.
    fn name(&mut self, name: &str, nodes: &[Operand]) {
        match nodes.iter().flatten().copied().collect::<Vec<_>>() {
            nodes if nodes.is_empty() => self.module.remove_named_metadata(name),
            nodes => self.module.set_named_metadata(name, nodes),
        }
    }

    fn typed(&mut self, ty: TypeId, value: impl Into<u64>) -> Operand {
        Some(self.module.md_int(ty, value.into()))
    }

    fn int(&mut self, value: u32) -> Operand {
        self.typed(TypeId::I32, value)
    }

    fn byte(&mut self, value: u32) -> Operand {
        self.typed(TypeId::I8, value)
    }

    fn text(&mut self, text: &str) -> Operand {
        Some(self.module.md_string(text))
    }

    fn function(&mut self, function: Option<FuncId>) -> Operand {
        let address = self.module.function_address(function?);
        Some(self.module.md_constant(address))
    }

    /// `null` if there is nothing in it.
    fn node(&mut self, operands: &[Operand]) -> Operand {
        operands
            .iter()
            .any(Option::is_some)
            .then(|| self.module.metadata.node(operands))
    }

    /// A node at which errors point to the source line of what it describes.
    fn node_at(&mut self, span: Span, operands: &[Operand]) -> Operand {
        let node = self.node(operands)?;
        self.module
            .metadata
            .set_origin(node, span, self.module.metadata.number(node));
        Some(node)
    }

    fn operands(&mut self, values: &[u32]) -> Vec<Operand> {
        values.iter().map(|&value| self.int(value)).collect()
    }

    fn ints(&mut self, values: &[u32]) -> Operand {
        let operands = self.operands(values);
        self.node(&operands)
    }

    /// Pairs of a tag and a number, for those that have a number.
    fn tags(&mut self, pairs: &[(u32, Option<u32>)]) -> Operand {
        self.ints(
            &pairs
                .iter()
                .filter_map(|&(tag, value)| Some([tag, value?]))
                .flatten()
                .collect::<Vec<_>>(),
        )
    }

    fn view_id_state(&mut self) -> Operand {
        let words: Vec<_> = self
            .program
            .view_id_state
            .iter()
            .map(|&word| self.module.const_i32(word))
            .collect();
        words.first()?;
        let ty = self.module.types.array(TypeId::I32, words.len() as u64);
        let array = self.module.const_aggregate(ty, &words);
        let array = self.module.md_constant(array);
        self.node(&[Some(array)])
    }

    fn resources(&mut self) -> Operand {
        let mut lists = Vec::new();
        for list in &self.program.resources {
            let records: Vec<_> = list
                .iter()
                .map(|resource| self.resource(resource))
                .collect();
            lists.push(self.node(&records));
        }
        self.node(&lists)
    }

    fn resource(&mut self, resource: &Resource) -> Operand {
        let properties @ ResourceProperties { class, kind, .. } = resource.properties;
        let mut operands = vec![
            self.int(resource.id),
            Some(self.module.md_constant(resource.symbol)),
            self.text(&resource.name),
        ];
        operands.extend(self.operands(&[
            resource.space,
            resource.lower_bound,
            resource.range_size,
        ]));
        // The validator wants a component type even of these two kinds.
        let component_type = match (kind, properties.component_type) {
            (ResourceKind::AccelerationStructure, ComponentType::Invalid) => ComponentType::I32,
            (ResourceKind::TBuffer, ComponentType::Invalid) => ComponentType::U32,
            (_, stated) => stated,
        };
        let has_components =
            component_type != ComponentType::Invalid && !kind.is_raw_or_structured();
        let marks_atomics =
            resource.has_64_bit_atomics && self.program.validator_version.at_least(1, 6);
        let tags = self.tags(&[
            (0, has_components.then_some(component_type as u32)),
            (
                1,
                (kind == ResourceKind::StructuredBuffer).then_some(properties.stride),
            ),
            (2, kind.is_feedback().then_some(properties.feedback_type)),
            (3, marks_atomics.then_some(1)),
        ]);
        match class {
            ResourceClass::Srv => {
                operands.extend(self.operands(&[kind as u32, properties.sample_count]))
            }
            ResourceClass::Uav => {
                operands.push(self.int(kind as u32));
                for flag in [
                    properties.is_globally_coherent,
                    properties.has_counter,
                    properties.is_rasterizer_ordered,
                ] {
                    operands.push(self.typed(TypeId::I1, flag));
                }
            }
            ResourceClass::CBuffer => operands.push(self.int(properties.size)),
            ResourceClass::Sampler => operands.push(self.int(properties.sampler_mode)),
        }
        operands.push(tags);
        self.node_at(resource.span, &operands)
    }

    /// A record of `!dx.entryPoints`; without an entry, the first of a library.
    fn record(
        &mut self,
        entry: Option<&Entry>,
        flags: ShaderFlags,
        resources: Operand,
        space: Option<u32>,
    ) -> Operand {
        let mut pairs = vec![(
            tag::FLAGS,
            (flags.0 != 0).then(|| self.module.md_int(TypeId::I64, flags.0)),
        )];
        let mut signatures = Vec::new();
        if let Some(entry) = entry {
            let is_in_library = self.program.model.is_library();
            pairs.push((
                tag::STAGE,
                self.int(entry.stage as u32).filter(|_| is_in_library),
            ));
            self.stage_properties(entry, &mut pairs);
            for signature in &entry.signatures {
                let elements: Vec<_> = (0..)
                    .zip(signature)
                    .map(|(id, element)| self.element(id, element))
                    .collect();
                signatures.push(self.node(&elements));
            }
        }
        pairs.push((tag::AUTO_BINDING_SPACE, self.ints(space.as_slice())));
        pairs.retain(|pair| pair.1.is_some());
        let properties: Vec<_> = pairs
            .into_iter()
            .flat_map(|(tag, value)| [self.int(tag), value])
            .collect();
        let function = self.function(entry.map(|entry| entry.function));
        let name = self.text(entry.map_or("", |entry| &entry.name));
        let operands = [
            function,
            name,
            self.node(&signatures),
            resources,
            self.node(&properties),
        ];
        self.node_at(
            entry.map_or(self.program.span, |entry| entry.span),
            &operands,
        )
    }

    fn stage_properties(&mut self, entry: &Entry, pairs: &mut Vec<(u32, Operand)>) {
        let Entry {
            geometry,
            tessellation,
            mesh,
            payload_bytes,
            wave_size,
            ..
        } = *entry;
        let threads = self.ints(&entry.threads);
        let mut state = |tag, first: Operand, numbers: &[u32], last: Operand| {
            let numbers = self.operands(numbers);
            let operands: Vec<_> = [first]
                .into_iter()
                .chain(numbers)
                .chain([last])
                .filter(Option::is_some)
                .collect();
            (tag, self.node(&operands))
        };
        match entry.stage {
            Stage::Compute | Stage::Node => pairs.push((tag::THREADS, threads)),
            Stage::Mesh => {
                let numbers = [
                    mesh.max_vertices,
                    mesh.max_primitives,
                    mesh.output_topology,
                    payload_bytes,
                ];
                pairs.push(state(tag::MESH, threads, &numbers, None));
            }
            Stage::Amplification => {
                pairs.push(state(tag::AMPLIFICATION, threads, &[payload_bytes], None))
            }
            Stage::Geometry => {
                let Geometry {
                    input_primitive,
                    max_vertices,
                    active_streams,
                    output_topology,
                    instances,
                } = geometry;
                let numbers = [
                    input_primitive,
                    max_vertices,
                    active_streams,
                    output_topology,
                    instances,
                ];
                pairs.push(state(tag::GEOMETRY, None, &numbers, None));
            }
            Stage::Domain => pairs.push(state(
                tag::DOMAIN,
                None,
                &[tessellation.domain, tessellation.input_control_points],
                None,
            )),
            Stage::Hull => {
                let Tessellation {
                    input_control_points,
                    output_control_points,
                    domain,
                    ..
                } = tessellation;
                let mut operands = vec![self.function(tessellation.patch_function)];
                operands.extend(self.operands(&[
                    input_control_points,
                    output_control_points,
                    domain,
                ]));
                operands.extend(
                    self.operands(&[tessellation.partitioning, tessellation.output_primitive]),
                );
                operands.push(self.typed(TypeId::FLOAT, tessellation.max_factor.to_bits()));
                pairs.push((tag::HULL, self.node(&operands)));
            }
            Stage::Miss | Stage::Callable => {
                pairs.push((tag::PAYLOAD_BYTES, self.int(payload_bytes)))
            }
            Stage::AnyHit | Stage::ClosestHit => {
                pairs.push((tag::PAYLOAD_BYTES, self.int(payload_bytes)));
                pairs.push((tag::ATTRIBUTE_BYTES, self.int(entry.attribute_bytes)));
            }
            _ => {}
        }
        match self.program.model.minor {
            _ if wave_size.min == 0 => {}
            8.. => pairs.push((
                tag::WAVE_RANGE,
                self.ints(&[wave_size.min, wave_size.max, wave_size.preferred]),
            )),
            _ => pairs.push((tag::WAVE_SIZE, self.ints(&[wave_size.min]))),
        }
    }

    fn element(&mut self, id: u32, element: &SignatureElement) -> Operand {
        let unless_zero = |value| Some(value).filter(|&value| value != 0);
        let usage = unless_zero(element.usage_mask)
            .filter(|_| self.program.validator_version.at_least(1, 5));
        let operands = [
            self.int(id),
            self.text(&element.name),
            self.byte(element.component_type as u32),
            self.byte(element.kind as u32),
            self.ints(&element.indices),
            self.byte(element.interpolation as u32),
            self.int(element.rows),
            self.byte(element.columns),
            self.int(element.start_row as u32),
            self.byte(element.start_column as u32),
            self.tags(&[
                (0, unless_zero(element.stream)),
                (2, unless_zero(element.dynamic_mask)),
                (3, usage),
            ]),
        ];
        self.node_at(element.span, &operands)
    }
}
