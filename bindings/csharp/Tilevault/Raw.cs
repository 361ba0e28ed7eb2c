// Generated from tilevault.h by `make bindings`; do not edit.
using System;
using System.Runtime.InteropServices;

namespace Tilevault
{
    public static unsafe class Raw
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "tilevault";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public const uint TV_VERSION = 10100;
        public const int TV_OK = 0;
        public const int TV_ERROR_NULL_POINTER = 1;
        public const int TV_ERROR_INVALID_ARGUMENT = 2;
        public const int TV_ERROR_STALE_HANDLE = 3;
        public const int TV_ERROR_WRONG_HANDLE = 4;
        public const int TV_ERROR_INVALID_UTF8 = 5;
        public const int TV_ERROR_TOO_LARGE = 6;
        public const int TV_ERROR_BUFFER_TOO_SMALL = 7;
        public const int TV_ERROR_DAMAGED = 8;
        public const int TV_ERROR_NOT_FOUND = 9;
        public const int TV_ERROR_DUPLICATE = 10;
        public const int TV_ERROR_OUT_OF_BOUNDS = 11;
        public const int TV_ERROR_DOES_NOT_FIT = 12;
        public const int TV_ERROR_WRONG_TYPE = 13;
        public const int TV_ERROR_END = 14;
        public const int TV_ERROR_NO_BASELINE = 15;
        public const int TV_ERROR_BASELINE_SET = 16;
        public const int TV_ERROR_BASELINE_CHANGED = 17;
        public const int TV_ERROR_NEWER_FORMAT = 18;
        public const int TV_ERROR_VERSION = 19;
        public const int TV_ERROR_REFUSED = 20;
        public const int TV_ERROR_STALE_ENTITY = 21;
        public const int TV_ERROR_UNLOADED = 22;
        public const int TV_ERROR_CONFLICT = 23;
        public const int TV_ERROR_IO = 24;
        public const int TV_ERROR_DISK_FULL = 25;
        public const int TV_ERROR_OUT_OF_MEMORY = 26;
        public const int TV_ERROR_PANIC = 27;
        public const int TV_ERROR_BUSY = 29;
        public const int TV_ERROR_OUT_OF_SYNC = 30;
        public const int TV_ERROR_BAD_SEAL = 31;
        public const uint TV_FLOORS_ALL = 0;
        public const uint TV_FLOORS_ACTIVE = 1;
        public const uint TV_FLOORS_INACTIVE = 2;
        public const uint TV_VALUE_INT = 1;
        public const uint TV_VALUE_FLOAT = 2;
        public const uint TV_VALUE_BOOL = 3;
        public const uint TV_VALUE_STRING = 4;
        public const uint TV_VALUE_BYTES = 5;
        public const uint TV_CHANGE_FLOOR_ADDED = 1;
        public const uint TV_CHANGE_FLOOR_REMOVED = 2;
        public const uint TV_CHANGE_BACKGROUND = 3;
        public const uint TV_CHANGE_ACTIVE = 4;
        public const uint TV_CHANGE_TILESETS = 5;
        public const uint TV_CHANGE_LAYER_ADDED = 6;
        public const uint TV_CHANGE_LAYER_REMOVED = 7;
        public const uint TV_CHANGE_LAYER_RESIZED = 8;
        public const uint TV_CHANGE_LAYER_RENAMED = 9;
        public const uint TV_CHANGE_CELLS = 10;
        public const uint TV_ENTITY_STALE = 0;
        public const uint TV_ENTITY_LOADED = 1;
        public const uint TV_ENTITY_UNLOADED = 2;
        public const uint TV_CHUNK_SLOTS = 256;
        public const uint TV_CHUNK_ANY = 4294967295;
        public const uint TV_OWNER_ANY = 0;
        public const uint TV_OWNER_SELF = 1;
        public const uint TV_OWNER_OTHER = 2;
        public const uint TV_SHAPE_FIXED = 0;
        public const uint TV_SHAPE_TAG = 1;
        public const uint TV_SHAPE_LIST = 2;
        public const uint TV_SHAPE_BYTES = 3;
        public const uint TV_FIELD_I8 = 1;
        public const uint TV_FIELD_I16 = 2;
        public const uint TV_FIELD_I32 = 3;
        public const uint TV_FIELD_I64 = 4;
        public const uint TV_FIELD_U8 = 5;
        public const uint TV_FIELD_U16 = 6;
        public const uint TV_FIELD_U32 = 7;
        public const uint TV_FIELD_U64 = 8;
        public const uint TV_FIELD_F32 = 9;
        public const uint TV_FIELD_F64 = 10;
        public const uint TV_FIELD_BOOL = 11;
        public const uint TV_FIELD_ENTITY = 12;
        public const uint TV_FIELD_TEXT = 13;
        public const uint TV_FIELD_BYTES = 14;
        public const uint TV_TRACK_CREATED = 0;
        public const uint TV_TRACK_DESTROYED = 1;
        public const uint TV_TRACK_ADDED = 2;
        public const uint TV_TRACK_CHANGED = 3;
        public const uint TV_TRACK_REMOVED = 4;
        public const uint TV_KEEP_EDITS = 0;
        public const uint TV_KEEP_SQUARES = 1;
        public const uint TV_RESERVED_TILE = 4145969687;
        public const uint TV_SUBJECT_MAP = 0;
        public const uint TV_SUBJECT_LAYER = 1;
        public const uint TV_SUBJECT_TILESET = 2;
        public const uint TV_SUBJECT_TILE = 3;
        public const uint TV_FLIP_DIAGONAL = 1;
        public const uint TV_FLIP_X = 2;
        public const uint TV_FLIP_Y = 4;
        public const uint TV_FLIP_TURN_120 = 8;
        public const uint TV_LEVEL_NONE = 0;
        public const uint TV_LEVEL_LOW = 1;
        public const uint TV_LEVEL_HIGH = 2;
        public const uint TV_KIND_WORLD = 0;
        public const uint TV_KIND_FLOORS = 1;
        public const uint TV_KIND_CLUSTERS = 2;
        public const uint TV_KIND_CHUNKS = 3;
        public const uint TV_KIND_ENTITIES = 4;
        public const uint TV_KIND_IDS = 5;
        public const uint TV_KIND_EVENTS = 6;
        public const uint TV_KIND_SECTIONS = 7;
        public const uint TV_KIND_UPDATE = 8;
        public const uint TV_SAVE_ACTIVE_FLOORS_ONLY = 1;
        public const uint TV_SAVE_WITHOUT_EVENTS = 2;
        public const uint TV_SAVE_WITHOUT_SECTIONS = 4;
        public const uint TV_SAVE_STANDALONE = 8;
        public const uint TV_SAVE_UNLOAD = 16;
        public const uint TV_SAVE_WITHOUT_BACKUP = 32;
        public const uint TV_SAVE_SMALLEST = 64;
        public const uint TV_SAVE_CATCH_UP = 128;
        public const uint TV_LOAD_PREVIEW = 1;
        public const uint TV_LOAD_AS_NEW = 2;
        public const uint TV_LOAD_REPLACE = 4;
        public const uint TV_ON_UPDATE_MERGE = 0;
        public const uint TV_ON_UPDATE_RESET_FLOORS = 1;
        public const uint TV_ON_UPDATE_REFUSE = 2;
        public const uint TV_ON_UPDATE_PREFER_UPDATE = 3;
        public const uint TV_NOTE_BASELINE_CHANGED = 1;
        public const uint TV_NOTE_FLOOR_CHANGED = 2;
        public const uint TV_NOTE_FLOOR_RESET = 3;
        public const uint TV_NOTE_SET_ASIDE = 4;
        public const uint TV_NOTE_RETURNED = 5;
        public const uint TV_NOTE_RULES_APPLIED = 6;
        public const uint TV_NOTE_CONFLICT = 7;
        public const uint TV_NOTE_LAYER_MOVED = 8;
        public const uint TV_NOTE_SECTION_MISSING = 9;
        public const uint TV_NOTE_SECTION_UNKNOWN = 10;
        public const uint TV_NOTE_TYPE_UNKNOWN = 11;
        public const uint TV_NOTE_NEWER_DATA = 12;
        public const uint TV_NOTE_UNLOADED = 13;
        public const uint TV_NOTE_STALE_ENTITIES = 14;
        public const uint TV_NOTE_IDS_CHANGED = 15;
        public const uint TV_NOTE_BACKUP_USED = 16;
        public const uint TV_NOTE_NO_RECORD = 17;
        public const uint TV_NOTE_FLOOR_GONE = 18;
        public const uint TV_NOTE_PART_DIFFERS = 19;
        public const uint TV_NOTE_OBJECTS_FOUND = 20;
        public const uint TV_NOTE_UNSURE = 21;
        public const uint TV_NOTE_FIELD_DROPPED = 22;
        public const uint TV_NOTE_PAGE_DAMAGED = 23;
        public const uint TV_STORE_MUST_EXIST = 1;
        public const uint TV_PAGE_ID_BYTES = 20;
        public const uint TV_SEAL_KEY_BYTES = 32;
        public const uint TV_SEAL_ALLOW_UNSEALED = 1;
        public const uint TV_HOOK_BEFORE_SAVE = 1;
        public const uint TV_HOOK_AFTER_SAVE = 2;
        public const uint TV_HOOK_BEFORE_LOAD = 4;
        public const uint TV_HOOK_AFTER_LOAD = 8;
        public const uint TV_HOOK_ENTITY_SAVE = 16;
        public const uint TV_HOOK_ENTITY_LOADED = 32;
        public const uint TV_HOOK_BEFORE_SNAPSHOT = 64;
        public const uint TV_HOOK_AFTER_RESTORE = 128;

