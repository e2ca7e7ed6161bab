/* Expected figures are NumPy's. */
#include "screen/looking.h"

TEST(three_runs_are_readable_at_80_by_24_without_colour)
{
    struct terminal *terminal = START("compare", "--no-color");
    assert_shows(terminal, "clock: equal rows read (0)");
    press_and_see(terminal, "e", "clock: equal rows read (8)");
    assert_shows(terminal, "# BGD  o SGD  + Mini-batch");
    assert_shows(terminal, "rows 1 2 3 4 5 6 7 8");
    assert_shows(terminal, "rows 1 5 4 6");
    assert_shows(terminal, "loss 0.07557");
    assert_shows(terminal, "loss 0.02894");
    assert_shows(terminal, "loss 0.0583");
    ck_assert(looking_at(terminal, "12 b = b - rate*db").reverse);
    ck_assert(looking_at(terminal, "0.1726").reverse);
    ck_assert(!looking_at(terminal, "0.2538").reverse);
    assert_shows(terminal, "On equal rows, SGD leads");
    terminal_free(terminal);
}

TEST(a_wide_window_shows_each_whole_listing)
{
    struct terminal *terminal = terminal_start(
        (struct terminal_setup){.launch.arguments = WORDS("compare"), .columns = 160, .rows = 48});
    assert_shows(terminal, "13 return a, b");
    assert_shows(terminal, "12 return a, b");
    assert_shows(terminal, "15 return a, b");
    assert_shows(terminal, "Loss map");
    press_and_see(terminal, "u", "b = 0 - 0.2*(-1) = 0.2");
    ck_assert(looking_at(terminal, ">  9     sum_b += e").reverse);
    press_and_see(terminal, "z", "Only BGD has settled within 1% of the best, after 1272 rows.");
    looking_reopens_the_same(terminal, 160, 48);
}

TEST(the_clock_switches_between_rows_and_updates)
{
    struct terminal *terminal = START("compare", "--init", "10,-20");
    press_and_see(terminal, "g200\r", "the loss of BGD is 596 times as high");
    press_and_see(terminal, "\tt", "clock: equal updates (200)");
    assert_shows(terminal, "the loss of BGD is 1.16 times as high");
    press_and_see(terminal, "U", "clock: equal updates (199)");
    terminal_free(terminal);
}

TEST(compare_takes_over_the_steppers_position_and_there_is_a_way_back)
{
    struct terminal *terminal = START("--at", "4:10");
    press_and_see(terminal, "c", "clock: equal rows read (4)");
    assert_shows(terminal, "0.1957 →   0.2499");
    press_and_see(terminal, "u\t\r", "Mini-batch on houses");
    assert_shows(terminal, "0.09005");
    press_and_see(terminal, PRESS_ESCAPE, "Compare on houses");
    press_and_see(terminal, PRESS_ESCAPE, "a = 0.1957 - 0.2*(-0.2712) = 0.2499");
    terminal_free(terminal);
}

TEST(runs_are_added_edited_and_removed_on_screen)
{
    struct terminal *terminal = START("compare");
    press_and_see(terminal, "eaj1.7\r", "BGD, rate 1.7");
    press_and_see(terminal, "a", "at most four");
    press_and_see(terminal, "kD", "SGD, rate 0.2");
    assert_stops_showing(terminal, "Mini");
    press_and_see(terminal, "Sjj50\rz", "diverged");
    press_and_see(terminal, "ppp", "clock: equal rows read (400)");
    assert_shows(terminal, "10 da, db");
    terminal_free(terminal);
}

TEST(the_command_left_on_quitting_reopens_freely_chosen_runs)
{
    struct terminal *terminal =
        START("compare", "--seed", "3", "--run", "batch=3 init=1,-1", "--run", "optimizer=adam");
    press_and_see(terminal, "veennnnn", "clock: equal rows read (17)");
    assert_shows(terminal, " 7 for each row i");
    looking_reopens_the_same(terminal, 80, 24);
}
