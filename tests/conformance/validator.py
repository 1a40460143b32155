#!/usr/bin/env python3
"""Our validator beside Microsoft's, on DXC's own shaders and on one-line edits of them.

Every container that DXC's assembler makes from an unedited shader must pass `validate`. For each edit:

- `validate` and Microsoft's validator judge the container that DXC's assembler makes of it, and
- `compile` gets the edited text. Microsoft's validator must accept whatever it signs.

Linux's 1.8 makes the containers and settles those that we refuse too. On all others Windows' 1.9 has the last word.

The run fails if we sign or accept what Microsoft refuses, or refuse what it accepts.
"""

import argparse
import collections
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import dxc
from edits import edit
from outside import SHARED
from windows import refusals

UNIT_CASES = Path(__file__).resolve().parents[2] / "tests/validator/cases"
LONGEST_EDITED = 60_000  # bytes; longer shaders only cost time

# DXC reads past the end of such metadata, so its verdict changes from run to run. It counts as not assembled.
READ_PAST_END = "!dx.viewIdState is too short"


# Rules of release 1.9.2607, which is newer than the Windows build at hand. They are known by our message.
NEWER_RULES = re.compile(r"an integer must have|the binding('s class)? must be|the register is .*createHandleFromBinding")

# DXC 1.8 gives this shader's outputs more semantic indices than rows. `compile` drops them.
INVALID_SINCE_1_9 = "mesh-semantic_on_parameter/dxc.ll"


@dataclass
class Outcome:
    """What became of one shader. `rule` is ours, for a container that both refuse."""

    name: str
    text: str
    is_assembled: bool = False
    is_refused: bool = False
    rule: str | None = None
    is_signed: bool = False
    fault: str | None = None
    wanted: str | None = None  # the rule that a unit test's case names
    theirs: bytes = b""
    built: bytes = b""
    validate_error: str | None = None
    compile_error: str | None = None


def refusal(action: Callable[[], object]) -> str | None:
    """Why DXC refused, if it did. It runs in a child process, since some input crashes it: that is a refusal too."""
    dxc.load()
    read, write = os.pipe()
    if not (child := os.fork()):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        signal.alarm(20)
        try:
            action()
        except dxc.DxcError as error:
            os.write(write, str(error).encode()[:1000])
        except BaseException:
            os._exit(1)
        os._exit(0)
    os.close(write)
    with os.fdopen(read, "rb") as pipe:
        message = pipe.read().decode(errors="replace")
    return "DXC crashed" if os.waitpid(child, 0)[1] else message or None


def assemble_unchecked(text: str, out: Path) -> None:
    out.write_bytes(dxc.sign(dxc._run(dxc.ASSEMBLER, 3, dxc._blob(text.encode(), dxc.UTF8))))


def ours(*command: str | Path) -> str | None:
    """Our error, if there is one."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60)
    if done.returncode not in (0, 1):
        raise SystemExit(f"exit status {done.returncode} from {command}: {done.stderr}")
    return done.stderr if done.returncode else None


def compare(outcome: Outcome, cli: str, is_edited: bool) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        source, theirs, built = (Path(scratch, name) for name in ("in.ll", "theirs.dxil", "ours.dxil"))
        outcome.is_assembled = not refusal(partial(assemble_unchecked, outcome.text, theirs))
        if outcome.is_assembled:
            outcome.theirs, outcome.validate_error = theirs.read_bytes(), ours(cli, "validate", theirs)
            outcome.is_refused = bool(outcome.validate_error and refusal(lambda: dxc.validate(outcome.theirs)))
        if not is_edited:
            outcome.wanted = None if outcome.name.endswith(INVALID_SINCE_1_9) else "ok"
            return outcome
        source.write_text(outcome.text)
        as_stated = ours(cli, "compile", source, "--skip-passes", "dxil-update-metadata", "-o", built)
        if as_stated and READ_PAST_END in as_stated:
            return Outcome(outcome.name, outcome.text)
        error = ours(cli, "compile", source, "-o", built)
        outcome.is_signed, outcome.compile_error = not error, error
        outcome.built = b"" if error else built.read_bytes()
    return outcome


def ask_windows(outcomes: list[Outcome]) -> dict[bytes, str]:
    """Why Windows' validator refuses each container that is not settled yet, if it does."""
    containers = {outcome.built for outcome in outcomes} | {outcome.theirs for outcome in outcomes if not outcome.is_refused}
    with tempfile.TemporaryDirectory() as scratch:
        files = {Path(scratch, f"{index}.dxil"): data for index, data in enumerate(sorted(containers - {b""}))}
        for file, data in files.items():
            file.write_bytes(data)
        return {files[file]: reason for file, reason in refusals(files).items()}


