#include "descent/kernel.h"

#include "base/array.h"

#include <string.h>

/* What the inner loops need. Callers fill in what they can with constants, and since everything
   here is inlined, each gets loops made for its own case. */
struct job {
    struct shape shape;
    const double *blocks;
    const uint32_t *order; /* null for file order */
    double factor;
};

ARITHMETIC const double *row_at(struct job job, size_t place)
{
    if (!job.order)
        return job.blocks + problem_row_offset(job.shape.features, place);
    const double *soon =
        job.blocks + problem_row_offset(job.shape.features, job.order[place + SHUFFLER_LOOKAHEAD]);
    for (size_t j = 0; j <= job.shape.features; j += 2)
        __builtin_prefetch(soon + j * LANES);
    return job.blocks + problem_row_offset(job.shape.features, job.order[place]);
}

/* Adds `lanes` neighbouring rows of a block to the sums, starting in lane `first`. */
ARITHMETIC void add_rows(struct job job, const double *restrict weights, const double *restrict row,
                         size_t first, size_t lanes, struct sums *restrict sums)
{
    double p[LANES];
    model_predict(job.shape, weights, row, lanes, p);
    for (size_t lane = 0; lane < lanes; lane++) {
        double e = model_error(job.shape, row + lane, p[lane]);
        sums->squared_errors.lanes[first + lane] += e * e;
    }
    for (size_t j = 0; j < job.shape.features; j++)
        for (size_t lane = 0; lane < lanes; lane++)
            sums->gradients[j].lanes[first + lane] +=
                model_gradient(job.shape, weights, row + lane, p[lane], job.factor, j);
    for (size_t lane = 0, b = job.shape.features; lane < lanes; lane++)
        sums->gradients[b].lanes[first + lane] +=
            model_gradient(job.shape, weights, row + lane, p[lane], job.factor, b);
}

