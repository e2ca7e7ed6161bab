#include "model/optimizer.h"

#include "base/array.h"
#include "base/language.h"

#include <math.h>
#include <stddef.h>

/* Each formula is compiled as it stands, and also quoted as the text that a listing parses. */
/* clang-format off */
#define PLAIN    w = w - rate*g
#define MOMENTUM v = beta*v + g; w = w - rate*v
#define NESTEROV v = beta*v + g; w = w - rate*(g + beta*v)
#define ADAGRAD  s = s + SQUARED(g); w = w - rate*(g/(SQRT(s) + eps))
#define RMSPROP  s = beta*s + (1 - beta)*SQUARED(g); w = w - rate*(g/(SQRT(s) + eps))
#define ADAM     v = beta*v + (1 - beta)*g; s = beta2*s + (1 - beta2)*SQUARED(g);  \
                 v_hat = v/(1 - TO_THE_T(beta)); s_hat = s/(1 - TO_THE_T(beta2));  \
                 w = w - rate*(v_hat/(SQRT(s_hat) + eps))
/* clang-format on */

/* Of parameters j and k, which are the same for an odd one at the end. */
ALWAYS_INLINE two_lanes load(const double *values, size_t j, size_t k)
{
    return (two_lanes){values[j], values[k]};
}

ALWAYS_INLINE void store(double *values, size_t j, size_t k, two_lanes both)
{
    values[j] = both[0];
    values[k] = both[1];
}

typedef two_lanes formula(two_lanes w, two_lanes g, two_lanes *v, two_lanes *s,
                          const struct optimizer_state *state);

ALWAYS_INLINE two_lanes step_two(formula *apply, two_lanes w, two_lanes g, size_t j, size_t k,
                                 const struct optimizer_state *state, two_lanes *size)
{
    two_lanes v = state->v ? load(state->v, j, k) : w, s = state->s ? load(state->s, j, k) : w;
    w = apply(w, g, &v, &s, state);
    if (state->v)
        store(state->v, j, k, v);
    if (state->s)
        store(state->s, j, k, s);
    *size += (two_lanes){fabs(w[0]), fabs(w[1])} + (two_lanes){fabs(g[0]), fabs(g[1])};
    return w;
}

ALWAYS_INLINE two_lanes step_all(formula *apply, two_lanes w, two_lanes g,
                                 struct optimizer_state *shared)
{
    const struct optimizer_state state = *shared;
    two_lanes size = {0};
    w = step_two(apply, w, g, 0, 1, &state, &size);
    for (size_t j = 2; j < state.count; j += 2) {
        size_t k = MIN(j + 1, state.count - 1);
        store(state.w, j, k,
              step_two(apply, load(state.w, j, k), load(state.g, j, k), j, k, &state, &size));
    }
    shared->size = size[0] + size[1];
    return w;
}

/* As C. No formula uses every name. */
#define SQUARED(u) ((u) * (u))
#define SQRT(u) ((two_lanes){sqrt((u)[0]), sqrt((u)[1])})
#define TO_THE_T(base) state->powers[PLACE_OF_##base]
enum { PLACE_OF_beta, PLACE_OF_beta2 };
#define COMPILE(name, lines)                                                                       \
    static inline two_lanes name##_formula(two_lanes w, two_lanes g, two_lanes *kept_v,            \
                                           two_lanes *kept_s, const struct optimizer_state *state) \
    {                                                                                              \
        __attribute__((unused)) double rate = state->rate, beta = state->beta,                     \
                                       beta2 = state->beta2, eps = state->eps;                     \
        __attribute__((unused)) two_lanes v = *kept_v, s = *kept_s, v_hat, s_hat;                  \
        lines;                                                                                     \
        *kept_v = v;                                                                               \
        *kept_s = s;                                                                               \
        return w;                                                                                  \
    }                                                                                              \
    WITH_AVX2 static two_lanes name(two_lanes w, double g0, double g1,                             \
                                    struct optimizer_state *state)                                 \
    {                                                                                              \
        return step_all(name##_formula, w, (two_lanes){g0, g1}, state);                            \
    }
COMPILE(plain, PLAIN)
COMPILE(momentum, MOMENTUM)
COMPILE(nesterov, NESTEROV)
COMPILE(adagrad, ADAGRAD)
COMPILE(rmsprop, RMSPROP)
COMPILE(adam, ADAM)

/* As text. */
#undef SQUARED
#undef SQRT
#undef TO_THE_T
#define SQUARED(u) u ^ 2 /* NOLINT(bugprone-macro-parentheses) */
#define SQRT(u) sqrt(u)
#define TO_THE_T(base) base ^ t /* NOLINT(bugprone-macro-parentheses) */
#define QUOTE(text) #text
#define TEXT(formula) QUOTE(formula)

static const char keeps_velocity[] =
    N_("beta is the share of the velocity that each update keeps.");
static const char sums_gradients[] =
    N_("%s is the velocity: a sum of every %s so far, in which older ones count less.");
static const char averages_squares[] =
    N_("%s is a moving average of %s^2: how large it has been lately.");

const struct optimizer optimizers[] = {
    {"plain", NULL, TEXT(PLAIN), plain, .betas = 0},
    {"momentum", N_("momentum"), TEXT(MOMENTUM), momentum, 1, .velocity = "v",
     .betas_meaning = keeps_velocity, .velocity_meaning = sums_gradients},
    {"nesterov", N_("Nesterov"), TEXT(NESTEROV), nesterov, 1, .velocity = "v",
     .betas_meaning = keeps_velocity, .velocity_meaning = sums_gradients},
    {"adagrad", N_("AdaGrad"), TEXT(ADAGRAD), adagrad, 0, .squares = "s",
     .squares_meaning = N_("%s adds up every %s^2 so far, so the effective rate never grows.")},
    {"rmsprop", N_("RMSProp"), TEXT(RMSPROP), rmsprop, 1, .squares = "s",
     .betas_meaning = N_("beta is the share of the moving average that each update keeps."),
     .squares_meaning = averages_squares},
    {"adam", N_("Adam"), TEXT(ADAM), adam, 2, .velocity = "m", .squares = "v",
     .betas_meaning = N_("beta and beta2 are the shares of m and v that each update keeps."),
     .velocity_meaning = N_("%s is a moving average of %s: its first moment."),
     .squares_meaning = N_("%s is a moving average of %s^2: its second moment.")},
    {0},
};
