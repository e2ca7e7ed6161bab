#include "descent/machine.h"

#include <string.h>

static uint64_t line_bit(int line)
{
    return UINT64_C(1) << line;
}

void machine_start(struct machine *machine, const struct program *program)
{
    const struct recipe *recipe = &program->listing.recipe;
    memset(machine, 0, sizeof *machine);
    machine->rate = recipe->rate;
    machine->plateau.best = INFINITY;
    machine->optimizer.kind = recipe->optimizer;
    machine->optimizer.damped = recipe_is_damped(recipe);
    machine->optimizer.beta = recipe->beta;
    machine->optimizer.beta2 = recipe->beta2;
    machine->optimizer.beta_power = machine->optimizer.beta2_power = 1;
    for (size_t j = 0; j < program->problem->parameters; j++)
        machine->weights[j] = machine->scratch.was[j] = recipe->init[j];
    machine->scratch.lines_run = line_bit(0);
}

bool machine_finished(const struct machine *machine, const struct program *program)
{
    return machine->stop == STOP_OVERFLOW || machine->at.line == program->listing.count - 1;
}

struct position machine_next(const struct machine *machine, const struct program *program)
{
    if (machine->stop == STOP_EPSILON)
        return (struct position){machine->at.update, program->listing.count - 1, 0};
    return position_next(&program->listing, machine->at);
}

bool machine_has_run(const struct machine *machine, const struct program *program,
                     enum operation operation, size_t j)
{
    const struct listing *listing = &program->listing;
    enum group group = j < listing->shape.features ? GROUP_A : GROUP_B;
    for (int i = 0; i < listing->count; i++)
        if (listing->lines[i].operation == operation && listing->lines[i].group & group &&
            machine->scratch.lines_run & line_bit(i))
            return true;
    return false;
}

double machine_epoch_movement(const struct machine *machine, const struct program *program)
{
    double farthest = 0;
    for (size_t j = 0; j < program->problem->parameters; j++)
        farthest = fmax(farthest, fabs(machine->weights[j] - machine->epoch_weights[j]));
    return farthest;
}

/* Nothing of the last update's scratch survives, so it does not matter how that one was run. */
static void begin_update(struct machine *machine, const struct program *program)
{
    struct scratch *scratch = &machine->scratch;
    machine->slice = listing_slice(&program->listing, machine->at.update);
    scratch->lines_run = 0;
    scratch->row = 0;
    scratch->p = scratch->e = 0;
    machine->sums.squared_errors = (struct sum){{0}};
    for (size_t j = 0; j < program->problem->parameters; j++) {
        scratch->was[j] = machine->weights[j];
        scratch->gradient[j] = 0;
        if (program->listing.recipe.mistake != MISTAKE_NO_RESET)
            machine->sums.gradients[j] = (struct sum){{0}};
    }
}

static size_t place_in_batch(const struct machine *machine)
{
    return machine->at.row ? machine->at.row - 1 : 0;
}

static void read_row(struct machine *machine, const struct program *program)
{
    const struct listing *listing = &program->listing;
    const uint32_t *order = shuffler_epoch(program->shuffler, machine->slice.epoch);
    size_t place = machine->slice.first + place_in_batch(machine);
    machine->scratch.row = order ? order[place] : place;
    for (int i = listing->row_line; i < listing->update_last; i++)
        if (listing->lines[i].level == LEVEL_ROW)
            machine->scratch.lines_run &= ~line_bit(i);
}

static void find_error(struct machine *machine, const struct program *program)
{
    const struct listing *listing = &program->listing;
    struct scratch *scratch = &machine->scratch;
    scratch->e =
        model_error(listing->shape, problem_row(program->problem, scratch->row), scratch->p);
    /* A mistaken listing may read its rows again; the batch loss is that of the first reading. */
    if (machine->at.line == listing->row_line + 2)
        machine->sums.squared_errors.lanes[place_in_batch(machine) % LANES] +=
            scratch->e * scratch->e;
}

