#include "check/solve.h"

#include "base/array.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_RATE 1e-8
#define MOST_RATE 11
#define FAR_OFF 1e9

/* The most that a later row can miss by, since a run that diverges is far off at any other rate. */
#define LATER_MISS 0.3

enum { MOST_ROWS = 4, MOST_GUESSES = 64, MOST_STEPS = 10 };
enum { MOST_EQUATIONS = (MOST_ROWS + 1) * MAX_PARAMETERS };

/* One way to read a block's first rows, and the unknowns that best explain them. */
struct guess {
    struct timing timing;
    enum quantity quantity;
    size_t first; /* of the solver's columns */
    size_t shift; /* that column's parameter, or its form of the loss */
    double miss;
    double unknowns[MAX_PARAMETERS]; /* the log of the rate, or the start */
};

struct solver {
    bool for_rate;
    size_t count; /* of unknowns; a single row can only show a start that all parameters share */
    const struct printed_block *block;
    size_t columns[PRINTOUT_MOST_COLUMNS], column_count;
    enum quantity quantity; /* that they hold */
    size_t width;           /* how many of them a guess reads: every parameter, or one loss */
    double rounding;        /* the coarsest in the block's first row */
    struct guess guesses[MOST_GUESSES];
    size_t guess_count;
    struct track base, track; /* the second is the last one opened, which guesses may share */
    double opened[MAX_PARAMETERS];
};

/* Chooses the columns labelled as parameters, or else unlabelled ones too, or else gradients, or
   else losses. */
static void choose_columns(struct solver *solver, const struct printed_block *block)
{
    static const unsigned kinds[] = {BIT(LABEL_PARAMETER), BIT(LABEL_PARAMETER) | BIT(LABEL_NONE),
                                     BIT(LABEL_GRADIENT),
                                     BIT(LABEL_LOSS) | BIT(LABEL_METRIC) | BIT(LABEL_NONE)};
    static const enum quantity quantities[] = {QUANTITY_PARAMETERS, QUANTITY_PARAMETERS,
                                               QUANTITY_GRADIENT, QUANTITY_LOSS};
    solver->block = block;
    solver->column_count = 0;
    for (size_t pass = 0; pass < LENGTH(kinds) && solver->column_count < solver->base.parameters;
         pass++) {
        solver->column_count = 0;
        solver->quantity = quantities[pass];
        for (size_t i = 0; i < block->columns; i++)
            if (printout_has_values(block, i) &&
                kinds[pass] & BIT(block->rows->figures[i].label.kind))
                solver->columns[solver->column_count++] = i;
    }
}

/* Takes the first log if it has values, or else the last single row that has the parameters. They
   may be scaled or real, and the intercept may come first; a loss may be doubled. */
static void list_guesses(struct solver *solver, const struct printout *printout)
{
    choose_columns(solver, printout->items);
    if (solver->block->count == 1 || solver->column_count == 0)
        for (size_t i = printout->count; i-- > 0;) {
            choose_columns(solver, &printout->items[i]);
            if (solver->quantity == QUANTITY_PARAMETERS)
                break;
        }
    const struct printed_block *block = solver->block;
    struct timings timings;
    reading_timings(block, &solver->base, &timings);
    bool of_loss = solver->quantity == QUANTITY_LOSS;
    bool may_be_real =
        solver->quantity == QUANTITY_PARAMETERS && solver->base.settings.recipe.scale != SCALE_NONE;
    solver->width = of_loss ? 1 : solver->base.parameters;
    for (size_t first = 0; first + solver->width <= solver->column_count; first++) {
        const struct figure *figure = &block->rows->figures[solver->columns[first]];
        solver->rounding = fmax(solver->rounding, figure->rounding);
        for (size_t i = 0;
             i < (may_be_real ? 4 : 2) * timings.count && solver->guess_count < MOST_GUESSES; i++) {
            size_t way = i / timings.count;
            struct guess guess = {
                timings.items[i % timings.count], way < 2 ? solver->quantity : QUANTITY_REAL, first,
                way % 2 * (of_loss ? FORM_DOUBLE : solver->width - 1), .miss = INFINITY};
            memcpy(guess.unknowns, solver->base.settings.recipe.init, sizeof guess.unknowns);
            bool is_result = block->count > 1 || guess.timing.counter >= 0 ||
                             guess.timing.offset == (double)solver->base.updates;
            if (is_result && (of_loss || figure->label.parameters & BIT(guess.shift)))
                solver->guesses[solver->guess_count++] = guess;
        }
    }
}

static struct settings settings_at(const struct solver *solver, const double *unknowns)
{
    struct settings settings = solver->base.settings;
    if (solver->for_rate) {
        settings.recipe.rate = exp(unknowns[0]);
        return settings;
    }
    for (size_t j = 0; j < solver->base.parameters; j++)
        settings.recipe.init[j] = unknowns[j % solver->count];
    settings.recipe.start = start_at(settings.recipe.init, solver->base.parameters);
    settings.given[SETTING_INIT] = true;
    return settings;
}

