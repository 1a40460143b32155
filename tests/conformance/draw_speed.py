#!/usr/bin/env python3
"""Pixels a second on a textured, lit shader: `run` beside lavapipe on one thread, in the same run.

Each draws a floor in perspective that fills the picture, with a trilinear filter and a diffuse and a specular term.
The time is that of processors, and is the difference between many instances and one, so start-up, compilation and
output drop out. The pictures must agree.
"""

import argparse
import json
import resource
import shlex
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

import dxc
import lavapipe

SIDE = 256
TEXTURE_SIDE = 256
MIPS = 9
LIGHT = [0.3, 0.8, -0.52, 0.0, 1.0, 0.9, 0.8, 0.1]

# Out of 255. Lavapipe approximates the level of detail, and blends with 8 bits.
MEAN_DIFFERENCE = 3

HLSL = """
Texture2D<float4> Wall : register(t0);
SamplerState Smooth : register(s0);
cbuffer Light : register(b0) { float4 direction; float4 colour; }
struct Varyings { float4 position : SV_Position; float2 uv : UV; float3 normal : NORMAL; float3 view : VIEW; };
Varyings vs(float4 position : POSITION, float4 surface : SURFACE) {
  Varyings v = { position, surface.xy, float3(surface.z, 1, surface.w), float3(-position.x, 2, -position.w) };
  return v;
}
float4 ps(Varyings v) : SV_Target {
  float3 normal = normalize(v.normal);
  float3 halfway = normalize(direction.xyz + normalize(v.view));
  float diffuse = saturate(dot(normal, direction.xyz));
  float specular = pow(saturate(dot(normal, halfway)), 32);
  float4 albedo = Wall.Sample(Smooth, v.uv);
  return float4(albedo.rgb * (colour.w + diffuse * colour.rgb) + specular * 0.3, albedo.a);
}
"""

WGSL = """
struct Light { direction: vec4f, colour: vec4f }
@group(0) @binding(0) var wall: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<uniform> light: Light;
struct Varyings {
  @builtin(position) position: vec4f, @location(0) uv: vec2f, @location(1) normal: vec3f, @location(2) view: vec3f
}
@vertex fn vs(@location(0) position: vec4f, @location(1) surface: vec4f) -> Varyings {
  return Varyings(position, surface.xy, vec3f(surface.z, 1, surface.w), vec3f(-position.x, 2, -position.w));
}
@fragment fn ps(v: Varyings) -> @location(0) vec4f {
  let normal = normalize(v.normal);
  let halfway = normalize(light.direction.xyz + normalize(v.view));
  let diffuse = saturate(dot(normal, light.direction.xyz));
  let specular = pow(saturate(dot(normal, halfway)), 32);
  let albedo = textureSample(wall, smoothly, v.uv);
  return vec4f(albedo.rgb * (light.colour.w + diffuse * light.colour.rgb) + specular * 0.3, albedo.a);
}
"""

# The position, then u, v and the normal's x and z.
CORNERS = [
    [-3, 3, 1.5, 3, 0, 0, -0.4, 0.4],
    [3, 3, 1.5, 3, 2, 0, 0.4, 0.4],
    [-1, -1, 0.5, 1, 0, 2, -0.4, -0.4],
    [1, -1, 0.5, 1, 2, 2, 0.4, -0.4],
]
VERTICES = [CORNERS[corner] for corner in (0, 1, 2, 2, 1, 3)]

# From a number of instances to the picture.
Draw = Callable[[int], bytes]


def mip_levels() -> list[bytes]:
    rng = Random(1)
    return [bytes(rng.randrange(96, 160) for _ in range(4 * (TEXTURE_SIDE >> level) ** 2)) for level in range(MIPS)]


