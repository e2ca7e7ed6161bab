#include "base/array.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/terminal.h"
#include "support/test.h"

#include <stdlib.h>

static const char *const commands[][2] = {
    {"gdtutor --at 3 --svg a.svg", "SGD on houses at rate 0.2, after update 3<"},
    {"gdtutor --view pulls --svg a.svg", "after update 1600<"},
    {"gdtutor fit --json --view fit --svg a.svg", ">Fit: price against area<"},
    {"gdtutor compare --json --view map --svg a.svg", ">Mini-batch<"},
    {"gdtutor sweep --svg a.svg", ">Final loss at each rate<"},
    {"gdtutor --minimize '(x-3)^2' --svg a.svg", ">tangent<"},
    {"gdtutor fit --chart linear --svg - >a.svg", ">Loss on all rows<"},
    {"gdtutor --lang zh --svg a.svg", "houses"},
    {"printf 'a<b,\"c&d\"\\n1,2\\n3,5\\n' | gdtutor - --view fit --svg a.svg",
     ">Fit: c&amp;d against a&lt;b<"},
};

TEST_EACH(each_command_writes_its_chart, LENGTH(commands))
{
    struct outcome outcome = process_shell(commands[_i][0]);
    ck_assert_msg(outcome.status == 0, "%s", outcome.err);
    char *svg = scratch_read("a.svg");
    ck_assert_ptr_eq(strstr(svg, "<?xml"), svg);
    assert_contains(svg, commands[_i][1]);
    ck_assert_str_eq(strstr(svg, "</svg>"), "</svg>\n");
    free(svg);
    outcome_free(&outcome);
}

TEST(on_a_terminal_it_opens_no_screen)
{
    struct terminal *terminal = START("--svg", "a.svg");
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 0);
    assert_lacks(terminal_bytes(terminal), "Pseudocode");
    terminal_free(terminal);
}

static const char *const drawing_commands[] = {"houses", "fit", "compare", "sweep"};

TEST_EACH(a_data_file_given_in_its_place_is_refused_before_any_output, LENGTH(drawing_commands))
{
    struct outcome outcome =
        RUN(drawing_commands[_i], "--svg", scratch_write("data.csv", "1,2\n3,5\n"));
    ck_assert_str_eq(outcome.out, "");
    ck_assert_int_eq(outcome.status, 2);
    assert_contains(outcome.err, "will not overwrite data.csv");
    char *data = scratch_read("data.csv");
    ck_assert_str_eq(data, "1,2\n3,5\n");
    free(data);
    outcome_free(&outcome);
}

TEST(a_file_that_cannot_be_written_is_an_error)
{
    struct outcome outcome = RUN("sweep", "--svg", "missing/a.svg");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "missing/a.svg: ");
    outcome_free(&outcome);
}

TEST(the_figure_in_the_readme_is_current)
{
    struct outcome outcome = RUN("compare", "--svg", "-");
    char *kept = scratch_read_source("data/compare.svg");
    ck_assert_msg(strcmp(outcome.out, kept) == 0, "run: gdtutor compare --svg data/compare.svg");
    free(kept);
    outcome_free(&outcome);
}
