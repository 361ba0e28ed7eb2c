/* A small tower game. game.c, board.c, saves.c and replay.c show tilevault at work; the rest is SDL. */
#include <errno.h>

#include "app.h"

enum { ZOOM = 3, IDLE_MS = 100 };

/* Handles the events that have come, after a wait for the first. Gives false to quit. */
static bool handle_events(app *a, int wait_ms) {
    SDL_Event event;
    for (; SDL_WaitEventTimeout(&event, wait_ms); wait_ms = 0) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN) app_press(a, event.key.keysym.sym);
    }
    return true;
}

static void play(app *a, FILE *script) {
    SDL_Window *window = SDL_CreateWindow("Tower", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          SCREEN_WIDTH * ZOOM, SCREEN_HEIGHT * ZOOM, 0);
    SDL_OK(window);
    do {
        SDL_Surface *shown = SDL_GetWindowSurface(window);
        saves_poll(&a->saves, &a->game, &a->board);
        app_advance(a);
        app_draw(a);
        SDL_OK(shown && SDL_BlitScaled(a->screen, NULL, shown, NULL) == 0 && SDL_UpdateWindowSurface(window) == 0);
        if (script) script_step(a, script);
    } while (handle_events(a, script ? 0 : IDLE_MS));
    SDL_DestroyWindow(window);
}

int main(int argc, char **argv) {
    FILE *script = NULL;
    app a;
    if (argc != 3 && argc != 4) {
        fprintf(stderr, "usage: tower MAPS.tv SAVE_FOLDER [SCRIPT]\n");
        return 2;
    }
    if (argc == 4 && !(script = fopen(argv[3], "r"))) {
        fprintf(stderr, "%s: %s\n", argv[3], strerror(errno));
        return 1;
    }
    SDL_OK(SDL_Init(SDL_INIT_VIDEO) == 0);
    app_open(&a, argv[1], argv[2]);
    play(&a, script);
    app_close(&a);
    SDL_Quit();
    if (script) fclose(script);
    return 0;
}
