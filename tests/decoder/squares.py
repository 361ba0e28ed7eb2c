"""Squares and steps, which all codecs of docs/format-cells.md share."""

from dataclasses import dataclass

from wire import require, unzigzag

SIDE = 16


@dataclass(frozen=True)
class Square:
    column: int
    row: int

    @classmethod
    def around(cls, x, y):
        return cls(x // SIDE, y // SIDE)

    def cell(self, x, y):
        """The layer's coordinates of a cell that is counted from this square's corner."""
        return SIDE * self.column + x, SIDE * self.row + y

    def numbered_cell(self, number):
        return self.cell(number % SIDE, number // SIDE)

    def size(self, shape):
        left, top = self.cell(0, 0)
        return min(SIDE, shape.columns.stop - left), min(SIDE, shape.rows.stop - top)


def step(shape, before, down, across):
    """The square of the next patch. `before` is None for a layer's first."""
    absolute = unzigzag if shape.sparse else int
    if before is None:
        square = Square(absolute(across), absolute(down))
    elif down == 0:
        square = Square(before.column + across + 1, before.row)
    else:
        square = Square(absolute(across), before.row + down)
    require(shape.holds(*square.cell(0, 0)), "a patch lies outside its layer")
    return square


def read_squares(reader, shape):
    """Yields a layer's squares one by one, so that the caller can read what lies between two steps."""
    square = None
    for _ in reader.count():
        square = step(shape, square, reader.varint(32), reader.varint(32))
        yield square
