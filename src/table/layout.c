#include "table/layout.h"

#include "base/array.h"
#include "base/language.h"

#include <string.h>

/* Where two read a file equally well, the earlier wins: a comma may be part of a number, and a
   blank part of a name. */
static const struct dialect dialects[] = {
    {'\t', JOIN_NONE, JOIN_NONE},    {';', JOIN_NONE, JOIN_NONE}, {'|', JOIN_NONE, JOIN_NONE},
    {',', JOIN_NONE, JOIN_NONE},     {' ', JOIN_NONE, JOIN_NONE}, {' ', JOIN_TEXT, JOIN_NONE},
    {' ', JOIN_TEXT, JOIN_ONE_SPACE}};

/* Takes the width whose rows hold the most numbers, which prose and stray rows seldom do. */
static void find_width(struct table_layout *layout)
{
    size_t numbers[MAX_COLUMNS + 1] = {0};
    size_t rows[MAX_COLUMNS + 1] = {0};
    for (const struct record *row = layout->start; row < layout->end; row++) {
        numbers[row->count] += row->numbers;
        rows[row->count] += row->numbers > 0;
        if (numbers[row->count] > numbers[layout->width])
            layout->width = row->count;
    }
    layout->rows = rows[layout->width];
}

static bool has_table_shape(const struct table_layout *layout, const struct record *row)
{
    return row->count == layout->width && row->numbers > 0;
}

static void find_numeric_columns(struct table_layout *layout)
{
    layout->all_numeric = true;
    for (size_t column = 0; column < layout->width; column++) {
        size_t counts[CELL_TEXT + 1] = {0};
        for (const struct record *row = layout->start; row < layout->end; row++)
            counts[record_cell(row, column)->kind] += has_table_shape(layout, row);
        bool is_text = counts[CELL_TEXT] > counts[CELL_NUMBER];
        layout->numeric[column] = !is_text && counts[CELL_NUMBER] > 0;
        layout->numeric_count += layout->numeric[column];
        layout->all_numeric &= !is_text;
        if (counts[CELL_EMPTY] < layout->rows)
            layout->filled = column + 1;
    }
}

size_t layout_count(const struct table_layout *layout, const struct record *row,
                    enum cell_kind kind)
{
    size_t count = 0;
    for (size_t column = 0; column < row->count; column++)
        count += layout->numeric[column] && row->cells[column].kind == kind;
    return count;
}

/* Whether a row of data below has the same word, such as a class, in one of its columns. */
static bool shares_word(const struct table_layout *layout, const struct record *row)
{
    for (const struct record *below = row + 1; below < layout->end; below++)
        for (size_t i = 0; has_table_shape(layout, below) && i < row->count; i++)
            if (row->cells[i].kind == CELL_TEXT &&
                strcmp(row->cells[i].text, below->cells[i].text) == 0)
                return true;
    return false;
}

/* A row of data with a missing value or a typo must not be taken for a title or a header. */
static bool is_faulty_data(const struct table_layout *layout, const struct record *row)
{
    bool is_full = row->count == layout->width;
    bool has_numbers = layout_count(layout, row, CELL_NUMBER) > 0;
    /* Between blanks, a title such as `Table 1` has the shape of a faulty row. */
    if (layout->dialect.delimiter == ' ' && row->texts > 0 && row->line + 1 < row[1].first_line)
        return false;
    if (layout_count(layout, row, CELL_TEXT) == 0)
        return has_numbers || layout_count(layout, row, CELL_MISSING) > 0 ||
               (is_full && row > layout->start);
    /* A header may share a word too, as `spam` does above spam and ham. */
    if (is_full && !has_numbers && layout->numeric_count == 1 && shares_word(layout, row))
        return is_digit(*row->text) || row > layout->start;
    return is_full ? has_numbers : row->filled == 1 && cell_resembles_number(row->cells[0].text);
}

static bool is_good_data(const struct table_layout *layout, const struct record *row)
{
    return has_table_shape(layout, row) && layout_count(layout, row, CELL_TEXT) == 0 &&
           layout_count(layout, row, CELL_NUMBER) >= MIN(layout->numeric_count, 2);
}

/* The data starts with its first good row, or with the faulty rows just above that. */
static const struct record *find_first_row(const struct table_layout *layout)
{
    const struct record *first = layout->start;
    while (first < layout->end && !is_good_data(layout, first))
        first++;
    if (first == layout->end)
        for (first = layout->start; !has_table_shape(layout, first);)
            first++;
    /* The line above Markdown's rule is the header, even if its names are numbers. */
    if (first + 2 < layout->end && layout->dialect.delimiter == '|' && first[1].numbers == 0 &&
        strstr(first[1].text, "---") && (first == layout->start || !strstr(first[-1].text, "---")))
        return first + 2;
    for (const struct record *row = first; row > layout->start;) {
        if (!(--row)->is_comment && !is_faulty_data(layout, row))
            break;
        first = row->is_comment ? first : row;
    }
    return first;
}

