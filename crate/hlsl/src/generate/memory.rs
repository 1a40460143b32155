//! Loads, stores and copies, for every kind of place.

use dxil::analysis::intrinsics::Intrinsic;
use ir::{TypeId, Value, Values};
use source::{Code, Result, limits};

use super::generator::Generator;
use super::place::{Lane, Place, Space, Storage};
use super::types::{scalar_type, stored_scalar};
use crate::types::numeric::Numeric;
use crate::types::scalar::Scalar;
use crate::types::table::Type;

/// A scalar or an object in a register, with its type.
pub type Component = (Value, Type);

/// Which of the vectors in memory holds a lane, and where.
pub fn stored_position(numeric: Numeric, lane: Lane) -> (Value, Value) {
    if numeric.is_transposed() {
        (lane.column, lane.row)
    } else {
        (lane.row, lane.column)
    }
}

impl Generator<'_, '_> {
    /// A new variable of the function.
    pub fn temporary(&mut self, ty: Type) -> Place {
        let stored = self.memory_type(ty, Space::Private);
        Place::memory(ty, self.builder.alloca(stored), Space::Private)
    }

    /// The value of a place whose type is no struct or array.
    pub fn load(&mut self, place: &Place) -> Result<Value> {
        match (&place.storage, place.ty.numeric()) {
            (&Storage::Register(value), _) => Ok(value),
            (&Storage::Uniform { binding, index, .. }, None) => self.bound_handle(binding, index),
            (&Storage::Memory(pointer, _), None) => {
                let ty = self.memory_type(place.ty, Space::Private);
                Ok(self.builder.load(ty, pointer))
            }
            (&Storage::Memory(pointer, space), Some(numeric))
                if numeric.stored_vectors().0 == 1 =>
            {
                Ok(self.load_vector(pointer, space, numeric.scalar, numeric.lanes()))
            }
            (Storage::Sample { .. }, Some(numeric)) => self.load_sample(place, numeric),
            (Storage::Bits(unit, bits), Some(numeric)) => {
                self.load_bits(unit, *bits, numeric.scalar)
            }
            (Storage::Lanes(whole, lanes), _) => self.load_lanes(whole, lanes),
            (_, Some(numeric)) => {
                let lanes = self.all_lanes(numeric);
                self.load_lanes(place, &lanes)
            }
            (_, None) => self.refuse(
                Code::Unsupported,
                "a patch or a stream can only be passed to functions",
            ),
        }
    }

    fn all_lanes(&mut self, numeric: Numeric) -> Vec<Lane> {
        let (_, columns) = numeric.shape.dimensions();
        (0..numeric.lanes())
            .map(|lane| self.lane_at(lane, columns))
            .collect()
    }

    fn load_vector(&mut self, pointer: Value, space: Space, scalar: Scalar, length: u8) -> Value {
        let stored = stored_scalar(scalar, space);
        let ty = self.vector_type(scalar_type(stored), length);
        let loaded = self.builder.load(ty, pointer);
        self.convert_scalars(loaded, stored, scalar)
    }

    fn load_lanes(&mut self, whole: &Place, lanes: &[Lane]) -> Result<Value> {
        let Some(numeric) = whole.ty.numeric() else {
            return self.refuse(Code::Type, "only numbers have lanes");
        };
        let values = match whole.storage {
            Storage::Memory(pointer, space) => {
                self.load_memory_lanes(pointer, space, numeric, lanes)
            }
            Storage::Port { .. } => lanes
                .iter()
                .map(|&lane| self.load_port(whole, numeric, lane))
                .collect::<Result<_>>()?,
            _ => {
                let all = self.load(whole)?;
                let (_, columns) = numeric.shape.dimensions();
                let pick = |lane: &Lane| {
                    let number = self.scale_and_add(lane.row, columns.into(), lane.column);
                    self.pick(all, number)
                };
                lanes.iter().map(pick).collect()
            }
        };
        Ok(self.vector(&values))
    }

