#include "study/dataset.h"

#include <stdlib.h>
#include <string.h>

struct source *dataset_open_source(const char *name, const struct settings *settings,
                                   const struct progress *progress, struct error *error)
{
    struct source_options options = {
        .delimiter = settings->delimiter,
        .decimal = settings->decimal,
        .encoding = *settings->encoding ? settings->encoding : NULL,
    };
    return source_open(name, &options, progress, error);
}

struct dataset *dataset_load(struct source *source, const struct settings *settings,
                             const struct progress *progress, struct error *error)
{
    char lists[sizeof settings->x];
    memcpy(lists, settings->x, sizeof lists);
    struct column_choice choice = {.y = *settings->y ? settings->y : NULL};
    char *rest = *lists ? lists : NULL;
    while (rest && choice.x_count < MAX_FEATURES)
        choice.x[choice.x_count++] = strsep(&rest, "\n");
    if (rest) {
        error_set(error, ERROR_USAGE, _("--x is given too often; choose at most %d features"),
                  MAX_FEATURES);
        return NULL;
    }
    struct table *table = table_load(source, &choice, progress, error);
    if (!table)
        return NULL;
    struct dataset *dataset = calloc(1, sizeof *dataset);
    if (!dataset) {
        table_free(table);
        error_no_memory(error);
        return NULL;
    }
    dataset->table = table;
    return dataset;
}

struct dataset *dataset_open(const char *name, const struct settings *settings,
                             const struct progress *progress, struct error *error)
{
    struct source *source = dataset_open_source(name, settings, progress, error);
    if (!source)
        return NULL;
    struct dataset *dataset = dataset_load(source, settings, progress, error);
    source_close(source);
    return dataset;
}

void dataset_free(struct dataset *dataset)
{
    if (dataset)
        table_free(dataset->table);
    free(dataset);
}

static size_t slot_of(enum scale scale, bool raw_y)
{
    return 2 * (size_t)scale + (raw_y && scale != SCALE_NONE);
}

const struct problem *dataset_borrow(struct dataset *dataset, const struct recipe *recipe,
                                     const struct progress *progress, struct error *error)
{
    size_t slot = slot_of(recipe->scale, recipe->raw_y);
    if (!dataset->problems[slot])
        dataset->problems[slot] =
            problem_new(dataset->table, recipe->scale, recipe->raw_y, progress, error);
    dataset->users[slot] += dataset->problems[slot] != NULL;
    return dataset->problems[slot];
}

void dataset_return(struct dataset *dataset, const struct problem *problem)
{
    if (!problem)
        return;
    size_t slot = slot_of(problem->scale, problem->raw_y);
    if (--dataset->users[slot] == 0) {
        problem_free(dataset->problems[slot]);
        dataset->problems[slot] = NULL;
    }
}
