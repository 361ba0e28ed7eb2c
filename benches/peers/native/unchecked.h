#include <stdint.h>

typedef struct {
    int32_t width;
    uint32_t *tiles;
} unchecked_layer;

uint32_t unchecked_get(const unchecked_layer *layer, int32_t x, int32_t y);
void unchecked_set(unchecked_layer *layer, int32_t x, int32_t y, uint32_t tile);
