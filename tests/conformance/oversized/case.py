"""One input, and the outcome that it must have."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Refusal:
    """The error that a case must end in: some words of its message, and its code."""

    words: str
    code: str = "limit"


SUCCEEDS = None


@dataclass(frozen=True)
class Case:
    name: str
    outcome: Refusal | None
    source: str | bytes | Path
    command: str = "compile"
    pipeline: str | None = None
