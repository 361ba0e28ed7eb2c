"""The methods of a world that change and track entities, clusters and chunks."""

import ctypes as c
from collections.abc import Iterable
from typing import Any

from . import raw
from ._arguments import fitting, ids, text
from ._calls import Call, ask_int, ask_list, call
from ._components import ComponentType
from ._handles import Handle
from .raw import ChunkOwner, Tracked


def chunk_of(entity: int) -> int:
    """Gives the number of the chunk that an id lies in, in any world."""
    return ask_int(raw.tv_entity_get_chunk, entity)


class Entities(Handle):
    """An entity is an int. Where one is made, a cluster of None is "default"."""

    def create_entity(
        self, cluster: str | None = None, *, key: str | None = None
    ) -> int:
        """Give a shipped entity a `key`, so that saves find it in later releases."""
        if key is None:
            return ask_int(raw.tv_entity_create, self.handle, text(cluster))
        return ask_int(
            raw.tv_entity_create_keyed, self.handle, text(cluster), text(key)
        )

    def create_entities(self, count: int, cluster: str | None = None) -> list[int]:
        return self._create_many(raw.tv_entity_create_many, text(cluster), count)

    def destroy_entity(self, entity: int) -> None:
        call(raw.tv_entity_destroy, self.handle, entity)

    def destroy_entities(self, entities: Iterable[int]) -> None:
        """Destroys all of them or, if one is stale, none."""
        call(raw.tv_entity_destroy_many, self.handle, *ids(entities))

    def move_entity(self, entity: int, cluster: str | None) -> None:
        call(raw.tv_entity_set_cluster, self.handle, entity, text(cluster))

    def set_entity_enabled(self, entity: int, enabled: bool) -> None:
        call(raw.tv_entity_set_enabled, self.handle, entity, enabled)

    def revert_entity(self, id_or_key: int | str) -> int:
        """Makes a shipped entity what the baseline has, even if it was destroyed."""
        if isinstance(id_or_key, str):
            return ask_int(raw.tv_entity_revert_keyed, self.handle, text(id_or_key))
        call(raw.tv_entity_revert, self.handle, id_or_key)
        return id_or_key

    def supply_entity(self, cluster: str | None, key: str) -> int:
        """Hands over an entity that the generator makes, which costs a save nothing."""
        return ask_int(raw.tv_entity_supply, self.handle, text(cluster), text(key))

    def evict_cluster(self, cluster: str) -> None:
        """Frees the entities that were supplied in a cluster, and loses no edit."""
        call(raw.tv_cluster_evict, self.handle, text(cluster))

    def revert_cluster(self, cluster: str) -> None:
        call(raw.tv_cluster_revert, self.handle, text(cluster))

    def drop_cluster(self, cluster: str) -> None:
        """Frees a cluster that has no entity left."""
        call(raw.tv_cluster_drop, self.handle, text(cluster))

    def create_chunk(
        self,
        cluster: str | None = None,
        number: int | None = None,
        owner: ChunkOwner = ChunkOwner.SELF,
    ) -> int:
        """Gives the chunk's number, which is any free one unless you choose it."""
        chunk = raw.TV_CHUNK_ANY if number is None else number
        return ask_int(raw.tv_chunk_create, self.handle, text(cluster), chunk, owner)

    def chunks(self, cluster: str | None = None) -> list[int]:
        return ask_list(raw.tv_chunk_list, self.handle, text(cluster))

    def chunk_owner(self, chunk: int) -> ChunkOwner:
        return ChunkOwner(ask_int(raw.tv_chunk_get_owner, self.handle, chunk))

    def set_chunk_owner(self, chunk: int, owner: ChunkOwner) -> None:
        call(raw.tv_chunk_set_owner, self.handle, chunk, owner)

    def move_chunk(self, chunk: int, cluster: str | None) -> None:
        call(raw.tv_chunk_set_cluster, self.handle, chunk, text(cluster))

    def create_entities_in_chunk(self, count: int, chunk: int) -> list[int]:
        return self._create_many(raw.tv_entity_create_in_chunk, chunk, count)

    def create_entity_at(self, entity: int) -> None:
        """Mirrors an entity whose id another world handed out."""
        call(raw.tv_entity_create_at, self.handle, entity)

    def set_tracking_limit(self, ticks: int) -> None:
        """Records the changes to entities for this many ticks back. 0 records none."""
        call(raw.tv_tracking_set_limit, self.handle, ticks)

    def advance_tick(self) -> None:
        call(raw.tv_tracking_advance, self.handle)

    def current_tick(self) -> int:
        return ask_int(raw.tv_tracking_get_tick, self.handle)

    def tracked(
        self, what: Tracked, since: int, of_type: ComponentType[Any] | None = None
    ) -> list[int]:
        """Lists the entities to which `what` happened in the tick `since` or later."""
        type_handle = 0 if of_type is None else of_type.handle
        return ask_list(raw.tv_tracking_list, self.handle, since, what, type_handle)

    def _create_many(self, function: Call, place: object, count: int) -> list[int]:
        created = (c.c_uint64 * fitting(c.c_size_t, count))()
        call(function, self.handle, place, created, count)
        return list(created)
