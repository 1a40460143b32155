#!/usr/bin/env python3
"""Fail if Rust files import each other in a circle, or if one imports with `*` outside its tests.

A file depends on the file that defines each name it reaches by `crate::`, `super::`, `self::` or a child module.
Re-exports are followed, so a `mod.rs` that only declares and re-exports is part of no circle.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
USE = re.compile(r"^\s*(pub(?:\([\w ]+\))? )?use ([^;]+);", re.MULTILINE)
# A module of tests, in a file of its own or from here to the end. Its condition may ask for more than `test`.
TESTS = re.compile(r"#\[cfg\((all\()?test\b.*\)\]\s*mod \w+(;| \{(?s:.*))")
NOT_CODE = re.compile(r'//.*|r#"(?s:.*?)"#|\'"\'|"(?:\\(?s:.)|[^"\\])*"')


@dataclass(eq=False)
class Module:
    file: Path
    parent: "Module | None"
    children: dict[str, "Module"] = field(default_factory=dict)
    # The path that each imported name stands for.
    imports: dict[str, list[str]] = field(default_factory=dict)
    # Every path that its code depends on.
    paths: list[list[str]] = field(default_factory=list)


def flatten(tree: str) -> Iterator[str]:
    """The paths of a `use` tree such as `a::{b, c::{d, e}}`."""
    group = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    if not group:
        yield from (path.strip() for path in tree.split(",") if path.strip())
        return
    paths = [group[1] + item.strip() for item in group[2].split(",") if item.strip()]
    yield from flatten(tree[: group.start()] + ",".join(paths) + tree[group.end() :])


def load(file: Path, parent: Module | None) -> Iterator[Module]:
    """The module in `file`, followed by all that lie in it."""
    module = Module(file, parent)
    yield module
    code = NOT_CODE.sub("", file.read_text())
    code = TESTS.sub("", code)
    folder = file.parent if file.stem in ("lib", "mod") else file.with_suffix("")
    for name in re.findall(r"\bmod (\w+);", code):
        flat = folder / f"{name}.rs"
        descendants = list(load(flat if flat.exists() else folder / name / "mod.rs", module))
        module.children[name] = descendants[0]
        yield from descendants
    for is_public, tree in USE.findall(code):
        for item in flatten(tree):
            text, _, alias = item.partition(" as ")
            path = text.removesuffix("::self").split("::")
            module.imports[alias or path[-1]] = path
            if not is_public or path[-1] == "*":
                module.paths.append(path)
    module.paths += [path.split("::") for path in re.findall(r"\b\w+(?:::\w+)+", USE.sub("", code))]


def definer(module: Module, path: list[str]) -> Module | None:
    """The module that defines what `path` names in `module`. None for another crate's item, or a module itself."""
    scope = module
    for depth, name in enumerate(path):
        if name == "crate":
            while scope.parent:
                scope = scope.parent
        elif name == "super" and scope.parent:
            scope = scope.parent
        elif name in scope.children:
            scope = scope.children[name]
        elif name in scope.imports and scope.imports[name][0] != name:
            return definer(scope, scope.imports[name] + path[depth + 1 :])
        elif name != "self":
            return scope if depth > 0 else None
    return None


def faults(crate: Path) -> Iterator[str]:
    graph: dict[Path, set[Path]] = {}
    for module in list(load(crate, None)):
        file = module.file.relative_to(ROOT)
        yield from (f"{file}: imports {'::'.join(path)}" for path in module.paths if path[-1] == "*")
        definers = (definer(module, path) for path in module.paths if path[-1] != "*")
        graph[file] = {other.file.relative_to(ROOT) for other in definers if other and other is not module}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            circle: list[Path] = error.args[1][::-1]
            yield " imports ".join(map(str, circle))
            graph[circle[0]].discard(circle[1])


def main() -> int:
    crates = sorted([ROOT / "crate/src/lib.rs", *ROOT.glob("crate/*/src/lib.rs")])
    found = [fault for crate in crates for fault in faults(crate)]
    print(*found, f"{len(found)} faulty imports in {len(crates)} crates", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
