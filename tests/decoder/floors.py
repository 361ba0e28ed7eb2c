"""The chunks Floors and Whole."""

from dataclasses import dataclass, field

from cells import read_cell_stream
from squares import Square
from wire import DENSE, Fate, Reader, Shape, Tileset, require, require_rising


@dataclass
class Layer:
    fate: Fate
    z: int
    name: str | None
    shape: Shape  # The one in which the cells lie.
    resized_from: Shape | None = None
    renamed: bool = False
    new_name: str | None = None
    cells: dict[tuple[int, int], int] = field(default_factory=dict)
    pins: dict[tuple[int, int], int] = field(default_factory=dict)
    grounds: dict[Square, int] = field(default_factory=dict)

    def tile(self, x, y):
        """Only for a new layer, where a cell that is not listed is empty."""
        return self.cells.get((x, y), self.shape.empty_tile)


@dataclass
class Floor:
    """A field is None where it stays as in the baseline."""

    id: str
    fate: Fate
    moved: bool = False
    background: int | None = None
    active: bool | None = None
    tilesets: list[Tileset] | None = None
    layers: list[Layer] = field(default_factory=list)
    fingerprint: int | None = None

    @property
    def blank(self):
        return self == Floor(self.id, Fate.CHANGED, fingerprint=self.fingerprint)


def read_floors(reader, whole, version=1):
    """`whole` is the floors that hold the tiles, or None if a cell stream does."""
    floors = []
    with reader.block() as directory:
        for _ in directory.count():
            floors.append(_floor(directory, floors[-1].id if floors else "", version))
    for floor in floors:
        if floor.fate is not Fate.NEW:
            floor.fingerprint = reader.unsigned(3)

    kept = [(floor, layer) for floor in floors for layer in floor.layers if layer.fate is not Fate.REMOVED]
    notes = reader.blob() if version >= 3 else b""
    if whole is None:
        read_cell_stream(reader, [layer for _, layer in kept])
    else:
        _read_from_whole(reader, kept, whole)
    with Reader(notes) as contents:
        read_notes(contents, [layer for _, layer in kept])
    return floors


def _read_from_whole(reader, kept, whole):
    sources = {(floor.id, layer.z): layer for floor in whole for layer in floor.layers}
    for floor, layer in kept:
        source = sources.get((floor.id, layer.z))
        require(source and source.shape == layer.shape, "Whole lacks a layer")
        layer.cells = {cell: source.tile(*cell) for cell in _places(reader, layer.shape)}


def read_notes(reader, layers):
    """The layers must have their cells."""
    layers = [layer for layer in layers if layer.shape.keep == "edits"]
    if not layers:
        return
    with Reader(reader.blob()) as stream:
        read_cell_stream(stream, [Layer(Fate.CHANGED, 0, None, Shape(), cells=each.pins) for each in layers])
    for layer in layers:
        require(set(layer.pins.values()) <= {0, 1}, "a pin is neither 0 nor 1")
        squares = {Square.around(*cell) for cell in [*layer.cells, *layer.pins]}
        for square in sorted(squares, key=lambda square: (square.row, square.column)):
            layer.grounds[square] = reader.unsigned(2)


def _floor(reader, id_before, version):
    floor_id = reader.follower(id_before)
    flags = reader.flags(127)
    floor = Floor(floor_id, Fate.of(flags), moved=bool(flags & 4))
    if floor.fate is Fate.NEW:
        floor.background, floor.active, floor.tilesets = 0, False, []
    if flags & 8:
        floor.background = reader.varint(32)
    if flags & 16:
        floor.tilesets = reader.tilesets()
    if flags & 32:
        floor.active = bool(flags & 64)
    floor.layers = [_layer(reader, version) for _ in reader.count()]
    require(floor.fate is not Fate.REMOVED or not floor.layers, "a removed floor has layers")
    require_rising([(layer.z, layer.fate is Fate.NEW) for layer in floor.layers], "layers")
    return floor


def _layer(reader, version):
    flags = reader.flags(127)
    fate, kind = Fate.of(flags), bool(flags & 4) + 2 * bool(flags & 64)
    require(fate is Fate.CHANGED or not flags & (16 | 32), "only a changed layer is renamed or resized")
    z, shape = reader.signed(32), reader.shape(kind, version)
    layer = Layer(fate, z, reader.name() if flags & 8 else None, shape)
    if flags & 16:
        layer.renamed, layer.new_name = True, reader.optional_name()
    if flags & 32:
        require(kind == DENSE, "a sparse layer is resized")
        layer.resized_from, layer.shape = shape, reader.shape(kind, version)
    return layer


def _places(reader, shape):
    squares, cells = [], []
    for _ in reader.count():
        square, members = Square(reader.signed(32), reader.signed(32)), reader.mask()
        require(members, "a square has no places")
        squares.append((square.row, square.column))
        cells += [square.numbered_cell(number) for number in sorted(members)]
    require_rising(squares, "squares")
    require(all(shape.holds(*cell) for cell in cells), "a cell lies outside its layer")
    return cells


def read_whole(reader, version):
    return [
        Floor(
            id=reader.name(),
            fate=Fate.NEW,
            active=reader.boolean(),
            background=reader.varint(32),
            tilesets=reader.tilesets(),
            layers=[_whole_layer(reader, version) for _ in reader.count()],
        )
        for _ in reader.count()
    ]


def _whole_layer(reader, version):
    z, name = reader.signed(32), reader.optional_name()
    shape = reader.shape(reader.u8(), version)
    cells = _places(reader, shape) if shape.sparse else ((x, y) for y in shape.rows for x in shape.columns)
    layer = Layer(Fate.NEW, z, name, shape, cells={cell: reader.u32() for cell in cells})
    read_notes(reader, [layer])
    return layer
