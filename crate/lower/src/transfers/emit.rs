//! The loads, stores and loops of one copy or fill.

use dxil::analysis::address::known_low_zeros;
use dxil::analysis::bits::{Piece, read_bits, reinterpret};
use dxil::analysis::leaves::{Leaf, holds_references, member_at, members_in_memory};
use ir::{
    Align, BinaryOp, BlockId, Builder, EntitySet, IntPredicate, Module, Position, Type, TypeId,
    Types, Value,
};
use opt::memory::access::{Place, step};
use source::Result;

use super::pointee::{Origin, Pointee, padded_handles};

#[derive(Clone, Copy)]
pub enum Source {
    Memory(Place),
    Byte(Value),
}

#[derive(Clone, Copy)]
pub struct Ends {
    pub target: Place,
    pub source: Source,
}

impl Ends {
    /// Applies `change` to each end that is a pointer.
    fn map(mut self, mut change: impl FnMut(Place) -> Place) -> Ends {
        if let Source::Memory(source) = &mut self.source {
            *source = change(*source);
        }
        self.target = change(self.target);
        self
    }
}

/// The bytes `0..end` from a pair of pointers, of which `0..done` have been dealt with.
struct Window {
    ends: Ends,
    done: i64,
    end: i64,
}

impl Window {
    fn new(ends: Ends, end: i64) -> Window {
        Window { ends, done: 0, end }
    }
}

/// What the types of a module hold. Types that are made later hold nothing of note.
pub struct TypeFacts {
    holds_references: Vec<bool>,
    padded_handles: EntitySet<TypeId>,
}

impl TypeFacts {
    pub fn of(module: &Module) -> TypeFacts {
        TypeFacts {
            holds_references: holds_references(module),
            padded_handles: padded_handles(module),
        }
    }

    /// Whether a `ty` has a handle or a pointer in it.
    pub fn holds_references(&self, ty: TypeId) -> bool {
        self.holds_references.get(ty.index()) == Some(&true)
    }
}

pub struct Transfer<'a, 'm> {
    pub builder: &'a mut Builder<'m>,
    facts: &'a TypeFacts,
    pointee: Pointee,
    /// An array of more bytes than this gets a loop.
    unrolled_bytes: u64,
    /// The offset and value of each store that waits until all is loaded, if stores must wait.
    delayed: Option<Vec<(u32, Value)>>,
    /// What followed in the block, once a loop has split it off.
    rest: Option<BlockId>,
}

impl<'a, 'm> Transfer<'a, 'm> {
    pub fn new(
        builder: &'a mut Builder<'m>,
        facts: &'a TypeFacts,
        pointee: Pointee,
        unrolled_bytes: u64,
        loads_first: bool,
    ) -> Self {
        Transfer {
            builder,
            facts,
            pointee,
            unrolled_bytes,
            delayed: loads_first.then(Vec::new),
            rest: None,
        }
    }

    /// Makes the stores that were delayed, and joins the rest of the block again.
    pub fn finish(&mut self, target: Place) {
        for &(offset, value) in self.delayed.iter().flatten() {
            target.store(self.builder, offset, value);
        }
        if let Some(rest) = self.rest.take() {
            self.builder.branch(rest);
        }
    }

    /// Moves `length` bytes by the fields of the pointee type.
    pub fn move_fields(&mut self, ends: Ends, length: u64) -> Result<()> {
        let mut window = Window::new(ends, length as i64);
        self.move_value(&mut window, self.pointee.ty, -self.pointee.offset)?;
        self.move_bytes(&mut window, length as i64)
    }

    fn has_padding(&self) -> bool {
        self.pointee.has_padding(&self.facts.padded_handles)
    }

    /// Moves what the window shows of a `ty` at `origin`.
    fn move_value(&mut self, window: &mut Window, ty: TypeId, origin: i64) -> Result<()> {
        let types = &self.builder.module.types;
        let limit = origin
            .saturating_add_unsigned(types.size(ty))
            .min(window.end);
        if limit <= origin.max(window.done) {
            return Ok(());
        }
        let stored_end = origin.saturating_add_unsigned(types.store_size(ty));
        let is_whole = origin >= window.done && stored_end <= window.end;
        let is_copy = matches!(window.ends.source, Source::Memory(_));
        let is_cbuffer = self.pointee.origin == Origin::CBuffer;
        match (&types[ty], members_in_memory(self.builder.module, ty)) {
            (&Type::Array { element, .. }, _) if element == TypeId::I8 => {
                self.move_bytes(window, limit)?
            }
            (&Type::Array { element, .. }, _) => self.move_array(window, element, origin, limit)?,
            // In a cbuffer, a target type wraps the struct whose layout it gives.
            (Type::Target { types, .. }, None) if is_cbuffer && !types.is_empty() => {
                self.move_value(window, types[0], origin)?;
            }
            (Type::Vector { .. }, Some(_)) if is_whole && is_copy => {
                self.move_leaf(window, ty, origin)?
            }
            (_, Some(count)) => self.move_members(window, ty, count, origin)?,
            _ if is_whole && !has_spare_bits(types, ty) => self.move_leaf(window, ty, origin)?,
            _ => self.move_bytes(window, limit)?,
        }
        if self.has_padding() {
            self.move_bytes(window, limit)?;
        }
        window.done = window.done.max(limit);
        Ok(())
    }

