/* Prints the best seconds for a call of unchecked_get, tv_layer_get, unchecked_set and tv_layer_set, at random cells
 * in a world of 100 floors. There is a line for one layer, for two in turn, and for each kind of call in between. */
#include "timing.h"
#include "unchecked.h"

enum { SIDE = 256, CALLS = 20000, ROUNDS = 300 };

static uint32_t tiles[2][SIDE * SIDE];

/* A macro, so that the loop holds no call but those that are timed. */
#define TIME(best, statement)                                              \
    do {                                                                   \
        uint32_t random = round;                                           \
        double start = now();                                              \
        for (int call = 0; call < CALLS; call++) {                         \
            random = random * 1664525u + 1013904223u;                      \
            int32_t x = (random >> 24) % SIDE, y = (random >> 16) % SIDE;  \
            (void)x, (void)y;                                              \
            statement;                                                     \
        }                                                                  \
        keep_best(&best, start);                                           \
    } while (0)

/* The unchecked calls are timed alone. Ours are charged all that they add to the time of the other call. */
#define MEASURE(which, other)                                                                                   \
    do {                                                                                                        \
        double best[4] = {1, 1, 1, 1}, others = 1;                                                              \
        uint32_t plain_sum = 0, sum = 0, tile = 0;                                                              \
        tv_status failed = TV_OK;                                                                               \
        for (uint32_t round = 0; round < ROUNDS; round++) {                                                     \
            TIME(others, failed |= other);                                                                      \
            TIME(best[0], plain_sum += unchecked_get(&plain[which], x, y));                                     \
            TIME(best[1], (failed |= other, failed |= tv_layer_get(layers[which], x, y, &tile), sum += tile));  \
            TIME(best[2], unchecked_set(&plain[which], x, y, random));                                          \
            TIME(best[3], (failed |= other, failed |= tv_layer_set(layers[which], x, y, random)));              \
        }                                                                                                       \
        check(failed);                                                                                          \
        if (sum != plain_sum) exit(2);                                                                          \
        best[1] -= others, best[3] -= others;                                                                   \
        for (int way = 0; way < 4; way++) printf("%g ", best[way] / CALLS);                                     \
        printf("\n");                                                                                           \
    } while (0)

int main(void) {
    unchecked_layer plain[2] = {{SIDE, tiles[0]}, {SIDE, tiles[1]}};
    tv_world world;
    tv_floor floor;
    tv_layer layers[2], found;
    tv_snapshot baseline;
    tv_entity entity;
    tv_type health;
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) tiles[0][cell] = tiles[1][cell] = cell + 1;

    check(tv_world_create(&world));
    for (int number = 0; number < 100; number++) {
        char id[16];
        snprintf(id, sizeof id, "%d", number);
        check(tv_floor_create(world, id, &floor));
        check(tv_layer_create(floor, 0, SIDE, SIDE, &layers[number % 2]));
        check(tv_layer_write(layers[number % 2], 0, 0, SIDE, SIDE, tiles[0], 0));
    }
    uint32_t value = 0;
    tv_type_info info = {.struct_size = sizeof info, .key = "health", .size = sizeof value};
    check(tv_type_register(world, &info, &health));
    check(tv_entity_create(world, NULL, &entity));
    check(tv_component_set(health, entity, &value, sizeof value));
    check(tv_snapshot_take(world, &baseline));
    check(tv_world_set_baseline(world, baseline));

    MEASURE(0, TV_OK);
    MEASURE(call & 1, TV_OK);
    MEASURE(0, tv_component_get(health, entity, &value, sizeof value, NULL));
    MEASURE(0, tv_entity_set_enabled(world, entity, call & 1));
    MEASURE(0, tv_layer_find(floor, 0, &found));
    return tv_snapshot_destroy(baseline) | tv_world_destroy(world);
}
