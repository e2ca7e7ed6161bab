/* The rows of the table of mistakes. */
#include "program/mistake.h"

#include "base/language.h"
#include "program/mistake_rewrites.h"

#include <stdio.h>

/* Updating in turn repeats the whole pass for each parameter symbol. */
enum { MOST_TURNS = 4 };

static bool has_data(const struct listing *right)
{
    return recipe_has_data(&right->recipe);
}

static bool has_few_parameters(const struct listing *right)
{
    return right->symbols.parameter_symbols > 1 && right->symbols.parameter_symbols <= MOST_TURNS;
}

static bool has_two_parameters(const struct listing *right)
{
    return listing_parameters(right) == 2 && right->symbols.parameter_symbols == 2;
}

static bool averages(const struct listing *right)
{
    return listing_has(right, SYMBOL_SUM) && right->recipe.reduce == REDUCE_MEAN;
}

static bool sums(const struct listing *right)
{
    return listing_has(right, SYMBOL_SUM) && right->recipe.reduce == REDUCE_SUM;
}

/* Whether the first parameter's gradient is the loss's slope, such as e or 2*e, times x. */
static bool multiplies_by_x(const struct listing *right)
{
    int line = listing_first_line(right, listing_has(right, SYMBOL_SUM) ? LINE_ADD : LINE_GRADIENT);
    const struct expr *value = right->lines[line].written.items[0].value;
    return value->kind == EXPR_MULTIPLY && value->left->size <= 3 && !expr_uses(value->left, 1) &&
           value->right->kind == EXPR_VARIABLE &&
           symbols_of_variable(&right->symbols, value->right->variable)->role == SYMBOL_FEATURE;
}

static bool has_epochs(const struct listing *right)
{
    return right->recipe.epochs > 0;
}

static bool scales(const struct listing *right)
{
    return right->recipe.scale != SCALE_NONE;
}

static bool shuffles(const struct listing *right)
{
    return right->recipe.order != ORDER_FILE;
}

static bool has_short_batch(const struct listing *right)
{
    return right->rows_per_epoch % right->batch != 0;
}

static bool has_momentum(const struct listing *right)
{
    return right->recipe.optimizer->velocity && !right->recipe.optimizer->squares;
}

static bool has_rows_to_spare(const struct listing *right)
{
    return right->rows > 1;
}

static bool has_one_feature(const struct listing *right)
{
    return right->features == 1 && !recipe_classifies(&right->recipe);
}

static bool has_cross_entropy(const struct listing *right)
{
    return right->recipe.loss->by_score && listing_has(right, SYMBOL_SCORE);
}

static bool spares_bias(const struct listing *right)
{
    return right->recipe.l2 > 0 && right->symbols.items[right->symbols.parameter_symbols - 1].bias;
}

static bool averages_all_rows(const struct listing *right)
{
    return averages(right) && right->recipe.method == METHOD_BGD && right->rows > 1;
}

static bool takes_plain_steps(const struct listing *right)
{
    const struct optimizer *optimizer = right->recipe.optimizer;
    return averages_all_rows(right) && !optimizer->velocity && !optimizer->squares;
}

static bool changes_no_run(const struct listing *right)
{
    (void)right;
    return false;
}

static void update_for_each_row(struct recipe *recipe)
{
    recipe->method = METHOD_SGD;
    recipe->order = ORDER_FILE;
}

static void use_sum(struct recipe *recipe)
{
    recipe->reduce = REDUCE_SUM;
}

static void use_mean(struct recipe *recipe)
{
    recipe->reduce = REDUCE_MEAN;
}

/* SGD has sums to forget to zero only if it is written as batches of one row. */
static void write_with_sums(struct recipe *recipe)
{
    if (recipe->method == METHOD_SGD) {
        recipe->method = METHOD_MINIBATCH;
        recipe->batch = 1;
    }
}

static void leave_unscaled(struct recipe *recipe)
{
    recipe->scale = SCALE_NONE;
}

static void use_file_order(struct recipe *recipe)
{
    recipe->order = ORDER_FILE;
}

static void drop_short_batch(struct recipe *recipe)
{
    recipe->drops_short_batch = true;
}

