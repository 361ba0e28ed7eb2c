/* What the programs that time calls share. */
#define _POSIX_C_SOURCE 200809L
#include "tilevault.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void check(tv_status status) {
    if (status == TV_OK) return;
    fprintf(stderr, "%s\n", tv_last_error());
    exit(1);
}

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static inline void keep_best(double *best, double start) {
    double seconds = now() - start;
    if (seconds < *best) *best = seconds;
}
