/* The shuffles and random draws of NumPy, Python and PyTorch, the same seed for seed. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/mt19937.h"
#include "base/pcg64.h"
#include "base/progress.h"

#include <stddef.h>
#include <stdint.h>

enum rng { RNG_NUMPY, RNG_DEFAULT_RNG, RNG_PYTHON, RNG_TORCH };

/* The names of the library's own functions, such as "np.random.seed". */
struct random_calls {
    const char *seed, *permutation, *shuffle, *integer;
};

const struct random_calls *random_calls(enum rng rng);

/* A plain value: a copy goes on with the same numbers. */
struct random {
    enum rng rng;
    union {
        struct mt19937 mt19937;
        struct pcg64 pcg64;
    };
    uint32_t numbers[MT19937_WORDS]; /* made ahead of need */
    size_t used;
};

void random_seed(struct random *generator, enum rng rng, uint32_t seed);

/* Whole numbers from 0 to limit - 1, where limit is from 1 to 2^31. They are the same whether the
   library is asked for one at a time or for many. */
void random_integers(struct random *generator, size_t limit, uint32_t *values, size_t count);

/* A shuffle of `count` items takes steps 0 to `count`, and may be done in parts: this takes steps
   `from` to `to`. With null `items`, it only moves the generator on. */
void random_shuffle(struct random *generator, uint32_t *items, size_t count, size_t from,
                    size_t to);

/* np.random.RandomState(seed).permutation(count). False if it is stopped. */
bool random_permutation(uint32_t seed, uint32_t *order, size_t count,
                        const struct progress *progress);

/* np.random.RandomState(seed).uniform(low, high, count) */
void random_uniform(uint32_t seed, double low, double high, double *values, size_t count);

#endif
