#include "program/forward.h"

#include "base/array.h"
#include "expr/parse.h"
#include "program/statements.h"

#include <limits.h>
#include <string.h>

struct tracer {
    struct arena *arena;
    struct forward *forward;
    const struct expr **values; /* what each slot holds; null if it depends on earlier updates */
    bool lost;                  /* the expression being traced uses such a slot */
};

static const struct expr *define(void *context, const struct expr *value)
{
    struct tracer *tracer = context;
    struct definition definition = {(int)forward_variables(tracer->forward), value, NULL};
    ARENA_APPEND(tracer->arena, &tracer->forward->definitions, definition);
    return expr_variable(tracer->arena, definition.variable);
}

static const struct expr *look_up(void *context, const struct expr *node)
{
    struct tracer *tracer = context;
    if (node->kind != EXPR_VARIABLE)
        return NULL;
    tracer->lost |= !tracer->values[node->variable];
    return tracer->values[node->variable];
}

static void start_values(struct tracer *tracer, const struct listing *listing)
{
    const struct symbols *symbols = &listing->symbols;
    for (size_t slot = 0; slot < symbols->slots; slot++) {
        enum symbol_role role = symbols_of_variable(symbols, (int)slot)->role;
        bool constant = role < SYMBOL_BATCH_SIZE || role == SYMBOL_INTERMEDIATE;
        tracer->values[slot] =
            constant ? expr_number(tracer->arena, listing->constants[slot]) : NULL;
    }
    for (int i = listing->epoch_line; i < listing->count; i++)
        for (size_t k = 0; k < listing->lines[i].statements.count; k++)
            tracer->values[listing->lines[i].statements.items[k].slot] = NULL;
    tracer->values[symbols_slot(symbols, SYMBOL_LOSS, 0)] = NULL;
    for (size_t j = 0; j < symbols->parameters; j++)
        tracer->values[j] = expr_variable(tracer->arena, (int)j);
    for (size_t j = 0; j <= listing->features && listing_has(listing, SYMBOL_FEATURE); j++)
        tracer->values[symbols_slot(symbols, SYMBOL_FEATURE, j)] =
            expr_variable(tracer->arena, (int)(symbols->parameters + j));
}

static int variable_with_role(const struct tracer *tracer, const struct listing *listing,
                              enum symbol_role role, int otherwise)
{
    int slot = symbols_slot(&listing->symbols, role, 0);
    const struct expr *value = slot == SYMBOL_NONE ? NULL : tracer->values[slot];
    return value && value->kind == EXPR_VARIABLE ? value->variable : otherwise;
}

/* False if these lines do not give the prediction and the loss from the parameters and the row. */
static bool trace(struct tracer *tracer, const struct listing *listing, statements_version *version)
{
    struct forward *forward = tracer->forward;
    int last = listing_first_line(listing, LINE_LOSS);
    struct statements statements =
        statements_of_lines(tracer->arena, listing, listing->row_line, last, version);
    const struct expr **results =
        arena_allocate(tracer->arena, statements.count * sizeof(const struct expr *));
    forward->definitions = (struct definitions){0};
    start_values(tracer, listing);
    for (size_t i = 0, settled = 0; results && i < statements.count; i++) {
        tracer->lost = statements.items[i].accumulates;
        const struct expr *value =
            expr_replace(tracer->arena, statements.items[i].value, look_up, tracer);
        if (!tracer->lost)
            results[i] = define(tracer, derivative_shorten(tracer->arena, value, define, tracer));
        if (i + 1 == statements.count || !statements.items[i + 1].joined)
            for (; settled <= i; settled++)
                tracer->values[statements.items[settled].slot] = results[settled];
    }
    bool has_data = listing_has(listing, SYMBOL_PREDICTION);
    forward->loss = variable_with_role(tracer, listing, SYMBOL_LOSS, SYMBOL_NONE);
    forward->prediction = variable_with_role(tracer, listing, SYMBOL_PREDICTION,
                                             has_data ? SYMBOL_NONE : forward->loss);
    forward->score = forward->prediction;
    if (forward->loss == SYMBOL_NONE || forward->prediction == SYMBOL_NONE ||
        tracer->arena->failed || forward_variables(forward) > FORWARD_MOST_VARIABLES)
        return false;
    const struct expr *score = expr_sigmoid_argument(
        forward->definitions.items[forward->prediction - forward_y(forward) - 1].value);
    if (has_data && score && score->kind == EXPR_VARIABLE && score->variable > forward_y(forward))
        forward->score = score->variable;
    return true;
}

static struct assignments with_the_right_loss(const struct line *line)
{
    return line->kind == LINE_LOSS ? line->right : line_as_edited(line);
}

static struct assignments as_right(const struct line *line)
{
    return line->right;
}

static const struct expr *fill_penalty(void *context, const struct expr *node)
{
    const struct tracer *tracer = context;
    return expr_is_name(node, "w")    ? expr_variable(tracer->arena, 0)
           : expr_is_name(node, "l2") ? expr_number(tracer->arena, tracer->forward->l2)
                                      : NULL;
}

/* An edit may have removed the loss, or made it depend on earlier updates. The unedited lines then
   stand in, so that there is always a loss to chart. */
