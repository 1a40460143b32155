#!/usr/bin/env python3
"""Runs the shaders of tests/shaders on a real driver stack, dxil-spirv on lavapipe, and compares their values.

It fails on each difference that is not listed here as the driver's, and on each listed one that is gone.
"""

import argparse
import json
import math
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from outside import DRIVER

SHADERS = Path(__file__).resolve().parents[1] / "shaders"
CANNOT_BIND = 3  # The driver's exit status.
SECONDS = 120
FLOAT_PACKING = {"f16": "<e", "f32": "<f", "f64": "<d"}

Json = dict[str, Any]


@dataclass(frozen=True)
class Excuse:
    """The places where a shader differs on the driver through no fault of ours. All its other values must be right."""

    places: set[str]
    reason: str


UNBOUND = "cannot be bound"
REFUSED = "is refused"
TEXTURES = Excuse({UNBOUND}, "driver.py binds no textures")

# Running these would only wait for the time limit.
HANGS = {"run-barriers": "DXC's code, in which one wave spins on a later one: lavapipe runs them one after the other"}

# Each fault of the driver's shows with DXC's container for the same code too.
EXCUSES: dict[str, Excuse] = {
    "resource-residency": Excuse({REFUSED}, "the driver crashes on CheckAccessFullyMapped for a typed buffer"),
    "run-atomics": TEXTURES,
    "run-denormals-kept": Excuse({"Out[2]", "Out[3]"}, "the driver flushes denormal floats that the shader preserves"),
    "run-heaps-and-calls": Excuse({REFUSED}, "driver.py binds no descriptor heaps"),
    "run-out-of-range": TEXTURES,
    "run-packed": Excuse({"Out[16]", "Out[17]"}, "the driver rounds f32tof16 to nearest, and Direct3D towards zero"),
    "run-quads": Excuse(
        {f"Out[{index}]" for index in (9, 25, 32, 40, 41, 48, 56, 57)},
        "the driver gives the fine derivative for the coarse one, as Vulkan allows",
    ),
    "run-sampling": TEXTURES,
    "run-texture-kinds": TEXTURES,
    "texture-unrolled-in-a-row": TEXTURES,
    "texture-unrolled-offsets": TEXTURES,
}


def is_equal(got: float | str, expected: float | str, value_format: str, epsilon: float) -> bool:
    """As in tests/shaders/check.rs: with no epsilon, floats must have the same bits."""
    if value_format not in FLOAT_PACKING:
        return int(got) == int(expected)
    left, right = float(got), float(expected)
    if math.isnan(left) or math.isnan(right):
        return math.isnan(left) and math.isnan(right)
    if epsilon:
        return left == right or abs(left - right) <= epsilon
    return struct.pack(FLOAT_PACKING[value_format], left) == struct.pack(FLOAT_PACKING[value_format], right)


def compare(case: Json, output: Json) -> dict[str, str]:
    resources = {resource["name"]: resource for resource in output["resources"]}
    found = {}
    for name, values in case["expected"].items():
        resource = resources[name]
        for index, (got, expected) in enumerate(zip(resource["values"], values, strict=True)):
            if not is_equal(got, expected, resource["format"], case.get("epsilon", 0)):
                found[f"{name}[{index}]"] = f"is {got}, expected {expected}"
    for name, expected in case.get("counters", {}).items():
        if (got := resources[name].get("counter", 0)) != expected:
            found[f"{name}.counter"] = f"is {got}, expected {expected}"
    return found


def with_formats(pipeline: Json, run: list[str | Path]) -> Json:
    """The driver needs each buffer's format stated, where `run` takes it from the shader."""
    printed = subprocess.run([*run, "--json"], stdout=subprocess.PIPE, check=True).stdout
    known = {resource["name"]: resource for resource in json.loads(printed)["resources"]}
    for entry in pipeline["resources"]:
        if resource := known.get(entry.get("name")):
            entry.setdefault("format", resource["format"])
            entry.setdefault("channels", resource["channels"])
    return pipeline


def differences(name: str, cli: str) -> dict[str, str]:
    """What is wrong, by its place."""
    case = json.loads((SHADERS / f"{name}.json").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        container, pipeline = Path(scratch, "shader.dxil"), Path(scratch, "pipeline.json")
        pipeline.write_text(json.dumps(case["pipeline"]))
        subprocess.run([cli, "compile", SHADERS / f"{name}.ll", "-o", container], check=True)
        pipeline.write_text(json.dumps(with_formats(case["pipeline"], [cli, "run", container, "--pipeline", pipeline])))
        command = [sys.executable, DRIVER, container, pipeline]
        try:
            done = subprocess.run(command, check=False, capture_output=True, text=True, timeout=SECONDS)
        except subprocess.TimeoutExpired:
            return {"hangs": f"for {SECONDS} s"}
    if done.returncode:
        place = UNBOUND if done.returncode == CANNOT_BIND else REFUSED
        return {place: f"(exit status {done.returncode}) {done.stderr.strip()}"}
    return compare(case, json.loads(done.stdout))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="only these shaders, without their extension")
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    subprocess.run([sys.executable, DRIVER, "install"], check=True)

    everything = sorted(path.stem for path in SHADERS.glob("*.json"))
    names = options.names or [name for name in everything if name not in HANGS]
    with ThreadPoolExecutor(options.jobs) as pool:
        results = dict(zip(names, pool.map(partial(differences, cli=options.cli), names), strict=True))

    failures = [f"{name}: is listed, but there is no such shader" for name in EXCUSES | HANGS if name not in everything]
    for name, found in results.items():
        excused = EXCUSES[name].places if name in EXCUSES else set()
        failures += [f"{name}: {place} {detail}" for place, detail in found.items() if place not in excused]
        failures += [f"{name}: `{place}` is listed, but does not differ" for place in sorted(excused - found.keys())]
    for failure in failures:
        print(failure)
    right = sum(not found for found in results.values())
    unbound = sum(UNBOUND in found for found in results.values())
    print(f"{right} of {len(results)} shaders are right in every value; the driver cannot bind {unbound}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
