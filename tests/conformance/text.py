#!/usr/bin/env python3
"""The parser, the verifier and the printer on every file of the corpus.

- Each file parses and verifies, and print, parse, print is a fixed point.
- What clang or DXC printed comes back line for line, comments apart. Debug information is held apart from
  the code and written anew, so a file that has it may come back in another order, with other numbers for its metadata.
- DXC's assembler takes our print of DXC's own text.
"""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import zip_longest
from pathlib import Path

import dxc
from outside import SHARED

CODE = re.compile(r'(?:[^";]|"[^"]*")*')
# The corpus added this to the end of what clang printed, so it is not numbered as LLVM would.
ADDED_IDENT = re.compile(r'\n!llvm\.ident = .*\n.*"clang version.*\n\Z')


def code_lines(text: str) -> list[str]:
    lines = (CODE.match(line)[0].rstrip(" \0") for line in text.split("\n"))
    return [line for line in lines if line]


def unordered_lines(text: str) -> list[str]:
    return sorted(re.sub(r"([!#])\d+", r"\1", line) for line in code_lines(text))


def reprint(cli: str, text: str) -> str:
    command = [cli, "opt", "--passes", "", "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=60, check=True).stdout


def fault(path: Path, cli: str) -> str | None:
    source = ADDED_IDENT.sub("", path.read_text())
    try:
        printed = reprint(cli, source)
        if reprint(cli, printed) != printed:
            return "the second print differs from the first"
        if path.name == "dxc.ll":
            dxc.assemble(printed)
    except subprocess.CalledProcessError as error:
        return error.stderr
    except dxc.DxcError as error:
        return f"DXC refuses our print: {error}"
    if path.name != "input.ll":  # those were not printed by a compiler
        lines = unordered_lines if "\n!llvm.dbg.cu = " in source else code_lines
        for theirs, ours in zip_longest(lines(source), lines(printed)):
            if theirs != ours:
                return f"spelled differently:\n  theirs: {theirs}\n  ours:   {ours}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    options = parser.parse_args()
    paths = sorted((SHARED / "corpus").rglob("*.ll"))
    if not paths:
        sys.exit(f"no corpus in {SHARED}")
    dxc.library_path()
    with ProcessPoolExecutor() as pool:
        faults = list(pool.map(partial(fault, cli=options.cli), paths, chunksize=16))
    for path, message in zip(paths, faults):
        if message:
            print(f"{path.relative_to(SHARED)}: {message}")
    print(f"{faults.count(None)} of {len(paths)} files come back as they were")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
