"""The codec Model of docs/format-cells.md."""

from collections import defaultdict
from dataclasses import dataclass

from squares import SIDE, step
from wire import U32, require

GOLDEN_RATIO = 0x9E3779B1


def read_model(data, layers):
    coder = Coder(data)
    tiles = TileModel(coder)
    for layer in layers:
        square = None
        for _ in range(coder.number("count")):
            down = coder.number("down")
            square = step(layer.shape, square, down, coder.number("across", down == 0))
            patch = Patch(layer, square)
            _read_cells(coder, patch)
            for x, y in patch.own:
                layer.cells[square.cell(x, y)] = tiles.read(patch, x, y)
    require(coder.position == len(data) + 3, "bytes are left over")


class Coder:
    """The binary arithmetic decoder. A context is any tuple."""

    def __init__(self, data):
        self.data = data + bytes(3)
        self.position = 0
        self.contexts = defaultdict(lambda: (32768, 0))
        self.low, self.high, self.code = 0, U32, 0
        for _ in range(4):
            self._shift_in()

    def _shift_in(self):
        require(self.position < len(self.data), "bytes are missing")
        self.code = (self.code << 8 | self.data[self.position]) & U32
        self.position += 1

    def flag(self, *context):
        chance, seen = self.contexts[context]
        split = self.low + ((self.high - self.low) * chance >> 16)
        yes = self.code <= split
        rate = 65536 // (seen + 2)
        if yes:
            self.high = split
            chance += (65536 - chance) * rate >> 16
        else:
            self.low = split + 1
            chance -= chance * rate >> 16
        self.contexts[context] = chance, min(seen + 1, 62)
        while self.low >> 24 == self.high >> 24:
            self.low = self.low << 8 & U32
            self.high = (self.high << 8 | 255) & U32
            self._shift_in()
        return yes

    def number(self, *name):
        length = 0
        while length < 32 and self.flag(name, "longer", length):
            length += 1
        if length == 0:
            return 0
        n = 1
        for _ in range(length - 1):
            n = 2 * n + self.flag(name, "digit", length, n if n < 4 else 0)
        return n


class Patch:
    """A patch while it is read, and what it sees of its neighbours. Cells count from its corner."""

    def __init__(self, layer, square):
        self.layer = layer
        self.square = square
        self.own = {}  # Its changed cells, as a set that keeps their order.

    def changed(self, x, y):
        """C(x, y). No context looks to the right of the patch, or up and left at once."""
        if x < 0 or y < 0:
            return self.square.cell(x, y) in self.layer.cells
        return (x, y) in self.own

    def row(self, y):
        """R(y)."""
        return sum(self.changed(x, y) << x for x in range(SIDE))

    def tile(self, x, y):
        return self.layer.cells[self.square.cell(x, y)]


def _read_cells(coder, patch):
    shape, changed = patch.layer.shape, patch.changed
    width, height = patch.square.size(shape)
    left, top = patch.square.cell(0, 0)
    for y in range(height):
        above = patch.row(y - 1)
        rim_row = top + y in (shape.rows[0], shape.rows[-1])
        has_pair = above & (above >> 1) != 0
        if not coder.flag("row", above != 0, patch.row(y - 2) != 0, has_pair, changed(-1, y), rim_row):
            continue
        none_yet = True
        for x in range(width):
            on_rim = rim_row or left + x in (shape.columns[0], shape.columns[-1])
            near = changed(x - 2, y), changed(x - 1, y), (above << 1 >> x) & 7, changed(x, y - 2)
            if coder.flag("cell", *near, on_rim, none_yet, above >> x == 0):
                patch.own[x, y] = None
                none_yet = False
    require(patch.own, "a patch is empty")


@dataclass
class Memory:
    key: int = 0
    tile: int = 0
    right: bool = False


def _hash(a, b):
    return ((a * GOLDEN_RATIO) ^ b) * GOLDEN_RATIO & U32


class TileModel:
    """Predicts each tile from those to its west and north."""

    def __init__(self, coder):
        self.coder = coder
        self.last = self.other = self.stride = 0
        self.memories = [Memory() for _ in range(4096)]

    def _recall(self, key):
        memory = self.memories[key >> 20]
        return memory if memory.key == key else None

    def _remember(self, key, tile):
        self.memories[key >> 20] = Memory(key, tile)

    def read(self, patch, x, y):
        has_west, has_north = patch.changed(x - 1, y), patch.changed(x, y - 1)
        west = patch.tile(x - 1, y) if has_west else self.last
        north = patch.tile(x, y - 1) if has_north else self.other
        kind = has_west + 2 * has_north
        if kind == 0 and (x + 1, y) not in patch.own and (x, y + 1) not in patch.own:
            kind = 4

        key = _hash(_hash(west, north), kind + 1)
        memory = self._recall(key)
        first = memory.tile if memory else None
        trusted = memory.right if memory else False
        if memory and self.coder.flag("first", kind, trusted, first == west, first == north):
            tile = first
            memory.right = True
        else:
            west_key, north_key = _hash(west, 8 + has_west), _hash(north, 10)
            after_west, below_north = self._recall(west_key), self._recall(north_key)
            guesses = [
                after_west.tile if after_west else None,
                below_north.tile if below_north and has_north else None,
                west,
                north,
                (west + 1) & U32,
                (north + self.stride) & U32 if has_north else None,
            ]
            tile = self._guess_or_spell(kind, guesses, first)
            self._remember(west_key, tile)
            self._remember(north_key, tile)
            self._remember(key, first if trusted else tile)
            if has_north and tile != north:
                self.stride = (tile - north) & U32

        if tile != self.last:
            self.other, self.last = self.last, tile
        return tile

    def _guess_or_spell(self, kind, guesses, refused):
        dropped = {None, refused}
        for guess in guesses:
            if guess in dropped:
                continue
            agreeing = frozenset(number for number, other in enumerate(guesses) if other == guess)
            if self.coder.flag("later", kind, agreeing):
                return guess
            dropped.add(guess)
        length = self._digits(6, 32) - 64
        return 0 if length == 0 else self._digits(min(length, 32) - 1, 0)

    def _digits(self, count, salt):
        n = 1
        for place in reversed(range(count)):
            n = 2 * n + self.coder.flag("spelt", _hash(n, salt + place) >> 19)
        return n