def on_lavapipe() -> Draw:
    device = lavapipe.open_device()
    vertices = b"".join(struct.pack("<8f", *vertex) for vertex in VERTICES)
    drawing = lavapipe.Drawing(device, WGSL, vertices, 2, ["rgba8unorm"], (SIDE, SIDE))
    size = (TEXTURE_SIDE, TEXTURE_SIDE, 1)
    wall = device.create_texture(size=size, format="rgba8unorm", mip_level_count=MIPS, usage="TEXTURE_BINDING|COPY_DST")
    for level, texels in enumerate(mip_levels()):
        side = TEXTURE_SIDE >> level
        place = {"texture": wall, "mip_level": level}
        device.queue.write_texture(place, texels, {"bytes_per_row": 4 * side}, (side, side, 1))
    filters = dict.fromkeys(["min_filter", "mag_filter", "mipmap_filter"], "linear")
    sampler = device.create_sampler(address_mode_u="repeat", address_mode_v="repeat", **filters)
    light = device.create_buffer_with_data(data=struct.pack("<8f", *LIGHT), usage="UNIFORM")
    drawing.bind([wall.create_view(), sampler, {"buffer": light}])
    # Lavapipe skips all that an opaque triangle hides within one pass, so each instance gets a pass of its own.
    return lambda instances: drawing.draw(0, len(VERTICES), passes=instances)[0]


def with_command(command: list[str], folder: Path) -> Draw:
    wall = {"format": "unorm8", "width": TEXTURE_SIDE, "height": TEXTURE_SIDE, "mips": MIPS}
    pipeline = {
        "inputs": [
            {"name": "POSITION", "values": [number for vertex in VERTICES for number in vertex[:4]]},
            {"name": "SURFACE", "values": [number for vertex in VERTICES for number in vertex[4:]]},
        ],
        "targets": [{"name": "SV_Target", "format": "unorm8", "width": SIDE, "height": SIDE}],
        "resources": [
            {"register": "t0", **wall, "hex": b"".join(mip_levels()).hex()},
            {"register": "s0", "filter": "linear", "address": "wrap"},
            {"register": "b0", "format": "f32", "values": LIGHT},
        ],
    }

    def draw(instances: int) -> bytes:
        text = json.dumps({**pipeline, "draw": {"instances": instances}}).encode()
        arguments = ["run", str(folder / "vs.dxil"), str(folder / "ps.dxil"), "--pipeline", "-", "--json"]
        printed = subprocess.run([*command, *arguments], input=text, stdout=subprocess.PIPE, check=True).stdout
        return bytes.fromhex(json.loads(printed)["outputs"][0]["hex"])

    return draw


def processor_seconds() -> float:
    usages = [resource.getrusage(whose) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def pixels_a_second(draw: Draw, seconds: float) -> float:
    def timed(instances: int) -> float:
        start = processor_seconds()
        draw(instances)
        return processor_seconds() - start

    baseline = min(timed(1), timed(1))
    extra = 4
    while (taken := timed(1 + extra) - baseline) < seconds:
        extra *= 2
    return extra * SIDE * SIDE / taken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep", type=shlex.split)
    parser.add_argument("--wasm", type=shlex.split, help="a command that runs the same arguments in WebAssembly")
    parser.add_argument("--seconds", type=float, default=2, help="the least time to measure for each")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        for stage in ("vs", "ps"):
            Path(scratch, f"{stage}.dxil").write_bytes(dxc.compile_hlsl(HLSL, ["-E", stage, "-T", f"{stage}_6_0"]))
        contenders = {"lavapipe": on_lavapipe(), "native": with_command(options.cli, Path(scratch))}
        if options.wasm:
            contenders["wasm"] = with_command(options.wasm, Path(scratch))
        reference = contenders["lavapipe"](1)
        previous = None
        for name, draw in contenders.items():
            difference = sum(abs(a - b) for a, b in zip(draw(1), reference, strict=True)) / len(reference)
            if difference > MEAN_DIFFERENCE:
                raise SystemExit(f"the {name} picture differs from lavapipe's by {difference:.1f} of 255 on average")
            speed = pixels_a_second(draw, options.seconds)
            ratio = f", {previous[1] / speed:.1f} times the time of {previous[0]}" if previous else ""
            print(f"{name:9}{speed / 1e6:8.2f} million pixels a second{ratio}")
            previous = (name, speed)
    return 0


if __name__ == "__main__":
    sys.exit(main())
