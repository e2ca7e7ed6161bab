#include "base/array.h"
#include "support/scratch.h"
#include "support/test.h"
#include "table/loading.h"

static const char flats[] = "id,Area,\"Rent, net\",Étage,city\n1,30,400,2,Rome\n2,45,650,5,Oslo\n";

static const struct {
    struct loading loading;
    const char *expected, *note;
} choices[] = {
    {{flats, .x = "area", .y = "4"}, "Area,Étage: 30,2 45,5", "not chosen: id, Rent, net, city"},
    {{flats, .x = "éTAGE, 3,1", .y = "2"}, "Étage,Rent, net,id,Area: 2,400,1,30 5,650,2,45", NULL},
    {{flats, .x = "rent, net", .y = "2"}, "Rent, net,Area: 400,30 650,45", NULL},
    {{flats, .y = "Rent, net"}, "Area,Étage,Rent, net: 30,2,400 45,5,650", "row numbers: id"},
    {{flats, .x = "2,4"}, "Area,Étage,Rent, net: 30,2,400 45,5,650", "as text: city"},
    {{.contents = "y,x\n1,2\n3,5\n"}, "x,y: 2,1 5,3", NULL},
    {{.contents = "one,a,b\n1,2,3\n1,4,7\n"}, "a,b: 2,3 4,7", "as constant: one"},
    {{.contents = "n,a\n1,3\n2,7\n"}, "n,a: 1,3 2,7", NULL},
    {{.contents = ",a,b\n0,5,3\n1,5,7\n"}, "a,b: 5,3 5,7", "row numbers: column 1"},
    {{.contents = "1,1,3\n1,2,7\n1,3,8\n"},
     "column 2,column 3: 1,3 2,7 3,8",
     "as constant: column 1"},
    {{"a,b,c\n1,2,NA\n3,4,oops\n", .x = "a", .y = "b"}, "a,b: 1,2 3,4", NULL},
    {{"size,cost\n(m2),$\n1,2\n3,5\n", .x = "size", .y = "cost"}, "size,cost: 1,2 3,5", NULL},
};

TEST_EACH(columns_are_chosen_by_name_by_number_or_by_what_is_left, LENGTH(choices))
{
    loading_gives(choices[_i].loading, choices[_i].expected, choices[_i].note);
}

static const struct {
    struct loading loading;
    enum error_kind kind;
    const char *message;
} refusals[] = {
    {{.contents = flats}, ERROR_COLUMNS, "--x and --y from: 1 id, 2 Area, 3 Rent, net, 4 Étage"},
    {{flats, .x = "area"}, ERROR_COLUMNS, "--x and --y"},
    {{.contents = "day,a,b\n1,5,3\n2,6,7\n"}, ERROR_COLUMNS, "1 day"},
    {{flats, .x = "area,size", .y = "4"},
     ERROR_USAGE,
     "no column 'size'; give a name or number from: 1 id"},
    {{flats, .x = "id,Rent, net", .y = "4"},
     ERROR_USAGE,
     "no column 'Rent'; give a name or number"},
    {{"size,cost\nm2,USD\n1,2\n3,5\n", .x = "size"}, ERROR_USAGE, "from: 1 m2, 2 USD"},
    {{flats, .y = "6"}, ERROR_USAGE, "no column '6'"},
    {{flats, .x = "2", .y = "area"}, ERROR_USAGE, "'Area' is chosen twice"},
    {{flats, .x = "city", .y = "2"}, ERROR_DATA, "t.csv:2: 'Rome' in 'city' is not a number"},
};

TEST_EACH(an_open_or_wrong_choice_is_explained, LENGTH(refusals))
{
    loading_fails(refusals[_i].loading, refusals[_i].kind, refusals[_i].message);
}

static const char *const sideways[] = {
    "x,2,4,5,7\ny,3,6,8,9\n",
    "x,1,2\ny,3,6\n",
    "x: 1 2 3\ny: 2 4 7\n",
    "1,2,3\n2,4,7\n",
    "x = [1,2]\ny = [2,4]\n",
    "x = [1,2,3]\ny = [2,4,7]\n",
    "x = [1,2,3,4]\ny = [2,4,7,8]\n",
    "x = [1, 2, 3, 4, 5]\ny = [2, 4, 7, 8, 9]\n",
    "import numpy as np\nx = np.array([1, 2, 3, 4])\ny = np.array([2, 4, 7, 8])\n",
    "x <- c(1,2,3,4)\ny <- c(2,4,7,8)\n",
    "x = [1 2 3 4];\ny = [2 4 7 8];\n",
    "area=[1,2,3,4]\nrooms=[5,7,6,8]\nprice=[2,4,7,8]\n",
};

TEST_EACH(data_that_lies_in_rows_is_never_read_as_columns, LENGTH(sideways))
{
    struct error error = {0};
    ck_assert_ptr_null(loading_try((struct loading){.contents = sideways[_i]}, &error));
    assert_contains(error.message, "write them as two columns");
}

TEST(a_column_that_varies_only_at_the_end_is_not_constant)
{
    struct text text = {0};
    text_add(&text, "a,b,c\n");
    for (int row = 0; row < 5000; row++)
        text_format(&text, "%d,%d,%d\n", row == 4999, row % 7, row % 5);
    loading_fails((struct loading){.contents = text.data}, ERROR_COLUMNS, "1 a, 2 b, 3 c");
    struct table *table = loading_succeeds((struct loading){text.data, .y = "c"});
    ck_assert_uint_eq(table->features, 2);
    ck_assert_double_eq(table->columns[0].values[4999], 1);
    table_free(table);
    text_free(&text);
}

TEST(a_source_previews_its_columns_and_loads_again_after_asking)
{
    struct error error;
    struct source *source =
        source_open(scratch_write("t.csv", "id,a,b,c,d\n1,2,3,$4,p\n2,5,7,$9,q\n"),
                    &(struct source_options){0}, NULL, &error);
    ck_assert_uint_eq(source_column_count(source), 5);
    ck_assert_int_eq(source_column(source, 0)->kind, COLUMN_ROW_NUMBERS);
    ck_assert_int_eq(source_column(source, 4)->kind, COLUMN_TEXT);
    ck_assert_str_eq(source_column(source, 3)->cells[1], "$9");
    ck_assert_ptr_null(source_column(source, 3)->cells[2]);

    ck_assert_ptr_null(table_load(source, &(struct column_choice){0}, NULL, &error));
    struct table *table =
        table_load(source, &(struct column_choice){{"c", "a"}, 2, .y = "b"}, NULL, &error);
    ck_assert_uint_eq(table->columns[0].number, 4);
    ck_assert_double_eq(table->columns[0].values[1], 9);
    table_free(table);
    source_close(source);
}
