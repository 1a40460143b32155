#!/usr/bin/env python3
"""Score the command line on the corpus: does each input compile, validate and compute the right values?

Run it from the project's root after `cargo build --release`. It prints one row for each kind of input,
then the commonest failures with an example each. It exits 1 if a case fails that --known does not list,
or, with --run, if one that is listed passes.
"""

import argparse
import collections
import fnmatch
import json
import math
import os
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import dxc
from outside import CORPUS, DRIVER

STAGES = ("compile", "validate", "run")
FLOATS = {"f16": ("e", "H"), "f32": ("f", "I"), "f64": ("d", "Q")}
SMALLEST_NORMAL = {"f32": 2.0**-126, "f64": 2.0**-1022}


class Failed(Exception):
    pass


def execute(command: list[str]) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=30, check=False)
    except subprocess.TimeoutExpired:
        raise Failed("no answer in 30 s") from None
    if done.returncode:
        raise Failed(done.stderr.strip() or f"exit status {done.returncode}")
    return done.stdout


def isolated(action: Callable[[], object]) -> None:
    """Run `action` in a child process: DXC crashes on some malformed bitcode."""
    dxc.load()
    read, write = os.pipe()
    if not (child := os.fork()):
        try:
            action()
        except (dxc.DxcError, Failed) as error:
            os.write(write, str(error).encode()[:4000])
        except BaseException:  # noqa: BLE001 - the child must never return into its parent's code
            os._exit(1)
        os._exit(0)
    os.close(write)
    with os.fdopen(read, "rb") as pipe:
        message = pipe.read().decode(errors="replace")
    if os.waitpid(child, 0)[1] or message:
        raise Failed(message or "Microsoft's validator crashed")


def operations(text: str) -> collections.Counter:
    return collections.Counter(re.findall(r"call .*?@(dx\.op\.[\w.]+\(i32 \d+)", text))


def check_container(source: Path, container: Path, signed: bool) -> None:
    data = container.read_bytes()
    dxc.validate(data, signed=signed)
    if source.name == "dxc.ll" and operations(source.read_text()) != operations(dxc.disassemble(data)):
        raise Failed("finished DXIL came back with other dx.op calls")
    for pattern, count in expected_file(source).get("dxilCounts", {}).items():
        if (found := len(re.findall(pattern, dxc.disassemble(data)))) != count:
            raise Failed(f"DXC's disassembly has {pattern!r} {found} times, expected {count}")


def close(got: bytes, want: bytes, rule: dict) -> bool:
    if got == want:
        return True
    value, word = FLOATS[rule["format"]]
    (x,), (y,) = struct.unpack("<" + value, got), struct.unpack("<" + value, want)
    if math.isnan(x) or math.isnan(y):
        return math.isnan(x) and math.isnan(y)
    if "ulps" not in rule and "epsilon" not in rule:
        return x == y
    if x == y or abs(x - y) <= rule.get("epsilon", 0):
        return True
    if x == 0 and abs(y) < SMALLEST_NORMAL.get(rule["format"], 0):  # Direct3D may flush a denormal
        return True
    return abs(struct.unpack("<" + word, got)[0] - struct.unpack("<" + word, want)[0]) <= rule.get("ulps", 0)


def check_results(printed: str, expected: list[dict]) -> None:
    results = {resource["name"]: bytes.fromhex(resource["hex"]) for resource in json.loads(printed)["resources"]}
    for rule in expected:
        got, want = results.get(rule["name"], b""), bytes.fromhex(rule["hex"])
        if len(got) != len(want):
            raise Failed(f"wrong size: {rule['name']} has {len(got)} bytes, expected {len(want)}")
        size = int(rule["format"][1:]) // 8
        for at in range(0, len(want), size):
            a, b = got[at : at + size], want[at : at + size]
            if a != b and not (rule["format"] in FLOATS and len(b) == size and close(a, b, rule)):
                raise Failed(
                    f"wrong value: {rule['name']}[{at // size}] is 0x{a[::-1].hex()}, expected 0x{b[::-1].hex()}"
                )


def check_on_driver(container: Path, case: Path, expected: list[dict]) -> None:
    """A failure counts unless the driver cannot bind the shader, or gets DXC's container wrong too."""

    def check(shader: Path) -> None:
        check_results(execute([sys.executable, str(DRIVER), str(shader), str(case / "pipeline.json")]), expected)

    try:
        check(container)
    except Failed as error:
        if "not supported by this driver" in str(error):
            return
        if (case / "dxc.ll").exists():
            control = container.with_name("control.dxil")
            isolated(lambda: control.write_bytes(dxc.assemble((case / "dxc.ll").read_text())))
            try:
                check(control)
            except Failed:
                return
        raise Failed(f"on the driver: {error}") from None


def check_refusal(command: list[str], container: Path, word: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=30, check=False)
    message = done.stderr.replace(command[-3], "").lower()
    if done.returncode != 1 or container.exists() or word not in message:
        raise Failed(f"must exit 1, write nothing and say {word!r}; exit status was {done.returncode}")


def expected_file(source: Path) -> dict:
    file = source.with_name("expected.json")
    expected = json.loads(file.read_text()) if file.exists() else {}
    return expected | expected.get("inputs", {}).get(source.name, {})


