/* The native loops of the fast path. */
#include "engine/linear.h"

#include "base/array.h"
#include "engine/compiled_step.h"

/* Loops over the features are unrolled where their number is a constant. */
#define FOR_EACH(j, count) _Pragma("GCC unroll 9") for (size_t j = 0; (j) < (count); (j)++)

/* Everything here is inlined, so each value of `n` and `squared` gets loops of its own. */
struct job {
    const struct linear *linear;
    double *registers;
    struct selection rows;
    size_t updates; /* to run; or 0, to add the rows to the sums */
    struct kernel_log *log;
    size_t n;
    bool squared;
};

/* The `count` rows from a place, of which there are up to LANES, as a block. */
ALWAYS_INLINE const lanes *block_at(struct job job, size_t place, size_t count, lanes *room)
{
    const double *blocks = job.linear->blocks;
    if (!job.rows.order && place % LANES == 0 && count >= LANES)
        return (const lanes *)(blocks + matrix_row_offset(job.n, place));
    const double *rows[LANES];
    FOR_EACH(lane, LANES)
    rows[lane] = lane < count ? linear_row_at(blocks, job.n, job.rows.order, place + lane)
                              : job.linear->padding;
    FOR_EACH(j, job.n + 1)
    room[j] =
        (lanes){rows[0][j * LANES], rows[1][j * LANES], rows[2][j * LANES], rows[3][j * LANES]};
    return room;
}

ALWAYS_INLINE void score_block(struct job job, const double *weights, const lanes *block,
                               lanes *score)
{
    lanes sum = weights[0] * block[0];
    FOR_EACH(j, job.n - 1)
    sum += weights[j + 1] * block[j + 1];
    *score = sum + weights[job.n];
}

/* The sums are those of the gradient, and then that of the loss. */
ALWAYS_INLINE void add_block(struct job job, const lanes *block, const lanes *slope, lanes *sums)
{
    FOR_EACH(j, job.n)
    sums[j] += *slope * block[j];
    sums[job.n] += *slope;
}

ALWAYS_INLINE void add_squared_block(struct job job, const double *weights, const lanes *block,
                                     lanes *sums)
{
    lanes e;
    score_block(job, weights, block, &e);
    e -= block[job.n];
    sums[job.n + 1] += e * e;
    add_block(job, block, &e, sums);
}

/* A factor that is a power of two can be taken out of a sum without changing a bit. */
ALWAYS_INLINE void add_squared_rows(struct job job, const double *weights, size_t first,
                                    size_t count, lanes *sums)
{
    double factor = job.linear->squared;
    FOR_EACH(j, job.n + 1)
    sums[j] *= factor == 1 ? 0.5 : 1;
    sums[job.n + 1] *= factor == 1 ? 1 : 2;
    size_t k = 0;
    if (!job.rows.order && first % LANES == 0)
        for (const lanes *block =
                 (const lanes *)(job.linear->blocks + matrix_row_offset(job.n, first));
             k + LANES <= count; k += LANES, block += job.n + 1)
            add_squared_block(job, weights, block, sums);
    job.linear->padding[job.n * LANES] = weights[job.n]; /* so that its error is 0 */
    lanes room[MATRIX_MOST_COLUMNS];
    for (; k < count; k += LANES)
        add_squared_block(job, weights, block_at(job, first + k, count - k, room), sums);
    FOR_EACH(j, job.n + 1)
    sums[j] *= 2 * factor;
    sums[job.n + 1] *= factor;
}

ALWAYS_INLINE void add_other_rows(struct job job, const double *weights, size_t first, size_t count,
                                  lanes *sums)
{
    const struct linear *linear = job.linear;
    lanes *scores = (lanes *)tape_column(linear->slope, linear->y - 1);
    lanes *targets = (lanes *)tape_column(linear->slope, linear->y);
    double *slopes = tape_column(linear->slope, linear->gradient + (int)job.n);
    double *losses = tape_column(linear->slope, linear->loss);
    for (size_t done = 0; done < count; done += TAPE_MOST_ROWS) {
        size_t rows = MIN(count - done, TAPE_MOST_ROWS);
        const lanes *blocks[TAPE_MOST_ROWS / LANES];
        for (size_t k = 0; k * LANES < rows; k++) {
            blocks[k] = block_at(job, first + done + k * LANES, rows - k * LANES,
                                 linear->gathered + k * (job.n + 1));
            score_block(job, weights, blocks[k], &scores[k]);
            targets[k] = blocks[k][job.n];
        }
        tape_run_columns(linear->slope, job.registers, rows);
        for (size_t i = rows; i % LANES != 0; i++)
            slopes[i] = (losses ? losses : slopes)[i] = 0;
        for (size_t k = 0; k * LANES < rows; k++) {
            add_block(job, blocks[k], (const lanes *)slopes + k, sums);
            if (losses)
                sums[job.n + 1] += ((const lanes *)losses)[k];
        }
    }
}