        public struct tv_tileset
        {
            public UIntPtr @struct_size;
            public uint @first;
            public uint @count;
            public uint @columns;
            public uint @reserved;
        }

        public struct tv_change
        {
            public UIntPtr @struct_size;
            public byte* @floor;
            public uint @kind;
            public int @z;
            public int @x;
            public int @y;
            public uint @width;
            public uint @height;
        }

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_section_save_fn(void* @user, ulong @writer, uint @level);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_section_load_fn(void* @user, ulong @reader, uint @version);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void tv_executor_fn(void* @user, ulong @world, byte* @id);

        public struct tv_section_info
        {
            public UIntPtr @struct_size;
            public byte* @id;
            public byte* @group;
            public IntPtr @save;
            public IntPtr @load;
            public void* @user;
            public uint @version;
            public uint @reserved;
        }

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_migrate_fn(void* @user, ulong @entity, uint @version, void* @value, UIntPtr @size, ulong @out);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_removed_fn(void* @user, ulong @entity, uint @version, void* @value, UIntPtr @size, byte @enabled);

        public struct tv_type_info
        {
            public UIntPtr @struct_size;
            public byte* @key;
            public uint* @links;
            public UIntPtr @link_count;
            public IntPtr @migrate;
            public void* @user;
            public uint @shape;
            public uint @size;
            public uint @version;
            public uint @reserved;
        }

