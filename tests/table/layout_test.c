#include "base/array.h"
#include "support/test.h"
#include "table/loading.h"

static const struct {
    const char *contents, *note;
} same_table[] = {
    {"a,b\n1.5,20\n3,-4\n", NULL},
    {"a;b\n1.5;20\n3;-4\n", NULL},
    {"a\tb\n1.5\t20\n3\t-4\n", NULL},
    {"  a     b\n  1.5  20 \n  3\t -4\n", NULL},
    {"a\t\tb\n1.5\t20\n3\t\t-4\n", NULL},
    {"a, b\n1.5, 20\n3 , -4\n", NULL},
    {"a，b\n1.5，20\n3，-4\n", NULL},
    {"a,b\r\n1.5,20\r\n3,-4\r\n", NULL},
    {"a,b\r1.5,20\r3,-4", NULL},
    {"\xef\xbb\xbf\"a\",\"b\"\n\"1.5\",\"20\"\n\"3\",\"-4\"\n", NULL},
    {"\na,b\n\n1.5,20\n  \n,\n3,-4\n,\n\n", NULL},
    {"a,b\n1.5,20,\n3,-4,\n", NULL},
    {"a,b,\n1.5,20,\n3,-4,\n", "as empty: column 3"},
    {"| a | b |\n|---|---|\n| 1.5 | 20 |\n| 3 | -4 |\n", "line 2, above"},
    {"# by hand\na,b\n1.5,20\n#2,2\n3,-4\n", "line 4, a comment"},
    {"# a b\n1.5 20 # first\n3 -4\n", NULL},
    {"Report,\n,\nMade in 2020, by hand\n\na,b\n1.5,20\n3,-4\n", "lines 1-3, above"},
    {"sep=;\na;b\n1.5;20\n3;-4\n", "line 1, above"},
    {"Fit\n2 Rows\nR-Squared 0.99\n\nData:  a  b\n 1.5 20\n 3 -4\n", "lines 1-3, above"},
    {"a,b\n(m),(kg)\n1.5,20\n3,-4\n", "line 2, above"},
    {"Sizes,\na,b\n1.5,20\n3,-4\n", "line 1, above"},
    {"```csv\na,b\n1.5,20\n3,-4\n```\n", "line 5, below"},
    {"   a   b\n0  1.5  20\n1  3  -4\n\n[2 rows x 2 columns]\n", "line 5, below"},
    {"a,b\n1.5,20\na,b\n3,-4\n", "line 3, which repeats the header"},
    {"a,b\n1.5,20\n3,-4\nTotal,16\n", "line 4, below"},
    {"who,a,b\nAl,1.5,20\nBo,3,-4\nTotal,4.5,16\n", "line 4, which sums up"},
    {"who,a,b\nAl,1.5,20\nBo,3,-4\nMean,2.25,8\n", "line 4, which sums up"},
    {"who,a,b\nAl,1.5,20\nBo,3,-4\nMean,2.25,8\nSD,1.06,17\nMax,3,20\n", "lines 4-6, which sum up"},
    {"id,a,b\n1,1.5,20\n2,3,-4\nMean,2.25,8\nSD,1.06,17\n", "lines 4-5, below"},
    {"who,a,b\nAl,1.5,20\nMax,3,-4\nTotal,4.5,16\n", "line 4, which sums up"},
    {"who,a,b\nTotal,4.5,16\nAl,1.5,20\nBo,3,-4\n", "line 2, which sums up"},
    {"who,a,b\nTotal,1.5,20\nShell,3,-4\n", "Line 2 is labelled as a total but used"},
    {"a,b\n1.5,20\n3,-4\nSource: UN, 2021\n", "line 4, below"},
    {"id a b\n1 1.5 20\n2 3 -4\nSource: UN, 2021\n", "line 4, below"},
    {"a\u3000b\n1.5\u300020\n3\u3000-4\n", NULL},
    {"a b\n[[ 1.5 20. ]\n [ 3.  -4. ]]\n", NULL},
    {"a,b\narray([[ 1.5, 20. ],\n       [ 3. , -4. ]])\n", NULL},
    {"a,b\n(1.5, 20),\n(3, -4)\n", NULL},
    {"grade,a,b\nGood,1.5,20\nAverage,3,-4\n", "as text: grade"},
    {"\"a\",\"b\"\n\"Fiat 128\",1.5,20\n\"Volvo\",3,-4\n", "as text: column 1"},
    {"\"a\" \"b\"\n\"1\" 1.5 20\n\"2\" 3 -4\n", "as row numbers: column 1"},
    {"a,b\n\"Fiat\",1.5,20\n\"Volvo\",3,-4\n", "line 1 is one name short"},
    {"a;b\n1;1.5;20\n2;3;-4\n", "line 1 is one name short"},
    {"a b\nFiat 1.5 20\nVolvo 3 -4\n", "line 1 is one name short"},
    {"\u00a0a\u00a0,b \u3000\n1.5\u00a0,20\n3,-4\n", NULL},
    {"city a b\nNew York 1.5 20\nRome 3 -4\n", "as text: city"},
    {"#,a,b\n1,1.5,20\n2,3,-4\n", "as row numbers: column 1"},
    {"item,a,b\n27\" monitor,1.5,20\n\"Big\" desk,3,-4\n", "as text: item"},
    {"item,a,b\n\"one, \"\"two\"\"\n\n7,8,9\",1.5,20\nlamp,3,-4\n", "as text: item"},
    {"day,a,b\n3/27/18,1.5,20\n31.01.2024,3,-4\n", "as text: day"},
    {"a,b,remark\n1.5,20,good\n3,-4\n", "Line 3 is short"},
    {"who,a,b\nAl,,\nBo,1.5,20\nCy,3,-4\n", "1 row with a missing value: line 2"},
    {"a,b\n,1\n1.5,20\nNA,1\n2,n/a\nnan,1\n?,1\n3,-4\n7\n",
     "6 rows with missing values: lines 2, 4-7, 9"},
};

