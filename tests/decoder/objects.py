"""The objects of `tilevault pack`, which are entities with certain components."""

from dataclasses import dataclass

from entities import BYTES, FIXED
from tables import read_properties
from wire import Reader, require

PLACE, PROPERTIES = "tilevault.place", "tilevault.properties"
TEXTS = ("tilevault.class", "tilevault.name", "tilevault.layer")
# The version, form and size of each key's type.
TYPES = {PLACE: (0, FIXED, 48)} | dict.fromkeys((*TEXTS, PROPERTIES), (0, BYTES, 0))


@dataclass
class Object:
    class_: str
    name: str
    layer: str
    x: float
    y: float
    width: float
    height: float
    rotation: float
    tile: int
    properties: dict[str, object]


def object_values(chunk, slot):
    """The values by key of those components of an entity that belong to an object."""
    return {
        column.type.key: column.values[slot]
        for column in chunk.columns
        if slot in column.values
        and TYPES.get(column.type.key) == (column.type.version, column.type.form, column.type.size)
    }


def read_object(values):
    """Gives None if there is no place. Any other component that is left out is empty."""
    if PLACE not in values:
        return None
    with Reader(values[PLACE]) as place:
        box, tile = [place.f64() for _ in range(5)], place.u32()
        require(place.u32() == 0, "a place does not end in zeros")
    properties = {}
    if PROPERTIES in values:
        with Reader(values[PROPERTIES]) as entries:
            properties = read_properties(entries)
    return Object(*(values.get(key, b"").decode() for key in TEXTS), *box, tile, properties)
