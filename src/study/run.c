#include "study/run.h"

#include "base/array.h"
#include "descent/mistake.h"
#include "descent/verdict.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_BATCH_MOST = 10 };

/* Works out the defaults that depend on other settings, or on the table's size. */
static bool complete(struct settings *settings, const struct table *table, struct error *error)
{
    struct recipe *recipe = &settings->recipe;
    const bool *given = settings->given;
    if (recipe->model != MODEL_LINE && table->features > 1)
        return error_set(error, ERROR_USAGE,
                         _("--model %s takes one feature, not %zu; choose it with --x"),
                         setting_type(SETTING_MODEL)->choices[recipe->model], table->features);

    /* 0, 0 is a saddle of these two, and scaling would move the origin that they pass through. */
    bool through_origin = recipe->model == MODEL_SINE || recipe->model == MODEL_PRODUCT;
    if (!given[SETTING_SCALE])
        recipe->scale = through_origin ? SCALE_NONE : SCALE_MINMAX;
    if (!given[SETTING_METHOD])
        recipe->method = given[SETTING_BATCH] ? METHOD_MINIBATCH : METHOD_SGD;
    if (!given[SETTING_BATCH])
        recipe->batch = MIN(DEFAULT_BATCH_MOST, (table->rows + 1) / 2);
    if (!given[SETTING_INIT])
        settings->init = (struct numbers){table->features + 1, {through_origin, through_origin}};
    if (settings->init.count != table->features + 1)
        return error_set(error, ERROR_USAGE,
                         _("--init needs %zu numbers here, not %zu; give a weight for each "
                           "feature and then b"),
                         table->features + 1, settings->init.count);
    memcpy(recipe->init, settings->init.values, sizeof recipe->init);
    return true;
}

static bool set_up(struct run *run, enum timeline_detail detail, const struct progress *progress,
                   struct error *error)
{
    struct recipe *asked = &run->settings.recipe;
    if (!complete(&run->settings, run->dataset->table, error))
        return false;
    /* The default rate is that of the exercise as asked, even if a mistake leaves it unscaled. */
    const struct problem *intended = dataset_borrow(run->dataset, asked, progress, error);
    if (!intended)
        return false;
    if (!run->settings.given[SETTING_RATE])
        asked->rate = problem_default_rate(intended, asked->model);
    struct recipe recipe = mistake_commit(asked, intended->rows);
    run->problem = dataset_borrow(run->dataset, &recipe, progress, error);
    dataset_return(run->dataset, intended);
    if (!run->problem)
        return false;
    /* A curve's starting loss reads every row, so several runs in a row would be a long silence. */
    bool slow = recipe.model != MODEL_LINE && run->problem->rows > HISTORY_MOST_ROWS_MEASURED;
    if (slow && !progress_report(progress, -1))
        return error_stopped(error);
    run->timeline = timeline_new(run->problem, &recipe, detail, error);
    return run->timeline;
}

struct run *run_new(struct dataset *dataset, const struct settings *settings,
                    enum timeline_detail detail, const struct progress *progress,
                    struct error *error)
{
    struct run *run = malloc(sizeof *run);
    if (!run) {
        error_no_memory(error);
        return NULL;
    }
    *run = (struct run){.settings = *settings, .dataset = dataset};
    if (set_up(run, detail, progress, error))
        return run;
    run_free(run);
    return NULL;
}

void run_free(struct run *run)
{
    if (!run)
        return;
    timeline_free(run->timeline);
    dataset_return(run->dataset, run->problem);
    free(run);
}

/* The same line, if the new listing has it and its updates read as many rows; otherwise the last
   completed update. */
static struct position carry_position(const struct run *from, const struct run *to)
{
    const struct listing *old = run_listing(from);
    const struct listing *new = run_listing(to);
    const struct machine *machine = run_machine(from);
    struct position at = machine->at;
    if (old->lines[at.line].level == LEVEL_END && machine->updates >= listing_total_updates(new))
        return position_of_end(new);
    int line = listing_find_line(new, old, at.line);
    bool midway = at.line != old->update_last && machine->stop == STOP_NOT_YET;
    if (midway && line >= 0 && old->batch == new->batch)
        return (struct position){at.update, line, at.row};
    return position_after_update(new, machine->updates);
}

