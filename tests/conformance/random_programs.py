#!/usr/bin/env python3
"""Compiles random well-defined programs, and compares what they compute under `run` with LLVM's lli.

Microsoft's validator must accept each container. Every fourth program goes through LLVM's optimizer first.
A program depends on its seed alone; `--keep` writes those that fail, with their pipeline files.

The programs for `--driver` have no floats: lavapipe folds precise arithmetic, such as a conversion to float and back.
A program that the driver cannot build, or not in time, is listed as not judged there. More than a twentieth of those fail.
"""

import argparse
import collections
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import judge
from generator.builder import INPUT_WORDS, OUTPUT_WORDS
from generator.program import Program, generate
from generator.types import random_integer, size

THREADS = 4
BATCH = 50
ELEMENT_BYTES = 2048
# dxil-spirv makes faulty SPIR-V of some tangled loops, and lavapipe is slow to compile others.
DRIVER_GIVES_UP = re.compile(r"^on the driver: (no answer in|.*spirv-val: error.*vkCreateComputePipelines)", re.DOTALL)

DATA_LAYOUT = 'target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"'
SIXTEEN_BITS = r"\b(half|i16)\b"
NATIVE_16_BIT = '!llvm.module.flags = !{!99999}\n!99999 = !{i32 1, !"dx.nativelowprec", i32 1}'
IMPORTS = """
declare i32 @input(i32) nounwind willreturn memory(none)
declare void @output(i32, i32) nounwind willreturn memory(inaccessiblemem: readwrite)
declare ptr @element() nounwind willreturn memory(none)
"""

# Each host defines `@input_words` and `@output_word` for the thread that runs.
INTERFACE = """
define internal i32 @input(i32 %word) {
  %at = call ptr @input_word(i32 %word)
  %value = load i32, ptr %at
  ret i32 %value
}

define internal void @output(i32 %word, i32 %value) {
  %at = call ptr @output_word(i32 %word)
  %old = load i32, ptr %at
  %mixed = mul i32 %old, 31
  %new = add i32 %mixed, %value
  store i32 %new, ptr %at
  ret void
}
"""


def tool(name: str) -> str:
    return shutil.which(f"{name}-19") or shutil.which(name) or sys.exit(f"{name} is missing: install llvm-19")


def inputs(seed: int) -> list[int]:
    random = Random(-seed - 1)
    return [random_integer(random, 32) for _ in range(THREADS * INPUT_WORDS)]


def host_module(programs: dict[int, Program]) -> str:
    """Runs each program once for each thread, and writes all outputs to standard output."""
    words = ", ".join(f"i32 {word}" for seed in programs for word in inputs(seed))
    runs = [program.entry for program in programs.values() for _ in range(THREADS)]
    table = ", ".join(f"ptr @{entry}" for entry in runs)
    declarations = dict.fromkeys(line for program in programs.values() for line in program.declarations)
    accessors = (
        f"""define internal ptr @{name}_word(i32 %word) {{
  %run = load i32, ptr @run
  %at = getelementptr [{count} x i32], ptr @{name}s, i32 %run, i32 %word
  ret ptr %at
}}"""
        for name, count in (("input", INPUT_WORDS), ("output", OUTPUT_WORDS))
    )
    main = f"""
@run = global i32 0
@runs = constant [{len(runs)} x ptr] [{table}]
@inputs = constant [{len(runs) * INPUT_WORDS} x i32] [{words}]
@outputs = global [{len(runs) * OUTPUT_WORDS} x i32] zeroinitializer
@elements = global [{len(runs)} x [{ELEMENT_BYTES} x i8]] zeroinitializer, align 32
declare i64 @write(i32, ptr, i64)

define internal ptr @element() {{
  %run = load i32, ptr @run
  %at = getelementptr [{ELEMENT_BYTES} x i8], ptr @elements, i32 %run
  ret ptr %at
}}

define i32 @main() {{
entry:
  br label %loop
loop:
  %run = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %run, ptr @run
  %at = getelementptr ptr, ptr @runs, i32 %run
  %program = load ptr, ptr %at
  call void %program()
  %next = add i32 %run, 1
  %more = icmp ult i32 %next, {len(runs)}
  br i1 %more, label %loop, label %end
end:
  call i64 @write(i32 1, ptr @outputs, i64 {len(runs) * OUTPUT_WORDS * 4})
  ret i32 0
}}"""
    return "\n".join([*(program.definitions for program in programs.values()), *declarations, INTERFACE, *accessors, main])


