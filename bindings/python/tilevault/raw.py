"""Generated from tilevault.h by `make bindings`; do not edit."""

import ctypes as c
from collections.abc import Callable
from enum import IntEnum, IntFlag
from typing import Final

from ._library import declare

# fmt: off
TV_VERSION: Final = 10100
TV_OK: Final = 0
TV_ERROR_NULL_POINTER: Final = 1
TV_ERROR_INVALID_ARGUMENT: Final = 2
TV_ERROR_STALE_HANDLE: Final = 3
TV_ERROR_WRONG_HANDLE: Final = 4
TV_ERROR_INVALID_UTF8: Final = 5
TV_ERROR_TOO_LARGE: Final = 6
TV_ERROR_BUFFER_TOO_SMALL: Final = 7
TV_ERROR_DAMAGED: Final = 8
TV_ERROR_NOT_FOUND: Final = 9
TV_ERROR_DUPLICATE: Final = 10
TV_ERROR_OUT_OF_BOUNDS: Final = 11
TV_ERROR_DOES_NOT_FIT: Final = 12
TV_ERROR_WRONG_TYPE: Final = 13
TV_ERROR_END: Final = 14
TV_ERROR_NO_BASELINE: Final = 15
TV_ERROR_BASELINE_SET: Final = 16
TV_ERROR_BASELINE_CHANGED: Final = 17
TV_ERROR_NEWER_FORMAT: Final = 18
TV_ERROR_VERSION: Final = 19
TV_ERROR_REFUSED: Final = 20
TV_ERROR_STALE_ENTITY: Final = 21
TV_ERROR_UNLOADED: Final = 22
TV_ERROR_CONFLICT: Final = 23
TV_ERROR_IO: Final = 24
TV_ERROR_DISK_FULL: Final = 25
TV_ERROR_OUT_OF_MEMORY: Final = 26
TV_ERROR_PANIC: Final = 27
TV_ERROR_BUSY: Final = 29
TV_ERROR_OUT_OF_SYNC: Final = 30
TV_ERROR_BAD_SEAL: Final = 31
TV_FLOORS_ALL: Final = 0
TV_FLOORS_ACTIVE: Final = 1
TV_FLOORS_INACTIVE: Final = 2
TV_VALUE_INT: Final = 1
TV_VALUE_FLOAT: Final = 2
TV_VALUE_BOOL: Final = 3
TV_VALUE_STRING: Final = 4
TV_VALUE_BYTES: Final = 5
TV_CHANGE_FLOOR_ADDED: Final = 1
TV_CHANGE_FLOOR_REMOVED: Final = 2
TV_CHANGE_BACKGROUND: Final = 3
TV_CHANGE_ACTIVE: Final = 4
TV_CHANGE_TILESETS: Final = 5
TV_CHANGE_LAYER_ADDED: Final = 6
TV_CHANGE_LAYER_REMOVED: Final = 7
TV_CHANGE_LAYER_RESIZED: Final = 8
TV_CHANGE_LAYER_RENAMED: Final = 9
TV_CHANGE_CELLS: Final = 10
TV_ENTITY_STALE: Final = 0
TV_ENTITY_LOADED: Final = 1
TV_ENTITY_UNLOADED: Final = 2
TV_CHUNK_SLOTS: Final = 256
TV_CHUNK_ANY: Final = 4294967295
TV_OWNER_ANY: Final = 0
TV_OWNER_SELF: Final = 1
TV_OWNER_OTHER: Final = 2
TV_SHAPE_FIXED: Final = 0
TV_SHAPE_TAG: Final = 1
TV_SHAPE_LIST: Final = 2
TV_SHAPE_BYTES: Final = 3
TV_FIELD_I8: Final = 1
TV_FIELD_I16: Final = 2
TV_FIELD_I32: Final = 3
TV_FIELD_I64: Final = 4
TV_FIELD_U8: Final = 5
TV_FIELD_U16: Final = 6
TV_FIELD_U32: Final = 7
TV_FIELD_U64: Final = 8
TV_FIELD_F32: Final = 9
TV_FIELD_F64: Final = 10
TV_FIELD_BOOL: Final = 11
TV_FIELD_ENTITY: Final = 12
TV_FIELD_TEXT: Final = 13
TV_FIELD_BYTES: Final = 14
TV_TRACK_CREATED: Final = 0
TV_TRACK_DESTROYED: Final = 1
TV_TRACK_ADDED: Final = 2
TV_TRACK_CHANGED: Final = 3
TV_TRACK_REMOVED: Final = 4
TV_KEEP_EDITS: Final = 0
TV_KEEP_SQUARES: Final = 1
TV_RESERVED_TILE: Final = 4145969687
TV_SUBJECT_MAP: Final = 0
TV_SUBJECT_LAYER: Final = 1
TV_SUBJECT_TILESET: Final = 2
TV_SUBJECT_TILE: Final = 3
TV_FLIP_DIAGONAL: Final = 1
TV_FLIP_X: Final = 2
TV_FLIP_Y: Final = 4
TV_FLIP_TURN_120: Final = 8
TV_LEVEL_NONE: Final = 0
TV_LEVEL_LOW: Final = 1
TV_LEVEL_HIGH: Final = 2
TV_KIND_WORLD: Final = 0
TV_KIND_FLOORS: Final = 1
TV_KIND_CLUSTERS: Final = 2
TV_KIND_CHUNKS: Final = 3
TV_KIND_ENTITIES: Final = 4
TV_KIND_IDS: Final = 5
TV_KIND_EVENTS: Final = 6
TV_KIND_SECTIONS: Final = 7
TV_KIND_UPDATE: Final = 8
TV_SAVE_ACTIVE_FLOORS_ONLY: Final = 1
TV_SAVE_WITHOUT_EVENTS: Final = 2
TV_SAVE_WITHOUT_SECTIONS: Final = 4
TV_SAVE_STANDALONE: Final = 8
TV_SAVE_UNLOAD: Final = 16
TV_SAVE_WITHOUT_BACKUP: Final = 32
TV_SAVE_SMALLEST: Final = 64
TV_SAVE_CATCH_UP: Final = 128
TV_LOAD_PREVIEW: Final = 1
TV_LOAD_AS_NEW: Final = 2
TV_LOAD_REPLACE: Final = 4
TV_ON_UPDATE_MERGE: Final = 0
TV_ON_UPDATE_RESET_FLOORS: Final = 1
TV_ON_UPDATE_REFUSE: Final = 2
TV_ON_UPDATE_PREFER_UPDATE: Final = 3
TV_NOTE_BASELINE_CHANGED: Final = 1
TV_NOTE_FLOOR_CHANGED: Final = 2
TV_NOTE_FLOOR_RESET: Final = 3
TV_NOTE_SET_ASIDE: Final = 4
TV_NOTE_RETURNED: Final = 5
TV_NOTE_RULES_APPLIED: Final = 6
TV_NOTE_CONFLICT: Final = 7
TV_NOTE_LAYER_MOVED: Final = 8
TV_NOTE_SECTION_MISSING: Final = 9
TV_NOTE_SECTION_UNKNOWN: Final = 10
TV_NOTE_TYPE_UNKNOWN: Final = 11
TV_NOTE_NEWER_DATA: Final = 12
TV_NOTE_UNLOADED: Final = 13
TV_NOTE_STALE_ENTITIES: Final = 14
TV_NOTE_IDS_CHANGED: Final = 15
TV_NOTE_BACKUP_USED: Final = 16
TV_NOTE_NO_RECORD: Final = 17
TV_NOTE_FLOOR_GONE: Final = 18
TV_NOTE_PART_DIFFERS: Final = 19
TV_NOTE_OBJECTS_FOUND: Final = 20
TV_NOTE_UNSURE: Final = 21
TV_NOTE_FIELD_DROPPED: Final = 22
TV_NOTE_PAGE_DAMAGED: Final = 23
TV_STORE_MUST_EXIST: Final = 1
TV_PAGE_ID_BYTES: Final = 20
TV_SEAL_KEY_BYTES: Final = 32
TV_SEAL_ALLOW_UNSEALED: Final = 1
TV_HOOK_BEFORE_SAVE: Final = 1
TV_HOOK_AFTER_SAVE: Final = 2
TV_HOOK_BEFORE_LOAD: Final = 4
TV_HOOK_AFTER_LOAD: Final = 8
TV_HOOK_ENTITY_SAVE: Final = 16
TV_HOOK_ENTITY_LOADED: Final = 32
TV_HOOK_BEFORE_SNAPSHOT: Final = 64
TV_HOOK_AFTER_RESTORE: Final = 128

