/* One pass over a table's rows. It leaves out the titles, comments and footnotes around them,
   surveys the columns, and stores the values of the chosen ones. */
#include "base/array.h"
#include "base/language.h"
#include "table/source_private.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct row_pass {
    struct source *source;
    struct table *table; /* to add the rows to, or null */
    size_t count;        /* of rows so far */
    size_t capacity;     /* of the table, in rows */
    struct line_set above, comments, headers, below, missing, short_rows;
    char first_below[48]; /* how the text under the table begins */
    struct total_rows totals;
};

static bool repeats_header(const struct source *source, const struct record *row)
{
    bool same = source->layout.header.line && row->numbers == 0 && row->count == source->width;
    for (size_t i = 0; same && i < source->width; i++)
        same = cell_word_key(row->cells[i].text) == cell_word_key(source->columns[i].heading);
    return same;
}

/* Whether a line is a footnote or the like, and not a row with an unreadable cell. */
static bool is_prose(const struct source *source, const struct record *row)
{
    const struct table_layout *layout = &source->layout;
    const char *first = row->cells[0].text;
    if (row->texts == 0 || layout_count(layout, row, CELL_TEXT) == 0)
        return row->count == 1 && row->texts == 1 && source->width > 1;
    bool has_lead_in = strstr(first, ": ") && !is_digit(*first); /* Source: UN, 2021 */
    if (layout->numeric[0] && (totals_label(first) != NOT_A_TOTAL || has_lead_in))
        return true;
    if (cell_resembles_number(first) && row->filled == 1)
        return false; /* a row with the wrong delimiter */
    if (row->filled != source->width)
        return 2 * row->texts > row->filled || layout->dialect.with_numbers == JOIN_TEXT;
    size_t numbers = layout_count(layout, row, CELL_NUMBER);
    if (layout->dialect.delimiter == ' ')
        return numbers == 0 || (!is_digit(*first) && strpbrk(first, "[:")); /* [9 rows x 2 ...] */
    return numbers == 0 && strchr(first, ' ');
}

static bool fail_width(struct source *source, const struct record *row)
{
    const char *format =
        _("the table has %zu columns but this row has %zu; put quotes around a cell "
          "that holds the delimiter, write NA for a gap, or give --delimiter");
    if (source->layout.header.line && row->line == source->first_line && row->count > source->width)
        format = _("the header has %zu names but this row has %zu cells; name every "
                   "column, or put quotes around a cell that holds the delimiter");
    return input_fail(source->input, row->line, format, source->width, row->count);
}

static bool resize_table(struct row_pass *pass, size_t capacity)
{
    for (size_t i = 0; i <= pass->table->features; i++) {
        double *values = realloc(pass->table->columns[i].values, capacity * sizeof *values);
        if (!values)
            return error_no_memory(pass->source->input->error);
        pass->table->columns[i].values = values;
    }
    pass->capacity = capacity;
    return true;
}

/* A word is stored as its key, which is right for a class. Any other word is reported from the
   column's survey, once it is certain that the column is wanted. */
static bool store_row(struct row_pass *pass, struct table *table, const struct record *row)
{
    struct source *source = pass->source;
    bool has_blanks = source->layout.dialect.delimiter == ' ';
    if (table->rows == pass->capacity && !resize_table(pass, MIN(2 * table->rows + 512, MAX_ROWS)))
        return false;
    /* Alone on a line, `20 900` or `20,900` is a whole row, though it reads as one number. */
    if (row->count == 1 && row->numbers == 1 && strchr(row->label, has_blanks ? ',' : ' '))
        return fail_width(source, row);
    for (size_t i = 0; i <= table->features; i++) {
        size_t index = table->columns[i].number - 1;
        const struct table_cell *cell = record_cell(row, index);
        if (cell->kind == CELL_EMPTY || cell->kind == CELL_MISSING) {
            line_set_add(&pass->missing, row->line, row->line);
            return true;
        }
        table->columns[i].values[table->rows] = cell_value(cell, source->columns[index].mark);
    }
    if (row->count < source->width) {
        /* Between blanks a gap leaves no trace, so any cell may be in the wrong column. */
        if (has_blanks)
            return fail_width(source, row);
        line_set_add(&pass->short_rows, row->line, row->line);
    }
    table->rows++;
    totals_add_row(&pass->totals, totals_label(row->label), row->line);
    return true;
}

static bool add_row(struct row_pass *pass, const struct record *row)
{
    struct source *source = pass->source;
    if (pass->below.count > 0)
        return input_fail(source->input, pass->below.first,
                          _("'%s' is not a row of numbers, but more rows follow; "
                            "correct the line, or start it with # to leave it out"),
                          pass->first_below);
    if (row->filled > source->width)
        return fail_width(source, row);
    if (pass->count == MAX_ROWS)
        return input_fail(source->input, row->line,
                          _("more than the limit of 10 million rows; use a part of them"));
    for (size_t i = 0; i < source->width; i++)
        survey_add(&source->columns[i], record_cell(row, i), pass->count, row->line);
    pass->count++;
    return !pass->table || store_row(pass, pass->table, row);
}

