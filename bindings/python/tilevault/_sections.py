"""The methods of a world for sections, which hold the game's own state."""

import ctypes as c
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from . import raw
from ._arguments import Buffer, data, sized, text
from ._calls import ask_all, ask_bytes, call
from ._handles import ask_names
from ._registry import Registry
from ._streams import read_rest
from .raw import Level

# Takes a section's bytes and the version that wrote them.
LoadSection: TypeAlias = Callable[[bytes, int], object]


class StoredSection(NamedTuple):
    data: bytes
    version: int


class SectionStatus(NamedTuple):
    version: int
    is_registered: bool


class Sections(Registry):
    def register_section(
        self,
        id: str,
        version: int,
        save: Callable[[], Buffer],
        load: LoadSection,
        *,
        group: str | None = None,
    ) -> None:
        """`save` gives the state's bytes, and `load` takes them and their version."""
        self.register_leveled_section(id, version, lambda _: save(), load, group=group)

    def register_leveled_section(
        self,
        id: str,
        version: int,
        save: Callable[[Level], Buffer],
        load: LoadSection,
        *,
        group: str | None = None,
    ) -> None:
        """Like `register_section`, but `save` is told the level of the save."""

        def write(writer: int, level: int) -> None:
            call(raw.tv_writer_put_raw, writer, *data(save(Level(level))))

        def read(reader: int, stored_version: int) -> None:
            load(read_rest(reader), stored_version)

        info = _section_info(id, version, group)
        info.save = self._keep_callback(raw.tv_section_save_fn, write)
        info.load = self._keep_callback(raw.tv_section_load_fn, read)
        call(raw.tv_section_register, self.handle, info)

    def register_plain_section(
        self, id: str, version: int, *, group: str | None = None
    ) -> None:
        """Registers a section with no callbacks, for `set_section` and `section`."""
        call(raw.tv_section_register, self.handle, _section_info(id, version, group))

    def unregister_section(self, id: str) -> None:
        """Its last bytes stay in the world until `remove_section`."""
        call(raw.tv_section_unregister, self.handle, text(id))

    def set_executor(self, id: str, executor: Callable[[], object] | None) -> None:
        """Runs `executor` right after the section has loaded. It cannot refuse a load."""
        function = raw.tv_executor_fn()
        if executor is not None:

            def work(_world: int, _id: bytes) -> None:
                executor()

            function = self._keep_callback(raw.tv_executor_fn, work)
        call(raw.tv_section_set_executor, self.handle, text(id), function, None)

    def set_section(self, id: str, version: int, state: Buffer) -> None:
        call(raw.tv_section_set, self.handle, text(id), version, *data(state))

    def section(self, id: str) -> StoredSection:
        version = c.c_uint32()
        state = ask_bytes(raw.tv_section_get, self.handle, text(id), version)
        return StoredSection(state, version.value)

    def section_status(self, id: str) -> SectionStatus:
        return SectionStatus(*ask_all(raw.tv_section_find, self.handle, text(id)))

    def remove_section(self, id: str) -> None:
        call(raw.tv_section_remove, self.handle, text(id))

    def section_ids(self) -> list[str]:
        return ask_names(raw.tv_section_list, self.handle)


def _section_info(id: str, version: int, group: str | None) -> raw.tv_section_info:
    return sized(raw.tv_section_info, id=text(id), version=version, group=text(group))
