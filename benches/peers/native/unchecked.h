#include <stdint.h>

typedef struct {
    int32_t width;
    uint32_t *tiles;
} unchecked_layer;

uint32_t unchecked_get(const unchecked_layer *layer, int32_t x, int32_t y);
void unchecked_set(unchecked_layer *layer, int32_t x, int32_t y, uint32_t tile);

/* Values that are put or taken one after another. */
typedef struct {
    uint32_t *values;
    uint32_t position;
} unchecked_stream;

void unchecked_put(unchecked_stream *stream, uint32_t value);
uint32_t unchecked_take(unchecked_stream *stream);
/* Walks a layer that is 1024 cells wide, all of them filled. */
void unchecked_next(unchecked_stream *stream, int32_t *x, int32_t *y, uint32_t *tile);
