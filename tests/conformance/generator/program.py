"""Control flow, functions and whole programs.

A program calls three functions that its host defines: `i32 @input(i32 word)`, `void @output(i32 word, i32 value)`
and `ptr @element()`, which points at zeros.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from . import expressions, memory
from .builder import Builder, Module, Value
from .types import I32, Float, Int, Pointer, Type

FEATURES = """vectors floats intrinsics aggregates memory punning static constant groupshared buffer pointers
              branches switches loops gotos calls""".split()

# What makes a value or has an effect, how often, and the features that it needs.
STATEMENTS: list[tuple[Callable[[Builder], Value | None], int, set[str]]] = [
    (expressions.integer, 8, set()),
    (expressions.flagged, 1, set()),
    (expressions.unseen_poison, 1, set()),
    (expressions.comparison, 2, set()),
    (expressions.selection, 2, set()),
    (expressions.conversion, 3, set()),
    (expressions.bitcast, 2, set()),
    (expressions.floating, 4, {"floats"}),
    (expressions.integer_intrinsic, 5, {"intrinsics"}),
    (expressions.float_intrinsic, 2, {"intrinsics", "floats"}),
    (expressions.lanes, 4, {"vectors"}),
    (expressions.aggregate, 3, {"aggregates"}),
    (memory.variable, 3, {"memory"}),
    (memory.member_access, 8, {"memory"}),
    (memory.member_pointer, 2, {"memory", "pointers"}),
    (memory.punned_access, 7, {"memory", "punning"}),
    (memory.bulk_access, 3, {"memory", "punning"}),
    (memory.atomic, 2, {"memory", "groupshared"}),
    (memory.pointer_cell, 1, {"memory", "pointers"}),
    (memory.pointer_comparison, 1, {"memory", "pointers"}),
    (memory.walk, 1, {"memory", "pointers", "loops"}),
]


class Join:
    """A block with a phi for each of `types`."""

    def __init__(self, b: Builder, types: list[Type]) -> None:
        self.b, self.label = b, b.module.name("b")
        self.values = [Value(ty, b.module.name("%v")) for ty in types]
        self.phis = [[f"  {value.name} = phi {value.ty} "] for value in self.values]

    def edge(self, *given: Value, times: int = 1) -> str:
        """Adds an edge from the current block, with `given` for the first phis. Gives the branch's operand."""
        for index, (phi, value) in enumerate(zip(self.phis, self.values)):
            incoming = given[index] if index < len(given) else self.b.get(value.ty)
            phi += [f"[ {incoming.name}, %{self.b.block} ]"] * times
        return f"label %{self.label}"

    def start(self) -> None:
        self.b.start(self.label)
        self.b.lines += self.phis
        self.b.values += self.values


def carried(b: Builder) -> list[Type]:
    found = (b.existing(b.module.may_merge) for _ in range(b.random.randint(0, 3)))
    return [value.ty if value else b.module.some_type() for value in found]


def statements(b: Builder, budget: int, depth: int) -> None:
    features, first = b.module.features, len(b.values)
    table = [(make, weight) for make, weight, needs in STATEMENTS if needs <= features]
    regions = [region for feature, region in REGIONS.items() if feature in features]
    while budget > 0:
        if regions and depth < 3 and budget > 2 and b.chance(0.2):
            share = b.random.randint(2, budget)
            b.random.choice(regions)(b, share, depth + 1)
            budget -= share
            continue
        if b.exits and "gotos" in features and b.chance(0.1):
            rest = Join(b, [])
            b.do(f"br {expressions.condition(b)}, {b.random.choice(b.exits)()}, {rest.edge()}")
            rest.start()
        make = b.random.choices(*zip(*table))[0]
        value = call(b) if b.module.functions and b.chance(0.15) else make(b)
        if value and value not in b.values and value.name[0] in "%@":
            b.values.append(value)
        budget -= 1
    b.observe_unused(first)