static double row_gradient(const struct machine *machine, const struct program *program, size_t j)
{
    const struct listing *listing = &program->listing;
    return model_gradient(listing->shape, machine->weights,
                          problem_row(program->problem, machine->scratch.row), machine->scratch.p,
                          listing->gradient_factor, machine_gradient_taken(listing, j));
}

/* An update that overflows is undone whole, so that the run ends on its last finite point. */
static void move_parameter(struct machine *machine, const struct program *program, size_t j)
{
    if (optimizer_move(&machine->optimizer, &machine->memory[j], machine->scratch.gradient[j],
                       machine_signed_rate(machine, &program->listing), &machine->weights[j]))
        return;
    machine->stop = STOP_OVERFLOW;
    memcpy(machine->weights, machine->scratch.was, sizeof machine->weights);
}

/* The operations that are done once for each parameter of the line's group. */
static void run_on_parameter(struct machine *machine, const struct program *program,
                             enum operation operation, size_t j)
{
    double *gradient = &machine->scratch.gradient[j];
    struct sum *sum = &machine->sums.gradients[j];
    switch (operation) {
    case OP_CLEAR:
        *sum = (struct sum){{0}};
        break;
    case OP_GRADIENT:
        *gradient = row_gradient(machine, program, j);
        break;
    case OP_ADD:
        sum->lanes[place_in_batch(machine) % LANES] += row_gradient(machine, program, j);
        break;
    case OP_COMBINE:
        *gradient = machine_combine(&program->listing, sum, machine->slice.size);
        break;
    case OP_VELOCITY:
        optimizer_add_velocity(&machine->optimizer, &machine->memory[j], *gradient);
        break;
    case OP_SQUARES:
        optimizer_add_squares(&machine->optimizer, &machine->memory[j], *gradient);
        break;
    case OP_UPDATE:
        move_parameter(machine, program, j);
        break;
    default: /* The rest name a value that is already there, or is worked out where it is used. */
        break;
    }
}

static void run_line(struct machine *machine, const struct program *program,
                     const struct line *line)
{
    const struct listing *listing = &program->listing;
    const struct recipe *recipe = &listing->recipe;
    switch (line->operation) {
    case OP_EPOCH:
        for (size_t j = 0; j < program->problem->parameters; j++)
            machine->epoch_weights[j] = machine->weights[j];
        break;
    case OP_SCHEDULE:
        machine->rate = schedule_rate(recipe, machine->slice.epoch);
        break;
    case OP_ROW:
        read_row(machine, program);
        break;
    case OP_PREDICT:
        model_predict(listing->shape, machine->weights,
                      problem_row(program->problem, machine->scratch.row), 1, &machine->scratch.p);
        break;
    case OP_ERROR:
        find_error(machine, program);
        break;
    case OP_PLATEAU:
        machine->rate = schedule_plateau(
            recipe, &machine->plateau, machine->rate,
            problem_watched_loss(program->problem, recipe, machine->weights, program->watcher));
        break;
    case OP_EPSILON:
        if (machine_epoch_movement(machine, program) < recipe->epsilon)
            machine->stop = STOP_EPSILON;
        break;
    case OP_RETURN:
        machine->stop = machine->stop == STOP_NOT_YET ? STOP_EPOCHS : machine->stop;
        break;
    default: {
        struct range range = listing_range(listing, line->group);
        for (size_t j = range.first; j < range.end && machine->stop == STOP_NOT_YET; j++)
            run_on_parameter(machine, program, line->operation, j);
    }
    }
}

void machine_step(struct machine *machine, const struct program *program)
{
    const struct listing *listing = &program->listing;
    machine->previous = machine->at;
    machine->at = machine_next(machine, program);
    if (machine->at.update != machine->previous.update)
        begin_update(machine, program);
    if (machine->at.line == listing->update_first && machine->at.row <= 1)
        optimizer_begin_update(&machine->optimizer);
    run_line(machine, program, &listing->lines[machine->at.line]);
    machine->scratch.lines_run |= line_bit(machine->at.line);
    if (machine->at.line == listing->update_last && machine->stop == STOP_NOT_YET)
        machine->updates++;
}