def reference_outputs(programs: dict[int, Program], optimizer: list[str] | None = None) -> list[tuple[int, ...]]:
    module = host_module(programs).encode()
    if optimizer:
        module = subprocess.run(optimizer, input=module, capture_output=True, check=True).stdout
    done = subprocess.run([tool("lli"), "-O0", "--jit-kind=mcjit"], input=module, capture_output=True)
    if done.returncode:
        raise SystemExit(f"lli failed on seeds {min(programs)} to {max(programs)}: {done.stderr.decode()[:1000]}")
    return list(struct.iter_unpack(f"<{THREADS * OUTPUT_WORDS}I", done.stdout))


def optimized(text: str, opt: str) -> str:
    source = "\n".join([DATA_LAYOUT, text, IMPORTS])
    result = subprocess.run([opt, "-O2", "-S"], input=source, capture_output=True, text=True, check=True).stdout
    return re.sub(r"^(target |source_filename|declare .*@(input|output|element)\().*", "", result, flags=re.M)


def shader_module(program: Program, text: str, minor: int) -> str:
    def accessor(name: str, parameter: str, element: object, register: int, index: str) -> str:
        handle = f'target("dx.RawBuffer", {element}, 1, 0)'
        return f"""
define internal ptr @{name}({parameter}) {{
  %buffer = call {handle} @llvm.dx.resource.handlefrombinding.u{register}(i32 0, i32 {register}, i32 1, i32 0, ptr null)
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  {index}
  %at = call ptr @llvm.dx.resource.getpointer.p0.u{register}({handle} %buffer, i32 %index)
  ret ptr %at
}}
declare {handle} @llvm.dx.resource.handlefrombinding.u{register}(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer.p0.u{register}({handle}, i32)"""

    word = "%first = mul i32 %thread, {}\n  %index = add i32 %first, %word".format
    return f"""{DATA_LAYOUT}
target triple = "dxil-pc-shadermodel6.{minor}-compute"

{text}
{INTERFACE}
{accessor("input_word", "i32 %word", "i32", 0, word(INPUT_WORDS))}
{accessor("output_word", "i32 %word", "i32", 1, word(OUTPUT_WORDS))}
{accessor("element", "", program.buffer_element, 2, "%index = add i32 %thread, 0")}
declare i32 @llvm.dx.thread.id(i32)

attributes #99 = {{ "hlsl.shader"="compute" "hlsl.numthreads"="{threads_in_group(program)},1,1" "fp32-denorm-mode"="preserve" }}

define void @main() #99 {{
  call void @{program.entry}()
  ret void
}}
{NATIVE_16_BIT if minor >= 2 and re.search(SIXTEEN_BITS, text) else ""}
"""


def shader_model(seed: int, text: str) -> int:
    """The minor number of one that has what the program needs."""
    needs = ((6, r"(atomicrmw|cmpxchg).*i64"), (3, r"call ptr @element"), (2, SIXTEEN_BITS), (0, ""))
    return Random(seed).randint(next(minor for minor, pattern in needs if re.search(pattern, text)), 8)


def threads_in_group(program: Program) -> int:
    return 1 if program.uses_groupshared else THREADS


