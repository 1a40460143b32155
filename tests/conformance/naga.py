#!/usr/bin/env python3
"""Compiles each entry of ../shared/naga/entries.txt, which are WGSL, GLSL and SPIR-V.

The container must pass Microsoft's validator, and compute what DXC's build of the same HLSL computes on seeded data.
It exits 1 if an entry fails that --known does not list, or if one that is listed passes.
"""

import argparse
import fnmatch
import functools
import json
import math
import random
import shlex
import struct
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import dxc
from judge import Failed, execute, isolated
from outside import SHARED

FOLDER = SHARED / "naga"
TEXTURE_SIDE = 4
MAX_STEPS = 1_000_000
CODES = {"f16": "e", "f32": "f", "f64": "d", "i16": "h", "i32": "i", "i64": "q", "u16": "H", "u32": "I", "u64": "Q"}

# Each compiler may round in its own way.
TOLERANCE = 1e-3

# Samplers as wgpu has them.
HEAP_MAP = '{ "samplerHeap": true }'


class Entry(NamedTuple):
    file: str
    name: str
    profile: str

    def __str__(self) -> str:
        return f"{self.file}:{self.name}"


def filled(pipeline: dict[str, Any], has_floats: bool) -> dict[str, Any]:
    """A starting pipeline with small textures and seeded contents. Untyped memory gets floats, or small integers."""
    generator = random.Random(1)
    pipeline = json.loads(json.dumps(pipeline))
    if "groups" in pipeline:
        pipeline["groups"] = [2, 1, 1]
    for entry in pipeline["resources"] + pipeline.get("inputs", []):
        if "format" not in entry:
            continue
        code = CODES[entry["format"]]
        entry.pop("members", None)
        if "width" in entry:
            entry["width"] = entry["height"] = TEXTURE_SIDE if entry["height"] > 1 else 1
            count = math.prod(entry.get(key, 1) for key in ("width", "height", "depth", "samples", "channels"))
        else:
            count = len(entry.pop("values")) if "values" in entry else entry.pop("size") // struct.calcsize(code)
        if "channels" not in entry:
            # A storage buffer's size is not in the shader.
            count = max(count, 256)
            code = ("f" if has_floats else "I") if struct.calcsize(code) == 4 else code
        numbers = [generator.randrange(1, 64) / 32 if code in "efd" else generator.randrange(6) for _ in range(count)]
        entry["hex"] = struct.pack(f"<{count}{code}", *numbers).hex()
    return pipeline


def results(cli: list[str], container: Path, pipeline: Path) -> dict[str, tuple[str, bytes]]:
    flags = ["--pipeline", str(pipeline), "--json", "--max-steps", str(MAX_STEPS)]
    printed = json.loads(execute([*cli, "run", str(container), *flags]))
    entries = printed["resources"] + printed.get("outputs", [])
    return {entry["name"]: (entry["format"], bytes.fromhex(entry.get("hex", ""))) for entry in entries}


def is_near(ours: bytes, theirs: bytes, format_: str) -> bool:
    """Whether two words are close as floats. In untyped memory, only those of a usual size are taken for floats."""
    code = {2: "e", 4: "f", 8: "d"}[len(theirs)]
    (x,), (y,) = struct.unpack(code, ours), struct.unpack(code, theirs)
    if format_.startswith("f"):
        return math.isclose(x, y, rel_tol=TOLERANCE, abs_tol=TOLERANCE / 100) or (math.isnan(x) and math.isnan(y))
    return 1e-6 < abs(y) < 1e9 and math.isclose(x, y, rel_tol=TOLERANCE)


