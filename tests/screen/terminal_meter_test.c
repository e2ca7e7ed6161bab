/* Progress on a command's terminal. */
#include "base/array.h"
#include "support/scratch.h"
#include "support/terminal.h"
#include "support/test.h"

#include <signal.h>

#define ENDLESS "noisy --epochs 100000000"
#define METER "any key stops"

static const char *const long_jobs[] = {
    "exec gdtutor fit " ENDLESS,
    "exec gdtutor trace " ENDLESS " >trace.csv",
    "exec gdtutor trace --every 1000000000 " ENDLESS,
    "exec gdtutor compare --plain " ENDLESS,
    "mkfifo slow; exec gdtutor fit - <>slow",
};

static const struct {
    const char *keys;
    int signal, status;
} stops[] = {{"x", 0, 1}, {PRESS_CTRL_C, 0, 128 + SIGINT}, {"", SIGTERM, 128 + SIGTERM}};

TEST_EACH(a_long_job_shows_progress_and_can_be_stopped, LENGTH(long_jobs) * LENGTH(stops))
{
    size_t way = (size_t)_i % LENGTH(stops);
    struct terminal *terminal = terminal_start_shell(long_jobs[(size_t)_i / LENGTH(stops)]);
    assert_shows(terminal, METER);
    terminal_send(terminal, stops[way].keys);
    terminal_signal(terminal, stops[way].signal);
    ck_assert_int_eq(terminal_wait_for_exit(terminal), stops[way].status);
    ck_assert(terminal_is_restored(terminal));
    assert_lacks(terminal_screen(terminal), METER);
    if (stops[way].status == 1)
        assert_contains(terminal_screen(terminal), "gdtutor: stopped before the end\n");
    terminal_free(terminal);
}

TEST(the_key_that_stops_a_job_does_not_reach_the_shell)
{
    struct terminal *terminal =
        terminal_start_shell("gdtutor fit " ENDLESS "; read line; echo \"[$line]\"");
    assert_shows(terminal, METER);
    terminal_send(terminal, PRESS_UP);
    assert_shows(terminal, "stopped before the end");
    terminal_send(terminal, "ls" PRESS_ENTER);
    assert_shows(terminal, "[ls]");
    terminal_free(terminal);
}

/* The job lasts until the test has written its data. */
TEST(what_was_typed_ahead_neither_stops_the_job_nor_is_lost)
{
    struct terminal *terminal = terminal_start_shell(
        "mkfifo slow; read go; gdtutor fit slow; status=$?; read line; echo \"$status [$line]\"");
    terminal_send(terminal, "go" PRESS_ENTER "next command" PRESS_ENTER);
    assert_shows(terminal, METER);
    scratch_write("slow", "x,y\n1,2\n2,5\n3,7\n");
    assert_shows(terminal, "0 [next command]");
    assert_lacks(terminal_screen(terminal), METER);
    terminal_free(terminal);
}

TEST(ctrl_z_gives_the_terminal_back_and_the_meter_returns_after_fg)
{
    struct terminal *terminal =
        terminal_start_shell("gdtutor fit " ENDLESS "; echo suspended; read line; fg");
    assert_shows(terminal, METER);
    terminal_send(terminal, PRESS_CTRL_Z);
    assert_shows(terminal, "suspended");
    assert_lacks(terminal_screen(terminal), METER);
    ck_assert(terminal_is_restored(terminal));
    terminal_send(terminal, PRESS_ENTER);
    assert_shows(terminal, METER);
    terminal_send(terminal, "x");
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 1);
    terminal_free(terminal);
}

TEST(the_terminal_is_restored_also_after_ctrl_z_in_a_script)
{
    struct terminal *terminal = terminal_start_shell(
        "sh -c 'gdtutor fit " ENDLESS "; true'; echo suspended; read line; clear; echo back; fg");
    assert_shows(terminal, METER);
    terminal_send(terminal, PRESS_CTRL_Z);
    assert_shows(terminal, "suspended");
    terminal_send(terminal, PRESS_ENTER);
    assert_shows(terminal, "back");
    assert_shows(terminal, METER);
    terminal_send(terminal, "x");
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 0);
    ck_assert(terminal_is_restored(terminal));
    terminal_free(terminal);
}

/* The limit on processor time ends each, long after a meter would have shown. */
TEST_EACH(there_is_no_meter_in_the_background_under_a_pager_or_in_a_log, 3)
{
    static const char *const lines[] = {
        "ulimit -t 1; gdtutor fit " ENDLESS " & wait; echo over",
        "ulimit -t 1; gdtutor fit " ENDLESS " | cat; echo over",
        "ulimit -t 1; gdtutor fit " ENDLESS " 2>log; cat log; echo over",
    };
    struct terminal *terminal = terminal_start_shell(lines[_i]);
    assert_shows(terminal, "over");
    assert_lacks(terminal_bytes(terminal), "gdtutor:");
    assert_lacks(terminal_bytes(terminal), "Stopped");
    ck_assert(terminal_is_restored(terminal));
    terminal_free(terminal);
}

TEST(in_a_narrow_window_the_meter_keeps_to_one_line)
{
    struct terminal *terminal = terminal_start((struct terminal_setup){
        .launch.arguments = WORDS("fit", "noisy", "--epochs", "100000000"), .columns = 35});
    assert_shows(terminal, "working");
    terminal_send(terminal, "x");
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 1);
    ck_assert_str_eq(terminal_row(terminal, 0), "gdtutor: stopped before the end");
    terminal_free(terminal);
}