def pipeline(seed: int, program: Program) -> str:
    resources = [
        {"name": "In", "register": "u0", "values": inputs(seed)},
        {"name": "Out", "register": "u1", "size": THREADS * OUTPUT_WORDS * 4},
        {"name": "Elements", "register": "u2", "size": THREADS * size(program.buffer_element)},
    ]
    return json.dumps({"groups": [THREADS // threads_in_group(program), 1, 1], "resources": resources})


def outputs(source: Path, cli: str, level: int | None) -> tuple[int, ...]:
    container = source.with_suffix(".dxil")
    flags = [] if level is None else [f"-O{level}"]
    judge.execute([cli, "compile", *flags, str(source), "-o", str(container)])
    judge.isolated(lambda: judge.dxc.validate(container.read_bytes()))
    printed = judge.execute([cli, "run", str(container), "--pipeline", str(source.with_suffix(".json")), "--json"])
    return tuple(json.loads(printed)["resources"][1]["values"])


def check_on_driver(source: Path, expected: tuple[int, ...]) -> None:
    command = [sys.executable, str(judge.DRIVER), str(source.with_suffix(".dxil")), str(source.with_suffix(".json"))]
    try:
        compare(tuple(json.loads(judge.execute(command))["resources"][1]["values"]), expected)
    except judge.Failed as error:
        raise judge.Failed(f"on the driver: {error}") from None


def compare(values: tuple[int, ...], expected: tuple[int, ...]) -> None:
    for index, (got, want) in enumerate(zip(values, expected, strict=True)):
        if got != want:
            thread, word = divmod(index, OUTPUT_WORDS)
            raise judge.Failed(f"wrong value: word {word} of thread {thread} is {got:#x}, and lli has {want:#x}")


def second_opinion(seed: int, program: Program, better: str | None) -> tuple[int, ...]:
    """What `lli` gives for the optimized program. Where that differs, `opt` or `lli` has a fault of its own."""
    if better:
        return reference_outputs({seed: replace(program, definitions=better, declarations=[])})[0]
    return reference_outputs({seed: program}, [tool("opt"), "-O1"])[0]


def check_batch(seeds: range | list[int], options: argparse.Namespace) -> list[tuple[int, bool, int, str]]:
    """For each seed: whether it was optimized, its number of lines, and what went wrong."""
    programs, results = {seed: generate(seed, has_floats=not options.driver) for seed in seeds}, []
    with tempfile.TemporaryDirectory() as scratch:
        for (seed, program), expected in zip(programs.items(), reference_outputs(programs), strict=True):
            text = "\n".join([program.definitions, *program.declarations])
            better = optimized(text, options.opt or tool("opt")) if seed % 4 == 3 else None
            source, failure = Path(scratch, f"{seed}.ll"), ""
            source.write_text(shader_module(program, better or text, shader_model(seed, text)))
            source.with_suffix(".json").write_text(pipeline(seed, program))
            try:
                got = outputs(source, options.cli, options.level)
                if got != expected and got == second_opinion(seed, program, better):
                    print(f"seed {seed}: lli gives other values before opt than after, and ours are those after")
                else:
                    compare(got, expected)
                if options.driver:
                    check_on_driver(source, got)
            except judge.Failed as error:
                failure = str(error).replace(scratch + os.sep, "")
                for suffix in (".ll", ".json") if options.keep else ():
                    shutil.copy(source.with_suffix(suffix), options.keep)
            results.append((seed, bool(better), (better or text).count("\n"), failure))
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seeds", nargs="*", type=int, help="only these")
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--level", type=int, choices=range(4), help="compile at this optimization level")
    parser.add_argument("--opt", help="another release's opt")
    parser.add_argument("--driver", action="store_true", help="also run each on dxil-spirv and lavapipe")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the programs that fail")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    if options.driver:
        subprocess.run([sys.executable, judge.DRIVER, "install"], check=True)

    seeds = options.seeds or range(options.first, options.first + options.count)
    batches = [seeds[at : at + BATCH] for at in range(0, len(seeds), BATCH)]
    with ProcessPoolExecutor(options.jobs) as pool:
        results = [result for batch in pool.map(partial(check_batch, options=options), batches) for result in batch]

    causes = collections.defaultdict(list)
    not_judged = [seed for seed, _, _, failure in results if DRIVER_GIVES_UP.match(failure)]
    for seed, _, lines, failure in results:
        if failure and seed not in not_judged:
            causes[judge.headline(failure)].append((lines, seed, failure))
    for failures in sorted(causes.values(), key=len, reverse=True):
        shortest = sorted(failures)[:8]
        print(f"{len(failures)} like this; the shortest seeds are {' '.join(str(seed) for _, seed, _ in shortest)}")
        print("    " + shortest[0][2][:600].replace("\n", "\n    "))
    passed, optimized_count = sum(not result[3] for result in results), sum(result[1] for result in results)
    print(f"{passed} of {len(results)} programs agree with lli and validate; {optimized_count} went through opt -O2")
    if not_judged:
        print(f"{len(not_judged)} more agree under `run`, but the driver cannot build them: seeds {not_judged}")
    return 1 if causes or len(not_judged) > len(results) / 20 else 0


if __name__ == "__main__":
    sys.exit(main())
