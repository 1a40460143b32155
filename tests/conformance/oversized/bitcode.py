"""Bitcode that holds millions of records in a few megabytes."""

# By a block's id: the type of its constants, or the number of a function's basic blocks.
OPENING_RECORDS = {11: [1, 2], 12: [1, 1]}


def bitcode(records: list[list[int]], repeated: list[int], times: int, inner: int | None = None) -> bytes:
    """A module of `void`, `void ()`, `i32` and `records`.

    Then comes `repeated`, at four bits a time, in the block `inner` if any.
    """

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
        return (
            aligned(before + fixed(1, width) + variable(number, 8) + variable(4, 4))
            + fixed(len(contents) // 32, 32)
            + contents
        )

    literals = fixed(2) + variable(len(repeated), 5) + "".join("1" + variable(number, 8) for number in repeated)
    types = record([2]) + record([21, 0, 0]) + record([7, 32])
    head = block(record([1, 1]), 17, types) + "".join(map(record, records))
    tail = literals + fixed(4) * times
    if inner in OPENING_RECORDS:
        tail = record(OPENING_RECORDS[inner]) + tail
    module = head + tail if inner is None else block(head, inner, tail)
    bits = block(fixed(0xDEC04342, 32), 8, module, 2)
    return int(bits[::-1], 2).to_bytes(len(bits) // 8, "little")
