"""Calls whose result is a tag that tells which overload or specialization was chosen."""

from collections.abc import Callable

from .context import Context
from .types import Numeric, Scalar, common_scalar
from .values import Value, convertible

# What counts against an overload. One of a worse kind outweighs any number of lesser ones.
SPLAT, PROMOTION, SOURCE_PROMOTION, SIGN, SOURCE_SIGN, CAST, SOURCE_CAST, TRUNCATION = (16**rank for rank in range(8))


def step_cost(source: Scalar, target: Scalar, promotion: int, sign: int, cast: int) -> int:
    if source == target:
        return 0
    are_integers = source.is_integer and target.is_integer
    if target.bits > source.bits and (source.kind == target.kind or (are_integers and not source.is_minimum)):
        return promotion
    return sign if are_integers and source.bits == target.bits else cast


def cost(source: Numeric, target: Numeric) -> int:
    common = common_scalar(source.scalar, target.scalar)
    to_common = step_cost(source.scalar, common, SOURCE_PROMOTION, SOURCE_SIGN, SOURCE_CAST)
    from_common = step_cost(common, target.scalar, PROMOTION, SIGN, CAST)
    return to_common + from_common + SPLAT * (source.lanes < target.lanes) + TRUNCATION * (source.lanes > target.lanes)


def resolved_call(context: Context, make: Callable[[Numeric], Value]) -> str:
    """The costs only serve to avoid an ambiguous call. Which overload wins is left to the compilers."""
    types = [Numeric(context.scalar(), context.pick([(), (), (2,), (3,)])) for _ in range(context.between(1, 2))]

    def parameter(type: Numeric) -> Numeric:
        shapes = [type.shape, type.shape, (), (2,)]
        return Numeric(context.scalar(), context.pick(shapes))

    candidates = [[parameter(type) for type in types] for _ in range(4)]
    by_cost = {sum(map(cost, types, candidate)): candidate for candidate in candidates}
    name = context.name("overloaded")
    for tag, candidate in enumerate(by_cost.values()):
        parameters = ", ".join(f"{type} p{at}" for at, type in enumerate(candidate))
        context.add(f"int {name}({parameters}) {{ return {tag}; }}")
    winner = by_cost[min(by_cost)]
    arguments = [convertible(make(type), target.scalar).text for type, target in zip(types, winner, strict=True)]
    return f"{name}({', '.join(arguments)})"


def type_tag(context: Context, make: Callable[[Numeric], Value]) -> str:
    """Tells the type of an expression."""
    scalars = list(dict.fromkeys(context.scalars))

    def overloads(name: str) -> str:
        return "\n".join(f"int {name}({scalar.name} p) {{ return {tag}; }}" for tag, scalar in enumerate(scalars))

    def templates(name: str) -> str:
        lines = ["template <typename T> struct Tag { static const int value = -1; };"]
        for tag, scalar in enumerate(scalars):
            lines.append(f"template <> struct Tag<{scalar.name}> {{ static const int value = {tag}; }};")
        lines.append(f"template <typename T, int N> int {name}(vector<T, N> p) {{ return Tag<T>::value * 4 + N; }}")
        return "\n".join(lines)

    if context.is_2021 and context.chance(0.5):
        operand = make(Numeric(context.scalar(), (context.between(2, 4),)))
        return f"{context.helper('vector tag', 'tag', templates)}({operand})"
    return f"{context.helper('scalar tag', 'tag', overloads)}({make(Numeric(context.scalar()))})"


def overloaded_call(context: Context, make: Callable[[Numeric], Value]) -> str:
    return context.pick([resolved_call, type_tag])(context, make)
