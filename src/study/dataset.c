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
    struct column_choice choice = {
        .y = *settings->y ? settings->y : NULL,
        .target = settings_read_classes(settings) ? TARGET_CLASSES : TARGET_NUMBER,
        .positive = *settings->positive ? settings->positive : NULL,
    };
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

/* A matrix, or an objective with its optimum. */
struct shared {
    struct matrix *matrix;
    struct objective *objective;
    struct optimum optimum;
    unsigned users;
    struct shared *next;
};

static void free_shared(struct shared *shared)
{
    matrix_free(shared->matrix);
    objective_free(shared->objective);
    free(shared);
}

static struct shared *add_shared(struct dataset *dataset, struct matrix *matrix,
                                 struct objective *objective, struct error *error)
{
    struct shared *shared = malloc(sizeof *shared);
    if (!shared) {
        matrix_free(matrix);
        objective_free(objective);
        error_no_memory(error);
        return NULL;
    }
    *shared = (struct shared){matrix, objective, .users = 1, .next = dataset->shared};
    return dataset->shared = shared;
}

const struct matrix *dataset_borrow_matrix(struct dataset *dataset, const struct recipe *recipe,
                                           const struct progress *progress, struct error *error)
{
    const struct table *table = recipe_has_data(recipe) ? dataset->table : NULL;
    struct preparation preparation = recipe_preparation(recipe);
    for (struct shared *shared = dataset->shared; shared; shared = shared->next) {
        if (shared->matrix && shared->matrix->table == table &&
            matrix_prepared_alike(&shared->matrix->preparation, &preparation)) {
            shared->users++;
            return shared->matrix;
        }
    }
    struct matrix *matrix = matrix_new(table, &preparation, progress, error);
    return matrix && add_shared(dataset, matrix, NULL, error) ? matrix : NULL;
}

const struct objective *
dataset_borrow_objective(struct dataset *dataset, const struct listing *listing,
                         const struct matrix *matrix, const struct optimum **optimum,
                         const struct progress *progress, struct error *error)
{
    struct objective *objective = objective_new(listing, matrix, error);
    if (!objective)
        return NULL;
    for (struct shared *shared = dataset->shared; shared; shared = shared->next) {
        if (shared->objective && shared->objective->matrix == matrix &&
            forward_equal(&shared->objective->forward, &objective->forward)) {
            objective_free(objective);
            shared->users++;
            *optimum = &shared->optimum;
            return shared->objective;
        }
    }
    struct shared *shared = add_shared(dataset, NULL, objective, error);
    if (!shared)
        return NULL;
    *optimum = &shared->optimum;
    objective->watcher = &dataset->watcher;
    if (objective_prepare(objective, progress, error) &&
        optimum_find(&shared->optimum, objective, progress, error))
        return objective;
    dataset_return(dataset, objective);
    return NULL;
}

void dataset_return(struct dataset *dataset, const void *borrowed)
{
    for (struct shared **link = &dataset->shared; borrowed && *link; link = &(*link)->next) {
        struct shared *shared = *link;
        if ((borrowed == shared->matrix || borrowed == shared->objective) && --shared->users == 0) {
            *link = shared->next;
            free_shared(shared);
            return;
        }
    }
}
