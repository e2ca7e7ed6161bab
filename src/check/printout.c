#include "check/printout.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

#define HUGE_VALUE 1e15

enum { ECHO_ROWS = 3 };

static int by_shape(const void *left, const void *right)
{
    const struct figure_row *one = left, *other = right;
    if (one->shape != other->shape)
        return one->shape < other->shape ? -1 : 1;
    return one->figures < other->figures ? -1 : 1;
}

static int logs_first(const void *left, const void *right)
{
    const struct printed_block *one = left, *other = right;
    if ((one->count > 1) != (other->count > 1))
        return one->count > 1 ? -1 : 1;
    return one->rows->figures < other->rows->figures ? -1 : 1;
}

static struct printed_block block_of(struct figure_row *rows, size_t count)
{
    struct printed_block block = {rows, count, rows->count, {-1, -1}, -1, 0};
    for (size_t column = 0; column < block.columns; column++) {
        const struct figure *top = &rows->figures[column];
        bool counts = top->label.kind == LABEL_NONE && (top->whole || count > 1), pauses = false;
        for (size_t row = 0; counts && row < count; row++) {
            double value = rows[row].figures[column].value;
            double above = row > 0 ? rows[row - 1].figures[column].value : -1;
            counts = value == floor(value) && value >= fmax(above, 0) && value < HUGE_VALUE;
            pauses |= value == above;
        }
        if (counts && !pauses && block.counters[1] < 0)
            block.counters[block.counters[0] >= 0] = (int)column;
        else if (counts && pauses && top->whole && block.epochs < 0)
            block.epochs = (int)column;
    }
    return block;
}

static bool is_lone_number(const struct figure_row *row)
{
    const struct figure *last = &row->figures[row->count - 1];
    return (row->count == 1 || last->line > last[-1].line) &&
           (!last->whole || !row->has_words || last->label.counts);
}

/* Joins the lines of a log's entries, and lines of one number each, as "w = 1.2" above "b = 0.3".
 */
static bool join_below(struct printed_block *block, const struct printed_block *below)
{
    bool follows =
        block->count == below->count && block->columns + below->columns <= PRINTOUT_MOST_COLUMNS &&
        (block->count > 1 || (is_lone_number(block->rows) && is_lone_number(below->rows)));
    for (size_t i = 0; follows && i < block->count; i++)
        follows = block->rows[i].figures + block->columns == below->rows[i].figures;
    for (size_t i = 0; follows && i < block->count; i++) {
        block->rows[i].count += below->columns;
        block->rows[i].has_words |= below->rows[i].has_words;
        block->rows[i].has_others |= below->rows[i].has_others;
    }
    *block = follows ? block_of(block->rows, block->count) : *block;
    return follows;
}

/* A history that was printed as one list repeats its pattern. Returns the length of that, or else
   the row's own. One entry may have two counters, every gradient and parameter, and two losses. */
static size_t find_period(const struct figure_row *row, size_t parameters)
{
    const struct figure *first = row->figures, *last = first + row->count - 1;
    bool of_losses = first->label.kind >= LABEL_LOSS && last->label.word == first->label.word;
    size_t longest = first->context ? parameters + 2 : 2 * parameters + 4;
    longest = last->line > first->line ? parameters : longest;
    for (size_t period = 1; period < row->count && period <= 2 * parameters + 4; period++) {
        bool repeats =
            row->count % period == 0 && (of_losses || row->count > MAX(longest, 2 * period));
        for (size_t i = period + 1; repeats && i < row->count; i++)
            repeats = first[i].context == first[i - period].context;
        if (repeats)
            return period;
    }
    return row->count > PRINTOUT_MOST_COLUMNS ? 1 : row->count;
}

static struct printed_block split_list(struct figure_row *row, size_t parameters,
                                       struct arena *arena)
{
    size_t period = find_period(row, parameters), count = row->count / period;
    struct figure_row *rows = arena_allocate(arena, count * sizeof *rows);
    for (size_t i = 0; rows && i < count; i++)
        rows[i] = (struct figure_row){row->figures + i * period, period, 0, row->has_words,
                                      row->has_others};
    /* In a bare row with a number for each parameter, the whole ones are values too. */
    for (size_t i = 0; !row->has_words && row->count == parameters && i < parameters; i++)
        row->figures[i].whole = false;
    return rows ? block_of(rows, count) : block_of(row, 1);
}

/* Formats such as %g and round() drop final zeros, which a row's other figures give away: by having
   more decimals, or more significant digits. */
