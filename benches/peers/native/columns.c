/* Prints the best seconds to move the 12-byte components of 100,000 entities: by a plain loop in and out, and by
 * tv_column_write, tv_column_read and tv_column_write with tracking. Each write changes every value under a snapshot.
 * There is a line for ids in order and one for shuffled ids, first in a new world and then in a played one. */
#include "timing.h"

enum { COUNT = 100000, ROUNDS = 60, WAYS = 5 };

typedef struct {
    float x, y;
    int16_t hp;
    uint8_t mood;
} Body;

static Body values[COUNT], plain[COUNT], plain_read[COUNT], read_back[COUNT];
static uint32_t indexes[COUNT];
static tv_entity created[COUNT], ids[COUNT];

static uint32_t random_below(uint32_t bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

/* A played world has a described type with padding, and a third of its entities have died and been replaced. */
static tv_type populate(tv_world world, bool is_played) {
    const tv_field fields[] = {
        {.name = "position", .kind = TV_FIELD_F32, .offset = offsetof(Body, x), .count = 2},
        {.name = "hp", .kind = TV_FIELD_I16, .offset = offsetof(Body, hp)},
        {.name = "mood", .kind = TV_FIELD_U8, .offset = offsetof(Body, mood)},
    };
    tv_type_info info = {.struct_size = sizeof info, .key = "body", .size = sizeof(Body)};
    tv_type type;
    check(tv_type_register_described(world, &info, fields, is_played ? 3 : 0, NULL, &type));
    check(tv_entity_create_many(world, NULL, created, COUNT));
    for (int death = 0; is_played && death < COUNT / 3; death++) {
        tv_entity *victim = &created[random_below(COUNT)];
        check(tv_entity_destroy(world, *victim));
        check(tv_entity_create(world, NULL, victim));
    }
    return type;
}

static double timed_write(tv_world world, tv_type type) {
    tv_snapshot snapshot;
    for (int i = 0; i < COUNT; i++) values[i].x += 0.25f;
    check(tv_tracking_advance(world));
    check(tv_snapshot_take(world, &snapshot));
    double start = now();
    check(tv_column_write(type, ids, COUNT, values, 0));
    double seconds = now() - start;
    check(tv_snapshot_destroy(snapshot));
    return seconds;
}

static void measure(bool is_played, bool is_shuffled) {
    tv_world world;
    check(tv_world_create(&world));
    tv_type type = populate(world, is_played);
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t other = is_shuffled ? random_below(i + 1) : i;
        indexes[i] = indexes[other];
        indexes[other] = i;
        values[i].x = (float)random_below(40000) / 16;
        values[i].y = (float)random_below(40000) / 16;
        values[i].hp = (int16_t)random_below(100);
    }
    for (int i = 0; i < COUNT; i++) ids[i] = created[indexes[i]];

    double best[WAYS] = {1, 1, 1, 1, 1};
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t ticks = 0; ticks < 2; ticks++) {
            check(tv_tracking_set_limit(world, ticks));
            double seconds = timed_write(world, type), *its_best = &best[ticks ? 4 : 2];
            if (seconds < *its_best) *its_best = seconds;
        }
        /* Each runs twice, so that it finds warm caches. */
        for (int again = 0; again < 2; again++) {
            double start = now();
            for (int i = 0; i < COUNT; i++) plain[indexes[i]] = values[i];
            keep_best(&best[0], start);
        }
        for (int again = 0; again < 2; again++) {
            double start = now();
            for (int i = 0; i < COUNT; i++) plain_read[i] = plain[indexes[i]];
            keep_best(&best[1], start);
        }
        for (int again = 0; again < 2; again++) {
            double start = now();
            check(tv_column_read(type, ids, COUNT, read_back, 0));
            keep_best(&best[3], start);
        }
        for (int i = 0; i < COUNT; i++) {
            if (read_back[i].x != plain_read[i].x || read_back[i].hp != plain_read[i].hp) exit(2);
        }
    }
    for (int way = 0; way < WAYS; way++) printf("%g ", best[way]);
    printf("\n");
    check(tv_world_destroy(world));
}

int main(void) {
    for (int kind = 0; kind < 4; kind++) measure(kind / 2, kind % 2);
    return 0;
}