def settle(outcome: Outcome, refused: dict[bytes, str]) -> None:
    error, microsoft = outcome.validate_error, refused.get(outcome.theirs)
    outcome.is_refused |= bool(microsoft or NEWER_RULES.search(error or ""))
    if outcome.is_refused and error:
        outcome.rule = re.findall(r"\[([\w.-]+)\]$", error, re.M)[0]
    elif microsoft or error:
        outcome.fault = f"missed: {microsoft}" if microsoft else f"wrongly refused: {error}"
    is_valid = outcome.is_assembled and not outcome.is_refused
    if microsoft := refused.get(outcome.built):
        outcome.fault = f"wrongly signed: {microsoft}\n{outcome.fault or ''}"
    elif outcome.compile_error and is_valid:
        outcome.fault = outcome.fault or f"not compiled: {outcome.compile_error}"
    if outcome.wanted and is_valid != (outcome.wanted == "ok"):
        outcome.fault = f"wrong test: Microsoft's validator says the opposite\n{outcome.fault or ''}"


def check_edit(seed: int, stages: list[list[Path]], cli: str) -> Outcome:
    rng = random.Random(seed)
    while True:
        shader = rng.choice(rng.choice(stages))
        if result := edit(shader.read_text(), rng):
            kind, text, difference = result
            return compare(Outcome(f"seed {seed} ({kind}) in {shader}\n{difference}", text), cli, True)


def check_original(shader: Path, cli: str) -> Outcome:
    return compare(Outcome(str(shader), shader.read_text()), cli, False)


def check_unit_cases(cli: str) -> list[Outcome]:
    """The edits that the validator's unit tests make, each of which says whether it is valid."""
    outcomes = []
    for file in sorted(UNIT_CASES.glob("*.ll")):
        lines = file.read_text().splitlines()
        for case in ["ok", *(line[3:] for line in lines if line.startswith(";! "))]:
            rule, *words = (word.strip().replace("\\n", "\n") for word in case.split("|"))
            text = "\n".join(line for line in lines if not line.startswith(";"))
            for old, new in zip(words[::2], words[1::2]):
                text = text.replace(old, new, 1)
            outcome = compare(Outcome(f"{file.name}: {case}", text), cli, True)
            outcome.wanted = rule
            outcomes.append(outcome)
    return outcomes


def by_stage(shaders: list[Path]) -> list[list[Path]]:
    """Edits draw a stage first, since most shaders are compute shaders."""
    stages = collections.defaultdict(list)
    for shader in shaders:
        text = shader.read_text()
        if len(text) <= LONGEST_EDITED:
            stages[re.findall(r'!\{!"(\w+)", i32 6, i32 \d+\}', text)[0]].append(shader)
    return [group for stage, group in sorted(stages.items()) for _ in range(3 if stage in ("cs", "ps", "lib") else 1)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--corpus", type=Path, default=SHARED / "corpus", help="a folder with files named dxc.ll")
    parser.add_argument("--edits", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="of the first edit; each has its own")
    parser.add_argument("--only-edits", action="store_true", help="skip the unedited shaders and the unit tests' cases")
    parser.add_argument("--keep", type=Path, help="a folder for the text of each failing case")
    options = parser.parse_args()
    shaders = sorted(options.corpus.rglob("dxc.ll"))
    if not shaders:
        parser.error(f"no dxc.ll in {options.corpus}")

    dxc.library_path()
    seeds = range(options.seed, options.seed + options.edits)
    with ProcessPoolExecutor() as pool:
        chosen = [] if options.only_edits else shaders
        originals = list(pool.map(partial(check_original, cli=options.cli), chosen, chunksize=16))
        edits = list(pool.map(partial(check_edit, stages=by_stage(shaders), cli=options.cli), seeds, chunksize=32))

    cases = [] if options.only_edits else check_unit_cases(options.cli)
    refused = ask_windows(originals + cases + edits)
    for outcome in originals + cases + edits:
        settle(outcome, refused)
    faulty = [outcome for outcome in originals + cases + edits if outcome.fault]
    for index, outcome in enumerate(faulty):
        print(f"#{index} {outcome.name}\n{outcome.fault}".strip(), end="\n\n")
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / f"{index}.ll").write_text(outcome.text)
    rules = collections.Counter(outcome.rule for outcome in edits if outcome.rule)
    for rule, count in sorted(rules.items(), key=lambda row: (-row[1], row[0])):
        print(f"{count:6}  {rule}")

    accepted = [outcome for outcome in edits if outcome.is_assembled and not outcome.is_refused]
    faults = collections.Counter(outcome.fault.split(":")[0] for outcome in edits if outcome.fault)
    print(f"unedited: Microsoft agrees on {sum(not outcome.fault for outcome in originals)} of {len(originals)}")
    print(f"unit tests' cases: Microsoft agrees on {sum(not outcome.fault for outcome in cases)} of {len(cases)}")
    print(f"{len(edits)} edits, of which DXC's assembler takes {sum(outcome.is_assembled for outcome in edits)}")
    print(f"Microsoft refuses {sum(outcome.is_refused for outcome in edits)}; we refuse {rules.total()} of them")
    print(f"Microsoft accepts {len(accepted)}; we refuse {faults['wrongly refused']} of them")
    print(f"compile signs {sum(outcome.is_signed for outcome in edits)}; Microsoft refuses {faults['wrongly signed']} of them")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main())
