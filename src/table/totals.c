/* The totals and averages that spreadsheets put last or first in a table, which are not data. */
#include "base/array.h"
#include "base/language.h"
#include "table/source_private.h"

#include <math.h>
#include <string.h>

static const char *const total_words[] = {"total", "totals", "grand total", "subtotal",
                                          "sum",   "summe",  "gesamt",      "totale",
                                          "合计",  "总计",   "合計"};
static const char *const averages[] = {"mean", "average", "avg", "平均", "平均值"};
/* These count only after a total or an average, since Max is also a name. */
static const char *const statistics[] = {
    "median", "sd",      "std", "stdev",   "std dev", "variance", "standard deviation",
    "min",    "minimum", "max", "maximum", "count",   "标准差"};

enum total_label totals_label(const char *cell)
{
    char label[24];
    if (is_digit(*cell) || *cell == '-' || !*cell || !memccpy(label, cell, '\0', sizeof label))
        return NOT_A_TOTAL;
    char *last = label + strlen(label) - 1;
    *last = *last == ':' ? '\0' : *last;
    if (cell_is_one_of(label, total_words, LENGTH(total_words)))
        return LABELLED_TOTAL;
    if (cell_is_one_of(label, statistics, LENGTH(statistics)))
        return LABELLED_STATISTIC;
    return cell_is_one_of(label, averages, LENGTH(averages)) ? LABELLED_AVERAGE : NOT_A_TOTAL;
}

void totals_add_row(struct total_rows *totals, enum total_label label, size_t line)
{
    totals->last_line = line;
    if (!totals->first_line) {
        totals->first_line = line;
        totals->opens_with_total = label == LABELLED_TOTAL;
    } else if (label != NOT_A_TOTAL && (label != LABELLED_STATISTIC || totals->closing.count > 0)) {
        line_set_add(&totals->closing, line, line);
        totals->closes_with_total |= label == LABELLED_TOTAL;
    } else if (totals->closing.count > 0) {
        if (totals->closes_with_total)
            line_set_add(&totals->kept, totals->closing.first, totals->closing.first);
        totals->closing = (struct line_set){0};
        totals->closes_with_total = false;
    }
}

/* Whether, in every column, `row` is the sum of the rows before it divided by `divisor`. The first
   row is compared with the rows after it. */
static bool sums_up(const struct table *table, size_t row, double divisor, double tolerance)
{
    for (size_t i = 0; i <= table->features; i++) {
        const double *values = table->columns[i].values;
        double sum = 0;
        for (size_t other = row == 0; other < (row == 0 ? table->rows : row); other++)
            sum += values[other];
        if (!(fabs(sum / divisor - values[row]) < tolerance * fabs(values[row])))
            return false;
    }
    return true;
}

/* A few round numbers add up by chance: 1, 2, 3, 4, 10 is data with one far point. */
static bool is_unlabelled_total(const struct table *table, size_t row)
{
    enum { FEWEST_SUMMED = 4, PAST_CHANCE = 10 };
    bool round = false;
    for (size_t i = 0; i <= table->features; i++) {
        double total = fabs(table->columns[i].values[row]);
        round |= fabs(remainder(total, pow(10, floor(log10(total)) - 1))) < 1e-9 * total;
    }
    return table->rows > (round ? PAST_CHANCE : FEWEST_SUMMED) && sums_up(table, row, 1, 1e-9);
}

void totals_remove(struct total_rows *totals, struct table *table)
{
    struct line_set removed = {0};
    size_t rest = table->rows - totals->closing.count;
    /* "Average" is also a grade, so that label is not enough. */
    if (totals->closes_with_total ||
        (rest < table->rows && sums_up(table, rest, (double)rest, 0.01))) {
        table->rows = rest;
        removed = totals->closing;
    } else if (is_unlabelled_total(table, table->rows - 1)) {
        table->rows--;
        text_line(
            &table->notes,
            _("Skipped line %zu, which is the sum of the rows above; if it is data, move it up."),
            totals->last_line);
    }
    /* Official statistics put the whole country above its regions. */
    if (totals->opens_with_total ? sums_up(table, 0, 1, 0.01) : is_unlabelled_total(table, 0)) {
        table->rows--;
        for (size_t i = 0; i <= table->features; i++)
            memmove(table->columns[i].values, table->columns[i].values + 1,
                    table->rows * sizeof(double));
        line_set_add(&removed, totals->first_line, totals->first_line);
    } else if (totals->opens_with_total) {
        line_set_add(&totals->kept, totals->first_line, totals->first_line);
    }
    line_set_note(&removed, &table->notes, _("Skipped line %s, which sums up the table.\n"),
                  _("Skipped lines %s, which sum up the table.\n"));
    line_set_note(
        &totals->kept, &table->notes,
        _("Line %s is labelled as a total but used as data; start it with # to leave it out.\n"),
        _("Lines %s are labelled as totals but used as data; start them with # to leave them "
          "out.\n"));
}
