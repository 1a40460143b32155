//! The resources of a module that is not lowered yet, found from the calls that make their handles.

mod creation;
mod handle_type;
mod layout;

pub use creation::Creation;
pub use handle_type::HandleType;
pub use layout::{Contents, ROW, Step};
use rustc_hash::FxHashMap;

use super::intrinsics::{Intrinsic, Intrinsics};
use crate::{ResourceClass, ResourceKind, ResourceProperties};
use ir::*;
use source::limits;
use source::{Code, Diagnostic, Result, Span};

/// Named metadata which says that thread groups pass data to one another, so that UAVs must be
/// globally coherent.
pub const COHERENT_UAVS: &str = "dx.coherent.uavs";

#[derive(Clone)]
pub struct BoundResource {
    pub name: String,
    pub space: u32,
    pub lower_bound: u32,
    /// `u32::MAX` if it is unbounded.
    pub range_size: u32,
    /// Those of its type, and what its uses show: a counter, a comparison sampler.
    pub properties: ResourceProperties,
    pub handle_type: TypeId,
    pub has_64_bit_atomics: bool,
    /// Where its counter is first incremented, and first decremented.
    pub counter: [Option<Span>; 2],
    /// The first call that makes its handle.
    pub span: Span,
}

#[derive(Default)]
pub struct Resources {
    /// By class, each in the order of its ids: by space, first register and size.
    pub lists: [Vec<BoundResource>; 4],
    /// For each call that makes a handle, its resource's class and id.
    ids: FxHashMap<(FuncId, InstId), (ResourceClass, usize)>,
}

impl Resources {
    /// Handles with the same binding, type and name are one resource. Implicit bindings are left
    /// out.
    pub fn collect(module: &Module) -> Result<Resources> {
        let intrinsics = Intrinsics::of(module);
        let (mut found, mut calls) = (Vec::<BoundResource>::new(), Vec::new());
        let (mut known, mut name_bytes) = (FxHashMap::default(), 0);
        let mut first_loads = FxHashMap::default();
        for (function, body) in module.bodies() {
            let mut uses = Uses {
                module,
                body,
                intrinsics: &intrinsics,
                merges: FxHashMap::default(),
            };
            for (call, intrinsic) in
                intrinsics.calls(body, &|intrinsic| intrinsic == Intrinsic::HandleFromBinding)
            {
                let creation = Creation::read(module, body, call, intrinsic)?;
                let Creation {
                    space,
                    lower_bound,
                    range_size,
                    ..
                } = creation;
                let (name, handle_type, span) =
                    (creation.name(module), body[call].ty, body[call].span);
                name_bytes += name.len();
                check_count(
                    name_bytes,
                    limits::RESOURCE_NAME_BYTES,
                    "bytes in the names of its handles",
                )
                .map_err(|error| error.at(span))?;
                let key = ([space, lower_bound, range_size], handle_type, name.clone());
                let at = *known.entry(key).or_insert(found.len());
                if at == found.len() {
                    let properties = HandleType::of(module, handle_type, span)?.properties;
                    let (has_64_bit_atomics, counter) = (false, [None; 2]);
                    #[rustfmt::skip]
                    found.push(BoundResource {
                        name, space, lower_bound, range_size, properties, handle_type, has_64_bit_atomics, counter, span,
                    });
                }
                uses.note(call, at, &mut found[at]);
                if let Some(span) = first_load(&intrinsics, body, call) {
                    first_loads.entry(at).or_insert(span);
                }
                calls.push(((function, call), at));
            }
        }

        for (at, resource) in found.iter_mut().enumerate() {
            set_coherence(
                module,
                &mut resource.properties,
                first_loads.get(&at).copied(),
            )?;
        }

        let order = |(at, resource): (usize, &BoundResource)| {
            [
                resource.space,
                resource.lower_bound,
                resource.range_size,
                at as u32,
            ]
        };
        let mut sorted: Vec<_> = found.iter().enumerate().map(order).collect();
        sorted.sort_unstable();
        let (mut resources, mut ids) = (
            Resources::default(),
            vec![(ResourceClass::Srv, 0); found.len()],
        );
        for [.., at] in sorted {
            let resource = found[at as usize].clone();
            let list = &mut resources.lists[resource.properties.class as usize];
            ids[at as usize] = (resource.properties.class, list.len());
            list.push(resource);
        }
        resources.ids = calls
            .into_iter()
            .map(|(call, at)| (call, ids[at]))
            .collect();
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

struct Uses<'a> {
    module: &'a Module,
    body: &'a Body,
    intrinsics: &'a Intrinsics,
    /// The last resource that was followed through each phi and select.
    merges: FxHashMap<InstId, usize>,
}

impl Uses<'_> {
    fn note(&mut self, creation: InstId, number: usize, resource: &mut BoundResource) {
        let mut handles = vec![creation];
        while let Some(handle) = handles.pop() {
            for user in self.body.users(handle) {
                let Inst { op, ty, span, .. } = self.body[user];
                match self.intrinsics.called_by(self.body, user) {
                    Some(Intrinsic::UpdateCounter) => {
                        let is_decrement =
                            self.module.as_signed(self.body.operand(user, 1)) < Some(0);
                        let first = &mut resource.counter[usize::from(is_decrement)];
                        *first = first
                            .filter(|first| first.start < span.start)
                            .or(Some(span));
                        resource.properties.has_counter =
                            resource.properties.class == ResourceClass::Uav;
                    }
                    Some(Intrinsic::AtomicBinOp | Intrinsic::AtomicCompareExchange) => {
                        resource.has_64_bit_atomics |= ty == TypeId::I64;
                    }
                    // Clang 23 gives a comparison sampler the type of a plain one.
                    Some(intrinsic)
                        if compares(intrinsic)
                            && resource.properties.kind == ResourceKind::Sampler =>
                    {
                        resource.properties.sampler_mode = ResourceProperties::COMPARISON_SAMPLER;
                    }
                    None if matches!(op, Op::Phi | Op::Select)
                        && self.merges.insert(user, number) != Some(number) =>
                    {
                        handles.push(user);
                    }
                    _ => {}
                }
            }
        }
    }
}

