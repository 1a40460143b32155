"""Makes expressions without side effects. Each maker gives a value of the type asked for, or None."""

from collections.abc import Callable
from dataclasses import replace

from . import places
from .context import INPUTS, Context, Function
from .intrinsics import intrinsic
from .overloads import overloaded_call
from .shrinking import replaceable
from .types import (
    BOOL,
    FLOAT,
    INT,
    Array,
    Kind,
    Numeric,
    Scalar,
    Struct,
    Type,
    common_scalar,
    components,
    holds_bit_fields,
    holds_matrices,
    is_derived,
    members,
)
from .values import (
    STORED,
    Range,
    Value,
    cast,
    convertible,
    factor_range,
    full_range,
    is_always_storable,
    narrowed,
    result,
    storable,
    stored,
    term_range,
)


def value(context: Context, type: Numeric, depth: int) -> Value:
    made = context.first_of(OPERATIONS if depth > 0 else LEAVES, type, depth - 1)
    return replace(made, text=replaceable(made.text, f"(({type})1)"))


def bare_literal(context: Context, is_float: bool) -> Value:
    """A number without a suffix. It is already within every limit, since it has no type to be narrowed in."""
    number = context.between(-14, 14) / 2 if is_float else context.between(-7, 7)
    return Value(f"({number})", Numeric(FLOAT if is_float else INT), Range(7, int(is_float)))


def literal(context: Context, type: Numeric, _depth: int) -> Value:
    scalar = type.scalar
    if scalar == BOOL:
        numbers = [context.pick(["true", "false"]) for _ in range(type.lanes)]
    elif scalar.is_unsigned:
        bits = context.pick([4, scalar.bits])
        numbers = [context.pick([str, hex])(context.random.getrandbits(bits)) for _ in range(type.lanes)]
    elif scalar.is_float:
        numbers = [str(context.between(-28, 28) / 4) for _ in range(type.lanes)]
    else:
        numbers = [str(context.between(-31, 31)) for _ in range(type.lanes)]
    if scalar.suffix and not type.shape:
        return stored(f"({numbers[0]}{scalar.suffix})", type)
    suffix = context.pick(["", scalar.suffix or ""])
    return stored(f"{type}({', '.join(number + suffix for number in numbers)})", type)


def converted(made: Value, type: Numeric) -> Value:
    return made if made.type == type else cast(made, type)


def from_input(context: Context, type: Numeric, _depth: int) -> Value | None:
    if type.lanes > 4:
        return None
    words = [f"In[thread + {context.between(0, INPUTS // 2)}]" for _ in range(type.lanes)]
    text = f"{type.of(INT)}({', '.join(words)})" if type.shape else words[0]
    made = converted(stored(text, type.of(INT)), type)
    return stored(f"({made} / 4)", type) if type.scalar.is_float else made


def from_variable(context: Context, type: Numeric, _depth: int) -> Value | None:
    def is_large_enough(other: Type) -> bool:
        if not isinstance(other, Numeric):
            return False
        return not type.is_matrix or (other.is_matrix and all(map(int.__ge__, other.shape, type.shape)))

    place = places.find(context, lambda each: is_large_enough(each.type) and each.type.scalar == type.scalar)
    if not place or context.chance(0.2):
        place = places.find(context, lambda each: is_large_enough(each.type))
    if not place:
        return None
    whole = stored(place.text, place.type)
    if type.is_matrix or (whole.type.shape == type.shape and context.chance(0.7)):
        return converted(whole, type)
    return converted(selected(context, whole, type.lanes), type)


def selected(context: Context, whole: Value, count: int) -> Value:
    type = whole.type.shaped(count) if count > 1 else whole.type.shaped()
    return Value(whole.text + places.selector(context, whole.type, count, may_repeat=True), type, whole.range)


def swizzle(context: Context, type: Numeric, depth: int) -> Value | None:
    if type.is_matrix:
        return None
    whole = context.numeric().of(type.scalar)
    # DXC crashes on an element of a computed matrix of `bool`.
    if whole.is_matrix and whole.scalar == BOOL:
        return None
    return converted(selected(context, value(context, whole, depth), type.lanes), type)