static bool take_record(struct row_pass *pass, const struct record *row)
{
    const struct source *source = pass->source;
    size_t header = source->layout.header.line;
    if (row->line < source->first_line) {
        /* Blank lines between titles are listed too, so that the note names one range. */
        bool goes_on = pass->above.count > 0 && (row->line < header || pass->above.last > header);
        if (row->first_line != header)
            line_set_add(&pass->above, goes_on ? pass->above.last + 1 : row->first_line,
                         row->line - (row->line == header));
    } else if (row->is_comment) {
        line_set_add(&pass->comments, row->first_line, row->line);
    } else if (repeats_header(source, row)) {
        line_set_add(&pass->headers, row->line, row->line);
    } else if (is_prose(source, row)) {
        if (pass->below.count == 0)
            cell_show(row->label, pass->first_below, sizeof pass->first_below);
        line_set_add(&pass->below, row->line, row->line);
    } else {
        return add_row(pass, row);
    }
    return true;
}

static void write_notes(const struct row_pass *pass, struct text *notes)
{
    const struct table_layout *layout = &pass->source->layout;
    text_clear(notes);
    line_set_note(&pass->above, notes, _("Skipped line %s, above the table.\n"),
                  _("Skipped lines %s, above the table.\n"));
    if (layout->header.numbers > 0)
        text_line(notes, _("Took line %zu for the names of the columns."), layout->header.line);
    if (layout->skips_row_names)
        text_line(notes,
                  _("The header on line %zu is one name short, so the first column is taken for "
                    "row names."),
                  layout->header.line);
    line_set_note(&pass->comments, notes, _("Skipped line %s, a comment.\n"),
                  _("Skipped lines %s, which are comments.\n"));
    line_set_note(&pass->headers, notes, _("Skipped line %s, which repeats the header.\n"),
                  _("Skipped lines %s, which repeat the header.\n"));
    line_set_note(&pass->below, notes, _("Skipped line %s, below the table.\n"),
                  _("Skipped lines %s, below the table.\n"));
    const char *missing =
        PLURAL(pass->missing.count, "Skipped %zu row with a missing value: line %s.\n",
               "Skipped %zu rows with missing values: lines %s.\n");
    if (pass->missing.count > 0)
        text_format(notes, missing, pass->missing.count, pass->missing.list);
    line_set_note(&pass->short_rows, notes,
                  _("Line %s is short; its last columns are taken to be empty.\n"),
                  _("Lines %s are short; their last columns are taken to be empty.\n"));
}

/* Half of the time goes to strtod. So a second thread starts to parse one block while this thread
   takes the rows of the other and fills it again. Then this thread parses whatever is left. */
static bool take_blocks(struct row_pass *pass, struct record_reader *reader, size_t enough)
{
    bool goes_on = true;
    size_t turn = reader->blocks[0].count = reader->blocks[1].count = 0;
    do {
        struct record_block *parsed = &reader->blocks[turn % 2];
        struct record_block *split = &reader->blocks[++turn % 2];
        pthread_t thread;
        bool is_shared = split->count > SHARED_RECORDS &&
                         pthread_create(&thread, NULL, record_parse_block, split) == 0;
        for (size_t i = 0; goes_on && i < parsed->count; i++)
            goes_on = take_record(pass, &parsed->records[i]);
        /* Blocks start small, so that a short file touches little memory. */
        record_read_block(reader, parsed, MIN(SAMPLE_RECORDS + pass->count / 16, BLOCK_RECORDS));
        record_parse_block(split);
        if (is_shared)
            pthread_join(thread, NULL);
    } while (goes_on && pass->count < enough && reader->blocks[0].count + reader->blocks[1].count);
    return goes_on && !reader->input.failed;
}

bool rows_read(struct source *source, struct table *table, size_t enough)
{
    struct row_pass pass = {.source = source, .table = table};
    for (size_t i = 0; i < source->width; i++)
        source->columns[i].survey = (struct column_survey){.mark = source->columns[i].mark};
    input_rewind(source->input);
    if (!take_blocks(&pass, &source->reader, enough))
        return false;
    survey_conclude(source);
    if (!table || table->rows == 0)
        return true;
    write_notes(&pass, &table->notes);
    totals_remove(&pass.totals, table);
    table->skipped = pass.missing.count;
    table->first_skipped_line = pass.missing.first;
    return resize_table(&pass, table->rows);
}
