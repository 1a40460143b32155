#!/usr/bin/env python3
"""Seeded random vertex and pixel shaders, beside DXC.

Each shader is written twice: as HLSL for DXC, and as clang 23 would print it, with its semantics in --inputs and
--outputs. Both compilers must refuse the same shaders, and write the same signature, flag and PSV0 parts for the rest.
Windows' validator 1.9 must accept each of our containers. Its order of tied records counts, and not that of Linux's DXC.
"""

import argparse
import collections
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import dxc
from judge import Failed, isolated
from windows import comparable_parts, refusals

PARTS = ("ISG1", "OSG1", "PSV0", "SFI0")
LLVM_TYPES = {"float": ("float", "f32"), "half": ("half", "f16"), "int": ("i32", "i32"), "uint": ("i32", "i32")}
INTERPOLATIONS = ["nointerpolation", "centroid", "noperspective", "sample", "noperspective centroid"]
UINT_VALUES = {
    ("vs", "in"): "SV_VertexID SV_InstanceID SV_ViewID",
    ("vs", "out"): "SV_RenderTargetArrayIndex SV_ViewportArrayIndex SV_ShadingRate",
    ("ps", "in"): "SV_PrimitiveID SV_IsFrontFace SV_SampleIndex SV_Coverage SV_ViewID SV_RenderTargetArrayIndex",
    ("ps", "out"): "SV_Coverage SV_StencilRef",
}


@dataclass
class Element:
    semantic: str
    scalar: str
    columns: int = 1
    rows: int = 0  # 0 if it is no array
    interpolation: str = ""

    def scalars(self) -> list[tuple[int, int]]:
        return [(row, column) for row in range(self.rows or 1) for column in range(self.columns)]

    def option(self) -> str:
        return f"{self.interpolation} {self.scalar if 'int' in self.scalar else ''} {self.semantic}".strip()

    def declaration(self, direction: str, name: str) -> str:
        width, array = self.columns if self.columns > 1 else "", f"[{self.rows}]" if self.rows else ""
        return f"{direction} {self.interpolation} {self.scalar}{width} {name}{array} : {self.semantic}"

    def access(self, name: str, row: int, column: int) -> str:
        return name + (f"[{row}]" if self.rows else "") + (f"[{column}]" if self.columns > 1 else "")

    def row_type(self) -> str:
        scalar = LLVM_TYPES[self.scalar][0]
        return f"<{self.columns} x {scalar}>" if self.columns > 1 else scalar

    def whole_type(self) -> str:
        return f"[{self.rows} x {self.row_type()}]" if self.rows else self.row_type()

    def suffix(self) -> str:
        return f"a{self.rows}" * bool(self.rows) + f"v{self.columns}" * (self.columns > 1) + LLVM_TYPES[self.scalar][1]


def signature(rng: random.Random, stage: str, direction: str) -> list[Element]:
    def arbitrary(semantic: str, rows: int) -> Element:
        return Element(semantic, rng.choice([*LLVM_TYPES, "float", "float"]), rng.randint(1, 4), rows)

    elements = [Element(name, "uint") for name in UINT_VALUES[stage, direction].split() if rng.random() < 0.2]
    if (stage, direction) == ("ps", "out"):
        elements += [arbitrary(f"SV_Target{at}", 0) for at in range(8) if rng.random() < 0.3]
        elements += [Element(rng.choice(["SV_Depth", "SV_DepthLessEqual"]), "float")] * (rng.random() < 0.2)
    else:
        for at in range(rng.choice([0, 2, 4, 8, 20])):
            elements.append(arbitrary(rng.choice(["TEXCOORD", "Color"]) + str(4 * at), rng.choice([0, 0, 0, 0, 2, 3])))
        elements += [Element("SV_POSITION", "float", 4)] * (rng.random() < 0.8)
    if (stage, direction) in (("vs", "out"), ("ps", "in")):
        for name in ("SV_ClipDistance0", "SV_ClipDistance2", "SV_CullDistance0"):
            elements += [Element(name, "float", rng.randint(1, 3), rng.choice([0, 0, 0, 2]))] * (rng.random() < 0.25)
        for element in elements:
            if "int" not in element.scalar and "SV_" not in element.semantic and rng.random() < 0.3:
                element.interpolation = rng.choice(INTERPOLATIONS)
    rng.shuffle(elements)
    return elements


