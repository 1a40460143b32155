"""HLSL that is deep, wide or doubling."""

from collections.abc import Iterator

from .case import SUCCEEDS, Case, Refusal
from .text import lines

COMMAND = "compile --profile cs_6_0"
TOO_DEEP = Refusal("nests more than 512 deep")
TOO_DEEP_TEMPLATES = Refusal("nest more than 540 deep")
TOO_DEEP_TYPE = Refusal("type nests more than")
TOO_LARGE_TYPE = Refusal("4194304 components")
TOO_MANY_MACRO_TOKENS = Refusal("macros expand to more than")


def case(name: str, outcome: Refusal | None, body: str = "", top: str = "") -> Case:
    entry = "[numthreads(1, 1, 1)] void main(uint x : SV_GroupIndex)"
    return Case(name, outcome, f"RWBuffer<uint> Out;\n{top}\n{entry} {{\n{body}\nOut[0] = x;\n}}", COMMAND)


def nested(depth: int, opener: str, core: str, closer: str) -> str:
    return opener * depth + core + closer * depth


def hlsl_depth() -> Iterator[Case]:
    """Each construct just inside the limit, where it takes the most stack, and far past it."""
    declarations = "uint f(uint a) { return a; } static uint a[2];"
    for name, levels, opener, core, closer in (
        ("parentheses", 1, "(", "x", ")"),
        ("sums", 1, "", "x", " + x"),
        ("negations", 1, "~", "x", ""),
        ("casts", 1, "(int)", "x", ""),
        ("calls", 2, "f(", "x", ")"),
        ("intrinsics", 2, "abs(", "x", ")"),
        ("indices", 2, "a[", "x", "]"),
        ("swizzles", 1, "", "x", ".x"),
        ("choices", 1, "x ? x : ", "x", ""),
        ("assignments", 1, "x = ", "x", ""),
        ("braces", 1, "{", "x", "}"),
    ):
        for depth, outcome in ((500 // levels, SUCCEEDS), (100_000, TOO_DEEP)):
            yield case(
                f"{depth} {name}", outcome, f"uint y = {nested(depth, opener, core, closer)}; x = y;", declarations
            )
    for name, levels, opener, closer in (
        ("blocks", 1, "{", "}"),
        ("ifs", 2, "if (x) ", ""),
        ("loops", 2, "while (x--) ", ""),
    ):
        for depth, outcome in ((500 // levels, SUCCEEDS), (100_000, TOO_DEEP)):
            yield case(f"{depth} {name}", outcome, nested(depth, opener, "x++;", closer))
    yield case("chains in parentheses", TOO_DEEP, f"x = {nested(200, '(', 'x', ' + x' * 200 + ')')};")
    yield case("namespaces", TOO_DEEP, top="namespace n {" * 100_000)
    yield case("structs in structs", TOO_DEEP, top="struct {" * 100_000)
    yield case("template arguments", TOO_DEEP, top=nested(100_000, "vector<", "int", " >") + " v;")
    yield case("dimensions", TOO_DEEP_TYPE, top=f"static int a{'[1]' * 100_000};")
    yield case("bases", TOO_DEEP_TYPE, top="struct S0 {};" + lines(9999, lambda n: f"struct S{n + 1} : S{n} {{}};"))
    calls = lines(9999, lambda n: f"uint f{n + 1}(uint x) {{ return f{n}(x); }}")
    yield case("call chain", SUCCEEDS, "x = f9999(x);", "uint f0(uint x) { return x; }" + calls)


def hlsl_macros() -> Iterator[Case]:
    doubling = lines(60, lambda n: f"#define M{n + 1} M{n} M{n}")
    yield case("doubling macros", TOO_MANY_MACRO_TOKENS, "M60", f"#define M0 ;\n{doubling}")
    yield case("vanishing macros", TOO_MANY_MACRO_TOKENS, "M60", f"#define M0\n{doubling}")
    yield case("long strings", TOO_MANY_MACRO_TOKENS, "M20", f'#define M0 "{"a" * 100_000}"\n{doubling}')
    yield case("doubling arguments", TOO_MANY_MACRO_TOKENS, nested(60, "D(", ";", ")"), "#define D(x) x x")
    pasting = "#define P(x) x##x\n#define D(x) P(x)"
    yield case("doubling names", TOO_MANY_MACRO_TOKENS, nested(60, "D(", "a", ")"), pasting)
    quoting = "#define S(x) #x\n#define D(x) S(x)"
    yield case("doubling quotes", TOO_MANY_MACRO_TOKENS, nested(60, "D(", "a", ")"), quoting)
    yield case("macros in arguments", Refusal("256 deep"), nested(300, "I(", ";", ")"), "#define I(x) x")
    yield case("condition", Refusal("256 deep"), top=f"#if {'(' * 100_000}")
    yield case("includes", Refusal("200 deep"), top='#include "input"')
    twice = '#if __INCLUDE_LEVEL__ < 60\n#include "input"\n#include "input"\n#endif'
    yield Case("doubling includes", Refusal("128 MiB"), twice, COMMAND)
    yield case("tokens", Refusal("4194304 tokens"), ";" * 5_000_000)
    yield case("tokens in a line", Refusal("4194304 tokens"), top="#define M " + ";" * 5_000_000)
    names = ", ".join(f"p{n}" for n in range(50_000))
    yield case("macro parameters", SUCCEEDS, top=f"#define M({names}) {names}")


def hlsl_templates() -> Iterator[Case]:
    counting = "template <int N> struct S { static const int v = S<N + 1>::v; };"
    yield case("recursive struct", TOO_DEEP_TEMPLATES, "x = S<0>::v;", counting)
    deep = f"template <int N> struct S {{ static const int v = {nested(240, 'abs(', 'S<N + 1>::v', ')')}; }};"
    yield case("recursive and deep", TOO_DEEP_TEMPLATES, "x = S<0>::v;", deep)
    default = "template <int N> struct S; template <int N, int M = N> struct T : T<N + 1> {};"
    yield case("recursive base", TOO_DEEP_TEMPLATES, "T<0> t;", default)
    recursive = "template <int N> uint f(uint x) { return f<N + 1>(x); }"
    yield case("recursive function", Refusal("65536 instances"), "x = f<0>(x);", recursive)
    wide = f"template <int N> uint f(uint x) {{ {'x += x;' * 1000} return f<N + 1>(x); }}"
    yield case("recursive and wide", Refusal("templates expand to more than"), "x = f<0>(x);", wide)
    pair = "template <typename A, typename B> struct P {}; typedef int T0;"
    names = lines(200, lambda n: f"typedef P<T{n}, T{n}> T{n + 1};")
    yield case("doubling arguments", SUCCEEDS, "T200 t;", pair + names)


def hlsl_types() -> Iterator[Case]:
    doubling = lines(50, lambda n: f"struct S{n + 1} {{ S{n} a, b; }};")
    yield case("doubling structs", Refusal("fields"), top="struct S0 { int a; };" + doubling)
    yield case("doubling empty structs", Refusal("fields"), "S50 s, t = s;", "struct S0 {};" + doubling)
    diamond = "struct L{0} : S{0} {{}}; struct R{0} : S{0} {{}}; struct S{1} : L{0}, R{0} {{}};"
    diamonds = "struct S0 {}; struct Other {};" + lines(29, lambda n: diamond.format(n, n + 1))
    yield case("diamonds", Refusal("fields"), "S29 s; Other o = s;", diamonds)
    yield case("huge array", TOO_LARGE_TYPE, "uint a[65536][65536];")
    large = "struct S { uint a[1000000]; }; struct T { float a[1000000]; };"
    yield case("large copy", SUCCEEDS, "S s = (S)0; s.a[x] = 1; S t = s; x = t.a[x + 1];", large)
    yield case("large cast", Refusal("one by one"), "S s = (S)x; T t = (T)s; x = t.a[x];", large)
    tables = lines(1000, lambda n: f"static const S s{n} = (S)1;")
    yield case("large constants", Refusal("components"), top=large + tables)
    yield case("large lists", Refusal("components"), top=large + lines(1000, lambda n: f"static T t{n} = {{ (S)1 }};"))
    empty = "struct E {}; struct S { E e[4000000000]; uint u; };"
    yield case("empty elements", SUCCEEDS, "S s = (S)x; x = s.u;", empty)
    resources = "struct R { Texture2D t[100000][100000]; };"
    yield case("many resources", TOO_LARGE_TYPE, top=resources)
    yield case("copied resources", SUCCEEDS, "Texture2D l[4000000000] = t;", "Texture2D t[4000000000];")
    huge_range = "Texture2D t[4000000000]; struct S { Texture2D t; };"
    yield case("cast resources", Refusal("cannot be cast", "type"), "S s = (S)t;", huge_range)
    yield case("many small casts", Refusal("components"), "S s;" + "x += (uint)s;" * 10_000, large)
    mips = "struct S { int i; }; struct M { S mips[1][1]; };"
    yield case("nested mips", Refusal("no member", "undefined"), f"M m; x = m{'.mips[0][0]' * 100};", mips)


def hlsl_width() -> Iterator[Case]:
    """Large honest input, on which time must be linear."""
    count = 20_000
    yield case("else if", SUCCEEDS, lines(count, lambda n: f"if (x == {n}) Out[1] = {n}; else") + ";")
    yield case("cases", SUCCEEDS, f"switch (x) {{ {lines(count, lambda n: f'case {n}: Out[{n}] = x; break;')} }}")
    yield case("locals", SUCCEEDS, lines(count, lambda n: f"uint v{n} = x * x; x = v{n} + {n};"))
    yield case("table", SUCCEEDS, "x = t[x];", f"static const uint t[] = {{ {'1, 2, ' * 5 * count} }};")
    fields = lines(count, lambda n: f"uint f{n};")
    reads = lines(count, lambda n: f"x += s.f{n};")
    yield case("fields", SUCCEEDS, reads, f"struct S {{ {fields} }}; static S s = (S)1;")
    yield case("functions", SUCCEEDS, top=lines(count, lambda n: f"uint f{n}(uint x) {{ return x; }}"))
    overloads = lines(2000, lambda n: f"struct S{n} {{}}; uint f(S{n} s) {{ return {n}; }}")
    yield case("overloads", SUCCEEDS, "S7 s; x = f(s);", overloads)
    yield case("globals", SUCCEEDS, "x = g7[0];", lines(count, lambda n: f"Buffer<uint> g{n};"))
    spaces = lines(1000, lambda n: f"namespace n{n} {{ static uint v{n}; }} using namespace n{n};")
    yield case("namespaces in use", SUCCEEDS, lines(1000, lambda n: f"x += v{n};"), spaces)
    yield case("errors", Refusal("is not declared", "undefined"), lines(count, lambda n: f"uint v{n} = w{n};"))
    yield case("syntax errors", Refusal("expected", "syntax"), "x = ;" * count)
    yield case("warnings", SUCCEEDS, "x == 1;" * count)
