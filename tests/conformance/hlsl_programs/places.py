"""Picks variables and their parts."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from .context import INPUTS, Context, Place
from .shrinking import replaceable
from .types import Array, Numeric, Struct, Type


def index(context: Context, length: int) -> str:
    """An index in range. It reads no variable that a statement may write, so a place can be named twice."""
    if context.chance(0.55):
        return str(context.between(0, length - 1))
    source = context.pick(["thread", f"(uint)In[thread + {context.between(0, INPUTS // 2)}]", *context.counters * 2])
    return replaceable(f"{source} % {length}", "0")


def parts(context: Context, place: Place) -> Iterator[Place]:
    """The place and what it holds, down to vectors and matrices, with one element of each array."""
    yield place
    match place.type:
        case Array(element, length):
            yield from parts(context, replace(place, text=f"{place}[{index(context, length)}]", type=element))
        case Struct(fields=fields):
            for field in fields:
                member = Place(
                    f"{place}.{field.name}", field.type, place.is_writable, bool(field.width), place.is_local
                )
                yield from parts(context, member)


def find(context: Context, is_wanted: Callable[[Place], bool]) -> Place | None:
    for variable in context.random.sample(context.variables, len(context.variables)):
        if found := [part for part in parts(context, variable) if is_wanted(part)]:
            return context.pick(found)
    return None


def is_numeric(place: Place) -> bool:
    return isinstance(place.type, Numeric)


def lane_names(context: Context, type: Numeric) -> list[str]:
    if not type.is_matrix:
        return list(context.pick(["xyzw", "xyzw", "rgba"])[: type.lanes])
    prefix, first = context.pick([("_m", 0), ("_", 1)])
    rows, columns = type.shape
    return [f"{prefix}{row + first}{column + first}" for row in range(rows) for column in range(columns)]


def selector(context: Context, type: Numeric, count: int, *, may_repeat: bool) -> str:
    """The text that selects so many lanes. One lane is a scalar."""
    if count == 1 and type.shape and context.chance(0.5):
        return "".join(f"[{index(context, length)}]" for length in type.shape)
    if type.is_matrix and count == type.shape[1] > 1 and context.chance(0.6):
        return f"[{index(context, type.shape[0])}]"
    names = lane_names(context, type)
    return "." + "".join(context.random.choices(names, k=count) if may_repeat else context.random.sample(names, count))


def some_lanes(context: Context, place: Place) -> Place:
    """The place, or some of its lanes."""
    type = place.type
    if not isinstance(type, Numeric) or type.lanes == 1 or context.chance(0.5):
        return place
    count = context.between(1, min(type.lanes, 4))
    part: Type = type.shaped(count) if count > 1 else type.shaped()
    return replace(place, text=place.text + selector(context, type, count, may_repeat=False), type=part)