def source_type(context: Context, type: Numeric) -> Numeric:
    """A type that converts implicitly: it may have another scalar, and be splat or truncated."""
    shape = type.shape
    if context.chance(0.15):
        shape = ()
    # DXC takes the wrong elements when it truncates a matrix in the initializer of a constant or a static.
    elif context.chance(0.15) and not (type.is_matrix and context.is_in_constant):
        shape = tuple(context.between(length, 4) for length in shape or (1,))
    return Numeric(context.scalar() if context.chance(0.5) else type.scalar, shape)


def explicit_cast(context: Context, type: Numeric, depth: int) -> Value:
    if type.is_matrix and type.lanes <= 4 and context.chance(0.3):
        return cast(value(context, Numeric(context.scalar(), (type.lanes,)), depth), type)
    return cast(value(context, source_type(context, type), depth), type)


def constructor(context: Context, type: Numeric, depth: int) -> Value:
    return stored(f"{type}({', '.join(items(context, components(type), depth))})", type)


def items(context: Context, scalars: list[Scalar], depth: int) -> list[str]:
    """Values that have these components between them."""
    made = []
    while scalars:
        run = next((at for at, scalar in enumerate(scalars) if scalar != scalars[0]), len(scalars))
        shapes = [(), *[(length,) for length in (2, 3, 4)], *context.matrix_shapes]
        types = [Numeric(scalars[0], shape) for shape in shapes]
        type = context.pick([each for each in types if min(run, 2) <= each.lanes <= run] + types[:1])
        source = type.of(context.scalar()) if context.chance(0.4) else type
        made.append(storable(value(context, source, depth if len(scalars) <= 4 else 0), type.scalar).text)
        scalars = scalars[type.lanes :]
    return made


def operands(context: Context, type: Numeric, depth: int, limit: Range | None) -> list[Value]:
    """Two values that an operator takes as this type, within the limit unless the type wraps."""
    scalar = type.scalar
    pairs = [(a, b) for a in context.scalars for b in context.scalars if common_scalar(a, b) == scalar]
    scalars = context.pick(pairs) if context.chance(0.6) else (scalar, scalar)
    other_shape = source_type(context, type).shape if type.lanes > 1 else type.shape
    made = [value(context, type.of(scalars[0]), depth), value(context, Numeric(scalars[1], other_shape), depth)]
    if scalars[0] == scalar != BOOL and context.chance(0.3):
        made[1] = bare_literal(context, scalar.is_float and context.chance(0.7))
    context.random.shuffle(made)
    return [narrowed(each, limit) if limit and not scalar.is_unsigned else convertible(each, scalar) for each in made]


def arithmetic(context: Context, type: Numeric, depth: int) -> Value | None:
    if type.scalar == BOOL:
        return None
    if context.chance(0.35):
        left, right = operands(context, type, depth, factor_range(type.scalar))
        return result(f"({left} * {right})", type, left.range * right.range)
    left, right = operands(context, type, depth, term_range(type.scalar))
    return result(f"({left} {context.pick('+-')} {right})", type, left.range + right.range)


def division(context: Context, type: Numeric, depth: int) -> Value | None:
    if type.scalar == BOOL or type.scalar.is_minimum:
        return None
    left = value(context, type, depth)
    if type.scalar.is_float:
        left = narrowed(left, factor_range(type.scalar))
        return result(f"({left} / {context.pick(['2', '-2.0', '4.0'])})", type, left.range * Range(1, 2))
    if not type.scalar.is_unsigned:
        left = narrowed(left, term_range(type.scalar))
    scalar = context.scalar(lambda each: each.is_integer and common_scalar(each, type.scalar) == type.scalar)
    divisor = context.pick([f"({value(context, type.of(scalar), depth)} | 1)", str(context.between(1, 9))])
    return result(f"({left} {context.pick('/%')} {divisor})", type, left.range)


def bitwise(context: Context, type: Numeric, depth: int) -> Value | None:
    if not type.scalar.is_integer:
        return None
    is_of_bools = type.scalar == INT and context.chance(0.3)
    left, right = operands(context, type.of(BOOL) if is_of_bools else type, depth, None)
    return result(f"({left} {context.pick('&|^')} {right})", type, (left.range | right.range) * Range(2))


def shift_count(type: Numeric, amount: str) -> str:
    """DXC does not mask the count for a matrix."""
    return f"({amount} & 15)" if type.is_matrix else amount


