#include "table/summary.h"

#include "base/array.h"
#include "base/language.h"

#include <math.h>

static const char *const totals[] = {"total",  "totals", "grand total", "subtotal", "sum", "summe",
                                     "gesamt", "totale", "合计",        "总计",     "合計"};
static const char *const averages[] = {"mean", "average", "avg", "平均", "平均值"};
/* These count only after a total or an average, since Max is also a name. */
static const char *const statistics[] = {
    "median", "sd",      "std", "stdev",   "std dev", "variance", "standard deviation",
    "min",    "minimum", "max", "maximum", "count",   "标准差"};

enum summary_label summary_label(struct span cell)
{
    span_take_suffix(&cell, ":");
    if (span_is_one_of(cell, totals, LENGTH(totals)))
        return SUMMARY_TOTAL;
    if (span_is_one_of(cell, statistics, LENGTH(statistics)))
        return SUMMARY_STATISTIC;
    return span_is_one_of(cell, averages, LENGTH(averages)) ? SUMMARY_AVERAGE : SUMMARY_NONE;
}

enum summary_label summary_label_of_row(const struct record *row)
{
    const struct span *cell = row->cells;
    while (span_is_empty(*cell))
        cell++;
    return is_digit(cell->end[-1]) ? SUMMARY_NONE : summary_label(span_trim(*cell));
}

void summary_watch(struct summary *summary, const struct record *row)
{
    summary->last_line = row->line;
    enum summary_label label = summary_label_of_row(row);
    if (!summary->first_line) {
        summary->first_line = row->line;
        summary->first_is_total = label == SUMMARY_TOTAL;
    } else if (label != SUMMARY_NONE && (label != SUMMARY_STATISTIC || summary->last.count > 0)) {
        tally_add(&summary->last, row->line);
        summary->last_is_total |= label == SUMMARY_TOTAL;
    } else if (summary->last.count > 0) {
        if (summary->last_is_total)
            tally_add(&summary->inner, summary->last.ranges[0].first);
        summary->last = (struct tally){0};
        summary->last_is_total = false;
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

/* "Average" is also a grade, and "Total" a group, so the label is not always enough. */
static bool ends_in_labelled_summary(const struct summary *summary, const struct table *table)
{
    size_t rest = table->rows - summary->last.count;
    if (summary->last.count == 0 || rest == 0)
        return false;
    if (!summary->last_is_total)
        return sums_up(table, rest, (double)rest, 0.01);
    /* Subtotals count every row a second time. */
    return summary->inner.count == 0 || sums_up(table, table->rows - 1, 2, 0.01);
}

/* A few round numbers add up by chance: 1, 2, 3, 4, 10 is data with one far point. */
static bool is_unlabelled_total(const struct table *table, size_t row)
{
    enum { FEWEST_SUMMED = 4, PAST_CHANCE = 10 };
    size_t others = table->rows - 1;
    if (others < FEWEST_SUMMED || !sums_up(table, row, 1, 1e-9))
        return false;
    bool round = false;
    for (size_t i = 0; i <= table->features; i++) {
        double total = fabs(table->columns[i].values[row]);
        round |= fabs(remainder(total, pow(10, floor(log10(total)) - 1))) < 1e-9 * total;
    }
    return !round || others >= PAST_CHANCE;
}

static void note_removed(const struct tally *lines, struct text *notes)
{
    if (lines->count)
        text_format(notes,
                    PLURAL(lines->count, "Skipped line %s, which sums up the table.\n",
                           "Skipped lines %s, which sum up the table.\n"),
                    tally_list(lines).text);
}

static void note_doubted(const struct tally *lines, struct text *notes)
{
    if (lines->count)
        text_format(notes,
                    PLURAL(lines->count,
                           "Line %s is labelled as a total but used as data; start it with # to "
                           "leave it out.\n",
                           "Lines %s are labelled as totals but used as data; start them with # "
                           "to leave them out.\n"),
                    tally_list(lines).text);
}

/* Official statistics put the whole country above its regions. */
static void remove_first_total(const struct summary *summary, struct table *table)
{
    struct tally first = {0};
    tally_add(&first, summary->first_line);
    if (summary->first_is_total ? sums_up(table, 0, 1, 0.01) : is_unlabelled_total(table, 0)) {
        table->rows--;
        for (size_t i = 0; i <= table->features; i++) {
            double *values = table->columns[i].values;
            memmove(values, values + 1, table->rows * sizeof *values);
        }
        note_removed(&first, &table->notes);
    } else if (summary->first_is_total) {
        note_doubted(&first, &table->notes);
    }
}

void summary_remove(const struct summary *summary, struct table *table)
{
    if (ends_in_labelled_summary(summary, table)) {
        table->rows -= summary->last.count;
        note_removed(&summary->last, &table->notes);
    } else if (is_unlabelled_total(table, table->rows - 1)) {
        table->rows--;
        text_format(
            &table->notes,
            _("Skipped line %zu, which is the sum of the rows above; if it is data, move it up.\n"),
            summary->last_line);
    }
    remove_first_total(summary, table);
    note_doubted(&summary->inner, &table->notes);
}
