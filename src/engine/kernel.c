#include "engine/kernel.h"

#include "base/array.h"
#include "engine/compiled_step.h"
#include "engine/linear.h"

#include <stdlib.h>
#include <string.h>

/* Fewer rows than this run sooner one by one than as columns. */
enum { FEWEST_FOR_COLUMNS = 6 };

/* In multiplications, for each parameter. */
enum { COST_OF_A_STEP = 10 };

/* Some lines of an update: a whole loop over rows, or those between loops. */
struct segment {
    int first, last;
    bool loops, has_columns;
    struct tape *tape;
};

struct kernel {
    const struct program *program;
    struct registers registers;
    struct {
        struct segment *items;
        size_t count;
    } segments;
    struct linear *linear;             /* or null */
    const struct optimizer *optimizer; /* whose compiled step follows the tapes; or null */
    /* Where the listing lacks one of these, it is a register that nothing reads. */
    size_t x, batch_size, update, epoch, batch_loss;
    struct arena arena;
};

static void find_segments(struct kernel *kernel)
{
    const struct listing *listing = &kernel->program->listing;
    for (int first = listing->update_first, last = first; first <= listing->update_last;
         first = ++last) {
        bool loops = listing->lines[first].level == LEVEL_ROW;
        while (loops ? listing->lines[last + 1].loop == first
                     : listing->lines[last + 1].level == LEVEL_UPDATE)
            last++;
        struct segment segment = {first, last, .loops = loops};
        ARENA_APPEND(&kernel->arena, &kernel->segments, segment);
    }
}

static void compile_segment(struct kernel *kernel, struct segment *segment, const bool *wanted)
{
    const struct listing *listing = &kernel->program->listing;
    struct statements statements = {0};
    bool only_sums_matter = true;
    for (int i = segment->first; i <= segment->last; i++) {
        for (size_t k = 0; k < listing->lines[i].statements.count; k++) {
            struct statement statement = listing->lines[i].statements.items[k];
            only_sums_matter &= statement.accumulates || !wanted[statement.slot];
            if (!kernel->optimizer || !compiled_step_covers(listing, &statement))
                ARENA_APPEND(&kernel->arena, &statements, statement);
        }
    }
    segment->tape = tape_new(&kernel->arena, &kernel->registers, statements, wanted);
    segment->has_columns =
        segment->tape && segment->loops && only_sums_matter && !kernel->linear &&
        listing->batch >= FEWEST_FOR_COLUMNS &&
        tape_add_columns(&kernel->arena, segment->tape, (int)kernel->x, listing->features + 1);
}

static size_t register_for(const struct listing *listing, enum symbol_role role)
{
    return listing_has(listing, role) ? (size_t)symbols_slot(&listing->symbols, role, 0)
                                      : listing->symbols.slots;
}

static void compile(struct kernel *kernel, struct kernel_options options)
{
    const struct listing *listing = &kernel->program->listing;
    if (!options.tape_only)
        kernel->linear =
            linear_new(&kernel->arena, &kernel->registers, kernel->program, options.logs);
    /* The plain step is too short to gain from a call. */
    if (!options.tape_only && listing->recipe.optimizer != optimizers)
        kernel->optimizer = compiled_step_optimizer(listing);
    find_segments(kernel);
    bool wanted[SYMBOLS_MOST_SLOTS];
    memcpy(wanted, listing->carried, listing->symbols.slots);
    for (size_t i = 0; i < kernel->segments.count; i++)
        listing_mark_inputs(listing, kernel->segments.items[i].first,
                            kernel->segments.items[i].last, wanted);
    if (kernel->optimizer)
        memset(wanted + symbols_slot(&listing->symbols, SYMBOL_GRADIENT, 0), true,
               listing_parameters(listing));
    memset(wanted + kernel->batch_loss, options.logs, LANES);
    for (size_t i = 0; i < kernel->segments.count; i++)
        if (!kernel->linear || kernel->segments.items[i].loops)
            compile_segment(kernel, &kernel->segments.items[i], wanted);
}

struct kernel *kernel_new(const struct program *program, struct kernel_options options)
{
    const struct listing *listing = &program->listing;
    struct kernel *kernel = malloc(sizeof *kernel);
    if (!kernel)
        return NULL;
    *kernel = (struct kernel){
        .program = program,
        .x = register_for(listing, SYMBOL_FEATURE),
        .batch_size = register_for(listing, SYMBOL_BATCH_SIZE),
        .update = register_for(listing, SYMBOL_UPDATE),
        .epoch = register_for(listing, SYMBOL_EPOCH),
        .batch_loss = register_for(listing, SYMBOL_BATCH_LOSS),
    };
    if (tape_start_registers(&kernel->arena, &kernel->registers, listing->symbols.slots))
        compile(kernel, options);
    if (!kernel->arena.failed)
        return kernel;
    kernel_free(kernel);
    return NULL;
}

void kernel_free(struct kernel *kernel)
{
    if (kernel)
        arena_free(&kernel->arena);
    free(kernel);
}

size_t kernel_cost(const struct kernel *kernel)
{
    if (kernel->linear)
        return linear_cost(kernel->linear);
    size_t cost =
        1 + (kernel->optimizer ? COST_OF_A_STEP * listing_parameters(&kernel->program->listing) /
                                     kernel->program->listing.batch
                               : 0);
    for (size_t i = 0; i < kernel->segments.count; i++) {
        const struct segment *segment = &kernel->segments.items[i];
        cost += tape_cost(segment->tape) / (segment->loops ? 1 : kernel->program->listing.batch);
    }
    return cost;
}

