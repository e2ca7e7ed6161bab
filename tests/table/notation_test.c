#include "base/array.h"
#include "support/test.h"
#include "table/loading.h"

static const struct {
    const char *contents, *expected, *note;
} readable[] = {
    {"a;b\n1;2,5\n2;1,234\n", "a,b: 1,2.5 2,1.234", "In b, the comma is read as the decimal"},
    {"a;b\n1;28,801\n2;30,332\n", "a,b: 1,28.801 2,30.332", "decimal mark"},
    {"a b\n1,5 200,5\n2,5 300,5\n", "a,b: 1.5,200.5 2.5,300.5", NULL},
    {"a,b\n1,\"2,5\"\n2,\"1,234\"\n", "a,b: 1,2.5 2,1.234", NULL},
    {"a,b\n1,\"1,100\"\n2,950\n", "a,b: 1,1100 2,950",
     "thousands separators are removed, as from 1,100"},
    {"a\tb\n1\t1,100\n2\t2,192,098\n", "a,b: 1,1100 2,2192098", "thousands"},
    {"a\tb\n1.5\t1,100\n2\t2,300\n", "a,b: 1.5,1100 2,2300", "thousands"},
    {"a;b\n1;1.100\n2;1.234,5\n", "a,b: 1,1100 2,1234.5", "thousands"},
    {"a;b\n1,5;1.100\n2;950\n", "a,b: 1.5,1100 2,950", "thousands"},
    {"a b\n1 3.600\n2 1.800\n", "a,b: 1,3.6 2,1.8", NULL},
    {"a;b\n1;1\u00a0234,5\n2;12 000\n", "a,b: 1,1234.5 2,12000", "thousands"},
    {"a;b\n1;1'234.5\n2;12,34,567\n", "a,b: 1,1234.5 2,1234567", "thousands"},
    {"a,b\n1,\"$1,200.50\"\n2,-$3\n3,4\n", "a,b: 1,1200.5 2,-3 3,4", "the sign $ is removed"},
    {"a;b\n1;2,50 €\n2;3 €\n", "a,b: 1,2.5 2,3", "the sign € is removed"},
    {"a,b\n1,-24%\n2,+13%\n3,0\n", "a,b: 1,-24 2,13 3,0", "the sign % is removed"},
    {"a;b\n1;$1,100\n2;$2,300\n", "a,b: 1,1100 2,2300", "thousands"},
    {"a;b\n1;Fr. 1'100\n2;Fr. 20.50\n", "a,b: 1,1100 2,20.5", "the sign Fr. is removed"},
    {"a\tb\n1\tRs. 1,100\n2\tRs. 50\n", "a,b: 1,1100 2,50", "the sign Rs. is removed"},
    {"a\tb\n1\t$3.459\n2\t$3.129\n", "a,b: 1,3.459 2,3.129", "the sign $ is removed"},
    {"a,b\n(1),(5)\n2,6\n", "a,b: -1,-5 2,6", "is read as negative"},
    {"a,b\n1,($5)\n2,$6\n", "a,b: 1,-5 2,6", "is read as negative"},
    {"a,b\n1,\u22125\n2,３．５\n", "a,b: 1,-5 2,3.5", NULL},
    {"a,b\n1.,1E300\n.5,-1e-300\n", "a,b: 1,1e+300 0.5,-1e-300", NULL},
};

TEST_EACH(a_column_is_read_in_its_own_notation, LENGTH(readable))
{
    loading_gives((struct loading){.contents = readable[_i].contents}, readable[_i].expected,
                  readable[_i].note);
}

static const struct {
    const char *contents, *message;
} unreadable[] = {
    {"a\tb\n1\t950\n2\t1,100\n", "t.csv:3: '1,100' in 'b' could have decimals"},
    {"a\tb\n1\t950\n2\t1.100\n", "t.csv:3: '1.100' in 'b' could have decimals"},
    {"a;b\n1;950\n2;1,100\n", "t.csv:3: '1,100' in 'b' could have decimals"},
    {"a\tb\n1\t1.100 €\n2\t2.300 €\n", "t.csv:2: '1.100 €' in 'b' could have decimals"},
    {"a;b\n1;250.000\n2;310.000\n", "--decimal point or --decimal comma"},
    {"a;b\n1;2.5\n2;3,5\n", "t.csv:3: '3,5' in 'b' is not written like '2.5' on line 2"},
    {"a,b\n1,$2\n2,€3\n", "t.csv:3: '€3' in 'b' is not written like '$2'"},
    {"a,b\n1,20%\n2,0.3\n", "t.csv:3: '0.3' in 'b' is not written like '20%'"},
    {"a;b\n1;2\n2;3\n3;20.-\n", "t.csv:4: '20.-' in 'b' is not a number"},
    {"a;b\n1;2\n2;3\n3;(1€500)\n", "t.csv:4: '(1€500)' in 'b' is not a number"},
    {"a;b\n1;2\n2;3\n3;- $5\n", "t.csv:4: '- $5' in 'b' is not a number"},
    {"a;b\n1;2\n2;3\n3;(-5)\n", "t.csv:4: '(-5)' in 'b' is not a number"},
    {"a;b\n1;2\n2;3\n3;1,23,4\n", "t.csv:4: '1,23,4' in 'b' is not a number"},
};

TEST_EACH(a_doubtful_or_mixed_column_is_never_guessed, LENGTH(unreadable))
{
    loading_fails((struct loading){.contents = unreadable[_i].contents}, ERROR_DATA,
                  unreadable[_i].message);
}

TEST(the_decimal_option_settles_a_doubt)
{
    struct loading loading = {.contents = "a\tb\n1\t950\n2\t1,100\n",
                              .options.decimal = DECIMAL_POINT};
    loading_gives(loading, "a,b: 1,950 2,1100", "thousands");
    loading.options.decimal = DECIMAL_COMMA;
    loading_gives(loading, "a,b: 1,950 2,1.1", "decimal mark");
}

TEST(the_decimal_option_leaves_a_column_that_settles_itself)
{
    struct loading loading = {.contents = "t,v\n\"20,5\",1.204\n\"25,1\",1.517\n"};
    loading_fails(loading, ERROR_DATA, "'1.204' in 'v' could have decimals");
    loading.options.decimal = DECIMAL_POINT;
    loading_gives(loading, "t,v: 20.5,1.204 25.1,1.517", "In t, the comma is read as the decimal");
    loading.options.decimal = DECIMAL_COMMA;
    loading_gives(loading, "t,v: 20.5,1204 25.1,1517", "In v, thousands separators are removed");
}

/* What the last line shows must hold for the first, however far apart they are. */
static const struct {
    const char *header, *row, *last;
    double first_y;
} late[] = {
    {"a;b", "5;1,250", "7;1,234,567", 1250},
    {"a\tb", "5\t1.250", "7\t0,5", 1250},
    {"a\tb\tc", "5\t1,250\t5", "7\t3\t0,5", 1.25},
};

TEST_EACH(the_last_row_can_decide_a_columns_notation, LENGTH(late))
{
    struct text text = {0};
    text_format(&text, "%s\n", late[_i].header);
    for (int row = 0; row < 20000; row++)
        text_format(&text, "%s\n", late[_i].row);
    text_add(&text, late[_i].last);
    struct table *table =
        loading_succeeds((struct loading){.contents = text.data, .x = "a", .y = "b"});
    ck_assert_uint_eq(table->rows, 20001);
    ck_assert_double_eq(table->columns[1].values[0], late[_i].first_y);
    ck_assert_double_eq(table->columns[1].values[19999], late[_i].first_y);
    table_free(table);
    text_free(&text);
}