def branch(b: Builder, budget: int, depth: int) -> None:
    end = Join(b, carried(b))
    arms = [Join(b, []) for _ in range(b.random.randint(1, 2))]
    b.do(f"br {expressions.condition(b)}, {arms[0].edge()}, {(arms + [end])[1].edge()}")
    for arm in arms:
        with b.scope(end.edge):
            arm.start()
            statements(b, budget // 2, depth)
            b.do(f"br {end.edge()}")
    end.start()


def switch(b: Builder, budget: int, depth: int) -> None:
    """Cases share blocks and fall through. One that covers every value has an unreachable default."""
    ty = b.random.choice([ty for ty in b.module.scalars if isinstance(ty, Int) and ty.bits > 3] or [I32])
    count, base = b.random.randint(2, 7), b.random.choice((0, 0, -2))
    value = b.binary("add", b.binary("urem", b.get(ty), count), base)
    end, is_covered = Join(b, carried(b)), b.chance(0.25)
    joins = [Join(b, carried(b)[:1]) for _ in range(b.random.randint(1, min(count, 4)))]
    targets = joins + b.random.choices([*joins, end], k=count - len(joins))
    b.random.shuffle(targets)
    edges = {join: join.edge(times=targets.count(join)) for join in dict.fromkeys(targets)}
    never = Join(b, [])
    default = never.edge() if is_covered else edges[targets.pop()]
    cases = " ".join(f"{b.number(ty, base + index)}, {edges[target]}" for index, target in enumerate(targets))
    b.do(f"switch {value}, {default} [ {cases} ]")
    if is_covered:
        never.start()
        b.do("unreachable")
    for join, following in zip(joins, [*joins[1:], end]):
        with b.scope(end.edge):
            join.start()
            statements(b, budget // len(joins), depth)
            b.do(f"br {(following if b.chance(0.3) else end).edge()}")
    end.start()


def loop(b: Builder, budget: int, depth: int) -> None:
    """What its first half makes may be used after it; between the halves it may break or continue."""
    trips = b.index(5)
    header, end, rest = Join(b, [trips.ty, *carried(b)]), Join(b, carried(b)), Join(b, [])
    b.do(f"br {header.edge(b.number(trips.ty, 0))}")
    header.start()
    following = b.binary("add nuw", header.values[0], 1)
    goes_on = b.binary("icmp ule", following, trips)
    statements(b, budget // 2, depth)
    with b.scope(end.edge):
        if b.chance(0.6):
            is_break, condition = b.chance(0.6), expressions.condition(b)
            condition = condition if is_break else b.binary("and", condition, goes_on)
            b.do(f"br {condition}, {end.edge() if is_break else header.edge(following)}, {rest.edge()}")
            rest.start()
        statements(b, budget // 2, depth)
        b.do(f"br {goes_on}, {header.edge(following)}, {end.edge()}")
    end.start()


def gotos(b: Builder, budget: int, depth: int) -> None:
    """Blocks that jump to one another at random until their fuel runs out: most often irreducible."""
    types = [I32, *carried(b)]
    blocks, end = [Join(b, types) for _ in range(b.random.randint(2, 4))], Join(b, types)
    fuel = b.number(I32, b.random.randint(2, 7))
    b.do(f"br {expressions.condition(b)}, {blocks[0].edge(fuel)}, {blocks[1].edge(fuel)}")
    for index, block in enumerate(blocks):
        with b.scope():
            block.start()
            statements(b, budget // len(blocks), depth)
            fuel, onward = b.binary("sub", block.values[0], 1), Join(b, [])
            b.do(f"br {b.binary('icmp eq', fuel, 0)}, {end.edge(fuel)}, {onward.edge()}")
            onward.start()
            following = blocks[(index + 1) % len(blocks)]
            other = b.random.choice([join for join in [*blocks, end] if join is not following])
            b.do(f"br {expressions.condition(b)}, {following.edge(fuel)}, {other.edge(fuel)}")
    end.start()


REGIONS = {"branches": branch, "switches": switch, "loops": loop, "gotos": gotos}


def call(b: Builder) -> Value | None:
    name, result, parameters = b.random.choice(b.module.functions)
    arguments = []
    for ty in parameters:
        if isinstance(ty, Pointer) and not b.existing(lambda other, ty=ty: other == ty):
            b.values.append(memory.local(b, ty))
        arguments.append(b.get(ty))
    return b.call(result, name, *arguments)


def helper(module: Module, budget: int) -> None:
    def some_type() -> Type:
        is_aggregate = "aggregates" in module.features and module.random.random() < 0.2
        return module.some_aggregate(module.some_type) if is_aggregate else module.some_type()

    name, result = module.name(f"{module.prefix}.f"), some_type()
    types = [some_type() for _ in range(module.random.randint(0, 3))]
    types += [Pointer(some_type()) for _ in range(module.random.randint(0, 2)) if "memory" in module.features]
    parameters = [Value(ty, module.name("%a")) for ty in types]
    b = Builder(module, parameters)
    statements(b, budget // 2, 1)
    if b.chance(0.5):
        early, rest = Join(b, []), Join(b, [])
        b.do(f"br {expressions.condition(b)}, {early.edge()}, {rest.edge()}")
        with b.scope():
            early.start()
            b.do(f"ret {b.get(result)}")
        rest.start()
    statements(b, budget // 2, 1)
    b.do(f"ret {b.get(result)}")
    module.definitions.append(f"define internal {result} @{name}({', '.join(map(str, parameters))}) {{\n{b.text()}\n}}")
    module.functions.append((name, result, types))


@dataclass
class Program:
    entry: str
    definitions: str
    # Of the intrinsics that it calls.
    declarations: list[str]
    # What `@element` points at.
    buffer_element: Type
    uses_groupshared: bool


def generate(seed: int, has_floats: bool = True) -> Program:
    random = Random(seed)
    features = {feature for feature in FEATURES if random.random() < 0.6}
    if not has_floats:
        features.discard("floats")
    widths = [random.choice((1, 8, 16, 32, 32, 64, random.randint(2, 63))) for _ in range(random.randint(1, 4))]
    floats = [Float(random.choice((16, 32, 32, 64))) for _ in range(random.randint(1, 2)) if "floats" in features]
    module = Module(random, f"p{seed}", [*map(Int, widths), *floats], features)
    budget = random.choice((3, 6, 12, 25, 50))
    for _ in range(random.randint(1, 2) if "calls" in features else 0):
        helper(module, budget // 4)
    b = Builder(module, [])
    statements(b, budget, 0)
    b.observe(b.get(random.choice(module.scalars)))
    b.lines += module.resets
    b.do("ret void")
    module.definitions.append(f"define void @{module.prefix}() {{\n{b.text()}\n}}")
    definitions, element = "\n".join(module.definitions), module.buffer_element or I32
    return Program(module.prefix, definitions, list(module.declarations), element, module.uses_groupshared)
