// tilevault keeps a tile game's world, and saves only what the player changed.
// SPDX-License-Identifier: MIT OR Apache-2.0. Generated from src/ffi by `make header`; do not edit.
//
// Each noun has a banner, with its constants, types and functions under it:
//
//   Errors and versions
//   Worlds
//   Lists of names
//   Floors
//   Layers
//   Tiles
//   Variables
//   Snapshots and the baseline
//   Changes to redraw
//   Undo and redo
//   Writers
//   Readers
//   Sections: the game's own state
//   Entities
//   Chunks of entities, and their owners
//   Types of components and events
//   Named fields
//   Components and columns
//   Events
//   Tracking
//   Generated worlds
//   Reverting to the baseline
//   Objects from a map editor
//   Maps as their editor describes them
//   Levels, and the options of saves and loads
//   Reports
//   Saving and loading
//   Slots, and the catalog for a load menu
//   Stores
//   Engines
//   Patches
//   Replays
//   Sealing
//   Hooks
//   Updates, and what they set aside
//
// These rules hold for every function.
//
// Errors     A function returns TV_OK or a TV_ERROR_*, and tv_last_error says why. A failed call changes
//            nothing and writes no result, except a length that says how large a buffer must be.
// Handles    They are checked: a stale, forged or wrong one is an error, never a crash. 0 is none, and
//            destroying it succeeds. Destroy each world, snapshot, changes, cursor, report, catalog, names,
//            update, recorder, replay, writer and reader that a call gave you, and close each store. Floors,
//            layers and types belong to their world.
// Removing   A call named remove, drop or discard succeeds if the thing is not there, except tv_hook_remove.
// Pointers   Each is valid for what its type and its size argument say, or else NULL. NULL is an error unless
//            the comment allows it or the size is 0. The library keeps no pointer but callbacks and `user`.
// Strings    NUL-terminated UTF-8, paths too. Ids, names and keys have 1 to 1024 bytes.
// Buffers    (buffer, capacity, length): the length is set whether or not the result fits, so NULL and 0 ask for
//            it, with TV_ERROR_BUFFER_TOO_SMALL. A string's length leaves out the NUL, which needs room too.
//            The length pointer may be NULL, except for lists and saves.
// Structs    Zero one, and set struct_size to its sizeof, also if it is for a result. A zero field means the
//            default. Structs only grow at the end, and a struct_size of 0 means the size in version 1.0.
// Threads    Any thread may call. Calls on one world take turns, and worlds do not wait for each other. The
//            library prints nothing, and starts no threads, except one to look up a PostgreSQL host's name.
// Memory     A bulk call, a save or a load first checks for the memory that it needs, and without it gives
//            TV_ERROR_OUT_OF_MEMORY. The check errs on the safe side, so it may ask for a few times what is used.
//            Lack of memory still aborts the process in these cases: under 2 MB are left; another thread takes the
//            memory after the check; the call is on one cell, entity or component, or is a revert, a resize or a
//            list of changes; a layer is first touched after a LOW load, which builds its tiles; or the need is far
//            above the estimate, as it can be for entities of very unequal size, for a save that leaves out
//            entities, and for a load on another release. A system that promises more memory than it has may also
//            end the process when that memory is used.
// Callbacks  They run on the calling thread and under no lock, so they may call back in, and other threads' calls
//            can come between them. They must return: no longjmp and no exception may leave them.
//            What they or other threads register during a call holds for the rest of that call. If that keeps
//            changing, the call gives TV_ERROR_CONFLICT. A call that fails takes back their checkpoints.
//            Once a call that removes or replaces a callback, or destroys its world, has returned, the callback
//            is not started again. That call does not wait: each other thread may have one run under way, which
//            goes on to its end, even if it has not yet reached the callback's first line. So free `user` only
//            after the calls that other threads were making on that world have returned.

#ifndef TILEVAULT_H
#define TILEVAULT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// =================================================================================================================
// Errors and versions
// =================================================================================================================

// The version of this header, as major * 10000 + minor * 100 + patch.
#define TV_VERSION 10100

// The call succeeded.
#define TV_OK 0

// A pointer that is needed is NULL.
#define TV_ERROR_NULL_POINTER 1

// An argument or a struct's field makes no sense.
#define TV_ERROR_INVALID_ARGUMENT 2

// What the handle named has been destroyed, or is not in the world now.
#define TV_ERROR_STALE_HANDLE 3

// The handle is 0, of another kind, or no handle at all.
#define TV_ERROR_WRONG_HANDLE 4

// A string is not UTF-8.
#define TV_ERROR_INVALID_UTF8 5

// A size overflows or is over a limit.
#define TV_ERROR_TOO_LARGE 6

// The buffer is too small. The length has been set to what the result has.
#define TV_ERROR_BUFFER_TOO_SMALL 7

// The bytes are not a whole, intact save.
#define TV_ERROR_DAMAGED 8

// There is no such floor, layer, variable, section, component, slot or file.
#define TV_ERROR_NOT_FOUND 9

// The id, z, name or key is taken.
#define TV_ERROR_DUPLICATE 10

// A cell, an index, a tick or a read is outside what there is.
#define TV_ERROR_OUT_OF_BOUNDS 11

// A tile or a sum is too large for its type.
#define TV_ERROR_DOES_NOT_FIT 12

// The variable, layer, type or save is not of the sort that the call needs.
#define TV_ERROR_WRONG_TYPE 13

// There is nothing more: no next cell, chunk or event, or no step to undo or redo.
#define TV_ERROR_END 14

// The world has no baseline, and the call or the save needs one.
#define TV_ERROR_NO_BASELINE 15

// The world has a baseline already.
#define TV_ERROR_BASELINE_SET 16

// The save was made on another baseline, and the load was told to refuse that.
#define TV_ERROR_BASELINE_CHANGED 17

// The save needs a newer tilevault.
#define TV_ERROR_NEWER_FORMAT 18

// A section or type is stored in a version or size that the game cannot read.
#define TV_ERROR_VERSION 19

// One of the game's callbacks did not return TV_OK.
#define TV_ERROR_REFUSED 20

// The entity has been destroyed, or never was in this world.
#define TV_ERROR_STALE_ENTITY 21

// The entity is unloaded, the cell's terrain is not supplied, or the save would replace the only copy of unloaded entities.
#define TV_ERROR_UNLOADED 22

// The call would overwrite entities, or does not go with their chunk's owner.
#define TV_ERROR_CONFLICT 23

// A file could not be read or written.
#define TV_ERROR_IO 24

// The disk is full. The old file is intact.
#define TV_ERROR_DISK_FULL 25

// There is not enough memory. The rules at the top of the header say which calls can tell.
#define TV_ERROR_OUT_OF_MEMORY 26

// tilevault has a bug. A world that met it refuses to save, so that it harms no good file.
#define TV_ERROR_PANIC 27

// Another process or thread was still writing the same slot or file after four seconds. Try again later.
#define TV_ERROR_BUSY 29

// The world is not in the state that the patch starts from, as after a lost or a repeated packet.
#define TV_ERROR_OUT_OF_SYNC 30

// The checksums hold, but the seal does not. The key is wrong or missing, the bytes were changed on purpose, or they are
// not sealed although the key asks for that.
#define TV_ERROR_BAD_SEAL 31

// TV_OK or one of the TV_ERROR_* numbers, which never change. Later versions may add more.
typedef int32_t tv_status;

// The version of the library that is linked in, such as "1.1.0".
const char *tv_version(void);

// The TV_VERSION of the library that is linked in. A program needs at least that of its header.
uint32_t tv_version_number(void);

// Why this thread's last failed call failed. Never NULL; valid until its next failure.
const char *tv_last_error(void);

// The name of a status, such as "TV_ERROR_DAMAGED", or "unknown". Never NULL.
const char *tv_status_name(tv_status status);

// =================================================================================================================
// Worlds
// =================================================================================================================

// The live state of a game: floors, variables, sections and entities.
typedef uint64_t tv_world;

// Creates an empty world with no baseline.
tv_status tv_world_create(tv_world *out);

// Destroys a world with its floor, layer and type handles. Its snapshots stay good.
tv_status tv_world_destroy(tv_world world);

// Loads a save that stands alone, such as the maps from `tilevault pack`, and makes it the baseline.
// It replaces what the world holds, but for the sections with callbacks: register those first, so that the baseline
// has their starting state. To ship more, load, add it, take a snapshot, and call tv_world_set_baseline.
tv_status tv_world_load_baseline(tv_world world,
                                 const uint8_t *bytes,
                                 size_t length);

// Like tv_world_load_baseline, from a file.
tv_status tv_world_load_baseline_file(tv_world world, const char *path);

// Starts a new game: restores the baseline, which copies no tiles, and clears the undo history.
tv_status tv_world_reset(tv_world world);

// Hashes the whole state, for desync checks: equal states give equal hashes on every platform, however
// they came about. It leaves out the tracking log and what is set aside. Unchanged tiles are hashed only once.
tv_status tv_world_get_hash(tv_world world, uint64_t *out);

// The number that names the baseline's release of the maps, in saves and in update rules.
tv_status tv_world_get_release(tv_world world, uint64_t *out);

// =================================================================================================================
// Lists of names
// =================================================================================================================

// A list of strings, as they were when it was made.
typedef uint64_t tv_names;

// Gives the number of names.
tv_status tv_names_count(tv_names names, size_t *out);

// Gives one name, which is valid until the list is destroyed.
tv_status tv_names_get(tv_names names, size_t index, const char **out);

// Frees the list and its strings.
tv_status tv_names_destroy(tv_names names);

// =================================================================================================================
// Floors
// =================================================================================================================

// Which floors tv_floor_list gives: all.
#define TV_FLOORS_ALL 0

// Only the active floors.
#define TV_FLOORS_ACTIVE 1

// Only the inactive floors.
#define TV_FLOORS_INACTIVE 2

// One map of a world. The handle stays good across loads, restores and undos while its floor exists.
typedef uint64_t tv_floor;

// A row of a floor's tileset table: the tile values from first to first + count - 1.
typedef struct tv_tileset {
  size_t struct_size;
  uint32_t first;
  uint32_t count;
  // How many tiles lie side by side in its picture; 0 if it is not one picture.
  uint32_t columns;
  // Must be 0.
  uint32_t reserved;
} tv_tileset;

// Adds an inactive floor with no layers and the background 0. A duplicate id is refused.
tv_status tv_floor_create(tv_world world, const char *id, tv_floor *out);

// Gives the floor of this id, or TV_ERROR_NOT_FOUND. A floor has one handle, which needs no releasing.
tv_status tv_floor_find(tv_world world, const char *id, tv_floor *out);

// Like tv_floor_find, but an inactive floor is not found.
tv_status tv_floor_find_active(tv_world world, const char *id, tv_floor *out);

// Lists floors in creation order. which is one of TV_FLOORS_*.
tv_status tv_floor_list(tv_world world, uint32_t which, tv_floor *floors, size_t capacity, size_t *count);

// Removes a floor and its layers from the world.
tv_status tv_floor_destroy(tv_floor floor);

// Copies the floor's id.
tv_status tv_floor_get_id(tv_floor floor, char *buffer, size_t capacity, size_t *length);

// Active means that the player can reach the floor. The flag is saved.
tv_status tv_floor_set_active(tv_floor floor, bool active);

// Gives the flag that tv_floor_set_active sets.
tv_status tv_floor_get_active(tv_floor floor, bool *out);

// Sets the tile that the game draws under all layers.
tv_status tv_floor_set_background(tv_floor floor, uint32_t tile);

// Gives the tile that tv_floor_set_background sets.
tv_status tv_floor_get_background(tv_floor floor, uint32_t *out);

// Appends to the floor's tileset table, as `tilevault pack` does for each of a map's tilesets.
tv_status tv_floor_add_tileset(tv_floor floor, const char *name, const struct tv_tileset *tileset);

// Lists the names in the floor's tileset table. Their indexes are those of tv_floor_get_tileset.
tv_status tv_floor_list_tilesets(tv_floor floor, tv_names *out);

// Gives a row of the floor's tileset table.
tv_status tv_floor_get_tileset(tv_floor floor, size_t index, struct tv_tileset *out);

// =================================================================================================================
// Layers
// =================================================================================================================

// A floor's tiles at one z. The handle stays good across loads, restores and undos while its layer exists.
typedef uint64_t tv_layer;

// Adds a dense layer of zeros, which take no memory. z is unique in the floor.
tv_status tv_layer_create(tv_floor floor, int32_t z, uint32_t width, uint32_t height, tv_layer *out);

// Adds a sparse layer, which spans all int32_t coordinates. A cell that holds empty_tile is not there.
tv_status tv_layer_create_sparse(tv_floor floor, int32_t z, uint32_t empty_tile, tv_layer *out);

