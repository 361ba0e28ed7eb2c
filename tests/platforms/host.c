/* Runs the game where there is a C library, in the current folder, and also takes it through a slot and a store. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"

#define EXPECT(condition) ((condition) ? (void)0 : host_fail(__LINE__, #condition))

void host_fail(int line, const char *message) {
    fprintf(stderr, "line %d: %s (last error: %s)\n", line, message, tv_last_error());
    exit(1);
}

void host_keep(const char *stage, const char *kind, const void *bytes, size_t length) {
    char path[64];
    snprintf(path, sizeof path, "%s.%s", stage, kind);
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

#ifndef __EMSCRIPTEN__
static void use_a_store(tv_world world, const tv_save_options *options, const char *name) {
    tv_store store;
    uint64_t saved, loaded;
    bool is_done = false;
    EXPECT(tv_store_open("uložené 存档/svět", NULL, &store) == TV_OK);
    for (int64_t round = 0; round < 3; round++) {
        EXPECT(tv_variable_set_int(world, "round", round) == TV_OK);
        EXPECT(tv_world_save_store(world, TV_LEVEL_LOW, options, store, name) == TV_OK);
    }
    while (!is_done) EXPECT(tv_store_reclaim(store, 100, &is_done) == TV_OK);
    EXPECT(tv_world_get_hash(world, &saved) == TV_OK && tv_world_reset(world) == TV_OK);
    EXPECT(tv_world_load_store(world, store, name, NULL, NULL) == TV_OK);
    EXPECT(tv_world_get_hash(world, &loaded) == TV_OK && loaded == saved);
    EXPECT(tv_store_close(store) == TV_OK);
}
#endif

int main(void) {
    const char *folder = "uložené 存档", *name = "hráč: 一";
    tv_details details = {.time = 1};
    tv_save_options options = {.details = &details};
    tv_save_info info = {0};
    tv_catalog slots;
    uint64_t saved, loaded;
    tv_world world = play();

    /* The second save makes a backup, and the third replaces it. */
    for (int64_t round = 0; round < 3; round++) {
        EXPECT(tv_variable_set_int(world, "round", round) == TV_OK);
        EXPECT(tv_world_save_slot(world, TV_LEVEL_LOW, &options, folder, name) == TV_OK);
    }
    EXPECT(tv_world_get_hash(world, &saved) == TV_OK && tv_world_reset(world) == TV_OK);
    EXPECT(tv_world_load_slot(world, folder, name, NULL, NULL) == TV_OK);
    EXPECT(tv_world_get_hash(world, &loaded) == TV_OK && loaded == saved);

    EXPECT(tv_world_save_slot(world, TV_LEVEL_LOW, NULL, folder, "CON") == TV_OK);
    EXPECT(tv_slot_delete(folder, "CON") == TV_OK);
    EXPECT(tv_slot_list(folder, &slots) == TV_OK && tv_catalog_get(slots, 0, &info) == TV_OK);
    EXPECT(info.status == TV_OK && strcmp(info.name, name) == 0);
#ifndef __EMSCRIPTEN__
    use_a_store(world, &options, name);
#endif
    return tv_catalog_destroy(slots) || tv_world_destroy(world);
}
