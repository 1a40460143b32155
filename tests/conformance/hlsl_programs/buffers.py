"""Declares buffers of random layouts, and makes statements that read and write them.

The buffers hold random bits. Their values are only moved and shown, so they need no range.
"""

from dataclasses import dataclass

from . import places
from .context import THREADS, Context, Place
from .declarations import field_lines
from .output import put_place, put_value
from .shrinking import removable
from .types import BOOL, UINT, Array, Field, Numeric, Struct, Type, components, declare

MOST_COMPONENTS = 24
# No component takes more than a row of a constant buffer.
MOST_BYTES = 16 * MOST_COMPONENTS
CONSTANTS = 4
BUFFER_BYTES = MOST_BYTES * THREADS


def is_misread_by_dxc(type: Numeric) -> bool:
    """In a constant buffer, DXC reads the wrong bytes of some matrices, and crashes on some wide vectors."""
    if type.scalar.bits == 64:
        return type.shape not in ((), (2,))
    return type.is_matrix and 1 in type.shape


def is_only_for_constants(type: Numeric) -> bool:
    """In other buffers, DXC crashes on minimum precision, and steps by 4 bytes through a 16-bit matrix."""
    return type.scalar.is_minimum or (type.is_matrix and type.scalar.bits == 16)


def holds_bools(type: Type) -> bool:
    """A copy of a `bool` may keep its bits or make them 1, so none is copied to a buffer."""
    return BOOL in components(type)


@dataclass
class Buffers:
    context: Context
    structs: list[Struct]

    def type(self, most_components: int = MOST_COMPONENTS, *, is_constant: bool = False) -> Type:
        context = self.context
        while True:
            numeric = context.numeric()
            if is_misread_by_dxc(numeric) or (is_only_for_constants(numeric) and not is_constant):
                continue
            type: Type = context.pick(self.structs) if self.structs and context.chance(0.4) else numeric
            while context.chance(0.25):
                type = Array(type, context.between(1, 3))
            if len(components(type)) <= most_components:
                return type

    def add_struct(self) -> Struct:
        context = self.context
        small = [each for each in self.structs if len(components(each)) <= 8]
        base = context.pick(small) if small and context.chance(0.3) else None
        inherited = base.fields if base else ()
        count = context.between(1, 4)
        own = [Field(context.name("m"), self.type((16 if base else MOST_COMPONENTS) // count)) for _ in range(count)]
        if context.is_2021 and count < 3 and context.chance(0.2):
            own[:1] = [Field(context.name("m"), Numeric(UINT), context.between(1, 20)) for _ in range(3)]
        type = Struct(context.name("B"), base, (*inherited, *own))
        context.add(f"struct {type}{f' : {base}' if base else ''} {{\n{field_lines(context, own)}}};")
        self.structs.append(type)
        return type

    def part(self, whole: Place) -> Place:
        part = self.context.pick(list(places.parts(self.context, whole)))
        # DXC takes the bits of some lanes of `bool` for their value.
        return part if holds_bools(part.type) else places.some_lanes(self.context, part)

    def read(self, whole: Place) -> str:
        part = self.part(whole)
        put = self.context.pick([put_place, put_value])
        return removable(put(self.context, part.text, part.type, as_bits=True))

    def constants(self) -> str:
        """Declares one of the kinds of constant buffer, in `b0`, and reads it."""
        context = self.context
        kind = context.pick(["cbuffer", "cbuffer", "packoffset", "$Globals", "ConstantBuffer"])
        if kind == "ConstantBuffer":
            type = self.add_struct()
            context.add(f"ConstantBuffer<{type}> Constants : register(b0);")
            return "".join(self.read(Place("Constants", type)) for _ in range(3))
        variables = [Place(context.name("c"), self.type(is_constant=True)) for _ in range(CONSTANTS)]
        lines = [context.order(each.type) + declare(each.type, each.text) for each in variables]
        if kind == "packoffset":
            rows = context.random.sample(range(0, CONSTANTS * MOST_COMPONENTS, MOST_COMPONENTS), CONSTANTS)
            offsets = [f"c{row}{self.column(each.type)}" for row, each in zip(rows, variables, strict=True)]
            lines = [f"{line} : packoffset({offset})" for line, offset in zip(lines, offsets, strict=True)]
        body = "".join(removable(f"{line};\n") for line in lines)
        context.add(body if kind == "$Globals" else f"cbuffer Constants : register(b0) {{\n{body}}}")
        return "".join(self.read(each) for each in variables)

    def column(self, type: Type) -> str:
        if not isinstance(type, Numeric) or type.is_matrix or type.scalar.bits == 64:
            return ""
        return "." + self.context.pick("xyzw"[: 5 - type.lanes])

    def structured(self) -> str:
        context = self.context
        type = context.pick(self.structs) if context.chance(0.8) else self.element()
        context.add(f"StructuredBuffer<{type} > Source : register(t1);")
        context.add(f"RWStructuredBuffer<{type} > Target : register(u1);")
        text = self.read(Place("Source[thread]", type))
        for _ in range(2):
            path = self.part(Place("", type))
            if not holds_bools(path.type):
                text += removable(f"Target[thread]{path} = Source[{THREADS - 1} - thread]{path};\n")
        return text + self.read(Place("Target[thread]", type))

    def element(self) -> Type:
        type = self.type()
        while isinstance(type, Array):
            type = type.element
        return type

    def byte_address(self) -> str:
        context, type = self.context, self.element()
        context.add("ByteAddressBuffer Source : register(t1);")
        context.add("RWByteAddressBuffer Target : register(u1);")
        load = f"Source.Load<{type} >(thread * 8)"
        store = f"Target.Store(thread * {MOST_BYTES}, {load});\n"
        return removable(put_value(context, load, type, as_bits=True)) + ("" if holds_bools(type) else removable(store))


def buffer_statements(context: Context) -> str:
    buffers = Buffers(context, [])
    for _ in range(2):
        buffers.add_struct()
    return buffers.constants() + context.pick([buffers.structured, buffers.structured, buffers.byte_address])()
