#include "study/comparison.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* Later than the end of any run. */
#define LAST_TICK UINT64_C(4000000000000000)

static bool add_to_lineup(struct lineup *lineup, const struct settings *base, struct error *error)
{
    if (lineup->count == COMPARISON_MOST)
        return error_set(error, ERROR_USAGE, _("that is too many runs; compare %d to %d"),
                         COMPARISON_LEAST, COMPARISON_MOST);
    lineup->runs[lineup->count++] = *base;
    return true;
}

static bool plan_variation(struct lineup *lineup, const struct settings *base, char *vary,
                           struct error *error)
{
    const char *name = strsep(&vary, "=");
    enum setting setting = SETTING_COUNT;
    if (!setting_find_in_recipe(name, &setting, error))
        return false;
    if (!vary)
        return error_set(error, ERROR_USAGE,
                         _("--vary has no values; write it as --vary rate=0.01,0.2,1.7"));
    bool lists = strchr(vary, ';') || setting_type(setting)->kind == VALUE_NUMBERS;
    while (vary) {
        char *value = strsep(&vary, lists ? ";" : ",");
        if (!add_to_lineup(lineup, base, error) ||
            !settings_set(&lineup->runs[lineup->count - 1], setting, value + strspn(value, " "),
                          error))
            return false;
    }
    return true;
}

static bool plan_runs(struct lineup *lineup, const struct settings *base, char *runs,
                      struct error *error)
{
    while (runs)
        if (!add_to_lineup(lineup, base, error) ||
            !settings_set_words(&lineup->runs[lineup->count - 1], strsep(&runs, "\n"), error))
            return false;
    return true;
}

bool lineup_plan(struct lineup *lineup, const struct settings *base, const char *vary,
                 const char *runs, struct error *error)
{
    lineup->count = 0;
    if (*vary && *runs)
        return error_set(error, ERROR_USAGE, _("--vary and --run do not go together; use one"));
    char *copy = strdup(*runs ? runs : *vary ? vary : "method=bgd,sgd,minibatch");
    if (!copy)
        return error_no_memory(error);
    bool planned = (*runs ? plan_runs : plan_variation)(lineup, base, copy, error);
    free(copy);
    if (planned && lineup->count < COMPARISON_LEAST)
        return error_set(error, ERROR_USAGE,
                         _("one run is no comparison; repeat --run, or give --vary %d to %d "
                           "values, separated by ; if they hold commas"),
                         COMPARISON_LEAST, COMPARISON_MOST);
    return planned;
}

bool comparison_start(struct comparison *comparison, struct dataset *dataset,
                      const struct lineup *lineup, enum timeline_detail detail,
                      const struct progress *progress, struct error *error)
{
    *comparison = (struct comparison){.clock = CLOCK_ROWS};
    for (size_t i = 0; i < lineup->count; i++) {
        comparison->runs[i] = run_new(dataset, &lineup->runs[i], detail, progress, error);
        if (!comparison->runs[i])
            return false;
        comparison->count++;
    }
    return true;
}

void comparison_free(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++)
        run_free(comparison->runs[i]);
    comparison->count = 0;
}

void comparison_replace(struct comparison *comparison, size_t index, struct run *run,
                        const struct progress *progress)
{
    struct moment moment = comparison_moment(comparison);
    if (index < comparison->count)
        run_free(comparison->runs[index]);
    else
        comparison->count++;
    comparison->runs[index] = run;
    if (!run) {
        comparison->count--;
        for (size_t i = index; i < comparison->count; i++)
            comparison->runs[i] = comparison->runs[i + 1];
    }
    comparison_seek(comparison, moment, progress);
}

uint64_t comparison_tick_of(const struct run *run, enum clock clock, uint64_t update)
{
    return clock == CLOCK_ROWS ? listing_rows_read(run_listing(run), update) : update;
}

/* The lines that lead up to a row belong to that row's tick. */
static uint64_t tick_at(const struct run *run, enum clock clock, struct position at)
{
    const struct listing *listing = run_listing(run);
    if (clock == CLOCK_UPDATES || at.update == 0)
        return at.update;
    return position_rows_read(listing, at) + (at.line < listing->row_line);
}

static uint64_t tick_now(const struct run *run, enum clock clock)
{
    return tick_at(run, clock, run_machine(run)->at);
}

static uint64_t lines_into_tick(const struct run *run, enum clock clock)
{
    const struct scratch *scratch = &run_machine(run)->scratch;
    return scratch->steps - (clock == CLOCK_ROWS ? scratch->steps_until_row : 0);
}

static struct position end_of_tick(const struct run *run, enum clock clock, uint64_t tick)
{
    return clock == CLOCK_ROWS ? position_after_row(run_listing(run), tick)
                               : position_after_update(run_listing(run), tick);
}

