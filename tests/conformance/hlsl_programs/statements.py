"""Makes statements. Each maker gives whole lines, or None."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from . import places
from .context import Context, Parameter, Place
from .expressions import assignable, condition, constant_initializer, initializer, shift_count, value
from .output import put_place, put_value
from .shrinking import removable
from .types import BOOL, UINT, Numeric, Scalar, Type, declare, holds_matrices, is_derived
from .values import STORED, Range, Value, factor_range, is_always_storable, narrowed


@dataclass(frozen=True)
class Position:
    """What a statement may do where it stands."""

    result: Type | None = None
    is_pure: bool = False
    nesting: int = 2
    """The levels of control flow that may still open."""
    in_loop: bool = False
    may_return: bool = False
    has_waves: bool = False
    """Whether the lanes that are active here are defined."""

    def inner(self) -> "Position":
        return replace(self, nesting=self.nesting - 1)


def statements(context: Context, position: Position, count: int) -> str:
    return "".join(removable(context.first_of(STATEMENTS, position)) for _ in range(count))


def block(context: Context, position: Position) -> str:
    with context.scope():
        body = statements(context, position.inner(), context.between(1, 3))
        return "{\n" + body + (removable(jump(context, position)) if context.chance(0.15) else "") + "}\n"


def depth(context: Context) -> int:
    return context.pick([0, 1, 1, 2])


def variable(context: Context, _position: Position) -> str:
    name, type, is_constant = context.name("v"), context.type(), context.chance(0.1)
    # DXC transposes the value of a constant matrix with a stated order.
    modifier = "const " if is_constant else context.order(type)
    initial = (constant_initializer if is_constant else initializer)(context, type, 1)
    text = f"{modifier}{declare(type, name)} = {initial};\n"
    context.variables.append(Place(name, type, is_writable=not is_constant))
    return text


def target(context: Context, position: Position, is_wanted: Callable[[Place], bool]) -> Place | None:
    return places.find(
        context, lambda each: each.is_writable and (each.is_local or not position.is_pure) and is_wanted(each)
    )


def assignment(context: Context, position: Position) -> str | None:
    if not (place := target(context, position, lambda _: True)):
        return None
    place = places.some_lanes(context, place)
    return f"{place} = {assignable(context, place.type, depth(context))};\n"


def update(context: Context, position: Position) -> str | None:
    """A compound assignment or an increment, and then what brings the variable back into range."""
    if not (place := target(context, position, lambda each: places.is_numeric(each) and each.type.scalar != BOOL)):
        return None
    place = places.some_lanes(context, place)
    type, scalar = place.type, place.type.scalar
    operator = context.pick(["+", "-", "*", "++", "--", *integer_operators(scalar)])
    if operator in ("++", "--"):
        text = context.pick([f"{place}{operator}", f"{operator}{place}"])
    else:
        text = f"{place} {operator}= {update_operand(context, type, operator)}"
    # DXC transposes a matrix that is not in the default order, if the value of the update is used.
    is_shown = not position.is_pure and not type.is_matrix and context.chance(0.4)
    text = put_value(context, f"({text})", type) if is_shown else f"{text};\n"
    if scalar.is_unsigned:
        return text
    changed = Value(place.text, type, Range(STORED.bound**2, 4 if operator == "*" and scalar.is_float else 0))
    return f"{text}{place} = {narrowed(changed, STORED)};\n"


def integer_operators(scalar: Scalar) -> list[str]:
    if not scalar.is_integer:
        return []
    return ["&", "|", "^"] if scalar.is_minimum else ["&", "|", "^", "<<", ">>", "/", "%"]


def update_operand(context: Context, type: Numeric, operator: str) -> str:
    scalar = type.scalar
    takes_floats = operator in "+-*" and not scalar.is_unsigned

    def is_wanted(other: Scalar) -> bool:
        # DXC writes invalid bitcode when it converts a matrix that it updates.
        if type.is_matrix:
            return other == scalar
        if other.is_float:
            return takes_floats
        return not other.is_unsigned or not scalar.is_minimum

    operand = value(context, Numeric(context.scalar(is_wanted), context.pick([type.shape, ()])), depth(context))
    if operator in "/%":
        return f"({operand} | 1)"
    if operator in ("<<", ">>"):
        return shift_count(type, operand.text)
    if scalar.is_unsigned:
        return operand.text
    return narrowed(
        operand, factor_range(min(scalar, operand.type.scalar, key=lambda each: (each.bits, not each.is_float)))
    ).text


def show(context: Context, position: Position) -> str | None:
    if position.is_pure:
        return None
    type = context.numeric()
    return put_value(context, value(context, type, context.between(1, 3)).text, type)


def output_argument(context: Context, position: Position, parameter: Parameter, earlier: list[Place]) -> Place | None:
    wanted = parameter.type

    def fits(place: Place) -> bool:
        if place.is_bit_field:
            return False
        if not (isinstance(wanted, Numeric) and isinstance(place.type, Numeric)):
            return place.type == wanted
        # DXC crashes when it converts a matrix for an output.
        if wanted.is_matrix:
            return place.type == wanted
        goes_in = parameter.direction == "out" or is_always_storable(place.type.scalar, wanted.scalar)
        return place.type.shape == wanted.shape and goes_in and is_always_storable(wanted.scalar, place.type.scalar)

    # Of two outputs to one matrix, DXC writes last the one whose order differs.
    if holds_matrices(wanted) and any(holds_matrices(place.type) for place in earlier):
        return None
    if (aliases := [place for place in earlier if fits(place)]) and context.chance(0.5):
        return context.pick(aliases)
    for _ in range(4):
        place = target(context, position, lambda _: True)
        if place and fits(place := places.some_lanes(context, place)):
            return place
    return target(context, position, fits)


def procedure_call(context: Context, position: Position) -> str | None:
    procedures = [each for each in context.functions if not each.is_pure]
    if position.is_pure or not procedures:
        return None
    function, object = context.pick(procedures), None
    if function.owner and not (object := target(context, position, lambda each: is_derived(each.type, function.owner))):
        return None
    before, arguments, written = "", [], []
    for parameter in function.parameters:
        if parameter.direction in ("out", "inout"):
            place = output_argument(context, position, parameter, written)
            # DXC makes no copy of an output that is part of the method's object.
            if not place or (object and place.text.startswith(object.text.partition("[")[0])):
                place = Place(context.name("v"), parameter.type)
                before += f"{declare(place.type, place.text)} = {initializer(context, place.type, 0)};\n"
            written.append(place)
            arguments.append(place.text)
        elif not parameter.has_default or context.chance(0.5):
            arguments.append(assignable(context, parameter.type, 1))
    text = function.call.format(object=object, arguments=", ".join(arguments))
    text = put_value(context, text, function.result) if function.result else f"{text};\n"
    return before + text + "".join(removable(put_place(context, place.text, place.type)) for place in written)


def short_circuit(context: Context, position: Position) -> str | None:
    """From HLSL 2021 on, an operand that is not needed has no effect."""
    if position.is_pure:
        return None
    count, test = context.name("count"), condition(context, 1)
    forms = [
        f"{test} && {count}++ < 9",
        f"{test} || ({count} += 2) > 9",
        f"{test} ? {count}++ : 7",
        f"{test} ? 7 : ({count} *= 3, {count} + 1)",
    ]
    shown = put_value(context, context.pick(forms), Numeric(UINT))
    return f"uint {count} = thread;\n{shown}{put_place(context, count, Numeric(UINT))}"


def jump(context: Context, position: Position) -> str:
    jumps = ["break;\n", "continue;\n"] * position.in_loop
    if position.may_return and context.chance(0.5):
        jumps.append(f"return {assignable(context, position.result, 1)};\n" if position.result else "return;\n")
    return context.pick(jumps) if jumps else ""


def early_exit(context: Context, position: Position) -> str | None:
    text = jump(context, position)
    return f"if ({condition(context, 1)}) {text}" if text else None


def branch(context: Context, position: Position) -> str | None:
    if not position.nesting:
        return None
    text = f"{context.pick(['', '', '[branch] ', '[flatten] '])}if ({condition(context, 1)}) {block(context, position)}"
    return text + (removable(f"else {block(context, position)}") if context.chance(0.5) else "")


def loop(context: Context, position: Position) -> str | None:
    if not position.nesting:
        return None
    counter, is_unrolled = context.name("i"), context.chance(0.3)
    rounds = (
        str(context.between(1, 3)) if is_unrolled or context.chance(0.3) else f"(thread + {context.between(0, 3)}) % 4"
    )
    attribute = "[unroll] " if is_unrolled else context.pick(["", "[loop] "])
    with context.scope():
        context.counters.append(counter)
        context.variables.append(Place(counter, Numeric(UINT), is_writable=False))
        body = block(context, replace(position, in_loop=True))
    forms = [
        f"{attribute}for (uint {counter} = 0; {counter} < {rounds}; {counter}++) {body}",
        f"{attribute}for (uint {counter} = {rounds}; {counter} > 0; --{counter}) {body}",
        f"uint {counter} = 0;\n{attribute}while ({counter}++ < {rounds}) {body}",
        f"uint {counter} = 0;\n{attribute}do {body}while (++{counter} < {rounds});\n",
    ]
    return context.pick(forms)


def switch(context: Context, position: Position) -> str | None:
    if not position.nesting:
        return None
    scalar = context.scalar(lambda each: each.is_integer)
    labels = [f"case {number}" for number in context.random.sample(range(4), context.between(1, 3))]
    labels += ["default"] * context.chance(0.7)
    context.random.shuffle(labels)
    text = f"switch ({value(context, Numeric(scalar), 1)} & 3) {{\n"
    # Whether lanes that come to a case by different labels run it together is not defined.
    inner = replace(position, has_waves=False)
    for label in labels:
        text += removable(f"{label}: {block(context, inner)}" + "break;\n" * context.chance(0.6))
    return text + "}\n"


def wave_operation(context: Context, position: Position) -> str | None:
    if not position.has_waves:
        return None
    type = Numeric(context.scalar(lambda each: each != BOOL and not each.is_minimum), context.pick([(), (), (2,)]))
    operand, test = narrowed(value(context, type, 1), STORED), condition(context, 1)
    names = ["WaveActiveSum", "WaveActiveMin", "WaveActiveMax", "WavePrefixSum", "WaveReadLaneFirst"]
    names += ["WaveActiveBitOr", "WaveActiveBitXor", "WaveActiveBitAnd"] * (type.scalar == UINT)
    if context.chance(0.6):
        return put_value(context, f"{context.pick(names)}({operand})", type)
    votes = [f"{name}({test})" for name in ("WaveActiveCountBits", "WavePrefixCountBits", "WaveActiveAnyTrue")]
    votes += [f"WaveActiveBallot({test}).x", f"WaveActiveAllTrue({test})", "WaveIsFirstLane()"]
    return put_value(context, context.pick(votes), Numeric(UINT))


STATEMENTS: dict[Callable[..., str | None], int] = {
    variable: 4,
    assignment: 7,
    update: 5,
    show: 5,
    procedure_call: 4,
    short_circuit: 1,
    early_exit: 2,
    branch: 2,
    loop: 2,
    switch: 1,
    wave_operation: 2,
}
