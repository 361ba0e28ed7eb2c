"""The rules that lead from one release of the maps to the next."""

from typing import Self

from . import raw
from ._arguments import Buffer, Path, data, text
from ._calls import ask_bytes, call
from ._handles import Owner
from ._snapshots import Snapshot


class Update(Owner):
    """Rules name floors and layers as the old release does, and None means all."""

    def __init__(self, from_release: int, to_release: int) -> None:
        releases = from_release, to_release
        self._create(raw.tv_update_destroy, raw.tv_update_create, *releases)

    @classmethod
    def load(cls, record: Buffer) -> Self:
        """Takes the bytes that `tilevault update` or `save` wrote."""
        return cls._made_by(raw.tv_update_destroy, raw.tv_update_load, *data(record))

    @classmethod
    def load_file(cls, path: Path) -> Self:
        return cls._made_by(raw.tv_update_destroy, raw.tv_update_load_file, text(path))

    def save(self) -> bytes:
        return ask_bytes(raw.tv_update_save, self.handle)

    def rename_floor(self, floor: str, new_id: str) -> None:
        call(raw.tv_update_rename_floor, self.handle, text(floor), text(new_id))

    def rename_layer(self, floor: str | None, layer: str, new_name: str) -> None:
        names = text(floor), text(layer), text(new_name)
        call(raw.tv_update_rename_layer, self.handle, *names)

    def move_layer(self, floor: str | None, z: int, new_z: int) -> None:
        """Only a layer with no name needs this rule."""
        call(raw.tv_update_move_layer, self.handle, text(floor), z, new_z)

    def shift(self, floor: str | None, layer: str | None, x: int, y: int) -> None:
        """The old cell (0, 0) is now at (x, y)."""
        call(raw.tv_update_shift, self.handle, text(floor), text(layer), x, y)

    def renumber(
        self,
        floor: str | None,
        layer: str | None,
        first: int,
        count: int,
        new_first: int,
    ) -> None:
        """`count` tiles have moved from `first` to `new_first`, or with 0 are gone."""
        place = text(floor), text(layer)
        call(raw.tv_update_renumber, self.handle, *place, first, count, new_first)

    def set_flip_mask(self, mask: int) -> None:
        """Sets the bits that renumbering leaves alone. The default is Tiled's."""
        call(raw.tv_update_set_flip_mask, self.handle, mask)

    def rename_key(self, key: str, new_key: str | None) -> None:
        """An entity has a new key, or with None is gone."""
        call(raw.tv_update_rename_key, self.handle, text(key), text(new_key))

    def record_objects(self, old: Snapshot, new: Snapshot) -> None:
        """Declares that each object without a rule keeps its key."""
        call(raw.tv_update_record_objects, self.handle, old.handle, new.handle)

    def record_releases(self, old: Snapshot, new: Snapshot) -> None:
        """Lets loads report conflicts. Call it after the last rule."""
        call(raw.tv_update_record_releases, self.handle, old.handle, new.handle)
