"""The annotations of a component's fields, and how each sort of field is stored."""

import ctypes as c
import struct
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin

from . import raw
from ._arguments import data, fitting

Mark = TypeVar("Mark")


@dataclass(frozen=True)
class Length:
    """The elements of an array, or the bytes of a text: `Annotated[str, Length(16)]`."""

    count: int


@dataclass(frozen=True)
class OldName:
    """What older saves call a field: `Annotated[I32, OldName("hp")]`."""

    name: str


@dataclass(frozen=True)
class Scalar:
    """A number, a bool or a link. `code` is its format in the module `struct`."""

    kind: int
    c_type: Any
    code: str
    count = 1

    @property
    def element_size(self) -> int:
        return c.sizeof(self.c_type)

    def pack(self, value: Any) -> bytes:
        try:
            return struct.pack("<" + self.code, fitting(self.c_type, value))
        except struct.error:
            raise TypeError(f"{value!r} is not a number that fits") from None

    def unpack(self, stored: bytes) -> Any:
        return struct.unpack("<" + self.code, stored)[0]


@dataclass(frozen=True)
class Array:
    element: Scalar
    count: int
    container: type

    @property
    def kind(self) -> int:
        return self.element.kind

    @property
    def element_size(self) -> int:
        return self.element.element_size

    def pack(self, values: Any) -> bytes:
        if len(values) != self.count:
            raise ValueError(f"{self.count} elements are needed, not {len(values)}")
        return b"".join(map(self.element.pack, values))

    def unpack(self, stored: bytes) -> Any:
        return self.container(
            struct.unpack(f"<{self.count}{self.element.code}", stored)
        )


@dataclass(frozen=True)
class Text:
    count: int
    kind = raw.TV_FIELD_TEXT
    element_size = 1

    # Another language may have stored bytes that are not UTF-8, and they are kept.
    def pack(self, value: str) -> bytes:
        encoded = str.encode(value, errors="surrogateescape")
        if len(encoded) > self.count or b"\0" in encoded:
            raise ValueError(f"{value!r} holds a NUL or is over {self.count} bytes")
        return encoded.ljust(self.count, b"\0")

    def unpack(self, stored: bytes) -> str:
        return stored.partition(b"\0")[0].decode(errors="surrogateescape")


@dataclass(frozen=True)
class Bytes:
    count: int
    kind = raw.TV_FIELD_BYTES
    element_size = 1

    def pack(self, value: bytes) -> bytes:
        copy, length = data(value)
        if length != self.count:
            raise ValueError(f"{self.count} bytes are needed, not {length}")
        return copy

    def unpack(self, stored: bytes) -> bytes:
        return stored


Storage: TypeAlias = Scalar | Array | Text | Bytes

I8: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_I8, c.c_int8, "b")]
I16: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_I16, c.c_int16, "h")]
I32: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_I32, c.c_int32, "i")]
I64: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_I64, c.c_int64, "q")]
U8: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_U8, c.c_uint8, "B")]
U16: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_U16, c.c_uint16, "H")]
U32: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_U32, c.c_uint32, "I")]
U64: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_U64, c.c_uint64, "Q")]
F32: TypeAlias = Annotated[float, Scalar(raw.TV_FIELD_F32, c.c_float, "f")]
F64: TypeAlias = Annotated[float, Scalar(raw.TV_FIELD_F64, c.c_double, "d")]
# A link to an entity, which loads repair when ids change. 0 is none.
Entity: TypeAlias = Annotated[int, Scalar(raw.TV_FIELD_ENTITY, c.c_uint64, "Q")]

_PLAIN_TYPES: dict[object, object] = {
    int: I64,
    float: F64,
    bool: Annotated[bool, Scalar(raw.TV_FIELD_BOOL, c.c_bool, "?")],
}


def find_mark(annotation: object, kind: type[Mark]) -> Mark | None:
    marks = getattr(annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, kind)), None)


def storage_of(annotation: object) -> Storage:
    base, length = _without_marks(annotation), find_mark(annotation, Length)
    container, elements = get_origin(base), get_args(base)
    if container is tuple and length is None and len(set(elements)) == 1:
        return Array(_scalar_of(elements[0]), len(elements), tuple)
    if length is None:
        return _scalar_of(annotation)
    if length.count < 1:
        raise TypeError("a Length is at least 1")
    if base is str:
        return Text(length.count)
    if base is bytes:
        return Bytes(length.count)
    if container is list or (container is tuple and elements[1:] == (...,)):
        return Array(_scalar_of(elements[0]), length.count, container)
    raise TypeError(f"{base} takes no Length")


def _without_marks(annotation: object) -> object:
    is_marked = get_origin(annotation) is Annotated
    return get_args(annotation)[0] if is_marked else annotation


def _scalar_of(annotation: object) -> Scalar:
    plain = _PLAIN_TYPES.get(_without_marks(annotation))
    scalar = find_mark(annotation, Scalar) or find_mark(plain, Scalar)
    if scalar is None or plain is None:
        raise TypeError(
            f"{annotation} cannot be stored. A field is a number, a bool, an Entity,"
            " a tuple of one of those, or a list, str or bytes with a Length."
        )
    return scalar
