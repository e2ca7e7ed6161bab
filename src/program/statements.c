#include "program/statements.h"

#include "base/language.h"

#include <float.h>
#include <string.h>

/* A power that has shrunk below this no longer shows in 1 - power, and would soon be slow. */
#define NEGLIGIBLE_POWER 1e-30

struct translator {
    struct arena *arena;
    const struct listing *listing;
    struct statements statements;
    int j;
    int probability, score; /* slots that now hold sigmoid(z) and z; or SYMBOL_NONE */
    int powers[2];          /* slots that hold beta^t and beta2^t; or SYMBOL_NONE */
};

static struct translator translator_for(struct arena *arena, const struct listing *listing)
{
    return (struct translator){arena, listing, .probability = SYMBOL_NONE, .score = SYMBOL_NONE,
                               .powers = {SYMBOL_NONE, SYMBOL_NONE}};
}

static int slot_of(const struct translator *translator, int variable)
{
    const struct symbol *symbol = symbols_of_variable(&translator->listing->symbols, variable);
    return variable < 0 ? symbol->slot + translator->j * symbol_width(symbol) : variable;
}

static const struct expr *write_out(void *context, const struct expr *node)
{
    struct translator *translator = context;
    struct arena *arena = translator->arena;
    if (node->kind == EXPR_VARIABLE)
        return node->variable < 0 ? expr_variable(arena, slot_of(translator, node->variable))
                                  : node;
    if (node->kind != EXPR_SUM)
        return node->left ? NULL : node;
    struct translator inner = *translator;
    const struct expr *sum = NULL;
    for (inner.j = 0; inner.j < (int)translator->listing->features; inner.j++) {
        const struct expr *term = expr_replace(arena, node->left, write_out, &inner);
        sum = sum ? expr_operation(arena, EXPR_ADD, sum, term) : term;
    }
    return sum;
}

static bool is_sum(const struct translator *translator, int slot)
{
    return symbol_width(symbols_of_variable(&translator->listing->symbols, slot)) == LANES;
}

static const struct expr *add_two_lanes(struct arena *arena, int slot)
{
    return expr_operation(arena, EXPR_ADD, expr_variable(arena, slot),
                          expr_variable(arena, slot + 1));
}

/* Which of beta^t and beta2^t a node is, or -1. */
static int power_of(const struct listing *listing, const struct expr *node)
{
    const struct symbols *symbols = &listing->symbols;
    for (int k = 0; k < 2 && node->kind == EXPR_POWER; k++)
        if (expr_is_variable(node->left,
                             symbols_slot(symbols, k ? SYMBOL_BETA2 : SYMBOL_BETA, 0)) &&
            expr_is_variable(node->right, symbols_slot(symbols, SYMBOL_UPDATE, 0)))
            return k;
    return -1;
}

/* Three things are worked out in a better way than they are written. A sum is kept in lanes.
   beta^t is kept as a running product. And log(p) and log(1 - p) after p = sigmoid(z) come from z,
   so that they stay finite where p rounds to 0 or 1. */
static const struct expr *choose_method(void *context, const struct expr *node)
{
    const struct translator *translator = context;
    struct arena *arena = translator->arena;
    if (node->kind == EXPR_VARIABLE && is_sum(translator, node->variable))
        return expr_operation(arena, EXPR_ADD, add_two_lanes(arena, node->variable),
                              add_two_lanes(arena, node->variable + 2));
    int power = power_of(translator->listing, node);
    if (power >= 0 && translator->powers[power] != SYMBOL_NONE)
        return expr_variable(arena, translator->powers[power]);
    if (node->kind != EXPR_LOG)
        return node->left ? NULL : node;
    bool complement = node->left->kind == EXPR_SUBTRACT && expr_is_number(node->left->left, 1);
    if (!expr_is_variable(complement ? node->left->right : node->left, translator->probability))
        return NULL;
    const struct expr *z = expr_variable(arena, translator->score);
    z = complement ? z : expr_operation(arena, EXPR_NEGATE, z, NULL);
    return expr_operation(arena, EXPR_NEGATE, expr_operation(arena, EXPR_SOFTPLUS, z, NULL), NULL);
}

static void add(struct translator *translator, struct statement statement)
{
    ARENA_APPEND(translator->arena, &translator->statements, statement);
}

/* Where the recipe lets parameters grow huge, a loss that overflows does not stop the run. */
static double bound_of(const struct listing *listing, int slot)
{
    double bound = listing->recipe.bound;
    return (size_t)slot < listing_parameters(listing) ? bound : bound > RECIPE_BOUND ? 0 : DBL_MAX;
}

