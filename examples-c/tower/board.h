/* The picture of the hero's floor, kept up to date from the change list. */
#ifndef BOARD_H
#define BOARD_H

#include "art.h"

enum { BOARD_PIXELS = MAP_CELLS * TILE_PIXELS };

typedef struct {
    SDL_Surface *tiles, *picture;
    /* The state and the floor that the picture shows. */
    tv_snapshot shown;
    char floor[NAME_SIZE];
    /* How many cells the last update painted. */
    int painted;
} board;

void board_open(board *b);
void board_close(board *b);
/* Catches up with the world, whether a move, an undo, a load or a new game changed it. */
void board_update(board *b, const game *g);
/* Draws the floor, with the hero on it. */
void board_draw(const board *b, const game *g, SDL_Surface *on, int x, int y);

#endif