class ChangeKind(IntEnum):
    """The TV_CHANGE_* constants, which tilevault.h explains."""
    FLOOR_ADDED = TV_CHANGE_FLOOR_ADDED
    FLOOR_REMOVED = TV_CHANGE_FLOOR_REMOVED
    BACKGROUND = TV_CHANGE_BACKGROUND
    ACTIVE = TV_CHANGE_ACTIVE
    TILESETS = TV_CHANGE_TILESETS
    LAYER_ADDED = TV_CHANGE_LAYER_ADDED
    LAYER_REMOVED = TV_CHANGE_LAYER_REMOVED
    LAYER_RESIZED = TV_CHANGE_LAYER_RESIZED
    LAYER_RENAMED = TV_CHANGE_LAYER_RENAMED
    CELLS = TV_CHANGE_CELLS

class ChunkOwner(IntEnum):
    """The TV_OWNER_* constants, which tilevault.h explains."""
    ANY = TV_OWNER_ANY
    SELF = TV_OWNER_SELF
    OTHER = TV_OWNER_OTHER

class EntityState(IntEnum):
    """The TV_ENTITY_* constants, which tilevault.h explains."""
    STALE = TV_ENTITY_STALE
    LOADED = TV_ENTITY_LOADED
    UNLOADED = TV_ENTITY_UNLOADED

class Flip(IntFlag):
    """The TV_FLIP_* constants, which tilevault.h explains."""
    DIAGONAL = TV_FLIP_DIAGONAL
    X = TV_FLIP_X
    Y = TV_FLIP_Y
    TURN_120 = TV_FLIP_TURN_120

class Keep(IntEnum):
    """The TV_KEEP_* constants, which tilevault.h explains."""
    EDITS = TV_KEEP_EDITS
    SQUARES = TV_KEEP_SQUARES

class Kind(IntEnum):
    """The TV_KIND_* constants, which tilevault.h explains."""
    WORLD = TV_KIND_WORLD
    FLOORS = TV_KIND_FLOORS
    CLUSTERS = TV_KIND_CLUSTERS
    CHUNKS = TV_KIND_CHUNKS
    ENTITIES = TV_KIND_ENTITIES
    IDS = TV_KIND_IDS
    EVENTS = TV_KIND_EVENTS
    SECTIONS = TV_KIND_SECTIONS
    UPDATE = TV_KIND_UPDATE

class Level(IntEnum):
    """The TV_LEVEL_* constants, which tilevault.h explains."""
    NONE = TV_LEVEL_NONE
    LOW = TV_LEVEL_LOW
    HIGH = TV_LEVEL_HIGH

class Moment(IntFlag):
    """The TV_HOOK_* constants, which tilevault.h explains."""
    BEFORE_SAVE = TV_HOOK_BEFORE_SAVE
    AFTER_SAVE = TV_HOOK_AFTER_SAVE
    BEFORE_LOAD = TV_HOOK_BEFORE_LOAD
    AFTER_LOAD = TV_HOOK_AFTER_LOAD
    ENTITY_SAVE = TV_HOOK_ENTITY_SAVE
    ENTITY_LOADED = TV_HOOK_ENTITY_LOADED
    BEFORE_SNAPSHOT = TV_HOOK_BEFORE_SNAPSHOT
    AFTER_RESTORE = TV_HOOK_AFTER_RESTORE

class NoteCode(IntEnum):
    """The TV_NOTE_* constants, which tilevault.h explains."""
    BASELINE_CHANGED = TV_NOTE_BASELINE_CHANGED
    FLOOR_CHANGED = TV_NOTE_FLOOR_CHANGED
    FLOOR_RESET = TV_NOTE_FLOOR_RESET
    SET_ASIDE = TV_NOTE_SET_ASIDE
    RETURNED = TV_NOTE_RETURNED
    RULES_APPLIED = TV_NOTE_RULES_APPLIED
    CONFLICT = TV_NOTE_CONFLICT
    LAYER_MOVED = TV_NOTE_LAYER_MOVED
    SECTION_MISSING = TV_NOTE_SECTION_MISSING
    SECTION_UNKNOWN = TV_NOTE_SECTION_UNKNOWN
    TYPE_UNKNOWN = TV_NOTE_TYPE_UNKNOWN
    NEWER_DATA = TV_NOTE_NEWER_DATA
    UNLOADED = TV_NOTE_UNLOADED
    STALE_ENTITIES = TV_NOTE_STALE_ENTITIES
    IDS_CHANGED = TV_NOTE_IDS_CHANGED
    BACKUP_USED = TV_NOTE_BACKUP_USED
    NO_RECORD = TV_NOTE_NO_RECORD
    FLOOR_GONE = TV_NOTE_FLOOR_GONE
    PART_DIFFERS = TV_NOTE_PART_DIFFERS
    OBJECTS_FOUND = TV_NOTE_OBJECTS_FOUND
    UNSURE = TV_NOTE_UNSURE
    FIELD_DROPPED = TV_NOTE_FIELD_DROPPED
    PAGE_DAMAGED = TV_NOTE_PAGE_DAMAGED

class OnUpdate(IntEnum):
    """The TV_ON_UPDATE_* constants, which tilevault.h explains."""
    MERGE = TV_ON_UPDATE_MERGE
    RESET_FLOORS = TV_ON_UPDATE_RESET_FLOORS
    REFUSE = TV_ON_UPDATE_REFUSE
    PREFER_UPDATE = TV_ON_UPDATE_PREFER_UPDATE

class SaveFlag(IntFlag):
    """The TV_SAVE_* constants, which tilevault.h explains."""
    ACTIVE_FLOORS_ONLY = TV_SAVE_ACTIVE_FLOORS_ONLY
    WITHOUT_EVENTS = TV_SAVE_WITHOUT_EVENTS
    WITHOUT_SECTIONS = TV_SAVE_WITHOUT_SECTIONS
    STANDALONE = TV_SAVE_STANDALONE
    UNLOAD = TV_SAVE_UNLOAD
    WITHOUT_BACKUP = TV_SAVE_WITHOUT_BACKUP
    SMALLEST = TV_SAVE_SMALLEST
    CATCH_UP = TV_SAVE_CATCH_UP

