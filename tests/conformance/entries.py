#!/usr/bin/env python3
"""Compares our container of each tests/shaders/stage-*.ll with DXC's for the same shader.

Each file has DXC's flags in a comment that starts with `; dxc:`, and the HLSL in comments that start with `; hlsl:`.
The parts that describe the shader to Direct3D must be DXC's, byte for byte.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import dxc

ROOT = Path(__file__).resolve().parents[2]
INTERFACE_PARTS = ("ISG1", "OSG1", "PSG1", "PSV0", "SFI0", "RTS0", "RDAT")


def comments(source: str, prefix: str) -> str:
    return "\n".join(line.removeprefix(prefix) for line in source.splitlines() if line.startswith(prefix))


def differences(cli: str, path: Path) -> list[str]:
    """The names of the parts that are not DXC's."""
    source = path.read_text()
    theirs = dxc.parts(dxc.compile_hlsl(comments(source, "; hlsl:"), comments(source, "; dxc:").split()))
    container = subprocess.run([cli, "compile", path, "-o", "-"], stdout=subprocess.PIPE, check=True).stdout
    dxc.validate(container)
    ours = dxc.parts(container)
    return [name for name in INTERFACE_PARTS if ours.get(name) != theirs.get(name)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    cli = parser.parse_args().cli
    results = {path.name: differences(cli, path) for path in sorted(ROOT.glob("tests/shaders/stage-*.ll"))}
    for name, parts in results.items():
        print(f"{name}: {'differs in ' + ', '.join(parts) if parts else 'as DXC has it'}")
    return int(not results or any(results.values()))


if __name__ == "__main__":
    sys.exit(main())
