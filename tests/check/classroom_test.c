/* Random exercises, mistakes, precisions and print formats, crossed with each other. */
#include "base/array.h"
#include "check/diagnosis.h"
#include "check/formats.h"
#include "program/mistake.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdlib.h>

struct classroom {
    uint64_t state;
    struct student_exercise exercise;
    struct text options;
    struct dataset *dataset;
    struct checker checker;
    struct error error;
};

/* How one student prints. */
struct printing {
    const struct print_format *format;
    char notation;
    int digits;
    bool single;
};

static size_t pick(struct classroom *room, size_t count)
{
    return (size_t)(student_draw(&room->state) * (double)count);
}

static void draw_data(struct classroom *room)
{
    struct student_exercise *exercise = &room->exercise;
    struct text csv = {0};
    for (size_t j = 0; j < exercise->features; j++)
        text_format(&csv, "x%zu,", j + 1);
    text_add(&csv, "y\n");
    double slope = 0.5 + 3 * student_draw(&room->state);
    for (size_t i = 0; i < exercise->rows; i++) {
        double y = 2 * student_draw(&room->state) - 0.3;
        for (size_t j = 0; j < exercise->features; j++) {
            exercise->x[i][j] = round(3000 * student_draw(&room->state)) / 1000;
            y += (j % 2 ? -1 : slope) * exercise->x[i][j];
            text_format(&csv, "%.3f,", exercise->x[i][j]);
        }
        if (exercise->model == STUDENT_DECAY)
            y = slope * exp(-0.7 * exercise->x[i][0]) + 0.3 * student_draw(&room->state);
        if (exercise->model == STUDENT_LOGISTIC)
            y = i < 2 ? (double)i : exercise->x[i][0] + 2 * student_draw(&room->state) > 2.5;
        exercise->y[i] = round(1000 * y) / 1000;
        text_format(&csv, "%.3f\n", exercise->y[i]);
    }
    scratch_write("data.csv", text_string(&csv));
    text_free(&csv);
}

static void draw_exercise(struct classroom *room, enum student_order shuffled)
{
    static const enum student_model models[] = {STUDENT_LINE,  STUDENT_LINE,     STUDENT_LINE,
                                                STUDENT_LINE,  STUDENT_LOGISTIC, STUDENT_LOGISTIC,
                                                STUDENT_DECAY, STUDENT_VALLEY};
    static const double rates[] = {0.001, 0.003, 0.005, 0.01, 0.02, 0.05};
    static const size_t epochs[] = {5, 10, 20, 50, 100, 200, 300};
    struct student_exercise *exercise = &room->exercise;
    bool must_shuffle = shuffled == STUDENT_OWN_ORDER;
    *exercise =
        (struct student_exercise){.model = models[pick(room, LENGTH(models) - must_shuffle)]};
    bool is_linear = exercise->model <= STUDENT_LOGISTIC;
    exercise->features = exercise->model == STUDENT_VALLEY ? 0
                         : is_linear && pick(room, 4) == 0 ? 2 + pick(room, 2)
                                                           : 1;
    exercise->rows = exercise->features ? 8 + pick(room, 25) : 1;
    size_t method = exercise->features ? pick(room, must_shuffle ? 2 : 4) : 2;
    exercise->batch = method == 0 ? 1 : method == 1 ? 3 + pick(room, 4) : exercise->rows;
    exercise->order =
        method < 2 && (must_shuffle || pick(room, 3) > 0) ? shuffled : STUDENT_FILE_ORDER;
    exercise->seed = (uint32_t)pick(room, 1000);
    exercise->epochs = epochs[pick(room, LENGTH(epochs) - (method < 2 ? 3 : 0))];
    exercise->rate = rates[pick(room, LENGTH(rates))];
    exercise->standardizes = is_linear && pick(room, 3) == 0;
    exercise->doubles_loss =
        exercise->features && exercise->model != STUDENT_LOGISTIC && pick(room, 3) == 0;
    exercise->sums = exercise->batch > 1 && exercise->rate < 0.004 && pick(room, 3) == 0;
    exercise->optimizer = pick(room, 4) > 0 ? STUDENT_PLAIN
                          : pick(room, 2)   ? STUDENT_ADAM
                                            : STUDENT_MOMENTUM;
    exercise->l2 = exercise->model == STUDENT_LOGISTIC && pick(room, 2) ? 0.1 : 0;
    for (size_t j = 0; j < STUDENT_MOST_PARAMETERS; j++)
        exercise->start[j] = !is_linear;
}