// Gives the layer at z, or TV_ERROR_NOT_FOUND. A layer has one handle, which needs no releasing.
tv_status tv_layer_find(tv_floor floor, int32_t z, tv_layer *out);

// Gives the layer of this name. An update may change a layer's z, so prefer names where layers have them.
tv_status tv_layer_find_named(tv_floor floor, const char *name, tv_layer *out);

// Lists a floor's layers by rising z.
tv_status tv_layer_list(tv_floor floor, tv_layer *layers, size_t capacity, size_t *count);

// Removes a layer from its floor.
tv_status tv_layer_destroy(tv_layer layer);

// Names the layer, or takes its name away if name is NULL. A name is unique in its floor. After an update,
// saves find a layer by its name.
tv_status tv_layer_set_name(tv_layer layer, const char *name);

// Copies the layer's name, which is "" if it has none.
tv_status tv_layer_get_name(tv_layer layer, char *buffer, size_t capacity, size_t *length);

// Gives the layer's z.
tv_status tv_layer_get_z(tv_layer layer, int32_t *out);

// Tells a sparse layer from a dense one.
tv_status tv_layer_get_sparse(tv_layer layer, bool *out);

// Gives the tile that stands for no tile: a sparse layer's chosen one, or 0.
tv_status tv_layer_get_empty_tile(tv_layer layer, uint32_t *out);

// Gives a dense layer's size. A sparse layer has none: TV_ERROR_WRONG_TYPE.
tv_status tv_layer_get_size(tv_layer layer, uint32_t *width, uint32_t *height);

// Resizes a dense layer. Keeps the top-left part; new cells are 0.
tv_status tv_layer_resize(tv_layer layer, uint32_t width, uint32_t height);

// =================================================================================================================
// Tiles
// =================================================================================================================

// A walk over the filled cells of a layer.
typedef uint64_t tv_cursor;

// Gives one tile. Outside a dense layer that is TV_ERROR_OUT_OF_BOUNDS, as for every call on one cell.
tv_status tv_layer_get(tv_layer layer, int32_t x, int32_t y, uint32_t *out);

// Sets one tile. Setting the empty tile removes the cell, but in a generated layer that takes tv_layer_remove.
tv_status tv_layer_set(tv_layer layer, int32_t x, int32_t y, uint32_t tile);

// Sets one tile and gives the one that was there.
tv_status tv_layer_exchange(tv_layer layer, int32_t x, int32_t y, uint32_t tile, uint32_t *old);

// Sets one cell to the empty tile.
tv_status tv_layer_remove(tv_layer layer, int32_t x, int32_t y);

// Whether a cell is filled: whether it holds anything but the empty tile.
tv_status tv_layer_contains(tv_layer layer, int32_t x, int32_t y, bool *out);

// Counts the filled cells.
tv_status tv_layer_count(tv_layer layer, uint64_t *out);

// Gives the lowest and the highest coordinates of the filled cells, or TV_ERROR_NOT_FOUND if there are none.
tv_status tv_layer_get_bounds(tv_layer layer, int32_t *min_x, int32_t *min_y, int32_t *max_x, int32_t *max_y);

// Sets every cell to the empty tile.
tv_status tv_layer_clear(tv_layer layer);

// Sets a rectangle to one tile. The part outside the layer is clipped.
tv_status tv_layer_fill(tv_layer layer, int32_t x, int32_t y, uint32_t width, uint32_t height, uint32_t tile);

// Copies a rectangle out, row by row. stride counts tiles, and 0 means width. Outside a dense layer it gives 0.
tv_status tv_layer_read(tv_layer layer,
                        int32_t x,
                        int32_t y,
                        uint32_t width,
                        uint32_t height,
                        uint32_t *tiles,
                        size_t stride);

// Like tv_layer_read. A tile above 65535 is TV_ERROR_DOES_NOT_FIT, and nothing is copied.
tv_status tv_layer_read_u16(tv_layer layer,
                            int32_t x,
                            int32_t y,
                            uint32_t width,
                            uint32_t height,
                            uint16_t *tiles,
                            size_t stride);

// Like tv_layer_read. A tile above 255 is TV_ERROR_DOES_NOT_FIT, and nothing is copied.
tv_status tv_layer_read_u8(tv_layer layer,
                           int32_t x,
                           int32_t y,
                           uint32_t width,
                           uint32_t height,
                           uint8_t *tiles,
                           size_t stride);

// Copies a rectangle in, row by row. stride counts tiles, and 0 means width. The part outside the layer is
// clipped. Only the cells that differ become changes, so a game may write its own arrays whole before each save.
tv_status tv_layer_write(tv_layer layer,
                         int32_t x,
                         int32_t y,
                         uint32_t width,
                         uint32_t height,
                         const uint32_t *tiles,
                         size_t stride);

// Like tv_layer_write.
tv_status tv_layer_write_u16(tv_layer layer,
                             int32_t x,
                             int32_t y,
                             uint32_t width,
                             uint32_t height,
                             const uint16_t *tiles,
                             size_t stride);

// Like tv_layer_write.
tv_status tv_layer_write_u8(tv_layer layer,
                            int32_t x,
                            int32_t y,
                            uint32_t width,
                            uint32_t height,
                            const uint8_t *tiles,
                            size_t stride);

// Starts a walk over the filled cells as they are now, by rising y and then x. Later edits do not affect it.
tv_status tv_cursor_create(tv_layer layer, tv_cursor *out);

// Gives the next cell, or TV_ERROR_END.
tv_status tv_cursor_next(tv_cursor cursor, int32_t *x, int32_t *y, uint32_t *tile);

// Ends a walk.
tv_status tv_cursor_destroy(tv_cursor cursor);

// =================================================================================================================
// Variables
// =================================================================================================================

// The type of a variable or a property: int64_t.
#define TV_VALUE_INT 1

// double.
#define TV_VALUE_FLOAT 2

// bool.
#define TV_VALUE_BOOL 3

// UTF-8 text.
#define TV_VALUE_STRING 4

// Any bytes.
#define TV_VALUE_BYTES 5

// Sets a variable, whatever its type was. Variables are saved where they differ from the baseline's.
tv_status tv_variable_set_int(tv_world world, const char *name, int64_t value);

// Like tv_variable_set_int.
tv_status tv_variable_set_float(tv_world world, const char *name, double value);

// Like tv_variable_set_int.
tv_status tv_variable_set_bool(tv_world world, const char *name, bool value);

// Like tv_variable_set_int.
tv_status tv_variable_set_string(tv_world world, const char *name, const char *value);

// Like tv_variable_set_int.
tv_status tv_variable_set_bytes(tv_world world, const char *name, const void *bytes, size_t length);

// Gives a variable. One that is not there is TV_ERROR_NOT_FOUND, and one of another type TV_ERROR_WRONG_TYPE.
// Either leaves *out alone, so it can hold a default.
tv_status tv_variable_get_int(tv_world world, const char *name, int64_t *out);

// Like tv_variable_get_int.
tv_status tv_variable_get_float(tv_world world, const char *name, double *out);

// Like tv_variable_get_int.
tv_status tv_variable_get_bool(tv_world world, const char *name, bool *out);

// Like tv_variable_get_int.
tv_status tv_variable_get_string(tv_world world,
                                 const char *name,
                                 char *buffer,
                                 size_t capacity,
                                 size_t *length);

// Like tv_variable_get_int.
tv_status tv_variable_get_bytes(tv_world world,
                                const char *name,
                                void *buffer,
                                size_t capacity,
                                size_t *length);

// Gives a variable's TV_VALUE_*.
tv_status tv_variable_get_type(tv_world world, const char *name, uint32_t *out);

// Adds to an integer, which starts from 0 if it is not there. An overflow is TV_ERROR_DOES_NOT_FIT. sum may be NULL.
tv_status tv_variable_add_int(tv_world world,
                              const char *name,
                              int64_t amount,
                              int64_t *sum);

// Adds to a float, which starts from 0 if it is not there. sum may be NULL.
tv_status tv_variable_add_float(tv_world world, const char *name, double amount, double *sum);

// Removes a variable, if it is there.
tv_status tv_variable_remove(tv_world world, const char *name);

// Lists the variables' names, in the order of their bytes.
tv_status tv_variable_list(tv_world world, tv_names *out);

// =================================================================================================================
// Snapshots and the baseline
// =================================================================================================================

// A world as it was. It never changes, shares its storage with the world, and outlives it.
typedef uint64_t tv_snapshot;

// Takes a snapshot, which copies no tiles and no entities. Sections' save callbacks run, told TV_LEVEL_LOW.
tv_status tv_snapshot_take(tv_world world, tv_snapshot *out);

// Frees what only this snapshot holds. Its view becomes stale.
tv_status tv_snapshot_destroy(tv_snapshot snapshot);

// Gives a read-only world that holds the snapshot, for a renderer on its own thread. Every call that finds, lists
// or reads floors, layers, tiles, variables, entities, components, objects or a map's description works on it, and
// never waits for the live world. Find floors, layers and types in the view; its types are those that were
// registered when the snapshot was taken. A call that would change, hash, save or destroy it, or that concerns
// sections, events or undo, is TV_ERROR_WRONG_HANDLE. A snapshot has one view, on which calls take turns. The view
// and its handles need no destroying, and are stale once the snapshot is destroyed.
tv_status tv_snapshot_get_view(tv_snapshot snapshot,
                               tv_world *out);

// What tv_world_get_hash gave when the snapshot was taken.
tv_status tv_snapshot_get_hash(tv_snapshot snapshot, uint64_t *out);

// The release that the snapshot's maps would be as a baseline. It follows from the floors' ids, backgrounds,
// tileset tables and layers, and from nothing else.
tv_status tv_snapshot_get_release(tv_snapshot snapshot, uint64_t *out);

// Sets the game as shipped, from which saves then hold only the differences. A world takes one baseline,
// once. The snapshot may come from any world, and may be destroyed afterwards. Live tiles stay as they are.
tv_status tv_world_set_baseline(tv_world world, tv_snapshot baseline);

// Makes the world what the snapshot holds, all or nothing. Sections get their load callback and executor.
// The snapshot may come from any world. The baseline and the undo history stay.
tv_status tv_world_restore(tv_world world, tv_snapshot snapshot);

// =================================================================================================================
// Changes to redraw
// =================================================================================================================

// The kind of a tv_change: a floor came. Its layers and their cells follow.
#define TV_CHANGE_FLOOR_ADDED 1

// A floor went, with its layers.
#define TV_CHANGE_FLOOR_REMOVED 2

// A floor's background differs.
#define TV_CHANGE_BACKGROUND 3

// A floor's active flag differs.
#define TV_CHANGE_ACTIVE 4

// A floor's tileset table differs.
#define TV_CHANGE_TILESETS 5

// A layer came. The rectangle is its size, and its filled cells follow.
#define TV_CHANGE_LAYER_ADDED 6

// A layer went. The rectangle is the size that it had.
#define TV_CHANGE_LAYER_REMOVED 7

// A layer's size differs. The rectangle is the new size.
#define TV_CHANGE_LAYER_RESIZED 8

// A layer's name differs.
#define TV_CHANGE_LAYER_RENAMED 9

// Cells differ inside the rectangle, which is tight around them. No two of a layer overlap. A region that has left
// memory for a store is not read: it is listed whole if it may differ, and not at all in a layer that is new.
#define TV_CHANGE_CELLS 10

// What differs between the floors of two states: what a renderer has to redraw. It covers neither variables
// nor entities; for those see tv_tracking_list.
typedef uint64_t tv_changes;

// One entry of a change list. Fields that its kind has no use for are 0.
typedef struct tv_change {
  size_t struct_size;
  // The floor's id; valid until the list is destroyed.
  const char *floor;
  // One of TV_CHANGE_*.
  uint32_t kind;
  int32_t z;
  int32_t x;
  int32_t y;
  uint32_t width;
  uint32_t height;
} tv_change;

// Lists what differs from one snapshot to another, floor by floor. It takes time for what they do not share.
tv_status tv_changes_create(tv_snapshot from, tv_snapshot to, tv_changes *out);

// Lists what differs from a snapshot to the live world: after edits, a load or an undo. It runs no callback.
tv_status tv_changes_create_since(tv_snapshot from, tv_world world, tv_changes *out);

// Gives the number of entries.
tv_status tv_changes_count(tv_changes changes, size_t *out);

// Gives one entry.
tv_status tv_changes_get(tv_changes changes, size_t index, struct tv_change *out);

// Frees the list and its strings.
tv_status tv_changes_destroy(tv_changes changes);

// =================================================================================================================
// Undo and redo
// =================================================================================================================

// Remembers the whole state, sections too, as the one to undo to. Call it before each move. It drops the
// steps to redo, and the oldest step once there are more than the limit.
tv_status tv_history_checkpoint(tv_world world);

