#include "descent/history.h"

#include "base/array.h"
#include "descent/verdict.h"

#include <stdlib.h>

/* Each doubling of the update count gets 2^OCTAVE_BITS spans. */
enum { OCTAVE_BITS = 8 };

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
    return history->program->problem->parameters;
}

bool history_measures_every_update(const struct program *program)
{
    return program->listing.shape.model == MODEL_LINE ||
           program->problem->rows <= HISTORY_MOST_ROWS_MEASURED;
}

/* The comparisons are written to take the value when the old extreme is NAN. */
static void widen(struct extremes *extremes, double value)
{
    extremes->low = extremes->low < value ? extremes->low : value;
    extremes->high = extremes->high > value ? extremes->high : value;
    extremes->last = value;
}

bool history_went_uphill(const struct history *history)
{
    const struct tally *tally = &history->tally;
    return tally->loss - tally->earlier_loss >
           problem_loss_noise(history->program->problem, tally->earlier_loss);
}

static inline void take_loss(struct history *history, uint64_t update, double loss)
{
    struct tally *tally = &history->tally;
    widen(&tally->span.loss, loss);
    tally->earlier_loss = tally->loss;
    tally->loss = loss;
    tally->lowest_loss = MIN(tally->lowest_loss, loss);
    tally->measured += update > 0;
    tally->uphill += history_went_uphill(history);
    tally->near_since = loss <= history->near_loss ? MIN(tally->near_since, update) : HISTORY_NEVER;
    if (!(loss <= history->runaway_loss))
        tally->runaway = MIN(tally->runaway, update);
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

bool history_start(struct history *history, const struct program *program)
{
    const struct problem *problem = program->problem;
    const struct recipe *recipe = &program->listing.recipe;
    size_t capacity = span_index(listing_total_updates(&program->listing)) + 1;
    double start_loss = problem_loss(problem, recipe, recipe->init);
    *history = (struct history){
        .program = program,
        .tally = {.span = {0, 0, nothing, nothing},
                  .loss = NAN,
                  .start_loss = start_loss,
                  .lowest_loss = INFINITY,
                  .near_since = HISTORY_NEVER,
                  .runaway = HISTORY_NEVER},
        .spans = malloc(capacity * sizeof(struct span)),
        .weights = malloc(capacity * problem->parameters * sizeof(double)),
        .near_loss = verdict_near_loss(problem, recipe),
        .runaway_loss = verdict_runaway_loss(problem, start_loss),
        .trail_capacity = HISTORY_TRAIL_VALUES / problem->parameters,
    };
    if (!history->spans || !history->weights)
        return false;
    take_loss(history, 0, start_loss);
    take_weights(history, 0, recipe->init);
    return true;
}

void history_free(struct history *history)
{
    free(history->spans);
    free(history->weights);
}

void history_record(struct history *history, size_t count, const double *weights,
                    const double *batch_losses)
{
    const struct program *program = history->program;
    struct span *span = &history->tally.span;
    bool always = history_measures_every_update(program);
    double losses[HISTORY_MOST_AT_ONCE];
    if (always)
        problem_losses(program->problem, &program->listing.recipe, weights, count, losses);
    for (size_t k = 0; k < count; k++, weights += parameters_of(history)) {
        uint64_t update = span->last + 1;
        if (ends_span(span->last))
            *span = (struct span){update, update, nothing, nothing};
        widen(&span->batch_loss, batch_losses[k]);
        if (always)
            take_loss(history, update, losses[k]);
        else if (update % program->listing.updates_per_epoch == 0)
            take_loss(history, update,
                      problem_watched_loss(program->problem, &program->listing.recipe, weights,
                                           program->watcher));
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
