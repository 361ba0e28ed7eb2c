/* One scripted game that reaches every codec. It needs no C library, so that it builds for bare wasm32 too. */
#include "game.h"

enum { SIDE = 200, ENTITIES = 3000, CAPACITY = 6 << 20 };

#define OK(call) ((call) == TV_OK ? (void)0 : host_fail(__LINE__, tv_last_error()))

static uint8_t save[CAPACITY];
static uint32_t seed = 1;

static uint32_t below(uint32_t limit) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % limit;
}

/* Words of a small vocabulary, which zstd finds matches in. */
static const uint8_t *prose(size_t length) {
    static uint8_t text[5 << 20];
    for (size_t at = 0; at < length;) {
        uint32_t word = below(1 + below(400));
        for (uint32_t i = 0; i < 3 + word % 13 && at < length; i++) text[at++] = 'a' + (word + i * (word / 7)) % 26;
    }
    return text;
}

static const char *numbered(char prefix, uint32_t number) {
    static char name[6];
    name[0] = prefix;
    for (int place = 4; place > 0; place--, number /= 10) name[place] = (char)('0' + number % 10);
    return name;
}

static tv_layer layer_of(tv_world world, const char *id, int32_t z) {
    tv_floor floor;
    tv_layer layer;
    OK(tv_floor_find(world, id, &floor));
    OK(tv_layer_find(floor, z, &layer));
    return layer;
}

/* Runs, rising rows, repeats of the row above and flipped tiles, out of this many kinds. */
static void add_floor(tv_world world, const char *id, uint32_t side, uint32_t kinds) {
    static uint32_t tiles[2 * SIDE * 2 * SIDE];
    tv_floor floor;
    tv_layer layer;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t choice = i < side ? 0 : below(8);
        if (choice == 0) tiles[i] = below(kinds);
        if (choice == 0 && below(50) == 0) tiles[i] |= 0x80000000;
        if (choice > 0) tiles[i] = choice < 4 ? tiles[i - side] : tiles[i - 1] + (choice == 4);
    }
    OK(tv_floor_create(world, id, &floor));
    OK(tv_floor_set_active(floor, true));
    OK(tv_layer_create(floor, 0, side, side, &layer));
    OK(tv_layer_write(layer, 0, 0, side, side, tiles, 0));
    OK(tv_layer_create_sparse(floor, 1, 7, &layer));
}

static void edit_tiles(tv_world world) {
    tv_layer ground = layer_of(world, "field", 0), sparse = layer_of(world, "field", 1);
    /* Bands of tiles that take one, two and four bytes, and whole squares of one tile. */
    for (int i = 0; i < 12000; i++) {
        int32_t x = (int32_t)below(SIDE), y = (int32_t)below(SIDE);
        OK(tv_layer_set(ground, x, y, y < 64 ? below(9) : y < 128 ? below(3000) : below(200) << 24));
    }
    OK(tv_layer_fill(ground, 30, 30, 70, 50, 5));
    for (int i = 0; i < 300; i++) {
        int32_t x = (int32_t)below(4000) - 2000, y = (int32_t)below(4000) - 2000, far = i % 2 ? 1000000 : 1;
        OK(tv_layer_fill(sparse, x * far, y * far, 1 + i % 5, 1 + i % 3, below(40)));
    }
    OK(tv_layer_set(sparse, INT32_MIN, INT32_MAX, UINT32_MAX));
}

static void set_variables(tv_world world) {
    for (uint32_t i = 0; i < 1500; i++) {
        OK(tv_variable_set_int(world, numbered('i', i), ((int64_t)below(1000) - 500) * ((int64_t)1 << i % 50)));
        OK(tv_variable_add_float(world, numbered('f', i % 100), below(1000) / 7.0, NULL));
        OK(tv_variable_set_bool(world, numbered('b', i), below(2)));
    }
    OK(tv_variable_set_string(world, "hrdina", "žluťoučký 勇者"));
    OK(tv_variable_set_bytes(world, "notes", prose(3000), 3000));
}

