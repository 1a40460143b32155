//! Cuts an access to a cbuffer or a raw or structured buffer into scalars that the buffer can move.

use super::Access;
use super::min_precision::USE_NATIVE;
use dxil::ResourceKind;
use dxil::analysis::address::{Offset, Term, gcd};
use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::leaves::{Leaf, leaves, put_together, take_apart};
use dxil::analysis::resources::Step;
use ir::*;
use source::{Code, Diagnostic, Result, fail};

/// A scalar of one, two, four or eight bytes.
struct Chunk {
    /// Where it is in the accessed value, in bytes.
    start: u32,
    /// Where it lies in the element or the buffer.
    offset: Offset,
    ty: TypeId,
}

/// What the buffer's own type has at some offset.
pub struct Located {
    pub offset: Offset,
    scalar: TypeId,
    /// The bytes from there to the end of the scalar; 0 in padding.
    room: u32,
}

impl Access<'_, '_> {
    pub fn load_chunks(&mut self, ty: TypeId) -> Result<Value> {
        if self.is_one_run(ty) {
            return Ok(self.read(&self.place.offset.clone(), ty));
        }
        let leaves = self.leaves(ty)?;
        self.check_precision(&leaves)?;
        let (chunks, mut pieces) = (self.cut(&leaves), Vec::new());
        for run in self.runs(&chunks) {
            let ty = self.run_type(run);
            let loaded = self.read(&run[0].offset, ty);
            let lanes = run.iter().zip(self.builder.lanes(loaded));
            pieces.extend(lanes.map(|(chunk, value)| Piece {
                start: u64::from(chunk.start) * 8,
                value,
            }));
        }
        Ok(self.join_pieces(&pieces, 0, &leaves, ty))
    }

    pub fn store_chunks(&mut self, value: Value) -> Result<()> {
        let ty = self.builder.type_of(value);
        if self.is_one_run(ty) {
            self.write(&self.place.offset.clone(), value);
            return Ok(());
        }
        let leaves = self.leaves(ty)?;
        self.check_precision(&leaves)?;
        let (pieces, chunks) = (self.split_in_pieces(value, 0, &leaves), self.cut(&leaves));
        for run in self.runs(&chunks) {
            let lanes: Values = run
                .iter()
                .map(|chunk| read_bits(self.builder, &pieces, u64::from(chunk.start) * 8, chunk.ty))
                .collect();
            let ty = self.run_type(run);
            let value = self.builder.compose(ty, &lanes);
            self.write(&run[0].offset, value);
        }
        Ok(())
    }

    /// The common case: up to four whole words that lie as they are addressed.
    fn is_one_run(&self, ty: TypeId) -> bool {
        let types = &self.builder.module.types;
        matches!(types.scalar(ty), TypeId::I32 | TypeId::FLOAT)
            && types.lanes(ty) <= Some(4)
            && self.place.offset.constant % 4 == 0
            && self.is_aligned(&self.place.offset, 0, 4)
            && self.stays_in_element(&self.place.offset, types.store_size(ty) as u32)
            && !self.is_volatile
            && !self.contents.is_rearranged()
    }

    /// One operation cannot reach past the end of a structured buffer's element.
    fn stays_in_element(&self, offset: &Offset, bytes: u32) -> bool {
        let Some(stride) = self.stride() else {
            return true;
        };
        // Each operation has its own address, and an aligned word lies in one element wherever that
        // is.
        if offset.as_constant().is_none() && (!self.may_leave_element || bytes <= 4) {
            return true;
        }
        let period = i64::from(gcd(
            offset.stride(self.builder.module, self.builder.body),
            stride as u32,
        ));
        i64::from(offset.constant).rem_euclid(period) + i64::from(bytes) <= period
    }

    pub fn leaves(&mut self, ty: TypeId) -> Result<Vec<Leaf>> {
        let (module, span) = (&*self.builder.module, self.builder.span);
        let leaves = leaves(module, ty, span)?;
        let is_storable = |ty| {
            module.types.store_size(ty) <= 8 && !matches!(module.types[ty], Type::Target { .. })
        };
        match leaves.iter().all(|leaf| is_storable(leaf.ty)) {
            true => Ok(leaves),
            false => fail(
                Code::Resource,
                span,
                "a resource can hold only numbers of up to 64 bits",
            ),
        }
    }

