/* From maps to a save:  tilevault pack examples-c/maps -o maps.tv && ./from_maps maps.tv */
#include <stdio.h>
#include <stdlib.h>
#include <tilevault.h>

static void check(tv_status status) {
    if (status == TV_OK) return;
    fprintf(stderr, "%s\n", tv_last_error());
    exit(1);
}

int main(int argc, char **argv) {
    tv_world world;
    check(tv_world_create(&world));
    check(tv_world_load_baseline_file(world, argc > 1 ? argv[1] : "maps.tv"));

    tv_entity chest; /* Object 1 of cellar.tmx. */
    tv_object place = {.struct_size = sizeof place};
    int64_t gold;
    char item[32];
    size_t length;
    check(tv_entity_find(world, "cellar#1", &chest));
    check(tv_object_get(world, chest, &place));
    check(tv_property_get_int(world, chest, "gold", &gold));
    check(tv_property_get_string(world, chest, "item", item, sizeof item, &length));
    printf("The chest at %g,%g holds %d gold and a %s.\n", place.x, place.y, (int)gold, item);

    tv_floor cellar;
    tv_layer walls;
    check(tv_floor_find(world, "cellar", &cellar));
    check(tv_layer_find_named(cellar, "walls", &walls));
    check(tv_layer_set(walls, 4, 3, 0));    /* Open the door, */
    check(tv_entity_destroy(world, chest)); /* and loot the chest. */
    check(tv_world_save_file(world, TV_LEVEL_HIGH, NULL, "player.sav"));
    printf("Saved to player.sav.\n");
    return tv_world_destroy(world);
}
