#!/usr/bin/env python3
"""Seeds the fuzz targets from the project's tests, and runs them one after another. It needs cargo-fuzz.

The crate has no unsafe code, so there is no sanitizer and stable Rust will do. Overflow checks and debug assertions
are on. An input that fails is kept in fuzz/artifacts; `cargo fuzz run -s none TARGET FILE` runs it again.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
TARGETS = sorted(path.stem for path in (FUZZ / "targets").glob("*.rs"))

ROOT_SIGNATURES = [
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_HULL_SHADER_ROOT_ACCESS), RootConstants(num32BitConstants=4, b1)",
    "CBV(b0, space=1, flags=DATA_STATIC), SRV(t0, visibility=SHADER_VISIBILITY_PIXEL), UAV(u2)",
    "DescriptorTable(SRV(t1, numDescriptors=8, offset=2), UAV(u0, numDescriptors=unbounded, flags=DESCRIPTORS_VOLATILE))",
    "DescriptorTable(Sampler(s1)), StaticSampler(s0, filter=FILTER_ANISOTROPIC, mipLODBias=-1.5e0f, maxAnisotropy=4)",
]


def seeds(target: str, cli: str) -> Iterator[bytes]:
    shaders = sorted([*ROOT.glob("tests/**/*.ll"), *ROOT.glob("crate/**/*.ll")])
    if target == "root_signature":
        yield from (text.encode() for text in ROOT_SIGNATURES)
    elif target == "pipeline":
        for case in sorted(ROOT.glob("tests/shaders/*.json")):
            yield f"{case.stem}\n{json.dumps(json.loads(case.read_text())['pipeline'], indent=0)}".encode()
        yield from (seed.read_bytes() for seed in sorted(FUZZ.glob("graphics/*.seed")))
    elif target == "hlsl":
        for shader in sorted(ROOT.glob("tests/hlsl/*/*.hlsl")):
            text = shader.read_bytes()
            flags = b" ".join(re.findall(rb"// dxc (.*)", text))
            yield b"// " + flags + b"\n" + re.sub(rb"//.*", b"", text)
    elif target in ("text", "compile"):
        # An edit to a comment would be wasted.
        yield from (re.sub(rb"(?m)^\s*;.*\n", b"", shader.read_bytes()) for shader in shaders)
    else:
        for shader in shaders:
            command = [cli, "compile", shader, "--emit", "bc" if target == "bitcode" else "container", "-o", "-"]
            # Some of the tests are of faulty input, which gives no seed.
            if output := subprocess.run(command, capture_output=True).stdout:
                yield output


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", default=TARGETS, help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--cli", default=str(ROOT / "target/release/dxil-prep"), help="makes the binary seeds")
    options = parser.parse_args()
    failed = []
    for target in options.targets:
        corpus = FUZZ / "corpus" / target
        corpus.mkdir(parents=True, exist_ok=True)
        for index, seed in enumerate(seeds(target, options.cli)):
            (corpus / f"seed-{index}").write_bytes(seed)
        limits = [f"-max_total_time={options.seconds}", "-timeout=10", "-rss_limit_mb=1024", "-max_len=16384"]
        if subprocess.run(["cargo", "fuzz", "run", "--sanitizer", "none", target, "--", *limits], cwd=ROOT).returncode:
            failed.append(target)
    print(f"failed: {', '.join(failed)}" if failed else "no target failed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
