//! Which types memory may hold, and which stand for HLSL's objects.

use super::facts::name_starts_with;
use super::findings::Rule;
use super::validator::Validator;

use ir::{Type, TypeId};

impl Validator<'_> {
    /// Requires that a variable, a load or a store may have type `ty`.
    pub(super) fn require_storable(&mut self, ty: TypeId) {
        if !(TypeId::HALF..=TypeId::I64).contains(&ty)
            && let Some((rule, message)) = self.fault_in_memory(ty, false)
        {
            self.report(rule, message);
        }
    }

    fn fault_in_memory(&mut self, ty: TypeId, is_field: bool) -> Option<(Rule, &'static str)> {
        let module = self.module;
        let types = &self.module.types;
        let held = types.pointee(ty).unwrap_or(ty);
        if types.space(ty).is_some() && (is_field || types.space(held).is_some()) {
            return Some(("Types.NoPtrToPtr", "memory may not hold a pointer"));
        }
        let innermost = types.innermost_element(held);
        if !is_field && innermost != held && types.member(held, 0) != Some(innermost) {
            return Some((
                "Types.NoMultiDim",
                "an array outside a struct must have one dimension",
            ));
        }
        match &types[innermost] {
            Type::Half | Type::Float | Type::Double | Type::Int(1 | 8 | 16 | 32 | 64) => None,
            Type::Int(_) => Some((
                "Types.IntWidth",
                "an integer in memory must have 1, 16, 32 or 64 bits",
            )),
            Type::Struct { .. }
                if self.types.is_storable[innermost.index()]
                    || self.types.handle == Some(innermost) =>
            {
                None
            }
            Type::Struct { .. } if self.types.is_result[innermost.index()] => Some((
                "Instr.DxilStructUser",
                "the result of an operation may only be taken apart, not kept in memory",
            )),
            Type::Struct { .. } if name_starts_with(module, innermost, "dx.") => Some((
                "Decl.DxilNsReserved",
                "the name of a struct in memory may not start with dx.",
            )),
            Type::Struct { fields, .. } => {
                let fault = fields
                    .iter()
                    .find_map(|&field| self.fault_in_memory(field, true));
                self.types.is_storable[innermost.index()] = fault.is_none();
                fault
            }
            _ if self.is_library() => None,
            Type::Vector { .. } => Some((
                "Types.NoVector",
                "only a library may keep a vector in memory",
            )),
            _ => Some((
                "Types.Defined",
                "memory may hold only numbers, arrays and structs",
            )),
        }
    }

    /// Whether `ty` is, holds or points to a resource or another of HLSL's objects.
    pub(super) fn holds_object(&mut self, ty: TypeId) -> bool {
        let module = self.module;
        if self.types.is_data[ty.index()] || matches!(module.types[ty], Type::Function { .. }) {
            return false;
        }
        let is_object = module
            .types
            .struct_name(ty)
            .is_some_and(|name| is_object_name(&module.symbols.text(name)));
        let holds_object = is_object
            || module
                .types
                .children(ty)
                .any(|child| self.holds_object(child));
        self.types.is_data[ty.index()] = !holds_object;
        holds_object
    }
}

/// HLSL's objects. One that ends in `<` is a template. Those of the first list may also be
/// writable.
const VIEWS: &[&str] = &[
    "ByteAddressBuffer",
    "Buffer<",
    "StructuredBuffer<",
    "Texture1D<",
    "Texture1DArray<",
    "Texture2D<",
    "Texture2DArray<",
    "Texture3D<",
    "TextureCube<",
    "TextureCubeArray<",
    "Texture2DMS<",
    "Texture2DMSArray<",
    "DispatchNodeInputRecord<",
    "GroupNodeInputRecords<",
    "ThreadNodeInputRecord<",
];
const OTHER_OBJECTS: &[&str] = &[
    "SamplerState",
    "SamplerComparisonState",
    "AppendStructuredBuffer<",
    "ConsumeStructuredBuffer<",
    "RaytracingAccelerationStructure",
    "ConstantBuffer<",
    "TextureBuffer<",
    "FeedbackTexture2D<",
    "FeedbackTexture2DArray<",
    "TriangleStream<",
    "PointStream<",
    "LineStream<",
    "NodeOutput<",
    "NodeOutputArray<",
    "EmptyNodeOutput",
    "EmptyNodeOutputArray",
    "EmptyNodeInput",
    "GroupNodeOutputRecords<",
    "ThreadNodeOutputRecords<",
];

fn is_object_name(full: &str) -> bool {
    let name = full
        .trim_start_matches("class.")
        .trim_start_matches("struct.");
    let stem = name.find('<').map_or(name, |at| &name[..=at]);
    let view = stem
        .trim_start_matches("RasterizerOrdered")
        .trim_start_matches("RW");
    let is_listed = VIEWS.contains(&view) || OTHER_OBJECTS.contains(&stem);
    full.starts_with("dx.types.") || (is_listed && !full.ends_with("_slice_type"))
}
