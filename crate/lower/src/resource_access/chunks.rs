//! Cuts an access to a cbuffer or a raw or structured buffer into scalars that the buffer can move.

use dxil::ResourceKind;
use dxil::analysis::address::{Offset, gcd};
use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::leaves::Leaf;
use ir::{TypeId, Value, Values};
use source::Result;

use super::access::Access;
use super::locate::Located;
use super::min_precision::USE_NATIVE;

/// The most scalars that one buffer operation moves.
const RUN_LENGTH: usize = 4;

/// A scalar of one, two, four or eight bytes.
struct Chunk {
    /// Where it is in the accessed value, in bits.
    first_bit: u64,
    /// Where it lies in the element or the buffer.
    offset: Offset,
    ty: TypeId,
}

impl Access<'_, '_> {
    pub fn load_chunks(&mut self, ty: TypeId) -> Result<Value> {
        if self.is_one_run(ty) {
            return Ok(self.read(&self.place.offset.clone(), ty));
        }
        let leaves = self.leaves(ty)?;
        self.check_precision(&leaves)?;
        let chunks = self.cut(&leaves);
        let mut pieces = Vec::new();
        for run in self.runs(&chunks) {
            let run_type = self.run_type(run);
            let loaded = self.read(&run[0].offset, run_type);
            for (chunk, value) in run.iter().zip(self.builder.lanes(loaded)) {
                pieces.push(Piece {
                    start: chunk.first_bit,
                    value,
                });
            }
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
        let pieces = self.split_in_pieces(value, 0, &leaves);
        let chunks = self.cut(&leaves);
        for run in self.runs(&chunks) {
            let lanes: Values = run
                .iter()
                .map(|chunk| read_bits(self.builder, &pieces, chunk.first_bit, chunk.ty))
                .collect();
            let run_type = self.run_type(run);
            let value = self.builder.compose(run_type, &lanes);
            self.write(&run[0].offset, value);
        }
        Ok(())
    }

    /// Whether a `ty` is up to four whole words that lie as they are addressed. Such a value moves
    /// as it is, with no instructions to take it apart.
    fn is_one_run(&self, ty: TypeId) -> bool {
        let types = self.types();
        let offset = &self.place.offset;
        matches!(types.scalar(ty), TypeId::I32 | TypeId::FLOAT)
            && types.lanes(ty).unwrap_or(1) as usize <= RUN_LENGTH
            && offset.constant % 4 == 0
            && self.is_aligned(offset, 0, 4)
            && self.stays_in_element(offset, types.store_size(ty) as u32)
            && !self.is_volatile
            && !self.contents.is_rearranged()
    }

    /// One operation cannot reach past the end of a structured buffer's element.
    fn stays_in_element(&self, offset: &Offset, bytes: u32) -> bool {
        let Some(element_size) = self.stride() else {
            return true;
        };
        // Each operation has its own address, and an aligned word lies in one element wherever that
        // is.
        if offset.as_constant().is_none() && (!self.may_leave_element() || bytes <= 4) {
            return true;
        }
        let step = offset.stride(self.builder.module, self.builder.body);
        let period = i64::from(gcd(step, element_size as u32));
        i64::from(offset.constant).rem_euclid(period) + i64::from(bytes) <= period
    }

    /// The data layout gives a `half` 16 bits, and Direct3D gives a minimum-precision one 32.
    fn check_precision(&self, leaves: &[Leaf]) -> Result<()> {
        if self.has_native_16_bit || leaves.iter().all(|leaf| leaf.ty != TypeId::HALF) {
            return Ok(());
        }
        let message = "this `half` has minimum precision, \
                       so it has no 16 bits that a pointer into a buffer can reach";
        let help = format!("access a `float` and convert it, or {USE_NATIVE}");
        self.refuse(message, &help)
    }

    fn cut(&mut self, leaves: &[Leaf]) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        for leaf in leaves {
            let size = self.types().store_size(leaf.ty) as u32;
            let mut done = 0;
            while done < size {
                let start = leaf.offset.wrapping_add(done);
                let located = self.locate(self.place.offset.plus(start as i32));
                let Some(bytes) = self.chunk_size(leaf, &located, start, size - done) else {
                    // The byte is padding, which has no place in the buffer.
                    done += 1;
                    continue;
                };
                let ty = if bytes == size && leaf.ty.is_float() {
                    leaf.ty
                } else {
                    self.builder.module.types.int(bytes * 8)
                };
                chunks.push(Chunk {
                    first_bit: u64::from(start) * 8,
                    offset: located.offset,
                    ty,
                });
                done += bytes;
            }
        }
        chunks
    }

    /// The size of the widest chunk of `leaf`, up to `limit`, that starts `start` bytes into the
    /// access.
    fn chunk_size(
        &self,
        leaf: &Leaf,
        located: &Located,
        start: u32,
        mut limit: u32,
    ) -> Option<u32> {
        if self.contents.is_rearranged() {
            limit = limit.min(located.bytes_left);
        }
        // An `i64` that copies two words should not cost the shader 64-bit buffer operations.
        let is_wide = leaf.ty == TypeId::DOUBLE
            || (leaf.ty == TypeId::I64 && self.has_true_i64())
            || matches!(located.scalar, TypeId::I64 | TypeId::DOUBLE)
            || self.kind() == ResourceKind::RawBuffer;
        if !is_wide || self.is_volatile {
            limit = limit.min(4);
        }
        [8, 4, 2, 1].into_iter().find(|&bytes| {
            bytes <= limit
                && self.is_aligned(&located.offset, start, bytes)
                && self.stays_in_element(&located.offset, bytes)
        })
    }

    /// Whether a scalar of `bytes` can be moved at `offset`, which is `start` bytes into the
    /// access.
    fn is_aligned(&self, offset: &Offset, start: u32, bytes: u32) -> bool {
        let unit = if self.kind().has_rows() {
            bytes
        } else {
            bytes.min(4)
        };
        if self.steps_by(offset, unit) && !self.keeps_address() {
            return offset.constant % unit as i32 == 0;
        }
        self.alignment
            .is_none_or(|alignment| gcd(alignment, start).is_multiple_of(unit))
    }

    /// Groups the chunks into runs: neighbours of one type that one operation moves.
    fn runs<'c>(&self, chunks: &'c [Chunk]) -> Vec<&'c [Chunk]> {
        let continues = |first: &Chunk, second: &Chunk| {
            let size = self.types().store_size(first.ty);
            first.ty == second.ty
                && self.can_move(first.ty)
                && first.offset.plus(size as i32) == second.offset
                && self.stays_in_element(&first.offset, size as u32 * 2)
                && !self.is_volatile
        };
        chunks
            .chunk_by(continues)
            .flat_map(|run| run.chunks(RUN_LENGTH))
            .collect()
    }

    fn run_type(&mut self, run: &[Chunk]) -> TypeId {
        let types = &mut self.builder.module.types;
        match run {
            [only] => only.ty,
            _ => types.vector(run[0].ty, run.len() as u32),
        }
    }
}