static size_t rows_used(const struct solver *solver)
{
    return MIN(solver->block->count, solver->for_rate ? 2 : MOST_ROWS);
}

/* Writes how far each figure is from the run, and notes their length. For a rate, the scale is
   logarithmic far from the figure. A log may go on for longer than the epochs that were set. */
static void find_misses(struct solver *solver, struct guess *guess, double *misses)
{
    const struct printed_block *block = solver->block;
    struct track *base = &solver->base, *track = &solver->track;
    double set = (double)base->settings.recipe.epochs;
    double epochs = ceil(reading_update(block, base, guess->timing, rows_used(solver) - 1) /
                         (double)base->updates_per_epoch);
    epochs = epochs > set && epochs <= 100 * set ? epochs : set;
    if ((double)track->settings.recipe.epochs < epochs ||
        memcmp(solver->opened, guess->unknowns, solver->count * sizeof(double)) != 0) {
        struct settings settings = settings_at(solver, guess->unknowns);
        settings.recipe.epochs = (uint64_t)epochs;
        settings.given[SETTING_EPOCHS] = true;
        memcpy(solver->opened, guess->unknowns, sizeof solver->opened);
        run_free(track->run);
        track_open(track, base->cache, &settings);
    }
    guess->miss = 0;
    for (size_t row = 0; row < rows_used(solver); row++) {
        struct track_sample sample;
        track_read(track, guess->quantity, reading_update(block, base, guess->timing, row),
                   &sample);
        for (size_t k = 0; k < solver->width; k++, misses++) {
            const struct figure *figure =
                &block->rows[row].figures[solver->columns[guess->first + k]];
            double value = sample.count ? sample.values[(guess->shift + k) % sample.count] : NAN;
            double scale = fmin(1, fabs(figure->value)) / 4 + 100 * figure->rounding + 1e-9;
            double miss = solver->for_rate ? asinh(value / scale) - asinh(figure->value / scale)
                                           : (value - figure->value) / (1 + fabs(figure->value));
            double most =
                solver->for_rate && row > 0 && reading_update(block, base, guess->timing, 0) > 0
                    ? LATER_MISS
                    : FAR_OFF;
            *misses = isfinite(figure->value) ? fmax(-most, fmin(miss, most)) : 0;
            guess->miss = hypot(guess->miss, *misses);
        }
    }
}

/* One step of Gauss-Newton, which returns whether it helped much. A little damping holds still
   what the run has forgotten of its start. */
static bool improve(struct solver *solver, struct guess *guess)
{
    size_t n = solver->count, count = rows_used(solver) * solver->width;
    double misses[MOST_EQUATIONS] = {0}, moved[MOST_EQUATIONS],
           cells[MOST_EQUATIONS * MAX_PARAMETERS];
    double tau[MAX_PARAMETERS], step[MAX_PARAMETERS];
    double damping = 1e-9 + fmin(1e-4, solver->rounding / 100);
    find_misses(solver, guess, misses);
    if (guess->miss >= FAR_OFF)
        return false;
    for (size_t j = 0; j < n; j++) {
        struct guess next = *guess;
        double h = 1e-4 * (1 + fabs(guess->unknowns[j]));
        next.unknowns[j] += h;
        find_misses(solver, &next, moved);
        for (size_t i = 0; i < count + n; i++)
            cells[i * n + j] = i < count ? (moved[i] - misses[i]) / h : (i == count + j) * damping;
    }
    gsl_matrix jacobian = gsl_matrix_view_array(cells, count + n, n).matrix;
    gsl_vector target = gsl_vector_view_array(misses, count + n).vector;
    gsl_vector rest = gsl_vector_view_array(moved, count + n).vector;
    gsl_vector factors = gsl_vector_view_array(tau, n).vector;
    gsl_vector solution = gsl_vector_view_array(step, n).vector;
    gsl_linalg_QR_decomp(&jacobian, &factors);
    gsl_linalg_QR_lssolve(&jacobian, &factors, &target, &solution, &rest);
    struct guess old = *guess, next = old;
    for (int halvings = 0; halvings < 3 && next.miss >= old.miss && isfinite(step[0]); halvings++) {
        for (size_t j = 0; j < n; j++)
            next.unknowns[j] = old.unknowns[j] -
                               ldexp(solver->for_rate ? CLAMP(step[j], -1, 1) : step[j], -halvings);
        find_misses(solver, &next, moved);
    }
    *guess = next.miss < old.miss ? next : old;
    return next.miss < 0.8 * old.miss && next.miss > 1e-7 && (n > 1 || fabs(step[0]) > 1e-2);
}