bool forward_of(struct forward *forward, struct arena *arena, const struct listing *listing)
{
    *forward =
        (struct forward){listing_parameters(listing), listing->features, .l2 = listing->recipe.l2};
    struct tracer tracer = {
        arena, forward,
        .values = arena_allocate(arena, listing->symbols.slots * sizeof(const struct expr *))};
    if (!tracer.values ||
        !(trace(&tracer, listing, line_as_edited) || trace(&tracer, listing, with_the_right_loss) ||
          trace(&tracer, listing, as_right)))
        return false;
    for (int i = listing->row_line; i <= listing_first_line(listing, LINE_LOSS); i++)
        forward->edited |= listing->lines[i].edited;
    for (size_t j = 0; j < forward->parameters; j++)
        forward->penalised[j] =
            forward->l2 != 0 && !symbols_of_variable(&listing->symbols, (int)j)->bias;
    struct error no_memory;
    const struct expr *penalty =
        forward->l2 != 0 ? parse_expression(arena, loss_penalty, &no_memory) : NULL;
    forward->penalty = penalty ? expr_replace(arena, penalty, fill_penalty, &tracer) : NULL;
    return !arena->failed;
}

bool forward_equal(const struct forward *one, const struct forward *other)
{
    bool equal = one->parameters == other->parameters && one->features == other->features &&
                 one->definitions.count == other->definitions.count && one->loss == other->loss &&
                 one->prediction == other->prediction && one->l2 == other->l2 &&
                 memcmp(one->penalised, other->penalised, sizeof one->penalised) == 0;
    for (size_t i = 0; equal && i < one->definitions.count; i++)
        equal = expr_equal(one->definitions.items[i].value, other->definitions.items[i].value);
    return equal;
}

static int degree_of(const struct expr *expr, const short *degrees)
{
    if (!expr->left)
        return expr->kind == EXPR_VARIABLE ? degrees[expr->variable] : 0;
    int left = degree_of(expr->left, degrees);
    int right = expr->right ? degree_of(expr->right, degrees) : 0;
    if (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT || expr->kind == EXPR_NEGATE)
        return MAX(left, right);
    if (expr->kind == EXPR_MULTIPLY || (expr->kind == EXPR_DIVIDE && right == 0))
        return MIN(left + right, FORWARD_NO_POLYNOMIAL);
    if (expr->kind == EXPR_POWER && expr_is_number(expr->right, 2))
        return MIN(2 * left, FORWARD_NO_POLYNOMIAL);
    return left + right > 0 ? FORWARD_NO_POLYNOMIAL : 0;
}

int forward_degree(const struct forward *forward, int variable)
{
    short degrees[FORWARD_MOST_VARIABLES] = {0};
    for (size_t j = 0; j < forward->parameters; j++)
        degrees[j] = 1;
    for (size_t i = 0; i < forward->definitions.count; i++)
        degrees[forward->definitions.items[i].variable] =
            (short)degree_of(forward->definitions.items[i].value, degrees);
    return degrees[variable];
}

static bool is_weighted_feature(const struct forward *forward, const struct expr *term, size_t j)
{
    return term->kind == EXPR_MULTIPLY && expr_is_variable(term->left, (int)j) &&
           expr_is_variable(term->right, (int)(forward->parameters + j));
}

bool forward_weighs_features(const struct forward *forward)
{
    size_t n = forward->features;
    const struct expr *sum =
        forward->definitions.items[forward->score - forward_y(forward) - 1].value;
    if (n == 0 || forward->parameters != n + 1 || sum->kind != EXPR_ADD ||
        !expr_is_variable(sum->right, (int)n))
        return false;
    for (sum = sum->left; n > 1; sum = sum->left)
        if (sum->kind != EXPR_ADD || !is_weighted_feature(forward, sum->right, --n))
            return false;
    return is_weighted_feature(forward, sum, 0);
}

void forward_evaluate(const struct forward *forward, double *values)
{
    for (size_t i = 0; i < forward->definitions.count; i++)
        values[forward->definitions.items[i].variable] =
            expr_evaluate(forward->definitions.items[i].value, values);
}

static bool has_node(const struct expr *expr, bool (*fits)(const struct expr *))
{
    return expr && (fits(expr) || has_node(expr->left, fits) || has_node(expr->right, fits));
}

/* In the definitions of the variables up to `last`. */
static bool uses_node(const struct forward *forward, int last, bool (*fits)(const struct expr *))
{
    for (size_t i = 0; i < forward->definitions.count; i++)
        if (forward->definitions.items[i].variable <= last &&
            has_node(forward->definitions.items[i].value, fits))
            return true;
    return false;
}

static bool is_kink(const struct expr *node)
{
    return node->kind == EXPR_ABS || node->kind == EXPR_RELU;
}

bool forward_has_kinks(const struct forward *forward)
{
    return uses_node(forward, INT_MAX, is_kink);
}

static bool limits_domain(const struct expr *node)
{
    if (node->kind == EXPR_DIVIDE)
        return node->right->kind != EXPR_NUMBER;
    if (node->kind == EXPR_POWER)
        return node->right->kind != EXPR_NUMBER ||
               node->right->number != floor(fabs(node->right->number));
    return node->kind == EXPR_LOG || node->kind == EXPR_SQRT;
}

bool forward_limits_domain(const struct forward *forward)
{
    return uses_node(forward, forward->prediction, limits_domain);
}
