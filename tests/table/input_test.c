#include "base/array.h"
#include "support/scratch.h"
#include "support/test.h"
#include "table/loading.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Makes standard input a pipe that carries `first`, then `row` many times, then `last`. */
static void pipe_in(const char *first, const char *row, long count, const char *last)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    if (fork() == 0) {
        close(ends[0]);
        FILE *out = fdopen(ends[1], "w");
        fputs(first, out);
        while (count-- > 0 && !ferror(out))
            fputs(row, out);
        fputs(last, out);
        fclose(out);
        _exit(0);
    }
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
}

TEST(a_long_pipe_can_be_read_twice_without_a_disk)
{
    setenv("TMPDIR", "no-such-folder", 1);
    pipe_in("a;b\n", "5;1,250\n", 300000, "6;1,000,000\n");
    struct table *table = loading_succeeds((struct loading){.name = "-"});
    ck_assert_uint_eq(table->rows, 300001);
    ck_assert_double_eq(table->columns[1].values[299999], 1250);
    table_free(table);
}

TEST(what_is_not_a_text_file_is_refused)
{
    loading_fails((struct loading){.name = "."}, ERROR_DATA, ".: cannot be read: Is a directory");
    loading_fails((struct loading){.name = "nowhere"}, ERROR_DATA, "nowhere: no such file");
    loading_fails((struct loading){.name = "/dev/zero"}, ERROR_DATA, "not UTF-8 text");
    loading_fails((struct loading){.name = scratch_write_bytes("t.xlsx", "PK\3\4\24\0\6", 7)},
                  ERROR_DATA, "save it as CSV");
}

static const char *const not_tables[] = {
    "{\"x\": [1, 2, 3, 4], \"y\": [2, 4, 7, 8]}",
    "\xef\xbb\xbf\r\n{\r\n  \"x\": [1, 2]\r\n}\r\n",
    "[\n  {\"x\": 1, \"y\": 2},\n  {\"x\": 2, \"y\": 4}\n]\n",
    "[{\"x\":1,\"y\":2}]",
    "[[1, 2, 3], [4, 5, 6]]\n",
    "[\n [\n  1,\n  2\n ]\n]\n",
    "<?xml version=\"1.0\"?>\n<Workbook/>\n",
    "{\\rtf1\\ansi\n1,2\\\n3,4}",
    "PK\3\4\24",
    "\xd0\xcf\x11\xe0\xa1\xb1",
    "%PDF-1.7\n1 0 obj\n",
};

TEST_EACH(other_formats_are_to_be_saved_as_csv, LENGTH(not_tables))
{
    loading_fails((struct loading){.contents = not_tables[_i]}, ERROR_DATA,
                  "t.csv: this is not a text table; save it as CSV");
}

TEST(a_spreadsheet_is_to_be_saved_as_csv_whatever_the_encoding)
{
    struct loading loading = {.options.encoding = "cp1252"};
    loading.name = scratch_write_bytes("t.xlsx", "PK\3\4\24\0\6", 7);
    loading_fails(loading, ERROR_DATA, "this is not a text table; save it as CSV");
    loading.name = scratch_write_bytes("t.xls", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", 9);
    loading_fails(loading, ERROR_DATA, "if it is a spreadsheet, save it as CSV");
}

TEST(a_converter_gives_up_its_last_letter)
{
    loading_fails((struct loading){"a,b\n1,2\n3,4\n5,6e", .options.encoding = "cp1258"}, ERROR_DATA,
                  "'6e' in 'b' is not a number");
}

TEST(other_encodings_are_read_only_when_named)
{
    struct loading gbk = {.contents = "\n\xc3\xe6\xbb\xfd,b\n1,2\n"};
    loading_fails(gbk, ERROR_DATA, "t.csv:2: this is not UTF-8 text; name its encoding");
    gbk.options.encoding = "gbk";
    loading_gives(gbk, "面积,b: 1,2", NULL);
    gbk.options.encoding = "no-such";
    loading_fails(gbk, ERROR_USAGE, "'no-such' is not known");

    static const char wide[] = "\xff\xfe\xe9\0\t\0b\0\r\0\n\0001\0\t\0002\0";
    struct loading utf16 = {.name = scratch_write_bytes("t.txt", wide, sizeof wide - 1),
                            .options.encoding = "utf-16"};
    loading_gives(utf16, "é,b: 1,2", NULL);
    scratch_write_bytes("t.txt", wide, sizeof wide - 2);
    loading_fails(utf16, ERROR_DATA, "t.txt:2: this is not utf-16 text");
}

TEST(characters_and_line_ends_may_straddle_blocks)
{
    /* Rows of an odd length put every byte of one at the end of some block. */
    static const char *const encodings[] = {NULL, "gbk"};
    static const char *const rows[] = {"面,1,2\r\n", "\xc3\xe6,1,22\r\n"};
    for (size_t i = 0; i < LENGTH(rows); i++) {
        pipe_in("", rows[i], 70000, "z,3,oops\r\n");
        loading_fails((struct loading){.name = "-", .options.encoding = encodings[i]}, ERROR_DATA,
                      ":70001: 'oops'");
    }
}

TEST(a_file_past_the_size_limit_is_refused_unread)
{
    ck_assert_int_eq(truncate(scratch_write("t.csv", "1,2\n"), (1 << 30) + 1), 0);
    loading_fails((struct loading){.name = "t.csv"}, ERROR_DATA, "limit of 1 GiB");
}

TEST(lines_rows_columns_and_features_have_limits)
{
    pipe_in("1,2\n", "3", 1 << 21, "");
    loading_fails((struct loading){.name = "-"}, ERROR_DATA, ":2: the line is longer");
    pipe_in("1", ",2", 1000, "\n");
    loading_fails((struct loading){.name = "-"}, ERROR_DATA, "limit of 1,000 columns");
    pipe_in("1", ",2", 999, "\n");
    loading_gives((struct loading){.name = "-", .x = "1", .y = "1000"}, "column 1,column 1000: 1,2",
                  NULL);
    pipe_in("1", ",2", 33, "\n");
    loading_fails((struct loading){.name = "-", .y = "1"}, ERROR_COLUMNS, "limit of 32 features");
    pipe_in("", "1,2\n3,5\n2,9\n7,4\n", MAX_ROWS / 4, "1,2\n");
    loading_fails((struct loading){.name = "-"}, ERROR_DATA, ":10000001: more than the limit");
}

static bool stop_at_third_report(void *context, double done)
{
    ck_assert(done <= 1);
    return ++*(int *)context < 3;
}

TEST(waiting_for_a_silent_pipe_can_be_stopped)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    int reports = 0;
    struct progress progress = {stop_at_third_report, &reports};
    loading_fails((struct loading){.name = "pipe", .progress = &progress}, ERROR_STOPPED,
                  "stopped");
}
