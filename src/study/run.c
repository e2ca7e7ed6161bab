#include "study/run.h"

#include "analysis/default_rate.h"
#include "analysis/verdict.h"
#include "base/array.h"
#include "program/edit.h"
#include "program/mistake.h"
#include "study/run_cache.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_BATCH_MOST = 10 };

/* Borrows the matrix and the objective for a recipe, in place of any that the run has, and builds
   its listing. Free that even after a failure. */
static bool build(struct run *run, struct recipe *recipe, struct listing *listing,
                  const struct progress *progress, struct error *error)
{
    listing->arena = (struct arena){0};
    const struct matrix *matrix = dataset_borrow_matrix(run->dataset, recipe, progress, error);
    if (matrix && !run->matrix && !run->settings.given[SETTING_BATCH])
        recipe->batch = run->settings.recipe.batch =
            MIN(DEFAULT_BATCH_MOST, (matrix->rows + 1) / 2);
    recipe->y_mean = matrix && recipe->mistakes ? matrix_y_mean(matrix) : 0;
    const struct objective *objective =
        matrix && listing_build(listing, recipe, matrix->rows, matrix->features, error)
            ? dataset_borrow_objective(run->dataset, listing, matrix, &run->optimum, progress,
                                       error)
            : NULL;
    dataset_return(run->dataset, run->objective);
    dataset_return(run->dataset, run->matrix);
    run->matrix = matrix;
    run->objective = objective;
    return objective;
}

/* The right listing comes first, since it decides the default rate and which mistakes apply. */
static bool make_listing(struct run *run, struct listing *listing, const struct progress *progress,
                         struct error *error)
{
    struct recipe *asked = &run->settings.recipe;
    struct recipe recipe = *asked;
    recipe.mistakes = 0;
    recipe.edits[0] = '\0';
    if (!build(run, &recipe, listing, progress, error))
        return false;
    memcpy(asked->init, listing->recipe.init, sizeof asked->init);
    if (asked->start.kind == START_DEFAULT)
        asked->start = start_at(asked->init, listing_parameters(listing));
    if (!run->settings.given[SETTING_RATE])
        asked->rate = default_rate(listing, run->objective, run->optimum, progress);
    if (isnan(asked->rate))
        return error_stopped(error);
    if (asked->rate == recipe.rate && !asked->mistakes && !*asked->edits)
        return true;
    recipe = *asked;
    mistakes_commit(&recipe, listing);
    listing_free(listing);
    return build(run, &recipe, listing, progress, error);
}

static bool set_up(struct run *run, enum timeline_detail detail, const struct progress *progress,
                   struct error *error)
{
    struct listing listing;
    if (!settings_complete(&run->settings, error))
        return false;
    if (!make_listing(run, &listing, progress, error)) {
        listing_free(&listing);
        return false;
    }
    /* The history will ask for the test loss, where it could not be stopped. */
    double test_loss = 0;
    if (!objective_measure(run->objective, listing.recipe.init, progress, &run->start_loss,
                           detail == TIMELINE_CHARTED ? &test_loss : NULL)) {
        listing_free(&listing);
        return error_stopped(error);
    }
    run->timeline =
        timeline_new(&listing, run->objective, detail,
                     verdict_marks(&listing, run->objective, run->optimum, run->start_loss), error);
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
    *run = (struct run){
        .settings = *settings, .dataset = dataset, .cache = calloc(1, sizeof *run->cache)};
    if (!run->cache)
        error_no_memory(error);
    else if (set_up(run, detail, progress, error))
        return run;
    run_free(run);
    return NULL;
}

void run_free(struct run *run)
{
    if (!run)
        return;
    timeline_free(run->timeline);
    dataset_return(run->dataset, run->objective);
    dataset_return(run->dataset, run->matrix);
    free(run->cache);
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

/* Replaces *run with a new one, or with null if that fails. */
static void replace(struct run **run, const struct settings *settings,
                    const struct progress *progress, struct error *error)
{
    struct run *old = *run;
    *run = run_new(old->dataset, settings, old->timeline->detail, progress, error);
    run_free(old);
}

void run_release_edits(const struct run *run, struct settings *settings)
{
    static const struct {
        enum setting setting;
        enum symbol_role role;
    } assigned[] = {
        {SETTING_INIT, SYMBOL_PARAMETER}, {SETTING_RATE, SYMBOL_RATE},
        {SETTING_L2, SYMBOL_L2},          {SETTING_DELTA, SYMBOL_DELTA},
        {SETTING_BETA, SYMBOL_BETA},      {SETTING_BETA2, SYMBOL_BETA2},
    };
    bool roles[SYMBOL_ROLE_COUNT] = {0};
    for (size_t i = 0; i < LENGTH(assigned); i++) {
        enum setting setting = assigned[i].setting;
        roles[assigned[i].role] =
            settings->given[setting] &&
            !(run->settings.given[setting] && settings_agree(settings, &run->settings, setting));
    }
    edit_release(&settings->recipe, run_listing(run), roles);
    settings->given[SETTING_EDIT] = *settings->recipe.edits;
}

struct run *run_with_settings(const struct run *run, const struct settings *settings,
                              const struct progress *progress, struct error *error)
{
    const struct recipe *old = &run->settings.recipe;
    struct settings wanted = *settings;
    bool same_model = strcmp(old->model, wanted.recipe.model) == 0 &&
                      strcmp(old->function, wanted.recipe.function) == 0;
    bool carries_edits = *old->edits && strcmp(old->edits, wanted.recipe.edits) == 0;
    if (carries_edits)
        settings_unset(&wanted, SETTING_EDIT);
    struct run *changed = run_new(run->dataset, &wanted, run->timeline->detail, progress, error);
    if (!changed)
        return NULL;
    int dropped = 0;
    if (carries_edits) {
        settings_copy(&wanted, settings, SETTING_EDIT);
        run_release_edits(run, &wanted);
        dropped = edit_carry_over(&wanted.recipe, run_listing(run),
                                  same_model ? run_listing(changed) : NULL);
        wanted.given[SETTING_EDIT] = *wanted.recipe.edits;
    }
    bool drifted = same_model && !wanted.given[SETTING_RATE] &&
                   !run->settings.given[SETTING_RATE] && changed->settings.recipe.rate != old->rate;
    if (drifted) {
        wanted.recipe.rate = old->rate;
        wanted.given[SETTING_RATE] = true;
    }
    if (drifted || carries_edits)
        replace(&changed, &wanted, progress, error);
    if (changed)
        changed->dropped_edits = dropped;
    return changed;
}

struct run *run_changed(const struct run *run, const struct settings *settings,
                        const struct progress *progress, struct error *error)
{
    struct run *changed = run_with_settings(run, settings, progress, error);
    /* If the user stops the replay, the new settings stand all the same. */
    if (changed)
        timeline_seek(changed->timeline, carry_position(run, changed), progress);
    return changed;
}

bool run_has_line(const struct run *run, uint64_t line, struct error *error)
{
    int count = run_listing(run)->count;
    return line <= (uint64_t)count ||
           error_set(error, ERROR_USAGE, _("the pseudocode has no line %llu; use 1 to %d"),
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
