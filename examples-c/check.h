/* What the examples share: stopping at the first thing that goes wrong. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilevault.h"

#define EXPECT(condition) expect((condition), #condition, __FILE__, __LINE__)
#define OK(call) expect((call) == TV_OK, #call, __FILE__, __LINE__)

static inline void expect(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s failed. Last error: %s\n", file, line, what, tv_last_error());
        exit(1);
    }
}

/* A save in memory. Pass keep_save and its address to tv_world_save_to, and free its bytes. */
typedef struct {
    uint8_t *bytes;
    size_t length;
} saved;

static inline tv_status keep_save(void *user, const uint8_t *bytes, size_t length) {
    saved *save = user;
    save->bytes = malloc(length);
    if (!save->bytes) return TV_ERROR_OUT_OF_MEMORY;
    memcpy(save->bytes, bytes, length);
    save->length = length;
    return TV_OK;
}

static inline tv_layer layer_of(tv_world world, const char *id, int32_t z) {
    tv_floor floor;
    tv_layer layer;
    OK(tv_floor_find(world, id, &floor));
    OK(tv_layer_find(floor, z, &layer));
    return layer;
}

static inline uint32_t tile_at(tv_layer layer, int32_t x, int32_t y) {
    uint32_t tile;
    OK(tv_layer_get(layer, x, y, &tile));
    return tile;
}

/* Makes the world as it is now its own baseline. */
static inline void ship(tv_world world) {
    tv_snapshot shipped;
    OK(tv_snapshot_take(world, &shipped));
    OK(tv_world_set_baseline(world, shipped));
    OK(tv_snapshot_destroy(shipped));
}

/* Prints and destroys a report, and gives how many of its notes have this code. */
static inline size_t read_report(tv_report report, uint32_t code) {
    size_t count, matching = 0;
    OK(tv_report_count(report, &count));
    for (size_t i = 0; i < count; i++) {
        tv_note note = {.struct_size = sizeof note};
        OK(tv_report_get(report, i, &note));
        printf("  note: %s\n", note.message);
        matching += note.code == code;
    }
    OK(tv_report_destroy(report));
    return matching;
}

#endif
