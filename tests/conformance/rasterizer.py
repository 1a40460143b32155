#!/usr/bin/env python3
"""Draws seeded random triangles with `run` and with lavapipe, and compares coverage and interpolated values.

The same shaders are written in HLSL, for DXC, and in WGSL. There are three families of triangles:

  aligned  Corners on the subpixel grid, most of them so that edges pass through the centres of pixels.
  free     Corners anywhere in the viewport, slivers among them.
  clipped  Corners outside the viewport, past the near and far planes, and behind the eye.

Coverage must be the same. The one exception is a clipped triangle's pixel whose centre is within a subpixel of an
edge: each rasterizer chooses where it cuts, and snaps the new corners. Those pixels are counted.

Values must agree within the rounding of floats. Where corners are off the grid, they may also differ by what a
subpixel changes, since Direct3D interpolates between snapped corners and lavapipe between exact ones. Lavapipe gets
`noperspective` values of clipped triangles wrong, even as NaN. For those, the exact value is the judge.
"""

import argparse
import array
import collections
import json
import math
import shlex
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

import dxc
import lavapipe

WIDTH, HEIGHT = 32, 16
SUBPIXEL = 1 / 256
ROUNDING = 1e-4
TRIANGLES_PER_RUN = 250
CHANNELS = ["side", "flat", "perspective", "noperspective", "depth", "1/w", "ddx", "ddy"]

HLSL = """
struct Varyings {
  float4 position : SV_Position;
  float corrected : A;
  noperspective float on_screen : B;
  nointerpolation float flat : C;
};
Varyings vs(float4 position : POSITION, float4 value : VALUE, uint id : SV_VertexID,
            out uint slice : SV_RenderTargetArrayIndex) {
  slice = id / 3;
  Varyings v = { position, value.xxx };
  return v;
}
void ps(Varyings v, bool is_front : SV_IsFrontFace, out float4 first : SV_Target0, out float4 second : SV_Target1) {
  first = float4(is_front ? 1 : 2, v.flat, v.corrected, v.on_screen);
  second = float4(v.position.z, 1 / v.position.w, ddx_fine(v.on_screen), ddy_fine(v.on_screen));
}
"""

WGSL = """
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) corrected: f32,
  @location(1) @interpolate(linear) on_screen: f32,
  @location(2) @interpolate(flat) flat: f32,
}
struct Targets { @location(0) first: vec4f, @location(1) second: vec4f }
@vertex fn vs(@location(0) position: vec4f, @location(1) value: vec4f) -> Varyings {
  return Varyings(position, value.x, value.x, value.x);
}
@fragment fn ps(v: Varyings, @builtin(front_facing) is_front: bool) -> Targets {
  return Targets(vec4f(select(2.0, 1.0, is_front), v.flat, v.corrected, v.on_screen),
                 vec4f(v.position.z, v.position.w, dpdxFine(v.on_screen), dpdyFine(v.on_screen)));
}
"""

Pixel = list[float]


@dataclass
class Vertex:
    x: float
    y: float
    z: float
    w: float
    value: float


@dataclass
class Triangle:
    seed: int
    family: str
    vertices: list[Vertex]

    def weights(self, x: float, y: float) -> list[float]:
        """Each vertex's weight over w at a point of the screen, from the exact corners."""
        point = (2 * x / WIDTH - 1, 1 - 2 * y / HEIGHT, 1.0)
        a, b, c = ((vertex.x, vertex.y, vertex.w) for vertex in self.vertices)
        whole = determinant(a, b, c)
        return [determinant(point, b, c) / whole, determinant(a, point, c) / whole, determinant(a, b, point) / whole]

    def exact(self, x: float, y: float) -> dict[str, float]:
        pairs = list(zip(self.weights(x, y), self.vertices, strict=True))
        over_w = sum(weight for weight, _ in pairs)
        return {
            "perspective": sum(weight * vertex.value for weight, vertex in pairs) / over_w,
            "noperspective": sum(weight * vertex.w * vertex.value for weight, vertex in pairs),
            "depth": sum(weight * vertex.z for weight, vertex in pairs),
            "1/w": over_w,
        }

    def is_near_edge(self, x: float, y: float) -> bool:
        def sides(point: tuple[float, float]) -> tuple[bool, ...]:
            depth = self.exact(*point)["depth"]
            return (*(weight >= 0 for weight in self.weights(*point)), depth >= 0, depth <= 1)

        return len({sides(point) for point in around(x, y)}) > 1

    def subpixel_changes(self, x: float, y: float) -> dict[str, float]:
        """By channel, the most that a move by one subpixel changes."""
        here, others = self.exact(x, y), [self.exact(*point) for point in around(x, y)]
        return {name: max(abs(other[name] - value) for other in others) for name, value in here.items()}


def around(x: float, y: float) -> list[tuple[float, float]]:
    return [(x + right, y + down) for right in (-SUBPIXEL, SUBPIXEL) for down in (-SUBPIXEL, SUBPIXEL)]


def determinant(a: tuple[float, ...], b: tuple[float, ...], c: tuple[float, ...]) -> float:
    return sum(a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]) for i in range(3))


