"""The building blocks of docs/format.md, and the two ways in which a file is refused."""

import enum
import itertools
import struct
from dataclasses import dataclass

import zstandard

U32 = 2**32 - 1
U64 = 2**64 - 1
DENSE, SPARSE, GENERATED = range(3)
KEEPS = ("edits", "squares")
RESERVED_TILE = 0xF71E7A17


class Damaged(Exception):
    """The file breaks a rule of the format."""


class NeedsNewer(Exception):
    """The file is sound, but it needs a newer tilevault."""


def require(holds, complaint):
    if not holds:
        raise Damaged(complaint)


def require_rising(values, what):
    require(all(a < b for a, b in itertools.pairwise(values)), f"{what} do not rise")


def unzigzag(n):
    return (n >> 1) ^ -(n & 1)


def set_bits(n):
    return [i for i in range(n.bit_length()) if n >> i & 1]


class Fate(enum.Enum):
    CHANGED = 0
    NEW = 1
    REMOVED = 2

    @classmethod
    def of(cls, flags):
        require(flags & 3 != 3, "unknown fate")
        return cls(flags & 3)


@dataclass(frozen=True)
class Shape:
    """A layer's extent. A sparse layer has no width and height, and a generated one is a kind of sparse one."""

    width: int | None = None
    height: int | None = None
    empty_tile: int = 0
    keep: str | None = None  # Only a generated layer has this.

    @property
    def sparse(self):
        return self.width is None

    @property
    def columns(self):
        return range(-(2**31), 2**31) if self.sparse else range(self.width)

    @property
    def rows(self):
        return range(-(2**31), 2**31) if self.sparse else range(self.height)

    def holds(self, x, y):
        return x in self.columns and y in self.rows


@dataclass(frozen=True)
class Tileset:
    name: str
    first: int
    count: int
    columns: int


class Reader:
    """Takes building blocks from the front of some bytes. As a context, it refuses bytes left over."""

    def __init__(self, data):
        self.data = data
        self.position = 0

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        if error is None:
            require(self.left == 0, "bytes are left over")

    @property
    def left(self):
        return len(self.data) - self.position

    def take(self, count):
        require(count <= self.left, "bytes are missing")
        self.position += count
        return self.data[self.position - count : self.position]

    def rest(self):
        return self.take(self.left)

    def unsigned(self, size):
        return int.from_bytes(self.take(size), "little")

    def u8(self):
        return self.unsigned(1)

    def u32(self):
        return self.unsigned(4)

    def u64(self):
        return self.unsigned(8)

    def f64(self):
        return struct.unpack("<d", self.take(8))[0]

    def boolean(self):
        byte = self.u8()
        require(byte <= 1, "a boolean is neither 0 nor 1")
        return byte == 1

    def flags(self, listed):
        flags = self.u8()
        require(flags & ~listed == 0, "an unlisted flag is set")
        return flags

    def varint(self, bits=64):
        value = 0
        for shift in range(0, 64, 7):
            byte = self.u8()
            value |= (byte & 127) << shift
            if byte < 128:
                require(byte != 0 or shift == 0, "a varint is padded")
                require(value >> bits == 0, f"a number exceeds {bits} bits")
                return value
        raise Damaged("a varint does not end")

    def signed(self, bits=64):
        return unzigzag(self.varint(bits))

    def gap(self, before):
        """The next of some rising numbers. `before` is None for the first."""
        return self.varint() + (0 if before is None else before + 1)

    def blob(self):
        return self.take(self.varint())

    def text(self):
        return _text(self.blob())

    def name(self):
        return as_name(self.blob())

    def optional_name(self):
        raw = self.blob()
        return as_name(raw) if raw else None

    def follower(self, before):
        """`before` is empty for the first. The shared part may end inside a character."""
        start, shared = before.encode(), self.varint()
        require(shared <= len(start), "a follower shares more than there is")
        return as_name(start[:shared] + self.blob())

    def count(self):
        """One turn for each item of a list."""
        return range(self.varint())

    def mask(self):
        form = self.u8()
        if form < 32:
            return frozenset(self.take(form))
        if form == 32:
            return frozenset(set_bits(self.unsigned(32)))
        require(form == 33, "unknown form of mask")
        return frozenset(range(256))

    def block(self):
        size, compressed = divmod(self.varint(), 2)
        if not compressed:
            return Reader(self.take(size))
        # A stream, because the frame need not state its size.
        stream = zstandard.ZstdDecompressor().decompressobj()
        try:
            contents = stream.decompress(self.blob())
        except zstandard.ZstdError as error:
            raise Damaged(f"a block does not decompress: {error}") from error
        require(stream.eof and not stream.unused_data, "a block is not one whole frame")
        require(len(contents) == size, "a block has another size than it states")
        return Reader(contents)

    def shape(self, kind, chunk_version):
        require(kind < GENERATED or (kind == GENERATED and chunk_version >= 3), "a layer is of no known kind")
        if kind == GENERATED:
            return Shape(empty_tile=RESERVED_TILE, keep=KEEPS[self.boolean()])
        if kind == SPARSE:
            return Shape(empty_tile=self.varint(32))
        width, height = self.varint(), self.varint()
        require(max(width, height) <= 2**20 and width * height <= 2**28, "a layer is too large")
        return Shape(width, height)

    def tilesets(self):
        return [Tileset(self.name(), self.varint(32), self.varint(32), self.varint(32)) for _ in self.count()]


def _text(raw):
    require(0 not in raw, "a text has a zero byte")
    try:
        return raw.decode()
    except UnicodeDecodeError as error:
        raise Damaged("a text is not UTF-8") from error


def as_name(raw: bytes) -> str:
    # Python orders strings by code point, which is the order of their UTF-8 bytes.
    require(1 <= len(raw) <= 1024, "a name is empty or too long")
    return _text(raw)
