/* The order in which each epoch reads the rows, drawn exactly as the chosen library draws it.
   Epochs can be asked for in any order. */
#ifndef ENGINE_SHUFFLER_H
#define ENGINE_SHUFFLER_H

#include "base/progress.h"
#include "base/random.h"
#include "program/recipe.h"

#include <stddef.h>

/* So many valid row numbers follow an order's end, so that readers may look ahead freely. */
enum { SHUFFLER_LOOKAHEAD = 32 };

struct shuffler;

/* A random order has `length` rows, and any other has all `rows`. Null if memory is short. */
struct shuffler *shuffler_new(enum order order, enum rng rng, uint64_t seed, size_t rows,
                              size_t length);
void shuffler_free(struct shuffler *shuffler);

/* The rows of an epoch, both counted from 0; null for file order. They stay valid, and asking for
   them again costs nothing, until this is called for another epoch. */
const uint32_t *shuffler_epoch(struct shuffler *shuffler, uint64_t epoch);

/* Does the work that shuffler_epoch would need, and reports every few milliseconds. If told to
   stop, it returns false at once; another call for the same epoch resumes the work. */
bool shuffler_prepare(struct shuffler *shuffler, uint64_t epoch, const struct progress *progress);

/* Until the next call, that epoch stays as quick to reach as it is now. */
void shuffler_keep(struct shuffler *shuffler, uint64_t epoch);

/* Saves the generator before the next epoch is drawn, so that it is quick to draw again. */
void shuffler_mark_next(struct shuffler *shuffler);

/* The name of the library's function that gives such an order; null for file order. */
const char *random_call(enum rng rng, enum order order);

#endif
