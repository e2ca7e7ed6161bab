/* The fast path, for an unedited listing whose score is a*x + b. The score, the gradient and the
   step are native code; so is a squared error, and any other loss runs on a tape. Its bits are the
   tape's. Only src/engine includes this. */
#ifndef ENGINE_LINEAR_H
#define ENGINE_LINEAR_H

#include "engine/kernel.h"

enum stepping {
    STEP_PLAIN,    /* w - rate*g, and nothing else */
    STEP_BY_VALUE, /* there are two parameters, and no tape needs them in their slots */
    STEP_IN_SLOTS,
};

struct linear {
    const struct listing *listing;
    const double *blocks;
    size_t features;
    double squared;     /* as in struct objective */
    struct tape *slope; /* otherwise: from the score and y to the loss and its slope */
    enum stepping stepping;
    /* Any step but the plain one is these two, of which either may be null. The tape adds the
       penalty's gradient and advances beta^t; it also takes a step that must round once. */
    struct tape *step;
    const struct optimizer *optimizer;
    /* The tape for the slope takes the score in the slot before y, and returns it as db. */
    int y, loss, gradient, sums, batch_loss, rate;
    double *padding; /* a row of zeros, to fill the last block of a batch */
    lanes *gathered; /* room for TAPE_MOST_ROWS rows */
};

/* Null if the listing has another form, if the processor lacks AVX2, or if the arena fails. */
struct linear *linear_new(struct arena *arena, struct registers *registers,
                          const struct program *program, bool logs);

size_t linear_cost(const struct linear *linear);

/* Runs updates on the slots in `registers`, from the first of `rows`. False if one overflows. */
bool linear_run_updates(const struct linear *linear, double *registers, struct selection rows,
                        size_t count, struct kernel_log *log);

/* Adds rows to the sums. The first of them belongs to lane 0. */
void linear_add_rows(const struct linear *linear, double *registers, struct selection rows);

/* Also asks for the row that will be needed a little later. */
ALWAYS_INLINE const double *linear_row_at(const double *blocks, size_t features,
                                          const uint32_t *order, size_t place)
{
    if (!order)
        return blocks + matrix_row_offset(features, place);
    const double *soon = blocks + matrix_row_offset(features, order[place + SHUFFLER_LOOKAHEAD]);
#pragma GCC unroll 5
    for (size_t j = 0; j <= features; j += 2)
        __builtin_prefetch(soon + j * LANES);
    return blocks + matrix_row_offset(features, order[place]);
}

#endif
