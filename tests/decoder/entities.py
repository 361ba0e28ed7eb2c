"""The chunk Entities, from docs/format-entities.md."""

from dataclasses import dataclass, field

from xxhash import xxh3_64_intdigest

from fields import Field, read_fields
from wire import Fate, Reader, as_name, require, require_rising, set_bits

FIXED, TAG, LIST, BYTES = range(4)
MOVE = "tilevault.cluster"
EDITS = "tilevault.edits"
RESERVED = (MOVE, EDITS)


@dataclass(frozen=True, order=True)
class Type:
    key: str
    version: int
    form: int
    size: int
    links: tuple[int, ...]
    fields: tuple[Field, ...] = ()

    @property
    def varies(self):
        """Whether each value has a length of its own."""
        return self.form in (LIST, BYTES)


@dataclass
class Column:
    type: Type
    disabled: frozenset[int]
    values: dict[int, bytes]  # By rising slot.
    # By slot, the indexes of the edited fields. The index after the last is the enabled flag.
    edited: dict[int, list[int]] = field(default_factory=dict)


@dataclass
class EntityChunk:
    fate: Fate
    number: int
    key: str | None
    cluster: str
    foreign: bool
    occupied: frozenset[int] = frozenset()
    unloaded: frozenset[int] = frozenset()
    disabled: frozenset[int] = frozenset()
    reuses: dict[int, int] = field(default_factory=dict)
    slots: frozenset[int] = frozenset()
    shipped: frozenset[int] = frozenset()
    reborn: frozenset[int] = frozenset()
    toggled: frozenset[int] = frozenset()
    removed_components: list[tuple[str, frozenset[int]]] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)

    def entity_id(self, slot, reuses):
        return self.number if self.key else (reuses + 1) << 32 | self.number << 8 | slot

    def moved_to(self, slot: int) -> str | None:
        cluster = self._value(MOVE, slot)
        return None if cluster is None else cluster.decode()

    def removed_by_edits(self, slot: int) -> list[str] | None:
        """None unless the slot holds the edits to a generated entity."""
        keys = self._value(EDITS, slot) if self.key else None
        try:
            return None if keys is None else keys.decode().split("\0")[:-1]
        except UnicodeDecodeError:
            return []

    def _value(self, key: str, slot: int) -> bytes | None:
        columns = (column.values for column in self.columns if column.type.key == key)
        return next((values[slot] for values in columns if slot in values), None)


def id_of_key(key: str) -> int:
    return 1 << 63 | xxh3_64_intdigest(key.encode())


def read_type(reader: Reader, chunk_version: int) -> Type:
    key, version, form, size = reader.name(), reader.varint(32), reader.varint(), reader.varint(32)
    links = tuple(reader.varint(32) for _ in reader.count())
    require(form <= BYTES, "unknown form of type")
    require(form in (FIXED, LIST) or size == 0, "a tag or bytes have a size")
    require_rising(links, "links")
    fields = read_fields(reader, size, links) if chunk_version >= 2 else ()
    type_ = Type(key, version, form, size, links, fields)
    require(key not in RESERVED or type_ == Type(key, 0, BYTES, 0, ()), "a reserved type is another")
    return type_


def read_entities(reader: Reader, version: int = 1) -> tuple[list[EntityChunk], list[range] | None]:
    """Gives the entity chunks, and the runs of dropped chunks unless those are the baseline's."""
    with reader.block() as directory, reader.block() as values:
        runs = [
            (read_type(directory, version), Reader(values.take(directory.varint())))
            for _ in directory.count()
        ]
        require_rising([type_ for type_, _ in runs], "types")
        dropped = _dropped(directory) if version >= 2 and directory.flags(1) else None
        chunks = []
        for _ in directory.count():
            chunks.append(_chunk(directory, chunks[-1] if chunks else None, runs, version))
    require(all(run.left == 0 for _, run in runs), "values are left over")
    require_rising([(chunk.key or "", chunk.number) for chunk in chunks], "entity chunks")
    return chunks, dropped


def _dropped(reader: Reader) -> list[range]:
    runs: list[range] = []
    for _ in reader.count():
        gap, length = reader.varint(), reader.varint()
        require(length >= 1 and (gap >= 1 or not runs), "a run of dropped chunks is empty or touches another")
        first = gap + (runs[-1].stop if runs else 0)
        require(first + length <= 2**24, "a dropped chunk's number is too high")
        runs.append(range(first, first + length))
    return runs


def _chunk(
    reader: Reader, before: EntityChunk | None, runs: list[tuple[Type, Reader]], version: int
) -> EntityChunk:
    flags = reader.flags(31)
    if flags & 16:
        require(not flags & 8, "another world owns an entity with a key")
        key = reader.follower(before.key if before and before.key else "")
        number = id_of_key(key)
    else:
        key, number = None, reader.gap(before.number if before else None)
        require(number < 2**24, "an entity chunk's number is too high")
    cluster = reader.follower(before.cluster if before else "")
    chunk = EntityChunk(Fate.of(flags), number, key, cluster, foreign=bool(flags & 8))
    if chunk.fate is Fate.REMOVED:
        return chunk

    chunk.occupied, chunk.unloaded, chunk.disabled, reused = (reader.mask() for _ in range(4))
    require(chunk.unloaded | chunk.disabled <= chunk.occupied, "a free slot is unloaded or disabled")
    require(key is None or chunk.occupied <= {0}, "an entity with a key is not alone")
    chunk.reuses = {slot: reader.varint(31) for slot in sorted(reused)}
    worn_out = {slot for slot, reuses in chunk.reuses.items() if reuses == 2**31 - 1}
    require(not worn_out & chunk.occupied, "a worn-out slot is occupied")
    if chunk.fate is Fate.CHANGED:
        chunk.slots, chunk.shipped, chunk.reborn, chunk.toggled = (reader.mask() for _ in range(4))
        require(chunk.shipped <= chunk.slots, "a shipped slot is not among the chunk's slots")
        chunk.removed_components = [(reader.name(), reader.mask()) for _ in reader.count()]

    chunk.columns = [_column(reader, runs, chunk.fate) for _ in reader.count()]
    require_rising([column.type for column in chunk.columns], "columns")
    held = [(slot, column.type.key) for column in chunk.columns for slot in column.values]
    for slot, type_key in held:
        require(slot in chunk.occupied, "a value has no entity")
        require(slot not in chunk.unloaded or (type_key == MOVE and version >= 2), "a value is unloaded")
    require(len(held) == len(set(held)), "an entity has two values for a key")
    return chunk


def _column(reader: Reader, runs: list[tuple[Type, Reader]], fate: Fate) -> Column:
    index = reader.varint()
    require(index < len(runs), "a column has no type")
    type_, run = runs[index]
    present, disabled = reader.mask(), reader.mask()
    values = {slot: run.take(reader.varint() if type_.varies else type_.size) for slot in sorted(present)}
    column = Column(type_, disabled, values)
    if type_.key == MOVE:
        for value in values.values():
            as_name(value)
    if fate is Fate.CHANGED and type_.form == FIXED and type_.fields:
        for slot in values:
            bits = reader.unsigned(len(type_.fields) // 8 + 1)
            require(bits.bit_length() <= len(type_.fields) + 1, "an edited field does not exist")
            column.edited[slot] = set_bits(bits)
    return column
