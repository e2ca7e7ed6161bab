#include "table/rows.h"

#include "base/array.h"
#include "base/language.h"
#include "base/limits.h"
#include "table/cell.h"
#include "table/summary.h"

bool rows_open(struct rows *rows, struct input *input, const struct layout *layout,
               const char *encoding, const struct progress *progress, struct error *error)
{
    *rows = (struct rows){.layout = layout, .record = record_new(layout->dialect)};
    return lines_open(&rows->lines, input, encoding, progress, error) &&
           (rows->record || error_no_memory(error));
}

void rows_close(struct rows *rows)
{
    record_free(rows->record);
    lines_close(&rows->lines);
}

/* A quick test that most rows pass, which spares them the slower ones. */
static bool is_plainly_data(const struct layout *layout, const struct record *record)
{
    if (record->count != layout->width)
        return false;
    for (size_t i = 0; i < layout->width; i++) {
        struct span cell = record->cells[i];
        if (layout->columns[i].numeric)
            return !span_is_empty(cell) && is_digit(cell.end[-1]) &&
                   (is_digit(*cell.start) || *cell.start == '-');
    }
    return false;
}

static bool repeats_header(const struct layout *layout, const struct record *record)
{
    if (!layout->header_line || layout->header_has_numbers || record->count != layout->width)
        return false;
    for (size_t i = 0; i < layout->width; i++)
        if (!span_is(record->cells[i], layout->columns[i].heading))
            return false;
    return true;
}

/* Whether a line is a footnote or the like, and not a row with an unreadable cell. */
static bool is_prose(const struct layout *layout, const struct record *record)
{
    size_t counts[CELL_TEXT + 1] = {0};
    size_t words = 0;
    for (size_t i = 0; i < MIN(record->count, MAX_COLUMNS); i++) {
        enum cell_kind kind = cell_kind_of(record->cells[i]);
        words += kind == CELL_TEXT;
        if (i < layout->width && layout->columns[i].numeric)
            counts[kind]++;
    }
    struct span first = record->cells[0];
    size_t filled = record_filled(record);
    if (counts[CELL_TEXT] == 0)
        return record->count == 1 && words == 1 && layout->width > 1;
    bool has_lead_in = memmem(first.start, span_length(first), ": ", 2); /* Source: UN, 2021 */
    if (layout->columns[0].numeric &&
        (summary_label(first) != SUMMARY_NONE || (has_lead_in && !is_digit(*first.start))))
        return true;
    if (!span_is_empty(first) && is_digit(*first.start) && is_digit(first.end[-1]) && filled == 1)
        return false; /* a row with the wrong delimiter */
    if (filled != layout->width)
        return 2 * words > filled || layout->dialect.joins_words;
    return counts[CELL_NUMBER] == 0 && (layout->dialect.delimiter == ' ' || span_has(first, ' '));
}

bool rows_fail_width(struct rows *rows)
{
    const struct record *record = rows->record;
    return lines_fail(&rows->lines, record->line,
                      _("the table has %zu columns but this row has %zu; put quotes around a cell "
                        "that holds the delimiter, write NA for a gap, or give --delimiter"),
                      rows->layout->width, record->count);
}

static bool accept_row(struct rows *rows)
{
    struct record *record = rows->record;
    size_t width = rows->layout->width;
    if (rows->below.count > 0)
        return lines_fail(&rows->lines, rows->below.ranges[0].first,
                          _("'%s' is not a row of numbers, but more rows follow; "
                            "correct the line, or start it with # to leave it out"),
                          rows->first_below);
    if (record->count > width && record_filled(record) > width)
        return rows_fail_width(rows);
    if (++rows->count > MAX_ROWS)
        return lines_fail_row_limit(&rows->lines, record->line);
    for (size_t i = record->count; i < width; i++)
        record->cells[i] = span_of("");
    return true;
}

/* Blank lines between titles are counted too, so that the note names one range. */
static void add_above(struct rows *rows)
{
    size_t line = rows->record->line;
    size_t from = rows->last_above ? rows->last_above + 1 : line;
    bool is_header = line == rows->layout->header_line;
    for (; !is_header && from <= line; from++)
        tally_add(&rows->above, from);
    rows->last_above = is_header ? 0 : line;
}

static void add_below(struct rows *rows)
{
    const struct span *cell = rows->record->cells;
    while (span_is_empty(*cell) && cell < rows->record->cells + MAX_COLUMNS - 1)
        cell++;
    if (rows->below.count == 0)
        span_show(*cell, rows->first_below, sizeof rows->first_below);
    tally_add(&rows->below, rows->record->line);
}

bool rows_next(struct rows *rows)
{
    const struct layout *layout = rows->layout;
    struct record *record = rows->record;
    while (record_next(record, &rows->lines)) {
        if (record->kind == RECORD_OPEN_QUOTE) {
            rows->lines.failed = true;
            return record_fail_open_quote(rows->lines.input->label, record->line,
                                          rows->lines.error);
        }
        if (record->line < layout->first_line) {
            add_above(rows);
        } else if (record->kind == RECORD_COMMENT) {
            tally_add(&rows->comments, record->line);
        } else if (repeats_header(layout, record)) {
            tally_add(&rows->repeated_headers, record->line);
        } else if (!is_plainly_data(layout, record) && is_prose(layout, record)) {
            add_below(rows);
        } else {
            return accept_row(rows);
        }
    }
    return false;
}

void rows_add_notes(const struct rows *rows, struct text *notes)
{
    if (rows->above.count)
        text_format(notes,
                    PLURAL(rows->above.count, "Skipped line %s, above the table.\n",
                           "Skipped lines %s, above the table.\n"),
                    tally_list(&rows->above).text);
    if (rows->layout->header_has_numbers)
        text_format(notes, _("Took line %zu for the names of the columns.\n"),
                    rows->layout->header_line);
    if (rows->comments.count)
        text_format(notes,
                    PLURAL(rows->comments.count, "Skipped line %s, a comment.\n",
                           "Skipped lines %s, which are comments.\n"),
                    tally_list(&rows->comments).text);
    if (rows->repeated_headers.count)
        text_format(notes,
                    PLURAL(rows->repeated_headers.count,
                           "Skipped line %s, which repeats the header.\n",
                           "Skipped lines %s, which repeat the header.\n"),
                    tally_list(&rows->repeated_headers).text);
    if (rows->below.count)
        text_format(notes,
                    PLURAL(rows->below.count, "Skipped line %s, below the table.\n",
                           "Skipped lines %s, below the table.\n"),
                    tally_list(&rows->below).text);
}
