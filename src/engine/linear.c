#include "engine/linear.h"

#include "engine/compiled_step.h"

#include <string.h>

static const struct expr *row_gradient(const struct listing *listing, int line, size_t element)
{
    return listing->lines[line].statements.items[element].value;
}

/* Whether da = db*x, as it is written. */
static bool has_linear_gradient(const struct listing *listing, int first)
{
    size_t n = listing->features;
    int last = first + (int)listing->symbols.parameter_symbols - 1;
    for (size_t j = 0; j < n; j++) {
        const struct expr *value = last == first + 1 ? row_gradient(listing, first, j)
                                                     : row_gradient(listing, first + (int)j, 0);
        if (value->kind != EXPR_MULTIPLY ||
            !expr_equal(value->left, row_gradient(listing, last, 0)) ||
            !expr_is_variable(value->right, symbols_slot(&listing->symbols, SYMBOL_FEATURE, j)))
            return false;
    }
    return true;
}

/* Lines first to last. Within the bounds on x and the parameters, only the step can overflow. */
static void add_lines(struct arena *arena, struct statements *all, const struct linear *linear,
                      int first, int last)
{
    for (int i = first; i <= last; i++) {
        struct statements own = linear->listing->lines[i].statements;
        for (size_t k = 0; k < own.count; k++) {
            struct statement statement = own.items[k];
            statement.bound = linear->listing->lines[i].kind >= LINE_PENALTY ? statement.bound : 0;
            if (statement.slot != linear->batch_loss)
                ARENA_APPEND(arena, all, statement);
        }
    }
}

static void compile_slope(struct arena *arena, struct registers *registers, struct linear *linear,
                          int gradients, bool logs)
{
    const struct listing *listing = linear->listing;
    int score_line = listing->row_line + 1;
    int slope = linear->gradient + (int)linear->features;
    struct statements statements = {0};
    struct statement score = {listing->lines[score_line].statements.items[0].slot,
                              .value = expr_variable(arena, linear->y - 1)};
    struct statement result = {
        slope,
        .value = row_gradient(listing, gradients + (int)listing->symbols.parameter_symbols - 1, 0)};
    ARENA_APPEND(arena, &statements, score);
    add_lines(arena, &statements, linear, score_line + 1, gradients - 1);
    ARENA_APPEND(arena, &statements, result);
    bool wanted[SYMBOLS_MOST_SLOTS] = {0};
    wanted[slope] = true;
    wanted[linear->loss] = logs;
    linear->slope = tape_new(arena, registers, statements, wanted);
    if (linear->slope)
        tape_take_argument(linear->slope, linear->y - 1);
    if (linear->slope && listing_has(listing, SYMBOL_SUM)) {
        tape_add_columns(arena, linear->slope, linear->y - 1, 2);
        linear->gathered =
            arena_allocate(arena, TAPE_MOST_ROWS * (linear->features + 1) * sizeof(double));
    }
}

static void compile_step(struct arena *arena, struct registers *registers, struct linear *linear)
{
    const struct listing *listing = linear->listing;
    int first = listing->update_last;
    while (listing->lines[first - 1].kind >= LINE_PENALTY)
        first--;
    struct statements all = {0}, kept = {0};
    add_lines(arena, &all, linear, first, listing->update_last);
    linear->optimizer = compiled_step_optimizer(listing);
    bool wanted[SYMBOLS_MOST_SLOTS];
    memcpy(wanted, listing->carried, listing->symbols.slots);
    memset(wanted + linear->gradient, linear->optimizer != NULL, linear->features + 1);
    for (size_t k = 0; k < all.count; k++) {
        all.items[k].bound = linear->optimizer ? 0 : all.items[k].bound;
        if (!linear->optimizer || !compiled_step_covers(listing, &all.items[k]))
            ARENA_APPEND(arena, &kept, all.items[k]);
    }
    linear->step = kept.count > 0 ? tape_new(arena, registers, kept, wanted) : NULL;
    bool needs_slots = !linear->optimizer || listing->lines[first].kind == LINE_PENALTY;
    linear->stepping = needs_slots                       ? STEP_IN_SLOTS
                       : linear->optimizer == optimizers ? STEP_PLAIN
                       : linear->features == 1           ? STEP_BY_VALUE
                                                         : STEP_IN_SLOTS;
}

struct linear *linear_new(struct arena *arena, struct registers *registers,
                          const struct program *program, bool logs)
{
    const struct listing *listing = &program->listing;
    const struct symbols *symbols = &listing->symbols;
    const struct objective *objective = program->objective;
    int gradients =
        listing_first_line(listing, listing_has(listing, SYMBOL_SUM) ? LINE_ADD : LINE_GRADIENT);
    if (!HAS_AVX2 || listing->rewritten || !objective->weighs_features ||
        objective->forward.score != forward_y(&objective->forward) + 1 ||
        listing_first_line(listing, LINE_PREDICT) >
            listing->row_line + 2 - (objective->squared > 0) ||
        !has_linear_gradient(listing, gradients))
        return NULL;
    struct linear *linear = arena_allocate(arena, sizeof *linear);
    if (!linear)
        return NULL;
    *linear = (struct linear){
        .listing = listing,
        .blocks = program->matrix->blocks,
        .features = listing->features,
        /* Only with these factors is factor*(e*e) sure to round as the listing's formula does. */
        .squared = objective->squared == 0.5 || objective->squared == 1 ? objective->squared : 0,
        .y = symbols_slot(symbols, SYMBOL_TARGET, 0),
        .loss = symbols_slot(symbols, SYMBOL_LOSS, 0),
        .gradient = symbols_slot(symbols, SYMBOL_GRADIENT, 0),
        .sums = symbols_slot(symbols, SYMBOL_SUM, 0),
        .batch_loss = symbols_slot(symbols, SYMBOL_BATCH_LOSS, 0),
        .rate = symbols_slot(symbols, SYMBOL_RATE, 0),
        .padding = arena_allocate(arena, (listing->features + 1) * sizeof(lanes)),
    };
    if (linear->squared == 0)
        compile_slope(arena, registers, linear, gradients, logs);
    compile_step(arena, registers, linear);
    return arena->failed ? NULL : linear;
}

size_t linear_cost(const struct linear *linear)
{
    return linear->features + 1 + (linear->slope ? tape_cost(linear->slope) : 0);
}
