"""Keeps a tile game's world, and saves only what the player changed.

Start with `World`. tilevault.h says in full what each call does. `raw` has all of that
header, and takes the `handle` of these objects.
"""

from . import raw
from ._components import Component, ComponentType
from ._engines import Engine, ReclaimingEngine, SharedEngine
from ._entities import chunk_of
from ._errors import Error, NotFoundError
from ._fields import (
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    Entity,
    Length,
    OldName,
)
from ._floors import Floor, Tileset
from ._hooks import Hook, HookInfo
from ._layers import Layer
from ._maps import MapObject, Picture
from ._options import Area, Details, LoadOptions, Scope
from ._replays import Recorder, Replay, ReplayInfo
from ._reports import Conflict, Note, Report
from ._sections import SectionStatus, StoredSection
from ._slots import Slot, delete_slot, describe_save, list_slots
from ._snapshots import Change, Snapshot
from ._stores import Store
from ._streams import Reader, Writer
from ._types import StoredValue
from ._updates import Update
from ._variables import Variables
from ._version import version, version_number
from ._views import View
from ._world import World
from .raw import (
    ChangeKind,
    ChunkOwner,
    EntityState,
    Flip,
    Keep,
    Kind,
    Level,
    Moment,
    NoteCode,
    OnUpdate,
    SaveFlag,
    Status,
    Subject,
    Tracked,
)

__all__ = [
    "F32",
    "F64",
    "I8",
    "I16",
    "I32",
    "I64",
    "U8",
    "U16",
    "U32",
    "U64",
    "Area",
    "Change",
    "ChangeKind",
    "ChunkOwner",
    "Component",
    "ComponentType",
    "Conflict",
    "Details",
    "Engine",
    "Entity",
    "EntityState",
    "Error",
    "Flip",
    "Floor",
    "Hook",
    "HookInfo",
    "Keep",
    "Kind",
    "Layer",
    "Length",
    "Level",
    "LoadOptions",
    "MapObject",
    "Moment",
    "NotFoundError",
    "Note",
    "NoteCode",
    "OldName",
    "OnUpdate",
    "Picture",
    "Reader",
    "ReclaimingEngine",
    "Recorder",
    "Replay",
    "ReplayInfo",
    "Report",
    "SaveFlag",
    "Scope",
    "SectionStatus",
    "SharedEngine",
    "Slot",
    "Snapshot",
    "Status",
    "Store",
    "StoredSection",
    "StoredValue",
    "Subject",
    "Tileset",
    "Tracked",
    "Update",
    "Variables",
    "View",
    "World",
    "Writer",
    "chunk_of",
    "delete_slot",
    "describe_save",
    "list_slots",
    "raw",
    "version",
    "version_number",
]
