/* Linked with first_save.c: a game that also has another Rust library, and a zstd of its own. */
#include <assert.h>
#include <stdbool.h>
#include <zstd.h>

bool neighbour_catches_a_panic(void);

__attribute__((constructor)) static void use_the_neighbours(void) {
    char zeros[1000] = {0}, frame[100];
    assert(neighbour_catches_a_panic());
    assert(ZSTD_versionNumber() == ZSTD_VERSION_NUMBER);
    assert(!ZSTD_isError(ZSTD_compress(frame, sizeof frame, zeros, sizeof zeros, 3)));
}
