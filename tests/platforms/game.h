/* The scripted game, and what it needs of the platform that runs it. */
#include "tilevault.h"

/* Gives the world as the game left it. */
tv_world play(void);

/* Writes the file "<stage>.<kind>". */
void host_keep(const char *stage, const char *kind, const void *bytes, size_t length);

/* Ends the program. */
void host_fail(int line, const char *message);
