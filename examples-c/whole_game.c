/* A whole game in one save: a sparse layer, variables, sections, undo, a background save and slots. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <unistd.h>

#include "check.h"

enum { CHUNK_PLACE = 1, CHUNK_NAME = 2, DUG = 5 };

typedef struct {
    tv_world world;
    int32_t x, y;
    char name[32];
    /* Derived from the place, so it is rebuilt and not saved. */
    int32_t depth;
    int loads;
} game;

static tv_status save_hero(void *user, tv_writer out, uint32_t level) {
    const game *hero = user;
    (void)level;
    tv_writer_begin_chunk(out, CHUNK_PLACE, 1);
    tv_writer_put_i32(out, hero->x);
    tv_writer_put_i32(out, hero->y);
    tv_writer_end_chunk(out);
    tv_writer_begin_chunk(out, CHUNK_NAME, 1);
    tv_writer_put_string(out, hero->name);
    return tv_writer_end_chunk(out);
}

static tv_status load_hero(void *user, tv_reader in, uint32_t version) {
    game *hero = user;
    uint32_t type, chunk_version;
    tv_status status;
    if (version < 2) strcpy(hero->name, "Nameless"); /* version 1 had no name */
    while ((status = tv_reader_begin_chunk(in, &type, &chunk_version)) == TV_OK) {
        if (type == CHUNK_PLACE) status = tv_reader_get_i32(in, &hero->x);
        if (type == CHUNK_PLACE && status == TV_OK) status = tv_reader_get_i32(in, &hero->y);
        if (type == CHUNK_NAME) status = tv_reader_get_string(in, hero->name, sizeof hero->name, NULL);
        if (status != TV_OK) return status;
        tv_reader_end_chunk(in); /* skips a chunk that this version does not know */
    }
    return status == TV_ERROR_END ? TV_OK : status;
}

static void rebuild_depth(void *user, tv_world world, const char *id) {
    game *hero = user;
    (void)world, (void)id;
    hero->depth = hero->y / 1000;
}

static tv_status count_loads(void *user, const tv_hook_info *info) {
    ((game *)user)->loads += info->status == TV_OK;
    return TV_OK;
}

static void start(game *g) {
    tv_section_info hero = {.struct_size = sizeof hero, .id = "hero", .version = 2, .user = g};
    tv_floor floor;
    tv_layer layer;
    hero.save = save_hero;
    hero.load = load_hero;
    *g = (game){.name = "Ada"};
    OK(tv_world_create(&g->world));
    OK(tv_section_register(g->world, &hero));
    OK(tv_section_set_executor(g->world, "hero", rebuild_depth, g));
    OK(tv_hook_add(g->world, TV_HOOK_AFTER_LOAD, count_loads, g));
    OK(tv_floor_create(g->world, "mine", &floor));
    OK(tv_layer_create_sparse(floor, 0, 0, &layer));
    OK(tv_variable_set_int(g->world, "gold", 10));
    ship(g->world);
}

static void dig(game *g, int32_t x, int32_t y) {
    OK(tv_history_checkpoint(g->world));
    OK(tv_layer_set(layer_of(g->world, "mine", 0), x, y, DUG));
    OK(tv_variable_add_int(g->world, "gold", 5, NULL));
    g->x = x, g->y = y, g->depth = y / 1000;
}

static int64_t gold(const game *g) {
    int64_t amount;
    OK(tv_variable_get_int(g->world, "gold", &amount));
    return amount;
}

typedef struct {
    tv_snapshot snapshot;
    const char *folder;
} autosave;

static void *write_autosave(void *user) {
    const autosave *job = user;
    static const uint8_t thumbnail[] = {1, 2, 3, 4};
    const char *keys[] = {"hero"}, *values[] = {"Ada"};
    tv_details details = {.struct_size = sizeof details, .title = "Deep in the mine", .game_version = "1.0"};
    tv_save_options options = {.struct_size = sizeof options, .details = &details};
    details.play_time_ms = 90000;
    details.keys = keys, details.values = values, details.pair_count = 1;
    details.thumbnail = thumbnail, details.thumbnail_size = sizeof thumbnail;
    OK(tv_snapshot_save_slot(job->snapshot, TV_LEVEL_HIGH, &options, job->folder, "自动"));
    OK(tv_snapshot_destroy(job->snapshot));
    return NULL;
}