static void translate_element(struct translator *translator, struct assignment assignment)
{
    struct arena *arena = translator->arena;
    int slot = slot_of(translator, assignment.target->variable);
    const struct expr *value = expr_replace(arena, assignment.value, write_out, translator);
    struct statement statement = {
        .slot = slot,
        .joined = assignment.joined || translator->j > 0,
        .accumulates = assignment.compound == EXPR_ADD && is_sum(translator, slot),
        .bound = bound_of(translator->listing, slot),
        .shown = assignment.compound
                     ? expr_operation(arena, assignment.compound, expr_variable(arena, slot), value)
                     : value,
    };
    statement.value = expr_replace(arena, statement.accumulates ? value : statement.shown,
                                   choose_method, translator);
    add(translator, statement);
    for (int lane = 1; lane < LANES && is_sum(translator, slot) && !statement.accumulates; lane++)
        add(translator, (struct statement){slot + lane, expr_number(arena, 0), .joined = true});

    const struct expr *score = expr_sigmoid_argument(statement.shown);
    if (slot == translator->probability || slot == translator->score)
        translator->probability = SYMBOL_NONE;
    if (score && score->kind == EXPR_VARIABLE && score->variable != slot && !statement.joined &&
        !is_sum(translator, score->variable)) {
        translator->probability = slot;
        translator->score = score->variable;
    }
}

static void translate(struct translator *translator, struct assignments assignments)
{
    for (size_t i = 0; i < assignments.count && !translator->arena->failed; i++) {
        int target = assignments.items[i].target->variable;
        int length = target < 0 ? translator->listing->symbols.items[~target].length : 1;
        for (translator->j = 0; translator->j < length; translator->j++)
            translate_element(translator, assignments.items[i]);
    }
}

struct statements statements_of_lines(struct arena *arena, const struct listing *listing, int first,
                                      int last, statements_version *version)
{
    struct translator translator = translator_for(arena, listing);
    for (int i = first; i <= last; i++)
        translate(&translator, version(&listing->lines[i]));
    return translator.statements;
}

static size_t slot_assigned(const struct statement *statement, size_t lane)
{
    return (size_t)statement->slot + (statement->accumulates ? lane : 0);
}

const struct statement *statements_run(struct statements statements, double *slots, size_t lane)
{
    double results[SYMBOLS_MOST_SLOTS];
    for (size_t i = 0, first = 0; i < statements.count; i++) {
        const struct statement *statement = &statements.items[i];
        double result = statement_evaluate(statement, slots);
        result = statement->accumulates ? slots[slot_assigned(statement, lane)] + result : result;
        if (statement->bound > 0 && !(fabs(result) <= statement->bound))
            return statement;
        results[i - first] = result;
        if (i + 1 < statements.count && statement[1].joined)
            continue;
        for (size_t k = first; k <= i; k++)
            slots[slot_assigned(&statements.items[k], lane)] = results[k - first];
        first = i + 1;
    }
    return NULL;
}

static bool assigns(const struct line *line, int slot)
{
    for (size_t i = 0; i < line->written.count; i++)
        if (expr_is_variable(line->written.items[i].target, slot))
            return true;
    return false;
}

/* The power grows at the start of each update's step, if its base never changes. */
static void keep_power(struct translator *translator, struct listing *listing, int k)
{
    struct arena *arena = translator->arena;
    int beta = symbols_slot(&listing->symbols, k ? SYMBOL_BETA2 : SYMBOL_BETA, 0);
    for (int i = listing->epoch_line; i < listing->count; i++)
        if (assigns(&listing->lines[i], beta))
            return;
    struct symbol symbol = {
        {"power of beta"}, .role = SYMBOL_HIDDEN, .length = 1, .owner = SYMBOL_NONE};
    int added = symbols_add(arena, &listing->symbols, symbol);
    int slot = translator->powers[k] = listing->symbols.items[added].slot;
    const struct expr *power = expr_variable(arena, slot);
    const struct expr *matters = expr_operation(
        arena, EXPR_STEP,
        expr_operation(arena, EXPR_SUBTRACT, power, expr_number(arena, NEGLIGIBLE_POWER)), NULL);
    power = expr_operation(arena, EXPR_MULTIPLY, power, expr_variable(arena, beta));
    add(translator,
        (struct statement){slot, .value = expr_operation(arena, EXPR_MULTIPLY, power, matters)});
    ARENA_APPEND(arena, &listing->lines[0].statements,
                 ((struct statement){slot, .value = expr_number(arena, 1)}));
}

/* Where the loss has a kink, the last bit of a parameter can decide the sign of a whole step. So
   the step is then rounded as PyTorch rounds it. */
static bool rounds_once(const struct listing *listing, const struct line *line,
                        const struct expr *value)
{
    return listing->recipe.loss->has_kink && line->kind == LINE_UPDATE && !line->edited &&
           value->kind == EXPR_SUBTRACT;
}