class Status(IntEnum):
    """The TV_ERROR_* constants, which tilevault.h explains."""
    OK = TV_OK
    NULL_POINTER = TV_ERROR_NULL_POINTER
    INVALID_ARGUMENT = TV_ERROR_INVALID_ARGUMENT
    STALE_HANDLE = TV_ERROR_STALE_HANDLE
    WRONG_HANDLE = TV_ERROR_WRONG_HANDLE
    INVALID_UTF8 = TV_ERROR_INVALID_UTF8
    TOO_LARGE = TV_ERROR_TOO_LARGE
    BUFFER_TOO_SMALL = TV_ERROR_BUFFER_TOO_SMALL
    DAMAGED = TV_ERROR_DAMAGED
    NOT_FOUND = TV_ERROR_NOT_FOUND
    DUPLICATE = TV_ERROR_DUPLICATE
    OUT_OF_BOUNDS = TV_ERROR_OUT_OF_BOUNDS
    DOES_NOT_FIT = TV_ERROR_DOES_NOT_FIT
    WRONG_TYPE = TV_ERROR_WRONG_TYPE
    END = TV_ERROR_END
    NO_BASELINE = TV_ERROR_NO_BASELINE
    BASELINE_SET = TV_ERROR_BASELINE_SET
    BASELINE_CHANGED = TV_ERROR_BASELINE_CHANGED
    NEWER_FORMAT = TV_ERROR_NEWER_FORMAT
    VERSION = TV_ERROR_VERSION
    REFUSED = TV_ERROR_REFUSED
    STALE_ENTITY = TV_ERROR_STALE_ENTITY
    UNLOADED = TV_ERROR_UNLOADED
    CONFLICT = TV_ERROR_CONFLICT
    IO = TV_ERROR_IO
    DISK_FULL = TV_ERROR_DISK_FULL
    OUT_OF_MEMORY = TV_ERROR_OUT_OF_MEMORY
    PANIC = TV_ERROR_PANIC
    BUSY = TV_ERROR_BUSY
    OUT_OF_SYNC = TV_ERROR_OUT_OF_SYNC
    BAD_SEAL = TV_ERROR_BAD_SEAL

class Subject(IntEnum):
    """The TV_SUBJECT_* constants, which tilevault.h explains."""
    MAP = TV_SUBJECT_MAP
    LAYER = TV_SUBJECT_LAYER
    TILESET = TV_SUBJECT_TILESET
    TILE = TV_SUBJECT_TILE

class Tracked(IntEnum):
    """The TV_TRACK_* constants, which tilevault.h explains."""
    CREATED = TV_TRACK_CREATED
    DESTROYED = TV_TRACK_DESTROYED
    ADDED = TV_TRACK_ADDED
    CHANGED = TV_TRACK_CHANGED
    REMOVED = TV_TRACK_REMOVED

class tv_tileset(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("first", c.c_uint32),
        ("count", c.c_uint32),
        ("columns", c.c_uint32),
        ("reserved", c.c_uint32),
    )

class tv_change(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("floor", c.c_char_p),
        ("kind", c.c_uint32),
        ("z", c.c_int32),
        ("x", c.c_int32),
        ("y", c.c_int32),
        ("width", c.c_uint32),
        ("height", c.c_uint32),
    )

tv_section_save_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_uint64, c.c_uint32)

tv_section_load_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_uint64, c.c_uint32)

tv_executor_fn = c.CFUNCTYPE(None, c.c_void_p, c.c_uint64, c.c_char_p)

class tv_section_info(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("id", c.c_char_p),
        ("group", c.c_char_p),
        ("save", tv_section_save_fn),
        ("load", tv_section_load_fn),
        ("user", c.c_void_p),
        ("version", c.c_uint32),
        ("reserved", c.c_uint32),
    )

tv_migrate_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_uint64, c.c_uint32, c.c_void_p, c.c_size_t, c.c_uint64)

tv_removed_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_uint64, c.c_uint32, c.c_void_p, c.c_size_t, c.c_bool)

class tv_type_info(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("key", c.c_char_p),
        ("links", c.POINTER(c.c_uint32)),
        ("link_count", c.c_size_t),
        ("migrate", tv_migrate_fn),
        ("user", c.c_void_p),
        ("shape", c.c_uint32),
        ("size", c.c_uint32),
        ("version", c.c_uint32),
        ("reserved", c.c_uint32),
    )

class tv_field(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("name", c.c_char_p),
        ("old_name", c.c_char_p),
        ("kind", c.c_uint32),
        ("offset", c.c_uint32),
        ("count", c.c_uint32),
        ("reserved", c.c_uint32),
    )

class tv_object(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("tile", c.c_uint32),
        ("reserved", c.c_uint32),
        ("x", c.c_double),
        ("y", c.c_double),
        ("width", c.c_double),
        ("height", c.c_double),
        ("rotation", c.c_double),
    )

class tv_picture(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("tileset", c.c_uint32),
        ("flips", c.c_uint32),
        ("x", c.c_uint32),
        ("y", c.c_uint32),
        ("width", c.c_uint32),
        ("height", c.c_uint32),
        ("offset_x", c.c_int32),
        ("offset_y", c.c_int32),
    )

class tv_details(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("title", c.c_char_p),
        ("game_version", c.c_char_p),
        ("keys", c.POINTER(c.c_char_p)),
        ("values", c.POINTER(c.c_char_p)),
        ("pair_count", c.c_size_t),
        ("thumbnail", c.c_void_p),
        ("thumbnail_size", c.c_size_t),
        ("time", c.c_int64),
        ("play_time_ms", c.c_uint64),
    )

class tv_area(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("floor", c.c_char_p),
        ("x", c.c_int32),
        ("y", c.c_int32),
        ("width", c.c_uint32),
        ("height", c.c_uint32),
    )

class tv_save_options(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("flags", c.c_uint32),
        ("kind", c.c_uint32),
        ("details", c.POINTER(tv_details)),
        ("floors", c.POINTER(c.c_char_p)),
        ("floor_count", c.c_size_t),
        ("clusters", c.POINTER(c.c_char_p)),
        ("cluster_count", c.c_size_t),
        ("chunks", c.POINTER(c.c_uint32)),
        ("chunk_count", c.c_size_t),
        ("entities", c.POINTER(c.c_uint64)),
        ("entity_count", c.c_size_t),
        ("group", c.c_char_p),
        ("owner", c.c_uint32),
        ("reserved", c.c_uint32),
        ("areas", c.POINTER(tv_area)),
        ("area_count", c.c_size_t),
        ("types", c.POINTER(c.c_char_p)),
        ("type_count", c.c_size_t),
    )

class tv_load_options(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("cluster", c.c_char_p),
        ("flags", c.c_uint32),
        ("on_update", c.c_uint32),
        ("max_decoded_bytes", c.c_uint64),
        ("max_layer_cells", c.c_uint64),
        ("max_floors", c.c_uint64),
        ("max_entities", c.c_uint64),
    )

class tv_note(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("message", c.c_char_p),
        ("floor", c.c_char_p),
        ("name", c.c_char_p),
        ("count", c.c_uint64),
        ("code", c.c_uint32),
        ("z", c.c_int32),
        ("has_z", c.c_uint32),
        ("reserved", c.c_uint32),
    )

class tv_conflict(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("floor", c.c_char_p),
        ("z", c.c_int32),
        ("x", c.c_int32),
        ("y", c.c_int32),
        ("old_tile", c.c_uint32),
        ("update_tile", c.c_uint32),
        ("player_tile", c.c_uint32),
    )

tv_write_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t)

class tv_save_info(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("name", c.c_char_p),
        ("message", c.c_char_p),
        ("status", c.c_int32),
        ("from_backup", c.c_uint32),
        ("kind", c.c_uint32),
        ("level", c.c_uint32),
        ("release", c.c_uint64),
        ("size", c.c_uint64),
        ("is_sealed", c.c_uint32),
        ("reserved", c.c_uint32),
    )

class tv_store_options(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("name", c.c_char_p),
        ("flags", c.c_uint32),
        ("reserved", c.c_uint32),
    )

tv_get_page_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_uint64)

tv_put_page_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)

tv_list_roots_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_uint64)

tv_swap_root_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_void_p)

tv_list_pages_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_uint64)

tv_delete_pages_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t)

tv_exclude_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_bool)

tv_close_fn = c.CFUNCTYPE(None, c.c_void_p)