static void open_classroom(struct classroom *room, enum student_order shuffled, bool strict)
{
    static const char *const models[] = {"model=line", "model=logistic", "model=a*exp(-k*x)+c",
                                         "minimize=(u-3)^2+2*(v+1)^2+u*v/2"};
    const struct student_exercise *exercise = &room->exercise;
    draw_exercise(room, shuffled);
    draw_data(room);
    text_clear(&room->options);
    text_format(&room->options, "%s rate=%g epochs=%zu optimizer=%s", models[exercise->model],
                exercise->rate, exercise->epochs,
                (const char *[]){"plain", "momentum", "adam"}[exercise->optimizer]);
    if (exercise->features)
        text_format(&room->options, " scale=%s method=%s",
                    exercise->standardizes ? "zscore" : "none",
                    exercise->batch == 1               ? "sgd"
                    : exercise->batch < exercise->rows ? "minibatch"
                                                       : "bgd");
    if (exercise->batch > 1 && exercise->batch < exercise->rows)
        text_format(&room->options, " batch=%zu", exercise->batch);
    if (exercise->batch < exercise->rows)
        text_format(&room->options,
                    exercise->order == STUDENT_FILE_ORDER ? " order=file" : " seed=%u",
                    exercise->seed);
    text_format(&room->options, "%s%s%s", exercise->doubles_loss ? " loss=mse" : "",
                exercise->sums ? " reduce=sum" : "", exercise->l2 > 0 ? " l2=0.1" : "");
    struct settings settings = settings_default();
    settings_set(&settings, SETTING_Y, exercise->features ? "y" : "2", &room->error);
    for (size_t j = 0; j < exercise->features; j++)
        settings_set(&settings, SETTING_X, number_whole(j + 1).text, &room->error);
    room->checker.strict = strict;
    bool is_open = settings_set_words(&settings, text_string(&room->options), &room->error) &&
                   (room->dataset = dataset_open(exercise->features ? "data.csv" : "houses",
                                                 &settings, NULL, &room->error)) &&
                   checker_start(&room->checker, room->dataset, &settings, NULL, &room->error);
    ck_assert_msg(is_open, "%s: %s", text_string(&room->options), room->error.message);
}

static void close_classroom(struct classroom *room)
{
    checker_end(&room->checker);
    dataset_free(room->dataset);
    text_free(&room->options);
}

/* Names such as "slope" are for a line, and a parameter in between has none. */
static struct printing draw_printing(struct classroom *room, int least_digits, int most_digits)
{
    struct printing printing = {NULL, "fffeg"[pick(room, 5)],
                                least_digits +
                                    (int)pick(room, (size_t)most_digits + 1 - (size_t)least_digits),
                                pick(room, 4) == 0};
    if (most_digits > 4 && pick(room, 6) == 0)
        printing = (struct printing){NULL, 'g', printing.single ? 9 : 17, printing.single};
    bool is_line = room->exercise.model <= STUDENT_LOGISTIC && room->exercise.features == 1;
    for (bool suits = false; !suits;) {
        printing.format = &print_formats[pick(room, print_format_count)];
        const char *parts[] = {printing.format->row, printing.format->foot};
        suits = true;
        for (size_t i = 0; i < LENGTH(parts); i++)
            suits &= is_line || !(strstr(parts[i], "@w") || strstr(parts[i], "@W"));
    }
    return printing;
}

static void print(const struct classroom *room, const char *mistake, struct printing printing,
                  struct text *text)
{
    static struct student_log log;
    student_run(&room->exercise, mistake, printing.single, &log);
    text_clear(text);
    formats_print(printing.format, &log, printing.notation, printing.digits, text);
}

static struct diagnosis *diagnose(struct classroom *room, const struct text *text)
{
    static struct diagnosis diagnosis;
    ck_assert_msg(diagnosis_make(&diagnosis, &room->checker, text_string(text)), "%s",
                  room->error.message);
    arena_free(&diagnosis.printout.arena);
    return &diagnosis;
}

/* With CK_CLASSROOM_SEED set, other cases are drawn, and each miss is shown. */
static uint64_t first_state(uint64_t state)
{
    const char *seed = getenv("CK_CLASSROOM_SEED");
    return state + (seed ? 1000 * strtoull(seed, NULL, 10) : 0);
}