// Goes back to the last checkpoint, as tv_world_restore would. With none left it gives TV_ERROR_END.
tv_status tv_history_undo(tv_world world);

// Goes forward to the state that the last undo left. With none left it gives TV_ERROR_END. Edits made since
// with no checkpoint are taken back with it.
tv_status tv_history_redo(tv_world world);

// Gives how many steps can be undone and how many redone.
tv_status tv_history_count(tv_world world, size_t *undo, size_t *redo);

// Sets how many checkpoints are kept. A new world keeps 20.
tv_status tv_history_set_limit(tv_world world, size_t limit);

// Drops all steps, as loading a whole world and tv_world_reset do.
tv_status tv_history_clear(tv_world world);

// =================================================================================================================
// Writers
// =================================================================================================================

// Lays out a section's fields, little-endian. It remembers its first failure, so writes need no checking.
typedef uint64_t tv_writer;

// Creates a writer of one's own, for tv_section_set or tv_component_set. Callbacks are lent theirs.
tv_status tv_writer_create(tv_writer *out);

// Frees a writer from tv_writer_create.
tv_status tv_writer_destroy(tv_writer writer);

// Copies what has been written. It fails if a write did, or if a chunk is open.
tv_status tv_writer_get_bytes(tv_writer writer, void *buffer, size_t capacity, size_t *length);

// Writes a number in one byte.
tv_status tv_writer_put_u8(tv_writer writer, uint8_t value);

// Writes a number in 2 bytes.
tv_status tv_writer_put_u16(tv_writer writer, uint16_t value);

// Writes a number in 4 bytes.
tv_status tv_writer_put_u32(tv_writer writer, uint32_t value);

// Writes a number in 8 bytes.
tv_status tv_writer_put_u64(tv_writer writer, uint64_t value);

// Writes a number in one byte.
tv_status tv_writer_put_i8(tv_writer writer, int8_t value);

// Writes a number in 2 bytes.
tv_status tv_writer_put_i16(tv_writer writer, int16_t value);

// Writes a number in 4 bytes.
tv_status tv_writer_put_i32(tv_writer writer, int32_t value);

// Writes a number in 8 bytes.
tv_status tv_writer_put_i64(tv_writer writer, int64_t value);

// Writes a number in 4 bytes.
tv_status tv_writer_put_f32(tv_writer writer, float value);

// Writes a number in 8 bytes.
tv_status tv_writer_put_f64(tv_writer writer, double value);

// Writes a uint32_t length, and the text without its NUL.
tv_status tv_writer_put_string(tv_writer writer, const char *text);

// Writes a uint32_t length, and the bytes.
tv_status tv_writer_put_bytes(tv_writer writer, const void *bytes, size_t length);

// Writes bytes as they are, with no length.
tv_status tv_writer_put_raw(tv_writer writer, const void *bytes, size_t length);

// Opens a chunk: a uint32_t type, version and size, and then what is written until tv_writer_end_chunk.
// Chunks nest up to 64 deep.
tv_status tv_writer_begin_chunk(tv_writer writer, uint32_t chunk_type, uint32_t version);

// Closes the innermost chunk, and fills in its size.
tv_status tv_writer_end_chunk(tv_writer writer);

// =================================================================================================================
// Readers
// =================================================================================================================

// Reads what a tv_writer wrote. Reading past the end of the data or of a chunk is TV_ERROR_OUT_OF_BOUNDS.
// A failed read does not move on.
typedef uint64_t tv_reader;

// Creates a reader of one's own, over a copy of the bytes. Callbacks are lent theirs.
tv_status tv_reader_create(const void *bytes, size_t length, tv_reader *out);

// Frees a reader from tv_reader_create.
tv_status tv_reader_destroy(tv_reader reader);

// Gives how many bytes are left in the innermost chunk, or else in all.
tv_status tv_reader_get_remaining(tv_reader reader, size_t *out);

// Reads a number of one byte.
tv_status tv_reader_get_u8(tv_reader reader, uint8_t *out);

// Reads a number of 2 bytes.
tv_status tv_reader_get_u16(tv_reader reader, uint16_t *out);

// Reads a number of 4 bytes.
tv_status tv_reader_get_u32(tv_reader reader, uint32_t *out);

// Reads a number of 8 bytes.
tv_status tv_reader_get_u64(tv_reader reader, uint64_t *out);

// Reads a number of one byte.
tv_status tv_reader_get_i8(tv_reader reader, int8_t *out);

// Reads a number of 2 bytes.
tv_status tv_reader_get_i16(tv_reader reader, int16_t *out);

// Reads a number of 4 bytes.
tv_status tv_reader_get_i32(tv_reader reader, int32_t *out);

// Reads a number of 8 bytes.
tv_status tv_reader_get_i64(tv_reader reader, int64_t *out);

// Reads a number of 4 bytes.
tv_status tv_reader_get_f32(tv_reader reader, float *out);

// Reads a number of 8 bytes.
tv_status tv_reader_get_f64(tv_reader reader, double *out);

// Reads what tv_writer_put_string wrote.
tv_status tv_reader_get_string(tv_reader reader, char *buffer, size_t capacity, size_t *length);

// Reads what tv_writer_put_bytes wrote.
tv_status tv_reader_get_bytes(tv_reader reader, void *buffer, size_t capacity, size_t *length);

// Reads exactly length bytes.
tv_status tv_reader_get_raw(tv_reader reader, void *buffer, size_t length);

// Enters the next chunk and gives its type and version, or TV_ERROR_END if nothing is left.
tv_status tv_reader_begin_chunk(tv_reader reader, uint32_t *chunk_type, uint32_t *version);

// Leaves the innermost chunk, and skips what is unread of it. That is how to skip an unknown one.
tv_status tv_reader_end_chunk(tv_reader reader);

// =================================================================================================================
// Sections: the game's own state
// =================================================================================================================

// Writes a section's state. level is one of TV_LEVEL_*. A failed write fails the save, even if unchecked.
typedef tv_status (*tv_section_save_fn)(void *user, tv_writer writer, uint32_t level);

// Replaces a section's state with what was written in the given version. The world holds the rest of the loaded
// state already. Anything but TV_OK refuses the load: the world goes back, and this section and those before it
// are given their earlier state again.
typedef tv_status (*tv_section_load_fn)(void *user, tv_reader reader, uint32_t version);

// Runs right after its section has loaded, before the next one does.
typedef void (*tv_executor_fn)(void *user, tv_world world, const char *id);

// A part of the game's own state. The callbacks run for saves, loads, snapshots, restores and undo.
typedef struct tv_section_info {
  size_t struct_size;
  const char *id;
  // By which TV_KIND_SECTIONS can pick it, or NULL.
  const char *group;
  // Both or neither. With neither, the game uses tv_section_set and tv_section_get.
  tv_section_save_fn save;
  tv_section_load_fn load;
  void *user;
  // The version that the game writes. A save with a higher one is refused.
  uint32_t version;
  // Must be 0.
  uint32_t reserved;
} tv_section_info;

// Registers a section. Sections save and load in this order. A duplicate id is refused, and the first stays.
// One that a save lacks goes back to its state in the baseline, so register before taking that.
// One that is registered during a load or restore gets its bytes in its turn. From a hook that runs after the
// work, it gets them before this call returns, and is not registered if it cannot read them.
tv_status tv_section_register(tv_world world, const struct tv_section_info *info);

// Takes a registration back, as when a mod is unloaded. The bytes that the section last saved or loaded stay.
// Its callbacks and its executor are not started again; see Callbacks at the top for one that is running on
// another thread.
tv_status tv_section_unregister(tv_world world, const char *id);

// Binds a registered section's one executor, in place of any other. NULL unbinds it. The one that it
// replaces is not started again.
tv_status tv_section_set_executor(tv_world world, const char *id, tv_executor_fn executor, void *user);

// Sets the bytes of a section that has no callbacks. It need not be registered, but then each load reports it.
tv_status tv_section_set(tv_world world, const char *id, uint32_t version, const void *bytes, size_t length);

// Copies a section's bytes and gives their version. For one with callbacks they are those that it last saved
// or loaded. version may be NULL.
tv_status tv_section_get(tv_world world,
                         const char *id,
                         uint32_t *version,
                         void *buffer,
                         size_t capacity,
                         size_t *length);

// Looks a section up: gives the version that it is registered in, or else stored in, and which of the two.
tv_status tv_section_find(tv_world world, const char *id, uint32_t *version, bool *registered);

// Discards a section's bytes, if it has any, such as those of a mod that is gone for good.
tv_status tv_section_remove(tv_world world, const char *id);

// Lists the registered sections in their order, and then those that are only stored.
tv_status tv_section_list(tv_world world, tv_names *out);

// =================================================================================================================
// Entities
// =================================================================================================================

// The state of an id: its entity has been destroyed, or never was.
#define TV_ENTITY_STALE 0

// The entity is there, with its components.
#define TV_ENTITY_LOADED 1

// The id is reserved, but the components are not here: they are in a part, wait for the generator, or lie outside the
// scope of the patches that this world gets.
#define TV_ENTITY_UNLOADED 2

// An entity's id, which survives saves and loads. It is no handle: it means something only in its world, and
// can be stored in components and sections. 0 is none. The id of a destroyed entity is never given out again.
// A load, restore or undo turns the ids back with the world, so drop those that you got after that point.
typedef uint64_t tv_entity;

// Creates an entity in a cluster: a group that can be saved and unloaded together, such as a floor's.
// NULL is the cluster "default". The id follows from the state, so it repeats after a restore or a load.
tv_status tv_entity_create(tv_world world, const char *cluster, tv_entity *out);

// Like tv_entity_create, count times.
tv_status tv_entity_create_many(tv_world world, const char *cluster, tv_entity *out, size_t count);

// Creates a shipped entity under a stable key, by which saves find it in later releases. Its id follows from
// the key alone, so links to it hold across releases. A key is not used again once its entity is destroyed.
tv_status tv_entity_create_keyed(tv_world world, const char *cluster, const char *key, tv_entity *out);

// Destroys an entity, loaded or not. Destroying 0 succeeds.
tv_status tv_entity_destroy(tv_world world, tv_entity entity);

// Destroys all of these entities or, if one is stale, none.
tv_status tv_entity_destroy_many(tv_world world, const tv_entity *entities, size_t count);

// Gives the entity with this key, loaded or not, or TV_ERROR_NOT_FOUND.
tv_status tv_entity_find(tv_world world, const char *key, tv_entity *out);

// Gives one of TV_ENTITY_*, for any id.
tv_status tv_entity_get_state(tv_world world, tv_entity entity, uint32_t *out);

// Copies the entity's key, which is "" if it has none.
tv_status tv_entity_get_key(tv_world world, tv_entity entity, char *buffer, size_t capacity, size_t *length);

// Copies the name of the entity's cluster.
tv_status tv_entity_get_cluster(tv_world world,
                                tv_entity entity,
                                char *buffer,
                                size_t capacity,
                                size_t *length);

// Moves a loaded entity to another cluster. Its id stays, and it is saved and unloaded with that cluster from
// now on. NULL is the cluster "default".
tv_status tv_entity_set_cluster(tv_world world, tv_entity entity, const char *cluster);

// Disables or enables an entity. The flag is saved; what it means is up to the game.
tv_status tv_entity_set_enabled(tv_world world, tv_entity entity, bool enabled);

// Gives the flag that tv_entity_set_enabled sets. A new entity is enabled.
tv_status tv_entity_get_enabled(tv_world world, tv_entity entity, bool *out);

// Gives how many entities there are, and how many of them are loaded.
tv_status tv_entity_count(tv_world world, uint64_t *all, uint64_t *loaded);

// Lists a cluster's entities, or those of all if cluster is NULL, by chunk and slot, and then those with a key
// by id. state is TV_ENTITY_LOADED or TV_ENTITY_UNLOADED. A cluster that is not there has none.
tv_status tv_entity_list(tv_world world,
                         const char *cluster,
                         uint32_t state,
                         tv_entity *entities,
                         size_t capacity,
                         size_t *count);

// Lists the clusters that have a chunk or an entity.
tv_status tv_cluster_list(tv_world world, tv_names *out);

// Frees a cluster that has no entity left, or gives TV_ERROR_CONFLICT. The ids that it had stay stale. Its keys and
// its shipped entities are still remembered as destroyed, and then its name stays in the list.
tv_status tv_cluster_drop(tv_world world,
                          const char *cluster);

// =================================================================================================================
// Chunks of entities, and their owners
// =================================================================================================================

// How many entities a chunk holds.
#define TV_CHUNK_SLOTS 256

// For tv_chunk_create: any number that is free.
#define TV_CHUNK_ANY 4294967295

