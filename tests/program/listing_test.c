/* What the listings of typed models, plain functions and edits say, and what they refuse. */
#include "base/array.h"
#include "engine/lab.h"
#include "program/edit.h"
#include "support/test.h"
#include "teach/pseudocode.h"

#include <stdio.h>

static struct dataset *two_classes(size_t features)
{
    return features == 1 ? lab_table(4, 1, (double[]){1, 0, 2, 1, 3, 0, 4, 1})
                         : lab_table(4, 2, (double[]){0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0});
}

#define NETWORK                                                                                    \
    "model='h1 = tanh(w1*x1 + w2*x2 + b1); h2 = relu(w3*x1 + b2); p = sigmoid(v1*h1 + v2*h2 + "    \
    "b)' loss=log"

/* The derivatives are worked by hand. */
static const struct {
    size_t features;
    const char *words, *shown;
} lines[] = {
    {1, "minimize='(x-3)^2 + 4' init=5",
     " 1  x = 5;  rate = 0.2\n 2  for epoch in 1..200:\n 3    loss = (x-3)^2 + 4\n 4    dx = "
     "2*(x-3)\n 5    x = x - rate*dx\n 6  return x\n"},
    {1, "minimize='100*(y - x^2)^2 + (1 - x)^2'",
     "dx = -400*x*(y - x^2) - 2*(1-x)\n 5    dy = 200*(y - x^2)\n"},
    {1, "minimize='f(x) = x^4/4 - x^2/2'", "dx = x^3 - x\n"},
    {1, "minimize='x10 + x2*B*a'", "a, B, x2, x10 = 1, 1, 1, 1"},
    {1, "minimize='e^(-t^2)'", "loss = exp(-t^2)\n 4    dt = -2*loss*t"},
    {1, "minimize='sqrt(x) - ln(x)'", "dx = 1/(2*sqrt(x)) - 1/x\n"},
    {1, "minimize='x*log(x)'", "dx = log(x) + 1\n"},
    {1, "minimize='x*y*log(x*y)'", "dx = y*log(x*y) + y\n"},
    {1, "minimize='log(2*x*y)'", "dx = 1/x\n"},
    {1, "model='y = w*x'",
     "p = w*x[i]\n 7      e = p - y[i];  loss = e^2/2\n 8      dw = e*x[i]\n"},
    {1, "model='a*exp(-k*x) + c'",
     "da = e*exp(-k*x[i])\n 9      dk = -e*a*x[i]*exp(-k*x[i])\n10      dc = e\n"},
    {1, "model='a/(1 + k*x)' loss=mse", "dk = -2*e*a*x[i]/(1 + k*x[i])^2"},
    {1, "model='e*x + p' optimizer=momentum",
     "e_ = p_ - y[i];  loss = e_^2/2\n10      de = e_*x[i]"},
    {1, "model='a*x + da'", "da_ = e*x[i]\n 9      dda = e"},
    {1, "model='alpha + beta*x' optimizer=momentum", "v_beta = beta_*v_beta + dbeta"},
    {1, "model=logistic",
     "z = a*x[i] + b\n 7      p = sigmoid(z)\n 8      e = p - y[i];  loss = -y[i]*log(p) - "
     "(1-y[i])*log(1-p)\n 9      da = e*x[i]\n"},
    {1, "model=logistic loss=half", "dz = e*p*(1-p)\n10      da = dz*x[i]"},
    {1, "model=1/(e^(-w*x-b)+1) loss=log", "z = w*x[i] + b\n 7      p = sigmoid(z)"},
    {1, "model=c/(1+exp(-k*(x-x0)))", "c, k, x0 = 1, 1, 1"},
    {1, "model=vmax*x/(km+x)", "vmax, km = 1, 1"},
    {2, "model=1/(1+exp(-w1*x1-w2*x2-w3*x1^2-w4*x2^2-w5*x1*x2-w6*x1^3-b)) loss=log",
     "p = sigmoid(z)"},
    {1, "loss=mae", "loss = abs(e)\n 8      da = sign(e)*x[i]"},
    {1, "loss=huber delta=2", "c = clip(e, delta);  loss = c*(e - c/2)\n 8      da = c*x[i]"},
    {1, "l2=1/8 method=bgd", "da, db = sum_a/4, sum_b/4\n11    da += l2*a\n12    a = a - rate*da"},
    {1, "degree=2 test=0.25",
     " 2  hold out 1 of 4 rows (seed 1)\n 3  x = the powers of x, up to x^2\n"},
    {1, "init=theta0=-1,theta1=2", "a, b = 2, -1"},
    {1, "init=w=2", "a, b = 2, 0"},
    {2, "init=w2=3", "a[1], a[2], b = 0, 3, 0"},
    {2, NETWORK, "z = v1*h1 + v2*h2 + b\n 9      p = sigmoid(z)"},
    {2, NETWORK, "dh2 = e*v2\n12      dh1 = e*v1\n13      dw1 = dh1*(1 - h1^2)*x1[i]"},
    {2, NETWORK, "db2 = dh2*step(w3*x1[i] + b2)"},
    {1, "edit='8:da=2e*x; old=a'", " 8      da = 2*e*x[i];  old = a   <- edited"},
    {1, "edit=9:", " 9      (nothing)   <- edited"},
    {2, "edit='8: da = e*x'", "da[j] = e*x[i][j], all j"},
};

