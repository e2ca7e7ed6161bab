/* The line that names a table's columns, and how its names line up with them. */
#include "table/layout.h"

#include <math.h>
#include <string.h>

enum { FIRST_YEAR = 1800, LAST_YEAR = 2100 };

static double whole_number_at(const struct record *row, size_t column)
{
    return cell_whole_number(record_cell(row, column)->text);
}

static bool has_year_at(const struct record *row, size_t column)
{
    return whole_number_at(row, column) >= FIRST_YEAR && whole_number_at(row, column) <= LAST_YEAR;
}

/* `country,2019,2020` above rows that do not hold years. */
static bool names_years(const struct record *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (row->cells[i].kind == CELL_NUMBER && (!has_year_at(row, i) || has_year_at(row + 1, i)))
            return false;
    return row->numbers < row->count;
}

/* `,0,1` or `0,1`, which pandas writes for columns without names. The second is also a point, so
   it must be the only row without decimals, and x must not go on from it in even steps. */
static bool names_positions(const struct record *row, const struct record *end)
{
    enum { FEWEST_ROWS = 5 };
    size_t indexed = row->cells[0].kind == CELL_EMPTY;
    for (size_t i = indexed; i < row->count; i++)
        if (whole_number_at(row, i) != (double)(i - indexed))
            return false;
    if (indexed)
        return row->count >= 3;
    for (const struct record *below = row + 1; below < end; below++)
        if (whole_number_at(below, 0) >= 0 || whole_number_at(below, 1) >= 0)
            return false;
    return row->count >= 2 && end - row > FEWEST_ROWS &&
           !(fabs(record_cell(row + 2, 0)->value / record_cell(row + 1, 0)->value - 2) < 0.1);
}

/* R writes row names without a heading. They are quoted, or count the rows, or are words or whole
   numbers between blanks. Any other extra cell could be anywhere in the row. */
static bool starts_with_row_names(const struct table_layout *layout)
{
    const struct record *first = layout->first;
    /* Between tabs, a first cell such as 2001-01 is more likely to be data. */
    bool blanks =
        layout->dialect.delimiter == ' ' && !(is_digit(*first->text) && strchr(first->text, '\t'));
    double number = whole_number_at(first, 0);
    bool counts = (number == 0 || number == 1) &&
                  (first + 1 == layout->end || whole_number_at(first + 1, 0) == number + 1);
    return *first->text == '"' || counts || (blanks && (!layout->numeric[0] || number >= 0));
}

/* Makes the row the header, and says how well that fits. */
static enum header_fit fit_names(struct table_layout *layout, const struct record *row)
{
    layout->header = *row;
    layout->skips_row_names = false;
    if (row->filled == 1 && layout->filled > 1)
        return HEADER_NONE;
    if (row->count >= layout->filled && row->filled <= layout->width)
        return layout->dialect.without_numbers == JOIN_NONE ? HEADER_EXACT : HEADER_ADJUSTED;
    const char *label = row->cells[0].text;
    if (row->count == layout->width + 1 && *label &&
        (label[strlen(label) - 1] == ':' || strcmp(label, "%") == 0 || strcmp(label, "//") == 0)) {
        layout->header.cells++;
        layout->header.count--;
        return HEADER_ADJUSTED;
    }
    layout->skips_row_names = row->count + 1 == layout->filled && starts_with_row_names(layout);
    if (layout->skips_row_names)
        return HEADER_ADJUSTED;
    bool is_list = layout->dialect.delimiter != ' ' && row->numbers == 0;
    return is_list && row->line + 1 == layout->first->line ? HEADER_WRONG_WIDTH : HEADER_NONE;
}

/* How many cells could be names, unlike `(kg)`, `$` and `-----`. */
static size_t count_names(const struct record *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++) {
        const char *text = row->cells[i].text;
        count += !strchr("([<", *text) && text[strspn(text, "-=_:+|$% ")];
    }
    return count;
}

/* The header is the line above the data, unless that holds units or a rule. */
static void find_above_data(struct table_layout *layout)
{
    const struct record *near = NULL;
    const struct record *far = NULL;
    for (const struct record *row = layout->first; row > layout->start && !far;)
        if (!(--row)->is_comment)
            *(near ? &far : &near) = row;
    bool two_lines =
        far && far->line + 1 == near->line && fit_names(layout, far) >= HEADER_ADJUSTED;
    bool names_are_far = two_lines && (far->numbers == 0 || count_names(near) == 0) &&
                         count_names(far) > count_names(near);
    const struct record *other = names_are_far ? near : far;
    layout->fit = near ? fit_names(layout, names_are_far ? far : near) : HEADER_NONE;
    if (two_lines && layout->fit == HEADER_EXACT && other->count == layout->header.count)
        layout->other_header = other;
}

void layout_find_header(struct table_layout *layout)
{
    const struct record *first = layout->first;
    bool is_top = first == layout->start;
    bool may_be_header = first + 1 < layout->end && first->count == layout->width && first->numbers;
    bool years = may_be_header && names_years(first);
    /* What a blank line parts from a header of years is a title, whatever its width. */
    if (!is_top && !(years && first[-1].line + 1 < first->line))
        find_above_data(layout);
    if (layout->fit >= HEADER_ADJUSTED)
        return;
    if (years || (may_be_header && (names_positions(first, layout->end) ||
                                    layout_count(layout, first, CELL_TEXT) > first->numbers))) {
        layout->header = *layout->first++;
        layout->fit = HEADER_ADJUSTED;
    } else if (!is_top && first[-1].is_comment && layout->fit == HEADER_NONE) {
        layout->header = first[-1];
        record_parse(&layout->header, NULL);
        if (layout->header.count == layout->width && layout->header.numbers == 0)
            layout->fit = HEADER_ADJUSTED;
    }
    if (layout->fit == HEADER_NONE)
        layout->header = (struct record){0};
}
