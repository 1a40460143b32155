#!/usr/bin/env python3
"""Step through seeded random shaders as a debugger does, and check that no variable is shown with a wrong value.

Each program is written twice, as HLSL and as Python. The Python notes all variables at each store to `Out`. A small
interpreter runs DXC's disassembly of our `ILDB`, and notes there what the records say. A variable may be unavailable,
since nothing need compute it, but half must be known.
"""

import argparse
import operator
import random
import re
import subprocess
import sys
from collections.abc import Callable

import dxc

MASK = 0xFFFFFFFF
# Each scalar of the variables, with its variable and its first bit there.
SCALARS = {"a": ("a", 0), "b": ("b", 0), "v.x": ("v", 0), "v.y": ("v", 32), "s.p": ("s", 0), "s.q.y": ("s", 64)}
INPUTS = 4
LEAST_KNOWN = 0.5

HLSL_START = """\
RWStructuredBuffer<uint> Out;
StructuredBuffer<uint> In;
struct S { uint p; uint2 q; };
void bump(inout uint x, uint by) { if (by & 1) { x += by; return; } x ^= 5; }
[numthreads(1, 1, 1)] void main() {
uint a = In[0], b = 1; uint2 v = uint2(In[1], 2); S s = (S)3;
"""
PYTHON_START = "m = {'a': In[0], 'b': 1, 'v.x': In[1], 'v.y': 2, 's.p': 3, 's.q.y': 3}\n"

State = dict[tuple[str, int], int | None]


class Program:
    """A random program in both languages."""

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.hlsl, self.python = HLSL_START, PYTHON_START
        self.count = 0
        self.block(0, 8, is_in_loop=False)
        self.store(0)
        self.hlsl += "}\n"

    def add(self, depth: int, hlsl: str, python: str) -> None:
        self.hlsl += hlsl + "\n"
        python = re.sub(r"\b(a|b|v\.[xy]|s\.p|s\.q\.y)\b", r"m['\1']", python)
        self.python += "".join(f"{' ' * depth}{line}\n" for line in python.splitlines())

    def operand(self) -> str:
        return self.dice.choice([*SCALARS, str(self.dice.randrange(9)), f"In[{self.dice.randrange(INPUTS)}]"])

    def expression(self) -> str:
        return self.dice.choice([self.operand(), f"({self.operand()} {self.dice.choice('+^&|*')} {self.operand()})"])

    def store(self, depth: int) -> None:
        self.count += 1
        self.add(depth, f"Out[{self.count}] = {self.operand()};", f"notes.append(({self.count}, dict(m)))")

    def block(self, depth: int, most: int, *, is_in_loop: bool) -> None:
        for _ in range(self.dice.randint(1, most)):
            self.statement(depth, is_in_loop=is_in_loop)

    def statement(self, depth: int, *, is_in_loop: bool) -> None:
        kinds = ["assign"] * 4 + ["store"] * 2 + ["call", "swap"] + ["if", "if", "loop"] * (depth < 3)
        target, value = self.dice.choice(list(SCALARS)), self.expression()
        match self.dice.choice(kinds + ["break"] * is_in_loop):
            case "assign":
                self.add(depth, f"{target} = {value};", f"{target} = {value} & MASK")
            case "store":
                self.store(depth)
            case "call":
                python = f"by = {value} & MASK\n{target} = ({target} + by if by & 1 else {target} ^ 5) & MASK"
                self.add(depth, f"bump({target}, {value});", python)
            case "swap":
                self.add(depth, "v = v.yx + 1;", "v.x, v.y = v.y + 1 & MASK, v.x + 1 & MASK")
            case "break":
                self.add(depth, f"if ({value} & 2) break;", f"if {value} & 2: break")
            case "if":
                self.add(depth, f"if ({value} & 1) {{", f"if {value} & 1:")
                self.block(depth + 1, 3, is_in_loop=is_in_loop)
                if self.dice.random() < 0.5:
                    self.add(depth, "} else {", "else:")
                    self.block(depth + 1, 3, is_in_loop=is_in_loop)
                self.add(depth, "}", "")
            case _:
                hint, count = self.dice.choice([("[unroll]", "2"), ("", "3"), ("[loop]", "2"), ("", "(In[2] & 3)")])
                header = f"{hint} for (uint i{depth} = 0; i{depth} < {count}; i{depth}++) {{"
                self.add(depth, header, f"for _ in range({count}):")
                self.block(depth + 1, 3, is_in_loop=True)
                self.add(depth, "}", "")

    def expected(self, inputs: list[int]) -> list[tuple[int, dict[str, int]]]:
        notes: list[tuple[int, dict[str, int]]] = []
        exec(self.python, {"In": inputs, "MASK": MASK, "notes": notes})  # noqa: S102 - it is the text made above
        return notes


