"""Calls of the intrinsics whose results are exact."""

from collections.abc import Callable

from .context import Context
from .types import BOOL, DOUBLE, FLOAT, INT, UINT, Numeric
from .values import Range, Value, factor_range, full_range, narrowed, result, stored, term_range

Maker = Callable[[Numeric], Value]


def factor(make: Maker, type: Numeric) -> Value:
    made = make(type)
    return made if type.scalar.is_unsigned else narrowed(made, factor_range(type.scalar))


def extremum(context: Context, type: Numeric, make: Maker) -> Value | None:
    if type.scalar == BOOL:
        return None
    a, b = make(type), make(context.pick([type, type.shaped()]))
    if context.chance(0.7):
        return result(f"{context.pick(['min', 'max'])}({a}, {b})", type, a.range | b.range)
    return result(f"clamp({a}, min({b}, 3), 9)", type, a.range | b.range | Range(9))


def magnitude(_context: Context, type: Numeric, make: Maker) -> Value | None:
    if type.scalar == BOOL or type.scalar.is_unsigned:
        return None
    operand = narrowed(make(type), term_range(type.scalar))
    return result(f"abs({operand})", type, operand.range)


def rounding(context: Context, type: Numeric, make: Maker) -> Value | None:
    if not type.scalar.is_float or type.scalar == DOUBLE:
        return None
    operand = make(type)
    # DXC folds `frac` of a negative constant in a matrix wrongly.
    name = context.pick(["floor", "ceil", "trunc", "round", "saturate"] + ["frac"] * (not type.is_matrix))
    return result(f"{name}({operand})", type, operand.range)


def blend(context: Context, type: Numeric, make: Maker) -> Value | None:
    if not type.scalar.is_float or type.scalar == DOUBLE:
        return None
    a, b, weight = (factor(make, type) for _ in range(3))
    if context.chance(0.4):
        return result(f"step({a}, {b})", type, Range(1))
    return result(f"lerp({a}, {b}, {weight})", type, a.range + (a.range + b.range) * weight.range)


def multiply_add(_context: Context, type: Numeric, make: Maker) -> Value | None:
    if type.scalar == BOOL:
        return None
    a, b, c = (factor(make, type) for _ in range(3))
    return result(f"mad({a}, {b}, {c})", type, a.range * b.range + c.range)


def product(context: Context, type: Numeric, make: Maker) -> Value | None:
    if type.scalar in (BOOL, DOUBLE) or type.shape == (1,):
        return None
    inner = context.between(2, 4)
    name = "mul"
    if type.is_matrix:
        shapes = (type.shape[0], inner), (inner, type.shape[1])
    elif type.shape:
        shapes = context.pick([((inner,), (inner, type.lanes)), ((type.lanes, inner), (inner,)), ((), type.shape)])
    else:
        name, shapes = context.pick(["dot", "mul"]), ((inner,), (inner,))
    a, b = (factor(make, type.shaped(*shape)) for shape in shapes)
    return result(f"{name}({a}, {b})", type, a.range * b.range * Range(inner))


def geometry(_context: Context, type: Numeric, make: Maker) -> Value | None:
    if type.scalar != FLOAT or type.shape not in ((), (3,)):
        return None
    if type.shape:
        a, b = factor(make, type), factor(make, type)
        return result(f"cross({a}, {b})", type, a.range * b.range * Range(2))
    matrix = factor(make, type.shaped(2, 2))
    return result(f"determinant({matrix})", type, matrix.range * matrix.range * Range(2))


def transpose(_context: Context, type: Numeric, make: Maker) -> Value | None:
    if not type.is_matrix:
        return None
    operand = make(type.shaped(*reversed(type.shape)))
    return result(f"transpose({operand})", type, operand.range)


def reduction(context: Context, type: Numeric, make: Maker) -> Value | None:
    if type != Numeric(BOOL):
        return None
    return stored(f"{context.pick(['any', 'all'])}({make(context.numeric())})", type)


def sign(context: Context, type: Numeric, make: Maker) -> Value | None:
    if type.scalar != INT:
        return None
    scalar = context.scalar(lambda each: each != BOOL and not each.is_unsigned)
    return result(f"sign({make(type.of(scalar))})", type, Range(1))


def bit_operation(context: Context, type: Numeric, make: Maker) -> Value | None:
    if type.scalar not in (INT, UINT) or type.is_matrix:
        return None
    if type.scalar == INT:
        return result(f"asint({make(type.of(UINT))})", type, full_range(INT))
    name = context.pick(["countbits", "firstbitlow", "firstbithigh", "reversebits"])
    return stored(f"{name}({make(type)})", type)


def nothing(_context: Context, type: Numeric, make: Maker) -> Value:
    return make(type)


INTRINSICS: dict[Callable[..., Value | None], int] = {
    extremum: 3,
    magnitude: 1,
    rounding: 3,
    blend: 2,
    multiply_add: 1,
    product: 4,
    geometry: 2,
    transpose: 4,
    reduction: 6,
    sign: 1,
    bit_operation: 2,
    nothing: 1,
}


def intrinsic(context: Context, type: Numeric, make: Maker) -> Value:
    return context.first_of(INTRINSICS, type, make)
