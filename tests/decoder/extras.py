"""The optional chunks Receipts and Aliases."""

from dataclasses import dataclass, field

from wire import require


@dataclass
class Receipt:
    of_single_entities: bool
    position: int
    release: int
    digest: int | None
    slots: dict[int, frozenset[int]] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)


@dataclass
class Receipts:
    unloaded_digest: int
    parts_with_copies: list[int]
    receipts: list[Receipt]


def read_receipts(reader):
    with reader.block() as block:
        chunk = Receipts(block.u64(), [block.u64() for _ in block.count()], [])
        key = ""
        for _ in block.count():
            flags, position, release = block.flags(1 | 2), block.varint(), block.u64()
            receipt = Receipt(bool(flags & 2), position, release, block.u64() if flags & 1 else None)
            receipt.slots = {block.varint(): block.mask() for _ in block.count()}
            require(all(number < 2**24 for number in receipt.slots), "an entity chunk's number is too high")
            for _ in block.count():
                key = block.follower(key)
                receipt.keys.append(key)
            chunk.receipts.append(receipt)
    return chunk


def read_aliases(reader):
    """Gives a map from each release and id to the original release and id."""
    with reader.block() as block:
        return {(block.u64(), block.u64()): (block.u64(), block.u64()) for _ in block.count()}
