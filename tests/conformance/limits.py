#!/usr/bin/env python3
"""Inputs past the limits in crate/src/limits.rs, most of them small files that ask for gigabytes.

Under a cap of 1 GB on the address space, each must end in an error that names a limit, or else be compiled after all.
The table gives the time and peak memory, but only a crash, another error, a hang or the cap fails the run.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

CAP = 1 << 30
HANG_SECONDS = 20

# These come under the code of their input's other faults, or can be raised.
OTHER_CODES = {
    "root signature": "root-signature",
    "pipeline nesting": "pipeline",
    "pipeline resources": "pipeline",
    "groups": "step-limit",
    "steps": "step-limit",
}

# By a bitcode block's id: the type of its constants, or the number of a function's basic blocks.
OPENING_RECORDS = {11: [1, 2], 12: [1, 1]}

LIBRARY = 'target triple = "dxil-pc-shadermodel6.6-library"\n'
HANDLE = 'target("dx.RawBuffer", i32, 1, 0)'


def bind(name: str, register: int) -> str:
    return f"%{name} = call {HANDLE} @llvm.dx.resource.handlefrombinding(i32 0, i32 {register}, i32 1, i32 0, ptr null)\n"


def lines(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(index) + "\n" for index in range(count))


def shader(body: str = "%result = add i32 %id, 0", top: str = "", threads: int = 1) -> str:
    """A compute shader that stores `%result`, which `body` makes from `%id`."""
    return f"""target triple = "dxil-pc-shadermodel6.6-compute"
{top}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="{threads},1,1" {{
entry:
{bind("out", 0)}%id = call i32 @llvm.dx.thread.id(i32 0)
{body}
%place = call ptr @llvm.dx.resource.getpointer({HANDLE} %out, i32 0)
store i32 %result, ptr %place
ret void
}}"""


def wide_chain(count: int, step: str = "mul {v} %v{n}, %v{n}", lane: str = "i32") -> str:
    vector = f"<1024 x {lane}>"
    return (
        f"%s = insertelement <1024 x i32> poison, i32 %id, i32 0\n"
        f"%t = shufflevector <1024 x i32> %s, <1024 x i32> poison, <1024 x i32> zeroinitializer\n"
        f"%v0 = bitcast <1024 x i32> %t to {vector}\n"
        + lines(count, lambda n: f"%v{n + 1} = " + step.format(v=vector, n=n))
        + f"%last = extractelement {vector} %v{count}, i32 %id\n%result = bitcast {lane} %last to i32"
    )


def reductions(count: int) -> str:
    """Each makes a thousand instructions, which its result's type does not show."""
    step = "%r{1} = call i32 @llvm.vector.reduce.mul(<1024 x i32> %v1)\n%s{1} = add i32 %s{0}, %r{1}"
    start = wide_chain(1).replace("%result =", "%s0 =")
    return f"{start}\n{lines(count, lambda n: step.format(n, n + 1))}%result = add i32 %s{count}, 0"


def library(count: int, body: str) -> str:
    functions = lines(count, lambda n: f'define i32 @f{n}(i32 %id) "hlsl.export" {{\n{body}\nret i32 %result\n}}')
    return LIBRARY + functions


def indexed(variable: str) -> str:
    return f"%p = getelementptr i32, ptr {variable}, i32 %id\nstore i32 1, ptr {variable}\n%result = load i32, ptr %p"


def doubling_calls(levels: int) -> str:
    calls = "define internal i32 @f{1}(i32 %x) {{\n%a = call i32 @f{0}(i32 %x)\n%b = call i32 @f{0}(i32 %a)\nret i32 %b\n}}"
    leaf = "define internal i32 @f0(i32 %x) {\n%y = mul i32 %x, %x\nret i32 %y\n}\n"
    return leaf + lines(levels, lambda n: calls.format(n, n + 1))


