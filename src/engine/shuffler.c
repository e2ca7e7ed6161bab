#include "engine/shuffler.h"

#include "base/array.h"
#include "engine/checkpoints.h"

#include <stdlib.h>
#include <string.h>

enum {
    DRAWS_BETWEEN_MARKS = 1 << 16,
    ROWS_BETWEEN_REPORTS = 1 << 17,
    MARK_BYTES = 6 << 20, /* the most that marks may take, if two are not more than this */
};

/* The state after so many epochs. */
struct mark {
    struct random generator;
    uint32_t rows[]; /* the last epoch's order, only to reshuffle */
};

struct buffer {
    uint32_t *rows;
    uint64_t epochs; /* It holds the last of so many epochs, or 0 while it holds no whole one. */
};

/* The latest epoch begun. It is drawn in two stages: its buffer is filled, and then shuffled. */
struct draft {
    uint64_t epochs; /* counting this one */
    struct buffer *buffer;
    const uint32_t *source; /* what to fill it with; null for file order */
    size_t filled, drawn;
    bool skipped; /* Nobody needs its order, so only the generator moves on. */
};

/* There are two buffers, so that drawing an epoch never spoils the one in use. */
struct shuffler {
    enum order order;
    size_t rows, length;
    struct random generator;
    struct buffer buffers[2];
    const struct buffer *in_use;
    struct draft draft;
    size_t draws_since_mark, rows_since_report;
    struct checkpoints *marks;
};

static void save_mark(struct shuffler *shuffler)
{
    const struct draft *draft = &shuffler->draft;
    struct mark *mark = checkpoints_save(shuffler->marks, draft->epochs);
    mark->generator = shuffler->generator;
    if (shuffler->order == ORDER_RESHUFFLE && draft->epochs > 0)
        memcpy(mark->rows, draft->buffer->rows, shuffler->rows * sizeof *mark->rows);
    shuffler->draws_since_mark = 0;
}

/* Empties and returns a buffer that is not in use, preferring the draft's. */
static struct buffer *spare_buffer(struct shuffler *shuffler)
{
    struct buffer *buffer = shuffler->draft.buffer;
    if (buffer == shuffler->in_use)
        buffer = &shuffler->buffers[buffer == shuffler->buffers];
    buffer->epochs = 0;
    return buffer;
}

/* The mark's last epoch becomes the draft. Its order is still to be copied, if the mark has it. */
static void restore_mark(struct shuffler *shuffler, const struct mark *mark, uint64_t epochs)
{
    bool has_order = shuffler->order == ORDER_RESHUFFLE && epochs > 0;
    shuffler->generator = mark->generator;
    shuffler->draft = (struct draft){.epochs = epochs,
                                     .buffer = spare_buffer(shuffler),
                                     .source = mark->rows,
                                     .filled = has_order ? 0 : shuffler->length,
                                     .drawn = shuffler->length,
                                     .skipped = !has_order};
    shuffler->draws_since_mark = 0;
}

struct shuffler *shuffler_new(enum order order, enum rng rng, uint64_t seed, size_t rows,
                              size_t length)
{
    struct shuffler *shuffler = malloc(sizeof *shuffler);
    if (!shuffler)
        return NULL;
    if (order != ORDER_RANDOM)
        length = rows;
    *shuffler = (struct shuffler){.order = order, .rows = rows, .length = length};
    if (order == ORDER_FILE)
        return shuffler;

    /* An even number of rows keeps each mark aligned. */
    size_t marked_rows = order == ORDER_RESHUFFLE ? rows + rows % 2 : 0;
    size_t mark_size = sizeof(struct mark) + marked_rows * sizeof(uint32_t);
    shuffler->marks =
        checkpoints_new(CLAMP(MARK_BYTES / mark_size, 2, CHECKPOINTS_MOST), mark_size);
    for (size_t i = 0; i < LENGTH(shuffler->buffers); i++)
        shuffler->buffers[i].rows = calloc(length + SHUFFLER_LOOKAHEAD, sizeof(uint32_t));
    if (!shuffler->marks || !shuffler->buffers[0].rows || !shuffler->buffers[1].rows) {
        shuffler_free(shuffler);
        return NULL;
    }
    random_seed(&shuffler->generator, rng, (uint32_t)seed);
    shuffler->draft = (struct draft){
        .buffer = shuffler->buffers, .filled = length, .drawn = length, .skipped = true};
    save_mark(shuffler);
    return shuffler;
}

void shuffler_free(struct shuffler *shuffler)
{
    if (!shuffler)
        return;
    checkpoints_free(shuffler->marks);
    for (size_t i = 0; i < LENGTH(shuffler->buffers); i++)
        free(shuffler->buffers[i].rows);
    free(shuffler);
}

