"""A store's pages, blobs and indexes, from docs/format-store.md."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from seal import PAGE, SEALED_BIT, opened
from wire import NeedsNewer, Reader, require, require_rising

ID_BYTES = 20
PAGES, NUMBERS, BRANCH = range(3)


@dataclass(frozen=True)
class Child:
    id: bytes
    size: int
    has_children: bool


@dataclass
class Page:
    children: list[Child]
    payload: bytes
    size: int


def page_id(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:ID_BYTES]


class Pages:
    def __init__(self, by_id: Mapping[bytes, bytes], key: bytes | None = None) -> None:
        self.by_id = by_id
        self.key = key

    def page(self, wanted: bytes) -> Page:
        require(wanted in self.by_id, "the store lacks a page")
        data = self.by_id[wanted]
        require(page_id(data) == wanted, "a page has another id")
        with Reader(data) as reader:
            if (version := reader.u8()) not in (1, 1 | SEALED_BIT):
                raise NeedsNewer(f"a page of version {version}")
            listed = [(reader.take(ID_BYTES), reader.varint()) for _ in reader.count()]
            children = [Child(child, number >> 1, bool(number & 1)) for child, number in listed]
            beside, block = data[: reader.position], reader.rest()
        if version & SEALED_BIT:
            require(self.key, "a page is sealed")
            block = opened(self.key, PAGE, beside, block)
        with Reader(block) as reader:
            return Page(children, reader.block().rest(), len(data) + sum(child.size for child in children))

    def child(self, child: Child) -> Page:
        page = self.page(child.id)
        require(
            (page.size, bool(page.children)) == (child.size, child.has_children), "a child is not as listed"
        )
        return page

    def blob(self, child: Child, depth: int = 0) -> bytes:
        page = self.child(child)
        require(depth <= 16 and not (page.children and page.payload), "a blob is misshapen")
        return page.payload + b"".join(self.blob(each, depth + 1) for each in page.children)

    def index(self, child: Child, leaves: int) -> Iterator[tuple[int, Child | int]]:
        """Gives each key with its page or number. `leaves` is PAGES or NUMBERS."""
        page = self.child(child)
        kind, shift, prefixes, numbers = _node(page.payload)
        require(kind in (leaves, BRANCH), "an index has the wrong kind of leaf")
        require(
            len(page.children) == len(prefixes) - len(numbers), "a node's children do not fit its entries"
        )
        if kind != BRANCH:
            yield from zip(prefixes, numbers or page.children, strict=True)
            return
        require(
            len(prefixes) >= 2 and prefixes[0] >> 5 == prefixes[-1] >> 5, "a branch does not divide its keys"
        )
        for prefix, node in zip(prefixes, page.children, strict=True):
            for key, value in self.index(node, leaves):
                require(key >> shift == prefix, "a key lies under another's branch")
                yield key, value


def _node(payload: bytes) -> tuple[int, int, list[int], list[int]]:
    prefixes: list[int] = []
    numbers = []
    with Reader(payload) as reader:
        kind = reader.u8()
        shift = reader.u8() if kind == BRANCH else 0
        for _ in reader.count():
            prefixes.append(reader.varint() + (prefixes[-1] if prefixes else 0))
            if kind == NUMBERS:
                numbers.append(reader.u64())
    require(shift % 5 == 0 and shift <= 60, "a branch has no such shift")
    require(prefixes and prefixes[-1] << shift < 2**64, "a node is empty, or a key is too high")
    require_rising(prefixes, "the keys of a node")
    return kind, shift, prefixes, numbers
