"""Patches, from docs/format-patch.md. `decode_patch` is the way in."""

import zlib
from dataclasses import dataclass, field

from container import FORMAT_VERSION, ChunkType
from entities import BYTES, LIST, RESERVED, Type, id_of_key, read_type
from save import Delta, Save, decode, nested_delta
from tables import read_change, read_entries, read_ids, read_properties
from wire import NeedsNewer, Reader, as_name, require, require_rising, set_bits

MAGIC = b"TVpa"
STARTS = {1: "baseline", 2: "nothing"}


@dataclass
class FewCells:
    floor_tag: int
    z: int
    cells: dict[tuple[int, int], int]


@dataclass
class Values:
    key: str
    width: int
    numbered: list[int]
    keyed: list[str | int]  # A key, or else an id.
    # For each entity its new bytes by their place, or its splices if the width is 0.
    changes: list


@dataclass
class SectionEdit:
    version: int
    group: str | None
    splices: list[tuple[int, int, bytes]]


@dataclass
class TrackingEdit:
    tick: int
    oldest: int
    # The tick, the change, the type's key, the added ids and the removed ones.
    changes: list[tuple[int, str, str | None, list[int], list[int]]]


@dataclass
class QueueEdit:
    key: str
    type: Type | None
    added: list[bytes]
    held: int
    known_before: int
    known_after: int
    dropped: int
    kept: int


@dataclass
class PatchScope:
    """None stands for all. A floor with no rectangles is covered whole."""

    floors: dict[str, list[tuple[int, int, int, int]]] | None = None
    clusters: list[str] | None = None
    types: list[str] | None = None
    variables: bool = True
    sections: bool = True
    events: bool = True


@dataclass
class Elsewhere:
    left: list[int] = field(default_factory=list)
    homes_and_keys: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class SetAside:
    save: Save
    sequences: list[int]
    next_sequence: int
    guessed: list[tuple[int, int]]


@dataclass
class Patch:
    before: int | None = None  # The patch of a replay's step has no checks.
    after: int | None = None
    pieces: list[str] = field(default_factory=list)
    few_cells: list[FewCells] = field(default_factory=list)
    values: list[Values] = field(default_factory=list)
    variables: dict[str, object] = field(default_factory=dict)
    tracking: TrackingEdit | None = None
    events: list[QueueEdit] = field(default_factory=list)
    sections: dict[str, SectionEdit | None] = field(default_factory=dict)
    scope: PatchScope = field(default_factory=PatchScope)
    elsewhere: Elsewhere = field(default_factory=Elsewhere)
    start: str | None = None
    set_aside: SetAside | None = None
    chunks: Delta = field(default_factory=Delta)
    unknown: list = field(default_factory=list)


def decode_patch(data):
    """Gives the Patch in some bytes, or raises Damaged or NeedsNewer."""
    require(zlib.crc32(data[:-4]) == Reader(data[-4:]).u32(), "the checksum does not match")
    reader = Reader(data[:-4])
    require(reader.take(4) == MAGIC, "not a patch")
    if (version := reader.u8()) != FORMAT_VERSION:
        raise NeedsNewer(f"format version {version}")
    return read_with_checks(reader)


def read_with_checks(reader):
    return read_body(reader, reader.u64(), reader.u32())


def read_body(reader, before=None, after=None):
    patch = Patch(before, after)
    with reader.block() as block:
        bits = block.varint()
        if bits >> len(PIECES):
            raise NeedsNewer(f"the pieces {bits:#x}")
        for name, read in (PIECES[bit] for bit in set_bits(bits)):
            patch.pieces.append(name)
            setattr(patch, name, read(block))
    patch.chunks = nested_delta(reader, (ChunkType.FLOORS, ChunkType.ENTITIES), patch)
    require(not patch.unknown, "a patch has an unknown optional chunk")
    return patch


def spliced(old, splices):
    reader = Reader(old)
    new = b""
    for keep, remove, insert in splices:
        new += reader.take(keep) + insert
        reader.take(remove)
    return new + reader.rest()


def _splices(reader):
    return [(reader.varint(), reader.varint(), reader.blob()) for _ in reader.count()]


def _names(reader):
    names = []
    for _ in reader.count():
        names.append(reader.follower(names[-1] if names else ""))
    require_rising(names, "names")
    return names


def _few_cells(reader):
    layers = []
    for _ in reader.count():
        layer, x, y = FewCells(reader.unsigned(3), reader.signed(32), {}), 0, 0
        for _ in reader.count():
            x, y = _wrapped(x + reader.signed(32)), _wrapped(y + reader.signed(32))
            layer.cells[x, y] = reader.varint(32)
        require(layer.cells, "a layer has no cells")
        layers.append(layer)
    return layers