static void read_layout(struct table_layout *layout, struct record_reader *reader,
                        struct dialect dialect, size_t limit)
{
    struct record_block *sample = &reader->blocks[0];
    reader->dialect = dialect;
    input_rewind(&reader->input);
    record_read_block(reader, sample, limit);
    record_parse_block(sample);
    *layout = (struct table_layout){dialect, sample->records, .first = sample->records};
    layout->end = layout->start + sample->count;
    find_width(layout);
    if (layout->rows == 0)
        return;
    find_numeric_columns(layout);
    layout->first = find_first_row(layout);
    layout_find_header(layout);
}

static bool is_better(const struct table_layout *a, const struct table_layout *b)
{
    if (a->rows == 0 || b->rows == 0)
        return a->rows > 0;
    /* A few lines of prose that happen to split well do not outweigh a table. */
    if (a->width > 1 && b->width > 1 && MAX(a->rows, b->rows) > 3 * MIN(a->rows, b->rows))
        return a->rows > b->rows;
    if (MIN(a->numeric_count, 2) != MIN(b->numeric_count, 2))
        return a->numeric_count > b->numeric_count;
    if (a->all_numeric != b->all_numeric && a->numeric_count > 1)
        return a->all_numeric;
    /* A header with numbers in it may be a row that this dialect splits badly. */
    enum header_fit a_fit = a->header.numbers > 0 ? HEADER_NONE : a->fit;
    enum header_fit b_fit = b->header.numbers > 0 ? HEADER_NONE : b->fit;
    return a_fit != b_fit ? a_fit > b_fit : a->rows > b->rows;
}

/* Each sample replaces the one before, so the best is read again at the end. */
static bool try_dialects(struct table_layout *best, struct record_reader *reader, char given,
                         size_t limit)
{
    for (size_t i = 0; i < (given && given != ' ' ? 1 : LENGTH(dialects)); i++) {
        struct dialect dialect = dialects[i];
        dialect.delimiter = given ? given : dialect.delimiter;
        struct table_layout layout;
        read_layout(&layout, reader, dialect, limit);
        if (reader->input.failed && !reader->is_malformed)
            return false;
        /* If no dialect finds rows, one that found a fault has the best message. */
        if (i == 0 || is_better(&layout, best) || (best->rows == 0 && reader->is_malformed))
            *best = layout;
    }
    read_layout(best, reader, best->dialect, limit);
    return !reader->input.failed;
}

/* Whether the line assigns a list, as in `x = [1, 2]`, `x = np.array([1, 2])` or `x <- c(1, 2)`. */
static bool assigns_list(const char *line)
{
    line += strcspn(line, "=<:,;|\"");
    size_t sign = strspn(line, "=<-:");
    line += sign + strspn(line + sign, " abcdefghijklmnopqrstuvwxyz.");
    return sign > 0 && strspn(line, "[({") > 0 && is_digit(line[strspn(line, "[({ -.")]);
}

/* Split at its commas, `4,9  628,57 €` has the cell `9  628`. */
static bool splits_decimals(const struct record *row)
{
    for (const struct table_cell *cell = row->cells + 1; cell + 1 < row->cells + row->count; cell++)
        if (cell->kind == CELL_TEXT && strpbrk(cell->text, " \t") &&
            !cell->text[strspn(cell->text, "0123456789 \t-")])
            return true;
    return false;
}

static bool check_layout(const struct table_layout *layout, char given, struct input *input)
{
    const struct record *first = layout->first;
    if (layout->start == layout->end)
        return input_fail(input, 0, _("it is empty; give rows of numbers, such as 30,1100"));
    if (layout->fit != HEADER_EXACT && assigns_list(first->text))
        return input_fail(input, first->line,
                          _("the data lies in rows, as lists in a program; if they are x and y, "
                            "write them as two columns"));
    if (layout->rows == 0)
        return input_fail(input, 0,
                          _("no rows of numbers were found; give rows such as 30,1100 with no # in "
                            "front, or name what separates the cells with --delimiter"));
    if (!given && layout->dialect.delimiter == ',' && layout->fit < HEADER_ADJUSTED &&
        splits_decimals(first))
        return input_fail(
            input, first->line,
            _("commas or blanks could separate the cells; name which with --delimiter"));
    /* MATLAB shows a matrix under a line such as `1.0e+03 *`. */
    for (const struct record *row = layout->start; row <= first; row++)
        if (row->count == 2 && row->numbers == 1 && strcmp(row->cells[1].text, "*") == 0)
            return input_fail(input, row->line,
                              _("the numbers below are shown divided by this factor; save them in "
                                "full, as MATLAB's writematrix does"));
    return true;
}

bool layout_find(struct table_layout *layout, struct record_reader *reader, char delimiter)
{
    if (!try_dialects(layout, reader, delimiter, SAMPLE_RECORDS))
        return false;
    /* A longer sample is read only if this one is mostly not a table. */
    bool is_poor = reader->blocks[0].count == SAMPLE_RECORDS &&
                   (layout->rows < SAMPLE_RECORDS / 2 || layout->width < 2);
    return (!is_poor || try_dialects(layout, reader, delimiter, BLOCK_RECORDS)) &&
           check_layout(layout, delimiter, &reader->input);
}
