#include "descent/shuffler.h"

#include "base/array.h"
#include "descent/checkpoints.h"
#include "descent/twister.h"

#include <stdlib.h>
#include <string.h>

enum {
    DRAWS_BETWEEN_MARKS = 1 << 16,
    DRAWS_BETWEEN_REPORTS = 1 << 18,
    DRAWS_IN_A_BLINK = 1 << 24,
    DRAWS_AT_ONCE = 256,
    MARK_BYTES = 6 << 20, /* the most that marks may take, if two are not more than this */
};

/* A mark is the state after so many epochs: the generator's and, to reshuffle, the order. */
struct shuffler {
    enum order order;
    size_t rows, length;
    struct twister generator;
    uint32_t *current;
    uint64_t drawn; /* epochs so far; `current` is the last of them */
    size_t draws_since_mark, draws_since_report;
    const struct progress *watcher;
    struct checkpoints *marks;
    uint32_t partners[DRAWS_AT_ONCE];
};

static size_t marked_order_bytes(const struct shuffler *shuffler)
{
    return shuffler->order == ORDER_RESHUFFLE ? shuffler->rows * sizeof(uint32_t) : 0;
}

static void save_mark(struct shuffler *shuffler)
{
    char *mark = checkpoints_save(shuffler->marks, shuffler->drawn);
    memcpy(mark, &shuffler->generator, sizeof(struct twister));
    memcpy(mark + sizeof(struct twister), shuffler->current, marked_order_bytes(shuffler));
    shuffler->draws_since_mark = 0;
}

static void restore_mark(struct shuffler *shuffler, const char *mark, uint64_t drawn)
{
    memcpy(&shuffler->generator, mark, sizeof(struct twister));
    memcpy(shuffler->current, mark + sizeof(struct twister), marked_order_bytes(shuffler));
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

    size_t mark_size = sizeof(struct twister) + marked_order_bytes(shuffler);
    shuffler->marks =
        checkpoints_new(CLAMP(MARK_BYTES / mark_size, 2, CHECKPOINTS_MOST), mark_size);
    shuffler->current = calloc(MAX(rows, length) + SHUFFLER_LOOKAHEAD, sizeof(uint32_t));
    if (!shuffler->marks || !shuffler->current) {
        shuffler_free(shuffler);
        return NULL;
    }
    twister_seed(&shuffler->generator, (uint32_t)seed);
    if (order == ORDER_RESHUFFLE)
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
    free(shuffler);
}

/* NumPy draws a number up to `most` under this bit mask, and rejects it if it is too large. */
static uint32_t mask_for(uint32_t most)
{
    return UINT32_MAX >> __builtin_clz(most);
}

/* Draws `count` numbers that share a mask: the first up to `most`, and each next up to `fall`
   less. A rejected draw is simply overwritten, which spares a branch that no processor could
   predict. */
static inline void draw(struct shuffler *shuffler, uint32_t *numbers, uint32_t count, uint32_t most,
                        uint32_t fall)
{
    struct twister *generator = &shuffler->generator;
    uint32_t mask = mask_for(most);
    uint32_t used = generator->used;
    for (uint32_t kept = 0; kept < count;) {
        if (used == TWISTER_WORDS) {
            twister_refill(generator);
            used = 0;
        }
        uint32_t number = twister_number(generator->words[used++]) & mask;
        numbers[kept] = number;
        kept += number + kept * fall <= most;
    }
    generator->used = used;
    shuffler->draws_since_report += count;
    if (shuffler->draws_since_report >= DRAWS_BETWEEN_REPORTS) {
        shuffler->draws_since_report = 0;
        progress_report(shuffler->watcher, -1);
    }
}

/* From the last place down, each swaps with a random place not above it. Drawing a stretch before
   swapping it lets the cache misses overlap. */
static void shuffle(struct shuffler *shuffler)
{
    uint32_t *rows = shuffler->current;
    for (uint32_t top = (uint32_t)shuffler->rows - 1; top > 0;) {
        uint32_t *partners = shuffler->partners;
        uint32_t count = MIN(top - mask_for(top) / 2, DRAWS_AT_ONCE);
        draw(shuffler, partners, count, top, 1);
        for (uint32_t i = 0; i < count; i++, top--) {
            uint32_t row = rows[top];
            rows[top] = rows[partners[i]];
            rows[partners[i]] = row;
        }
    }
}

/* With one row NumPy draws nothing, and the order stays all 0. */
static void draw_with_replacement(struct shuffler *shuffler)
{
    uint32_t most = (uint32_t)shuffler->rows - 1;
    for (size_t done = 0; most > 0 && done < shuffler->length; done += DRAWS_AT_ONCE)
        draw(shuffler, shuffler->current + done,
             (uint32_t)MIN(shuffler->length - done, DRAWS_AT_ONCE), most, 0);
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

/* The mark from which to get to an epoch, or null to go on from the current one. *drawn becomes
   the number of epochs behind either. */
static const char *mark_for(const struct shuffler *shuffler, uint64_t epoch, uint64_t *drawn)
{
    *drawn = shuffler->drawn;
    if (shuffler->drawn == epoch || shuffler->drawn == epoch + 1)
        return NULL;
    /* To reshuffle, the mark after an epoch holds that epoch's order. */
    uint64_t marked = shuffler->order == ORDER_RESHUFFLE ? epoch + 1 : epoch;
    const char *mark = checkpoints_find(shuffler->marks, &marked);
    if (marked <= shuffler->drawn && shuffler->drawn < epoch)
        return NULL;
    *drawn = marked;
    return mark;
}

const uint32_t *shuffler_epoch(struct shuffler *shuffler, uint64_t epoch)
{
    if (shuffler->order == ORDER_FILE)
        return NULL;
    uint64_t drawn = 0;
    const char *mark = mark_for(shuffler, epoch, &drawn);
    if (mark)
        restore_mark(shuffler, mark, drawn);
    while (shuffler->drawn <= epoch)
        draw_epoch(shuffler);
    return shuffler->current;
}

bool shuffler_is_near(const struct shuffler *shuffler, uint64_t epoch)
{
    if (shuffler->order == ORDER_FILE)
        return true;
    uint64_t drawn = 0;
    mark_for(shuffler, epoch, &drawn);
    return drawn + DRAWS_IN_A_BLINK / shuffler->length >= epoch;
}

void shuffler_watch(struct shuffler *shuffler, const struct progress *watcher)
{
    shuffler->watcher = watcher;
}
