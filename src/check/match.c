#include "check/match.h"

#include "base/array.h"
#include "program/mistake.h"

#include <math.h>

#define EXACT_BONUS 2   /* digits, for a short number that is exactly right, as by hand */
#define MOST_STRAY 1e-3 /* where rounding errors can pass this share, the digits prove nothing */

enum { ENOUGH_DIGITS = 100, MOST_LEARNED = 16, FEW_ROWS = 10 };

/* What the columns of one log have turned out to be, or those of all the single rows together. */
struct census {
    uint64_t scaled, real; /* a bit for each parameter that is a result in those units */
    size_t parameters;     /* such columns */
    size_t unknown;        /* unlabelled, so they may be wrong parameters */
    bool is_midway;        /* some parameter is from before the last update */
};

struct matching {
    struct match match;
    struct track *track, *rival;
    bool quickly;
    uint32_t first_result;        /* the first line that agrees after the start */
    bool shows_training;          /* it has parameters, or a log with a counter */
    bool confirms_end;            /* every parameter, after the last update */
    double evidence[2];           /* of single rows, and of logs */
    uint32_t words[MOST_LEARNED]; /* that a log has shown to be names of parameters */
    size_t word_count;
    size_t at_optimum; /* parameters that differ from the run, and are the exact minimum */
    struct census singles, log;
    /* The block in hand: */
    const struct printed_block *block;
    struct reading readings[PRINTOUT_MOST_COLUMNS];
    struct census *census;
    double gradient_moment; /* the update at whose parameters its gradients were taken */
    size_t others;          /* columns that fit something else than a parameter of the result */
};

static double update_of(const struct matching *work, size_t column, size_t row)
{
    return reading_update(work->block, work->track, work->readings[column].timing, row);
}

/* Whether a column shows something that the run has worked out. A single row's parameters from
   before the last update, or before the one that it names, are an update short. */
static bool is_result(const struct matching *work, size_t column)
{
    const struct reading *reading = &work->readings[column];
    enum label_kind kind = quantity_kind(reading->quantity);
    double last = update_of(work, column, work->block->count - 1);
    bool is_short =
        reading->timing.offset < (reading->timing.scale == 0 ? (double)work->track->updates : 0);
    return reading->known && (last > 0 || (last == 0 && kind == LABEL_GRADIENT)) &&
           !(kind == LABEL_PARAMETER && work->block->count == 1 && is_short);
}

static double distance_to(struct track *track, const struct reading *reading, double update,
                          double value)
{
    struct track_sample sample;
    track_read(track, reading->quantity, update, &sample);
    return reading->index < sample.count ? fabs(sample.values[reading->index] - value) : INFINITY;
}

double match_same_point(const struct track *track, struct timing timing, double update,
                        const struct track *other)
{
    double epoch = (double)track->updates_per_epoch, epochs = ceil(update / epoch);
    if (update == 0 || (timing.scale == 1 && epoch > 1))
        return update;
    return fmax(0,
                update + (timing.scale == 0 ? (double)other->updates - (double)track->updates
                                            : epochs * ((double)other->updates_per_epoch - epoch)));
}

/* A figure proves as many digits as set it apart from every value that it could have had anyway. */
static double evidence_of(struct matching *work, size_t row, size_t column)
{
    struct track *track = work->track, *rival = work->rival;
    const struct reading *reading = &work->readings[column];
    const struct figure *figure = &work->block->rows[row].figures[column];
    double update = update_of(work, column, row), value = figure->value;
    struct track_sample sample;
    track_read(track, reading->quantity, update, &sample);
    if (reading->index >= sample.count || !isfinite(value))
        return 0;
    double tolerance = track_error(track, &sample, reading->index, figure) + figure->rounding +
                       ALWAYS_EQUAL * fabs(value);
    double distance = rival ? INFINITY : fabs(value);
    if (row > 0)
        distance = fmin(distance, fabs(value - work->block->rows[row - 1].figures[column].value));
    if (!rival && quantity_kind(reading->quantity) != LABEL_GRADIENT)
        distance = fmin(
            distance, distance_to(track, reading, reading->quantity == QUANTITY_BATCH_LOSS, value));
    work->match.has_digits |= update > 0 || distance > tolerance;
    /* A start that was solved for may be only the rival's, an epoch earlier or later. */
    for (int shift = -(track->uncertainty > 0); rival && shift <= (track->uncertainty > 0);
         shift++) {
        double same = match_same_point(track, reading->timing, update, rival) +
                      shift * (double)rival->updates_per_epoch;
        distance = fmin(distance, fmin(distance_to(rival, reading, same, value),
                                       distance_to(rival, reading, TRACK_OPTIMUM, value)));
    }
    if (!(distance > tolerance) ||
        (track->twin && tolerance - figure->rounding > MOST_STRAY * fabs(value)))
        return 0;
    bool is_exact = fabs(sample.values[reading->index] - value) < 1e-4 * figure->rounding;
    bool is_one_of_many = reading->quantity >= QUANTITY_LOSS && reading->index > 0;
    return fmax(0, log10(1 + fmin(distance, fabs(value) + tolerance) / tolerance / 2) +
                       is_exact * EXACT_BONUS - 0.5 * is_one_of_many);
}