def compare(ours: dict[str, tuple[str, bytes]], theirs: dict[str, tuple[str, bytes]]) -> None:
    if {name: len(data) for name, (_, data) in ours.items()} != {name: len(data) for name, (_, data) in theirs.items()}:
        raise Failed("other outputs than DXC's")
    for name, (format_, wanted) in theirs.items():
        size = struct.calcsize(CODES[format_])
        for at in range(0, len(wanted), size):
            got, want = ours[name][1][at : at + size], wanted[at : at + size]
            if got != want and not is_near(got, want, format_):
                raise Failed(f"{name} at byte {at} is 0x{got[::-1].hex()}, and DXC's is 0x{want[::-1].hex()}")


def check_values(cli: list[str], ours: Path, theirs: Path) -> None:
    start, file = json.loads(execute([*cli, "run", str(theirs)])), ours.with_name("pipeline.json")
    has_untyped_memory = any("format" in entry and "channels" not in entry for entry in start["resources"])
    compared, refusal = 0, None
    for has_floats in (True, False) if has_untyped_memory else (True,):
        file.write_text(json.dumps(filled(start, has_floats)))
        try:
            wanted = results(cli, theirs, file)
        except Failed as failure:
            # The bits of a float can make a loop's count very large.
            refusal = failure
            continue
        compare(results(cli, ours, file), wanted)
        compared += 1
    if not compared:
        raise Failed(f"DXC's build does not run: {refusal}")


def compile_to(container: Path, command: list[str]) -> None:
    execute([*command, "-o", str(container)])
    isolated(lambda: dxc.validate(container.read_bytes()))


def check_form(cli: list[str], command: list[str], scratch: Path) -> None:
    ours, theirs, description = (scratch / name for name in ("ours.dxil", "theirs.dxil", "translation.json"))
    compile_to(ours, command)
    hlsl = execute([*command, "--emit", "hlsl", "--translation", str(description)])
    translation = json.loads(description.read_text())
    flags = ["-T", translation["profile"], "-E", translation["hlslEntry"], "-HV", "2018"]
    flags += ["-enable-16bit-types"] * translation["enable16bitTypes"]
    try:
        isolated(lambda: theirs.write_bytes(dxc.compile_hlsl(hlsl, flags)))
    except Failed as failure:
        raise Failed(f"DXC refuses the HLSL: {failure}") from None
    check_values(cli, ours, theirs)


def check(cli: list[str], every_form: bool, entry: Entry) -> str | None:
    """The reason why an entry fails, if it does."""
    command = [*cli, "compile", str(FOLDER / entry.file), "-E", entry.name]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        try:
            check_form(cli, [*command, "-T", entry.profile], scratch)
            if every_form:
                check_form(cli, command, scratch)
                (scratch / "heap.json").write_text(HEAP_MAP)
                compile_to(scratch / "heap.dxil", [*command, "--bindings", str(scratch / "heap.json")])
        except Failed as failure:
            return str(failure).replace(f"{FOLDER}/", "")
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="*", help="picks entries, as FILE:ENTRY")
    parser.add_argument("--cli", default="target/release/dxil-prep", type=shlex.split)
    parser.add_argument("--known", default=Path(__file__).parents[1] / "known-naga-failures.txt", type=Path)
    parser.add_argument("--every-form", action="store_true", help="also the lowest profile, and a sampler heap")
    options = parser.parse_args()

    listed = [Entry(*line.split()) for line in (FOLDER / "entries.txt").read_text().splitlines()]
    entries = [entry for entry in listed if fnmatch.fnmatch(str(entry), options.pattern)]
    known = {line.split()[0] for line in options.known.read_text().splitlines() if not line.startswith("#")}
    with ProcessPoolExecutor() as pool:
        reasons = list(pool.map(functools.partial(check, options.cli, options.every_form), entries))

    surprises = 0
    for entry, reason in zip(entries, reasons, strict=True):
        if (reason is not None) != (str(entry) in known):
            surprises += 1
            print(f"{entry}: {reason or 'passes, and is listed as failing'}")
    print(f"{reasons.count(None)} of {len(entries)} entries are valid and compute what DXC's build does")
    return 0 if entries and not surprises else 1


if __name__ == "__main__":
    sys.exit(main())
