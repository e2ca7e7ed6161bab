#include "check/track.h"

#include "base/array.h"
#include "base/hash.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TWIN_MARGIN 20 /* a twin's distance is only a sample of how far right programs part */

/* From here on, a sum within a program in single or double precision may overflow. */
#define SINGLE_OVERFLOW 1e32
#define DOUBLE_OVERFLOW 1e300

enum { TWIN_UPDATES = 8, CACHE_ENTRIES = 1 << 14, SETUP_WORK = 45000, SAMPLE_WORK = 200 };

/* The relative error of an update at each slack. */
static const double epsilons[] = {1e-13, FLT_EPSILON / 16, FLT_EPSILON / 4, FLT_EPSILON,
                                  1e-13, FLT_EPSILON};

struct track_entry {
    uint64_t key;
    struct track_sample sample;
};

/* Copies a sample into the cache or, if it is there, out of it. */
static bool exchange(const struct track *track, struct track_sample *sample, bool stores)
{
    uint64_t key = hash_bytes(hash_bytes(track->key, &sample->update, sizeof sample->update),
                              &sample->quantity, sizeof sample->quantity);
    struct track_entry *entry = &track->cache->entries[(key ^ key >> 32) % CACHE_ENTRIES];
    if (!stores && entry->key != key)
        return false;
    const struct track_sample *from = stores ? sample : &entry->sample;
    memcpy(stores ? &entry->sample : sample, from,
           offsetof(struct track_sample, values) + from->count * sizeof(double));
    entry->key = key;
    return true;
}

static bool has_run(struct track *track)
{
    struct track_cache *cache = track->cache;
    struct error error;
    track->settings.recipe.bound = DBL_MAX;
    if (!track->run && !cache->failed &&
        !(track->run =
              run_new(cache->dataset, &track->settings, TIMELINE_BARE, cache->progress, &error)) &&
        error.kind == ERROR_STOPPED)
        cache->failed = !error_stopped(cache->error);
    return track->run && !cache->failed;
}

bool track_open(struct track *track, struct track_cache *cache, const struct settings *settings)
{
    struct text command = {0};
    settings_command(settings, "", &command);
    *track = (struct track){cache, *settings, .key = hash_bytes(0, command.data, command.length)};
    text_free(&command);
    cache->work += SETUP_WORK;
    if (!cache->entries && !(cache->entries = calloc(CACHE_ENTRIES, sizeof *cache->entries)))
        cache->failed = !error_no_memory(cache->error);
    /* The run's sizes are cached too, as one more quantity. */
    struct track_sample sizes = {.quantity = QUANTITY_COUNT};
    if (!cache->failed && !exchange(track, &sizes, false) && has_run(track)) {
        const struct listing *listing = run_listing(track->run);
        bool stops = settings->recipe.epsilon > 0 &&
                     timeline_seek_end(track->run->timeline, cache->progress) &&
                     run_machine(track->run)->stop == STOP_EPSILON;
        uint64_t updates =
            stops ? run_machine(track->run)->updates : listing_total_updates(listing);
        double count = (double)listing_parameters(listing);
        double row_work =
            listing->rewritten || track->run->objective->squared == 0 ? count : count / 8;
        /* The rows of a mini-batch are shuffled and then gathered. */
        size_t gathered = listing->batch > 1 && listing->batch < listing->rows ? listing->batch : 0;
        double work = 12 + row_work * (8 + (double)listing->batch) + 5 * (double)gathered;
        const double values[] = {count, (double)updates, (double)listing->updates_per_epoch, work};
        memcpy(sizes.values, values, sizeof values);
        sizes.count = LENGTH(values);
        exchange(track, &sizes, true);
    }
    track->parameters = (size_t)sizes.values[0];
    track->updates = (uint64_t)sizes.values[1];
    track->updates_per_epoch = (uint64_t)sizes.values[2];
    track->update_work = sizes.values[3];
    return sizes.count > 0;
}

bool track_open_twin(struct track *twin, const struct track *track)
{
    struct settings disturbed = track->settings;
    disturbed.recipe.rate *= 1 + epsilons[track->slack];
    disturbed.recipe.start = start_at(disturbed.recipe.init, track->parameters);
    for (size_t j = 0; j < track->parameters; j++)
        disturbed.recipe.start.values[j] += epsilons[track->slack];
    disturbed.given[SETTING_INIT] = true;
    return track_open(twin, track->cache, &disturbed);
}