// As a filter: the chunks of any owner.
#define TV_OWNER_ANY 0

// This world hands out the chunk's ids.
#define TV_OWNER_SELF 1

// Another world does, and here its entities are created with tv_entity_create_at.
#define TV_OWNER_OTHER 2

// Creates an empty chunk of entity slots in a cluster. tv_entity_create does so by itself when it must: from 0
// up in a world with no baseline, and from 2^23 up in one that has. chunk is below 2^24, or TV_CHUNK_ANY.
// out is given the number, and may be NULL.
tv_status tv_chunk_create(tv_world world, const char *cluster, uint32_t chunk, uint32_t owner, uint32_t *out);

// Gives the number of the chunk that an id lies in, in any world. An entity with a key lies in none.
tv_status tv_entity_get_chunk(tv_entity entity, uint32_t *out);

// Lists the numbers of a cluster's chunks, or of all if cluster is NULL, in rising order.
tv_status tv_chunk_list(tv_world world, const char *cluster, uint32_t *chunks, size_t capacity, size_t *count);

// Hands a chunk to this world or to another.
tv_status tv_chunk_set_owner(tv_world world, uint32_t chunk, uint32_t owner);

// Gives TV_OWNER_SELF or TV_OWNER_OTHER.
tv_status tv_chunk_get_owner(tv_world world, uint32_t chunk, uint32_t *out);

// Moves a chunk, with its entities and their ids, to another cluster.
tv_status tv_chunk_set_cluster(tv_world world, uint32_t chunk, const char *cluster);

// Creates count entities in a chunk that this world owns.
tv_status tv_entity_create_in_chunk(tv_world world, uint32_t chunk, tv_entity *out, size_t count);

// Creates an entity at an id that another world handed out, in a chunk with TV_OWNER_OTHER.
tv_status tv_entity_create_at(tv_world world, tv_entity entity);

// =================================================================================================================
// Types of components and events
// =================================================================================================================

// The shape of a type's values: size bytes each.
#define TV_SHAPE_FIXED 0

// No bytes: an entity has it or has not.
#define TV_SHAPE_TAG 1

// Any number of elements of size bytes each.
#define TV_SHAPE_LIST 2

// Any bytes.
#define TV_SHAPE_BYTES 3

// A type of component or event, as registered on one world.
typedef uint64_t tv_type;

// Writes a value that is stored in an older version as the registered version has it, say with
// tv_writer_put_raw. entity is 0 for an event. The world does not hold the loaded state yet. It may be
// given a value again if something is registered meanwhile.
typedef tv_status (*tv_migrate_fn)(void *user,
                                   tv_entity entity,
                                   uint32_t version,
                                   const void *value,
                                   size_t size,
                                   tv_writer out);

// Is given a stored value of a type that the game no longer has. The world holds the loaded state, so it may
// set other components. entity is 0 for an event. Anything but TV_OK refuses the load.
typedef tv_status (*tv_removed_fn)(void *user,
                                   tv_entity entity,
                                   uint32_t version,
                                   const void *value,
                                   size_t size,
                                   bool enabled);

// A type. Unless it has fields, values are stored as the bytes that they are, so zero a struct's padding.
typedef struct tv_type_info {
  size_t struct_size;
  // A name or a GUID's text, by which saves know the type for good.
  const char *key;
  // The offsets at which a value, or each element of a list, holds a tv_entity. Loads repair these links.
  const uint32_t *links;
  size_t link_count;
  // Without it, a value of an older version is TV_ERROR_VERSION, unless both versions have fields.
  tv_migrate_fn migrate;
  void *user;
  // One of TV_SHAPE_*.
  uint32_t shape;
  // Of a fixed value or of a list's element, in bytes; 0 for tags and bytes.
  uint32_t size;
  // Raise it for a change that needs migrate. Without fields, that is any change of layout.
  uint32_t version;
  // Must be 0.
  uint32_t reserved;
} tv_type_info;

// Registers a type. What the world and its baseline already hold of it is migrated at once. During a load or
// restore, so is the state to which a refusal would go back. Undo steps are migrated when they are taken.
tv_status tv_type_register(tv_world world, const struct tv_type_info *info, tv_type *out);

// Gives the type that is registered under a key.
tv_status tv_type_find(tv_world world, const char *key, tv_type *out);

// Registers a migrator for a type that the game has dropped. Later loads and restores hand it each of the
// type's components, tags and events, and keep none. Without one, they are reported and kept.
tv_status tv_type_register_removed(tv_world world, const char *key, tv_removed_fn migrator, void *user);

// Discards all loaded components and all events of a key, registered or not. Tracking does not record it.
tv_status tv_type_discard(tv_world world, const char *key);

// =================================================================================================================
// Named fields
// =================================================================================================================

// The kind of a field: int8_t.
#define TV_FIELD_I8 1

// int16_t.
#define TV_FIELD_I16 2

// int32_t.
#define TV_FIELD_I32 3

// int64_t.
#define TV_FIELD_I64 4

// uint8_t.
#define TV_FIELD_U8 5

// uint16_t.
#define TV_FIELD_U16 6

// uint32_t.
#define TV_FIELD_U32 7

// uint64_t.
#define TV_FIELD_U64 8

// float.
#define TV_FIELD_F32 9

// double.
#define TV_FIELD_F64 10

// A bool of one byte.
#define TV_FIELD_BOOL 11

// A tv_entity, which loads repair as a link.
#define TV_FIELD_ENTITY 12

// An array of char that ends at its first NUL, or else with the array.
#define TV_FIELD_TEXT 13

// Any bytes.
#define TV_FIELD_BYTES 14

// One field of a fixed value, or of each element of a list.
typedef struct tv_field {
  // In an array, this is also the distance to the next.
  size_t struct_size;
  // The name by which saves know the field.
  const char *name;
  // The name that older saves have for it, or NULL.
  const char *old_name;
  // One of TV_FIELD_*.
  uint32_t kind;
  uint32_t offset;
  // The elements of an array, or the size of a text or of bytes. 0 means 1.
  uint32_t count;
  // Must be 0.
  uint32_t reserved;
} tv_field;

// Like tv_type_register, for a type with up to 1024 named fields. Its links follow from them. Bytes that are in no
// field are padding, and are stored as 0. An update merges its fixed components field by field.
//
// When the layout changes, a load matches fields by name and converts numbers. A value that does not fit is
// TV_ERROR_DOES_NOT_FIT. New fields are taken from defaults, which is one whole value, or NULL for zeros. For a value
// of an older version, info's migrate is used instead if it has one.
tv_status tv_type_register_described(tv_world world,
                                     const struct tv_type_info *info,
                                     const struct tv_field *fields,
                                     size_t field_count,
                                     const void *defaults,
                                     tv_type *out);

// =================================================================================================================
// Components and columns
// =================================================================================================================

// Adds or replaces an entity's component. size is in bytes: 0 for a tag, and whole elements for a list.
tv_status tv_component_set(tv_type of_type, tv_entity entity, const void *value, size_t size);

// Copies an entity's component, or gives TV_ERROR_NOT_FOUND.
tv_status tv_component_get(tv_type of_type, tv_entity entity, void *buffer, size_t capacity, size_t *length);

// Whether an entity has the component, enabled or not.
tv_status tv_component_exists(tv_type of_type, tv_entity entity, bool *out);

// Removes an entity's component, if it has it.
tv_status tv_component_remove(tv_type of_type, tv_entity entity);

// Disables or enables one component. It keeps its value, and the flag is saved.
tv_status tv_component_set_enabled(tv_type of_type, tv_entity entity, bool enabled);

// Gives the flag that tv_component_set_enabled sets. A new component is enabled.
tv_status tv_component_get_enabled(tv_type of_type, tv_entity entity, bool *out);

// Like tv_entity_list, for the entities that have the component.
tv_status tv_column_list(tv_type of_type,
                         const char *cluster,
                         tv_entity *entities,
                         size_t capacity,
                         size_t *count);

// Sets a fixed component or a tag on count entities, all or nothing. stride is the bytes from one value to the
// next, and 0 means the type's size. Values that stay the same are no change.
tv_status tv_column_write(tv_type of_type,
                          const tv_entity *entities,
                          size_t count,
                          const void *values,
                          size_t stride);

// Copies a fixed component of count entities out, with a stride as in tv_column_write. All must have it.
tv_status tv_column_read(tv_type of_type, const tv_entity *entities, size_t count, void *values, size_t stride);

// Like tv_column_write, for any shape: the values lie end to end in length bytes, and sizes
// gives the bytes of each.
tv_status tv_column_write_packed(tv_type of_type,
                                 const tv_entity *entities,
                                 size_t count,
                                 const uint32_t *sizes,
                                 const void *values,
                                 size_t length);

// Like tv_column_read, for any shape: copies the values end to end, and the bytes of each into sizes.
tv_status tv_column_read_packed(tv_type of_type,
                                const tv_entity *entities,
                                size_t count,
                                uint32_t *sizes,
                                void *buffer,
                                size_t capacity,
                                size_t *length);

// Removes the component from those of count entities that have it, all or nothing.
tv_status tv_column_remove(tv_type of_type, const tv_entity *entities, size_t count);

// =================================================================================================================
// Events
// =================================================================================================================

// Queues an event. It stays, in saves too, until every receiver has read it; while there is none, for good.
tv_status tv_event_send(tv_type of_type, const void *value, size_t size);

// Adds a named receiver of a type's events. Saves keep its cursor by that name; without one it starts at the
// oldest event in the queue.
tv_status tv_event_subscribe(tv_type of_type, const char *receiver);

// Removes a receiver, so that events no longer wait for it.
tv_status tv_event_unsubscribe(tv_type of_type, const char *receiver);

// Copies a receiver's next event and moves its cursor on, or gives TV_ERROR_END.
tv_status tv_event_receive(tv_type of_type,
                           const char *receiver,
                           void *buffer,
                           size_t capacity,
                           size_t *length);

// Gives how many events a receiver has yet to read.
tv_status tv_event_count(tv_type of_type, const char *receiver, size_t *out);

// =================================================================================================================
// Tracking
// =================================================================================================================

// What tracking records: an entity was created.
#define TV_TRACK_CREATED 0

// An entity was destroyed.
#define TV_TRACK_DESTROYED 1

// A component was added.
#define TV_TRACK_ADDED 2

// A component got another value, or was enabled or disabled.
#define TV_TRACK_CHANGED 3

// A component was removed, or its entity destroyed.
#define TV_TRACK_REMOVED 4

// Records the game's changes to entities, and keeps those of the current tick and of this many before it.
// 0, as in a new world, records none. The tick and this log are saved with a whole world, and a load
// brings all of the log, whatever this setting; a part changes neither.
tv_status tv_tracking_set_limit(tv_world world, uint32_t ticks);

// Starts the next tick, and forgets those that are too old.
tv_status tv_tracking_advance(tv_world world);

// Gives the current tick. A new world is at 0.
tv_status tv_tracking_get_tick(tv_world world, uint64_t *out);

// Lists, by rising id, the entities to which what (one of TV_TRACK_*) happened in the tick since or later.
// of_type picks one type of component, or is 0 for any. A tick that is too old is TV_ERROR_OUT_OF_BOUNDS.
tv_status tv_tracking_list(tv_world world,
                           uint64_t since,
                           uint32_t what,
                           tv_type of_type,
                           tv_entity *entities,
                           size_t capacity,
                           size_t *count);

// =================================================================================================================
// Generated worlds
// =================================================================================================================

// What a save holds of a generated layer: only the cells that differ from the supplied tiles.
#define TV_KEEP_EDITS 0

// Each square of 16x16 cells with an edit is kept whole, as far as it is supplied then. No generator changes it again.
#define TV_KEEP_SQUARES 1

// The one value that a tile of a generated layer cannot have. Supplying or writing it is TV_ERROR_INVALID_ARGUMENT.
#define TV_RESERVED_TILE 4145969687

// Adds a layer over all int32_t coordinates, whose terrain the game supplies as the player explores. keep is a
// TV_KEEP_* value. Reading or writing a cell that is neither supplied nor kept whole is TV_ERROR_UNLOADED.
//
// Supplying and evicting are no edits: they change no hash, save or undo step. An undo or a restore leaves what is
// supplied alone. Loading a whole world or a reset drops all of it, since the next game may have another seed.
//
// The layer counts as sparse, and its filled cells are those that are edited or kept whole. So tv_layer_count and a
// cursor give what a save holds, and tv_layer_remove, tv_layer_clear and tv_layer_revert bring the terrain back.
tv_status tv_layer_create_generated(tv_floor floor,
                                    int32_t z,
                                    uint32_t keep,
                                    tv_layer *out);

