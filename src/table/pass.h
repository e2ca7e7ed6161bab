/* One pass over a source, which reads some columns into a table and surveys them as it goes. */
#ifndef TABLE_PASS_H
#define TABLE_PASS_H

#include "table/choice.h"
#include "table/summary.h"

/* What to read. It rests on the rows seen so far, so the pass may prove it wrong. */
struct plan {
    struct chosen chosen;
    char marks[MAX_FEATURES + 1]; /* the decimal mark of each chosen column */
    bool surveys_all;             /* and not just the chosen columns */
};

enum use { USE_NONE, USE_SURVEY, USE_READ };

struct pass {
    struct plan plan;
    struct rows rows;
    struct table *table;    /* has its values, but no names or notes */
    size_t capacity;        /* of the table, in rows */
    struct survey *surveys; /* for every column of the source */
    struct cell *cells;     /* of the current row */
    enum use *uses;

    struct tally missing, short_rows;
    struct summary summary;
};

/* Call pass_free whether or not this succeeds. */
bool pass_run(struct pass *pass, struct source *source, const struct plan *plan,
              const struct progress *progress, struct error *error);
void pass_free(struct pass *pass);

#endif
