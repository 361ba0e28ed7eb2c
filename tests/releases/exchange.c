/* A game on the packed example maps, whose saves go back and forth between two releases of the library.
 *
 *   exchange play MAPS FOLDER      plays, and writes its saves
 *   exchange resave MAPS FROM TO   loads each of those, and saves it again
 *
 * Both print what they see of the game. With NEW_FEATURES it also uses those that the older release can carry. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilevault.h>

#define OK(call) ((call) == TV_OK ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, tv_last_error()), exit(1)))

static const char *const LEVELS[] = {"none", "low", "high"};

typedef struct { tv_entity target; uint32_t hp, mana; } monster;
typedef struct { tv_world world; tv_type monster, speech; } game;

static game new_game(const char *maps) {
    static const uint32_t link = 0;
    const tv_type_info monster_info = {.key = "monster", .size = sizeof(monster), .links = &link, .link_count = 1};
    const tv_type_info speech_info = {.key = "speech", .shape = TV_SHAPE_BYTES};
    game it;
    OK(tv_world_create(&it.world));
    OK(tv_type_register(it.world, &monster_info, &it.monster));
    OK(tv_type_register(it.world, &speech_info, &it.speech));
    OK(tv_world_load_baseline_file(it.world, maps));
    return it;
}

static void edit_tiles(game it) {
    tv_floor floor;
    tv_layer layer;
    OK(tv_floor_find(it.world, "town/square", &floor));
    OK(tv_layer_find(floor, 0, &layer));
    OK(tv_layer_fill(layer, 1, 1, 3, 2, 9));
    OK(tv_floor_create(it.world, "pit", &floor));
    OK(tv_layer_create(floor, 0, 70, 40, &layer));
    for (int32_t i = 0; i < 2000; i++) OK(tv_layer_set(layer, i * 7 % 70, i * 11 % 40, (uint32_t)(i * i % 300)));
    OK(tv_layer_create_sparse(floor, 1, 0, &layer));
    OK(tv_layer_set(layer, -100000, 5, 3));
}

static void edit_entities(game it) {
    tv_entity rats[300], chest;
    OK(tv_tracking_set_limit(it.world, 2));
    OK(tv_entity_find(it.world, "cellar#1", &chest));
    OK(tv_component_set(it.speech, chest, "creak", 5));
    OK(tv_entity_create_many(it.world, "pit", rats, 300));
    for (uint32_t i = 0; i < 300; i++) {
        const monster rat = {i % 2 ? chest : rats[i / 2], i, 3};
        OK(tv_component_set(it.monster, rats[i], &rat, sizeof rat));
    }
    OK(tv_entity_destroy(it.world, rats[7]));
    OK(tv_event_send(it.speech, "squeak", 6));
#ifdef NEW_FEATURES
    tv_entity tree;
    OK(tv_entity_set_cluster(it.world, rats[8], "cellar"));
    OK(tv_entity_supply(it.world, "wood", "tree", &tree));
    OK(tv_component_set(it.speech, tree, "rustle", 6));
    OK(tv_cluster_evict(it.world, "wood"));
#endif
}

static const char *path_of(const char *folder, const char *name) {
    static char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void show(game it, const char *name) {
    uint64_t hash, release, all, loaded;
    OK(tv_world_get_hash(it.world, &hash) | tv_world_get_release(it.world, &release));
    OK(tv_entity_count(it.world, &all, &loaded));
    printf("%s: hash %" PRIx64 " on release %" PRIx64 ", %" PRIu64 " entities\n", name, hash, release, all);
}

/* The world goes to a slot while the rats are in a part. */
static void save_streamed(game it, const char *folder) {
    const char *cluster = "pit";
    const tv_save_options part = {.kind = TV_KIND_CLUSTERS, .flags = TV_SAVE_UNLOAD, .clusters = &cluster, .cluster_count = 1};
    const tv_details details = {.title = "In the pit", .time = 1};
    const tv_save_options world = {.details = &details};
    show(it, "streamed");
    OK(tv_world_save_file(it.world, TV_LEVEL_LOW, &part, path_of(folder, "part")));
    OK(tv_world_save_slot(it.world, TV_LEVEL_HIGH, &world, folder, "slot"));
}

static void play(const char *maps, const char *folder) {
    game it = new_game(maps);
    edit_tiles(it);
    edit_entities(it);
    OK(tv_variable_set_string(it.world, "hero", "Žofie") | tv_variable_set_float(it.world, "luck", 0.25));
    OK(tv_section_set(it.world, "quests", 2, "find the key", 12));
    for (uint32_t level = TV_LEVEL_NONE; level <= TV_LEVEL_HIGH; level++) {
        show(it, LEVELS[level]);
        OK(tv_world_save_file(it.world, level, NULL, path_of(folder, LEVELS[level])));
    }
    save_streamed(it, folder);
    OK(tv_world_destroy(it.world));
}

static void resave(const char *maps, const char *from, const char *to) {
    game it = new_game(maps);
    for (uint32_t level = TV_LEVEL_NONE; level <= TV_LEVEL_HIGH; level++) {
        OK(tv_world_load_file(it.world, path_of(from, LEVELS[level]), NULL, NULL));
        show(it, LEVELS[level]);
        OK(tv_world_save_file(it.world, level, NULL, path_of(to, LEVELS[level])));
    }
    OK(tv_world_load_slot(it.world, from, "slot", NULL, NULL));
    OK(tv_world_load_file(it.world, path_of(from, "part"), NULL, NULL));
    save_streamed(it, to);
    OK(tv_world_destroy(it.world));
}

int main(int count, char **words) {
    if (count == 4 && strcmp(words[1], "play") == 0) play(words[2], words[3]);
    else if (count == 5 && strcmp(words[1], "resave") == 0) resave(words[2], words[3], words[4]);
    else return 2;
    return 0;
}