static bool has_all(const struct matching *work, uint64_t parameters)
{
    return (size_t)__builtin_popcountll(parameters) == work->track->parameters;
}

static bool is_complete(const struct matching *work, const struct census *census)
{
    return has_all(work, census->scaled) || has_all(work, census->real);
}

static void count_parameter(struct matching *work, size_t column)
{
    const struct reading *reading = &work->readings[column];
    struct census *census = work->census;
    census->parameters++;
    census->scaled |= reading->quantity == QUANTITY_PARAMETERS ? BIT(reading->index) : 0;
    census->real |=
        reading->quantity == QUANTITY_REAL || reading->also_real ? BIT(reading->index) : 0;
    census->is_midway =
        update_of(work, column, work->block->count - 1) < (double)work->track->updates;
    work->confirms_end |= !census->is_midway && is_complete(work, census);
}

/* A loss follows from the parameters, and one result from another, so evidence does not add. */
static void take_result(struct matching *work, size_t column, double evidence[QUANTITY_COUNT])
{
    struct match *match = &work->match;
    size_t rows = work->block->count;
    const struct figure *top = &work->block->rows->figures[column];
    enum quantity quantity = work->readings[column].quantity;
    enum label_kind kind = quantity_kind(quantity);
    double first = update_of(work, column, 0), last = update_of(work, column, rows - 1);
    double epoch = (double)work->track->updates_per_epoch, total = (double)work->track->updates;
    match->checked_to = MAX(match->checked_to, (uint64_t)fmax(1, last));
    match->parameters |= kind == LABEL_PARAMETER ? BIT(work->readings[column].index) : 0;
    if (kind == LABEL_GRADIENT) {
        double moment = last - (quantity == QUANTITY_GRADIENT);
        match->mixes_moments |= moment != work->gradient_moment && !isnan(work->gradient_moment);
        work->gradient_moment = moment;
    }
    match->has_gradients |= kind == LABEL_GRADIENT;
    match->has_losses |= kind == LABEL_LOSS;
    /* A short number among words may fit by chance. */
    if (rows > 1 || top->label.kind != LABEL_NONE || !work->block->rows->has_words ||
        !figure_looks_typed(top))
        work->first_result = MIN(work->first_result, top->line);
    work->shows_training |= kind == LABEL_PARAMETER || (rows > 1 && work->block->counters[0] >= 0);
    for (size_t row = 0; row < rows && !work->quickly && evidence[quantity] < ENOUGH_DIGITS; row++)
        evidence[quantity] += evidence_of(work, row, column);
    work->evidence[rows > 1] = fmax(work->evidence[rows > 1], evidence[quantity]);
    if (kind == LABEL_PARAMETER && rows > 1 && top->label.word && work->word_count < MOST_LEARNED)
        work->words[work->word_count++] = top->label.word;
    if (rows > 1 && last < total && last - first == epoch * (double)(rows - 1)) {
        match->ends_short |= epoch * (double)(rows + 1) == total;
        match->ends_early |= epoch * (double)rows == total && kind == LABEL_PARAMETER;
    }
}

