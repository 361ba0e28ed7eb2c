"""The methods of a world that register types of components and events."""

import ctypes as c
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from . import raw
from ._arguments import Buffer, array, data, sized, text
from ._calls import ask_int, call, copy_bytes
from ._components import Component, ComponentType
from ._layouts import BytesCodec, Codec, Layout, ListCodec
from ._registry import Registry

T = TypeVar("T")


@dataclass(frozen=True)
class StoredValue:
    """A value as an older version of the game saved it. `entity` is 0 for an event."""

    entity: int
    version: int
    data: bytes


class Types(Registry):
    def register_type(
        self,
        key: str,
        value_class: type[T],
        version: int = 0,
        *,
        migrate: Callable[[StoredValue], T] | None = None,
    ) -> ComponentType[T]:
        """Registers a dataclass. One with no fields is a tag.

        Loads match fields by name, so only a change of meaning needs a higher `version`
        and a `migrate`, which gives the new value for an older one.
        """
        layout = Layout(value_class)
        shape = raw.TV_SHAPE_FIXED if layout.size else raw.TV_SHAPE_TAG
        info = self._type_info(key, shape, layout.size, version, layout, migrate)
        return ComponentType(
            self._describe(info, layout), self, key, layout, layout.size
        )

    def register_list_type(
        self,
        key: str,
        element_class: type[T],
        version: int = 0,
        *,
        migrate: Callable[[StoredValue], list[T]] | None = None,
    ) -> ComponentType[list[T]]:
        """Like `register_type`, for values that are lists of a dataclass."""
        layout = Layout(element_class)
        codec, shape = ListCodec(layout), raw.TV_SHAPE_LIST
        info = self._type_info(key, shape, layout.size, version, codec, migrate)
        return ComponentType(self._describe(info, layout), self, key, codec)

    def register_component(
        self,
        key: str,
        size: int | None = None,
        version: int = 0,
        links: Sequence[int] = (),
        *,
        is_list: bool = False,
        migrate: Callable[[StoredValue], Buffer] | None = None,
    ) -> Component:
        """Registers a type whose values are plain bytes.

        A value, or with `is_list` each element, has `size` bytes. With None it has any
        number. `links` are the offsets of entity ids.
        """
        if is_list:
            shape = raw.TV_SHAPE_LIST
        elif size is None:
            shape = raw.TV_SHAPE_BYTES
        else:
            shape = raw.TV_SHAPE_FIXED if size else raw.TV_SHAPE_TAG
        codec = BytesCodec()
        info = self._type_info(key, shape, size or 0, version, codec, migrate)
        info.links, info.link_count = array(c.c_uint32, links)
        registered = ask_int(raw.tv_type_register, self.handle, info)
        return Component(registered, self, key, codec, None if is_list else size)

    def register_removed_type(
        self, key: str, convert: Callable[[StoredValue, bool], object]
    ) -> None:
        """Has loads give `convert` each value of a dropped type, and its enabled flag."""

        def work(
            entity: int, version: int, value: int, size: int, enabled: bool
        ) -> None:
            convert(StoredValue(entity, version, copy_bytes(value, size)), enabled)

        migrator = self._keep_callback(raw.tv_removed_fn, work)
        call(raw.tv_type_register_removed, self.handle, text(key), migrator, None)

    def discard_type(self, key: str) -> None:
        """Discards all loaded components and all events of a key, registered or not."""
        call(raw.tv_type_discard, self.handle, text(key))

    def _type_info(
        self,
        key: str,
        shape: int,
        size: int,
        version: int,
        codec: Codec[T],
        migrate: Callable[[StoredValue], T] | None,
    ) -> raw.tv_type_info:
        info = sized(
            raw.tv_type_info, key=text(key), shape=shape, size=size, version=version
        )
        if migrate is None:
            return info

        def work(
            entity: int, stored: int, value: int, length: int, writer: int
        ) -> None:
            migrated = migrate(StoredValue(entity, stored, copy_bytes(value, length)))
            call(raw.tv_writer_put_raw, writer, *data(codec.pack(migrated)))

        info.migrate = self._keep_callback(raw.tv_migrate_fn, work)
        return info

    def _describe(self, info: raw.tv_type_info, layout: Layout[Any]) -> int:
        if not layout.size:
            return ask_int(raw.tv_type_register, self.handle, info)
        described = *array(raw.tv_field, layout.descriptions()), layout.defaults()
        return ask_int(raw.tv_type_register_described, self.handle, info, *described)
