#include "check/reading.h"

#include "base/array.h"

#include <math.h>
#include <string.h>

static void add(struct timings *timings, struct timing timing)
{
    timings->items[timings->count++] = timing;
}

/* A log with no counter was printed after every update or epoch, or at even steps. Its first row
   may show the start, or follow the first step, the first epoch, or all but the last of one. */
static void add_even_steps(struct timings *timings, const struct track *track, double rows)
{
    double epoch = (double)track->updates_per_epoch, total = (double)track->updates;
    const double steps[] = {1,          epoch,      total / rows, total / (rows - 1), 5 * epoch,
                            10 * epoch, 20 * epoch, 50 * epoch,   100 * epoch,        1000 * epoch};
    for (size_t i = epoch == 1; i < LENGTH(steps); i++) {
        double step = steps[i], first = fmod(step, epoch) > 0 ? 1 : epoch;
        const double offsets[] = {step, 0, first, step - first};
        bool is_possible = i < 2 || (step > 1 && step == floor(step) && total / step >= rows - 2);
        for (size_t k = 0; is_possible && k < (i < 2 ? 2 : LENGTH(offsets)); k++)
            add(timings, (struct timing){-1, -1, step, offsets[k]});
    }
}

/* Counters start at 0 or 1, count epochs or updates, and are printed before or after the update. A
   single row is the start, or else the result, beside which the start or the minimum may stand. */
void reading_timings(const struct printed_block *block, const struct track *track,
                     struct timings *timings)
{
    double epoch = (double)track->updates_per_epoch, total = (double)track->updates;
    const double ends[] = {total, 0, total - 1, TRACK_OPTIMUM}, shifts[] = {0, 1, -1};
    timings->count = 0;
    if (block->count == 1) {
        add(timings, (struct timing){-1, -1, 1, 0});
        for (size_t i = 0; i < LENGTH(ends); i++)
            add(timings, (struct timing){-1, -1, 0, ends[i]});
    } else if (block->counters[0] < 0 || block->data_columns) {
        add_even_steps(timings, track, (double)block->count);
    }
    for (int i = 0; i < (epoch > 1 ? 4 : 2); i++) {
        double unit = i < 2 ? epoch : 1;
        for (size_t k = 0; block->counters[i % 2] >= 0 && k < LENGTH(shifts); k++)
            add(timings, (struct timing){block->counters[i % 2], -1, unit, shifts[k] * unit});
    }
    /* In "epoch 2/10, batch 3", either number may start at 0 or 1. */
    for (int batch = block->epochs + 1; block->epochs >= 0 && batch <= block->epochs + 2; batch++)
        for (int i = 0; i < 4 && batch < (int)block->columns && block->rows->figures[batch].whole;
             i++)
            add(timings, (struct timing){block->epochs, batch, epoch, i % 2 - (i < 2 ? epoch : 0)});
}

double reading_update(const struct printed_block *block, const struct track *track,
                      struct timing timing, size_t row)
{
    const struct figure *figures = block->rows[row].figures;
    double count = timing.counter < 0 ? (double)row : figures[timing.counter].value;
    double update =
        timing.scale * count + timing.offset + (timing.batch < 0 ? 0 : figures[timing.batch].value);
    /* A thinned log often prints its last row at the end, between two of its steps. */
    bool may_end = timing.counter < 0 && row + 1 == block->count &&
                   update - timing.scale < (double)track->updates;
    return may_end ? fmin(update, (double)track->updates) : update;
}

/* One way to read a column. */
struct attempt {
    const struct printed_block *block;
    struct track *track;
    struct reading *readings; /* of the block's columns, up to this one */
    size_t column;
    struct timing timing;
    enum quantity quantity;
    bool flawed;
};

/* A parameter's name may follow an unknown word for its gradient. A short number among words would
   fit some loss or gradient by chance. An epoch's mean loss is slow to find, and is not looked for
   in a bare vector. */
static bool may_be(const struct attempt *attempt, const struct figure *top)
{
    const struct printed_block *block = attempt->block;
    enum label_kind kind = quantity_kind(attempt->quantity);
    if (top->label.kind != LABEL_NONE)
        return MIN(top->label.kind, LABEL_LOSS) == kind ||
               (top->label.ambiguous && kind == LABEL_PARAMETER) ||
               (top->label.kind == LABEL_PARAMETER && kind == LABEL_GRADIENT && attempt->flawed);
    if (block->count > 1 || kind == LABEL_PARAMETER)
        return true;
    if (block->rows->has_words && figure_looks_typed(top))
        return false;
    return attempt->quantity != QUANTITY_EPOCH_LOSS ||
           block->columns != MAX(2, attempt->track->parameters);
}