// Gives a generated layer's TV_KEEP_* value. For any other layer, this and the calls below are TV_ERROR_WRONG_TYPE.
tv_status tv_layer_get_keep(tv_layer layer,
                            uint32_t *out);

// Hands over the generator's tiles for any rectangle, row by row. stride counts tiles, and 0 means width. The
// player's edits lie on top.
tv_status tv_layer_supply(tv_layer layer,
                          int32_t x,
                          int32_t y,
                          uint32_t width,
                          uint32_t height,
                          const uint32_t *tiles,
                          size_t stride);

// Frees a rectangle's supplied tiles, and loses no edit. The rectangle may be of any size. Once a store has
// the edits, they leave memory too, in regions of 64x64 cells, and come back when they are supplied or asked for.
tv_status tv_layer_evict(tv_layer layer,
                         int32_t x,
                         int32_t y,
                         uint32_t width,
                         uint32_t height);

// Whether a rectangle has a cell that is neither supplied nor kept whole.
tv_status tv_layer_needs_supply(tv_layer layer,
                                int32_t x,
                                int32_t y,
                                uint32_t width,
                                uint32_t height,
                                bool *out);

// Keeps a supplied rectangle whole from now on, such as a base, so that no generator changes it. That is an edit.
tv_status tv_layer_pin(tv_layer layer,
                       int32_t x,
                       int32_t y,
                       uint32_t width,
                       uint32_t height);

// Starts a walk over the edits in a rectangle that lie on other terrain than they were made on. With TV_KEEP_EDITS,
// call it after supplying. The edits of a square of 16x16 cells are judged together, once all of them are supplied.
// A change goes unnoticed in one square of 65,535, and where an update's rules have moved or renumbered the edits.
tv_status tv_layer_check_terrain(tv_layer layer,
                                 int32_t x,
                                 int32_t y,
                                 uint32_t width,
                                 uint32_t height,
                                 tv_cursor *out);

// Lets the edits in a rectangle, and the others of their squares, count as made on the terrain that is supplied now.
tv_status tv_layer_accept_terrain(tv_layer layer,
                                  int32_t x,
                                  int32_t y,
                                  uint32_t width,
                                  uint32_t height);

// Hands over an entity that the generator makes in a cluster, under a key that it gives that entity each time. Keys
// belong to the whole world, so put the region in them: supplying one in a second cluster is TV_ERROR_DUPLICATE.
// Like supplied terrain, the entity costs a save nothing, and the player's edits lie on top. If it was destroyed, its
// id is stale. If it has moved to another cluster, it stays there. The generator need not care about either.
// Supplying it again changes nothing. A NULL cluster is "default".
tv_status tv_entity_supply(tv_world world,
                           const char *cluster,
                           const char *key,
                           tv_entity *out);

// Like tv_component_set, for the generator's value on an entity that tv_entity_supply gave. That is no edit. A
// component that the player has set or removed stays as the player left it. It replaces an earlier supplied value.
// It takes any id that tv_entity_supply gave since the cluster was last evicted. If that entity is destroyed or has moved,
// the game sees no change.
tv_status tv_component_supply(tv_type of_type,
                              tv_entity entity,
                              const void *value,
                              size_t size);

// Frees the entities that were supplied in a cluster, and loses no edit. Until they are supplied again, an edited one
// is unloaded and an untouched one is stale. Entities that were spawned there, or have moved, stay.
//
// Once a store has the cluster, those and the edits leave memory too, until a call names the cluster or one of its
// entities. Meanwhile the lists of all entities and of all clusters leave them out.
tv_status tv_cluster_evict(tv_world world,
                           const char *cluster);

// =================================================================================================================
// Reverting to the baseline
// =================================================================================================================

// Makes a shipped entity what the baseline has: its components, its flags and its cluster. One that was destroyed
// comes back with its id, unless its slot has gone to another since, which is TV_ERROR_CONFLICT.
//
// As after each of these calls, the thing is then no edit, so it follows later releases. What the baseline lacks is
// TV_ERROR_NOT_FOUND. Edits that are set aside stay so.
//
// A generated entity becomes what was supplied. One that was destroyed or has moved away must be supplied for that.
tv_status tv_entity_revert(tv_world world,
                           tv_entity entity);

// Like tv_entity_revert, for the entity that the baseline ships under a key. out may be NULL.
tv_status tv_entity_revert_keyed(tv_world world, const char *key, tv_entity *out);

// Like tv_entity_revert, for all that are shipped or generated in a cluster. Spawned entities stay. Supply a generated
// cluster first, or those of its entities that were destroyed or have moved away stay so.
tv_status tv_cluster_revert(tv_world world,
                            const char *cluster);

// Makes a floor what the baseline has, with its layers and its active flag, even if it was destroyed. Its entities
// are left to tv_cluster_revert.
tv_status tv_floor_revert(tv_world world,
                          const char *id);

// Gives the cells of a rectangle the tiles of the baseline's layer at the same z. The rectangle is clipped.
// A generated layer needs no baseline: it loses the edits and pins that none ships, and shows its terrain again.
tv_status tv_layer_revert(tv_layer layer,
                          int32_t x,
                          int32_t y,
                          uint32_t width,
                          uint32_t height);

// Gives a variable the baseline's value, or removes it if the baseline has none.
tv_status tv_variable_revert(tv_world world, const char *name);

// =================================================================================================================
// Objects from a map editor
// =================================================================================================================

// Where an object from a map editor lies, in the editor's pixels and degrees.
typedef struct tv_object {
  size_t struct_size;
  // The tile that it shows, flip bits included, or 0.
  uint32_t tile;
  uint32_t reserved;
  double x;
  double y;
  double width;
  double height;
  double rotation;
} tv_object;

// Gives the place of an object that `tilevault pack` made of a Tiled object or an LDtk entity. Objects are
// entities with a key, in the cluster that is named as their floor. Any other entity is TV_ERROR_NOT_FOUND.
// Objects are read-only: give one that moves a component of the game's own. Tiled places an object that
// shows a tile by its bottom left corner, and any other by its top left.
tv_status tv_object_get(tv_world world, tv_entity entity, struct tv_object *out);

// Copies an object's class, which is "" if it has none.
tv_status tv_object_get_class(tv_world world, tv_entity entity, char *buffer, size_t capacity, size_t *length);

// Copies an object's name, which is "" if it has none.
tv_status tv_object_get_name(tv_world world, tv_entity entity, char *buffer, size_t capacity, size_t *length);

// Copies the name of the editor's layer that holds an object.
tv_status tv_object_get_layer(tv_world world, tv_entity entity, char *buffer, size_t capacity, size_t *length);

// Lists the names of an object's properties.
tv_status tv_property_list(tv_world world, tv_entity entity, tv_names *out);

// Gives a property's TV_VALUE_*.
tv_status tv_property_get_type(tv_world world, tv_entity entity, const char *name, uint32_t *out);

// Gives an object's property, with the errors of tv_variable_get_int.
tv_status tv_property_get_int(tv_world world, tv_entity entity, const char *name, int64_t *out);

// Like tv_property_get_int. It reads an integer too, as editors do not always tell the two apart.
tv_status tv_property_get_float(tv_world world, tv_entity entity, const char *name, double *out);

// Like tv_property_get_int.
tv_status tv_property_get_bool(tv_world world, tv_entity entity, const char *name, bool *out);

// Like tv_property_get_int. A reference to another object is that object's key, for tv_entity_find.
tv_status tv_property_get_string(tv_world world,
                                 tv_entity entity,
                                 const char *name,
                                 char *buffer,
                                 size_t capacity,
                                 size_t *length);

// =================================================================================================================
// Maps as their editor describes them
// =================================================================================================================

// Whose properties to read: the map's own. The index is 0.
#define TV_SUBJECT_MAP 0

// Those of one of the editor's layers. The index is below tv_map_count_layers, and is not the layer's z.
#define TV_SUBJECT_LAYER 1

// Those of a tileset. The index is that of tv_floor_get_tileset, as shipped.
#define TV_SUBJECT_TILESET 2

// Those of a tile. The index is its value in a cell or an object, with or without flips.
#define TV_SUBJECT_TILE 3

// How to draw a picture: swap x and y, before the other flips. On a hexagonal map: turn it by 60 degrees.
#define TV_FLIP_DIAGONAL 1

// Swap left and right.
#define TV_FLIP_X 2

// Swap top and bottom.
#define TV_FLIP_Y 4

// On a hexagonal map: turn it by 120 degrees. Both turns are clockwise.
#define TV_FLIP_TURN_120 8

// A rectangle of an image that shows a tile, in pixels.
typedef struct tv_picture {
  size_t struct_size;
  // The index of the tile's tileset.
  uint32_t tileset;
  // Any of TV_FLIP_*.
  uint32_t flips;
  uint32_t x;
  uint32_t y;
  // Both are 0 if it takes a whole image whose size the editor did not record.
  uint32_t width;
  uint32_t height;
  // How far to the right of its place, and below it, to draw it.
  int32_t offset_x;
  int32_t offset_y;
} tv_picture;

// Gives the number of the editor's layers of tiles, objects and images, whose indexes go from the bottom up.
// Each of these calls reads what `tilevault pack` put into the baseline, which no load or undo changes. For a
// floor that no editor made they give TV_ERROR_NOT_FOUND.
tv_status tv_map_count_layers(tv_floor floor, uint32_t *out);

// Gives what shows a tile value, time_ms after the animations began, and copies its image's path from the
// packed folder. The empty tile is TV_ERROR_NOT_FOUND, and so is one without an image.
tv_status tv_map_get_picture(tv_floor floor,
                             uint32_t tile,
                             uint64_t time_ms,
                             struct tv_picture *out,
                             char *buffer,
                             size_t capacity,
                             size_t *length);

// Lists the names of the properties of a map, layer, tileset or tile. subject is one of TV_SUBJECT_*. The names
// that start with "@" are the editor's own settings, such as "@opacity"; docs/maps.md lists them.
tv_status tv_map_list_properties(tv_floor floor, uint32_t subject, uint32_t index, tv_names *out);

// Gives a property's TV_VALUE_*.
tv_status tv_map_get_type(tv_floor floor, uint32_t subject, uint32_t index, const char *name, uint32_t *out);

// Gives a property of a map, layer, tileset or tile, with the errors of tv_variable_get_int.
tv_status tv_map_get_int(tv_floor floor, uint32_t subject, uint32_t index, const char *name, int64_t *out);

// Like tv_map_get_int. It reads an integer too, as editors do not always tell the two apart.
tv_status tv_map_get_float(tv_floor floor, uint32_t subject, uint32_t index, const char *name, double *out);

// Like tv_map_get_int.
tv_status tv_map_get_bool(tv_floor floor, uint32_t subject, uint32_t index, const char *name, bool *out);

// Like tv_map_get_int.
tv_status tv_map_get_string(tv_floor floor,
                            uint32_t subject,
                            uint32_t index,
                            const char *name,
                            char *buffer,
                            size_t capacity,
                            size_t *length);

// =================================================================================================================
// Levels, and the options of saves and loads
// =================================================================================================================

// A level changes size and speed, never the result. This one holds every active or changed floor whole and
// uncompressed, and loads without a baseline too: for debugging and export.
#define TV_LEVEL_NONE 0

// The changes, quickly: for autosaves.
#define TV_LEVEL_LOW 1

// The changes, in the fewest bytes: for slots, the cloud and packed maps.
#define TV_LEVEL_HIGH 2

// The kind of a save: the whole world. Loading it replaces all. The other kinds are parts, and loading one
// replaces only what it holds.
#define TV_KIND_WORLD 0

// The chosen floors, and the entities of the chosen clusters.
#define TV_KIND_FLOORS 1

// The entities of the chosen clusters.
#define TV_KIND_CLUSTERS 2

// The entities of the chosen chunks.
#define TV_KIND_CHUNKS 3

// The chosen entities.
#define TV_KIND_ENTITIES 4

// The entities' ids without their components. Loading it leaves them reserved and unloaded.
#define TV_KIND_IDS 5

// The unread events.
#define TV_KIND_EVENTS 6

// All sections, or one group.
#define TV_KIND_SECTIONS 7

// An update record, for tv_update_load.
#define TV_KIND_UPDATE 8

// A flag of tv_save_options: leave out the edits to inactive floors, which then load as shipped, and inactive.
// Entities are saved whatever their floor.
#define TV_SAVE_ACTIVE_FLOORS_ONLY 1

// Leave the events out of a whole world. It loads with none.
#define TV_SAVE_WITHOUT_EVENTS 2

// Leave the sections out of a whole world. It loads with those of the baseline.
#define TV_SAVE_WITHOUT_SECTIONS 4

// Ignore the baseline, so that the save stands alone.
#define TV_SAVE_STANDALONE 8

// Once a part is saved, free its entities' components. Their ids stay reserved, and links to them stay good.
#define TV_SAVE_UNLOAD 16

