"""Layers and their tiles."""

import ctypes as c
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from . import raw
from ._arguments import Buffer, fitting, text
from ._calls import Call, ask_all, ask_bool, ask_int, ask_text, call
from ._errors import NotFoundError
from ._handles import Handle, Owner
from .raw import Keep

# A cell's x, its y and its tile.
Cell: TypeAlias = tuple[int, int, int]


class _TileSize(NamedTuple):
    kind: Any
    read: Call
    write: Call


_TILE_SIZES = {
    1: _TileSize(c.c_uint8, raw.tv_layer_read_u8, raw.tv_layer_write_u8),
    2: _TileSize(c.c_uint16, raw.tv_layer_read_u16, raw.tv_layer_write_u16),
    4: _TileSize(c.c_uint32, raw.tv_layer_read, raw.tv_layer_write),
}


@dataclass(frozen=True)
class Layer:
    """A floor's tiles at one z, as `layer[x, y]`. It keeps its world alive."""

    handle: int
    _world: Handle = field(repr=False)

    @property
    def z(self) -> int:
        return ask_int(raw.tv_layer_get_z, self.handle)

    @property
    def name(self) -> str:
        return ask_text(raw.tv_layer_get_name, self.handle)

    def set_name(self, name: str | None) -> None:
        call(raw.tv_layer_set_name, self.handle, text(name))

    @property
    def size(self) -> tuple[int, int]:
        return ask_all(raw.tv_layer_get_size, self.handle)

    def resize(self, width: int, height: int) -> None:
        call(raw.tv_layer_resize, self.handle, width, height)

    @property
    def is_sparse(self) -> bool:
        return ask_bool(raw.tv_layer_get_sparse, self.handle)

    @property
    def empty_tile(self) -> int:
        return ask_int(raw.tv_layer_get_empty_tile, self.handle)

    def destroy(self) -> None:
        call(raw.tv_layer_destroy, self.handle)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        x, y = cell
        return ask_int(raw.tv_layer_get, self.handle, x, y)

    def __setitem__(self, cell: tuple[int, int], tile: int) -> None:
        x, y = cell
        call(raw.tv_layer_set, self.handle, x, y, tile)

    def __delitem__(self, cell: tuple[int, int]) -> None:
        x, y = cell
        call(raw.tv_layer_remove, self.handle, x, y)

    def __contains__(self, cell: tuple[int, int]) -> bool:
        """Tells whether the cell holds anything but the empty tile."""
        x, y = cell
        return ask_bool(raw.tv_layer_contains, self.handle, x, y)

    def exchange(self, x: int, y: int, tile: int) -> int:
        """Sets a tile, and gives the one that was there."""
        return ask_int(raw.tv_layer_exchange, self.handle, x, y, tile)

    def cells(self) -> Iterator[Cell]:
        """Gives x, y and the tile of each filled cell."""
        return _walk(raw.tv_cursor_create, self)

    def count(self) -> int:
        """Counts the filled cells."""
        return ask_int(raw.tv_layer_count, self.handle)

    def bounds(self) -> tuple[int, int, int, int] | None:
        """Gives the lowest x and y of the filled cells, and then the highest."""
        try:
            return ask_all(raw.tv_layer_get_bounds, self.handle)
        except NotFoundError:
            return None

    def clear(self) -> None:
        call(raw.tv_layer_clear, self.handle)

    def fill(self, x: int, y: int, width: int, height: int, tile: int) -> None:
        call(raw.tv_layer_fill, self.handle, x, y, width, height, tile)

    def read(self, x: int, y: int, width: int, height: int, into: Buffer) -> None:
        """Copies rows into a contiguous buffer of uint8, uint16 or uint32."""
        view = _checked_view(into, width, height)
        size = _TILE_SIZES[view.itemsize]
        rows = (size.kind * (width * height)).from_buffer(view)
        call(size.read, self.handle, x, y, width, height, rows, 0)

    def write(self, x: int, y: int, width: int, height: int, tiles: Buffer) -> None:
        """Copies rows from any buffer of uint8, uint16 or uint32."""
        view = _checked_view(tiles, width, height)
        write = _TILE_SIZES[view.itemsize].write
        call(write, self.handle, x, y, width, height, _rows(view), 0)

    def revert(self, x: int, y: int, width: int, height: int) -> None:
        """Gives a rectangle the tiles of the baseline."""
        call(raw.tv_layer_revert, self.handle, x, y, width, height)

    # The rest is for generated layers.

    @property
    def keep(self) -> Keep:
        return Keep(ask_int(raw.tv_layer_get_keep, self.handle))

    def supply(self, x: int, y: int, width: int, height: int, tiles: Buffer) -> None:
        """Hands over the generator's tiles, in a buffer as for `write`."""
        rows = _rows(_checked_view(tiles, width, height))
        if rows._type_ is not c.c_uint32:
            rows = (c.c_uint32 * len(rows))(*rows)
        call(raw.tv_layer_supply, self.handle, x, y, width, height, rows, 0)

    def needs_supply(self, x: int, y: int, width: int, height: int) -> bool:
        return ask_bool(raw.tv_layer_needs_supply, self.handle, x, y, width, height)

    def evict(self, x: int, y: int, width: int, height: int) -> None:
        """Frees supplied tiles, and loses no edit."""
        call(raw.tv_layer_evict, self.handle, x, y, width, height)

    def pin(self, x: int, y: int, width: int, height: int) -> None:
        """Keeps a supplied rectangle whole, so that no generator changes it."""
        call(raw.tv_layer_pin, self.handle, x, y, width, height)

    def check_terrain(self, x: int, y: int, width: int, height: int) -> list[Cell]:
        """Lists the edits that lie on other terrain than they were made on."""
        return list(_walk(raw.tv_layer_check_terrain, self, x, y, width, height))

    def accept_terrain(self, x: int, y: int, width: int, height: int) -> None:
        """Lets the edits count as made on the terrain that is supplied now."""
        call(raw.tv_layer_accept_terrain, self.handle, x, y, width, height)


def _checked_view(buffer: Buffer, width: int, height: int) -> memoryview:
    view = memoryview(buffer)
    is_unsigned = view.format.lstrip("@=<") in ("B", "H", "I", "L")
    if not is_unsigned or view.itemsize not in _TILE_SIZES:
        raise TypeError(f"tiles are uint8, uint16 or uint32, not {view.format!r}")
    count = fitting(c.c_uint32, width) * fitting(c.c_uint32, height)
    has_other_rows = view.ndim > 1 and view.shape != (height, width)
    if view.nbytes != count * view.itemsize or has_other_rows:
        raise ValueError(f"the shape {view.shape} is not {height} rows of {width}")
    return view


def _rows(view: memoryview) -> Any:
    # ctypes borrows only a buffer that is contiguous and writable.
    source = view if view.c_contiguous and not view.readonly else bytearray(view)
    count = view.nbytes // view.itemsize
    return (_TILE_SIZES[view.itemsize].kind * count).from_buffer(source)


def _walk(start: Call, layer: Layer, *rectangle: int) -> Iterator[Cell]:
    x, y, tile = c.c_int32(), c.c_int32(), c.c_uint32()
    end = raw.TV_ERROR_END
    with Owner._made_by(
        raw.tv_cursor_destroy, start, layer.handle, *rectangle
    ) as cursor:
        while call(raw.tv_cursor_next, cursor.handle, x, y, tile, allow=end):
            yield x.value, y.value, tile.value