TEST_EACH(the_listing_is_what_a_teacher_would_write, LENGTH(lines))
{
    struct dataset *dataset = two_classes(lines[_i].features);
    struct run *run = lab_run(dataset, lines[_i].words);
    struct text text = {0};
    pseudocode_listing(run_program(run), &text);
    assert_contains(text_string(&text), lines[_i].shown);
    text_free(&text);
    run_free(run);
    dataset_free(dataset);
}

TEST(a_notation_changes_the_names_on_screen_and_not_the_keys)
{
    struct dataset *dataset = two_classes(2);
    struct settings settings = lab_settings("edit='9: db = 2*e'");
    settings.recipe.notation = NOTATION_THETA;
    struct run *run = lab_start(dataset, &settings);
    struct text text = {0};
    pseudocode_listing(run_program(run), &text);
    assert_contains(text_string(&text), "p = sum(theta[j]*x[i][j]) + theta0");
    assert_contains(text_string(&text), "dtheta0 = 2*e");
    ck_assert_str_eq(symbols_key(&run_listing(run)->symbols, SYMBOL_GRADIENT, 1).text, "da2");
    text_free(&text);
    run_free(run);
    dataset_free(dataset);
}

static const struct {
    size_t features;
    const char *words, *message;
} refusals[] = {
    {1, "model=ax+b", "--model: the formula uses no feature; call it x and write the *"},
    {1, "model=a*x^2+bx+c", "at column 7, \"bx\" looks like a product"},
    {2, "model=w1*x1+w2x2", "\"w2x2\" looks like a product"},
    {1, "minimize=x^2+3xy", "\"xy\" looks like a product"},
    {1, "minimize=uv+u^2+v^2", "\"uv\" looks like a product"},
    {2, "model=w0*x0+w1*x1", "x0 is not a feature"},
    {1, "model=w*x+b loss=log", "put the model inside sigmoid()"},
    {1, "edit='8: da = e*x[1]'", "there is nothing called \"x[1]\""},
    {1, "model=logistc", "there is no model called \"logistc\"; use line,"},
    {1, "model=2*x", "has no parameter"},
    {1, "model=a*x+y", "at column 5, y is what the model predicts"},
    {1, "model=rate*x", "the pseudocode needs the name \"rate\""},
    {1, "model=a*x2", "there is nothing called \"x2\""},
    {2, "model=a*x", "x stands for several features; write x1, x2"},
    {2, "model=sine", "takes one feature, not 2"},
    {1, "model='h = h*x; h'", "h is used before it is given a value"},
    {1, "model='h = a*x; h = 2; h'", "h already has a value"},
    {1, "model='a*x; b'", "each part but the last must name a value"},
    {1, "model=e*e^x", "e is both a parameter and the base"},
    {1, "model=a[1]*x", "cannot be a new name"},
    {1, "loss=log", "--loss log needs a probability"},
    {1, "minimize=x^2 method=sgd", "--method is about rows of data"},
    {1, "minimize=x^2 init=y=1", "--init names \"y\", but the parameters are x"},
    {2, "degree=10", "makes more than 63 features"},
    {1, "test=0.9", "leaves no row to train on"},
    {1, "edit='da = 1'", "does not start with a line's number"},
    {1, "edit='13: a = 1'", "has no line 13; use 1 to 12"},
    {1, "edit='3: a = 1'", "line 3 holds no assignment"},
    {1, "edit='8: da = e*z'", "--edit 8: at column 8, there is nothing called \"z\""},
    {1, "edit='8: e*x'", "must be an assignment"},
    {1, "edit='8: y = 1'", "the loops give y its value"},
    {1, "edit='10: da = x' method=bgd", "x has a value only inside the loop"},
    {2, "edit='9: db = x'", "stands for several"},
    {1, "edit='1: a = log(0)'", "a must start as a number"},
};

