/* The totals and averages that spreadsheets put under a table, or first in it, which are not data.
 */
#ifndef TABLE_SUMMARY_H
#define TABLE_SUMMARY_H

#include "table/record.h"
#include "table/table.h"
#include "table/tally.h"

enum summary_label { SUMMARY_NONE, SUMMARY_TOTAL, SUMMARY_AVERAGE, SUMMARY_STATISTIC };

/* Starts as {0}. */
struct summary {
    struct tally last;   /* the labelled rows that the table so far ends with */
    bool last_is_total;  /* one of them says so */
    struct tally inner;  /* rows labelled as totals that other rows follow */
    bool first_is_total; /* the first row says so */
    size_t first_line, last_line;
};

enum summary_label summary_label(struct span cell);

/* Of the first cell that is not empty, which the row must have. */
enum summary_label summary_label_of_row(const struct record *row);

/* Call for each row that is added to the table. */
void summary_watch(struct summary *summary, const struct record *row);

/* Takes the summary rows off the table, and notes what it did and what it doubts. */
void summary_remove(const struct summary *summary, struct table *table);

#endif
