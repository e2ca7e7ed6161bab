/* A loaded table, with the scaled copies of it that runs share. */
#ifndef STUDY_DATASET_H
#define STUDY_DATASET_H

#include "descent/problem.h"
#include "study/settings.h"

#define DATASET_DEFAULT "houses"

/* Each scaling, with and without --raw-y. */
enum { DATASET_SCALINGS = 2 * (SCALE_NONE + 1) };

struct dataset {
    struct table *table;
    struct problem *problems[DATASET_SCALINGS];
    unsigned users[DATASET_SCALINGS];
};

/* Opening takes two steps, so that a screen can offer the columns in between. */
struct source *dataset_open_source(const char *name, const struct settings *settings,
                                   const struct progress *progress, struct error *error);
struct dataset *dataset_load(struct source *source, const struct settings *settings,
                             const struct progress *progress, struct error *error);

/* Both steps at once. */
struct dataset *dataset_open(const char *name, const struct settings *settings,
                             const struct progress *progress, struct error *error);

/* Free its runs first. */
void dataset_free(struct dataset *dataset);

/* The problem for a recipe's scaling. It lives until every borrower has returned it. */
const struct problem *dataset_borrow(struct dataset *dataset, const struct recipe *recipe,
                                     const struct progress *progress, struct error *error);
void dataset_return(struct dataset *dataset, const struct problem *problem);

#endif