def signed(value: int) -> int:
    return value - (value >> 31 << 32)


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "shl": operator.lshift,
    "lshr": operator.rshift,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "eq": operator.eq,
    "ne": operator.ne,
    "ult": operator.lt,
    "ule": operator.le,
    "ugt": operator.gt,
    "uge": operator.ge,
    "slt": lambda x, y: signed(x) < signed(y),
    "sgt": lambda x, y: signed(x) > signed(y),
}


class Debugger:
    """Runs the few instructions that these programs become, and follows the records of `main`."""

    def __init__(self, listing: str, inputs: list[int]) -> None:
        body = listing[listing.index("define void @main") :].partition("\n}")[0]
        pieces = re.split(r"\n; <label>:(\d+).*", body.partition("\n")[2])
        labels = ["%0", *(f"%{number}" for number in pieces[1::2])]
        self.blocks = {label: text.strip().splitlines() for label, text in zip(labels, pieces[::2], strict=True)}
        self.inputs = inputs
        self.registers: dict[str, int] = {}
        self.state: State = {}
        self.notes: list[tuple[int, State]] = []

    def value(self, operand: str) -> int:
        word = operand.split()[-1]
        named = {"true": 1, "false": 0, "undef": 0}
        return self.registers[word] if word[0] == "%" else named[word] if word in named else int(word) & MASK

    def run(self) -> list[tuple[int, State]]:
        previous, block = "", "%0"
        while block:
            edges = (re.match(rf"\s*(%\d+) = phi .*\[ (\S+), {previous} \]", line) for line in self.blocks[block])
            self.registers.update({edge[1]: self.value(edge[2]) for edge in edges if edge})
            following = [self.step(line) for line in self.blocks[block] if " = phi " not in line]
            previous, block = block, following[-1]
        return self.notes

    def step(self, line: str) -> str:
        """Gives the next block, after a branch."""
        result, _, code = line.partition(", !")[0].strip().rpartition(" = ")
        words, operands = code.replace(",", "").split(), code.rstrip(")").split(", ")
        if "@llvm.dbg.value" in line:
            self.follow_record(line)
        elif words[0] == "br":
            return words[2] if words[1] == "label" else words[4 if self.value(words[2]) else 6]
        elif "bufferStore" in code:
            self.notes.append((self.value(operands[2]), dict(self.state)))
        elif words[0] != "ret" and "createHandle" not in code:
            self.registers[result] = int(self.compute(words, operands)) & MASK
        return ""

    def compute(self, words: list[str], operands: list[str]) -> int:
        match words[0]:
            case "call":
                return self.inputs[self.value(operands[2])]
            case "extractvalue":
                return self.value(operands[0])
            case "zext":
                return self.value(words[2])
            case "select":
                return self.value(operands[1 if self.value(operands[0]) else 2])
            case name:
                return OPERATIONS[words[1] if name == "icmp" else name](*map(self.value, operands))

    def follow_record(self, line: str) -> None:
        found = re.search(r'\(metadata (.*?),.* var:"(\w+)" !DIExpression\((?:\w+, (\d+), (\d+))?\) func:"main"', line)
        if not found:
            return
        operand, name, start, size = found[1], found[2], int(found[3] or 0), int(found[4] or 96)
        for offset in range(start, start + size, 32):
            self.state[name, offset] = None if operand[0] == "!" else self.value(operand)


def check(cli: str, seed: int) -> tuple[int, int, str]:
    """How many values are known, how many are asked for, and the first that is wrong."""
    program = Program(seed)
    command = [cli, "compile", "-", "-T", "cs_6_0", "-g", f"-O{(0, 1, 2, 3, 3, 3)[seed % 6]}", "-o", "-"]
    done = subprocess.run(command, input=program.hlsl.encode(), capture_output=True, check=True)
    listing = dxc.disassemble(done.stdout)
    known = asked = 0
    for _ in range(8):
        inputs = [program.dice.randrange(16) for _ in range(INPUTS)]
        shown = Debugger(listing, inputs).run()
        for (store, wanted), (index, state) in zip(program.expected(inputs), shown, strict=True):
            for scalar, key in SCALARS.items():
                asked += 1
                known += state.get(key) is not None
                if store != index or state.get(key) not in (None, wanted[scalar]):
                    fault = f"with {inputs}, {scalar} at Out[{store}] is {wanted[scalar]}, not {state.get(key)}"
                    return known, asked, f"seed {seed}: {fault}"
    return known, asked, ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cli", default="target/release/dxil-prep")
    parser.add_argument("--count", type=int, default=1000, help="how many programs")
    parser.add_argument("--show", type=int, metavar="SEED", help="only print this program")
    options = parser.parse_args()
    if options.show is not None:
        print(Program(options.show).hlsl)
        return 0

    known, asked, faults = zip(*(check(options.cli, seed) for seed in range(options.count)), strict=True)
    share = sum(known) / sum(asked)
    summary = f"{faults.count('')} of {len(faults)} programs show no wrong value; {share:.0%} of the values are known"
    print(*filter(None, faults), summary, sep="\n")
    return 1 if any(faults) or share < LEAST_KNOWN else 0


if __name__ == "__main__":
    sys.exit(main())
