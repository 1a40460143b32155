"""Seeded one-line edits of DXC's disassembly: the mistakes that people make when they change a shader as text."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

Change = Callable[[re.Match[str], random.Random, str], str]

SCALAR = r"\b(?:i1|i8|i16|i32|i64|half|float|double)\b"
LOCAL = r"%[\w.]+"
PROFILES = ["ps", "vs", "gs", "hs", "ds", "cs", "ms", "as", "lib"]
SEMANTICS = ["SV_Position", "SV_Target", "SV_Depth", "SV_ClipDistance", "SV_PrimitiveID", "SV_Nothing", "TEXCOORD", ""]
BINARY = ["add", "mul", "sdiv", "udiv", "srem", "shl", "xor"]
ATTRIBUTES = ['"a"="b"', '"fp32-denorm-mode"="ftz"', '"fp32-denorm-mode"="no"', "readnone", "noinline", "optnone"]
ATTACHMENTS = ["dx.precise", "dx.nonuniform", "dx.controlflow.hints", "llvm.loop", "range", "tbaa", "prof", "noalias"]


def number(match: re.Match[str], rng: random.Random, _: str) -> str:
    old = int(match[0])
    near = [old + 1, old - 1, old + 2, old * 2, old ^ 1 << rng.randrange(6), 0, 1, rng.randrange(20)]
    return str(rng.choice(near if rng.random() < 0.8 else [-1, 33, 64, 127, 129, 1025, 2052, 65552]))


def bit(width: int) -> Change:
    return lambda match, rng, _: str(int(match[0]) ^ 1 << rng.randrange(width))


def one_of(choices: list[str]) -> Change:
    return lambda _, rng, __: rng.choice(choices)


def found(pattern: str) -> Change:
    """Something else that the shader holds; `{0}` stands for the match's first group."""

    def change(match: re.Match[str], rng: random.Random, text: str) -> str:
        return rng.choice(re.findall(pattern.format(*map(re.escape, match.groups())), text, re.M) or [match[0]])

    return change


def attach(_: re.Match[str], rng: random.Random, text: str) -> str:
    return f", !{rng.choice(ATTACHMENTS)} {rng.choice(re.findall(r'^![0-9]+', text, re.M))}"


@dataclass(frozen=True)
class Edit:
    kind: str
    line: str  # which lines it applies to
    part: str  # what in such a line it replaces
    change: Change


INSTRUCTION = r"^  \S"
CALL = r"^  .*call .*@\"?dx\.op"
ACCESS = r"^  .*call .*@dx\.op\.(?!unary|binary|tertiary|dot|loadInput|storeOutput)"
NODE = r"^!\d+ = (distinct )?!\{"
RESOURCE = r"^!\d+ = !\{i32 \d+, [^!]*\* (undef|@|bitcast)"
ELEMENT = r'^!\d+ = !\{i32 \d+, !"[^"]*", i8'
MODEL = r'^!\d+ = !\{!"\w+", i32 6, i32'
INTEGER = r"(?:(?<=i32 )|(?<=i8 )|(?<=i64 )|(?<=i16 ))-?\d+"

