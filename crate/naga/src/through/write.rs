//! Has naga write the HLSL.

use std::fmt;

use naga::back::TaskDispatchLimits;
use naga::back::hlsl::{
    self, BindTarget, FragmentEntryPoint, PipelineOptions, SamplerIndexBufferKey, Writer,
};
use naga::{
    Binding, EntryPoint, Function, FunctionArgument, Module, ResourceBinding, Scalar, ShaderStage,
    Type, TypeInner,
};
use source::{Code, Diagnostic, Result, Span, fail, limits};

use super::layout::Layout;
use super::model::Model;
use super::{faults, rewrite};
use crate::options::{Check, Options};
use crate::translation::{RegisterClass, Resource, Role};

/// Direct3D's limits on the groups that an amplification shader starts.
const MESH_GROUPS: TaskDispatchLimits = TaskDispatchLimits {
    max_mesh_workgroups_per_dim: 65535,
    max_mesh_workgroups_total: 1 << 22,
};

/// What GLSL often uses and naga does not write, by naga's word for it, with the remedy.
const REMEDIES: [(&str, &str); 3] = [
    (
        "PointSize",
        "Direct3D's points are one pixel wide: leave `gl_PointSize` out",
    ),
    (
        "PointCoord",
        "Direct3D's points are one pixel wide: leave `gl_PointCoord` out",
    ),
    (
        "Inverse",
        "HLSL has no `inverse`: pass the inverse in a buffer, or write a function for it",
    ),
];

/// Text that stops at the limit. naga spells out each element of an array that is copied.
#[derive(Default)]
struct BoundedText(String);

impl fmt::Write for BoundedText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > limits::NAGA_HLSL_BYTES {
            return Err(fmt::Error);
        }
        self.0.push_str(text);
        Ok(())
    }
}

/// The HLSL of a module's only entry, and the entry's name in it.
pub fn hlsl(
    module: &Module,
    model: &Model,
    layout: &Layout,
    options: &Options,
    entry: Span,
) -> Result<(String, String)> {
    let checks = |check| !options.skip_checks.contains(&check);
    let mut chosen = hlsl::Options {
        shader_model: model.for_naga(),
        restrict_indexing: checks(Check::Indices),
        force_loop_bounding: checks(Check::Loops),
        zero_initialize_workgroup_memory: checks(Check::Zeroing),
        task_dispatch_limits: Some(MESH_GROUPS),
        ..hlsl::Options::default()
    };
    for (index, resource) in layout.resources.iter().enumerate() {
        bind(&mut chosen, resource, index as u32);
    }
    let pipeline = PipelineOptions {
        entry_point: None,
        // The targets are not known, and what is right for several samples is right for one.
        multisampled: true,
    };
    let reader = options.varyings.map(pixel_shader_reading);
    let reader = reader
        .as_ref()
        .and_then(|module| FragmentEntryPoint::new(module, ""));

    let mut text = BoundedText::default();
    let written =
        Writer::new(&mut text, &chosen, &pipeline).write(module, &model.info, reader.as_ref());
    let reason = match written.map(|mut written| written.entry_point_names.remove(0)) {
        Ok(Ok(name)) => return Ok((rewrite::apply(&text.0, layout)?, name)),
        Ok(Err(error)) => faults::reasons(&error),
        Err(hlsl::Error::IoError(_)) => {
            let message = format!(
                "this becomes more than {} MiB of HLSL",
                limits::NAGA_HLSL_BYTES >> 20
            );
            return fail(Code::Limit, entry, message);
        }
        Err(error) => faults::reasons(&error),
    };
    let fault = Diagnostic::error(
        Code::Unsupported,
        format!("naga cannot write this as HLSL: {reason}"),
    )
    .at(entry);
    Err(
        match REMEDIES.iter().find(|(word, _)| reason.contains(word)) {
            Some(&(_, remedy)) => fault.help(remedy).into(),
            None => fault.into(),
        },
    )
}

/// Tells naga where a resource is. `index` is the resource's own in the layout.
fn bind(options: &mut hlsl::Options, resource: &Resource, index: u32) {
    let mut target = BindTarget {
        space: resource.space as u8,
        register: resource.index.unwrap_or(resource.register.number),
        binding_array_size: resource.count,
        dynamic_storage_buffer_offsets_index: None,
        // Direct3D does not check an index into a constant buffer that is bound at the root.
        restrict_indexing: true,
    };
    let group = resource.group.unwrap_or(0);
    let binding = ResourceBinding {
        group,
        binding: resource.binding.unwrap_or(0),
    };
    let planes = &mut options.external_texture_binding_map;
    match resource.role {
        Role::Declared | Role::SamplerInHeap => {
            if resource.register.class == RegisterClass::Sampler {
                // naga knows only samplers in a heap. `rewrite` finds each again by this index.
                target.register = index;
            }
            options.binding_map.insert(binding, target);
            planes.entry(binding).or_default().planes[0] = target;
        }
        Role::SecondPlane => planes.entry(binding).or_default().planes[1] = target,
        Role::ThirdPlane => planes.entry(binding).or_default().planes[2] = target,
        Role::PlaneParameters => planes.entry(binding).or_default().params = target,
        Role::Immediates => options.immediates_target = Some(target),
        Role::DrawOffsets | Role::GroupCount => options.special_constants_binding = Some(target),
        Role::SamplerHeap => options.sampler_heap_target.standard_samplers = target,
        Role::ComparisonSamplerHeap => options.sampler_heap_target.comparison_samplers = target,
        Role::SamplerIndices => {
            options
                .sampler_buffer_binding_map
                .insert(SamplerIndexBufferKey { group }, target);
        }
    }
}

/// naga learns which outputs to keep from a pixel shader, of which it reads only the locations.
fn pixel_shader_reading(locations: &[u32]) -> Module {
    let mut module = Module::default();
    let float = Type {
        name: None,
        inner: TypeInner::Scalar(Scalar::F32),
    };
    let ty = module.types.insert(float, naga::Span::UNDEFINED);
    let input = |&location: &u32| FunctionArgument {
        name: None,
        ty,
        binding: Some(Binding::Location {
            location,
            interpolation: None,
            sampling: None,
            blend_src: None,
            per_primitive: false,
        }),
    };
    module.entry_points.push(EntryPoint {
        name: String::new(),
        stage: ShaderStage::Fragment,
        early_depth_test: None,
        workgroup_size: [0; 3],
        workgroup_size_overrides: None,
        function: Function {
            arguments: locations.iter().map(input).collect(),
            ..Function::default()
        },
        mesh_info: None,
        task_payload: None,
        incoming_ray_payload: None,
    });
    module
}
