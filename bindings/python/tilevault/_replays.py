"""Records a game step by step, and plays it back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from . import raw
from ._arguments import Buffer, Path, data, text
from ._callbacks import OnSignal
from ._calls import ask_bytes, ask_int, ask_struct, ask_written, call, write_callback
from ._errors import NotFoundError
from ._handles import Owner
from ._options import save_options
from ._snapshots import Snapshot
from .raw import Level


class Recorder(Owner):
    """With the flag `SaveFlag.STANDALONE`, its replay plays without the baseline."""

    # The library calls this for as long as the recorder lives.
    _write: object = None

    def __init__(self, level: Level, steps: int, *, flags: int = 0) -> None:
        """Keeps the last `steps` in memory, to be saved when a bug has shown."""
        settings = level, save_options(None, flags, None), steps
        self._create(raw.tv_recorder_destroy, raw.tv_recorder_create, *settings)

    @classmethod
    def to_file(cls, level: Level, path: Path, *, flags: int = 0) -> Self:
        """Writes each step to a file as it is added."""
        settings = level, save_options(None, flags, None), text(path)
        return cls._made_by(
            raw.tv_recorder_destroy, raw.tv_recorder_create_file, *settings
        )

    @classmethod
    def to_callback(
        cls, level: Level, write: Callable[[bytes], object], *, flags: int = 0
    ) -> Self:
        """Gives `write` each step's bytes. If it raises, it must keep none of them."""
        function = write_callback(write, OnSignal.FAIL_BEFORE)
        settings = level, save_options(None, flags, None), function, None
        made = cls._made_by(
            raw.tv_recorder_destroy, raw.tv_recorder_create_to, *settings
        )
        made._write = function
        return made

    def add(self, snapshot: Snapshot, step_data: Buffer = b"") -> None:
        """Adds a step, with any bytes of the game's own, such as its input."""
        call(raw.tv_recorder_add, self.handle, snapshot.handle, *data(step_data))

    def save(self) -> bytes:
        """Gives the steps that a recorder in memory has, as one replay."""
        return ask_written(raw.tv_recorder_save_to, self.handle)

    def save_file(self, path: Path) -> None:
        call(raw.tv_recorder_save_file, self.handle, text(path))


@dataclass(frozen=True)
class ReplayInfo:
    """`unread_bytes` is not 0 if the replay is cut short or damaged."""

    needs_baseline: bool
    is_sealed: bool
    first_step: int
    last_step: int
    key_frames: int
    size: int
    unread_bytes: int


class Replay(Owner):
    """From `World.load_replay`. Play it with `World.seek_replay`."""

    def info(self) -> ReplayInfo:
        info = ask_struct(raw.tv_replay_get_info, self.handle)
        return ReplayInfo(
            bool(info.needs_baseline),
            bool(info.is_sealed),
            info.first_step,
            info.last_step,
            info.key_frames,
            info.size,
            info.unread_bytes,
        )

    def step_data(self, step: int) -> bytes:
        return ask_bytes(raw.tv_replay_get_data, self.handle, step)

    def find_difference(self, other: "Replay") -> int | None:
        """Gives the first step that both have, and at which their states differ."""
        try:
            return ask_int(raw.tv_replay_find_difference, self.handle, other.handle)
        except NotFoundError:
            return None