    fn move_members(
        &mut self,
        window: &mut Window,
        ty: TypeId,
        count: u64,
        origin: i64,
    ) -> Result<()> {
        let skipped = (window.done - origin).max(0) as u64;
        let first =
            member_at(&self.builder.module.types, ty, skipped).map_or(0, |(index, _)| index);
        for index in first..count {
            let types = &self.builder.module.types;
            let start = origin.saturating_add_unsigned(types.member_offset(ty, index));
            match types.member(ty, index) {
                Some(member) if start < window.end => self.move_value(window, member, start)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// Moves the elements up to `limit` of an array at `origin`, in a loop if they are many.
    fn move_array(
        &mut self,
        window: &mut Window,
        element: TypeId,
        origin: i64,
        limit: i64,
    ) -> Result<()> {
        let stride = self.builder.module.types.size(element).min(i32::MAX as u64) as i64;
        let mut start = origin + (window.done - origin).max(0) / stride * stride;
        while start < limit {
            let count = (limit - start) / stride;
            let is_long = count > 1 && (count * stride) as u64 > self.unrolled_bytes;
            // A handle can leave memory only if each access to it has a constant offset.
            if !is_long || start < window.done || self.facts.holds_references(element) {
                self.move_value(window, element, start)?;
                start += stride;
                continue;
            }
            self.advance_to(window, start)?;
            let first = window
                .ends
                .map(|place| place.plus(self.builder, start as u32));
            let trip_count = self.builder.i32(count as u32);
            self.emit_loop(trip_count, &mut |transfer, index| {
                let ends = transfer.indexed(first, index, stride as u32);
                transfer.move_value(&mut Window::new(ends, stride), element, 0)
            })?;
            start += count * stride;
            window.done = start;
        }
        Ok(())
    }

    /// Moves the padding before `start`, or skips it if it does not exist.
    fn advance_to(&mut self, window: &mut Window, start: i64) -> Result<()> {
        if self.has_padding() || start <= -self.pointee.offset {
            self.move_bytes(window, start)?;
        }
        window.done = window.done.max(start);
        Ok(())
    }

    /// Moves all up to `limit` as plain integers.
    fn move_bytes(&mut self, window: &mut Window, limit: i64) -> Result<()> {
        while window.done < limit {
            let start = window.done;
            let mut bytes = limit - start;
            // Bytes that end on a word, as padding does, take the odd ones first.
            if limit % 4 == 0 && bytes % 4 != 0 {
                bytes %= 4;
            }
            match bytes {
                4.. => self.move_array(window, TypeId::I32, start, start + bytes / 4 * 4)?,
                2 => self.move_leaf(window, TypeId::I16, start)?,
                _ => self.move_leaf(window, TypeId::I8, start)?,
            }
        }
        Ok(())
    }

    fn move_leaf(&mut self, window: &mut Window, ty: TypeId, origin: i64) -> Result<()> {
        self.advance_to(window, origin)?;
        window.done = origin + self.builder.module.types.store_size(ty) as i64;
        let offset = origin as u32;
        let value = match window.ends.source {
            Source::Memory(source) => source.load(self.builder, Leaf { offset, ty }).into(),
            Source::Byte(byte) => splat(self.builder, byte, ty),
        };
        match &mut self.delayed {
            Some(delayed) => delayed.push((offset, value)),
            None => window.ends.target.store(self.builder, offset, value),
        }
        self.builder.check_growth()
    }

    /// Moves `length` bytes in one loop of equal scalars. It runs from the end if `backwards` is
    /// true at run time.
    pub fn move_in_loop(
        &mut self,
        ends: Ends,
        length: Value,
        backwards: Option<Value>,
    ) -> Result<()> {
        let ty = self.loop_scalar(length);
        let unit = self.builder.module.types.store_size(ty) as u32;
        let length = self.builder.resize(length, TypeId::I32, false);
        let shift = u64::from(unit.ilog2());
        let trip_count = self.builder.binary_int(BinaryOp::LShr, length, shift);
        self.delayed = None;
        self.emit_loop(trip_count, &mut |transfer, mut index| {
            if let Some(backwards) = backwards {
                let last = transfer.builder.binary_int(BinaryOp::Sub, trip_count, 1);
                let mirrored = transfer.builder.binary(BinaryOp::Sub, last, index);
                index = transfer.builder.select(backwards, mirrored, index);
            }
            let ends = transfer.indexed(ends, index, unit);
            transfer.move_leaf(&mut Window::new(ends, unit.into()), ty, 0)
        })
    }

    /// The pointee's first scalar if its size divides `length`, or else an integer whose size does.
    fn loop_scalar(&mut self, length: Value) -> TypeId {
        let low_zeros = known_low_zeros(self.builder.module, self.builder.body, length);
        let divisor: u32 = 1 << low_zeros.min(3);
        let types = &mut self.builder.module.types;
        let mut first = self.pointee.ty;
        while let Some(member) = types.member(first, 0) {
            first = member;
        }
        match types.scalar_bits(first) {
            Some(bits) if bits % 8 == 0 && divisor.is_multiple_of(bits / 8) => first,
            _ => types.int(divisor.min(4) * 8),
        }
    }

    /// Both ends, `index` times `stride` bytes further on.
    fn indexed(&mut self, ends: Ends, index: Value, stride: u32) -> Ends {
        ends.map(|place| Place {
            pointer: step(self.builder, place.pointer, index, stride),
            align: place.align.min(Align::of(stride.into())),
            ..place
        })
    }

    /// Emits a loop whose body gets each index below `trip_count`.
    fn emit_loop(
        &mut self,
        trip_count: Value,
        emit_body: &mut dyn FnMut(&mut Self, Value) -> Result<()>,
    ) -> Result<()> {
        let Some(preheader) = self.open_block() else {
            return Ok(());
        };
        let header = self.builder.body.add_block_after(preheader);
        let exit = self.builder.body.add_block_after(header);
        if let Some(1..) = self.builder.module.as_int(trip_count) {
            self.builder.branch(header);
        } else {
            let is_empty = self.builder.icmp_int(IntPredicate::Eq, trip_count, 0);
            self.builder.branch_if(is_empty, exit, header);
        }
        let index = self.builder.at_end(header).phi(header, TypeId::I32);
        emit_body(self, index.into())?;

        let builder = &mut *self.builder;
        let next = builder.binary_int(BinaryOp::Add, index.into(), 1);
        let is_done = builder.icmp(IntPredicate::Eq, next, trip_count);
        let back_edge = builder.branch_if(is_done, exit, header);
        let latch = builder.body.block_of(back_edge).unwrap_or(header);
        let zero = builder.i32(0);
        builder.body.add_incoming(index, zero, preheader);
        builder.body.add_incoming(index, next, latch);
        builder.at_end(exit);
        Ok(())
    }

    /// Puts the builder at the end of a block with no terminator, by splitting off what follows it.
    fn open_block(&mut self) -> Option<BlockId> {
        match self.builder.position {
            Position::End(block) => Some(block),
            Position::Before(next) => {
                let block = self.builder.body.block_of(next)?;
                self.rest = self.builder.body.split_before(next);
                self.builder.at_end(block);
                Some(block)
            }
        }
    }
}

/// Whether a scalar or a vector of bits would lose some bits of its bytes in a load and store.
fn has_spare_bits(types: &Types, ty: TypeId) -> bool {
    let bits = types.scalar_bits(types.scalar(ty));
    bits.is_some_and(|bits| bits % 8 != 0 || types.lanes(ty).is_some())
}

/// The scalar that has `byte` in each of its bytes.
fn splat(builder: &mut Builder, byte: Value, ty: TypeId) -> Value {
    const ONE_IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let Some(bits) = builder.module.types.scalar_bits(ty) else {
        return builder.zero(ty);
    };
    if bits > 64 {
        let value = splat(builder, byte, TypeId::I32);
        let starts = (0..u64::from(bits)).step_by(32);
        let pieces: Vec<_> = starts.map(|start| Piece { start, value }).collect();
        return read_bits(builder, &pieces, 0, ty);
    }
    if let Some(byte) = builder.module.as_int(byte) {
        return builder.int(ty, byte * ONE_IN_EACH_BYTE);
    }
    let int = builder.module.types.int(bits);
    let wide = builder.resize(byte, int, false);
    let repeated = builder.binary_int(BinaryOp::Mul, wide, ONE_IN_EACH_BYTE);
    reinterpret(builder, repeated, ty)
}
