// Generated from tilevault.h by `make bindings`; do not edit.

export const TV_VERSION = 10100;
export const TV_OK = 0;
export const TV_ERROR_NULL_POINTER = 1;
export const TV_ERROR_INVALID_ARGUMENT = 2;
export const TV_ERROR_STALE_HANDLE = 3;
export const TV_ERROR_WRONG_HANDLE = 4;
export const TV_ERROR_INVALID_UTF8 = 5;
export const TV_ERROR_TOO_LARGE = 6;
export const TV_ERROR_BUFFER_TOO_SMALL = 7;
export const TV_ERROR_DAMAGED = 8;
export const TV_ERROR_NOT_FOUND = 9;
export const TV_ERROR_DUPLICATE = 10;
export const TV_ERROR_OUT_OF_BOUNDS = 11;
export const TV_ERROR_DOES_NOT_FIT = 12;
export const TV_ERROR_WRONG_TYPE = 13;
export const TV_ERROR_END = 14;
export const TV_ERROR_NO_BASELINE = 15;
export const TV_ERROR_BASELINE_SET = 16;
export const TV_ERROR_BASELINE_CHANGED = 17;
export const TV_ERROR_NEWER_FORMAT = 18;
export const TV_ERROR_VERSION = 19;
export const TV_ERROR_REFUSED = 20;
export const TV_ERROR_STALE_ENTITY = 21;
export const TV_ERROR_UNLOADED = 22;
export const TV_ERROR_CONFLICT = 23;
export const TV_ERROR_IO = 24;
export const TV_ERROR_DISK_FULL = 25;
export const TV_ERROR_OUT_OF_MEMORY = 26;
export const TV_ERROR_PANIC = 27;
export const TV_ERROR_BUSY = 29;
export const TV_ERROR_OUT_OF_SYNC = 30;
export const TV_ERROR_BAD_SEAL = 31;
export const TV_FLOORS_ALL = 0;
export const TV_FLOORS_ACTIVE = 1;
export const TV_FLOORS_INACTIVE = 2;
export const TV_VALUE_INT = 1;
export const TV_VALUE_FLOAT = 2;
export const TV_VALUE_BOOL = 3;
export const TV_VALUE_STRING = 4;
export const TV_VALUE_BYTES = 5;
export const TV_CHANGE_FLOOR_ADDED = 1;
export const TV_CHANGE_FLOOR_REMOVED = 2;
export const TV_CHANGE_BACKGROUND = 3;
export const TV_CHANGE_ACTIVE = 4;
export const TV_CHANGE_TILESETS = 5;
export const TV_CHANGE_LAYER_ADDED = 6;
export const TV_CHANGE_LAYER_REMOVED = 7;
export const TV_CHANGE_LAYER_RESIZED = 8;
export const TV_CHANGE_LAYER_RENAMED = 9;
export const TV_CHANGE_CELLS = 10;
export const TV_ENTITY_STALE = 0;
export const TV_ENTITY_LOADED = 1;
export const TV_ENTITY_UNLOADED = 2;
export const TV_CHUNK_SLOTS = 256;
export const TV_CHUNK_ANY = 4294967295;
export const TV_OWNER_ANY = 0;
export const TV_OWNER_SELF = 1;
export const TV_OWNER_OTHER = 2;
export const TV_SHAPE_FIXED = 0;
export const TV_SHAPE_TAG = 1;
export const TV_SHAPE_LIST = 2;
export const TV_SHAPE_BYTES = 3;
export const TV_FIELD_I8 = 1;
export const TV_FIELD_I16 = 2;
export const TV_FIELD_I32 = 3;
export const TV_FIELD_I64 = 4;
export const TV_FIELD_U8 = 5;
export const TV_FIELD_U16 = 6;
export const TV_FIELD_U32 = 7;
export const TV_FIELD_U64 = 8;
export const TV_FIELD_F32 = 9;
export const TV_FIELD_F64 = 10;
export const TV_FIELD_BOOL = 11;
export const TV_FIELD_ENTITY = 12;
export const TV_FIELD_TEXT = 13;
export const TV_FIELD_BYTES = 14;
export const TV_TRACK_CREATED = 0;
export const TV_TRACK_DESTROYED = 1;
export const TV_TRACK_ADDED = 2;
export const TV_TRACK_CHANGED = 3;
export const TV_TRACK_REMOVED = 4;
export const TV_KEEP_EDITS = 0;
export const TV_KEEP_SQUARES = 1;
export const TV_RESERVED_TILE = 4145969687;
export const TV_SUBJECT_MAP = 0;
export const TV_SUBJECT_LAYER = 1;
export const TV_SUBJECT_TILESET = 2;
export const TV_SUBJECT_TILE = 3;
export const TV_FLIP_DIAGONAL = 1;
export const TV_FLIP_X = 2;
export const TV_FLIP_Y = 4;
export const TV_FLIP_TURN_120 = 8;
export const TV_LEVEL_NONE = 0;
export const TV_LEVEL_LOW = 1;
export const TV_LEVEL_HIGH = 2;
export const TV_KIND_WORLD = 0;
export const TV_KIND_FLOORS = 1;
export const TV_KIND_CLUSTERS = 2;
export const TV_KIND_CHUNKS = 3;
export const TV_KIND_ENTITIES = 4;
export const TV_KIND_IDS = 5;
export const TV_KIND_EVENTS = 6;
export const TV_KIND_SECTIONS = 7;
export const TV_KIND_UPDATE = 8;
export const TV_SAVE_ACTIVE_FLOORS_ONLY = 1;
export const TV_SAVE_WITHOUT_EVENTS = 2;
export const TV_SAVE_WITHOUT_SECTIONS = 4;
export const TV_SAVE_STANDALONE = 8;
export const TV_SAVE_UNLOAD = 16;
export const TV_SAVE_WITHOUT_BACKUP = 32;
export const TV_SAVE_SMALLEST = 64;
export const TV_SAVE_CATCH_UP = 128;
export const TV_LOAD_PREVIEW = 1;
export const TV_LOAD_AS_NEW = 2;
export const TV_LOAD_REPLACE = 4;
export const TV_ON_UPDATE_MERGE = 0;
export const TV_ON_UPDATE_RESET_FLOORS = 1;
export const TV_ON_UPDATE_REFUSE = 2;
export const TV_ON_UPDATE_PREFER_UPDATE = 3;
export const TV_NOTE_BASELINE_CHANGED = 1;
export const TV_NOTE_FLOOR_CHANGED = 2;
export const TV_NOTE_FLOOR_RESET = 3;
export const TV_NOTE_SET_ASIDE = 4;
export const TV_NOTE_RETURNED = 5;
export const TV_NOTE_RULES_APPLIED = 6;
export const TV_NOTE_CONFLICT = 7;
export const TV_NOTE_LAYER_MOVED = 8;
export const TV_NOTE_SECTION_MISSING = 9;
export const TV_NOTE_SECTION_UNKNOWN = 10;
export const TV_NOTE_TYPE_UNKNOWN = 11;
export const TV_NOTE_NEWER_DATA = 12;
export const TV_NOTE_UNLOADED = 13;
export const TV_NOTE_STALE_ENTITIES = 14;
export const TV_NOTE_IDS_CHANGED = 15;
export const TV_NOTE_BACKUP_USED = 16;
export const TV_NOTE_NO_RECORD = 17;
export const TV_NOTE_FLOOR_GONE = 18;
export const TV_NOTE_PART_DIFFERS = 19;
export const TV_NOTE_OBJECTS_FOUND = 20;
export const TV_NOTE_UNSURE = 21;
export const TV_NOTE_FIELD_DROPPED = 22;
export const TV_NOTE_PAGE_DAMAGED = 23;
export const TV_STORE_MUST_EXIST = 1;
export const TV_PAGE_ID_BYTES = 20;
export const TV_SEAL_KEY_BYTES = 32;
export const TV_SEAL_ALLOW_UNSEALED = 1;
export const TV_HOOK_BEFORE_SAVE = 1;
export const TV_HOOK_AFTER_SAVE = 2;
export const TV_HOOK_BEFORE_LOAD = 4;
export const TV_HOOK_AFTER_LOAD = 8;
export const TV_HOOK_ENTITY_SAVE = 16;
export const TV_HOOK_ENTITY_LOADED = 32;
export const TV_HOOK_BEFORE_SNAPSHOT = 64;
export const TV_HOOK_AFTER_RESTORE = 128;