ALWAYS_INLINE void add_rows(struct job job, const double *weights, size_t first, size_t count,
                            lanes *sums)
{
    if (job.squared)
        add_squared_rows(job, weights, first, count, sums);
    else
        add_other_rows(job, weights, first, count, sums);
}

/* These two return the update's batch loss. */
ALWAYS_INLINE double gradient_of_batch(struct job job, const double *weights, size_t first,
                                       double *gradient)
{
    const struct listing *listing = job.linear->listing;
    size_t size = MIN(listing->batch, listing->rows_per_epoch - first);
    lanes sums[MAX_PARAMETERS + 1];
    FOR_EACH(j, job.n + 1)
    sums[j] = (lanes){0};
    sums[job.n + 1] = (lanes){0};
    add_rows(job, weights, first, size, sums);
    double divisor = listing->recipe.reduce == REDUCE_MEAN ? (double)size : 1;
    FOR_EACH(j, job.n + 1)
    gradient[j] = ((sums[j][0] + sums[j][1]) + (sums[j][2] + sums[j][3])) / divisor;
    lanes loss = sums[job.n + 1];
    return ((loss[0] + loss[1]) + (loss[2] + loss[3])) / (double)size;
}

ALWAYS_INLINE double gradient_of_row(struct job job, const double *weights, size_t place,
                                     double *gradient)
{
    const struct linear *linear = job.linear;
    const double *row = linear_row_at(linear->blocks, job.n, job.rows.order, place);
    double score = weights[0] * row[0];
    FOR_EACH(j, job.n - 1)
    score += weights[j + 1] * row[(j + 1) * LANES];
    score += weights[job.n];
    double slope = score - row[job.n * LANES];
    double loss = linear->squared * (slope * slope);
    if (!job.squared) {
        job.registers[linear->y - 1] = score;
        job.registers[linear->y] = row[job.n * LANES];
        slope = tape_call(linear->slope, job.registers, score);
        loss = job.registers[linear->loss];
    }
    /* (2*e)*x is e*(2*x), and this way the factor does not wait for e. */
    double factor = job.squared ? 2 * linear->squared : 1;
    FOR_EACH(j, job.n)
    gradient[j] = slope * (factor * row[j * LANES]);
    gradient[job.n] = slope * factor;
    return loss;
}

/* These two return a number that passes the bound if any parameter does. */
ALWAYS_INLINE double take_plain_step(struct job job, double rate, double *weights,
                                     const double *gradient)
{
    double size = 0;
    FOR_EACH(j, job.n + 1)
    {
        weights[j] = weights[j] - rate * gradient[j];
        size += fabs(weights[j]);
    }
    return size;
}

ALWAYS_INLINE double take_step(struct job job, struct optimizer_state *state, double *weights,
                               const double *gradient)
{
    const struct linear *linear = job.linear;
    bool within = !linear->step || tape_run(linear->step, job.registers, 0);
    if (!linear->optimizer)
        return within ? 0 : (double)INFINITY;
    return compiled_step_take(linear->optimizer, state, weights, gradient);
}