    /// The data layout gives a `half` 16 bits, and Direct3D gives a minimum-precision one 32.
    fn check_precision(&self, leaves: &[Leaf]) -> Result<()> {
        if self.has_native_16_bit || leaves.iter().all(|leaf| leaf.ty != TypeId::HALF) {
            return Ok(());
        }
        let message = "this `half` has minimum precision, so it has no 16 bits that a pointer into a buffer can reach";
        let help = format!("access a `float` and convert it, or {USE_NATIVE}");
        Err(Diagnostic::error(Code::Resource, message)
            .at(self.builder.span)
            .help(help)
            .into())
    }

    /// A leaf as one number: a vector of bits counts as an integer.
    fn number_type(&mut self, leaf: TypeId) -> TypeId {
        let types = &mut self.builder.module.types;
        let bits = types.lanes(leaf).zip(types.scalar_bits(types.scalar(leaf)));
        bits.map_or(leaf, |(lanes, bits)| types.int(lanes * bits))
    }

    /// The leaves of a value that starts at byte `start`.
    pub fn split_in_pieces(&mut self, value: Value, start: u32, leaves: &[Leaf]) -> Vec<Piece> {
        let mut parts = Vec::new();
        take_apart(self.builder, value, &mut parts);
        let piece = |(leaf, part): (&Leaf, Value)| {
            let number = self.number_type(leaf.ty);
            let start = (u64::from(start) + u64::from(leaf.offset)) * 8;
            Piece {
                start,
                value: self.builder.cast(CastOp::Bitcast, part, number),
            }
        };
        leaves.iter().zip(parts).map(piece).collect()
    }

    /// The value that starts at byte `start`.
    pub fn join_pieces(
        &mut self,
        pieces: &[Piece],
        start: u32,
        leaves: &[Leaf],
        ty: TypeId,
    ) -> Value {
        let part = |leaf: &Leaf| {
            let number = self.number_type(leaf.ty);
            let bits = read_bits(
                self.builder,
                pieces,
                (u64::from(start) + u64::from(leaf.offset)) * 8,
                number,
            );
            self.builder.cast(CastOp::Bitcast, bits, leaf.ty)
        };
        let parts: Vec<_> = leaves.iter().map(part).collect();
        put_together(self.builder, ty, &mut parts.into_iter())
    }

