#include "support/scratch.h"
#include "support/test.h"
#include "table/printout.h"

static struct source *open_text(const char *contents)
{
    struct error error;
    struct source *source =
        source_open(scratch_write("t.csv", contents), &(struct source_options){0}, NULL, &error);
    ck_assert_msg(source, "%s", error.message);
    return source;
}

TEST(a_printout_keeps_every_cell_and_the_unit_of_its_last_digit)
{
    struct source *source = open_text("update,rows,a,loss\n0,,1.250,3e5\n1,3 4,-inf,nan\n");
    struct error error;
    struct printout *printout = printout_load(source, NULL, &error);
    ck_assert(source_has_header(source));
    ck_assert_uint_eq(printout->rows, 2);
    ck_assert_uint_eq(printout->lines[1], 3);
    ck_assert_int_eq(printout_at(printout, 0, 1)->kind, PRINTED_NOTHING);
    ck_assert_int_eq(printout_at(printout, 1, 1)->kind, PRINTED_TEXT);
    ck_assert_double_eq(printout_at(printout, 0, 2)->value, 1.25);
    assert_close(printout_at(printout, 0, 2)->unit, 0.001, 1e-18);
    ck_assert_double_eq(printout_at(printout, 0, 3)->unit, 1e5);
    ck_assert(printout_at(printout, 1, 2)->value == -INFINITY);
    ck_assert_int_eq(printout_at(printout, 1, 3)->kind, PRINTED_NUMBER);
    ck_assert_double_nan(printout_at(printout, 1, 3)->value);
    printout_free(printout);
    source_close(source);
}

TEST(a_printout_may_be_one_column_without_a_header)
{
    struct source *source = open_text("0.5\n0.25\n");
    struct error error;
    struct printout *printout = printout_load(source, NULL, &error);
    ck_assert(!source_has_header(source));
    ck_assert_uint_eq(printout->columns, 1);
    ck_assert_double_eq(printout_at(printout, 1, 0)->value, 0.25);
    printout_free(printout);
    source_close(source);
}
