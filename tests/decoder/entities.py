"""The chunk Entities."""

from dataclasses import dataclass, field

from xxhash import xxh3_64_intdigest

from wire import Fate, Reader, require, require_rising

FIXED, TAG, LIST, BYTES = range(4)


@dataclass(frozen=True, order=True)
class Type:
    key: str
    version: int
    form: int
    size: int
    links: tuple[int, ...]

    @property
    def varies(self):
        """Whether each value has a length of its own."""
        return self.form in (LIST, BYTES)


@dataclass
class Column:
    type: Type
    disabled: frozenset[int]
    values: dict[int, bytes]  # By rising slot.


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


def read_type(reader):
    key, version, form, size = reader.name(), reader.varint(32), reader.varint(), reader.varint(32)
    links = tuple(reader.varint(32) for _ in reader.count())
    require(form <= BYTES, "unknown form of type")
    require(form in (FIXED, LIST) or size == 0, "a tag or bytes have a size")
    require_rising(links, "links")
    return Type(key, version, form, size, links)


def read_entities(reader):
    with reader.block() as directory, reader.block() as values:
        runs = [(read_type(directory), Reader(values.take(directory.varint()))) for _ in directory.count()]
        require_rising([type_ for type_, _ in runs], "types")
        chunks = []
        for _ in directory.count():
            chunks.append(_chunk(directory, chunks[-1] if chunks else None, runs))
    require(all(run.left == 0 for _, run in runs), "values are left over")
    require_rising([(chunk.key or "", chunk.number) for chunk in chunks], "entity chunks")
    return chunks


def _chunk(reader, before, runs):
    flags = reader.flags(31)
    if flags & 16:
        key = reader.follower(before.key if before and before.key else "")
        number = 1 << 63 | xxh3_64_intdigest(key.encode())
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

    chunk.columns = [_column(reader, runs) for _ in reader.count()]
    require_rising([column.type for column in chunk.columns], "columns")
    held = [(slot, column.type.key) for column in chunk.columns for slot in column.values]
    require({slot for slot, _ in held} <= chunk.occupied - chunk.unloaded, "a value has no loaded entity")
    require(len(held) == len(set(held)), "an entity has two values for a key")
    return chunk


def _column(reader, runs):
    index = reader.varint()
    require(index < len(runs), "a column has no type")
    type_, run = runs[index]
    present, disabled = reader.mask(), reader.mask()
    values = {slot: run.take(reader.varint() if type_.varies else type_.size) for slot in sorted(present)}
    return Column(type_, disabled, values)