static void restore_zeros(struct figure *figures, size_t count)
{
    double finest = INFINITY, coarsest = 0, digits = 0;
    for (struct figure *figure = figures; figure < figures + count; figure++)
        if (figure->label.kind <= LABEL_PARAMETER && !figure->whole && figure->rounding > 0) {
            finest = fmin(finest, figure->rounding);
            coarsest = fmax(coarsest, figure->rounding);
            digits = fmax(digits, ceil(log10(fabs(figure->value) / figure->rounding / 2 + 0.5)));
        }
    for (struct figure *figure = figures; figure < figures + count; figure++) {
        double by_digits = 5 * pow(10, floor(log10(fabs(figure->value))) - digits);
        double least = fmax(by_digits, finest < figure->rounding ? finest : 0);
        bool may_drop = figure->label.kind <= LABEL_PARAMETER && finest < coarsest;
        figure->least_rounding = may_drop ? fmin(least, figure->rounding) : figure->rounding;
        /* Nobody rounds a small parameter to a whole number, and its neighbour to more digits. */
        if (figure->rounding == 0.5 && fabs(figure->value) < 10)
            figure->rounding = figure->least_rounding;
    }
}

static bool opens_with(const struct printed_block *block, size_t column, const double *values)
{
    for (size_t row = 0; row < ECHO_ROWS; row++) {
        const struct figure *figure = &block->rows[row].figures[column];
        if (!(fabs(figure->value - values[row]) <=
              fmin(figure->rounding, 1e-3 * fabs(values[row]))))
            return false;
    }
    return true;
}

/* Marks the columns that repeat the data. Returns whether the block is only a table of that, as
   from print(df.head()), and not a log that shows its rows. */
static bool mark_data(struct printed_block *block, const struct table *data)
{
    if (!data || data->rows < ECHO_ROWS || block->count < ECHO_ROWS)
        return false;
    size_t labelled = 0;
    for (size_t i = 0; i < block->columns; i++) {
        labelled += block->rows->figures[i].label.kind != LABEL_NONE;
        for (size_t j = 0; j <= data->features && i < 64 && (int)i != block->counters[0]; j++)
            block->data_columns |= opens_with(block, i, data->columns[j].values) ? BIT(i) : 0;
    }
    return block->data_columns &&
           (block->columns <= data->features + 2 || (!block->rows->has_words && labelled < 2));
}

/* Without a counter, two alike lines apart are a start and a result, and two with whole values are
   inputs. */
static bool is_log(const struct printed_block *block)
{
    const struct figure_row *rows = block->rows;
    return block->count > 1 && block->columns <= PRINTOUT_MOST_COLUMNS &&
           (block->count > 2 || block->counters[0] >= 0 ||
            (rows[1].figures->line == rows->figures[rows->count - 1].line + 1 &&
             rows[1].figures->rounding != 0.5));
}

/* Makes a block of each set of alike rows. */
static void group_rows(struct printout *printout, struct figure_rows rows, size_t parameters)
{
    qsort(rows.items, rows.count, sizeof *rows.items, by_shape);
    for (size_t first = 0, end = 0; first < rows.count; first = end) {
        while (end < rows.count && rows.items[end].shape == rows.items[first].shape &&
               rows.items[end].count == rows.items[first].count)
            end++;
        ARENA_APPEND(&printout->arena, printout,
                     end - first > 1
                         ? block_of(&rows.items[first], end - first)
                         : split_list(&rows.items[first], parameters, &printout->arena));
    }
    if (printout->count > 0)
        qsort(printout->items, printout->count, sizeof *printout->items, logs_first);
}

bool printout_read(struct printout *printout, const char *text, const struct vocabulary *vocabulary,
                   const struct table *data)
{
    *printout = (struct printout){0};
    struct arena *arena = &printout->arena;
    struct figure_rows rows = figures_scan(text, vocabulary, arena);
    if (arena->failed || rows.count == 0)
        return !arena->failed;
    const struct figure *end =
        rows.items[rows.count - 1].figures + rows.items[rows.count - 1].count;
    for (const struct figure *at = rows.items->figures;
         at < end && !(fabs(at->value) > HUGE_VALUE);)
        printout->is_suddenly_nan |= isnan(at++->value);
    group_rows(printout, rows, vocabulary->count);

    struct printout alike = *printout;
    printout->items = NULL;
    printout->count = 0;
    for (size_t next = 0; next < alike.count;) {
        struct printed_block whole = alike.items[next++];
        while (next < alike.count && join_below(&whole, &alike.items[next]))
            next++;
        bool splits = whole.count > 1 && !is_log(&whole);
        for (size_t i = 0; i < (splits ? whole.count : 1); i++) {
            struct printed_block block =
                splits ? split_list(&whole.rows[i], vocabulary->count, arena) : whole;
            for (size_t row = 0; row < block.count; row++)
                restore_zeros(block.rows[row].figures, block.columns);
            if (!mark_data(&block, data))
                ARENA_APPEND(arena, printout, block);
        }
    }
    if (printout->count > 0)
        qsort(printout->items, printout->count, sizeof *printout->items, logs_first);
    return !arena->failed;
}

bool printout_has_values(const struct printed_block *block, size_t column)
{
    const struct figure *top = &block->rows->figures[column];
    /* Among bare numbers, counters come first. */
    bool follows_value =
        column > 0 && !block->rows->has_words && !top[-1].whole && !top->label.word;
    return !(column < 64 && block->data_columns & BIT(column)) &&
           (int)column != block->counters[0] && (int)column != block->counters[1] &&
           (follows_value || !top->whole || !block->rows[block->count - 1].figures[column].whole);
}
