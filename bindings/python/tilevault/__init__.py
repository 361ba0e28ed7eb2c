"""Keeps a tile game's world, and saves only what the player changed.

tilevault.h says what each call does. `raw` has all of that header, and takes the
`handle` of these objects.
"""

from . import raw
from ._calls import Error, NotFoundError
from ._saves import (
    Details,
    Level,
    Note,
    Report,
    Slot,
    Snapshot,
    delete_slot,
    list_slots,
)
from ._tiles import Floor, Layer
from ._values import MapObject
from ._world import Change, Component, World

__all__ = [
    "Change",
    "Component",
    "Details",
    "Error",
    "Floor",
    "Layer",
    "Level",
    "MapObject",
    "NotFoundError",
    "Note",
    "Report",
    "Slot",
    "Snapshot",
    "World",
    "delete_slot",
    "list_slots",
    "raw",
]
