/* The game with its picture, its saves and its menu. */
#ifndef APP_H
#define APP_H

#include "saves.h"

enum { SCREEN_WIDTH = 368, SCREEN_HEIGHT = 256 };

typedef struct {
    game game;
    board board;
    saves saves;
    bool in_menu;
    int chosen;
    slot_card cards[SLOTS];
    SDL_Surface *screen;
} app;

/* Goes on from the autosave, if there is one. */
void app_open(app *a, const char *maps, const char *folder);
void app_close(app *a);
void app_press(app *a, SDL_Keycode key);

/* screen.c */
void app_draw(app *a);

/* script.c: a script's next line. It queues key presses, and SDL_QUIT at the end. */
void script_step(app *a, FILE *script);

#endif
