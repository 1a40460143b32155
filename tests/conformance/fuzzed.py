#!/usr/bin/env python3
"""Microsoft's validator on what `compile` signs of the inputs that a fuzzer has kept.

The fuzz targets ask only our own validator, so they cannot see a rule that it lacks.
"""

import argparse
import collections
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from validator import dxc, refusal


def check(source: Path, cli: str) -> str:
    done = subprocess.run([cli, "compile", source, "-o", "-"], capture_output=True, timeout=60)
    if done.returncode == 1:
        return "refused"
    if done.returncode:
        raise SystemExit(f"exit status {done.returncode} for {source}")
    parts = dxc.parts(done.stdout)
    if "DXIL" not in parts:
        return "not judged (a root signature alone)"
    if message := refusal(partial(dxc.validate, done.stdout)):
        print(f"{source}: {message}", flush=True)
        return "wrongly signed"
    return "valid"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("fuzz/corpus/compile"))
    parser.add_argument("--cli", default="target/release/dxil-prep")
    options = parser.parse_args()
    dxc.library_path()
    with ProcessPoolExecutor() as pool:
        sources = sorted(options.folder.glob("*"))
        counts = collections.Counter(pool.map(partial(check, cli=options.cli), sources, chunksize=32))
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()) or f"nothing in {options.folder}")
    return 1 if counts["wrongly signed"] or not counts["valid"] else 0


if __name__ == "__main__":
    sys.exit(main())
