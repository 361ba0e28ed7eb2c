"""What a map editor says of its maps, tiles and objects."""

from dataclasses import dataclass, field
from typing import Any

from . import raw
from ._arguments import sized, text
from ._calls import ask_struct, ask_text
from ._handles import ask_names
from ._variables import Getters
from .raw import Flip, Subject

_OF_OBJECT = Getters(
    raw.tv_property_get_type,
    raw.tv_property_get_int,
    raw.tv_property_get_float,
    raw.tv_property_get_bool,
    raw.tv_property_get_string,
)
_OF_MAP = Getters(
    raw.tv_map_get_type,
    raw.tv_map_get_int,
    raw.tv_map_get_float,
    raw.tv_map_get_bool,
    raw.tv_map_get_string,
)


@dataclass(frozen=True)
class MapObject:
    """An object from a map editor, in the editor's pixels and degrees."""

    name: str
    class_name: str
    tile: int
    x: float
    y: float
    width: float
    height: float
    rotation: float
    properties: dict[str, Any]
    # Programs for 1.0 compare objects by the fields above alone.
    layer: str = field(default="", compare=False)


@dataclass(frozen=True)
class Picture:
    """The rectangle of an image that shows a tile. `tileset` is an index."""

    image: str
    tileset: int
    flips: Flip
    x: int
    y: int
    width: int
    height: int
    offset_x: int
    offset_y: int


def map_object(world: int, entity: int) -> MapObject:
    place = ask_struct(raw.tv_object_get, world, entity)
    names = ask_names(raw.tv_property_list, world, entity)
    return MapObject(
        ask_text(raw.tv_object_get_name, world, entity),
        ask_text(raw.tv_object_get_class, world, entity),
        place.tile,
        place.x,
        place.y,
        place.width,
        place.height,
        place.rotation,
        {name: _OF_OBJECT.read(world, entity, text(name)) for name in names},
        ask_text(raw.tv_object_get_layer, world, entity),
    )


def map_properties(floor: int, subject: Subject, index: int) -> dict[str, Any]:
    names = ask_names(raw.tv_map_list_properties, floor, subject, index)
    return {name: _OF_MAP.read(floor, subject, index, text(name)) for name in names}


def picture(floor: int, tile: int, time_ms: int) -> Picture:
    found = sized(raw.tv_picture)
    image = ask_text(raw.tv_map_get_picture, floor, tile, time_ms, found)
    rectangle = found.x, found.y, found.width, found.height
    offset = found.offset_x, found.offset_y
    return Picture(image, found.tileset, Flip(found.flips), *rectangle, *offset)
