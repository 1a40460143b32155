//! Generates the subscripts and methods of resources and streams.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::{DxOp, ResourceKind};
use ir::{TypeId, Value, Values};
use source::{Code, Result};

use super::builtins::Call;
use super::generator::Generator;
use super::place::{Place, Space, Storage};
use super::signatures::Access;
use super::types::{scalar_type, stored_scalar};
use crate::builtins::operation::Method;
use crate::builtins::signature::Receivers;
use crate::options::MatrixOrder;
use crate::program::Expr;
use crate::types::numeric::{Numeric, Shape};
use crate::types::table::{Object, Type};

/// The lane of `getDimensions` that counts mip levels or samples.
const COUNT_LANE: u8 = 3;

/// A resource in a register.
#[derive(Clone, Copy)]
struct Resource {
    handle: Value,
    object: Object,
    kind: ResourceKind,
}

impl<'p> Generator<'_, 'p> {
    fn resource(&mut self, place: Option<&Place>) -> Result<Resource> {
        let object = place.and_then(|place| self.types.as_object(place.ty));
        match (
            place,
            object,
            object.and_then(|object| object.kind.resource_kind()),
        ) {
            (Some(place), Some(object), Some(kind)) => Ok(Resource {
                handle: self.load(place)?,
                object,
                kind,
            }),
            _ => self.refuse(Code::Type, "this must be a resource"),
        }
    }

    #[inline(never)]
    pub fn subscript(
        &mut self,
        resource: &'p Expr,
        coordinates: &'p Expr,
        level: Option<&'p Expr>,
    ) -> Result<Place> {
        let span = self.builder.span;
        let resource = self.evaluate(resource)?;
        let resource = self.resource(Some(&resource))?;
        let level = level.map(|level| self.value(level)).transpose()?;
        let coordinates = self.value(coordinates)?;
        self.builder.span = span;
        let zero = self.builder.i32(0);
        let element = resource.object.element;
        if resource.kind.is_multisampled() && !element.is_aggregate() {
            let sample = level.unwrap_or(zero);
            return Ok(Place::new(
                element,
                Storage::Sample {
                    texture: resource.handle,
                    coordinates,
                    sample,
                },
            ));
        }
        if level.is_some() || resource.kind.is_multisampled() {
            let operands = [resource.handle, coordinates, level.unwrap_or(zero), zero];
            return self.read_texel(load_intrinsic(resource.kind), &operands, element, None);
        }
        Ok(self.addressed(resource, coordinates, element))
    }

    /// What lies at an index, at coordinates or at a byte offset.
    fn addressed(&mut self, resource: Resource, location: Value, ty: Type) -> Place {
        let pointer = self.intrinsic(
            Intrinsic::GetPointer,
            TypeId::PTR,
            &[resource.handle, location],
        );
        // A copy of an array would be read whole, and kept in memory. Other copies are registers.
        let is_left_in_place =
            !resource.object.kind.is_writable() && self.types.summary(ty).has_arrays;
        let space = if resource.kind.is_typed() {
            Space::Typed
        } else if is_left_in_place {
            Space::ReadOnlyBuffer
        } else {
            Space::Buffer
        };
        Place::memory(ty, pointer, space)
    }

    pub fn load_sample(&mut self, place: &Place, numeric: Numeric) -> Result<Value> {
        let Storage::Sample {
            texture,
            coordinates,
            sample,
        } = place.storage
        else {
            return self.load(place);
        };
        let operands = [texture, coordinates, sample, self.builder.i32(0)];
        let texel = self.read_texel(Intrinsic::LoadSample, &operands, numeric.into(), None)?;
        self.load(&texel)
    }

    pub fn store_sample(&mut self, place: &Place, numeric: Numeric, value: Value) -> Result<()> {
        if let Storage::Sample {
            texture,
            coordinates,
            sample,
        } = place.storage
        {
            let stored = self.convert_scalars(
                value,
                numeric.scalar,
                stored_scalar(numeric.scalar, Space::Typed),
            );
            self.intrinsic(
                Intrinsic::StoreSample,
                TypeId::VOID,
                &[texture, coordinates, stored, sample],
            );
        }
        Ok(())
    }

    /// Calls an intrinsic that reads a typed resource, and gives its result as `ty`. With a place
    /// for the status, the intrinsic also says whether the memory was mapped.
    fn read_texel(
        &mut self,
        intrinsic: Intrinsic,
        operands: &[Value],
        ty: Type,
        status: Option<&Place>,
    ) -> Result<Place> {
        let components = self.types.flatten(ty);
        let scalar = self
            .numeric(components.first().copied().unwrap_or(ty))?
            .scalar;
        let stored = stored_scalar(scalar, Space::Typed);
        let vector = self.vector_type(scalar_type(stored), components.len() as u8);
        let texel = self.read_with_status(intrinsic, vector, operands, status)?;
        let value = self.convert_scalars(texel, stored, scalar);
        if !ty.is_aggregate() {
            return Ok(Place::register(ty, value));
        }
        let place = self.temporary(ty);
        let vector = Numeric::new(scalar, Shape::of_lanes(components.len()));
        self.copy(&place, &Place::register(vector.into(), value))?;
        Ok(place)
    }

    fn read_with_status(
        &mut self,
        intrinsic: Intrinsic,
        ty: TypeId,
        operands: &[Value],
        status: Option<&Place>,
    ) -> Result<Value> {
        let Some(status) = status else {
            return Ok(self.intrinsic(intrinsic, ty, operands));
        };
        let pair = self
            .builder
            .module
            .types
            .literal_struct(&[ty, TypeId::I1], false);
        let result = self.intrinsic(intrinsic, pair, operands);
        let is_mapped = self.builder.extract(result, 1);
        self.copy(status, &Place::register(Type::BOOL, is_mapped))?;
        Ok(self.builder.extract(result, 0))
    }

    /// The argument of this name, or a zero, which is what an offset that is left out means.
    fn argument_or_zero(&mut self, call: &Call, name: &str) -> Result<Value> {
        match call.argument(name) {
            Some(place) => self.load(place),
            None => Ok(self.builder.i32(0)),
        }
    }

    pub fn texture(&mut self, call: &Call, plain: Intrinsic, clamped: Intrinsic) -> Result<Place> {
        let mut operands = Values::from_elem(call.values()[0], 1);
        for parameter in call
            .row
            .parameters()
            .filter(|parameter| parameter.name != "status")
        {
            if parameter.name != "clamp" || call.argument("clamp").is_some() {
                operands.push(self.argument_or_zero(call, parameter.name)?);
            }
        }
        let intrinsic = if call.argument("clamp").is_some() {
            clamped
        } else {
            plain
        };
        if call.result == Type::Void {
            self.intrinsic(intrinsic, TypeId::VOID, &operands);
            return Ok(self.nothing(Type::Void));
        }
        self.read_texel(intrinsic, &operands, call.result, call.argument("status"))
    }

    pub fn gather(&mut self, call: &Call, channel: u32) -> Result<Place> {
        let compares = call.argument("reference").is_some();
        let intrinsic = if compares {
            Intrinsic::GatherCmp
        } else {
            Intrinsic::Gather
        };
        // The texture, the sampler, the coordinates and any reference.
        let mut operands: Values = call.values()[..3 + usize::from(compares)].into();
        operands.push(self.builder.i32(channel));
        let mut gather_at = |this: &mut Self, offset: &str| {
            operands.truncate(4 + usize::from(compares));
            operands.push(this.argument_or_zero(call, offset)?);
            this.read_texel(intrinsic, &operands, call.result, call.argument("status"))
        };
        if call.argument("offset2").is_none() {
            return gather_at(self, "offset");
        }
        let mut texels = Values::new();
        for (lane, offset) in (0..).zip(["offset", "offset2", "offset3", "offset4"]) {
            let gathered = gather_at(self, offset)?;
            let all = self.load(&gathered)?;
            texels.push(self.lane(all, lane));
        }
        Ok(Place::register(call.result, self.vector(&texels)))
    }

    pub fn method(&mut self, method: Method, call: &Call) -> Result<Place> {
        if matches!(method, Method::Emit | Method::Cut) {
            return self.stream_method(call);
        }
        let resource = self.resource(call.given().next())?;
        match (method, call.argument("value")) {
            (Method::Load, _) => return self.load_method(resource, call),
            (Method::Count(step), _) => {
                return Ok(Place::register(call.result, self.count(resource, step)));
            }
            (Method::Consume, _) => {
                let index = self.count(resource, -1);
                return Ok(self.addressed(resource, index, call.result));
            }
            (_, Some(value)) => {
                let location = if method == Method::Append {
                    self.count(resource, 1)
                } else {
                    call.values()[1]
                };
                let target = self.addressed(resource, location, value.ty);
                self.copy(&target, value)?;
            }
            _ => self.dimensions(resource, call)?,
        }
        Ok(self.nothing(Type::Void))
    }

    fn count(&mut self, resource: Resource, step: i8) -> Value {
        let step = self.builder.int(TypeId::I8, step as u64);
        self.intrinsic(
            Intrinsic::UpdateCounter,
            TypeId::I32,
            &[resource.handle, step],
        )
    }

    fn load_method(&mut self, resource: Resource, call: &Call) -> Result<Place> {
        let mut location = self.argument_or_zero(call, "location")?;
        let status = call.argument("status");
        if resource.kind.is_texture() {
            let mut level = self.argument_or_zero(call, "sample")?;
            if Receivers::Sampled.contains(resource.object.kind) {
                let mut lanes = self.lanes(location);
                level = lanes.pop().unwrap_or(level);
                location = self.vector(&lanes);
            }
            let operands = [
                resource.handle,
                location,
                level,
                self.argument_or_zero(call, "offset")?,
            ];
            return self.read_texel(
                load_intrinsic(resource.kind),
                &operands,
                call.result,
                status,
            );
        }
        let mut ty = call.result;
        // DXC reads a matrix by rows here, though it writes one in the order of its type.
        if let Type::Numeric(numeric) = &mut ty
            && resource.kind == ResourceKind::RawBuffer
            && matches!(numeric.shape, Shape::Matrix(..))
        {
            numeric.order = MatrixOrder::RowMajor;
        }
        if status.is_none() {
            return Ok(self.addressed(resource, location, ty));
        }
        if resource.kind.is_typed() {
            return self.read_texel(
                Intrinsic::LoadTypedBuffer,
                &[resource.handle, location],
                call.result,
                status,
            );
        }
        // The status is that of the first word.
        let offset = match resource.kind {
            ResourceKind::RawBuffer => self.builder.undef(TypeId::I32),
            _ => self.builder.i32(0),
        };
        self.read_with_status(
            Intrinsic::LoadRawBuffer,
            TypeId::I32,
            &[resource.handle, location, offset],
            status,
        )?;
        Ok(self.addressed(resource, location, ty))
    }

    fn dimensions(&mut self, resource: Resource, call: &Call) -> Result<()> {
        let level = self.argument_or_zero(call, "level")?;
        let ty = self.vector_type(TypeId::I32, 4);
        let all = self.intrinsic(
            Intrinsic::DimensionsLevelsXyz,
            ty,
            &[resource.handle, level],
        );
        for (name, lane) in [
            ("width", 0),
            ("height", 1),
            ("depth", 2),
            ("count", COUNT_LANE),
        ] {
            if call.argument(name).is_some() {
                let value = self.lane(all, lane);
                self.give(call, name, value)?;
            }
        }
        let stride = self
            .unit
            .scalar_layout
            .size(self.types, resource.object.element);
        let stride = self.builder.i32(stride as u32);
        self.give(call, "stride", stride)
    }

    fn stream_method(&mut self, call: &Call) -> Result<Place> {
        let stream = call.given().next().and_then(|stream| match stream.storage {
            Storage::Port { port, .. } => Some((stream, self.unit.ports[port as usize].access)),
            _ => None,
        });
        let Some((stream, Access::Stream(number))) = stream else {
            return self.refuse(
                Code::Unsupported,
                "a stream must come from the parameters of a geometry shader",
            );
        };
        let mut op = DxOp::CutStream;
        if let Some(vertex) = call.argument("vertex") {
            self.copy(&stream.part(vertex.ty, stream.storage.clone()), vertex)?;
            op = DxOp::EmitStream;
        }
        let number = self.builder.int(TypeId::I8, number.into());
        self.operation(op, TypeId::VOID, &[number])?;
        Ok(self.nothing(Type::Void))
    }
}

fn load_intrinsic(kind: ResourceKind) -> Intrinsic {
    if kind.is_multisampled() {
        Intrinsic::LoadSample
    } else {
        Intrinsic::LoadLevel
    }
}