/* Single rows and short lists are judged by what all the others confirm. */
static bool is_judged_last(const struct printed_block *block)
{
    return block->count == 1 || (block->count <= FEW_ROWS && block->counters[0] < 0);
}

/* An array is one whole, even if it is printed as a column. */
static bool precedes_results(const struct matching *work, const struct figure *figure)
{
    const struct figure *last = &work->block->rows->figures[work->block->columns - 1];
    while (figure < last && (!figure[1].label.word || figure[1].label.word == figure->label.word))
        figure++;
    return figure->line < work->first_result;
}

/* Unlabelled numbers count against a run once there are enough of them to be its parameters. But a
   short number among words is an input, and after its answer a program may print anything. */
static enum agreement judge_unlabelled(struct matching *work, const struct figure *figure)
{
    const struct figure_row *top = work->block->rows;
    struct census *census = work->census;
    size_t all = work->track->parameters, missing = all - census->parameters % all;
    bool is_log = work->block->count > 1;
    bool is_unscaled = work->track->settings.recipe.scale == SCALE_NONE;
    bool has_answer = !work->singles.is_midway &&
                      has_all(work, is_unscaled ? work->singles.scaled : work->singles.real);
    if ((has_answer && (is_log || top->has_words)) || (is_log && is_complete(work, census)) ||
        (missing == all && top->has_others && work->match.parameters) ||
        (missing == all && top->has_words && !is_log && figure_looks_typed(figure)))
        return AGREEMENT_FULL;
    /* In a bare row, one wrong parameter may fit a loss or the start by chance. */
    size_t suspects = ++census->unknown +
                      (is_log || top->has_words || is_complete(work, census) ? 0 : work->others);
    bool is_strange = is_log && census->parameters + work->others == 0 && !top->has_others;
    return suspects >= missing || is_strange || (!is_log && work->match.checked_to == 0)
               ? AGREEMENT_DOUBTFUL
               : AGREEMENT_FULL;
}

/* Before its first result, a program shows its inputs and tries out its functions on them. */
static enum agreement judge_odd_column(struct matching *work, const struct figure *top)
{
    enum label_kind kind = top->label.ambiguous ? LABEL_NONE : top->label.kind;
    for (size_t i = 0; i < work->word_count; i++)
        kind = top->label.word == work->words[i] ? LABEL_PARAMETER : kind;
    bool is_early = is_judged_last(work->block) && precedes_results(work, top);
    bool is_input =
        work->block->count == 1 && figure_looks_typed(top) && work->match.checked_to > 0;
    if (is_early && (is_input || (kind != LABEL_PARAMETER && work->shows_training)))
        return AGREEMENT_FULL;
    if (kind == LABEL_PARAMETER)
        return AGREEMENT_NONE;
    if (kind == LABEL_NONE)
        return judge_unlabelled(work, top);
    bool has_own_loss =
        work->track->settings.recipe.mistakes & mistakes_seen_in(SEEN_IN_PARAMETERS);
    return is_complete(work, work->census) || work->confirms_end || has_own_loss
               ? AGREEMENT_PARTIAL
               : AGREEMENT_DOUBTFUL;
}

/* Parameters share their units, and only all of them together can exchange their names. The start
   may precede the results, and anything may stand beside a complete one. */
static bool is_explained(const struct matching *work, size_t column)
{
    const struct reading *reading = &work->readings[column];
    const struct figure *top = &work->block->rows->figures[column];
    bool is_start = update_of(work, column, 0) == 0 && precedes_results(work, top);
    bool lacks_none = work->confirms_end && work->singles.parameters % work->track->parameters == 0;
    if (!is_result(work, column))
        return reading->known && (is_start || lacks_none);
    const struct census *census = work->census;
    /* Where a parameter is missing, a short number that fits something else is that parameter. */
    if (reading->quantity > QUANTITY_REAL && work->block->count == 1 &&
        top->label.kind == LABEL_NONE && figure_looks_typed(top))
        return census->parameters % work->track->parameters == 0;
    size_t scaled = census->parameters - (size_t)__builtin_popcountll(census->real);
    if (reading->quantity == QUANTITY_REAL && !has_all(work, census->real))
        return !reading->flawed && scaled % work->track->parameters == 0;
    bool repeats_one = reading->quantity <= QUANTITY_REAL && top->label.parameters == EVERY_BIT &&
                       census->parameters >= work->track->parameters;
    return reading->quantity >= QUANTITY_LOSS || !(reading->flawed || repeats_one) ||
           is_complete(work, census);
}

