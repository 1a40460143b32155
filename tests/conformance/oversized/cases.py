"""The cases. Each is made only when its turn comes, since together they take a gigabyte."""

import json
from collections.abc import Iterator
from pathlib import Path

from .bitcode import bitcode
from .case import SUCCEEDS, Case, Refusal
from .hlsl import hlsl_depth, hlsl_macros, hlsl_templates, hlsl_types, hlsl_width
from .text import (
    HANDLE,
    LIBRARY,
    bind,
    doubling_calls,
    indexed,
    library,
    lines,
    merges,
    reductions,
    repeated,
    shader,
    tangle,
    wide_chain,
)

PAST_DEFAULT_BUDGET = Refusal("grows past 6291456 instructions")
PAST_SMALL_BUDGET = Refusal("grows past 50000 instructions")
WITH_SMALL_BUDGET = "compile --max-instructions 50000"
TOO_DEEP = Refusal("64 deep")
TOO_LARGE_VARIABLE = Refusal("larger than 16777216 bytes")
TOO_LONG_TO_PRINT = Refusal("as text")

RESULT = "%result = add i32 %id, 0"
LARGE_LOCAL = "%v = alloca [1000000 x i32]\n"
COPY_OF_LOCAL = """%a{0} = load [{1} x i32], ptr %v
%p{0} = getelementptr i32, ptr %v, i32 %id
store [{1} x i32] %a{0}, ptr %p{0}"""


def nesting() -> Iterator[Case]:
    yield Case("nested arrays", TOO_DEEP, shader(top="@g = global " + "[1 x " * 100_000))
    structs = "%t0 = type {}\n" + lines(100_000, lambda n: f"%t{n + 1} = type {{%t{n}}}")
    yield Case("nested structs", TOO_DEEP, shader(top=structs))
    yield Case("nested constants", TOO_DEEP, shader(top="@g = global " + "i8 add (" * 100_000))
    yield Case("nested metadata", TOO_DEEP, shader(top="!0 = " + "!{" * 100_000))


def sizes() -> Iterator[Case]:
    """Small files in which one thing is huge."""
    yield Case("vector lanes", Refusal("1024 lanes"), shader("%v = alloca <4000000000 x i32>"))
    doubling = "%t0 = type {i32}\n" + lines(60, lambda n: f"%t{n + 1} = type {{%t{n}, %t{n}}}")
    yield Case("type parts", Refusal("1048576"), shader("%v = alloca %t60\n" + indexed("%v"), doubling))
    product = "%a = zext i32 %id to i8000000\n%b = mul i8000000 %a, %a\n%result = trunc i8000000 %b to i32"
    yield Case("integer width", Refusal("1024 bits"), shader(product))
    yield Case("local", TOO_LARGE_VARIABLE, shader("%v = alloca [1000000000 x i32]\n" + indexed("%v")))
    yield Case("local count", TOO_LARGE_VARIABLE, shader("%v = alloca i32, i64 4000000000000\n" + indexed("%v")))
    variable = "@g = internal global [65536 x [65536 x i32]] zeroinitializer"
    yield Case("global", TOO_LARGE_VARIABLE, shader(indexed("@g"), variable))
    fill = "call void @llvm.memset(ptr %v, i8 1, i64 4000000000000, i1 false)\n"
    yield Case("memset", TOO_LARGE_VARIABLE, shader(LARGE_LOCAL + fill + indexed("%v")))
    copy = COPY_OF_LOCAL.format(0, 900_000)
    yield Case("value members", Refusal("65536"), shader(f"{LARGE_LOCAL}{copy}\n{indexed('%v')}"))
    table = "@g{0} = internal constant {{i32, [4000000 x i32]}} {{i32 1, [4000000 x i32] zeroinitializer}}"
    reads = lines(200, lambda n: f"%p{n} = getelementptr i32, ptr @g{n}, i32 %r{n}\n%r{n + 1} = load i32, ptr %p{n}")
    body = f"%r0 = add i32 %id, 0\n{reads}%result = add i32 %r200, 0"
    yield Case("large tables", Refusal("2097152"), shader(body, lines(200, table.format)))
    use = f"%p = call ptr @llvm.dx.resource.getpointer({HANDLE} %m3000, i32 0)\n%result = load i32, ptr %p"
    yield Case("merged resources", Refusal("1024"), shader(merges(3000) + use))


