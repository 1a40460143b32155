#!/usr/bin/env python3
"""Check over the corpus that text printed part of the way compiles to the bytes that going straight on gives.

Each input is stopped with `-S` and after a few passes, which rotate so that the corpus covers them all.
"""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from judge import expected_file
from outside import CORPUS


def faults(cli: str, source: Path, passes: list[str]) -> list[str] | None:
    """The stops at which `source` does not resume, or None if it does not compile."""

    def compile_with(*arguments: str, text: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([cli, "compile", *arguments, "-o", "-"], input=text, capture_output=True, check=False)

    first_half = [str(source), *expected_file(source).get("flags", [])]
    straight = compile_with(*first_half)
    if straight.returncode:
        return None
    # Finished DXIL goes through few passes.
    stops = ["--stop-after=dxil-prepare"] if source.name == "dxc.ll" else [f"--stop-after={name}" for name in passes]
    found = []
    for stop in ["-S", *stops]:
        resumed = compile_with("-", text=compile_with(*first_half, stop).stdout)
        if resumed.stdout != straight.stdout:
            cause = resumed.stderr.decode().partition("\n")[0] if resumed.returncode else "other bytes"
            found.append(f"{source.relative_to(CORPUS)} {stop}: {cause}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--stops", type=int, default=4, help="passes to stop after, for each input")
    parser.add_argument("--every", type=int, default=1, help="take only one input in so many")
    options = parser.parse_args()

    pipeline = subprocess.check_output([options.cli, "compile", "--print-pipeline"], text=True).split()
    passes = list(dict.fromkeys(pipeline))
    sources = sorted(CORPUS.rglob("*.ll"))[:: options.every]

    def check(index: int) -> list[str] | None:
        count = min(options.stops, len(passes))
        chosen = [passes[(index + stop * len(passes) // count) % len(passes)] for stop in range(count)]
        return faults(options.cli, sources[index], chosen)

    with ThreadPoolExecutor() as pool:
        verdicts = [verdict for verdict in pool.map(check, range(len(sources))) if verdict is not None]
    for verdict in verdicts:
        for fault in verdict:
            print(fault)
    print(f"{verdicts.count([])} of {len(verdicts)} inputs resume")
    return 1 if any(verdicts) or not verdicts else 0


if __name__ == "__main__":
    sys.exit(main())