// For a slot: keep no backup, and delete the one that it has. For permadeath. Other saves ignore it.
#define TV_SAVE_WITHOUT_BACKUP 32

// Lets TV_LEVEL_HIGH take seconds over layers that no baseline has, for fewer bytes. It is for packing maps.
#define TV_SAVE_SMALLEST 64

// Only for a patch: make one that a world in any state can apply. See tv_patch_save.
#define TV_SAVE_CATCH_UP 128

// A flag of tv_load_options: only fill in the report. Nothing changes, and no callback runs.
#define TV_LOAD_PREVIEW 1

// Give a part's entities fresh ids and no keys, and repair the links among them. The report maps the ids.
#define TV_LOAD_AS_NEW 2

// Let a part overwrite entities that were spawned and are loaded, which is otherwise TV_ERROR_CONFLICT.
#define TV_LOAD_REPLACE 4

// What a load does if the baseline has changed since the save: keep the player's changes, and take the rest.
#define TV_ON_UPDATE_MERGE 0

// Like TV_ON_UPDATE_MERGE, but drop the player's edits to each floor that the update changed.
#define TV_ON_UPDATE_RESET_FLOORS 1

// Fail with TV_ERROR_BASELINE_CHANGED.
#define TV_ON_UPDATE_REFUSE 2

// Like TV_ON_UPDATE_MERGE, but where an update record shows that both changed a cell, take the update's tile.
#define TV_ON_UPDATE_PREFER_UPDATE 3

// What a load menu shows. It stands at the start of a save. A NULL string is "".
typedef struct tv_details {
  size_t struct_size;
  const char *title;
  const char *game_version;
  // The game's own key-values: pair_count keys, and as many values.
  const char *const *keys;
  const char *const *values;
  size_t pair_count;
  // Any bytes, such as a PNG.
  const void *thumbnail;
  size_t thumbnail_size;
  // Seconds since 1970 in UTC. In a slot, and only there, 0 becomes the current time.
  int64_t time;
  uint64_t play_time_ms;
} tv_details;

// A rectangle of each layer of a floor, to which a patch is limited.
typedef struct tv_area {
  size_t struct_size;
  const char *floor;
  int32_t x;
  int32_t y;
  uint32_t width;
  uint32_t height;
} tv_area;

// What to save. All zeros, like a NULL pointer to it, means the whole world.
typedef struct tv_save_options {
  size_t struct_size;
  // TV_SAVE_* flags.
  uint32_t flags;
  // One of TV_KIND_*.
  uint32_t kind;
  const struct tv_details *details;
  // For TV_KIND_FLOORS: floor ids.
  const char *const *floors;
  size_t floor_count;
  // For TV_KIND_CLUSTERS and TV_KIND_FLOORS. For TV_KIND_IDS and TV_KIND_WORLD it is a filter, if given;
  // a whole world holds the entities that are filtered out as unloaded.
  const char *const *clusters;
  size_t cluster_count;
  // For TV_KIND_CHUNKS: chunk numbers.
  const uint32_t *chunks;
  size_t chunk_count;
  // For TV_KIND_ENTITIES.
  const tv_entity *entities;
  size_t entity_count;
  // For TV_KIND_SECTIONS: one group, or NULL for all sections.
  const char *group;
  // One of TV_OWNER_*: a filter on the entities' chunks, for any kind.
  uint32_t owner;
  // Must be 0.
  uint32_t reserved;
  // Only for a patch: at most 256 rectangles. This field and those after it need struct_size to be set.
  const struct tv_area *areas;
  size_t area_count;
  // Only for a patch: the keys of the types whose components and events it holds. With none it holds all.
  const char *const *types;
  size_t type_count;
} tv_save_options;

// How to load. All zeros, like a NULL pointer to it, means merge, within the default limits.
typedef struct tv_load_options {
  size_t struct_size;
  // With TV_LOAD_AS_NEW: the cluster to load into, or NULL for those that the entities were saved from.
  const char *cluster;
  // TV_LOAD_* flags.
  uint32_t flags;
  // One of TV_ON_UPDATE_*.
  uint32_t on_update;
  // About how much memory the save may decode to. The default is 4 GiB, or 1 GiB on 32-bit targets.
  // Lower this and the next three for saves from strangers.
  uint64_t max_decoded_bytes;
  // The most cells in a dense layer. The default, and the most there can be, is 2^28.
  uint64_t max_layer_cells;
  // The most floors in the save. The default, and the most there can be, is 2^20.
  uint64_t max_floors;
  // The most entities in the save. By default only max_decoded_bytes limits them.
  uint64_t max_entities;
} tv_load_options;

// =================================================================================================================
// Reports
// =================================================================================================================

// The code of a tv_note: the save was made on another baseline.
#define TV_NOTE_BASELINE_CHANGED 1

// The update changed this saved floor. count is the player's changed cells on it.
#define TV_NOTE_FLOOR_CHANGED 2

// TV_ON_UPDATE_RESET_FLOORS dropped this floor's count changed cells.
#define TV_NOTE_FLOOR_RESET 3

// Edits have no place in this baseline: count cells of a floor or layer, or count entities, of which name is
// the key or the cluster. Later saves carry them, and they return when they fit again.
#define TV_NOTE_SET_ASIDE 4

// count edits that were set aside are back.
#define TV_NOTE_RETURNED 5

// The rules of count updates were applied.
#define TV_NOTE_RULES_APPLIED 6

// The player and the update both changed count cells of this layer; see tv_report_get_conflict.
#define TV_NOTE_CONFLICT 7

// A layer that the player added is now at this z, because the update took its own.
#define TV_NOTE_LAYER_MOVED 8

// The save lacks the registered section name.
#define TV_NOTE_SECTION_MISSING 9

// Nobody registered the section name. Its count bytes stay until tv_section_remove.
#define TV_NOTE_SECTION_UNKNOWN 10

// Nobody registered the type name. Its count values stay until tv_type_discard. The count leaves out
// the clusters that stay in a store.
#define TV_NOTE_TYPE_UNKNOWN 11

// count bytes of the save are from a newer tilevault. They stay until tv_world_discard_aside.
#define TV_NOTE_NEWER_DATA 12

// The save or the part lacks count entities of the cluster name, which were unloaded.
#define TV_NOTE_UNLOADED 13

// count of the part's entities have been destroyed since it was saved, and were not loaded.
#define TV_NOTE_STALE_ENTITIES 14

// count spawned entities of the cluster name have new ids, because the update uses their old ones.
#define TV_NOTE_IDS_CHANGED 15

// The slot name was damaged or unreadable, and its backup was loaded.
#define TV_NOTE_BACKUP_USED 16

// The game uses update records, and none leads from the save's release all the way to the baseline: a record
// is missing, or the save is from a later release. The player's tiles may be in the wrong numbers or places.
#define TV_NOTE_NO_RECORD 17

// The update removed this floor, and the player had left count entities on it. They are still in the world, in
// the cluster name.
#define TV_NOTE_FLOOR_GONE 18

// The part is not the one that count entities of the cluster name were unloaded into. It has been loaded, but is
// from an earlier or a later moment than the world, as after a crash between the two writes.
#define TV_NOTE_PART_DIFFERS 19

// count objects have other keys than in the save, and were found by their likeness. Their edits went along.
#define TV_NOTE_OBJECTS_FOUND 20

// The save has edits where an update record is unsure: on this floor, and the layer or key name. Or the save is
// of version 1.0, and only their keys placed the edits to count objects.
#define TV_NOTE_UNSURE 21

// A type no longer has a field, which count values have lost. name is the type's key, a dot and the field's name.
#define TV_NOTE_FIELD_DROPPED 22

// A page of a store is damaged, so a region or a cluster cannot be read. The message names it where it can.
#define TV_NOTE_PAGE_DAMAGED 23

// What a load has to tell: notes, conflicts and changed ids.
typedef uint64_t tv_report;

// One note of a report. Its strings are valid until the report is destroyed.
typedef struct tv_note {
  size_t struct_size;
  // The note as a sentence, for a log.
  const char *message;
  // The floor that it is about, or NULL.
  const char *floor;
  // The name of the layer, section, type, cluster, key or slot that it is about, or NULL.
  const char *name;
  uint64_t count;
  // One of TV_NOTE_*. Later versions may add more.
  uint32_t code;
  // The layer that it is about, if has_z is not 0.
  int32_t z;
  uint32_t has_z;
  uint32_t reserved;
} tv_note;

// A cell that the player and an update changed to different tiles, in the current release's terms.
// In a generated layer, TV_RESERVED_TILE stands for the terrain.
typedef struct tv_conflict {
  size_t struct_size;
  // Valid until the report is destroyed.
  const char *floor;
  int32_t z;
  int32_t x;
  int32_t y;
  // The tile in the release that the save was made on.
  uint32_t old_tile;
  uint32_t update_tile;
  uint32_t player_tile;
} tv_conflict;

// Gives the TV_KIND_* and the TV_LEVEL_* of the save that was loaded.
tv_status tv_report_get_kind(tv_report report, uint32_t *kind, uint32_t *level);

// Gives the loaded save's details, which are empty if it has none. They are valid until the report is destroyed.
tv_status tv_report_get_details(tv_report report,
                                struct tv_details *out);

// Gives the number of notes. A load with nothing to tell has none.
tv_status tv_report_count(tv_report report, size_t *out);

// Gives one note.
tv_status tv_report_get(tv_report report, size_t index, struct tv_note *out);

// Gives the number of conflicting cells. Only an update record that holds the old release can find any.
tv_status tv_report_count_conflicts(tv_report report, size_t *out);

// Gives one conflicting cell. To pick winners cell by cell, set the cell afterwards.
tv_status tv_report_get_conflict(tv_report report, size_t index, struct tv_conflict *out);

// Lists the saved ids of the entities that have another id now, in rising order: after TV_LOAD_AS_NEW, all.
tv_status tv_report_list_ids(tv_report report, tv_entity *saved, size_t capacity, size_t *count);

// Gives the id that a saved entity has now, which is the saved one unless the load changed it.
tv_status tv_report_map_id(tv_report report, tv_entity saved, tv_entity *out);

// Gives the id that a floor of the save's release has now, for the floors that your own data names. If another
// floor has taken its id, it is TV_ERROR_NOT_FOUND.
tv_status tv_report_map_floor(tv_report report,
                              const char *floor,
                              char *buffer,
                              size_t capacity,
                              size_t *length);

// Gives where a cell of the save's release is now. floor and layer are named as in that release. With a NULL
// layer, the rules for the whole floor decide. The result may lie outside a map that shrank.
tv_status tv_report_map_cell(tv_report report,
                             const char *floor,
                             const char *layer,
                             int32_t x,
                             int32_t y,
                             int32_t *new_x,
                             int32_t *new_y);

// Like tv_report_map_cell, for the value of a tile. One that the update removed is TV_ERROR_NOT_FOUND.
tv_status tv_report_map_tile(tv_report report,
                             const char *floor,
                             const char *layer,
                             uint32_t tile,
                             uint32_t *out);

// Frees the report and its strings.
tv_status tv_report_destroy(tv_report report);

// =================================================================================================================
// Saving and loading
// =================================================================================================================

// Is given a whole save, once. The bytes are valid until it returns.
typedef tv_status (*tv_write_fn)(void *user, const uint8_t *bytes, size_t length);

// Saves what differs from the baseline, or everything if the world has none. level is one of TV_LEVEL_*.
// Sets *length to the save's size, also when it fails because capacity is too small. The same state gives
// the same bytes.
tv_status tv_world_save(tv_world world,
                        uint32_t level,
                        const struct tv_save_options *options,
                        uint8_t *buffer,
                        size_t capacity,
                        size_t *length);

// Like tv_world_save, but hands the save to a callback, so that it is encoded once whatever its size.
tv_status tv_world_save_to(tv_world world,
                           uint32_t level,
                           const struct tv_save_options *options,
                           tv_write_fn write,
                           void *user);

// Like tv_world_save, to a file, by way of "<path>.tmp". After a crash the file is the old or the new save.
// A symbolic link is followed, and on Unix the file keeps its mode. Writers of one file take turns, and one that
// has waited for four seconds fails with TV_ERROR_BUSY.
// It gives TV_ERROR_UNLOADED instead of replacing a part that holds entities which are unloaded now.
tv_status tv_world_save_file(tv_world world,
                             uint32_t level,
                             const struct tv_save_options *options,
                             const char *path);

// Like tv_world_save, against the baseline that the snapshot's world had then. It holds no lock and runs no
// hook, so a worker thread can save while the game goes on.
tv_status tv_snapshot_save(tv_snapshot snapshot,
                           uint32_t level,
                           const struct tv_save_options *options,
                           uint8_t *buffer,
                           size_t capacity,
                           size_t *length);

