#include "analysis/verdict.h"

static double least_tolerance(const struct objective *objective)
{
    return 1e-9 * objective->y_variance + objective_noise(objective, 0);
}

double verdict_tolerance(const struct objective *objective, double minimum, double start_loss)
{
    if (objective_has_data(objective))
        return fmax(VERDICT_SHARE * fabs(minimum), least_tolerance(objective));
    return fmax(1e-6 * fmin(fabs(start_loss - minimum), 1), objective_noise(objective, minimum));
}

bool verdict_is_relative(const struct objective *objective, double minimum)
{
    return objective_has_data(objective) && VERDICT_SHARE * minimum > least_tolerance(objective);
}

double verdict_runaway_loss(const struct listing *listing, const struct objective *objective,
                            double start_loss)
{
    const struct recipe *recipe = &listing->recipe;
    double rows = recipe->reduce == REDUCE_SUM && recipe->l2 != 0 ? (double)listing->batch : 1;
    return 100 * rows *
           fmax(fmax(fabs(start_loss), objective->y_variance), objective_noise(objective, 0));
}

struct loss_marks verdict_marks(const struct listing *listing, const struct objective *objective,
                                const struct optimum *optimum, double start_loss)
{
    double near = optimum->loss + verdict_tolerance(objective, optimum->loss, start_loss);
    return (struct loss_marks){start_loss, near,
                               verdict_runaway_loss(listing, objective, start_loss)};
}

bool verdict_limit_is_exact(const struct program *program, const struct optimum *optimum)
{
    const struct listing *listing = &program->listing;
    const struct recipe *recipe = &listing->recipe;
    return !isnan(optimum->steepest) && !recipe->optimizer->velocity &&
           !recipe->optimizer->squares && schedule_is_constant(recipe->schedule) &&
           recipe->order != ORDER_RANDOM && listing->batch == listing->rows && !listing->rewritten;
}

bool verdict_above_limit(const struct program *program, const struct optimum *optimum)
{
    const struct recipe *recipe = &program->listing.recipe;
    return recipe->rate > optimum_rate_limit(optimum, recipe->reduce);
}

/* Where one update of plain BGD leads. */
static void step_from(const struct program *program, const double *weights, double *next)
{
    const struct objective *objective = program->objective;
    const struct recipe *recipe = &program->listing.recipe;
    double rows = recipe->reduce == REDUCE_SUM ? (double)program->listing.rows : 1;
    double gradient[MAX_PARAMETERS], of_penalty[MAX_PARAMETERS] = {0};
    objective_gradient(objective, weights, gradient);
    objective_add_penalty_gradient(objective, weights, of_penalty);
    for (size_t j = 0; j < objective->parameters; j++)
        next[j] =
            weights[j] - recipe->rate * (rows * (gradient[j] - of_penalty[j]) + of_penalty[j]);
}

bool verdict_doomed(const struct program *program, const struct optimum *optimum,
                    const double *weights)
{
    if (!verdict_limit_is_exact(program, optimum) || !verdict_above_limit(program, optimum))
        return false;
    double next[MAX_PARAMETERS];
    step_from(program, weights, next);
    bool moves = false;
    for (size_t j = 0; j < program->objective->parameters; j++)
        moves |= next[j] != weights[j];
    return moves;
}

static bool is_climbing(const struct program *program, const double *weights, double loss)
{
    double next[MAX_PARAMETERS];
    step_from(program, weights, next);
    return objective_loss(program->objective, next) - loss >
           objective_noise(program->objective, loss);
}

bool verdict_diverged(const struct machine *machine, const struct program *program,
                      const struct optimum *optimum, const double *weights, double start_loss,
                      double loss)
{
    if (stop_is_fault(machine->stop))
        return machine->stop == STOP_OVERFLOW;
    return machine->updates >= VERDICT_LEAST_UPDATES &&
           (loss > verdict_runaway_loss(&program->listing, program->objective, start_loss) ||
            (verdict_doomed(program, optimum, weights) && is_climbing(program, weights, loss)));
}
