#include "descent/verdict.h"

double verdict_as_good_as(const struct problem *problem, double loss)
{
    return loss + fmax(0.01 * loss, 1e-9 * problem->y_variance + problem_loss_noise(problem, 0));
}

double verdict_near_loss(const struct problem *problem, const struct recipe *recipe)
{
    return verdict_as_good_as(problem, problem_best_loss(problem, recipe));
}

double verdict_runaway_loss(const struct problem *problem, double start_loss)
{
    return 100 * fmax(fmax(start_loss, problem->y_variance), problem_loss_noise(problem, 0));
}

/* These mistakes change the step itself, so the limit that the settings give is not theirs. */
static bool step_is_mistaken(const struct listing *listing)
{
    enum mistake mistake = listing->recipe.mistake;
    return listing->steps_only || mistake == MISTAKE_DOUBLE_GRADIENT ||
           mistake == MISTAKE_HALF_GRADIENT || mistake == MISTAKE_DIVIDED_TWICE ||
           mistake == MISTAKE_WRONG_SIGN;
}

bool verdict_limit_is_exact(const struct program *program)
{
    const struct listing *listing = &program->listing;
    const struct recipe *recipe = &listing->recipe;
    return recipe->model == MODEL_LINE && recipe->optimizer == OPTIMIZER_PLAIN &&
           recipe->schedule == SCHEDULE_CONSTANT && recipe->order != ORDER_RANDOM &&
           listing->batch == program->problem->rows && !step_is_mistaken(listing);
}

bool verdict_above_limit(const struct program *program)
{
    const struct recipe *recipe = &program->listing.recipe;
    return recipe->rate > problem_rate_limit(program->problem, recipe);
}

bool verdict_doomed(const struct program *program)
{
    return verdict_limit_is_exact(program) && verdict_above_limit(program);
}

bool verdict_diverged(const struct machine *machine, const struct program *program,
                      double start_loss, double loss)
{
    if (machine->stop == STOP_OVERFLOW)
        return true;
    return machine->updates >= VERDICT_LEAST_UPDATES &&
           (!(loss <= verdict_runaway_loss(program->problem, start_loss)) ||
            verdict_doomed(program));
}