static void add_forms(const struct matrix *matrix, double loss, double penalty, double rows,
                      struct track_sample *sample)
{
    double unit = matrix->table ? matrix->scalings[matrix->features].span : 1;
    double fit = loss - penalty, sum = fit * rows, real = fit * unit * unit;
    double *forms = sample->values + sample->count;
    memcpy(forms,
           (double[]){loss, sum + penalty, 2 * loss, loss / 2, 2 * sum, sum / 2, loss / rows},
           FORM_FIRST_OTHER * sizeof *forms);
    memcpy(forms + FORM_FIRST_OTHER,
           (double[]){fit, sqrt(2 * fit), sqrt(fit), sqrt(2 * real), sqrt(real), real,
                      unit != 1 ? 2 * real : fit},
           (FORM_COUNT - FORM_FIRST_OTHER) * sizeof *forms);
    sample->count += matrix->table ? FORM_COUNT : 1;
}

uint64_t track_right_losses(const struct track *track, enum quantity quantity)
{
    bool may_sum = quantity == QUANTITY_EPOCH_LOSS || track->settings.recipe.reduce == REDUCE_SUM;
    uint64_t multiples = BIT(FORM_FIRST_OTHER) - (may_sum ? BIT(FORM_DOUBLE) : BIT(FORM_SUM));
    return ~(multiples | multiples << FORM_COUNT);
}

static void seek(struct track *track, double update)
{
    if (!timeline_seek_update(track->run->timeline, (uint64_t)update, track->cache->progress))
        track->cache->failed = !error_stopped(track->cache->error);
}

/* Returns 1, or NAN once the run has overflowed, since a program's numbers then stay so. The last
   few epochs before an update are often asked for next, so it saves a checkpoint there. */
static double go_to(struct track *track, double update)
{
    const struct machine *machine = run_machine(track->run);
    double epoch = (double)track->updates_per_epoch, before = (floor(update / epoch) - 3) * epoch;
    if (before > (double)machine->updates) {
        seek(track, before);
        timeline_save(track->run->timeline);
    }
    seek(track, update);
    return (double)machine->updates < update && stop_is_fault(machine->stop) ? NAN : 1;
}

/* Programs add up the losses of some updates by row or by batch, which differ if one is short. */
static void average_batches(struct track *track, double count, struct track_sample *sample)
{
    const struct run *run = track->run;
    const struct machine *machine = run_machine(run);
    double by_row = 0, by_batch = 0, rows = 0;
    for (uint64_t back = (uint64_t)count; back-- > 0 && !track->cache->failed;) {
        double loss = go_to(track, sample->update - (double)back);
        loss *= objective_loss_of_rows(run->objective, machine->was,
                                       machine_rows(machine, run_program(run)));
        by_batch += loss;
        by_row += loss * (double)machine->slice.size;
        rows += (double)machine->slice.size;
    }
    add_forms(run->matrix, by_row / rows, 0, rows, sample);
    add_forms(run->matrix, by_batch / count, 0, count, sample);
}

/* Works out what follows from the parameters alone. Under --reduce sum, BGD's gradient is a sum. */
static void derive(struct track *track, struct track_sample *sample)
{
    const struct run *run = track->run;
    double rows = (double)run->matrix->rows;
    struct track_sample at;
    track_read(track, QUANTITY_PARAMETERS, sample->update, &at);
    if (at.count > 0 && sample->quantity == QUANTITY_LOSS) {
        add_forms(run->matrix, objective_loss(run->objective, at.values),
                  objective_penalty(run->objective, at.values), rows, sample);
    } else if (at.count > 0 && sample->quantity == QUANTITY_FULL_GRADIENT) {
        bool sums = track->updates_per_epoch == 1 && run_recipe(run)->reduce == REDUCE_SUM;
        objective_gradient(run->objective, at.values, sample->values);
        for (; sample->count < at.count; sample->count++)
            sample->values[sample->count] *= sums ? rows : 1;
    } else if (at.count > 0 && run_unscales(run)) {
        objective_unscale(run->objective, at.values, sample->values);
        sample->count = at.count;
    }
}

static void compute(struct track *track, struct track_sample *sample)
{
    const struct run *run = track->run;
    enum quantity quantity = sample->quantity;
    double update = sample->update, epoch = (double)track->updates_per_epoch;
    if (quantity == QUANTITY_REAL || quantity == QUANTITY_FULL_GRADIENT ||
        quantity == QUANTITY_LOSS) {
        derive(track, sample);
    } else if (quantity == QUANTITY_PARAMETERS && update == TRACK_OPTIMUM) {
        sample->count = optimum_is_exact(run->optimum) ? track->parameters : 0;
        memcpy(sample->values, run->optimum->weights, sizeof sample->values);
    } else if (quantity == QUANTITY_PARAMETERS || (quantity == QUANTITY_GRADIENT && update > 0)) {
        enum symbol_role role = quantity == QUANTITY_GRADIENT ? SYMBOL_GRADIENT : SYMBOL_PARAMETER;
        double factor = go_to(track, update);
        for (; sample->count < track->parameters; sample->count++)
            sample->values[sample->count] = factor * run_value(run, role, sample->count);
    } else if (update > 0 && epoch > 1 &&
               (quantity == QUANTITY_BATCH_LOSS || fmod(update, epoch) == 0)) {
        average_batches(track, quantity == QUANTITY_BATCH_LOSS ? 1 : epoch, sample);
    }
}

