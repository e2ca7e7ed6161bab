#include "engine/machine.h"

#include "base/array.h"
#include "program/statements.h"

#include <stddef.h>
#include <string.h>

size_t machine_size(const struct program *program)
{
    return offsetof(struct machine, slots) + program->listing.symbols.slots * sizeof(double);
}

static void copy_weights(double *to, const double *from, const struct program *program)
{
    for (size_t j = 0; j < listing_parameters(&program->listing); j++)
        to[j] = from[j];
}

/* The lines above the loops were run when the listing was built. */
void machine_start(struct machine *machine, const struct program *program)
{
    const struct listing *listing = &program->listing;
    memset(machine, 0, machine_size(program));
    memcpy(machine->slots, listing->constants, listing->symbols.slots * sizeof(double));
    copy_weights(machine->was, machine->weights, program);
    machine->plateau.best = INFINITY;
}

bool machine_finished(const struct machine *machine, const struct program *program)
{
    return stop_is_fault(machine->stop) || machine->at.line == program->listing.count - 1;
}

struct position machine_next(const struct machine *machine, const struct program *program)
{
    if (machine->stop == STOP_EPSILON)
        return (struct position){machine->at.update, program->listing.count - 1, 0};
    return position_next(&program->listing, machine->at);
}

size_t machine_lane(const struct machine *machine)
{
    return machine->at.row ? (machine->at.row - 1) % LANES : 0;
}

double machine_slot(const struct machine *machine, const struct program *program, int slot)
{
    bool is_sum = symbol_width(symbols_of_variable(&program->listing.symbols, slot)) == LANES;
    return is_sum ? lanes_total(&machine->slots[slot]) : machine->slots[slot];
}

/* The last line of this update that has run, or a line above the update. */
static int last_line_run(const struct machine *machine, const struct listing *listing)
{
    int line = MIN(machine->at.line - stop_is_fault(machine->stop), listing->update_last);
    return machine->at.update > 0 ? line : 0;
}

bool machine_slot_is_set(const struct machine *machine, const struct program *program, int slot)
{
    const struct listing *listing = &program->listing;
    enum symbol_role role = symbols_of_variable(&listing->symbols, slot)->role;
    int last = last_line_run(machine, listing);
    if (role == SYMBOL_FEATURE || role == SYMBOL_TARGET)
        return last >= listing->row_line;
    for (int i = listing->update_first; i <= last && !listing->carried[slot]; i++)
        for (size_t k = 0; k < listing->lines[i].statements.count; k++)
            if (listing->lines[i].statements.items[k].slot == slot)
                return true;
    return listing->carried[slot];
}

double machine_value(const struct machine *machine, const struct program *program,
                     enum symbol_role role, size_t j)
{
    int slot = symbols_slot(&program->listing.symbols, role, j);
    if (slot == SYMBOL_NONE)
        return NAN;
    return role == SYMBOL_SUM || role == SYMBOL_BATCH_LOSS ? lanes_total(&machine->slots[slot])
                                                           : machine->slots[slot];
}

bool machine_is_set(const struct machine *machine, const struct program *program,
                    enum symbol_role role, size_t j)
{
    int slot = symbols_slot(&program->listing.symbols, role, j);
    return slot != SYMBOL_NONE && machine_slot_is_set(machine, program, slot);
}

bool machine_has_run(const struct machine *machine, const struct program *program,
                     enum line_kind kind, size_t j)
{
    const struct listing *listing = &program->listing;
    int parameter = symbols_of_variable(&listing->symbols, (int)j)->owner;
    for (int i = listing->update_first; i <= last_line_run(machine, listing); i++)
        if (listing->lines[i].kind == kind &&
            (listing->lines[i].symbol == parameter || listing->lines[i].symbol == SYMBOL_NONE))
            return true;
    return false;
}

struct selection machine_rows(const struct machine *machine, const struct program *program)
{
    return (struct selection){machine->slice.first, machine->slice.size, 1,
                              shuffler_epoch(program->shuffler, machine->slice.epoch)};
}