struct run *run_changed(const struct run *run, const struct settings *settings,
                        const struct progress *progress, struct error *error)
{
    struct run *changed = run_new(run->dataset, settings, run->timeline->detail, progress, error);
    bool drifted = changed && !settings->given[SETTING_RATE] &&
                   !run->settings.given[SETTING_RATE] &&
                   changed->settings.recipe.rate != run->settings.recipe.rate;
    if (drifted) {
        struct settings pinned = *settings;
        pinned.recipe.rate = run->settings.recipe.rate;
        pinned.given[SETTING_RATE] = true;
        struct run *kept = run_new(run->dataset, &pinned, run->timeline->detail, progress, error);
        run_free(changed);
        changed = kept;
    }
    /* If the user stops the replay, the new settings stand all the same. */
    if (changed)
        timeline_seek(changed->timeline, carry_position(run, changed), progress);
    return changed;
}

bool run_has_line(const struct run *run, uint64_t line, struct error *error)
{
    int count = run_listing(run)->count;
    return line <= (uint64_t)count ||
           error_set(error, ERROR_USAGE, _("this listing has no line %llu; use 1 to %d"),
                     (unsigned long long)line, count);
}

bool run_go_to(struct run *run, struct bookmark bookmark, const struct progress *progress,
               struct error *error)
{
    const struct listing *listing = run_listing(run);
    if (!run_has_line(run, bookmark.line, error))
        return false;
    struct position target = position_after_update(listing, bookmark.update);
    if (bookmark.line) {
        target.line = (int)bookmark.line - 1;
        enum level level = listing->lines[target.line].level;
        target.row = level == LEVEL_ROW ? (size_t)MAX(bookmark.row, 1) : 0;
        if (level == LEVEL_START && target.update == 1)
            target.update = 0;
    }
    return timeline_seek(run->timeline, target, progress) || error_stopped(error);
}

struct bookmark run_bookmark(const struct run *run)
{
    struct position at = run_machine(run)->at;
    if (at.line == 0 || at.line == run_listing(run)->update_last)
        return (struct bookmark){at.update, 0, 0};
    return (struct bookmark){at.update, (uint64_t)at.line + 1, at.row};
}

const double *run_settled_weights(const struct run *run)
{
    const struct machine *machine = run_machine(run);
    return machine->updates == machine->at.update ? machine->weights : machine->scratch.was;
}

void run_returned_weights(const struct run *run, double *weights)
{
    memcpy(weights, run_settled_weights(run), run->problem->parameters * sizeof *weights);
    if (run_recipe(run)->mistake == MISTAKE_SWAPPED)
        mistake_exchange(weights, run->problem->features);
}

double run_loss(const struct run *run)
{
    return run->timeline->detail == TIMELINE_CHARTED
               ? run_history(run)->tally.loss
               : problem_loss(run->problem, run_recipe(run), run_settled_weights(run));
}

struct outcome run_outcome(const struct run *run)
{
    const struct machine *machine = run_machine(run);
    const struct problem *problem = run->problem;
    const struct recipe *recipe = run_recipe(run);
    const struct tally *tally = &run_history(run)->tally;
    const double *weights = run_settled_weights(run);
    bool charted = run->timeline->detail == TIMELINE_CHARTED;
    struct outcome outcome = {
        .updates = machine->updates,
        .epochs = machine->updates / run_listing(run)->updates_per_epoch,
        .rows_read = listing_rows_read(run_listing(run), machine->updates),
        .stop = machine->stop,
        .loss = run_loss(run),
        .start_loss = charted ? tally->start_loss : problem_loss(problem, recipe, recipe->init),
        .best_loss = problem_best_loss(problem, recipe),
        .rate_limit = problem_rate_limit(problem, recipe),
    };
    outcome.diverged =
        verdict_diverged(machine, &run->timeline->program, outcome.start_loss, outcome.loss);
    outcome.astray =
        outcome.diverged || !(outcome.loss <= verdict_runaway_loss(problem, outcome.start_loss));
    outcome.near_best = !outcome.diverged && outcome.loss <= verdict_near_loss(problem, recipe);
    run_returned_weights(run, outcome.scaled);
    problem_unscale(problem, weights, outcome.real);
    for (size_t j = 0; j < problem->parameters && recipe->model != MODEL_LINE; j++)
        outcome.real[j] = NAN;
    if (recipe->mistake == MISTAKE_SWAPPED)
        mistake_exchange(outcome.real, problem->features);
    return outcome;
}
