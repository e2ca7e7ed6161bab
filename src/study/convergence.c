#include "study/convergence.h"

#include "analysis/verdict.h"
#include "base/array.h"
#include "study/run_cache.h"

#include <string.h>

enum { LONGEST_STAY = 1000, STAY_OF_PLAIN_DESCENT = 2 };

static void search_downhill(const struct run *run, double loss, struct convergence *convergence)
{
    struct local_search search = {0};
    local_search(&search, run->objective, run_settled_weights(run));
    enum critical_point end = critical_point_at_end(&search);
    convergence->kind = search.end == SEARCH_UNBOUNDED ? MINIMUM_UNBOUNDED
                        : end == CRITICAL_MINIMUM      ? MINIMUM_LOCAL
                                                       : MINIMUM_NOT_FOUND;
    bool beside_end = search.drop <= verdict_tolerance(run->objective, loss, run->start_loss);
    convergence->point = beside_end ? end : critical_point_at_start(&search);
    double lowest = isnan(search.lowest) ? loss - search.drop : search.lowest;
    /* A search only ever gets close to a minimum of 0. */
    if (fabs(lowest) < 1e-6 * verdict_tolerance(run->objective, 0, run->start_loss))
        lowest = 0;
    memcpy(convergence->weights, search.weights, sizeof search.weights);
    convergence->minimum = convergence->kind == MINIMUM_UNBOUNDED ? (double)NAN : lowest;
}

struct convergence convergence_of(const struct run *run)
{
    struct convergence *convergence = &run->cache->convergence;
    if (!cache_renew(&run->cache->convergence_stamp, run))
        return *convergence;
    double loss = run_loss(run);
    *convergence = (struct convergence){.kind = optimum_is_exact(run->optimum) ? MINIMUM_EXACT
                                                                               : MINIMUM_SEPARABLE,
                                        .minimum = run->optimum->loss};
    memcpy(convergence->weights, run->optimum->weights, sizeof convergence->weights);
    if (run->optimum->kind == OPTIMUM_UNKNOWN)
        search_downhill(run, loss, convergence);
    convergence->gap = loss - convergence->minimum;
    convergence->tolerance =
        verdict_tolerance(run->objective, convergence->minimum, run->start_loss);
    convergence->near =
        convergence->kind <= MINIMUM_LOCAL && loss <= convergence->minimum + convergence->tolerance;
    return *convergence;
}

uint64_t convergence_stay(const struct run *run)
{
    const struct optimizer *optimizer = run_recipe(run)->optimizer;
    if (verdict_limit_is_exact(run_program(run), run->optimum))
        return 0;
    bool wanders = run_is_noisy(run) || optimizer->velocity || optimizer->squares ||
                   run_listing(run)->rewritten;
    return MIN((run_machine(run)->updates + 9) / 10,
               wanders ? LONGEST_STAY : STAY_OF_PLAIN_DESCENT);
}

/* Goes over the updates from `first` again, and comes back. */
static bool replay_is_near(const struct run *run, uint64_t first, double highest)
{
    struct timeline *timeline = run->timeline;
    struct position here = timeline->machine.at;
    uint64_t last = timeline->machine.updates;
    size_t interval = history_interval(run_program(run));
    while (!history_is_measured(run_program(run), interval, first))
        first--;
    bool near = true;
    for (uint64_t update = first; near && update < last; update++) {
        if (!history_is_measured(run_program(run), interval, update))
            continue;
        timeline_seek_update(timeline, update, NULL);
        near = objective_loss(run->objective, timeline->machine.weights) <= highest;
    }
    timeline_seek(timeline, here, NULL);
    return near;
}

uint64_t convergence_near_since(const struct run *run)
{
    const struct history *history = run_history(run);
    if (optimum_is_exact(run->optimum))
        return history->tally.near_since;
    struct convergence convergence = convergence_of(run);
    if (!convergence.near)
        return HISTORY_NEVER;
    uint64_t since = history->tally.span.last;
    for (size_t i = history_span_count(history); i-- > 0;) {
        const struct span *span = history_span(history, i);
        if (span->loss.high > convergence.minimum + convergence.tolerance)
            break;
        since = isnan(span->loss.high) ? since : span->first;
    }
    return since;
}

bool convergence_reached(const struct run *run)
{
    struct convergence convergence = convergence_of(run);
    struct run_outcome outcome = run_outcome(run);
    if (!convergence.near || outcome_has_failed(&outcome))
        return false;
    uint64_t first = outcome.updates - convergence_stay(run);
    bool charted = run->timeline->detail == TIMELINE_CHARTED;
    if (first == outcome.updates || (charted && convergence_near_since(run) <= first))
        return true;
    if (charted && convergence.kind == MINIMUM_EXACT)
        return false;
    if (cache_renew(&run->cache->stay_stamp, run))
        run->cache->stayed =
            replay_is_near(run, first, convergence.minimum + convergence.tolerance);
    return run->cache->stayed;
}

uint64_t convergence_update(const struct run *run)
{
    return convergence_reached(run) ? convergence_near_since(run) : HISTORY_NEVER;
}
