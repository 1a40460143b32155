"""The types of generated programs, and constants of them."""

import struct
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Int:
    bits: int

    def __str__(self) -> str:
        return f"i{self.bits}"


@dataclass(frozen=True)
class Float:
    bits: int

    def __str__(self) -> str:
        return {16: "half", 32: "float", 64: "double"}[self.bits]


@dataclass(frozen=True)
class Vector:
    element: Int | Float
    count: int

    def __str__(self) -> str:
        return f"<{self.count} x {self.element}>"


@dataclass(frozen=True)
class Array:
    element: "Type"
    count: int

    def __str__(self) -> str:
        return f"[{self.count} x {self.element}]"


@dataclass(frozen=True)
class Struct:
    fields: tuple["Type", ...]

    def __str__(self) -> str:
        return "{ " + ", ".join(map(str, self.fields)) + " }"


@dataclass(frozen=True)
class Pointer:
    """It points at a whole, initialized `pointee`."""

    pointee: "Type"
    space: int = 0
    is_writable: bool = True
    # Every byte is defined, and lies where it does on the host, so it may be accessed as any type.
    is_plain: bool = False
    # Accesses are multiples of this many bytes.
    grain: int = 1

    def __str__(self) -> str:
        return f"ptr addrspace({self.space})" if self.space else "ptr"


Type = Int | Float | Vector | Array | Struct | Pointer
I1, I8, I32, I64, F32 = Int(1), Int(8), Int(32), Int(64), Float(32)


def scalar(ty: Type) -> Type:
    return ty.element if isinstance(ty, Vector) else ty


def shaped(shape: Type, element: Int | Float) -> Type:
    return Vector(element, shape.count) if isinstance(shape, Vector) else element


def members(ty: Type) -> tuple[Type, ...]:
    if isinstance(ty, Struct):
        return ty.fields
    return (ty.element,) * ty.count if isinstance(ty, Array | Vector) else ()


def mangled(ty: Type) -> str:
    """As it stands in an intrinsic's name."""
    if isinstance(ty, Pointer):
        return f"p{ty.space}"
    if isinstance(ty, Vector):
        return f"v{ty.count}{mangled(ty.element)}"
    return f"f{ty.bits}" if isinstance(ty, Float) else str(ty)


def alignment(ty: Type) -> int:
    """Of a plain type."""
    return max(map(alignment, members(ty))) if members(ty) else ty.bits // 8


def size(ty: Type) -> int:
    """Of a plain type, or the bytes that a vector of one stores."""
    if not members(ty):
        return ty.bits // 8
    end = 0
    for member in members(ty):
        end += -end % alignment(member) + size(member)
    return end + -end % alignment(ty)


def number(ty: Type, value: float) -> str:
    """`value`, in every lane."""
    if isinstance(ty, Vector):
        return "<" + ", ".join([f"{ty.element} {number(ty.element, value)}"] * ty.count) + ">"
    if isinstance(ty, Int):
        half = 1 << ty.bits - 1
        return ("false", "true")[int(value) & 1] if ty == I1 else str((int(value) + half) % (2 * half) - half)
    code = {16: "e", 32: "f", 64: "d"}[ty.bits]
    return "0x" + struct.pack(">d", *struct.unpack(code, struct.pack(code, value))).hex().upper()


def random_integer(random: Random, bits: int) -> int:
    """Often one at which arithmetic changes its ways."""
    power = 1 << random.randrange(bits)
    edges = (0, 1, -1, 2, power, power - 1, -power, 1 << bits - 1, (1 << bits - 1) - 1, random.randrange(40))
    return (random.choice(edges) if random.random() < 0.6 else random.getrandbits(bits)) % (1 << bits)


def constant(random: Random, ty: Type) -> str:
    if isinstance(ty, Int):
        return number(ty, random_integer(random, ty.bits))
    if isinstance(ty, Float):
        edges = (0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 2.5, float("inf"), random.randrange(-99, 99))
        return number(ty, random.choice(edges) if random.random() < 0.5 else random.uniform(-300, 300))
    if random.random() < 0.1:
        return "zeroinitializer"
    opening, closing = {Vector: "<>", Array: "[]", Struct: "{}"}[type(ty)]
    return opening + ", ".join(f"{member} {constant(random, member)}" for member in members(ty)) + closing
