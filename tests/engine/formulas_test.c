/* Properties of the machine, the tapes and the fast path, on random formulas and edits. */
#include "analysis/gradient_check.h"
#include "base/array.h"
#include "engine/lab.h"
#include "expr/formulas.h"
#include "support/calculator.h"
#include "support/test.h"
#include "teach/working.h"

#include <stdlib.h>

static void set(struct settings *settings, enum setting setting, struct text *value)
{
    struct error error;
    ck_assert_msg(settings_set(settings, setting, text_string(value), &error), "%s", error.message);
    text_free(value);
}

/* A model with an intermediate, or a plain function, from a random start. */
static struct settings random_model(struct chance *chance, const struct table *table, bool smooth)
{
    bool function = chance_one_in(chance, 4);
    struct settings settings =
        function ? lab_settings("epochs=9 rate=0.05") : lab_random_settings(chance, table);
    struct text formula = {0};
    text_add(&formula, "h = a + ");
    formulas_random(chance, "abx", 2, smooth, &formula);
    text_add(&formula, "; h*x + ");
    formulas_random(chance, "abchx", 4, smooth, &formula);
    set(&settings, function ? SETTING_MINIMIZE : SETTING_MODEL, &formula);
    settings.recipe.start.kind = START_RANDOM;
    settings.given[SETTING_INIT] = true;
    return settings;
}

TEST(derivatives_match_finite_differences)
{
    struct chance chance = {.state = 3};
    for (int trial = 0; trial < 1000; trial++) {
        struct dataset *dataset = lab_random_table(&chance, 5, 1);
        struct settings settings = random_model(&chance, dataset->table, true);
        struct recipe *recipe = &settings.recipe;
        recipe->mistakes = 0;
        recipe->method = METHOD_BGD;
        recipe->reduce = REDUCE_MEAN;
        recipe->epochs = 1;
        recipe->rate = 1e-9;
        struct run *run = lab_start(dataset, &settings);
        double *weights = run->settings.recipe.init;
        double gradient[MAX_PARAMETERS];
        objective_gradient(run->objective, weights, gradient);
        timeline_seek_update(run->timeline, 1, NULL);
        double size = 1 + fabs(run->start_loss);
        for (size_t j = 0; j < run->objective->parameters && size < 1e4; j++) {
            weights[j] += 1e-6;
            double above = objective_loss(run->objective, weights);
            weights[j] -= 2e-6;
            double difference = (above - objective_loss(run->objective, weights)) / 2e-6;
            weights[j] += 1e-6;
            ck_assert_msg(fabs(run_value(run, SYMBOL_GRADIENT, j) - difference) <
                              1e-5 * (size + fabs(difference)),
                          "%s%s", recipe->function, recipe->model);
            assert_close(gradient[j] / size, run_value(run, SYMBOL_GRADIENT, j) / size, 1e-10);
        }
        run_free(run);
        dataset_free(dataset);
    }
}

/* Replaces a line with an assignment that may read values from earlier rows and updates. */
static void add_random_edit(struct chance *chance, struct dataset *dataset,
                            struct settings *settings)
{
    static const char *const targets[] = {
        "k =", "k +=", "a =", "da =", "loss =", "rate = 0.01; k ="};
    struct run *run = lab_start(dataset, settings);
    const struct listing *listing = run_listing(run);
    int line = chance_integer(chance, listing->update_first, listing->update_last);
    struct text edit = {0};
    text_format(&edit, "%d: k = k/2; %s 0.1*da + ", line + 1, CHANCE_PICK(chance, targets));
    formulas_random(chance, "akt", 2, true, &edit);
    if (listing_can_edit(listing, line))
        set(settings, SETTING_EDIT, &edit);
    text_free(&edit);
    run_free(run);
}

