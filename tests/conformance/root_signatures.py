#!/usr/bin/env python3
"""Seeded random root signature strings, beside DXC.

Both compilers must refuse the same strings and write the same RTS0 for the rest. The string that `inspect` prints
must give those bytes again.
"""

import argparse
import collections
import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import dxc

STAGES = ["VERTEX", "HULL", "DOMAIN", "GEOMETRY", "PIXEL", "AMPLIFICATION", "MESH"]
ROOT_FLAGS = [
    *(f"DENY_{stage}_SHADER_ROOT_ACCESS" for stage in STAGES),
    *"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT ALLOW_STREAM_OUTPUT LOCAL_ROOT_SIGNATURE".split(),
    *"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED SAMPLER_HEAP_DIRECTLY_INDEXED".split(),
]
DATA_FLAGS = ["DATA_VOLATILE", "DATA_STATIC_WHILE_SET_AT_EXECUTE", "DATA_STATIC"]
DESCRIPTOR_FLAGS = ["DESCRIPTORS_VOLATILE", "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS"]
FILTER_MODES = """MIN_MAG_MIP_POINT MIN_MAG_POINT_MIP_LINEAR MIN_POINT_MAG_LINEAR_MIP_POINT MIN_POINT_MAG_MIP_LINEAR
    MIN_LINEAR_MAG_MIP_POINT MIN_LINEAR_MAG_POINT_MIP_LINEAR MIN_MAG_LINEAR_MIP_POINT MIN_MAG_MIP_LINEAR ANISOTROPIC"""
FLOATS = "0 1 -3 +7 0.5 .25 2. -15.5f 1e1 1.5E-2F 15.99 -16 -0.0 007 1e-40 3f".split()
ODD_FLOATS = "16 15.991 -16.01 3.402823466e+38f 3.5e38 -1e38 1e-400 4294967295 4294967296 -2147483649 1e . -0".split()
ODD_NUMBERS = "0 +5 -1 1.0 0x10 010 2147483648 4294967279 4294967280 4294967294 4294967295 4294967296".split()
REGISTER_LETTERS = {"CBV": "b", "SRV": "t", "UAV": "u", "Sampler": "s"}


