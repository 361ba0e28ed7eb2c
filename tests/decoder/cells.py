"""The cell stream, with the codecs Quick and Packed. Each fills in the `cells` of the layers it is given."""

import itertools
import math

from cell_model import read_model
from squares import read_squares
from wire import U32, Fate, require, set_bits

QUICK, MODEL, PACKED = range(3)


def read_cell_stream(reader, layers):
    codec = reader.u8()
    if codec == QUICK:
        for layer in layers:
            _read_quick(reader, layer)
    elif codec == MODEL:
        read_model(reader.rest(), layers)
    else:
        require(codec == PACKED, "unknown codec")
        _read_packed(reader, [layer for layer in layers if _counts_as_new(layer)])
        read_model(reader.rest(), [layer for layer in layers if not _counts_as_new(layer)])


def _counts_as_new(layer):
    return layer.fate is Fate.NEW and not layer.shape.keep


def _read_quick(reader, layer):
    for square in read_squares(reader, layer.shape):
        form = reader.flags(127)
        numbers = _quick_numbers(reader, form)
        if form & 3 == 0:
            tiles = [reader.varint(32)] * len(numbers)
        else:
            size = {1: 1, 2: 2, 3: 4}[form & 3]
            tiles = [reader.unsigned(size) for _ in numbers]
        for number, tile in zip(numbers, tiles, strict=True):
            cell = square.numbered_cell(number)
            require(layer.shape.holds(*cell), "a cell lies outside its layer")
            layer.cells[cell] = tile


def _quick_numbers(reader, form):
    if form & 4:
        require(form < 8, "a full patch lists its cells")
        return range(256)
    numbers = [64 * i + j for i in range(4) if form & (8 << i) for j in set_bits(reader.u64())]
    require(numbers, "a patch is empty")
    return numbers


def _read_packed(reader, layers):
    with reader.block() as index, reader.block() as symbols:
        differences = [index.signed(32) for _ in index.count()]
        require(len(differences) <= 65280, "the palette is too long")
        palette = [tile & U32 for tile in itertools.accumulate(differences)]
        tiles = _packed_tiles(symbols, palette)
        for layer in layers:
            squares = list(read_squares(index, layer.shape))
            filled = set()
            for square, cell in _packed_order(squares, layer.shape):
                tile = next(tiles)
                if tile != layer.shape.empty_tile:
                    layer.cells[cell] = tile
                    filled.add(square)
            require(len(filled) == len(squares), "a patch is empty")


def _packed_order(squares, shape):
    """Each row of cells runs through all patches that lie side by side."""
    for _, group in itertools.groupby(squares, key=lambda square: square.row):
        band = list(group)
        _, height = band[0].size(shape)
        for y, square in itertools.product(range(height), band):
            width, _ = square.size(shape)
            for x in range(width):
                yield square, square.cell(x, y)


def _packed_tiles(symbols, palette):
    count = len(palette)
    short = count if count <= 255 else 255 - math.ceil((count - 255) / 255)
    tile = 0
    while True:
        if not palette:
            tile = symbols.u32()
        elif (byte := symbols.u8()) == 0:
            tile = (tile + 1) & U32
        else:
            entry = byte - 1 if byte <= short else short + 256 * (byte - short - 1) + symbols.u8()
            require(entry < count, "a symbol lies beyond the palette")
            tile = palette[entry]
        yield tile
