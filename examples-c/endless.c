/* A generated world: walk, dig, loot and evict, autosave to a store, and restart with a new generator. */
#include "check.h"

enum { AIR, ROCK, GRASS, SAND, ROAD };
enum { SIDE = 32, REGIONS = 200, REGIONS_PER_AUTOSAVE = 50, HOME = 3 };
enum { CAVES, SURFACE };

typedef struct {
    tv_world world;
    tv_store store;
    tv_type gold;
    int generator; /* Version 2 has rock for air and sand for grass, and richer chests. */
} game;

static game start(int generator) {
    tv_type_info gold = {.struct_size = sizeof gold, .key = "gold", .size = sizeof(uint32_t)};
    game g = {.generator = generator};
    OK(tv_world_create(&g.world));
    OK(tv_type_register(g.world, &gold, &g.gold));
    OK(tv_store_open("endless.db", NULL, &g.store));
    return g;
}

static void quit(game g) {
    OK(tv_world_destroy(g.world));
    OK(tv_store_close(g.store));
}

/* It writes only what changed. The edits in the regions that the player has left then leave memory. */
static void autosave(game g) {
    OK(tv_world_save_store(g.world, TV_LEVEL_HIGH, NULL, g.store, "autosave"));
}

/* The regions lie in a row. Each is a cluster, and a key names a thing's region and its kind. */
typedef struct {
    char text[32];
} name;

static name name_of(int region, const char *thing) {
    name made;
    snprintf(made.text, sizeof made.text, "%d/%s", region, thing);
    return made;
}

static void supply_thing(game g, int region, const char *thing, uint32_t gold) {
    tv_entity entity;
    OK(tv_entity_supply(g.world, name_of(region, "").text, name_of(region, thing).text, &entity));
    OK(tv_component_supply(g.gold, entity, &gold, sizeof gold));
}

/* The generator knows nothing of what the player did. */
static void enter(game g, int region) {
    uint32_t caves[SIDE * SIDE], surface[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        caves[i] = g.generator == 1 && (i + region) % 3 == 0 ? AIR : ROCK;
        surface[i] = g.generator == 1 ? GRASS : SAND;
    }
    OK(tv_layer_supply(layer_of(g.world, "land", CAVES), region * SIDE, 0, SIDE, SIDE, caves, 0));
    OK(tv_layer_supply(layer_of(g.world, "land", SURFACE), region * SIDE, 0, SIDE, SIDE, surface, 0));
    supply_thing(g, region, "chest", 100 * g.generator);
    supply_thing(g, region, "troll", 5);
    supply_thing(g, region, "mule", 0);
}

static void leave(game g, int region) {
    OK(tv_layer_evict(layer_of(g.world, "land", CAVES), region * SIDE, 0, SIDE, SIDE));
    OK(tv_layer_evict(layer_of(g.world, "land", SURFACE), region * SIDE, 0, SIDE, SIDE));
    OK(tv_cluster_evict(g.world, name_of(region, "").text));
}

static tv_entity find(game g, int region, const char *thing) {
    tv_entity entity;
    OK(tv_entity_find(g.world, name_of(region, thing).text, &entity));
    return entity;
}

static uint32_t gold_in_chest(game g, int region) {
    uint32_t gold;
    OK(tv_component_get(g.gold, find(g, region, "chest"), &gold, sizeof gold, NULL));
    return gold;
}

static size_t things_in(game g, const char *cluster) {
    tv_entity things[8];
    size_t count;
    OK(tv_entity_list(g.world, cluster, TV_ENTITY_LOADED, things, 8, &count));
    return count;
}

static uint64_t hash_of(game g) {
    uint64_t hash;
    OK(tv_world_get_hash(g.world, &hash));
    return hash;
}

