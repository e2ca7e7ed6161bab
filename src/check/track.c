#include "check/track.h"

#include "base/array.h"
#include "base/hash.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ALWAYS_EQUAL 1e-9 /* values that agree this closely, however many digits were printed */
#define TWIN_MARGIN 20    /* a twin's distance is only a sample of how far right programs part */

/* From here on, a sum within a program in single or double precision may overflow. */
#define SINGLE_OVERFLOW 1e32
#define DOUBLE_OVERFLOW 1e300

enum { TWIN_UPDATES = 8, CACHE_ENTRIES = 1 << 14, SETUP_WORK = 45000, SAMPLE_WORK = 200 };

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
    *track = (struct track){cache, *settings, .epsilon = TRACK_DOUBLE,
                            .key = hash_bytes(0, command.data, command.length)};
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
        sizes = (struct track_sample){
            QUANTITY_COUNT,
            0,
            4,
            {count, (double)updates, (double)listing->updates_per_epoch, work}};
        exchange(track, &sizes, true);
    }
    track->parameters = (size_t)sizes.values[0];
    track->updates = (uint64_t)sizes.values[1];
    track->updates_per_epoch = (uint64_t)sizes.values[2];
    track->update_work = sizes.values[3];
    return sizes.count > 0;
}

static void add_forms(const struct matrix *matrix, double loss, double penalty, double rows,
                      struct track_sample *sample)
{
    double unit = matrix->table ? matrix->scalings[matrix->features].span : 1;
    double fit = loss - penalty;
    double real = fit * unit * unit;
    const double forms[FORM_COUNT] = {loss,
                                      fit * rows + penalty,
                                      2 * loss,
                                      loss / 2,
                                      2 * rows * fit,
                                      rows * fit / 2,
                                      loss / rows,
                                      sqrt(2 * fit),
                                      sqrt(fit),
                                      sqrt(2 * real),
                                      sqrt(real),
                                      unit != 1 ? real : loss,
                                      unit != 1 ? 2 * real : loss,
                                      fit};
    sample->count = matrix->table ? FORM_COUNT : 1;
    memcpy(sample->values, forms, sizeof forms);
}

/* Reads a sample off the machine. A run that has overflowed stays not a number. */
static void observe(struct track *track, struct track_sample *sample)
{
    const struct run *run = track->run;
    const struct machine *machine = run_machine(run);
    if (!timeline_seek_update(run->timeline, sample->update, track->cache->progress))
        track->cache->failed = !error_stopped(track->cache->error);
    double kept = machine->updates < sample->update && stop_is_fault(machine->stop) ? NAN : 1;
    bool is_gradient = sample->quantity == QUANTITY_GRADIENT;
    sample->count =
        sample->update > 0 || sample->quantity == QUANTITY_PARAMETERS ? track->parameters : 0;
    for (size_t j = 0; j < sample->count; j++)
        sample->values[j] =
            kept * run_value(run, is_gradient ? SYMBOL_GRADIENT : SYMBOL_PARAMETER, j);
    if (sample->quantity == QUANTITY_BATCH_LOSS && sample->count > 0)
        add_forms(run->matrix,
                  kept * objective_loss_of_rows(run->objective, machine->was,
                                                machine_rows(machine, run_program(run))),
                  0, (double)machine->slice.size, sample);
}

/* Programs add up an epoch's losses by row or by batch, which differ if the last batch is short. */
static void average_epoch(struct track *track, struct track_sample *sample)
{
    double by_row = 0, by_batch = 0, rows = (double)run_listing(track->run)->rows_per_epoch;
    struct track_sample batch = {QUANTITY_BATCH_LOSS,
                                 .update = sample->update - track->updates_per_epoch};
    while (batch.update++ < sample->update && !track->cache->failed) {
        observe(track, &batch);
        by_batch += batch.values[0] / (double)track->updates_per_epoch;
        by_row += batch.values[FORM_SUM] / rows;
    }
    add_forms(track->run->matrix, by_row, 0, rows, sample);
    add_forms(track->run->matrix, by_batch, 0, (double)track->updates_per_epoch, &batch);
    memcpy(sample->values + sample->count, batch.values, batch.count * sizeof(double));
    sample->count += batch.count;
}

static void compute(struct track *track, struct track_sample *sample)
{
    const struct run *run = track->run;
    enum quantity quantity = sample->quantity;
    uint64_t update = sample->update;
    struct track_sample other;
    if (quantity == QUANTITY_REAL || quantity == QUANTITY_FULL_GRADIENT ||
        quantity == QUANTITY_LOSS) {
        track_read(track, QUANTITY_PARAMETERS, update, &other);
        sample->count = quantity != QUANTITY_REAL || run_unscales(run) ? other.count : 0;
        if (sample->count > 0 && quantity == QUANTITY_LOSS)
            add_forms(run->matrix, objective_loss(run->objective, other.values),
                      objective_penalty(run->objective, other.values), (double)run->matrix->rows,
                      sample);
        else if (sample->count > 0)
            (quantity == QUANTITY_REAL ? objective_unscale : objective_gradient)(
                run->objective, other.values, sample->values);
    } else if (update == TRACK_OPTIMUM) {
        sample->count = quantity == QUANTITY_PARAMETERS && optimum_is_exact(run->optimum)
                            ? track->parameters
                            : 0;
        memcpy(sample->values, run->optimum->weights, sizeof sample->values);
    } else if (quantity == QUANTITY_EPOCH_LOSS) {
        if (update > 0 && track->updates_per_epoch > 1 && update % track->updates_per_epoch == 0)
            average_epoch(track, sample);
    } else {
        /* The updates just before it are often asked for next, and going back is slow. */
        const uint64_t backs[] = {track->updates_per_epoch + 1, track->updates_per_epoch, 1};
        for (size_t i = 0; i < LENGTH(backs); i++) {
            other.quantity = quantity;
            other.update = update - backs[i];
            if (update <= backs[i] + run_machine(run)->updates)
                continue;
            observe(track, &other);
            exchange(track, &other, true);
        }
        observe(track, sample);
    }
}