TEST_EACH(what_makes_no_sense_is_refused_with_the_reason, LENGTH(refusals))
{
    struct dataset *dataset = two_classes(refusals[_i].features);
    struct settings settings = lab_settings(refusals[_i].words);
    struct error error;
    ck_assert_ptr_null(run_new(dataset, &settings, TIMELINE_BARE, NULL, &error));
    ck_assert_int_eq(error.kind, ERROR_USAGE);
    assert_contains(error.message, refusals[_i].message);
    ck_assert_ptr_null(dataset->shared);
    dataset_free(dataset);
}

TEST(a_formula_may_have_64_parameters_and_no_more)
{
    struct dataset *dataset = two_classes(1);
    struct text words = {0};
    text_add(&words, "optimizer=adam epochs=2 model=x");
    for (int j = 1; j <= 64; j++)
        text_format(&words, "+sin(w%d*x)", j);
    ck_assert_uint_eq(lab_fit(dataset, text_string(&words)).updates, 8);
    text_add(&words, "+c");
    struct settings settings = lab_settings(text_string(&words));
    struct error error;
    ck_assert_ptr_null(run_new(dataset, &settings, TIMELINE_BARE, NULL, &error));
    assert_contains(error.message, "c is one parameter too many");
    text_free(&words);
    dataset_free(dataset);
}

/* Written out in full, the derivatives of these would grow with the square of the formula, or
   double with each of its parts. */
TEST_EACH(a_listing_grows_in_proportion_to_its_formula, 3)
{
    struct text words = {0};
    text_add(&words, _i == 2 ? "rate=1 minimize='h0=w" : "rate=1 minimize='w");
    for (int k = 1; words.length < 4000; k++) {
        if (_i == 2)
            text_format(&words, ";h%d=h%d*sin(h%d)", k, k - 1, k - 1);
        else
            text_add(&words, _i == 0 ? "*w" : "/sin(w+v)^w");
    }
    text_add(&words, "'");
    struct dataset *dataset = two_classes(1);
    struct run *run = lab_run(dataset, text_string(&words));
    struct text text = {0};
    pseudocode_listing(run_program(run), &text);
    ck_assert_uint_lt(text.length, 40 * words.length);
    text_free(&text);
    text_free(&words);
    run_free(run);
    dataset_free(dataset);
}

