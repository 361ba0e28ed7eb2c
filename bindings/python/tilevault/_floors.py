"""Floors and their tileset tables."""

from dataclasses import dataclass, field
from typing import Any

from . import raw
from ._arguments import sized, text
from ._calls import Call, ask_bool, ask_int, ask_list, ask_struct, ask_text, call
from ._handles import Handle, ask_names
from ._layers import Layer
from ._maps import Picture, map_properties, picture
from .raw import Keep, Subject


@dataclass(frozen=True)
class Tileset:
    """The `count` tile values from `first` on. `columns` is 0 unless it is one picture."""

    name: str
    first: int
    count: int
    columns: int = 0


@dataclass(frozen=True)
class Floor:
    """One map of a world. It keeps its world alive."""

    handle: int
    _world: Handle = field(repr=False)

    @property
    def id(self) -> str:
        return ask_text(raw.tv_floor_get_id, self.handle)

    @property
    def active(self) -> bool:
        return ask_bool(raw.tv_floor_get_active, self.handle)

    def set_active(self, active: bool) -> None:
        call(raw.tv_floor_set_active, self.handle, active)

    @property
    def background(self) -> int:
        return ask_int(raw.tv_floor_get_background, self.handle)

    def set_background(self, tile: int) -> None:
        call(raw.tv_floor_set_background, self.handle, tile)

    def destroy(self) -> None:
        call(raw.tv_floor_destroy, self.handle)

    def create_layer(self, z: int, width: int, height: int) -> Layer:
        return self._ask_layer(raw.tv_layer_create, z, width, height)

    def create_sparse_layer(self, z: int, empty_tile: int = 0) -> Layer:
        return self._ask_layer(raw.tv_layer_create_sparse, z, empty_tile)

    def create_generated_layer(self, z: int, keep: Keep = Keep.EDITS) -> Layer:
        """Adds an endless layer, whose terrain the game gives to `Layer.supply`."""
        return self._ask_layer(raw.tv_layer_create_generated, z, keep)

    def layer(self, name_or_z: str | int) -> Layer:
        if isinstance(name_or_z, str):
            return self._ask_layer(raw.tv_layer_find_named, text(name_or_z))
        return self._ask_layer(raw.tv_layer_find, name_or_z)

    def layers(self) -> list[Layer]:
        found = ask_list(raw.tv_layer_list, self.handle)
        return [Layer(layer, self._world) for layer in found]

    def add_tileset(self, tileset: Tileset) -> None:
        row = sized(
            raw.tv_tileset,
            first=tileset.first,
            count=tileset.count,
            columns=tileset.columns,
        )
        call(raw.tv_floor_add_tileset, self.handle, text(tileset.name), row)

    def tilesets(self) -> list[Tileset]:
        found = []
        for index, name in enumerate(
            ask_names(raw.tv_floor_list_tilesets, self.handle)
        ):
            row = ask_struct(raw.tv_floor_get_tileset, self.handle, index)
            found.append(Tileset(name, row.first, row.count, row.columns))
        return found

    def count_map_layers(self) -> int:
        """Counts the editor's layers of tiles, objects and images."""
        return ask_int(raw.tv_map_count_layers, self.handle)

    def map_properties(
        self, subject: Subject = Subject.MAP, index: int = 0
    ) -> dict[str, Any]:
        """Gives what the editor says of the map, or of a layer, a tileset or a tile."""
        return map_properties(self.handle, subject, index)

    def picture(self, tile: int, time_ms: int = 0) -> Picture:
        """Gives what shows a tile, `time_ms` after the animations began."""
        return picture(self.handle, tile, time_ms)

    def _ask_layer(self, function: Call, *arguments: object) -> Layer:
        return Layer(ask_int(function, self.handle, *arguments), self._world)