uint64_t kernel_reach(const struct kernel *kernel, const struct machine *machine)
{
    const struct listing *listing = &kernel->program->listing;
    uint64_t per_epoch = listing->updates_per_epoch;
    bool epochs_do_nothing_else = listing->update_first == listing->epoch_line + 1 &&
                                  listing->update_last == listing->count - 2;
    return per_epoch == 1 && epochs_do_nothing_else ? UINT64_MAX
                                                    : per_epoch - machine->updates % per_epoch;
}

static inline void load_row(const struct kernel *kernel, const uint32_t *order, size_t place)
{
    const struct matrix *matrix = kernel->program->matrix;
    const double *row = linear_row_at(matrix->blocks, matrix->features, order, place);
    for (size_t j = 0; j <= matrix->features; j++)
        kernel->registers.items[kernel->x + j] = row[j * LANES];
}

static bool sums_are_finite(const struct kernel *kernel)
{
    const struct listing *listing = &kernel->program->listing;
    const double *sums = kernel->registers.items + symbols_slot(&listing->symbols, SYMBOL_SUM, 0);
    bool finite = true;
    for (size_t i = 0; i < listing_parameters(listing) * LANES; i++)
        finite &= isfinite(sums[i]);
    return finite;
}

/* Runs a loop on the rows of a batch from place `from`, counted from 0. */
static bool run_loop(const struct kernel *kernel, const struct segment *loop,
                     struct selection batch, size_t from)
{
    double *registers = kernel->registers.items;
    bool in_bulk = loop->has_columns || kernel->linear;
    bool within = true;
    for (; from < batch.count && (!in_bulk || from % LANES != 0); from++) {
        load_row(kernel, batch.order, batch.first + from);
        within &= tape_run(loop->tape, registers, from % LANES);
    }
    if (kernel->linear)
        linear_add_rows(kernel->linear, registers, selection_part(batch, from, SIZE_MAX));
    for (; !kernel->linear && from < batch.count; from += TAPE_MOST_ROWS) {
        struct selection rows = selection_part(batch, from, TAPE_MOST_ROWS);
        matrix_gather(kernel->program->matrix, rows, tape_column(loop->tape, (int)kernel->x),
                      TAPE_MOST_ROWS);
        within &= tape_run_columns(loop->tape, registers, rows.count);
    }
    return within && sums_are_finite(kernel);
}

static bool run_on_tapes(const struct kernel *kernel, struct selection rows, uint64_t update,
                         size_t count, struct kernel_log *log)
{
    const struct listing *listing = &kernel->program->listing;
    double *registers = kernel->registers.items;
    size_t parameters = listing_parameters(listing);
    bool single_rows = listing->recipe.method == METHOD_SGD;
    struct optimizer_state state = compiled_step_state(listing, registers);
    bool within = true;
    for (size_t k = 0; k < count && within; k++) {
        rows.count = MIN(listing->batch, listing->rows_per_epoch - rows.first);
        registers[kernel->batch_size] = (double)(int64_t)rows.count;
        registers[kernel->update] = (double)(int64_t)(update + k);
        if (single_rows)
            load_row(kernel, rows.order, rows.first);
        if (log)
            memset(registers + kernel->batch_loss, 0, sizeof(lanes));
        for (size_t i = 0; i < kernel->segments.count; i++) {
            const struct segment *segment = &kernel->segments.items[i];
            within &= segment->loops ? run_loop(kernel, segment, rows, 0)
                                     : tape_run(segment->tape, registers, 0);
        }
        if (kernel->optimizer)
            within &= compiled_step_take(kernel->optimizer, &state, registers, state.g) <=
                      listing->recipe.bound;
        if (log) {
            log->batch_losses[k] = lanes_total(registers + kernel->batch_loss) / (double)rows.count;
            memcpy(log->weights + k * parameters, registers, parameters * sizeof(double));
        }
        rows.first += rows.count;
        if (rows.first == listing->rows_per_epoch && k + 1 < count) {
            rows.first = 0;
            registers[kernel->epoch]++;
        }
    }
    return within;
}

static void copy_slots(double *to, const double *from, const struct kernel *kernel)
{
    memcpy(to, from, kernel->registers.slots * sizeof(double));
}

bool kernel_run_updates(struct kernel *kernel, struct machine *machine, size_t count,
                        struct kernel_log *log)
{
    const struct program *program = kernel->program;
    struct slice slice = listing_slice(&program->listing, machine->updates + 1);
    struct selection rows = {slice.first, slice.size, 1,
                             shuffler_epoch(program->shuffler, slice.epoch)};
    copy_slots(kernel->registers.items, machine->slots, kernel);
    if (!(kernel->linear
              ? linear_run_updates(kernel->linear, kernel->registers.items, rows, count, log)
              : run_on_tapes(kernel, rows, machine->updates + 1, count, log)))
        return false;
    copy_slots(machine->slots, kernel->registers.items, kernel);
    machine->updates += count;
    machine->at = position_after_update(&program->listing, machine->updates);
    machine->slice = slice;
    return true;
}

bool kernel_skip_rows(struct kernel *kernel, struct machine *machine, size_t until)
{
    struct position head = machine_next(machine, kernel->program);
    const struct segment *loop = kernel->segments.items;
    while (loop->first != head.line)
        loop++;
    copy_slots(kernel->registers.items, machine->slots, kernel);
    if (!run_loop(kernel, loop,
                  selection_part(machine_rows(machine, kernel->program), 0, until - 1),
                  head.row - 1))
        return false;
    copy_slots(machine->slots, kernel->registers.items, kernel);
    machine->at = (struct position){head.update, loop->last, until - 1};
    return true;
}