TEST(stepped_bulk_and_replayed_runs_give_the_same_bits)
{
    struct chance chance = {.state = 4};
    int faults = 0;
    for (int trial = 0; trial < 800; trial++) {
        struct dataset *dataset =
            lab_random_table(&chance, (size_t)chance_integer(&chance, 1, trial % 20 ? 20 : 300), 1);
        struct settings settings = trial % 4 ? random_model(&chance, dataset->table, trial % 2)
                                             : lab_random_settings(&chance, dataset->table);
        if (trial % 4 < 2)
            add_random_edit(&chance, dataset, &settings);
        struct run *stepped = lab_start(dataset, &settings);
        struct run *bulk = lab_start(dataset, &settings);
        struct error error;
        struct run *bare = run_new(dataset, &settings, TIMELINE_BARE, NULL, &error);
        while (timeline_step(stepped->timeline))
            continue;
        timeline_seek_end(bulk->timeline, NULL);
        timeline_seek_end(bare->timeline, NULL);
        const struct recipe *recipe = &settings.recipe;
        ck_assert_msg(lab_fingerprint(bulk) == lab_fingerprint(stepped), "%d: %s%s %s", trial,
                      recipe->function, recipe->model, recipe->edits);
        ck_assert(run_machine(bare)->updates == run_machine(stepped)->updates &&
                  run_machine(bare)->stop == run_machine(stepped)->stop);
        ck_assert_mem_eq(run_machine(bare)->weights, run_machine(stepped)->weights,
                         stepped->objective->parameters * sizeof(double));
        timeline_seek_update(bulk->timeline, run_machine(bulk)->updates / 2, NULL);
        timeline_seek_end(bulk->timeline, NULL);
        ck_assert(lab_fingerprint(bulk) == lab_fingerprint(stepped));
        faults += run_machine(stepped)->stop == STOP_DOMAIN;
        run_free(stepped);
        run_free(bulk);
        run_free(bare);
        dataset_free(dataset);
    }
    ck_assert_int_gt(faults, 10);
}

static struct kernel_log *run_kernel(const struct run *run, bool tape_only, size_t count)
{
    struct kernel_log *log = calloc(1, sizeof *log);
    struct kernel *kernel = kernel_new(run_program(run), (struct kernel_options){true, tape_only});
    struct machine machine;
    memcpy(&machine, run_machine(run), machine_size(run_program(run)));
    ck_assert(log && kernel_run_updates(kernel, &machine, count, log));
    kernel_free(kernel);
    return log;
}

TEST(the_fast_path_gives_the_bits_of_the_tape)
{
    struct chance chance = {.state = 5};
    for (int trial = 0; trial < 600; trial++) {
        size_t features = (size_t)chance_integer(&chance, 1, 10);
        struct dataset *dataset =
            lab_random_table(&chance, (size_t)chance_integer(&chance, 2, 300), features);
        struct settings settings = lab_random_settings(&chance, dataset->table);
        struct error error;
        bool classes = trial % 3 == 0;
        for (size_t i = 0; classes && i < dataset->table->rows; i++)
            dataset->table->columns[features].values[i] = (double)(i % 2);
        settings_set_words(&settings, "epochs=2 rate=0.001 mistake=none", &error);
        settings_set_words(&settings,
                           !classes    ? "model=line"
                           : trial % 2 ? "model=logistic loss=log"
                                       : "model=logistic",
                           &error);
        struct run *run = lab_start(dataset, &settings);
        while (machine_next(run_machine(run), run_program(run)).line !=
               run_listing(run)->update_first)
            timeline_step(run->timeline);
        size_t count = MIN(run_listing(run)->updates_per_epoch, KERNEL_MOST_UPDATES);
        struct kernel_log *native = run_kernel(run, false, count);
        struct kernel_log *tape = run_kernel(run, true, count);
        ck_assert_mem_eq(native, tape, sizeof *tape);
        free(native);
        free(tape);
        run_free(run);
        dataset_free(dataset);
    }
}

TEST(an_optimizers_memory_overflows_in_bulk_where_it_does_when_stepped)
{
    struct dataset *houses = lab_open("houses");
    /* The first gradient is about 1e200, so its square is too large for a double. */
    struct run_outcome outcome =
        lab_fit(houses, "model=a^2*x+b optimizer=rmsprop rate=0.1 init=1e66,0");
    ck_assert_int_eq(outcome.stop, STOP_OVERFLOW);
    ck_assert_uint_eq(outcome.updates, 0);
    dataset_free(houses);
}

TEST(editing_adams_betas_is_the_same_as_setting_them)
{
    struct dataset *houses = lab_open("houses");
    struct run_outcome set = lab_fit(houses, "optimizer=adam epochs=3 beta=0.8 beta2=0.99");
    struct run_outcome edited =
        lab_fit(houses, "optimizer=adam epochs=3 edit='3: beta, beta2, eps = 0.8, 0.99, 1e-8'");
    ck_assert_mem_eq(edited.scaled, set.scaled, 2 * sizeof(double));
    dataset_free(houses);
}