class Shader:
    """Each output scalar is a constant, an input scalar, or a choice that a branch on an input makes."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.stage = self.rng.choice(["vs", "ps"])
        self.is_native = self.rng.random() < 0.5
        self.inputs, self.outputs = (signature(self.rng, self.stage, direction) for direction in ("in", "out"))
        self.statements: list[str] = []
        self.lines: list[str] = []
        self.declarations: set[str] = set()
        for at, element in enumerate(self.inputs):
            self.call(f"%i{at} = ", element.whole_type(), "load.input", element, "")
        for at, element in enumerate(self.outputs):
            self.write_output(at, element)

    def call(self, result: str, returns: str, name: str, element: Element, value: str) -> None:
        callee = f"{returns} @llvm.dx.{name}.{element.suffix()}"
        last = f", {element.whole_type()}" * bool(value)
        self.lines.append(f"{result}call {callee}(i32 4, i32 0, i32 0, i8 0, i32 poison{last} {value})")
        self.declarations.add(f"declare {callee}(i32, i32, i32, i8, i32{last})")

    def emit(self, instruction: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {instruction}")
        return f"%v{len(self.lines) - 1}"

    def read(self) -> tuple[str, str]:
        """Some input scalar as a float, in HLSL and in IR."""
        at = self.rng.randrange(len(self.inputs))
        element, value = self.inputs[at], f"%i{at}"
        row, column = self.rng.choice(element.scalars())
        if element.rows:
            value = self.emit(f"extractvalue {element.whole_type()} {value}, {row}")
        if element.columns > 1:
            value = self.emit(f"extractelement {element.row_type()} {value}, i32 {column}")
        if element.scalar != "float":
            cast = "fpext half" if element.scalar == "half" else "sitofp i32"
            value = self.emit(f"{cast} {value} to float")
        return f"(float){element.access(f'i{at}', row, column)}", value

    def compute(self, target: str) -> str:
        if not self.inputs or self.rng.random() < 0.3:
            self.statements.append(f"{target} = 1;")
            return "1.0"
        text, value = self.read()
        if self.rng.random() < 0.8:
            self.statements.append(f"{target} = {text};")
            return value
        self.statements.append(f"{target} = {text} > 3 ? 5 : 7;")
        condition, label = self.emit(f"fcmp ogt float {value}, 3.0"), f"b{len(self.lines)}"
        self.lines += [f"br i1 {condition}, label %{label}t, label %{label}f", f"{label}t:", f"br label %{label}"]
        self.lines += [f"{label}f:", f"br label %{label}", f"{label}:"]
        return self.emit(f"phi float [ 5.0, %{label}t ], [ 7.0, %{label}f ]")

    def write_output(self, at: int, element: Element) -> None:
        scalar, whole, vector = LLVM_TYPES[element.scalar][0], "poison", "poison"
        for row, column in element.scalars():
            value = self.compute(element.access(f"o{at}", row, column))
            if scalar != "float":
                value = self.emit(f"{'fptrunc' if scalar == 'half' else 'fptosi'} float {value} to {scalar}")
            if element.columns > 1:
                value = vector = self.emit(f"insertelement {element.row_type()} {vector}, {scalar} {value}, i32 {column}")
            if element.rows:
                value = whole = self.emit(f"insertvalue {element.whole_type()} {whole}, {element.row_type()} {value}, {row}")
        self.call("", "void", "store.output", element, value)

    def hlsl(self) -> str:
        parameters = [element.declaration("in", f"i{at}") for at, element in enumerate(self.inputs)]
        parameters += [element.declaration("out", f"o{at}") for at, element in enumerate(self.outputs)]
        text = f"void main({', '.join(parameters)}) {{ {' '.join(self.statements)} }}"
        return text if self.is_native else text.replace("half", "min16float")

    def ir(self) -> str:
        stage = {"vs": "vertex", "ps": "pixel"}[self.stage]
        lines = [f'target triple = "dxil-pc-shadermodel6.6-{stage}"', f'define void @main() "hlsl.shader"="{stage}" {{']
        lines += [*self.lines, "ret void", "}", *sorted(self.declarations), "!dx.valver = !{!0}", "!0 = !{i32 1, i32 8}"]
        lines += ["!llvm.module.flags = !{!1}", f'!1 = !{{i32 1, !"dx.nativelowprec", i32 {self.is_native:d}}}']
        return "\n".join(lines)


def compare(cli: str, shader: Shader, output: Path) -> str:
    command = [cli, "compile", "-", "-o", str(output)]
    for option, elements in (("--inputs", shader.inputs), ("--outputs", shader.outputs)):
        command += [option, ",".join(element.option() for element in elements)]
    done = subprocess.run(command, input=shader.ir(), capture_output=True, text=True, check=False)
    flags = ["-T", f"{shader.stage}_6_6", "-no-warnings", *["-enable-16bit-types"] * shader.is_native]
    reference = output.with_name("reference.dxil")
    try:
        # DXC 1.8 aborts on some signatures that do not fit, which counts as refusing them.
        isolated(lambda: reference.write_bytes(dxc.compile_hlsl(shader.hlsl(), flags)))
    except Failed as error:
        return "refused by both" if done.returncode == 1 else f"FAILED: only DXC refuses: {error}"
    if done.returncode:
        return f"FAILED: only we refuse: {done.stderr}"
    got, expected = comparable_parts(output.read_bytes()), comparable_parts(reference.read_bytes())
    different = [name for name in PARTS if got[name] != expected[name]]
    return f"FAILED: other bytes in {', '.join(different)}" if different else "same bytes"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="the first shader's seed")
    options = parser.parse_args()
    verdicts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(options.seed, options.seed + options.count):
            verdict = compare(options.cli, Shader(seed), Path(scratch, f"seed-{seed}.dxil"))
            verdicts[verdict.split(":")[0]] += 1
            if "FAILED" in verdict:
                print(f"seed {seed}: {verdict}")
        signed = sorted(Path(scratch).glob("seed-*.dxil"))
        refused = refusals(signed)
    for file, reason in refused.items():
        print(f"{file.stem}: FAILED: invalid: {reason}")
    verdicts["accepted by Windows' validator"] = len(signed) - len(refused)
    for verdict, count in sorted(verdicts.items()):
        print(f"{count:6}  {verdict}")
    return int(bool(verdicts["FAILED"] or refused) or not verdicts["same bytes"])


if __name__ == "__main__":
    sys.exit(main())
