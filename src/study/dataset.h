/* A loaded table, with the matrices and objectives that its runs share. */
#ifndef STUDY_DATASET_H
#define STUDY_DATASET_H

#include "analysis/optimum.h"
#include "study/settings.h"

#define DATASET_DEFAULT "houses"

struct dataset {
    struct table *table;
    struct shared *shared; /* a list */
    /* For long work that cannot be stopped, so it never says stop. It may be empty. */
    struct progress watcher;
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

/* What is borrowed lives until every borrower has returned it. A plain function's matrix has no
   table. */
const struct matrix *dataset_borrow_matrix(struct dataset *dataset, const struct recipe *recipe,
                                           const struct progress *progress, struct error *error);
const struct objective *
dataset_borrow_objective(struct dataset *dataset, const struct listing *listing,
                         const struct matrix *matrix, const struct optimum **optimum,
                         const struct progress *progress, struct error *error);

/* Takes back a matrix or an objective, or null. An objective goes back before its matrix. */
void dataset_return(struct dataset *dataset, const void *borrowed);

#endif