static void translate_lines(struct listing *listing)
{
    struct arena *arena = &listing->arena;
    struct translator translator = translator_for(arena, listing);
    int loss = symbols_slot(&listing->symbols, SYMBOL_LOSS, 0);
    int batch_loss = symbols_slot(&listing->symbols, SYMBOL_BATCH_LOSS, 0);
    int first_correction = listing_first_line(listing, LINE_CORRECT_VELOCITY);
    for (int i = 0; i < listing->count; i++) {
        struct line *line = &listing->lines[i];
        translator.statements = (struct statements){0};
        if (line->kind == LINE_EPOCH || line->kind == LINE_ROW)
            translator.probability = SYMBOL_NONE;
        for (int k = 0; k < 2 && i == first_correction; k++)
            keep_power(&translator, listing, k);
        translate(&translator, line->written);
        for (size_t k = 0; k < translator.statements.count; k++)
            translator.statements.items[k].rounds_once =
                rounds_once(listing, line, translator.statements.items[k].value);
        /* A mistaken listing may read its rows again; the batch loss is that of the first reading.
         */
        if (batch_loss != SYMBOL_NONE && i >= listing->row_line && line->kind <= LINE_ADD &&
            assigns(line, loss)) {
            add(&translator, (struct statement){batch_loss, expr_variable(arena, loss),
                                                .accumulates = line->level == LEVEL_ROW});
            batch_loss = SYMBOL_NONE;
        }
        line->statements = translator.statements;
    }
}

/* Copies the settings that have a symbol into their slots, or back. */
static void exchange_settings(struct listing *listing, bool back)
{
    struct recipe *recipe = &listing->recipe;
    double *settings[SYMBOL_ROLE_COUNT] = {
        [SYMBOL_PARAMETER] = recipe->init, [SYMBOL_RATE] = &recipe->rate,
        [SYMBOL_BETA] = &recipe->beta,     [SYMBOL_BETA2] = &recipe->beta2,
        [SYMBOL_EPS] = &recipe->eps,       [SYMBOL_L2] = &recipe->l2,
        [SYMBOL_DELTA] = &recipe->delta,
    };
    for (enum symbol_role role = 0; role < SYMBOL_ROLE_COUNT; role++) {
        if (!settings[role] || !listing_has(listing, role))
            continue;
        double *slots = &listing->constants[symbols_slot(&listing->symbols, role, 0)];
        memcpy(back ? settings[role] : slots, back ? slots : settings[role],
               (role == SYMBOL_PARAMETER ? listing_parameters(listing) : 1) * sizeof(double));
    }
}

/* A setting that an edit no longer assigns keeps its value. */
static bool run_start(struct listing *listing, struct error *error)
{
    exchange_settings(listing, false);
    for (int i = 0; i < listing->epoch_line; i++) {
        const struct statement *failed =
            statements_run(listing->lines[i].statements, listing->constants, 0);
        if (failed)
            return error_set(error, ERROR_USAGE,
                             _("--edit %d: %s must start as a number from -1e100 to 1e100"), i + 1,
                             symbols_variable_name(&listing->symbols, failed->slot).text);
    }
    exchange_settings(listing, true);
    return true;
}

/* What an update assigns is not carried, unless some line reads it before it is assigned again. */
static void find_carried(struct listing *listing)
{
    bool *carried = listing->carried;
    memset(carried, true, listing->symbols.slots);
    for (int i = listing->update_first; i <= listing->update_last; i++)
        for (size_t k = 0; k < listing->lines[i].statements.count; k++)
            carried[listing->lines[i].statements.items[k].slot] = false;
    listing_mark_inputs(listing, listing->epoch_line, listing->update_first - 1, carried);
    listing_mark_inputs(listing, listing->update_first, listing->update_last, carried);
    for (size_t i = 0; i < listing->symbols.count; i++) {
        const struct symbol *symbol = &listing->symbols.items[i];
        bool always = symbol->role == SYMBOL_PARAMETER || symbol->role == SYMBOL_RATE;
        if (always || symbol->role == SYMBOL_FEATURE || symbol->role == SYMBOL_TARGET ||
            symbol->role == SYMBOL_BATCH_LOSS)
            memset(carried + symbol->slot, always,
                   (size_t)symbol->length * (size_t)symbol_width(symbol));
    }
}

static bool is_too_long(const struct listing *listing)
{
    size_t longest = listing->symbols.slots;
    for (int i = 0; i < listing->count; i++)
        longest = listing->lines[i].statements.count > longest ? listing->lines[i].statements.count
                                                               : longest;
    return longest > SYMBOLS_MOST_SLOTS;
}

bool statements_compile(struct listing *listing, struct error *error)
{
    struct arena *arena = &listing->arena;
    symbols_need(arena, &listing->symbols, SYMBOL_BATCH_LOSS, 0);
    symbols_need(arena, &listing->symbols, SYMBOL_RATE, 0);
    translate_lines(listing);
    listing->constants = arena_allocate(arena, listing->symbols.slots * sizeof(double));
    listing->carried = arena_allocate(arena, listing->symbols.slots * sizeof(bool));
    if (arena->failed)
        return error_no_memory(error);
    if (is_too_long(listing))
        return error_set(error, ERROR_USAGE,
                         _("the formulas assign more than %d numbers; shorten them"),
                         SYMBOLS_MOST_SLOTS);
    find_carried(listing);
    return run_start(listing, error);
}
