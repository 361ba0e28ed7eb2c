#include "app.h"

void app_open(app *a, const char *maps, const char *folder) {
    *a = (app){.saves.folder = folder, .screen = new_surface(SCREEN_WIDTH, SCREEN_HEIGHT)};
    SDL_SetSurfaceBlendMode(a->screen, SDL_BLENDMODE_NONE);
    game_open(&a->game, maps);
    saves_load(&a->saves, &a->game, AUTOSAVE);
    board_open(&a->board);
    board_update(&a->board, &a->game);
}

void app_close(app *a) {
    saves_flush(&a->saves, &a->game, &a->board);
    saves_free_cards(a->cards);
    board_close(&a->board);
    game_close(&a->game);
    SDL_FreeSurface(a->screen);
}

static void show_menu(app *a) {
    saves_flush(&a->saves, &a->game, &a->board);
    saves_free_cards(a->cards);
    saves_read_cards(&a->saves, &a->game, a->cards);
    a->in_menu = true;
}

/* This and the next give whether the world changed. */
static bool press_in_game(app *a, SDL_Keycode key) {
    switch (key) {
    case SDLK_LEFT: return game_move(&a->game, -1, 0);
    case SDLK_RIGHT: return game_move(&a->game, 1, 0);
    case SDLK_UP: return game_move(&a->game, 0, -1);
    case SDLK_DOWN: return game_move(&a->game, 0, 1);
    case SDLK_z: return game_undo(&a->game);
    case SDLK_y: return game_redo(&a->game);
    case SDLK_ESCAPE:
        game_say(&a->game, "");
        a->chosen = AUTOSAVE;
        show_menu(a);
        return false;
    default: return false;
    }
}

static bool press_in_menu(app *a, SDL_Keycode key) {
    switch (key) {
    /* The slots lie two by two. */
    case SDLK_LEFT:
    case SDLK_RIGHT: a->chosen ^= 1; return false;
    case SDLK_UP:
    case SDLK_DOWN: a->chosen ^= 2; return false;
    case SDLK_s:
        saves_write(&a->saves, &a->game, &a->board, a->chosen);
        show_menu(a);
        return false;
    case SDLK_RETURN:
        a->in_menu = saves_load(&a->saves, &a->game, a->chosen) != TV_OK;
        return !a->in_menu;
    case SDLK_n:
        a->in_menu = false;
        saves_set_play_time(&a->saves, 0);
        return game_restart(&a->game);
    case SDLK_ESCAPE: a->in_menu = false; return false;
    default: return false;
    }
}

void app_press(app *a, SDL_Keycode key) {
    if (a->in_menu ? press_in_menu(a, key) : press_in_game(a, key)) a->saves.behind = true;
    board_update(&a->board, &a->game);
}