/* Begins the epoch after the draft, on the way to the `wanted` one. */
static void begin_epoch(struct shuffler *shuffler, uint64_t wanted)
{
    struct draft *draft = &shuffler->draft;
    if (shuffler->draws_since_mark >= DRAWS_BETWEEN_MARKS)
        save_mark(shuffler);
    shuffler->draws_since_mark += shuffler->length;

    bool reshuffles = shuffler->order == ORDER_RESHUFFLE && draft->epochs > 0;
    draft->source = reshuffles ? draft->buffer->rows : NULL;
    draft->buffer = spare_buffer(shuffler);
    draft->skipped = shuffler->order == ORDER_SHUFFLE && draft->epochs < wanted;
    bool needs_filling =
        !draft->skipped && shuffler->order != ORDER_RANDOM && draft->source != draft->buffer->rows;
    draft->filled = needs_filling ? 0 : shuffler->length;
    draft->drawn = 0;
    draft->epochs++;
}

static void fill(struct draft *draft, size_t count)
{
    uint32_t *rows = draft->buffer->rows;
    size_t from = draft->filled;
    draft->filled += count;
    if (draft->source)
        memcpy(rows + from, draft->source + from, count * sizeof *rows);
    else
        for (uint32_t i = (uint32_t)from, end = (uint32_t)draft->filled; i < end; i++)
            rows[i] = i;
}

static void draw(struct shuffler *shuffler, size_t count)
{
    struct draft *draft = &shuffler->draft;
    uint32_t *rows = draft->buffer->rows;
    if (shuffler->order == ORDER_RANDOM)
        random_integers(&shuffler->generator, shuffler->rows, rows + draft->drawn, count);
    else
        random_shuffle(&shuffler->generator, draft->skipped ? NULL : rows, shuffler->rows,
                       draft->drawn, draft->drawn + count);
    draft->drawn += count;
}

static bool finish_draft(struct shuffler *shuffler, const struct progress *progress)
{
    struct draft *draft = &shuffler->draft;
    while (MIN(draft->filled, draft->drawn) < shuffler->length) {
        if (shuffler->rows_since_report >= ROWS_BETWEEN_REPORTS) {
            shuffler->rows_since_report = 0;
            if (!progress_report(progress, -1))
                return false;
        }
        bool filling = draft->filled < shuffler->length;
        size_t left = shuffler->length - (filling ? draft->filled : draft->drawn);
        size_t count = MIN(left, ROWS_BETWEEN_REPORTS);
        if (filling)
            fill(draft, count);
        else
            draw(shuffler, count);
        shuffler->rows_since_report += count;
    }
    draft->buffer->epochs = draft->skipped ? 0 : draft->epochs;
    return true;
}

static const struct buffer *buffer_holding(const struct shuffler *shuffler, uint64_t epoch)
{
    for (size_t i = 0; i < LENGTH(shuffler->buffers); i++)
        if (shuffler->buffers[i].epochs == epoch + 1)
            return &shuffler->buffers[i];
    return NULL;
}

/* The mark from which to get to an epoch, or null to go on from the draft. *epochs becomes the
   number of epochs in either. */
static const struct mark *mark_for(const struct shuffler *shuffler, uint64_t epoch,
                                   uint64_t *epochs)
{
    const struct draft *draft = &shuffler->draft;
    *epochs = draft->epochs;
    if (draft->epochs == epoch || (draft->epochs == epoch + 1 && !draft->skipped))
        return NULL;
    /* To reshuffle, the mark after an epoch holds that epoch's order. */
    uint64_t marked = shuffler->order == ORDER_RESHUFFLE ? epoch + 1 : epoch;
    const struct mark *mark = checkpoints_find(shuffler->marks, &marked);
    if (marked <= draft->epochs && draft->epochs < epoch)
        return NULL;
    *epochs = marked;
    return mark;
}

bool shuffler_prepare(struct shuffler *shuffler, uint64_t epoch, const struct progress *progress)
{
    if (shuffler->order == ORDER_FILE || buffer_holding(shuffler, epoch))
        return true;
    uint64_t epochs = 0;
    const struct mark *mark = mark_for(shuffler, epoch, &epochs);
    if (mark)
        restore_mark(shuffler, mark, epochs);
    while (finish_draft(shuffler, progress)) {
        if (shuffler->draft.epochs > epoch)
            return true;
        begin_epoch(shuffler, epoch);
    }
    return false;
}

const uint32_t *shuffler_epoch(struct shuffler *shuffler, uint64_t epoch)
{
    if (shuffler->order == ORDER_FILE)
        return NULL;
    while (!(shuffler->in_use = buffer_holding(shuffler, epoch)))
        shuffler_prepare(shuffler, epoch, NULL);
    return shuffler->in_use->rows;
}

void shuffler_keep(struct shuffler *shuffler, uint64_t epoch)
{
    if (shuffler->marks)
        checkpoints_keep(shuffler->marks, epoch);
}

void shuffler_mark_next(struct shuffler *shuffler)
{
    shuffler->draws_since_mark = DRAWS_BETWEEN_MARKS;
}

const char *random_call(enum rng rng, enum order order)
{
    const struct random_calls *calls = random_calls(rng);
    const char *names[] = {[ORDER_SHUFFLE] = calls->permutation,
                           [ORDER_RESHUFFLE] = calls->shuffle,
                           [ORDER_FILE] = NULL,
                           [ORDER_RANDOM] = calls->integer};
    return names[order];
}
