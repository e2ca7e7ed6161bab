#include "table/pass.h"

#include "base/array.h"
#include "table/shortcut.h"

#include <stdlib.h>

/* Large blocks grow by remapping, and pages not yet written to take no memory. */
static bool grow(struct pass *pass)
{
    size_t capacity = MIN(pass->capacity + pass->capacity / 2 + 512, MAX_ROWS);
    for (size_t i = 0; i <= pass->table->features; i++) {
        double *values = realloc(pass->table->columns[i].values, capacity * sizeof *values);
        if (!values)
            return error_no_memory(pass->rows.lines.error);
        pass->table->columns[i].values = values;
    }
    pass->capacity = capacity;
    return true;
}

static void read_cells(struct pass *pass)
{
    const struct record *record = pass->rows.record;
    for (size_t i = 0; i < pass->rows.layout->width; i++) {
        if (pass->uses[i] == USE_NONE)
            continue;
        cell_read(record->cells[i], &pass->cells[i]);
        survey_add(&pass->surveys[i], &pass->cells[i], record->cells[i], record->line);
    }
}

/* Alone on a line, `20 900` or `20,900` is a whole row, though it can be read as one number. */
static bool has_wrong_delimiter(const struct record *record)
{
    char other = record->dialect.delimiter == ' ' ? ',' : ' ';
    return record->count == 1 && span_has(record->cells[0], other) &&
           cell_kind_of(record->cells[0]) == CELL_NUMBER;
}

/* An unreadable cell is only passed over here: its survey holds it, to be reported once it is
   certain that the column is wanted. */
static bool add_row(struct pass *pass)
{
    struct table *table = pass->table;
    const struct record *record = pass->rows.record;
    if (table->rows == pass->capacity && !grow(pass))
        return false;
    for (size_t i = 0; i <= table->features; i++) {
        const struct cell *cell = &pass->cells[chosen_at(&pass->plan.chosen, i)];
        if (cell->kind != CELL_NUMBER) {
            if (has_wrong_delimiter(record))
                return rows_fail_width(&pass->rows);
            tally_add(&pass->missing, record->line);
            return true;
        }
        table->columns[i].values[table->rows] = cell_value(cell, pass->plan.marks[i]);
    }
    if (record->count < pass->rows.layout->width) {
        /* Between blanks a gap leaves no trace, so any cell may be in the wrong column. */
        if (record->dialect.delimiter == ' ')
            return rows_fail_width(&pass->rows);
        tally_add(&pass->short_rows, record->line);
    }
    table->rows++;
    summary_watch(&pass->summary, record);
    return true;
}

bool pass_run(struct pass *pass, struct source *source, const struct plan *plan,
              const struct progress *progress, struct error *error)
{
    size_t width = source->layout.width;
    *pass = (struct pass){.plan = *plan,
                          .table = calloc(1, sizeof *pass->table),
                          .surveys = calloc(width, sizeof *pass->surveys),
                          .cells = calloc(width, sizeof *pass->cells),
                          .uses = calloc(width, sizeof *pass->uses)};
    if (!source_rows(source, &pass->rows, progress, error))
        return false;
    if (!pass->table || !pass->surveys || !pass->cells || !pass->uses)
        return error_no_memory(error);
    pass->table->features = plan->chosen.x_count;
    for (size_t i = 0; i < width; i++)
        pass->uses[i] = plan->surveys_all ? USE_SURVEY : USE_NONE;
    for (size_t i = 0; i <= plan->chosen.x_count; i++)
        pass->uses[chosen_at(&plan->chosen, i)] = USE_READ;

    while (rows_next(&pass->rows)) {
        read_cells(pass);
        if (!add_row(pass))
            return false;
        shortcut_read_rows(pass);
    }
    return !pass->rows.lines.failed;
}

void pass_free(struct pass *pass)
{
    rows_close(&pass->rows);
    table_free(pass->table);
    free(pass->surveys);
    free(pass->cells);
    free(pass->uses);
    *pass = (struct pass){0};
}
