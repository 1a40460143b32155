//! The loads, stores and loops of one copy or fill.

use super::Expansion;
use super::guide::{Guide, Kind};
use dxil::analysis::address::gcd;
use dxil::analysis::bits::{Piece, read_bits, reinterpret};
use dxil::analysis::leaves::{Leaf, member_at, members_in_memory};
use ir::*;
use opt::memory::access::{Place, step};
use source::Result;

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

/// The bytes `0..end` from a pair of pointers, of which `0..done` have been dealt with.
struct Window {
    ends: Ends,
    done: i64,
    end: i64,
}

pub struct Transfer<'a, 'm> {
    pub builder: &'a mut Builder<'m>,
    holds_references: &'a [bool],
    guide: Guide,
    /// Whether the bytes between the guide's fields exist, and so are moved too.
    has_padding: bool,
    unrolled_bytes: u64,
    /// The stores that wait until all is loaded, if they must.
    delayed: Option<Vec<(u32, Value)>>,
    /// What followed in the block, once a loop has split it off.
    rest: Option<BlockId>,
}

impl<'a, 'm> Transfer<'a, 'm> {
    pub fn new(
        builder: &'a mut Builder<'m>,
        pass: &'a Expansion,
        guide: Guide,
        unrolled_bytes: u64,
        loads_first: bool,
    ) -> Self {
        let has_padding = guide
            .handle
            .is_none_or(|handle| pass.padded_resources[handle.index()]);
        Transfer {
            builder,
            holds_references: &pass.holds_references,
            guide,
            has_padding,
            unrolled_bytes,
            delayed: loads_first.then(Vec::new),
            rest: None,
        }
    }

    /// Makes the stores that were delayed, and joins the rest of the block again.
    pub fn finish(&mut self, target: Place) {
        self.delayed
            .iter()
            .flatten()
            .for_each(|&(offset, value)| target.store(self.builder, offset, value));
        self.rest
            .take()
            .into_iter()
            .for_each(|rest| _ = self.builder.branch(rest));
    }

    /// Moves `length` bytes by the fields of the guide.
    pub fn cover_all(&mut self, ends: Ends, length: u64) -> Result<()> {
        let mut window = Window {
            ends,
            done: 0,
            end: length as i64,
        };
        self.cover(&mut window, self.guide.ty, -self.guide.offset)?;
        self.cover_bytes(&mut window, length as i64)
    }

    /// Moves what the window shows of a `ty` at `origin`.
    fn cover(&mut self, window: &mut Window, ty: TypeId, origin: i64) -> Result<()> {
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
        match (&types[ty], members_in_memory(self.builder.module, ty)) {
            (
                &Type::Array {
                    element: TypeId::I8,
                    ..
                },
                _,
            ) => self.cover_bytes(window, limit)?,
            (&Type::Array { element, .. }, _) => {
                self.cover_array(window, element, origin, limit)?
            }
            (Type::Target { types, .. }, None)
                if self.guide.kind == Kind::CBuffer && !types.is_empty() =>
            {
                self.cover(window, types[0], origin)?;
            }
            (Type::Vector { .. }, Some(_)) if is_whole && is_copy => {
                self.move_leaf(window, ty, origin)?
            }
            (_, Some(count)) => {
                let first = member_at(types, ty, (window.done - origin).max(0) as u64)
                    .map_or(0, |member| member.0);
                for index in first..count {
                    let types = &self.builder.module.types;
                    let start = origin.saturating_add_unsigned(types.member_offset(ty, index));
                    let Some(member) = types.member(ty, index).filter(|_| start < window.end)
                    else {
                        break;
                    };
                    self.cover(window, member, start)?;
                }
            }
            // A type with spare bits would lose them.
            _ if is_whole
                && types
                    .scalar_bits(types.scalar(ty))
                    .is_none_or(|bits| bits % 8 == 0 && types.lanes(ty).is_none()) =>
            {
                self.move_leaf(window, ty, origin)?;
            }
            _ => self.cover_bytes(window, limit)?,
        }
        if self.has_padding {
            self.cover_bytes(window, limit)?;
        }
        window.done = window.done.max(limit);
        Ok(())
    }

