#!/usr/bin/env python3
"""Our containers before Windows' validator 1.9, and those of Windows' DXC 1.9 before us. Both run under Wine.

- The validator must accept every container that we sign from the corpus and from `tests/shaders`.
- `validate`, `sign`, `inspect`, `disassemble` and `compile` must take what DXC writes for `stages/*.hlsl`, and the
  validator must accept what we make of it.
- The validator must accept our order of tied records in seeded random signatures of up to 128 rows.
"""

import argparse
import json
import random
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import dxc
import dxc_windows
from judge import Failed, expected_file
from outside import SHARED

HERE = Path(__file__).resolve().parent

# The parts that follow from the metadata alone.
DERIVED_PARTS = ("SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RTS0", "RDAT")
RECORD_BYTES = 32


def refusals(containers: Iterable[Path]) -> dict[Path, str]:
    """Why Windows' validator refuses each container that it refuses. It takes one call, unless one crashes it."""
    files = list(containers)
    if not files:
        return {}
    dxc_windows.program()
    try:
        lines = dxc_windows.refusals([str(file) for file in files])
    except SystemExit as crash:
        if len(files) == 1:
            return {files[0]: str(crash)}
        half = len(files) // 2
        return refusals(files[:half]) | refusals(files[half:])
    return {Path(file): reason for file, _, reason in (line.partition(": ") for line in lines)}


def comparable_parts(container: bytes) -> dict[str, bytes]:
    """The parts, with each signature's records in one order: the builds of DXC order those that tie differently."""
    parts = dxc.parts(container)
    for name in parts.keys() & {"ISG1", "OSG1", "PSG1"}:
        part = parts[name]
        count, start = struct.unpack_from("<II", part)
        end = start + count * RECORD_BYTES
        records = sorted(part[at : at + RECORD_BYTES] for at in range(start, end, RECORD_BYTES))
        parts[name] = part[:start] + b"".join(records) + part[end:]
    return parts


def ours(cli: str, data: bytes, command: str, *arguments: str) -> bytes:
    done = subprocess.run([cli, command, "-", *arguments], input=data, capture_output=True, timeout=120, check=False)
    if done.returncode:
        raise Failed(f"{command}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def compile_file(source: Path, cli: str) -> bytes | None:
    """The signed container, or nothing for an input that is meant to be refused."""
    expected = expected_file(source)
    try:
        return ours(cli, source.read_bytes(), "compile", "-o", "-", *expected.get("flags", []))
    except Failed:
        if "refusalSays" in expected:
            return None
        raise


def recompile(container: bytes, cli: str) -> bytes:
    """Puts one of DXC's containers through every command, and gives what `compile` makes of its disassembly."""
    ours(cli, container, "validate")
    unsigned = container[:4] + bytes(16) + container[20:]
    if ours(cli, unsigned, "sign", "-o", "-") != container:
        raise Failed("sign gives other bytes")
    found = json.loads(ours(cli, container, "inspect", "--json"))
    if found["unread"] or found["digestState"] != "signed":
        raise Failed("inspect does not read it")
    rebuilt = ours(cli, ours(cli, container, "disassemble"), "compile", "-o", "-")
    version = json.loads(ours(cli, rebuilt, "inspect", "--json"))["validatorVersion"]

    # Where `compile` falls back on version 1.8, RDAT loses the tables on which the releases of 1.9 disagree.
    compared = [name for name in DERIVED_PARTS if name != "RDAT" or version == found["validatorVersion"]]
    if differing := [name for name in compared if dxc.parts(rebuilt).get(name) != dxc.parts(container).get(name)]:
        raise Failed(f"parts differ from DXC's: {' '.join(differing)}")
    return rebuilt


def compile_stage(source: Path, flags: list[str], cli: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        container = Path(scratch, "out.dxil")
        done = dxc_windows.call("compile", str(source), str(container), *flags)
        if done.returncode:
            raise Failed(f"DXC: {done.stdout}{done.stderr}")
        return recompile(container.read_bytes(), cli)


def compile_ties(seed: int, cli: str) -> bytes:
    """A vertex shader whose scalar outputs share two names, and take their rows in a random order."""
    rng = random.Random(seed)
    count = rng.randint(17, 128)
    places = rng.sample(range(128), count) if rng.random() < 0.7 else range(count)
    elements = [
        f'!{{i32 {index}, !"{rng.choice("AAB")}", i32 9, i32 0, !{{i32 {index}}}, i32 2, i32 1, i8 1, '
        f"i32 {place // 4}, i8 {place % 4}, i8 0, i8 0, i32 0}}"
        for index, place in enumerate(places)
    ]
    lines = [
        'target triple = "dxil-pc-shadermodel6.8-vertex"',
        'define void @main() "hlsl.shader"="vertex" { ret void }',
        "!dx.semantic.signatures = !{!0}",
        f"!0 = !{{ptr @main, null, !{{{', '.join(elements)}}}}}",
    ]
    return ours(cli, "\n".join(lines).encode(), "compile", "-o", "-")


Job = partial[bytes | None]


def outcome(job: Job) -> bytes | Failed | None:
    try:
        return job()
    except Failed as fault:
        return fault


def jobs(options: argparse.Namespace) -> dict[str, dict[str, Job]]:
    """By kind and name, what makes each container."""
    cli = options.cli
    corpus = sorted((SHARED / "corpus").rglob("*.ll"))[:: options.step]
    shaders = sorted((HERE.parent / "shaders").glob("*.ll"))
    stages: dict[str, Job] = {}
    for file in sorted((HERE / "stages").glob("*.hlsl")):
        for flags in re.findall(r"^// DXC(?: 1\.9)?: (.*)", file.read_text(), re.MULTILINE):
            stages[f"{file.name} {flags}"] = partial(compile_stage, file, flags.split(), cli)
    return {
        "corpus": {str(file.relative_to(SHARED)): partial(compile_file, file, cli) for file in corpus},
        "shaders": {file.name: partial(compile_file, file, cli) for file in shaders},
        "stages": stages,
        "ties": {f"seed {seed}": partial(compile_ties, seed, cli) for seed in range(options.ties)},
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--step", type=int, default=1, help="take every Nth file of the corpus")
    parser.add_argument("--ties", type=int, default=100, help="how many random signatures")
    options = parser.parse_args()

    dxc_windows.program()
    kinds = jobs(options)
    faults: dict[str, list[str]] = {kind: [] for kind in kinds}
    signed: dict[Path, tuple[str, str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        with ProcessPoolExecutor() as pool:
            for kind, named in kinds.items():
                for name, made in zip(named, pool.map(outcome, named.values()), strict=True):
                    if isinstance(made, Failed):
                        faults[kind].append(f"{name}: {made}")
                    elif made:
                        file = Path(scratch, f"{len(signed)}.dxil")
                        file.write_bytes(made)
                        signed[file] = (kind, name)
        refused = refusals(signed)

    is_passed = True
    for kind in kinds:
        files = {file: name for file, (its_kind, name) in signed.items() if its_kind == kind}
        faults[kind] += [f"{name}: {refused[file]}" for file, name in files.items() if file in refused]
        accepted = len(files.keys() - refused.keys())
        print(*faults[kind], f"{kind}: {accepted} of {len(files)} signed containers accepted", sep="\n")
        is_passed = is_passed and accepted > 0 and not faults[kind]
    return 0 if is_passed else 1


if __name__ == "__main__":
    sys.exit(main())
