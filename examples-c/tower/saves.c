#include "saves.h"

enum { THUMBNAIL_PITCH = THUMBNAIL_PIXELS * 4, THUMBNAIL_BYTES = THUMBNAIL_PITCH * THUMBNAIL_PIXELS };

const char *const SLOT_NAMES[SLOTS] = {"autosave", "slot 1", "slot 2", "slot 3"};

void saves_set_play_time(saves *s, uint64_t played_ms) {
    s->played_ms = played_ms;
    s->counting_since = SDL_GetTicks64();
}

static void prepare(save_job *job, const saves *s, const game *g, const board *b, int slot) {
    SDL_Surface *full_size = new_surface(BOARD_PIXELS, BOARD_PIXELS);
    *job = (save_job){.folder = s->folder, .slot = slot, .thumbnail = new_surface(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS)};
    OK(tv_snapshot_take(g->world, &job->snapshot));
    board_draw(b, g, full_size, 0, 0);
    SDL_OK(SDL_SoftStretchLinear(full_size, NULL, job->thumbnail, NULL) == 0);
    SDL_FreeSurface(full_size);
    strcpy(job->title, g->floor);
    snprintf(job->health, sizeof job->health, "%d", game_count(g, "health"));
    snprintf(job->gold, sizeof job->gold, "%d", game_count(g, "gold"));
    job->play_time_ms = s->played_ms + SDL_GetTicks64() - s->counting_since;
}

static int run(void *user) {
    save_job *job = user;
    const char *keys[] = {"health", "gold"}, *values[] = {job->health, job->gold};
    const tv_details details = {
        .struct_size = sizeof details,
        .title = job->title,
        .keys = keys,
        .values = values,
        .pair_count = 2,
        .thumbnail = job->thumbnail->pixels,
        .thumbnail_size = THUMBNAIL_BYTES,
        .play_time_ms = job->play_time_ms,
    };
    const tv_save_options options = {.struct_size = sizeof options, .details = &details};
    const uint32_t level = job->slot == AUTOSAVE ? TV_LEVEL_LOW : TV_LEVEL_HIGH;
    if (tv_snapshot_save_slot(job->snapshot, level, &options, job->folder, SLOT_NAMES[job->slot]) != TV_OK) {
        /* The message belongs to this thread. */
        snprintf(job->error, sizeof job->error, "%s", tv_last_error());
    }
    SDL_AtomicSet(&job->done, 1);
    return 0;
}

static void finish(save_job *job, game *g) {
    if (job->error[0]) game_complain(g, "The game could not be saved.", job->error);
    OK(tv_snapshot_destroy(job->snapshot));
    SDL_FreeSurface(job->thumbnail);
}

static void join(saves *s, game *g) {
    if (!s->worker) return;
    SDL_WaitThread(s->worker, NULL);
    s->worker = NULL;
    finish(&s->job, g);
}

void saves_poll(saves *s, game *g, const board *b) {
    if (SDL_AtomicGet(&s->job.done)) join(s, g);
    if (s->worker || !s->behind) return;
    prepare(&s->job, s, g, b, AUTOSAVE);
    s->behind = false;
    s->worker = SDL_CreateThread(run, "autosave", &s->job);
    SDL_OK(s->worker);
}

void saves_flush(saves *s, game *g, const board *b) {
    join(s, g);
    saves_poll(s, g, b);
    join(s, g);
}

void saves_write(saves *s, game *g, const board *b, int slot) {
    save_job job;
    prepare(&job, s, g, b, slot);
    run(&job);
    game_say(g, "Saved to %s.", SLOT_NAMES[slot]);
    finish(&job, g);
}

tv_status saves_load(saves *s, game *g, int slot) {
    tv_report report;
    tv_details details = {.struct_size = sizeof details};
    const tv_status status = tv_world_load_slot(g->world, s->folder, SLOT_NAMES[slot], NULL, &report);
    if (status == TV_ERROR_NOT_FOUND) return status;
    if (status != TV_OK) {
        game_complain(g, "That save could not be loaded.", tv_last_error());
        return status;
    }
    OK(tv_report_get_details(report, &details));
    saves_set_play_time(s, details.play_time_ms);
    const bool from_backup = read_report(report, TV_NOTE_BACKUP_USED) > 0;
    game_say(g, from_backup ? "Loaded the backup of %s." : "Loaded %s.", SLOT_NAMES[slot]);
    return TV_OK;
}

static void fill_card(slot_card *card, const tv_details *details) {
    snprintf(card->title, sizeof card->title, "%s", details->title);
    card->play_time_ms = details->play_time_ms;
    for (size_t i = 0; i < details->pair_count; i++) {
        if (strcmp(details->keys[i], "health") == 0) snprintf(card->health, NAME_SIZE, "%s", details->values[i]);
        if (strcmp(details->keys[i], "gold") == 0) snprintf(card->gold, NAME_SIZE, "%s", details->values[i]);
    }
    if (details->thumbnail_size != THUMBNAIL_BYTES) return;
    card->thumbnail = new_surface(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS);
    memcpy(card->thumbnail->pixels, details->thumbnail, THUMBNAIL_BYTES);
}

void saves_read_cards(const saves *s, game *g, slot_card cards[SLOTS]) {
    tv_catalog catalog;
    size_t count;
    memset(cards, 0, SLOTS * sizeof *cards);
    if (tv_slot_list(s->folder, &catalog) != TV_OK) {
        game_complain(g, "The saves could not be listed.", tv_last_error());
        return;
    }
    OK(tv_catalog_count(catalog, &count));
    for (size_t i = 0; i < count; i++) {
        tv_save_info info = {.struct_size = sizeof info};
        tv_details details = {.struct_size = sizeof details};
        OK(tv_catalog_get(catalog, i, &info));
        OK(tv_catalog_get_details(catalog, i, &details));
        for (int slot = 0; slot < SLOTS; slot++) {
            if (strcmp(info.name, SLOT_NAMES[slot]) != 0) continue;
            cards[slot].damaged = info.status != TV_OK;
            fill_card(&cards[slot], &details);
        }
    }
    OK(tv_catalog_destroy(catalog));
}

void saves_free_cards(slot_card cards[SLOTS]) {
    for (int slot = 0; slot < SLOTS; slot++) SDL_FreeSurface(cards[slot].thumbnail);
    memset(cards, 0, SLOTS * sizeof *cards);
}
