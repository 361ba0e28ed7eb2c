"""Variables, and the typed values that they share with properties."""

from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from typing import Any

from . import raw
from ._arguments import data, text
from ._calls import Call, ask, ask_bytes, ask_int, ask_text, call
from ._errors import NotFoundError
from ._handles import Handle, ask_names


@dataclass(frozen=True)
class Getters:
    """The C functions that read one sort of named value."""

    of_type: Call
    of_int: Call
    of_float: Call
    of_bool: Call
    of_string: Call
    of_bytes: Call = None

    def read(self, *place: object) -> Any:
        match ask(self.of_type, *place):
            case raw.TV_VALUE_INT:
                return ask(self.of_int, *place)
            case raw.TV_VALUE_FLOAT:
                return ask(self.of_float, *place)
            case raw.TV_VALUE_BOOL:
                return ask(self.of_bool, *place)
            case raw.TV_VALUE_BYTES if self.of_bytes:
                return ask_bytes(self.of_bytes, *place)
        return ask_text(self.of_string, *place)


_GETTERS = Getters(
    raw.tv_variable_get_type,
    raw.tv_variable_get_int,
    raw.tv_variable_get_float,
    raw.tv_variable_get_bool,
    raw.tv_variable_get_string,
    raw.tv_variable_get_bytes,
)


class Variables(MutableMapping[str, Any]):
    """A world's named values. Each is an int, a float, a bool, a str or bytes."""

    def __init__(self, world: Handle) -> None:
        self._world = world

    def __getitem__(self, name: str) -> Any:
        try:
            return _GETTERS.read(self._world.handle, text(name))
        except NotFoundError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: Any) -> None:
        place = self._world.handle, text(name)
        match value:
            case bool():
                call(raw.tv_variable_set_bool, *place, value)
            case int():
                call(raw.tv_variable_set_int, *place, value)
            case float():
                call(raw.tv_variable_set_float, *place, value)
            case str():
                call(raw.tv_variable_set_string, *place, text(value))
            case bytes() | bytearray():
                call(raw.tv_variable_set_bytes, *place, *data(value))
            case _:
                raise TypeError(f"a variable cannot hold a {type(value).__name__}")

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        call(raw.tv_variable_remove, self._world.handle, text(name))

    def __iter__(self) -> Iterator[str]:
        return iter(ask_names(raw.tv_variable_list, self._world.handle))

    def __len__(self) -> int:
        return len(ask_names(raw.tv_variable_list, self._world.handle))

    def add_int(self, name: str, amount: int) -> int:
        """Adds in one step, from 0 if the variable is not there, and gives the sum."""
        return ask_int(raw.tv_variable_add_int, self._world.handle, text(name), amount)

    def add_float(self, name: str, amount: float) -> float:
        place = self._world.handle, text(name)
        return float(ask(raw.tv_variable_add_float, *place, float(amount)))

    def revert(self, name: str) -> None:
        """Takes the baseline's value, or removes the variable if that has none."""
        call(raw.tv_variable_revert, self._world.handle, text(name))