static void show_miss(const struct classroom *room, const char *mistake, struct printing printing,
                      const struct diagnosis *diagnosis, const struct text *text)
{
    if (!getenv("CK_CLASSROOM_SEED"))
        return;
    struct text names = {0};
    mistakes_list(diagnosis->found.best.mistakes, "+", &names);
    fprintf(stderr, "MISS %s -> finding %d doubt %d %s; format %td %%.%d%c%s; %s\n%.400s\n",
            mistake, diagnosis->finding, diagnosis->doubt, text_string(&names),
            printing.format - print_formats, printing.digits, printing.notation,
            printing.single ? " single" : "", text_string(&room->options), text_string(text));
    text_free(&names);
}

static void report(const char *what, int count, int total)
{
    if (getenv("CK_CLASSROOM_SEED"))
        fprintf(stderr, "SCORE %s: %d of %d\n", what, count, total);
}

TEST(right_programs_match_and_none_is_told_that_it_differs)
{
    struct classroom room = {first_state(1), .dataset = NULL};
    struct text text = {0};
    int matches = 0;
    int total = 0;
    int told = 0;
    for (int i = 0; i < 120; i++) {
        open_classroom(&room, STUDENT_SHUFFLED, i % 2);
        for (int k = 0; k < 5; k++, total++) {
            struct printing printing = draw_printing(&room, 3, 8);
            print(&room, "", printing, &text);
            const struct diagnosis *diagnosis = diagnose(&room, &text);
            matches += diagnosis->finding == FINDING_MATCH;
            told += diagnosis->finding != FINDING_MATCH &&
                    (diagnosis->finding != FINDING_INCONCLUSIVE ||
                     diagnosis->as_given.agreement < AGREEMENT_PARTIAL);
            if (diagnosis->finding != FINDING_MATCH)
                show_miss(&room, "right", printing, diagnosis, &text);
        }
        close_classroom(&room);
    }
    text_free(&text);
    report("right programs that match", matches, total);
    report("right programs that are told that they differ", told, total);
    ck_assert_int_eq(told, 0);
    ck_assert_int_ge(100 * matches, 95 * total);
}

/* Unlabelled parameters may come in either order. */
static bool has_labels(const struct print_format *format)
{
    return strstr(format->row, "w=@w") || strstr(format->foot, "=@w") ||
           strstr(format->foot, "slope") || strstr(format->head, "w,b");
}

/* Whether a student could make the mistake here, and print it in a way that shows it. A log that is
 * only cut short is an unfinished one. */
