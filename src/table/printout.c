#include "table/printout.h"

#include "table/notation.h"

#include <math.h>
#include <stdlib.h>

static struct printed read_printed(struct span text, char mark)
{
    struct cell cell;
    cell_read(text, &cell);
    if (cell.kind == CELL_TEXT)
        return (struct printed){NAN, 0, PRINTED_TEXT};
    if (cell.kind != CELL_NUMBER) {
        bool is_nan = span_is(text, "nan") || span_is(text, "-nan");
        return (struct printed){NAN, 0, is_nan ? PRINTED_NUMBER : PRINTED_NOTHING};
    }
    double value = cell_value(&cell, mark);
    int place = cell_mark_is_thousands(&cell, mark) ? 0 : cell.number.last_place;
    return (struct printed){value, isinf(value) ? 0 : pow(10, place), PRINTED_NUMBER};
}

static bool grow(struct printout *printout)
{
    size_t capacity = printout->capacity + printout->capacity / 2 + 64;
    struct printed *cells =
        reallocarray(printout->cells, capacity * printout->columns, sizeof *cells);
    printout->cells = cells ? cells : printout->cells;
    size_t *lines = realloc(printout->lines, capacity * sizeof *lines);
    printout->lines = lines ? lines : printout->lines;
    printout->capacity = cells && lines ? capacity : printout->capacity;
    return cells && lines;
}

struct printed *printout_add_row(struct printout *printout, size_t line)
{
    if (printout->rows == printout->capacity && !grow(printout))
        return NULL;
    printout->lines[printout->rows] = line;
    return printout->cells + printout->rows++ * printout->columns;
}

static bool read_rows(struct printout *printout, struct rows *rows, const char *marks)
{
    while (rows_next(rows)) {
        struct printed *row = printout_add_row(printout, rows->record->line);
        if (!row)
            return error_no_memory(rows->lines.error);
        for (size_t i = 0; i < printout->columns; i++)
            row[i] = read_printed(rows->record->cells[i], marks[i]);
    }
    rows_add_notes(rows, &printout->notes);
    return !rows->lines.failed;
}

static bool fill(struct printout *printout, struct source *source, const struct progress *progress,
                 struct error *error)
{
    if (!source_survey_fully(source, progress, error))
        return false;
    char marks[MAX_COLUMNS] = {0};
    printout->columns = source->layout.width;
    for (size_t i = 0; i < printout->columns; i++) {
        marks[i] = notation_mark(source, &source->surveys[i]);
        if (source->previews[i].kind != COLUMN_TEXT &&
            !notation_check_mark(source, i, &source->surveys[i], error))
            return false;
    }
    struct rows rows;
    bool read = source_rows(source, &rows, progress, error) && read_rows(printout, &rows, marks);
    rows_close(&rows);
    return read;
}

struct printout *printout_load(struct source *source, const struct progress *progress,
                               struct error *error)
{
    struct printout *printout = calloc(1, sizeof *printout);
    if (printout ? fill(printout, source, progress, error) : error_no_memory(error))
        return printout;
    printout_free(printout);
    return NULL;
}

void printout_free(struct printout *printout)
{
    if (!printout)
        return;
    free(printout->cells);
    free(printout->lines);
    text_free(&printout->notes);
    free(printout);
}
