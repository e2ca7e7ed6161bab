/* The built-in data sets. */
#ifndef TABLE_BUILTIN_H
#define TABLE_BUILTIN_H

#include <stddef.h>

struct builtin {
    const char *name;
    const char *about; /* one line, to be translated with _() */
};

size_t builtin_count(void);
const struct builtin *builtin_at(size_t index);

/* The set as CSV, or null if there is none of that name. */
const char *builtin_csv(const char *name);

#endif
