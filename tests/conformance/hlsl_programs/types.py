"""HLSL's types, and as much of its rules as it takes to write programs that compile."""

import math
from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    BOOL = auto()
    SIGNED = auto()
    UNSIGNED = auto()
    FLOAT = auto()


@dataclass(frozen=True)
class Scalar:
    name: str
    kind: Kind
    bits: int
    suffix: str | None = None
    """That of its literals, if it has any."""
    is_minimum: bool = False

    @property
    def is_float(self) -> bool:
        return self.kind is Kind.FLOAT

    @property
    def is_integer(self) -> bool:
        return self.kind in (Kind.SIGNED, Kind.UNSIGNED)

    @property
    def is_unsigned(self) -> bool:
        return self.kind is Kind.UNSIGNED


BOOL = Scalar("bool", Kind.BOOL, 1)
INT = Scalar("int", Kind.SIGNED, 32)
UINT = Scalar("uint", Kind.UNSIGNED, 32, "u")
FLOAT = Scalar("float", Kind.FLOAT, 32, "f")
DOUBLE = Scalar("double", Kind.FLOAT, 64, "L")
WIDE = (Scalar("int64_t", Kind.SIGNED, 64, "ll"), Scalar("uint64_t", Kind.UNSIGNED, 64, "ull"), DOUBLE)
NATIVE_16_BIT = (
    Scalar("int16_t", Kind.SIGNED, 16),
    Scalar("uint16_t", Kind.UNSIGNED, 16),
    Scalar("half", Kind.FLOAT, 16, "h"),
)
# `min16uint` is left out, since the width at which it wraps is the driver's choice.
MINIMUM = (Scalar("min16int", Kind.SIGNED, 16, is_minimum=True), Scalar("min16float", Kind.FLOAT, 16, is_minimum=True))

Shape = tuple[()] | tuple[int] | tuple[int, int]


@dataclass(frozen=True)
class Numeric:
    scalar: Scalar
    shape: Shape = ()

    def __str__(self) -> str:
        return self.scalar.name + "x".join(map(str, self.shape))

    @property
    def lanes(self) -> int:
        return math.prod(self.shape)

    @property
    def is_matrix(self) -> bool:
        return len(self.shape) == 2

    def of(self, scalar: Scalar) -> "Numeric":
        return Numeric(scalar, self.shape)

    def shaped(self, *shape: int) -> "Numeric":
        return Numeric(self.scalar, shape)


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int

    def __str__(self) -> str:
        return declare(self, "")


@dataclass(frozen=True)
class Field:
    name: str
    type: "Type"
    width: int | None = None
    """That of a bit-field."""


@dataclass(frozen=True)
class Struct:
    name: str
    base: "Struct | None"
    fields: tuple[Field, ...]
    """With those of the base first."""

    def __str__(self) -> str:
        return self.name


Type = Numeric | Array | Struct


def declare(type: Type, name: str) -> str:
    if isinstance(type, Array):
        return declare(type.element, f"{name}[{type.length}]")
    return f"{type} {name}"


def members(type: Array | Struct) -> list[tuple[str, Type]]:
    """The direct parts, each with the text that selects it."""
    if isinstance(type, Array):
        return [(f"[{index}]", type.element) for index in range(type.length)]
    return [(f".{field.name}", field.type) for field in type.fields]


def components(type: Type) -> list[Scalar]:
    if isinstance(type, Numeric):
        return [type.scalar] * type.lanes
    return [scalar for _, member in members(type) for scalar in components(member)]


def holds_bit_fields(type: Type) -> bool:
    if isinstance(type, Struct):
        return any(field.width or holds_bit_fields(field.type) for field in type.fields)
    return isinstance(type, Array) and holds_bit_fields(type.element)


def holds_matrices(type: Type) -> bool:
    if isinstance(type, Numeric):
        return type.is_matrix
    return any(holds_matrices(member) for _, member in members(type))


def is_derived(type: Type | None, base: Type) -> bool:
    """Whether it is `base`, or inherits from it."""
    return type == base or (isinstance(type, Struct) and is_derived(type.base, base))


def common_scalar(left: Scalar, right: Scalar) -> Scalar:
    """The type in which an operator takes the two."""
    if left.is_float != right.is_float:
        return left if left.is_float else right
    if BOOL in (left, right):
        return right if left == BOOL else left
    wider = left if left.bits >= right.bits else right
    if left.is_unsigned or right.is_unsigned:
        return next(each for each in (UINT, *WIDE, *NATIVE_16_BIT) if each.is_unsigned and each.bits == wider.bits)
    return wider
