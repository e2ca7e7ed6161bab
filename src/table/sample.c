#include "table/sample.h"

#include "base/array.h"

#include <stdlib.h>

/* Enough rows of numbers to outweigh any prose above them, within a bound on the work. */
enum { ENOUGH_ROWS = 200, MAX_RECORDS = 5000, MAX_CELLS = 100000, MAX_BYTES = 1 << 19 };

bool sample_row_copy(struct sample_row *row, const struct record *record)
{
    size_t count = MIN(record->count, MAX_COLUMNS);
    size_t bytes = count + 1;
    for (size_t i = 0; i < count; i++)
        bytes += span_length(record->cells[i]);
    *row = (struct sample_row){.kind = record->kind,
                               .line = record->line,
                               .count = record->count,
                               .filled = record_filled(record),
                               .cells = malloc(count * sizeof *row->cells + bytes)};
    if (!row->cells)
        return false;
    char *text = (char *)(row->cells + count);
    for (size_t i = 0; i < count; i++) {
        size_t length = span_length(record->cells[i]);
        memcpy(text, record->cells[i].start, length);
        enum cell_kind kind = cell_kind_of(record->cells[i]);
        const char *last_end = i > 0 ? record->cells[i - 1].end : NULL;
        bool close = last_end && record->cells[i].start - last_end == 1 && *last_end == ' ';
        row->cells[i] = (struct sample_cell){{text, text + length}, kind, close};
        row->numbers += kind == CELL_NUMBER;
        row->texts += kind == CELL_TEXT;
        text[length] = ' '; /* so that neighbours can be joined into one name */
        text += length + 1;
    }
    return true;
}

struct sample_cell sample_cell_at(const struct sample_row *row, size_t column)
{
    return column < MIN(row->count, MAX_COLUMNS)
               ? row->cells[column]
               : (struct sample_cell){span_of(""), CELL_EMPTY, false};
}

static bool add_row(struct sample *sample, const struct record *record)
{
    if (record->kind == RECORD_COMMENT && sample->count > 0 &&
        sample->rows[sample->count - 1].kind == RECORD_COMMENT)
        free(sample->rows[--sample->count].cells);
    if (sample->count == sample->capacity) {
        size_t capacity = 2 * sample->capacity + 32;
        struct sample_row *rows = realloc(sample->rows, capacity * sizeof *rows);
        if (!rows)
            return false;
        sample->rows = rows;
        sample->capacity = capacity;
    }
    return sample_row_copy(&sample->rows[sample->count++], record);
}

bool sample_read(struct sample *sample, struct lines *lines, struct dialect dialect)
{
    *sample = (struct sample){.dialect = dialect};
    struct record *record = record_new(dialect);
    bool fits = record != NULL;
    size_t numeric_rows = 0;
    size_t cells = 0;
    size_t bytes = 0;
    while (fits && record_next(record, lines)) {
        fits = add_row(sample, record);
        if (!fits || record->kind != RECORD_CELLS)
            continue;
        numeric_rows += sample->rows[sample->count - 1].numbers > 0;
        cells += record->count;
        for (size_t i = 0; i < MIN(record->count, MAX_COLUMNS); i++)
            bytes += span_length(record->cells[i]);
        bool full = sample->count >= MAX_RECORDS || cells >= MAX_CELLS || bytes >= MAX_BYTES;
        if (numeric_rows >= ENOUGH_ROWS || (full && sample->count > 3))
            break;
    }
    record_free(record);
    return fits ? !lines->failed : error_no_memory(lines->error);
}

void sample_free(struct sample *sample)
{
    for (size_t i = 0; i < sample->count; i++)
        free(sample->rows[i].cells);
    free(sample->rows);
    *sample = (struct sample){0};
}
