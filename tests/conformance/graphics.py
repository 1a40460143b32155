#!/usr/bin/env python3
"""Runs vertex and pixel shaders that DXC compiled.

values  Each `graphics/NAME.hlsl` must give the values in `NAME.json`, which were worked out from Direct3D's rules.
corpus  Of the vertex and pixel shaders in ../shared/hlsl, 95% must run from their starting pipeline. The rest are
        listed with their reasons, and each must be a clear refusal.
"""

import argparse
import functools
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import dxc
from judge import Failed, isolated
from outside import SHARED

REQUIRED_SHARE = 0.95

# The starting pipeline is mostly zeros, on which some shaders loop for ever. This ends them sooner.
MAX_STEPS = 2_000_000


class Refused(Exception):
    """`run` gave an error of its own."""


def run(cli: list[str], *arguments: str | Path, pipeline: str | None = None) -> str:
    flags = [] if pipeline is None else ["--pipeline", "-", "--json", "--max-steps", str(MAX_STEPS)]
    done = subprocess.run(
        [*cli, "run", *arguments, *flags], input=pipeline, capture_output=True, text=True, check=False
    )
    if done.returncode == 1:
        raise Refused(re.sub(r"^.*?error\S*: ", "", done.stderr.splitlines()[0]))
    if done.returncode:
        raise Failed(f"exit status {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def compile_to(file: Path, source: Path, flags: list[str]) -> Path:
    isolated(lambda: file.write_bytes(dxc.compile_hlsl(source.read_text(), flags)))
    return file


def check_case(cli: list[str], source: Path, case: dict[str, Any]) -> None:
    """`shaders` maps each entry point to its profile and flags. A case without `pipeline` takes the starting one."""
    with tempfile.TemporaryDirectory() as scratch:
        shaders = [
            compile_to(Path(scratch, f"{entry}.dxil"), source, ["-E", entry, "-T", *flags.split()])
            for entry, flags in case["shaders"].items()
        ]
        try:
            pipeline = json.dumps(case["pipeline"]) if "pipeline" in case else run(cli, *shaders)
            printed = json.loads(run(cli, *shaders, pipeline=pipeline))
        except Refused as refusal:
            if "error" in case and case["error"] in str(refusal):
                return
            raise Failed(str(refusal)) from None
    if "error" in case:
        raise Failed(f"expected the error: {case['error']}")
    found = {entry["name"]: entry["values"] for entry in printed["resources"] + printed["outputs"]}
    for name, wanted in case["expected"].items():
        got = found.get(name)
        is_close = functools.partial(math.isclose, abs_tol=1e-6)
        if got is None or len(got) != len(wanted) or not all(map(is_close, map(float, got), wanted)):
            raise Failed(f"{name} is {got}, expected {wanted}")


def check_values(cli: list[str]) -> bool:
    total, failures = 0, 0
    for source in sorted(Path(__file__).with_suffix("").glob("*.hlsl")):
        for title, case in json.loads(source.with_suffix(".json").read_text()).items():
            total += 1
            try:
                check_case(cli, source, case)
            except Failed as failure:
                failures += 1
                print(f"{source.name}: {title}: {failure}")
    print(f"{total - failures} of {total} cases give their values")
    return total > 0 and failures == 0


def flags_of(source: Path) -> list[str]:
    return shlex.split(source.read_text().split("\n", 1)[0])[2:]


def try_starting_pipeline(cli: list[str], source: Path) -> Refused | Failed | None:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            shader = compile_to(Path(scratch, "shader.dxil"), source, flags_of(source))
            json.loads(run(cli, shader, pipeline=run(cli, shader)))
        except (Refused, Failed) as fault:
            return fault
    return None


def check_corpus(cli: list[str]) -> bool:
    sources = [source for folder in ("dxc", "suite") for source in sorted((SHARED / "hlsl" / folder).glob("*.hlsl"))]
    sources = [source for source in sources if re.search(r"[-/]T ?[vp]s_", " ".join(flags_of(source)))]
    if not sources:
        raise SystemExit(f"there are no vertex or pixel shaders in {SHARED / 'hlsl'}")
    with ProcessPoolExecutor() as pool:
        faults = list(pool.map(functools.partial(try_starting_pipeline, cli), sources))
    for source, fault in zip(sources, faults, strict=True):
        if fault:
            print(f"{source.name}: {'refused' if isinstance(fault, Refused) else 'FAILED'}: {fault}")
    share = faults.count(None) / len(sources)
    print(f"{faults.count(None)} of {len(sources)} shaders run from their starting pipeline ({share:.1%})")
    return share >= REQUIRED_SHARE and not any(isinstance(fault, Failed) for fault in faults)


def main() -> int:
    checks = {"values": check_values, "corpus": check_corpus}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep", type=shlex.split)
    parser.add_argument("--only", choices=checks)
    options = parser.parse_args()
    results = [check(options.cli) for name, check in checks.items() if options.only in (None, name)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
