"""The world, with its variables, sections and entities."""

import ctypes as c
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

from . import raw
from ._calls import (
    Buffer,
    Call,
    Owner,
    Path,
    ask,
    ask_bytes,
    ask_ids,
    call,
    callback,
    data,
    handle,
    indexes,
    item,
    sized,
    text,
    u32,
)
from ._saves import Report, Saveable, Snapshot, load
from ._tiles import Floor
from ._values import MapObject, Variables, map_object

LoadOptions: TypeAlias = raw.tv_load_options | None


@dataclass(frozen=True)
class Change:
    """`kind` is one of `raw.TV_CHANGE_*`."""

    kind: int
    floor: str
    z: int
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Component:
    """A registered type, whose values are bytes. It keeps its world alive."""

    handle: int
    _world: Owner = field(repr=False)

    def __getitem__(self, entity: int) -> bytes:
        return ask_bytes(raw.tv_component_get, self.handle, entity)

    def __setitem__(self, entity: int, value: Buffer) -> None:
        call(raw.tv_component_set, self.handle, entity, *data(value))

    def __delitem__(self, entity: int) -> None:
        call(raw.tv_component_remove, self.handle, entity)

    def __contains__(self, entity: int) -> bool:
        return bool(ask(c.c_bool, raw.tv_component_exists, self.handle, entity))

    def __iter__(self) -> Iterator[int]:
        return iter(ask_ids(raw.tv_column_list, self.handle, None))


class World(Saveable):
    _savers: ClassVar[dict[str, Call]] = {
        "callback": raw.tv_world_save_to,
        "file": raw.tv_world_save_file,
        "slot": raw.tv_world_save_slot,
    }

    def __init__(self) -> None:
        super().__init__(handle(raw.tv_world_create), raw.tv_world_destroy)
        self._sections: list[raw.tv_section_info] = []

    def set_baseline(self, shipped: Snapshot) -> None:
        call(raw.tv_world_set_baseline, self.handle, shipped.handle)

    def load_baseline(self, save: Buffer) -> None:
        call(raw.tv_world_load_baseline, self.handle, *data(save))

    def add_update(self, record: Buffer) -> None:
        """Takes the bytes that `tilevault update` wrote."""
        with Owner(
            handle(raw.tv_update_load, *data(record)), raw.tv_update_destroy
        ) as it:
            call(raw.tv_world_add_update, self.handle, it.handle)

    def load(self, save: Buffer, options: LoadOptions = None) -> Report:
        return load(raw.tv_world_load, self.handle, *data(save), options)

    def load_file(self, path: Path, options: LoadOptions = None) -> Report:
        return load(raw.tv_world_load_file, self.handle, text(path), options)

    def load_slot(self, folder: Path, name: str, options: LoadOptions = None) -> Report:
        return load(
            raw.tv_world_load_slot, self.handle, text(folder), text(name), options
        )

    def reset(self) -> None:
        call(raw.tv_world_reset, self.handle)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            handle(raw.tv_snapshot_take, self.handle), raw.tv_snapshot_destroy
        )

    def restore(self, snapshot: Snapshot) -> None:
        call(raw.tv_world_restore, self.handle, snapshot.handle)

    def hash(self) -> int:
        return handle(raw.tv_world_get_hash, self.handle)

    def changes_since(self, snapshot: Snapshot) -> list[Change]:
        owned = handle(raw.tv_changes_create_since, snapshot.handle, self.handle)
        found = []
        for index in indexes(raw.tv_changes_count, raw.tv_changes_destroy, owned):
            it = item(raw.tv_change, raw.tv_changes_get, owned, index)
            place = it.z, it.x, it.y, it.width, it.height
            found.append(Change(it.kind, it.floor.decode(), *place))
        return found

    def checkpoint(self) -> None:
        call(raw.tv_history_checkpoint, self.handle)

    def undo(self) -> bool:
        """Gives False if there is nothing to undo."""
        return call(raw.tv_history_undo, self.handle, allow=raw.TV_ERROR_END)

    def redo(self) -> bool:
        return call(raw.tv_history_redo, self.handle, allow=raw.TV_ERROR_END)

    def create_floor(self, id: str) -> Floor:
        return Floor(handle(raw.tv_floor_create, self.handle, text(id)), self)

    def floor(self, id: str) -> Floor:
        return Floor(handle(raw.tv_floor_find, self.handle, text(id)), self)

    def floors(self) -> list[Floor]:
        found = ask_ids(raw.tv_floor_list, self.handle, raw.TV_FLOORS_ALL)
        return [Floor(it, self) for it in found]

    @property
    def variables(self) -> MutableMapping[str, Any]:
        """Each is an int, a float, a bool, a str or bytes."""
        return Variables(self)

    def register_section(
        self,
        id: str,
        version: int,
        save: Callable[[], Buffer],
        load: Callable[[bytes, int], object],
    ) -> None:
        """`save` gives the state's bytes, and `load` takes them and their version."""

        def write(writer: int, _level: int) -> None:
            call(raw.tv_writer_put_raw, writer, *data(save()))

        def read(reader: int, stored: int) -> None:
            size = ask(c.c_size_t, raw.tv_reader_get_remaining, reader)
            buffer = c.create_string_buffer(size)
            call(raw.tv_reader_get_raw, reader, buffer, size)
            load(buffer.raw, stored)

        info = sized(raw.tv_section_info, id=text(id), version=u32(version))
        info.save = callback(raw.tv_section_save_fn, write)
        info.load = callback(raw.tv_section_load_fn, read)
        self._sections.append(info)
        call(raw.tv_section_register, self.handle, info)

    def create_entity(self, cluster: str | None = None) -> int:
        return handle(raw.tv_entity_create, self.handle, text(cluster))

    def find_entity(self, key: str) -> int:
        return handle(raw.tv_entity_find, self.handle, text(key))

    def destroy_entity(self, entity: int) -> None:
        call(raw.tv_entity_destroy, self.handle, entity)

    def entities(self, cluster: str | None = None) -> list[int]:
        loaded = raw.TV_ENTITY_LOADED
        return ask_ids(raw.tv_entity_list, self.handle, text(cluster), loaded)

    def map_object(self, entity: int) -> MapObject:
        return map_object(self.handle, entity)

    def register_component(
        self,
        key: str,
        size: int | None = None,
        version: int = 0,
        links: Sequence[int] = (),
    ) -> Component:
        """Values have `size` bytes, or any number. `links` are offsets of entity ids."""
        info = sized(raw.tv_type_info, key=text(key), version=u32(version))
        info.shape = raw.TV_SHAPE_BYTES if size is None else raw.TV_SHAPE_FIXED
        info.size = u32(size or 0)
        info.links = (c.c_uint32 * len(links))(*map(u32, links))
        info.link_count = len(links)
        return Component(handle(raw.tv_type_register, self.handle, info), self)