/* Each pair must give the same parameters. */
static const char *const equivalents[][2] = {
    {"edit='10: a = a + rate*da' edit='11: b += rate*db'", "mistake=wrong-sign"},
    {"edit='8: da = e'", "mistake=missing-x"},
    {"method=bgd edit=4:", "method=bgd mistake=no-reset"},
    {"method=bgd edit='10: da, db = sum_a, sum_b'", "method=bgd reduce=sum"},
    {"edit='1: a, b = 1, 2; rate = 0.05'", "init=1,2 rate=0.05"},
    {"edit='10: m = 0.9*m + da; a -= rate*m' edit='11: k = 0.9*k + db; b -= rate*k'",
     "optimizer=momentum"},
    {"edit='10: a, b = a - rate*da, b - rate*db' edit=11:", ""},
    {"edit='8: da = 0' edit='8: da = e*x'", ""},
    {"edit='7: e = p - y'", ""},
    {"mistake=missing-x edit='8: da = e*x[i]'", ""},
    {"method=bgd edit='11: a = a - da/(10*t)' edit='12: b = b - db/(10*epoch)'",
     "method=bgd schedule=inverse period=1"},
};

TEST_EACH(an_edit_runs_as_it_is_written, LENGTH(equivalents))
{
    struct dataset *houses = lab_open("houses");
    struct run_outcome outcomes[2];
    for (size_t k = 0; k < 2; k++) {
        char words[200];
        snprintf(words, sizeof words, "epochs=6 rate=0.1 %s", equivalents[_i][k]);
        outcomes[k] = lab_fit(houses, words);
    }
    assert_close(outcomes[0].scaled[0], outcomes[1].scaled[0], 1e-14);
    assert_close(outcomes[0].scaled[1], outcomes[1].scaled[1], 1e-14);
    assert_close(outcomes[0].loss, outcomes[1].loss, 1e-14);
    dataset_free(houses);
}

static const char *const releases[][3] = {
    {"edit='1: a, b = 1, 2; rate = 0.3'", "rate=0.05", "1: a, b = 1, 2"},
    {"edit='1: a, rate, b = 1, 0.3, 2'", "rate=0.05", "1: a, b = 1, 2"},
    {"edit='1: c = 4; a, rate = 1, 0.3'", "init=5", "1: c = 4;  rate = 0.3"},
    {"edit='1: rate = 0.3'", "rate=0.05", ""},
    {"edit='1: rate = rate/2'", "rate=0.05", "1: rate = rate/2"},
    {"rate=0.1 edit='1: rate = 0.3'", "epochs=3", "1: rate = 0.3"},
};

TEST_EACH(a_setting_that_is_changed_after_an_edit_takes_effect, LENGTH(releases))
{
    struct dataset *houses = lab_open("houses");
    struct run *run = lab_run(houses, releases[_i][0]);
    struct settings settings = run->settings;
    struct error error;
    ck_assert(settings_set_words(&settings, releases[_i][1], &error));
    struct run *changed = run_changed(run, &settings, NULL, &error);
    ck_assert_str_eq(changed->settings.recipe.edits, releases[_i][2]);
    run_free(changed);
    run_free(run);
    dataset_free(houses);
}

TEST(edits_follow_their_lines_to_another_method)
{
    struct dataset *houses = lab_open("houses");
    struct run *run = lab_run(houses, "edit='8: da = e' edit='11: b = 0'");
    struct settings settings = run->settings;
    struct error error;
    ck_assert(settings_set_words(&settings, "method=bgd", &error));
    struct run *changed = run_changed(run, &settings, NULL, &error);
    ck_assert_str_eq(changed->settings.recipe.edits, "12: b = 0");
    ck_assert_int_eq(changed->dropped_edits, 1);
    ck_assert(edit_set(&settings.recipe, 7, NULL) && edit_set(&settings.recipe, 0, "a = 1"));
    ck_assert_str_eq(settings.recipe.edits, "11: b = 0\n1: a = 1");
    run_free(changed);
    run_free(run);
    dataset_free(houses);
}