class Generator(random.Random):
    """Mostly valid strings, with now and then a value at or past a limit, or a slip of the hand."""

    has_flags = True

    def rarely(self) -> bool:
        return self.random() < 0.02

    def number(self, low: int, high: int) -> str:
        return self.choice(ODD_NUMBERS) if self.rarely() else str(self.randint(low, high))

    def real(self) -> str:
        return self.choice(ODD_FLOATS if self.random() < 0.1 else FLOATS)

    def word(self, prefix: str, words: str) -> Callable[[], str]:
        return lambda: prefix + self.choice(words.split())

    def flags(self, *groups: list[str]) -> str:
        chosen = [self.choice(group) for group in groups if self.random() < 0.6]
        if self.rarely():
            chosen.append(self.choice(DATA_FLAGS + DESCRIPTOR_FLAGS))
        return self.choice(["|", " | "]).join(chosen) or "0"

    def element(self, keyword: str, required: list[str], **optional: Callable[[], str]) -> str:
        if not self.has_flags and not self.rarely():
            optional.pop("flags", None)
        equals = self.choice(["=", " = "])
        items = required + [name + equals + value() for name, value in optional.items() if self.random() < 0.4]
        self.shuffle(items)
        return f"{keyword}({', '.join(items)})"

    def bound(self, keyword: str, letter: str, *required: str, **optional: Callable[[], str]) -> str:
        return self.element(keyword, [letter + self.number(0, 40), *required], space=lambda: self.number(0, 3), **optional)

    def range(self, keyword: str) -> str:
        return self.bound(
            keyword,
            REGISTER_LETTERS[keyword],
            numDescriptors=lambda: "unbounded" if self.random() < 0.15 else self.number(1, 6),
            offset=lambda: "DESCRIPTOR_RANGE_OFFSET_APPEND" if self.random() < 0.2 else self.number(0, 99),
            flags=lambda: self.flags(DESCRIPTOR_FLAGS, *([] if keyword == "Sampler" else [DATA_FLAGS])),
        )

    def parameter(self) -> str:
        visibility = self.word("SHADER_VISIBILITY_", " ".join(["ALL", *STAGES]))
        keyword = self.choice(["RootConstants", "CBV", "SRV", "UAV", "StaticSampler", *["DescriptorTable"] * 3])
        if keyword == "RootConstants":
            return self.bound(keyword, "b", f"num32BitConstants={self.number(1, 20)}", visibility=visibility)
        if keyword == "DescriptorTable":
            kinds = [*REGISTER_LETTERS] if self.rarely() else self.choice([["Sampler"], *[["CBV", "SRV", "UAV"]] * 3])
            ranges = [self.range(self.choice(kinds)) for _ in range(0 if self.rarely() else self.randint(1, 4))]
            return self.element(keyword, ranges, visibility=visibility)
        if keyword != "StaticSampler":
            letter = REGISTER_LETTERS[keyword]
            return self.bound(keyword, letter, visibility=visibility, flags=lambda: self.flags(DATA_FLAGS))
        address = self.word("TEXTURE_ADDRESS_", "WRAP MIRROR CLAMP BORDER MIRROR_ONCE")
        colors = "TRANSPARENT_BLACK OPAQUE_BLACK OPAQUE_WHITE OPAQUE_BLACK_UINT OPAQUE_WHITE_UINT"
        return self.bound(
            keyword,
            "s",
            filter=self.word("FILTER_" + self.choice(["", "COMPARISON_", "MINIMUM_", "MAXIMUM_"]), FILTER_MODES),
            addressU=address,
            addressV=address,
            addressW=address,
            mipLODBias=self.real,
            maxAnisotropy=lambda: self.number(0, 17),
            comparisonFunc=self.word("COMPARISON_", "NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS"),
            borderColor=self.word("STATIC_BORDER_COLOR_", colors),
            minLOD=self.real,
            maxLOD=self.real,
            visibility=visibility,
        )

    def signature(self) -> str:
        self.has_flags = self.random() < 0.5
        elements = [self.parameter() for _ in range(self.randint(0, 5))]
        if self.random() < 0.4:
            elements.insert(self.randint(0, len(elements)), f"RootFlags({self.flags(*[ROOT_FLAGS] * 3)})")
        tokens = re.findall(r"[\w.+-]+|.", ", ".join(elements))
        if tokens and self.random() < 0.25:
            at = self.randrange(len(tokens))
            tokens[at] = self.choice(["", tokens[at].swapcase(), tokens[at] * 2, tokens[at] + ",", self.choice(tokens)])
        return "".join(tokens)


def theirs(text: str, version: str) -> bytes | None:
    try:
        flags = ["-T", "rootsig_" + version.replace(".", "_"), "-E", "RS"]
        return dxc.parts(dxc.compile_hlsl(f'#define RS "{text}"\n', flags))["RTS0"]
    except dxc.DxcError:
        return None


def ours(cli: str, text: str, version: str, output: Path) -> bytes | None:
    command = [cli, "root-signature", "-", "-o", str(output), "--root-signature-version", version]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode == 1:
        return None
    done.check_returncode()
    container = output.read_bytes()
    if container != dxc.sign(container):
        sys.exit(f"wrong digest: {text}")
    return dxc.parts(container)["RTS0"]


def compare(cli: str, text: str, version: str, output: Path) -> str:
    expected, got = theirs(text, version), ours(cli, text, version, output)
    if got != expected:
        return "FAILED: only we refuse" if got is None else "FAILED: only DXC refuses" if expected is None else "FAILED: bytes"
    if got is None:
        return "refused by both"
    printed = json.loads(subprocess.check_output([cli, "inspect", str(output), "--json"]))["rootSignature"]
    return "same bytes" if ours(cli, printed, version, output) == got else "FAILED: the printed string differs"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="the first string's seed")
    options = parser.parse_args()
    verdicts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(options.seed, options.seed + options.count):
            text = Generator(seed).signature()
            for version in ("1.0", "1.1"):
                verdict = compare(options.cli, text, version, Path(scratch, "out.bin"))
                verdicts[f"{version}: {verdict}"] += 1
                if "FAILED" in verdict:
                    print(f"seed {seed}, version {version}: {verdict}: {text}")
    for verdict, count in sorted(verdicts.items()):
        print(f"{count:6}  {verdict}")
    if not any("same bytes" in verdict for verdict in verdicts):
        sys.exit("no string was compared")
    return int(any("FAILED" in verdict for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())