/* Adds the rows at places from <= k < until of the batch that starts at `start`. */
ARITHMETIC void add_stretch(struct job job, const double *restrict weights, size_t start,
                            size_t from, size_t until, struct sums *restrict sums)
{
    size_t k = from;
    for (; k < until && k % LANES != 0; k++)
        add_rows(job, weights, row_at(job, start + k), k % LANES, 1, sums);
    if (!job.order && start % LANES == 0) {
        const double *block = row_at(job, start + k);
        for (; k + LANES <= until; k += LANES, block += LANES * (job.shape.features + 1))
            add_rows(job, weights, block, 0, LANES, sums);
    }
    for (; k + LANES <= until; k += LANES) {
        const double *rows[LANES];
        double block[(MAX_FEATURES + 1) * LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            rows[lane] = row_at(job, start + k + lane);
        for (size_t j = 0; j <= job.shape.features; j++)
            for (size_t lane = 0; lane < LANES; lane++)
                block[j * LANES + lane] = rows[lane][j * LANES];
        add_rows(job, weights, block, 0, LANES, sums);
    }
    for (; k < until; k++)
        add_rows(job, weights, row_at(job, start + k), k % LANES, 1, sums);
}

/* These two return the update's batch loss. */
ARITHMETIC double row_gradient(struct job job, const struct listing *listing, const double *weights,
                               size_t place, double *gradient)
{
    const double *row = row_at(job, place);
    double p = 0;
    model_predict(job.shape, weights, row, 1, &p);
    for (size_t j = 0; j <= job.shape.features; j++)
        gradient[j] = model_gradient(job.shape, weights, row, p, job.factor, j);
    double e = model_error(job.shape, row, p);
    return recipe_loss_factor(&listing->recipe) * (e * e);
}

ARITHMETIC double batch_gradient(struct job job, const struct listing *listing,
                                 const double *weights, size_t start, double *gradient)
{
    size_t size = MIN(listing->batch, listing->rows_per_epoch - start);
    struct sums sums;
    sums.squared_errors = (struct sum){{0}};
    for (size_t j = 0; j <= job.shape.features; j++)
        sums.gradients[j] = (struct sum){{0}};
    add_stretch(job, weights, start, 0, size, &sums);
    for (size_t j = 0; j <= job.shape.features; j++)
        gradient[j] = machine_combine(listing, &sums.gradients[j], size);
    return machine_batch_loss(&sums, listing, size);
}

/* A request to either entry point. */
struct request {
    struct machine *machine;
    const struct program *program;
    struct slice slice;
    size_t updates; /* to run; or 0, to add the rows at these places to `sums` */
    struct kernel_log *log;
    size_t from, until;
    struct sums *sums;
};

ARITHMETIC bool run_updates(struct job job, enum optimizer kind, bool single_rows,
                            const struct request *request)
{
    struct machine *machine = request->machine;
    const struct listing *listing = &request->program->listing;
    struct kernel_log *log = request->log;
    size_t parameters = job.shape.features + 1;
    double rate = machine_signed_rate(machine, listing);
    struct optimizer_state optimizer = machine->optimizer;
    optimizer.kind = kind;
    double weights[MAX_PARAMETERS];
    struct memory memory[MAX_PARAMETERS];
    for (size_t j = 0; j < parameters; j++) {
        weights[j] = machine->weights[j];
        memory[j] = machine->memory[j];
    }

    bool finite = true;
    size_t start = request->slice.first;
    for (size_t k = 0, count = request->updates; k < count; k++, start += listing->batch) {
        double gradient[MAX_PARAMETERS];
        double loss = single_rows ? row_gradient(job, listing, weights, start, gradient)
                                  : batch_gradient(job, listing, weights, start, gradient);
        optimizer_begin_update(&optimizer);
        for (size_t j = 0; j < parameters; j++) {
            if (optimizer_has_velocity(kind))
                optimizer_add_velocity(&optimizer, &memory[j], gradient[j]);
            if (optimizer_has_squares(kind))
                optimizer_add_squares(&optimizer, &memory[j], gradient[j]);
            finite &= optimizer_move(&optimizer, &memory[j], gradient[j], rate, &weights[j]);
        }
        if (log) {
            log->batch_losses[k] = loss;
            for (size_t j = 0; j < parameters; j++)
                log->weights[k * parameters + j] = weights[j];
        }
    }
    if (!finite)
        return false;

    machine->optimizer.beta_power = optimizer.beta_power;
    machine->optimizer.beta2_power = optimizer.beta2_power;
    for (size_t j = 0; j < parameters; j++) {
        machine->weights[j] = weights[j];
        machine->memory[j] = memory[j];
    }
    return true;
}

ARITHMETIC bool serve_shape(struct shape shape, const struct request *request)
{
    const struct program *program = request->program;
    struct job job = {shape, program->problem->blocks,
                      shuffler_epoch(program->shuffler, request->slice.epoch),
                      program->listing.gradient_factor};
    enum optimizer kind = request->machine->optimizer.kind;
    if (request->updates == 0) {
        add_stretch(job, request->machine->weights, request->slice.first, request->from,
                    request->until, request->sums);
        return true;
    }
    if (program->listing.batch > 1)
        return run_updates(job, kind, false, request);
    return kind == OPTIMIZER_PLAIN ? run_updates(job, OPTIMIZER_PLAIN, true, request)
                                   : run_updates(job, kind, true, request);
}

ARITHMETIC bool serve_any_shape(const struct request *request)
{
    struct shape shape = request->program->listing.shape;
    if (shape.model != MODEL_LINE)
        return serve_shape((struct shape){shape.model, 1}, request);
    if (shape.features == 1)
        return serve_shape((struct shape){MODEL_LINE, 1}, request);
    return serve_shape((struct shape){MODEL_LINE, shape.features}, request);
}

#ifdef __x86_64__
/* AVX2 holds a block's four lanes in one register. It brings no fused multiply-add, so the
   results are the same. */
__attribute__((target("avx2"))) static bool serve_with_avx2(const struct request *request)
{
    return serve_any_shape(request);
}
#endif

static bool serve(const struct request *request)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return serve_with_avx2(request);
#endif
    return serve_any_shape(request);
}

uint64_t kernel_reach(const struct machine *machine, const struct program *program)
{
    uint64_t per_epoch = program->listing.updates_per_epoch;
    return per_epoch - machine->updates % per_epoch;
}

bool kernel_run_updates(struct machine *machine, const struct program *program, size_t count,
                        struct kernel_log *log)
{
    const struct listing *listing = &program->listing;
    struct slice slice = listing_slice(listing, machine->updates + 1);
    if (!serve(&(struct request){machine, program, slice, .updates = count, .log = log}))
        return false;
    machine->updates += count;
    machine->at = position_after_update(listing, machine->updates);
    machine->slice = slice;
    return true;
}

void kernel_skip_rows(struct machine *machine, const struct program *program, size_t until)
{
    const struct listing *listing = &program->listing;
    struct position head = machine_next(machine, program);
    struct sums sums = machine->sums;
    serve(&(struct request){machine, program, machine->slice, .from = head.row - 1,
                            .until = until - 1, .sums = &sums});

    /* A mistaken listing has a loop for a and another for b. */
    struct range range = listing_range(listing, listing->lines[head.line].group);
    for (size_t j = range.first; j < range.end; j++)
        machine->sums.gradients[j] = sums.gradients[machine_gradient_taken(listing, j)];
    if (head.line == listing->row_line)
        machine->sums.squared_errors = sums.squared_errors;

    machine->at = (struct position){head.update, listing_loop_end(listing, head.line), until - 1};
}
