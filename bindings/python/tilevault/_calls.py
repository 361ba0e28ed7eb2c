"""The C API's conventions: statuses, results, buffers, lists and ownership."""

import ctypes as c
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any, Self, TypeAlias, TypeVar

from . import raw

Call: TypeAlias = Callable[..., int]
Path: TypeAlias = str | os.PathLike[str]
# Anything with the buffer protocol. Python 3.11 has no type for that.
Buffer: TypeAlias = Any
Struct = TypeVar("Struct", bound=c.Structure)


class Error(Exception):
    """A failed call. `status` is one of `raw.TV_ERROR_*`."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = status

    def __str__(self) -> str:
        return f"{raw.tv_status_name(self.status).decode()}: {self.args[1]}"


class NotFoundError(Error, LookupError):
    """There is no such floor, layer, variable, component, slot or file."""


class _Thread(threading.local):
    # What a callback raised in the innermost call that is under way.
    raised: BaseException | None = None


_thread = _Thread()


def call(function: Call, *arguments: object, allow: int = raw.TV_OK) -> bool:
    """Gives False for the status `allow`, and raises for any other failure."""
    outer, _thread.raised = _thread.raised, None
    try:
        status = function(*arguments)
    finally:
        raised, _thread.raised = _thread.raised, outer
    if raised is not None:
        raise raised
    if status not in (raw.TV_OK, allow):
        kind = NotFoundError if status == raw.TV_ERROR_NOT_FOUND else Error
        raise kind(status, raw.tv_last_error().decode())
    return status == raw.TV_OK


def callback(prototype: Any, work: Callable[..., object]) -> Any:
    """Makes a C callback that keeps an exception for `call` to raise."""

    def guarded(_user: object, *arguments: object) -> int:
        try:
            work(*arguments)
        except BaseException as error:  # noqa: BLE001
            _thread.raised = _thread.raised or error
            return raw.TV_ERROR_REFUSED
        return raw.TV_OK

    return prototype(guarded)


def ask(kind: Any, function: Call, *arguments: object) -> Any:
    result = kind()
    call(function, *arguments, c.byref(result))
    return result.value


def handle(function: Call, *arguments: object) -> int:
    return int(ask(c.c_uint64, function, *arguments))


def sized(kind: type[Struct], **fields: object) -> Struct:
    return kind(struct_size=c.sizeof(kind), **fields)


def _fill(kind: Any, function: Call, *arguments: object) -> Any:
    length, short = c.c_size_t(63), raw.TV_ERROR_BUFFER_TOO_SMALL
    while True:
        items = (kind * (length.value + 1))()
        if call(function, *arguments, items, len(items), c.byref(length), allow=short):
            return items[: length.value]


def ask_bytes(function: Call, *arguments: object) -> bytes:
    return bytes(_fill(c.c_char, function, *arguments))


def ask_ids(function: Call, *arguments: object) -> list[int]:
    return list(_fill(c.c_uint64, function, *arguments))


def indexes(count: Call, destroy: Call, owned: int) -> Iterator[int]:
    """Counts through a list, and then destroys it."""
    try:
        yield from range(ask(c.c_size_t, count, owned))
    finally:
        destroy(owned)


def item(kind: type[Struct], get: Call, *arguments: object) -> Struct:
    result = sized(kind)
    call(get, *arguments, c.byref(result))
    return result


def names(function: Call, *arguments: object) -> list[str]:
    owned = handle(function, *arguments)
    return [
        ask(c.c_char_p, raw.tv_names_get, owned, index).decode()
        for index in indexes(raw.tv_names_count, raw.tv_names_destroy, owned)
    ]


def text(value: Path | None) -> bytes | None:
    if value is None:
        return None
    if "\0" in (string := os.fspath(value)):
        raise ValueError(f"{string!r} holds a NUL")
    return string.encode()


def data(buffer: Buffer) -> tuple[bytes, int]:
    copy = buffer if isinstance(buffer, bytes) else memoryview(buffer).tobytes()
    return copy, len(copy)


def fits(kind: Any, value: int) -> int:
    """ctypes would cut a number short without a word."""
    if kind(value).value != value:
        raise OverflowError(f"{value} does not fit {kind.__name__}")
    return value


def i32(value: int) -> int:
    return fits(c.c_int32, value)


def u32(value: int) -> int:
    return fits(c.c_uint32, value)


class Owner:
    """Destroys its handle at `close`, at the end of a `with`, or when collected."""

    def __init__(self, owned: int, destroy: Call) -> None:
        self.handle = owned
        self._destroy = weakref.finalize(self, destroy, owned)
        # A game's own exit handler may still save.
        self._destroy.atexit = False

    def close(self) -> None:
        self._destroy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