export interface Functions {
  tv_version(): number;
  tv_last_error(): number;
  tv_status_name(status: number): number;
  tv_world_create(out: number): number;
  tv_world_destroy(world: bigint): number;
  tv_world_load_baseline(world: bigint, bytes: number, length: number): number;
  tv_world_reset(world: bigint): number;
  tv_world_get_hash(world: bigint, out: number): number;
  tv_world_get_release(world: bigint, out: number): number;
  tv_names_count(names: bigint, out: number): number;
  tv_names_get(names: bigint, index: number, out: number): number;
  tv_names_destroy(names: bigint): number;
  tv_floor_create(world: bigint, id: number, out: number): number;
  tv_floor_find(world: bigint, id: number, out: number): number;
  tv_floor_find_active(world: bigint, id: number, out: number): number;
  tv_floor_list(world: bigint, which: number, floors: number, capacity: number, count: number): number;
  tv_floor_destroy(floor: bigint): number;
  tv_floor_get_id(floor: bigint, buffer: number, capacity: number, length: number): number;
  tv_floor_set_active(floor: bigint, active: number): number;
  tv_floor_get_active(floor: bigint, out: number): number;
  tv_floor_set_background(floor: bigint, tile: number): number;
  tv_floor_get_background(floor: bigint, out: number): number;
  tv_floor_add_tileset(floor: bigint, name: number, tileset: number): number;
  tv_floor_list_tilesets(floor: bigint, out: number): number;
  tv_floor_get_tileset(floor: bigint, index: number, out: number): number;
  tv_layer_create(floor: bigint, z: number, width: number, height: number, out: number): number;
  tv_layer_create_sparse(floor: bigint, z: number, empty_tile: number, out: number): number;
  tv_layer_find(floor: bigint, z: number, out: number): number;
  tv_layer_find_named(floor: bigint, name: number, out: number): number;
  tv_layer_list(floor: bigint, layers: number, capacity: number, count: number): number;
  tv_layer_destroy(layer: bigint): number;
  tv_layer_set_name(layer: bigint, name: number): number;
  tv_layer_get_name(layer: bigint, buffer: number, capacity: number, length: number): number;
  tv_layer_get_z(layer: bigint, out: number): number;
  tv_layer_get_sparse(layer: bigint, out: number): number;
  tv_layer_get_empty_tile(layer: bigint, out: number): number;
  tv_layer_get_size(layer: bigint, width: number, height: number): number;
  tv_layer_resize(layer: bigint, width: number, height: number): number;
  tv_layer_get(layer: bigint, x: number, y: number, out: number): number;
  tv_layer_set(layer: bigint, x: number, y: number, tile: number): number;
  tv_layer_exchange(layer: bigint, x: number, y: number, tile: number, old: number): number;
  tv_layer_remove(layer: bigint, x: number, y: number): number;
  tv_layer_contains(layer: bigint, x: number, y: number, out: number): number;
  tv_layer_count(layer: bigint, out: number): number;
  tv_layer_get_bounds(layer: bigint, min_x: number, min_y: number, max_x: number, max_y: number): number;
  tv_layer_clear(layer: bigint): number;
  tv_layer_fill(layer: bigint, x: number, y: number, width: number, height: number, tile: number): number;
  tv_layer_read(layer: bigint, x: number, y: number, width: number, height: number, tiles: number, stride: number): number;
  tv_layer_write(layer: bigint, x: number, y: number, width: number, height: number, tiles: number, stride: number): number;
  tv_cursor_create(layer: bigint, out: number): number;
  tv_cursor_next(cursor: bigint, x: number, y: number, tile: number): number;
  tv_cursor_destroy(cursor: bigint): number;
  tv_variable_set_int(world: bigint, name: number, value: bigint): number;
  tv_variable_set_float(world: bigint, name: number, value: number): number;
  tv_variable_set_bool(world: bigint, name: number, value: number): number;
  tv_variable_set_string(world: bigint, name: number, value: number): number;
  tv_variable_set_bytes(world: bigint, name: number, bytes: number, length: number): number;
  tv_variable_get_int(world: bigint, name: number, out: number): number;
  tv_variable_get_float(world: bigint, name: number, out: number): number;
  tv_variable_get_bool(world: bigint, name: number, out: number): number;
  tv_variable_get_string(world: bigint, name: number, buffer: number, capacity: number, length: number): number;
  tv_variable_get_bytes(world: bigint, name: number, buffer: number, capacity: number, length: number): number;
  tv_variable_get_type(world: bigint, name: number, out: number): number;
  tv_variable_add_int(world: bigint, name: number, amount: bigint, sum: number): number;
  tv_variable_add_float(world: bigint, name: number, amount: number, sum: number): number;
  tv_variable_remove(world: bigint, name: number): number;
  tv_variable_list(world: bigint, out: number): number;
  tv_snapshot_take(world: bigint, out: number): number;
  tv_snapshot_destroy(snapshot: bigint): number;
  tv_snapshot_get_view(snapshot: bigint, out: number): number;
  tv_snapshot_get_hash(snapshot: bigint, out: number): number;
  tv_snapshot_get_release(snapshot: bigint, out: number): number;
  tv_world_set_baseline(world: bigint, baseline: bigint): number;
  tv_world_restore(world: bigint, snapshot: bigint): number;
  tv_changes_create(from: bigint, to: bigint, out: number): number;
  tv_changes_create_since(from: bigint, world: bigint, out: number): number;
  tv_changes_count(changes: bigint, out: number): number;
  tv_changes_get(changes: bigint, index: number, out: number): number;
  tv_changes_destroy(changes: bigint): number;
  tv_history_checkpoint(world: bigint): number;
  tv_history_undo(world: bigint): number;
  tv_history_redo(world: bigint): number;
  tv_history_count(world: bigint, undo: number, redo: number): number;
  tv_history_set_limit(world: bigint, limit: number): number;
  tv_history_clear(world: bigint): number;
  tv_writer_put_raw(writer: bigint, bytes: number, length: number): number;
  tv_reader_get_remaining(reader: bigint, out: number): number;
  tv_reader_get_raw(reader: bigint, buffer: number, length: number): number;
  tv_section_register(world: bigint, info: number): number;
  tv_section_unregister(world: bigint, id: number): number;
  tv_section_set_executor(world: bigint, id: number, executor: number, user: number): number;
  tv_section_set(world: bigint, id: number, version: number, bytes: number, length: number): number;
  tv_section_get(world: bigint, id: number, version: number, buffer: number, capacity: number, length: number): number;
  tv_section_find(world: bigint, id: number, version: number, registered: number): number;
  tv_section_remove(world: bigint, id: number): number;
  tv_section_list(world: bigint, out: number): number;
  tv_entity_create(world: bigint, cluster: number, out: number): number;
  tv_entity_create_many(world: bigint, cluster: number, out: number, count: number): number;
  tv_entity_create_keyed(world: bigint, cluster: number, key: number, out: number): number;
  tv_entity_destroy(world: bigint, entity: bigint): number;
  tv_entity_destroy_many(world: bigint, entities: number, count: number): number;
  tv_entity_find(world: bigint, key: number, out: number): number;
  tv_entity_get_state(world: bigint, entity: bigint, out: number): number;
  tv_entity_get_key(world: bigint, entity: bigint, buffer: number, capacity: number, length: number): number;
  tv_entity_get_cluster(world: bigint, entity: bigint, buffer: number, capacity: number, length: number): number;
  tv_entity_set_cluster(world: bigint, entity: bigint, cluster: number): number;
  tv_entity_set_enabled(world: bigint, entity: bigint, enabled: number): number;
  tv_entity_get_enabled(world: bigint, entity: bigint, out: number): number;
  tv_entity_count(world: bigint, all: number, loaded: number): number;
  tv_entity_list(world: bigint, cluster: number, state: number, entities: number, capacity: number, count: number): number;
  tv_cluster_list(world: bigint, out: number): number;
  tv_cluster_drop(world: bigint, cluster: number): number;
  tv_chunk_create(world: bigint, cluster: number, chunk: number, owner: number, out: number): number;
  tv_entity_get_chunk(entity: bigint, out: number): number;
  tv_chunk_list(world: bigint, cluster: number, chunks: number, capacity: number, count: number): number;
  tv_chunk_set_owner(world: bigint, chunk: number, owner: number): number;
  tv_chunk_get_owner(world: bigint, chunk: number, out: number): number;
  tv_chunk_set_cluster(world: bigint, chunk: number, cluster: number): number;
  tv_entity_create_in_chunk(world: bigint, chunk: number, out: number, count: number): number;
  tv_entity_create_at(world: bigint, entity: bigint): number;
  tv_type_register(world: bigint, info: number, out: number): number;
  tv_type_find(world: bigint, key: number, out: number): number;
  tv_type_register_removed(world: bigint, key: number, migrator: number, user: number): number;
  tv_type_discard(world: bigint, key: number): number;
  tv_type_register_described(world: bigint, info: number, fields: number, field_count: number, defaults: number, out: number): number;
  tv_component_set(of_type: bigint, entity: bigint, value: number, size: number): number;
  tv_component_get(of_type: bigint, entity: bigint, buffer: number, capacity: number, length: number): number;
  tv_component_exists(of_type: bigint, entity: bigint, out: number): number;
  tv_component_remove(of_type: bigint, entity: bigint): number;
  tv_component_set_enabled(of_type: bigint, entity: bigint, enabled: number): number;
  tv_component_get_enabled(of_type: bigint, entity: bigint, out: number): number;
  tv_column_list(of_type: bigint, cluster: number, entities: number, capacity: number, count: number): number;
  tv_column_write_packed(of_type: bigint, entities: number, count: number, sizes: number, values: number, length: number): number;
  tv_column_read_packed(of_type: bigint, entities: number, count: number, sizes: number, buffer: number, capacity: number, length: number): number;
  tv_column_remove(of_type: bigint, entities: number, count: number): number;
  tv_event_send(of_type: bigint, value: number, size: number): number;
  tv_event_subscribe(of_type: bigint, receiver: number): number;
  tv_event_unsubscribe(of_type: bigint, receiver: number): number;
  tv_event_receive(of_type: bigint, receiver: number, buffer: number, capacity: number, length: number): number;
  tv_event_count(of_type: bigint, receiver: number, out: number): number;
  tv_tracking_set_limit(world: bigint, ticks: number): number;
  tv_tracking_advance(world: bigint): number;
  tv_tracking_get_tick(world: bigint, out: number): number;
  tv_tracking_list(world: bigint, since: bigint, what: number, of_type: bigint, entities: number, capacity: number, count: number): number;
  tv_layer_create_generated(floor: bigint, z: number, keep: number, out: number): number;
  tv_layer_get_keep(layer: bigint, out: number): number;
  tv_layer_supply(layer: bigint, x: number, y: number, width: number, height: number, tiles: number, stride: number): number;
  tv_layer_evict(layer: bigint, x: number, y: number, width: number, height: number): number;
  tv_layer_needs_supply(layer: bigint, x: number, y: number, width: number, height: number, out: number): number;
  tv_layer_pin(layer: bigint, x: number, y: number, width: number, height: number): number;
  tv_layer_check_terrain(layer: bigint, x: number, y: number, width: number, height: number, out: number): number;
  tv_layer_accept_terrain(layer: bigint, x: number, y: number, width: number, height: number): number;
  tv_entity_supply(world: bigint, cluster: number, key: number, out: number): number;
  tv_component_supply(of_type: bigint, entity: bigint, value: number, size: number): number;
  tv_cluster_evict(world: bigint, cluster: number): number;
  tv_entity_revert(world: bigint, entity: bigint): number;
  tv_entity_revert_keyed(world: bigint, key: number, out: number): number;
  tv_cluster_revert(world: bigint, cluster: number): number;
  tv_floor_revert(world: bigint, id: number): number;
  tv_layer_revert(layer: bigint, x: number, y: number, width: number, height: number): number;
  tv_variable_revert(world: bigint, name: number): number;
  tv_object_get(world: bigint, entity: bigint, out: number): number;
  tv_object_get_class(world: bigint, entity: bigint, buffer: number, capacity: number, length: number): number;
  tv_object_get_name(world: bigint, entity: bigint, buffer: number, capacity: number, length: number): number;
  tv_object_get_layer(world: bigint, entity: bigint, buffer: number, capacity: number, length: number): number;
  tv_property_list(world: bigint, entity: bigint, out: number): number;
  tv_property_get_type(world: bigint, entity: bigint, name: number, out: number): number;
  tv_property_get_int(world: bigint, entity: bigint, name: number, out: number): number;
  tv_property_get_float(world: bigint, entity: bigint, name: number, out: number): number;
  tv_property_get_bool(world: bigint, entity: bigint, name: number, out: number): number;
  tv_property_get_string(world: bigint, entity: bigint, name: number, buffer: number, capacity: number, length: number): number;
  tv_map_count_layers(floor: bigint, out: number): number;
  tv_map_get_picture(floor: bigint, tile: number, time_ms: bigint, out: number, buffer: number, capacity: number, length: number): number;
  tv_map_list_properties(floor: bigint, subject: number, index: number, out: number): number;
  tv_map_get_type(floor: bigint, subject: number, index: number, name: number, out: number): number;
  tv_map_get_int(floor: bigint, subject: number, index: number, name: number, out: number): number;
  tv_map_get_float(floor: bigint, subject: number, index: number, name: number, out: number): number;
  tv_map_get_bool(floor: bigint, subject: number, index: number, name: number, out: number): number;
  tv_map_get_string(floor: bigint, subject: number, index: number, name: number, buffer: number, capacity: number, length: number): number;
  tv_report_get_kind(report: bigint, kind: number, level: number): number;
  tv_report_get_details(report: bigint, out: number): number;
  tv_report_count(report: bigint, out: number): number;
  tv_report_get(report: bigint, index: number, out: number): number;
  tv_report_count_conflicts(report: bigint, out: number): number;
  tv_report_get_conflict(report: bigint, index: number, out: number): number;
  tv_report_list_ids(report: bigint, saved: number, capacity: number, count: number): number;
  tv_report_map_id(report: bigint, saved: bigint, out: number): number;
  tv_report_map_floor(report: bigint, floor: number, buffer: number, capacity: number, length: number): number;
  tv_report_map_cell(report: bigint, floor: number, layer: number, x: number, y: number, new_x: number, new_y: number): number;
  tv_report_map_tile(report: bigint, floor: number, layer: number, tile: number, out: number): number;
  tv_report_destroy(report: bigint): number;
  tv_world_save_to(world: bigint, level: number, options: number, write: number, user: number): number;
  tv_snapshot_save_to(snapshot: bigint, level: number, options: number, write: number, user: number): number;
  tv_world_load(world: bigint, bytes: number, length: number, options: number, report: number): number;
  tv_world_save_slot(world: bigint, level: number, options: number, folder: number, name: number): number;
  tv_snapshot_save_slot(snapshot: bigint, level: number, options: number, folder: number, name: number): number;
  tv_world_load_slot(world: bigint, folder: number, name: number, options: number, report: number): number;
  tv_slot_delete(folder: number, name: number): number;
  tv_slot_list(folder: number, out: number): number;
  tv_save_describe(bytes: number, length: number, out: number): number;
  tv_catalog_count(catalog: bigint, out: number): number;
  tv_catalog_get(catalog: bigint, index: number, out: number): number;
  tv_catalog_get_details(catalog: bigint, index: number, out: number): number;
  tv_catalog_destroy(catalog: bigint): number;
  tv_patch_save_to(from: bigint, to: bigint, level: number, options: number, write: number, user: number): number;
  tv_world_apply_patch(world: bigint, bytes: number, length: number, options: number): number;
  tv_recorder_create_to(level: number, options: number, write: number, user: number, out: number): number;
  tv_recorder_create(level: number, options: number, steps: number, out: number): number;
  tv_recorder_destroy(recorder: bigint): number;
  tv_recorder_add(recorder: bigint, snapshot: bigint, bytes: number, length: number): number;
  tv_recorder_save_to(recorder: bigint, write: number, user: number): number;
  tv_replay_load(world: bigint, bytes: number, length: number, options: number, out: number): number;
  tv_replay_destroy(replay: bigint): number;
  tv_replay_get_info(replay: bigint, out: number): number;
  tv_replay_get_data(replay: bigint, step: bigint, buffer: number, capacity: number, length: number): number;
  tv_world_seek_replay(world: bigint, replay: bigint, step: bigint): number;
  tv_replay_find_difference(replay: bigint, other: bigint, out: number): number;
  tv_world_set_seal_key(world: bigint, key: number, length: number, flags: number): number;
  tv_hook_add(world: bigint, moments: number, hook: number, user: number): number;
  tv_hook_remove(world: bigint, hook: number, user: number): number;
  tv_update_create(from_release: bigint, to_release: bigint, out: number): number;
  tv_update_load(bytes: number, length: number, out: number): number;
  tv_update_save(update: bigint, buffer: number, capacity: number, length: number): number;
  tv_update_destroy(update: bigint): number;
  tv_update_rename_floor(update: bigint, floor: number, new_id: number): number;
  tv_update_rename_layer(update: bigint, floor: number, layer: number, new_name: number): number;
  tv_update_move_layer(update: bigint, floor: number, z: number, new_z: number): number;
  tv_update_shift(update: bigint, floor: number, layer: number, x: number, y: number): number;
  tv_update_renumber(update: bigint, floor: number, layer: number, first: number, count: number, new_first: number): number;
  tv_update_rename_key(update: bigint, key: number, new_key: number): number;
  tv_update_record_objects(update: bigint, old_release: bigint, new_release: bigint): number;
  tv_update_set_flip_mask(update: bigint, mask: number): number;
  tv_update_record_releases(update: bigint, old_release: bigint, new_release: bigint): number;
  tv_world_add_update(world: bigint, update: bigint): number;
  tv_world_list_aside(world: bigint, out: number): number;
  tv_world_discard_aside(world: bigint, floor: number): number;
}

