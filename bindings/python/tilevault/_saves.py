"""Saving, slots, and what a load reports."""

import ctypes as c
from dataclasses import dataclass, field
from enum import IntEnum
from typing import ClassVar

from . import raw
from ._calls import (
    Call,
    Owner,
    Path,
    call,
    callback,
    data,
    fits,
    handle,
    indexes,
    item,
    sized,
    text,
    u32,
)


class Level(IntEnum):
    NONE = raw.TV_LEVEL_NONE
    LOW = raw.TV_LEVEL_LOW
    HIGH = raw.TV_LEVEL_HIGH


@dataclass(frozen=True)
class Details:
    """What a load menu shows."""

    title: str = ""
    game_version: str = ""
    pairs: dict[str, str] = field(default_factory=dict)
    thumbnail: bytes = b""
    time: int = 0
    play_time_ms: int = 0


@dataclass(frozen=True)
class Slot:
    name: str
    status: int
    message: str
    from_backup: bool
    details: Details


@dataclass(frozen=True)
class Note:
    """`code` is one of `raw.TV_NOTE_*`."""

    code: int
    message: str
    floor: str | None
    name: str | None
    count: int


@dataclass(frozen=True)
class Report:
    notes: list[Note]
    details: Details


def _options(details: Details | None, flags: int) -> raw.tv_save_options:
    if details is None:
        return sized(raw.tv_save_options, flags=flags)
    strings = c.c_char_p * len(details.pairs)
    thumbnail, size = data(details.thumbnail)
    fields = sized(
        raw.tv_details,
        title=text(details.title),
        game_version=text(details.game_version),
        keys=strings(*map(text, details.pairs)),
        values=strings(*map(text, details.pairs.values())),
        pair_count=len(details.pairs),
        thumbnail=c.cast(c.create_string_buffer(thumbnail), c.c_void_p),
        thumbnail_size=size,
        time=fits(c.c_int64, details.time),
        play_time_ms=fits(c.c_uint64, details.play_time_ms),
    )
    return sized(raw.tv_save_options, flags=flags, details=c.pointer(fields))


def _details(of: raw.tv_details) -> Details:
    return Details(
        of.title.decode(),
        of.game_version.decode(),
        {of.keys[i].decode(): of.values[i].decode() for i in range(of.pair_count)},
        c.string_at(of.thumbnail, of.thumbnail_size),
        of.time,
        of.play_time_ms,
    )


def load(function: Call, *arguments: object) -> Report:
    report, found = handle(function, *arguments), []
    details = _details(item(raw.tv_details, raw.tv_report_get_details, report))
    for index in indexes(raw.tv_report_count, raw.tv_report_destroy, report):
        note = item(raw.tv_note, raw.tv_report_get, report, index)
        floor, name = (it and it.decode() for it in (note.floor, note.name))
        found.append(Note(note.code, note.message.decode(), floor, name, note.count))
    return Report(found, details)


def list_slots(folder: Path) -> list[Slot]:
    catalog, slots = handle(raw.tv_slot_list, text(folder)), []
    for index in indexes(raw.tv_catalog_count, raw.tv_catalog_destroy, catalog):
        info = item(raw.tv_save_info, raw.tv_catalog_get, catalog, index)
        shown = _details(
            item(raw.tv_details, raw.tv_catalog_get_details, catalog, index)
        )
        name, message = info.name.decode(), info.message.decode()
        slots.append(Slot(name, info.status, message, bool(info.from_backup), shown))
    return slots


def delete_slot(folder: Path, name: str) -> None:
    call(raw.tv_slot_delete, text(folder), text(name))


class Saveable(Owner):
    _savers: ClassVar[dict[str, Call]]

    def _save(
        self,
        to: str,
        level: Level,
        details: Details | None,
        *place: object,
        flags: int = 0,
    ) -> None:
        options = _options(details, flags)
        call(self._savers[to], self.handle, u32(level), options, *place)

    def save(self, level: Level, details: Details | None = None) -> bytes:
        saves: list[bytes] = []
        keep = callback(raw.tv_write_fn, lambda *got: saves.append(c.string_at(*got)))
        self._save("callback", level, details, keep, None)
        return saves[0]

    def save_file(
        self, level: Level, path: Path, details: Details | None = None
    ) -> None:
        self._save("file", level, details, text(path))

    def save_slot(
        self,
        level: Level,
        folder: Path,
        name: str,
        details: Details | None = None,
        *,
        flags: int = 0,
    ) -> None:
        """`flags` are `raw.TV_SAVE_*`, such as `TV_SAVE_WITHOUT_BACKUP`."""
        self._save("slot", level, details, text(folder), text(name), flags=u32(flags))


class Snapshot(Saveable):
    """From `World.snapshot`. Saving one releases the GIL, so it suits a worker."""

    _savers: ClassVar[dict[str, Call]] = {
        "callback": raw.tv_snapshot_save_to,
        "file": raw.tv_snapshot_save_file,
        "slot": raw.tv_snapshot_save_slot,
    }
