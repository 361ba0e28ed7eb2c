"""What can be read of both a live world and a snapshot."""

from collections.abc import Mapping
from typing import Any, TypeVar

from . import raw
from ._arguments import text
from ._calls import ask_all, ask_bool, ask_int, ask_list, ask_text
from ._components import Component, ComponentType
from ._floors import Floor
from ._handles import Handle, ask_names
from ._maps import MapObject, map_object
from ._variables import Variables
from .raw import EntityState

T = TypeVar("T")


class Readable(Handle):
    def floor(self, id: str, *, must_be_active: bool = False) -> Floor:
        find = raw.tv_floor_find_active if must_be_active else raw.tv_floor_find
        return Floor(ask_int(find, self.handle, text(id)), self)

    def floors(self, *, active: bool | None = None) -> list[Floor]:
        """Lists all floors, or only the active or the inactive ones."""
        which = raw.TV_FLOORS_ALL
        if active is not None:
            which = raw.TV_FLOORS_ACTIVE if active else raw.TV_FLOORS_INACTIVE
        found = ask_list(raw.tv_floor_list, self.handle, which)
        return [Floor(floor, self) for floor in found]

    def find_entity(self, key: str) -> int:
        return ask_int(raw.tv_entity_find, self.handle, text(key))

    def entities(
        self, cluster: str | None = None, state: EntityState = EntityState.LOADED
    ) -> list[int]:
        return ask_list(raw.tv_entity_list, self.handle, text(cluster), state)

    def count_entities(self) -> tuple[int, int]:
        """Gives how many there are, and how many of them are loaded."""
        return ask_all(raw.tv_entity_count, self.handle)

    def entity_state(self, entity: int) -> EntityState:
        return EntityState(ask_int(raw.tv_entity_get_state, self.handle, entity))

    def entity_key(self, entity: int) -> str | None:
        return ask_text(raw.tv_entity_get_key, self.handle, entity) or None

    def entity_cluster(self, entity: int) -> str:
        return ask_text(raw.tv_entity_get_cluster, self.handle, entity)

    def is_entity_enabled(self, entity: int) -> bool:
        return ask_bool(raw.tv_entity_get_enabled, self.handle, entity)

    def clusters(self) -> list[str]:
        return ask_names(raw.tv_cluster_list, self.handle)

    def map_object(self, entity: int) -> MapObject:
        return map_object(self.handle, entity)

    def find_component(self, key: str) -> Component:
        """Gives a registered type, with its values as bytes."""
        found = ask_int(raw.tv_type_find, self.handle, text(key))
        return Component(found, self, key)


class View(Readable):
    """From `Snapshot.view`. It keeps its snapshot alive, and refuses every change."""

    def __init__(self, handle: int, snapshot: Handle) -> None:
        self.handle = handle
        self._snapshot = snapshot

    @property
    def variables(self) -> Mapping[str, Any]:
        return Variables(self)

    def component(self, live: ComponentType[T]) -> ComponentType[T]:
        """Gives this view's side of a type that the live world has registered."""
        found = self.find_component(live.key)
        return ComponentType(found.handle, self, live.key, live._codec, live._size)
