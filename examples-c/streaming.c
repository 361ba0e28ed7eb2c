/* Streaming entities: save and unload three parts, restore the ids in a new world, and load them again. */
#include "check.h"

enum { SINGLES = 2, ZONE = 2000, IN_CHUNK = 100, ALL = SINGLES + ZONE + IN_CHUNK };

typedef struct {
    tv_entity target;
    uint32_t number, patience;
} follower;

static tv_world new_world(tv_type *follows) {
    static const uint32_t links[] = {offsetof(follower, target)};
    tv_type_info info = {.struct_size = sizeof info, .key = "follows", .size = sizeof(follower)};
    tv_world world;
    info.links = links, info.link_count = 1;
    OK(tv_world_create(&world));
    OK(tv_type_register(world, &info, follows));
    return world;
}

static void expect_loaded(tv_world world, const char *after, uint64_t expected) {
    uint64_t all, loaded;
    OK(tv_entity_count(world, &all, &loaded));
    printf("%-28s %4d of %d loaded\n", after, (int)loaded, (int)all);
    EXPECT(all == ALL && loaded == expected);
}

static saved save_part(tv_world world, tv_save_options options) {
    saved part;
    options.struct_size = sizeof options;
    OK(tv_world_save_to(world, TV_LEVEL_HIGH, &options, keep_save, &part));
    return part;
}

static void load_part(tv_world world, saved part) {
    OK(tv_world_load(world, part.bytes, part.length, NULL, NULL));
    free(part.bytes);
}

int main(void) {
    static tv_entity ids[ALL];
    static follower written[ALL], read[ALL];
    const char *zone = "zone";
    uint32_t chunk;
    tv_type follows;
    tv_world world = new_world(&follows);

    /* Each entity follows the next, in a ring through all three parts. */
    OK(tv_entity_create_many(world, NULL, ids, SINGLES));
    OK(tv_entity_create_many(world, zone, ids + SINGLES, ZONE));
    OK(tv_chunk_create(world, NULL, TV_CHUNK_ANY, TV_OWNER_SELF, &chunk));
    OK(tv_entity_create_in_chunk(world, chunk, ids + SINGLES + ZONE, IN_CHUNK));
    for (uint32_t i = 0; i < ALL; i++) written[i] = (follower){ids[(i + 1) % ALL], i, 3};
    OK(tv_column_write(follows, ids, ALL, written, 0));
    expect_loaded(world, "created", ALL);

    saved singles = save_part(world, (tv_save_options){
        .kind = TV_KIND_ENTITIES, .flags = TV_SAVE_UNLOAD, .entities = ids, .entity_count = SINGLES});
    saved cluster = save_part(world, (tv_save_options){
        .kind = TV_KIND_CLUSTERS, .flags = TV_SAVE_UNLOAD, .clusters = &zone, .cluster_count = 1});
    saved one_chunk = save_part(world, (tv_save_options){
        .kind = TV_KIND_CHUNKS, .flags = TV_SAVE_UNLOAD, .chunks = &chunk, .chunk_count = 1});
    saved only_ids = save_part(world, (tv_save_options){.kind = TV_KIND_IDS});
    expect_loaded(world, "saved and unloaded", 0);
    OK(tv_world_destroy(world));

    world = new_world(&follows);
    load_part(world, only_ids);
    expect_loaded(world, "ids restored in a new world", 0);
    load_part(world, cluster);
    expect_loaded(world, "cluster loaded", ZONE);
    load_part(world, singles);
    expect_loaded(world, "single entities loaded", ZONE + SINGLES);
    load_part(world, one_chunk);
    expect_loaded(world, "chunk loaded", ALL);

    OK(tv_column_read(follows, ids, ALL, read, 0));
    EXPECT(memcmp(read, written, sizeof read) == 0);
    puts("every link is intact");
    OK(tv_world_destroy(world));
    return 0;
}