static bool is_at(const struct run *run, struct position position)
{
    return position_compare(run_listing(run), run_machine(run)->at, position) == 0;
}

struct moment comparison_moment_of(const struct run *run, enum clock clock)
{
    uint64_t tick = tick_now(run, clock);
    bool complete = is_at(run, end_of_tick(run, clock, tick));
    return (struct moment){tick, complete ? 0 : lines_into_tick(run, clock)};
}

static uint64_t latest_tick(const struct comparison *comparison)
{
    uint64_t tick = 0;
    for (size_t i = 0; i < comparison->count; i++)
        tick = MAX(tick, tick_now(comparison->runs[i], comparison->clock));
    return tick;
}

/* The most lines that any run has gone into the tick. */
static uint64_t lines_into(const struct comparison *comparison, uint64_t tick)
{
    uint64_t lines = 0;
    for (size_t i = 0; i < comparison->count; i++)
        if (tick_now(comparison->runs[i], comparison->clock) == tick)
            lines = MAX(lines, lines_into_tick(comparison->runs[i], comparison->clock));
    return lines;
}

struct moment comparison_moment(const struct comparison *comparison)
{
    struct moment moment = {latest_tick(comparison), 0};
    for (size_t i = 0; i < comparison->count; i++) {
        struct moment own = comparison_moment_of(comparison->runs[i], comparison->clock);
        if (own.tick == moment.tick && own.line)
            moment.line = lines_into(comparison, moment.tick);
    }
    return moment;
}

bool comparison_finished(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++)
        if (!timeline_finished(comparison->runs[i]->timeline))
            return false;
    return true;
}

/* Steps each run whose next line falls in `tick` or before. False if none does. */
static bool step_within(struct comparison *comparison, uint64_t tick)
{
    bool moved = false;
    for (size_t i = 0; i < comparison->count; i++) {
        struct run *run = comparison->runs[i];
        struct timeline *timeline = run->timeline;
        if (!timeline_finished(timeline) &&
            tick_at(run, comparison->clock, machine_next(&timeline->machine, &timeline->program)) <=
                tick)
            moved |= timeline_step(timeline);
    }
    return moved;
}

bool comparison_step(struct comparison *comparison)
{
    uint64_t tick = latest_tick(comparison);
    return step_within(comparison, tick) || step_within(comparison, tick + 1);
}

bool comparison_back(struct comparison *comparison)
{
    uint64_t tick = latest_tick(comparison);
    uint64_t lines = lines_into(comparison, tick);
    bool moved = false;
    for (size_t i = 0; i < comparison->count; i++) {
        struct run *run = comparison->runs[i];
        if (tick_now(run, comparison->clock) == tick &&
            lines_into_tick(run, comparison->clock) == lines)
            moved |= timeline_back(run->timeline);
    }
    return moved;
}

/* Brings every run to the end of a tick. If stopped, it lowers *tick to where that happened. */
static bool seek_tick(struct comparison *comparison, uint64_t *tick,
                      const struct progress *progress)
{
    struct progress_part part = {progress, 0, (double)comparison->count};
    struct progress reporter = progress_of_part(&part);
    for (size_t i = 0; i < comparison->count; i++, part.index++) {
        struct run *run = comparison->runs[i];
        if (!timeline_seek(run->timeline, end_of_tick(run, comparison->clock, *tick), &reporter)) {
            /* The runs not yet moved could take as long again, so go no further than any is. */
            for (size_t k = i; k < comparison->count; k++)
                if (!timeline_finished(comparison->runs[k]->timeline))
                    *tick = MIN(*tick, tick_now(comparison->runs[k], comparison->clock));
            return false;
        }
    }
    return true;
}

bool comparison_seek(struct comparison *comparison, struct moment moment,
                     const struct progress *progress)
{
    uint64_t tick = moment.line && moment.tick ? moment.tick - 1 : moment.tick;
    if (!seek_tick(comparison, &tick, progress)) {
        seek_tick(comparison, &tick, NULL);
        return false;
    }
    while (tick < moment.tick && step_within(comparison, tick))
        continue;
    for (uint64_t line = 0; line < moment.line && step_within(comparison, moment.tick); line++)
        continue;
    return true;
}

bool comparison_seek_end(struct comparison *comparison, const struct progress *progress)
{
    return comparison_seek(comparison, (struct moment){LAST_TICK, 0}, progress);
}

bool comparison_varies(const struct comparison *comparison, enum setting setting)
{
    const struct settings *first = NULL;
    for (size_t i = 0; i < comparison->count; i++) {
        const struct settings *settings = &comparison->runs[i]->settings;
        if (!settings_in_use(settings, setting))
            continue;
        if (first && !settings_agree(first, settings, setting))
            return true;
        first = first ? first : settings;
    }
    return false;
}