// Like tv_world_save_to, for a snapshot.
tv_status tv_snapshot_save_to(tv_snapshot snapshot,
                              uint32_t level,
                              const struct tv_save_options *options,
                              tv_write_fn write,
                              void *user);

// Like tv_world_save_file, for a snapshot.
tv_status tv_snapshot_save_file(tv_snapshot snapshot,
                                uint32_t level,
                                const struct tv_save_options *options,
                                const char *path);

// Loads a save of any kind and level, all or nothing. A whole world gives exactly the saved state, whatever
// the world held before; if the baseline has changed since, the player's changes lie on the new one.
// It also clears the undo history. report may be NULL.
tv_status tv_world_load(tv_world world,
                        const uint8_t *bytes,
                        size_t length,
                        const struct tv_load_options *options,
                        tv_report *report);

// Like tv_world_load, from a file.
tv_status tv_world_load_file(tv_world world,
                             const char *path,
                             const struct tv_load_options *options,
                             tv_report *report);

// =================================================================================================================
// Slots, and the catalog for a load menu
// =================================================================================================================

// The descriptions of some saves, for a load menu.
typedef uint64_t tv_catalog;

// One save of a catalog. Its strings are valid until the catalog is destroyed.
typedef struct tv_save_info {
  size_t struct_size;
  // The name of the slot, or of the save in a store.
  const char *name;
  // Why status is not TV_OK, or "".
  const char *message;
  // TV_OK, or why the save itself cannot be loaded, such as TV_ERROR_DAMAGED.
  tv_status status;
  // Not 0 if a slot's file cannot be loaded but its backup can. The fields below and the details are then the backup's.
  uint32_t from_backup;
  // One of TV_KIND_*.
  uint32_t kind;
  // One of TV_LEVEL_*.
  uint32_t level;
  // The release that it was made on, or 0 if it stands alone.
  uint64_t release;
  // In bytes. In a store, that includes the pages that it shares.
  uint64_t size;
  // Not 0 if loading it takes a key. Only a load checks that the other fields and the details are those that were sealed.
  uint32_t is_sealed;
  // Always 0.
  uint32_t reserved;
} tv_save_info;

// Like tv_world_save, to a named slot in a folder, which is created if need be. Any text serves as a name;
// the file is "<name>.tvs", with unsafe characters escaped. The slot's last intact save becomes its backup.
// After a crash, a power cut or a full disk, the old or the new save loads.
// An old save or backup that this game cannot read, for its format, its seal, or the version or the fields of a
// registered section or type, becomes a slot of its own: "<name> (kept 1)", or the next free number. Links, modes
// and other writers are treated as by tv_world_save_file.
// It gives TV_ERROR_UNLOADED instead of replacing a part that holds entities which are unloaded now.
tv_status tv_world_save_slot(tv_world world,
                             uint32_t level,
                             const struct tv_save_options *options,
                             const char *folder,
                             const char *name);

// Like tv_world_save_slot, for a snapshot.
tv_status tv_snapshot_save_slot(tv_snapshot snapshot,
                                uint32_t level,
                                const struct tv_save_options *options,
                                const char *folder,
                                const char *name);

// Like tv_world_load, from a slot. A damaged slot falls back to its backup, with TV_NOTE_BACKUP_USED.
// One whose seal does not hold is TV_ERROR_BAD_SEAL, and does not fall back.
tv_status tv_world_load_slot(tv_world world,
                             const char *folder,
                             const char *name,
                             const struct tv_load_options *options,
                             tv_report *report);

// Deletes a slot and its backup. One that is not there is TV_ERROR_NOT_FOUND. The saves that were kept aside
// from it stay, and so does a file that it is a symbolic link to.
tv_status tv_slot_delete(const char *folder, const char *name);

// Describes a folder's slots, by name. It needs no world, and reads only the start of each file: it checks
// the length and the first 256 KiB, and leaves damage further in for the load to find. A folder that is not
// there has no slots.
tv_status tv_slot_list(const char *folder, tv_catalog *out);

// Checks the checksums of a save in memory, and describes it in a catalog of one.
tv_status tv_save_describe(const uint8_t *bytes, size_t length, tv_catalog *out);

// Gives the number of saves.
tv_status tv_catalog_count(tv_catalog catalog, size_t *out);

// Describes one save.
tv_status tv_catalog_get(tv_catalog catalog, size_t index, struct tv_save_info *out);

// Gives one save's details, which are empty if it has none. They are valid until the catalog is destroyed.
tv_status tv_catalog_get_details(tv_catalog catalog, size_t index, struct tv_details *out);

// Frees the catalog and its strings.
tv_status tv_catalog_destroy(tv_catalog catalog);

// =================================================================================================================
// Stores
// =================================================================================================================

// A flag of tv_store_options: fail with TV_ERROR_NOT_FOUND instead of creating the store.
#define TV_STORE_MUST_EXIST 1

// Any number of named saves, which share what they have in common. A save writes only the pages that the store lacks,
// and a world can leave the regions and the clusters that it evicts there. Any thread may call.
typedef uint64_t tv_store;

// How to open a store. All zeros is like a NULL pointer to it.
typedef struct tv_store_options {
  size_t struct_size;
  // Which of a PostgreSQL database's stores, or NULL for the one named "default".
  const char *name;
  // TV_STORE_* flags.
  uint32_t flags;
  // Must be 0.
  uint32_t reserved;
} tv_store_options;

// Opens a store. location is the path of a file, which is created if need be, or a postgres:// URL. options may be NULL.
// The file's folder must exist. While the store is open, and after a crash, the latest saves may be in the file
// "<path>-wal" beside it. So copy or sync the file only after tv_store_close.
tv_status tv_store_open(const char *location,
                        const struct tv_store_options *options,
                        tv_store *out);

// Makes the handle stale, and leaves all saves in the store's one file.
// The store itself stays open while a world, an undo step or a snapshot has pages in it.
tv_status tv_store_close(tv_store store);

// Like tv_world_save_slot, to a store. After a crash, a power cut or a full disk, the old or the new save loads. The
// regions and the clusters that are evicted then leave memory. There is no backup but those that tv_store_copy makes.
//
// If another writer has changed the save since this handle loaded or saved it, that is TV_ERROR_CONFLICT. A handle
// that has done neither, such as a new one, replaces what the name holds. An old save
// that this game cannot read, or that this handle found damaged when it tried to load it, is first kept as
// "<name> (kept 1)" or the next free number.
// TV_SAVE_UNLOAD is refused. A save that is filtered, that ignores the baseline or that is at TV_LEVEL_NONE needs the
// whole world in memory, and frees nothing.
tv_status tv_world_save_store(tv_world world,
                              uint32_t level,
                              const struct tv_save_options *options,
                              tv_store store,
                              const char *name);

// Like tv_world_save_store, for a snapshot on a worker. Its world frees what is evicted at its next snapshot or eviction.
tv_status tv_snapshot_save_store(tv_snapshot snapshot,
                                 uint32_t level,
                                 const struct tv_save_options *options,
                                 tv_store store,
                                 const char *name);

// Like tv_world_load, from a store. If the baseline or a type has changed, it reads all that this affects at once.
// Otherwise it leaves the regions of generated layers, and the clusters that were evicted, until a call needs them.
// Such a call waits for the store, under no lock. It fails with TV_ERROR_DAMAGED if a page is, and the rest goes on.
tv_status tv_world_load_store(tv_world world,
                              tv_store store,
                              const char *name,
                              const struct tv_load_options *options,
                              tv_report *report);

// Gives up the regions and the clusters whose pages are damaged, which saves otherwise go on referring to. Each gets a
// TV_NOTE_PAGE_DAMAGED, and is then as if never edited. It reads every page of the world. Where it finds damage, it keeps
// the rest of that layer, or of the entities, in memory until the next save. report may be NULL.
tv_status tv_world_discard_damaged(tv_world world,
                                   tv_report *report);

// Describes a store's saves, by name. A save's size counts the pages that it shares too.
tv_status tv_store_list(tv_store store, tv_catalog *out);

// Gives a save a second name, and replaces what had that name. It copies no page, so it suits backups.
tv_status tv_store_copy(tv_store store, const char *name, const char *new_name);

// Hands a save to a callback as an ordinary one, which must fit in memory. It needs no baseline, and keeps its seal.
tv_status tv_store_export_to(tv_store store,
                             const char *name,
                             tv_write_fn write,
                             void *user);

// Adds an ordinary save under a name. Its regions and clusters get pages of their own when a game saves it again.
tv_status tv_store_import(tv_store store,
                          const char *name,
                          const uint8_t *bytes,
                          size_t length);

// Reads every page of a save, and fails with TV_ERROR_DAMAGED if any is. It needs no baseline, and little memory.
tv_status tv_store_verify(tv_store store,
                          const char *name);

// Deletes a save. One that is not there is TV_ERROR_NOT_FOUND. Its pages stay until they are reclaimed.
tv_status tv_store_delete(tv_store store, const char *name);

// Does one step of deleting the pages that nothing needs, in which it looks at no more than most_pages. Call it until
// *is_done, whenever the game has time. It never takes a page that a world, an undo step or a snapshot needs. While
// another process has the store open, it is TV_ERROR_CONFLICT.
tv_status tv_store_reclaim(tv_store store,
                           size_t most_pages,
                           bool *is_done);

// =================================================================================================================
// Engines
// =================================================================================================================

// The length of a page's id, which follows from the page's bytes.
#define TV_PAGE_ID_BYTES 20

// Writes a page's bytes with tv_writer_put_raw, or returns TV_ERROR_NOT_FOUND.
typedef tv_status (*tv_get_page_fn)(void *user, const uint8_t *id, tv_writer bytes);

// Keeps a page. One that is there with other bytes is damaged, and must be replaced. It need not survive a crash before
// the next swap_root.
typedef tv_status (*tv_put_page_fn)(void *user, const uint8_t *id, const uint8_t *bytes, size_t length);

// For each save, in any order, writes its name with tv_writer_put_string and its root's id with tv_writer_put_raw.
typedef tv_status (*tv_list_roots_fn)(void *user, tv_writer roots);

// Gives a name the id `root` if it still has the id `expected`, or else returns TV_ERROR_CONFLICT. For both, NULL means
// that there is no such name. First make all pages survive a crash, then change the name atomically, and return once
// that survives too.
typedef tv_status (*tv_swap_root_fn)(void *user, const char *name, const uint8_t *expected, const uint8_t *root);

// Writes the next ids that memcmp puts after `after`, or the first if that is NULL, with tv_writer_put_raw. They are in
// rising order, and no more than `most`. Writing none ends the list.
typedef tv_status (*tv_list_pages_fn)(void *user, const uint8_t *after, size_t most, tv_writer ids);

// Deletes the pages of `count` ids, which lie one after another. One that is not there is no error.
typedef tv_status (*tv_delete_pages_fn)(void *user, const uint8_t *ids, size_t count);

// With true, keeps other processes from opening the store, or returns TV_ERROR_CONFLICT if one has it open. With false,
// which follows each success, lets them in again.
typedef tv_status (*tv_exclude_fn)(void *user, bool excludes);

// Runs once, when no handle, world, undo step or snapshot needs the store any more. No callback follows it.
typedef void (*tv_close_fn)(void *user);

// The game's own storage for a store: pages by their ids, and for each save's name the id of its root page.
//
// The callbacks run on whichever thread needs them, and one at a time, except that get_page may run beside any other and
// beside itself. They must not use the store, or a world that has pages in it. TV_ERROR_IO, TV_ERROR_DISK_FULL,
// TV_ERROR_BUSY, TV_ERROR_DAMAGED and TV_ERROR_OUT_OF_MEMORY are passed on, and other failures become TV_ERROR_REFUSED.
typedef struct tv_store_engine {
  size_t struct_size;
  void *user;
  tv_get_page_fn get_page;
  tv_put_page_fn put_page;
  tv_list_roots_fn list_roots;
  tv_swap_root_fn swap_root;
  // This and the next may be NULL if the game never reclaims.
  tv_list_pages_fn list_pages;
  tv_delete_pages_fn delete_pages;
  // It may be NULL if only one process ever has the store open.
  tv_exclude_fn exclude;
  // It may be NULL.
  tv_close_fn close;
} tv_store_engine;

// Opens a store in the game's own storage. The table is copied. If the call fails, no callback runs. Two stores that are
// open on the same storage count as two processes.
tv_status tv_store_open_engine(const struct tv_store_engine *engine,
                               tv_store *out);

// =================================================================================================================
// Patches
// =================================================================================================================

