"""What the generator knows of the program so far, and its random choices."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from .shrinking import removable
from .types import (
    BOOL,
    FLOAT,
    INT,
    MINIMUM,
    NATIVE_16_BIT,
    UINT,
    WIDE,
    Array,
    Numeric,
    Scalar,
    Shape,
    Struct,
    Type,
    components,
)

THREADS = 8
INPUTS = 32
SLOTS = 128
"""The words of output that a thread has."""

T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    """A variable, or a part of one."""

    text: str
    type: Type
    is_writable: bool = True
    is_bit_field: bool = False
    is_local: bool = True

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Parameter:
    direction: str
    type: Type
    has_default: bool = False


@dataclass(frozen=True)
class Function:
    call: str
    """A format with the fields `object` and `arguments`."""
    parameters: tuple[Parameter, ...]
    result: Type | None
    is_pure: bool
    """Only a pure function is called inside an expression, so the order of evaluation never matters."""
    owner: Struct | None = None
    is_operator: bool = False


class Context:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.is_2021 = self.chance(0.7)
        self.has_16_bit = self.chance(0.5)
        # A program keeps to a few types, so that its values often fit one another.
        others = WIDE + (NATIVE_16_BIT * 2 if self.has_16_bit else MINIMUM)
        self.scalars = [BOOL, INT, UINT, FLOAT, *self.random.sample(others, 3)]
        rows, columns = self.between(1, 4), self.between(2, 4)
        self.matrix_shapes: list[Shape] = [(rows, columns), (columns, rows), (columns, columns)]
        self.structs: list[Struct] = []
        self.functions: list[Function] = []
        self.variables: list[Place] = []
        self.counters: list[str] = []
        self.declarations: list[str] = []
        self.helpers: dict[object, str] = {}
        self.names = 0
        self.slots = 0
        self.is_in_constant = False

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, least: int, most: int) -> int:
        return self.random.randint(least, most)

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def first_of(self, makers: dict[Callable[..., T | None], int], *arguments: object) -> T:
        """Tries makers, drawn by their weights, until one applies."""
        while True:
            (maker,) = self.random.choices(list(makers), list(makers.values()))
            if (made := maker(self, *arguments)) is not None:
                return made

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def slot(self) -> int:
        self.slots += 1
        return (self.slots - 1) % SLOTS

    def add(self, declaration: str) -> None:
        self.declarations.append(removable(declaration + "\n"))

    def helper(self, key: object, prefix: str, define: Callable[[str], str]) -> str:
        """The name of a function that is declared on its first use."""
        if key not in self.helpers:
            self.helpers[key] = self.name(prefix)
            self.add(define(self.helpers[key]))
        return self.helpers[key]

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = list(self.variables), list(self.counters)
        yield
        self.variables, self.counters = outer

    def scalar(self, is_wanted: Callable[[Scalar], bool] = lambda _: True) -> Scalar:
        return self.pick([scalar for scalar in self.scalars if is_wanted(scalar)])

    def numeric(self) -> Numeric:
        if self.chance(0.2):
            return Numeric(self.scalar(), self.pick(self.matrix_shapes))
        return Numeric(self.scalar(), self.pick([(), (), (), (), (1,), (2,), (2,), (3,), (3,), (4,)]))

    def type(self, most_components: int = 24) -> Type:
        while True:
            type: Type = self.pick(self.structs) if self.structs and self.chance(0.25) else self.numeric()
            while self.chance(0.2):
                type = Array(type, self.between(1, 3))
            if len(components(type)) <= most_components:
                return type

    def order(self, type: Type) -> str:
        """A modifier for a declaration of this type."""
        # DXC copies an array of matrices byte for byte, even to one of the other order.
        is_matrix = isinstance(type, Numeric) and type.is_matrix
        return self.pick(["", "row_major ", "column_major "]) if is_matrix else ""
