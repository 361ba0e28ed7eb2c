/* Linked with first_store.c: a game that has an SQLite of its own, and must get that one. */
#include <assert.h>
#include <sqlite3.h>
#include <string.h>

__attribute__((constructor)) static void use_own_sqlite(void) {
    sqlite3 *database;
    assert(strcmp(sqlite3_sourceid(), SQLITE_SOURCE_ID) == 0);
    assert(sqlite3_open(":memory:", &database) == SQLITE_OK);
    /* The SQLite in tilevault has no date(). */
    assert(sqlite3_exec(database, "SELECT date(0)", 0, 0, 0) == SQLITE_OK);
    assert(sqlite3_close(database) == SQLITE_OK);
}