def shift(context: Context, type: Numeric, depth: int) -> Value | None:
    if not type.scalar.is_integer or type.scalar.is_minimum:
        return None
    left = value(context, type, depth)
    count = value(context, type.of(context.scalar(lambda each: each.is_integer)), depth)
    amount = context.pick([count.text, str(context.between(0, 70))])
    text = f"({left} {context.pick(['<<', '>>'])} {shift_count(type, amount)})"
    return result(text, type, full_range(type.scalar))


def unary(context: Context, type: Numeric, depth: int) -> Value:
    if type.scalar == BOOL:
        return stored(f"(!{value(context, type.of(context.scalar()), depth)})", type)
    operand = value(context, type.of(BOOL) if type.scalar == INT and context.chance(0.2) else type, depth)
    if type.scalar.kind is Kind.SIGNED:
        operand = narrowed(operand, term_range(type.scalar))
    operator = context.pick("--+" if type.scalar.is_float else "-~")
    return result(f"({operator}{operand})", type, operand.range + Range(int(operator == "~")))


def comparison(context: Context, type: Numeric, depth: int) -> Value | None:
    if type.scalar != BOOL:
        return None
    left, right = operands(context, type.of(context.scalar()), depth, None)
    return stored(f"({left} {context.pick(['<', '<=', '>', '>=', '==', '!='])} {right})", type)


def logical(context: Context, type: Numeric, depth: int) -> Value | None:
    if type.scalar != BOOL:
        return None
    # DXC writes invalid bitcode for `and` and `or` on other types than `bool`.
    scalars = [BOOL] if type.is_matrix or (context.is_2021 and type.shape) else [BOOL, context.scalar()]
    left, right = (value(context, type.of(context.pick(scalars)), depth) for _ in range(2))
    if context.is_2021 and type.shape:
        return stored(f"{context.pick(['and', 'or'])}({left}, {right})", type)
    return stored(f"({left} {context.pick(['&&', '||'])} {right})", type)


def condition(context: Context, depth: int) -> str:
    if context.chance(0.7):
        return replaceable(str(comparison(context, Numeric(BOOL), depth - 1)), "(thread < 3)")
    return value(context, Numeric(context.scalar()), depth).text


def choice(context: Context, type: Numeric, depth: int) -> Value:
    left, right = operands(context, type, depth, None)
    range = left.range | right.range
    # DXC crashes on a mask of one lane.
    if type.lanes == 1 or context.chance(0.5):
        return result(f"({condition(context, depth)} ? {left} : {right})", type, range)
    mask = value(context, type.of(BOOL), depth)
    return result(
        f"select({mask}, {left}, {right})" if context.is_2021 else f"({mask} ? {left} : {right})", type, range
    )


def literal_choice(context: Context, type: Numeric, depth: int) -> Value | None:
    """A choice between literals is a literal itself, though no constant."""
    if type.scalar == BOOL:
        return None
    left, right = (bare_literal(context, type.scalar.is_float) for _ in range(2))
    other = narrowed(value(context, type, depth), term_range(type.scalar))
    return result(f"(({condition(context, depth)} ? {left} : {right}) + {other})", type, left.range + other.range)


def intrinsic_call(context: Context, type: Numeric, depth: int) -> Value | None:
    return intrinsic(context, type, lambda wanted: value(context, wanted, depth))


def overload_tag(context: Context, type: Numeric, depth: int) -> Value | None:
    if type.shape or type.scalar == BOOL:
        return None
    call = overloaded_call(context, lambda wanted: value(context, wanted, depth))
    return converted(stored(call, Numeric(INT)), type)


def pure_call(context: Context, type: Numeric, depth: int) -> Value | None:
    functions = [each for each in context.functions if each.is_pure and isinstance(each.result, Numeric)]
    functions = [each for each in functions if each.result.shape == type.shape or not type.is_matrix]
    if not functions or not (text := call(context, function := context.pick(functions), depth)):
        return None
    made = stored(text, function.result)
    return converted(made if made.type.shape == type.shape else selected(context, made, type.lanes), type)


def call(context: Context, function: Function, depth: int) -> str | None:
    """A call of a pure function."""
    object = None
    # DXC crashes on a method of a constant.
    if function.owner and not (
        object := places.find(context, lambda each: each.is_writable and is_derived(each.type, function.owner))
    ):
        return None
    if function.is_operator:
        # DXC finds no operator of a base, and converts few operands.
        type = function.parameters[0].type
        operand = storable(value(context, type, depth), type.scalar)
        return function.call.format(object=object, arguments=operand) if object.type == function.owner else None
    parameters = [each for each in function.parameters if not each.has_default or context.chance(0.5)]
    arguments = [assignable(context, each.type, depth) for each in parameters]
    return function.call.format(object=object, arguments=", ".join(arguments))


