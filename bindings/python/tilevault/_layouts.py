"""Turns a component's value into bytes and back."""

import dataclasses
from collections.abc import Iterable
from typing import Any, Generic, Protocol, TypeVar, get_type_hints

from . import raw
from ._arguments import Buffer, data, sized, text
from ._fields import OldName, Storage, find_mark, storage_of

T = TypeVar("T")


class Codec(Protocol[T]):
    def pack(self, value: T, /) -> bytes: ...

    def unpack(self, stored: bytes, /) -> T: ...


class BytesCodec:
    def pack(self, value: Buffer) -> bytes:
        return data(value)[0]

    def unpack(self, stored: bytes) -> bytes:
        return stored


@dataclasses.dataclass(frozen=True)
class _Field:
    name: str
    old_name: str | None
    storage: Storage
    place: slice
    default: Any


class Layout(Generic[T]):
    """Lays a dataclass out as C would lay out a struct with the same members."""

    def __init__(self, value_class: type[T]) -> None:
        if not isinstance(value_class, type) or not dataclasses.is_dataclass(
            value_class
        ):
            raise TypeError(f"{value_class!r} is not a dataclass")
        self._class: type[T] = value_class
        self._fields: list[_Field] = []
        annotations = get_type_hints(value_class, include_extras=True)
        end, alignment = 0, 1
        for declared in dataclasses.fields(value_class):
            try:
                field = _place_field(declared, annotations[declared.name], end)
            except TypeError as error:
                error.add_note(f"in {value_class.__name__}.{declared.name}")
                raise
            self._fields.append(field)
            end = field.place.stop
            alignment = max(alignment, field.storage.element_size)
        self.size = _round_up(end, alignment)

    def descriptions(self) -> list[raw.tv_field]:
        return [
            sized(
                raw.tv_field,
                name=text(field.name),
                old_name=text(field.old_name),
                kind=field.storage.kind,
                offset=field.place.start,
                count=field.storage.count,
            )
            for field in self._fields
        ]

    def defaults(self) -> bytes:
        """Gives a whole value, in which a field that has no default is zero."""
        return self._pack_fields(
            (field, field.default)
            for field in self._fields
            if field.default is not dataclasses.MISSING
        )

    def pack(self, value: T) -> bytes:
        if not isinstance(value, self._class):
            raise TypeError(f"{value!r} is not a {self._class.__name__}")
        return self._pack_fields(
            (field, getattr(value, field.name)) for field in self._fields
        )

    def unpack(self, stored: bytes) -> T:
        members = {
            field.name: field.storage.unpack(stored[field.place])
            for field in self._fields
        }
        return self._class(**members)

    def _pack_fields(self, members: Iterable[tuple[_Field, Any]]) -> bytes:
        packed = bytearray(self.size)
        for field, member in members:
            try:
                packed[field.place] = field.storage.pack(member)
            except (OverflowError, TypeError, ValueError) as error:
                error.add_note(f"in {self._class.__name__}.{field.name}")
                raise
        return bytes(packed)


class ListCodec(Generic[T]):
    def __init__(self, element: Layout[T]) -> None:
        self._element = element

    def pack(self, values: list[T]) -> bytes:
        return b"".join(map(self._element.pack, values))

    def unpack(self, stored: bytes) -> list[T]:
        size = self._element.size
        starts = range(0, len(stored), size)
        return [self._element.unpack(stored[start : start + size]) for start in starts]


def _place_field(
    declared: dataclasses.Field[Any], annotation: object, after: int
) -> _Field:
    if not declared.init:
        raise TypeError("a load could not fill in a field with init=False")
    storage, old = storage_of(annotation), find_mark(annotation, OldName)
    start = _round_up(after, storage.element_size)
    place = slice(start, start + storage.element_size * storage.count)
    default = declared.default
    if declared.default_factory is not dataclasses.MISSING:
        default = declared.default_factory()
    return _Field(declared.name, old.name if old else None, storage, place, default)


def _round_up(offset: int, alignment: int) -> int:
    return offset + -offset % alignment