static bool can_show(const struct classroom *room, const struct mistake_type *mistake,
                     const struct print_format *format)
{
    /* Here the gradient of b is only rounding noise, which Adam turns into full steps. */
    const struct student_exercise *exercise = &room->exercise;
    if (exercise->optimizer == STUDENT_ADAM && exercise->standardizes &&
        exercise->batch == exercise->rows && exercise->model == STUDENT_LINE)
        return false;
    /* Twice the mean of two batches' losses is their sum, which right programs print too. */
    if (mistake->seen_in == SEEN_IN_LOSS && (exercise->rows - 1) / exercise->batch == 1 &&
        strstr(format->row, "@r"))
        return false;
    if (mistake->seen_in == SEEN_IN_LOSS)
        return room->exercise.features &&
               (strstr(format->row, "oss") || strstr(format->row, "ost"));
    if (mistake->seen_in == SEEN_IN_LABELS)
        return has_labels(format);
    if (mistake->seen_in == SEEN_IN_EPOCHS && !strchr(format->foot, '@') && format->rows > 0)
        return false;
    return mistakes_that_apply(mistake_bit(mistake), run_listing(room->checker.run));
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* Reads the next number and half the unit of its last digit. False if there is none. */
static bool next_number(char **text, double *value, double *rounding)
{
    char *start = *text + strcspn(*text, "0123456789");
    *value = strtod(start - (start > *text && start[-1] == '-'), text);
    char *point = memchr(start, '.', (size_t)(*text - start));
    char *power = memchr(start, 'e', (size_t)(*text - start));
    double decimals = point ? (double)((power ? power : *text) - point - 1) : 0;
    *rounding = 0.5 * pow(10, (power ? strtod(power + 1, NULL) : 0) - decimals);
    return *start;
}

/* Whether some number that the mistake prints is not a rounding of the one that `from` gives. Even
   right programs differ past the first digits of single precision, and in the rounding noise that
   stands for 0. A thinned log that only lacks its last row is an unfinished one. */
static bool digits_differ(const struct classroom *room, const char *mistake, const char *from,
                          struct printing printing)
{
    struct text texts[2] = {0};
    struct print_format with_points = *printing.format;
    with_points.decimal_comma = false;
    double noise = printing.single ? 1e-4 : 1e-8;
    print(room, from, (struct printing){&with_points, 'g', 17, false}, &texts[0]);
    print(room, mistake, (struct printing){&with_points, printing.notation, printing.digits, false},
          &texts[1]);
    char *one = texts[0].data;
    char *other = texts[1].data;
    bool differ = with_points.rows == 0 && count_lines(one) != count_lines(other);
    if (with_points.rows > 1 && *with_points.foot && count_lines(one) != count_lines(other)) {
        with_points.row = "";
        differ = digits_differ(
            room, mistake, from,
            (struct printing){&with_points, printing.notation, printing.digits, printing.single});
        *one = '\0';
    }
    for (double right, printed, rounding; !differ && next_number(&one, &right, &rounding) &&
                                          next_number(&other, &printed, &rounding);)
        differ = !(fabs(printed - right) <= rounding + noise * fmax(fabs(right), 0.01));
    text_free(&texts[0]);
    text_free(&texts[1]);
    return differ;
}

TEST(no_wrong_program_passes_and_most_mistakes_are_named)
{
    struct classroom room = {first_state(2), .dataset = NULL};
    struct text text = {0};
    int named = 0;
    int passed = 0;
    int misnamed = 0;
    int total = 0;
    for (int i = 0; i < 80; i++) {
        open_classroom(&room, STUDENT_SHUFFLED, true);
        for (const struct mistake_type *mistake = mistake_types; mistake->name; mistake++) {
            struct printing printing = draw_printing(&room, 3, 8);
            if (!can_show(&room, mistake, printing.format) ||
                !digits_differ(&room, mistake->name, "", printing) ||
                (!has_labels(printing.format) &&
                 !digits_differ(&room, mistake->name, "swapped", printing)))
                continue;
            print(&room, mistake->name, printing, &text);
            const struct diagnosis *diagnosis = diagnose(&room, &text);
            bool is_named =
                diagnosis->finding == FINDING_MISTAKE &&
                (diagnosis->found.best.mistakes | diagnosis->found.others) & mistake_bit(mistake);
            total++;
            named += is_named;
            passed += diagnosis->finding == FINDING_MATCH;
            misnamed += !is_named && (diagnosis->finding == FINDING_MISTAKE ||
                                      diagnosis->finding == FINDING_SETTINGS);
            if (!is_named)
                show_miss(&room, mistake->name, printing, diagnosis, &text);
        }
        close_classroom(&room);
    }
    text_free(&text);
    report("mistakes that are named", named, total);
    report("mistakes that get another cause", misnamed, total);
    report("wrong programs that pass", passed, total);
    ck_assert_int_eq(passed, 0);
    ck_assert_int_ge(100 * named, 90 * total);
    ck_assert_int_le(100 * misnamed, total);
}

/* 200 cases in all, of which the first part may have one accusation. */
TEST_EACH(right_code_with_an_unknown_shuffle_is_hardly_ever_accused, 4)
{
    struct classroom room = {first_state(3 + (uint64_t)_i), .dataset = NULL};
    struct text text = {0};
    int accused = 0;
    int total = 0;
    for (int i = 0; i < 10; i++) {
        open_classroom(&room, STUDENT_OWN_ORDER, false);
        for (int k = 0; k < 5; k++, total++) {
            struct printing printing = draw_printing(&room, 2, 4);
            room.exercise.seed++;
            print(&room, "", printing, &text);
            const struct diagnosis *diagnosis = diagnose(&room, &text);
            accused +=
                diagnosis->finding == FINDING_MISTAKE || diagnosis->finding == FINDING_SETTINGS;
            if (diagnosis->finding == FINDING_MISTAKE || diagnosis->finding == FINDING_SETTINGS)
                show_miss(&room, "shuffle", printing, diagnosis, &text);
        }
        close_classroom(&room);
    }
    text_free(&text);
    report("unknown shuffles that are accused", accused, total);
    ck_assert_int_le(accused, _i == 0);
}
