"""Draws on Mesa's lavapipe through wgpu, as a judge that shares no code with ours."""

import ctypes
import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "dxil-prep-judge"
MESA = CACHE / "mesa"
MESA_PACKAGES = ["mesa-lavapipe=26.2.3", "libvulkan-loader"]
WGPU_VERSION = "0.32.0"
BYTES_PER_TEXEL = {"rgba32float": 16, "rgba8unorm": 4}


def install_lavapipe() -> None:
    if not (MESA / "lib/libvulkan_lvp.so").exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", MESA, "-c", "conda-forge", *MESA_PACKAGES], check=True)


def import_wgpu() -> Any:
    """Installs wgpu beside lavapipe on first use."""
    folder = CACHE / f"wgpu-{WGPU_VERSION}-{sys.implementation.cache_tag}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            target = Path(scratch, "wgpu")
            pip = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
            options = ["--root-user-action=ignore", "--only-binary=:all:", "--target", str(target)]
            subprocess.run([*pip, *options, f"wgpu=={WGPU_VERSION}"], check=True)
            target.replace(folder)
    sys.path.insert(0, str(folder))
    return importlib.import_module("wgpu")


def open_device() -> Any:
    """A wgpu device that rasterizes on one thread."""
    install_lavapipe()
    os.environ["VK_DRIVER_FILES"] = str(next((MESA / "share/vulkan/icd.d").glob("lvp_icd*.json")))
    os.environ["WGPU_BACKEND_TYPE"] = "Vulkan"
    os.environ["LP_NUM_THREADS"] = "1"
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    os.environ.setdefault("XDG_RUNTIME_DIR", tempfile.gettempdir())
    # wgpu asks for the loader by name, and is then given the copy that is already in the process.
    ctypes.CDLL(str(MESA / "lib/libvulkan.so.1"))
    adapter = import_wgpu().gpu.request_adapter_sync()
    if "llvmpipe" not in adapter.info["device"]:
        raise SystemExit(f"wgpu chose {adapter.summary}, and not lavapipe")
    return adapter.request_device_sync()


class Drawing:
    """A render pipeline with its targets. Each vertex is `attributes` vectors of four floats."""

    def __init__(
        self, device: Any, wgsl: str, vertices: bytes, attributes: int, formats: list[str], size: tuple[int, int]
    ) -> None:
        self.device = device
        self.vertices = device.create_buffer_with_data(data=vertices, usage="VERTEX")
        self.bindings = None
        module = device.create_shader_module(code=wgsl)
        layout = [{"format": "float32x4", "offset": 16 * at, "shader_location": at} for at in range(attributes)]
        buffer = {"array_stride": 16 * attributes, "step_mode": "vertex", "attributes": layout}
        self.pipeline = device.create_render_pipeline(
            layout="auto",
            vertex={"module": module, "entry_point": "vs", "buffers": [buffer]},
            primitive={"topology": "triangle-list", "front_face": "cw"},
            fragment={"module": module, "entry_point": "ps", "targets": [{"format": name} for name in formats]},
        )
        usage = "RENDER_ATTACHMENT|COPY_SRC"
        self.targets = [device.create_texture(size=(*size, 1), format=name, usage=usage) for name in formats]

    def bind(self, resources: list[Any]) -> None:
        entries = [{"binding": at, "resource": resource} for at, resource in enumerate(resources)]
        self.bindings = self.device.create_bind_group(layout=self.pipeline.get_bind_group_layout(0), entries=entries)

    def draw(self, first_vertex: int, vertices: int, passes: int = 1) -> list[bytes]:
        """Clears the targets to zeros and draws, so many times over. It gives their bytes."""
        encoder = self.device.create_command_encoder()
        clear = {"clear_value": (0, 0, 0, 0), "load_op": "clear", "store_op": "store"}
        attachments = [{"view": target.create_view(), **clear} for target in self.targets]
        for _ in range(passes):
            render = encoder.begin_render_pass(color_attachments=attachments)
            render.set_pipeline(self.pipeline)
            render.set_vertex_buffer(0, self.vertices)
            if self.bindings:
                render.set_bind_group(0, self.bindings)
            render.draw(vertices, 1, first_vertex)
            render.end()
        self.device.queue.submit([encoder.finish()])
        return [self.read(target) for target in self.targets]

    def read(self, texture: Any) -> bytes:
        layout = {"bytes_per_row": texture.width * BYTES_PER_TEXEL[texture.format]}
        return bytes(self.device.queue.read_texture({"texture": texture}, layout, texture.size))
