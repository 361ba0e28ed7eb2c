"""A save in a store, from docs/format-store.md and the tables of docs/store-engines.md.

Unlike a load, this reads every page, so it also holds the directory and the indexes against what the pages have.
"""

import contextlib
import dataclasses
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

import digests
from cells import read_cell_stream
from container import ChunkType, read_head
from entities import EntityChunk, Type, read_type
from floors import Floor, Layer, read_notes
from pages import NUMBERS, PAGES, Child, Pages
from save import Save, decode, nested_delta
from squares import Square
from wire import GENERATED, U64, Fate, NeedsNewer, Reader, require, require_rising

APPLICATION_ID = int.from_bytes(b"TVst", "big")
REGION_SIDE = 64
REGION_BITS = 26


@dataclass
class Totals:
    pages: int
    things: int
    digests: tuple[int, int]


@dataclass
class LayerEntry:
    floor: str
    fingerprint: int
    layer: Layer  # It has no cells.
    totals: Totals


@dataclass
class Clusters:
    totals: Totals
    chunks: list[int]
    types: list[Type]
    in_use: list[int]


@dataclass
class Directory:
    layers: list[LayerEntry] = field(default_factory=list)
    clusters: Clusters | None = None


def read_tables(path: Path) -> tuple[Pages, dict[str, bytes]]:
    """Gives the pages of an SQLite store, and the root of each name."""
    with contextlib.closing(sqlite3.connect(path)) as database:
        marks = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        application, version = marks
        require(application == APPLICATION_ID and version >= 1, "not a store")
        if version > 1:
            raise NeedsNewer(f"a store of version {version}")
        pieces = dict(database.execute("SELECT number, bytes FROM pieces"))
        pages = {
            page: b"".join(pieces.get(number, b"") for number in range(first, first + count))
            for page, first, count in database.execute("SELECT id, first, count FROM pages")
        }
        return Pages(pages), dict(database.execute("SELECT name, root FROM saves"))


def read_save(pages: Pages, root_id: bytes) -> Save:
    root = pages.page(root_id)
    if root.payload:
        raise NeedsNewer("a root with a payload")
    require(len(root.children) >= 3, "a root lacks a blob")
    blobs, indexes = [pages.blob(child) for child in root.children[:3]], root.children[3:]
    description, save, directory = read_head(blobs[0]), decode(blobs[1]), read_directory(blobs[2])
    save.head = dataclasses.replace(save.head, following=0, details=description.details)
    require(save.head == description, "the head and the description disagree")
    require(
        len(indexes) == len(directory.layers) + 2 * bool(directory.clusters), "the directory does not fit"
    )
    require(not indexes or description.kind == "world", "a part has indexes")
    in_head = {floor.id for floor in save.delta.floors}
    lacking = {entry.floor: entry.fingerprint for entry in directory.layers if entry.floor not in in_head}
    save.delta.floors[:0] = [Floor(name, Fate.CHANGED, fingerprint=its) for name, its in lacking.items()]
    for entry, index in zip(directory.layers, indexes, strict=False):
        _join_regions(pages, index, entry, _layer_in(save, entry))
    if directory.clusters:
        _join_clusters(pages, indexes[-2], indexes[-1], directory.clusters, save)
    listed = {floor.id for floor in save.delta.floors}
    save.inhabited = sorted(set(save.inhabited) - listed)
    return save


def read_directory(data: bytes) -> Directory:
    with Reader(data) as reader:
        directory = Directory([_layer_entry(reader) for _ in reader.count()])
        if reader.boolean():
            totals, runs = _totals(reader), [(reader.varint(), reader.varint()) for _ in reader.count()]
            require(
                all(0 < count <= 2**24 - first for first, count in runs), "a run of chunks is out of range"
            )
            chunks = [number for first, count in runs for number in range(first, first + count)]
            types = [read_type(reader, 2) for _ in reader.count()]
            directory.clusters = Clusters(totals, chunks, types, [reader.u64() for _ in reader.count()])
            require_rising(directory.clusters.in_use, "the clusters in use")
    return directory


def _layer_entry(reader: Reader) -> LayerEntry:
    floor, fingerprint = reader.name(), reader.varint(24)
    layer = Layer(Fate.CHANGED, reader.signed(32), reader.optional_name(), reader.shape(GENERATED, 3))
    return LayerEntry(floor, fingerprint, layer, _totals(reader))