/* MSE is twice the half squared error, and a short number can be a multiple by chance. */
static bool shows_flaw(const struct matching *work, size_t column)
{
    const struct reading *reading = &work->readings[column];
    const struct figure *top = &work->block->rows->figures[column];
    if (!reading->flawed || reading->quantity < QUANTITY_LOSS)
        return reading->flawed && reading->quantity <= QUANTITY_REAL;
    return top->label.kind != LABEL_NONE && (work->block->count > 1 || !figure_looks_typed(top)) &&
           !(top->label.kind == LABEL_METRIC && reading->index % FORM_COUNT == FORM_DOUBLE);
}

static void judge_column(struct matching *work, size_t column)
{
    struct match *match = &work->match;
    const struct printed_block *block = work->block;
    const struct reading *reading = &work->readings[column];
    const struct figure *top = &block->rows->figures[column];
    bool is_odd = !is_explained(work, column);
    bool has_flaw = !is_odd && is_result(work, column) && shows_flaw(work, column);
    enum agreement agreement = is_odd ? judge_odd_column(work, top) : AGREEMENT_FULL;
    size_t row = reading->known ? 0 : reading->rows_agreed;
    uint32_t line = block->rows[row].figures[column].line;
    if (is_odd && agreement == AGREEMENT_FULL && !match->unchecked_line)
        match->unchecked_line = line;
    bool is_graver = agreement < AGREEMENT_PARTIAL &&
                     (line < match->odd_line || match->agreement >= AGREEMENT_PARTIAL);
    if ((agreement < AGREEMENT_FULL || has_flaw) && (!match->odd_block || is_graver)) {
        match->odd_block = block;
        match->odd_row = row;
        match->odd_column = column;
        match->odd_line = line;
    }
    match->swapped |= has_flaw && reading->quantity <= QUANTITY_REAL;
    match->wrong_multiple |= has_flaw && reading->quantity >= QUANTITY_LOSS;
    if (is_odd && reading->timing.offset == TRACK_OPTIMUM && reading->quantity <= QUANTITY_REAL &&
        top->rounding < 0.05)
        match->at_optimum |= ++work->at_optimum == work->track->parameters;
    match->needs_other_epochs &=
        agreement > AGREEMENT_DOUBTFUL || block->count == 1 || reading->overruns;
    match->agreement = MIN(match->agreement, agreement);
}

/* Reads a block, and takes its results on the first pass. */
static void visit(struct matching *work, const struct printed_block *block, bool is_again)
{
    double evidence[QUANTITY_COUNT] = {0};
    work->block = block;
    work->others = 0;
    work->gradient_moment = NAN;
    work->log = (struct census){0};
    work->census = block->count > 1 ? &work->log : &work->singles;
    reading_find(block, work->track, work->readings);
    for (size_t column = 0; column < block->columns; column++) {
        bool is_parameter =
            is_result(work, column) && work->readings[column].quantity <= QUANTITY_REAL;
        work->others += work->readings[column].known && !is_parameter;
        if (is_parameter && (!is_again || block->count > 1))
            count_parameter(work, column);
        if (is_result(work, column) && !is_again)
            take_result(work, column, evidence);
    }
    for (size_t column = 0; is_again == is_judged_last(block) && column < block->columns; column++)
        if (printout_has_values(block, column))
            judge_column(work, column);
}

struct match match_printout(const struct printout *printout, struct track *track,
                            struct track *rival, bool quickly)
{
    struct matching work = {{AGREEMENT_FULL, .needs_other_epochs = true},
                            track,
                            rival,
                            quickly,
                            .first_result = UINT32_MAX};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0;
             i < printout->count && (!quickly || work.match.agreement > AGREEMENT_DOUBTFUL); i++)
            if (pass == 0 || is_judged_last(&printout->items[i]))
                visit(&work, &printout->items[i], pass > 0);
    work.match.evidence = work.evidence[0] + work.evidence[1];
    work.match.ends_early &= !work.confirms_end;
    return work.match;
}
