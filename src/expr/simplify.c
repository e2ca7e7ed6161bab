#include "expr/simplify.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_FACTORS = 64 };

/* One side of a fraction: a number times some factors. */
struct factors {
    double number;
    const struct expr *items[MOST_FACTORS];
    size_t count;
};

struct fraction {
    struct factors sides[2]; /* above and below the bar */
    bool negative;
};

/* Numbers are combined only if the result is short: 3*0.1 becomes 0.3, while 1/3 stays. */
static bool shorten(double *number)
{
    if (fabs(*number) < 1e15 && *number == floor(*number))
        return true;
    char digits[32];
    snprintf(digits, sizeof digits, "%.11e", *number);
    double rounded = strtod(digits, NULL);
    bool is_short = isnormal(rounded) && fabs(rounded - *number) <= 4e-16 * fabs(rounded);
    *number = is_short ? rounded : *number;
    return is_short;
}

/* A name goes before the factors that use it, as in x*cos(b*x). */
static void add_factor(struct factors *side, const struct expr *factor)
{
    size_t place = side->count++;
    for (; place > 0 && factor->kind == EXPR_VARIABLE &&
           expr_uses(side->items[place - 1], factor->variable);
         place--)
        side->items[place] = side->items[place - 1];
    side->items[place] = factor;
}

/* False if there are too many factors. */
static bool gather(struct fraction *fraction, const struct expr *expr, bool below)
{
    struct factors *side = &fraction->sides[below];
    if (expr->kind == EXPR_MULTIPLY || expr->kind == EXPR_DIVIDE)
        return gather(fraction, expr->left, below) &&
               gather(fraction, expr->right, below != (expr->kind == EXPR_DIVIDE));
    if (expr->kind == EXPR_NEGATE) {
        fraction->negative = !fraction->negative;
        return gather(fraction, expr->left, below);
    }
    double product = side->number * fabs(expr->number);
    if (expr->kind == EXPR_NUMBER && (side->number == 1 || shorten(&product))) {
        fraction->negative = fraction->negative != (expr->number < 0);
        side->number = product;
        return true;
    }
    if (side->count == MOST_FACTORS)
        return false;
    add_factor(side, expr);
    return true;
}

static const struct expr *write_side(struct arena *arena, const struct factors *side, bool negative)
{
    size_t next = 0;
    const struct expr *product = NULL;
    if (side->number != 1 || side->count == 0)
        product = expr_number(arena, negative ? -side->number : side->number);
    else if (negative)
        product = expr_operation(arena, EXPR_NEGATE, side->items[next++], NULL);
    else
        product = side->items[next++];
    while (next < side->count)
        product = expr_operation(arena, EXPR_MULTIPLY, product, side->items[next++]);
    return product;
}

static void remove_factor(struct factors *side, size_t place)
{
    for (side->count--; place < side->count; place++)
        side->items[place] = side->items[place + 1];
}

/* x/x is 1 wherever it has a value. */
static void cancel_factors(struct factors *above, struct factors *below)
{
    for (size_t i = below->count; i-- > 0;) {
        size_t k = 0;
        while (k < above->count && !expr_equal(above->items[k], below->items[i]))
            k++;
        if (k < above->count) {
            remove_factor(above, k);
            remove_factor(below, i);
        }
    }
}

/* For a product, a quotient or a negation. */
static const struct expr *simplify_fraction(struct arena *arena, const struct expr *expr)
{
    struct fraction fraction;
    struct factors *above = &fraction.sides[0];
    struct factors *below = &fraction.sides[1];
    above->number = below->number = 1;
    above->count = below->count = 0;
    fraction.negative = false;
    if (!gather(&fraction, expr, false))
        return expr;
    if (above->number == 0)
        return expr_number(arena, 0);
    cancel_factors(above, below);
    double smaller = fmin(above->number, below->number);
    if (smaller > 1 && fmod(fmax(above->number, below->number), smaller) == 0) {
        above->number /= smaller;
        below->number /= smaller;
    }
    const struct expr *top = write_side(arena, above, fraction.negative);
    if (below->number == 1 && below->count == 0)
        return top;
    return expr_operation(arena, EXPR_DIVIDE, top, write_side(arena, below, false));
}

static bool starts_with_minus(const struct expr *expr)
{
    while (expr->kind == EXPR_MULTIPLY || expr->kind == EXPR_DIVIDE)
        expr = expr->left;
    return expr->kind == EXPR_NEGATE || (expr->kind == EXPR_NUMBER && expr->number < 0);
}

static const struct expr *simplify_sum(struct arena *arena, enum expr_kind kind,
                                       const struct expr *left, const struct expr *right)
{
    double sum = operation_apply(kind, left->number, right->number);
    if (expr_is_number(right, 0))
        return left;
    if (left->kind == EXPR_NUMBER && right->kind == EXPR_NUMBER && shorten(&sum))
        return expr_number(arena, sum);
    if (expr_is_number(left, 0))
        return kind == EXPR_ADD ? right : simplify_operation(arena, EXPR_NEGATE, right, NULL);
    if (starts_with_minus(right)) {
        kind = kind == EXPR_ADD ? EXPR_SUBTRACT : EXPR_ADD;
        right = simplify_operation(arena, EXPR_NEGATE, right, NULL);
    }
    if (expr_equal(left, right))
        return simplify_operation(arena, EXPR_MULTIPLY,
                                  expr_number(arena, kind == EXPR_ADD ? 2 : 0), left);
    return expr_operation(arena, kind, left, right);
}

/* For an operation with one operand. */
static const struct expr *simplify_call(struct arena *arena, enum expr_kind kind,
                                        const struct expr *operand)
{
    if (kind == EXPR_SUM && expr_is_number(operand, 0))
        return operand;
    if (kind == EXPR_NEGATE && operand->kind == EXPR_NUMBER)
        return expr_number(arena, 0 - operand->number);
    const struct expr *expr = expr_operation(arena, kind, operand, NULL);
    return kind == EXPR_NEGATE ? simplify_fraction(arena, expr) : expr;
}

const struct expr *simplify_operation(struct arena *arena, enum expr_kind kind,
                                      const struct expr *left, const struct expr *right)
{
    if (!right)
        return simplify_call(arena, kind, left);
    if (kind == EXPR_ADD || kind == EXPR_SUBTRACT)
        return simplify_sum(arena, kind, left, right);
    if (kind == EXPR_POWER && expr_is_number(right, 1))
        return left;
    if (kind == EXPR_POWER && expr_is_number(right, 0))
        return expr_number(arena, 1);
    if (kind == EXPR_MULTIPLY && (expr_is_number(left, 0) || expr_is_number(right, 0)))
        return expr_number(arena, 0);
    const struct expr *expr = expr_operation(arena, kind, left, right);
    bool fraction = kind == EXPR_MULTIPLY || kind == EXPR_DIVIDE;
    return fraction ? simplify_fraction(arena, expr) : expr;
}

const struct expr *simplify_replace(struct arena *arena, const struct expr *expr,
                                    expr_replacer *replacer, void *context)
{
    const struct expr *replacement = replacer(context, expr);
    if (replacement || !expr->left)
        return replacement ? replacement : expr;
    const struct expr *left = simplify_replace(arena, expr->left, replacer, context);
    const struct expr *right =
        expr->right ? simplify_replace(arena, expr->right, replacer, context) : NULL;
    return simplify_operation(arena, expr->kind, left, right);
}
