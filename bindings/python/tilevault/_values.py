"""Variables, and the objects of map editors with their properties."""

import ctypes as c
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from typing import Any

from . import raw
from ._calls import (
    NotFoundError,
    Owner,
    ask,
    ask_bytes,
    call,
    data,
    fits,
    item,
    names,
    text,
)


def _value(noun: str, *at: object) -> Any:
    def getter(what: str) -> Any:
        return getattr(raw, f"tv_{noun}_get_{what}")

    match ask(c.c_uint32, getter("type"), *at):
        case raw.TV_VALUE_INT:
            return ask(c.c_int64, getter("int"), *at)
        case raw.TV_VALUE_FLOAT:
            return ask(c.c_double, getter("float"), *at)
        case raw.TV_VALUE_BOOL:
            return ask(c.c_bool, getter("bool"), *at)
        case raw.TV_VALUE_STRING:
            return ask_bytes(getter("string"), *at).decode()
    return ask_bytes(getter("bytes"), *at)


class Variables(MutableMapping[str, Any]):
    def __init__(self, world: Owner) -> None:
        self._world = world

    def __getitem__(self, name: str) -> Any:
        try:
            return _value("variable", self._world.handle, text(name))
        except NotFoundError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: Any) -> None:
        at = self._world.handle, text(name)
        match value:
            case bool():
                call(raw.tv_variable_set_bool, *at, value)
            case int():
                call(raw.tv_variable_set_int, *at, fits(c.c_int64, value))
            case float():
                call(raw.tv_variable_set_float, *at, value)
            case str():
                call(raw.tv_variable_set_string, *at, text(value))
            case bytes() | bytearray():
                call(raw.tv_variable_set_bytes, *at, *data(value))
            case _:
                raise TypeError(f"a variable cannot hold a {type(value).__name__}")

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        call(raw.tv_variable_remove, self._world.handle, text(name))

    def __iter__(self) -> Iterator[str]:
        return iter(names(raw.tv_variable_list, self._world.handle))

    def __len__(self) -> int:
        return len(names(raw.tv_variable_list, self._world.handle))


@dataclass(frozen=True)
class MapObject:
    name: str
    class_name: str
    tile: int
    x: float
    y: float
    width: float
    height: float
    rotation: float
    properties: dict[str, Any]


def map_object(world: int, entity: int) -> MapObject:
    it = item(raw.tv_object, raw.tv_object_get, world, entity)
    keys = names(raw.tv_property_list, world, entity)
    return MapObject(
        ask_bytes(raw.tv_object_get_name, world, entity).decode(),
        ask_bytes(raw.tv_object_get_class, world, entity).decode(),
        it.tile,
        it.x,
        it.y,
        it.width,
        it.height,
        it.rotation,
        {key: _value("property", world, entity, text(key)) for key in keys},
    )
