"""Splits a file into chunks, checks their checksums and order, and reads the Head."""

import enum
import zlib
from dataclasses import dataclass

from wire import NeedsNewer, Reader, require

MAGIC = b"TVLT"
FORMAT_VERSION = 1
KINDS = ("world", "floors", "clusters", "chunks", "entities", "ids", "events", "sections", "update")
LEVELS = ("none", "low", "high")


class ChunkType(enum.IntEnum):
    HEAD = 1
    SCOPE = 2
    WHOLE = 3
    SHIPPED = 4
    FLOORS = 5
    VARIABLES = 6
    SECTIONS = 7
    ENTITIES = 8
    EVENTS = 9
    TRACKING = 10
    RULES = 11
    ASIDE = 12
    RECEIPTS = 13
    ALIASES = 14
    OBJECTS = 15
    KEYS = 16
    MAPS = 17


OPTIONAL = (ChunkType.RECEIPTS, ChunkType.ALIASES, ChunkType.OBJECTS, ChunkType.KEYS, ChunkType.MAPS)
LATER_VERSIONS = {ChunkType.WHOLE: 3, ChunkType.FLOORS: 3, ChunkType.ENTITIES: 2, ChunkType.EVENTS: 2}


@dataclass
class Chunk:
    type: int
    required: bool
    version: int
    contents: bytes

    @property
    def known(self):
        versions = (1, LATER_VERSIONS.get(self.type))
        is_listed = self.type in list(ChunkType) and self.version in versions
        return is_listed and self.required != (self.type in OPTIONAL)


@dataclass
class Stamp:
    release: int
    rest: int


@dataclass
class Details:
    title: str
    time: int
    play_time_ms: int
    game_version: str
    values: list[tuple[str, str]]
    thumbnail: bytes


@dataclass
class Head:
    kind: str
    level: str
    following: int
    has_rules: bool
    stamp: Stamp | None
    details: Details | None


def read_file(data):
    """Gives the Head, and the chunks after it."""
    reader = Reader(data)
    require(reader.take(4) == MAGIC, "not a tilevault file")
    version = reader.u8()
    chunks = _checked_chunks(reader)
    # The first checksum covers the version, so it tells a newer file from a damaged one.
    first = next(chunks)
    if version > FORMAT_VERSION:
        raise NeedsNewer(f"format version {version}")
    require(version == FORMAT_VERSION, "format version 0")
    require(first.type == ChunkType.HEAD and first.required, "the first chunk is not Head")
    if not first.known:
        raise NeedsNewer(f"Head in version {first.version}")
    head = read_head(first.contents)
    require(head.following == reader.left, "the file has another length than its Head states")
    return head, list(chunks)


def read_nested(reader):
    chunks = []
    while reader.left:
        chunks.append(_chunk(reader))
    return chunks


def sift(chunks, allowed):
    """Gives the known chunks, which must be of the `allowed` types, and the unknown optional ones."""
    known = [chunk for chunk in chunks if chunk.known]
    unknown = [chunk for chunk in chunks if not chunk.known]
    for chunk in unknown:
        if chunk.required:
            raise NeedsNewer(f"chunk of type {chunk.type} in version {chunk.version}")
    before = 0
    for chunk in known:
        require(chunk.type in allowed, "a chunk does not belong here")
        if chunk.required:
            require(chunk.type > before or chunk.type == ChunkType.ASIDE, "chunks are out of order")
            before = chunk.type
    return known, unknown


def _chunk(reader):
    tag = reader.varint()
    return Chunk(tag >> 1, bool(tag & 1), reader.varint(32), reader.blob())


def _checked_chunks(reader):
    checksum, start = 0, 0
    while True:
        chunk = _chunk(reader)
        checksum = zlib.crc32(reader.data[start : reader.position], checksum)
        require(reader.u32() == checksum, "a checksum does not match")
        start = reader.position
        yield chunk
        if not reader.left:
            return


def read_head(contents):
    with Reader(contents) as reader:
        kind, level = reader.u8(), reader.u8()
        if kind >= len(KINDS) or level >= len(LEVELS):
            raise NeedsNewer(f"kind {kind} at level {level}")
        flags = reader.flags(1 | 2 | 4)
        following = reader.varint()
        stamp = Stamp(reader.u64(), reader.u32()) if flags & 1 else None
        details = _details(reader) if flags & 2 else None
    return Head(KINDS[kind], LEVELS[level], following, bool(flags & 4), stamp, details)


def _details(reader):
    return Details(
        title=reader.text(),
        time=reader.signed(),
        play_time_ms=reader.varint(),
        game_version=reader.text(),
        values=[(reader.text(), reader.text()) for _ in reader.count()],
        thumbnail=reader.blob(),
    )
