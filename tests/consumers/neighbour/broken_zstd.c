/* A game's zstd that tilevault must never call. */
#include <stdlib.h>

void ZSTD_createCCtx(void) { abort(); }
void ZSTD_compress2(void) { abort(); }
void ZSTD_createDCtx(void) { abort(); }
