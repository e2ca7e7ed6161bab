#include "base/random.h"

#include "base/array.h"

#include <string.h>

enum {
    SWAPS_AT_ONCE = 1024,
    SWAPS_AHEAD = 64, /* how early a partner is fetched, when the items do not fit in the cache */
    ITEMS_IN_CACHE = 1 << 21,
    STEPS_BETWEEN_REPORTS = 1 << 17,
};

/* A way to turn 32-bit numbers into values below a limit. */
enum reduction {
    LOW_BITS,  /* as many as limit - 1 has; a value that is too large is rejected */
    HIGH_BITS, /* as many as the limit itself has, and likewise */
    LEMIRE,    /* the high half of number*limit; only for a limit that does not change */
    REMAINDER, /* the remainder of number/limit; nothing is rejected */
};

static void seed_mt19937(struct random *generator, uint32_t seed)
{
    mt19937_seed(&generator->mt19937, seed);
}

static void seed_mt19937_by_array(struct random *generator, uint32_t seed)
{
    mt19937_seed_by_array(&generator->mt19937, seed);
}

static void fill_from_mt19937(struct random *generator)
{
    mt19937_fill(&generator->mt19937, generator->numbers);
}

static void seed_pcg64(struct random *generator, uint32_t seed)
{
    pcg64_seed(&generator->pcg64, seed);
}

static void fill_from_pcg64(struct random *generator)
{
    pcg64_fill(&generator->pcg64, generator->numbers, LENGTH(generator->numbers));
}

static const struct library {
    struct random_calls calls;
    void (*seed)(struct random *generator, uint32_t seed);
    void (*fill)(struct random *generator);
    enum reduction integers, partners; /* for random_integers and random_shuffle */
    bool shuffles_forwards;
} libraries[] = {
    [RNG_NUMPY] = {{"np.random.seed", "np.random.permutation", "np.random.shuffle",
                    "np.random.randint"},
                   .seed = seed_mt19937,
                   .fill = fill_from_mt19937,
                   .integers = LOW_BITS,
                   .partners = LOW_BITS},
    [RNG_DEFAULT_RNG] = {{"np.random.default_rng", "rng.permutation", "rng.shuffle",
                          "rng.integers"},
                         .seed = seed_pcg64,
                         .fill = fill_from_pcg64,
                         .integers = LEMIRE,
                         .partners = LOW_BITS},
    [RNG_PYTHON] = {{"random.seed", "random.shuffle", "random.shuffle", "random.randrange"},
                    .seed = seed_mt19937_by_array,
                    .fill = fill_from_mt19937,
                    .integers = HIGH_BITS,
                    .partners = HIGH_BITS},
    [RNG_TORCH] = {{"torch.manual_seed", "torch.randperm", "torch.randperm", "torch.randint"},
                   .seed = seed_mt19937,
                   .fill = fill_from_mt19937,
                   .integers = REMAINDER,
                   .partners = REMAINDER,
                   .shuffles_forwards = true},
};

/* Takes the next *count numbers, at least one and at most `most`. */
static inline const uint32_t *take(struct random *generator, size_t most, size_t *count)
{
    if (generator->used == LENGTH(generator->numbers)) {
        libraries[generator->rng].fill(generator);
        generator->used = 0;
    }
    *count = MIN(most, LENGTH(generator->numbers) - generator->used);
    generator->used += *count;
    return generator->numbers + generator->used - *count;
}

/* The three functions below write up to `most` values and return how many. If the limit `falls`,
   it is 1 less after each value. A rejected value is simply overwritten, which spares a branch
   that no processor could predict. */

static inline size_t draw_bits(struct random *generator, bool high, uint32_t limit, bool falls,
                               uint32_t *restrict values, size_t most)
{
    uint32_t pattern = high ? limit : limit - 1;
    int unused_bits = __builtin_clz(pattern);
    int shift = high ? unused_bits : 0;
    uint32_t mask = UINT32_MAX >> unused_bits;
    /* A falling limit takes few enough numbers that one mask serves for them all. */
    size_t count = 0;
    const uint32_t *numbers = take(generator, falls ? MIN(most, pattern - mask / 2) : most, &count);
    if (falls) {
        size_t left = limit;
        for (size_t i = 0; i < count; i++) {
            uint32_t value = numbers[i] >> shift & mask;
            values[limit - left] = value;
            left = value < left ? left - 1 : left;
        }
        return limit - left;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t value = numbers[i] >> shift & mask;
        values[kept] = value;
        kept += value < limit;
    }
    return kept;
}

/* The low half of the product tells the few numbers that would favour some values. */
static size_t draw_lemire(struct random *generator, uint32_t limit, uint32_t *values, size_t most)
{
    size_t count = 0;
    const uint32_t *numbers = take(generator, most, &count);
    uint32_t threshold = -limit % limit;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t product = (uint64_t)numbers[i] * limit;
        values[kept] = (uint32_t)(product >> 32);
        kept += (uint32_t)product >= threshold;
    }
    return kept;
}

