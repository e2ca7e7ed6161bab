#include "engine/lab.h"

#include "base/array.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

struct dataset *lab_open(const char *name)
{
    struct error error;
    struct settings settings = settings_default();
    struct dataset *dataset = dataset_open(name, &settings, NULL, &error);
    ck_assert_msg(dataset, "%s", error.message);
    return dataset;
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

struct dataset *lab_table(size_t rows, size_t features, const void *cells)
{
    const double *values = cells;
    struct dataset *dataset = allocate(1, sizeof *dataset);
    struct table *table = dataset->table = allocate(1, sizeof *table);
    *table = (struct table){.name = strdup("table"), .rows = rows, .features = features};
    for (size_t j = 0; j <= features; j++) {
        double *column = allocate(rows, sizeof *column);
        for (size_t i = 0; i < rows; i++)
            column[i] = values[i * (features + 1) + j];
        table->columns[j] = (struct column){strdup(j < features ? "x" : "y"), j + 1, column};
    }
    return dataset;
}

struct dataset *lab_random_table(struct chance *chance, size_t rows, size_t features)
{
    double *values = allocate(rows * (features + 1), sizeof *values);
    for (size_t i = 0; i < rows; i++) {
        double *row = &values[i * (features + 1)];
        row[features] = chance_real(chance, 0, 1);
        for (size_t j = 0; j < features; j++) {
            row[j] = chance_real(chance, -1, 2);
            row[features] += row[j] / (double)(j + 1);
        }
    }
    struct dataset *dataset = lab_table(rows, features, values);
    free(values);
    return dataset;
}

struct settings lab_settings(const char *words)
{
    struct error error;
    struct settings settings = settings_default();
    ck_assert_msg(settings_set_words(&settings, words, &error), "%s", error.message);
    return settings;
}

static struct run *start(struct dataset *dataset, const struct settings *settings,
                         enum timeline_detail detail)
{
    struct error error;
    struct run *run = run_new(dataset, settings, detail, NULL, &error);
    ck_assert_msg(run, "%s", error.message);
    return run;
}

struct run *lab_start(struct dataset *dataset, const struct settings *settings)
{
    return start(dataset, settings, TIMELINE_CHARTED);
}

struct run *lab_run(struct dataset *dataset, const char *words)
{
    struct settings settings = lab_settings(words);
    return lab_start(dataset, &settings);
}

struct run_outcome lab_fit(struct dataset *dataset, const char *words)
{
    struct settings settings = lab_settings(words);
    struct run *run = start(dataset, &settings, TIMELINE_BARE);
    timeline_seek_end(run->timeline, NULL);
    struct run_outcome outcome = run_outcome(run);
    run_free(run);
    return outcome;
}

static bool needs_classes(const char *name)
{
    return strcmp(name, "log") == 0 || strcmp(name, "logistic") == 0;
}

const char *lab_random_choice(struct chance *chance, enum setting setting)
{
    const struct option_type *type = setting_type(setting);
    int count = 0;
    while (value_choice(type, (size_t)count))
        count++;
    const char *name = value_choice(type, (size_t)chance_integer(chance, 0, count - 1));
    return needs_classes(name) ? lab_random_choice(chance, setting) : name;
}

static void choose(struct chance *chance, struct settings *settings, enum setting setting)
{
    struct error error;
    settings_set(settings, setting, lab_random_choice(chance, setting), &error);
}

struct settings lab_random_settings(struct chance *chance, const struct table *table)
{
    static const enum setting always[] = {SETTING_METHOD, SETTING_SCALE, SETTING_LOSS,
                                          SETTING_REDUCE, SETTING_ORDER};
    static const enum setting often[] = {SETTING_OPTIMIZER, SETTING_SCHEDULE, SETTING_MISTAKE};
    static const double rates[] = {0.01, 0.03, 0.1, 0.3, 1, 1e30};
    struct settings settings = settings_default();
    for (size_t i = 0; i < LENGTH(always); i++)
        choose(chance, &settings, always[i]);
    for (size_t i = 0; i < LENGTH(often); i++)
        if (!chance_one_in(chance, 3))
            choose(chance, &settings, often[i]);
    if (table->features == 1)
        choose(chance, &settings, SETTING_MODEL);

    struct recipe *recipe = &settings.recipe;
    recipe->rate = CHANCE_PICK(chance, rates);
    recipe->epochs = (uint64_t)chance_integer(chance, 0, 5);
    recipe->batch = (uint64_t)chance_integer(chance, 1, (int)table->rows + 2);
    recipe->seed = (uint64_t)chance_integer(chance, 0, 9);
    recipe->period = (uint64_t)chance_integer(chance, 1, 2);
    recipe->epsilon = chance_one_in(chance, 3) ? chance_real(chance, 0, 0.2) : 0;
    recipe->l2 = chance_one_in(chance, 4) ? 0.1 : 0;
    recipe->start = (struct start){START_IN_ORDER, .count = table->features + 1};
    for (size_t j = 0; j < recipe->start.count; j++)
        recipe->start.values[j] = chance_real(chance, -1, 1);
    static const enum setting numbers[] = {SETTING_RATE, SETTING_EPOCHS, SETTING_BATCH,
                                           SETTING_SEED, SETTING_PERIOD, SETTING_EPSILON,
                                           SETTING_INIT};
    for (size_t i = 0; i < LENGTH(numbers); i++)
        settings.given[numbers[i]] = true;
    return settings;
}

static void mix_word(uint64_t *hash, uint64_t word)
{
    *hash = (*hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    *hash ^= *hash >> 32;
}

/* For objects made only of 64-bit members, and so without padding. */
static void mix(uint64_t *hash, const void *object, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)object + i, sizeof word);
        mix_word(hash, word);
    }
}

static void mix_position(uint64_t *hash, struct position at)
{
    mix_word(hash, at.update);
    mix_word(hash, (uint64_t)at.line);
    mix_word(hash, at.row);
}

static void mix_machine(uint64_t *hash, const struct machine *machine,
                        const struct program *program)
{
    mix_position(hash, machine->at);
    mix_position(hash, machine->previous);
    mix_word(hash, machine->updates);
    mix_word(hash, machine->stop);
    mix(hash, &machine->slice, sizeof machine->slice);
    mix_word(hash, machine->row);
    mix(hash, &machine->plateau, machine_size(program) - offsetof(struct machine, plateau));
}

uint64_t lab_fingerprint(const struct run *run)
{
    const struct history *history = run_history(run);
    uint64_t hash = 1;
    mix_machine(&hash, run_machine(run), run_program(run));
    mix_machine(&hash, &run->timeline->before, run_program(run));
    mix(&hash, &history->tally, sizeof history->tally);
    for (size_t i = 0; i < history_span_count(history); i++) {
        mix(&hash, history_span(history, i), sizeof(struct span));
        mix(&hash, history_span_weights(history, i), run->objective->parameters * sizeof(double));
    }
    return hash;
}

static bool count_down(void *reports, double done)
{
    if (!(done <= 1))
        ck_abort_msg("progress of %g", done);
    return --*(int *)reports > 0;
}

struct progress lab_stop_after(int *reports)
{
    return (struct progress){count_down, reports};
}
