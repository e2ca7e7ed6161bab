#include "engine/history.h"

#include "base/array.h"

#include <stdlib.h>

/* Each doubling of the update count gets 2^OCTAVE_BITS spans. */
enum { OCTAVE_BITS = 8 };

/* In multiplications: enough to measure every update of SGD on 300 rows. */
enum { WORK_OF_MEASURING_AN_EPOCH = 6000000 };

static const struct extremes nothing = {NAN, NAN, NAN};

static int span_width_bits(uint64_t update)
{
    return MAX(0, 63 - __builtin_clzll(update | 1) - OCTAVE_BITS);
}

static size_t span_index(uint64_t update)
{
    int bits = span_width_bits(update);
    return ((size_t)bits << OCTAVE_BITS) + (size_t)(update >> bits);
}

static bool ends_span(uint64_t update)
{
    return ((update + 1) & ((UINT64_C(1) << span_width_bits(update)) - 1)) == 0;
}

static size_t parameters_of(const struct history *history)
{
    return listing_parameters(&history->program->listing);
}

size_t history_interval(const struct program *program)
{
    const struct objective *objective = program->objective;
    size_t affordable = MAX(1, WORK_OF_MEASURING_AN_EPOCH / objective_cost(objective));
    return objective->squared > 0 ? 1 : (program->listing.updates_per_epoch - 1) / affordable + 1;
}

/* The comparisons are written to take the value when the old extreme is NAN. */
static void widen(struct extremes *extremes, double value)
{
    extremes->low = extremes->low < value ? extremes->low : value;
    extremes->high = extremes->high > value ? extremes->high : value;
    extremes->last = value;
}

/* Whether the last measured update raised the all-rows loss by more than rounding could. */
static bool went_uphill(const struct history *history)
{
    const struct tally *tally = &history->tally;
    return tally->loss - tally->earlier_loss >
           objective_noise(history->program->objective, tally->earlier_loss);
}

static inline void take_loss(struct history *history, uint64_t update, double loss)
{
    struct tally *tally = &history->tally;
    widen(&tally->span.loss, loss);
    tally->earlier_loss = tally->loss;
    tally->loss = loss;
    tally->lowest_loss = MIN(tally->lowest_loss, loss);
    tally->measured += update > 0;
    tally->uphill += went_uphill(history);
    tally->near_since =
        loss <= history->marks.near ? MIN(tally->near_since, update) : HISTORY_NEVER;
    if (loss > history->marks.runaway)
        tally->runaway = MIN(tally->runaway, update);
}

static void take_test_loss(struct history *history, uint64_t update, const double *weights)
{
    struct tally *tally = &history->tally;
    tally->test_loss = objective_test_loss(history->program->objective, weights);
    widen(&tally->span.test_loss, tally->test_loss);
    if (update == 0 || tally->test_loss < tally->lowest_test_loss) {
        tally->lowest_test_loss = tally->test_loss;
        tally->lowest_test_update = update;
    }
}

static inline void take_weights(struct history *history, uint64_t update, const double *weights)
{
    struct tally *tally = &history->tally;
    size_t parameters = parameters_of(history);
    tally->trail_newest =
        tally->trail_newest + 1 < history->trail_capacity ? tally->trail_newest + 1 : 0;
    for (size_t j = 0; j < parameters; j++)
        tally->trail[tally->trail_newest * parameters + j] = weights[j];
    tally->span.last = update;
    if (!ends_span(update))
        return;
    size_t index = span_index(update);
    history->spans[index] = tally->span;
    for (size_t j = 0; j < parameters; j++)
        history->weights[index * parameters + j] = weights[j];
}

bool history_start(struct history *history, const struct program *program, struct loss_marks marks)
{
    const struct listing *listing = &program->listing;
    size_t capacity = span_index(listing_total_updates(listing)) + 1;
    *history = (struct history){
        .program = program,
        .tally = {.span = {0, 0, nothing, nothing, nothing},
                  .loss = NAN,
                  .start_loss = marks.start,
                  .lowest_loss = INFINITY,
                  .near_since = HISTORY_NEVER,
                  .runaway = HISTORY_NEVER},
        .spans = malloc(capacity * sizeof(struct span)),
        .weights = malloc(capacity * listing_parameters(listing) * sizeof(double)),
        .marks = marks,
        .interval = history_interval(program),
        .trail_capacity = HISTORY_TRAIL_VALUES / listing_parameters(listing),
    };
    if (!history->spans || !history->weights)
        return false;
    take_loss(history, 0, marks.start);
    take_test_loss(history, 0, listing->recipe.init);
    take_weights(history, 0, listing->recipe.init);
    return true;
}

void history_free(struct history *history)
{
    free(history->spans);
    free(history->weights);
}

bool history_is_measured(const struct program *program, size_t interval, uint64_t update)
{
    return interval == 1 || update % program->listing.updates_per_epoch % interval == 0;
}

bool history_measures_slowly(const struct objective *objective)
{
    return objective->squared == 0 && objective_cost(objective) > WORK_OF_MEASURING_AN_EPOCH;
}

void history_record(struct history *history, size_t count, const double *weights,
                    const double *batch_losses)
{
    const struct program *program = history->program;
    const struct objective *objective = program->objective;
    struct span *span = &history->tally.span;
    double losses[HISTORY_MOST_AT_ONCE];
    bool at_once = history->interval == 1 && count > 1;
    if (at_once)
        objective_losses(objective, weights, count, program->matrix->rows, losses);
    for (size_t k = 0; k < count; k++, weights += parameters_of(history)) {
        uint64_t update = span->last + 1;
        if (ends_span(span->last))
            *span = (struct span){update, update, nothing, nothing, nothing};
        double penalty = objective->forward.penalty
                             ? objective_penalty(objective, history_trail(history, 0))
                             : 0;
        widen(&span->batch_loss, batch_losses[k] + penalty);
        if (history_is_measured(program, history->interval, update)) {
            take_loss(history, update, at_once ? losses[k] : objective_loss(objective, weights));
            if (program->matrix->test_rows > 0)
                take_test_loss(history, update, weights);
        }
        take_weights(history, update, weights);
    }
}

size_t history_span_count(const struct history *history)
{
    return span_index(history->tally.span.last) + 1;
}

const struct span *history_span(const struct history *history, size_t index)
{
    return index + 1 == history_span_count(history) ? &history->tally.span : &history->spans[index];
}

const double *history_span_weights(const struct history *history, size_t index)
{
    return index + 1 == history_span_count(history)
               ? history_trail(history, 0)
               : &history->weights[index * parameters_of(history)];
}

size_t history_trail_length(const struct history *history)
{
    return (size_t)MIN(history->tally.span.last + 1, history->trail_capacity);
}

const double *history_trail(const struct history *history, size_t age)
{
    size_t slot =
        (history->tally.trail_newest + history->trail_capacity - age) % history->trail_capacity;
    return &history->tally.trail[slot * parameters_of(history)];
}
