"""What a load has to tell."""

from dataclasses import dataclass, field

from . import raw
from ._arguments import text
from ._calls import Call, ask_all, ask_int, ask_list, ask_struct, ask_text
from ._handles import Owner, indexes
from ._options import Details, read_details
from .raw import Kind, Level


@dataclass(frozen=True)
class Note:
    """`code` is a `NoteCode`, or a number from a later library."""

    code: int
    message: str
    floor: str | None
    name: str | None
    count: int
    # Programs for 1.0 compare notes by the fields above alone.
    z: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Conflict:
    """A cell that the player and an update changed to different tiles."""

    floor: str
    z: int
    x: int
    y: int
    old_tile: int
    update_tile: int
    player_tile: int


@dataclass(frozen=True)
class Report:
    """The `map_` methods take what the save's release called a thing to today's terms."""

    notes: list[Note]
    details: Details
    # Programs for 1.0 compare reports by the fields above alone.
    kind: Kind = field(default=Kind.WORLD, compare=False)
    level: Level = field(default=Level.NONE, compare=False)
    _owner: Owner | None = field(default=None, compare=False, repr=False)

    def __getstate__(self) -> dict[str, object]:
        # A handle means nothing in another process, so a copy has only the plain fields.
        return {**vars(self), "_owner": None}

    @property
    def handle(self) -> int:
        return self._owner.handle if self._owner else 0

    def conflicts(self) -> list[Conflict]:
        count = ask_int(raw.tv_report_count_conflicts, self.handle)
        return [_conflict(self.handle, index) for index in range(count)]

    def changed_ids(self) -> dict[int, int]:
        """Gives the saved id and the present one of each entity whose id changed."""
        saved = ask_list(raw.tv_report_list_ids, self.handle)
        return {entity: self.map_id(entity) for entity in saved}

    def map_id(self, saved: int) -> int:
        return ask_int(raw.tv_report_map_id, self.handle, saved)

    def map_floor(self, floor: str) -> str:
        return ask_text(raw.tv_report_map_floor, self.handle, text(floor))

    def map_cell(
        self, floor: str, x: int, y: int, layer: str | None = None
    ) -> tuple[int, int]:
        place = text(floor), text(layer)
        return ask_all(raw.tv_report_map_cell, self.handle, *place, x, y)

    def map_tile(self, floor: str, tile: int, layer: str | None = None) -> int:
        place = text(floor), text(layer)
        return ask_int(raw.tv_report_map_tile, self.handle, *place, tile)


def ask_report(function: Call, *arguments: object) -> Report:
    report = Owner._made_by(raw.tv_report_destroy, function, *arguments)
    notes = [_note(report.handle, i) for i in indexes(raw.tv_report_count, report)]
    details = read_details(ask_struct(raw.tv_report_get_details, report.handle))
    kind, level = ask_all(raw.tv_report_get_kind, report.handle)
    return Report(notes, details, Kind(kind), Level(level), report)


def _note(report: int, index: int) -> Note:
    note = ask_struct(raw.tv_report_get, report, index)
    return Note(
        note.code,
        note.message.decode(),
        None if note.floor is None else note.floor.decode(),
        None if note.name is None else note.name.decode(),
        note.count,
        note.z if note.has_z else None,
    )


def _conflict(report: int, index: int) -> Conflict:
    cell = ask_struct(raw.tv_report_get_conflict, report, index)
    tiles = cell.old_tile, cell.update_tile, cell.player_tile
    return Conflict(cell.floor.decode(), cell.z, cell.x, cell.y, *tiles)
