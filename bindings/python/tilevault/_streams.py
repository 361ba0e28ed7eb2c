"""Lays out a section's bytes in the way that the other languages do."""

import ctypes as c
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import raw
from ._arguments import Buffer, data, text
from ._calls import ask_all, ask_bytes, ask_int, ask_text, call
from ._handles import Owner


class Writer(Owner):
    """`bytes(writer)` gives what has been written."""

    def __init__(self) -> None:
        self._create(raw.tv_writer_destroy, raw.tv_writer_create)

    def __bytes__(self) -> bytes:
        return ask_bytes(raw.tv_writer_get_bytes, self.handle)

    def pack(self, format: str, *values: object) -> None:
        """Writes numbers in a format of the module `struct`, always little-endian."""
        packed = struct.pack("<" + format, *values)
        call(raw.tv_writer_put_raw, self.handle, *data(packed))

    def put_string(self, value: str) -> None:
        call(raw.tv_writer_put_string, self.handle, text(value))

    def put_bytes(self, value: Buffer) -> None:
        call(raw.tv_writer_put_bytes, self.handle, *data(value))

    @contextmanager
    def chunk(self, chunk_type: int, version: int) -> Iterator[None]:
        """Frames what is written in the `with`, so that a reader can skip it."""
        call(raw.tv_writer_begin_chunk, self.handle, chunk_type, version)
        yield
        call(raw.tv_writer_end_chunk, self.handle)


class Reader(Owner):
    """Reads what a `Writer` wrote."""

    def __init__(self, stored: Buffer) -> None:
        self._create(raw.tv_reader_destroy, raw.tv_reader_create, *data(stored))

    @property
    def remaining(self) -> int:
        """How many bytes are left in the innermost chunk, or else in all."""
        return ask_int(raw.tv_reader_get_remaining, self.handle)

    def unpack(self, format: str) -> tuple[Any, ...]:
        layout = struct.Struct("<" + format)
        return layout.unpack(_read(self.handle, layout.size))

    def get_string(self) -> str:
        return ask_text(raw.tv_reader_get_string, self.handle)

    def get_bytes(self) -> bytes:
        return ask_bytes(raw.tv_reader_get_bytes, self.handle)

    @contextmanager
    def chunk(self) -> Iterator[tuple[int, int]]:
        """Enters the next chunk, gives its type and version, and skips what is unread."""
        type_and_version = ask_all(raw.tv_reader_begin_chunk, self.handle)
        try:
            yield type_and_version
        finally:
            call(raw.tv_reader_end_chunk, self.handle)


def read_rest(reader: int) -> bytes:
    return _read(reader, ask_int(raw.tv_reader_get_remaining, reader))


def _read(reader: int, length: int) -> bytes:
    buffer = c.create_string_buffer(length)
    call(raw.tv_reader_get_raw, reader, buffer, length)
    return buffer.raw
