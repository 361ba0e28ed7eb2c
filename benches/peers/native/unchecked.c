/* The least that a shared library can do to get and set a tile: no handle, lock or bounds check. */
#include "unchecked.h"

uint32_t unchecked_get(const unchecked_layer *layer, int32_t x, int32_t y) {
    return layer->tiles[y * layer->width + x];
}

void unchecked_set(unchecked_layer *layer, int32_t x, int32_t y, uint32_t tile) {
    layer->tiles[y * layer->width + x] = tile;
}