def tangle(blocks: int) -> str:
    """Every block is an entry of one loop, and has a phi."""
    cases = " ".join(f"i32 {n}, label %b{n}" for n in range(blocks))
    block = "b{0}:\n%p{0} = phi i32 [{0}, %entry], [%q{1}, %b{1}]\n%q{0} = mul i32 %p{0}, %id\n%c{0} = icmp eq i32 %q{0}, 7\n"
    return (
        f"switch i32 %id, label %end [{cases}]\n"
        + lines(blocks, lambda n: block.format(n, (n - 1) % blocks) + f"br i1 %c{n}, label %end, label %b{(n + 1) % blocks}")
        + "end:\n%result = add i32 %id, 0"
    )


def merges(count: int) -> str:
    """The handle `%m<count>`, which may be any of so many resources."""
    choice = f"%c{{0}} = icmp eq i32 %id, {{0}}\n%m{{1}} = select i1 %c{{0}}, {HANDLE} %m{{0}}, {HANDLE} %h{{0}}"
    return bind("m0", 1) + lines(count, lambda n: bind(f"h{n}", n + 2) + choice.format(n, n + 1))


def texts() -> Iterator[tuple[str, str]]:
    yield "nested arrays", shader(top="@g = global " + "[1 x " * 1_000_000)
    yield "nested structs", shader(top="%t0 = type {}\n" + lines(100_000, lambda n: f"%t{n + 1} = type {{%t{n}}}"))
    yield "nested constants", shader(top="@g = global " + "i8 add (" * 1_000_000)
    yield "nested metadata", shader(top="!0 = " + "!{" * 1_000_000)
    yield "vector lanes", shader("%v = alloca <4000000000 x i32>")
    doubling = "%t0 = type {i32}\n" + lines(60, lambda n: f"%t{n + 1} = type {{%t{n}, %t{n}}}")
    yield "type parts", shader("%v = alloca %t60\n" + indexed("%v"), doubling)
    yield "splat lanes", shader(top=lines(100_000, lambda n: f"@g{n} = global <1024 x i32> splat (i32 {n})"))
    yield "attributes", shader(top="declare void @f() " + "a " * 1_000_000)
    yield "integer width", shader("%a = zext i32 %id to i8000000\n%b = mul i8000000 %a, %a\n%result = trunc i8000000 %b to i32")
    yield "wide arithmetic", shader(wide_chain(30_000))
    yield "wide intrinsics", shader(wide_chain(30_000, "call {v} @llvm.pow({v} %v{n}, {v} %v{n})", "float"))
    yield "wide lanes by index", shader(wide_chain(30_000, "insertelement {v} %v{n}, i32 {n}, i32 %id"))
    yield "wide functions", library(500, wide_chain(100))
    yield "reductions", shader(reductions(5000))
    yield "reducing functions", library(5, reductions(600))
    yield "inlining", shader("%result = call i32 @f60(i32 %id)", doubling_calls(60))
    yield "local", shader("%v = alloca [1000000000 x i32]\n" + indexed("%v"))
    yield "local count", shader("%v = alloca i32, i64 4000000000000\n" + indexed("%v"))
    yield "global", shader(indexed("@g"), "@g = internal global [65536 x [65536 x i32]] zeroinitializer")
    table = "@g{0} = internal constant {{i32, [4000000 x i32]}} {{i32 1, [4000000 x i32] zeroinitializer}}"
    reads = lines(200, lambda n: f"%p{n} = getelementptr i32, ptr @g{n}, i32 %r{n}\n%r{n + 1} = load i32, ptr %p{n}")
    yield "many large tables", shader(f"%r0 = add i32 %id, 0\n{reads}%result = add i32 %r200, 0", lines(200, table.format))
    big = "%v = alloca [1000000 x i32]\n"
    yield "memset", shader(big + "call void @llvm.memset(ptr %v, i8 1, i64 4000000000000, i1 false)\n" + indexed("%v"))
    copy = "%a{0} = load [60000 x i32], ptr %v\n%p{0} = getelementptr i32, ptr %v, i32 %id\nstore [60000 x i32] %a{0}, ptr %p{0}"
    yield "value members", shader(big + copy.format(0).replace("60000", "900000") + "\n" + indexed("%v"))
    yield "many large values", shader(big + lines(2000, copy.format) + indexed("%v"))
    yield "irreducible flow", shader(tangle(5000))
    use = f"%p = call ptr @llvm.dx.resource.getpointer({HANDLE} %m3000, i32 0)\n%result = load i32, ptr %p"
    yield "merged resources", shader(merges(3000) + use)