ALWAYS_INLINE bool run_updates(struct job job, bool single_rows, enum stepping stepping)
{
    bool plain = stepping == STEP_PLAIN;
    const struct linear *linear = job.linear;
    size_t batch = linear->listing->batch;
    size_t rows_per_epoch = linear->listing->rows_per_epoch;
    double rate = job.registers[linear->rate];
    double own_weights[MAX_PARAMETERS] = {0};
    double own_gradient[MAX_PARAMETERS] = {0};
    double *weights = stepping == STEP_IN_SLOTS ? job.registers : own_weights;
    double *gradient = stepping == STEP_IN_SLOTS ? job.registers + linear->gradient : own_gradient;
    FOR_EACH(j, job.n + 1)
    weights[j] = job.registers[j];
    struct optimizer_state state =
        plain ? (struct optimizer_state){0} : compiled_step_state(linear->listing, job.registers);
    double largest = 0;
    for (size_t k = 0, first = job.rows.first; k < job.updates; k++) {
        double loss = single_rows ? gradient_of_row(job, weights, first, gradient)
                                  : gradient_of_batch(job, weights, first, gradient);
        first = first + batch < rows_per_epoch ? first + batch : 0;
        double size = plain ? take_plain_step(job, rate, weights, gradient)
                            : take_step(job, &state, weights, gradient);
        largest = largest > size ? largest : size;
        if (job.log) {
            job.log->batch_losses[k] = loss;
            FOR_EACH(j, job.n + 1)
            job.log->weights[k * (job.n + 1) + j] = weights[j];
        }
    }
    FOR_EACH(j, job.n + 1)
    job.registers[j] = weights[j];
    return largest <= linear->listing->recipe.bound;
}

ALWAYS_INLINE bool do_job(struct job job, size_t n, bool squared, enum stepping stepping)
{
    const struct linear *linear = job.linear;
    job.n = n;
    job.squared = squared;
    if (job.updates > 0)
        return linear->sums == SYMBOL_NONE ? run_updates(job, true, stepping)
                                           : run_updates(job, false, stepping);
    lanes sums[MAX_PARAMETERS + 1];
    FOR_EACH(j, n + 1)
    sums[j] = ((lanes *)(job.registers + linear->sums))[j];
    sums[n + 1] = *(lanes *)(job.registers + linear->batch_loss);
    add_rows(job, job.registers, job.rows.first, job.rows.count, sums);
    FOR_EACH(j, n + 1)
    ((lanes *)(job.registers + linear->sums))[j] = sums[j];
    *(lanes *)(job.registers + linear->batch_loss) = sums[n + 1];
    return true;
}

ALWAYS_INLINE bool do_sized_job(const struct job *job, size_t n, enum stepping stepping)
{
    return job->linear->slope ? do_job(*job, n, false, stepping) : do_job(*job, n, true, stepping);
}

/* Up to 8 features, the plain step keeps every parameter in the processor's registers. */
#define SIZED_JOB(name, n, stepping)                                                               \
    WITH_AVX2 static bool name(const struct job *job)                                              \
    {                                                                                              \
        return do_sized_job(job, n, stepping);                                                     \
    }
SIZED_JOB(plain_job_of_1, 1, STEP_PLAIN)
SIZED_JOB(plain_job_of_2, 2, STEP_PLAIN)
SIZED_JOB(plain_job_of_3, 3, STEP_PLAIN)
SIZED_JOB(plain_job_of_4, 4, STEP_PLAIN)
SIZED_JOB(plain_job_of_5, 5, STEP_PLAIN)
SIZED_JOB(plain_job_of_6, 6, STEP_PLAIN)
SIZED_JOB(plain_job_of_7, 7, STEP_PLAIN)
SIZED_JOB(plain_job_of_8, 8, STEP_PLAIN)
SIZED_JOB(plain_job, job->linear->features, STEP_PLAIN)
SIZED_JOB(by_value_job, 1, STEP_BY_VALUE)
SIZED_JOB(job_of_1, 1, STEP_IN_SLOTS)
SIZED_JOB(any_job, job->linear->features, STEP_IN_SLOTS)

static bool serve(const struct job *job)
{
    static bool (*const plain_jobs[])(const struct job *) = {
        plain_job,      plain_job_of_1, plain_job_of_2, plain_job_of_3, plain_job_of_4,
        plain_job_of_5, plain_job_of_6, plain_job_of_7, plain_job_of_8};
    size_t n = job->linear->features;
    if (job->linear->stepping == STEP_BY_VALUE)
        return by_value_job(job);
    if (job->linear->stepping == STEP_IN_SLOTS)
        return n == 1 ? job_of_1(job) : any_job(job);
    return plain_jobs[n < LENGTH(plain_jobs) ? n : 0](job);
}

bool linear_run_updates(const struct linear *linear, double *registers, struct selection rows,
                        size_t count, struct kernel_log *log)
{
    return serve(&(struct job){linear, registers, rows, count, .log = log});
}

void linear_add_rows(const struct linear *linear, double *registers, struct selection rows)
{
    serve(&(struct job){linear, registers, rows, .updates = 0});
}