def assignable(context: Context, type: Type, depth: int) -> str:
    """What converts implicitly to this type, and may be stored."""
    if not isinstance(type, Numeric):
        return context.first_of(AGGREGATES, type, depth - 1)
    if context.chance(0.08):
        return storable(bare_literal(context, not type.scalar.is_unsigned and context.chance(0.5)), type.scalar).text
    return storable(value(context, source_type(context, type), depth), type.scalar).text


def initializer(context: Context, type: Type, depth: int) -> str:
    is_scalar = isinstance(type, Numeric) and not type.shape
    if is_scalar or holds_bit_fields(type) or context.chance(0.7 if isinstance(type, Numeric) else 0.3):
        return assignable(context, type, depth)
    if isinstance(type, Numeric) or context.chance(0.5):
        return replaceable("{ " + ", ".join(items(context, components(type), depth - 1)) + " }", f"({type})1")
    made = [
        value_text if (value_text := exact_variable(context, member, 0)) else list_of(context, member, depth - 1)
        for _, member in members(type)
    ]
    return replaceable("{ " + ", ".join(made) + " }", f"({type})1")


def constant_initializer(context: Context, type: Type, depth: int) -> str:
    """One that DXC computes while it compiles, if it can."""
    context.is_in_constant = True
    text = initializer(context, type, depth)
    context.is_in_constant = False
    return text


def list_of(context: Context, type: Type, depth: int) -> str:
    return "{ " + ", ".join(items(context, components(type), depth)) + " }"


def exact_variable(context: Context, type: Type, _depth: int) -> str | None:
    place = places.find(context, lambda each: each.type == type)
    return place and place.text


def derived_variable(context: Context, type: Type, _depth: int) -> str | None:
    place = places.find(context, lambda each: each.type != type and is_derived(each.type, type))
    return place and context.pick([place.text, f"(({type}){place})"])


def splat(context: Context, type: Array | Struct, depth: int) -> str:
    if holds_bit_fields(type):
        return f"(({type})0)"
    scalar = context.scalar(lambda each: not each.is_float)
    return f"(({type}){narrowed(value(context, Numeric(scalar), depth), STORED)})"


def flat_source(context: Context, type: Type) -> str | None:
    def fits(source: Type) -> bool:
        if source == type or holds_bit_fields(source) or (isinstance(source, Numeric) and isinstance(type, Numeric)):
            return False
        # DXC writes invalid bitcode for a cast from a matrix of `bool`, and crashes on one from a derived struct.
        if (holds_matrices(source) and BOOL in components(source)) or (isinstance(source, Struct) and source.base):
            return False
        have, want = components(source), components(type)
        return len(have) >= len(want) and all(map(is_always_storable, have, want))

    place = None if holds_bit_fields(type) else places.find(context, lambda each: fits(each.type))
    return place and f"(({type}){place})"


def flat_aggregate(context: Context, type: Array | Struct, _depth: int) -> str | None:
    return flat_source(context, type)


def flat_numeric(context: Context, type: Numeric, _depth: int) -> Value | None:
    text = flat_source(context, type)
    return stored(text, type) if text else None


def aggregate_call(context: Context, type: Array | Struct, depth: int) -> str | None:
    functions = [each for each in context.functions if each.is_pure and each.result == type]
    return call(context, context.pick(functions), depth) if functions and depth >= 0 else None


LEAVES: dict[Callable[..., Value | None], int] = {from_variable: 12, from_input: 3, literal: 2}
OPERATIONS: dict[Callable[..., Value | None], int] = {
    from_variable: 4,
    swizzle: 2,
    explicit_cast: 4,
    flat_numeric: 1,
    constructor: 2,
    arithmetic: 7,
    division: 2,
    bitwise: 2,
    shift: 2,
    unary: 2,
    comparison: 8,
    logical: 3,
    choice: 2,
    literal_choice: 1,
    intrinsic_call: 7,
    overload_tag: 3,
    pure_call: 2,
}
AGGREGATES: dict[Callable[..., str | None], int] = {
    exact_variable: 5,
    derived_variable: 3,
    flat_aggregate: 4,
    aggregate_call: 4,
    splat: 1,
}