def counts() -> Iterator[Case]:
    """Files of megabytes, whose counts are a little past a limit."""
    yield Case("input bytes", Refusal("128 MiB"), Path("/dev/zero"))
    yield Case("definitions", Refusal("524288 definitions"), shader(top="@g = " * 600_000))
    yield Case("instructions", Refusal("1310720 instructions"), shader("fence acquire\n" * 1_400_000 + RESULT))
    incoming = "".join(f"[%a{n}, %b{n}], " for n in range(300_000))
    yield Case("forward references", Refusal("524288"), shader(f"%p = phi i32 {incoming}"))
    functions = lines(300_000, lambda n: f"define void @f{n}() {{ ret void }}")
    yield Case("functions", Refusal("262144 functions"), shader(top=functions))
    yield Case("types", Refusal("262144 types"), shader(top=lines(300_000, lambda n: f"%t{n} = type {{}}")))
    yield Case("metadata", Refusal("1048576"), shader(top="!0 = !{" + "distinct !{}, " * 1_100_000 + "!0}"))
    splats = lines(2000, lambda n: f"@g{n} = global <1024 x i32> splat (i32 {n})")
    yield Case("splat lanes", Refusal("lanes in wide splats"), shader(top=splats))
    yield Case("attributes", Refusal("256 attributes"), shader(top="declare void @f() " + "a " * 100_000))
    group = "attributes #0 = {" + lines(250, lambda n: f'"a{n}"') + "}"
    calls = lines(20_000, lambda n: f'call void @llvm.f() #0 "k{n}"')
    yield Case("attribute sets", Refusal("16384"), shader(calls + RESULT, group))
    string = '@g = constant [17000000 x i8] c"' + "a" * 17_000_000 + '"'
    yield Case("string bytes", Refusal("16777216 bytes"), shader(top=string))
    parameters = ",".join(f"CBV(b{n})" for n in range(140_000))
    yield Case("root signature", Refusal("131072", "root-signature"), parameters, "root-signature")

    # Only the file's size bounds these.
    yield Case("lines", SUCCEEDS, shader("\n" * 3_000_000 + RESULT))
    yield Case("operands", SUCCEEDS, shader(top="!0 = !{" + "!0," * 1_000_000 + "!0}"))


def growth() -> Iterator[Case]:
    """Each pass that multiplies instructions must stop at the budget, long before it has made them all."""

    def case(name: str, source: str) -> Case:
        return Case(name, PAST_SMALL_BUDGET, source, WITH_SMALL_BUDGET)

    yield Case("default budget", PAST_DEFAULT_BUDGET, shader(wide_chain(30_000)))
    yield Case("within the budget", SUCCEEDS, shader(wide_chain(10)), WITH_SMALL_BUDGET)
    yield case("wide arithmetic", shader(wide_chain(30_000)))
    power = "call {v} @llvm.pow({v} %v{n}, {v} %v{n})"
    yield case("wide intrinsics", shader(wide_chain(10_000, power, "float")))
    yield case("wide lanes by index", shader(wide_chain(10_000, "insertelement {v} %v{n}, i32 {n}, i32 %id")))
    yield case("wide functions", library(500, wide_chain(20)))
    yield case("reductions", shader(reductions(5000)))
    yield case("inlining", shader("%result = call i32 @f60(i32 %id)", doubling_calls(60)))
    copies = lines(2000, lambda n: COPY_OF_LOCAL.format(n, 60_000))
    yield case("large values", shader(LARGE_LOCAL + copies + indexed("%v")))
    yield case("irreducible flow", shader(tangle(5000)))

    start = "%v0 = insertelement <16 x i32> zeroinitializer, i32 %id, i32 %id"
    product = "%v{1} = call <16 x i32> @llvm.matrix.multiply(<16 x i32> %v{0}, <16 x i32> %v0, i32 4, i32 4, i32 4)"
    yield case("matrices", repeated(5000, start, product, "extractelement <16 x i32> %v{0}, i32 %id"))
    start = "%d0 = uitofp i32 %id to double"
    yield case("remainders", repeated(5000, start, "%d{1} = frem double %d{0}, %d0", "fptoui double %d{0} to i32"))
    start = "%w0 = sext i32 %id to i1024"
    yield case("wide integers", repeated(5000, start, "%w{1} = mul i1024 %w{0}, %w0", "trunc i1024 %w{0} to i32"))
    start = "%v = alloca [200 x i32]\n%p = getelementptr i32, ptr %v, i32 %id"
    copy = "call void @llvm.memcpy(ptr %v, ptr addrspace(3) @g, i32 256, i1 false)"
    yield case("copies", repeated(5000, start, copy, "load i32, ptr %p"))
    place = f"{bind('b', 1)}%p = call ptr @llvm.dx.resource.getpointer({HANDLE} %b, i32 0)"
    start = place.replace("i32, 1, 0", "[200 x i32], 1, 0")
    copy = "%a{0} = load [200 x i32], ptr %p\nstore [200 x i32] %a{0}, ptr %p"
    yield case("buffer values", repeated(5000, start, copy))
    store = f"%p{{0}} = call ptr @llvm.dx.resource.getpointer({HANDLE} %m500, i32 {{0}})\nstore i32 %id, ptr %p{{0}}"
    yield case("merged accesses", repeated(5000, merges(500), store))
    start = "%p = getelementptr i8, ptr addrspace(3) @g, i32 %id"
    store = "store volatile <4 x i64> splat (i64 {0}), ptr addrspace(3) %p, align 1"
    yield case("unaligned stores", repeated(2000, start, store))


