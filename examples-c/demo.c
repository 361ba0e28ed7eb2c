/* A small tower: ship it, play a little, save at each level, and load it back. */
#include "check.h"

enum { FLOORS = 20, WIDTH = 21, HEIGHT = 7 };

static const char ROOM[HEIGHT][WIDTH + 1] = {
    "#####################",
    "#@..k...#...$...#..>#",
    "#.###.#.#.#####.#.###",
    "#.#$#.#.D.#m..#.D...#",
    "#.#.#.#.###.#.#.###.#",
    "#...m.#..k..#...m..$#",
    "#####################",
};

static tv_world new_game(void) {
    tv_world world;
    OK(tv_world_create(&world));
    for (int number = 1; number <= FLOORS; number++) {
        char id[16];
        tv_floor floor;
        tv_layer layer;
        snprintf(id, sizeof id, "floor %d", number);
        OK(tv_floor_create(world, id, &floor));
        OK(tv_floor_set_active(floor, number <= 3));
        OK(tv_layer_create(floor, 0, WIDTH, HEIGHT, &layer));
        OK(tv_layer_write_u8(layer, 0, 0, WIDTH, HEIGHT, (const uint8_t *)ROOM, WIDTH + 1));
    }
    ship(world);
    return world;
}

static void show(const char *title, tv_world world) {
    char rows[HEIGHT][WIDTH + 1] = {{0}};
    OK(tv_layer_read_u8(layer_of(world, "floor 1", 0), 0, 0, WIDTH, HEIGHT, (uint8_t *)rows, WIDTH + 1));
    printf("%s\n", title);
    for (int y = 0; y < HEIGHT; y++) printf("  %s\n", rows[y]);
}

/* Walks the hero from (1, 1), who clears each cell on the way. */
static void play(tv_layer layer, const char *moves) {
    int32_t x = 1, y = 1;
    for (; *moves; moves++) {
        OK(tv_layer_set(layer, x, y, '.'));
        x += (*moves == 'r') - (*moves == 'l');
        y += (*moves == 'd') - (*moves == 'u');
        EXPECT(tile_at(layer, x, y) != '#');
        OK(tv_layer_set(layer, x, y, '@'));
    }
}

int main(void) {
    static const char *const LEVELS[] = {"NONE", "LOW", "HIGH"};
    static uint8_t buffer[4096];
    tv_world world = new_game(), later = new_game();
    uint64_t played, loaded;

    show("Floor 1 as shipped:", world);
    play(layer_of(world, "floor 1", 0), "rrrrrrddrruurrrr");
    OK(tv_world_get_hash(world, &played));

    printf("\nraw tiles %6d bytes\n", FLOORS * WIDTH * HEIGHT * 4);
    for (uint32_t level = TV_LEVEL_NONE; level <= TV_LEVEL_HIGH; level++) {
        size_t length;
        OK(tv_world_save(world, level, NULL, buffer, sizeof buffer, &length));
        printf("%-9s %6zu bytes\n", LEVELS[level], length);

        OK(tv_world_reset(later));
        OK(tv_world_load(later, buffer, length, NULL, NULL));
        OK(tv_world_get_hash(later, &loaded));
        EXPECT(loaded == played);
    }
    show("\nFloor 1 in a new world, after a load:", later);

    OK(tv_world_destroy(world));
    OK(tv_world_destroy(later));
    return 0;
}