        public struct tv_field
        {
            public UIntPtr @struct_size;
            public byte* @name;
            public byte* @old_name;
            public uint @kind;
            public uint @offset;
            public uint @count;
            public uint @reserved;
        }

        public struct tv_object
        {
            public UIntPtr @struct_size;
            public uint @tile;
            public uint @reserved;
            public double @x;
            public double @y;
            public double @width;
            public double @height;
            public double @rotation;
        }

        public struct tv_picture
        {
            public UIntPtr @struct_size;
            public uint @tileset;
            public uint @flips;
            public uint @x;
            public uint @y;
            public uint @width;
            public uint @height;
            public int @offset_x;
            public int @offset_y;
        }

        public struct tv_details
        {
            public UIntPtr @struct_size;
            public byte* @title;
            public byte* @game_version;
            public byte** @keys;
            public byte** @values;
            public UIntPtr @pair_count;
            public void* @thumbnail;
            public UIntPtr @thumbnail_size;
            public long @time;
            public ulong @play_time_ms;
        }

        public struct tv_area
        {
            public UIntPtr @struct_size;
            public byte* @floor;
            public int @x;
            public int @y;
            public uint @width;
            public uint @height;
        }

        public struct tv_save_options
        {
            public UIntPtr @struct_size;
            public uint @flags;
            public uint @kind;
            public tv_details* @details;
            public byte** @floors;
            public UIntPtr @floor_count;
            public byte** @clusters;
            public UIntPtr @cluster_count;
            public uint* @chunks;
            public UIntPtr @chunk_count;
            public ulong* @entities;
            public UIntPtr @entity_count;
            public byte* @group;
            public uint @owner;
            public uint @reserved;
            public tv_area* @areas;
            public UIntPtr @area_count;
            public byte** @types;
            public UIntPtr @type_count;
        }

