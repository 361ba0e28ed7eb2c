"""Describes saves for a load menu, without loading them."""

from dataclasses import dataclass, field

from . import raw
from ._arguments import Buffer, Path, data, text
from ._calls import Call, ask_struct, call
from ._handles import Owner, indexes
from ._options import Details, read_details
from .raw import Kind, Level


@dataclass(frozen=True)
class Slot:
    """One save. Unless `status` is `Status.OK`, `message` says what is wrong with it."""

    name: str
    status: int
    message: str
    from_backup: bool
    details: Details
    # Programs for 1.0 compare slots by the fields above alone.
    kind: Kind = field(default=Kind.WORLD, compare=False)
    level: Level = field(default=Level.NONE, compare=False)
    release: int = field(default=0, compare=False)
    size: int = field(default=0, compare=False)
    is_sealed: bool = field(default=False, compare=False)


def list_slots(folder: Path) -> list[Slot]:
    return ask_catalog(raw.tv_slot_list, text(folder))


def delete_slot(folder: Path, name: str) -> None:
    call(raw.tv_slot_delete, text(folder), text(name))


def describe_save(save: Buffer) -> Slot:
    return ask_catalog(raw.tv_save_describe, *data(save))[0]


def ask_catalog(function: Call, *arguments: object) -> list[Slot]:
    with Owner._made_by(raw.tv_catalog_destroy, function, *arguments) as catalog:
        listed = indexes(raw.tv_catalog_count, catalog)
        return [_slot(catalog.handle, index) for index in listed]


def _slot(catalog: int, index: int) -> Slot:
    info = ask_struct(raw.tv_catalog_get, catalog, index)
    return Slot(
        info.name.decode(),
        info.status,
        info.message.decode(),
        bool(info.from_backup),
        read_details(ask_struct(raw.tv_catalog_get_details, catalog, index)),
        Kind(info.kind),
        Level(info.level),
        info.release,
        info.size,
        bool(info.is_sealed),
    )