def random_triangle(seed: int) -> Triangle:
    rng = Random(seed)
    family = ["aligned", "free", "aligned", "free", "clipped"][seed % 5]
    if family == "aligned":
        steps = rng.choice([2, 2, 4, 256])
        points = [(rng.randint(0, WIDTH * steps) / steps, rng.randint(0, HEIGHT * steps) / steps) for _ in range(3)]
        if rng.random() < 0.3:
            points[1] = (points[1][0], points[0][1])
        if rng.random() < 0.3:
            points[2] = (points[0][0], points[2][1])
    else:
        margin = 1 if family == "clipped" else 0
        points = [(rng.uniform(-margin, 1 + margin) * WIDTH, rng.uniform(-margin, 1 + margin) * HEIGHT) for _ in "abc"]
        if family == "free" and rng.random() < 0.2:
            points[2] = (0.9 * points[1][0] + 0.1 * points[2][0], 0.9 * points[1][1] + 0.1 * points[2][1])
    vertices = []
    for x, y in points:
        w = rng.choice([0.5, 1, 2, 4]) if family == "aligned" else rng.uniform(0.5, 4)
        z = rng.random() * w
        if family == "clipped":
            w -= rng.choice([0, 0, 0, 2])
            z = 1.5 * w - 1.5
        numbers = array.array("f", [(2 * x / WIDTH - 1) * w, (1 - 2 * y / HEIGHT) * w, z, w, rng.random()])
        vertices.append(Vertex(*numbers))
    return Triangle(seed, family, vertices)


def pixels(targets: list[bytes]) -> list[Pixel]:
    first, second = (struct.iter_unpack("<4f", target) for target in targets)
    return [[*low, *high] for low, high in zip(first, second, strict=True)]


def draw_ours(cli: list[str], folder: Path, triangles: list[Triangle]) -> list[list[Pixel]]:
    """One draw, with each triangle in a slice of its own."""
    vertices = [vertex for triangle in triangles for vertex in triangle.vertices]
    shape = {"width": WIDTH, "height": HEIGHT, "depth": len(triangles)}
    pipeline = {
        "draw": {"vertices": len(vertices)},
        "inputs": [
            {"name": "POSITION", "values": [number for v in vertices for number in (v.x, v.y, v.z, v.w)]},
            {"name": "VALUE", "channels": 1, "values": [vertex.value for vertex in vertices]},
        ],
        "targets": [{"name": "SV_Target0", **shape}, {"name": "SV_Target1", **shape}],
    }
    command = [*cli, "run", str(folder / "vs.dxil"), str(folder / "ps.dxil"), "--pipeline", "-", "--json"]
    printed = subprocess.run(command, input=json.dumps(pipeline).encode(), stdout=subprocess.PIPE, check=True).stdout
    drawn = pixels([bytes.fromhex(output["hex"]) for output in json.loads(printed)["outputs"]])
    return [drawn[start : start + WIDTH * HEIGHT] for start in range(0, len(drawn), WIDTH * HEIGHT)]


def compare(triangle: Triangle, ours: list[Pixel], theirs: list[Pixel], counts: collections.Counter[str]) -> str:
    """The first difference, or an empty string."""
    for index, (got, wanted) in enumerate(zip(ours, theirs, strict=True)):
        if not got[0] and not wanted[0]:
            continue
        x, y = index % WIDTH + 0.5, index // WIDTH + 0.5
        counts[f"pixels of {triangle.family} triangles"] += 1
        if got[0] != wanted[0]:
            if triangle.family == "clipped" and not (got[0] and wanted[0]) and triangle.is_near_edge(x, y):
                counts["pixels on a cut edge that only one covers"] += 1
                continue
            return f"at ({x}, {y}) the side is {got[0]}, and lavapipe's is {wanted[0]} (0 is not covered)"
        allowed = {} if triangle.family == "aligned" else triangle.subpixel_changes(x, y)
        # Snapping changes the slope of a sliver without bound, so slopes are compared on the grid alone.
        compared = CHANNELS if triangle.family == "aligned" else CHANNELS[:6]
        # Lavapipe sums a plane from the screen's corner in floats, so its rounding grows with the slope.
        rounding = ROUNDING * (1 + abs(got[6]) + abs(got[7]))
        if triangle.family == "clipped":
            exact = triangle.exact(x, y)["noperspective"]
            if not abs(wanted[3] - exact) <= rounding + allowed["noperspective"]:
                counts["clipped pixels where lavapipe's noperspective value is wrong"] += 1
            wanted = [*wanted[:3], exact, *wanted[4:]]
        for name, a, b in zip(compared, got, wanted, strict=False):
            if not math.isclose(a, b, rel_tol=0, abs_tol=0 if name == "flat" else rounding + allowed.get(name, 0)):
                return f"at ({x}, {y}) {name} is {a}, and lavapipe's is {b}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep", type=shlex.split)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()

    triangles = [random_triangle(options.first_seed + number) for number in range(options.count)]
    vertices = [vertex for triangle in triangles for vertex in triangle.vertices]
    packed = b"".join(struct.pack("<8f", v.x, v.y, v.z, v.w, v.value, 0, 0, 0) for v in vertices)
    drawing = lavapipe.Drawing(lavapipe.open_device(), WGSL, packed, 2, ["rgba32float"] * 2, (WIDTH, HEIGHT))
    counts: collections.Counter[str] = collections.Counter()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for stage in ("vs", "ps"):
            Path(scratch, f"{stage}.dxil").write_bytes(dxc.compile_hlsl(HLSL, ["-E", stage, "-T", f"{stage}_6_0"]))
        for start in range(0, len(triangles), TRIANGLES_PER_RUN):
            drawn = draw_ours(options.cli, Path(scratch), triangles[start : start + TRIANGLES_PER_RUN])
            for number, ours in enumerate(drawn, start):
                triangle = triangles[number]
                if fault := compare(triangle, ours, pixels(drawing.draw(3 * number, 3)), counts):
                    failures += 1
                    print(f"seed {triangle.seed} ({triangle.family}): {fault}")
    for name, count in sorted(counts.items()):
        print(f"{count:8} {name}")
    print(f"{len(triangles) - failures} of {len(triangles)} triangles agree with lavapipe")
    return 1 if failures or not counts else 0


if __name__ == "__main__":
    sys.exit(main())
