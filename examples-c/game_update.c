/* A save meets an update that repaints the village, extends the forest on the left, and drops the cave. */
#include "check.h"

enum { GRASS = 1, FLOWERS = 2, HOUSE = 7, STUMP = 8, TORCH = 9 };

static void add_map(tv_world world, const char *id, uint32_t width, uint32_t tile) {
    tv_floor floor;
    tv_layer layer;
    OK(tv_floor_create(world, id, &floor));
    OK(tv_layer_create(floor, 0, width, 8, &layer));
    OK(tv_layer_fill(layer, 0, 0, width, 8, tile));
}

static tv_world release(int version, uint64_t *number) {
    tv_world world;
    OK(tv_world_create(&world));
    add_map(world, "village", 8, version == 1 ? GRASS : FLOWERS);
    add_map(world, "forest", version == 1 ? 8 : 11, GRASS);
    if (version == 1) add_map(world, "cave", 8, GRASS);
    ship(world);
    OK(tv_world_get_release(world, number));
    return world;
}

/* Saves one world and loads that into the other. Gives how many things were set aside. */
static size_t carry(const char *story, tv_world from, tv_world to) {
    uint8_t save[1024];
    size_t length;
    tv_report report;
    puts(story);
    OK(tv_world_save(from, TV_LEVEL_HIGH, NULL, save, sizeof save, &length));
    OK(tv_world_load(to, save, length, NULL, &report));
    return read_report(report, TV_NOTE_SET_ASIDE);
}

int main(void) {
    uint64_t old_release, new_release;
    tv_world v1 = release(1, &old_release), v2 = release(2, &new_release);
    tv_update update;
    OK(tv_layer_set(layer_of(v1, "village", 0), 3, 3, HOUSE));
    OK(tv_layer_set(layer_of(v1, "forest", 0), 1, 1, STUMP));
    OK(tv_layer_set(layer_of(v1, "cave", 0), 5, 5, TORCH));

    EXPECT(carry("The update arrives. The house stays, among the new flowers.", v1, v2) == 2);
    EXPECT(tile_at(layer_of(v2, "village", 0), 3, 3) == HOUSE);
    EXPECT(tile_at(layer_of(v2, "village", 0), 4, 3) == FLOWERS);

    OK(tv_world_reset(v1));
    EXPECT(carry("It is rolled back. The stump and the torch were never lost.", v2, v1) == 0);
    EXPECT(tile_at(layer_of(v1, "forest", 0), 1, 1) == STUMP);
    EXPECT(tile_at(layer_of(v1, "cave", 0), 5, 5) == TORCH);

    OK(tv_update_create(old_release, new_release, &update));
    OK(tv_update_shift(update, "forest", NULL, 3, 0));
    OK(tv_world_add_update(v2, update));
    EXPECT(carry("It comes again, with a rule that says how the forest grew.", v1, v2) == 1);
    EXPECT(tile_at(layer_of(v2, "forest", 0), 4, 1) == STUMP);

    OK(tv_update_destroy(update));
    OK(tv_world_destroy(v1));
    OK(tv_world_destroy(v2));
    return 0;
}
