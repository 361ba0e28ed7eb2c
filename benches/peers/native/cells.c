/* Prints the best seconds for a call of unchecked_get, tv_layer_get, unchecked_set and tv_layer_set,
 * at random cells of one layer in a world of 100 floors. */
#define _POSIX_C_SOURCE 200809L
#include "tilevault.h"
#include "unchecked.h"

#include <stdio.h>
#include <time.h>

enum { SIDE = 256, CALLS = 20000, ROUNDS = 500 };

static uint32_t tiles[SIDE * SIDE];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* A macro, so that the loop holds no call but the one that is timed. */
#define TIME(best, statement)                                              \
    do {                                                                   \
        uint32_t random = round;                                           \
        double start = now();                                              \
        for (int call = 0; call < CALLS; call++) {                         \
            random = random * 1664525u + 1013904223u;                      \
            int32_t x = (random >> 24) % SIDE, y = (random >> 16) % SIDE;  \
            statement;                                                     \
        }                                                                  \
        double seconds = (now() - start) / CALLS;                          \
        best = seconds < best ? seconds : best;                            \
    } while (0)

int main(void) {
    unchecked_layer plain = {SIDE, tiles};
    tv_world world = 0;
    tv_floor floor = 0;
    tv_layer layer = 0;
    tv_snapshot baseline = 0;
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) tiles[cell] = cell + 1;

    tv_status failed = tv_world_create(&world);
    for (int number = 0; number < 100; number++) {
        char id[16];
        snprintf(id, sizeof id, "%d", number);
        failed |= tv_floor_create(world, id, &floor);
        failed |= tv_layer_create(floor, 0, SIDE, SIDE, &layer);
        failed |= tv_layer_write(layer, 0, 0, SIDE, SIDE, tiles, 0);
    }
    failed |= tv_snapshot_take(world, &baseline);
    failed |= tv_world_set_baseline(world, baseline);

    double best[4] = {1, 1, 1, 1};
    uint32_t plain_sum = 0, sum = 0, tile = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        TIME(best[0], plain_sum += unchecked_get(&plain, x, y));
        TIME(best[1], (failed |= tv_layer_get(layer, x, y, &tile), sum += tile));
        TIME(best[2], unchecked_set(&plain, x, y, random));
        TIME(best[3], failed |= tv_layer_set(layer, x, y, random));
    }
    if (failed || sum != plain_sum) {
        fprintf(stderr, "the two layers differ: %s\n", tv_last_error());
        return 1;
    }
    printf("%g %g %g %g\n", best[0], best[1], best[2], best[3]);
    return tv_snapshot_destroy(baseline) | tv_world_destroy(world);
}
