"""The optional chunks Objects and Keys."""

from dataclasses import dataclass, field

from wire import require


@dataclass
class Likeness:
    key: str
    cluster: str
    class_: int = 0
    name: int = 0
    kin: int = 0
    kin_positions: int = 0
    earlier_twins: int = 0
    looks: int = 0
    position: int = 0


@dataclass
class Objects:
    rest: int
    digest: int
    of_batches: list[int]
    of_receipts: list[int]
    of_aliases: list[int]
    check: int | None = None
    likenesses: dict[tuple[int, int], list[Likeness]] = field(default_factory=dict)


@dataclass
class Keys:
    objects: list[int] | None
    rules: dict[str, str | None] = field(default_factory=dict)
    doubts: list[tuple] = field(default_factory=list)


def read_objects(reader):
    with reader.block() as block:
        rest, digest = block.u32(), block.u32()
        chunk = Objects(rest, digest, *([block.u32() for _ in block.count()] for _ in range(3)))
        chunk.check = block.u32() if chunk.of_batches else None
        for _ in block.count():
            release = block.u64(), block.u32()
            chunk.likenesses[release] = _likenesses(block)
    return chunk


def _likenesses(block):
    group, key = [], ""
    for _ in block.count():
        key = block.follower(key)
        group.append(Likeness(key, block.follower(key)))
    for each in group:
        each.class_, each.name, each.kin = block.unsigned(2), block.unsigned(2), block.varint(32)
        if each.kin > 1:
            each.kin_positions, each.earlier_twins = block.u32(), block.varint(32)
    for each in group:
        each.looks = block.unsigned(2)
    for each in group:
        each.position = block.u32()
    return group


def read_keys(reader):
    with reader.block() as block:
        chunk, old = Keys([block.u32() for _ in range(4)] if block.boolean() else None), ""
        for _ in block.count():
            old = block.follower(old)
            require(old not in chunk.rules, "a key has two rules")
            chunk.rules[old] = block.follower(old) if block.boolean() else None
        for _ in block.count():
            chunk.doubts.append((*(block.optional_name() for _ in range(3)), block.text()))
    return chunk