void track_read(struct track *track, enum quantity quantity, double update,
                struct track_sample *sample)
{
    sample->quantity = quantity;
    sample->update = update;
    sample->count = 0;
    if (!(update >= TRACK_OPTIMUM && update <= (double)track->updates))
        return;
    track->cache->work += SAMPLE_WORK + fmax(0, update - track->reach) * track->update_work;
    track->reach = fmax(update, track->reach);
    if (!exchange(track, sample, false) && has_run(track)) {
        compute(track, sample);
        exchange(track, sample, true);
    }
}

/* On scaled data, a value near 0 is a difference of terms near 1. */
static double largest(struct track *track, enum quantity quantity, double update)
{
    struct track_sample sample;
    track_read(track, quantity, update, &sample);
    double size = track->settings.recipe.scale == SCALE_NONE ? DBL_MIN : 0.1;
    for (size_t j = 0; j < sample.count; j++)
        size = fmax(size, fabs(sample.values[j]));
    return size;
}

/* The size of the terms that a value was worked out from. A gradient or a loss near 0 is a
   difference of terms as large as those at the start. */
static double size_of_terms(struct track *track, const struct track_sample *sample, size_t index)
{
    enum label_kind kind = quantity_kind(sample->quantity);
    if (kind != LABEL_LOSS)
        return largest(track, sample->quantity, sample->update) +
               (kind == LABEL_GRADIENT ? largest(track, QUANTITY_FULL_GRADIENT, 0) : 0);
    struct track_sample start;
    track_read(track, QUANTITY_LOSS, 0, &start);
    double loss = fabs(sample->values[index]);
    double first = start.count ? fabs(start.values[index % start.count]) : 0;
    return loss + sqrt(loss) * sqrt(first) +
           (recipe_has_data(&track->settings.recipe) ? 1e-6 : 1) * first;
}

double track_error(struct track *track, const struct track_sample *sample, size_t index,
                   const struct figure *figure)
{
    double value = fabs(sample->values[index]), epsilon = epsilons[track->slack];
    /* Digits that no float has come from a program that keeps its parameters in doubles. */
    if (sample->quantity == QUANTITY_PARAMETERS &&
        (value > FLT_MAX || fabs((float)figure->value - figure->value) >
                                1.01 * figure->rounding + 4 * DBL_EPSILON * value))
        epsilon = fmin(epsilon, epsilons[SLACK_SINGLE_LOW]);
    /* Rounding errors add up like a random walk, or in step while a run diverges; and a step that
       is too small to change a parameter is lost. */
    double size = largest(track, QUANTITY_PARAMETERS, sample->update),
           steps = fmax(sample->update, 0);
    bool grows = size > 1e3 * (1 + largest(track, QUANTITY_PARAMETERS, 0));
    double growth =
        8 + sqrt(steps) + grows * fmin(steps, 500) + steps / (double)track->updates_per_epoch / 16;
    double error = size_of_terms(track, sample, index) *
                   (epsilon * growth + track->uncertainty / (grows ? 1 : size));
    for (int back = 0; track->twin && back < fmin(steps, TWIN_UPDATES); back++) {
        struct track_sample own, other;
        track_read(track, sample->quantity, sample->update - back, &own);
        track_read(track->twin, sample->quantity, sample->update - back, &other);
        if (index < MIN(own.count, other.count))
            error = fmax(error, TWIN_MARGIN * fabs(own.values[index] - other.values[index]));
    }
    return isfinite(error) ? error : 0;
}

bool track_fits(struct track *track, const struct track_sample *sample, size_t index,
                const struct figure *figure)
{
    double value = sample->values[index], miss = fabs(value - figure->value);
    if (!isfinite(figure->value))
        return !(fabs(value) <
                 (epsilons[track->slack] > *epsilons ? SINGLE_OVERFLOW : DOUBLE_OVERFLOW));
    /* Most values miss by far, which is quicker to see. */
    bool is_near = miss < figure->rounding + 0.1 * fabs(value) + 1e-3 + 1e3 * track->uncertainty ||
                   track->twin || sample->quantity < QUANTITY_LOSS;
    double rounding =
        track->is_strict ? figure->least_rounding : figure->rounding + ALWAYS_EQUAL * fabs(value);
    return isfinite(value) &&
           (miss <= rounding ||
            (is_near && miss <= rounding + track_error(track, sample, index, figure)));
}
