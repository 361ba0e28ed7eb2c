"""What to save, and how to load."""

import ctypes as c
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from . import raw
from ._arguments import array, data, ids, sized, text, texts
from ._calls import copy_bytes
from .raw import ChunkOwner, Kind, OnUpdate


@dataclass(frozen=True)
class Details:
    """What a load menu shows."""

    title: str = ""
    game_version: str = ""
    pairs: dict[str, str] = field(default_factory=dict)
    thumbnail: bytes = b""
    time: int = 0
    play_time_ms: int = 0


@dataclass(frozen=True)
class Area:
    """A rectangle of each layer of a floor."""

    floor: str
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Scope:
    """The part of a world that a save or a patch holds, as in `tv_save_options`.

    `kind` says which of the other fields count. Only patches take `areas` and `types`.
    """

    kind: Kind = Kind.WORLD
    floors: Sequence[str] = ()
    clusters: Sequence[str] = ()
    chunks: Sequence[int] = ()
    entities: Sequence[int] = ()
    group: str | None = None
    owner: ChunkOwner = ChunkOwner.ANY
    areas: Sequence[Area] = ()
    types: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class LoadOptions:
    """How to load, as in `tv_load_options`. A limit of 0 is the library's default."""

    preview: bool = False
    as_new: bool = False
    replace: bool = False
    cluster: str | None = None
    on_update: OnUpdate = OnUpdate.MERGE
    max_decoded_bytes: int = 0
    max_layer_cells: int = 0
    max_floors: int = 0
    max_entities: int = 0


AnyLoadOptions: TypeAlias = LoadOptions | raw.tv_load_options | None


def load_options(options: AnyLoadOptions) -> raw.tv_load_options | None:
    if not isinstance(options, LoadOptions):
        return options
    flags = {
        raw.TV_LOAD_PREVIEW: options.preview,
        raw.TV_LOAD_AS_NEW: options.as_new,
        raw.TV_LOAD_REPLACE: options.replace,
    }
    return sized(
        raw.tv_load_options,
        cluster=text(options.cluster),
        flags=sum(flag for flag, is_set in flags.items() if is_set),
        on_update=options.on_update,
        max_decoded_bytes=options.max_decoded_bytes,
        max_layer_cells=options.max_layer_cells,
        max_floors=options.max_floors,
        max_entities=options.max_entities,
    )


def save_options(
    details: Details | None, flags: int, scope: Scope | None
) -> raw.tv_save_options:
    scope = scope or Scope()
    options = sized(
        raw.tv_save_options,
        flags=flags,
        kind=scope.kind,
        group=text(scope.group),
        owner=scope.owner,
    )
    options.floors, options.floor_count = texts(scope.floors)
    options.clusters, options.cluster_count = texts(scope.clusters)
    options.chunks, options.chunk_count = array(c.c_uint32, scope.chunks)
    options.entities, options.entity_count = ids(scope.entities)
    options.areas, options.area_count = array(raw.tv_area, map(_area, scope.areas))
    options.types, options.type_count = texts(scope.types)
    if details is not None:
        options.details = c.pointer(_details(details))
    return options


def _area(area: Area) -> raw.tv_area:
    return sized(
        raw.tv_area,
        floor=text(area.floor),
        x=area.x,
        y=area.y,
        width=area.width,
        height=area.height,
    )


def _details(details: Details) -> raw.tv_details:
    result = sized(
        raw.tv_details,
        title=text(details.title),
        game_version=text(details.game_version),
        time=details.time,
        play_time_ms=details.play_time_ms,
    )
    result.keys, result.pair_count = texts(details.pairs.keys())
    result.values, _ = texts(details.pairs.values())
    thumbnail, result.thumbnail_size = data(details.thumbnail)
    result.thumbnail = c.cast(c.create_string_buffer(thumbnail), c.c_void_p)
    return result


def read_details(stored: raw.tv_details) -> Details:
    pairs = {
        stored.keys[index].decode(): stored.values[index].decode()
        for index in range(stored.pair_count)
    }
    return Details(
        stored.title.decode(),
        stored.game_version.decode(),
        pairs,
        copy_bytes(stored.thumbnail, stored.thumbnail_size),
        stored.time,
        stored.play_time_ms,
    )
