/* A game's SQLite that tilevault must never call. */
#include <stdlib.h>

void sqlite3_initialize(void) { abort(); }
void sqlite3_open_v2(void) { abort(); }
void sqlite3_step(void) { abort(); }
