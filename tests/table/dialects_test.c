/* Writes random tables in random dialects, and reads them back. */
#include "support/chance.h"
#include "support/test.h"
#include "table/loading.h"

#include <stdio.h>

enum { MOST_ROWS = 400, TABLES = 600 };

struct style {
    const char *delimiter, *line_end, *sign;
    char mark;
    bool groups, quotes_all, has_header, has_title, has_index, has_labels, has_footnote;
};

struct writer {
    struct chance *chance;
    struct style style;
    struct text file;
    bool line_is_open;
    double x[MOST_ROWS], y[MOST_ROWS];
    size_t rows, skipped;
};

static struct style pick_style(struct chance *chance)
{
    static const char *const delimiters[] = {",", ", ", ";", "\t", " ", "   ", "|"};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    static const char *const signs[] = {"", "", "%", "€"};
    struct style style = {0};
    style.delimiter = CHANCE_PICK(chance, delimiters);
    style.line_end = CHANCE_PICK(chance, line_ends);
    style.sign = CHANCE_PICK(chance, signs);
    style.mark = chance_one_in(chance, 3) ? ',' : '.';
    bool *flags[] = {&style.groups,    &style.quotes_all, &style.has_title,
                     &style.has_index, &style.has_labels, &style.has_footnote};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        *flags[i] = chance_one_in(chance, 3);
    style.has_header = !chance_one_in(chance, 3);
    return style;
}

static void put_cell(struct writer *writer, const char *cell)
{
    bool quoted = writer->style.quotes_all || strchr(cell, *writer->style.delimiter);
    text_format(&writer->file, quoted ? "%s\"%s\"" : "%s%s",
                writer->line_is_open ? writer->style.delimiter : "", cell);
    writer->line_is_open = true;
}

static void end_line(struct writer *writer, const char *rest)
{
    text_format(&writer->file, "%s%s", rest, writer->style.line_end);
    writer->line_is_open = false;
}

static double put_number(struct writer *writer, const char *sign)
{
    const struct style *style = &writer->style;
    int cents = chance_integer(writer->chance, 0, 9999999);
    bool negative = chance_one_in(writer->chance, 4);
    struct text cell = {0};
    text_add(&cell, negative ? "-" : "");
    if (style->groups && cents >= 100000)
        text_format(&cell, "%d%c%03d", cents / 100000, style->mark == '.' ? ',' : '.',
                    cents / 100 % 1000);
    else
        text_format(&cell, "%d", cents / 100);
    text_format(&cell, "%c%02d%s", style->mark, cents % 100, sign);
    put_cell(writer, cell.data);
    text_free(&cell);
    return (negative ? -cents : cents) / 100.0;
}

static void put_row(struct writer *writer, int number)
{
    static const char *const labels[] = {"Oslo", "New York", "Rome, Italy", "北京", "2024-01-31"};
    char index[16];
    snprintf(index, sizeof index, "%d", number);
    if (writer->style.has_index)
        put_cell(writer, index);
    if (writer->style.has_labels)
        put_cell(writer, CHANCE_PICK(writer->chance, labels));
    writer->x[writer->rows] = put_number(writer, "");
    if (number > 3 && chance_one_in(writer->chance, 10)) {
        put_cell(writer, "NA");
        writer->skipped++;
    } else {
        writer->y[writer->rows++] = put_number(writer, writer->style.sign);
    }
    end_line(writer, "");
    if (chance_one_in(writer->chance, 20))
        end_line(writer, chance_one_in(writer->chance, 2) ? "# checked, 2 times" : "");
}

static void put_table(struct writer *writer)
{
    const struct style *style = &writer->style;
    if (style->has_title) {
        end_line(writer, "Prices in 2024, as collected by the class");
        end_line(writer, "");
    }
    if (style->has_header) {
        if (style->has_index)
            put_cell(writer, "id");
        if (style->has_labels)
            put_cell(writer, "city");
        put_cell(writer, "size");
        put_cell(writer, "cost");
        end_line(writer, "");
    }
    int rows = chance_integer(writer->chance, 3, chance_one_in(writer->chance, 8) ? MOST_ROWS : 9);
    for (int number = 1; number <= rows; number++)
        put_row(writer, number);
    if (style->has_footnote)
        end_line(writer, "Source: our own survey of the town");
}

TEST(a_table_written_in_any_dialect_reads_back_exactly)
{
    struct chance chance = {.state = 5};
    for (int i = 0; i < TABLES; i++) {
        struct writer writer = {.chance = &chance, .style = pick_style(&chance)};
        put_table(&writer);
        struct error error = {0};
        struct table *table = loading_try((struct loading){.contents = writer.file.data}, &error);
        bool same = table && table->rows == writer.rows && table->skipped == writer.skipped;
        for (size_t row = 0; same && row < writer.rows; row++)
            same = table->columns[0].values[row] == writer.x[row] &&
                   table->columns[1].values[row] == writer.y[row];
        ck_assert_msg(same, "table %d: %s\n%.900s", i, error.message, writer.file.data);
        table_free(table);
        text_free(&writer.file);
    }
}
