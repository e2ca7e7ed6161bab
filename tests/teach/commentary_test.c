#include "teach/commentary.h"

#include "base/array.h"
#include "support/test.h"
#include "teach/practice.h"
#include "teach/working.h"

#include <stdio.h>
#include <stdlib.h>

/* Worked by hand. On houses, SGD first reads row 8, which scales to (1, 1), and then row 3, which
   scales to (0.1, 0.07408). */
static const struct {
    const char *data, *words;
    uint64_t update, line;
    const char *said;
} lines[] = {
    {"houses", "", 1, 7, "The prediction is too low."},
    {"houses", "", 1, 8,
     "da is the partial derivative dloss/da, not the change in a.\n"
     "Chain rule: dloss/dp = e and dp/da = x[i].\n"},
    {"houses", "", 1, 9, "Together, (da, db) is the gradient."},
    {"houses", "", 4, 10, "Row 7 lies above the line, so da is negative and the slope a goes up."},
    {"houses", "", 5, 8, "x[i] is 0, so a has no effect on row 1's loss."},
    {"houses", "notation=theta", 1, 11, "dtheta0 is negative, so the intercept theta0 goes up."},
    {"houses", "batch=3", 3, 5, "Update 3 uses batch 3 of 3.\nThe last batch is short: n is 2."},
    {"houses", "rng=torch seed=7", 9, 4, "After torch.manual_seed(7), call 2 of torch.randperm"},
    /* RandomState(1).permutation(8) is 7 2 1 6 0 4 3 5, so the first training row is row 2. */
    {"houses", "test=0.25 order=file", 1, 6, "the prediction for row 2,"},
    {"houses", "loss=mae", 1, 8, "sign, the derivative of abs, is 1 above 0"},
    {"houses", "loss=huber", 1, 7, "clip(u, d) limits u"},
    {"houses", "l2=0.5", 2, 10, "the L2 penalty, which draws a to 0"},
    {"houses", "optimizer=momentum", 1, 14, "Of the step, about 0 is carried over and 0.2 is new."},
    {"houses", "optimizer=momentum", 2, 12, "About -0.9 is carried over and 0.0146 is new."},
    {"houses", "optimizer=momentum", 2, 14,
     "about 0.18 is carried over and -0.00292 is new.\nSo a goes up, though da is positive."},
    {"houses", "optimizer=nesterov", 1, 14, "about 0 is carried over and 0.38 is new."},
    {"houses", "optimizer=adam", 1, 12, "ma is a moving average of da: its first moment."},
    {"houses", "optimizer=adam", 1, 18, "bias correction makes up for starting va at 0."},
    {"houses", "schedule=step period=1", 17, 4, "The learning rate fell from 0.1 to 0.05."},
    {"houses", "model=product init=0,0", 1, 11, "only a saddle point"},
    {"houses", "model=sigmoid init=30,30", 1, 11, "on a plateau"},
    {"houses", "method=bgd rate=1 epochs=500", 500, 12, "This is the minimum of the loss."},
    {"houses", "rate=1e60", 2, 10, "would have taken a past 1e100"},
    {"houses", "edit=8:da=e", 2, 8,
     "This gives 0.1459, but the true derivative dloss/da is 0.01459.\n"
     "Before the edit, this line was da = e*x[i]."},
    {"houses", "edit=8:da=x[i]*e", 2, 8, "this equals the true derivative dloss/da"},
    {"houses", "edit=7:e=y[i]-p;loss=e^2/2", 1, 9,
     "gives 1, but the true derivative dloss/db is -1"},
    {"houses", "edit=10:a=a+rate*da", 1, 10, "a goes down by about 0.2."},
    {"houses", "notation=theta mistake=b-first", 1, 9, "theta0 is updated too early, so dtheta1"},
    {"exam", "model=logistic", 1, 7, "sigmoid(z) is 1/(1 + exp(-z))"},
    {"exam", "model=logistic", 1, 9, "Chain rule: dloss/dz = e and dz/da = x[i]."},
    {"houses", "model=h=tanh(u*x);v*h", 1, 9, "Backward pass: dh is the derivative dloss/dh."},
    {"houses", "minimize=(x-3)^2+4 init=5 rate=0.25", 1, 4, "the slope of the curve's tangent"},
    {"houses", "minimize=(x-3)^2+4 init=5 rate=0.25", 1, 5,
     "dx is positive, so x goes down.\nThe loss fell from 8 to 5."},
    {"houses", "minimize=log(x) rate=1.3", 2, 3, "log of -0.3 on line 3"},
};

TEST_EACH(the_commentary_says_what_the_numbers_mean, LENGTH(lines))
{
    struct run *run =
        practice_at(lines[_i].data, lines[_i].words, lines[_i].update, lines[_i].line);
    struct text said = {0};
    commentary_write(run, 4, 0, &said);
    assert_contains(text_string(&said), lines[_i].said);
    text_free(&said);
    practice_free(run);
}

TEST(in_a_bug_hunt_a_wrong_gradient_line_reads_like_a_right_one)
{
    struct run *run = practice_at("houses", "mistake=missing-x", 2, 8);
    struct text said = {0};
    commentary_write_unmarked(run, 4, 0, &said);
    timeline_step(run->timeline);
    commentary_write_unmarked(run, 4, 0, &said);
    ck_assert_str_eq(text_string(&said), "This line should compute the derivative dloss/da.\n"
                                         "This line should compute the derivative dloss/db.\n");
    text_free(&said);
    practice_free(run);
}