    /// Loads each vector once that holds any of the lanes.
    fn load_memory_lanes(
        &mut self,
        pointer: Value,
        space: Space,
        numeric: Numeric,
        lanes: &[Lane],
    ) -> Values {
        let zero = self.builder.i32(0);
        let mut loaded: Vec<(Value, Value)> = Vec::new();
        let mut values = Values::new();
        for &lane in lanes {
            let (vector, position) = stored_position(numeric, lane);
            // Memory can be indexed, but an element of a typed resource is read whole.
            if self.as_constant(position).is_none() && space != Space::Typed {
                let address = self.lane_pointer(pointer, space, numeric, vector, position);
                values.push(self.load_vector(address, space, numeric.scalar, 1));
                continue;
            }
            let all = match loaded.iter().find(|(known, _)| *known == vector) {
                Some(&(_, all)) => all,
                None => {
                    let address = self.lane_pointer(pointer, space, numeric, vector, zero);
                    let all = self.load_vector(
                        address,
                        space,
                        numeric.scalar,
                        numeric.stored_vectors().1,
                    );
                    loaded.push((vector, all));
                    all
                }
            };
            values.push(self.pick(all, position));
        }
        values
    }

    /// Marks a number, so that all the arithmetic that leads to it becomes precise.
    pub fn precise(&mut self, value: Value, ty: Type) -> Value {
        if ty.numeric().is_some() {
            self.apply(Intrinsic::Precise, &[value])
        } else {
            value
        }
    }

    pub fn store(&mut self, place: &Place, mut value: Value) -> Result<()> {
        if place.is_precise {
            value = self.precise(value, place.ty);
        }
        match (&place.storage, place.ty.numeric()) {
            (Storage::Memory(_, Space::Constant | Space::ConstantBuffer), _) => {
                self.refuse(Code::Type, "this is constant, and cannot be written")
            }
            (&Storage::Memory(pointer, _), None) => {
                self.builder.store(value, pointer);
                Ok(())
            }
            (&Storage::Memory(pointer, space), Some(numeric))
                if numeric.stored_vectors().0 == 1 =>
            {
                self.store_vector(pointer, space, numeric.scalar, value);
                Ok(())
            }
            (Storage::Sample { .. }, Some(numeric)) => self.store_sample(place, numeric, value),
            (Storage::Bits(unit, bits), Some(numeric)) => {
                self.store_bits(unit, *bits, numeric.scalar, value)
            }
            (Storage::Lanes(whole, lanes), _) => self.store_lanes(whole, lanes, value),
            (Storage::Memory(..) | Storage::Port { .. }, Some(numeric)) => {
                let lanes = self.all_lanes(numeric);
                self.store_lanes(place, &lanes, value)
            }
            _ => self.refuse(Code::Type, "this cannot be written"),
        }
    }

    fn store_vector(&mut self, pointer: Value, space: Space, scalar: Scalar, value: Value) {
        let stored = self.convert_scalars(value, scalar, stored_scalar(scalar, space));
        self.builder.store(stored, pointer);
    }

    fn store_lanes(&mut self, whole: &Place, lanes: &[Lane], value: Value) -> Result<()> {
        let Some(numeric) = whole.ty.numeric() else {
            return self.refuse(Code::Type, "only numbers have lanes");
        };
        let values = self.lanes(value);
        match whole.storage {
            Storage::Memory(pointer, space) if !whole.is_immutable() => {
                self.store_memory_lanes(pointer, space, numeric, lanes, &values)
            }
            Storage::Port { .. } => self.store_port(whole, numeric, lanes, &values)?,
            _ => {
                let mut all = self.load(whole)?;
                for (lane, &value) in lanes.iter().zip(&values) {
                    let number = self.scale_and_add(
                        lane.row,
                        numeric.shape.dimensions().1.into(),
                        lane.column,
                    );
                    all = if numeric.lanes() == 1 {
                        value
                    } else {
                        self.builder.insert_element(all, value, number)
                    };
                }
                self.store(whole, all)?;
            }
        }
        Ok(())
    }

