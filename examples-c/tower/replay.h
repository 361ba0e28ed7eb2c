/* Recording the game, and watching the recording. */
#ifndef REPLAY_H
#define REPLAY_H

#include "board.h"

/* It has a world and a picture of its own, so the game goes on afterwards from where it was. */
typedef struct {
    tv_replay replay;
    game game;
    board board;
    int step, last_step;
    /* Each frame adds this to the step. */
    int speed;
} viewer;

/* Adds a step for the world as it is, with the name of the key that led there. */
void replay_record(tv_recorder recorder, game *g, const char *input);

/* Shows the first step, or gives false if the file cannot be played. */
bool viewer_open(viewer *v, const char *maps, const char *path);
void viewer_close(viewer *v);
/* Shows this step, or the nearest that there is. It runs none of the rules. */
void viewer_seek(viewer *v, int step);

#endif
