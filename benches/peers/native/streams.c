/* Prints a line each for tv_writer_put_u32, tv_reader_get_u32 and tv_cursor_next. It has the best seconds for an
 * unchecked call and for ours on one thread, and then the same for two threads that each have their own object. */
#include "timing.h"
#include "unchecked.h"

#include <pthread.h>
#include <stdatomic.h>

enum { WIDTH = 1024, CALLS = WIDTH * 256, ROUNDS = 100 };
enum { PUT, GET, NEXT, KINDS };

static uint32_t values[CALLS], written[2][CALLS], total;
static tv_layer layer;
static atomic_int unready;

typedef struct {
    int thread, kind, is_ours;
    double start, end;
} Job;

/* A macro, so that the loop holds no call but the one that is timed. */
#define TIME(statement)                                           \
    do {                                                          \
        for (unready--; unready > 0;) {}                          \
        job->start = now();                                       \
        for (uint32_t call = 0; call < CALLS; call++) statement;  \
        job->end = now();                                         \
    } while (0)

static void *work(void *argument) {
    Job *job = argument;
    unchecked_stream plain = {job->kind == PUT ? written[job->thread] : values, 0};
    tv_status failed = TV_OK;
    uint64_t handle;
    uint32_t sum = 0, value;
    int32_t x, y;
    if (!job->is_ours) {
        if (job->kind == PUT) TIME(unchecked_put(&plain, call));
        if (job->kind == GET) TIME(sum += unchecked_take(&plain));
        if (job->kind == NEXT) TIME((unchecked_next(&plain, &x, &y, &value), sum += value));
    } else if (job->kind == PUT) {
        check(tv_writer_create(&handle));
        TIME(failed |= tv_writer_put_u32(handle, call));
        check(tv_writer_destroy(handle));
    } else if (job->kind == GET) {
        check(tv_reader_create((const uint8_t *)values, sizeof values, &handle));
        TIME((failed |= tv_reader_get_u32(handle, &value), sum += value));
        check(tv_reader_destroy(handle));
    } else {
        check(tv_cursor_create(layer, &handle));
        TIME((failed |= tv_cursor_next(handle, &x, &y, &value), sum += value));
        check(tv_cursor_destroy(handle));
    }
    check(failed);
    if (job->kind != PUT && sum != total) exit(2);
    return NULL;
}

/* The seconds from the first start to the last end, for each call of all threads. */
static double run(int kind, int is_ours, int threads) {
    Job first = {0, kind, is_ours, 0, 0}, second = {1, kind, is_ours, 0, 0};
    pthread_t other;
    unready = threads;
    if (threads == 1) return work(&first), (first.end - first.start) / CALLS;
    if (pthread_create(&other, NULL, work, &second)) exit(3);
    work(&first);
    pthread_join(other, NULL);
    double start = first.start < second.start ? first.start : second.start;
    return ((first.end > second.end ? first.end : second.end) - start) / (2 * CALLS);
}

int main(void) {
    tv_world world;
    tv_floor floor;
    for (uint32_t cell = 0; cell < CALLS; cell++) total += values[cell] = cell + 1;
    check(tv_world_create(&world));
    check(tv_floor_create(world, "field", &floor));
    check(tv_layer_create(floor, 0, WIDTH, CALLS / WIDTH, &layer));
    check(tv_layer_write(layer, 0, 0, WIDTH, CALLS / WIDTH, values, 0));

    for (int kind = 0; kind < KINDS; kind++) {
        double best[4] = {1, 1, 1, 1};
        for (int turn = 0; turn < 4 * ROUNDS; turn++) {
            int way = turn % 4;
            double seconds = run(kind, way % 2, 1 + way / 2);
            if (seconds < best[way]) best[way] = seconds;
        }
        printf("%g %g %g %g\n", best[0], best[1], best[2], best[3]);
    }
    return tv_world_destroy(world);
}
