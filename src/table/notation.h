/* How a column writes its numbers, decided once for the whole column from its survey. */
#ifndef TABLE_NOTATION_H
#define TABLE_NOTATION_H

#include "table/opened.h"

/* Whether the column holds numbers such as 1,234 and nothing in it says how to read them. */
bool notation_needs_other_columns(const struct source *source, const struct survey *survey);

/* The column's decimal mark, or 0 if the file leaves it open. */
char notation_mark(const struct source *source, const struct survey *survey);

/* Fails if the column's decimal mark is open, or some cell goes against it. */
bool notation_check_mark(const struct source *source, size_t column, const struct survey *survey,
                         struct error *error);

/* Fails unless every cell of the column is missing or a finite number in one notation. */
bool notation_check(const struct source *source, size_t column, const struct survey *survey,
                    struct error *error);

/* Says what was not read as a plain number. */
void notation_add_notes(const struct source *source, size_t column, const struct survey *survey,
                        struct text *notes);

#endif
