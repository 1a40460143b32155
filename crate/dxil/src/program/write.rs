//! Writes a program as metadata, in LLVM's order and with DXC's values.

use ir::{FuncId, MdId, Module, TypeId};
use source::Span;

use super::data::Program;
use super::entry::{Entry, SignatureElement};
use super::resource::Resource;
use super::tags::{element_tag, entry_tag, view_tag};
use crate::shader_info::names;
use crate::{ComponentType, ResourceClass, ResourceKind, ShaderFlags, Stage, Version};

/// An operand of a node; `None` is `null`.
type Operand = Option<MdId>;

/// A tag and its value. It is left out of its list if the value is `null`.
type Property = (u32, Operand);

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
        let validator_version = writer.version(self.validator_version);
        writer.set_named(names::VALIDATOR_VERSION, &[validator_version]);
        let model = writer.shader_model();
        writer.set_named(names::SHADER_MODEL, &[model]);
        let dxil_version = writer.version(self.dxil_version);
        writer.set_named(names::DXIL_VERSION, &[dxil_version]);
        let resources = writer.resources();
        writer.set_named(names::RESOURCES, &[resources]);
        writer.set_view_id_state();

        let first = writer.record(self.entry(), self.flags, resources, self.auto_binding_space);
        let mut records = vec![first];
        if self.model.is_library() {
            for entry in &self.entries {
                let mut flags = ShaderFlags::empty();
                flags.set(
                    ShaderFlags::EARLY_DEPTH_STENCIL,
                    entry.has_early_depth_stencil,
                );
                records.push(writer.record(Some(entry), flags, None, None));
            }
        }
        writer.set_named(names::ENTRY_POINTS, &records);
    }

    /// Replaces `!dx.resources` alone.
    pub fn write_resources(&self, module: &mut Module) {
        let mut writer = Writer {
            module,
            program: self,
        };
        let resources = writer.resources();
        writer.set_named(names::RESOURCES, &[resources]);
    }

    /// Replaces `!dx.viewIdState` alone.
    pub fn write_view_id_state(&self, module: &mut Module) {
        let mut writer = Writer {
            module,
            program: self,
        };
        writer.set_view_id_state();
    }
}

struct Writer<'a> {
    module: &'a mut Module,
    program: &'a Program,
}

