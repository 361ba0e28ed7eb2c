"""Stores: many named saves that share what they have in common."""

import os

from . import raw
from ._arguments import Buffer, Path, data, seal_key, sized, text
from ._calls import ask_bool, ask_written, call, open_engines
from ._engines import Engine, engine_table
from ._handles import Owner
from ._slots import Slot, ask_catalog


class Store(Owner):
    """Save to it with `World.save_store`. Close it before you copy its file."""

    def __init__(
        self,
        location: Path | Engine,
        *,
        name: str | None = None,
        must_exist: bool = False,
    ) -> None:
        """Opens a file, a postgres:// URL, or the game's own `Engine`.

        `name` picks one of the stores in a PostgreSQL database.
        """
        if isinstance(location, str | os.PathLike):
            flags = raw.TV_STORE_MUST_EXIST if must_exist else 0
            options = sized(raw.tv_store_options, name=text(name), flags=flags)
            opening = raw.tv_store_open, text(location), options
            self._create(raw.tv_store_close, *opening)
        elif name is not None or must_exist:
            raise ValueError("an engine takes neither `name` nor `must_exist`")
        else:
            table = engine_table(location)
            self._create(raw.tv_store_close, raw.tv_store_open_engine, table)
            open_engines[table.user] = table

    def saves(self) -> list[Slot]:
        return ask_catalog(raw.tv_store_list, self.handle)

    def copy(self, name: str, new_name: str) -> None:
        """Copies no page, so it suits backups."""
        call(raw.tv_store_copy, self.handle, text(name), text(new_name))

    def export_save(self, name: str) -> bytes:
        return ask_written(raw.tv_store_export_to, self.handle, text(name))

    def import_save(self, name: str, save: Buffer) -> None:
        call(raw.tv_store_import, self.handle, text(name), *data(save))

    def verify(self, name: str) -> None:
        """Reads every page of a save, and raises if one is damaged."""
        call(raw.tv_store_verify, self.handle, text(name))

    def delete(self, name: str) -> None:
        call(raw.tv_store_delete, self.handle, text(name))

    def reclaim(self, most_pages: int) -> bool:
        """Does one step of deleting unneeded pages, and gives True once all are gone."""
        return ask_bool(raw.tv_store_reclaim, self.handle, most_pages)

    def set_seal_key(self, key: Buffer | None, *, allow_unsealed: bool = False) -> None:
        """Like `World.set_seal_key`, for all that goes through this store."""
        call(raw.tv_store_set_seal_key, self.handle, *seal_key(key, allow_unsealed))