def expectations(source: Path) -> list[dict] | None:
    expected = expected_file(source)
    is_wrong = "refusalSays" in expected or source.name.startswith(tuple(expected.get("knownWrong", ())))
    return None if is_wrong else expected.get("resources")


def judge(source: Path, options: argparse.Namespace) -> tuple[str, str] | None:
    """The first stage at which `source` fails and why, or None."""
    with tempfile.TemporaryDirectory() as scratch:
        container = Path(scratch, "out.dxil")
        stage = "compile"
        try:
            compiler = shlex.split(options.peer) if options.peer else [options.cli, "compile"]
            flags = [] if options.peer else expected_file(source).get("flags", [])
            flags = [*flags, *[f"-O{options.optimization}"] * (options.optimization is not None)]
            command = [*compiler, *flags, str(source), "-o", str(container)]
            if word := expected_file(source).get("refusalSays"):
                return check_refusal(command, container, word)
            execute(command)
            stage = "validate"
            isolated(partial(check_container, source, container, not options.peer))
            if options.run and (expected := expectations(source)):
                stage = "run"
                if options.driver:
                    check_on_driver(container, source.parent, expected)
                if source.name == "dxc.ll":  # DXC's own container: this tests the interpreter alone
                    isolated(lambda: container.write_bytes(dxc.assemble(source.read_text())))
                pipeline = Path(scratch, "pipeline.json")
                pipeline.write_bytes(source.with_name("pipeline.json").read_bytes())
                check_results(
                    execute([options.cli, "run", str(container), "--pipeline", str(pipeline), "--json"]), expected
                )
        except Failed as error:
            return stage, str(error)
    return None


def headline(message: str) -> str:
    lines = message.splitlines()
    line = next((line for line in lines if "error" in line.lower()), lines[0])
    return re.sub(r"\S*\.ll\b|'[^']*'|`[^`]*`|\b(0x)?[0-9a-f]*\d[0-9a-f]*\b", "_", line)[:130]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("patterns", nargs="*", default=["*"], help="globs such as '*/clang22.ll' or 'suite/CBuffer-*'")
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--run", action="store_true", help="also run each shader that has expected values")
    parser.add_argument("--driver", action="store_true", help="with --run, also on driver.py, at half a second each")
    parser.add_argument("--known", type=Path, help="lines of 'INPUT  reason': the cases that are known to fail")
    parser.add_argument("--peer", help="score this command in place of ours, e.g. 'llc --filetype=obj'")
    parser.add_argument("--optimization", type=int, choices=range(4), help="compile at this level")
    parser.add_argument("--list", action="store_true", help="print every failure")
    options = parser.parse_args()

    everything = {str(path.relative_to(options.corpus)): path for path in sorted(options.corpus.rglob("*.ll"))}
    inputs = {
        name: path for name, path in everything.items() if any(fnmatch.fnmatch(name, p) for p in options.patterns)
    }
    if not inputs:
        parser.error("no input matches")
    if not options.peer and not os.access(options.cli, os.X_OK):
        sys.exit(f"{options.cli} is not built")
    dxc.library_path()
    if options.driver:
        subprocess.run([sys.executable, DRIVER, "install"], check=True)
    with ProcessPoolExecutor() as pool:
        verdicts = dict(zip(inputs, pool.map(partial(judge, options=options), inputs.values(), chunksize=8)))

    rows = collections.defaultdict(collections.Counter)
    for name, verdict in verdicts.items():
        row, reached = rows[f"{name.split('/')[0]}/*/{inputs[name].name}"], STAGES.index(verdict[0]) if verdict else 3
        runnable = options.run and bool(expectations(inputs[name]))
        row.update(inputs=1, compiled=reached > 0, valid=reached > 1, runnable=runnable, right=runnable and reached > 2)
    columns = ["inputs", "compiled", "valid"] + ["runnable", "right"] * options.run
    print(" " * 30 + "".join(f"{column:>10}" for column in columns))
    for kind, row in sorted(rows.items()):
        print(f"{kind:30}" + "".join(f"{row[column]:10}" for column in columns))

    lines = options.known.read_text().splitlines() if options.known else []
    known = {line.split()[0] for line in lines if line.strip() and not line.startswith("#")}
    failures = {name: verdict for name, verdict in verdicts.items() if verdict}
    groups = collections.defaultdict(list)
    for name, (stage, message) in failures.items():
        if options.list:
            print(f"\n{name}: {stage}: {message}")
        if name not in known:
            groups[f"{stage}: {headline(message)}"].append(name)
    for cause, names in sorted(groups.items(), key=lambda group: -len(group[1]))[:20]:
        print(f"{len(names):5}  {cause}\n       e.g. {names[0]}")
    stale = sorted(known & (verdicts.keys() - failures.keys())) if options.run else []
    for name in stale:
        print(f"listed as failing, but passes: {name}")
    print(f"{len(inputs) - len(failures)} of {len(inputs)} pass; {len(failures.keys() & known)} known failures")
    return 1 if groups or stale else 0


if __name__ == "__main__":
    sys.exit(main())
