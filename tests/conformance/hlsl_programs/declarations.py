"""Makes structs, functions and global variables."""

from dataclasses import replace

from .context import THREADS, Context, Function, Parameter, Place
from .expressions import assignable, constant_initializer, literal
from .shrinking import removable
from .statements import Position, statements
from .types import INT, UINT, Array, Field, Numeric, Struct, Type, declare, holds_matrices


def fields(context: Context) -> list[Field]:
    made = [Field(context.name("m"), context.type(most_components=9)) for _ in range(context.between(1, 3))]
    if context.is_2021 and context.chance(0.25):
        at = context.between(0, len(made))
        for _ in range(context.between(2, 4)):
            made.insert(at, Field(context.name("m"), Numeric(context.pick([INT, UINT])), context.between(2, 20)))
    return made


def field_lines(context: Context, own: list[Field]) -> str:
    lines = [context.order(field.type) + declare(field.type, field.name) for field in own]
    return "".join(
        line + (f" : {field.width};\n" if field.width else ";\n") for line, field in zip(lines, own, strict=True)
    )


def struct(context: Context) -> None:
    base = context.pick(context.structs) if context.structs and context.chance(0.4) else None
    own = fields(context)
    type = Struct(context.name("S"), base, (*(base.fields if base else ()), *own))
    # The methods join the program's functions after the struct is complete.
    methods = [method(context, type) for _ in range(context.between(0, 1))]
    body = field_lines(context, own) + "".join(removable(text) for _, text in methods)
    context.add(f"struct {type}{f' : {base}' if base else ''} {{\n{body}}};")
    context.structs.append(type)
    context.functions += [function for function, _ in methods]


def method(context: Context, owner: Struct) -> tuple[Function, str]:
    name, is_pure = context.name("method"), context.chance(0.6)
    function = replace(signature(context, f"{{object}}.{name}({{arguments}})", is_pure), owner=owner)
    # An operator would hide that of a base.
    if context.is_2021 and is_pure and not owner.base and context.chance(0.6):
        operator = context.pick(["+", "*", "<", "==", "%", "[]", "()"])
        is_bracket = operator in ("[]", "()")
        call = (
            f"{{object}}{operator[0]}{{arguments}}{operator[1]}"
            if is_bracket
            else f"({{object}} {operator} {{arguments}})"
        )
        name = f"operator{operator}"
        function = replace(function, call=call, parameters=(Parameter("", context.numeric()),), is_operator=True)
    with context.scope():
        for field in owner.fields:
            text = context.pick(["", "this."]) + field.name
            context.variables.append(Place(text, field.type, is_bit_field=bool(field.width), is_local=False))
        return function, definition(context, name, function)


def signature(context: Context, call: str, is_pure: bool) -> Function:
    directions = ["", "in", "const"] if is_pure else ["", "out", "inout", "inout"]
    types = [context.type(most_components=12) for _ in range(2)]
    parameters = [Parameter(context.pick(directions), context.pick(types)) for _ in range(context.between(1, 3))]
    if context.chance(0.2):
        parameters.append(Parameter("", Numeric(context.scalar()), has_default=True))
    result: Type | None = context.type(most_components=12) if is_pure or context.chance(0.5) else None
    while isinstance(result, Array):
        result = result.element
    return Function(call, tuple(parameters), result, is_pure)


def definition(context: Context, name: str, function: Function) -> str:
    declared, body = [], ""
    with context.scope():
        outputs = []
        for parameter in function.parameters:
            place = Place(context.name("p"), parameter.type, is_writable=parameter.direction != "const")
            default = f" = {literal(context, parameter.type, 0)}" if parameter.has_default else ""
            declared.append(
                f"{parameter.direction} {context.order(place.type)}{declare(place.type, place.text)}{default}".strip()
            )
            (outputs if parameter.direction == "out" else context.variables).append(place)
        for place in outputs:
            body += f"{place} = {assignable(context, place.type, 1)};\n"
            context.variables.append(place)
        position = Position(function.result, function.is_pure, nesting=1, may_return=True)
        body += statements(context, position, context.between(1, 3))
        if function.result:
            body += f"return {assignable(context, function.result, 2)};\n"
    return f"{function.result or 'void'} {name}({', '.join(declared)}) {{\n{body}}}\n"


def function(context: Context, *, is_pure: bool) -> None:
    name = context.name("f")
    made = signature(context, f"{name}({{arguments}})", is_pure)
    context.add(definition(context, name, made).rstrip())
    if context.is_2021 and made.result and context.chance(0.5):
        made = forwarding_template(context, name, made)
    context.functions.append(made)


def forwarding_template(context: Context, callee: str, function: Function) -> Function:
    """A template that passes its parameters on. Its body is plain, since DXC refuses many dependent expressions."""
    name, declared = context.name("forward"), []
    for at, parameter in enumerate(function.parameters):
        declared.append(f"{parameter.direction} T{at} p{at}")
    types = ", ".join(f"typename T{at}" for at in range(len(declared)))
    arguments = ", ".join(f"p{at}" for at in range(len(declared)))
    body = f"{{ R result = {callee}({arguments}); return result; }}"
    context.add(f"template <typename R, {types}> R {name}({', '.join(declared)}) {body}")
    chosen = ", ".join(str(type) for type in [function.result, *(each.type for each in function.parameters)])
    parameters = tuple(replace(each, has_default=False) for each in function.parameters)
    return replace(function, call=f"{name}<{chosen}>({{arguments}})", parameters=parameters)


def static_variable(context: Context) -> None:
    name, type, is_constant = context.name("g"), context.type(), context.chance(0.3)
    # DXC transposes the constant value of a static matrix with a stated order, and loses it in a constant struct.
    is_constant = is_constant and not holds_matrices(type)
    declaration = f"static {'const ' * is_constant}{declare(type, name)}"
    is_zero = not is_constant and context.chance(0.3)
    with context.scope():
        # DXC reads the variables in a constant's initializer only where the constant is used.
        context.variables = [each for each in context.variables if not (is_constant and each.is_writable)]
        context.add(f"{declaration};" if is_zero else f"{declaration} = {constant_initializer(context, type, 0)};")
    context.variables.append(Place(name, type, is_writable=not is_constant, is_local=False))


def shared_variable(context: Context) -> tuple[str, Type]:
    """An array in groupshared memory, with an element for each thread."""
    name, type = context.name("shared"), context.type(most_components=12)
    context.add(f"groupshared {context.order(type)}{declare(Array(type, THREADS), name)};")
    return name, type
