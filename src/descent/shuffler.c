#include "descent/shuffler.h"

#include "base/array.h"
#include "descent/checkpoints.h"

#include <gsl/gsl_rng.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAWS_BETWEEN_MARKS = 1 << 16,
    DRAWS_AT_ONCE = 256,
    MARK_BYTES = 6 << 20, /* the most that marks may take, if two are not more than this */
};

/* A mark is the state after so many epochs: the generator's and, to reshuffle, the order. */
struct shuffler {
    enum order order;
    size_t rows, length;
    gsl_rng generator;
    uint32_t *current;
    uint64_t drawn; /* epochs so far; `current` is the last of them */
    size_t draws_since_mark;
    struct checkpoints *marks;
};

static size_t marked_order_bytes(const struct shuffler *shuffler)
{
    return shuffler->order == ORDER_RESHUFFLE ? shuffler->rows * sizeof(uint32_t) : 0;
}

static void save_mark(struct shuffler *shuffler)
{
    char *mark = checkpoints_save(shuffler->marks, shuffler->drawn);
    memcpy(mark, shuffler->generator.state, gsl_rng_mt19937->size);
    memcpy(mark + gsl_rng_mt19937->size, shuffler->current, marked_order_bytes(shuffler));
    shuffler->draws_since_mark = 0;
}

static void restore_mark(struct shuffler *shuffler, const char *mark, uint64_t drawn)
{
    memcpy(shuffler->generator.state, mark, gsl_rng_mt19937->size);
    memcpy(shuffler->current, mark + gsl_rng_mt19937->size, marked_order_bytes(shuffler));
    shuffler->drawn = drawn;
    shuffler->draws_since_mark = 0;
}

static void put_in_file_order(struct shuffler *shuffler)
{
    for (uint32_t i = 0, rows = (uint32_t)shuffler->rows; i < rows; i++)
        shuffler->current[i] = i;
}

struct shuffler *shuffler_new(enum order order, uint64_t seed, size_t rows, size_t length)
{
    struct shuffler *shuffler = malloc(sizeof *shuffler);
    if (!shuffler)
        return NULL;
    *shuffler = (struct shuffler){.order = order, .rows = rows, .length = length};
    if (order == ORDER_FILE)
        return shuffler;

    size_t mark_size = gsl_rng_mt19937->size + marked_order_bytes(shuffler);
    shuffler->marks =
        checkpoints_new(CLAMP(MARK_BYTES / mark_size, 2, CHECKPOINTS_MOST), mark_size);
    shuffler->current = calloc(MAX(rows, length) + SHUFFLER_LOOKAHEAD, sizeof(uint32_t));
    shuffler->generator = (gsl_rng){gsl_rng_mt19937, malloc(gsl_rng_mt19937->size)};
    if (!shuffler->marks || !shuffler->current || !shuffler->generator.state) {
        shuffler_free(shuffler);
        return NULL;
    }
    /* GSL replaces a seed of 0, and then keeps the low 32 bits. */
    gsl_rng_set(&shuffler->generator, seed ? seed : UINT64_C(1) << 32);
    put_in_file_order(shuffler);
    save_mark(shuffler);
    return shuffler;
}

void shuffler_free(struct shuffler *shuffler)
{
    if (!shuffler)
        return;
    checkpoints_free(shuffler->marks);
    free(shuffler->current);
    free(shuffler->generator.state);
    free(shuffler);
}

/* NumPy draws a number up to `most` under a bit mask, and rejects it if it is too large. */
static inline uint32_t draw_masked(const gsl_rng *generator, uint32_t most)
{
    return (uint32_t)generator->type->get(generator->state) & (UINT32_MAX >> __builtin_clz(most));
}

/* From the last place down, each swaps with a random place not above it. A rejected draw is
   simply overwritten, which spares a branch that no processor could predict; and drawing a
   stretch before swapping it lets the cache misses overlap. */
static void shuffle(struct shuffler *shuffler)
{
    const gsl_rng generator = shuffler->generator;
    uint32_t *rows = shuffler->current;
    for (uint32_t top = (uint32_t)shuffler->rows - 1; top > 0;) {
        uint32_t partners[DRAWS_AT_ONCE];
        uint32_t count = MIN(top, DRAWS_AT_ONCE);
        for (uint32_t kept = 0; kept < count;) {
            uint32_t partner = draw_masked(&generator, top - kept);
            partners[kept] = partner;
            kept += partner <= top - kept;
        }
        for (uint32_t i = 0; i < count; i++, top--) {
            uint32_t row = rows[top];
            rows[top] = rows[partners[i]];
            rows[partners[i]] = row;
        }
    }
}

static void draw_with_replacement(struct shuffler *shuffler)
{
    uint32_t most = (uint32_t)shuffler->rows - 1;
    for (size_t kept = 0; most > 0 && kept < shuffler->length;) {
        uint32_t row = draw_masked(&shuffler->generator, most);
        shuffler->current[kept] = row;
        kept += row <= most;
    }
}

static void draw_epoch(struct shuffler *shuffler)
{
    if (shuffler->draws_since_mark >= DRAWS_BETWEEN_MARKS)
        save_mark(shuffler);
    if (shuffler->order == ORDER_SHUFFLE)
        put_in_file_order(shuffler);
    if (shuffler->order == ORDER_RANDOM)
        draw_with_replacement(shuffler);
    else
        shuffle(shuffler);
    shuffler->drawn++;
    shuffler->draws_since_mark += shuffler->length;
}

const uint32_t *shuffler_epoch(struct shuffler *shuffler, uint64_t epoch)
{
    if (shuffler->order == ORDER_FILE)
        return NULL;
    if (shuffler->drawn != epoch && shuffler->drawn != epoch + 1) {
        uint64_t marked = epoch;
        const char *mark = checkpoints_find(shuffler->marks, &marked);
        if (shuffler->drawn > epoch || marked > shuffler->drawn)
            restore_mark(shuffler, mark, marked);
    }
    while (shuffler->drawn <= epoch)
        draw_epoch(shuffler);
    return shuffler->current;
}
