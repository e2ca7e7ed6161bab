/* Every kind of model through every command, from 8 rows to a million; and check's own targets. */
#include "base/array.h"
#include "base/number.h"
#include "bench/measure.h"
#include "bench/sections.h"
#include "bench/workload.h"
#include "support/require.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

enum { SIZES = 4, TEN_THOUSAND_ROWS = 2, A_MILLION_ROWS = 3 };

static const struct workload curves[SIZES] = {{"8x1", 8, 1, false},
                                              {"1kx1", 1000, 1, false},
                                              {"10kx1", TEN_THOUSAND, 1, false},
                                              {"1Mx1", MILLION, 1, false}};
static const struct workload two_features[SIZES] = {{"8c2", 8, 2, true},
                                                    {"1kc2", 1000, 2, true},
                                                    {"10kc2", TEN_THOUSAND, 2, true},
                                                    {"1Mc2", MILLION, 2, true}};
static const struct workload eight_features[SIZES] = {{"8c8", 8, 8, true},
                                                      {"1kc8", 1000, 8, true},
                                                      {"10kc8", TEN_THOUSAND, 8, true},
                                                      {"1Mc8", MILLION, 8, true}};

enum { LOGISTIC_2, LOGISTIC_8, TYPED, MODEL_COUNT = 7 };

static const struct model_case {
    const char *name;
    const struct workload *workloads;
    const char *options[2];
} models[MODEL_COUNT] = {
    [LOGISTIC_2] = {"logistic, 2 features", two_features, {"--model=logistic", "--scale=minmax"}},
    [LOGISTIC_8] = {"logistic, 8 features", eight_features, {"--model=logistic", "--scale=minmax"}},
    [TYPED] = {"a*exp(-k*x) + c", curves, {"--model=" WORKLOAD_CURVE, "--scale=minmax"}},
    {"a 2-2-1 network", two_features, {"--model=" WORKLOAD_NETWORK, "--scale=minmax"}},
    {"huber", curves, {"--loss=huber", "--delta=0.1"}},
    {"degree 3 with l2", curves, {"--degree=3", "--l2=0.001"}},
    {"mae, with a test set", curves, {"--loss=mae", "--test=0.2"}},
};

static double seconds_of(const struct model_case *model, size_t size, const char *command,
                         const char *option, double epochs)
{
    return measure_command(
               (struct launch){.arguments =
                                   WORDS(command, option, model->options[0], model->options[1],
                                         "--epochs", number_exact(epochs).text, "--y", "y",
                                         workload_file(&model->workloads[size]))},
               size == A_MILLION_ROWS ? 1 : 2)
        .seconds;
}

/* Enough epochs to read about so many rows, and at least one. */
static double epochs_for(const struct model_case *model, size_t size, double rows)
{
    return ceil(rows / (double)model->workloads[size].rows);
}

static void start_table(const char *title)
{
    report_title(title);
    report_label("rows");
    for (size_t size = 0; size < SIZES; size++)
        report_number((double)curves[size].rows);
    report_end();
}

/* What reading `rows` rows adds to loading, in ns a row. */
static void time_rows(const char *title, const char *command, const char *option, double rows,
                      double times[MODEL_COUNT][SIZES])
{
    start_table(title);
    for (size_t i = 0; i < MODEL_COUNT; i++) {
        report_label(models[i].name);
        for (size_t size = 0; size < SIZES; size++) {
            /* The time to load a million rows varies by as much as 20 epochs of BGD take. */
            double epochs = epochs_for(&models[i], size, size == A_MILLION_ROWS ? 5 * rows : rows);
            double added = seconds_of(&models[i], size, command, option, epochs) -
                           seconds_of(&models[i], size, command, option, 0);
            times[i][size] = added > 0
                                 ? 1e9 * added / epochs / (double)models[i].workloads[size].rows
                                 : (double)NAN;
            report_number(times[i][size]);
        }
        report_end();
    }
}

static void time_command(const char *title, const char *command, const char *option)
{
    start_table(title);
    for (size_t i = 0; i < MODEL_COUNT; i++) {
        report_label(models[i].name);
        for (size_t size = 0; size < SIZES; size++)
            report_number(1e3 * seconds_of(&models[i], size, command, option,
                                           size < A_MILLION_ROWS ? 20 : 1));
        report_end();
    }
}

struct race {
    const char *work;
    size_t model, size;
    const char *task; /* of peers.py */
    struct rival rival;
};

static void run_races(struct report *report, const struct race *races, size_t count,
                      double times[MODEL_COUNT][SIZES])
{
    for (const struct race *race = races; race < races + count; race++) {
        struct rival rival = race->rival;
        rival.value =
            1e9 * measure_peer_work(race->task,
                                    workload_file(&models[race->model].workloads[race->size]));
        report_race(report, race->work, times[race->model][race->size], "ns", rival);
    }
}

static void race_whole_fit(struct report *report, size_t model, const char *work)
{
    const char *file = workload_file(&models[model].workloads[A_MILLION_ROWS]);
    double ours = measure_command((struct launch){.arguments = WORDS("fit", "--model=logistic",
                                                                     "--epochs=10", "--y=y", file)},
                                  3)
                      .seconds;
    report_race(report, work, 1e3 * ours, "ms",
                (struct rival){"pandas and scikit-learn",
                               1e3 * measure_peer("logistic_script", file, 3).seconds, 5});
}