static void skip_first_row(struct recipe *recipe)
{
    recipe->skips_first_row = true;
}

static void swap_x_and_y(struct recipe *recipe)
{
    recipe->swaps_x_and_y = true;
}

static void update_first_early(struct listing *listing)
{
    rewrite_in_turn(listing, false);
}

static void update_last_early(struct listing *listing)
{
    rewrite_in_turn(listing, true);
}

static void mark_combination(struct listing *listing)
{
    rewrite_mark(listing, KIND(LINE_COMBINE));
}

static void mark_scaling(struct listing *listing)
{
    rewrite_mark(listing, KIND(LINE_SCALE));
}

static void mark_order(struct listing *listing)
{
    rewrite_mark(listing, KIND(LINE_BATCH) | KIND(LINE_ROW));
}

static void double_gradient(struct listing *listing)
{
    rewrite_as(listing, ROW_GRADIENTS, "2*it");
}

static void halve_gradient(struct listing *listing)
{
    rewrite_as(listing, ROW_GRADIENTS, "0.5*it");
}

static const struct expr *repeat_division(struct template *template, struct assignment assignment,
                                          const void *how)
{
    (void)how;
    const struct expr *mean = assignment.value;
    return mean->kind == EXPR_DIVIDE
               ? expr_operation(&template->listing->arena, EXPR_DIVIDE, mean, mean->right)
               : mean;
}

static void divide_twice(struct listing *listing)
{
    rewrite_values(listing, KIND(LINE_COMBINE), repeat_division, NULL);
}

static const struct expr *add_for_subtract(struct template *template, struct assignment assignment,
                                           const void *how)
{
    (void)how;
    return expr_operation(&template->listing->arena, EXPR_ADD, assignment.value->left,
                          assignment.value->right);
}

static void add_the_step(struct listing *listing)
{
    rewrite_values(listing, KIND(LINE_UPDATE), add_for_subtract, NULL);
}

static void leave_out_x(struct listing *listing)
{
    rewrite_symbol(listing, ROW_GRADIENTS, SYMBOL_FEATURE, "1");
}

static void swap_result(struct listing *listing)
{
    listing->returns_swapped = true;
    rewrite_mark(listing, KIND(LINE_RETURN));
}

static void lose_an_epoch(struct listing *listing)
{
    listing->epochs--;
    rewrite_mark(listing, KIND(LINE_EPOCH));
}

static void damp_gradient(struct listing *listing)
{
    rewrite_symbol(listing, KIND(LINE_VELOCITY) | KIND(LINE_UPDATE), SYMBOL_GRADIENT,
                   "(1 - beta)*g");
}

static void square_the_error(struct listing *listing)
{
    rewrite_symbol(listing, ROW_GRADIENTS | KIND(LINE_BACKWARD), SYMBOL_ERROR, "e^2");
}

static void use_score_for_error(struct listing *listing)
{
    rewrite_symbol(listing, ROW_GRADIENTS | KIND(LINE_BACKWARD), SYMBOL_ERROR, "z - y");
}

static void differentiate_squared_loss(struct listing *listing)
{
    rewrite_symbol(listing, ROW_GRADIENTS | KIND(LINE_BACKWARD), SYMBOL_ERROR, "e*p*(1 - p)");
}

static void divide_each_step(struct listing *listing)
{
    char formula[sizeof "rate/" + sizeof(struct numeral)];
    snprintf(formula, sizeof formula, "rate/%zu", listing->rows);
    rewrite_symbol(listing, KIND(LINE_UPDATE), SYMBOL_RATE, formula);
}

/* An (m,1) array minus an (m,) one pairs each prediction with every y, so their mean acts as y. */
static void subtract_mean_y(struct listing *listing)
{
    rewrite_symbol(listing, KIND(LINE_LOSS), SYMBOL_TARGET,
                   number_exact(listing->recipe.y_mean).text);
}

