/* Files that are long enough to be read in many blocks, on two threads. */
#include "base/array.h"
#include "support/test.h"
#include "table/loading.h"

enum { ROWS = 60000 };

/* Row i, on line i + 2, holds i + 0.5 and -3i. `odd_rows` replace row 30,000 and row 30,100. */
static struct text long_file(const char *const odd_rows[2])
{
    struct text text = {0};
    text_add(&text, "name,a,b\n");
    for (int row = 0; row < ROWS; row++) {
        if (odd_rows && (row == 30000 || row == 30100))
            text_line(&text, "%s", odd_rows[row == 30100]);
        else
            text_line(&text, "%s,%d.5,%d", row % 7 ? "Al" : "\"Bo, Jr\"", row, -3 * row);
    }
    return text;
}

TEST(every_row_arrives_once_and_in_order)
{
    struct text text = long_file(NULL);
    struct table *table = loading_succeeds((struct loading){.contents = text.data});
    ck_assert_uint_eq(table->rows, ROWS);
    size_t wrong = 0;
    for (int row = 0; row < ROWS; row++)
        wrong += table->columns[0].values[row] != row + 0.5 ||
                 table->columns[1].values[row] != -3.0 * row;
    ck_assert_uint_eq(wrong, 0);
    table_free(table);
    text_free(&text);
}

static const struct {
    const char *rows[2], *message;
} two_faults[] = {
    {{"Cy,1,2,3", "\xff,1,2"}, "t.csv:30002: the table has 3 columns but this row has 4"},
    {{"\xff,1,2", "Cy,1,2,3"}, "t.csv:30002: this is not UTF-8 text"},
    {{"Cy,one,2", "Cy,two,2"}, "t.csv:30002: 'one' in 'a' is not a number"},
};

TEST_EACH(reading_ahead_does_not_hide_an_earlier_fault, LENGTH(two_faults))
{
    struct text text = long_file(two_faults[_i].rows);
    loading_fails((struct loading){.contents = text.data}, ERROR_DATA, two_faults[_i].message);
    text_free(&text);
}

static bool count_down(void *reports_left, double done)
{
    (void)done;
    return --*(int *)reports_left != 0;
}

TEST(a_stop_at_any_moment_is_obeyed)
{
    struct text text = long_file(NULL);
    int left = 0;
    struct progress progress = {count_down, &left};
    struct loading loading = {.contents = text.data, .progress = &progress};
    table_free(loading_succeeds(loading));
    int reports = -left;
    ck_assert_int_gt(reports, 20);
    for (int moment = 1; moment <= reports; moment++) {
        left = moment;
        loading_fails(loading, ERROR_STOPPED, "stopped");
        ck_assert_int_eq(left, 0);
    }
    text_free(&text);
}

TEST(lines_may_all_be_as_long_as_the_limit)
{
    struct text text = {0};
    for (int line = 0; line < 3; line++)
        text_line(&text, "#%*s", (1 << 20) - 1, "");
    for (int row = 1; row <= 8; row++)
        text_line(&text, "%d,%d,a%*s", row, 9 - row, (1 << 20) - 5, "z");
    loading_gives((struct loading){.contents = text.data},
                  "column 1,column 2: 1,8 2,7 3,6 4,5 5,4 6,3 7,2 8,1", "lines 1-3, above");
    text_free(&text);
}

TEST(a_table_is_found_below_more_comments_than_a_block_holds)
{
    struct text text = {0};
    for (int line = 0; line < ROWS; line++)
        text_line(&text, "# %d is the number of this long remark", line);
    text_add(&text, "# a b\n1.5 20\n3 -4\n");
    loading_gives((struct loading){.contents = text.data}, "a,b: 1.5,20 3,-4", "lines 1-60000");
    text_free(&text);
}

TEST(a_late_row_past_the_limit_of_columns_is_refused)
{
    struct text text = {0};
    text_add(&text, "a,b\n1,2\n3,5\n4,6\n");
    for (int row = 0; row < 300; row++)
        text_add(&text, "7,8\n");
    for (int column = 0; column < 3000; column++)
        text_add(&text, "9,");
    loading_fails((struct loading){.contents = text.data}, ERROR_DATA,
                  "t.csv:305: more than the limit of 1,000 columns");
    text_free(&text);
}

TEST(a_quote_that_only_another_dialect_leaves_open_is_no_fault)
{
    loading_gives((struct loading){.contents = "note,a,b\n\"one\n\",1.5,20\ntwo,3,-4\n"},
                  "a,b: 1.5,20 3,-4", NULL);
}

TEST(a_quote_left_open_in_the_middle_of_the_first_row_is_named)
{
    loading_fails((struct loading){.contents = "n,m,a\nAl,\"Jr,1\nBo,Sr,3\n"}, ERROR_DATA,
                  "t.csv:2: a quote opens here");
}