def _wrapped(coordinate):
    return (coordinate + 2**31) % 2**32 - 2**31


def _values(reader):
    runs = [_run(reader) for _ in reader.count()]
    require_rising([(run.key, run.width) for run in runs], "runs of values")
    return runs


def _run(reader):
    key, width, numbered = reader.name(), reader.varint(), []
    require(key not in RESERVED and width <= 64, "a type has no such values")
    for _ in reader.count():
        numbered.append(reader.gap(numbered[-1] if numbered else None))
        require(numbered[-1] < 2**32, "an entity chunk's number is too high")
    keyed = _keyed(reader)
    if width == 0:
        return Values(key, width, numbered, keyed, [_splices(reader) for _ in numbered + keyed])
    masks = [reader.unsigned((width + 7) // 8) for _ in numbered + keyed]
    require(all(mask >> width == 0 for mask in masks), "a mask reaches past its value")
    changes = [{place: reader.u8() for place in set_bits(mask)} for mask in masks]
    return Values(key, width, numbered, keyed, changes)


def _keyed(reader):
    keyed, ids, key = [], set(), b""
    for _ in reader.count():
        if n := reader.varint():
            require(n - 1 <= len(key), "a key shares more than there is")
            key = key[: n - 1] + reader.blob()
            keyed.append(as_name(key))
            ids.add(id_of_key(keyed[-1]))
        else:
            keyed.append(reader.u64())
            require(keyed[-1] >> 63, "an id is not that of a key")
            ids.add(keyed[-1])
    require(len(ids) == len(keyed), "an entity is listed twice")
    return keyed


def _tracking(reader):
    tick, history = reader.varint(), reader.varint()
    require(history <= tick, "the history starts before tick 0")
    changes = [
        (
            tick - reader.varint(),
            read_change(reader),
            reader.optional_name(),
            read_ids(reader),
            read_ids(reader),
        )
        for _ in reader.count()
    ]
    require(all(change[0] >= tick - history for change in changes), "a tick is outside the history")
    return TrackingEdit(tick, tick - history, changes)


def _events(reader):
    queues = [_queue(reader) for _ in reader.count()]
    require_rising([queue.key for queue in queues], "queues")
    return queues


def _queue(reader):
    if reader.boolean():
        type_ = read_type(reader, 2)
        key, added = type_.key, [reader.blob() for _ in reader.count()]
        require(added, "a queue adds no events")
        require(all(_allows(type_, len(event)) for event in added), "an event has a wrong length")
    else:
        key, type_, added = reader.name(), None, []
    held = reader.varint(32)
    known = reader.varint(32) ^ held, reader.varint(32)
    return QueueEdit(key, type_, added, held, *known, dropped=reader.varint(), kept=reader.varint())


def _allows(type_, length):
    if type_.form == LIST and type_.size:
        return length % type_.size == 0
    return type_.form == BYTES or length == type_.size


def _sections(reader):
    return read_entries(
        reader, [lambda entry: SectionEdit(entry.varint(32), entry.optional_name(), _splices(entry))]
    )


def _scope(reader):
    flags = reader.flags(63)
    return PatchScope(
        floors={name: _rectangles(reader) for name in _names(reader)} if flags & 1 else None,
        clusters=_names(reader) if flags & 2 else None,
        types=_names(reader) if flags & 4 else None,
        variables=bool(flags & 8),
        sections=bool(flags & 16),
        events=bool(flags & 32),
    )


def _rectangles(reader):
    return [
        (reader.signed(32), reader.signed(32), reader.varint(32), reader.varint(32)) for _ in reader.count()
    ]


def _elsewhere(reader):
    return Elsewhere(read_ids(reader), [(reader.name(), reader.name()) for _ in reader.count()])


def _start(reader):
    start = reader.u8()
    require(start in STARTS, "unknown start")
    return STARTS[start]


def _set_aside(reader):
    save = decode(reader.blob())
    sequences, next_sequence = [reader.varint() for _ in save.asides], reader.varint()
    require(max(sequences, default=0) <= next_sequence <= 2**62, "a sequence is too high")
    return SetAside(save, sequences, next_sequence, [(reader.u64(), reader.u32()) for _ in reader.count()])


# By their bit, each with its field of Patch.
PIECES = (
    ("few_cells", _few_cells),
    ("values", _values),
    ("variables", read_properties),
    ("tracking", _tracking),
    ("events", _events),
    ("sections", _sections),
    ("scope", _scope),
    ("elsewhere", _elsewhere),
    ("start", _start),
    ("set_aside", _set_aside),
)
