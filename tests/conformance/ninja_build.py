#!/usr/bin/env python3
"""Build with the Ninja rules of docs/cli.md, and check that exactly what an edit affects is built again."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "cli.md"
SOURCES = {
    "shaders/blur.hlsl": """#include "common.hlsli"
RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = RADIUS; }
""",
    "shaders/lit.hlsl": """#include <light #1.hlsli>
float PSMain() : SV_Target { return AMBIENT; }
""",
    "shaders/common.hlsli": '#include "inner/radius.hlsli"\n',
    "shaders/inner/radius.hlsli": "#define RADIUS 2\n",
    "include/light #1.hlsli": "#define AMBIENT 0.5\n",
}
BLUR, LIT = "out/blur.dxil", "out/lit.dxil"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def contents(project: Path) -> dict[str, tuple[int, bytes]]:
    """The time and the bytes of each output."""
    paths = {name: project / name for name in (BLUR, LIT)}
    return {name: (path.stat().st_mtime_ns, path.read_bytes()) for name, path in paths.items() if path.exists()}


def expect_build(project: Path, expected: set[str], after: str) -> None:
    """Runs Ninja, and exits unless it writes just the `expected` outputs, with new bytes."""
    before = contents(project)
    search_path = f"{project / 'bin'}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["ninja", "--quiet"], cwd=project, env={**os.environ, "PATH": search_path}, check=True)
    now = contents(project)
    written = {name for name in now if now[name] != before.get(name)}
    changed = {name for name in written if name not in before or now[name][1] != before[name][1]}
    if not written == changed == expected:
        sys.exit(f"after {after}: wrote {sorted(written)}, changed {sorted(changed)}, expected {sorted(expected)}")
    print(f"after {after}: built {sorted(written)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", type=Path, default="target/release/dxil-prep")
    cli = parser.parse_args().cli.resolve(strict=True)
    (rules,) = re.findall(r"```ninja\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        for name, text in {**SOURCES, "build.ninja": rules}.items():
            write(project / name, text)
        (project / "bin").mkdir()
        (project / "bin" / "dxil-prep").symlink_to(cli)

        expect_build(project, {BLUR, LIT}, "a fresh checkout")
        expect_build(project, set(), "no edit")
        write(project / "shaders/inner/radius.hlsli", "#define RADIUS 3\n")
        expect_build(project, {BLUR}, "an edit of a nested include")
        write(project / "include/light #1.hlsli", "#define AMBIENT 0.25\n")
        expect_build(project, {LIT}, "an edit of an include with an odd name")
        write(project / "shaders/common.hlsli", "#define RADIUS 4\n")
        (project / "shaders/inner/radius.hlsli").unlink()
        expect_build(project, {BLUR}, "the removal of an include")
        expect_build(project, set(), "no further edit")


if __name__ == "__main__":
    main()
