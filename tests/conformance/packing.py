#!/usr/bin/env python3
"""Packs seeded random signatures of the stages between vertex and pixel, in both strategies, beside DXC.

The shaders do nothing, so only the places of the elements are compared, and neither side validates.
"""

import argparse
import random
import re
import subprocess
import sys
from dataclasses import dataclass, replace

import dxc

TYPES = {"bool": 1, "uint": 5, "half": 8, "float": 9}
INTERPOLATIONS = {"": 0, "nointerpolation": 1, "centroid": 3, "noperspective": 4}
# A record of an element in DXIL's text, without its lists of indices and of masks.
RECORD = re.compile(r'!\{(i32 \d+, !"\w+", i8 \d+, i8 \d+), !\d+, (i8 \d+, i32 \d+, i8 \d+, i32 -?\d+, i8 -?\d+)')


@dataclass
class Element:
    name: str
    kind: int = 0
    scalar: str = "float"
    columns: int = 1
    rows: int = 1
    interpolation: str = ""
    index: int = 0
    stream: int = 0

    def field(self, number: int) -> str:
        width = self.columns if self.columns > 1 else ""
        array = f"[{self.rows}]" if self.rows > 1 else ""
        return f"{self.interpolation} {self.scalar}{width} f{number}{array} : {self.name}{self.index};"

    def record(self, number: int) -> str:
        indices = ", ".join(f"i32 {self.index + row}" for row in range(self.rows))
        return (
            f'!{{i32 {number}, !"{self.name}", i32 {TYPES[self.scalar]}, i32 {self.kind}, !{{{indices}}}, '
            f"i32 {INTERPOLATIONS[self.interpolation]}, i32 {self.rows}, i8 {self.columns}, "
            f"i32 -1, i8 -1, i8 0, i8 0, i32 {self.stream}}}"
        )


def signature(rng: random.Random, system: list[Element], *, interpolated: bool = True) -> list[Element]:
    """The system values, and some of the user's, in any order."""
    elements = list(system)
    for letter in "ABCDEFG"[: rng.randint(1, 7)]:
        scalar = rng.choice(["float", "float", *TYPES])
        mode = rng.choice(["", *INTERPOLATIONS]) if interpolated and scalar in ("float", "half") else ""
        elements.append(Element(letter, 0, scalar, rng.randint(1, 4), rng.choice([1, 1, 2, 3]), mode))
    rng.shuffle(elements)
    return elements


def vertex(rng: random.Random, *more: Element) -> list[Element]:
    # Columns and rows of the distances. An array after a single one may find the next row taken, so they are not mixed.
    distances = rng.choice([[(1, 1), (3, 1), (2, 1)], [(2, 2), (1, 2)], [(4, 1), (2, 1)]])
    system = [Element("SV_Position", 3, columns=4), *more]
    for number, (columns, rows) in enumerate(distances):
        name, kind = rng.choice([("SV_ClipDistance", 6), ("SV_CullDistance", 7)])
        system.append(Element(name, kind, columns=columns, rows=rows, index=2 * number))
    return signature(rng, [element for element in system if rng.random() < 0.7])


def shader(rng: random.Random, stage: str) -> tuple[str, str, list[list[Element]]]:
    """The HLSL of the entry, its attributes in IR, and the members of the structs S0, S1 and S2."""
    layer = Element("SV_RenderTargetArrayIndex", 4, "uint")
    primitive = Element("SV_PrimitiveID", 10, "uint")
    if stage == "geometry":
        second = [replace(element, stream=1) for element in vertex(rng, primitive)]
        return (
            (
                "[maxvertexcount(1)] void main(point S0 i[1], inout PointStream<S1> a, inout PointStream<S2> b)"
                "{ a.Append((S1)0); b.Append((S2)0); }"
            ),
            '"hlsl.inputprimitive"="1"',
            [vertex(rng), vertex(rng, layer, primitive), second],
        )
    if stage == "domain":
        factors = [Element("SV_TessFactor", 25, rows=4), Element("SV_InsideTessFactor", 26, rows=2)]
        return (
            '[domain("quad")] S1 main(OutputPatch<S0, 2> i, S2 p) { return (S1)0; }',
            '"hlsl.domain"="3"',
            [vertex(rng, layer), vertex(rng, layer), signature(rng, factors, interpolated=False)],
        )
    return (
        '[numthreads(1, 1, 1)] [outputtopology("line")] void main(out vertices S1 v[2], out primitives S2 p[1]) {}',
        '"hlsl.numthreads"="1,1,1" "hlsl.outputtopology"="1"',
        [[], vertex(rng), signature(rng, [layer, primitive], interpolated=False)],
    )


def is_packed_alike(cli: str, seed: int) -> bool:
    rng = random.Random(seed)
    stage = rng.choice(["geometry", "domain", "mesh"])
    is_optimized = rng.random() < 0.5
    entry, attributes, structs = shader(rng, stage)

    hlsl = ""
    for number, elements in enumerate(structs):
        hlsl += f"struct S{number} {{ {' '.join(element.field(i) for i, element in enumerate(elements))} }};\n"
    flags = ["-T", f"{stage[0]}s_6_5", "-Vd", "-enable-16bit-types"] + ["-pack-optimized"] * is_optimized
    theirs = dxc.disassemble(dxc.compile_hlsl(hlsl + entry, flags))

    signatures = [structs[0], structs[1] + structs[2]] if stage == "geometry" else structs
    lists = ["!{" + ", ".join(element.record(i) for i, element in enumerate(found)) + "}" for found in signatures]
    source = f"""target triple = "dxil-pc-shadermodel6.5-{stage}"
        define void @main() "hlsl.shader"="{stage}" {attributes} {{ ret void }}
        !dx.semantic.signatures = !{{!0}}
        !llvm.module.flags = !{{!1, !2}}
        !0 = !{{ptr @main, {", ".join(lists)}}}
        !1 = !{{i32 1, !"dx.nativelowprec", i32 1}}
        !2 = !{{i32 1, !"dx.packoptimized", i32 {int(is_optimized)}}}"""
    command = [cli, "compile", "-", "-S", "-o", "-"]
    ours = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
    expected = set(RECORD.findall(theirs))
    return bool(expected) and set(RECORD.findall(ours)) == expected


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--count", type=int, default=300)
    options = parser.parse_args()
    failures = [seed for seed in range(options.count) if not is_packed_alike(options.cli, seed)]
    print(f"{options.count - len(failures)} of {options.count} are packed as by DXC; the seeds that differ: {failures}")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
