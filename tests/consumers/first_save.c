/* Saves a world and loads it into another. Its tiles are varied enough for the save to go through zstd. */
#include <stdio.h>

#include <tilevault.h>

int main(void) {
    static uint8_t save[1 << 16];
    tv_world world = 0, later = 0;
    tv_floor floor = 0;
    tv_layer layer = 0;
    size_t length = 0;
    uint64_t saved = 0, loaded = 1;

    bool failed = tv_world_create(&world) || tv_floor_create(world, "cave", &floor) ||
                  tv_layer_create(floor, 0, 100, 100, &layer);
    for (int32_t i = 0; i < 10000 && !failed; i++) {
        failed = tv_layer_set(layer, i % 100, i / 100, 1 + i * i % 97);
    }
    if (failed || tv_world_save(world, TV_LEVEL_HIGH, NULL, save, sizeof save, &length) ||
        tv_world_create(&later) || tv_world_load(later, save, length, NULL, NULL) ||
        tv_world_get_hash(world, &saved) || tv_world_get_hash(later, &loaded)) {
        fprintf(stderr, "%s\n", tv_last_error());
        return 1;
    }
    printf("saved 10000 tiles in %zu bytes\n", length);
    return tv_world_destroy(world) || tv_world_destroy(later) || saved != loaded;
}