TEST_EACH(every_way_of_saving_a_table_gives_the_same_numbers, LENGTH(same_table))
{
    loading_gives((struct loading){.contents = same_table[_i].contents}, "a,b: 1.5,20 3,-4",
                  same_table[_i].note);
}

static const struct {
    const char *contents, *expected;
} headers[] = {
    {"5,2\n3,4\n", "column 1,column 2: 5,2 3,4"},
    {"5,2", "column 1,column 2: 5,2"},
    {"0,1\n0.5,1.6\n", "column 1,column 2: 0,1 0.5,1.6"},
    {"0,1\n.5,.6\n.1,.2\n.3,.4\n.9,.8\n.7,.1\n", "0,1: 0.5,0.6 0.1,0.2 0.3,0.4 0.9,0.8 0.7,0.1"},
    {"0,1\n.3,.6\n.4,.2\n.5,.4\n.7,.8\n.9,.1\n", "0,1: 0.3,0.6 0.4,0.2 0.5,0.4 0.7,0.8 0.9,0.1"},
    {"0,1\n.1,.9\n.2,.8\n.3,.7\n.4,.6\n.5,.5\n",
     "column 1,column 2: 0,1 0.1,0.9 0.2,0.8 0.3,0.7 0.4,0.6 0.5,0.5"},
    {"Source,World Bank,\n\nland,2019,2020\nA,5,6\nB,7,9\n", "2019,2020: 5,6 7,9"},
    {",0,1\n0,5,6\n1,7,9\n", "0,1: 5,6 7,9"},
    {"land,2019,2020\nA,5,6\nB,7,9\n", "2019,2020: 5,6 7,9"},
    {"data = np.array([[5, 6],\n [7, 9]])\n", "column 1,column 2: 5,6 7,9"},
    {"n=1 (2 runs),5,6\nn=2 (3 runs),7,9\n", "column 2,column 3: 5,6 7,9"},
    {"| land | 2019 | 2020 |\n|:--|---:|---:|\n| A | 5 | 6 |\n| B | 7 | 9 |\n",
     "2019,2020: 5,6 7,9"},
    {"|    | 0 | 1 |\n|---:|--:|--:|\n|  0 | 5 | 6 |\n|  1 | 7 | 9 |\n", "0,1: 5,6 7,9"},
    {"Student,12345,\nwho,a,b\nAl,5,6\nBo,7,9\n", "a,b: 5,6 7,9"},
    {"t (s)  h (m)\n5 6\n7 9\n", "t (s),h (m): 5,6 7,9"},
    {"t (s) h (m)\n5 6\n7 9\n", "column 1,column 2: 5,6 7,9"},
    {"| a | b |\n|---|---|\n| 5 | 6 |\n|---|---|\n", "a,b: 5,6"},
    {"n,a,b\nAl,5,6\n27\" TV,\"7,000\",9\n", "a,b: 5,6 7000,9"},
    {"id,0,1\n1,5,6\n2,7,9\n", "0,1: 5,6 7,9"},
    {"floor area   price\n5 6\n7 9\n", "floor area,price: 5,6 7,9"},
    {"面积,цена\n5,6\n7,9\n", "面积,цена: 5,6 7,9"},
    {"a,a\n5,6\n7,9\n", "a (column 1),a (column 2): 5,6 7,9"},
    {"\"a\nb\",\033[2Jc\n5,6\n7,9\n", "a b,?[2Jc: 5,6 7,9"},
};