/* The slot of the name that ends at `end`. */
static int slot_before(const struct run *run, const char *said, const char *end)
{
    const char *start = end;
    while (start > said && !strchr(" \n", start[-1]))
        start--;
    int slot = symbols_find(&run_listing(run)->symbols, start, (int)(end - start));
    return slot < 0 ? SYMBOL_NONE : slot;
}

static void check_signs(const struct run *run, const char *said, const char *phrase, double sign)
{
    const struct machine *machine = run_machine(run);
    for (const char *at = said; (at = strstr(at, phrase)); at++) {
        int slot = slot_before(run, said, at);
        bool is_change = strstr(phrase, "goes");
        ck_assert_msg(slot != SYMBOL_NONE || !is_change, "%s", said);
        if (slot == SYMBOL_NONE)
            continue;
        double value = machine->slots[slot] - (is_change ? run->timeline->before.slots[slot] : 0);
        ck_assert_msg(value * sign > 0, "%s", said);
    }
}

/* Moves the parameter a little either way, and looks at the row's loss. */
static void check_effect(const struct run *run, const char *said, const char *phrase, double sign)
{
    const char *at = strstr(said, phrase);
    int slot = at ? slot_before(run, said, strstr(at + strlen(phrase), " rises.")) : SYMBOL_NONE;
    if (slot == SYMBOL_NONE || (size_t)slot >= run->objective->parameters)
        return;
    double losses[2];
    for (int side = 0; side < 2; side++) {
        double weights[MAX_PARAMETERS];
        memcpy(weights, run_machine(run)->was, sizeof weights);
        weights[slot] += side ? 1e-9 : -1e-9;
        losses[side] =
            objective_loss_of_rows(run->objective, weights, matrix_one_row(run_machine(run)->row));
    }
    ck_assert_msg(!((losses[1] - losses[0]) * sign < -1e-12 * fabs(losses[0])), "%s", said);
}

static void check_loss(const struct run *run, const char *said, const char *phrase, double sign)
{
    const char *at = strstr(said, phrase);
    if (!at)
        return;
    char *rest = NULL;
    double from = strtod(at + strlen(phrase), &rest);
    double to = strtod(rest + strlen(" to "), NULL);
    double before = objective_loss(run->objective, run_machine(run)->was);
    double after = objective_loss(run->objective, run_machine(run)->weights);
    ck_assert_msg((to - from) * sign > 0 && fabs(from - before) <= 1e-3 * fabs(before) &&
                      fabs(to - after) <= 1e-3 * fabs(after),
                  "%g to %g: %s", before, after, said);
}

static void check_line(const struct run *run, const char *said)
{
    ck_assert_uint_gt(strlen(said), 10);
    ck_assert_int_eq(said[strlen(said) - 1], '\n');
    const char *const never[] = {"nan",        "(null)",     "none", " overflow ",
                                 " overflow.", " overflow,", "\n\n"};
    for (size_t i = 0; i < LENGTH(never); i++)
        ck_assert_msg(!strstr(said, never[i]), "%s", said);
    check_signs(run, said, " goes up", 1);
    check_signs(run, said, " goes down", -1);
    check_signs(run, said, " is positive", 1);
    check_signs(run, said, " is negative", -1);
    check_effect(run, said, "loss rises as ", 1);
    check_effect(run, said, "loss falls as ", -1);
    check_loss(run, said, "loss rose from ", 1);
    check_loss(run, said, "loss fell from ", -1);
    double miss = run_value(run, SYMBOL_PREDICTION, 0) - run_value(run, SYMBOL_TARGET, 0);
    if (strstr(said, "is too low") || strstr(said, "above the line"))
        ck_assert_msg(miss < 0, "%s", said);
    if (strstr(said, "is too high") || strstr(said, "below the line"))
        ck_assert_msg(miss > 0, "%s", said);
    if (!run_listing(run)->rewritten)
        ck_assert_msg(!strstr(said, "but the true") && !strstr(said, "should compute"), "%s", said);
}

TEST_EACH(every_sentence_agrees_with_the_numbers, 400)
{
    struct chance chance = {.state = (uint64_t)_i + 1};
    struct run *run = practice_random(&chance);
    struct text said = {0};
    do {
        text_clear(&said);
        commentary_write(run, 4, (size_t)chance_integer(&chance, 0, 2), &said);
        check_line(run, text_string(&said));
    } while (timeline_step(run->timeline));
    text_free(&said);
    practice_free(run);
}

static const struct {
    const char *data, *words;
} ordinary[] = {
    {"houses", ""},
    {"houses", "method=bgd l2=0.1 schedule=cosine scale=zscore"},
    {"houses", "batch=3 optimizer=momentum test=0.25 init=random"},
    {"houses", "loss=mae schedule=plateau epsilon=1e-9"},
    {"houses", "optimizer=adam order=random"},
    {"houses", "minimize=(x-3)^2+4"},
    {"exam", "model=logistic"},
};

/* At 80x24 the panel has at least 4 rows of 39 columns. */
TEST_EACH(the_working_and_a_sentence_fit_the_smallest_usual_panel, LENGTH(ordinary))
{
    struct run *run = practice_start(ordinary[_i].data, ordinary[_i].words);
    while (run_machine(run)->updates < 3 && timeline_step(run->timeline)) {
        struct marked shown = {0};
        struct text said = {0};
        working_write(calculation_step(run), 4, 0, &shown);
        commentary_write(run, 4, 0, &said);
        text_add_bytes(&shown.text, said.data, strcspn(said.data, "\n"));
        int rows = 0;
        for (const char *rest = text_string(&shown.text); *rest; rows++)
            text_break(rest, 39, &rest);
        ck_assert_msg(rows <= 4, "%s", text_string(&shown.text));
        text_free(&shown.text);
        text_free(&said);
    }
    practice_free(run);
}
