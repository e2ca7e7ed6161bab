#include "table/header.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_YEAR = 1800, LAST_YEAR = 2100 };

static bool is_year(struct sample_cell cell)
{
    double value = body_whole_number(cell);
    return value >= FIRST_YEAR && value <= LAST_YEAR;
}

/* `country,2019,2020` above rows that do not hold years. */
static bool names_years(const struct body *body, const struct sample_row *row)
{
    for (size_t column = 0; column < body->width; column++)
        if (sample_cell_at(row, column).kind == CELL_NUMBER &&
            (!is_year(row->cells[column]) || is_year(sample_cell_at(row + 1, column))))
            return false;
    return row->numbers < row->count;
}

/* Whether the point (0, 1) would be out of place above these rows: it alone is written without
   decimals, and x does not move on from it in even steps. */
static bool is_unlike_rows(const struct sample_row *row, const struct sample_row *end)
{
    enum { FEWEST_ROWS = 5 };
    for (const struct sample_row *below = row + 1; below < end; below++) {
        if (body_whole_number(sample_cell_at(below, 0)) >= 0 ||
            body_whole_number(sample_cell_at(below, 1)) >= 0)
            return false;
    }
    if (end - row <= FEWEST_ROWS)
        return false;
    struct cell first;
    struct cell second;
    cell_read(sample_cell_at(row + 1, 0).text, &first);
    cell_read(sample_cell_at(row + 2, 0).text, &second);
    return !(fabs(second.number.value / first.number.value - 2) < 0.1);
}

/* `,0,1` or `0,1` above fractions, which pandas writes for columns without names. */
static bool names_places(const struct sample_row *row, const struct sample_row *end)
{
    size_t indexed = row->cells[0].kind == CELL_EMPTY;
    for (size_t column = indexed; column < row->count; column++)
        if (body_whole_number(sample_cell_at(row, column)) != (double)(column - indexed))
            return false;
    return indexed ? row->count >= 3 : row->count >= 2 && is_unlike_rows(row, end);
}

/* Whether a row with numbers in it is a header for all that. */
static bool has_numeric_names(const struct body *body, const struct sample *sample)
{
    const struct sample_row *row = &sample->rows[body->first];
    if (body->first + 1 == sample->count || row->count != body->width || row->numbers == 0)
        return false;
    return names_years(body, row) || names_places(row, sample->rows + sample->count) ||
           body_count(body, row, CELL_TEXT) > row->numbers;
}

/* Whether the first column can be the row names that R and pandas print without a heading. */
static bool starts_with_row_names(const struct body *body, const struct sample *sample)
{
    if (!body->numeric[0])
        return true;
    /* Between commas, rows one cell too wide may instead hold an unquoted 1,100. */
    bool must_count = sample->dialect.delimiter == ',';
    double last = -1;
    for (size_t i = body->first; i < sample->count; i++) {
        if (sample->rows[i].count != body->width || sample->rows[i].numbers == 0)
            continue;
        double value = body_whole_number(sample->rows[i].cells[0]);
        if (value < 0 || value == last || (must_count && value != last + 1 && value != 1))
            return false;
        last = value;
    }
    return true;
}

static void take_names(struct header *header, const struct sample_row *row, size_t skip, size_t pad)
{
    header->line = row->line;
    header->has_numbers = row->numbers > 0;
    header->count = 0;
    while (header->count < pad)
        header->names[header->count++] = span_of("");
    for (size_t i = skip; i < row->count && header->count < MAX_COLUMNS; i++)
        header->names[header->count++] = row->cells[i].text;
}

static bool opens_bracket(struct span text)
{
    return !span_is_empty(text) && strchr("([<", *text.start);
}

/* Between blanks, `time (s)  height (m)` is two names. The units are left off. */
static void drop_units(struct header *header)
{
    size_t count = header->count;
    header->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!opens_bracket(header->names[i]))
            header->names[header->count++] = header->names[i];
}

/* In `floor area   price`, only the wider gap parts two names. */
static void join_close_words(struct header *header, const struct sample_row *row)
{
    header->count = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (row->cells[i].after_one_space)
            header->names[header->count - 1].end = row->cells[i].text.end;
        else
            header->names[header->count++] = row->cells[i].text;
    }
}