class tv_store_engine(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("user", c.c_void_p),
        ("get_page", tv_get_page_fn),
        ("put_page", tv_put_page_fn),
        ("list_roots", tv_list_roots_fn),
        ("swap_root", tv_swap_root_fn),
        ("list_pages", tv_list_pages_fn),
        ("delete_pages", tv_delete_pages_fn),
        ("exclude", tv_exclude_fn),
        ("close", tv_close_fn),
    )

class tv_replay_info(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("needs_baseline", c.c_uint32),
        ("is_sealed", c.c_uint32),
        ("first_step", c.c_uint64),
        ("last_step", c.c_uint64),
        ("key_frames", c.c_uint64),
        ("size", c.c_uint64),
        ("unread_bytes", c.c_uint64),
    )

class tv_hook_info(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("moment", c.c_uint32),
        ("kind", c.c_uint32),
        ("status", c.c_int32),
        ("as_new", c.c_uint32),
        ("world", c.c_uint64),
        ("entity", c.c_uint64),
    )

tv_hook_fn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.POINTER(tv_hook_info))

tv_version: Callable[..., bytes] = declare("tv_version", c.c_char_p)
tv_version_number: Callable[..., int] = declare("tv_version_number", c.c_uint32)
tv_last_error: Callable[..., bytes] = declare("tv_last_error", c.c_char_p)
tv_status_name: Callable[..., bytes] = declare("tv_status_name", c.c_char_p, c.c_int32)
tv_world_create: Callable[..., int] = declare("tv_world_create", c.c_int32, c.POINTER(c.c_uint64))
tv_world_destroy: Callable[..., int] = declare("tv_world_destroy", c.c_int32, c.c_uint64)
tv_world_load_baseline: Callable[..., int] = declare("tv_world_load_baseline", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t)
tv_world_load_baseline_file: Callable[..., int] = declare("tv_world_load_baseline_file", c.c_int32, c.c_uint64, c.c_char_p)
tv_world_reset: Callable[..., int] = declare("tv_world_reset", c.c_int32, c.c_uint64)
tv_world_get_hash: Callable[..., int] = declare("tv_world_get_hash", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_world_get_release: Callable[..., int] = declare("tv_world_get_release", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_names_count: Callable[..., int] = declare("tv_names_count", c.c_int32, c.c_uint64, c.POINTER(c.c_size_t))
tv_names_get: Callable[..., int] = declare("tv_names_get", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(c.c_char_p))
tv_names_destroy: Callable[..., int] = declare("tv_names_destroy", c.c_int32, c.c_uint64)
tv_floor_create: Callable[..., int] = declare("tv_floor_create", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_floor_find: Callable[..., int] = declare("tv_floor_find", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_floor_find_active: Callable[..., int] = declare("tv_floor_find_active", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_floor_list: Callable[..., int] = declare("tv_floor_list", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_size_t))
tv_floor_destroy: Callable[..., int] = declare("tv_floor_destroy", c.c_int32, c.c_uint64)
tv_floor_get_id: Callable[..., int] = declare("tv_floor_get_id", c.c_int32, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_floor_set_active: Callable[..., int] = declare("tv_floor_set_active", c.c_int32, c.c_uint64, c.c_bool)
tv_floor_get_active: Callable[..., int] = declare("tv_floor_get_active", c.c_int32, c.c_uint64, c.POINTER(c.c_bool))
tv_floor_set_background: Callable[..., int] = declare("tv_floor_set_background", c.c_int32, c.c_uint64, c.c_uint32)
tv_floor_get_background: Callable[..., int] = declare("tv_floor_get_background", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32))
tv_floor_add_tileset: Callable[..., int] = declare("tv_floor_add_tileset", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(tv_tileset))
tv_floor_list_tilesets: Callable[..., int] = declare("tv_floor_list_tilesets", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_floor_get_tileset: Callable[..., int] = declare("tv_floor_get_tileset", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(tv_tileset))
tv_layer_create: Callable[..., int] = declare("tv_layer_create", c.c_int32, c.c_uint64, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint64))
tv_layer_create_sparse: Callable[..., int] = declare("tv_layer_create_sparse", c.c_int32, c.c_uint64, c.c_int32, c.c_uint32, c.POINTER(c.c_uint64))
tv_layer_find: Callable[..., int] = declare("tv_layer_find", c.c_int32, c.c_uint64, c.c_int32, c.POINTER(c.c_uint64))
tv_layer_find_named: Callable[..., int] = declare("tv_layer_find_named", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_layer_list: Callable[..., int] = declare("tv_layer_list", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_size_t))
tv_layer_destroy: Callable[..., int] = declare("tv_layer_destroy", c.c_int32, c.c_uint64)
tv_layer_set_name: Callable[..., int] = declare("tv_layer_set_name", c.c_int32, c.c_uint64, c.c_char_p)
tv_layer_get_name: Callable[..., int] = declare("tv_layer_get_name", c.c_int32, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_layer_get_z: Callable[..., int] = declare("tv_layer_get_z", c.c_int32, c.c_uint64, c.POINTER(c.c_int32))
tv_layer_get_sparse: Callable[..., int] = declare("tv_layer_get_sparse", c.c_int32, c.c_uint64, c.POINTER(c.c_bool))
tv_layer_get_empty_tile: Callable[..., int] = declare("tv_layer_get_empty_tile", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32))
tv_layer_get_size: Callable[..., int] = declare("tv_layer_get_size", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32), c.POINTER(c.c_uint32))
tv_layer_resize: Callable[..., int] = declare("tv_layer_resize", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32)
tv_layer_get: Callable[..., int] = declare("tv_layer_get", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.POINTER(c.c_uint32))
tv_layer_set: Callable[..., int] = declare("tv_layer_set", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32)
tv_layer_exchange: Callable[..., int] = declare("tv_layer_exchange", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.POINTER(c.c_uint32))
tv_layer_remove: Callable[..., int] = declare("tv_layer_remove", c.c_int32, c.c_uint64, c.c_int32, c.c_int32)
tv_layer_contains: Callable[..., int] = declare("tv_layer_contains", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.POINTER(c.c_bool))
tv_layer_count: Callable[..., int] = declare("tv_layer_count", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_layer_get_bounds: Callable[..., int] = declare("tv_layer_get_bounds", c.c_int32, c.c_uint64, c.POINTER(c.c_int32), c.POINTER(c.c_int32), c.POINTER(c.c_int32), c.POINTER(c.c_int32))
tv_layer_clear: Callable[..., int] = declare("tv_layer_clear", c.c_int32, c.c_uint64)
tv_layer_fill: Callable[..., int] = declare("tv_layer_fill", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.c_uint32)
tv_layer_read: Callable[..., int] = declare("tv_layer_read", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t)
tv_layer_read_u16: Callable[..., int] = declare("tv_layer_read_u16", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint16), c.c_size_t)
tv_layer_read_u8: Callable[..., int] = declare("tv_layer_read_u8", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.c_void_p, c.c_size_t)
tv_layer_write: Callable[..., int] = declare("tv_layer_write", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t)
tv_layer_write_u16: Callable[..., int] = declare("tv_layer_write_u16", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint16), c.c_size_t)
tv_layer_write_u8: Callable[..., int] = declare("tv_layer_write_u8", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.c_void_p, c.c_size_t)
tv_cursor_create: Callable[..., int] = declare("tv_cursor_create", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_cursor_next: Callable[..., int] = declare("tv_cursor_next", c.c_int32, c.c_uint64, c.POINTER(c.c_int32), c.POINTER(c.c_int32), c.POINTER(c.c_uint32))
tv_cursor_destroy: Callable[..., int] = declare("tv_cursor_destroy", c.c_int32, c.c_uint64)
tv_variable_set_int: Callable[..., int] = declare("tv_variable_set_int", c.c_int32, c.c_uint64, c.c_char_p, c.c_int64)
tv_variable_set_float: Callable[..., int] = declare("tv_variable_set_float", c.c_int32, c.c_uint64, c.c_char_p, c.c_double)
tv_variable_set_bool: Callable[..., int] = declare("tv_variable_set_bool", c.c_int32, c.c_uint64, c.c_char_p, c.c_bool)
tv_variable_set_string: Callable[..., int] = declare("tv_variable_set_string", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p)
tv_variable_set_bytes: Callable[..., int] = declare("tv_variable_set_bytes", c.c_int32, c.c_uint64, c.c_char_p, c.c_void_p, c.c_size_t)
tv_variable_get_int: Callable[..., int] = declare("tv_variable_get_int", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_int64))
tv_variable_get_float: Callable[..., int] = declare("tv_variable_get_float", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_double))
tv_variable_get_bool: Callable[..., int] = declare("tv_variable_get_bool", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_bool))
tv_variable_get_string: Callable[..., int] = declare("tv_variable_get_string", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_variable_get_bytes: Callable[..., int] = declare("tv_variable_get_bytes", c.c_int32, c.c_uint64, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_variable_get_type: Callable[..., int] = declare("tv_variable_get_type", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint32))
tv_variable_add_int: Callable[..., int] = declare("tv_variable_add_int", c.c_int32, c.c_uint64, c.c_char_p, c.c_int64, c.POINTER(c.c_int64))
tv_variable_add_float: Callable[..., int] = declare("tv_variable_add_float", c.c_int32, c.c_uint64, c.c_char_p, c.c_double, c.POINTER(c.c_double))
tv_variable_remove: Callable[..., int] = declare("tv_variable_remove", c.c_int32, c.c_uint64, c.c_char_p)
tv_variable_list: Callable[..., int] = declare("tv_variable_list", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_snapshot_take: Callable[..., int] = declare("tv_snapshot_take", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_snapshot_destroy: Callable[..., int] = declare("tv_snapshot_destroy", c.c_int32, c.c_uint64)
tv_snapshot_get_view: Callable[..., int] = declare("tv_snapshot_get_view", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_snapshot_get_hash: Callable[..., int] = declare("tv_snapshot_get_hash", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_snapshot_get_release: Callable[..., int] = declare("tv_snapshot_get_release", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_world_set_baseline: Callable[..., int] = declare("tv_world_set_baseline", c.c_int32, c.c_uint64, c.c_uint64)
tv_world_restore: Callable[..., int] = declare("tv_world_restore", c.c_int32, c.c_uint64, c.c_uint64)
tv_changes_create: Callable[..., int] = declare("tv_changes_create", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_uint64))
tv_changes_create_since: Callable[..., int] = declare("tv_changes_create_since", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_uint64))
tv_changes_count: Callable[..., int] = declare("tv_changes_count", c.c_int32, c.c_uint64, c.POINTER(c.c_size_t))
tv_changes_get: Callable[..., int] = declare("tv_changes_get", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(tv_change))
tv_changes_destroy: Callable[..., int] = declare("tv_changes_destroy", c.c_int32, c.c_uint64)
tv_history_checkpoint: Callable[..., int] = declare("tv_history_checkpoint", c.c_int32, c.c_uint64)
tv_history_undo: Callable[..., int] = declare("tv_history_undo", c.c_int32, c.c_uint64)
tv_history_redo: Callable[..., int] = declare("tv_history_redo", c.c_int32, c.c_uint64)
tv_history_count: Callable[..., int] = declare("tv_history_count", c.c_int32, c.c_uint64, c.POINTER(c.c_size_t), c.POINTER(c.c_size_t))
tv_history_set_limit: Callable[..., int] = declare("tv_history_set_limit", c.c_int32, c.c_uint64, c.c_size_t)
tv_history_clear: Callable[..., int] = declare("tv_history_clear", c.c_int32, c.c_uint64)
tv_writer_create: Callable[..., int] = declare("tv_writer_create", c.c_int32, c.POINTER(c.c_uint64))
tv_writer_destroy: Callable[..., int] = declare("tv_writer_destroy", c.c_int32, c.c_uint64)
tv_writer_get_bytes: Callable[..., int] = declare("tv_writer_get_bytes", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_writer_put_u8: Callable[..., int] = declare("tv_writer_put_u8", c.c_int32, c.c_uint64, c.c_uint8)
tv_writer_put_u16: Callable[..., int] = declare("tv_writer_put_u16", c.c_int32, c.c_uint64, c.c_uint16)
tv_writer_put_u32: Callable[..., int] = declare("tv_writer_put_u32", c.c_int32, c.c_uint64, c.c_uint32)
tv_writer_put_u64: Callable[..., int] = declare("tv_writer_put_u64", c.c_int32, c.c_uint64, c.c_uint64)
tv_writer_put_i8: Callable[..., int] = declare("tv_writer_put_i8", c.c_int32, c.c_uint64, c.c_int8)
tv_writer_put_i16: Callable[..., int] = declare("tv_writer_put_i16", c.c_int32, c.c_uint64, c.c_int16)
tv_writer_put_i32: Callable[..., int] = declare("tv_writer_put_i32", c.c_int32, c.c_uint64, c.c_int32)
tv_writer_put_i64: Callable[..., int] = declare("tv_writer_put_i64", c.c_int32, c.c_uint64, c.c_int64)
tv_writer_put_f32: Callable[..., int] = declare("tv_writer_put_f32", c.c_int32, c.c_uint64, c.c_float)
tv_writer_put_f64: Callable[..., int] = declare("tv_writer_put_f64", c.c_int32, c.c_uint64, c.c_double)
tv_writer_put_string: Callable[..., int] = declare("tv_writer_put_string", c.c_int32, c.c_uint64, c.c_char_p)
tv_writer_put_bytes: Callable[..., int] = declare("tv_writer_put_bytes", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t)
tv_writer_put_raw: Callable[..., int] = declare("tv_writer_put_raw", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t)
tv_writer_begin_chunk: Callable[..., int] = declare("tv_writer_begin_chunk", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32)
tv_writer_end_chunk: Callable[..., int] = declare("tv_writer_end_chunk", c.c_int32, c.c_uint64)
tv_reader_create: Callable[..., int] = declare("tv_reader_create", c.c_int32, c.c_void_p, c.c_size_t, c.POINTER(c.c_uint64))
tv_reader_destroy: Callable[..., int] = declare("tv_reader_destroy", c.c_int32, c.c_uint64)
tv_reader_get_remaining: Callable[..., int] = declare("tv_reader_get_remaining", c.c_int32, c.c_uint64, c.POINTER(c.c_size_t))
tv_reader_get_u8: Callable[..., int] = declare("tv_reader_get_u8", c.c_int32, c.c_uint64, c.c_void_p)
tv_reader_get_u16: Callable[..., int] = declare("tv_reader_get_u16", c.c_int32, c.c_uint64, c.POINTER(c.c_uint16))
tv_reader_get_u32: Callable[..., int] = declare("tv_reader_get_u32", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32))
tv_reader_get_u64: Callable[..., int] = declare("tv_reader_get_u64", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_reader_get_i8: Callable[..., int] = declare("tv_reader_get_i8", c.c_int32, c.c_uint64, c.POINTER(c.c_int8))
tv_reader_get_i16: Callable[..., int] = declare("tv_reader_get_i16", c.c_int32, c.c_uint64, c.POINTER(c.c_int16))
tv_reader_get_i32: Callable[..., int] = declare("tv_reader_get_i32", c.c_int32, c.c_uint64, c.POINTER(c.c_int32))
tv_reader_get_i64: Callable[..., int] = declare("tv_reader_get_i64", c.c_int32, c.c_uint64, c.POINTER(c.c_int64))
tv_reader_get_f32: Callable[..., int] = declare("tv_reader_get_f32", c.c_int32, c.c_uint64, c.POINTER(c.c_float))
tv_reader_get_f64: Callable[..., int] = declare("tv_reader_get_f64", c.c_int32, c.c_uint64, c.POINTER(c.c_double))
tv_reader_get_string: Callable[..., int] = declare("tv_reader_get_string", c.c_int32, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_reader_get_bytes: Callable[..., int] = declare("tv_reader_get_bytes", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_reader_get_raw: Callable[..., int] = declare("tv_reader_get_raw", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t)
tv_reader_begin_chunk: Callable[..., int] = declare("tv_reader_begin_chunk", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32), c.POINTER(c.c_uint32))
tv_reader_end_chunk: Callable[..., int] = declare("tv_reader_end_chunk", c.c_int32, c.c_uint64)
tv_section_register: Callable[..., int] = declare("tv_section_register", c.c_int32, c.c_uint64, c.POINTER(tv_section_info))
tv_section_unregister: Callable[..., int] = declare("tv_section_unregister", c.c_int32, c.c_uint64, c.c_char_p)
tv_section_set_executor: Callable[..., int] = declare("tv_section_set_executor", c.c_int32, c.c_uint64, c.c_char_p, tv_executor_fn, c.c_void_p)
tv_section_set: Callable[..., int] = declare("tv_section_set", c.c_int32, c.c_uint64, c.c_char_p, c.c_uint32, c.c_void_p, c.c_size_t)
tv_section_get: Callable[..., int] = declare("tv_section_get", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint32), c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_section_find: Callable[..., int] = declare("tv_section_find", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint32), c.POINTER(c.c_bool))
tv_section_remove: Callable[..., int] = declare("tv_section_remove", c.c_int32, c.c_uint64, c.c_char_p)
tv_section_list: Callable[..., int] = declare("tv_section_list", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_entity_create: Callable[..., int] = declare("tv_entity_create", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_entity_create_many: Callable[..., int] = declare("tv_entity_create_many", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64), c.c_size_t)
tv_entity_create_keyed: Callable[..., int] = declare("tv_entity_create_keyed", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.POINTER(c.c_uint64))
tv_entity_destroy: Callable[..., int] = declare("tv_entity_destroy", c.c_int32, c.c_uint64, c.c_uint64)
tv_entity_destroy_many: Callable[..., int] = declare("tv_entity_destroy_many", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t)
tv_entity_find: Callable[..., int] = declare("tv_entity_find", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_entity_get_state: Callable[..., int] = declare("tv_entity_get_state", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_uint32))
tv_entity_get_key: Callable[..., int] = declare("tv_entity_get_key", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_entity_get_cluster: Callable[..., int] = declare("tv_entity_get_cluster", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_entity_set_cluster: Callable[..., int] = declare("tv_entity_set_cluster", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p)
tv_entity_set_enabled: Callable[..., int] = declare("tv_entity_set_enabled", c.c_int32, c.c_uint64, c.c_uint64, c.c_bool)
tv_entity_get_enabled: Callable[..., int] = declare("tv_entity_get_enabled", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_bool))
tv_entity_count: Callable[..., int] = declare("tv_entity_count", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.POINTER(c.c_uint64))
tv_entity_list: Callable[..., int] = declare("tv_entity_list", c.c_int32, c.c_uint64, c.c_char_p, c.c_uint32, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_size_t))
tv_cluster_list: Callable[..., int] = declare("tv_cluster_list", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_cluster_drop: Callable[..., int] = declare("tv_cluster_drop", c.c_int32, c.c_uint64, c.c_char_p)
tv_chunk_create: Callable[..., int] = declare("tv_chunk_create", c.c_int32, c.c_uint64, c.c_char_p, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32))
tv_entity_get_chunk: Callable[..., int] = declare("tv_entity_get_chunk", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32))
tv_chunk_list: Callable[..., int] = declare("tv_chunk_list", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint32), c.c_size_t, c.POINTER(c.c_size_t))
tv_chunk_set_owner: Callable[..., int] = declare("tv_chunk_set_owner", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32)
tv_chunk_get_owner: Callable[..., int] = declare("tv_chunk_get_owner", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(c.c_uint32))
tv_chunk_set_cluster: Callable[..., int] = declare("tv_chunk_set_cluster", c.c_int32, c.c_uint64, c.c_uint32, c.c_char_p)
tv_entity_create_in_chunk: Callable[..., int] = declare("tv_entity_create_in_chunk", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(c.c_uint64), c.c_size_t)
tv_entity_create_at: Callable[..., int] = declare("tv_entity_create_at", c.c_int32, c.c_uint64, c.c_uint64)
tv_type_register: Callable[..., int] = declare("tv_type_register", c.c_int32, c.c_uint64, c.POINTER(tv_type_info), c.POINTER(c.c_uint64))
tv_type_find: Callable[..., int] = declare("tv_type_find", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_type_register_removed: Callable[..., int] = declare("tv_type_register_removed", c.c_int32, c.c_uint64, c.c_char_p, tv_removed_fn, c.c_void_p)
tv_type_discard: Callable[..., int] = declare("tv_type_discard", c.c_int32, c.c_uint64, c.c_char_p)
tv_type_register_described: Callable[..., int] = declare("tv_type_register_described", c.c_int32, c.c_uint64, c.POINTER(tv_type_info), c.POINTER(tv_field), c.c_size_t, c.c_void_p, c.POINTER(c.c_uint64))
tv_component_set: Callable[..., int] = declare("tv_component_set", c.c_int32, c.c_uint64, c.c_uint64, c.c_void_p, c.c_size_t)
tv_component_get: Callable[..., int] = declare("tv_component_get", c.c_int32, c.c_uint64, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_component_exists: Callable[..., int] = declare("tv_component_exists", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_bool))
tv_component_remove: Callable[..., int] = declare("tv_component_remove", c.c_int32, c.c_uint64, c.c_uint64)
tv_component_set_enabled: Callable[..., int] = declare("tv_component_set_enabled", c.c_int32, c.c_uint64, c.c_uint64, c.c_bool)
tv_component_get_enabled: Callable[..., int] = declare("tv_component_get_enabled", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_bool))
tv_column_list: Callable[..., int] = declare("tv_column_list", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_size_t))
tv_column_write: Callable[..., int] = declare("tv_column_write", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t, c.c_void_p, c.c_size_t)
tv_column_read: Callable[..., int] = declare("tv_column_read", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t, c.c_void_p, c.c_size_t)
tv_column_write_packed: Callable[..., int] = declare("tv_column_write_packed", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_uint32), c.c_void_p, c.c_size_t)
tv_column_read_packed: Callable[..., int] = declare("tv_column_read_packed", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_uint32), c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_column_remove: Callable[..., int] = declare("tv_column_remove", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t)
tv_event_send: Callable[..., int] = declare("tv_event_send", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t)
tv_event_subscribe: Callable[..., int] = declare("tv_event_subscribe", c.c_int32, c.c_uint64, c.c_char_p)
tv_event_unsubscribe: Callable[..., int] = declare("tv_event_unsubscribe", c.c_int32, c.c_uint64, c.c_char_p)
tv_event_receive: Callable[..., int] = declare("tv_event_receive", c.c_int32, c.c_uint64, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_event_count: Callable[..., int] = declare("tv_event_count", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_size_t))
tv_tracking_set_limit: Callable[..., int] = declare("tv_tracking_set_limit", c.c_int32, c.c_uint64, c.c_uint32)
tv_tracking_advance: Callable[..., int] = declare("tv_tracking_advance", c.c_int32, c.c_uint64)
tv_tracking_get_tick: Callable[..., int] = declare("tv_tracking_get_tick", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_tracking_list: Callable[..., int] = declare("tv_tracking_list", c.c_int32, c.c_uint64, c.c_uint64, c.c_uint32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_size_t))
tv_layer_create_generated: Callable[..., int] = declare("tv_layer_create_generated", c.c_int32, c.c_uint64, c.c_int32, c.c_uint32, c.POINTER(c.c_uint64))
tv_layer_get_keep: Callable[..., int] = declare("tv_layer_get_keep", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32))
tv_layer_supply: Callable[..., int] = declare("tv_layer_supply", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t)
tv_layer_evict: Callable[..., int] = declare("tv_layer_evict", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32)
tv_layer_needs_supply: Callable[..., int] = declare("tv_layer_needs_supply", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_bool))
tv_layer_pin: Callable[..., int] = declare("tv_layer_pin", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32)
tv_layer_check_terrain: Callable[..., int] = declare("tv_layer_check_terrain", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint64))
tv_layer_accept_terrain: Callable[..., int] = declare("tv_layer_accept_terrain", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32)
tv_entity_supply: Callable[..., int] = declare("tv_entity_supply", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.POINTER(c.c_uint64))
tv_component_supply: Callable[..., int] = declare("tv_component_supply", c.c_int32, c.c_uint64, c.c_uint64, c.c_void_p, c.c_size_t)
tv_cluster_evict: Callable[..., int] = declare("tv_cluster_evict", c.c_int32, c.c_uint64, c.c_char_p)
tv_entity_revert: Callable[..., int] = declare("tv_entity_revert", c.c_int32, c.c_uint64, c.c_uint64)
tv_entity_revert_keyed: Callable[..., int] = declare("tv_entity_revert_keyed", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint64))
tv_cluster_revert: Callable[..., int] = declare("tv_cluster_revert", c.c_int32, c.c_uint64, c.c_char_p)
tv_floor_revert: Callable[..., int] = declare("tv_floor_revert", c.c_int32, c.c_uint64, c.c_char_p)
tv_layer_revert: Callable[..., int] = declare("tv_layer_revert", c.c_int32, c.c_uint64, c.c_int32, c.c_int32, c.c_uint32, c.c_uint32)
tv_variable_revert: Callable[..., int] = declare("tv_variable_revert", c.c_int32, c.c_uint64, c.c_char_p)
tv_object_get: Callable[..., int] = declare("tv_object_get", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(tv_object))
tv_object_get_class: Callable[..., int] = declare("tv_object_get_class", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_object_get_name: Callable[..., int] = declare("tv_object_get_name", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_object_get_layer: Callable[..., int] = declare("tv_object_get_layer", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_property_list: Callable[..., int] = declare("tv_property_list", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_uint64))
tv_property_get_type: Callable[..., int] = declare("tv_property_get_type", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.POINTER(c.c_uint32))
tv_property_get_int: Callable[..., int] = declare("tv_property_get_int", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.POINTER(c.c_int64))
tv_property_get_float: Callable[..., int] = declare("tv_property_get_float", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.POINTER(c.c_double))
tv_property_get_bool: Callable[..., int] = declare("tv_property_get_bool", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.POINTER(c.c_bool))
tv_property_get_string: Callable[..., int] = declare("tv_property_get_string", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_map_count_layers: Callable[..., int] = declare("tv_map_count_layers", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32))
tv_map_get_picture: Callable[..., int] = declare("tv_map_get_picture", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint64, c.POINTER(tv_picture), c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_map_list_properties: Callable[..., int] = declare("tv_map_list_properties", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32, c.POINTER(c.c_uint64))
tv_map_get_type: Callable[..., int] = declare("tv_map_get_type", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32, c.c_char_p, c.POINTER(c.c_uint32))
tv_map_get_int: Callable[..., int] = declare("tv_map_get_int", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32, c.c_char_p, c.POINTER(c.c_int64))
tv_map_get_float: Callable[..., int] = declare("tv_map_get_float", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32, c.c_char_p, c.POINTER(c.c_double))
tv_map_get_bool: Callable[..., int] = declare("tv_map_get_bool", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32, c.c_char_p, c.POINTER(c.c_bool))
tv_map_get_string: Callable[..., int] = declare("tv_map_get_string", c.c_int32, c.c_uint64, c.c_uint32, c.c_uint32, c.c_char_p, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_report_get_kind: Callable[..., int] = declare("tv_report_get_kind", c.c_int32, c.c_uint64, c.POINTER(c.c_uint32), c.POINTER(c.c_uint32))
tv_report_get_details: Callable[..., int] = declare("tv_report_get_details", c.c_int32, c.c_uint64, c.POINTER(tv_details))
tv_report_count: Callable[..., int] = declare("tv_report_count", c.c_int32, c.c_uint64, c.POINTER(c.c_size_t))
tv_report_get: Callable[..., int] = declare("tv_report_get", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(tv_note))
tv_report_count_conflicts: Callable[..., int] = declare("tv_report_count_conflicts", c.c_int32, c.c_uint64, c.POINTER(c.c_size_t))
tv_report_get_conflict: Callable[..., int] = declare("tv_report_get_conflict", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(tv_conflict))
tv_report_list_ids: Callable[..., int] = declare("tv_report_list_ids", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64), c.c_size_t, c.POINTER(c.c_size_t))
tv_report_map_id: Callable[..., int] = declare("tv_report_map_id", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_uint64))
tv_report_map_floor: Callable[..., int] = declare("tv_report_map_floor", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_report_map_cell: Callable[..., int] = declare("tv_report_map_cell", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.c_int32, c.c_int32, c.POINTER(c.c_int32), c.POINTER(c.c_int32))
tv_report_map_tile: Callable[..., int] = declare("tv_report_map_tile", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.c_uint32, c.POINTER(c.c_uint32))
tv_report_destroy: Callable[..., int] = declare("tv_report_destroy", c.c_int32, c.c_uint64)
tv_world_save: Callable[..., int] = declare("tv_world_save", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_world_save_to: Callable[..., int] = declare("tv_world_save_to", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), tv_write_fn, c.c_void_p)
tv_world_save_file: Callable[..., int] = declare("tv_world_save_file", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_char_p)
tv_snapshot_save: Callable[..., int] = declare("tv_snapshot_save", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_snapshot_save_to: Callable[..., int] = declare("tv_snapshot_save_to", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), tv_write_fn, c.c_void_p)
tv_snapshot_save_file: Callable[..., int] = declare("tv_snapshot_save_file", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_char_p)
tv_world_load: Callable[..., int] = declare("tv_world_load", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(tv_load_options), c.POINTER(c.c_uint64))
tv_world_load_file: Callable[..., int] = declare("tv_world_load_file", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(tv_load_options), c.POINTER(c.c_uint64))
tv_world_save_slot: Callable[..., int] = declare("tv_world_save_slot", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_char_p, c.c_char_p)
tv_snapshot_save_slot: Callable[..., int] = declare("tv_snapshot_save_slot", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_char_p, c.c_char_p)
tv_world_load_slot: Callable[..., int] = declare("tv_world_load_slot", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.POINTER(tv_load_options), c.POINTER(c.c_uint64))
tv_slot_delete: Callable[..., int] = declare("tv_slot_delete", c.c_int32, c.c_char_p, c.c_char_p)
tv_slot_list: Callable[..., int] = declare("tv_slot_list", c.c_int32, c.c_char_p, c.POINTER(c.c_uint64))
tv_save_describe: Callable[..., int] = declare("tv_save_describe", c.c_int32, c.c_void_p, c.c_size_t, c.POINTER(c.c_uint64))
tv_catalog_count: Callable[..., int] = declare("tv_catalog_count", c.c_int32, c.c_uint64, c.POINTER(c.c_size_t))
tv_catalog_get: Callable[..., int] = declare("tv_catalog_get", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(tv_save_info))
tv_catalog_get_details: Callable[..., int] = declare("tv_catalog_get_details", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(tv_details))
tv_catalog_destroy: Callable[..., int] = declare("tv_catalog_destroy", c.c_int32, c.c_uint64)
tv_store_open: Callable[..., int] = declare("tv_store_open", c.c_int32, c.c_char_p, c.POINTER(tv_store_options), c.POINTER(c.c_uint64))
tv_store_close: Callable[..., int] = declare("tv_store_close", c.c_int32, c.c_uint64)
tv_world_save_store: Callable[..., int] = declare("tv_world_save_store", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_uint64, c.c_char_p)
tv_snapshot_save_store: Callable[..., int] = declare("tv_snapshot_save_store", c.c_int32, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_uint64, c.c_char_p)
tv_world_load_store: Callable[..., int] = declare("tv_world_load_store", c.c_int32, c.c_uint64, c.c_uint64, c.c_char_p, c.POINTER(tv_load_options), c.POINTER(c.c_uint64))
tv_world_discard_damaged: Callable[..., int] = declare("tv_world_discard_damaged", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_store_list: Callable[..., int] = declare("tv_store_list", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_store_copy: Callable[..., int] = declare("tv_store_copy", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p)
tv_store_export_to: Callable[..., int] = declare("tv_store_export_to", c.c_int32, c.c_uint64, c.c_char_p, tv_write_fn, c.c_void_p)
tv_store_import: Callable[..., int] = declare("tv_store_import", c.c_int32, c.c_uint64, c.c_char_p, c.c_void_p, c.c_size_t)
tv_store_verify: Callable[..., int] = declare("tv_store_verify", c.c_int32, c.c_uint64, c.c_char_p)
tv_store_delete: Callable[..., int] = declare("tv_store_delete", c.c_int32, c.c_uint64, c.c_char_p)
tv_store_reclaim: Callable[..., int] = declare("tv_store_reclaim", c.c_int32, c.c_uint64, c.c_size_t, c.POINTER(c.c_bool))
tv_store_open_engine: Callable[..., int] = declare("tv_store_open_engine", c.c_int32, c.POINTER(tv_store_engine), c.POINTER(c.c_uint64))
tv_patch_save: Callable[..., int] = declare("tv_patch_save", c.c_int32, c.c_uint64, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_patch_save_to: Callable[..., int] = declare("tv_patch_save_to", c.c_int32, c.c_uint64, c.c_uint64, c.c_uint32, c.POINTER(tv_save_options), tv_write_fn, c.c_void_p)
tv_world_apply_patch: Callable[..., int] = declare("tv_world_apply_patch", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(tv_load_options))
tv_recorder_create_file: Callable[..., int] = declare("tv_recorder_create_file", c.c_int32, c.c_uint32, c.POINTER(tv_save_options), c.c_char_p, c.POINTER(c.c_uint64))
tv_recorder_create_to: Callable[..., int] = declare("tv_recorder_create_to", c.c_int32, c.c_uint32, c.POINTER(tv_save_options), tv_write_fn, c.c_void_p, c.POINTER(c.c_uint64))
tv_recorder_create: Callable[..., int] = declare("tv_recorder_create", c.c_int32, c.c_uint32, c.POINTER(tv_save_options), c.c_size_t, c.POINTER(c.c_uint64))
tv_recorder_destroy: Callable[..., int] = declare("tv_recorder_destroy", c.c_int32, c.c_uint64)
tv_recorder_add: Callable[..., int] = declare("tv_recorder_add", c.c_int32, c.c_uint64, c.c_uint64, c.c_void_p, c.c_size_t)
tv_recorder_save_to: Callable[..., int] = declare("tv_recorder_save_to", c.c_int32, c.c_uint64, tv_write_fn, c.c_void_p)
tv_recorder_save_file: Callable[..., int] = declare("tv_recorder_save_file", c.c_int32, c.c_uint64, c.c_char_p)
tv_replay_load: Callable[..., int] = declare("tv_replay_load", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(tv_load_options), c.POINTER(c.c_uint64))
tv_replay_load_file: Callable[..., int] = declare("tv_replay_load_file", c.c_int32, c.c_uint64, c.c_char_p, c.POINTER(tv_load_options), c.POINTER(c.c_uint64))
tv_replay_destroy: Callable[..., int] = declare("tv_replay_destroy", c.c_int32, c.c_uint64)
tv_replay_get_info: Callable[..., int] = declare("tv_replay_get_info", c.c_int32, c.c_uint64, c.POINTER(tv_replay_info))
tv_replay_get_data: Callable[..., int] = declare("tv_replay_get_data", c.c_int32, c.c_uint64, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_world_seek_replay: Callable[..., int] = declare("tv_world_seek_replay", c.c_int32, c.c_uint64, c.c_uint64, c.c_uint64)
tv_replay_find_difference: Callable[..., int] = declare("tv_replay_find_difference", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_uint64))
tv_world_set_seal_key: Callable[..., int] = declare("tv_world_set_seal_key", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.c_uint32)
tv_store_set_seal_key: Callable[..., int] = declare("tv_store_set_seal_key", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.c_uint32)
tv_hook_add: Callable[..., int] = declare("tv_hook_add", c.c_int32, c.c_uint64, c.c_uint32, tv_hook_fn, c.c_void_p)
tv_hook_remove: Callable[..., int] = declare("tv_hook_remove", c.c_int32, c.c_uint64, tv_hook_fn, c.c_void_p)
tv_update_create: Callable[..., int] = declare("tv_update_create", c.c_int32, c.c_uint64, c.c_uint64, c.POINTER(c.c_uint64))
tv_update_load: Callable[..., int] = declare("tv_update_load", c.c_int32, c.c_void_p, c.c_size_t, c.POINTER(c.c_uint64))
tv_update_load_file: Callable[..., int] = declare("tv_update_load_file", c.c_int32, c.c_char_p, c.POINTER(c.c_uint64))
tv_update_save: Callable[..., int] = declare("tv_update_save", c.c_int32, c.c_uint64, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
tv_update_destroy: Callable[..., int] = declare("tv_update_destroy", c.c_int32, c.c_uint64)
tv_update_rename_floor: Callable[..., int] = declare("tv_update_rename_floor", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p)
tv_update_rename_layer: Callable[..., int] = declare("tv_update_rename_layer", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.c_char_p)
tv_update_move_layer: Callable[..., int] = declare("tv_update_move_layer", c.c_int32, c.c_uint64, c.c_char_p, c.c_int32, c.c_int32)
tv_update_shift: Callable[..., int] = declare("tv_update_shift", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.c_int32, c.c_int32)
tv_update_renumber: Callable[..., int] = declare("tv_update_renumber", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p, c.c_uint32, c.c_uint32, c.c_uint32)
tv_update_rename_key: Callable[..., int] = declare("tv_update_rename_key", c.c_int32, c.c_uint64, c.c_char_p, c.c_char_p)
tv_update_record_objects: Callable[..., int] = declare("tv_update_record_objects", c.c_int32, c.c_uint64, c.c_uint64, c.c_uint64)
tv_update_set_flip_mask: Callable[..., int] = declare("tv_update_set_flip_mask", c.c_int32, c.c_uint64, c.c_uint32)
tv_update_record_releases: Callable[..., int] = declare("tv_update_record_releases", c.c_int32, c.c_uint64, c.c_uint64, c.c_uint64)
tv_world_add_update: Callable[..., int] = declare("tv_world_add_update", c.c_int32, c.c_uint64, c.c_uint64)
tv_world_list_aside: Callable[..., int] = declare("tv_world_list_aside", c.c_int32, c.c_uint64, c.POINTER(c.c_uint64))
tv_world_discard_aside: Callable[..., int] = declare("tv_world_discard_aside", c.c_int32, c.c_uint64, c.c_char_p)
