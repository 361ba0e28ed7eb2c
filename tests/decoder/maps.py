"""The Maps chunk, which describes the floors of a pack."""

from dataclasses import dataclass

from tables import read_properties
from wire import require


@dataclass
class TilesetInfo:
    properties: dict[str, object]
    tiles: dict[int, dict[str, object]]


@dataclass
class MapInfo:
    properties: dict[str, object]
    layers: list[dict[str, object]]
    # The first tile value of each, and its index in Maps.tilesets.
    tilesets: list[tuple[int, int]]


@dataclass
class Maps:
    release: int
    tilesets: list[TilesetInfo]
    floors: dict[str, MapInfo]


def read_maps(reader):
    with reader.block() as block:
        maps = Maps(block.u64(), [_tileset(block) for _ in block.count()], {})
        floor = ""
        for _ in block.count():
            before, floor = floor, block.follower(floor)
            require(before < floor, "maps do not rise")
            maps.floors[floor] = _map(block, len(maps.tilesets))
        return maps


def _map(reader, tileset_count):
    properties = _properties(reader)
    layers = [_properties(reader) for _ in reader.count()]
    tilesets = [(reader.varint(32), reader.varint()) for _ in reader.count()]
    firsts = [first for first, _ in tilesets]
    require(firsts == sorted(firsts), "a map's tilesets are out of order")
    require(all(index < tileset_count for _, index in tilesets), "a map uses a tileset that is not there")
    return MapInfo(properties, layers, tilesets)


def _tileset(reader):
    tileset, number = TilesetInfo(_properties(reader), {}), -1
    for _ in reader.count():
        number += 1 + reader.varint(32)
        require(number < 1 << 32, "a tile's number is out of range")
        tileset.tiles[number] = _properties(reader)
    return tileset


def _properties(reader):
    properties = read_properties(reader)
    require(None not in properties.values(), "a property has no value")
    return properties
