/* Prints the best seconds for a call on a world and on its snapshot's view. There is a line each for a cell, a
 * rectangle of 64 by 36, a component and a column of 10,000. */
#include "timing.h"

enum { SIDE = 256, ENTITIES = 10000, ROUNDS = 300, KINDS = 4 };

static const int CALLS[KINDS] = {20000, 100, ENTITIES, 5};
static uint32_t tiles[SIDE * SIDE], values[ENTITIES];
static tv_entity entities[ENTITIES];

/* Gives a sum of what it read. */
static uint32_t read_from(tv_world world, int kind, double *best) {
    tv_floor floor;
    tv_layer layer;
    tv_type health;
    check(tv_floor_find(world, "field", &floor));
    check(tv_layer_find(floor, 0, &layer));
    check(tv_type_find(world, "health", &health));
    uint32_t random = 1, sum = 0;
    tv_status failed = TV_OK;
    double start = now();
    for (int call = 0; call < CALLS[kind]; call++) {
        random = random * 1664525u + 1013904223u;
        int32_t x = (random >> 24) % SIDE, y = (random >> 16) % SIDE;
        if (kind == 0) failed |= tv_layer_get(layer, x, y, values);
        if (kind == 1) failed |= tv_layer_read(layer, x / 2, y / 2, 64, 36, values, 0);
        if (kind == 2) failed |= tv_component_get(health, entities[call], values, sizeof *values, NULL);
        if (kind == 3) failed |= tv_column_read(health, entities, ENTITIES, values, 0);
        sum += values[0];
    }
    keep_best(best, start);
    check(failed);
    return sum;
}

int main(void) {
    tv_world world, view;
    tv_floor floor;
    tv_layer layer;
    tv_type health;
    tv_snapshot snapshot;
    tv_type_info info = {.struct_size = sizeof info, .key = "health", .size = sizeof *values};
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) tiles[cell] = cell + 1;
    check(tv_world_create(&world));
    check(tv_floor_create(world, "field", &floor));
    check(tv_layer_create(floor, 0, SIDE, SIDE, &layer));
    check(tv_layer_write(layer, 0, 0, SIDE, SIDE, tiles, 0));
    check(tv_type_register(world, &info, &health));
    check(tv_entity_create_many(world, NULL, entities, ENTITIES));
    check(tv_column_write(health, entities, ENTITIES, tiles, 0));
    check(tv_snapshot_take(world, &snapshot));
    check(tv_snapshot_get_view(snapshot, &view));

    for (int kind = 0; kind < KINDS; kind++) {
        double best[2] = {1, 1};
        for (int round = 0; round < ROUNDS; round++) {
            if (read_from(world, kind, &best[0]) != read_from(view, kind, &best[1])) return 2;
        }
        printf("%g %g\n", best[0] / CALLS[kind], best[1] / CALLS[kind]);
    }
    return tv_snapshot_destroy(snapshot) | tv_world_destroy(world);
}
