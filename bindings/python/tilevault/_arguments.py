"""Turns Python's values into C's, and refuses those that would not arrive whole."""

import ctypes as c
import operator
import os
from collections.abc import Iterable
from typing import Any, TypeAlias, TypeVar

from . import raw

Path: TypeAlias = str | os.PathLike[str]
# Anything with the buffer protocol. Python 3.11 has no type for that.
Buffer: TypeAlias = Any
Struct = TypeVar("Struct", bound=c.Structure)

_SIGNED: tuple[Any, ...] = (c.c_int8, c.c_int16, c.c_int32, c.c_int64)
_UNSIGNED: tuple[Any, ...] = (c.c_uint8, c.c_uint16, c.c_uint32, c.c_uint64, c.c_size_t)
_INTEGERS = frozenset(_SIGNED + _UNSIGNED)


def fitting(kind: Any, value: Any) -> Any:
    """Checks a value for a C type, as ctypes cuts an integer short without a word."""
    if kind in _INTEGERS and kind(operator.index(value)).value != value:
        sign = "signed" if kind in _SIGNED else "unsigned"
        raise OverflowError(f"{value} does not fit {8 * c.sizeof(kind)} {sign} bits")
    return value


def sized(kind: type[Struct], /, **fields: object) -> Struct:
    """Makes one of the header's structs."""
    for name, field_kind, *_ in kind._fields_:
        if name in fields:
            fitting(field_kind, fields[name])
    return kind(struct_size=c.sizeof(kind), **fields)


def text(value: Path | None) -> bytes | None:
    if value is None:
        return None
    if "\0" in (string := os.fspath(value)):
        raise ValueError(f"{string!r} holds a NUL")
    return string.encode()


def data(buffer: Buffer) -> tuple[bytes, int]:
    copy = buffer if isinstance(buffer, bytes) else memoryview(buffer).tobytes()
    return copy, len(copy)


def array(kind: Any, values: Iterable[object]) -> tuple[Any, int]:
    """Gives a C array and its length."""
    items = [fitting(kind, value) for value in values]
    return (kind * len(items))(*items), len(items)


def ids(entities: Iterable[int]) -> tuple[Any, int]:
    return array(c.c_uint64, entities)


def texts(values: Iterable[str]) -> tuple[Any, int]:
    if isinstance(values, str):
        raise TypeError(f"a list of names is needed, not the one name {values!r}")
    return array(c.c_char_p, map(text, values))


def seal_key(key: Buffer | None, allow_unsealed: bool) -> tuple[bytes | None, int, int]:
    copy, length = (None, 0) if key is None else data(key)
    return copy, length, raw.TV_SEAL_ALLOW_UNSEALED if allow_unsealed else 0
