"""Pieces of LLVM text, of any size."""

from collections.abc import Callable

LIBRARY = 'target triple = "dxil-pc-shadermodel6.6-library"\n'
HANDLE = 'target("dx.RawBuffer", i32, 1, 0)'


def bind(name: str, register: int) -> str:
    return (
        f"%{name} = call {HANDLE} @llvm.dx.resource.handlefrombinding(i32 0, i32 {register}, i32 1, i32 0, ptr null)\n"
    )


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
    calls = (
        "define internal i32 @f{1}(i32 %x) {{\n%a = call i32 @f{0}(i32 %x)\n%b = call i32 @f{0}(i32 %a)\nret i32 %b\n}}"
    )
    leaf = "define internal i32 @f0(i32 %x) {\n%y = mul i32 %x, %x\nret i32 %y\n}\n"
    return leaf + lines(levels, lambda n: calls.format(n, n + 1))


def tangle(blocks: int) -> str:
    """Every block is an entry of one loop, and has a phi."""
    cases = " ".join(f"i32 {n}, label %b{n}" for n in range(blocks))
    block = "b{0}:\n%p{0} = phi i32 [{0}, %entry], [%q{1}, %b{1}]\n%q{0} = mul i32 %p{0}, %id\n%c{0} = icmp eq i32 %q{0}, 7\n"
    return (
        f"switch i32 %id, label %end [{cases}]\n"
        + lines(
            blocks, lambda n: block.format(n, (n - 1) % blocks) + f"br i1 %c{n}, label %end, label %b{(n + 1) % blocks}"
        )
        + "end:\n%result = add i32 %id, 0"
    )


def merges(count: int) -> str:
    """The handle `%m<count>`, which may be any of so many resources."""
    choice = f"%c{{0}} = icmp eq i32 %id, {{0}}\n%m{{1}} = select i1 %c{{0}}, {HANDLE} %m{{0}}, {HANDLE} %h{{0}}"
    return bind("m0", 1) + lines(count, lambda n: bind(f"h{n}", n + 2) + choice.format(n, n + 1))


def repeated(count: int, start: str, step: str, end: str = "add i32 %id, 0") -> str:
    """A shader with `step` so many times. In it, `{0}` is the step's number and `{1}` the next."""
    body = lines(count, lambda n: step.format(n, n + 1))
    return shader(f"{start}\n{body}%result = {end.format(count)}", "@g = addrspace(3) global [200 x i32] undef")