def large_texts() -> Iterator[tuple[str, str]]:
    """Files of megabytes, whose counts are a little past a limit."""
    result = "%result = add i32 %id, 0"
    yield "lines", shader("fence acquire\n" * 3_000_000 + result)
    yield "commas", shader(top="!0 = !{" + "!0," * 10_000_000 + "!0}")
    yield "definitions", shader(top="@g = " * 600_000)
    yield "instructions", shader("fence acquire " * 1_400_000 + result)
    product = "  %v{1} = tail call <4 x float> @llvm.maxnum(<4 x float> %v{0}, <4 x float> %v0)"
    yield "instruction lines", shader("%v0 = freeze <4 x float> undef\n" + lines(1_320_000, lambda n: product.format(n, n + 1)) + result)
    yield "forward references", shader("%p = phi i32 " + "".join(f"[%a{n}, %b{n}], " for n in range(300_000)))
    yield "functions", shader(top=lines(300_000, lambda n: f"define void @f{n}() {{ ret void }}"))
    yield "types", shader(top=lines(300_000, lambda n: f"%t{n} = type {{}}"))
    yield "metadata", shader(top="!0 = !{" + "distinct !{}, " * 1_100_000 + "!0}")
    group = "attributes #0 = {" + lines(250, lambda n: f'"a{n}"') + "}"
    yield "attribute sets", shader(lines(100_000, lambda n: f'call void @llvm.f() #0 "k{n}"') + result, group)
    yield "string bytes", shader(top='@g = constant [17000000 x i8] c"' + "a" * 17_000_000 + '"')


def growing_texts() -> Iterator[tuple[str, str]]:
    """Files of megabytes, which earn much room to grow. Each spends it in another pass."""

    def repeated(count: int, start: str, step: str, end: str = "add i32 %id, 0") -> str:
        body = lines(count, lambda n: step.format(n, n + 1))
        return shader(f"{start}\n{body}%result = {end.format(count)}", "@g = addrspace(3) global [200 x i32] undef")

    yield "many wide operations", shader(wide_chain(300_000))
    yield "many reductions", shader(reductions(150_000))
    start, end = "%v0 = insertelement <16 x i32> zeroinitializer, i32 %id, i32 %id", "extractelement <16 x i32> %v{0}, i32 %id"
    yield "module instructions", repeated(400_000, start, "%v{1} = mul <16 x i32> %v{0}, %v0", end)
    product = "%v{1} = call <16 x i32> @llvm.matrix.multiply(<16 x i32> %v{0}, <16 x i32> %v0, i32 4, i32 4, i32 4)"
    yield "many matrices", repeated(150_000, start, product, end)
    start, end = "%d0 = uitofp i32 %id to double", "fptoui double %d{0} to i32"
    yield "many remainders", repeated(150_000, start, "%d{1} = frem double %d{0}, %d0", end)
    copy = "call void @llvm.memcpy(ptr %v, ptr addrspace(3) @g, i32 256, i1 false)"
    yield "many copies", repeated(150_000, "%v = alloca [200 x i32]\n%p = getelementptr i32, ptr %v, i32 %id", copy, "load i32, ptr %p")
    place = f"%p = call ptr @llvm.dx.resource.getpointer({HANDLE} %b, i32 0)"
    start = f"{bind('b', 1)}{place}".replace("i32, 1, 0", "[200 x i32], 1, 0")
    yield "many buffer values", repeated(75_000, start, "%a{0} = load [200 x i32], ptr %p\nstore [200 x i32] %a{0}, ptr %p")
    store = f"%p{{0}} = call ptr @llvm.dx.resource.getpointer({HANDLE} %m500, i32 {{0}})\nstore i32 %id, ptr %p{{0}}"
    yield "many merged accesses", repeated(75_000, merges(500), store)
    start = "%p = getelementptr i8, ptr addrspace(3) @g, i32 %id"
    yield "many unaligned stores", repeated(75_000, start, "store volatile <4 x i64> splat (i64 {0}), ptr addrspace(3) %p, align 1")


