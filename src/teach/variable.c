#include "teach/variable.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *token;
    const char *for_a, *for_b; /* null where the token is the name */
} variables[VARIABLE_COUNT] = {
    [VARIABLE_WEIGHT] = {"w", "a", "b"},
    [VARIABLE_GRADIENT] = {"g", "da", "db"},
    [VARIABLE_SUM] = {"sum", "sum_a", "sum_b"},
    [VARIABLE_VELOCITY] = {"v", "va", "vb"},
    [VARIABLE_SQUARES] = {"s", "sa", "sb"},
    [VARIABLE_UNBIASED_VELOCITY] = {"u", "ua", "ub"},
    [VARIABLE_UNBIASED_ROOT] = {"r", "ra", "rb"},
    [VARIABLE_REAL] = {"real", "a", "b"},
    [VARIABLE_X] = {"x", "x[i]", "x[i]"},
    [VARIABLE_OFFSET] = {"offset", NULL, NULL},
    [VARIABLE_SPAN] = {"span", NULL, NULL},
    [VARIABLE_Y] = {"y", "y[i]", "y[i]"},
    [VARIABLE_P] = {"p", NULL, NULL},
    [VARIABLE_E] = {"e", NULL, NULL},
    [VARIABLE_LOSS] = {"loss", NULL, NULL},
    [VARIABLE_N] = {"n", NULL, NULL},
    [VARIABLE_T] = {"t", NULL, NULL},
    [VARIABLE_EPOCH] = {"epoch", NULL, NULL},
    [VARIABLE_RATE] = {"rate", NULL, NULL},
    [VARIABLE_BETA] = {"beta", NULL, NULL},
    [VARIABLE_BETA2] = {"beta2", NULL, NULL},
    [VARIABLE_EPS] = {"eps", NULL, NULL},
};

bool variable_find(const char *token, size_t length, enum variable *variable)
{
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        if (strlen(variables[i].token) == length && !strncmp(token, variables[i].token, length)) {
            *variable = (enum variable)i;
            return true;
        }
    }
    return false;
}

struct numeral variable_name(enum variable variable, size_t j, size_t features)
{
    struct numeral name;
    const char *stem = j == features ? variables[variable].for_b : variables[variable].for_a;
    if (!stem || variable > VARIABLE_X || j == features || features == 1)
        snprintf(name.text, sizeof name.text, "%s", stem ? stem : variables[variable].token);
    else if (j == EVERY_FEATURE)
        snprintf(name.text, sizeof name.text, "%s[j]", stem);
    else
        snprintf(name.text, sizeof name.text, "%s[%u]", stem, (unsigned)j + 1);
    return name;
}

enum role variable_role(enum variable variable, size_t j, size_t features)
{
    if (variable <= VARIABLE_REAL)
        return j == features ? ROLE_B : ROLE_A;
    return variable == VARIABLE_X || variable == VARIABLE_Y ? ROLE_ROW : ROLE_PLAIN;
}

static double real_weight(size_t j, const struct machine *machine, const struct problem *problem)
{
    double real[MAX_PARAMETERS];
    problem_unscale(problem, machine->weights, real);
    return real[j];
}

