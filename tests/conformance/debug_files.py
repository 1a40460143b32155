#!/usr/bin/env python3
"""Check that DXC's library loads the files of `-Fd` and `-Fre`, and finds in them what it finds in its own."""

import argparse
import ctypes as c
import subprocess
import sys
import tempfile
from pathlib import Path

import dxc
import reflect
from dxc import _blob, _call, _instance, _take

PDB_UTILS = ("54621dfb-f2ce-457e-ae8c-ec355faeec7c", "e6c9647e-9d6a-4c3b-b94c-524b5a6c343d")
# The methods of IDxcPdbUtils, by their places in its table.
LOAD, SOURCE_COUNT, SOURCE, SOURCE_NAME = 3, 4, 5, 6
DEFINE, PROFILE, ENTRY, MAIN_FILE, HASH, NAME, IS_FULL = 14, 15, 16, 17, 18, 19, 20

INCLUDED = "cbuffer Frame : register(b0) { float4 tint; float gain; };\n"
SOURCE_TEXT = '#include "frame.hlsli"\n[shader("pixel")] float4 lit() : SV_Target { return tint * gain * SCALE; }\n'
# With this comment, the list of a PDB's blocks takes more than one block itself.
LONG_COMMENT = f"// {'long ' * 20_000}\n"


def text(slot: int, *arguments: int) -> str:
    found = c.c_wchar_p()
    _call(_instance(PDB_UTILS), slot, *arguments, c.byref(found))
    return found.value or ""


def source(index: int) -> str:
    blob = c.c_void_p()
    _call(_instance(PDB_UTILS), SOURCE, index, c.byref(blob))
    return c.string_at(_call(blob, 3, returns=c.c_void_p), _call(blob, 4, returns=c.c_size_t)).decode().rstrip("\0")


def loaded(data: bytes) -> dict[str, object]:
    """What IDxcPdbUtils finds in a PDB, or in a container with debug information."""
    utils, count = _instance(PDB_UTILS), c.c_uint32()
    if _call(utils, LOAD, _blob(data)):
        return {}
    _call(utils, SOURCE_COUNT, c.byref(count))
    return {
        "sources": {Path(text(SOURCE_NAME, index)).name: source(index) for index in range(count.value)},
        "main file": Path(text(MAIN_FILE)).name,
        "define": text(DEFINE, 0),
        "profile": text(PROFILE),
        "entry": text(ENTRY),
        "name": text(NAME),
        "hash": _take(utils, HASH),
        "is full": bool(_call(utils, IS_FULL)),
    }


def faults(cli: str, folder: Path, main_text: str, profile: str, flags: list[str]) -> list[str]:
    (folder / "lit.hlsl").write_text(main_text)
    (folder / "frame.hlsli").write_text(INCLUDED)
    outputs = ["-Fo", "lit.dxil", "-Fd", "./", "-Fre", "lit.reflection"]
    command = [cli, "dxc", "lit.hlsl", "-T", profile, "-E", "lit", "-DSCALE=2", *flags, *outputs]
    subprocess.run(command, cwd=folder, check=True)
    container = (folder / "lit.dxil").read_bytes()
    dxc.validate(container)
    digest = dxc.parts(container)["HASH"]
    name = f"{digest[4:].hex()}.pdb"
    wanted = {
        "sources": {"lit.hlsl": main_text, "frame.hlsli": INCLUDED},
        "main file": "lit.hlsl",
        "define": "SCALE=2",
        "profile": profile,
        "entry": "lit",
        "name": name,
        "hash": digest,
        "is full": True,
    }
    holders = {"the PDB": (folder / name).read_bytes()} | ({"ILDB": container} if "-Qembed_debug" in flags else {})
    found = []
    for holder, data in holders.items():
        facts = loaded(data)
        found += [f"{holder} has the {key} {facts.get(key)!r:.200}" for key in wanted if facts.get(key) != wanted[key]]
    reflection = reflect.reflect((folder / "lit.reflection").read_bytes())
    if "gain" not in str(reflection):
        found.append("the reflection lacks a cbuffer's member")
    if "-Qstrip_reflect" in flags and "STAT" in dxc.parts(container):
        found.append("STAT is not stripped")
    return [f"{profile} {' '.join(flags)}: {fault}" for fault in found]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    cli = str(Path(parser.parse_args().cli).resolve())
    cases = [
        (SOURCE_TEXT, "ps_6_0", ["-Zi"]),
        (SOURCE_TEXT, "ps_6_6", ["-Zi", "-Qembed_debug", "-Zss"]),
        (SOURCE_TEXT, "ps_6_0", ["-Zs", "-Qstrip_reflect"]),
        (SOURCE_TEXT, "lib_6_3", ["-Zi", "-Qstrip_reflect"]),
        (SOURCE_TEXT + LONG_COMMENT, "ps_6_0", ["-Zi"]),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = [faults(cli, Path(scratch), *case) for case in cases]
    found = [fault for verdict in verdicts for fault in verdict]
    print(*found, f"{verdicts.count([])} of {len(cases)} command lines pass", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