impl Writer<'_> {
    /// Sets `!name`, or removes it if there is nothing to list.
    fn set_named(&mut self, name: &str, nodes: &[Operand]) {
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

    /// A node, or `null` if there is nothing in it.
    fn node(&mut self, operands: &[Operand]) -> Operand {
        if operands.iter().all(Option::is_none) {
            return None;
        }
        Some(self.module.metadata.node(operands))
    }

    /// A node at which errors point to the source line of what it describes.
    fn node_at(&mut self, span: Span, operands: &[Operand]) -> Operand {
        let node = self.node(operands)?;
        let metadata = &mut self.module.metadata;
        metadata.set_origin(node, span, metadata.number(node));
        Some(node)
    }

    fn ints(&mut self, values: &[u32]) -> Vec<Operand> {
        values.iter().map(|&value| self.int(value)).collect()
    }

    fn node_of_ints(&mut self, values: &[u32]) -> Operand {
        let operands = self.ints(values);
        self.node(&operands)
    }

    fn property_list(&mut self, properties: &[Property]) -> Operand {
        let mut operands = Vec::new();
        for &(tag, value) in properties {
            if value.is_some() {
                operands.extend([self.int(tag), value]);
            }
        }
        self.node(&operands)
    }

    fn version(&mut self, version: Version) -> Operand {
        self.node_of_ints(&[version.major, version.minor])
    }

    fn shader_model(&mut self) -> Operand {
        let model = self.program.model;
        let operands = [
            self.text(model.stage.profile()),
            self.int(6),
            self.int(model.minor),
        ];
        self.node(&operands)
    }

    fn set_view_id_state(&mut self) {
        let state = self.view_id_state();
        self.set_named(names::VIEW_ID_STATE, &[state]);
    }

    fn view_id_state(&mut self) -> Operand {
        let state = &self.program.view_id_state;
        if state.is_empty() {
            return None;
        }
        let module = &mut *self.module;
        let words: Vec<_> = state.iter().map(|&word| module.const_i32(word)).collect();
        let ty = module.types.array(TypeId::I32, words.len() as u64);
        let array = module.const_aggregate(ty, &words);
        let array = module.md_constant(array);
        self.node(&[Some(array)])
    }

    fn resources(&mut self) -> Operand {
        let mut lists = Vec::new();
        for list in &self.program.resources {
            let records: Vec<_> = list.iter().map(|record| self.resource(record)).collect();
            lists.push(self.node(&records));
        }
        self.node(&lists)
    }

    fn resource(&mut self, resource: &Resource) -> Operand {
        let properties = resource.properties;
        let mut operands = vec![
            self.int(resource.id),
            Some(self.module.md_constant(resource.symbol)),
            self.text(&resource.name),
            self.int(resource.space),
            self.int(resource.lower_bound),
            self.int(resource.range_size),
        ];
        let property_list = self.resource_properties(resource);
        let kind = properties.kind as u32;
        match properties.class {
            ResourceClass::Srv => operands.extend(self.ints(&[kind, properties.sample_count])),
            ResourceClass::Uav => operands.extend([
                self.int(kind),
                self.typed(TypeId::I1, properties.is_globally_coherent),
                self.typed(TypeId::I1, properties.has_counter),
                self.typed(TypeId::I1, properties.is_rasterizer_ordered),
            ]),
            ResourceClass::CBuffer => operands.push(self.int(properties.size)),
            ResourceClass::Sampler => operands.push(self.int(properties.sampler_mode)),
        }
        operands.push(property_list);
        self.node_at(resource.span, &operands)
    }

    fn resource_properties(&mut self, resource: &Resource) -> Operand {
        let properties = resource.properties;
        let kind = properties.kind;
        // The validator wants a component type even of these two kinds.
        let component_type = match (kind, properties.component_type) {
            (ResourceKind::AccelerationStructure, ComponentType::Invalid) => ComponentType::I32,
            (ResourceKind::TBuffer, ComponentType::Invalid) => ComponentType::U32,
            (_, stated) => stated,
        };
        let mut list = Vec::new();
        if component_type != ComponentType::Invalid && !kind.is_raw_or_structured() {
            list.extend([view_tag::COMPONENT_TYPE, component_type as u32]);
        }
        if kind == ResourceKind::StructuredBuffer {
            list.extend([view_tag::STRIDE, properties.stride]);
        }
        if kind.is_feedback() {
            list.extend([view_tag::FEEDBACK_TYPE, properties.feedback_type]);
        }
        if resource.has_64_bit_atomics && self.program.validator_version.at_least(1, 6) {
            list.extend([view_tag::HAS_64_BIT_ATOMICS, 1]);
        }
        self.node_of_ints(&list)
    }

    /// A record of `!dx.entryPoints`; without an entry, the first of a library.
    fn record(
        &mut self,
        entry: Option<&Entry>,
        flags: ShaderFlags,
        resources: Operand,
        auto_binding_space: Option<u32>,
    ) -> Operand {
        let mut properties = Vec::new();
        if !flags.is_empty() {
            properties.push((entry_tag::FLAGS, self.typed(TypeId::I64, flags.bits())));
        }
        let mut signatures = Vec::new();
        if let Some(entry) = entry {
            if self.program.model.is_library() {
                properties.push((entry_tag::STAGE, self.int(entry.stage as u32)));
            }
            properties.extend(self.stage_property(entry));
            if matches!(entry.stage, Stage::AnyHit | Stage::ClosestHit) {
                properties.push((entry_tag::ATTRIBUTE_BYTES, self.int(entry.attribute_bytes)));
            }
            properties.extend(self.wave_size(entry));
            for signature in &entry.signatures {
                signatures.push(self.signature(signature));
            }
        }
        if let Some(space) = auto_binding_space {
            properties.push((entry_tag::AUTO_BINDING_SPACE, self.node_of_ints(&[space])));
        }
        let operands = [
            self.function(entry.map(|entry| entry.function)),
            self.text(entry.map_or("", |entry| &entry.name)),
            self.node(&signatures),
            resources,
            self.property_list(&properties),
        ];
        let span = entry.map_or(self.program.span, |entry| entry.span);
        self.node_at(span, &operands)
    }

    /// The property that holds the state of an entry's stage, if that has any.
    fn stage_property(&mut self, entry: &Entry) -> Option<Property> {
        let Entry {
            geometry,
            tessellation,
            mesh,
            ..
        } = entry;
        let (tag, operands) = match entry.stage {
            Stage::Compute | Stage::Node => (entry_tag::THREADS, self.ints(&entry.threads)),
            Stage::Mesh => {
                let mut operands = vec![self.node_of_ints(&entry.threads)];
                operands.extend(self.ints(&[
                    mesh.max_vertices,
                    mesh.max_primitives,
                    mesh.output_topology,
                    entry.payload_bytes,
                ]));
                (entry_tag::MESH, operands)
            }
            Stage::Amplification => {
                let threads = self.node_of_ints(&entry.threads);
                (
                    entry_tag::AMPLIFICATION,
                    vec![threads, self.int(entry.payload_bytes)],
                )
            }
            Stage::Geometry => {
                let state = [
                    geometry.input_primitive,
                    geometry.max_vertices,
                    geometry.active_streams,
                    geometry.output_topology,
                    geometry.instances,
                ];
                (entry_tag::GEOMETRY, self.ints(&state))
            }
            Stage::Domain => {
                let state = [tessellation.domain, tessellation.input_control_points];
                (entry_tag::DOMAIN, self.ints(&state))
            }
            Stage::Hull => {
                let operands = vec![
                    self.function(tessellation.patch_function),
                    self.int(tessellation.input_control_points),
                    self.int(tessellation.output_control_points),
                    self.int(tessellation.domain),
                    self.int(tessellation.partitioning),
                    self.int(tessellation.output_primitive),
                    self.typed(TypeId::FLOAT, tessellation.max_factor.to_bits()),
                ];
                (entry_tag::HULL, operands)
            }
            Stage::Miss | Stage::Callable | Stage::AnyHit | Stage::ClosestHit => {
                return Some((entry_tag::PAYLOAD_BYTES, self.int(entry.payload_bytes)));
            }
            _ => return None,
        };
        Some((tag, self.node(&operands)))
    }

    fn wave_size(&mut self, entry: &Entry) -> Option<Property> {
        let size = entry.wave_size;
        if size.min == 0 {
            None
        } else if self.program.model.minor >= 8 {
            let range = self.node_of_ints(&[size.min, size.max, size.preferred]);
            Some((entry_tag::WAVE_RANGE, range))
        } else {
            Some((entry_tag::WAVE_SIZE, self.node_of_ints(&[size.min])))
        }
    }

    fn signature(&mut self, elements: &[SignatureElement]) -> Operand {
        let mut records = Vec::new();
        for (id, element) in (0..).zip(elements) {
            records.push(self.element(id, element));
        }
        self.node(&records)
    }

    fn element(&mut self, id: u32, element: &SignatureElement) -> Operand {
        let mut properties = Vec::new();
        if element.stream != 0 {
            properties.extend([element_tag::STREAM, element.stream]);
        }
        if element.dynamic_mask != 0 {
            properties.extend([element_tag::DYNAMIC_MASK, element.dynamic_mask]);
        }
        if element.usage_mask != 0 && self.program.validator_version.at_least(1, 5) {
            properties.extend([element_tag::USAGE_MASK, element.usage_mask]);
        }
        let operands = [
            self.int(id),
            self.text(&element.name),
            self.byte(element.component_type as u32),
            self.byte(element.kind as u32),
            self.node_of_ints(&element.indices),
            self.byte(element.interpolation as u32),
            self.int(element.rows),
            self.byte(element.columns),
            self.int(element.start_row as u32),
            self.byte(element.start_column as u32),
            self.node_of_ints(&properties),
        ];
        self.node_at(element.span, &operands)
    }
}
