/* The line that names a table's columns, and how its names line up with them. */
#include "table/layout.h"

#include <math.h>
#include <string.h>

static double whole_number_at(const struct record *row, size_t column)
{
    return cell_whole_number(record_cell(row, column)->text);
}

static bool has_year_at(const struct record *row, size_t column)
{
    enum { FIRST_YEAR = 1800, LAST_YEAR = 2100 };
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

/* `,0,1`, `id,0,1` or `0,1`, which pandas writes for columns without names. The last is also a
   point, so it must be the only row without decimals, and x must not go on in even steps. */
static bool names_positions(const struct table_layout *layout, const struct record *row)
{
    enum { FEWEST_ROWS = 5 };
    size_t indexed = !*row->cells[0].text || (layout->numeric[0] && row->texts == 1);
    for (size_t i = indexed; i < row->count; i++)
        if (whole_number_at(row, i) != (double)(i - indexed))
            return false;
    if (indexed)
        return row->count >= 3;
    for (const struct record *below = row + 1; below < layout->end; below++)
        if (whole_number_at(below, 0) >= 0 || whole_number_at(below, 1) >= 0)
            return false;
    return row->count >= 2 && layout->end - row > FEWEST_ROWS &&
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
    if (*first->text == '"' || (blanks && (!layout->numeric[0] || number >= 0)))
        return true;
    bool counts = number == 0 || number == 1;
    for (const struct record *row = first + 1; row < layout->end; row++)
        counts &=
            row->numbers == 0 || row->count != layout->width || whole_number_at(row, 0) == ++number;
    return counts;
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
static enum header_fit fit_line_above(struct table_layout *layout, const struct record *row)
{
    const struct record *above = row > layout->start && !row[-1].is_comment ? row - 1 : NULL;
    bool is_under_names = above && above->line + 1 == row->line &&
                          count_names(above) > count_names(row) &&
                          (above->numbers == 0 || count_names(row) == 0) &&
                          fit_names(layout, above) >= HEADER_ADJUSTED;
    return fit_names(layout, is_under_names ? above : row);
}

void layout_find_header(struct table_layout *layout)
{
    const struct record *first = layout->first;
    const struct record *comment = first > layout->start && first[-1].is_comment ? first - 1 : NULL;
    const struct record *top = comment ? comment : first;
    bool may_be_header = first + 1 < layout->end && first->count == layout->width && first->numbers;
    bool years = may_be_header && names_years(first);
    /* What a blank line parts from a header of years is a title, whatever its width. */
    if (top > layout->start && !(years && first[-1].line + 1 < first->line))
        layout->fit = fit_line_above(layout, top - 1);
    if (layout->fit >= HEADER_ADJUSTED)
        return;
    if (years || (may_be_header && (names_positions(layout, first) ||
                                    layout_count(layout, first, CELL_TEXT) > first->numbers))) {
        layout->header = *layout->first++;
        layout->fit = HEADER_ADJUSTED;
    } else if (comment && layout->fit == HEADER_NONE && comment->count == layout->width &&
               layout_count(layout, comment, CELL_NUMBER) == 0) {
        layout->header = *comment;
        layout->fit = HEADER_ADJUSTED;
    }
    if (layout->fit == HEADER_NONE)
        layout->header = (struct record){0};
}