static void show_menu(const char *folder, tv_status expected) {
    tv_catalog slots;
    tv_save_info info = {.struct_size = sizeof info};
    tv_details details = {.struct_size = sizeof details};
    OK(tv_slot_list(folder, &slots));
    OK(tv_catalog_get(slots, 0, &info));
    OK(tv_catalog_get_details(slots, 0, &details));
    printf("slot %s: %s, \"%s\", %d s, %d bytes\n", info.name, tv_status_name(info.status), details.title,
           (int)(details.play_time_ms / 1000), (int)info.size);
    EXPECT(info.status == expected && details.thumbnail_size == 4 && strcmp(details.values[0], "Ada") == 0);
    OK(tv_catalog_destroy(slots));
}

int main(void) {
    const char *temporary = getenv("TMPDIR");
    char folder[512], path[600], mod[8];
    game first, second;
    autosave job = {.folder = folder};
    pthread_t worker;
    tv_report report;
    uint64_t cells;
    FILE *file;
    snprintf(folder, sizeof folder, "%s/žluť-XXXXXX", temporary ? temporary : "/tmp");
    EXPECT(mkdtemp(folder) != NULL);

    /* Undo and redo cover tiles, variables and sections. */
    start(&first);
    dig(&first, -2000000000, 7000);
    dig(&first, 2000000000, 9000);
    OK(tv_history_undo(first.world));
    EXPECT(first.depth == 7 && gold(&first) == 15);
    OK(tv_history_redo(first.world));
    EXPECT(first.depth == 9 && gold(&first) == 20);

    /* A mod keeps plain bytes. A worker saves a snapshot while the game goes on. */
    OK(tv_section_set(first.world, "mod/lantern", 1, (const uint8_t *)"lit", 4));
    OK(tv_snapshot_take(first.world, &job.snapshot));
    EXPECT(pthread_create(&worker, NULL, write_autosave, &job) == 0);
    dig(&first, 0, 50000);
    EXPECT(pthread_join(worker, NULL) == 0);
    show_menu(folder, TV_OK);

    /* Another run, without the mod, whose section is reported and kept. */
    start(&second);
    OK(tv_world_load_slot(second.world, folder, "自动", NULL, &report));
    EXPECT(read_report(report, TV_NOTE_SECTION_UNKNOWN) == 1);
    OK(tv_layer_count(layer_of(second.world, "mine", 0), &cells));
    EXPECT(cells == 2 && second.x == 2000000000 && second.depth == 9 && gold(&second) == 20);
    OK(tv_section_get(second.world, "mod/lantern", NULL, (uint8_t *)mod, sizeof mod, NULL));
    EXPECT(strcmp(mod, "lit") == 0);

    /* The next save is damaged on the disk, and the slot falls back to its backup. */
    OK(tv_world_save_slot(first.world, TV_LEVEL_LOW, NULL, folder, "自动"));
    snprintf(path, sizeof path, "%s/自动.tvs", folder);
    EXPECT((file = fopen(path, "r+b")) && fputs("oops", file) >= 0 && fclose(file) == 0);
    show_menu(folder, TV_ERROR_DAMAGED);
    OK(tv_world_load_slot(second.world, folder, "自动", NULL, &report));
    EXPECT(read_report(report, TV_NOTE_BACKUP_USED) == 1 && gold(&second) == 20 && second.loads == 2);

    OK(tv_slot_delete(folder, "自动"));
    EXPECT(rmdir(folder) == 0);
    OK(tv_world_destroy(first.world));
    OK(tv_world_destroy(second.world));
    return 0;
}
