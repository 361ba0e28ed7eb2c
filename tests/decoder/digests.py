"""The Digests of docs/format.md. A baseline is given as the delta of a save that stands alone."""

import itertools
import math
import struct

from xxhash import xxh3_64_intdigest

from squares import SIDE, Square
from wire import KEEPS, U32, U64, Fate


class Digest:
    def __init__(self, start=0):
        self.value = start

    def numbers(self, *numbers):
        for number in numbers:
            self.value = xxh3_64_intdigest(struct.pack("<QQ", self.value, number))
        return self

    def bytes(self, *strings):
        return self.numbers(*map(xxh3_64_intdigest, strings))

    def text(self, text):
        return self.bytes((text or "").encode())

    def sum(self, digests):
        return self.numbers(sum(digests) & U64)


def release(baseline):
    return Digest().sum(map(_floor, baseline.floors)).value


def rest(baseline):
    return _whole_rest(baseline) & U32


def _whole_rest(baseline):
    digest = Digest()
    for floor in baseline.floors:
        digest.text(floor.id).numbers(floor.active)
    digest.sum(itertools.starmap(_variable, baseline.variables.items()))
    return digest.sum([*map(entity_chunk, baseline.entities), _dropped(baseline.dropped or [])]).value


def state(delta, of_queues=0):
    """The check of a view in docs/format-patch.md. With the digest of its queues, it is that of a step."""
    sections = (
        Digest().text(name).numbers(section.version).bytes(section.data).value
        for name, section in delta.sections.items()
    )
    digest = Digest(_whole_rest(delta)).numbers(release(delta)).sum(sections)
    return digest.numbers(of_queues, delta.tracking.tick).value


def queue_check(queue):
    type_, events = queue.type, queue.events
    digest = Digest(sum(Digest().bytes(event).value for event in events) & U64)
    digest.numbers(len(events)).bytes(events[-1]).text(type_.key)
    return digest.numbers(type_.version, type_.form, type_.size).value & U32 or 1


def queues(delta):
    return Digest().numbers(*map(queue_check, delta.events)).value


def floor_tag(floor_id):
    return xxh3_64_intdigest(floor_id.encode()) >> 40


def _dropped(runs: list[range]) -> int:
    return Digest().numbers(*(number for run in runs for number in (run.start, run.stop))).value


def fingerprint(floor):
    return _floor(floor) & 0xFFFFFF


def unloaded_slots(delta):
    chunks = (chunk for chunk in delta.entities if chunk.unloaded)
    return sum(Digest(chunk.number).bytes(_mask(chunk.unloaded)).value for chunk in chunks) & U64


def part(scope, delta):
    digest = Digest()
    for number, slots in scope.slots.items():
        digest.numbers(number).bytes(_mask(slots))
    for chunk in sorted(delta.entities, key=lambda chunk: chunk.number):
        reborn = chunk.occupied | set(chunk.reuses) if chunk.fate is Fate.NEW else chunk.reborn
        digest.numbers(entity_chunk(chunk)).bytes(_mask(reborn))
        for key, slots in chunk.removed_components:
            digest.text(key).bytes(_mask(slots))
    return digest.value


def _floor(floor):
    digest = Digest().text(floor.id).numbers(floor.background)
    for tileset in floor.tilesets:
        digest.text(tileset.name).numbers(tileset.first, tileset.count, tileset.columns)
    for layer in floor.layers:
        shape = layer.shape
        digest.numbers(layer.z & U32).text(layer.name)
        if shape.keep:
            digest.numbers(2, KEEPS.index(shape.keep)).sum(pins(layer))
        else:
            digest.numbers(*((1, shape.empty_tile) if shape.sparse else (0, shape.width, shape.height)))
        digest.sum(squares(layer))
    return digest.value


def squares(layer):
    filled = {Square.around(*cell) for cell, tile in layer.cells.items() if tile != layer.shape.empty_tile}
    return (_square(layer, square) for square in filled)


def ground(cells, terrain):
    """`cells` are the loose ones of one square, and `terrain` gives the generator's tile at an x and y."""
    each = (Digest(y % SIDE * SIDE + x % SIDE).numbers(terrain(x, y)).value for x, y in cells)
    return sum(each) % 65535 + 1


def pins(layer):
    for square in {Square.around(*cell) for cell, pin in layer.pins.items() if pin}:
        pinned = [i for i in range(256) if layer.pins.get(square.numbered_cell(i))]
        yield _start(layer.shape, square).bytes(_mask(pinned)).value


def _start(shape, square):
    if shape.sparse:
        return Digest((square.row + 2**27) * 2**28 + square.column + 2**27)
    return Digest(square.row * math.ceil(shape.width / SIDE) + square.column)


def _square(layer, square):
    tiles = (layer.tile(*square.numbered_cell(i)) for i in range(256))
    return _start(layer.shape, square).bytes(_u32s(tiles)).value


def _variable(name, value):
    match value:
        case bool():  # Before int, of which it is a subclass.
            mark, raw = 3, bytes([value])
        case int():
            mark, raw = 1, struct.pack("<q", value)
        case float():
            mark, raw = 2, struct.pack("<d", value)
        case str():
            mark, raw = 4, value.encode()
        case _:
            mark, raw = 5, value
    return Digest().text(name).numbers(mark).bytes(raw).value


def entity_chunk(chunk):
    digest = Digest(chunk.number).text(chunk.cluster).numbers(chunk.foreign)
    digest.bytes(_mask(chunk.occupied), _mask(chunk.unloaded), _mask(chunk.disabled))
    last_reused = max((slot for slot, count in chunk.reuses.items() if count), default=-1)
    digest.bytes(_u32s(chunk.reuses.get(slot, 0) for slot in range(last_reused + 1)))
    for column in chunk.columns:
        type_, values = column.type, column.values.values()
        ends = itertools.accumulate(map(len, values)) if type_.varies else []
        digest.text(type_.key).numbers(type_.version, type_.form, type_.size)
        digest.bytes(_mask(column.values), _mask(column.disabled), _u32s(ends), b"".join(values))
    return digest.value


def _mask(members):
    return sum(1 << member for member in members).to_bytes(32, "little")


def _u32s(numbers):
    return b"".join(number.to_bytes(4, "little") for number in numbers)