def sharing() -> Iterator[Case]:
    """Small files that name one large thing many times, each with the command that would copy it every time."""
    name = "n" * 300_000
    export = 'define i32 @f(i32 %x) "hlsl.export" {\n%y = call i32 @f12(i32 %x)\nret i32 %y\n}'
    calls = doubling_calls(12).replace("mul i32 %x, %x", f"call i32 @{name}(i32 %x)")
    yield Case(
        "printed callees", TOO_LONG_TO_PRINT, f"{LIBRARY}{calls}declare i32 @{name}(i32)\n{export}", "compile -S"
    )
    yield Case(
        "printed values", SUCCEEDS, LIBRARY + doubling_calls(12).replace("%y", f"%{name}") + export, "compile -S"
    )
    aliases = "%t0 = type [1 x i32]\n" + lines(17, lambda n: f"%t{n + 1} = type [1 x {{%t{n}, %t{n}}}]")
    variables = lines(5000, lambda n: f"@g{n} = external global %t17")
    yield Case("printed types", TOO_LONG_TO_PRINT, aliases + variables, "opt")
    declarations = lines(5000, lambda n: f'declare void @f{n}() #0 "k{n}"')
    yield Case("printed attributes", TOO_LONG_TO_PRINT, f'{declarations}attributes #0 = {{ "{name}" }}', "opt")
    group = f'attributes #0 = {{ "key"="{name}" }}'
    yield Case("attribute bytes", Refusal("16384 bytes in one attribute"), shader(top=group))
    use = f"%p{{0}} = call ptr @llvm.dx.resource.getpointer({HANDLE} %h{{0}}, i32 0)\nstore i32 1, ptr %p{{0}}"
    handles = lines(5000, lambda n: bind(f"h{n}", n + 1).replace("ptr null", "ptr @name") + use.format(n))
    string = f'@name = private constant [{len(name)} x i8] c"{name}"'
    yield Case("resource names", Refusal("16777216 bytes"), shader(handles + RESULT, string))
    records = f"""target triple = "dxil-ms-dx"
define void @main() {{ ret void }}
!dx.version = !{{!{{i32 1, i32 8}}}}
!dx.shaderModel = !{{!{{!"lib", i32 6, i32 8}}}}
!dx.entryPoints = !{{!0{", !0" * 3000}}}
!0 = !{{void ()* @main, !"main", null, null, !{{i32 8, i32 15{", i32 20, !1" * 3000}}}}}
!1 = !{{!2{", !2" * 3000}}}
!2 = !{{}}"""
    yield Case("shared records", Refusal("16777216"), records)


def bitcodes() -> Iterator[Case]:
    def case(name: str, words: str, data: bytes) -> Case:
        return Case(f"bitcode {name}", Refusal(words), data, "disassemble")

    definition = [8, 1, 0, 0, 0, 0, 0, 0, 0]
    declaration = [8, 1, 0, 1, 0, 0, 0, 0, 0]
    yield case("instructions", "more numbers", bitcode([definition], [36, 6, 1], 5_000_000, inner=12))
    yield case("functions", "262144 functions", bitcode([], declaration, 300_000))
    yield case("metadata", "1048576", bitcode([], [5], 6_000_000, inner=15))
    yield case("constants", "2097152", bitcode([], [3], 6_000_000, inner=11))
    yield case("attributes", "262144 groups", bitcode([], [3, 1, 0, 0, 33], 6_000_000, inner=10))
    yield case("types", "262144 types", bitcode([], [6, 0], 6_000_000, inner=17))


def pipeline(groups: int = 1, size: int = 4, count: int = 1) -> str:
    resources = [{"register": f"u{n}", "size": size} for n in range(count)]
    return json.dumps({"groups": [groups] * 3, "resources": resources})


def runs() -> Iterator[Case]:
    yield Case("pipeline bytes", Refusal("33554432"), shader(), "run", pipeline() + " " * (40 << 20))
    yield Case("pipeline nesting", Refusal("not JSON", "pipeline"), shader(), "run", '{"resources": ' + "[" * 1_000_000)
    yield Case("pipeline resources", Refusal("16384", "pipeline"), shader(), "run", pipeline(count=20_000))
    yield Case("resource bytes", Refusal("67108864"), shader(), "run", pipeline(size=4_000_000_000))

    few_steps = "run --max-steps 1000"
    endless = """br label %loop
loop:
%n = phi i32 [0, %entry], [%result, %loop]
%result = add i32 %n, 2
%is_done = icmp eq i32 %result, 7
br i1 %is_done, label %end, label %loop
end:"""
    yield Case("steps", Refusal("step limit of 1000 ran out", "step-limit"), shader(endless), few_steps, pipeline())
    yield Case("steps of many groups", SUCCEEDS, shader(), few_steps, pipeline(groups=10))
    yield Case("groups", Refusal("more groups than", "step-limit"), shader(), "run", pipeline(groups=65535))
    waiting = "%v = alloca [4000000 x i32]\ncall void @llvm.dx.group.memory.barrier.with.group.sync()\n"
    yield Case("run state", Refusal("268435456"), shader(waiting + indexed("%v"), threads=1024), "run", pipeline())


HLSL_GROUPS = (hlsl_depth, hlsl_macros, hlsl_templates, hlsl_types, hlsl_width)
GROUPS = {group.__name__: group for group in (nesting, sizes, counts, growth, sharing, bitcodes, runs, *HLSL_GROUPS)}
