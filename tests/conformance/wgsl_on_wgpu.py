#!/usr/bin/env python3
"""Runs or draws each shader of `wgsl/` with dxil-prep, and with wgpu on lavapipe, and compares all that it writes.

Both get the same seeded contents. A buffer holds floats if its name ends in `_floats`, and else words. A sampler's
name tells its filter and its address mode. A file's first lines may be `// overrides: NAME=VALUE ...` and
`// tolerance: NUMBER`.
"""

import argparse
import json
import math
import random
import re
import shlex
import struct
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dxc
import lavapipe
from judge import Failed, execute, isolated

FOLDER = Path(__file__).with_name("wgsl")
BUFFER_WORDS = 256
GROUPS = (3, 2, 1)
TEXTURE_SIDE = 8
TARGET_SIDE = 16
INSTANCES = 3

# Two triangles of opposite winding. Their corners lie on the grid that both rasterizers snap to.
CORNERS = [
    (-0.875, -0.75, 1.0),
    (-0.5, 0.875, 2.0),
    (0.625, -0.5, 4.0),
    (0.875, -0.25, 1.0),
    (0.75, 0.875, 0.5),
    (-0.125, 0.625, 2.0),
]
POSITIONS = [number for x, y, w in CORNERS for number in (x * w, y * w, (x + 1) / 2 * w, w)]

Entry = dict[str, Any]


@dataclass
class Case:
    file: Path
    overrides: list[str]
    tolerance: float
    is_drawn: bool

    @staticmethod
    def read(file: Path) -> "Case":
        text = file.read_text()
        stated = dict(re.findall(r"^// (overrides|tolerance): (.*)", text, re.MULTILINE))
        return Case(file, stated.get("overrides", "").split(), float(stated.get("tolerance", 1e-3)), "@vertex" in text)

    def flags(self) -> list[str]:
        return [word for pair in self.overrides for word in ("--override", pair)]

    def constants(self) -> dict[str, float]:
        return {name: float(json.loads(value)) for name, value in (pair.split("=") for pair in self.overrides)}


def floats(generator: random.Random, count: int) -> list[float]:
    return [generator.randrange(-64, 64) / 64 for _ in range(count)]


def filled_resource(entry: Entry, generator: random.Random) -> Entry:
    name, register = entry["name"], entry["register"]
    filled = {"name": name, "register": register, "space": entry["space"]}
    if register.startswith("s"):
        how, address = name.split("_")
        return filled | {"filter": how, "address": address}
    if "width" in entry:
        filled |= {"width": TEXTURE_SIDE, "height": TEXTURE_SIDE, "channels": 4}
        if register.startswith("u"):
            return filled | {"format": "f32"}
        return filled | {"format": "unorm8", "hex": generator.randbytes(4 * TEXTURE_SIDE**2).hex()}
    if name.endswith("_floats"):
        return filled | {
            "format": "f32",
            "hex": struct.pack(f"<{BUFFER_WORDS}f", *floats(generator, BUFFER_WORDS)).hex(),
        }
    return filled | {"format": "u32", "hex": generator.randbytes(4 * BUFFER_WORDS).hex()}


def filled_pipeline(start: Entry) -> Entry:
    generator = random.Random(1)
    resources = [filled_resource(entry, generator) for entry in start["resources"]]
    if "draw" not in start:
        return {"groups": GROUPS, "resources": resources}
    inputs = [
        {
            "name": name,
            "format": "f32",
            "channels": 4,
            "values": POSITIONS if name == "LOC0" else floats(generator, len(POSITIONS)),
        }
        for name in (entry["name"] for entry in start["inputs"])
    ]
    targets = [entry | {"width": TARGET_SIDE, "height": TARGET_SIDE} for entry in start["targets"]]
    return {
        "draw": {"vertices": len(CORNERS), "instances": INSTANCES},
        "inputs": inputs,
        "targets": targets,
        "resources": resources,
    }


