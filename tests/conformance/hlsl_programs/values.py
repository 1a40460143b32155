"""Expressions with a bound on their values, which keeps signed arithmetic from overflowing and floats exact.

A signed or float variable always holds a value within `STORED`. An unsigned one holds any value.
"""

from dataclasses import dataclass, replace

from .types import BOOL, DOUBLE, INT, Kind, Numeric, Scalar


@dataclass(frozen=True)
class Range:
    """The multiples of `2 ** -fraction` whose magnitude is at most `bound`."""

    bound: int
    fraction: int = 0

    def __add__(self, other: "Range") -> "Range":
        return Range(self.bound + other.bound, max(self.fraction, other.fraction))

    def __mul__(self, other: "Range") -> "Range":
        return Range(self.bound * other.bound, self.fraction + other.fraction)

    def __or__(self, other: "Range") -> "Range":
        return Range(max(self.bound, other.bound), max(self.fraction, other.fraction))


STORED = Range(31, 2)
FINEST_FRACTION = 4


def term_range(scalar: Scalar) -> Range:
    """Two of these add up exactly."""
    return Range(255, 2) if scalar.bits == 16 else Range(8191, FINEST_FRACTION)


def factor_range(scalar: Scalar) -> Range:
    """Four products of these add up exactly."""
    return Range(7, 1) if scalar.bits == 16 and scalar.is_float else STORED


def full_range(scalar: Scalar) -> Range:
    return Range(2**scalar.bits - 1)


def stored_range(scalar: Scalar) -> Range:
    if scalar.is_float:
        return STORED
    return Range(STORED.bound) if scalar.kind is Kind.SIGNED else full_range(scalar)


@dataclass(frozen=True)
class Value:
    text: str
    type: Numeric
    range: Range

    def __str__(self) -> str:
        return self.text


def result(text: str, type: Numeric, range: Range) -> Value:
    """What an operation gives. Unsigned arithmetic wraps, so nothing is known of it."""
    is_unbounded = type.scalar.is_unsigned or type.scalar == BOOL
    return Value(text, type, full_range(type.scalar) if is_unbounded else range)


def stored(text: str, type: Numeric) -> Value:
    return Value(text, type, stored_range(type.scalar))


def narrowed(value: Value, limit: Range) -> Value:
    """A value of the same type that is within the limit."""
    text, type = value.text, value.type
    bound, fraction = value.range.bound, value.range.fraction
    if bound > limit.bound:
        bound = limit.bound
        has_remainder = type.scalar.is_integer and not type.scalar.is_minimum
        text = f"({text} % {bound})" if has_remainder else f"clamp({text}, -{bound}, {bound})"
    if fraction > limit.fraction:
        fraction = 0
        text = f"(({type})({type.of(INT)}){text})" if type.scalar == DOUBLE else f"floor({text})"
    return Value(text, type, Range(bound, fraction))


def convertible(value: Value, to: Scalar) -> Value:
    """A value of the same type whose conversion is defined and exact."""
    is_from_float = value.type.scalar.is_float
    if to != BOOL and to != value.type.scalar and (is_from_float or to.is_float or to.is_minimum):
        value = narrowed(value, term_range(to))
    if is_from_float and to.is_unsigned:
        return replace(value, text=f"abs({value})")
    return value


def storable(value: Value, to: Scalar) -> Value:
    """A value of the same type that a variable of the other may be given."""
    return convertible(value, to) if to == BOOL or to.is_unsigned else narrowed(value, STORED)


def cast(value: Value, to: Numeric) -> Value:
    value = convertible(value, to.scalar)
    range = value.range if to.scalar.is_float else Range(value.range.bound)
    return result(f"(({to}){value})", to, range)


def is_always_storable(source: Scalar, target: Scalar) -> bool:
    """Whether whatever a variable of one type holds may go into one of the other."""
    if BOOL in (source, target):
        return True
    return not source.is_float if target.is_unsigned else not source.is_unsigned