static int by_miss(const void *one, const void *other)
{
    double difference = ((const struct guess *)one)->miss - ((const struct guess *)other)->miss;
    return (difference > 0) - (difference < 0);
}

/* Starts each guess at the best rate on the straight lines through a coarse range of rates, and
   keeps the best few. */
static void scan_rates(struct solver *solver)
{
    double before[MOST_GUESSES][2 * MAX_PARAMETERS], now[2 * MAX_PARAMETERS];
    double step = log(10) / (solver->block->count > 1 ? 2 : 1);
    for (int k = 0; k * step < log(MOST_RATE / LEAST_RATE); k++)
        for (size_t g = 0; g < solver->guess_count; g++) {
            struct guess next = solver->guesses[g];
            next.unknowns[0] = log(LEAST_RATE) + k * step;
            find_misses(solver, &next, now);
            double along = 0, length = 1e-9;
            for (size_t i = 0; k > 0 && i < rows_used(solver) * solver->width; i++) {
                along += now[i] * (now[i] - before[g][i]);
                length += (now[i] - before[g][i]) * (now[i] - before[g][i]);
            }
            double back = next.miss < FAR_OFF ? CLAMP(along / length, 0, 1) : 0;
            next.unknowns[0] -= back * step;
            next.miss = sqrt(fmax(0, next.miss * next.miss - back * (2 * along - back * length)));
            memcpy(before[g], now, sizeof now);
            solver->guesses[g] = next.miss < solver->guesses[g].miss ? next : solver->guesses[g];
        }
    qsort(solver->guesses, solver->guess_count, sizeof *solver->guesses, by_miss);
    solver->guess_count = MIN(solver->guess_count, solver->block->count > 1 ? 6 : 3);
}

/* Past three digits, a start is not round, and is known only as well as the figures. */
static struct proposal propose(const struct solver *solver, struct guess guess, int digits)
{
    double unit = pow(10, digits <= 3 ? 1 - digits : floor(log10(fmax(solver->rounding, 1e-7))));
    double spent = solver->for_rate ? 2 * digits : 0;
    for (size_t j = 0; j < solver->count && !solver->for_rate; j++) {
        guess.unknowns[j] = number_rounded(round(guess.unknowns[j] / unit) * unit, 14) + 0.0;
        spent += digits <= 3 ? digits : log10(1 + fabs(guess.unknowns[j]) / unit / 10);
    }
    struct proposal proposal = {settings_at(solver, guess.unknowns), digits <= 3 ? 0 : 20 * unit,
                                spent};
    if (solver->for_rate)
        proposal.settings.recipe.rate = number_rounded(proposal.settings.recipe.rate, digits);
    return proposal;
}

void proposal_set_epochs(struct proposal *proposal, double epochs)
{
    proposal->settings.recipe.epochs = (uint64_t)CLAMP(epochs, 1, MAX_EPOCHS);
    proposal->settings.given[SETTING_EPOCHS] = true;
}

void solve(const struct printout *printout, struct track_cache *cache,
           const struct settings *settings, enum unknown unknown,
           bool (*take)(void *context, const struct proposal *proposal), void *context)
{
    struct solver solver = {.for_rate = unknown == UNKNOWN_RATE};
    /* While the base is open, its scaled rows serve every other track too. */
    if (!track_open(&solver.base, cache, settings))
        return;
    bool is_over = false;
    list_guesses(&solver, printout);
    bool is_log = solver.block->count > 1;
    solver.count = is_log && unknown == UNKNOWN_START ? solver.base.parameters : 1;
    if (solver.for_rate)
        scan_rates(&solver);
    for (int digits = 1; digits <= (is_log ? 3 + (solver.count > 1) : 2); digits++)
        for (struct guess *guess = solver.guesses;
             guess < solver.guesses + solver.guess_count && !is_over; guess++) {
            for (int steps = 0; digits == 1 && steps < MOST_STEPS &&
                                cache->work < cache->most_work && improve(&solver, guess);)
                steps++;
            struct proposal proposal = propose(&solver, *guess, digits);
            is_over = guess->miss < 0.02 + 10 * solver.rounding &&
                      (digits <= 3 || guess->quantity != QUANTITY_LOSS) && take(context, &proposal);
            /* A result depends mostly on the rate times the epochs, so the epochs may differ. */
            double factor = exp(guess->unknowns[0]) / settings->recipe.rate;
            double epochs = round(number_rounded((double)settings->recipe.epochs * factor, digits));
            proposal.settings = *settings;
            proposal_set_epochs(&proposal, epochs);
            if (!is_over && solver.for_rate && !is_log && guess->miss < 0.1 && factor <= 100)
                is_over = take(context, &proposal);
        }
    run_free(solver.track.run);
    run_free(solver.base.run);
}