static enum header_fit fit_names(struct header *header, const struct body *body,
                                 const struct sample *sample, const struct sample_row *row)
{
    bool blanks = sample->dialect.delimiter == ' ';
    if (row->filled == 0 || row->count > MAX_COLUMNS || (row->filled == 1 && body->filled > 1))
        return HEADER_NONE;
    take_names(header, row, 0, 0);
    if (row->count >= body->filled && row->filled <= body->width)
        return HEADER_EXACT;
    struct span label = row->cells[0].text;
    if (row->count == body->width + 1 &&
        (span_take_suffix(&label, ":") || span_is(label, "%") || span_is(label, "//"))) {
        take_names(header, row, 1, 0);
        return HEADER_ADJUSTED;
    }
    if (row->count + 1 == body->filled && starts_with_row_names(body, sample)) {
        take_names(header, row, 0, 1);
        return HEADER_ADJUSTED;
    }
    if (blanks) {
        drop_units(header);
        if (header->count != body->width)
            join_close_words(header, row);
        return header->count == body->width ? HEADER_ADJUSTED : HEADER_NONE;
    }
    bool touches_data = row->line + 1 == sample->rows[body->first].line;
    return touches_data && row->numbers == 0 ? HEADER_WRONG_WIDTH : HEADER_NONE;
}

/* How many cells could be names, unlike `(kg)`, `$` and `-----`. */
static size_t count_names(const struct sample_row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < MIN(row->count, MAX_COLUMNS); i++) {
        struct span text = row->cells[i].text;
        if (opens_bracket(text))
            continue;
        while (!span_is_empty(text) && strchr("-=_:+|$% ", *text.start))
            text.start++;
        count += !span_is_empty(text);
    }
    return count;
}

/* The header is the line above the data, unless that holds units or a rule. */
static void find_in_text(struct header *header, const struct body *body,
                         const struct sample *sample)
{
    const struct sample_row *near = NULL;
    const struct sample_row *far = NULL;
    for (size_t i = body->first; i-- > 0 && !far;)
        if (sample->rows[i].kind == RECORD_CELLS)
            *(near ? &far : &near) = &sample->rows[i];
    if (!near)
        return;
    bool two_lines = far && far->line + 1 == near->line &&
                     fit_names(header, body, sample, far) >= HEADER_ADJUSTED;
    bool names_are_far = two_lines && far->numbers == 0 && count_names(far) > count_names(near);
    header->fit = fit_names(header, body, sample, names_are_far ? far : near);
    const struct sample_row *other = names_are_far ? near : far;
    if (two_lines && header->fit == HEADER_EXACT && other->count == header->count)
        header->other = other;
}

/* NumPy writes its header as a comment, `# x y`; and in `#,name,x` the sign is a name. */
static bool find_in_comment(struct header *header, const struct body *body,
                            const struct sample *sample)
{
    const struct sample_row *comment = &sample->rows[body->first - 1];
    struct record *record = record_new(sample->dialect);
    if (!record)
        return false;
    struct span text = comment->cells[0].text;
    record_split(record, text);
    if (record->count != body->width || !span_is(record->cells[0], "#")) {
        text.start++;
        record_split(record, text);
    }
    record->line = comment->line;
    bool copied = sample_row_copy(&header->uncommented, record);
    record_free(record);
    const struct sample_row *row = &header->uncommented;
    if (copied && row->count == body->width && row->numbers == 0) {
        take_names(header, row, 0, 0);
        header->fit = HEADER_ADJUSTED;
    }
    return copied;
}

bool header_find(struct header *header, struct body *body, const struct sample *sample)
{
    *header = (struct header){.fit = HEADER_NONE};
    if (body->rows == 0 || body->width > MAX_COLUMNS)
        return true;
    find_in_text(header, body, sample);
    /* A blank line parts a title from a header of years, whatever the title's width. */
    const struct sample_row *first = &sample->rows[body->first];
    bool is_title = body->first > 0 && first[-1].line + 1 < first->line &&
                    body->first + 1 < sample->count && names_years(body, first);
    if (header->fit >= HEADER_ADJUSTED && !is_title)
        return true;
    if (has_numeric_names(body, sample)) {
        header->other = NULL;
        take_names(header, &sample->rows[body->first++], 0, 0);
        header->fit = HEADER_ADJUSTED;
        return true;
    }
    bool under_comment = body->first > 0 && sample->rows[body->first - 1].kind == RECORD_COMMENT;
    return !under_comment || find_in_comment(header, body, sample);
}

void header_free(struct header *header)
{
    free(header->uncommented.cells);
}