/* Several mistakes are made in this order. */
const struct mistake_type mistake_types[] = {
    {"a-first", has_few_parameters, NULL, update_first_early,
     N_("a is updated too early, so db is computed from the new a."),
     .told = N_("You updated %s before you computed the gradient of %s. Compute every gradient "
                "first, and then update."),
     TOLD_FIRST_AND_LAST, .in_quiz = N_("Your %s is what you get with the new a."),
     .misplaces = true},
    {"b-first", has_few_parameters, NULL, update_last_early,
     N_("b is updated too early, so da is computed from the new b."),
     .told = N_("You updated %s before you computed the gradient of %s. Compute every gradient "
                "first, and then update."),
     TOLD_LAST_AND_FIRST, .in_quiz = N_("Your %s is what you get with the new b."),
     .misplaces = true},
    {"wrong-sign", NULL, NULL, add_the_step,
     N_("The step is added, so the loss rises instead of falling."),
     .told = N_("Your step has the wrong sign, so it goes uphill. Subtract rate times the "
                "gradient, with the error as p - y."),
     .in_quiz = N_("Your %s is what you get by adding the step."), .hopeless = true},
    {"missing-x", multiplies_by_x, NULL, leave_out_x,
     N_("The gradient of a lacks its factor x, so it is the same as b's."),
     .told = N_("You did not multiply the error by x in the gradient of %s."), TOLD_FIRST_AND_LAST,
     .in_quiz = N_("Your %s is what you get without the factor x."), .hopeless = true},
    {"sum", averages, use_sum, mark_combination,
     N_("The rows' gradients are summed, but never divided by their number."),
     .told = N_("You added the gradients but did not divide by %s."), TOLD_BATCH_SIZE,
     .in_quiz = N_("Your %s is what you get without dividing the sum.")},
    {"mean", sums, use_mean, mark_combination,
     N_("The rows' gradients are averaged, where the exercise sums them."),
     .told = N_("You divided the gradient by %s, but the exercise uses the sum."), TOLD_BATCH_SIZE,
     .in_quiz = N_("Your %s is what you get by dividing the sum.")},
    {"divided-twice", averages, NULL, divide_twice,
     N_("The sum is divided by the number of rows twice."),
     .told = N_("You divided the gradient by %s twice."), TOLD_BATCH_SIZE,
     .in_quiz = N_("Your %s is what you get by dividing twice.")},
    {"double-gradient", NULL, NULL, double_gradient,
     N_("The gradient is twice that of this loss: it has one factor 2 too many."),
     .told = N_("Your gradient is twice the derivative of this loss: it has a stray factor of 2."),
     .in_quiz = N_("Your %s is what you get with twice the gradient.")},
    {"half-gradient", NULL, NULL, halve_gradient,
     N_("The gradient is half that of this loss: the factor 2 is missing."),
     .told = N_("Your gradient is half the derivative of this loss: a factor of 2 is missing."),
     .in_quiz = N_("Your %s is what you get with half the gradient.")},
    {"damped-momentum", has_momentum, NULL, damp_gradient,
     N_("The gradient is multiplied by 1-beta, which shortens every step."),
     .told = N_("You multiplied the gradient by 1 - beta, but this exercise adds all of it to the "
                "velocity."),
     .in_quiz = N_("Your %s is what you get with the factor 1-beta.")},
    {"no-reset", has_data, write_with_sums, rewrite_clear_only_once,
     N_("The sums are zeroed only once, so old gradients pile up in them."),
     .told = N_("You did not set the gradients back to 0 before each update, so old ones pile up."),
     .in_quiz = N_("Your %s is what you get without zeroing the sums."), .hopeless = true,
     .misplaces = true},
    {"swapped", has_few_parameters, NULL, swap_result, N_("a and b change places in the result."),
     .told = N_("You printed %s and %s under each other's names."), TOLD_FIRST_AND_LAST,
     .in_quiz = N_("Your %s is what you get with a and b exchanged."), .seen_in = SEEN_IN_LABELS},
    {"off-by-one", has_epochs, NULL, lose_an_epoch, N_("The loop runs for one epoch too few."),
     .told = N_("Your loop runs for %s epochs, but the exercise asks for %s."), TOLD_EPOCHS,
     .seen_in = SEEN_IN_EPOCHS},
    {"unscaled", scales, leave_unscaled, mark_scaling,
     N_("The data is not scaled, though the exercise scales it."),
     .told = N_("You trained on the raw data, but the exercise scales it first."),
     .in_quiz = N_("Your %s is what you get with unscaled data.")},
    {"no-shuffle", shuffles, use_file_order, mark_order,
     N_("The rows are read in file order, and never shuffled."),
     .told = N_("You read the rows in file order, but the exercise shuffles them."),
     .in_quiz = N_("Your %s is what you get with the rows in file order.")},
    {"dropped-batch", has_short_batch, drop_short_batch, mark_order,
     N_("The short last batch of each epoch is dropped."),
     .told = N_("You skipped the last batch of each epoch, which has fewer than %s rows."),
     TOLD_BATCH_SIZE},
    {"frozen-b", has_few_parameters, NULL, rewrite_freeze_last,
     N_("b is never updated, so it keeps its starting value."),
     .told = N_("You never update %s, so it keeps its starting value."), TOLD_LAST_AND_FIRST,
     .hopeless = true},
    {"crossed", has_two_parameters, NULL, rewrite_cross_gradients,
     N_("Each parameter gets the other's gradient."),
     .told = N_("You updated %s with the gradient of %s, and the other way round."),
     TOLD_FIRST_AND_LAST, .hopeless = true},
    {"squared-error", has_data, NULL, square_the_error,
     N_("The gradient uses e^2 in place of e, so it loses the error's sign."),
     .told = N_("You used the squared error in the gradient. The derivative has the error itself."),
     .hopeless = true},
    {"broadcast", averages_all_rows, NULL, subtract_mean_y,
     N_("Each prediction is compared with every y, and so with their mean."),
     .told = N_("You subtracted arrays of the shapes (m,1) and (m,), which gives an m by m matrix "
                "of errors. Give the predictions and y the same shape."),
     .seen_in = SEEN_IN_PARAMETERS, .hopeless = true},
    {"update-in-loop", takes_plain_steps, update_for_each_row, divide_each_step,
     N_("The update is inside the loop over rows, so each row takes its own step."),
     .told = N_("You updated the parameters inside the loop over rows. Add up all %s gradients "
                "first, and then update once."),
     TOLD_BATCH_SIZE, .misplaces = true},
    {"lost-row", has_rows_to_spare, skip_first_row, mark_scaling,
     N_("The first row is taken for the header, and left out."),
     .told = N_("You lost the first row of the data, probably by reading it as a header.")},
    {"xy-swapped", has_one_feature, swap_x_and_y, mark_scaling,
     N_("The columns x and y are exchanged."),
     .told = N_("You exchanged the columns x and y, so you predict x from y.")},
    {"no-sigmoid", has_cross_entropy, NULL, use_score_for_error,
     N_("The error is z - y: the sigmoid is left out."),
     .told = N_("You left out the sigmoid, so your error is z - y and not p - y.")},
    {"squared-loss", has_cross_entropy, NULL, differentiate_squared_loss,
     N_("The gradient is that of the squared error, not of the cross-entropy."),
     .told = N_("Your gradient has an extra factor p*(1 - p). That belongs to the squared error; "
                "with the cross-entropy it cancels.")},
    {"penalised-b", spares_bias, NULL, rewrite_penalise_bias,
     N_("The penalty is applied to b too, though it should spare b."),
     .told = N_("You applied the L2 penalty to %s too. It belongs to the weights alone."),
     TOLD_LAST_AND_FIRST},
    {"wrong-loss", changes_no_run, NULL, NULL,
     N_("The printed loss is some multiple of the right one."),
     .told = N_("The loss that you print is a multiple of the right one. Check its factor 1/2, and "
                "that it is a mean and not a sum."),
     .seen_in = SEEN_IN_LOSS},
    {"missing-value", changes_no_run, NULL, NULL,
     N_("An empty cell is read as nan, which spreads to every parameter."),
     .told = N_("Line %s of the data has a missing value. Your program read it as nan, which "
                "spreads to every parameter. Leave that row out."),
     TOLD_SKIPPED_LINE, .seen_in = SEEN_IN_NAN},
    {0},
};