void bench_models(struct report *report)
{
    static const struct race sgd[] = {
        {"Logistic SGD, a row of 1 million, 2 features",
         LOGISTIC_2,
         A_MILLION_ROWS,
         "logistic_sgd",
         {"scikit-learn", 0, 3}},
        {"The same with 8 features",
         LOGISTIC_8,
         A_MILLION_ROWS,
         "logistic_sgd",
         {"scikit-learn", 0, 3}},
        {"Logistic SGD, a row of 10,000",
         LOGISTIC_2,
         TEN_THOUSAND_ROWS,
         "logistic_sgd",
         {"scikit-learn", 0, 1.5}},
        {"A typed model's SGD, a row of 10,000",
         TYPED,
         TEN_THOUSAND_ROWS,
         "torch_sgd",
         {"PyTorch", 0, 1000}},
        {"A typed model's SGD, a row of 10,000",
         TYPED,
         TEN_THOUSAND_ROWS,
         "jax_sgd",
         {"compiled JAX", 0, 1}},
    };
    static const struct race bgd[] = {
        {"Logistic BGD, a row of 10,000, 2 features",
         LOGISTIC_2,
         TEN_THOUSAND_ROWS,
         "logistic_bgd",
         {"NumPy", 0, 1}},
        {"The same with 8 features",
         LOGISTIC_8,
         TEN_THOUSAND_ROWS,
         "logistic_bgd",
         {"NumPy", 0, 1}},
        {"Logistic BGD, a row of 1 million, 2 features",
         LOGISTIC_2,
         A_MILLION_ROWS,
         "logistic_bgd",
         {"NumPy", 0, 1}},
        {"The same with 8 features", LOGISTIC_8, A_MILLION_ROWS, "logistic_bgd", {"NumPy", 0, 1}},
        {"A typed model's BGD, a row of 10,000",
         TYPED,
         TEN_THOUSAND_ROWS,
         "torch_bgd",
         {"PyTorch", 0, 2}},
    };
    double times[MODEL_COUNT][SIZES];
    time_rows("fit by SGD, in ns a row", "fit", "--method=sgd", 1e7, times);
    run_races(report, sgd, LENGTH(sgd), times);
    time_rows("fit by BGD, in ns a row", "fit", "--method=bgd", 4e7, times);
    run_races(report, bgd, LENGTH(bgd), times);
    race_whole_fit(report, LOGISTIC_2,
                   "A logistic `fit`, 10 epochs on 1 million rows of 2 features, whole process");
    race_whole_fit(report, LOGISTIC_8, "The same with 8 features");
    time_rows("trace of BGD, in ns a row", "trace", "--method=bgd", 1e6, times);
    time_command("compare, whole process, in ms; 20 epochs, or 1 on a million rows", "compare",
                 "--plain");
    time_command("sweep, likewise", "sweep", "--plain");
    time_command("check, likewise, of a loss that nothing explains", "check",
                 "--got=loss 0.1234567");
}

/* A class's printouts, which are gdtutor's own traces: a third each right, with a mistake, and with
   another rate. */
static void write_submissions(const char *data, int count)
{
    static const char *const mistakes[] = {"sum",       "wrong-sign", "b-first",
                                           "missing-x", "no-reset",   "crossed"};
    REQUIRE(mkdir("submissions", S_IRWXU) == 0);
    for (int i = 0; i < count; i++) {
        char name[64];
        snprintf(name, sizeof name, "submissions/%d.csv", i);
        struct numeral rate = number_short(i % 3 == 2 ? 0.011 + 1e-4 * i : 0.01, 4);
        measure_command(
            (struct launch){
                .arguments = WORDS("trace", data, "--method=bgd", "--epochs=1500", "--every=100",
                                   "--rate", rate.text, "--mistake",
                                   i % 3 == 1 ? mistakes[i / 3 % (int)LENGTH(mistakes)] : "none")},
            1);
        REQUIRE(rename("output", name) == 0);
    }
}

void bench_check(struct report *report)
{
    static const struct workload exercise = {"100x1", 100, 1, false};
    const char *data = workload_file(&exercise);
    double slowest = 0;
    report_title("check on 100 rows and 1,500 epochs when nothing fits: whole process, in ms");
    for (const char *const *method = WORDS("bgd", "minibatch", "sgd"); *method; method++) {
        double seconds =
            measure_command((struct launch){.arguments = WORDS("check", data, "--method", *method,
                                                               "--rate=0.01", "--epochs=1500",
                                                               "--got=7.123456,5.432109")},
                            3)
                .seconds;
        slowest = fmax(slowest, seconds);
        report_label(*method);
        report_number(1e3 * seconds);
        report_end();
    }
    report_limit(report, "`check` of 100 rows and 1,500 epochs when nothing fits, worst method",
                 1e3 * slowest, 100, "ms");
    write_submissions(data, 200);
    report_limit(report, "`check` of a folder of 200 submissions",
                 measure_command(
                     (struct launch){.arguments = WORDS("check", data, "--method=bgd",
                                                        "--rate=0.01", "--epochs=1500", "--strict",
                                                        "--trace=submissions", "--csv")},
                     3)
                     .seconds,
                 3, "s");
}
