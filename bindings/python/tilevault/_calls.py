"""The C API's conventions for statuses, results, buffers and lists."""

import ctypes as c
from collections.abc import Callable
from typing import Any, TypeAlias

from . import raw
from ._arguments import fitting, sized
from ._callbacks import OnSignal, callback, run_catching
from ._errors import last_error

# One of the functions of `raw`.
Call: TypeAlias = Any

# The calls that can run callbacks. Only they pay for watching signals.
_CALLING_BACK = (
    "tv_history_",
    "tv_patch_",
    "tv_recorder_",
    "tv_section_",
    "tv_snapshot_",
    "tv_store_",
    "tv_type_",
    "tv_world_",
)

# Each open engine's callbacks. While there is one, any call may fetch a page through it.
open_engines: dict[int, raw.tv_store_engine] = {}


def call(function: Call, *arguments: object, allow: int = raw.TV_OK) -> bool:
    """Gives False for the status `allow`, and raises for any other failure."""
    for kind, argument in zip(function.argtypes, arguments, strict=True):
        fitting(kind, argument)
    if open_engines or function.__name__.startswith(_CALLING_BACK):
        status = run_catching(function, arguments)
    else:
        status = function(*arguments)
    if status not in (raw.TV_OK, allow):
        raise last_error(status)
    return status == raw.TV_OK


def ask_all(function: Call, *arguments: object) -> tuple[Any, ...]:
    """Gives what a function writes to the parameters that follow `arguments`."""
    results = [pointer._type_() for pointer in function.argtypes[len(arguments) :]]
    call(function, *arguments, *results)
    return tuple(result.value for result in results)


def ask(function: Call, *arguments: object) -> Any:
    (result,) = ask_all(function, *arguments)
    return result


def ask_int(function: Call, *arguments: object) -> int:
    return int(ask(function, *arguments))


def ask_bool(function: Call, *arguments: object) -> bool:
    return bool(ask(function, *arguments))


def ask_struct(function: Call, *arguments: object) -> Any:
    result = sized(function.argtypes[-1]._type_)
    call(function, *arguments, result)
    return result


def _ask_items(kind: Any, function: Call, *arguments: object) -> Any:
    """Tries a small buffer, and then one of the size that the function asks for."""
    length, too_small = c.c_size_t(63), raw.TV_ERROR_BUFFER_TOO_SMALL
    while True:
        items = (kind * (length.value + 1))()
        if call(function, *arguments, items, len(items), length, allow=too_small):
            return items[: length.value]


def ask_bytes(function: Call, *arguments: object) -> bytes:
    return bytes(_ask_items(c.c_char, function, *arguments))


def ask_text(function: Call, *arguments: object) -> str:
    return ask_bytes(function, *arguments).decode()


def ask_list(function: Call, *arguments: object) -> list[int]:
    kind = function.argtypes[len(arguments)]._type_
    return list(_ask_items(kind, function, *arguments))


def ask_written(function: Call, *arguments: object) -> bytes:
    """Gives the bytes that a function hands to its `tv_write_fn`."""
    pieces: list[bytes] = []
    call(function, *arguments, write_callback(pieces.append), None)
    return b"".join(pieces)


def write_callback(
    write: Callable[[bytes], object], on_signal: OnSignal = OnSignal.FAIL_AFTER
) -> Any:
    def work(address: int, length: int) -> None:
        write(copy_bytes(address, length))

    return callback(raw.tv_write_fn, work, on_signal)


def copy_bytes(address: int | None, length: int) -> bytes:
    # Unlike `string_at`, this is right beyond 2 GiB.
    return (c.c_char * length).from_address(address).raw if address else b""
