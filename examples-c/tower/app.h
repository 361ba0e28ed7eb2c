/* The game with its picture, its saves, its menu and its replay. */
#ifndef APP_H
#define APP_H

#include "replay.h"
#include "saves.h"

enum { SCREEN_WIDTH = 368, SCREEN_HEIGHT = 256 };

typedef struct {
    game game;
    board board;
    saves saves;
    bool in_menu;
    int chosen;
    slot_card cards[SLOTS];
    const char *maps;
    char replay_path[FILENAME_MAX];
    /* 0 if the file could not be made. */
    tv_recorder recorder;
    bool in_replay;
    viewer viewer;
    SDL_Surface *screen;
} app;

/* Goes on from the autosave, if there is one, and records to the folder's name with ".replay". */
void app_open(app *a, const char *maps, const char *folder);
void app_close(app *a);
void app_press(app *a, SDL_Keycode key);
/* Moves a running replay on by one frame. */
void app_advance(app *a);
/* The replay's game and picture while that is shown, and otherwise the player's. */
const game *app_shown_game(const app *a);
const board *app_shown_board(const app *a);

/* screen.c */
void app_draw(app *a);

/* script.c: a script's next line. It queues key presses, and SDL_QUIT at the end. */
void script_step(app *a, FILE *script);

#endif