/* Which of the quantity's values the label allows. No two columns are the same parameter at the
   same time. */
static uint64_t allowed_values(const struct attempt *attempt)
{
    const struct figure *top = &attempt->block->rows->figures[attempt->column];
    enum label_kind kind = quantity_kind(attempt->quantity);
    if (!may_be(attempt, top))
        return 0;
    uint64_t values = kind == LABEL_LOSS ? track_right_losses(attempt->track, attempt->quantity)
                                         : top->label.parameters;
    if (attempt->flawed && kind != LABEL_GRADIENT)
        values = ~values;
    for (const struct reading *other = attempt->readings;
         kind != LABEL_LOSS && other < attempt->readings + attempt->column; other++)
        if (other->known && other->quantity == attempt->quantity &&
            other->timing.offset == attempt->timing.offset)
            values &= ~BIT(other->index);
    return values;
}

/* Whether every row agrees with one of those values. *index is then the plainest form of a loss, or
   the nearest parameter. The column's reading notes how far the attempt got. */
static bool follow(const struct attempt *attempt, uint64_t values, size_t *index)
{
    struct reading *reading = &attempt->readings[attempt->column];
    for (size_t row = 0; values && row < attempt->block->count; row++) {
        const struct figure *figure = &attempt->block->rows[row].figures[attempt->column];
        double update = reading_update(attempt->block, attempt->track, attempt->timing, row);
        struct track_sample sample;
        track_read(attempt->track, attempt->quantity, update, &sample);
        reading->overruns |= update > (double)attempt->track->updates;
        uint64_t fitting = 0;
        for (size_t i = 0; i < sample.count; i++) {
            if (!(values & BIT(i)) || !track_fits(attempt->track, &sample, i, figure))
                continue;
            if (!fitting || (attempt->quantity < QUANTITY_LOSS &&
                             fabs(sample.values[i] - figure->value) <
                                 fabs(sample.values[*index] - figure->value)))
                *index = i;
            fitting |= BIT(i);
        }
        values = fitting;
        if (values && row >= reading->rows_agreed) {
            reading->timing = attempt->timing;
            reading->rows_agreed = row + 1;
        }
    }
    return values;
}

/* Takes the first timing and quantity that fit without a flaw, or else with one. Returns how much
   is amiss, from 0 to 1. */
static double read_column(struct attempt attempt, const struct timing *timings, size_t count)
{
    struct reading *reading = &attempt.readings[attempt.column];
    *reading = (struct reading){.timing = timings[0]};
    if (!printout_has_values(attempt.block, attempt.column))
        return 0;
    for (size_t i = 0, index = 0; i < 2 * count; i++) {
        attempt.timing = timings[i % count];
        attempt.flawed = i >= count;
        for (attempt.quantity = 0; attempt.quantity < QUANTITY_COUNT; attempt.quantity++) {
            if (!follow(&attempt, allowed_values(&attempt), &index))
                continue;
            *reading =
                (struct reading){attempt.timing, attempt.block->count,         true,
                                 attempt.flawed, .quantity = attempt.quantity, .index = index};
            attempt.quantity = QUANTITY_REAL;
            reading->also_real =
                reading->quantity == QUANTITY_PARAMETERS && follow(&attempt, BIT(index), &index);
            return 0.25 * attempt.flawed;
        }
    }
    return 1 - 0.1 * (double)reading->rows_agreed / (double)attempt.block->count;
}

static bool share_scale(struct timing one, struct timing other)
{
    return one.counter == other.counter && one.batch == other.batch && one.scale == other.scale;
}

/* The columns' timings differ only in offset. The scale is the first that leaves least amiss. */
void reading_find(const struct printed_block *block, struct track *track, struct reading *best)
{
    struct timings timings;
    struct reading readings[PRINTOUT_MOST_COLUMNS];
    reading_timings(block, track, &timings);
    double least = INFINITY;
    for (size_t first = 0, end = 0; first < timings.count && least > 0; first = end) {
        while (end < timings.count && share_scale(timings.items[first], timings.items[end]))
            end++;
        double amiss = 0;
        for (size_t i = 0; i < block->columns; i++) {
            amiss += read_column((struct attempt){block, track, readings, .column = i},
                                 timings.items + first, end - first);
            /* Once a log's parameter is wrong from the first row, the rest is not worth reading. */
            bool is_lost = block->count > 1 && readings[i].rows_agreed == 0 &&
                           block->rows->figures[i].label.kind == LABEL_PARAMETER;
            for (; is_lost && i + 1 < block->columns; amiss++, i++)
                readings[i + 1] = readings[i];
        }
        if (amiss < least)
            memcpy(best, readings, block->columns * sizeof *best);
        least = fmin(least, amiss);
    }
}