/// Where a raw or structured buffer is loaded from through `handle`.
pub fn first_load(intrinsics: &Intrinsics, body: &Body, handle: InstId) -> Option<Span> {
    let load = body
        .users(handle)
        .find(|&user| intrinsics.called_by(body, user) == Some(Intrinsic::LoadRawBuffer))?;
    Some(body[load].span)
}

/// Makes a UAV globally coherent if the module asks for that. One with a counter cannot be, which
/// is harmless as long as the shader has no `load` from it.
pub fn set_coherence(
    module: &Module,
    properties: &mut ResourceProperties,
    load: Option<Span>,
) -> Result<()> {
    if properties.class != ResourceClass::Uav || module.find_named_metadata(COHERENT_UAVS).is_none()
    {
        return Ok(());
    }
    properties.is_globally_coherent = !properties.has_counter;
    let Some(span) = load.filter(|_| properties.has_counter) else {
        return Ok(());
    };
    let message = "the shader orders memory between thread groups, which DXIL cannot do for a buffer with a counter";
    let help = "make its atomic operations `monotonic` or `syncscope(\"workgroup\")`, or count in another buffer";
    Err(Diagnostic::error(Code::Resource, message)
        .at(span)
        .help(help)
        .into())
}

/// Whether it needs a comparison sampler.
pub fn compares(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(
        intrinsic,
        SampleCmp | SampleCmpClamp | SampleCmpLevelZero | GatherCmp
    )
}

impl BoundResource {
    /// The type of its symbol: a struct of its element, in an array if it has more than one
    /// register.
    pub fn symbol_type(&self, module: &mut Module) -> TypeId {
        let Ok(handle) = HandleType::of(module, self.handle_type, self.span) else {
            return TypeId::I32;
        };
        let ResourceProperties {
            kind, stride, size, ..
        } = handle.properties;
        let field = match kind {
            _ if kind.is_typed() => handle.contents,
            ResourceKind::StructuredBuffer | ResourceKind::CBuffer => {
                let is_plain = module.types.size(handle.contents) == u64::from(stride | size)
                    && holds_only_numbers(
                        &module.types,
                        handle.contents,
                        &mut FxHashMap::default(),
                    );
                if is_plain {
                    handle.contents
                } else {
                    module
                        .types
                        .array(TypeId::I32, (stride | size).div_ceil(4).into())
                }
            }
            _ => TypeId::I32,
        };
        let name = match (kind, &*self.name) {
            (ResourceKind::CBuffer, "") => "CBuffer".into(),
            (ResourceKind::CBuffer, name) => ["CBuffer.", name].concat(),
            _ => handle.name(module),
        };
        // Two types can be spelled alike.
        let mut symbol = module.symbols.intern(&name);
        if module
            .types
            .find_struct(symbol)
            .is_some_and(|other| module.types.fields(other) != [field])
        {
            symbol = module.symbols.intern(format!("{name}.{}", field.index()));
        }
        let element = module
            .types
            .find_struct(symbol)
            .unwrap_or_else(|| module.types.define_struct(symbol, &[field], false));
        match self.range_size {
            1 => element,
            u32::MAX => module.types.array(element, 0),
            length => module.types.array(element, length.into()),
        }
    }
}

fn holds_only_numbers(types: &Types, ty: TypeId, known: &mut FxHashMap<TypeId, usize>) -> bool {
    known.insert(ty, 0).is_some()
        || match types.member_count(ty) {
            Some(_) => types
                .children(ty)
                .all(|member| holds_only_numbers(types, member, known)),
            None => matches!(types.scalar_bits(ty), Some(16 | 32 | 64)),
        }
}