    /// Stores only these lanes, since other threads may write the rest. Neighbours go together.
    fn store_memory_lanes(
        &mut self,
        pointer: Value,
        space: Space,
        numeric: Numeric,
        lanes: &[Lane],
        values: &[Value],
    ) {
        let mut stores: Vec<_> = lanes
            .iter()
            .zip(values)
            .map(|(&lane, &value)| (stored_position(numeric, lane), value))
            .collect();
        let module = &*self.builder.module;
        stores.sort_by_key(|&((vector, position), _)| {
            (module.as_int(vector), module.as_int(position))
        });
        let runs = stores.chunk_by(|&((vector, position), _), &((next_vector, next), _)| {
            vector == next_vector
                && module
                    .as_int(position)
                    .zip(module.as_int(next))
                    .is_some_and(|(at, next)| at + 1 == next)
        });
        for run in runs.collect::<Vec<_>>() {
            let ((vector, position), _) = run[0];
            let address = self.lane_pointer(pointer, space, numeric, vector, position);
            let lanes: Values = run.iter().map(|&(_, value)| value).collect();
            let value = self.vector(&lanes);
            self.store_vector(address, space, numeric.scalar, value);
        }
    }

    /// How many fields or elements a struct or an array has that hold anything.
    fn member_count(&self, ty: Type) -> u32 {
        match ty {
            _ if self.types.components(ty) == 0 => 0,
            Type::Struct(id) => self.types[id].fields.len() as u32,
            Type::Array(id) => self.types[id].length.unwrap_or(0),
            _ => 0,
        }
    }

    fn member(&mut self, whole: &Place, index: u32) -> Result<Place> {
        self.builder.check_growth()?;
        if matches!(whole.ty, Type::Struct(_)) {
            return self.field(whole, index);
        }
        let index = self.builder.i32(index);
        self.element(whole, index)
    }

    /// How many members a value has, unless code for each would pass the limit.
    fn members_to_copy(&mut self, ty: Type) -> Result<u32> {
        let count = self.member_count(ty);
        self.unit.copied_members += u64::from(count);
        if self.unit.copied_members <= limits::HLSL_COPIED_MEMBERS {
            return Ok(count);
        }
        let message = format!(
            "more than {} elements and fields are cast or copied one by one; use a loop",
            limits::HLSL_COPIED_MEMBERS
        );
        self.refuse(Code::Limit, message)
    }

    /// Visits each part of a place that is no struct or array, in order.
    pub fn for_each_leaf(
        &mut self,
        place: &Place,
        visit: &mut dyn FnMut(&mut Self, &Place) -> Result<()>,
    ) -> Result<()> {
        if !place.ty.is_aggregate() {
            return visit(self, place);
        }
        for index in 0..self.members_to_copy(place.ty)? {
            let member = self.member(place, index)?;
            self.for_each_leaf(&member, visit)?;
        }
        Ok(())
    }

    /// Copies a value, and converts it as an `out` parameter is converted.
    pub fn copy(&mut self, target: &Place, source: &Place) -> Result<()> {
        if !target.ty.is_aggregate() && !source.ty.is_aggregate() {
            let mut value = self.load(source)?;
            if let (Some(from), Some(to)) = (source.ty.numeric(), target.ty.numeric()) {
                value = self.convert(value, from, to);
            }
            return self.store(target, value);
        }
        if !self.types.same(target.ty, source.ty) {
            let components = self.components(source)?;
            return self.store_components(target, &components);
        }
        if let (&Storage::Memory(to, Space::Private), &Storage::Memory(from, space)) =
            (&target.storage, &source.storage)
            && space.is_variable()
            && target.ty == source.ty
            && !target.is_precise
        {
            self.copy_bytes(to, from, target.ty);
            return Ok(());
        }
        for index in 0..self.members_to_copy(target.ty)? {
            let (to, from) = self.paired_members(target, source, index)?;
            if let Some(from) = from {
                let [to, from] = bools_as_words([to, from]);
                self.copy(&to, &from)?;
            }
        }
        Ok(())
    }

