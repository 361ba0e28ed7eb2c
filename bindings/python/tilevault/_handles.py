"""Who destroys a handle, and when."""

import ctypes as c
import weakref
from typing import Self

from . import raw
from ._calls import Call, ask, ask_int, call


class Handle:
    """`handle` is what the functions of `raw` take."""

    handle: int


class Owner(Handle):
    """Destroys its handle at `close`, at the end of a `with`, or when collected."""

    def __init__(self, owned: int, destroy: Call) -> None:
        self.handle = owned
        self._destroy = weakref.finalize(self, call, destroy, owned)
        # A game's own exit handler may still save.
        self._destroy.atexit = False

    def _create(self, destroy: Call, create: Call, *arguments: object) -> None:
        """Comes to own the handle that `create` gives."""
        created = c.c_uint64()
        try:
            call(create, *arguments, created)
        except BaseException:
            # A hook may raise after the call has done its work.
            if created.value:
                call(destroy, created.value)
            raise
        Owner.__init__(self, created.value, destroy)

    @classmethod
    def _made_by(cls, destroy: Call, create: Call, *arguments: object) -> Self:
        made = cls.__new__(cls)
        made._create(destroy, create, *arguments)
        return made

    def close(self) -> None:
        self._destroy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def indexes(count: Call, listing: Handle) -> range:
    return range(ask_int(count, listing.handle))


def ask_names(function: Call, *arguments: object) -> list[str]:
    with Owner._made_by(raw.tv_names_destroy, function, *arguments) as names:
        return [
            ask(raw.tv_names_get, names.handle, index).decode()
            for index in indexes(raw.tv_names_count, names)
        ]