class OnWgpu:
    """One run of a pipeline file on wgpu. A register is the binding, and a space the group."""

    def __init__(self, device: Any, case: Case, pipeline: Entry) -> None:
        self.device = device
        self.pipeline = pipeline
        self.stage = {"module": device.create_shader_module(code=case.file.read_text()), "constants": case.constants()}
        # The buffers and textures that the shader may write, by name.
        self.written: dict[str, Any] = {}

    def resource(self, entry: Entry) -> Any:
        letter = entry["register"][0]
        if letter == "s":
            how = {"point": "nearest", "linear": "linear"}[entry["filter"]]
            address = {"wrap": "repeat", "clamp": "clamp-to-edge"}[entry["address"]]
            return self.device.create_sampler(
                mag_filter=how, min_filter=how, address_mode_u=address, address_mode_v=address
            )
        if "width" not in entry:
            buffer = self.device.create_buffer_with_data(
                data=bytes.fromhex(entry["hex"]), usage="UNIFORM|STORAGE|COPY_SRC"
            )
            if letter == "u":
                self.written[entry["name"]] = buffer
            return {"buffer": buffer}
        if letter == "u":
            return self.writable_texture(entry, "STORAGE_BINDING")
        size = (entry["width"], entry["height"], 1)
        texture = self.device.create_texture(size=size, format="rgba8unorm", usage="TEXTURE_BINDING|COPY_DST")
        self.device.queue.write_texture(
            {"texture": texture}, bytes.fromhex(entry["hex"]), {"bytes_per_row": 4 * size[0]}, size
        )
        return texture.create_view()

    def writable_texture(self, entry: Entry, usage: str) -> Any:
        size = (entry["width"], entry["height"], 1)
        texture = self.device.create_texture(size=size, format="rgba32float", usage=f"{usage}|COPY_SRC")
        self.written[entry["name"]] = texture
        return texture.create_view()

    def bind(self, commands: Any, state: Any) -> None:
        commands.set_pipeline(state)
        resources = self.pipeline["resources"]
        for group in range(max((entry["space"] + 1 for entry in resources), default=0)):
            own = [entry for entry in resources if entry["space"] == group]
            entries = [{"binding": int(entry["register"][1:]), "resource": self.resource(entry)} for entry in own]
            commands.set_bind_group(
                group, self.device.create_bind_group(layout=state.get_bind_group_layout(group), entries=entries)
            )

    def dispatch(self, encoder: Any) -> None:
        commands = encoder.begin_compute_pass()
        self.bind(commands, self.device.create_compute_pipeline(layout="auto", compute=self.stage))
        commands.dispatch_workgroups(*self.pipeline["groups"])
        commands.end()

    def draw(self, encoder: Any) -> None:
        inputs, targets = self.pipeline["inputs"], self.pipeline["targets"]
        locations = [int(entry["name"].removeprefix("LOC")) for entry in inputs]
        layouts = [
            {"array_stride": 16, "attributes": [{"format": "float32x4", "offset": 0, "shader_location": location}]}
            for location in locations
        ]
        state = self.device.create_render_pipeline(
            layout="auto",
            vertex=self.stage | {"buffers": layouts},
            primitive={"front_face": "cw"},
            fragment=self.stage | {"targets": [{"format": "rgba32float"} for _ in targets]},
        )
        clear = {"clear_value": (0, 0, 0, 0), "load_op": "clear", "store_op": "store"}
        attachments = [{"view": self.writable_texture(entry, "RENDER_ATTACHMENT"), **clear} for entry in targets]
        commands = encoder.begin_render_pass(color_attachments=attachments)
        self.bind(commands, state)
        for slot, entry in enumerate(inputs):
            data = struct.pack(f"<{len(entry['values'])}f", *entry["values"])
            commands.set_vertex_buffer(slot, self.device.create_buffer_with_data(data=data, usage="VERTEX"))
        commands.draw(self.pipeline["draw"]["vertices"], self.pipeline["draw"]["instances"])
        commands.end()

    def run(self) -> dict[str, bytes]:
        encoder = self.device.create_command_encoder()
        (self.draw if "draw" in self.pipeline else self.dispatch)(encoder)
        self.device.queue.submit([encoder.finish()])
        return {name: self.read(written) for name, written in self.written.items()}

    def read(self, written: Any) -> bytes:
        if not hasattr(written, "width"):
            return bytes(self.device.queue.read_buffer(written))
        return bytes(
            self.device.queue.read_texture({"texture": written}, {"bytes_per_row": 16 * written.width}, written.size)
        )


def compare(ours: Entry, theirs: bytes, tolerance: float) -> None:
    is_float = ours["format"] == "f32"
    got, wanted = (memoryview(data).cast("f" if is_float else "I") for data in (bytes.fromhex(ours["hex"]), theirs))
    for index, (x, y) in enumerate(zip(got, wanted, strict=True)):
        if x != y and not (is_float and math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance)):
            raise Failed(f"{ours['name']}[{index}] is {x}, and wgpu's is {y}")


def check(cli: list[str], device: Any, case: Case, scratch: Path) -> None:
    container, file = scratch / "shader.dxil", scratch / "pipeline.json"
    for stage in ("vertex", "pixel") if case.is_drawn else ("compute",):
        execute([*cli, "compile", str(case.file), "--stage", stage, *case.flags(), "-o", str(container)])
        isolated(lambda: dxc.validate(container.read_bytes()))

    command = [*cli, "run", *[str(case.file)] * (2 if case.is_drawn else 1), *case.flags()]
    pipeline = filled_pipeline(json.loads(execute(command)))
    file.write_text(json.dumps(pipeline))
    printed = json.loads(execute([*command, "--pipeline", str(file), "--json"]))
    ours = {entry["name"]: entry for entry in printed["resources"] + printed.get("outputs", [])}

    theirs = OnWgpu(device, case, pipeline).run()
    before = {entry["name"]: bytes.fromhex(entry.get("hex", "")) for entry in pipeline["resources"]}
    if not any(any(data) and data != before.get(name) for name, data in theirs.items()):
        raise Failed("the shader writes nothing")
    for name, data in theirs.items():
        compare(ours[name], data, case.tolerance)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="*")
    parser.add_argument("--cli", default="target/release/dxil-prep", type=shlex.split)
    options = parser.parse_args()

    cases = [Case.read(file) for file in sorted(FOLDER.glob(f"{options.pattern}.wgsl"))]
    device, failures = lavapipe.open_device(), 0
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases:
            try:
                check(options.cli, device, case, Path(scratch))
            except Failed as failure:
                failures += 1
                print(f"{case.file.name}: {failure}")
    print(f"{len(cases) - failures} of {len(cases)} shaders give what wgpu gives")
    return 0 if cases and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