    /// A member of each of two places. Bit-fields are copied as their whole integer, with the first.
    fn paired_members(
        &mut self,
        target: &Place,
        source: &Place,
        index: u32,
    ) -> Result<(Place, Option<Place>)> {
        let (to, from) = (self.member(target, index)?, self.member(source, index)?);
        Ok(match (&to.storage, &from.storage, to.ty.numeric()) {
            (Storage::Bits(to_unit, bits), Storage::Bits(from_unit, _), Some(numeric)) => {
                let from = (bits.shift == 0).then(|| Self::bit_unit(from_unit, numeric.scalar).0);
                (Self::bit_unit(to_unit, numeric.scalar).0, from)
            }
            _ => (to, Some(from)),
        })
    }

    fn copy_bytes(&mut self, to: Value, from: Value, ty: Type) {
        let stored = self.memory_type(ty, Space::Private);
        let size = self.builder.module.types.size(stored);
        if size > 0 {
            let arguments = [
                to,
                from,
                self.builder.i32(size as u32),
                self.builder.int(TypeId::I1, 0),
            ];
            self.intrinsic(Intrinsic::Memcpy, TypeId::VOID, &arguments);
        }
    }

    /// Loads a value as the components that an initializer list counts.
    pub fn components(&mut self, place: &Place) -> Result<Vec<Component>> {
        let mut components = Vec::new();
        self.for_each_leaf(place, &mut |this, leaf| {
            let value = this.load(leaf)?;
            let ty = leaf
                .ty
                .numeric()
                .map_or(leaf.ty, |numeric| Type::scalar(numeric.scalar));
            components.extend(this.lanes(value).into_iter().map(|lane| (lane, ty)));
            Ok(())
        })?;
        Ok(components)
    }

    /// Fills a place. Components that are left over are dropped, and a single one is repeated.
    pub fn store_components(&mut self, place: &Place, components: &[Component]) -> Result<()> {
        let mut next = components.iter().copied().cycle();
        self.for_each_leaf(place, &mut |this, leaf| {
            let value = this.assemble_value(leaf.ty, &mut next)?;
            this.store(leaf, value)
        })
    }

    /// Stores these components at the start of a place, and leaves the rest of it alone.
    pub fn store_first_components(
        &mut self,
        place: &Place,
        components: &[Component],
    ) -> Result<()> {
        let mut next = components.iter().copied();
        self.for_each_leaf(place, &mut |this, leaf| {
            let count = next.len().min(this.types.components(leaf.ty) as usize) as u8;
            let part = match leaf.ty.numeric() {
                _ if count == 0 => return Ok(()),
                Some(numeric) if count < numeric.lanes() => {
                    let lanes: Vec<u8> = (0..count).collect();
                    this.swizzle(leaf, &lanes, Type::vector(numeric.scalar, count))
                }
                _ => leaf.clone(),
            };
            let value = this.assemble_value(part.ty, &mut next)?;
            this.store(&part, value)
        })
    }

    /// A value that is no struct or array, from the components that come next.
    pub fn assemble_value(
        &mut self,
        ty: Type,
        components: &mut dyn Iterator<Item = Component>,
    ) -> Result<Value> {
        let mut lanes = Values::new();
        for (value, from) in components.take(self.types.components(ty) as usize) {
            lanes.push(match (from.numeric(), ty.numeric()) {
                (Some(from), Some(to)) => self.convert_scalars(value, from.scalar, to.scalar),
                _ if self.types.same(from, ty) => value,
                _ => self.heap_handle(value, ty)?,
            });
        }
        Ok(self.vector(&lanes))
    }
}

/// As in DXC, the copy of a struct or an array keeps the bits of its `bool`s.
fn bools_as_words(mut places: [Place; 2]) -> [Place; 2] {
    let words = places
        .each_ref()
        .map(|place| match (&place.storage, place.ty.numeric()) {
            (Storage::Memory(..), Some(numeric)) if numeric.scalar == Scalar::Bool => {
                Some(numeric.with_scalar(Scalar::U32))
            }
            _ => None,
        });
    if let [Some(to), Some(from)] = words {
        places[0].ty = to.into();
        places[1].ty = from.into();
    }
    places
}
