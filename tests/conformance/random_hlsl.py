#!/usr/bin/env python3
"""Compiles random well-defined HLSL with dxil-prep and with DXC, and compares what the two compute under `run`.

A program depends on its seed alone. Microsoft's validator must accept each of our containers. Where the values differ,
DXC at -Od breaks the tie. A program that DXC refuses, or on which it disagrees with itself, is listed as not judged.
"""

import argparse
import collections
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from hlsl_programs.comparison import Judge, Outcome, Verdict
from hlsl_programs.program import Program, generate
from hlsl_programs.shrinking import shrink, source_of

# If DXC judges fewer of the programs than this, the generator is at fault.
LEAST_JUDGED = 0.9

KNOWN = Path(__file__).resolve().parents[1] / "known-random-hlsl.txt"


def known_seeds() -> set[int]:
    """The programs that differ from DXC at both of its levels, each for a stated reason."""
    return {int(line.split()[0]) for line in KNOWN.read_text().splitlines() if not line.startswith("#")}


def keep(seed: int, program: Program, source: str, verdict: Verdict, folder: Path) -> None:
    header = f"// dxc {' '.join(program.flags)}\n// {verdict.outcome.name}: {' '.join(verdict.detail.split())}\n"
    (folder / f"{seed}.hlsl").write_text(header + source)
    (folder / f"{seed}.json").write_text(program.pipeline)


def check(seed: int, judge: Judge, options: argparse.Namespace) -> Verdict:
    program = generate(seed)
    source = source_of(program.marked)
    verdict = judge.verdict(source, program)
    if verdict.outcome is Outcome.AGREES:
        return verdict
    if verdict.outcome is Outcome.WRONG and seed in known_seeds():
        return Verdict(Outcome.KNOWN)
    print(f"seed {seed}: {verdict.outcome.name}: {verdict.detail}", flush=True)
    if options.shrink:
        source = shrink(program.marked, lambda smaller: judge.verdict(smaller, program).cause == verdict.cause)
        verdict = judge.verdict(source, program)
    if options.keep:
        keep(seed, program, source, verdict, options.keep)
    return verdict


def check_all(seeds: list[int], options: argparse.Namespace) -> list[Verdict]:
    flags = [f"-O{options.optimization}"] if options.optimization else []
    with tempfile.TemporaryDirectory() as scratch, closing(Judge(options.cli, flags, Path(scratch))) as judge:
        return [check(seed, judge, options) for seed in seeds]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seeds", nargs="*", type=int, help="only these")
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--optimization", choices="0123", help="our level; DXC's is always 3")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, help="a folder for the programs that do not agree")
    parser.add_argument("--shrink", action="store_true", help="make each as small as possible before it is kept")
    options = parser.parse_args()
    if options.shrink and not options.keep:
        parser.error("--shrink needs --keep")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)

    seeds = options.seeds or list(range(options.seed, options.seed + options.count))
    with ThreadPoolExecutor(options.jobs) as pool:
        shares = pool.map(lambda job: check_all(seeds[job :: options.jobs], options), range(options.jobs))
        counts = collections.Counter(verdict.outcome for share in shares for verdict in share)
    for outcome in Outcome:
        if counts[outcome]:
            print(f"{counts[outcome]} of {len(seeds)} programs {outcome.value}")
    has_failures = any(outcome.is_failure for outcome in counts)
    return 1 if has_failures or counts[Outcome.AGREES] < LEAST_JUDGED * len(seeds) else 0


if __name__ == "__main__":
    sys.exit(main())