TEST_EACH(columns_get_printable_names_of_their_own, LENGTH(headers))
{
    loading_gives((struct loading){.contents = headers[_i].contents}, headers[_i].expected, NULL);
}

static const struct {
    const char *contents, *message;
} refused[] = {
    {"", "t.csv: it is empty"},
    {"a,b\n", "t.csv: no rows of numbers"},
    {"rank,a,b\n#1,1.5,20\n#2,3,-4\n", "with no # in front"},
    {"a\n1\n2\n", "too few columns of numbers"},
    {"a,b\n1kg,2\n2kg,3\n", "t.csv:2: '1kg' is not a number"},
    {"a,b\n1O,5\n1,2\n3,4\n", "t.csv:2: '1O' in 'a' is not a number"},
    {"1O,5\n1,2\n3,4\n", "t.csv:1: '1O' in 'column 1' is not a number"},
    {"a,b\n1,2\n#DIV/0!,5\n3,4\n", "t.csv:3: '#DIV/0!' in 'a'"},
    {"id a b\n1 2 3\n2 5 6\n3 9 8\nl0 2O 9\n", "t.csv:5: '2O' in 'a' is not a number"},
    {"a,b\n1,2\n3,4\n5;6\n", "t.csv:4: '5;6' in 'a'"},
    {"a,b\n1,2\n3,4\n0x10,6\n", "t.csv:4: '0x10' in 'a'"},
    {"a,b\n1,2\n3,-inf\n", "t.csv:3: '-inf' in 'b' is infinite"},
    {"a,b\n1,2\n3,4\n5,7\n6,1e999\n", "t.csv:5: '1e999' in 'b' is infinite"},
    {"a,b\n1,2\nSecond day\n3,4\n", "t.csv:3: 'Second day' is not a row of numbers"},
    {"a,b\n30,1,100\n35,1,423\n", "t.csv:2: the header has 2 names but this row has 3"},
    {"a,b\n30,900\n35,1,423\n36,950\n", "t.csv:3: the table has 2 columns but this row has 3"},
    {"month,t,level\n2001-01,1.5,10,9\n2001-02,2.5,11,8\n", "t.csv:2: the header has 3 names"},
    {"month\tt\n2001-01\t1.5\t10\n2001-02\t2.5\t11\n", "t.csv:2: the header has 2 names"},
    {"city;t\nRome;1.5;10\nOslo;2.5;11\n", "t.csv:2: the header has 2 names"},
    {"a;b\n30;1;10\n35;2;11\n", "t.csv:2: the header has 2 names"},
    {"a;b\n1;1;10\n2;2;11\n4;3;12\n", "t.csv:2: the header has 2 names"},
    {"run,0.5,100\nwho,a,b\nAl,1,2\nBo,3,5\nCy,4,4\n",
     "t.csv:2: 'a' in 'column 2' is not a number"},
    {"a b c\n1 2 x\n4 5\n7 8 y\n", "t.csv:3: the table has 3 columns but this row has 2"},
    {"n,a,b\n\"Al,1,2\nBo,3,4\n", "t.csv:2: a quote opens here"},
    {"n,a,b\nCy,5,5\n\"Al,1,2\n\"Bo\",3,4\n", "t.csv:3: a quote opens here"},
    {"a,b\n1,2\n20 900\n3,4\n", "t.csv:3: the table has 2 columns but this row has 1"},
    {"a b\n1 2\n3 4\n20,9\n", "t.csv:4: the table has 2 columns but this row has 1"},
    {"d =\n\n  1.0e+03 *\n\n  0.0300  1.1000\n  0.0350  1.4230\n",
     "t.csv:3: the numbers below are shown divided"},
    {"4,9  628,57 €\n5,1  700,25 €\n", "t.csv:1: commas or blanks could separate the cells"},
    {"a,b\n1,NA\nNA,2\n", "every row lacks a value"},
};

