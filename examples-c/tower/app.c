#include "app.h"

enum { JUMP_STEPS = 10 };

static void record(app *a, const char *input) {
    if (a->recorder) replay_record(a->recorder, &a->game, input);
}

void app_open(app *a, const char *maps, const char *folder) {
    *a = (app){.saves.folder = folder, .maps = maps, .screen = new_surface(SCREEN_WIDTH, SCREEN_HEIGHT)};
    SDL_SetSurfaceBlendMode(a->screen, SDL_BLENDMODE_NONE);
    game_open(&a->game, maps);
    game_restart(&a->game);
    saves_load(&a->saves, &a->game, AUTOSAVE);
    board_open(&a->board);
    board_update(&a->board, &a->game);
    snprintf(a->replay_path, sizeof a->replay_path, "%s.replay", folder);
    if (tv_recorder_create_file(TV_LEVEL_LOW, NULL, a->replay_path, &a->recorder) != TV_OK) {
        game_complain(&a->game, "The game cannot be recorded.", tv_last_error());
    }
    record(a, "Start");
}

void app_close(app *a) {
    if (a->in_replay) viewer_close(&a->viewer);
    OK(tv_recorder_destroy(a->recorder));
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
    case SDLK_r:
        a->in_replay = viewer_open(&a->viewer, a->maps, a->replay_path);
        if (!a->in_replay) game_complain(&a->game, "The replay could not be opened.", tv_last_error());
        return false;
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

static void press_in_replay(app *a, SDL_Keycode key) {
    viewer *v = &a->viewer;
    const bool was_running = v->speed != 0;
    v->speed = 0;
    switch (key) {
    case SDLK_LEFT: viewer_seek(v, v->step - 1); break;
    case SDLK_RIGHT: viewer_seek(v, v->step + 1); break;
    case SDLK_DOWN: viewer_seek(v, v->step - JUMP_STEPS); break;
    case SDLK_UP: viewer_seek(v, v->step + JUMP_STEPS); break;
    case SDLK_HOME: viewer_seek(v, 0); break;
    case SDLK_END: viewer_seek(v, v->last_step); break;
    case SDLK_SPACE: v->speed = was_running ? 0 : 1; break;
    case SDLK_b: v->speed = was_running ? 0 : -1; break;
    case SDLK_ESCAPE:
        viewer_close(v);
        a->in_replay = false;
        break;
    default: break;
    }
}

void app_press(app *a, SDL_Keycode key) {
    if (a->in_replay) {
        press_in_replay(a, key);
    } else if (a->in_menu ? press_in_menu(a, key) : press_in_game(a, key)) {
        a->saves.behind = true;
        record(a, SDL_GetKeyName(key));
    }
    board_update(&a->board, &a->game);
}

void app_advance(app *a) {
    if (a->in_replay && a->viewer.speed) viewer_seek(&a->viewer, a->viewer.step + a->viewer.speed);
}

const game *app_shown_game(const app *a) { return a->in_replay ? &a->viewer.game : &a->game; }

const board *app_shown_board(const app *a) { return a->in_replay ? &a->viewer.board : &a->board; }