static inline size_t draw_remainders(struct random *generator, uint32_t limit, bool falls,
                                     uint32_t *values, size_t most)
{
    size_t count = 0;
    const uint32_t *numbers = take(generator, most, &count);
    for (size_t i = 0; i < count; i++, limit -= falls)
        values[i] = numbers[i] % limit;
    return count;
}

/* Inlined, so that the loops above are compiled once for each value of `falls`. */
__attribute__((always_inline)) static inline void draw(struct random *generator,
                                                       enum reduction reduction, size_t first_limit,
                                                       bool falls, uint32_t *values, size_t count)
{
    for (size_t kept = 0; kept < count;) {
        uint32_t limit = (uint32_t)(falls ? first_limit - kept : first_limit);
        if (reduction == LEMIRE)
            kept += draw_lemire(generator, limit, values + kept, count - kept);
        else if (reduction == REMAINDER)
            kept += draw_remainders(generator, limit, falls, values + kept, count - kept);
        else if (reduction == HIGH_BITS)
            kept += draw_bits(generator, true, limit, falls, values + kept, count - kept);
        else
            kept += draw_bits(generator, false, limit, falls, values + kept, count - kept);
    }
}

const struct random_calls *random_calls(enum rng rng)
{
    return &libraries[rng].calls;
}

void random_seed(struct random *generator, enum rng rng, uint32_t seed)
{
    *generator = (struct random){.rng = rng, .used = LENGTH(generator->numbers)};
    libraries[rng].seed(generator, seed);
}

void random_integers(struct random *generator, size_t limit, uint32_t *values, size_t count)
{
    if (limit == 1)
        memset(values, 0, count * sizeof *values);
    else
        draw(generator, libraries[generator->rng].integers, limit, false, values, count);
}

/* Swaps the item at `place`, and those after it in that direction, with their partners. */
static inline void swap_with(uint32_t *items, uint32_t *place, int direction,
                             const uint32_t *partners, size_t count, bool prefetches)
{
    for (size_t i = 0; i < count; i++, place += direction) {
        if (prefetches && i + SWAPS_AHEAD < count)
            __builtin_prefetch(&items[partners[i + SWAPS_AHEAD]]);
        uint32_t item = *place;
        *place = items[partners[i]];
        items[partners[i]] = item;
    }
}

/* Fisher and Yates: each step settles the item at one end, by swapping it with a partner chosen
   from those not yet settled. Drawing many partners at once lets the cache misses overlap. */
void random_shuffle(struct random *generator, uint32_t *items, size_t count, size_t from, size_t to)
{
    const struct library *library = &libraries[generator->rng];
    uint32_t partners[SWAPS_AT_ONCE];
    to = MIN(to, count - 1); /* The last item has no choice, so nothing is drawn for it. */
    for (size_t step = from; step < to; step += SWAPS_AT_ONCE) {
        size_t swaps = MIN(to - step, SWAPS_AT_ONCE);
        draw(generator, library->partners, count - step, true, partners, swaps);
        if (!items)
            continue;
        if (library->shuffles_forwards)
            for (size_t i = 0; i < swaps; i++)
                partners[i] += (uint32_t)(step + i);
        uint32_t *place = items + (library->shuffles_forwards ? step : count - 1 - step);
        int direction = library->shuffles_forwards ? 1 : -1;
        if (count > ITEMS_IN_CACHE)
            swap_with(items, place, direction, partners, swaps, true);
        else
            swap_with(items, place, direction, partners, swaps, false);
    }
}

bool random_permutation(uint32_t seed, uint32_t *order, size_t count,
                        const struct progress *progress)
{
    struct random generator;
    random_seed(&generator, RNG_NUMPY, seed);
    for (size_t i = 0; i < count; i++) {
        if (i % STEPS_BETWEEN_REPORTS == 0 && !progress_report(progress, -1))
            return false;
        order[i] = (uint32_t)i;
    }
    for (size_t step = 0; step < count; step += STEPS_BETWEEN_REPORTS) {
        if (!progress_report(progress, -1))
            return false;
        random_shuffle(&generator, order, count, step, step + STEPS_BETWEEN_REPORTS);
    }
    return true;
}

static uint32_t next_number(struct random *generator)
{
    size_t taken = 0;
    return *take(generator, 1, &taken);
}

void random_uniform(uint32_t seed, double low, double high, double *values, size_t count)
{
    struct random generator;
    random_seed(&generator, RNG_NUMPY, seed);
    for (size_t i = 0; i < count; i++) {
        /* A fraction of 53 bits: 27 from one number and 26 from the next. */
        double fraction = (next_number(&generator) >> 5) * 0x1p-27;
        fraction += (next_number(&generator) >> 6) * 0x1p-53;
        values[i] = low + (high - low) * fraction;
    }
}
