"""Variables, and accesses that stay inside them: by member, by byte offset, and in bulk."""

from dataclasses import replace

from .builder import Builder, Value
from .types import I1, I8, I32, I64, Array, Float, Int, Pointer, Struct, Type, Vector, alignment, constant, members, size


def plain_scalar(b: Builder, grain: int) -> Int | Float:
    fitting = [ty for ty in b.module.scalars if ty.bits in (8, 16, 32, 64) and ty.bits >= 8 * grain]
    return b.random.choice(fitting or [I32])


def new_global(b: Builder, ty: Pointer, initializer: str) -> Value:
    name, kind = b.module.name(f"@{b.module.prefix}.g"), "global" if ty.is_writable else "constant"
    space = f"addrspace({ty.space}) " if ty.space else ""
    b.module.definitions.append(f"{name} = internal {space}{kind} {ty.pointee} {initializer}, align 64")
    return Value(ty, name)


def has_padding(ty: Type) -> bool:
    return bool(members(ty)) and (sum(map(size, members(ty))) < size(ty) or any(map(has_padding, members(ty))))


def variable(b: Builder) -> Value:
    """A local, a static, a constant, groupshared memory or a structured buffer's element, all of it set."""
    features = b.module.features
    kind = b.random.choice(["local", "local", *sorted(features & {"static", "constant", "groupshared", "buffer"})])
    if kind == "buffer" and b.module.buffer_element is None:
        b.module.buffer_element = b.module.some_aggregate(lambda: plain_scalar(b, 4))
        # As in DXC, a copy or fill leaves a buffer's padding alone, so a program may not count on those bytes.
        is_plain = not has_padding(b.module.buffer_element)
        return b.call(Pointer(b.module.buffer_element, is_plain=is_plain, grain=4), "element")
    is_plain = "punning" in features and b.chance(0.7)
    leaf = (lambda: plain_scalar(b, 1)) if is_plain else b.module.some_type
    pointee = leaf() if b.chance(0.2) else b.module.some_aggregate(leaf)
    twin = some_pointer(b, is_plain=is_plain) if b.chance(0.4) else None
    if twin and not isinstance(twin.ty.pointee, Pointer):
        pointee = twin.ty.pointee
    ty = Pointer(pointee, space=3 if kind == "groupshared" else 0, is_plain=is_plain)
    if kind == "constant":
        ty = replace(ty, is_writable=False, is_plain=is_plain and not has_padding(pointee))
        return new_global(b, ty, constant(b.random, pointee))
    if kind == "static" and not (is_plain and has_padding(pointee)):
        pointer = new_global(b, ty, first := constant(b.random, pointee))
        b.module.resets.append(f"  store {pointee} {first}, {pointer}")
        return pointer
    if kind in ("static", "groupshared"):
        b.module.uses_groupshared |= kind == "groupshared"
        return initialized(b, new_global(b, ty, "undef" if ty.space else "zeroinitializer"))
    return local(b, ty)


def local(b: Builder, ty: Pointer) -> Value:
    pointer = Value(ty, b.module.name("%m"))
    b.allocas.append(f"  {pointer.name} = alloca {ty.pointee}, align 64")
    return initialized(b, pointer)


def initialized(b: Builder, pointer: Value) -> Value:
    pointee = pointer.ty.pointee
    if pointer.ty.is_plain and (has_padding(pointee) or b.chance(0.4)):
        bulk(b, "memset", pointer, b.get(I8), b.number(I32, size(pointee)))
    else:
        store(b, pointer, b.get(pointee) if b.chance(0.5) else Value(pointee, constant(b.random, pointee)))
    return pointer


def store(b: Builder, pointer: Value, value: Value, align: str = "") -> None:
    """Member by member where a store of the whole would leave padding undefined, or a NaN to be seen."""
    if isinstance(value.ty, Array | Struct) and pointer.ty.is_plain and ("%" in value.name or has_padding(value.ty)):
        for index, member in enumerate(members(value.ty)):
            ty = replace(pointer.ty, pointee=member)
            store(b, b.make(ty, f"getelementptr {value.ty}, {pointer}, i32 0, i32 {index}"), b.member(value, index))
    else:
        b.do(f"store {b.without_nan(value) if pointer.ty.is_plain else value}, {pointer}{align}")


def bulk(b: Builder, name: str, target: Value, source: Value, length: Value) -> None:
    overloads = [target.ty, length.ty] if name == "memset" else [target.ty, source.ty, length.ty]
    b.intrinsic("void", name, overloads, target, source, length, b.number(I1, 0))


def some_pointer(b: Builder, *, to_write: bool = False, is_plain: bool = False) -> Value | None:
    return b.existing(lambda ty: isinstance(ty, Pointer) and ty.is_writable >= to_write and ty.is_plain >= is_plain)


def descend(b: Builder, pointer: Value, stop: float) -> Value:
    """A pointer to a member, at some depth."""
    ty, indices = pointer.ty.pointee, ["i32 0"]
    while isinstance(ty, Array | Struct) and not b.chance(stop):
        field = b.random.randrange(len(members(ty)))
        indices.append(f"i32 {field}" if isinstance(ty, Struct) else str(b.index(ty.count)))
        ty = members(ty)[field]
    if len(indices) == 1:
        return pointer
    flags = b.random.choice(("", "inbounds "))
    address = f"getelementptr {flags}{pointer.ty.pointee}, {pointer}, {', '.join(indices)}"
    return b.make(replace(pointer.ty, pointee=ty), address)


def member_pointer(b: Builder) -> Value | None:
    return (pointer := some_pointer(b)) and descend(b, pointer, 0.3)


