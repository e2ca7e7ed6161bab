/* A run: settings, with their defaults worked out, set up on a data set. */
#ifndef STUDY_RUN_H
#define STUDY_RUN_H

#include "analysis/gradient_check.h"
#include "engine/timeline.h"
#include "study/dataset.h"

struct run {
    struct settings settings; /* complete; `given` still says which the user chose */
    struct dataset *dataset;
    const struct matrix *matrix;
    const struct objective *objective;
    const struct optimum *optimum;
    double start_loss;
    int dropped_edits; /* by run_changed, because the new listing lacks their lines */
    struct timeline *timeline;
    struct run_cache *cache;
};

/* Paused on line 1, whatever --at says. The data set must outlive the run. */
struct run *run_new(struct dataset *dataset, const struct settings *settings,
                    enum timeline_detail detail, const struct progress *progress,
                    struct error *error);
void run_free(struct run *run);

/* A new run in place of `run`, which is left alone. It is at the same update, or its last. Unless
   the model changes, it keeps the rate where the settings give none, and edits follow their lines.
 */
struct run *run_changed(const struct run *run, const struct settings *settings,
                        const struct progress *progress, struct error *error);

/* The same, paused on line 1. */
struct run *run_with_settings(const struct run *run, const struct settings *settings,
                              const struct progress *progress, struct error *error);

/* Rewrites the edits in `settings`, which are the run's, so that a setting that has changed from
   the run's takes effect even where an edit assigned it. */
void run_release_edits(const struct run *run, struct settings *settings);

/* For a bookmark's line. */
bool run_has_line(const struct run *run, uint64_t line, struct error *error);

/* Fails if the listing has no such line, or when stopped. */
bool run_go_to(struct run *run, struct bookmark bookmark, const struct progress *progress,
               struct error *error);
struct bookmark run_bookmark(const struct run *run);

static inline const struct program *run_program(const struct run *run)
{
    return &run->timeline->program;
}

static inline const struct machine *run_machine(const struct run *run)
{
    return &run->timeline->machine;
}

static inline const struct listing *run_listing(const struct run *run)
{
    return &run->timeline->program.listing;
}

/* The recipe as it runs, with any mistaken setting. */
static inline const struct recipe *run_recipe(const struct run *run)
{
    return &run_listing(run)->recipe;
}

static inline const struct history *run_history(const struct run *run)
{
    return &run->timeline->history;
}

/* False for a plain function. */
static inline bool run_has_data(const struct run *run)
{
    return objective_has_data(run->objective);
}

/* Whether an update follows only some of the rows. */
static inline bool run_is_noisy(const struct run *run)
{
    return run_listing(run)->batch < run->matrix->rows || run_recipe(run)->order == ORDER_RANDOM;
}

/* What the listing calls the symbol with a role, for parameter or feature j; and its value now. */
static inline struct numeral run_name(const struct run *run, enum symbol_role role, size_t j)
{
    return listing_name(run_listing(run), role, j);
}

static inline double run_value(const struct run *run, enum symbol_role role, size_t j)
{
    return machine_value(run_machine(run), run_program(run), role, j);
}

static inline double run_rate_limit(const struct run *run)
{
    return optimum_rate_limit(run->optimum, run_recipe(run)->reduce);
}

/* Whether an edit has changed a line within the loops. */
bool run_is_edited(const struct run *run);

/* The mistakes that the run makes: none, once edits have replaced every line that held one. */
uint32_t run_mistakes(const struct run *run);

/* Whether an edited listing still computes the derivative of its loss. */
struct gradient_check run_gradient_check(const struct run *run);

/* The highest loss that counts as near the minimum; NAN unless that is exact. */
double run_near_loss(const struct run *run);

/* Whether the result is also given in real units, which differ from the ones trained on. */
bool run_unscales(const struct run *run);

/* The parameters after the last completed update. */
const double *run_settled_weights(const struct run *run);

/* The same as the listing returns them, which one of the mistakes does in the wrong order. */
void run_returned_weights(const struct run *run, double *weights);

/* The parameters that give the predictions of the result as it is returned, in real units. */
void run_predicting_weights(const struct run *run, double *weights);

/* The loss after the last completed update. Where that reads many rows, a charted run that is still
   under way gives the latest that it measured. */
double run_loss(const struct run *run);

/* How a run stands after its last completed update. What does not apply is NAN. */
struct run_outcome {
    uint64_t updates, epochs, rows_read;
    enum stop stop;
    bool diverged;
    bool astray;    /* it has diverged, or its loss has run away too early to count as that */
    bool doomed;    /* see verdict_doomed */
    bool undefined; /* it has left a function's domain, or the loss has no value where it stands */
    bool near_best; /* of an exact minimum; study/convergence.h has the whole verdict */
    double scaled[MAX_PARAMETERS], real[MAX_PARAMETERS];
    double loss, start_loss, best_loss;
    double rate_limit;
};

struct run_outcome run_outcome(const struct run *run);

static inline bool outcome_has_failed(const struct run_outcome *outcome)
{
    return outcome->astray || outcome->doomed || outcome->undefined;
}

/* How well some parameters predict. The test loss has no penalty. What does not apply is NAN. */
struct fit_quality {
    struct quality training, test;
    double test_loss;
};

struct fit_quality run_quality_at(const struct run *run, const double *weights);

/* The same after the last completed update. It reads the rows once for each update. */
struct fit_quality run_quality(const struct run *run);

/* Of the exact fit, on the training rows; NAN if there is none. */
double run_exact_accuracy(const struct run *run);

#endif