// Like tv_snapshot_save, for what differs between any two snapshots. Swap them for the reverse patch.
// A patch has no details, so those of the options must be NULL.
//
// The options can limit it. With TV_KIND_WORLD it holds everything, and floors, areas, clusters and types each narrow it
// if they are given. With TV_KIND_FLOORS or TV_KIND_CLUSTERS it holds only the floors, areas and clusters that are
// given, and no variables, sections, events or tracking. An entity that leaves the clusters becomes unloaded.
//
// With TV_SAVE_CATCH_UP, from is not used and may be 0. The patch then makes its scope what it is in `to`, whatever
// state a world is in: for a client that joins, has lost a packet, or comes to see a new area. That world needs the
// same baseline, unless TV_SAVE_STANDALONE is set too.
tv_status tv_patch_save(tv_snapshot from,
                        tv_snapshot to,
                        uint32_t level,
                        const struct tv_save_options *options,
                        uint8_t *buffer,
                        size_t capacity,
                        size_t *length);

// Like tv_patch_save, but hands the patch to a callback, so that it is made once whatever its size.
tv_status tv_patch_save_to(tv_snapshot from,
                           tv_snapshot to,
                           uint32_t level,
                           const struct tv_save_options *options,
                           tv_write_fn write,
                           void *user);

// Takes a world in the state `from` to the state `to`, within the patch's scope. In any other state it fails with
// TV_ERROR_OUT_OF_SYNC, and changes nothing. Which events the world's receivers have read does not matter.
// The sections that it changes get their load callback and executor. The hooks before a snapshot and after a restore run,
// and the undo history stays. Of the options, which may be NULL, it takes the limits and TV_LOAD_PREVIEW.
tv_status tv_world_apply_patch(tv_world world,
                               const uint8_t *bytes,
                               size_t length,
                               const struct tv_load_options *options);

// =================================================================================================================
// Replays
// =================================================================================================================

// Records a game as a replay, a step for each turn or tick. It takes snapshots and holds no world's lock, so it can run
// on a worker. It does one call at a time, and a second one meanwhile is TV_ERROR_BUSY.
typedef uint64_t tv_recorder;

// A recorded game. Playing it needs the baseline, but none of the game's logic.
typedef uint64_t tv_replay;

// What a replay says of itself.
typedef struct tv_replay_info {
  size_t struct_size;
  // Not 0 if only a world with the game's baseline can play it.
  uint32_t needs_baseline;
  // Not 0 if loading it takes a key.
  uint32_t is_sealed;
  // 0, unless a recorder in memory has dropped older steps.
  uint64_t first_step;
  uint64_t last_step;
  // How many steps hold the whole state, from which a seek starts.
  uint64_t key_frames;
  // In bytes.
  uint64_t size;
  // The bytes after the last whole step, which are there if the file is cut short or damaged.
  uint64_t unread_bytes;
} tv_replay_info;

// Creates a recorder that writes each step to a file as it is added, and replaces a file that is there. After a crash,
// the file plays up to its last whole step. options may be NULL, or have TV_SAVE_STANDALONE for a replay that plays
// without the baseline.
tv_status tv_recorder_create_file(uint32_t level,
                                  const struct tv_save_options *options,
                                  const char *path,
                                  tv_recorder *out);

// Like tv_recorder_create_file, but gives `write` the bytes of each step, in one call. The replay is all of them end to
// end. If it fails, it must keep none of them, and the step is not recorded.
tv_status tv_recorder_create_to(uint32_t level,
                                const struct tv_save_options *options,
                                tv_write_fn write,
                                void *user,
                                tv_recorder *out);

// Like tv_recorder_create_file, but keeps only the last `steps`, in memory, to be saved when a bug has shown.
tv_status tv_recorder_create(uint32_t level,
                             const struct tv_save_options *options,
                             size_t steps,
                             tv_recorder *out);

// Frees the recorder, and closes its file. Every step has been written already.
tv_status tv_recorder_destroy(tv_recorder recorder);

// Adds a step that leads to the snapshot, with any bytes of the game's own, such as its input. The first is step 0.
// The snapshot may be destroyed afterwards.
tv_status tv_recorder_add(tv_recorder recorder,
                          tv_snapshot snapshot,
                          const void *bytes,
                          size_t length);

// Hands the steps that a recorder in memory has now to a callback, as one replay. They keep their numbers.
tv_status tv_recorder_save_to(tv_recorder recorder, tv_write_fn write, void *user);

// Like tv_recorder_save_to, to a file. After a crash the file is the old or the new one.
tv_status tv_recorder_save_file(tv_recorder recorder, const char *path);

// Loads a copy of a replay's bytes. One that is cut short or damaged has the whole steps before that place.
// The world only lends its seal key. options may be NULL, and its limits hold for each seek.
tv_status tv_replay_load(tv_world world,
                         const uint8_t *bytes,
                         size_t length,
                         const struct tv_load_options *options,
                         tv_replay *out);

// Like tv_replay_load, from a file, which is read whole.
tv_status tv_replay_load_file(tv_world world,
                              const char *path,
                              const struct tv_load_options *options,
                              tv_replay *out);

// Frees the replay.
tv_status tv_replay_destroy(tv_replay replay);

// Gives its steps and its size.
tv_status tv_replay_get_info(tv_replay replay, struct tv_replay_info *out);

// Gives the game's own bytes of a step.
tv_status tv_replay_get_data(tv_replay replay, uint64_t step, void *buffer, size_t capacity, size_t *length);

// Makes a world what the game was at a step, as tv_world_restore would. The step after the last seek's costs one patch,
// and the one before it a few. Any other starts from a key frame.
tv_status tv_world_seek_replay(tv_world world,
                               tv_replay replay,
                               uint64_t step);

// Gives the first step that both replays have, and at which their states differ. With none it is TV_ERROR_NOT_FOUND.
tv_status tv_replay_find_difference(tv_replay replay,
                                    tv_replay other,
                                    uint64_t *out);

// =================================================================================================================
// Sealing
// =================================================================================================================

// The length of a seal key.
#define TV_SEAL_KEY_BYTES 32

// A flag for a seal key: also take what is not sealed. That is how a game that has shipped turns sealing on. Anyone can
// make such a save.
#define TV_SEAL_ALLOW_UNSEALED 1

// Encrypts and authenticates all that the world saves from now on, and the saves, patches and replays of the snapshots
// that it takes from now on. A load then gives TV_ERROR_BAD_SEAL for what has another seal or none. A save's details stay
// readable, and packed maps and update records need no seal.
//
// This keeps out casual editing, and protects saves whose key stays on a server. A key inside the game can be found.
// The key is TV_SEAL_KEY_BYTES random bytes, and not a password. NULL with a length of 0 removes it.
tv_status tv_world_set_seal_key(tv_world world,
                                const uint8_t *key,
                                size_t length,
                                uint32_t flags);

// Like tv_world_set_seal_key, for all that is saved and loaded through this handle. There it counts in place of a
// world's key. Exporting, importing and verifying know no world, and need it for sealed saves.
tv_status tv_store_set_seal_key(tv_store store,
                                const uint8_t *key,
                                size_t length,
                                uint32_t flags);

// =================================================================================================================
// Hooks
// =================================================================================================================

// A moment at which a hook runs: before a world's save of any kind. The place to hand over the game's own
// arrays. Here and at the other moments before the work, anything but TV_OK cancels it.
#define TV_HOOK_BEFORE_SAVE 1

// After each TV_HOOK_BEFORE_SAVE, also if the save failed.
#define TV_HOOK_AFTER_SAVE 2

// Before a load of any kind changes anything, once the save has been checked.
#define TV_HOOK_BEFORE_LOAD 4

// After each TV_HOOK_BEFORE_LOAD, also if the load failed.
#define TV_HOOK_AFTER_LOAD 8

// For each entity that is about to be saved. Components that it sets, such as custom data, are in the save.
#define TV_HOOK_ENTITY_SAVE 16

// For each entity that has been loaded, once all are. Like the hook above, it passes over what stays in a store.
#define TV_HOOK_ENTITY_LOADED 32

// Before a snapshot, a checkpoint, an undo, a redo or a hash looks at the state.
#define TV_HOOK_BEFORE_SNAPSHOT 64

// After a restore, a reset, an undo or a redo.
#define TV_HOOK_AFTER_RESTORE 128

// What a hook is told.
typedef struct tv_hook_info {
  size_t struct_size;
  // One of TV_HOOK_*.
  uint32_t moment;
  // The save's TV_KIND_*.
  uint32_t kind;
  // After a save or a load: how it ended.
  tv_status status;
  // Not 0 in a load with TV_LOAD_AS_NEW.
  uint32_t as_new;
  tv_world world;
  // At the two moments of an entity, that entity.
  tv_entity entity;
} tv_hook_info;

// Runs at the moments that it was added for.
typedef tv_status (*tv_hook_fn)(void *user, const struct tv_hook_info *info);

// Adds a hook for some TV_HOOK_* moments, joined with |. Hooks run in the order in which they were added.
// One that is added while a moment's hooks run first runs at the next moment.
tv_status tv_hook_add(tv_world world, uint32_t moments, tv_hook_fn hook, void *user);

// Removes the hooks that were added with this function and this user pointer. None is TV_ERROR_NOT_FOUND, as
// a hook that stays by mistake would outlive its user data. They are not started again; see Callbacks at the
// top for one that is running on another thread.
tv_status tv_hook_remove(tv_world world, tv_hook_fn hook, void *user);

// =================================================================================================================
// Updates, and what they set aside
// =================================================================================================================

// The rules that lead from one release of the maps to the next. They name floors and layers as the old
// release does. A NULL floor or layer means all, and the most particular rule holds.
typedef uint64_t tv_update;

// Creates an update with no rules, for saves from one release; see tv_world_get_release.
tv_status tv_update_create(uint64_t from_release, uint64_t to_release, tv_update *out);

// Creates an update from a record that `tilevault update` or tv_update_save wrote.
tv_status tv_update_load(const uint8_t *bytes, size_t length, tv_update *out);

// Like tv_update_load, from a file.
tv_status tv_update_load_file(const char *path, tv_update *out);

// Writes an update as a record.
tv_status tv_update_save(tv_update update, uint8_t *buffer, size_t capacity, size_t *length);

// Frees an update. Worlds keep their copies.
tv_status tv_update_destroy(tv_update update);

// A floor has a new id. The cluster of that name, and the keys that start with "<id>#", go along.
tv_status tv_update_rename_floor(tv_update update, const char *floor, const char *new_id);

// A layer has a new name.
tv_status tv_update_rename_layer(tv_update update, const char *floor, const char *layer, const char *new_name);

// A layer with no name has a new z. Those with names need no rule.
tv_status tv_update_move_layer(tv_update update, const char *floor, int32_t z, int32_t new_z);

// A map was resized, and its old cell (0, 0) is now at (x, y). Edits that fall outside it are set aside.
tv_status tv_update_shift(tv_update update, const char *floor, const char *layer, int32_t x, int32_t y);

// The count tiles from first on are now those from new_first on; flip bits stay. With new_first 0 they are
// gone, and cells that hold them are set aside. One update renumbers a tile at most once.
tv_status tv_update_renumber(tv_update update,
                             const char *floor,
                             const char *layer,
                             uint32_t first,
                             uint32_t count,
                             uint32_t new_first);

// An entity has a new key. Both are whole keys, whatever became of the floor. Its edits and the links to it go
// along. With a NULL new_key it is gone, and its edits are set aside even if another entity has its key now.
tv_status tv_update_rename_key(tv_update update, const char *key, const char *new_key);

// Ties the update to the objects of its two releases, and declares that each object without a rule keeps its key.
// With that, an update can lead between two releases that have the same number.
tv_status tv_update_record_objects(tv_update update,
                                   tv_snapshot old_release,
                                   tv_snapshot new_release);

// Sets the bits that renumbering leaves alone. The default is Tiled's, 0xF0000000.
tv_status tv_update_set_flip_mask(tv_update update, uint32_t mask);

// Stores the old release's tiles as a delta from the new one's, so that loads can report conflicts. Call it
// after the last rule. The snapshots must be of the update's two releases.
tv_status tv_update_record_releases(tv_update update, tv_snapshot old_release, tv_snapshot new_release);

// Gives a world a copy of an update. A load follows the updates from the save's release to the baseline's.
// At most one may lead from each release, as told by its number and any recorded objects.
// Add them all before the first load.
tv_status tv_world_add_update(tv_world world, tv_update update);

// Reports the edits that loads have set aside, and the chunks of newer versions, which saves carry along.
tv_status tv_world_list_aside(tv_world world, tv_report *out);

// Discards for good what is set aside: all of it if floor is NULL, or else the edits to that floor, by its
// saved id, and to the entities of the cluster of that name. Edits that are in place stay as they are.
tv_status tv_world_discard_aside(tv_world world, const char *floor);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TILEVAULT_H */
