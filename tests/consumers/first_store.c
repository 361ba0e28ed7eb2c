/* Saves a world in a store in a file, and loads it into another. */
#include <stdio.h>

#include <tilevault.h>

int main(void) {
    tv_world world = 0, later = 0;
    tv_store store = 0;
    int64_t gold = 0;

    if (tv_world_create(&world) || tv_variable_set_int(world, "gold", 7) || tv_store_open("store", NULL, &store) ||
        tv_world_save_store(world, TV_LEVEL_LOW, NULL, store, "auto") || tv_world_create(&later) ||
        tv_world_load_store(later, store, "auto", NULL, NULL) || tv_variable_get_int(later, "gold", &gold)) {
        fprintf(stderr, "%s\n", tv_last_error());
        return 1;
    }
    return tv_store_close(store) || tv_world_destroy(world) || tv_world_destroy(later) || remove("store") || gold != 7;
}
