"""Snapshots, and the changes and patches between them."""

from dataclasses import dataclass

from . import raw
from ._calls import Call, ask_int, ask_struct, ask_written
from ._handles import Owner, indexes
from ._options import Scope, save_options
from ._saving import Saveable, Savers
from ._views import View
from .raw import Level, SaveFlag


@dataclass(frozen=True)
class Change:
    """Something to redraw. `kind` is a `ChangeKind`, or a number from a later library."""

    kind: int
    floor: str
    z: int
    x: int
    y: int
    width: int
    height: int


class Snapshot(Saveable):
    """From `World.snapshot`. Saving one releases the GIL, so it suits a worker."""

    _savers = Savers(
        raw.tv_snapshot_save_to,
        raw.tv_snapshot_save_file,
        raw.tv_snapshot_save_slot,
        raw.tv_snapshot_save_store,
    )

    def view(self) -> View:
        """Lets any thread read the snapshot, without waiting for the live world."""
        return View(ask_int(raw.tv_snapshot_get_view, self.handle), self)

    def hash(self) -> int:
        return ask_int(raw.tv_snapshot_get_hash, self.handle)

    def release(self) -> int:
        """Gives the number that these maps would have as a baseline."""
        return ask_int(raw.tv_snapshot_get_release, self.handle)

    def changes_since(self, earlier: "Snapshot") -> list[Change]:
        return ask_changes(raw.tv_changes_create, earlier.handle, self.handle)

    def patch_from(
        self,
        earlier: "Snapshot | None",
        level: Level,
        *,
        flags: int = 0,
        scope: Scope | None = None,
    ) -> bytes:
        """Makes what `World.apply_patch` takes to get from `earlier` to this state.

        With None, the patch lets a world in any state catch up.
        """
        if earlier is None:
            flags |= SaveFlag.CATCH_UP
        start = 0 if earlier is None else earlier.handle
        options = save_options(None, flags, scope)
        return ask_written(raw.tv_patch_save_to, start, self.handle, level, options)


def ask_changes(function: Call, start: int, end: int) -> list[Change]:
    with Owner._made_by(raw.tv_changes_destroy, function, start, end) as changes:
        listed = indexes(raw.tv_changes_count, changes)
        return [_change(changes.handle, index) for index in listed]


def _change(changes: int, index: int) -> Change:
    change = ask_struct(raw.tv_changes_get, changes, index)
    rectangle = change.x, change.y, change.width, change.height
    return Change(change.kind, change.floor.decode(), change.z, *rectangle)