def member_access(b: Builder) -> Value | None:
    to_write = b.chance(0.5)
    pointer = descend(b, some_pointer(b, to_write=to_write) or variable(b), 0.1)
    if to_write and pointer.ty.is_writable:
        return store(b, pointer, b.get(pointer.ty.pointee))
    return b.make(pointer.ty.pointee, f"load {pointer.ty.pointee}, {pointer}")


def at_offset(b: Builder, pointer: Value, length: int, step: int) -> Value:
    """A pointer with `length` bytes after it, some multiple of `step` bytes on."""
    index = b.index((size(pointer.ty.pointee) - length) // step + 1)
    match b.random.randrange(3):
        case 0:
            return b.make(pointer.ty, f"getelementptr inbounds [{step} x i8], {pointer}, {index}")
        case 1:
            # Past the place, and back.
            beyond = b.make(pointer.ty, f"getelementptr i8, {pointer}, i32 {length}")
            back = b.binary("sub", b.binary("mul", index, step), length)
            return b.make(pointer.ty, f"getelementptr i8, {beyond}, {back}")
    return b.make(pointer.ty, f"getelementptr inbounds i8, {pointer}, {b.binary('mul', index, step)}")


def punned_access(b: Builder) -> Value | None:
    to_write = b.chance(0.5)
    if not (pointer := some_pointer(b, to_write=to_write, is_plain=True)):
        return None
    ty: Type = plain_scalar(b, pointer.ty.grain)
    if "vectors" in b.module.features and b.chance(0.3):
        ty = Vector(ty, b.random.randint(2, 4))
    if size(ty) > size(pointer.ty.pointee):
        return None
    step = pointer.ty.grain if b.chance(0.15) else alignment(ty)
    address, align = at_offset(b, pointer, size(ty), step), f", align {min(step, alignment(pointer.ty.pointee))}"
    return store(b, address, b.get(ty), align) if to_write else b.make(ty, f"load {ty}, {address}{align}")


def bulk_access(b: Builder) -> None:
    target, source = some_pointer(b, to_write=True, is_plain=True), some_pointer(b, is_plain=True)
    if not target or not source:
        return
    grain = max(target.ty.grain, source.ty.grain, b.random.choice((1, 2, 4, 4)))
    most = min(size(target.ty.pointee), size(source.ty.pointee)) // grain
    if most == 0:
        return
    length = grain * b.random.randint(1, most)
    count = b.binary("mul", b.index(length // grain + 1), grain) if b.chance(0.15) else b.number(I32, length)
    to = at_offset(b, target, length, grain)
    if b.chance(0.3):
        return bulk(b, "memset", to, b.get(I8), count)
    are_apart = target != source and all(pointer.name.startswith(("%m", "@")) for pointer in (target, source))
    return bulk(b, "memcpy" if are_apart else "memmove", to, at_offset(b, source, length, grain), count)


def atomic(b: Builder) -> Value | None:
    pointer = b.existing(lambda ty: isinstance(ty, Pointer) and ty.space == 3)
    if not pointer or (ty := (pointer := descend(b, pointer, 0)).ty.pointee) not in (I32, I64):
        return None
    if b.chance(0.3):
        expected = b.make(ty, f"load {ty}, {pointer}") if b.chance(0.5) else b.get(ty)
        return b.make(Struct((ty, I1)), f"cmpxchg {pointer}, {expected}, {b.get(ty)} seq_cst seq_cst")
    op = b.random.choice("xchg add sub and or xor max min umax umin".split())
    return b.make(ty, f"atomicrmw {op} {pointer}, {b.get(ty)} seq_cst")


def pointer_cell(b: Builder) -> Value | None:
    """A local that holds a pointer, as in unoptimized code."""
    if not (held := some_pointer(b)):
        return None
    cell = Value(Pointer(held.ty), b.module.name("%m"))
    b.allocas.append(f"  {cell.name} = alloca {held.ty}")
    b.do(f"store {held}, {cell}")
    return cell


def pointer_comparison(b: Builder) -> Value | None:
    if not (pointer := some_pointer(b, is_plain=True)):
        return None
    first, second = (at_offset(b, pointer, pointer.ty.grain, pointer.ty.grain) for _ in range(2))
    return b.binary("icmp " + b.random.choice(("eq", "ne", "ult", "uge")), first, second)


def walk(b: Builder) -> None:
    """A loop whose only counter is a pointer. It moves each element of an array one place on."""
    array = b.existing(lambda ty: isinstance(ty, Pointer) and ty.is_writable and isinstance(ty.pointee, Array))
    if not array or isinstance(element := array.ty.pointee.element, Array | Struct):
        return
    ty, before, label = replace(array.ty, pointee=element), b.block, b.module.name("b")
    end, first = b.make(ty, f"getelementptr inbounds {array.ty.pointee}, {array}, i32 1"), b.get(element)
    following, loaded = Value(ty, b.module.name("%v")), Value(element, b.module.name("%v"))
    b.do(f"br label %{label}")
    b.start(label)
    at = b.make(ty, f"phi {ty} [ {array.name}, %{before} ], [ {following.name}, %{label} ]")
    previous = b.make(element, f"phi {element} [ {first.name}, %{before} ], [ {loaded.name}, %{label} ]")
    b.do(f"{loaded.name} = load {element}, {at}")
    store(b, at, previous)
    b.do(f"{following.name} = getelementptr inbounds {element}, {at}, i32 1")
    b.do(f"br {b.binary('icmp eq', following, end)}, label %{label}.end, label %{label}")
    b.start(f"{label}.end")