export interface Callbacks {
  tv_section_save_fn(user: number, writer: bigint, level: number): number;
  tv_section_load_fn(user: number, reader: bigint, version: number): number;
  tv_executor_fn(user: number, world: bigint, id: number): void;
  tv_migrate_fn(user: number, entity: bigint, version: number, value: number, size: number, out: bigint): number;
  tv_removed_fn(user: number, entity: bigint, version: number, value: number, size: number, enabled: number): number;
  tv_write_fn(user: number, bytes: number, length: number): number;
  tv_get_page_fn(user: number, id: number, bytes: bigint): number;
  tv_put_page_fn(user: number, id: number, bytes: number, length: number): number;
  tv_list_roots_fn(user: number, roots: bigint): number;
  tv_swap_root_fn(user: number, name: number, expected: number, root: number): number;
  tv_list_pages_fn(user: number, after: number, most: number, ids: bigint): number;
  tv_delete_pages_fn(user: number, ids: number, count: number): number;
  tv_exclude_fn(user: number, excludes: number): number;
  tv_close_fn(user: number): void;
  tv_hook_fn(user: number, info: number): number;
}

/** The kind of each parameter of each function and callback. */
export const PARAMETERS = {
  tv_version: {  },
  tv_last_error: {  },
  tv_status_name: { status: "i32" },
  tv_world_create: { out: "u32" },
  tv_world_destroy: { world: "u64" },
  tv_world_load_baseline: { world: "u64", bytes: "u32", length: "u32" },
  tv_world_reset: { world: "u64" },
  tv_world_get_hash: { world: "u64", out: "u32" },
  tv_world_get_release: { world: "u64", out: "u32" },
  tv_names_count: { names: "u64", out: "u32" },
  tv_names_get: { names: "u64", index: "u32", out: "u32" },
  tv_names_destroy: { names: "u64" },
  tv_floor_create: { world: "u64", id: "u32", out: "u32" },
  tv_floor_find: { world: "u64", id: "u32", out: "u32" },
  tv_floor_find_active: { world: "u64", id: "u32", out: "u32" },
  tv_floor_list: { world: "u64", which: "u32", floors: "u32", capacity: "u32", count: "u32" },
  tv_floor_destroy: { floor: "u64" },
  tv_floor_get_id: { floor: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_floor_set_active: { floor: "u64", active: "u8" },
  tv_floor_get_active: { floor: "u64", out: "u32" },
  tv_floor_set_background: { floor: "u64", tile: "u32" },
  tv_floor_get_background: { floor: "u64", out: "u32" },
  tv_floor_add_tileset: { floor: "u64", name: "u32", tileset: "u32" },
  tv_floor_list_tilesets: { floor: "u64", out: "u32" },
  tv_floor_get_tileset: { floor: "u64", index: "u32", out: "u32" },
  tv_layer_create: { floor: "u64", z: "i32", width: "u32", height: "u32", out: "u32" },
  tv_layer_create_sparse: { floor: "u64", z: "i32", empty_tile: "u32", out: "u32" },
  tv_layer_find: { floor: "u64", z: "i32", out: "u32" },
  tv_layer_find_named: { floor: "u64", name: "u32", out: "u32" },
  tv_layer_list: { floor: "u64", layers: "u32", capacity: "u32", count: "u32" },
  tv_layer_destroy: { layer: "u64" },
  tv_layer_set_name: { layer: "u64", name: "u32" },
  tv_layer_get_name: { layer: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_layer_get_z: { layer: "u64", out: "u32" },
  tv_layer_get_sparse: { layer: "u64", out: "u32" },
  tv_layer_get_empty_tile: { layer: "u64", out: "u32" },
  tv_layer_get_size: { layer: "u64", width: "u32", height: "u32" },
  tv_layer_resize: { layer: "u64", width: "u32", height: "u32" },
  tv_layer_get: { layer: "u64", x: "i32", y: "i32", out: "u32" },
  tv_layer_set: { layer: "u64", x: "i32", y: "i32", tile: "u32" },
  tv_layer_exchange: { layer: "u64", x: "i32", y: "i32", tile: "u32", old: "u32" },
  tv_layer_remove: { layer: "u64", x: "i32", y: "i32" },
  tv_layer_contains: { layer: "u64", x: "i32", y: "i32", out: "u32" },
  tv_layer_count: { layer: "u64", out: "u32" },
  tv_layer_get_bounds: { layer: "u64", min_x: "u32", min_y: "u32", max_x: "u32", max_y: "u32" },
  tv_layer_clear: { layer: "u64" },
  tv_layer_fill: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32", tile: "u32" },
  tv_layer_read: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32", tiles: "u32", stride: "u32" },
  tv_layer_write: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32", tiles: "u32", stride: "u32" },
  tv_cursor_create: { layer: "u64", out: "u32" },
  tv_cursor_next: { cursor: "u64", x: "u32", y: "u32", tile: "u32" },
  tv_cursor_destroy: { cursor: "u64" },
  tv_variable_set_int: { world: "u64", name: "u32", value: "i64" },
  tv_variable_set_float: { world: "u64", name: "u32", value: "f64" },
  tv_variable_set_bool: { world: "u64", name: "u32", value: "u8" },
  tv_variable_set_string: { world: "u64", name: "u32", value: "u32" },
  tv_variable_set_bytes: { world: "u64", name: "u32", bytes: "u32", length: "u32" },
  tv_variable_get_int: { world: "u64", name: "u32", out: "u32" },
  tv_variable_get_float: { world: "u64", name: "u32", out: "u32" },
  tv_variable_get_bool: { world: "u64", name: "u32", out: "u32" },
  tv_variable_get_string: { world: "u64", name: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_variable_get_bytes: { world: "u64", name: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_variable_get_type: { world: "u64", name: "u32", out: "u32" },
  tv_variable_add_int: { world: "u64", name: "u32", amount: "i64", sum: "u32" },
  tv_variable_add_float: { world: "u64", name: "u32", amount: "f64", sum: "u32" },
  tv_variable_remove: { world: "u64", name: "u32" },
  tv_variable_list: { world: "u64", out: "u32" },
  tv_snapshot_take: { world: "u64", out: "u32" },
  tv_snapshot_destroy: { snapshot: "u64" },
  tv_snapshot_get_view: { snapshot: "u64", out: "u32" },
  tv_snapshot_get_hash: { snapshot: "u64", out: "u32" },
  tv_snapshot_get_release: { snapshot: "u64", out: "u32" },
  tv_world_set_baseline: { world: "u64", baseline: "u64" },
  tv_world_restore: { world: "u64", snapshot: "u64" },
  tv_changes_create: { from: "u64", to: "u64", out: "u32" },
  tv_changes_create_since: { from: "u64", world: "u64", out: "u32" },
  tv_changes_count: { changes: "u64", out: "u32" },
  tv_changes_get: { changes: "u64", index: "u32", out: "u32" },
  tv_changes_destroy: { changes: "u64" },
  tv_history_checkpoint: { world: "u64" },
  tv_history_undo: { world: "u64" },
  tv_history_redo: { world: "u64" },
  tv_history_count: { world: "u64", undo: "u32", redo: "u32" },
  tv_history_set_limit: { world: "u64", limit: "u32" },
  tv_history_clear: { world: "u64" },
  tv_writer_put_raw: { writer: "u64", bytes: "u32", length: "u32" },
  tv_reader_get_remaining: { reader: "u64", out: "u32" },
  tv_reader_get_raw: { reader: "u64", buffer: "u32", length: "u32" },
  tv_section_register: { world: "u64", info: "u32" },
  tv_section_unregister: { world: "u64", id: "u32" },
  tv_section_set_executor: { world: "u64", id: "u32", executor: "u32", user: "u32" },
  tv_section_set: { world: "u64", id: "u32", version: "u32", bytes: "u32", length: "u32" },
  tv_section_get: { world: "u64", id: "u32", version: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_section_find: { world: "u64", id: "u32", version: "u32", registered: "u32" },
  tv_section_remove: { world: "u64", id: "u32" },
  tv_section_list: { world: "u64", out: "u32" },
  tv_entity_create: { world: "u64", cluster: "u32", out: "u32" },
  tv_entity_create_many: { world: "u64", cluster: "u32", out: "u32", count: "u32" },
  tv_entity_create_keyed: { world: "u64", cluster: "u32", key: "u32", out: "u32" },
  tv_entity_destroy: { world: "u64", entity: "u64" },
  tv_entity_destroy_many: { world: "u64", entities: "u32", count: "u32" },
  tv_entity_find: { world: "u64", key: "u32", out: "u32" },
  tv_entity_get_state: { world: "u64", entity: "u64", out: "u32" },
  tv_entity_get_key: { world: "u64", entity: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_entity_get_cluster: { world: "u64", entity: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_entity_set_cluster: { world: "u64", entity: "u64", cluster: "u32" },
  tv_entity_set_enabled: { world: "u64", entity: "u64", enabled: "u8" },
  tv_entity_get_enabled: { world: "u64", entity: "u64", out: "u32" },
  tv_entity_count: { world: "u64", all: "u32", loaded: "u32" },
  tv_entity_list: { world: "u64", cluster: "u32", state: "u32", entities: "u32", capacity: "u32", count: "u32" },
  tv_cluster_list: { world: "u64", out: "u32" },
  tv_cluster_drop: { world: "u64", cluster: "u32" },
  tv_chunk_create: { world: "u64", cluster: "u32", chunk: "u32", owner: "u32", out: "u32" },
  tv_entity_get_chunk: { entity: "u64", out: "u32" },
  tv_chunk_list: { world: "u64", cluster: "u32", chunks: "u32", capacity: "u32", count: "u32" },
  tv_chunk_set_owner: { world: "u64", chunk: "u32", owner: "u32" },
  tv_chunk_get_owner: { world: "u64", chunk: "u32", out: "u32" },
  tv_chunk_set_cluster: { world: "u64", chunk: "u32", cluster: "u32" },
  tv_entity_create_in_chunk: { world: "u64", chunk: "u32", out: "u32", count: "u32" },
  tv_entity_create_at: { world: "u64", entity: "u64" },
  tv_type_register: { world: "u64", info: "u32", out: "u32" },
  tv_type_find: { world: "u64", key: "u32", out: "u32" },
  tv_type_register_removed: { world: "u64", key: "u32", migrator: "u32", user: "u32" },
  tv_type_discard: { world: "u64", key: "u32" },
  tv_type_register_described: { world: "u64", info: "u32", fields: "u32", field_count: "u32", defaults: "u32", out: "u32" },
  tv_component_set: { of_type: "u64", entity: "u64", value: "u32", size: "u32" },
  tv_component_get: { of_type: "u64", entity: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_component_exists: { of_type: "u64", entity: "u64", out: "u32" },
  tv_component_remove: { of_type: "u64", entity: "u64" },
  tv_component_set_enabled: { of_type: "u64", entity: "u64", enabled: "u8" },
  tv_component_get_enabled: { of_type: "u64", entity: "u64", out: "u32" },
  tv_column_list: { of_type: "u64", cluster: "u32", entities: "u32", capacity: "u32", count: "u32" },
  tv_column_write_packed: { of_type: "u64", entities: "u32", count: "u32", sizes: "u32", values: "u32", length: "u32" },
  tv_column_read_packed: { of_type: "u64", entities: "u32", count: "u32", sizes: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_column_remove: { of_type: "u64", entities: "u32", count: "u32" },
  tv_event_send: { of_type: "u64", value: "u32", size: "u32" },
  tv_event_subscribe: { of_type: "u64", receiver: "u32" },
  tv_event_unsubscribe: { of_type: "u64", receiver: "u32" },
  tv_event_receive: { of_type: "u64", receiver: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_event_count: { of_type: "u64", receiver: "u32", out: "u32" },
  tv_tracking_set_limit: { world: "u64", ticks: "u32" },
  tv_tracking_advance: { world: "u64" },
  tv_tracking_get_tick: { world: "u64", out: "u32" },
  tv_tracking_list: { world: "u64", since: "u64", what: "u32", of_type: "u64", entities: "u32", capacity: "u32", count: "u32" },
  tv_layer_create_generated: { floor: "u64", z: "i32", keep: "u32", out: "u32" },
  tv_layer_get_keep: { layer: "u64", out: "u32" },
  tv_layer_supply: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32", tiles: "u32", stride: "u32" },
  tv_layer_evict: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32" },
  tv_layer_needs_supply: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32", out: "u32" },
  tv_layer_pin: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32" },
  tv_layer_check_terrain: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32", out: "u32" },
  tv_layer_accept_terrain: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32" },
  tv_entity_supply: { world: "u64", cluster: "u32", key: "u32", out: "u32" },
  tv_component_supply: { of_type: "u64", entity: "u64", value: "u32", size: "u32" },
  tv_cluster_evict: { world: "u64", cluster: "u32" },
  tv_entity_revert: { world: "u64", entity: "u64" },
  tv_entity_revert_keyed: { world: "u64", key: "u32", out: "u32" },
  tv_cluster_revert: { world: "u64", cluster: "u32" },
  tv_floor_revert: { world: "u64", id: "u32" },
  tv_layer_revert: { layer: "u64", x: "i32", y: "i32", width: "u32", height: "u32" },
  tv_variable_revert: { world: "u64", name: "u32" },
  tv_object_get: { world: "u64", entity: "u64", out: "u32" },
  tv_object_get_class: { world: "u64", entity: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_object_get_name: { world: "u64", entity: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_object_get_layer: { world: "u64", entity: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_property_list: { world: "u64", entity: "u64", out: "u32" },
  tv_property_get_type: { world: "u64", entity: "u64", name: "u32", out: "u32" },
  tv_property_get_int: { world: "u64", entity: "u64", name: "u32", out: "u32" },
  tv_property_get_float: { world: "u64", entity: "u64", name: "u32", out: "u32" },
  tv_property_get_bool: { world: "u64", entity: "u64", name: "u32", out: "u32" },
  tv_property_get_string: { world: "u64", entity: "u64", name: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_map_count_layers: { floor: "u64", out: "u32" },
  tv_map_get_picture: { floor: "u64", tile: "u32", time_ms: "u64", out: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_map_list_properties: { floor: "u64", subject: "u32", index: "u32", out: "u32" },
  tv_map_get_type: { floor: "u64", subject: "u32", index: "u32", name: "u32", out: "u32" },
  tv_map_get_int: { floor: "u64", subject: "u32", index: "u32", name: "u32", out: "u32" },
  tv_map_get_float: { floor: "u64", subject: "u32", index: "u32", name: "u32", out: "u32" },
  tv_map_get_bool: { floor: "u64", subject: "u32", index: "u32", name: "u32", out: "u32" },
  tv_map_get_string: { floor: "u64", subject: "u32", index: "u32", name: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_report_get_kind: { report: "u64", kind: "u32", level: "u32" },
  tv_report_get_details: { report: "u64", out: "u32" },
  tv_report_count: { report: "u64", out: "u32" },
  tv_report_get: { report: "u64", index: "u32", out: "u32" },
  tv_report_count_conflicts: { report: "u64", out: "u32" },
  tv_report_get_conflict: { report: "u64", index: "u32", out: "u32" },
  tv_report_list_ids: { report: "u64", saved: "u32", capacity: "u32", count: "u32" },
  tv_report_map_id: { report: "u64", saved: "u64", out: "u32" },
  tv_report_map_floor: { report: "u64", floor: "u32", buffer: "u32", capacity: "u32", length: "u32" },
  tv_report_map_cell: { report: "u64", floor: "u32", layer: "u32", x: "i32", y: "i32", new_x: "u32", new_y: "u32" },
  tv_report_map_tile: { report: "u64", floor: "u32", layer: "u32", tile: "u32", out: "u32" },
  tv_report_destroy: { report: "u64" },
  tv_world_save_to: { world: "u64", level: "u32", options: "u32", write: "u32", user: "u32" },
  tv_snapshot_save_to: { snapshot: "u64", level: "u32", options: "u32", write: "u32", user: "u32" },
  tv_world_load: { world: "u64", bytes: "u32", length: "u32", options: "u32", report: "u32" },
  tv_world_save_slot: { world: "u64", level: "u32", options: "u32", folder: "u32", name: "u32" },
  tv_snapshot_save_slot: { snapshot: "u64", level: "u32", options: "u32", folder: "u32", name: "u32" },
  tv_world_load_slot: { world: "u64", folder: "u32", name: "u32", options: "u32", report: "u32" },
  tv_slot_delete: { folder: "u32", name: "u32" },
  tv_slot_list: { folder: "u32", out: "u32" },
  tv_save_describe: { bytes: "u32", length: "u32", out: "u32" },
  tv_catalog_count: { catalog: "u64", out: "u32" },
  tv_catalog_get: { catalog: "u64", index: "u32", out: "u32" },
  tv_catalog_get_details: { catalog: "u64", index: "u32", out: "u32" },
  tv_catalog_destroy: { catalog: "u64" },
  tv_patch_save_to: { from: "u64", to: "u64", level: "u32", options: "u32", write: "u32", user: "u32" },
  tv_world_apply_patch: { world: "u64", bytes: "u32", length: "u32", options: "u32" },
  tv_recorder_create_to: { level: "u32", options: "u32", write: "u32", user: "u32", out: "u32" },
  tv_recorder_create: { level: "u32", options: "u32", steps: "u32", out: "u32" },
  tv_recorder_destroy: { recorder: "u64" },
  tv_recorder_add: { recorder: "u64", snapshot: "u64", bytes: "u32", length: "u32" },
  tv_recorder_save_to: { recorder: "u64", write: "u32", user: "u32" },
  tv_replay_load: { world: "u64", bytes: "u32", length: "u32", options: "u32", out: "u32" },
  tv_replay_destroy: { replay: "u64" },
  tv_replay_get_info: { replay: "u64", out: "u32" },
  tv_replay_get_data: { replay: "u64", step: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_world_seek_replay: { world: "u64", replay: "u64", step: "u64" },
  tv_replay_find_difference: { replay: "u64", other: "u64", out: "u32" },
  tv_world_set_seal_key: { world: "u64", key: "u32", length: "u32", flags: "u32" },
  tv_hook_add: { world: "u64", moments: "u32", hook: "u32", user: "u32" },
  tv_hook_remove: { world: "u64", hook: "u32", user: "u32" },
  tv_update_create: { from_release: "u64", to_release: "u64", out: "u32" },
  tv_update_load: { bytes: "u32", length: "u32", out: "u32" },
  tv_update_save: { update: "u64", buffer: "u32", capacity: "u32", length: "u32" },
  tv_update_destroy: { update: "u64" },
  tv_update_rename_floor: { update: "u64", floor: "u32", new_id: "u32" },
  tv_update_rename_layer: { update: "u64", floor: "u32", layer: "u32", new_name: "u32" },
  tv_update_move_layer: { update: "u64", floor: "u32", z: "i32", new_z: "i32" },
  tv_update_shift: { update: "u64", floor: "u32", layer: "u32", x: "i32", y: "i32" },
  tv_update_renumber: { update: "u64", floor: "u32", layer: "u32", first: "u32", count: "u32", new_first: "u32" },
  tv_update_rename_key: { update: "u64", key: "u32", new_key: "u32" },
  tv_update_record_objects: { update: "u64", old_release: "u64", new_release: "u64" },
  tv_update_set_flip_mask: { update: "u64", mask: "u32" },
  tv_update_record_releases: { update: "u64", old_release: "u64", new_release: "u64" },
  tv_world_add_update: { world: "u64", update: "u64" },
  tv_world_list_aside: { world: "u64", out: "u32" },
  tv_world_discard_aside: { world: "u64", floor: "u32" },
  tv_section_save_fn: { user: "u32", writer: "u64", level: "u32" },
  tv_section_load_fn: { user: "u32", reader: "u64", version: "u32" },
  tv_executor_fn: { user: "u32", world: "u64", id: "u32" },
  tv_migrate_fn: { user: "u32", entity: "u64", version: "u32", value: "u32", size: "u32", out: "u64" },
  tv_removed_fn: { user: "u32", entity: "u64", version: "u32", value: "u32", size: "u32", enabled: "u8" },
  tv_write_fn: { user: "u32", bytes: "u32", length: "u32" },
  tv_get_page_fn: { user: "u32", id: "u32", bytes: "u64" },
  tv_put_page_fn: { user: "u32", id: "u32", bytes: "u32", length: "u32" },
  tv_list_roots_fn: { user: "u32", roots: "u64" },
  tv_swap_root_fn: { user: "u32", name: "u32", expected: "u32", root: "u32" },
  tv_list_pages_fn: { user: "u32", after: "u32", most: "u32", ids: "u64" },
  tv_delete_pages_fn: { user: "u32", ids: "u32", count: "u32" },
  tv_exclude_fn: { user: "u32", excludes: "u8" },
  tv_close_fn: { user: "u32" },
  tv_hook_fn: { user: "u32", info: "u32" },
} as const;

/** The kind of each field of each struct, in their order. */
export const STRUCTS = {
  tv_tileset: { struct_size: "u32", first: "u32", count: "u32", columns: "u32", reserved: "u32" },
  tv_change: { struct_size: "u32", floor: "u32", kind: "u32", z: "i32", x: "i32", y: "i32", width: "u32", height: "u32" },
  tv_section_info: { struct_size: "u32", id: "u32", group: "u32", save: "u32", load: "u32", user: "u32", version: "u32", reserved: "u32" },
  tv_type_info: { struct_size: "u32", key: "u32", links: "u32", link_count: "u32", migrate: "u32", user: "u32", shape: "u32", size: "u32", version: "u32", reserved: "u32" },
  tv_field: { struct_size: "u32", name: "u32", old_name: "u32", kind: "u32", offset: "u32", count: "u32", reserved: "u32" },
  tv_object: { struct_size: "u32", tile: "u32", reserved: "u32", x: "f64", y: "f64", width: "f64", height: "f64", rotation: "f64" },
  tv_picture: { struct_size: "u32", tileset: "u32", flips: "u32", x: "u32", y: "u32", width: "u32", height: "u32", offset_x: "i32", offset_y: "i32" },
  tv_details: { struct_size: "u32", title: "u32", game_version: "u32", keys: "u32", values: "u32", pair_count: "u32", thumbnail: "u32", thumbnail_size: "u32", time: "i64", play_time_ms: "u64" },
  tv_area: { struct_size: "u32", floor: "u32", x: "i32", y: "i32", width: "u32", height: "u32" },
  tv_save_options: { struct_size: "u32", flags: "u32", kind: "u32", details: "u32", floors: "u32", floor_count: "u32", clusters: "u32", cluster_count: "u32", chunks: "u32", chunk_count: "u32", entities: "u32", entity_count: "u32", group: "u32", owner: "u32", reserved: "u32", areas: "u32", area_count: "u32", types: "u32", type_count: "u32" },
  tv_load_options: { struct_size: "u32", cluster: "u32", flags: "u32", on_update: "u32", max_decoded_bytes: "u64", max_layer_cells: "u64", max_floors: "u64", max_entities: "u64" },
  tv_note: { struct_size: "u32", message: "u32", floor: "u32", name: "u32", count: "u64", code: "u32", z: "i32", has_z: "u32", reserved: "u32" },
  tv_conflict: { struct_size: "u32", floor: "u32", z: "i32", x: "i32", y: "i32", old_tile: "u32", update_tile: "u32", player_tile: "u32" },
  tv_save_info: { struct_size: "u32", name: "u32", message: "u32", status: "i32", from_backup: "u32", kind: "u32", level: "u32", release: "u64", size: "u64", is_sealed: "u32", reserved: "u32" },
  tv_store_options: { struct_size: "u32", name: "u32", flags: "u32", reserved: "u32" },
  tv_store_engine: { struct_size: "u32", user: "u32", get_page: "u32", put_page: "u32", list_roots: "u32", swap_root: "u32", list_pages: "u32", delete_pages: "u32", exclude: "u32", close: "u32" },
  tv_replay_info: { struct_size: "u32", needs_baseline: "u32", is_sealed: "u32", first_step: "u64", last_step: "u64", key_frames: "u64", size: "u64", unread_bytes: "u64" },
  tv_hook_info: { struct_size: "u32", moment: "u32", kind: "u32", status: "i32", as_new: "u32", world: "u64", entity: "u64" },
} as const;
