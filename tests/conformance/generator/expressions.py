"""Each function makes one new value from those at hand, guarded so that it is defined."""

import math

from .builder import Builder, Value
from .types import I1, I32, Array, Float, Int, Struct, Type, Vector, members, scalar, shaped


def some(b: Builder, kind: type) -> Type:
    """A scalar or vector type of this kind, of those that the program uses."""
    tries = (b.module.some_type() for _ in range(8))
    return next((ty for ty in tries if isinstance(scalar(ty), kind)), kind(32))


def shift_amount(b: Builder, ty: Type) -> Value:
    bits = scalar(ty).bits
    return b.number(ty, b.random.randrange(bits)) if b.chance(0.5) else b.binary("urem", b.get(ty), bits)


def integer(b: Builder) -> Value:
    ty = some(b, Int)
    op = b.random.choice("add sub mul and or xor shl lshr ashr udiv urem sdiv srem".split())
    left = b.get(ty)
    if op in ("shl", "lshr", "ashr"):
        return b.binary(op, left, shift_amount(b, ty))
    right = b.get(ty)
    if op[1:] in ("div", "rem"):
        if scalar(ty) == I1:
            return b.binary("xor", left, right)
        is_bad = b.binary("icmp eq", right, 0)
        if op[0] == "s":
            lowest = b.binary("icmp eq", left, 1 << scalar(ty).bits - 1)
            is_bad = b.binary("or", is_bad, b.binary("and", lowest, b.binary("icmp eq", right, -1)))
        right = b.select(is_bad, b.number(ty, 1), right)
    return b.binary(op, left, right)


def flagged(b: Builder) -> Value:
    """Arithmetic whose promise not to overflow holds."""
    ty = some(b, Int)
    if scalar(ty).bits < 4:
        return b.make(ty, f"freeze {b.get(ty)}")
    small = scalar(ty).bits - (scalar(ty).bits - 1) // 2
    op, shift = b.random.choice((("add nuw nsw", "lshr"), ("mul nuw nsw", "lshr"), ("sub nsw", "ashr"), ("mul nsw", "ashr")))
    return b.binary(op, b.binary(shift, b.get(ty), small), b.binary(shift, b.get(ty), small))


def unseen_poison(b: Builder) -> Value:
    """A value that might have been poison or undefined, and is not."""
    ty = some(b, Int)
    match b.random.randrange(4):
        case 0:
            frozen = b.make(ty, f"freeze {ty} {b.random.choice(('poison', 'undef'))}")
            return b.binary("xor", b.binary("xor", frozen, b.get(ty)), frozen)
        case 1:
            amount = b.get(ty)
            shifted = b.binary(b.random.choice(("shl", "lshr", "ashr")), b.get(ty), amount)
            return b.select(b.binary("icmp ult", amount, scalar(ty).bits), shifted, b.get(ty))
        case 2:
            index, vector = b.get(I32), b.get(Vector(scalar(ty), 3))
            lane = b.make(scalar(ty), f"extractelement {vector}, {index}")
            return b.select(b.binary("icmp ult", index, 3), lane, b.get(scalar(ty)))
    is_taken = condition(b)
    return b.select(is_taken, b.select(is_taken, b.get(ty), Value(ty, "poison")), b.get(ty))


def integer_intrinsic(b: Builder) -> Value:
    ty = some(b, Int)
    bits, x, y = scalar(ty).bits, b.get(ty), b.get(ty)
    match b.random.choice("pair pair one flag funnel overflow compare shift".split()):
        case "one":
            return b.intrinsic(ty, b.random.choice(["ctpop", "bitreverse"] + ["bswap"] * (bits % 16 == 0)), [ty], x)
        case "flag":
            return b.intrinsic(ty, b.random.choice(("abs", "ctlz", "cttz")), [ty], x, b.number(I1, 0))
        case "funnel":
            return b.intrinsic(ty, b.random.choice(("fshl", "fshr")), [ty], x, b.random.choice((x, y)), b.get(ty))
        case "overflow" if bits > 1:
            name = b.random.choice("su") + b.random.choice(("add", "sub", "mul")) + ".with.overflow"
            return b.intrinsic(Struct((ty, shaped(ty, I1))), name, [ty], x, y)
        case "compare" if ty == scalar(ty) and bits > 1:
            result = Int(b.random.choice((2, 8, 32)))
            return b.intrinsic(result, b.random.choice(("scmp", "ucmp")), [result, ty], x, y)
        case "shift" if bits > 1:
            return b.intrinsic(ty, b.random.choice(("ushl.sat", "sshl.sat")), [ty], x, shift_amount(b, ty))
    return b.intrinsic(ty, b.random.choice("smin smax umin umax uadd.sat usub.sat sadd.sat ssub.sat".split()), [ty], x, y)


