"""Floors and layers. Each keeps its world alive."""

import ctypes as c
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import raw
from ._calls import Buffer, Owner, ask, ask_bytes, ask_ids, call, handle, i32, text, u32

_RECTANGLES = {
    1: (c.c_uint8, raw.tv_layer_read_u8, raw.tv_layer_write_u8),
    2: (c.c_uint16, raw.tv_layer_read_u16, raw.tv_layer_write_u16),
    4: (c.c_uint32, raw.tv_layer_read, raw.tv_layer_write),
}


def _tiles(buffer: Buffer, width: int, height: int) -> memoryview:
    view = memoryview(buffer)
    if (
        view.format.lstrip("@=<") not in tuple("BHIL")
        or view.itemsize not in _RECTANGLES
    ):
        raise TypeError(f"tiles are uint8, uint16 or uint32, not {view.format!r}")
    if view.nbytes != u32(width) * u32(height) * view.itemsize or (
        view.ndim > 1 and view.shape != (height, width)
    ):
        raise ValueError(f"the shape {view.shape} is not {height} rows of {width}")
    return view


@dataclass(frozen=True)
class Layer:
    handle: int
    _world: Owner = field(repr=False)

    @property
    def z(self) -> int:
        return int(ask(c.c_int32, raw.tv_layer_get_z, self.handle))

    @property
    def name(self) -> str:
        return ask_bytes(raw.tv_layer_get_name, self.handle).decode()

    def set_name(self, name: str | None) -> None:
        call(raw.tv_layer_set_name, self.handle, text(name))

    @property
    def size(self) -> tuple[int, int]:
        width, height = c.c_uint32(), c.c_uint32()
        call(raw.tv_layer_get_size, self.handle, width, height)
        return width.value, height.value

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return int(ask(c.c_uint32, raw.tv_layer_get, self.handle, *map(i32, cell)))

    def __setitem__(self, cell: tuple[int, int], tile: int) -> None:
        call(raw.tv_layer_set, self.handle, *map(i32, cell), u32(tile))

    def _rectangle(self, x: int, y: int, width: int, height: int) -> tuple[int, ...]:
        return self.handle, i32(x), i32(y), u32(width), u32(height)

    def fill(self, x: int, y: int, width: int, height: int, tile: int) -> None:
        call(raw.tv_layer_fill, *self._rectangle(x, y, width, height), u32(tile))

    def read(self, x: int, y: int, width: int, height: int, into: Buffer) -> None:
        """Copies rows into a contiguous buffer of uint8, uint16 or uint32."""
        view = _tiles(into, width, height)
        kind, read, _ = _RECTANGLES[view.itemsize]
        tiles = (kind * (width * height)).from_buffer(view)
        call(read, *self._rectangle(x, y, width, height), tiles, 0)

    def write(self, x: int, y: int, width: int, height: int, tiles: Buffer) -> None:
        """Copies rows from any buffer of uint8, uint16 or uint32."""
        view = _tiles(tiles, width, height)
        kind, _, write = _RECTANGLES[view.itemsize]
        source = view if view.c_contiguous and not view.readonly else bytearray(view)
        rows = (kind * (width * height)).from_buffer(source)
        call(write, *self._rectangle(x, y, width, height), rows, 0)

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """Gives x, y and the tile of each filled cell."""
        x, y, tile = c.c_int32(), c.c_int32(), c.c_uint32()
        cursor = handle(raw.tv_cursor_create, self.handle)
        try:
            while call(raw.tv_cursor_next, cursor, x, y, tile, allow=raw.TV_ERROR_END):
                yield x.value, y.value, tile.value
        finally:
            raw.tv_cursor_destroy(cursor)


@dataclass(frozen=True)
class Floor:
    handle: int
    _world: Owner = field(repr=False)

    @property
    def id(self) -> str:
        return ask_bytes(raw.tv_floor_get_id, self.handle).decode()

    @property
    def active(self) -> bool:
        return bool(ask(c.c_bool, raw.tv_floor_get_active, self.handle))

    def set_active(self, active: bool) -> None:
        call(raw.tv_floor_set_active, self.handle, active)

    def create_layer(self, z: int, width: int, height: int) -> Layer:
        made = handle(raw.tv_layer_create, self.handle, i32(z), u32(width), u32(height))
        return Layer(made, self._world)

    def create_sparse_layer(self, z: int, empty_tile: int = 0) -> Layer:
        made = handle(raw.tv_layer_create_sparse, self.handle, i32(z), u32(empty_tile))
        return Layer(made, self._world)

    def layer(self, name_or_z: str | int) -> Layer:
        if isinstance(name_or_z, str):
            found = handle(raw.tv_layer_find_named, self.handle, text(name_or_z))
        else:
            found = handle(raw.tv_layer_find, self.handle, i32(name_or_z))
        return Layer(found, self._world)

    def layers(self) -> list[Layer]:
        return [
            Layer(it, self._world) for it in ask_ids(raw.tv_layer_list, self.handle)
        ]