EDITS = [
    Edit("operand", CALL, r"(?:(?<=, i32 )|(?<=, i8 ))-?\d+", number),
    Edit("operand", ACCESS, r"(?:(?<=, i32 )|(?<=, i8 ))-?\d+", number),
    Edit("operand", INSTRUCTION, r"(?<= )-?\d+(?=[,)]|$)", number),
    Edit("operand", INSTRUCTION, rf"(?<= )(?:{LOCAL}|-?\d[\w.+-]*)(?=[,)]|$)", one_of(["undef"])),
    Edit("operand", ACCESS, rf"(?<= )(?:{LOCAL}|-?\d[\w.+-]*)(?=[,)])", one_of(["undef", "zeroinitializer"])),
    Edit("operand", CALL, r"\bundef\b", one_of(["zeroinitializer"])),
    Edit("operand", CALL, rf"({SCALAR}) (?:undef|-?\d[\w.+-]*)", found(rf"\b{{0}} {LOCAL}")),
    Edit("operand", INSTRUCTION, rf"({SCALAR}) {LOCAL}", found(rf"\b{{0}} {LOCAL}")),
    Edit("operand", CALL, rf"(?<=float ){LOCAL}|(?<=float )\d[\w.+-]*", one_of(["0x7FF0000000000000", "32.0"])),
    Edit("operand", r"^  .* = [us](div|rem)", r"\S+$", one_of(["0"])),
    Edit("operation", CALL, r"(?<=\(i32 )\d+", number),
    Edit("operation", CALL, r"(?<=\(i32 )\d+", lambda _, rng, __: str(rng.randrange(270))),
    Edit("operation", INSTRUCTION, rf"(?<== )(?:{'|'.join(BINARY)}|and|or)( n[su]w)*(?= )", one_of(BINARY)),
    Edit("operation", r"^  (call void|store)", r"^.*$", lambda match, rng, _: rng.choice(["", f"{match[0]}\n{match[0]}"])),
    Edit("type", r"^%", SCALAR, one_of(["i8", "i16", "i24", "i32", "i64", "half", "float", "double", "<2 x i32>"])),
    Edit("type", r"^%", r"(?<=\[)\d+(?= x )", number),
    Edit("type", r"^%", r"(?<=<)\d+(?= x )", lambda _, rng, __: str(rng.randrange(1, 18))),
    Edit("type", r"^%", rf", {SCALAR}(?=,| \}})", one_of(["", ", i32, i32"])),
    Edit("type", INSTRUCTION, r"$", lambda _, rng, __: "\n  " + rng.choice(extra_instructions(rng))),
    Edit("type", ELEMENT, r"(?<=i8 )-?\d+", number),
    Edit("flag", r"^!\d+ = !\{i32 0, i64", r"(?<=i64 )\d+", bit(41)),
    Edit("flag", NODE + "|" + CALL, r"(?<=i1 )(true|false)", one_of(["true", "false"])),
    Edit("flag", r"^  .*annotateHandle", r"(?<=i32 )\d+(?=, i32| \})", bit(16)),
    Edit("mask", r"^  call .*@dx\.op\.\w*(Store|barrier)", r"(?<=i8 )\d+|(?<=80, i32 )\d+", bit(4)),
    Edit("binding", RESOURCE, INTEGER, number),
    Edit("binding", r"^  .*@dx\.op\.createHandle", INTEGER, number),
    Edit("binding", CALL, rf"%dx\.types\.Handle {LOCAL}", found(rf"%dx\.types\.Handle {LOCAL}")),
    Edit("stage", MODEL, r'(?<=!")\w+', one_of(PROFILES)),
    Edit("stage", MODEL + r"|^!\d+ = !\{i32 1, i32 \d\}", r"\d+(?=\})", lambda _, rng, __: str(rng.randrange(10))),
    Edit("stage", r"^!\d+ = !\{i32 8, i32", r"(?<=\{i32 8, i32 )\d+", lambda _, rng, __: str(rng.randrange(17))),
    Edit("signature", ELEMENT, INTEGER, number),
    Edit("signature", ELEMENT, r'(?<=!")[^"]*', one_of(SEMANTICS)),
    Edit("metadata", NODE, INTEGER, number),
    Edit("metadata", r"^!\d+ = !\{[^\"]*i32 \d+, i32 \d+, i32", INTEGER, number),
    Edit("metadata", NODE, r"(?<=[{ ])(?:!\d+|null)(?=[,}])", found(r"^!\d+|\bnull\b")),
    Edit("metadata", NODE, r", (?:!\d+|null|i\d+ -?\d+)(?=[,}])", one_of(["", ", null", ", i32 0, i32 0"])),
    Edit("metadata", r"^!(dx|llvm)\.", r"^.*$", one_of([""])),
    Edit("metadata", r"^  (%|br|store|call)", r"$", attach),
    Edit("flag", INSTRUCTION + "|^@", r"(?<=align )\d+", one_of(["1", "2", "16", "1073741824"])),
    Edit("flag", INSTRUCTION, r"\b(seq_cst|acq_rel)\b", one_of(["unordered", "monotonic", "acquire", "release"])),
    Edit("flag", INSTRUCTION, r"(?<= )(load|store|call) ", lambda match, rng, _: rng.choice(QUALIFIED[match[1]])),
    Edit("flow", r"^  br ", rf"label {LOCAL}", found(rf"label {LOCAL}")),
    Edit("flow", r"^  ret ", r"ret .*", one_of(["unreachable"])),
    Edit("declaration", r"^attributes", r"nounwind", lambda _, rng, __: "nounwind " + rng.choice(ATTRIBUTES)),
    Edit("declaration", r"^(@|define)", r"\b(?:internal|external|constant|global) ", one_of(["", "private ", "constant "])),
    Edit("declaration", r"^target", r'(?<=")[^"]+(?=")', one_of(["dxil-pc-dx", "e-m:e-p:32:32-i64:64-n8:16:32:64"])),
    Edit("declaration", r"^target triple", r"$", lambda _, rng, __: "\n" + rng.choice(EXTRA_DECLARATIONS)),
]

QUALIFIED = {"load": ["load volatile "], "store": ["store volatile "], "call": ["tail call ", "musttail call ", "call fastcc "]}

EXTRA_DECLARATIONS = [
    "declare float @helper(float)",
    "declare float @dx.op.unary.f64(i32, float)",
    "@extra = internal global i32 0",
    "@extra = external global [2 x [2 x i32]]",
    "@extra = addrspace(3) global [9000 x i32] undef",
    "define internal double @helper(double %x) { ret double %x }",
    "define internal void @helper() { call void @helper() ret void }",
]


def extra_instructions(rng: random.Random) -> list[str]:
    ty = rng.choice(["i1", "i8", "i16", "i24", "i32", "i64"])
    memory = rng.choice([ty, "double", "half", "<2 x float>", "[2 x [2 x float]]", "float*", "{ i32, [2 x [2 x i8]] }"])
    return [
        f"%extra = alloca {memory}",
        f"%extra = add {ty} 1, 1",
        f"%extra = sitofp {ty} 1 to {rng.choice(['half', 'float', 'double'])}",
        "%extra = bitcast i16 1 to half",
        "%extra = inttoptr i32 1 to float*",
        "%extra = extractelement <2 x i32> zeroinitializer, i32 0",
        "%extra = insertvalue { i32 } zeroinitializer, i32 1, 0",
        "fence seq_cst",
    ]


def edit(text: str, rng: random.Random) -> tuple[str, str, str] | None:
    """The kind of an edit, the edited text, and the line before and after. None if the chosen edit does not apply."""
    chosen = rng.choice(EDITS)
    lines = [re.sub(r"\s+; [^\"]*$", "", line) for line in text.splitlines() if not line.startswith(";")]
    places = [at for at, line in enumerate(lines) if re.search(chosen.line, line) and re.search(chosen.part, line)]
    if not places:
        return None
    at = rng.choice(places)
    old = lines[at]
    match = rng.choice(list(re.finditer(chosen.part, old)))
    lines[at] = old[: match.start()] + chosen.change(match, rng, "\n".join(lines)) + old[match.end() :]
    return None if lines[at] == old else (chosen.kind, "\n".join(lines) + "\n", f"- {old}\n+ {lines[at]}")