double variable_value(enum variable variable, size_t j, const struct machine *machine,
                      const struct program *program)
{
    const struct problem *problem = program->problem;
    const struct scratch *scratch = &machine->scratch;
    switch (variable) {
    case VARIABLE_WEIGHT:
        return machine->weights[j];
    case VARIABLE_GRADIENT:
        return scratch->gradient[j];
    case VARIABLE_SUM:
        return sum_total(&machine->sums.gradients[j]);
    case VARIABLE_VELOCITY:
        return machine->memory[j].velocity;
    case VARIABLE_SQUARES:
        return machine->memory[j].squares;
    case VARIABLE_UNBIASED_VELOCITY:
        return optimizer_unbiased_velocity(&machine->optimizer, &machine->memory[j]);
    case VARIABLE_UNBIASED_ROOT:
        return optimizer_unbiased_root(&machine->optimizer, &machine->memory[j]);
    case VARIABLE_REAL:
        return real_weight(j, machine, problem);
    case VARIABLE_X:
        return problem_value(problem, scratch->row, j < problem->features ? j : 0);
    case VARIABLE_OFFSET:
        return problem->scalings[j].offset;
    case VARIABLE_SPAN:
        return problem->scalings[j].span;
    case VARIABLE_Y:
        return problem_value(problem, scratch->row, problem->features);
    case VARIABLE_P:
        return scratch->p;
    case VARIABLE_E:
        return scratch->e;
    case VARIABLE_LOSS:
        return recipe_loss_factor(&program->listing.recipe) * scratch->e * scratch->e;
    case VARIABLE_N:
        return (double)machine->slice.size;
    case VARIABLE_T:
        return (double)machine->at.update;
    case VARIABLE_EPOCH:
        return (double)machine->slice.epoch + 1;
    case VARIABLE_RATE:
        return machine->rate;
    case VARIABLE_BETA:
        return machine->optimizer.beta;
    case VARIABLE_BETA2:
        return machine->optimizer.beta2;
    case VARIABLE_EPS:
    case VARIABLE_COUNT:
        break;
    }
    return OPTIMIZER_EPS;
}

bool variable_is_set(enum variable variable, size_t j, const struct machine *machine,
                     const struct program *program)
{
    const struct recipe *recipe = &program->listing.recipe;
    switch (variable) {
    case VARIABLE_GRADIENT:
        return machine_has_run(machine, program, OP_GRADIENT, j) ||
               machine_has_run(machine, program, OP_COMBINE, j);
    case VARIABLE_SUM:
        return machine_has_run(machine, program, OP_CLEAR, j) ||
               recipe->mistake == MISTAKE_NO_RESET;
    case VARIABLE_VELOCITY:
        return optimizer_has_velocity(recipe->optimizer);
    case VARIABLE_SQUARES:
        return optimizer_has_squares(recipe->optimizer);
    case VARIABLE_UNBIASED_VELOCITY:
        return machine_has_run(machine, program, OP_UNBIAS_VELOCITY, j);
    case VARIABLE_UNBIASED_ROOT:
        return machine_has_run(machine, program, OP_UNBIAS_SQUARES, j);
    case VARIABLE_REAL:
        return recipe->model == MODEL_LINE;
    case VARIABLE_P:
        return machine_has_run(machine, program, OP_PREDICT, j);
    case VARIABLE_E:
    case VARIABLE_LOSS:
        return machine_has_run(machine, program, OP_ERROR, j);
    default:
        return true;
    }
}

bool variable_is_constant(enum variable variable, const struct recipe *recipe)
{
    return variable == VARIABLE_RATE ? recipe->schedule == SCHEDULE_CONSTANT
                                     : variable >= VARIABLE_N;
}

struct split variable_split_velocity(size_t j, const struct machine *before,
                                     const struct machine *after)
{
    struct memory carried = before->memory[j];
    struct memory fresh = {0};
    optimizer_add_velocity(&after->optimizer, &carried, 0);
    optimizer_add_velocity(&after->optimizer, &fresh, after->scratch.gradient[j]);
    return (struct split){carried.velocity, fresh.velocity};
}

/* The direction is linear in the velocity and the gradient, so each part can be followed alone. */
struct split variable_split_step(size_t j, const struct machine *machine,
                                 const struct program *program)
{
    double gradient = machine->scratch.gradient[j];
    struct memory fresh = {0, machine->memory[j].squares};
    optimizer_add_velocity(&machine->optimizer, &fresh, gradient);
    struct memory carried = {machine->memory[j].velocity - fresh.velocity, fresh.squares};
    double rate = machine_signed_rate(machine, &program->listing);
    return (struct split){-rate * optimizer_direction(&machine->optimizer, &carried, 0),
                          -rate * optimizer_direction(&machine->optimizer, &fresh, gradient)};
}
