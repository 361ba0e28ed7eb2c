#include "game.h"

#include <stdarg.h>

enum { START_HEALTH = 20, SWORD_BONUS = 3, UNDO_STEPS = 999, MAX_OBJECTS = 64 };

static const char START[] = "gatehouse#1";

/* What walking into a thing takes from one variable and gives to another. */
typedef struct {
    const char *takes;
    int cost;
    const char *gives;
    int gain;
    const char *done, *refused;
} trade;

static const trade TRADES[TILE_END] = {
    [GOLD_DOOR] = {"gold keys", 1, NULL, 0, "The gold door opens.", "It needs a gold key."},
    [BLUE_DOOR] = {"blue keys", 1, NULL, 0, "The blue door opens.", "It needs a blue key."},
    [GOLD_KEY] = {NULL, 0, "gold keys", 1, "A gold key.", NULL},
    [BLUE_KEY] = {NULL, 0, "blue keys", 1, "A blue key.", NULL},
    [POTION] = {NULL, 0, "health", 8, "The potion heals you.", NULL},
    [COINS] = {NULL, 0, "gold", 10, "Ten gold.", NULL},
    [SWORD] = {NULL, 0, "swords", 1, "A better sword! Fights hurt less.", NULL},
    [CROWN] = {NULL, 0, "crowns", 1, "The crown is yours. You win!", NULL},
    [SLIME] = {"health", 4, "gold", 1, "You squash the slime.", "You are too weak for a slime."},
    [BAT] = {"health", 7, "gold", 3, "You swat the bat.", "You are too weak for a bat."},
    [SKELETON] = {"health", 14, "gold", 8, "The skeleton falls apart.", "You are too weak for a skeleton."},
};

void game_say(game *g, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(g->message, sizeof g->message, format, arguments);
    va_end(arguments);
}

void game_complain(game *g, const char *what, const char *why) {
    game_say(g, "%s", what);
    fprintf(stderr, "%s %s\n", what, why);
}

tv_layer game_layer(const game *g, const char *name) {
    tv_floor floor;
    tv_layer layer;
    OK(tv_floor_find(g->world, g->floor, &floor));
    OK(tv_layer_find_named(floor, name, &layer));
    return layer;
}

int game_count(const game *g, const char *name) {
    int64_t count = 0; /* stays so if the variable was never set */
    tv_variable_get_int(g->world, name, &count);
    return (int)count;
}

static tv_status save_hero(void *user, tv_writer out, uint32_t level) {
    const game *g = user;
    (void)level;
    tv_writer_put_string(out, g->floor);
    tv_writer_put_i32(out, g->x);
    return tv_writer_put_i32(out, g->y);
}

static tv_status load_hero(void *user, tv_reader in, uint32_t version) {
    game *g = user;
    tv_floor floor;
    tv_status status = tv_reader_get_string(in, g->floor, sizeof g->floor, NULL);
    (void)version;
    if (status == TV_OK) status = tv_reader_get_i32(in, &g->x);
    if (status == TV_OK) status = tv_reader_get_i32(in, &g->y);
    /* Refuses a save whose floor the maps no longer have. In the baseline the hero is nowhere yet. */
    if (status == TV_OK && g->floor[0]) status = tv_floor_find(g->world, g->floor, &floor);
    return status;
}

void game_open(game *g, const char *maps) {
    tv_section_info hero = {
        .struct_size = sizeof hero, .id = "hero", .version = 1, .save = save_hero, .load = load_hero, .user = g};
    *g = (game){0};
    OK(tv_world_create(&g->world));
    OK(tv_section_register(g->world, &hero));
    OK(tv_world_load_baseline_file(g->world, maps));
    OK(tv_history_set_limit(g->world, UNDO_STEPS));
}

void game_close(game *g) { OK(tv_world_destroy(g->world)); }

static void find_cell(const game *g, tv_entity object, int32_t *x, int32_t *y) {
    tv_object place = {.struct_size = sizeof place};
    OK(tv_object_get(g->world, object, &place));
    *x = (int32_t)place.x / TILE_PIXELS;
    *y = (int32_t)place.y / TILE_PIXELS;
}

static void put_hero_on(game *g, const char *key) {
    tv_entity object;
    OK(tv_entity_find(g->world, key, &object));
    OK(tv_entity_get_cluster(g->world, object, g->floor, sizeof g->floor, NULL));
    find_cell(g, object, &g->x, &g->y);
}

/* Reads a property of the map's object on a cell, if there is such an object. */
static bool read_property(const game *g, int32_t x, int32_t y, const char *name, char text[MESSAGE_SIZE]) {
    tv_entity objects[MAX_OBJECTS];
    size_t count;
    OK(tv_entity_list(g->world, g->floor, TV_ENTITY_LOADED, objects, MAX_OBJECTS, &count));
    for (size_t i = 0; i < count; i++) {
        int32_t object_x, object_y;
        find_cell(g, objects[i], &object_x, &object_y);
        if (object_x != x || object_y != y) continue;
        if (tv_property_get_string(g->world, objects[i], name, text, MESSAGE_SIZE, NULL) == TV_OK) return true;
    }
    return false;
}

bool game_restart(game *g) {
    OK(tv_world_reset(g->world));
    OK(tv_variable_set_int(g->world, "health", START_HEALTH));
    put_hero_on(g, START);
    game_say(g, "Climb the tower and take the crown.");
    return true;
}

bool game_move(game *g, int dx, int dy) {
    const int32_t x = g->x + dx, y = g->y + dy;
    const tv_layer things = game_layer(g, "things");
    char text[MESSAGE_SIZE];
    uint32_t ground = WALL; /* stays so outside the map */
    tv_layer_get(game_layer(g, "ground"), x, y, &ground);
    if (ground == WALL || ground == WATER) return false;
    if (read_property(g, x, y, "text", text)) {
        game_say(g, "%s", text);
        return false;
    }

    const uint32_t thing = tile_at(things, x, y);
    const trade *deal = &TRADES[thing < TILE_END ? thing : NOTHING];
    const bool fight = thing >= SLIME && thing <= SKELETON;
    const int cost = deal->cost - (fight && game_count(g, "swords") ? SWORD_BONUS : 0);
    /* A fight must leave the hero alive. */
    if (deal->takes && game_count(g, deal->takes) < cost + fight) {
        game_say(g, "%s", deal->refused);
        return false;
    }

    OK(tv_history_checkpoint(g->world));
    if (deal->takes) OK(tv_variable_add_int(g->world, deal->takes, -cost, NULL));
    if (deal->gives) OK(tv_variable_add_int(g->world, deal->gives, deal->gain, NULL));
    OK(tv_layer_set(things, x, y, NOTHING));
    game_say(g, "%s", deal->done ? deal->done : "");
    g->x = x, g->y = y;
    if (read_property(g, x, y, "to", text)) put_hero_on(g, text);
    return true;
}

static bool travel(game *g, tv_status status, const char *done) {
    EXPECT(status == TV_OK || status == TV_ERROR_END);
    game_say(g, "%s", status == TV_OK ? done : "No more steps that way.");
    return status == TV_OK;
}

bool game_undo(game *g) { return travel(g, tv_history_undo(g->world), "Undone."); }

bool game_redo(game *g) { return travel(g, tv_history_redo(g->world), "Redone."); }
