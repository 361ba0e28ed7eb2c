"""The ways to save, which worlds and snapshots share."""

from dataclasses import dataclass
from typing import ClassVar

from ._arguments import Path, text
from ._calls import Call, ask_written, call
from ._handles import Owner
from ._options import Details, Scope, save_options
from ._stores import Store
from .raw import Level


@dataclass(frozen=True)
class Savers:
    """The C function for each place that a save can go."""

    to_callback: Call
    to_file: Call
    to_slot: Call
    to_store: Call


class Saveable(Owner):
    """In each method, `flags` are `SaveFlag`s, and a `scope` saves only a part."""

    _savers: ClassVar[Savers]

    def save(
        self,
        level: Level,
        details: Details | None = None,
        *,
        flags: int = 0,
        scope: Scope | None = None,
    ) -> bytes:
        options = save_options(details, flags, scope)
        return ask_written(self._savers.to_callback, self.handle, level, options)

    def save_file(
        self,
        level: Level,
        path: Path,
        details: Details | None = None,
        *,
        flags: int = 0,
        scope: Scope | None = None,
    ) -> None:
        options = save_options(details, flags, scope)
        call(self._savers.to_file, self.handle, level, options, text(path))

    def save_slot(
        self,
        level: Level,
        folder: Path,
        name: str,
        details: Details | None = None,
        *,
        flags: int = 0,
        scope: Scope | None = None,
    ) -> None:
        """The slot's last intact save becomes its backup."""
        options, place = save_options(details, flags, scope), (text(folder), text(name))
        call(self._savers.to_slot, self.handle, level, options, *place)

    def save_store(
        self,
        level: Level,
        store: Store,
        name: str,
        details: Details | None = None,
        *,
        flags: int = 0,
        scope: Scope | None = None,
    ) -> None:
        options, place = save_options(details, flags, scope), (store.handle, text(name))
        call(self._savers.to_store, self.handle, level, options, *place)
