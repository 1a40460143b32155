//! `!dx.counters`: how many instructions of each kind the program has, counted as DXC counts them.

use dxil::{GROUPSHARED_SPACE, OpFunctions};
use ir::{
    BinaryOp, Body, CastOp, ConstKind, Global, Linkage, MdId, Module, Op, Type, TypeId, Value,
};
use source::limits;
use strum::{EnumCount, IntoStaticStr, VariantArray};

/// In the order of their names, which is that of the node.
#[derive(Clone, Copy, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Counter {
    ArrayLocalBytes,
    ArrayLocalLdst,
    ArrayStaticBytes,
    ArrayStaticLdst,
    ArrayTgsmBytes,
    ArrayTgsmLdst,
    Atomic,
    Barrier,
    Branches,
    Fence,
    Floats,
    GsCut,
    GsEmit,
    Insts,
    Ints,
    SigLd,
    SigSt,
    TexBias,
    TexCmp,
    TexGrad,
    TexLoad,
    TexNorm,
    TexStore,
    Uints,
}

/// The node of each name and count. Zeros are left out.
pub fn counters(module: &mut Module) -> MdId {
    let counts = count(module);
    let mut operands = Vec::new();
    for (&counter, count) in Counter::VARIANTS.iter().zip(counts) {
        if count != 0 {
            let name: &str = counter.into();
            operands.extend([Some(module.md_string(name)), Some(module.md_i32(count))]);
        }
    }
    module.metadata.node(&operands)
}

fn count(module: &Module) -> [u32; Counter::COUNT] {
    let mut counts = [0_u32; Counter::COUNT];
    let mut add = |counter: Counter, amount: u64| {
        let count = &mut counts[counter as usize];
        *count = count.wrapping_add(amount as u32);
    };
    for (_, global) in module.live_globals() {
        if let Some((bytes, _)) = of_global(module, global) {
            add(bytes, module.types.size(global.ty));
        }
    }
    let operations = OpFunctions::of(module);
    for (_, body) in module.bodies() {
        for inst in body.insts() {
            add(Counter::Insts, 1);
            let op = body[inst].op;
            let counter = match op {
                Op::Alloca { allocated, .. } if is_array(module, allocated) => {
                    add(Counter::ArrayLocalBytes, module.types.size(allocated));
                    None
                }
                Op::Call { .. } => {
                    let operation = operations.op(module, body, inst);
                    for &counter in operation.map_or(&[][..], |op| of_operation(op as u32)) {
                        add(counter, 1);
                    }
                    None
                }
                Op::Load { .. } => of_access(module, body, body.operand(inst, 0)),
                Op::Store { .. } => of_access(module, body, body.operand(inst, 1)),
                Op::Br => (body.operands(inst).len() > 1).then_some(Counter::Branches),
                _ => of_instruction(op),
            };
            if let Some(counter) = counter {
                add(counter, 1);
            }
        }
    }
    counts
}

fn is_array(module: &Module, ty: TypeId) -> bool {
    matches!(module.types[ty], Type::Array { .. })
}

/// The counters of a global array's bytes, and of the accesses to it.
fn of_global(module: &Module, global: &Global) -> Option<(Counter, Counter)> {
    let is_static = !global.is_constant && global.header.linkage == Linkage::Internal;
    match global.space {
        _ if !is_array(module, global.ty) => None,
        GROUPSHARED_SPACE => Some((Counter::ArrayTgsmBytes, Counter::ArrayTgsmLdst)),
        0 if is_static => Some((Counter::ArrayStaticBytes, Counter::ArrayStaticLdst)),
        _ => None,
    }
}

/// The counter of a load or a store, if its address leads to an array.
fn of_access(module: &Module, body: &Body, mut address: Value) -> Option<Counter> {
    for _ in 0..limits::NESTING {
        address = match (body.definition(address), module.const_kind(address)) {
            (Some((Op::Alloca { allocated, .. }, _)), _) => {
                return is_array(module, allocated).then_some(Counter::ArrayLocalLdst);
            }
            (Some((Op::Gep { .. } | Op::Cast(_), operands)), _) => *operands.first()?,
            (_, Some(ConstKind::Expr { operands, .. })) => (*operands.first()?).into(),
            _ => break,
        };
    }
    let (_, accesses) = of_global(module, &module.globals[module.as_global(address)?])?;
    Some(accesses)
}

fn of_instruction(op: Op) -> Option<Counter> {
    use BinaryOp::{AShr, Add, Mul, SDiv, SRem, Sub};
    use CastOp::{FpExt, FpToSi, FpToUi, FpTrunc, SExt, SiToFp, Trunc, UiToFp, ZExt};
    Some(match op {
        Op::Binary(op) if op.is_float() => Counter::Floats,
        Op::Binary(Add | Sub | Mul | SDiv | SRem | AShr) => Counter::Ints,
        Op::Binary(_) | Op::Cast(ZExt) => Counter::Uints,
        Op::Cast(FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt) | Op::FCmp(_) => {
            Counter::Floats
        }
        Op::Cast(Trunc | SExt) | Op::ICmp(_) => Counter::Ints,
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } => Counter::Atomic,
        Op::Fence(_) => Counter::Fence,
        _ => return None,
    })
}

/// The counters of the DXIL operation with this opcode.
fn of_operation(opcode: u32) -> &'static [Counter] {
    match opcode {
        4 | 103 | 104 => &[Counter::SigLd],
        5 | 106 | 171 | 172 => &[Counter::SigSt],
        6..=29 | 35 | 36 | 47 | 54..=56 | 162 => &[Counter::Floats],
        37 | 38 | 41 | 48 | 51 | 163 => &[Counter::Ints],
        30..=34 | 39 | 40 | 42..=45 | 49 | 50 | 52 | 53 | 164 => &[Counter::Uints],
        60 | 62 | 73 | 223 => &[Counter::TexNorm],
        61 => &[Counter::TexBias],
        63 => &[Counter::TexGrad],
        // DXC 1.8 leaves out `SampleCmpGrad` and `SampleCmpBias`.
        64 | 65 | 74 | 224 => &[Counter::TexCmp],
        66 | 68 | 139 => &[Counter::TexLoad],
        67 | 69 | 140 | 174..=177 | 225 => &[Counter::TexStore],
        70 | 78 | 79 => &[Counter::Atomic],
        80 | 244..=246 => &[Counter::Barrier],
        97 => &[Counter::GsEmit],
        98 => &[Counter::GsCut],
        99 => &[Counter::GsEmit, Counter::GsCut],
        _ => &[],
    }
}