def shared_texts() -> Iterator[tuple[str, list[str], str]]:
    """Small files that name one large thing many times, each with the command that would copy it every time."""
    name = "n" * 300_000
    calls = doubling_calls(15).replace("mul i32 %x, %x", f"call i32 @{name}(i32 %x)") + f"declare i32 @{name}(i32)\n"
    export = 'define i32 @f(i32 %x) "hlsl.export" {\n%y = call i32 @f15(i32 %x)\nret i32 %y\n}'
    yield "printed callees", ["compile", "-S"], LIBRARY + calls + export
    yield "printed values", ["compile", "-S"], LIBRARY + doubling_calls(15).replace("%y", f"%{name}") + export
    aliases = "%t0 = type [1 x i32]\n" + lines(17, lambda n: f"%t{n + 1} = type [1 x {{%t{n}, %t{n}}}]")
    yield "printed types", ["opt"], aliases + lines(5000, lambda n: f"@g{n} = external global %t17")
    group = f'attributes #0 = {{ "{name}" }}'
    yield "printed attributes", ["opt"], lines(5000, lambda n: f'declare void @f{n}() #0 "k{n}"') + group
    yield "attribute bytes", ["compile"], shader(top=f'attributes #0 = {{ "key"="{name}" }}')
    use = f"%p{{0}} = call ptr @llvm.dx.resource.getpointer({HANDLE} %h{{0}}, i32 0)\nstore i32 1, ptr %p{{0}}"
    handles = lines(5000, lambda n: bind(f"h{n}", n + 1).replace("ptr null", "ptr @name") + use.format(n))
    text = f'@name = private constant [{len(name)} x i8] c"{name}"'
    yield "resource names", ["compile"], shader(handles + "%result = add i32 %id, 0", text)
    yield "shared records", ["compile"], f"""target triple = "dxil-ms-dx"
define void @main() {{ ret void }}
!dx.version = !{{!{{i32 1, i32 8}}}}
!dx.shaderModel = !{{!{{!"lib", i32 6, i32 8}}}}
!dx.entryPoints = !{{!0{", !0" * 3000}}}
!0 = !{{void ()* @main, !"main", null, null, !{{i32 8, i32 15{", i32 20, !1" * 3000}}}}}
!1 = !{{!2{", !2" * 3000}}}
!2 = !{{}}"""


