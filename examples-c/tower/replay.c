#include "replay.h"

void replay_record(tv_recorder recorder, game *g, const char *input) {
    tv_snapshot now;
    OK(tv_snapshot_take(g->world, &now));
    if (tv_recorder_add(recorder, now, input, strlen(input)) != TV_OK) {
        game_complain(g, "The turn could not be recorded.", tv_last_error());
    }
    OK(tv_snapshot_destroy(now));
}

bool viewer_open(viewer *v, const char *maps, const char *path) {
    tv_replay_info info = {.struct_size = sizeof info};
    *v = (viewer){0};
    game_open(&v->game, maps);
    if (tv_replay_load_file(v->game.world, path, NULL, &v->replay) != TV_OK) {
        game_close(&v->game);
        return false;
    }
    OK(tv_replay_get_info(v->replay, &info));
    v->last_step = (int)info.last_step;
    board_open(&v->board);
    viewer_seek(v, 0);
    return true;
}

void viewer_close(viewer *v) {
    board_close(&v->board);
    game_close(&v->game);
    OK(tv_replay_destroy(v->replay));
}

void viewer_seek(viewer *v, int step) {
    char input[NAME_SIZE];
    size_t length;
    v->step = SDL_clamp(step, 0, v->last_step);
    if (v->step != step) v->speed = 0;
    OK(tv_world_seek_replay(v->game.world, v->replay, (uint64_t)v->step));
    OK(tv_replay_get_data(v->replay, (uint64_t)v->step, input, sizeof input, &length));
    game_say(&v->game, "Step %d of %d: %.*s", v->step, v->last_step, (int)length, input);
    board_update(&v->board, &v->game);
}
