"""Statements that mix a value into a word of the output."""

from .context import SLOTS, Context
from .shrinking import removable
from .types import DOUBLE, Numeric, Scalar, Type, declare, members
from .values import FINEST_FRACTION

PRELUDE = f"""\
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<uint> Out : register(u0);
static uint thread;
void put(uint slot, uint word) {{ Out[thread * {SLOTS} + slot] = Out[thread * {SLOTS} + slot] * 3 + word; }}
"""


def word(context: Context, text: str, scalar: Scalar, *, as_bits: bool) -> str:
    """A computed float is shown as a number, since fast math leaves the sign of a zero open."""
    if scalar.is_float and not as_bits:
        return f"(uint)(int)((float){text} * {2**FINEST_FRACTION})"
    if scalar == DOUBLE:
        body = "{ uint low, high; asuint(x, low, high); return low + high * 7; }"
        return context.helper("double", "bits", lambda name: f"uint {name}(double x) {body}") + f"({text})"
    if scalar.is_float:
        return f"asuint((float){text})"
    return f"((uint){text} + (uint)({text} >> 32) * 7)" if scalar.bits == 64 else f"(uint){text}"


def words(context: Context, text: str, type: Type, *, as_bits: bool) -> list[str]:
    if not isinstance(type, Numeric):
        return [each for at, member in members(type) for each in words(context, text + at, member, as_bits=as_bits)]
    if not type.shape:
        return [word(context, text, type.scalar, as_bits=as_bits)]
    part = type.shaped(*type.shape[1:])
    return [each for at in range(type.shape[0]) for each in words(context, f"{text}[{at}]", part, as_bits=as_bits)]


def put_place(context: Context, text: str, type: Type, *, as_bits: bool = False) -> str:
    terms = [
        removable(f" + {each} * {at * at * 62 + 1}")
        for at, each in enumerate(words(context, text, type, as_bits=as_bits))
    ]
    return f"put({context.slot()}, 1{''.join(terms)});\n"


def put_value(context: Context, text: str, type: Type, *, as_bits: bool = False) -> str:
    return f"{{ {declare(type, 'shown')} = {text}; {put_place(context, 'shown', type, as_bits=as_bits).strip()} }}\n"