def floating(b: Builder) -> Value:
    ty = some(b, Float)
    if b.chance(0.1):
        return b.make(ty, f"fneg {b.get(ty)}")
    return b.binary(b.random.choice(("fadd", "fsub", "fmul", "fdiv")), b.get(ty), b.get(ty))


def float_intrinsic(b: Builder) -> Value:
    ty = some(b, Float)
    # DXIL has no rounding or root of a double.
    narrow = "sqrt floor ceil trunc roundeven rint round".split() if scalar(ty).bits < 64 else []
    name = b.random.choice(["fabs", "copysign", "minnum", "maxnum", "minimum", "maximum", "is.fpclass", *narrow])
    if name == "is.fpclass":
        # Both kinds of NaN, or neither.
        classes = b.random.getrandbits(8) << 2 | b.random.choice((0, 3))
        return b.intrinsic(shaped(ty, I1), name, [ty], b.get(ty), b.number(I32, classes))
    if name.endswith("mum"):
        return b.intrinsic(ty, name, [ty], b.get(ty), b.get(ty))
    if name == "copysign":
        return b.intrinsic(ty, name, [ty], b.get(ty), b.without_nan(b.get(ty)))
    if name.endswith("num"):
        # Either zero may be chosen; the sum is +0 for both.
        chosen = b.intrinsic(ty, name, [ty], b.without_nan(b.get(ty)), b.without_nan(b.get(ty)))
        return b.binary("fadd", chosen, b.number(ty, 0))
    return b.intrinsic(ty, name, [ty], b.get(ty))


def comparison(b: Builder, ty: Type | None = None) -> Value:
    ty = ty or b.module.some_type()
    if isinstance(scalar(ty), Float):
        op = "fcmp " + b.random.choice("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split())
    else:
        op = "icmp " + b.random.choice("eq ne ugt uge ult ule sgt sge slt sle".split())
    return b.binary(op, b.get(ty), b.get(ty))


def condition(b: Builder) -> Value:
    return b.get(I1) if b.chance(0.3) else comparison(b, b.random.choice(b.module.scalars))


def selection(b: Builder) -> Value:
    then = b.existing(b.module.may_merge) or b.get(I32)
    is_by_lane = isinstance(then.ty, Vector) and b.chance(0.7)
    return b.select(comparison(b, then.ty) if is_by_lane else condition(b), then, b.get(then.ty))


def conversion(b: Builder) -> Value:
    ty = b.module.some_type()
    return b.convert(b.get(ty), shaped(ty, b.random.choice(b.module.scalars)))


def bitcast(b: Builder) -> Value:
    ty = b.module.some_type()
    bits = scalar(ty).bits * max(len(members(ty)), 1)
    elements = [element for element in b.module.scalars if bits % element.bits == 0 and bits // element.bits <= 16]
    # LLVM 19 and 21 fold a bitcast wrongly if neither lane width is a multiple of the other.
    elements = [element for element in elements if math.gcd(element.bits, scalar(ty).bits) in (element.bits, scalar(ty).bits)]
    targets = [Vector(element, bits // element.bits) for element in elements if "vectors" in b.module.features]
    targets += [element for element in elements if element.bits == bits] + [Int(bits)] * (bits <= 64)
    return b.cast("bitcast", b.without_nan(b.get(ty)), b.random.choice(targets or [ty]))


def lanes(b: Builder) -> Value:
    ty = Vector(b.random.choice(b.module.scalars), b.random.randint(2, 4))
    vector = b.existing(lambda other: isinstance(other, Vector)) or b.get(ty)
    ty = vector.ty
    match b.random.choice("extract insert shuffle reduce".split()):
        case "extract":
            return b.make(ty.element, f"extractelement {vector}, {b.index(ty.count)}")
        case "insert":
            return b.make(ty, f"insertelement {vector}, {b.get(ty.element)}, {b.index(ty.count)}")
        case "reduce" if isinstance(ty.element, Int) and "intrinsics" in b.module.features:
            name = b.random.choice("add mul and or xor smin smax umin umax".split())
            return b.intrinsic(ty.element, f"vector.reduce.{name}", [ty], vector)
        case "reduce" if "intrinsics" in b.module.features:
            name = b.random.choice(("fadd", "fmul"))
            return b.intrinsic(ty.element, f"vector.reduce.{name}", [ty], b.get(ty.element), vector)
    count = b.random.randint(1, 4)
    mask = ", ".join(f"i32 {b.random.randrange(2 * ty.count)}" for _ in range(count))
    return b.make(Vector(ty.element, count), f"shufflevector {vector}, {b.get(ty)}, <{count} x i32> <{mask}>")


def aggregate(b: Builder) -> Value:
    value = b.existing(lambda ty: isinstance(ty, Array | Struct)) or b.get(b.module.some_aggregate(b.module.some_type))
    index = b.random.randrange(len(members(value.ty)))
    return b.member(value, index) if b.chance(0.5) else b.with_member(value, index, b.get(members(value.ty)[index]))