TEST(the_working_of_a_random_formula_holds_on_a_calculator)
{
    struct chance chance = {.state = 6};
    int checked = 0;
    for (int trial = 0; trial < 150; trial++) {
        struct dataset *dataset = lab_random_table(&chance, 3, 1);
        struct settings settings = random_model(&chance, dataset->table, true);
        settings.recipe.rate = 0.01;
        settings.recipe.epochs = 1;
        struct run *run = lab_start(dataset, &settings);
        while (timeline_step(run->timeline) && !timeline_finished(run->timeline)) {
            for (size_t k = 0; k < calculation_count(run_program(run), run_machine(run)->at.line);
                 k++) {
                struct calculation calculation = calculation_make(calculation_step(run), k);
                struct marked shown = {0};
                if (working_question(&calculation, 4, &shown) == REACHED &&
                    calculation.formula->left) {
                    shown.text.data[shown.text.length - strlen(" = ")] = '\0';
                    double by_hand = calculator_evaluate(strstr(shown.text.data, " = ") + 3);
                    ck_assert_msg(fabs(by_hand - calculation.result) <= 1e-3 * fabs(by_hand),
                                  "%s is %g", shown.text.data, calculation.result);
                    checked++;
                }
                text_free(&shown.text);
                calculation_free(&calculation);
            }
        }
        run_free(run);
        dataset_free(dataset);
    }
    ck_assert_int_gt(checked, 2000);
}

/* From x = 1 at rate 0.26, the step is 0.26*(6 - 1), which ends at -0.3. The derivative has a value
   there, and the function has none. */
TEST(a_run_that_leaves_the_domain_stops_and_knows_where)
{
    struct dataset *houses = lab_open("houses");
    struct run *run = lab_run(houses, "minimize='6x - log(x)' rate=0.26");
    timeline_seek_end(run->timeline, NULL);
    const struct machine *machine = run_machine(run);
    ck_assert(machine->stop == STOP_DOMAIN && machine->updates == 1 && machine->at.line == 2);
    ck_assert_int_eq(machine->fault.kind, EXPR_LOG);
    assert_close(machine->fault.left, -0.3, 1e-15);
    run_free(run);
    dataset_free(houses);
}

/* At a = b = 1 only the row (2, 1) has an error, of 1. */
TEST(a_power_of_0_has_a_derivative_by_its_exponent)
{
    struct dataset *dataset = lab_table(2, 1, (double[]){0, 0, 2, 1});
    struct run_outcome outcome = lab_fit(dataset, "model=a*x^b method=bgd rate=0.1 epochs=1");
    assert_close(outcome.scaled[1], 1 - 0.1 * log(2), 1e-15);
    ck_assert_int_eq(lab_fit(dataset, "model=a*x^b rate=0.1").stop, STOP_EPOCHS);
    dataset_free(dataset);
}

/* Both rows are on the wrong side, at z = -1000 and z = 2000. */
TEST(the_cross_entropy_is_finite_for_any_score)
{
    struct dataset *dataset = lab_table(2, 1, (double[]){-1, 1, 2, 0});
    struct run_outcome outcome =
        lab_fit(dataset, "model=logistic scale=none init=1000,0 method=bgd rate=1 epochs=1");
    ck_assert(outcome.start_loss == 1500 && outcome.scaled[0] == 998.5 &&
              outcome.stop == STOP_EPOCHS);
    dataset_free(dataset);
}

static const struct {
    const char *words;
    bool differs;
} gradients[] = {
    {"edit='8: da = x*e'", false},
    {"edit='8: da = e'", true},
    {"edit='7: e = y - p; loss = e^2/2'", true},
    {"edit='7: e = y - p; loss = e^2/2' edit='8: da = -e*x' edit='9: db = -e'", false},
    {"edit='6: p = a*x^2 + b'", true},
    {"edit='6: p = a*x^2 + b' edit='8: da = e*x^2'", false},
    {"edit='7: e = p - y; loss = e^2'", true},
    {"method=bgd edit='8: sum_a = e*x'", true},
    {"method=bgd l2=0.1 reduce=sum edit='11: da = da + 0.1*a'", false},
    {"edit='10: a = a + rate*da'", false},
};

TEST_EACH(an_edited_gradient_is_held_against_the_edited_loss, LENGTH(gradients))
{
    struct dataset *houses = lab_open("houses");
    struct run *run = lab_run(houses, gradients[_i].words);
    ck_assert(gradient_check_run(run_program(run)).differs == gradients[_i].differs);
    bool on_some_line = false;
    while (timeline_step(run->timeline) && run_machine(run)->updates < 4)
        on_some_line |=
            gradient_check_line(&run->timeline->before, run_machine(run), run_program(run)).differs;
    ck_assert(on_some_line == gradients[_i].differs);
    run_free(run);
    dataset_free(houses);
}
