/* Check tests that register themselves, so that none can be forgotten:

       TEST(an_empty_file_is_refused)
       {
           ck_assert(...);
       }

   Each runs in a process and an empty working directory of its own, with LANG=C.UTF-8. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <check.h>
#include <math.h>
#include <string.h>

#define TEST(name) TEST_EACH(name, 1)

/* Runs `count` times, with Check's `_i` going from 0: once for each row of a table of cases. */
#define TEST_EACH(name, count)                                                                     \
    static void name##_body(int _i);                                                               \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        static struct test test = {.check = {#name, name##_body, __FILE__, __LINE__}};             \
        test_register(&test, (int)(count));                                                        \
    }                                                                                              \
    static void name##_body(int _i __attribute__((unused)))

#define assert_contains(string, part) test_contains(__FILE__, __LINE__, string, part, 1)
#define assert_lacks(string, part) test_contains(__FILE__, __LINE__, string, part, 0)

/* Within `tolerance`, which is relative where `expected` is larger than 1. */
#define assert_close(actual, expected, tolerance)                                                  \
    test_close(__FILE__, __LINE__, #actual, actual, expected, tolerance)

/* Wait for text to come or go on a terminal (support/terminal.h); a failure shows the screen. */
#define assert_shows(terminal, text)                                                               \
    (terminal_wait_for(terminal, text), assert_contains(terminal_screen(terminal), text))
#define assert_stops_showing(terminal, text)                                                       \
    (terminal_wait_for_no(terminal, text), assert_lacks(terminal_screen(terminal), text))

/* What the macros above are made of. */
struct test {
    TTest check;
    int repeats;
    struct test *next;
};

void test_register(struct test *test, int repeats);
void test_contains(const char *file, int line, const char *string, const char *part, int wanted);
void test_close(const char *file, int line, const char *name, double actual, double expected,
                double tolerance);

#endif
