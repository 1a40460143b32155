#!/usr/bin/env python3
"""Inputs past the limits of docs/limits.md, many of them small files that ask for gigabytes.

Under a cap on memory, each must have the outcome that `oversized/cases.py` states: success, or the error that names
one limit, with no output file. Time is no part of the test, beyond a guard against a hang.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from oversized.case import Case
from oversized.cases import GROUPS

MEMORY_BYTES = 1 << 30
# A table that grows in wasm is copied, where natively its pages are mapped anew.
WASM_MEMORY_BYTES = 2 * MEMORY_BYTES
WASM_PAGE_BYTES = 1 << 16
HANG_SECONDS = 600


def arguments(case: Case, output: Path) -> list[str | Path]:
    """Writes the case's files beside `output`, and gives its command line."""
    source = case.source
    if not isinstance(source, Path):
        data = source.encode() if isinstance(source, str) else source
        source = output.with_name("input")
        source.write_bytes(data)
    words: list[str | Path] = [*case.command.split(), source, "--error-format=json"]
    if case.pipeline is None:
        return [*words, "-o", output]
    pipeline = output.with_name("pipeline.json")
    pipeline.write_text(case.pipeline)
    return [*words, "--pipeline", pipeline]


def cap_address_space() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def check(case: Case, options: argparse.Namespace) -> tuple[bool, str]:
    """Whether the case has its stated outcome, and the outcome that it has."""
    # Node reserves far more addresses than it uses, so there the cap is on the wasm's memory.
    node = ["node", f"--wasm-max-mem-pages={WASM_MEMORY_BYTES // WASM_PAGE_BYTES}", "dist/package/bin.js"]
    program, prepare = (node, None) if options.wasm else ([options.cli], cap_address_space)
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "output")
        command = [*program, *arguments(case, output)]
        try:
            done = subprocess.run(command, capture_output=True, preexec_fn=prepare, timeout=HANG_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            return False, "hangs"
        has_output = output.exists()

    if done.returncode == 0:
        return case.outcome is None, "succeeds"
    errors = done.stderr.decode(errors="replace")
    if done.returncode != 1 or has_output or not errors.startswith("{"):
        return False, f"exit status {done.returncode}{', with an output file' if has_output else ''}: {errors}"
    error = json.loads(errors.splitlines()[-1])
    stated = case.outcome
    is_stated = stated is not None and error["code"] == stated.code and stated.words in error["message"]
    return is_stated, f"{error['message']} [{error['code']}]"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--wasm", action="store_true", help="run the npm package's command, once it is built")
    parser.add_argument("--only", choices=GROUPS, nargs="+", default=GROUPS, help="these groups of cases")
    options = parser.parse_args()

    verdicts = []
    for group in options.only:
        for case in GROUPS[group]():
            is_right, outcome = check(case, options)
            verdicts.append(is_right)
            print(f"{case.name:22} {outcome[:200]}", flush=True)
            if not is_right:
                print(f"    FAILED: expected {case.outcome or 'success'}", flush=True)
    print(f"{verdicts.count(True)} of {len(verdicts)} cases have their stated outcome")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
