#include "teach/lesson/lesson_names.h"

#include "base/array.h"
#include "study/comparison.h"
#include "study/convergence.h"

#include <string.h>

enum { MOST_ROWS_READ = 10000 };

enum quantity {
    GRADIENT, /* this and those up to REAL are followed by a parameter's name */
    SLOPE,
    BEST_REAL,
    BEST,
    REAL,
    LOSS,
    START_LOSS,
    BEST_LOSS,
    TEST_LOSS,
    LOWEST_TEST_LOSS,
    LOWEST_TEST_UPDATE,
    ACCURACY,
    TEST_ACCURACY,
    RMSE,
    R2,
    RATE_LIMIT,
    ROW,
    ROWS,
    ROWS_READ,
    UPDATES,
    EPOCHS,
    UPHILL,
    NEAR_UPDATES,
    NEAR_ROWS,
    CONVERGED_AT,
    DIVERGED,
    QUANTITY_COUNT,
};

/* Lessons that people have written use these names, so none may change its meaning. */
static const char *const names[QUANTITY_COUNT] = {
    [GRADIENT] = "gradient_",
    [SLOPE] = "slope_",
    [BEST_REAL] = "best_real_",
    [BEST] = "best_",
    [REAL] = "real_",
    [LOSS] = "loss",
    [START_LOSS] = "start_loss",
    [BEST_LOSS] = "best_loss",
    [TEST_LOSS] = "test_loss",
    [LOWEST_TEST_LOSS] = "lowest_test_loss",
    [LOWEST_TEST_UPDATE] = "lowest_test_update",
    [ACCURACY] = "accuracy",
    [TEST_ACCURACY] = "test_accuracy",
    [RMSE] = "rmse",
    [R2] = "r2",
    [RATE_LIMIT] = "rate_limit",
    [ROW] = "row",
    [ROWS] = "rows",
    [ROWS_READ] = "rows_read",
    [UPDATES] = "updates",
    [EPOCHS] = "epochs",
    [UPHILL] = "uphill",
    [NEAR_UPDATES] = "near_updates",
    [NEAR_ROWS] = "near_rows",
    [CONVERGED_AT] = "converged_at",
    [DIVERGED] = "diverged",
};

const char *lesson_number_name(size_t index)
{
    return index < LENGTH(names) ? names[index] : NULL;
}

static double only_if(bool known, double value)
{
    return known ? value : (double)NAN;
}

/* Each mention would read the whole of a large table, with no sign of progress. */
static bool is_quick(const struct run *run)
{
    return run->matrix->rows <= MOST_ROWS_READ || run->objective->squared != 0;
}

static struct quality quality_of(const struct run *run, struct selection rows)
{
    if (!is_quick(run) || !run_has_data(run) || rows.count == 0)
        return (struct quality){NAN, NAN, NAN};
    return objective_quality(run->objective, run_settled_weights(run), rows);
}

static double count_at(const struct run *run, enum clock clock, uint64_t update)
{
    return update == HISTORY_NEVER ? (double)NAN : (double)comparison_tick_of(run, clock, update);
}

