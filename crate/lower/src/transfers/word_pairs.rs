//! An `i64` that only carries bytes from loads to stores becomes two words.
//!
//! LLVM's optimizer moves any struct of 8 bytes so, and takes its fields out with shifts. Left as
//! it is, the shader would demand 64-bit integers of the device, though its source has none.
//!
//! ```text
//! %pair = load i64, ptr %p                  %pair = load <2 x i32>, ptr %p
//! %first = trunc i64 %pair to i32      =>   %first = extractelement <2 x i32> %pair, i32 0
//! ```

use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::leaves::leaf_at;
use ir::{
    AttachmentsId, BinaryOp, Builder, CastOp, InstId, Op, Opcodes, SecondaryMap, TypeId, Value,
};
use opt::memory::access::{Place, accessed_type};
use source::Result;

use super::pointee::Pointee;

pub fn split_carriers(builder: &mut Builder, intrinsics: &Intrinsics) -> Result<()> {
    for web in find_webs(builder) {
        if web
            .iter()
            .all(|&inst| only_carries(builder, intrinsics, inst))
        {
            split(builder, &web);
            builder.check_growth()?;
        }
    }
    Ok(())
}

/// The groups of instructions that `i64` values connect with a load or a store, each in the order
/// of the text.
fn find_webs(builder: &Builder) -> Vec<Vec<InstId>> {
    let body = &*builder.body;
    let mut web_of: SecondaryMap<InstId, Option<usize>> = SecondaryMap::new();
    let mut webs = Vec::new();
    for access in body.insts_of(Opcodes::LOAD | Opcodes::STORE) {
        if accessed_type(builder, access) != TypeId::I64 || web_of[access].is_some() {
            continue;
        }
        let mut worklist = vec![access];
        while let Some(inst) = worklist.pop() {
            if web_of[inst].is_some() {
                continue;
            }
            web_of[inst] = Some(webs.len());
            if body[inst].ty == TypeId::I64 {
                worklist.extend(body.users(inst));
            }
            for operand in body.operands(inst) {
                if let Some(input) = operand.as_inst()
                    && body[input].ty == TypeId::I64
                {
                    worklist.push(input);
                }
            }
        }
        webs.push(Vec::new());
    }
    for inst in body.insts() {
        if let Some(web) = web_of[inst] {
            webs[web].push(inst);
        }
    }
    webs
}

/// Whether an instruction moves bits without arithmetic, in memory that is not declared as `i64`.
fn only_carries(builder: &mut Builder, intrinsics: &Intrinsics, inst: InstId) -> bool {
    let Builder { module, body, .. } = &*builder;
    let operands = body.operands(inst);
    let is_splittable = |&operand: &Value| {
        builder.type_of(operand) != TypeId::I64
            || operand.as_inst().is_some()
            || module.as_int(operand).is_some()
            || module.is_undefined(operand)
    };
    if !operands.iter().all(is_splittable) {
        return false;
    }
    let fits_word = |ty| module.types.int_bits(ty).is_some_and(|bits| bits <= 32);
    let is_vector = |ty| module.types.lanes(ty).is_some();
    match body[inst].op {
        Op::Phi
        | Op::Select
        | Op::Freeze
        | Op::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) => true,
        Op::Binary(BinaryOp::Shl | BinaryOp::LShr) => {
            module.as_int(operands[1]).is_some_and(|bits| bits < 64)
        }
        Op::Cast(CastOp::Trunc) => fits_word(body[inst].ty),
        Op::Cast(CastOp::ZExt) => fits_word(builder.type_of(operands[0])),
        Op::Cast(CastOp::Bitcast) => {
            is_vector(body[inst].ty) || is_vector(builder.type_of(operands[0]))
        }
        Op::Load { atomic: None, .. } | Op::Store { atomic: None, .. } => {
            let Some(place) = Place::of(builder, inst) else {
                return false;
            };
            let pointee = Pointee::of(builder, intrinsics, place.pointer, 8);
            leaf_at(builder.module, pointee.ty, pointee.offset as u64) != Some(TypeId::I64)
        }
        _ => false,
    }
}

fn split(builder: &mut Builder, web: &[InstId]) {
    let pair = builder.module.types.vector(TypeId::I32, 2);
    // All types change first, so that the rest can be done in any order.
    for &inst in web {
        retype(builder, inst, pair);
    }
    for &inst in web {
        builder.before(inst);
        let operands = builder.body.operand_list(inst);
        for (index, &operand) in operands.iter().enumerate() {
            if builder.type_of(operand) == TypeId::I64 {
                let words = constant_words(builder, operand, pair);
                builder.body.set_operand(inst, index, words);
            }
        }
        let input = builder.body.operand(inst, 0);
        let ty = builder.body[inst].ty;
        let result = match builder.body[inst].op {
            Op::Binary(op @ (BinaryOp::Shl | BinaryOp::LShr)) => {
                let bits = builder.module.as_int(operands[1]).unwrap_or(0);
                shift(builder, op, input, bits)
            }
            Op::Cast(CastOp::Trunc) => {
                let low = builder.extract(input, 0);
                builder.resize(low, ty, false)
            }
            Op::Cast(CastOp::ZExt) => {
                let words = [builder.resize(input, TypeId::I32, false), builder.i32(0)];
                builder.compose(pair, &words)
            }
            _ => continue,
        };
        builder.replace(inst, result);
    }
}

fn retype(builder: &mut Builder, inst: InstId, pair: TypeId) {
    let mut new = builder.body[inst];
    // An access that states no alignment has that of its type, which is about to change.
    if let Op::Load { align, .. } | Op::Store { align, .. } = &mut new.op
        && let Some(place) = Place::of(builder, inst)
    {
        *align = place.align;
    }
    if new.ty == TypeId::I64 {
        new.ty = pair;
    }
    new.attachments = AttachmentsId::NONE;
    builder.body.rewrite(inst, &new);
}

fn constant_words(builder: &mut Builder, constant: Value, pair: TypeId) -> Value {
    let Some(bits) = builder.module.as_int(constant) else {
        return builder.undef(pair);
    };
    let words = [bits, bits >> 32].map(|word| builder.i32(word as u32));
    builder.compose(pair, &words)
}

/// `shl` or `lshr` of the 64 bits in `words`.
fn shift(builder: &mut Builder, op: BinaryOp, words: Value, bits: u64) -> Value {
    // Bits leave the word `from` and enter the word `to`.
    let (from, to, opposite) = if op == BinaryOp::Shl {
        (0, 1, BinaryOp::LShr)
    } else {
        (1, 0, BinaryOp::Shl)
    };
    let old = builder.lanes(words);
    let mut new = [builder.i32(0); 2];
    if bits >= 32 {
        new[to] = builder.binary_int(op, old[from], bits - 32);
    } else {
        new = [old[0], old[1]].map(|word| builder.binary_int(op, word, bits));
        if bits > 0 {
            let crossing = builder.binary_int(opposite, old[from], 32 - bits);
            new[to] = builder.binary(BinaryOp::Or, new[to], crossing);
        }
    }
    builder.compose(builder.type_of(words), &new)
}
