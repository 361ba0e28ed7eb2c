"""Lets a store live in the game's own storage."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from . import raw
from ._arguments import data, sized, text
from ._callbacks import OnSignal, callback
from ._calls import call, copy_bytes, open_engines
from ._errors import Error
from .raw import Status


@runtime_checkable
class Engine(Protocol):
    """Keeps pages by their ids, and for each save's name the id of its root page.

    `tv_store_engine` in tilevault.h has the rules for threads and crashes. To tell the
    library of a storage fault, raise an `Error` with the status IO, DISK_FULL, BUSY,
    DAMAGED or OUT_OF_MEMORY. Any other exception comes back to the caller as it is.

    An engine may also have a method `close()`, which runs once nothing needs the store.
    """

    def get_page(self, id: bytes, /) -> bytes | None:
        """Gives None if there is no such page."""

    def put_page(self, id: bytes, page: bytes, /) -> None:
        """Keeps a page, in place of any with that id."""

    def list_roots(self) -> Mapping[str, bytes]:
        """Gives each save's name and its root's id."""

    def swap_root(
        self, name: str, expected: bytes | None, root: bytes | None, /
    ) -> bool:
        """Sets a root, or gives False if it is not `expected`. None is no such name."""


@runtime_checkable
class ReclaimingEngine(Engine, Protocol):
    """An engine on which `Store.reclaim` works."""

    def list_pages(self, after: bytes | None, most: int, /) -> Iterable[bytes]:
        """Gives at most `most` ids above `after`, in rising order."""

    def delete_pages(self, ids: Sequence[bytes], /) -> None:
        """Deletes those of the pages that are there."""


@runtime_checkable
class SharedEngine(Engine, Protocol):
    """An engine whose storage several processes may have open."""

    def exclude(self, excludes: bool, /) -> bool:
        """Keeps the others out, or lets them in. Gives False if one has it open."""


_ID_BYTES = raw.TV_PAGE_ID_BYTES
_FAULTS = Status.IO, Status.DISK_FULL, Status.BUSY, Status.DAMAGED, Status.OUT_OF_MEMORY
_numbers = itertools.count(1)


def engine_table(engine: Engine) -> raw.tv_store_engine:
    """Makes the callbacks, which `open_engines` must keep while the store is open."""
    if not isinstance(engine, Engine):
        raise TypeError(f"{engine!r} is neither a path nor an Engine")
    table = sized(raw.tv_store_engine, user=next(_numbers), close=_close)
    _add_basics(table, engine)
    if isinstance(engine, ReclaimingEngine):
        _add_reclaiming(table, engine)
    if isinstance(engine, SharedEngine):
        _add_sharing(table, engine)
    table.engine = engine
    return table


def _add_basics(table: raw.tv_store_engine, engine: Engine) -> None:
    def get_page(id: int, writer: int) -> Status:
        page = engine.get_page(copy_bytes(id, _ID_BYTES))
        if page is None:
            return Status.NOT_FOUND
        call(raw.tv_writer_put_raw, writer, *data(page))
        return Status.OK

    def put_page(id: int, page: int, length: int) -> None:
        engine.put_page(copy_bytes(id, _ID_BYTES), copy_bytes(page, length))

    def list_roots(writer: int) -> None:
        for name, root in engine.list_roots().items():
            call(raw.tv_writer_put_string, writer, text(name))
            call(raw.tv_writer_put_raw, writer, *data(root))

    def swap_root(name: bytes, expected: int | None, root: int | None) -> Status:
        is_swapped = engine.swap_root(name.decode(), _id(expected), _id(root))
        return Status.OK if is_swapped else Status.CONFLICT

    table.get_page = _callback(raw.tv_get_page_fn, get_page)
    table.put_page = _callback(raw.tv_put_page_fn, put_page)
    table.list_roots = _callback(raw.tv_list_roots_fn, list_roots)
    table.swap_root = _callback(raw.tv_swap_root_fn, swap_root, OnSignal.FAIL_BEFORE)


def _add_reclaiming(table: raw.tv_store_engine, engine: ReclaimingEngine) -> None:
    def list_pages(after: int | None, most: int, writer: int) -> None:
        listed = b"".join(engine.list_pages(_id(after), most))
        call(raw.tv_writer_put_raw, writer, *data(listed))

    def delete_pages(first: int, count: int) -> None:
        addresses = (first + index * _ID_BYTES for index in range(count))
        engine.delete_pages([copy_bytes(address, _ID_BYTES) for address in addresses])

    table.list_pages = _callback(raw.tv_list_pages_fn, list_pages)
    table.delete_pages = _callback(raw.tv_delete_pages_fn, delete_pages)


def _add_sharing(table: raw.tv_store_engine, engine: SharedEngine) -> None:
    def exclude(excludes: bool) -> Status:
        is_done = engine.exclude(excludes) or not excludes
        return Status.OK if is_done else Status.CONFLICT

    table.exclude = _callback(raw.tv_exclude_fn, exclude, OnSignal.CARRY_ON)


def _id(address: int | None) -> bytes | None:
    return copy_bytes(address, _ID_BYTES) or None


def _callback(
    prototype: Any,
    work: Callable[..., Status | None],
    on_signal: OnSignal = OnSignal.FAIL_AFTER,
) -> Any:
    def passing_faults(*arguments: object) -> int | None:
        try:
            return work(*arguments)
        except Error as error:
            if error.status in _FAULTS:
                return error.status
            raise

    return callback(prototype, passing_faults, on_signal)


def _close_engine(number: int) -> None:
    table = open_engines.pop(number, None)
    if table is not None and hasattr(table.engine, "close"):
        table.engine.close()


# All engines share this one, as it frees the others and so cannot be among them.
_close = callback(raw.tv_close_fn, _close_engine, takes_user=True)