/* NAN where it has none. */
static double value_of(enum quantity quantity, size_t j, const struct run *run)
{
    const struct tally *tally = &run_history(run)->tally;
    struct run_outcome outcome = run_outcome(run);
    double gradient[MAX_PARAMETERS];
    switch (quantity) {
    case GRADIENT:
    case SLOPE:
        if (!is_quick(run))
            return NAN;
        objective_gradient(run->objective, run_settled_weights(run), gradient);
        return gradient[j];
    case BEST:
        return run->optimum->weights[j];
    case REAL:
        return outcome.real[j];
    case BEST_REAL:
        return run->optimum->real[j];
    case LOSS:
        return outcome.loss;
    case START_LOSS:
        return outcome.start_loss;
    case BEST_LOSS:
        return outcome.best_loss;
    case TEST_LOSS:
        return tally->test_loss;
    case LOWEST_TEST_LOSS:
        return tally->lowest_test_loss;
    case LOWEST_TEST_UPDATE:
        return only_if(run->matrix->test_rows > 0, (double)tally->lowest_test_update);
    case ACCURACY:
        return quality_of(run, matrix_training_rows(run->matrix)).accuracy;
    case TEST_ACCURACY:
        return quality_of(run, matrix_test_rows(run->matrix)).accuracy;
    case RMSE:
        return quality_of(run, matrix_training_rows(run->matrix)).rmse;
    case R2:
        return quality_of(run, matrix_training_rows(run->matrix)).r2;
    case RATE_LIMIT:
        return outcome.rate_limit;
    case ROW:
        return only_if(machine_is_set(run_machine(run), run_program(run), SYMBOL_TARGET, 0),
                       (double)matrix_table_row(run->matrix, run_machine(run)->row) + 1);
    case ROWS:
        return (double)run->matrix->rows;
    case ROWS_READ:
        return (double)position_rows_read(run_listing(run), run_machine(run)->at);
    case UPDATES:
        return (double)outcome.updates;
    case EPOCHS:
        return (double)outcome.epochs;
    case UPHILL:
        return (double)tally->uphill;
    case NEAR_UPDATES:
        return count_at(run, CLOCK_UPDATES, convergence_near_since(run));
    case NEAR_ROWS:
        return count_at(run, CLOCK_ROWS, convergence_near_since(run));
    case CONVERGED_AT:
        return count_at(run, CLOCK_UPDATES, convergence_update(run));
    case DIVERGED:
    case QUANTITY_COUNT:
        break;
    }
    return outcome.diverged;
}

/* The slot that a name means, where a alone is a[1]; or SYMBOL_NONE. */
static int find_slot(const struct symbols *symbols, const char *name, int length)
{
    int variable = symbols_find(symbols, name, length);
    return variable == EXPR_NO_VARIABLE ? SYMBOL_NONE
           : variable < 0               ? symbols->items[~variable].slot
                                        : variable;
}

/* For a name such as best_a: which parameter follows the prefix; or SYMBOL_NONE. */
static int parameter_after(const char *prefix, const struct symbols *symbols, struct expr name)
{
    int skipped = (int)strlen(prefix);
    if (name.length <= skipped || strncmp(name.name, prefix, (size_t)skipped) != 0)
        return SYMBOL_NONE;
    int slot = find_slot(symbols, name.name + skipped, name.length - skipped);
    return slot < (int)symbols->parameters ? slot : SYMBOL_NONE;
}

/* In a built-in model va is always the velocity and sa the squares, though Adam's listing calls
   them ma and va. */
static int listing_slot(const struct run *run, struct expr name)
{
    const struct symbols *symbols = &run_listing(run)->symbols;
    int velocity = parameter_after("v", symbols, name);
    int squares = parameter_after("s", symbols, name);
    bool built_in = recipe_model(run_recipe(run))->name;
    if (built_in && velocity != SYMBOL_NONE)
        return symbols_slot(symbols, SYMBOL_VELOCITY, (size_t)velocity);
    if (built_in && squares != SYMBOL_NONE)
        return symbols_slot(symbols, SYMBOL_SQUARES, (size_t)squares);
    return find_slot(symbols, name.name, name.length);
}

/* The listing's names come first, but its loss is one row's. */
bool lesson_look_up(const struct run *run, struct expr name, double *value)
{
    int slot = expr_is_name(&name, names[LOSS]) ? SYMBOL_NONE : listing_slot(run, name);
    if (slot != SYMBOL_NONE) {
        *value = only_if(machine_slot_is_set(run_machine(run), run_program(run), slot),
                         machine_slot(run_machine(run), run_program(run), slot));
        return true;
    }
    for (enum quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        int j = quantity <= REAL
                    ? parameter_after(names[quantity], &run_listing(run)->symbols, name)
                : expr_is_name(&name, names[quantity]) ? 0
                                                       : SYMBOL_NONE;
        if (j != SYMBOL_NONE) {
            *value = value_of(quantity, (size_t)j, run);
            return true;
        }
    }
    return false;
}