void track_read(struct track *track, enum quantity quantity, uint64_t update,
                struct track_sample *sample)
{
    uint64_t reach = update == TRACK_OPTIMUM ? track->reach : MAX(update, track->reach);
    track->cache->work +=
        SAMPLE_WORK * (quantity == QUANTITY_EPOCH_LOSS ? (double)track->updates_per_epoch : 1) +
        (double)(reach - track->reach) * track->update_work;
    track->reach = reach;
    sample->quantity = quantity;
    sample->update = update;
    sample->count = 0;
    if (!exchange(track, sample, false) && has_run(track)) {
        compute(track, sample);
        exchange(track, sample, true);
    }
}

/* On scaled data, a value near 0 is a difference of terms near 1. */
static double largest(const struct track *track, const struct track_sample *sample)
{
    double size = track->settings.recipe.scale == SCALE_NONE ? DBL_MIN : 0.1;
    for (size_t j = 0; j < sample->count; j++)
        size = fmax(size, fabs(sample->values[j]));
    return size;
}

double track_tolerance(struct track *track, const struct track_sample *sample, size_t index,
                       const struct figure *figure)
{
    double value = fabs(sample->values[index]), scale = largest(track, sample),
           epsilon = track->epsilon;
    struct track_sample own, other;
    if (sample->quantity == QUANTITY_PARAMETERS) {
        /* Digits that no float has come from a program that keeps its parameters in doubles. */
        if (fabs(figure->value) > FLT_MAX || fabs((double)(float)figure->value - figure->value) >
                                                 1.01 * figure->rounding + 4 * DBL_EPSILON * value)
            epsilon = fmin(epsilon, FLT_EPSILON / 16);
    } else {
        /* A gradient or a loss near 0 is a difference of terms as large as those at the start. */

        bool is_loss = sample->quantity >= QUANTITY_LOSS;
        track_read(track,
                   is_loss ? QUANTITY_LOSS
                           : sample->quantity + (sample->quantity == QUANTITY_GRADIENT),
                   0, &other);
        double first = other.count ? fabs(other.values[index % other.count]) : 0;
        scale = is_loss ? value + sqrt(value) * sqrt(first) +
                              (recipe_has_data(&track->settings.recipe) ? 1e-6 : 1) * first
                        : scale + largest(track, &other);
    }
    /* Rounding errors add up like a random walk, or in step while a run diverges; and a step that
     * is too small to change a parameter is lost. */
    track_read(track, QUANTITY_PARAMETERS, 0, &other);
    track_read(track, QUANTITY_PARAMETERS, sample->update, &own);
    double size = largest(track, &own),
           steps = sample->update == TRACK_OPTIMUM ? 0 : (double)sample->update;
    bool grows = size > 1e3 * (1 + largest(track, &other));
    double growth =
        8 + sqrt(steps) + grows * fmin(steps, 500) + steps / (double)track->updates_per_epoch / 16;
    double slack = scale * (epsilon * growth + track->uncertainty / (grows ? 1 : size));
    for (uint64_t back = 0; track->twin && (double)back < fmin(steps, TWIN_UPDATES); back++) {
        track_read(track, sample->quantity, sample->update - back, &own);
        track_read(track->twin, sample->quantity, sample->update - back, &other);
        if (index < MIN(own.count, other.count))
            slack = fmax(slack, TWIN_MARGIN * fabs(own.values[index] - other.values[index]));
    }
    return figure->rounding + ALWAYS_EQUAL * value + (isfinite(slack) ? slack : 0);
}

bool track_fits(struct track *track, const struct track_sample *sample, size_t index,
                const struct figure *figure)
{
    double value = sample->values[index], miss = fabs(value - figure->value);
    if (!isfinite(figure->value))
        return !(fabs(value) < (track->epsilon > TRACK_DOUBLE ? SINGLE_OVERFLOW : DOUBLE_OVERFLOW));
    /* Most values miss by far, which is quicker to see. */
    bool is_near = miss < 0.1 * fabs(value) + 1e-3 + 1e3 * track->uncertainty || track->twin ||
                   sample->quantity < QUANTITY_LOSS;
    return isfinite(value) && (miss <= figure->rounding ||
                               (is_near && miss <= track_tolerance(track, sample, index, figure)));
}
