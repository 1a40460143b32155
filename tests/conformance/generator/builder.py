"""Writes one function, and keeps track of the values that dominate the place where it writes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from .types import F32, I1, I32, Array, Float, Int, Pointer, Struct, Type, Vector, constant, mangled, members, number
from .types import scalar, shaped

INPUT_WORDS = 16
OUTPUT_WORDS = 32


@dataclass(frozen=True)
class Value:
    ty: Type
    name: str

    def __str__(self) -> str:
        return f"{self.ty} {self.name}"


@dataclass
class Module:
    """What a program's functions share. Each program draws from its own few types and features."""

    random: Random
    prefix: str
    scalars: list[Int | Float]
    features: set[str]
    definitions: list[str] = field(default_factory=list)
    declarations: dict[str, None] = field(default_factory=dict)
    # Each function's name, result and parameters.
    functions: list[tuple[str, Type, list[Type]]] = field(default_factory=list)
    buffer_element: Type | None = None
    uses_groupshared: bool = False
    # Stores that give statics their first values back, since on the host all threads share them.
    resets: list[str] = field(default_factory=list)
    names: int = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def may_merge(self, ty: Type) -> bool:
        """Whether values of this type go through phis and selects."""
        return "pointers" in self.features or not isinstance(ty, Pointer)

    def some_type(self) -> Type:
        """A scalar or a vector."""
        element = self.random.choice(self.scalars)
        is_vector = "vectors" in self.features and self.random.random() < 0.35
        return Vector(element, self.random.choice((1, 2, 2, 3, 4, 4, 4, 8))) if is_vector else element

    def some_aggregate(self, leaf: Callable[[], Type], depth: int = 2) -> Type:
        def member() -> Type:
            return self.some_aggregate(leaf, depth - 1) if depth > 1 and self.random.random() < 0.4 else leaf()

        if self.random.random() < 0.5:
            return Array(member(), self.random.randint(1, 5))
        return Struct(tuple(member() for _ in range(self.random.randint(1, 4))))


