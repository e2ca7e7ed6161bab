/* The totals and averages that spreadsheets put last or first in a table, which are not data. */
#ifndef TABLE_TOTALS_H
#define TABLE_TOTALS_H

#include "table/line_set.h"
#include "table/table.h"

enum total_label { NOT_A_TOTAL, LABELLED_STATISTIC, LABELLED_AVERAGE, LABELLED_TOTAL };

/* Starts as {0}. */
struct total_rows {
    struct line_set closing; /* the labelled rows that the table so far ends with */
    bool closes_with_total;  /* one of them is labelled as a total */
    struct line_set kept;    /* rows labelled as totals that other rows follow */
    bool opens_with_total;
    size_t first_line, last_line;
};

enum total_label totals_label(const char *cell);

/* Call for each row that is added to the table. */
void totals_add_row(struct total_rows *totals, enum total_label label, size_t line);

/* Takes the totals off the table, and notes them and those that it keeps despite a label. */
void totals_remove(struct total_rows *totals, struct table *table);

#endif