static void spawn(tv_world world) {
    static tv_entity ids[ENTITIES];
    static struct { tv_entity target; int32_t x, y; } monsters[ENTITIES];
    static const uint32_t link = 0;
    static const tv_type_info monster_info = {.key = "monster", .size = sizeof *monsters, .links = &link, .link_count = 1};
    static const tv_type_info speech_info = {.key = "speech", .shape = TV_SHAPE_BYTES};
    tv_type monster, speech;
    tv_entity boss;
    OK(tv_type_register(world, &monster_info, &monster));
    OK(tv_type_register(world, &speech_info, &speech));
    OK(tv_tracking_set_limit(world, 4));
    OK(tv_entity_create_many(world, "field", ids, ENTITIES));
    OK(tv_entity_create_keyed(world, "field", "boss", &boss));
    for (int i = 0; i < ENTITIES; i++) {
        monsters[i].target = i % 3 ? ids[below(ENTITIES)] : boss;
        monsters[i].x = (int32_t)below(SIDE);
        monsters[i].y = i / 20;
    }
    OK(tv_column_write(monster, ids, ENTITIES, monsters, 0));
    OK(tv_tracking_advance(world));
    for (int i = 0; i < ENTITIES; i += 5) {
        OK(tv_component_set(speech, ids[i], prose(i % 90), i % 90));
        OK(tv_entity_destroy(world, ids[i + 1]));
        OK(tv_event_send(speech, prose(30), 30));
    }
}

/* Enough described components that they are compressed as a stream, with keys, moves and a dropped cluster. */
static void settle(tv_world world) {
    enum { SETTLERS = 280000, KEYED = 700 };
    static tv_entity ids[SETTLERS];
    static struct { double wealth; int32_t x; uint8_t mood, padding[3]; } settlers[SETTLERS];
    static const tv_type_info info = {.key = "settler", .size = sizeof *settlers};
    static const tv_field fields[] = {{.name = "wealth", .kind = TV_FIELD_F64},
                                      {.name = "x", .old_name = "column", .kind = TV_FIELD_I32, .offset = 8},
                                      {.name = "mood", .kind = TV_FIELD_U8, .offset = 12}};
    tv_type settler;
    OK(tv_type_register_described(world, &info, fields, 3, NULL, &settler));
    OK(tv_entity_create(world, "camp", ids));
    OK(tv_entity_destroy(world, ids[0]));
    OK(tv_cluster_drop(world, "camp"));
    OK(tv_tracking_set_limit(world, 0));
    OK(tv_entity_create_many(world, "field", ids + KEYED, SETTLERS - KEYED));
    for (uint32_t i = 0; i < KEYED; i++) OK(tv_entity_create_keyed(world, "field", numbered('k', i * 11 % KEYED), ids + i));
    for (int i = 0; i < SETTLERS; i++) {
        settlers[i].wealth = below(40) / 4.0;
        settlers[i].x = (int32_t)below(SIDE);
        settlers[i].mood = settlers[i].padding[1] = (uint8_t)below(5);
    }
    OK(tv_column_write(settler, ids, SETTLERS, settlers, 0));
    for (int i = 0; i < 2 * KEYED; i += 9) OK(tv_entity_set_cluster(world, ids[i], "věž"));
}

/* Hands the host the state's hash and a save at each level, once that save has loaded back to the same hash. */
static void record(const char *stage, tv_world world, tv_snapshot baseline) {
    static const char *const LEVELS[] = {"none", "low", "high"};
    uint64_t hash, loaded;
    OK(tv_world_get_hash(world, &hash));
    host_keep(stage, "hash", &hash, sizeof hash);
    for (uint32_t level = TV_LEVEL_NONE; level <= TV_LEVEL_HIGH; level++) {
        tv_world other;
        size_t length;
        OK(tv_world_save(world, level, NULL, save, sizeof save, &length));
        OK(tv_world_create(&other));
        if (baseline) OK(tv_world_set_baseline(other, baseline));
        OK(tv_world_load(other, save, length, NULL, NULL));
        OK(tv_world_get_hash(other, &loaded));
        if (loaded != hash) host_fail(__LINE__, stage);
        OK(tv_world_destroy(other));
        host_keep(stage, LEVELS[level], save, length);
    }
}

tv_world play(void) {
    tv_world world;
    tv_snapshot shipped;
    OK(tv_world_create(&world));
    add_floor(world, "field", SIDE, 5000);
    add_floor(world, "věž", 37, 20);
    record("maps", world, 0);

    OK(tv_snapshot_take(world, &shipped));
    OK(tv_world_set_baseline(world, shipped));
    edit_tiles(world);
    record("edits", world, shipped);

    add_floor(world, "generated", 2 * SIDE, 1 << 24);
    record("generated", world, shipped);

    OK(tv_world_reset(world));
    set_variables(world);
    spawn(world);
    /* The sizes lead to each of zstd's levels. */
    OK(tv_section_set(world, "small", 1, prose(2000), 2000));
    OK(tv_section_set(world, "large", 1, prose(200000), 200000));
    record("state", world, shipped);

    OK(tv_world_reset(world));
    settle(world);
    record("colony", world, shipped);

    OK(tv_world_reset(world));
    OK(tv_section_set(world, "huge", 1, prose(5 << 20), 5 << 20));
    record("huge", world, shipped);

    OK(tv_snapshot_destroy(shipped));
    return world;
}
