/* The built-in data sets. */
#ifndef TABLE_BUILTIN_H
#define TABLE_BUILTIN_H

#include <stddef.h>

struct builtin {
    const char *name;
    const char *about; /* one line, to be translated with _() */
    const char *y;     /* the column to predict, where the set has more than two; else null */
};

size_t builtin_count(void);
const struct builtin *builtin_at(size_t index);

/* Null if there is no set of that name. */
const struct builtin *builtin_find(const char *name);

/* The set as CSV, or null if there is none of that name. */
const char *builtin_csv(const char *name);

#endif
