#include "teach/calculator.h"

#include "base/array.h"
#include "support/test.h"

static const struct {
    const char *expression;
    double value;
} sums[] = {
    {"1 - 2 - 3", -4},
    {"8/4/2", 1},
    {"2 + 3*4", 14},
    {"-3^2", -9},
    {"(-3)^2/2", 4.5},
    {"2*0.5^floor(7/2)", 0.25},
    {"1e-8*2e8", 2},
    {"sqrt(9/(1 - 0.75))", 6},
    {"(1 + cos(pi*1/3))/2", 0.75},
    {"1/(1 + exp(-(0)))", 0.5},
    {"0.5 - 0.2*(-1)", 0.7},
    {"2*sin(pi/6)", 1},
};

TEST_EACH(the_calculator_follows_the_usual_precedence, LENGTH(sums))
{
    assert_close(calculator_evaluate(sums[_i].expression), sums[_i].value, 1e-15);
}

static const char *const nonsense[] = {"", "1 +", "(2", "2)", "a*2", "1 2"};

TEST_EACH(the_calculator_gives_no_number_for_nonsense, LENGTH(nonsense))
{
    ck_assert(isnan(calculator_evaluate(nonsense[_i])));
}
