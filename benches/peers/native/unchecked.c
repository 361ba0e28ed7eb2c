/* The least that a shared library can do for a tile or a number: no handle, lock or bounds check. */
#include "unchecked.h"

uint32_t unchecked_get(const unchecked_layer *layer, int32_t x, int32_t y) {
    return layer->tiles[y * layer->width + x];
}

void unchecked_set(unchecked_layer *layer, int32_t x, int32_t y, uint32_t tile) {
    layer->tiles[y * layer->width + x] = tile;
}

void unchecked_put(unchecked_stream *stream, uint32_t value) {
    stream->values[stream->position++] = value;
}

uint32_t unchecked_take(unchecked_stream *stream) {
    return stream->values[stream->position++];
}

void unchecked_next(unchecked_stream *stream, int32_t *x, int32_t *y, uint32_t *tile) {
    uint32_t cell = stream->position++;
    *x = cell % 1024;
    *y = cell / 1024;
    *tile = stream->values[cell];
}
