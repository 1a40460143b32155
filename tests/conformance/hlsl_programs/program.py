"""Puts a whole program together, with its flags and its inputs."""

import json
from dataclasses import dataclass
from random import Random

from . import declarations
from .buffers import BUFFER_BYTES, buffer_statements
from .context import INPUTS, SLOTS, THREADS, Context, Place
from .expressions import assignable
from .output import PRELUDE, put_place
from .shrinking import removable
from .statements import Position, statements, variable
from .values import STORED


@dataclass(frozen=True)
class Program:
    marked: str
    """The source, with the marks that it shrinks by."""
    flags: list[str]
    pipeline: str


def generate(seed: int) -> Program:
    context = Context(seed)
    for _ in range(2):
        declarations.struct(context)
        declarations.static_variable(context)
    for is_pure in (True, False, context.chance(0.5)):
        declarations.function(context, is_pure=is_pure)
    body = main_body(context)
    entry = f"[numthreads({THREADS}, 1, 1)]\nvoid main(uint index : SV_GroupIndex) {{\nthread = index;\n{body}}}\n"
    flags = ["-T", context.pick(["cs_6_2", "cs_6_6"] if context.has_16_bit else ["cs_6_0", "cs_6_2", "cs_6_6"])]
    flags += ["-HV", "2021" if context.is_2021 else "2018"]
    flags += ["-enable-16bit-types"] * context.has_16_bit + ["-Zpr"] * context.chance(0.25)
    return Program(PRELUDE + "".join(context.declarations) + entry, flags, pipeline(context.random))


def main_body(context: Context) -> str:
    position = Position(has_waves=True)
    text = buffer_statements(context)
    text += "".join(removable(variable(context, position)) for _ in range(3))
    shared, type = declarations.shared_variable(context)
    # The store is never shrunk away, lest the memory be read unwritten.
    text += f"{shared}[thread] = {assignable(context, type, 1)};\n"
    context.variables.append(Place(f"{shared}[thread]", type, is_local=False))
    text += statements(context, position, 9)
    text += "".join(
        removable(put_place(context, each.text, each.type)) for each in context.variables if each.is_writable
    )
    neighbour = put_place(context, f"{shared}[thread ^ 5]", type)
    return text + removable(f"GroupMemoryBarrierWithGroupSync();\n{neighbour}")


def random_bits(random: Random) -> str:
    """Words that are zero, or else normal numbers as floats of any width."""
    data = bytearray(random.randbytes(BUFFER_BYTES))
    data[1::2] = bytes(byte & 0x8F | 0x40 for byte in data[1::2])
    for at in random.sample(range(0, BUFFER_BYTES, 4), BUFFER_BYTES // 20):
        data[at : at + 4] = bytes(4)
    return data.hex()


def pipeline(random: Random) -> str:
    inputs = [random.randint(-bound, bound) for bound in random.choices([2, STORED.bound], k=INPUTS)]
    resources = [
        {"name": "Out", "register": "u0", "size": 4 * SLOTS * THREADS},
        {"name": "Target", "register": "u1", "size": BUFFER_BYTES},
        {"name": "In", "register": "t0", "format": "i32", "values": inputs},
        {"name": "Source", "register": "t1", "hex": random_bits(random)},
        {"name": "Constants", "register": "b0", "hex": random_bits(random)},
    ]
    return json.dumps({"waveSize": random.choice([4, 8]), "resources": resources})