def bitcode(records: list[list[int]], repeated: list[int], times: int, inner: int | None = None) -> bytes:
    """A module of `void`, `void ()`, `i32` and `records`. Then comes `repeated`, at four bits a time, in the block `inner` if any."""

    def fixed(value: int, width: int = 4) -> str:
        return f"{value:0{width}b}"[::-1]

    def variable(value: int, width: int = 6) -> str:
        rest, low = divmod(value, 1 << width - 1)
        return fixed(low, width - 1) + ("1" + variable(rest, width) if rest else "0")

    def record(numbers: list[int]) -> str:
        return fixed(3) + "".join(map(variable, [numbers[0], len(numbers) - 1, *numbers[1:]]))

    def aligned(bits: str) -> str:
        return bits + "0" * (-len(bits) % 32)

    def block(before: str, number: int, contents: str, width: int = 4) -> str:
        contents = aligned(contents + fixed(0))
        return aligned(before + fixed(1, width) + variable(number, 8) + variable(4, 4)) + fixed(len(contents) // 32, 32) + contents

    literals = fixed(2) + variable(len(repeated), 5) + "".join("1" + variable(number, 8) for number in repeated)
    head, tail = block(record([1, 1]), 17, record([2]) + record([21, 0, 0]) + record([7, 32])) + "".join(map(record, records)), literals + fixed(4) * times
    module = head + tail if inner is None else block(head, inner, record(OPENING_RECORDS[inner]) + tail if inner in OPENING_RECORDS else tail)
    bits = block(fixed(0xDEC04342, 32), 8, module, 2)
    return int(bits[::-1], 2).to_bytes(len(bits) // 8, "little")


def bitcodes() -> Iterator[tuple[str, bytes]]:
    definition, declaration = [8, 1, 0, 0, 0, 0, 0, 0, 0], [8, 1, 0, 1, 0, 0, 0, 0, 0]
    yield "bitcode instructions", bitcode([definition], [36, 6, 1], 5_000_000, inner=12)
    yield "bitcode functions", bitcode([], declaration, 300_000)
    yield "bitcode metadata", bitcode([], [5], 6_000_000, inner=15)
    yield "bitcode constants", bitcode([], [3], 6_000_000, inner=11)
    yield "bitcode attributes", bitcode([], [3, 1, 0, 0, 33], 6_000_000, inner=10)
    yield "bitcode types", bitcode([], [6, 0], 6_000_000, inner=17)


def pipeline(groups: int = 1, size: int = 4, count: int = 1) -> str:
    resources = [{"register": f"u{n}", "size": size} for n in range(count)]
    return json.dumps({"groups": [groups] * 3, "resources": resources})


def cases(scratch: Path) -> Iterator[tuple[str, list[str | Path]]]:
    def file(name: str, contents: str | bytes) -> Path:
        (scratch / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return scratch / name

    out = ["-o", scratch / "out"]
    yield "input bytes", ["compile", "/dev/zero", *out]
    for name, text in chain(texts(), large_texts(), growing_texts()):
        yield name, ["compile", file("in.ll", text), *out]
    for name, command, text in shared_texts():
        yield name, [*command, file("in.ll", text), *out]
    for name, data in bitcodes():
        yield name, ["disassemble", file("in.bc", data), *out]
    yield "root signature", ["root-signature", file("in.txt", ",".join(f"CBV(b{n})" for n in range(300_000))), *out]
    endless = "br label %l\nl:\n%n = phi i32 [0, %entry], [%result, %l]\n%result = add i32 %n, 2\n"
    for name, text, json_text in [
        ("pipeline bytes", shader(), pipeline() + " " * (40 << 20)),
        ("pipeline nesting", shader(), '{"resources": ' + "[" * 1_000_000),
        ("pipeline resources", shader(), pipeline(count=100_000)),
        ("resource bytes", shader(), pipeline(size=4_000_000_000)),
        ("groups", shader(), pipeline(groups=65535)),
        ("steps", shader(endless + "%c = icmp eq i32 %result, 7\nbr i1 %c, label %e, label %l\ne:"), pipeline()),
        (
            "run state",
            shader("%v = alloca [4000000 x i32]\ncall void @llvm.dx.group.memory.barrier.with.group.sync()\n" + indexed("%v"), threads=1024),
            pipeline(),
        ),
    ]:
        yield name, ["run", file("in.ll", text), "--pipeline", file("in.json", json_text)]


def cap(is_wasm: bool) -> None:
    # Node reserves far more addresses than it uses, so there the cap is on the wasm's memory, and on resident memory.
    if not is_wasm:
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--wasm", action="store_true", help="run the npm package's command, once it is built")
    options = parser.parse_args()
    program = ["node", f"--wasm-max-mem-pages={CAP >> 16}", "dist/package/bin.js"] if options.wasm else [options.cli]
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments in cases(Path(scratch)):
            command = [*program, *arguments, "--error-format=json"]
            start, began = partial(cap, options.wasm), time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=start) as child:
                errors = child.stderr.read().decode(errors="replace")
                _, status, usage = os.wait4(child.pid, 0)
            status = os.waitstatus_to_exitcode(status)
            last = json.loads(errors.splitlines()[-1]) if status == 1 else {"message": errors if status else "done"}
            is_good = status == 0 or last.get("code") == OTHER_CODES.get(name, "limit")
            is_good &= usage.ru_maxrss << 10 <= CAP
            failures += not is_good
            figures = f"{time.perf_counter() - began:5.2f} s {usage.ru_maxrss >> 10:4} MB"
            print(f"{name:22} {figures}  {'' if is_good else f'FAILED ({status}): '}{last['message'][:100]}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