        public struct tv_load_options
        {
            public UIntPtr @struct_size;
            public byte* @cluster;
            public uint @flags;
            public uint @on_update;
            public ulong @max_decoded_bytes;
            public ulong @max_layer_cells;
            public ulong @max_floors;
            public ulong @max_entities;
        }

        public struct tv_note
        {
            public UIntPtr @struct_size;
            public byte* @message;
            public byte* @floor;
            public byte* @name;
            public ulong @count;
            public uint @code;
            public int @z;
            public uint @has_z;
            public uint @reserved;
        }

        public struct tv_conflict
        {
            public UIntPtr @struct_size;
            public byte* @floor;
            public int @z;
            public int @x;
            public int @y;
            public uint @old_tile;
            public uint @update_tile;
            public uint @player_tile;
        }

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_write_fn(void* @user, byte* @bytes, UIntPtr @length);

        public struct tv_save_info
        {
            public UIntPtr @struct_size;
            public byte* @name;
            public byte* @message;
            public int @status;
            public uint @from_backup;
            public uint @kind;
            public uint @level;
            public ulong @release;
            public ulong @size;
            public uint @is_sealed;
            public uint @reserved;
        }

        public struct tv_store_options
        {
            public UIntPtr @struct_size;
            public byte* @name;
            public uint @flags;
            public uint @reserved;
        }

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_get_page_fn(void* @user, byte* @id, ulong @bytes);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_put_page_fn(void* @user, byte* @id, byte* @bytes, UIntPtr @length);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_list_roots_fn(void* @user, ulong @roots);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_swap_root_fn(void* @user, byte* @name, byte* @expected, byte* @root);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_list_pages_fn(void* @user, byte* @after, UIntPtr @most, ulong @ids);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_delete_pages_fn(void* @user, byte* @ids, UIntPtr @count);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_exclude_fn(void* @user, byte @excludes);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void tv_close_fn(void* @user);

        public struct tv_store_engine
        {
            public UIntPtr @struct_size;
            public void* @user;
            public IntPtr @get_page;
            public IntPtr @put_page;
            public IntPtr @list_roots;
            public IntPtr @swap_root;
            public IntPtr @list_pages;
            public IntPtr @delete_pages;
            public IntPtr @exclude;
            public IntPtr @close;
        }

        public struct tv_replay_info
        {
            public UIntPtr @struct_size;
            public uint @needs_baseline;
            public uint @is_sealed;
            public ulong @first_step;
            public ulong @last_step;
            public ulong @key_frames;
            public ulong @size;
            public ulong @unread_bytes;
        }