class Builder:
    def __init__(self, module: Module, parameters: list[Value]) -> None:
        self.module, self.random = module, module.random
        self.allocas: list[str] = []
        # A list stands for a phi, whose edges are added as they are made.
        self.lines: list[str | list[str]] = []
        self.block = "entry"
        self.values = list(parameters)
        self.used: set[Value] = set()
        # Each adds an edge to the end of a region around this place, and gives the branch's operand.
        self.exits: list[Callable[[], str]] = []

    def text(self) -> str:
        lines = (line if isinstance(line, str) else line[0] + ", ".join(line[1:]) for line in self.lines)
        return "\n".join(["entry:", *self.allocas, *lines])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def do(self, instruction: str) -> None:
        self.lines.append("  " + instruction)

    def make(self, ty: Type, instruction: str) -> Value:
        value = Value(ty, self.module.name("%v"))
        self.do(f"{value.name} = {instruction}")
        return value

    def start(self, block: str) -> None:
        self.lines.append(block + ":")
        self.block = block

    def number(self, ty: Type, value: float) -> Value:
        return Value(ty, number(ty, value))

    def binary(self, op: str, left: Value, right: Value | int) -> Value:
        name = right.name if isinstance(right, Value) else number(left.ty, right)
        return self.make(shaped(left.ty, I1) if "cmp" in op else left.ty, f"{op} {left}, {name}")

    def select(self, condition: Value, then: Value, otherwise: Value) -> Value:
        return self.make(then.ty, f"select {condition}, {then}, {otherwise}")

    def cast(self, op: str, value: Value, ty: Type) -> Value:
        return value if value.ty == ty else self.make(ty, f"{op} {value} to {ty}")

    def call(self, result: Type | str, name: str, *arguments: Value) -> Value | None:
        instruction = f"call {result} @{name}({', '.join(map(str, arguments))})"
        return self.do(instruction) if result == "void" else self.make(result, instruction)

    def intrinsic(self, result: Type | str, name: str, overloads: list[Type], *arguments: Value) -> Value | None:
        name = ".".join(["llvm", name, *map(mangled, overloads)])
        self.module.declarations[f"declare {result} @{name}({', '.join(str(a.ty) for a in arguments)})"] = None
        return self.call(result, name, *arguments)

    def member(self, value: Value, index: int) -> Value:
        access = "extractelement {}, i32 {}" if isinstance(value.ty, Vector) else "extractvalue {}, {}"
        return self.make(members(value.ty)[index], access.format(value, index))

    def with_member(self, value: Value, index: int, member: Value) -> Value:
        access = "insertelement {}, {}, i32 {}" if isinstance(value.ty, Vector) else "insertvalue {}, {}, {}"
        return self.make(value.ty, access.format(value, member, index))

    def existing(self, is_wanted: Callable[[Type], bool]) -> Value | None:
        """Most likely a recent one."""
        found = [value for value in self.values if is_wanted(value.ty)]
        if not found:
            return None
        value = found[-1 - int(len(found) * self.random.random() ** 2)]
        self.used.add(value)
        return value

    def get(self, ty: Type) -> Value:
        """Some value of this type. A pointer must be at hand."""
        if not isinstance(ty, Pointer) and self.chance(0.15):
            return Value(ty, constant(self.random, ty))
        if (isinstance(ty, Pointer) or self.chance(0.8)) and (value := self.existing(lambda other: other == ty)):
            return value
        if members(ty):
            value = Value(ty, self.random.choice(("poison", "undef", "zeroinitializer")))
            for index, member in enumerate(members(ty)):
                value = self.with_member(value, index, self.get(member))
        else:
            source = self.existing(lambda other: isinstance(other, Int | Float)) if self.chance(0.5) else None
            value = self.convert(source or self.input(ty), ty)
        self.values.append(value)
        self.used.add(value)
        return value

    def input(self, wanted: Type) -> Value:
        def word() -> Value:
            return self.call(I32, "input", self.number(I32, self.random.randrange(INPUT_WORDS)))

        if isinstance(wanted, Float) or wanted.bits <= 32:
            return word()
        high, low = (self.cast("zext", word(), wanted) for _ in range(2))
        return self.binary("or", self.binary("shl", high, 32), low)

    def index(self, count: int) -> Value:
        """Below `count`."""
        ty = Int(64) if self.chance(0.1) else I32
        if self.chance(0.4):
            return self.number(ty, self.random.randrange(count))
        is_power_of_two = count & count - 1 == 0
        return self.binary("and", self.get(ty), count - 1) if is_power_of_two else self.binary("urem", self.get(ty), count)

    def convert(self, value: Value, ty: Type) -> Value:
        """Between two scalars, or two vectors of one length."""
        source, target, sign = scalar(value.ty), scalar(ty), self.random.choice("su")
        if Float(16) in (source, target) and F32 not in (source, target) and source != target:
            # The host has no instruction for the others.
            return self.convert(self.convert(value, shaped(ty, F32)), ty)
        if isinstance(source, Int) and isinstance(target, Int):
            return self.cast("trunc" if target.bits < source.bits else {"s": "sext", "u": "zext"}[sign], value, ty)
        if isinstance(source, Int):
            return self.cast(f"{sign}itofp", value, ty)
        if isinstance(target, Float):
            return self.cast("fptrunc" if target.bits < source.bits else "fpext", value, ty)
        if "intrinsics" in self.module.features and target != I1 and self.chance(0.3):
            return self.intrinsic(ty, f"fpto{sign}i.sat", [ty, value.ty], value)
        bound = 2.0 ** (target.bits - (sign == "s"))
        above = self.binary("fcmp oge", value, self.number(value.ty, -bound if sign == "s" else 0))
        fits = self.binary("and", above, self.binary("fcmp olt", value, self.number(value.ty, bound)))
        return self.select(fits, self.cast(f"fpto{sign}i", value, ty), self.number(ty, 7))

    def without_nan(self, value: Value) -> Value:
        """The bits of a NaN are the host's choice, so none may be seen."""
        if not isinstance(scalar(value.ty), Float):
            return value
        return self.select(self.binary("fcmp uno", value, value), self.number(value.ty, 42), value)

    def observe(self, value: Value) -> None:
        """Makes the output depend on all of a value."""
        if isinstance(value.ty, Pointer):
            if value.ty.is_writable:
                self.observe(self.make(value.ty.pointee, f"load {value.ty.pointee}, {value}"))
        elif members(value.ty):
            for index in range(len(members(value.ty))):
                self.observe(self.member(value, index))
        elif isinstance(value.ty, Float):
            self.observe(self.cast("bitcast", self.without_nan(value), Int(value.ty.bits)))
        else:
            slot = self.number(I32, self.random.randrange(OUTPUT_WORDS))
            self.call("void", "output", slot, self.convert(value, I32))
            if value.ty.bits > 32:
                self.observe(self.convert(self.binary("lshr", value, 32), I32))

    def observe_unused(self, first: int = 0) -> None:
        for value in self.values[first:]:
            if self.chance(0.1 if value in self.used else 0.9) or (value in self.used and isinstance(value.ty, Pointer)):
                self.observe(value)

    @contextmanager
    def scope(self, *exits: Callable[[], str]) -> Iterator[None]:
        """Values made inside it do not dominate what follows, and `exits` may be taken from anywhere in it."""
        count, outer_exits = len(self.values), self.exits
        self.exits = [*outer_exits, *exits]
        yield
        self.exits = outer_exits
        del self.values[count:]
