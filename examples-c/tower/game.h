/* The rules. All their state is in the world, so saves and undo need no code of their own. */
#ifndef GAME_H
#define GAME_H

#include "../check.h"

enum { MAP_CELLS = 13, TILE_PIXELS = 16, NAME_SIZE = 32, MESSAGE_SIZE = 160 };

/* The values in the maps, in the order of maps/tiles.png. */
enum tile {
    NOTHING, FLOOR, CARPET, WATER, WALL, TORCH, STAIRS_UP, STAIRS_DOWN, SIGN, GOLD_DOOR, BLUE_DOOR,
    GOLD_KEY, BLUE_KEY, POTION, COINS, SWORD, CROWN, SLIME, BAT, SKELETON, HERO, TILE_END
};

typedef struct {
    tv_world world;
    /* Where the hero is: the section "hero". */
    char floor[NAME_SIZE];
    int32_t x, y;
    /* Not saved. */
    char message[MESSAGE_SIZE];
} game;

/* Loads the packed maps, and starts no game yet. The world keeps a pointer to g. */
void game_open(game *g, const char *maps);
void game_close(game *g);

/* Each of these gives whether the world changed. */
bool game_restart(game *g);
bool game_move(game *g, int dx, int dy);
bool game_undo(game *g);
bool game_redo(game *g);

/* The layer "ground" or "things" of the hero's floor. */
tv_layer game_layer(const game *g, const char *name);
/* The variable "health", "gold", "gold keys", "blue keys", "swords" or "crowns". */
int game_count(const game *g, const char *name);
void game_say(game *g, const char *format, ...);
/* Tells the player what went wrong, and the terminal why. */
void game_complain(game *g, const char *what, const char *why);

#endif
