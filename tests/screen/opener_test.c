#include "screen/looking.h"
#include "support/scratch.h"

static const char wide[] = "name,height,age,weight\nAda,160,30,55\nBo,175,41,72\nCy,182,25,80\n";

TEST(a_file_with_many_columns_opens_in_the_picker)
{
    struct terminal *terminal = START(scratch_write("people.csv", wide));
    assert_shows(terminal, "Columns of people.csv");
    assert_shows(terminal, "175");
    press_and_see(terminal, "\r", "Mark at least one column");
    press_and_see(terminal, "jxjjy\r", "SGD on people.csv");
    assert_shows(terminal, "Predicting weight from height");
    looking_reopens_the_same(terminal, 80, 24);
}

TEST(leaving_the_picker_says_which_options_it_wanted)
{
    struct terminal *terminal = START(scratch_write("people.csv", wide));
    assert_shows(terminal, "Columns of");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 2);
    assert_contains(terminal_bytes(terminal), "--x");
    terminal_free(terminal);
}

TEST(a_built_in_set_is_previewed_and_opens_with_the_current_settings)
{
    struct terminal *terminal = START("--method", "bgd");
    press_and_see(terminal, "o", "Open data");
    press_and_see(terminal, PRESS_DOWN "\r", "Columns of three");
    assert_shows(terminal, "[y]");
    press_and_see(terminal, "\r", "BGD on three");
    terminal_free(terminal);
}

TEST(a_file_that_fails_to_load_leaves_the_run_as_it_was)
{
    scratch_write("broken.csv", "x,y\n1,2\n2,4\n3,oops\n4,8\n5,9\n");
    struct terminal *terminal = START("--at", "4:10");
    press_and_see(terminal, "obro\r", "broken.csv:4:");
    press_and_see(terminal, PRESS_ESCAPE, "Open data");
    press_and_see(terminal, PRESS_ESCAPE, "a = 0.1957 - 0.2*(-0.2712) = 0.2499");
    press_and_see(terminal, "n", "0.2166");
    terminal_free(terminal);
}

TEST(an_encoding_can_be_named_on_screen)
{
    scratch_write("old.csv", "caf\xe9,th\xe9\n1,2\n2,4\n3,7\n");
    struct terminal *terminal = START(NULL);
    press_and_see(terminal, "oold\r", "--encoding");
    press_and_see(terminal, "\tcp1252\r\r", "SGD on old.csv");
    assert_shows(terminal, "café");
    looking_reopens_the_same(terminal, 80, 24);
}