double machine_epoch_movement(const struct machine *machine, const struct program *program)
{
    double farthest = 0;
    for (size_t j = 0; j < listing_parameters(&program->listing); j++)
        farthest = fmax(farthest, fabs(machine->weights[j] - machine->epoch_weights[j]));
    return farthest;
}

static void set_counter(struct machine *machine, const struct listing *listing,
                        enum symbol_role role, uint64_t count)
{
    if (listing_has(listing, role))
        machine->slots[symbols_slot(&listing->symbols, role, 0)] = (double)count;
}

/* Only what is carried survives, so it does not matter how the last update was run. */
static void begin_update(struct machine *machine, const struct program *program)
{
    const struct listing *listing = &program->listing;
    machine->slice = listing_slice(listing, machine->at.update);
    machine->row = 0;
    copy_weights(machine->was, machine->weights, program);
    for (size_t slot = 0; slot < listing->symbols.slots; slot++)
        machine->slots[slot] = listing->carried[slot] ? machine->slots[slot] : 0;
    set_counter(machine, listing, SYMBOL_BATCH_SIZE, machine->slice.size);
    set_counter(machine, listing, SYMBOL_UPDATE, machine->at.update);
    set_counter(machine, listing, SYMBOL_EPOCH, machine->slice.epoch + 1);
}

static void read_row(struct machine *machine, const struct program *program)
{
    struct selection rows = machine_rows(machine, program);
    size_t place = rows.first + (machine->at.row ? machine->at.row - 1 : 0);
    machine->row = rows.order ? rows.order[place] : place;
    matrix_gather(program->matrix, matrix_one_row(machine->row),
                  &machine->slots[symbols_slot(&program->listing.symbols, SYMBOL_FEATURE, 0)], 1);
}

/* An update that fails is undone whole, so that the run ends on its last sound point. */
static void run_statements(struct machine *machine, const struct program *program,
                           struct statements statements)
{
    const struct statement *failed =
        statements_run(statements, machine->slots, machine_lane(machine));
    if (!failed)
        return;
    machine->fault = expr_find_fault(failed->value, machine->slots);
    machine->failed_slot = failed->slot;
    bool undefined = !isfinite(expr_evaluate(failed->value, machine->slots)) &&
                     expr_fault_is_domain(machine->fault);
    machine->stop = undefined ? STOP_DOMAIN : STOP_OVERFLOW;
    copy_weights(machine->weights, machine->was, program);
}

static void watch_plateau(struct machine *machine, const struct program *program)
{
    const struct recipe *recipe = &program->listing.recipe;
    double *rate = &machine->slots[symbols_slot(&program->listing.symbols, SYMBOL_RATE, 0)];
    double loss = objective_loss(program->objective, machine->weights);
    *rate = schedule_plateau(&machine->plateau, loss, *rate, recipe->decay, recipe->period);
}

static void run_line(struct machine *machine, const struct program *program,
                     const struct line *line)
{
    switch (line->kind) {
    case LINE_EPOCH:
        copy_weights(machine->epoch_weights, machine->weights, program);
        break;
    case LINE_ROW:
        read_row(machine, program);
        break;
    case LINE_PLATEAU:
        watch_plateau(machine, program);
        break;
    case LINE_EPSILON:
        if (machine_epoch_movement(machine, program) < program->listing.recipe.epsilon)
            machine->stop = STOP_EPSILON;
        break;
    case LINE_RETURN:
        machine->stop = machine->stop == STOP_NOT_YET ? STOP_EPOCHS : machine->stop;
        break;
    default:
        if (line->level != LEVEL_START)
            run_statements(machine, program, line->statements);
    }
}

void machine_step(struct machine *machine, const struct program *program)
{
    const struct listing *listing = &program->listing;
    machine->previous = machine->at;
    machine->at = machine_next(machine, program);
    if (machine->at.update != machine->previous.update)
        begin_update(machine, program);
    run_line(machine, program, &listing->lines[machine->at.line]);
    if (machine->at.line == listing->update_last && machine->stop == STOP_NOT_YET)
        machine->updates++;
}
