/* Slots on disk, and the autosave on a worker thread. */
#ifndef SAVES_H
#define SAVES_H

#include "board.h"

enum { AUTOSAVE = 0, SLOTS = 4, THUMBNAIL_PIXELS = BOARD_PIXELS / 2 };

extern const char *const SLOT_NAMES[SLOTS];

/* All that one save needs, so that the worker shares nothing with the game. */
typedef struct {
    tv_snapshot snapshot;
    SDL_Surface *thumbnail;
    const char *folder;
    int slot;
    char title[NAME_SIZE], health[NAME_SIZE], gold[NAME_SIZE];
    uint64_t play_time_ms;
    char error[MESSAGE_SIZE];
    SDL_atomic_t done;
} save_job;

typedef struct {
    const char *folder;
    /* Whether the autosave is behind the world. */
    bool behind;
    SDL_Thread *worker;
    save_job job;
    /* Play time is no part of the world, or undo would turn the clock back. */
    uint64_t played_ms, counting_since;
} saves;

/* What the menu shows of a slot. It has a thumbnail if it can be loaded. */
typedef struct {
    SDL_Surface *thumbnail;
    char title[NAME_SIZE], health[NAME_SIZE], gold[NAME_SIZE];
    uint64_t play_time_ms;
    bool damaged;
} slot_card;

/* Starts an autosave if one is due and the last has ended. It never waits for the disk. */
void saves_poll(saves *s, game *g, const board *b);
/* Waits until the autosave holds the world as it is. */
void saves_flush(saves *s, game *g, const board *b);
void saves_write(saves *s, game *g, const board *b, int slot);
tv_status saves_load(saves *s, game *g, int slot);
void saves_set_play_time(saves *s, uint64_t played_ms);
void saves_read_cards(const saves *s, game *g, slot_card cards[SLOTS]);
void saves_free_cards(slot_card cards[SLOTS]);

#endif