    fn cut(&mut self, leaves: &[Leaf]) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        for leaf in leaves {
            let (size, mut done) = (self.builder.module.types.store_size(leaf.ty) as u32, 0);
            while done < size {
                let start = leaf.offset.wrapping_add(done);
                let Located {
                    offset,
                    scalar,
                    room,
                } = self.locate(self.place.offset.plus(start as i32));
                let left = if self.contents.is_rearranged() {
                    room.min(size - done)
                } else {
                    size - done
                };
                // An `i64` that copies two words should not cost the shader 64-bit buffer
                // operations.
                let is_wide = leaf.ty == TypeId::DOUBLE
                    || matches!(scalar, TypeId::I64 | TypeId::DOUBLE)
                    || self.kind() == ResourceKind::RawBuffer;
                let widest = if is_wide && !self.is_volatile { 8 } else { 4 };
                let fits = |&bytes: &u32| {
                    bytes <= left.min(widest)
                        && self.is_aligned(&offset, start, bytes)
                        && self.stays_in_element(&offset, bytes)
                };
                let bytes = [8, 4, 2, 1].into_iter().find(fits);
                if let Some(bytes) = bytes {
                    let is_whole = bytes == size && leaf.ty.is_float();
                    chunks.push(Chunk {
                        start,
                        offset,
                        ty: if is_whole {
                            leaf.ty
                        } else {
                            self.builder.module.types.int(bytes * 8)
                        },
                    });
                }
                done += bytes.unwrap_or(1);
            }
        }
        chunks
    }

    /// Whether a scalar of `bytes` can be moved at `offset`, which is `start` bytes into the
    /// access.
    fn is_aligned(&self, offset: &Offset, start: u32, bytes: u32) -> bool {
        let unit = if self.kind() == ResourceKind::CBuffer {
            bytes
        } else {
            bytes.min(4)
        };
        if offset
            .stride(self.builder.module, self.builder.body)
            .is_multiple_of(unit)
        {
            return offset.constant % unit as i32 == 0;
        }
        self.alignment
            .is_none_or(|alignment| gcd(alignment, start).is_multiple_of(unit))
    }

    /// Groups of up to four neighbours of one type.
    fn runs<'c>(&self, chunks: &'c [Chunk]) -> Vec<&'c [Chunk]> {
        let continues = |a: &Chunk, b: &Chunk| {
            let size = self.builder.module.types.store_size(a.ty);
            a.ty == b.ty
                && self.can_move(a.ty)
                && a.offset.plus(size as i32) == b.offset
                && self.stays_in_element(&a.offset, size as u32 * 2)
                && !self.is_volatile
        };
        chunks
            .chunk_by(continues)
            .flat_map(|run| run.chunks(4))
            .collect()
    }

    fn run_type(&mut self, run: &[Chunk]) -> TypeId {
        if run.len() == 1 {
            run[0].ty
        } else {
            self.builder
                .module
                .types
                .vector(run[0].ty, run.len() as u32)
        }
    }

    /// Follows an offset as it is addressed down the buffer's type, to where it lies.
    pub fn locate(&mut self, mut rest: Offset) -> Located {
        let (mut ty, mut offset) = (self.place.handle_type.contents, Offset::default());
        if let Some(member) = self.place.member {
            offset.add_term(self.builder.module, self.builder.body, self.place.index, 1);
            ty = member;
        }
        loop {
            ty = match self
                .contents
                .step(self.builder.module, ty, rest.constant.max(0) as u64)
            {
                Step::Field {
                    ty,
                    addressed,
                    placed,
                } => {
                    rest.constant = rest.constant.wrapping_sub(addressed as i32);
                    offset.constant = offset.constant.wrapping_add(placed as i32);
                    ty
                }
                Step::Element {
                    ty,
                    addressed: addressed @ 1..0x8000_0000,
                    placed,
                } => {
                    self.enter_element(&mut rest, &mut offset, ty, addressed as i32, placed as i32);
                    ty
                }
                _ => break,
            };
        }
        let types = &self.builder.module.types;
        let (scalar, inside) = (types.scalar(ty), rest.constant as u32);
        let is_inside = u64::from(inside) < types.store_size(ty) || !rest.terms.is_empty();
        let bytes = types
            .scalar_bits(scalar)
            .filter(|_| is_inside)
            .map(|bits| bits.div_ceil(8));
        offset.terms.extend(rest.terms);
        Located {
            offset: offset.plus(rest.constant),
            scalar,
            room: bytes.map_or(0, |bytes| bytes - inside % bytes),
        }
    }

    /// Moves the whole elements of `rest` to `offset`, where they are `placed` bytes apart.
    fn enter_element(
        &mut self,
        rest: &mut Offset,
        offset: &mut Offset,
        element: TypeId,
        addressed: i32,
        placed: i32,
    ) {
        let builder = &mut *self.builder;
        for term in std::mem::take(&mut rest.terms) {
            let alone = Offset {
                constant: 0,
                terms: [term].into_iter().collect(),
            };
            if term.scale % addressed == 0 {
                offset.terms.push(Term {
                    scale: (term.scale / addressed).wrapping_mul(placed),
                    ..term
                });
            } else if addressed != placed
                && alone
                    .stride(builder.module, builder.body)
                    .is_multiple_of(addressed as u32)
            {
                offset.terms.push(Term {
                    index: alone.emit(builder, addressed as u32),
                    scale: placed,
                });
            } else {
                rest.terms.push(term);
            }
        }
        // In a struct what is left indexes one of its arrays; in a scalar or vector it may count
        // any number of bytes.
        let is_number = builder
            .module
            .types
            .scalar_bits(builder.module.types.scalar(element))
            .is_some();
        if addressed != placed && is_number && !rest.terms.is_empty() {
            let bytes = std::mem::take(rest).emit(builder, 1);
            offset.terms.push(Term {
                index: builder.binary_int(BinaryOp::UDiv, bytes, addressed as u64),
                scale: placed,
            });
            rest.terms.push(Term {
                index: builder.binary_int(BinaryOp::URem, bytes, addressed as u64),
                scale: 1,
            });
        }
        offset.constant = offset
            .constant
            .wrapping_add(rest.constant.div_euclid(addressed).wrapping_mul(placed));
        rest.constant = rest.constant.rem_euclid(addressed);
    }
}
