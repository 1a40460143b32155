#!/usr/bin/env python3
"""`disassemble` and then `compile`, on what DXC makes of `../shared/hlsl`, with and without debug information.

Unedited, the container must have the same parts, reflect the same, keep each instruction's line, and pass both of
Microsoft's validators. With calls of LLVM's intrinsics and of an undeclared operation added, it must still pass them.
"""

import argparse
import re
import shlex
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import dxc
import reflect
from judge import Failed, isolated
from outside import SHARED
from windows import DERIVED_PARTS, comparable_parts, ours, refusals

DEBUG_FLAGS = ["-Zi", "-Qembed_debug"]
SAME_BYTES = (*DERIVED_PARTS, "VERS", "ILDN")

ADDED_CODE = """\
  %added.sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 1, i32 2)
  %added.low = extractvalue { i32, i1 } %added.sum, 0
  %added.float = uitofp i32 %added.low to float
  %added.power = call fast float @llvm.pow.f32(float %added.float, float %added.float)
  %added.wide = fpext float %added.power to double
  %added.words = call %dx.types.splitdouble @dx.op.splitDouble.f64(i32 102, double %added.wide)
"""


@dataclass
class Case:
    """One file under one command line, and where its rebuilt containers go."""

    source: Path
    is_debug: bool
    folder: Path

    def __str__(self) -> str:
        return f"{self.source.relative_to(SHARED / 'hlsl')}{' -Zi' * self.is_debug}"

    @property
    def original(self) -> Path:
        return self.folder / "original.dxil"

    @property
    def rebuilt(self) -> list[Path]:
        return [self.folder / "unedited.dxil", self.folder / "edited.dxil"]


def compile_with_dxc(case: Case) -> None:
    text = case.source.read_text()
    flags = shlex.split(text.split("\n", 1)[0])[2:]
    case.original.write_bytes(dxc.compile_hlsl(text, flags + DEBUG_FLAGS * case.is_debug))


def lines(container: bytes) -> list[str]:
    """Each place in the source that DXC's disassembler shows, with the variables, function by function."""
    functions = dxc.disassemble(container).split("\ndefine ")[1:]
    return [" ".join(re.findall(r'line:\d+ col:\d+|var:"[^"]*"', function)) for function in functions]


def reflection(container: bytes) -> dict:
    try:
        return reflect.reflect(container)
    except dxc.DxcError as error:  # It refuses a few of DXC's own.
        return {"refusal": str(error)}


def check_unedited(original: bytes, rebuilt: bytes) -> None:
    theirs, found = comparable_parts(original), comparable_parts(rebuilt)
    if theirs.keys() != found.keys():
        raise Failed(f"it has the parts {' '.join(found)}, and DXC's has {' '.join(theirs)}")
    if differing := [name for name in SAME_BYTES if theirs.get(name) != found.get(name)]:
        raise Failed(f"parts differ: {' '.join(differing)}")
    wanted, got = reflection(original), reflection(rebuilt)
    if differing := [key for key in wanted if wanted[key] != got.get(key)]:
        raise Failed(f"reflects other {' '.join(differing)}")
    if "ILDB" in theirs and lines(original) != lines(rebuilt):
        raise Failed("has other lines")


def round_trip(case: Case, cli: str) -> None:
    original = case.original.read_bytes()
    text = ours(cli, original, "disassemble").decode()
    edited = re.sub(r"^(?=  ret )", ADDED_CODE, text, count=1, flags=re.MULTILINE)
    for file, source in zip(case.rebuilt, (text, edited)):
        file.write_bytes(ours(cli, source.encode(), "compile", "-o", "-"))
        dxc.validate(file.read_bytes())
    check_unedited(original, case.rebuilt[0].read_bytes())


def fault_of(case: Case, cli: str) -> str | None:
    """What is wrong, or an empty string. A case that DXC cannot compile gives nothing."""
    case.folder.mkdir()
    try:
        isolated(partial(compile_with_dxc, case))
    except Failed:
        return None
    try:
        isolated(partial(round_trip, case, cli))
    except Failed as fault:
        return str(fault)
    return ""


def read_known(file: Path) -> set[str]:
    entries = (line.partition("#")[0].strip() for line in file.read_text().splitlines())
    return set(filter(None, entries))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--every", type=int, default=1, help="take every Nth file")
    parser.add_argument("--known", type=Path, default=Path(__file__).parents[1] / "known-patching-failures.txt")
    options = parser.parse_args()
    sources = sorted(file for file in (SHARED / "hlsl").glob("*/*.hlsl") if file.parent.name != "refused")
    if not sources:
        sys.exit(f"no HLSL in {SHARED}")

    dxc.library_path()
    with ProcessPoolExecutor() as pool, tempfile.TemporaryDirectory() as scratch:
        cases = [
            Case(source, is_debug, Path(scratch, f"{index}-{is_debug}"))
            for index, source in enumerate(sources[:: options.every])
            for is_debug in (False, True)
        ]
        found = pool.map(partial(fault_of, cli=options.cli), cases, chunksize=8)
        judged = [(case, fault) for case, fault in zip(cases, found) if fault is not None]
        refused = refusals(file for case, fault in judged if not fault for file in case.rebuilt)

    known, failed, unexpected = read_known(options.known), 0, 0
    for case, fault in judged:
        fault = fault or next((f"Windows: {refused[file]}" for file in case.rebuilt if file in refused), "")
        failed += bool(fault)
        if bool(fault) != (str(case).split()[0] in known):
            unexpected += 1
            print(f"{case}: {fault or 'passes, and is listed as known'}")
    print(f"{len(judged) - failed} of {len(judged)} round trips pass; DXC refuses {len(cases) - len(judged)} more")
    return int(unexpected > 0 or not judged)


if __name__ == "__main__":
    sys.exit(main())
