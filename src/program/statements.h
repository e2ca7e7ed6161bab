/* Turns a listing's assignments into statements on slots: one for each element of a[j], with each
   sum() written out. */
#ifndef PROGRAM_STATEMENTS_H
#define PROGRAM_STATEMENTS_H

#include "program/listing.h"

/* Gives every line its statements, and the listing its `constants` and `carried`. */
bool statements_compile(struct listing *listing, struct error *error);

/* One version of lines first to last. */
typedef struct assignments statements_version(const struct line *line);
struct statements statements_of_lines(struct arena *arena, const struct listing *listing, int first,
                                      int last, statements_version *version);

/* Runs them in order, and returns null. If a result is out of bounds, it returns that statement,
   which has then changed no slot; nor have those joined to it. */
const struct statement *statements_run(struct statements statements, double *slots, size_t lane);

#endif
