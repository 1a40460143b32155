"""Compiles one source with both compilers, runs both containers, and gives a verdict."""

import json
import multiprocessing
import re
import signal
import subprocess
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import dxc

from .context import SLOTS
from .program import Program

SECONDS = 120
DXC_PROCESSOR_SECONDS = 2


class Outcome(Enum):
    AGREES = "agree with DXC"
    DXC_REFUSES = "are not judged, since DXC refuses them or crashes"
    DXC_DISAGREES = "are not judged, since DXC computes other values at -Od, or refuses them there"
    KNOWN = "differ for a reason that tests/known-random-hlsl.txt gives"
    REFUSED = "FAIL to compile, validate or run"
    WRONG = "FAIL with other values than DXC's"

    @property
    def is_failure(self) -> bool:
        return self in (Outcome.REFUSED, Outcome.WRONG)


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    detail: str = ""

    @property
    def cause(self) -> tuple[Outcome, str]:
        """What stays the same while a program shrinks."""
        is_refusal = self.outcome in (Outcome.REFUSED, Outcome.DXC_REFUSES)
        return self.outcome, re.sub(r"\d+|`.*?`|'.*?'", "", self.detail)[:60] if is_refusal else ""


class Refusal(Exception):
    """A compiler or the interpreter gave no result."""


Results = dict[str, list[int]]


def first_error(messages: str) -> str:
    found = re.search(r"error(?!s|: validation errors).*|panicked.*\n.*", messages)
    return found.group() if found else messages.strip()[:200]


def compile_with_dxc(source: str, flags: list[str]) -> bytes:
    # The timer's signal ends the process if DXC hangs.
    signal.setitimer(signal.ITIMER_PROF, DXC_PROCESSOR_SECONDS)
    try:
        return dxc.compile_unsigned(source, flags)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def difference(got: Results, wanted: Results) -> str:
    name = next(name for name in wanted if got[name] != wanted[name])
    at = next(at for at, word in enumerate(wanted[name]) if got[name][at] != word)
    where = f"slot {at % SLOTS} of thread {at // SLOTS}" if name == "Out" else f"word {at} of {name}"
    return f"{where} is {got[name][at]:#x}, and DXC has {wanted[name][at]:#x}"


class Judge:
    """DXC runs in a process that serves many programs, and is replaced when it crashes."""

    def __init__(self, cli: str, own_flags: list[str], scratch: Path) -> None:
        self.cli = cli
        self.own_flags = own_flags
        self.scratch = scratch
        self.worker = self.start_worker()

    @staticmethod
    def start_worker() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))

    def close(self) -> None:
        self.worker.shutdown()

    def command(self, *arguments: str | Path) -> str:
        try:
            done = subprocess.run([self.cli, *arguments], capture_output=True, text=True, timeout=SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise Refusal(f"no result after {SECONDS} seconds") from None
        if done.returncode:
            raise Refusal(first_error(done.stderr))
        return done.stdout

    def run(self, container: Path) -> Results:
        output = json.loads(self.command("run", container, "--pipeline", self.scratch / "pipeline.json", "--json"))
        return {each["name"]: each["values"] for each in output["resources"] if each["register"].startswith("u")}

    def theirs(self, source: str, flags: list[str]) -> Results:
        container = self.scratch / "theirs.dxil"
        try:
            container.write_bytes(self.worker.submit(compile_with_dxc, source, flags).result())
        except dxc.DxcError as error:
            raise Refusal(first_error(str(error))) from None
        except BrokenProcessPool:
            self.worker = self.start_worker()
            raise Refusal("DXC crashed or hung") from None
        return self.run(container)

    def ours(self, source: str, flags: list[str]) -> Results:
        file, container = self.scratch / "ours.hlsl", self.scratch / "ours.dxil"
        file.write_text(source)
        self.command("dxc", *flags, *self.own_flags, file, "-Fo", container)
        try:
            self.worker.submit(dxc.validate, container.read_bytes(), signed=False).result()
        except dxc.DxcError as error:
            raise Refusal(f"Microsoft's validator: {first_error(str(error))}") from None
        return self.run(container)

    def verdict(self, source: str, program: Program) -> Verdict:
        (self.scratch / "pipeline.json").write_text(program.pipeline)
        flags = [*program.flags, "-no-warnings"]
        try:
            wanted = self.theirs(source, flags)
        except Refusal as refusal:
            return Verdict(Outcome.DXC_REFUSES, str(refusal))
        try:
            got = self.ours(source, program.flags)
        except Refusal as refusal:
            return Verdict(Outcome.REFUSED, str(refusal))
        if got == wanted:
            return Verdict(Outcome.AGREES)
        try:
            unoptimized = self.theirs(source, [*flags, "-Od"])
        except Refusal as refusal:
            return Verdict(Outcome.DXC_DISAGREES, f"{difference(got, wanted)}; at -Od, {refusal}")
        if unoptimized == got:
            return Verdict(Outcome.DXC_DISAGREES, difference(got, wanted))
        return Verdict(Outcome.WRONG, difference(got, wanted))