    fn cover_array(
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
            if !is_long
                || start < window.done
                || self.holds_references.get(element.index()) == Some(&true)
            {
                self.cover(window, element, start)?;
                start += stride;
                continue;
            }
            self.reach(window, start)?;
            let (first, rounds) = (
                self.moved(window.ends, start as u32),
                self.builder.i32(count as u32),
            );
            self.repeat(rounds, &mut |transfer, round| {
                let ends = transfer.stepped(first, round, stride as u32);
                transfer.cover(
                    &mut Window {
                        ends,
                        done: 0,
                        end: stride,
                    },
                    element,
                    0,
                )
            })?;
            start += count * stride;
            window.done = start;
        }
        Ok(())
    }

    /// Deals with the padding before `start`.
    fn reach(&mut self, window: &mut Window, start: i64) -> Result<()> {
        if self.has_padding || start <= -self.guide.offset {
            self.cover_bytes(window, start)?;
        }
        window.done = window.done.max(start);
        Ok(())
    }

    /// Moves all up to `limit` as plain integers.
    fn cover_bytes(&mut self, window: &mut Window, limit: i64) -> Result<()> {
        while window.done < limit {
            let (start, left) = (window.done, limit - window.done);
            // Bytes that end on a word, as padding does, take the odd ones first.
            match if limit % 4 == 0 && left % 4 != 0 {
                left % 4
            } else {
                left
            } {
                4.. => self.cover_array(window, TypeId::I32, start, start + left / 4 * 4)?,
                2 => self.move_leaf(window, TypeId::I16, start)?,
                _ => self.move_leaf(window, TypeId::I8, start)?,
            }
        }
        Ok(())
    }

    fn move_leaf(&mut self, window: &mut Window, ty: TypeId, origin: i64) -> Result<()> {
        self.reach(window, origin)?;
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

    /// Moves a length that is known only to be a multiple of `multiple`, in one loop. It runs from
    /// the end where `backwards` is true.
    pub fn cover_by_units(
        &mut self,
        ends: Ends,
        length: Value,
        multiple: u32,
        backwards: Option<Value>,
    ) -> Result<()> {
        let (types, mut first) = (&self.builder.module.types, self.guide.ty);
        while let Some(member) = types.member(first, 0) {
            first = member;
        }
        let is_fit = types
            .scalar_bits(first)
            .is_some_and(|bits| bits % 8 == 0 && multiple.is_multiple_of(bits / 8));
        let ty = if is_fit {
            first
        } else {
            self.builder.module.types.int(gcd(multiple, 4) * 8)
        };
        let unit = self.builder.module.types.store_size(ty) as u32;
        let length = self.builder.resize(length, TypeId::I32, false);
        let rounds = self
            .builder
            .binary_int(BinaryOp::LShr, length, unit.ilog2().into());
        self.delayed = None;
        self.repeat(rounds, &mut |transfer, mut round| {
            if let Some(backwards) = backwards {
                let last = transfer.builder.binary_int(BinaryOp::Sub, rounds, 1);
                let mirrored = transfer.builder.binary(BinaryOp::Sub, last, round);
                round = transfer.builder.select(backwards, mirrored, round);
            }
            let ends = transfer.stepped(ends, round, unit);
            transfer.move_leaf(
                &mut Window {
                    ends,
                    done: 0,
                    end: unit.into(),
                },
                ty,
                0,
            )
        })
    }

    fn moved(&mut self, ends: Ends, bytes: u32) -> Ends {
        ends.map(&mut |place| place.plus(self.builder, bytes))
    }

    fn stepped(&mut self, ends: Ends, round: Value, stride: u32) -> Ends {
        ends.map(&mut |place| Place {
            pointer: step(self.builder, place.pointer, round, stride),
            align: place.align.min(Align::of(stride.into())),
            ..place
        })
    }

    /// A loop that gives `round` each number below `rounds`.
    fn repeat(
        &mut self,
        rounds: Value,
        round: &mut dyn FnMut(&mut Self, Value) -> Result<()>,
    ) -> Result<()> {
        if let Position::Before(next) = self.builder.position {
            self.builder.position = self
                .builder
                .body
                .block_of(next)
                .map_or(self.builder.position, Position::End);
            self.rest = self.builder.body.split_before(next);
        }
        let Position::End(before) = self.builder.position else {
            return Ok(());
        };
        let top = self.builder.body.add_block_after(before);
        let after = self.builder.body.add_block_after(top);
        if self
            .builder
            .module
            .as_int(rounds)
            .is_some_and(|rounds| rounds > 0)
        {
            self.builder.branch(top);
        } else {
            let is_empty = self.builder.icmp_int(IntPredicate::Eq, rounds, 0);
            self.builder.branch_if(is_empty, after, top);
        }
        let counter = self.builder.at(Position::End(top)).phi(top, TypeId::I32);
        round(self, counter.into())?;

        let next = self.builder.binary_int(BinaryOp::Add, counter.into(), 1);
        let is_done = self.builder.icmp(IntPredicate::Eq, next, rounds);
        let latch = self.builder.branch_if(is_done, after, top);
        let (zero, bottom) = (
            self.builder.i32(0),
            self.builder.body.block_of(latch).unwrap_or(top),
        );
        self.builder
            .body
            .set_operands(counter, &[zero, before.into(), next, bottom.into()]);
        self.builder.position = Position::End(after);
        Ok(())
    }
}

impl Ends {
    fn map(self, change: &mut dyn FnMut(Place) -> Place) -> Ends {
        let source = if let Source::Memory(source) = self.source {
            Source::Memory(change(source))
        } else {
            self.source
        };
        Ends {
            target: change(self.target),
            source,
        }
    }
}

/// The scalar that has `byte` in each of its bytes.
fn splat(builder: &mut Builder, byte: Value, ty: TypeId) -> Value {
    const ONES: u64 = u64::MAX / 255;
    let Some(bits) = builder.module.types.scalar_bits(ty) else {
        return builder.zero(ty);
    };
    if bits > 64 {
        let value = splat(builder, byte, TypeId::I32);
        let pieces: Vec<Piece> = (0..bits.into())
            .step_by(32)
            .map(|start| Piece { start, value })
            .collect();
        return read_bits(builder, &pieces, 0, ty);
    }
    if let Some(byte) = builder.module.as_int(byte) {
        return builder.int(ty, byte * ONES);
    }
    let int = builder.module.types.int(bits);
    let wide = builder.resize(byte, int, false);
    let repeated = builder.binary_int(BinaryOp::Mul, wide, ONES);
    reinterpret(builder, repeated, ty)
}