TEST_EACH(a_fault_is_named_with_its_line, LENGTH(refused))
{
    loading_fails((struct loading){.contents = refused[_i].contents}, ERROR_DATA,
                  refused[_i].message);
}

TEST(a_table_is_found_below_hundreds_of_lines_of_text)
{
    struct text text = {0};
    for (int line = 0; line < 450; line++)
        text_add(&text, "Some words, about the data\n");
    text_add(&text, "a;b\n1,5;20\n3;-4\n");
    loading_gives((struct loading){.contents = text.data}, "a,b: 1.5,20 3,-4",
                  "lines 1-450, above");
    text_free(&text);
}

TEST(the_first_line_with_a_missing_value_is_kept)
{
    struct table *table =
        loading_succeeds((struct loading){.contents = "a,b\n1,2\n\n3,\n,4\n5,7\n"});
    ck_assert_uint_eq(table->skipped, 2);
    ck_assert_uint_eq(table->first_skipped_line, 4);
    table_free(table);
}

TEST(a_given_delimiter_is_obeyed)
{
    loading_gives((struct loading){.contents = "a:b\n1,5:2\n3:4\n", .options.delimiter = ':'},
                  "a,b: 1.5,2 3,4", NULL);
}

TEST(a_total_needs_no_label_if_chance_cannot_explain_it)
{
    loading_gives((struct loading){.contents = "a,b\n31,212\n22,505\n43,606\n54,807\n150,2130\n"},
                  "a,b: 31,212 22,505 43,606 54,807 150,2130", NULL);
    loading_gives((struct loading){.contents = "a,b\n31,212\n22,505\n43,606\n57,807\n153,2130\n"},
                  "a,b: 31,212 22,505 43,606 57,807", "line 6, which is the sum");
    loading_gives((struct loading){.contents = "a,b\n153,2130\n31,212\n22,505\n43,606\n57,807\n"},
                  "a,b: 31,212 22,505 43,606 57,807", "line 2, which sums up");
    loading_gives((struct loading){.contents = "a,b\n1,2\n2,5\n3,6\n4,8\n10,21\n"},
                  "a,b: 1,2 2,5 3,6 4,8 10,21", NULL);
    loading_gives((struct loading){.contents = "a,b\n1,2\n2,5\n3,6\n4,8\n10,20\n"},
                  "a,b: 1,2 2,5 3,6 4,8 10,20", NULL);
}
