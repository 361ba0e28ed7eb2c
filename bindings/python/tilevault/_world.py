"""The world: its baseline, loads, snapshots and undo."""

from . import raw
from ._arguments import Buffer, Path, data, seal_key, text
from ._calls import Call, ask_all, ask_int, call
from ._entities import Entities
from ._floors import Floor
from ._hooks import Hooks
from ._options import AnyLoadOptions, load_options
from ._replays import Replay
from ._reports import Report, ask_report
from ._saving import Saveable, Savers
from ._sections import Sections
from ._snapshots import Change, Snapshot, ask_changes
from ._stores import Store
from ._types import Types
from ._updates import Update
from ._variables import Variables
from ._views import Readable


class World(Saveable, Readable, Entities, Types, Sections, Hooks):
    """The live state of a game: floors, variables, sections and entities."""

    _savers = Savers(
        raw.tv_world_save_to,
        raw.tv_world_save_file,
        raw.tv_world_save_slot,
        raw.tv_world_save_store,
    )

    def __init__(self) -> None:
        self._create(raw.tv_world_destroy, raw.tv_world_create)
        self._kept_callbacks = []

    @property
    def variables(self) -> Variables:
        return Variables(self)

    def create_floor(self, id: str) -> Floor:
        return Floor(ask_int(raw.tv_floor_create, self.handle, text(id)), self)

    def revert_floor(self, id: str) -> None:
        """Makes a floor what the baseline has, even if it was destroyed."""
        call(raw.tv_floor_revert, self.handle, text(id))

    def set_baseline(self, shipped: Snapshot) -> None:
        """Sets the game as shipped. Saves then hold only the differences from it."""
        call(raw.tv_world_set_baseline, self.handle, shipped.handle)

    def load_baseline(self, save: Buffer) -> None:
        """Loads the maps from `tilevault pack`, and makes them the baseline."""
        call(raw.tv_world_load_baseline, self.handle, *data(save))

    def load_baseline_file(self, path: Path) -> None:
        call(raw.tv_world_load_baseline_file, self.handle, text(path))

    def release(self) -> int:
        """Gives the number that names the baseline's maps in saves and updates."""
        return ask_int(raw.tv_world_get_release, self.handle)

    def reset(self) -> None:
        """Starts a new game from the baseline."""
        call(raw.tv_world_reset, self.handle)

    def add_update(self, record: Update | Buffer) -> None:
        """Takes an `Update`, or the bytes that `tilevault update` wrote."""
        update = record if isinstance(record, Update) else Update.load(record)
        call(raw.tv_world_add_update, self.handle, update.handle)

    def list_aside(self) -> Report:
        """Reports the edits that have no place in this release."""
        return ask_report(raw.tv_world_list_aside, self.handle)

    def discard_aside(self, floor: str | None = None) -> None:
        call(raw.tv_world_discard_aside, self.handle, text(floor))

    def set_seal_key(self, key: Buffer | None, *, allow_unsealed: bool = False) -> None:
        """Encrypts and authenticates saves with 32 random bytes. None ends that."""
        call(raw.tv_world_set_seal_key, self.handle, *seal_key(key, allow_unsealed))

    def load(self, save: Buffer, options: AnyLoadOptions = None) -> Report:
        return self._load(raw.tv_world_load, options, *data(save))

    def load_file(self, path: Path, options: AnyLoadOptions = None) -> Report:
        return self._load(raw.tv_world_load_file, options, text(path))

    def load_slot(
        self, folder: Path, name: str, options: AnyLoadOptions = None
    ) -> Report:
        return self._load(raw.tv_world_load_slot, options, text(folder), text(name))

    def load_store(
        self, store: Store, name: str, options: AnyLoadOptions = None
    ) -> Report:
        return self._load(raw.tv_world_load_store, options, store.handle, text(name))

    def discard_damaged(self) -> Report:
        """Gives up the regions and the clusters whose pages in a store are damaged."""
        return ask_report(raw.tv_world_discard_damaged, self.handle)

    def apply_patch(self, patch: Buffer, options: AnyLoadOptions = None) -> None:
        """Takes what `Snapshot.patch_from` made."""
        call(raw.tv_world_apply_patch, self.handle, *data(patch), load_options(options))

    def load_replay(self, replay: Buffer, options: AnyLoadOptions = None) -> Replay:
        """The world only lends its seal key, and does not change."""
        return self._load_replay(raw.tv_replay_load, options, *data(replay))

    def load_replay_file(self, path: Path, options: AnyLoadOptions = None) -> Replay:
        return self._load_replay(raw.tv_replay_load_file, options, text(path))

    def seek_replay(self, replay: Replay, step: int) -> None:
        call(raw.tv_world_seek_replay, self.handle, replay.handle, step)

    def snapshot(self) -> Snapshot:
        """Takes a snapshot, which copies no tiles and no entities."""
        return Snapshot._made_by(
            raw.tv_snapshot_destroy, raw.tv_snapshot_take, self.handle
        )

    def restore(self, snapshot: Snapshot) -> None:
        call(raw.tv_world_restore, self.handle, snapshot.handle)

    def hash(self) -> int:
        """Equal states give equal hashes, on every platform."""
        return ask_int(raw.tv_world_get_hash, self.handle)

    def changes_since(self, snapshot: Snapshot) -> list[Change]:
        return ask_changes(raw.tv_changes_create_since, snapshot.handle, self.handle)

    def checkpoint(self) -> None:
        """Remembers the state to undo to. Call it before each move."""
        call(raw.tv_history_checkpoint, self.handle)

    def undo(self) -> bool:
        """Gives False if there is nothing to undo."""
        return call(raw.tv_history_undo, self.handle, allow=raw.TV_ERROR_END)

    def redo(self) -> bool:
        return call(raw.tv_history_redo, self.handle, allow=raw.TV_ERROR_END)

    def count_history(self) -> tuple[int, int]:
        """Gives how many steps can be undone, and how many redone."""
        return ask_all(raw.tv_history_count, self.handle)

    def set_history_limit(self, limit: int) -> None:
        call(raw.tv_history_set_limit, self.handle, limit)

    def clear_history(self) -> None:
        call(raw.tv_history_clear, self.handle)

    def _load(self, function: Call, options: AnyLoadOptions, *source: object) -> Report:
        return ask_report(function, self.handle, *source, load_options(options))

    def _load_replay(
        self, function: Call, options: AnyLoadOptions, *source: object
    ) -> Replay:
        arguments = self.handle, *source, load_options(options)
        return Replay._made_by(raw.tv_replay_destroy, function, *arguments)
