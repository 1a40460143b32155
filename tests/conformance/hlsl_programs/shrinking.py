"""Marks the parts of a program that a simpler text may replace, and shrinks a program by them.

A mark is `«text¦simpler»`, and marks nest. The generator only marks where the simpler text keeps the program defined.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field


def replaceable(text: str, simpler: str) -> str:
    return f"«{text}¦{simpler}»"


def removable(text: str) -> str:
    return replaceable(text, "")


@dataclass
class Part:
    pieces: "list[Part | str]" = field(default_factory=list)
    simpler: str = ""
    is_replaced: bool = False

    def text(self) -> str:
        if self.is_replaced:
            return self.simpler
        return "".join(piece if isinstance(piece, str) else piece.text() for piece in self.pieces)

    def children(self) -> "list[Part]":
        return [piece for piece in self.pieces if isinstance(piece, Part) and not piece.is_replaced]


def parse(marked: str) -> Part:
    open_parts = [Part()]
    for token in re.split("(«|¦[^»]*»)", marked):
        if token == "«":
            open_parts.append(Part())
        elif token.startswith("¦"):
            part = open_parts.pop()
            part.simpler = token[1:-1]
            open_parts[-1].pieces.append(part)
        else:
            open_parts[-1].pieces.append(token)
    return open_parts[0]


def indented(text: str) -> Iterator[str]:
    depth = 0
    for line in text.splitlines():
        depth -= line.startswith("}")
        yield "    " * depth + line + "\n"
        depth += line.endswith("{")


def source_of(marked: str) -> str:
    return "".join(indented(re.sub("«|¦[^»]*»", "", marked)))


def shrink(marked: str, still_fails: Callable[[str], bool]) -> str:
    """A source that still fails, and in which no one part can be replaced."""
    root = parse(marked)

    def replace_some(parts: list[Part]) -> None:
        """Tries all at once, and then each half. Later parts go first, since they use the earlier ones."""
        for part in parts:
            part.is_replaced = True
        if not parts or still_fails(root.text()):
            return
        for part in parts:
            part.is_replaced = False
        if len(parts) > 1:
            replace_some(parts[len(parts) // 2 :])
            replace_some(parts[: len(parts) // 2])

    before = None
    while before != root.text():
        before = root.text()
        level = root.children()
        while level:
            replace_some(level)
            level = [child for part in level if not part.is_replaced for child in part.children()]
    return source_of(root.text())
