/* What the sweeps share. */
#ifndef WORDTRAIL_SWEEP_H
#define WORDTRAIL_SWEEP_H

#include "kernel.h"

#if defined(__x86_64__)
#define HAS_X86_VECTORS
#elif defined(__AARCH64EL__)
#define HAS_NEON
#endif

enum {
    BLOCK = 128,        /* So many paths move at a time, which keeps them in the nearest cache. */
    MAX_PATHS = 4096,   /* A sweep gives up if more than these wait, or past MAX_STEPS. */
    MAX_STEPS = 200000, /* Below the walk's limit, so the walk alone decides what is too many. */
    MAX_FOUND = 2048,
    SPARE = 16, /* A vector may be written just past the end of a list. */
    MAX_WIDE_CELLS = 32,
};

typedef struct {
    Marks *marks;
    const uint8_t *points;
    int64_t total;
    uint32_t found[MAX_FOUND + BLOCK + SPARE]; /* The codes of words not yet added, with repeats. */
} Tally;

/* Add the points of the first `count` finds, each word once. Returns how many are left: 0. */
size_t add_up(Tally *tally, size_t count);

/* Returns false if it gave up. */
typedef bool Sweep(const Node *nodes, const Board *board, Tally *tally);

Sweep sweep_avx512, sweep_avx2, sweep_neon;
void prepare_avx2(void), prepare_neon(void);

/* processor.c: whether the processor has all that these sweeps use, and the system allows it. */
bool has_avx2(void), has_avx512(void);

#endif