def _totals(reader: Reader) -> Totals:
    return Totals(reader.varint(), reader.varint(), (reader.u64(), reader.u64()))


def _layer_in(save: Save, entry: LayerEntry) -> Layer:
    floor = next(floor for floor in save.delta.floors if floor.id == entry.floor)
    for layer in floor.layers:
        if layer.z == entry.layer.z and layer.fate is not Fate.REMOVED:
            require(layer.shape == entry.layer.shape, "the head and the directory disagree about a layer")
            return layer
    floor.layers = sorted([*floor.layers, entry.layer], key=lambda layer: layer.z)
    return entry.layer


def region_key(x: int, y: int) -> int:
    """Of the region that has this cell."""
    column, row = (at // REGION_SIDE + 2 ** (REGION_BITS - 1) for at in (x, y))
    return sum((column >> i & 1) << 2 * i | (row >> i & 1) << 2 * i + 1 for i in range(REGION_BITS))


def _join_regions(pages: Pages, index: Child, entry: LayerEntry, layer: Layer) -> None:
    paged, regions = Layer(Fate.NEW, layer.z, None, layer.shape), dict(pages.index(index, PAGES))
    for key, child in regions.items():
        region = Layer(Fate.NEW, layer.z, None, layer.shape)
        with Reader(pages.child(child).payload) as reader:
            with Reader(reader.blob()) as stream:
                read_cell_stream(stream, [region])
            read_notes(reader, [region])
        require(
            {region_key(*cell) for cell in [*region.cells, *region.pins]} == {key}, "a region is misplaced"
        )
        _add(paged, region)
    sums = (sum(digests.squares(paged)) & U64, sum(digests.pins(paged)) & U64)
    require(entry.totals == Totals(len(regions), len(paged.cells), sums), "a layer's totals are wrong")
    in_head, in_pages = (
        {Square.around(*cell) for cell in [*each.cells, *each.pins]} for each in (layer, paged)
    )
    require(not in_head & in_pages, "a square is in the head and in a page")
    _add(layer, paged)
    layer.grounds = dict(sorted(layer.grounds.items(), key=lambda item: (item[0].row, item[0].column)))


def _add(layer: Layer, more: Layer) -> None:
    layer.cells |= more.cells
    layer.pins |= more.pins
    layer.grounds |= more.grounds


def cluster_key(name: str) -> int:
    return digests.Digest().text(name).value


def _join_clusters(pages: Pages, of_clusters: Child, of_chunks: Child, entry: Clusters, save: Save) -> None:
    chunks, homes, clusters = [], {}, dict(pages.index(of_clusters, PAGES))
    for key, child in clusters.items():
        with Reader(pages.blob(child)) as reader:
            name = reader.name()
            save.inhabited += [reader.name() for _ in reader.count()]
            own = nested_delta(reader, [ChunkType.ENTITIES], save).entities
        require(cluster_key(name) == key and own, "a cluster is misplaced or empty")
        require(all(_belongs(chunk, name) for chunk in own), "an entity chunk is not its cluster's")
        chunks += own
        homes |= {chunk.number: key for chunk in own}
    require(dict(pages.index(of_chunks, NUMBERS)) == homes, "the index of entity chunks is wrong")
    require(entry.chunks == sorted(chunk.number for chunk in chunks if not chunk.key), "the runs are wrong")
    unlisted = {column.type for chunk in chunks for column in chunk.columns} - set(entry.types)
    require(all(each.key.startswith("tilevault.") for each in unlisted), "a type is unlisted")
    things, digest = sum(len(chunk.occupied) for chunk in chunks), sum(map(digests.entity_chunk, chunks))
    require(
        entry.totals == Totals(len(clusters), things, (digest & U64, 0)), "the clusters' totals are wrong"
    )
    require(
        not any(chunk.number in homes for chunk in save.delta.entities),
        "a chunk is in the head and in a page",
    )
    save.delta.entities += chunks


def _belongs(chunk: EntityChunk, cluster: str) -> bool:
    moves = [moved for slot in chunk.occupied if (moved := chunk.moved_to(slot))]
    own = moves[0] if moves else chunk.cluster
    return chunk.fate is Fate.NEW and not chunk.unloaded and own == cluster and bool(chunk.key or not moves)
