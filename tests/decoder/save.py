"""A second decoder of the save format, written from the pages docs/format*.md alone.

It shares nothing with the library, so where it agrees with tests/golden/ those pages are enough.
`decode` is the way in; this module puts the chunks together.
"""

from dataclasses import dataclass, field

import digests
from container import Chunk, ChunkType, Head, read_file, read_nested, sift
from entities import EntityChunk, read_entities
from extras import Receipts, read_aliases, read_receipts
from floors import Floor, read_floors, read_whole
from identity import Keys, Objects, read_keys, read_objects
from maps import Maps, read_maps
from tables import (
    Queue,
    Rules,
    Scope,
    Section,
    Tracking,
    read_events,
    read_rules,
    read_scope,
    read_sections,
    read_tracking,
    read_variables,
)
from wire import Fate, Reader, require

AFTER_HEAD = range(ChunkType.SCOPE, ChunkType.MAPS + 1)
IN_DELTA = range(ChunkType.FLOORS, ChunkType.TRACKING + 1)
ASIDE_KINDS = ("unplaced", "covered", "origin")
IN_SHIPPED = range(ChunkType.VARIABLES, ChunkType.ENTITIES + 1)


@dataclass
class Delta:
    floors: list[Floor] = field(default_factory=list)
    variables: dict[str, object] = field(default_factory=dict)
    sections: dict[str, Section | None] = field(default_factory=dict)
    entities: list[EntityChunk] = field(default_factory=list)
    dropped: list[range] | None = None
    events: list[Queue] = field(default_factory=list)
    tracking: Tracking = field(default_factory=Tracking)


@dataclass
class Aside:
    kind: str
    release: int
    tried: int
    edits: Delta


@dataclass
class Save:
    head: Head
    unknown: list[Chunk]
    scope: Scope | None = None
    whole: list[Floor] | None = None
    shipped: Delta = field(default_factory=Delta)
    delta: Delta = field(default_factory=Delta)
    rules: Rules | None = None
    asides: list[Aside] = field(default_factory=list)
    receipts: Receipts | None = None
    aliases: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    maps: Maps | None = None
    objects: Objects | None = None
    keys: Keys | None = None
    inhabited: list[str] = field(default_factory=list)


def decode(data):
    """Gives the Save in a file's bytes, or raises Damaged or NeedsNewer."""
    head, chunks = read_file(data)
    known, unknown = sift(chunks, AFTER_HEAD)
    save, receipts = Save(head, unknown), []
    for chunk in known:
        with Reader(chunk.contents) as reader:
            match chunk.type:
                case ChunkType.SCOPE:
                    save.scope = read_scope(reader)
                case ChunkType.WHOLE:
                    save.whole = read_whole(reader, chunk.version)
                case ChunkType.SHIPPED:
                    save.shipped = nested_delta(reader, IN_SHIPPED, save)
                case ChunkType.RULES:
                    save.rules = read_rules(reader)
                case ChunkType.ASIDE:
                    save.asides.append(_aside(reader, save))
                case ChunkType.RECEIPTS:
                    receipts.append(read_receipts(reader))
                case ChunkType.OBJECTS:
                    save.objects = read_objects(reader)
                case ChunkType.KEYS:
                    require(head.kind == "update", "a save has Keys")
                    save.keys = read_keys(reader)
                case ChunkType.ALIASES:
                    save.aliases |= read_aliases(reader)
                case ChunkType.MAPS if head.stamp:
                    reader.rest()
                case ChunkType.MAPS:
                    save.maps = read_maps(reader)
                case _:
                    _read_into(save.delta, chunk, reader, save.whole)
    _check_against_head(save)
    save.inhabited = [floor.id for floor in save.delta.floors if floor.blank]
    save.delta.floors = [floor for floor in save.delta.floors if not floor.blank]
    for chunk in receipts:
        if chunk.unloaded_digest == digests.unloaded_slots(save.delta):
            save.receipts = chunk
    return save


def _aside(reader, save):
    kind, release, tried = reader.u8(), reader.u64(), reader.u64()
    require(kind < len(ASIDE_KINDS), "an Aside is of no known kind")
    return Aside(ASIDE_KINDS[kind], release, tried, nested_delta(reader, IN_DELTA, save))


def nested_delta(reader, allowed, save):
    known, unknown = sift(read_nested(reader), allowed)
    save.unknown += unknown
    delta = Delta()
    for chunk in known:
        with Reader(chunk.contents) as contents:
            _read_into(delta, chunk, contents, whole=None)
    return delta


def _read_into(delta: Delta, chunk: Chunk, reader: Reader, whole: list[Floor] | None) -> None:
    match chunk.type:
        case ChunkType.FLOORS:
            delta.floors = read_floors(reader, whole, chunk.version)
        case ChunkType.VARIABLES:
            delta.variables = read_variables(reader)
        case ChunkType.SECTIONS:
            delta.sections = read_sections(reader)
        case ChunkType.ENTITIES:
            delta.entities, delta.dropped = read_entities(reader, chunk.version)
        case ChunkType.EVENTS:
            delta.events = read_events(reader, chunk.version)
        case ChunkType.TRACKING:
            delta.tracking = read_tracking(reader)


def _check_against_head(save):
    head, delta = save.head, save.delta
    require(save.scope or head.kind in ("world", "update"), "a part has no Scope")
    require(save.whole is not None or head.level != "none", "a save at NONE has no Whole")
    require(save.rules or head.kind != "update", "an update record has no Rules")
    require(head.stamp is None or head.kind != "update", "an update record has a stamp")
    require(all(chunk.fate is Fate.NEW for chunk in save.shipped.entities), "Shipped changes a baseline")
    if head.stamp is None and head.kind != "update":
        layers = [layer for floor in delta.floors for layer in floor.layers]
        fates = {thing.fate for thing in delta.floors + layers + delta.entities}
        require(fates <= {Fate.NEW}, "a save that stands alone changes a baseline")
