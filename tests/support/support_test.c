/* The support code is tried on the shell, whose behaviour is known. */
#include "support/process.h"
#include "support/terminal.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>

#define SHELL(line)                                                                                \
    (struct terminal_setup)                                                                        \
    {                                                                                              \
        .launch = {.program = "sh", .arguments = WORDS("-c", line) }                               \
    }

TEST(a_process_gives_its_two_outputs_and_its_status)
{
    struct outcome outcome = process_shell("echo \"$LANG,$HOME\"; echo wrong >&2; exit 3");
    ck_assert_str_eq(outcome.out, "C.UTF-8,\n");
    ck_assert_str_eq(outcome.err, "wrong\n");
    ck_assert_int_eq(outcome.status, 3);
    outcome_free(&outcome);
}

TEST(input_may_be_more_than_a_pipe_holds)
{
    char *input = calloc(1000001, 1);
    ck_assert_ptr_nonnull(input);
    memset(input, 'x', 1000000);
    struct outcome outcome =
        process_run((struct launch){.program = "wc", .arguments = WORDS("-c"), .input = input});
    ck_assert_str_eq(outcome.out, "1000000\n");
    outcome_free(&outcome);
    free(input);
}

TEST(cells_keep_their_width_style_and_color)
{
    struct terminal *terminal = terminal_start(SHELL("printf '\\n a损\\033[1;7;31mb\\033[m c'"));
    while (terminal_read(terminal, 4, 20) > 0) /* cuts the wide character in two */
        continue;
    ck_assert_str_eq(terminal_row(terminal, 1), " a损b c");
    struct terminal_place place = terminal_find(terminal, "b c");
    ck_assert(place.row == 1 && place.column == 4);
    struct terminal_cell marked = terminal_cell(terminal, 1, 4);
    ck_assert(marked.bold && marked.reverse && marked.foreground == 1);
    ck_assert_int_eq(marked.background, TERMINAL_DEFAULT_COLOR);
    ck_assert(!terminal_cell(terminal, 1, 6).reverse);
    ck_assert(!terminal_wait_for(terminal, "never written"));
    terminal_free(terminal);
}

TEST_EACH(a_status_request_is_answered_unless_that_is_turned_off, 2)
{
    struct terminal_setup setup = SHELL("stty raw -echo; printf '\\033[5n'; head -c 4 | od -c");
    setup.never_answers = _i;
    struct terminal *terminal = terminal_start(setup);
    ck_assert(terminal_wait_for_frame(terminal));
    terminal_send(terminal, "keys");
    assert_shows(terminal, setup.never_answers ? "k   e   y   s" : "033   [   0   n");
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 0);
    ck_assert(!terminal_is_restored(terminal));
    terminal_free(terminal);
}

TEST(keys_come_from_the_terminal_while_input_is_piped)
{
    struct terminal_setup setup = SHELL("cat; read line </dev/tty; stty size </dev/tty");
    setup.launch.input = "piped\n";
    struct terminal *terminal = terminal_start(setup);
    assert_shows(terminal, "piped");
    terminal_resize(terminal, 100, 30);
    terminal_send(terminal, PRESS_ENTER);
    assert_shows(terminal, "30 100");
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 0);
    ck_assert(terminal_is_restored(terminal));
    terminal_free(terminal);
}

TEST(a_hang_up_reaches_the_program)
{
    struct terminal *terminal = terminal_start(SHELL("echo ready; exec sleep 60"));
    assert_shows(terminal, "ready");
    terminal_hang_up(terminal);
    ck_assert_int_eq(terminal_wait_for_exit(terminal), 128 + SIGHUP);
    terminal_free(terminal);
}

TEST(a_shell_in_charge_lets_ctrl_z_stop_a_program)
{
    struct terminal_setup setup = SHELL("");
    setup.launch.arguments = WORDS("-mc", "sh -c 'echo ready; exec cat'; echo paused");
    struct terminal *terminal = terminal_start(setup);
    assert_shows(terminal, "ready");
    terminal_send(terminal, PRESS_CTRL_Z);
    assert_shows(terminal, "paused");
    terminal_free(terminal);
}