static void play(void) {
    const uint32_t nothing = 0;
    game g = start(1);
    tv_floor land;
    tv_layer caves, surface;
    OK(tv_floor_create(g.world, "land", &land));
    OK(tv_layer_create_generated(land, CAVES, TV_KEEP_SQUARES, &caves));
    OK(tv_layer_create_generated(land, SURFACE, TV_KEEP_EDITS, &surface));

    enter(g, HOME);
    OK(tv_layer_fill(caves, HOME * SIDE + 2, 2, 10, 10, AIR));
    OK(tv_layer_fill(surface, HOME * SIDE, 20, 8, 1, ROAD));
    OK(tv_component_set(g.gold, find(g, HOME, "chest"), &nothing, sizeof nothing));
    OK(tv_entity_destroy(g.world, find(g, HOME, "troll")));
    OK(tv_entity_set_cluster(g.world, find(g, HOME, "mule"), "party"));
    uint64_t after_edits = hash_of(g);
    leave(g, HOME);
    enter(g, HOME + 1);
    leave(g, HOME + 1);
    EXPECT(hash_of(g) == after_edits); /* Exploring is no edit. */
    autosave(g);
    OK(tv_store_copy(g.store, "autosave", "before the road")); /* A backup copies no page. */

    for (int region = HOME + 1; region <= HOME + REGIONS; region++) {
        enter(g, region);
        OK(tv_layer_fill(surface, region * SIDE, 20, SIDE, 1, ROAD));
        leave(g, region);
        if ((region - HOME) % REGIONS_PER_AUTOSAVE == 0) autosave(g);
    }

    /* Delete the pages that only the earlier autosaves had. A game would do one step a frame. */
    for (bool is_done = false; !is_done;) OK(tv_store_reclaim(g.store, 64, &is_done));
    quit(g);
}

/* Counts the edits on the surface of a region that were made on other terrain. */
static int edits_on_new_terrain(game g, int region) {
    tv_cursor cursor;
    int32_t x, y;
    uint32_t tile;
    int count = 0;
    OK(tv_layer_check_terrain(layer_of(g.world, "land", SURFACE), region * SIDE, 0, SIDE, SIDE, &cursor));
    while (tv_cursor_next(cursor, &x, &y, &tile) == TV_OK) count++;
    OK(tv_cursor_destroy(cursor));
    return count;
}

int main(void) {
    const int32_t left = HOME * SIDE;
    uint32_t tile;
    play();
    game g = start(2);
    OK(tv_world_load_store(g.world, g.store, "autosave", NULL, NULL)); /* It reads no region yet. */
    tv_layer caves = layer_of(g.world, "land", CAVES), surface = layer_of(g.world, "land", SURFACE);
    EXPECT(tv_layer_get(surface, left, 0, &tile) == TV_ERROR_UNLOADED);
    enter(g, HOME);
    enter(g, HOME + 1);

    /* A third of the room was air before the player dug. Its square was kept whole, so no rock grows there. */
    for (int i = 0; i < 100; i++) EXPECT(tile_at(caves, left + 2 + i % 10, 2 + i / 10) == AIR);
    for (int x = 16; x < SIDE; x++) EXPECT(tile_at(caves, left + x, 2) == ROCK);

    /* The surface follows the new generator, and the game can learn that the road was not built on sand. */
    EXPECT(tile_at(surface, left, 20) == ROAD && tile_at(surface, left, 21) == SAND);
    EXPECT(edits_on_new_terrain(g, HOME) == 8);
    OK(tv_layer_accept_terrain(surface, left, 0, SIDE, SIDE));
    EXPECT(edits_on_new_terrain(g, HOME) == 0);

    /* The chest stays looted, the troll stays dead, and there is only one mule. */
    EXPECT(gold_in_chest(g, HOME) == 0 && gold_in_chest(g, HOME + 1) == 200);
    EXPECT(things_in(g, name_of(HOME, "").text) == 1 && things_in(g, "party") == 1);
    EXPECT(things_in(g, name_of(HOME + 1, "").text) == 3);

    /* The far end of the road comes out of the store when the player gets there. The backup does not have it. */
    enter(g, HOME + REGIONS);
    EXPECT(tile_at(surface, (HOME + REGIONS) * SIDE, 20) == ROAD);
    OK(tv_world_load_store(g.world, g.store, "before the road", NULL, NULL));
    enter(g, HOME + REGIONS);
    EXPECT(tile_at(surface, (HOME + REGIONS) * SIDE, 20) == SAND);

    puts("the room, the road, the loot and the mule outlasted the new generator");
    quit(g);
    return 0;
}
