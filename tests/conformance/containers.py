#!/usr/bin/env python3
"""Our readers and writers beside DXC's, on three kinds of container that DXC makes:

- from each `dxc.ll` of the corpus, and each of our cases in `tests/cases/container`,
- from each `// DXC:` line in `stages/*.hlsl`, at every validator version that takes it, and with debug information,
- from seeded random vertex shaders with many outputs, whose signature records tie when they are sorted.

Each is inspected and disassembled. DXC's assembler must take the text back with the same operations. `compile` must
make of it a container that Windows' validator accepts, whose parts are DXC's byte for byte but for the order of tied
records, and that comes back unchanged from a second round.
"""

import argparse
import json
import random
import re
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import dxc
from judge import Failed, isolated, operations
from outside import SHARED
from windows import comparable_parts, refusals

HERE = Path(__file__).resolve().parent
COMPARED = ("SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RTS0", "RDAT")
NEWEST_VALIDATOR = 8
PROGRAM_HEADER = 24

# DXC 1.8 gives this shader's outputs more semantic indices than rows, which validator 1.9 refuses and `compile` drops.
MENDED_PARTS = {"mesh-semantic_on_parameter/dxc.ll": ["OSG1", "PSG1", "PSV0"]}


@dataclass
class Case:
    """LLVM text for DXC's assembler, or HLSL if there are flags."""

    name: str
    source: str
    flags: list[str]


def corpus_cases(step: int) -> list[Case]:
    files = sorted((SHARED / "corpus").glob("*/*/dxc.ll"))
    if not files:
        sys.exit(f"no dxc.ll under {SHARED}/corpus")
    own = sorted((HERE.parent / "cases/container").glob("*.ll"))
    return [Case(f"{file.parent.name}/{file.name}", file.read_text(), []) for file in files[::step] + own]


def stage_cases() -> list[Case]:
    cases = []
    for file in sorted((HERE / "stages").glob("*.hlsl")):
        source = file.read_text()
        for line in re.findall(r"^// DXC: (.*)", source, re.MULTILINE):
            # Subobjects came with validator 1.4, a release after libraries.
            oldest = max(int(line.split()[1][-1]), 4 if "lib" in line else 0)
            extras = [f"-validator-version 1.{minor}" for minor in range(oldest, NEWEST_VALIDATOR + 1)]
            for flags in (f"{line} {extra}" for extra in [*extras, "-Zi -Qembed_debug"]):
                cases.append(Case(f"{file.name} {flags}", source, flags.split()))
    return cases


def signature_cases(count: int) -> list[Case]:
    cases = []
    for seed in range(count):
        dice = random.Random(seed)
        fields = [
            f"{dice.choice(['', 'centroid'])} float{dice.choice([1, 1, 1, 2, 3])} f{index} : {dice.choice('AAB')}{index};"
            for index in range(dice.randint(14, 44))
        ]
        source = f"struct Out {{ {' '.join(fields)} }}; Out main(float x : X) {{ return (Out)x; }}"
        cases.append(Case(f"signature {seed}", source, ["-T", "vs_6_0", dice.choice(["-pack-optimized", "-O3"])]))
    return cases


def ours(cli: str, data: bytes, *arguments: str) -> bytes:
    done = subprocess.run([cli, arguments[0], "-", *arguments[1:]], input=data, capture_output=True, timeout=60)
    if done.returncode:
        raise Failed(f"{arguments[0]}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise Failed(fault)


def check_inspection(cli: str, container: bytes) -> None:
    found = json.loads(ours(cli, container, "inspect", "--json"))
    listed = {part["name"]: container[part["offset"] :][: part["size"]] for part in found["parts"]}
    require(listed == dxc.parts(container), "inspect lists other parts")
    require(found["digestState"] == "signed", "inspect does not see the digest")
    require((found["rootSignature"] is not None) == ("RTS0" in listed), "inspect misses the root signature")


def check(case: Case, output: Path, cli: str) -> None:
    original = dxc.compile_hlsl(case.source, case.flags) if case.flags else dxc.assemble(case.source)
    theirs, wanted = comparable_parts(original), operations(dxc.disassemble(original))
    check_inspection(cli, original)
    text = ours(cli, original, "disassemble")
    require(operations(dxc.disassemble(dxc.assemble(text.decode()))) == wanted, "DXC assembles other operations")

    rebuilt = ours(cli, text, "compile", "-o", "-")
    output.write_bytes(rebuilt)
    require(operations(dxc.disassemble(rebuilt)) == wanted, "we compile other operations")
    differing = [name for name in COMPARED if comparable_parts(rebuilt).get(name) != theirs.get(name)]
    require(differing == MENDED_PARTS.get(case.name, []), f"parts differ from DXC's: {' '.join(differing)}")
    require(ours(cli, ours(cli, rebuilt, "disassemble"), "compile", "-o", "-") == rebuilt, "a second round differs")

    if debug := theirs.get("ILDB"):
        (size,) = struct.unpack_from("<I", debug, PROGRAM_HEADER - 4)
        debug_text = ours(cli, debug[PROGRAM_HEADER:][:size], "disassemble").decode()
        require(operations(debug_text) == wanted, "the debug bitcode reads as other operations")


def fault_of(case: Case, output: Path, cli: str) -> str | None:
    try:
        isolated(partial(check, case, output, cli))
    except Failed as fault:
        return f"{case.name}: {fault}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--step", type=int, default=1, help="take every Nth file of the corpus")
    parser.add_argument("--signatures", type=int, default=60, help="how many random signatures")
    options = parser.parse_args()

    dxc.library_path()
    kinds = {"corpus": corpus_cases(options.step), "stages": stage_cases(), "signatures": signature_cases(options.signatures)}
    failed = 0
    with ProcessPoolExecutor() as pool, tempfile.TemporaryDirectory() as scratch:
        for kind, cases in kinds.items():
            outputs = [Path(scratch, f"{kind}-{index}.dxil") for index in range(len(cases))]
            found = list(pool.map(partial(fault_of, cli=options.cli), cases, outputs, chunksize=8))
            refused = refusals(output for output, fault in zip(outputs, found) if not fault)
            faults = [fault for fault in found if fault]
            faults += [f"{case.name}: {refused[output]}" for case, output in zip(cases, outputs) if output in refused]
            print(*faults, f"{kind}: {len(cases) - len(faults)} of {len(cases)} pass", sep="\n")
            failed += len(faults)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
