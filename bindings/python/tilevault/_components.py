"""A registered type, with its components, columns and events."""

import ctypes as c
import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from . import raw
from ._arguments import Buffer, array, data, ids, text
from ._calls import ask_bool, ask_bytes, ask_int, ask_list, call
from ._errors import Error, NotFoundError
from ._handles import Handle
from ._layouts import BytesCodec, Codec

T = TypeVar("T")


@dataclass(frozen=True)
class ComponentType(Generic[T]):
    """Each entity's value of one type, as `stats[entity]`. It keeps its world alive.

    A value that you get is a copy, so assign it again after you change it.
    """

    handle: int
    _world: Handle = field(repr=False)
    key: str
    _codec: Codec[T] = field(repr=False, compare=False)
    # The bytes of each value, if all have the same and that is known.
    _size: int | None = field(default=None, repr=False, compare=False)

    def __getitem__(self, entity: int) -> T:
        return self._codec.unpack(ask_bytes(raw.tv_component_get, self.handle, entity))

    def __setitem__(self, entity: int, value: T) -> None:
        call(raw.tv_component_set, self.handle, entity, *self._packed(value))

    def __delitem__(self, entity: int) -> None:
        call(raw.tv_component_remove, self.handle, entity)

    def __contains__(self, entity: int) -> bool:
        return ask_bool(raw.tv_component_exists, self.handle, entity)

    def __iter__(self) -> Iterator[int]:
        return iter(self.entities())

    def get(self, entity: int) -> T | None:
        try:
            return self[entity]
        except NotFoundError:
            return None

    def entities(self, cluster: str | None = None) -> list[int]:
        return ask_list(raw.tv_column_list, self.handle, text(cluster))

    def is_enabled(self, entity: int) -> bool:
        return ask_bool(raw.tv_component_get_enabled, self.handle, entity)

    def set_enabled(self, entity: int, enabled: bool) -> None:
        call(raw.tv_component_set_enabled, self.handle, entity, enabled)

    def supply(self, entity: int, value: T) -> None:
        """Hands over the generator's value for an entity from `World.supply_entity`."""
        call(raw.tv_component_supply, self.handle, entity, *self._packed(value))

    def read_column(self, entities: Iterable[int]) -> dict[int, T]:
        """Gets many values at once. Each of the entities must have one."""
        listed, count = ids(entities)
        sizes = (c.c_uint32 * count)()
        stored = ask_bytes(raw.tv_column_read_packed, self.handle, listed, count, sizes)
        bounds = itertools.pairwise(itertools.accumulate(sizes, initial=0))
        values = (self._codec.unpack(stored[start:end]) for start, end in bounds)
        return dict(zip(listed, values, strict=True))

    def write_column(self, values: Mapping[int, T]) -> None:
        """Sets many values at once, all or nothing."""
        packed = [self._codec.pack(value) for value in values.values()]
        sizes, _ = array(c.c_uint32, map(len, packed))
        column = *ids(values), sizes, *data(b"".join(packed))
        call(raw.tv_column_write_packed, self.handle, *column)

    def remove_column(self, entities: Iterable[int]) -> None:
        call(raw.tv_column_remove, self.handle, *ids(entities))

    def read_buffer(self, entities: Iterable[int], into: Buffer) -> None:
        """Copies fixed values end to end into a contiguous buffer, such as NumPy's."""
        listed, count = ids(entities)
        length = self._check_length(count, memoryview(into).nbytes)
        target = (c.c_char * length).from_buffer(into)
        call(raw.tv_column_read, self.handle, listed, count, target, 0)

    def write_buffer(self, entities: Iterable[int], values: Buffer) -> None:
        """Sets fixed values that lie end to end in any buffer, all or nothing."""
        (listed, count), (source, length) = ids(entities), data(values)
        self._check_length(count, length)
        call(raw.tv_column_write, self.handle, listed, count, source, 0)

    def send(self, event: T) -> None:
        """Queues an event, which stays, in saves too, until every receiver has read it."""
        call(raw.tv_event_send, self.handle, *self._packed(event))

    def subscribe(self, receiver: str) -> None:
        call(raw.tv_event_subscribe, self.handle, text(receiver))

    def unsubscribe(self, receiver: str) -> None:
        call(raw.tv_event_unsubscribe, self.handle, text(receiver))

    def count_events(self, receiver: str) -> int:
        return ask_int(raw.tv_event_count, self.handle, text(receiver))

    def receive(self, receiver: str) -> Iterator[T]:
        """Gives a receiver's unread events. Each counts as read once it is given."""
        while True:
            try:
                stored = ask_bytes(raw.tv_event_receive, self.handle, text(receiver))
            except Error as error:
                if error.status == raw.TV_ERROR_END:
                    return
                raise
            yield self._codec.unpack(stored)

    def _packed(self, value: T) -> tuple[bytes, int]:
        return data(self._codec.pack(value))

    def _check_length(self, count: int, length: int) -> int:
        # The C functions trust the buffer to be large enough.
        if self._size is None:
            raise TypeError(f"the values of {self.key!r} have no known, fixed size")
        if length != count * self._size:
            raise ValueError(f"{length} bytes are not {count} values of {self._size}")
        return length


@dataclass(frozen=True)
class Component(ComponentType[bytes]):
    """A type whose values are bytes. It takes any buffer."""

    key: str = field(default="", compare=False)
    _codec: Codec[bytes] = field(default_factory=BytesCodec, repr=False, compare=False)

    def __setitem__(self, entity: int, value: Buffer) -> None:
        super().__setitem__(entity, value)
