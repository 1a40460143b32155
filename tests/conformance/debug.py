#!/usr/bin/env python3
"""Check debug information over the HLSL files and the corpus. With `-g`, each input must give a container:

- whose other parts are byte for byte those without `-g`,
- that Windows' validator accepts, and Linux's unless that refuses the container without `-g`,
- that DXC's disassembler reads, with a line for each store of HLSL,
- that comes back unchanged from `disassemble` and `compile`, in text that DXC's assembler takes too,
- that text printed after a pass also compiles to. The passes rotate, so that the inputs cover them all.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import dxc
from judge import Failed, expected_file, isolated
from outside import CORPUS, SHARED
from windows import refusals

DEBUG_PARTS = ("ILDB", "ILDN")
# A call of a DXIL operation that writes, and the rest of its line.
STORE = re.compile(r"\n  (?:%\d+ = )?call .*@dx\.op\.(?:\w*[sS]tore\w*|atomic\w+)\.\w+\(.*")


def ours(cli: str, *arguments: str, data: bytes = b"") -> bytes:
    done = subprocess.run([cli, *arguments], input=data, capture_output=True, timeout=120, check=False)
    if done.returncode:
        raise Failed(f"{arguments[0]}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise Failed(fault)


def commands(source: Path, stop: str) -> tuple[list[str], list[str], list[str]]:
    """What compiles `source` to standard output: plainly, with debug information, and so up to the pass `stop`."""
    if source.suffix == ".ll":
        plain = ["compile", str(source), *expected_file(source).get("flags", []), "-o", "-"]
        return plain, [*plain, "-g"], [*plain, "-g", f"--stop-after={stop}"]
    flags = shlex.split(source.read_text().partition("\n")[0])[2:]
    start = ["dxc", *(flag for flag in flags if not re.match(r"[-/](Z[is]|Q\w+_debug)", flag)), str(source)]
    debug = [*start, "-Zi", "-Qembed_debug"]
    return [*start, "-Fo", "-"], [*debug, "-Fo", "-"], [*debug, "-stop-after", stop, "-Fc", "-"]


def without_debug_parts(container: bytes) -> dict[str, bytes]:
    return {name: data for name, data in dxc.parts(container).items() if name not in DEBUG_PARTS}


def is_valid(container: bytes) -> bool:
    try:
        dxc.validate(container)
    except dxc.DxcError:
        return False
    return True


def check(cli: str, source: Path, stop: str, plain: bytes, output: Path) -> None:
    _, with_debug, stopped = commands(source, stop)
    container = ours(cli, *with_debug)
    output.write_bytes(container)
    require(without_debug_parts(container) == without_debug_parts(plain), "debug information changes another part")
    require("ILDB" in dxc.parts(container), "there is no ILDB")
    # The Linux build sorts tied records of a long signature in its own way, and then refuses both.
    if is_valid(plain):
        dxc.validate(container)
    listing = dxc.disassemble(container)
    require("!DICompileUnit" in listing, "DXC's disassembler shows no debug information")
    if source.suffix == ".hlsl":
        require(all("; line:" in store for store in STORE.findall(listing)), "a store has no line")

    text = ours(cli, "disassemble", "-", data=container)
    require(b"!DICompileUnit" in text, "disassemble takes ILDB for another program")
    again = ours(cli, "compile", "-", "-o", "-", data=text)
    require(dxc.parts(again).get("ILDB") == dxc.parts(container)["ILDB"], "a round trip changes ILDB")
    dxc.assemble(text.decode())
    resumed = ours(cli, "compile", "-", "-o", "-", data=ours(cli, *stopped))
    require(dxc.parts(resumed).get("ILDB") == dxc.parts(container)["ILDB"], f"text after {stop} gives another ILDB")


def fault_of(cli: str, source: Path, stop: str, output: Path) -> str | None:
    """What is wrong, if anything. `None` for an input that is no program even without debug information."""
    try:
        plain = ours(cli, *commands(source, stop)[0])
    except Failed:
        return None
    if "DXIL" not in dxc.parts(plain):
        return None
    try:
        isolated(partial(check, cli, source, stop, plain, output))
    except Failed as fault:
        return f"{source.relative_to(SHARED)}: {fault}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--every", type=int, default=1, help="take only one input in so many")
    options = parser.parse_args()

    hlsl = [file for folder in ("suite", "dxc") for file in sorted((SHARED / "hlsl" / folder).rglob("*.hlsl"))]
    sources = (hlsl + sorted(CORPUS.rglob("*.ll")))[:: options.every]
    lowest, highest = (ours(options.cli, "compile", "--print-pipeline", *it).decode().split() for it in ([], ["-O3"]))
    passes = [name for name in dict.fromkeys(lowest) if name in highest]
    # Finished DXIL goes through few passes.
    stops = ["dxil-prepare" if it.name == "dxc.ll" else passes[index % len(passes)] for index, it in enumerate(sources)]
    dxc.library_path()
    with ProcessPoolExecutor() as pool, tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch, f"{index}.dxil") for index in range(len(sources))]
        found = list(pool.map(partial(fault_of, options.cli), sources, stops, outputs, chunksize=4))
        refused = refusals(output for output, fault in zip(outputs, found, strict=True) if fault == "")
    faults = [fault for fault in found if fault]
    faults += [f"{it}: {refused[output]}" for it, output in zip(sources, outputs, strict=True) if output in refused]
    count = len(found) - found.count(None)
    summary = f"{count - len(faults)} of {count} inputs pass; {found.count(None)} more give no program without -g"
    print(*faults, summary, sep="\n")
    return 1 if faults or not count else 0


if __name__ == "__main__":
    sys.exit(main())
