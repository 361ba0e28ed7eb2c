"""The chunks that are one block each: Scope, Variables, Sections, Events, Tracking and Rules."""

from dataclasses import dataclass, field

from entities import Type, read_type
from wire import Reader, require, require_rising

CHANGES = ("created", "destroyed", "added", "changed", "removed")


@dataclass
class Scope:
    group: str | None
    floors: list[str]
    slots: dict[int, frozenset[int]]  # By the number of their entity chunk.


def read_scope(reader):
    with reader.block() as block:
        scope = Scope(block.optional_name(), [block.name() for _ in block.count()], {})
        number = None
        for _ in block.count():
            number = block.gap(number)
            scope.slots[number] = block.mask()
    return scope


@dataclass
class Section:
    version: int
    group: str | None
    data: bytes


def read_variables(reader):
    with reader.block() as block:
        return read_properties(block)


def read_properties(reader):
    """The entries of Variables without their block, as an object has them."""
    return read_entries(reader, [Reader.signed, Reader.f64, Reader.boolean, Reader.text, Reader.blob])


def read_sections(reader):
    with reader.block() as block:
        return read_entries(
            block, [lambda entry: Section(entry.varint(32), entry.optional_name(), entry.blob())]
        )


def read_entries(reader, read_by_mark):
    """Gives values by name, with None for a removed one. `read_by_mark` starts at mark 1."""
    entries, name = {}, ""
    for _ in reader.count():
        before, name = name, reader.follower(name)
        require(before < name, "names do not rise")
        mark = reader.u8()
        require(mark <= len(read_by_mark), "unknown mark")
        entries[name] = read_by_mark[mark - 1](reader) if mark else None
    return entries


@dataclass
class Queue:
    type: Type
    events: list[bytes]
    receivers: dict[str, int]


def read_events(reader: Reader, version: int = 1) -> list[Queue]:
    with reader.block() as block:
        queues = [_queue(block, version) for _ in block.count()]
    require_rising([queue.type.key for queue in queues], "queues")
    return queues


def _queue(block: Reader, version: int) -> Queue:
    type_ = read_type(block, version)
    events = [block.blob() for _ in block.count()]
    receivers = [(block.name(), block.varint()) for _ in block.count()]
    require_rising([name for name, _ in receivers], "receivers")
    require(events, "a queue is empty")
    require(all(1 <= read <= len(events) for _, read in receivers), "a receiver's count is wrong")
    return Queue(type_, events, dict(receivers))


@dataclass
class Tracked:
    tick: int
    change: str
    component: str | None
    ids: list[int]


@dataclass
class Tracking:
    tick: int = 0
    oldest: int = 0
    entries: list[Tracked] = field(default_factory=list)


def read_tracking(reader):
    with reader.block() as block:
        tracking = Tracking(block.varint(), block.varint())
        tick = 0
        for _ in block.count():
            before, tick = tick, tracking.tick - block.varint()
            require(before <= tick, "a tick lies before 0 or the one before")
            tracking.entries += [_tracked(block, tick) for _ in block.count()]
    return tracking


def _tracked(block, tick):
    return Tracked(tick, read_change(block), block.optional_name(), read_ids(block))


def read_change(reader):
    change = reader.u8()
    require(change < len(CHANGES), "unknown change")
    return CHANGES[change]


def read_ids(reader):
    ids = []
    for _ in reader.count():
        ids.append((ids[-1] if ids else 0) + reader.varint())
    require_rising(ids, "ids")
    return ids


@dataclass
class Rule:
    floor: str | None
    layer: str | None
    action: str
    fields: tuple


@dataclass
class Rules:
    old_release: int
    new_release: int
    flip_mask: int
    rules: list[Rule]


ACTIONS = (
    ("rename_floor", lambda block: (block.name(),)),
    ("rename_layer", lambda block: (block.name(),)),
    ("move_layer", lambda block: (block.signed(32), block.signed(32))),
    ("shift", lambda block: (block.signed(32), block.signed(32))),
    ("shift_into", lambda block: (block.signed(32), block.signed(32), block.varint(32), block.varint(32))),
    ("renumber", lambda block: (block.varint(32), block.varint(32), block.varint(32))),
)


def read_rules(reader):
    with reader.block() as block:
        return Rules(block.u64(), block.u64(), block.u32(), [_rule(block) for _ in block.count()])


def _rule(block):
    floor, layer, number = block.optional_name(), block.optional_name(), block.u8()
    require(number < len(ACTIONS), "unknown action")
    action, read_fields = ACTIONS[number]
    return Rule(floor, layer, action, read_fields(block))