        public struct tv_hook_info
        {
            public UIntPtr @struct_size;
            public uint @moment;
            public uint @kind;
            public int @status;
            public uint @as_new;
            public ulong @world;
            public ulong @entity;
        }

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int tv_hook_fn(void* @user, tv_hook_info* @info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* tv_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint tv_version_number();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* tv_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* tv_status_name(int @status);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_create(ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_destroy(ulong @world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_load_baseline(ulong @world, byte* @bytes, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_load_baseline_file(ulong @world, byte* @path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_reset(ulong @world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_get_hash(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_get_release(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_names_count(ulong @names, UIntPtr* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_names_get(ulong @names, UIntPtr @index, byte** @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_names_destroy(ulong @names);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_create(ulong @world, byte* @id, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_find(ulong @world, byte* @id, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_find_active(ulong @world, byte* @id, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_list(ulong @world, uint @which, ulong* @floors, UIntPtr @capacity, UIntPtr* @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_destroy(ulong @floor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_get_id(ulong @floor, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_set_active(ulong @floor, byte @active);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_get_active(ulong @floor, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_set_background(ulong @floor, uint @tile);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_get_background(ulong @floor, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_add_tileset(ulong @floor, byte* @name, tv_tileset* @tileset);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_list_tilesets(ulong @floor, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_get_tileset(ulong @floor, UIntPtr @index, tv_tileset* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_create(ulong @floor, int @z, uint @width, uint @height, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_create_sparse(ulong @floor, int @z, uint @empty_tile, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_find(ulong @floor, int @z, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_find_named(ulong @floor, byte* @name, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_list(ulong @floor, ulong* @layers, UIntPtr @capacity, UIntPtr* @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_destroy(ulong @layer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_set_name(ulong @layer, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get_name(ulong @layer, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get_z(ulong @layer, int* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get_sparse(ulong @layer, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get_empty_tile(ulong @layer, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get_size(ulong @layer, uint* @width, uint* @height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_resize(ulong @layer, uint @width, uint @height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get(ulong @layer, int @x, int @y, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_set(ulong @layer, int @x, int @y, uint @tile);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_exchange(ulong @layer, int @x, int @y, uint @tile, uint* @old);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_remove(ulong @layer, int @x, int @y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_contains(ulong @layer, int @x, int @y, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_count(ulong @layer, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get_bounds(ulong @layer, int* @min_x, int* @min_y, int* @max_x, int* @max_y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_clear(ulong @layer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_fill(ulong @layer, int @x, int @y, uint @width, uint @height, uint @tile);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_read(ulong @layer, int @x, int @y, uint @width, uint @height, uint* @tiles, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_read_u16(ulong @layer, int @x, int @y, uint @width, uint @height, ushort* @tiles, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_read_u8(ulong @layer, int @x, int @y, uint @width, uint @height, byte* @tiles, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_write(ulong @layer, int @x, int @y, uint @width, uint @height, uint* @tiles, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_write_u16(ulong @layer, int @x, int @y, uint @width, uint @height, ushort* @tiles, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_write_u8(ulong @layer, int @x, int @y, uint @width, uint @height, byte* @tiles, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_cursor_create(ulong @layer, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_cursor_next(ulong @cursor, int* @x, int* @y, uint* @tile);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_cursor_destroy(ulong @cursor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_set_int(ulong @world, byte* @name, long @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_set_float(ulong @world, byte* @name, double @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_set_bool(ulong @world, byte* @name, byte @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_set_string(ulong @world, byte* @name, byte* @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_set_bytes(ulong @world, byte* @name, void* @bytes, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_get_int(ulong @world, byte* @name, long* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_get_float(ulong @world, byte* @name, double* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_get_bool(ulong @world, byte* @name, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_get_string(ulong @world, byte* @name, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_get_bytes(ulong @world, byte* @name, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_get_type(ulong @world, byte* @name, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_add_int(ulong @world, byte* @name, long @amount, long* @sum);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_add_float(ulong @world, byte* @name, double @amount, double* @sum);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_remove(ulong @world, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_list(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_take(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_destroy(ulong @snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_get_view(ulong @snapshot, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_get_hash(ulong @snapshot, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_get_release(ulong @snapshot, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_set_baseline(ulong @world, ulong @baseline);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_restore(ulong @world, ulong @snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_changes_create(ulong @from, ulong @to, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_changes_create_since(ulong @from, ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_changes_count(ulong @changes, UIntPtr* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_changes_get(ulong @changes, UIntPtr @index, tv_change* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_changes_destroy(ulong @changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_history_checkpoint(ulong @world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_history_undo(ulong @world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_history_redo(ulong @world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_history_count(ulong @world, UIntPtr* @undo, UIntPtr* @redo);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_history_set_limit(ulong @world, UIntPtr @limit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_history_clear(ulong @world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_create(ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_destroy(ulong @writer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_get_bytes(ulong @writer, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_u8(ulong @writer, byte @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_u16(ulong @writer, ushort @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_u32(ulong @writer, uint @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_u64(ulong @writer, ulong @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_i8(ulong @writer, sbyte @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_i16(ulong @writer, short @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_i32(ulong @writer, int @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_i64(ulong @writer, long @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_f32(ulong @writer, float @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_f64(ulong @writer, double @value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_string(ulong @writer, byte* @text);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_bytes(ulong @writer, void* @bytes, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_put_raw(ulong @writer, void* @bytes, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_begin_chunk(ulong @writer, uint @chunk_type, uint @version);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_writer_end_chunk(ulong @writer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_create(void* @bytes, UIntPtr @length, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_destroy(ulong @reader);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_remaining(ulong @reader, UIntPtr* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_u8(ulong @reader, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_u16(ulong @reader, ushort* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_u32(ulong @reader, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_u64(ulong @reader, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_i8(ulong @reader, sbyte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_i16(ulong @reader, short* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_i32(ulong @reader, int* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_i64(ulong @reader, long* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_f32(ulong @reader, float* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_f64(ulong @reader, double* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_string(ulong @reader, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_bytes(ulong @reader, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_get_raw(ulong @reader, void* @buffer, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_begin_chunk(ulong @reader, uint* @chunk_type, uint* @version);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_reader_end_chunk(ulong @reader);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_register(ulong @world, tv_section_info* @info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_unregister(ulong @world, byte* @id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_set_executor(ulong @world, byte* @id, IntPtr @executor, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_set(ulong @world, byte* @id, uint @version, void* @bytes, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_get(ulong @world, byte* @id, uint* @version, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_find(ulong @world, byte* @id, uint* @version, byte* @registered);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_remove(ulong @world, byte* @id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_section_list(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_create(ulong @world, byte* @cluster, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_create_many(ulong @world, byte* @cluster, ulong* @out, UIntPtr @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_create_keyed(ulong @world, byte* @cluster, byte* @key, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_destroy(ulong @world, ulong @entity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_destroy_many(ulong @world, ulong* @entities, UIntPtr @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_find(ulong @world, byte* @key, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_get_state(ulong @world, ulong @entity, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_get_key(ulong @world, ulong @entity, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_get_cluster(ulong @world, ulong @entity, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_set_cluster(ulong @world, ulong @entity, byte* @cluster);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_set_enabled(ulong @world, ulong @entity, byte @enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_get_enabled(ulong @world, ulong @entity, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_count(ulong @world, ulong* @all, ulong* @loaded);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_list(ulong @world, byte* @cluster, uint @state, ulong* @entities, UIntPtr @capacity, UIntPtr* @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_cluster_list(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_cluster_drop(ulong @world, byte* @cluster);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_chunk_create(ulong @world, byte* @cluster, uint @chunk, uint @owner, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_get_chunk(ulong @entity, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_chunk_list(ulong @world, byte* @cluster, uint* @chunks, UIntPtr @capacity, UIntPtr* @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_chunk_set_owner(ulong @world, uint @chunk, uint @owner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_chunk_get_owner(ulong @world, uint @chunk, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_chunk_set_cluster(ulong @world, uint @chunk, byte* @cluster);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_create_in_chunk(ulong @world, uint @chunk, ulong* @out, UIntPtr @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_create_at(ulong @world, ulong @entity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_type_register(ulong @world, tv_type_info* @info, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_type_find(ulong @world, byte* @key, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_type_register_removed(ulong @world, byte* @key, IntPtr @migrator, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_type_discard(ulong @world, byte* @key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_type_register_described(ulong @world, tv_type_info* @info, tv_field* @fields, UIntPtr @field_count, void* @defaults, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_component_set(ulong @of_type, ulong @entity, void* @value, UIntPtr @size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_component_get(ulong @of_type, ulong @entity, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_component_exists(ulong @of_type, ulong @entity, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_component_remove(ulong @of_type, ulong @entity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_component_set_enabled(ulong @of_type, ulong @entity, byte @enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_component_get_enabled(ulong @of_type, ulong @entity, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_column_list(ulong @of_type, byte* @cluster, ulong* @entities, UIntPtr @capacity, UIntPtr* @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_column_write(ulong @of_type, ulong* @entities, UIntPtr @count, void* @values, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_column_read(ulong @of_type, ulong* @entities, UIntPtr @count, void* @values, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_column_write_packed(ulong @of_type, ulong* @entities, UIntPtr @count, uint* @sizes, void* @values, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_column_read_packed(ulong @of_type, ulong* @entities, UIntPtr @count, uint* @sizes, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_column_remove(ulong @of_type, ulong* @entities, UIntPtr @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_event_send(ulong @of_type, void* @value, UIntPtr @size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_event_subscribe(ulong @of_type, byte* @receiver);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_event_unsubscribe(ulong @of_type, byte* @receiver);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_event_receive(ulong @of_type, byte* @receiver, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_event_count(ulong @of_type, byte* @receiver, UIntPtr* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_tracking_set_limit(ulong @world, uint @ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_tracking_advance(ulong @world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_tracking_get_tick(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_tracking_list(ulong @world, ulong @since, uint @what, ulong @of_type, ulong* @entities, UIntPtr @capacity, UIntPtr* @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_create_generated(ulong @floor, int @z, uint @keep, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_get_keep(ulong @layer, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_supply(ulong @layer, int @x, int @y, uint @width, uint @height, uint* @tiles, UIntPtr @stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_evict(ulong @layer, int @x, int @y, uint @width, uint @height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_needs_supply(ulong @layer, int @x, int @y, uint @width, uint @height, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_pin(ulong @layer, int @x, int @y, uint @width, uint @height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_check_terrain(ulong @layer, int @x, int @y, uint @width, uint @height, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_accept_terrain(ulong @layer, int @x, int @y, uint @width, uint @height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_supply(ulong @world, byte* @cluster, byte* @key, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_component_supply(ulong @of_type, ulong @entity, void* @value, UIntPtr @size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_cluster_evict(ulong @world, byte* @cluster);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_revert(ulong @world, ulong @entity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_entity_revert_keyed(ulong @world, byte* @key, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_cluster_revert(ulong @world, byte* @cluster);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_floor_revert(ulong @world, byte* @id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_layer_revert(ulong @layer, int @x, int @y, uint @width, uint @height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_variable_revert(ulong @world, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_object_get(ulong @world, ulong @entity, tv_object* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_object_get_class(ulong @world, ulong @entity, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_object_get_name(ulong @world, ulong @entity, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_object_get_layer(ulong @world, ulong @entity, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_property_list(ulong @world, ulong @entity, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_property_get_type(ulong @world, ulong @entity, byte* @name, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_property_get_int(ulong @world, ulong @entity, byte* @name, long* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_property_get_float(ulong @world, ulong @entity, byte* @name, double* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_property_get_bool(ulong @world, ulong @entity, byte* @name, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_property_get_string(ulong @world, ulong @entity, byte* @name, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_count_layers(ulong @floor, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_get_picture(ulong @floor, uint @tile, ulong @time_ms, tv_picture* @out, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_list_properties(ulong @floor, uint @subject, uint @index, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_get_type(ulong @floor, uint @subject, uint @index, byte* @name, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_get_int(ulong @floor, uint @subject, uint @index, byte* @name, long* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_get_float(ulong @floor, uint @subject, uint @index, byte* @name, double* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_get_bool(ulong @floor, uint @subject, uint @index, byte* @name, byte* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_map_get_string(ulong @floor, uint @subject, uint @index, byte* @name, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_get_kind(ulong @report, uint* @kind, uint* @level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_get_details(ulong @report, tv_details* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_count(ulong @report, UIntPtr* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_get(ulong @report, UIntPtr @index, tv_note* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_count_conflicts(ulong @report, UIntPtr* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_get_conflict(ulong @report, UIntPtr @index, tv_conflict* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_list_ids(ulong @report, ulong* @saved, UIntPtr @capacity, UIntPtr* @count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_map_id(ulong @report, ulong @saved, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_map_floor(ulong @report, byte* @floor, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_map_cell(ulong @report, byte* @floor, byte* @layer, int @x, int @y, int* @new_x, int* @new_y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_map_tile(ulong @report, byte* @floor, byte* @layer, uint @tile, uint* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_report_destroy(ulong @report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_save(ulong @world, uint @level, tv_save_options* @options, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_save_to(ulong @world, uint @level, tv_save_options* @options, IntPtr @write, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_save_file(ulong @world, uint @level, tv_save_options* @options, byte* @path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_save(ulong @snapshot, uint @level, tv_save_options* @options, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_save_to(ulong @snapshot, uint @level, tv_save_options* @options, IntPtr @write, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_save_file(ulong @snapshot, uint @level, tv_save_options* @options, byte* @path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_load(ulong @world, byte* @bytes, UIntPtr @length, tv_load_options* @options, ulong* @report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_load_file(ulong @world, byte* @path, tv_load_options* @options, ulong* @report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_save_slot(ulong @world, uint @level, tv_save_options* @options, byte* @folder, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_save_slot(ulong @snapshot, uint @level, tv_save_options* @options, byte* @folder, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_load_slot(ulong @world, byte* @folder, byte* @name, tv_load_options* @options, ulong* @report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_slot_delete(byte* @folder, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_slot_list(byte* @folder, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_save_describe(byte* @bytes, UIntPtr @length, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_catalog_count(ulong @catalog, UIntPtr* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_catalog_get(ulong @catalog, UIntPtr @index, tv_save_info* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_catalog_get_details(ulong @catalog, UIntPtr @index, tv_details* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_catalog_destroy(ulong @catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_open(byte* @location, tv_store_options* @options, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_close(ulong @store);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_save_store(ulong @world, uint @level, tv_save_options* @options, ulong @store, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_snapshot_save_store(ulong @snapshot, uint @level, tv_save_options* @options, ulong @store, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_load_store(ulong @world, ulong @store, byte* @name, tv_load_options* @options, ulong* @report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_discard_damaged(ulong @world, ulong* @report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_list(ulong @store, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_copy(ulong @store, byte* @name, byte* @new_name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_export_to(ulong @store, byte* @name, IntPtr @write, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_import(ulong @store, byte* @name, byte* @bytes, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_verify(ulong @store, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_delete(ulong @store, byte* @name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_reclaim(ulong @store, UIntPtr @most_pages, byte* @is_done);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_open_engine(tv_store_engine* @engine, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_patch_save(ulong @from, ulong @to, uint @level, tv_save_options* @options, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_patch_save_to(ulong @from, ulong @to, uint @level, tv_save_options* @options, IntPtr @write, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_apply_patch(ulong @world, byte* @bytes, UIntPtr @length, tv_load_options* @options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_recorder_create_file(uint @level, tv_save_options* @options, byte* @path, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_recorder_create_to(uint @level, tv_save_options* @options, IntPtr @write, void* @user, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_recorder_create(uint @level, tv_save_options* @options, UIntPtr @steps, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_recorder_destroy(ulong @recorder);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_recorder_add(ulong @recorder, ulong @snapshot, void* @bytes, UIntPtr @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_recorder_save_to(ulong @recorder, IntPtr @write, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_recorder_save_file(ulong @recorder, byte* @path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_replay_load(ulong @world, byte* @bytes, UIntPtr @length, tv_load_options* @options, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_replay_load_file(ulong @world, byte* @path, tv_load_options* @options, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_replay_destroy(ulong @replay);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_replay_get_info(ulong @replay, tv_replay_info* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_replay_get_data(ulong @replay, ulong @step, void* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_seek_replay(ulong @world, ulong @replay, ulong @step);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_replay_find_difference(ulong @replay, ulong @other, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_set_seal_key(ulong @world, byte* @key, UIntPtr @length, uint @flags);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_store_set_seal_key(ulong @store, byte* @key, UIntPtr @length, uint @flags);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_hook_add(ulong @world, uint @moments, IntPtr @hook, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_hook_remove(ulong @world, IntPtr @hook, void* @user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_create(ulong @from_release, ulong @to_release, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_load(byte* @bytes, UIntPtr @length, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_load_file(byte* @path, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_save(ulong @update, byte* @buffer, UIntPtr @capacity, UIntPtr* @length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_destroy(ulong @update);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_rename_floor(ulong @update, byte* @floor, byte* @new_id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_rename_layer(ulong @update, byte* @floor, byte* @layer, byte* @new_name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_move_layer(ulong @update, byte* @floor, int @z, int @new_z);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_shift(ulong @update, byte* @floor, byte* @layer, int @x, int @y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_renumber(ulong @update, byte* @floor, byte* @layer, uint @first, uint @count, uint @new_first);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_rename_key(ulong @update, byte* @key, byte* @new_key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_record_objects(ulong @update, ulong @old_release, ulong @new_release);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_set_flip_mask(ulong @update, uint @mask);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_update_record_releases(ulong @update, ulong @old_release, ulong @new_release);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_add_update(ulong @world, ulong @update);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_list_aside(ulong @world, ulong* @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int tv_world_discard_aside(ulong @world, byte* @floor);
    }
}
