"""The fields of a described type, from docs/format-entities.md."""

import itertools
import struct
from dataclasses import dataclass

from wire import NeedsNewer, Reader, require

# By rising number from 1.
KINDS = (
    "i8",
    "i16",
    "i32",
    "i64",
    "u8",
    "u16",
    "u32",
    "u64",
    "f32",
    "f64",
    "bool",
    "entity",
    "text",
    "bytes",
)
# For each kind, the letter by which `struct` reads an element.
LETTERS = "bhiqBHIQfd?Qcc"
MAX_FIELDS = 1024


@dataclass(frozen=True, order=True)
class Field:
    offset: int
    kind_number: int
    count: int
    name: str
    old_name: str  # Empty for none.

    @property
    def kind(self) -> str:
        return KINDS[self.kind_number - 1]

    @property
    def layout(self) -> str:
        return f"<{self.count}{LETTERS[self.kind_number - 1]}"

    @property
    def end(self) -> int:
        return self.offset + struct.calcsize(self.layout)


def read_fields(reader: Reader, size: int, links: tuple[int, ...]) -> tuple[Field, ...]:
    fields = tuple(_field(reader) for _ in reader.count())
    require(len(fields) <= MAX_FIELDS, "a type has too many fields")
    require(all(a.end <= b.offset for a, b in itertools.pairwise(fields)), "fields overlap or do not rise")
    require(all(each.end <= size for each in fields), "a field leaves its value")
    for names in ([each.name for each in fields], [each.old_name for each in fields if each.old_name]):
        require(len(names) == len(set(names)), "two fields share a name")
    ids = tuple(at for each in fields if each.kind == "entity" for at in range(each.offset, each.end, 8))
    require(not fields or ids == links, "the links are not those of the fields")
    return fields


def _field(reader: Reader) -> Field:
    name, old_name, kind = reader.name(), reader.optional_name(), reader.u8()
    offset, count = reader.varint(32), reader.varint(32)
    if not 1 <= kind <= len(KINDS):
        raise NeedsNewer(f"field of kind {kind}")
    require(count >= 1, "a field has no elements")
    return Field(offset, kind, count, name, old_name or "")
