//! Collects a module's bound resources, and numbers them.

use ir::{Body, FuncId, Inst, InstId, Module, Op, TypeId, check_count};
use rustc_hash::FxHashMap;
use source::{Result, Span, limits};

use super::bound::BoundResource;
use super::coherence::{first_load, set_coherence};
use super::creation::Creation;
use super::handle_type::HandleType;
use crate::analysis::intrinsics::{Intrinsic, Intrinsics};
use crate::{ResourceClass, ResourceKind, ResourceProperties};

/// The resources that a module binds explicitly.
#[derive(Default)]
pub struct Resources {
    /// By class, each in the order of its ids: by space, first register and size.
    pub lists: [Vec<BoundResource>; 4],
    /// For each call that makes a handle, its resource's class and id.
    ids: FxHashMap<(FuncId, InstId), (ResourceClass, usize)>,
}

impl Resources {
    /// Finds the resources. Handles with the same binding, type and name are one resource.
    pub fn collect(module: &Module) -> Result<Resources> {
        let intrinsics = Intrinsics::of(module);
        let mut collector = Collector {
            module,
            intrinsics: &intrinsics,
            found: Vec::new(),
            indices: FxHashMap::default(),
            name_bytes: 0,
            merges: FxHashMap::default(),
        };
        let is_binding = |intrinsic| intrinsic == Intrinsic::HandleFromBinding;
        for (function, body) in module.bodies() {
            for (call, _) in intrinsics.calls(body, &is_binding) {
                let index = collector.find_or_add(body, call)?;
                collector.add_uses(function, body, call, index);
            }
        }

        let mut found = collector.found;
        for found in &mut found {
            set_coherence(module, &mut found.resource.properties, found.first_load)?;
        }
        found.sort_by_key(|Found { resource, .. }| {
            (resource.space, resource.lower_bound, resource.range_size)
        });
        let mut resources = Resources::default();
        for Found {
            resource, calls, ..
        } in found
        {
            let class = resource.properties.class;
            let list = &mut resources.lists[class as usize];
            for call in calls {
                resources.ids.insert(call, (class, list.len()));
            }
            list.push(resource);
        }
        Ok(resources)
    }

    /// The id and the resource of a call to `handlefrombinding`.
    pub fn made_by(&self, function: FuncId, call: InstId) -> Option<(usize, &BoundResource)> {
        let &(class, id) = self.ids.get(&(function, call))?;
        Some((id, &self.lists[class as usize][id]))
    }

    /// SRVs, UAVs, cbuffers, then samplers.
    pub fn all(&self) -> impl Iterator<Item = &BoundResource> {
        self.lists.iter().flatten()
    }
}

/// A resource that has no id yet.
struct Found {
    resource: BoundResource,
    /// The calls that make its handle.
    calls: Vec<(FuncId, InstId)>,
    first_load: Option<Span>,
}

struct Collector<'a> {
    module: &'a Module,
    intrinsics: &'a Intrinsics,
    found: Vec<Found>,
    /// The index in `found` of each binding, handle type and name.
    indices: FxHashMap<([u32; 3], TypeId, String), usize>,
    name_bytes: usize,
    /// The last resource that was followed through each phi and select.
    merges: FxHashMap<(FuncId, InstId), usize>,
}

impl Collector<'_> {
    /// The index of the resource that `call` makes a handle of.
    fn find_or_add(&mut self, body: &Body, call: InstId) -> Result<usize> {
        let Inst { ty, span, .. } = body[call];
        let creation = Creation::read(self.module, body, call, Intrinsic::HandleFromBinding)?;
        let name = creation.name(self.module);
        self.name_bytes += name.len();
        let what = "bytes in the names of its handles";
        check_count(self.name_bytes, limits::RESOURCE_NAME_BYTES, what)
            .map_err(|error| error.at(span))?;

        let binding = [creation.space, creation.lower_bound, creation.range_size];
        let key = (binding, ty, name.clone());
        let index = *self.indices.entry(key).or_insert(self.found.len());
        if index == self.found.len() {
            let resource = BoundResource {
                name,
                name_global: creation.name,
                space: creation.space,
                lower_bound: creation.lower_bound,
                range_size: creation.range_size,
                properties: HandleType::of(self.module, ty, span)?.properties,
                handle_type: ty,
                has_64_bit_atomics: false,
                counter: [None; 2],
                span,
            };
            self.found.push(Found {
                resource,
                calls: Vec::new(),
                first_load: None,
            });
        }
        creation
            .traits
            .apply(&mut self.found[index].resource.properties);
        Ok(index)
    }

    /// Follows the handle that `call` makes, through phis and selects, to the calls that take it.
    fn add_uses(&mut self, function: FuncId, body: &Body, call: InstId, index: usize) {
        let found = &mut self.found[index];
        found.calls.push((function, call));
        if found.first_load.is_none() {
            found.first_load = first_load(self.intrinsics, body, call);
        }
        let mut worklist = vec![call];
        while let Some(handle) = worklist.pop() {
            for user in body.users(handle) {
                if let Some(intrinsic) = self.intrinsics.called_by(body, user) {
                    add_use(self.module, body, user, intrinsic, &mut found.resource);
                } else if matches!(body[user].op, Op::Phi | Op::Select)
                    && self.merges.insert((function, user), index) != Some(index)
                {
                    worklist.push(user);
                }
            }
        }
    }
}

/// Records what one call shows of the resource whose handle it takes.
fn add_use(
    module: &Module,
    body: &Body,
    call: InstId,
    intrinsic: Intrinsic,
    resource: &mut BoundResource,
) {
    let Inst { ty, span, .. } = body[call];
    let properties = &mut resource.properties;
    match intrinsic {
        Intrinsic::UpdateCounter => {
            let is_decrement = module.as_signed(body.operand(call, 1)) < Some(0);
            let first = &mut resource.counter[usize::from(is_decrement)];
            if first.is_none_or(|first| span.start <= first.start) {
                *first = Some(span);
            }
            properties.has_counter = properties.class == ResourceClass::Uav;
        }
        Intrinsic::AtomicBinOp | Intrinsic::AtomicCompareExchange => {
            resource.has_64_bit_atomics |= ty == TypeId::I64
        }
        // Clang 23 gives a comparison sampler the type of a plain one.
        _ if compares(intrinsic) && properties.kind == ResourceKind::Sampler => {
            properties.sampler_mode = ResourceProperties::COMPARISON_SAMPLER;
        }
        _ => {}
    }
}

/// Whether an intrinsic needs a comparison sampler.
pub fn compares(intrinsic: Intrinsic) -> bool {
    matches!(
        intrinsic,
        Intrinsic::SampleCmp
            | Intrinsic::SampleCmpClamp
            | Intrinsic::SampleCmpLevelZero
            | Intrinsic::SampleCmpLevel
            | Intrinsic::SampleCmpBias
            | Intrinsic::SampleCmpGrad
            | Intrinsic::GatherCmp
    )
}
