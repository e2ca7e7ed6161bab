#include "base/error.h"
#include "support/test.h"

#include <stdlib.h>

TEST(setting_an_error_returns_false_and_keeps_its_kind)
{
    struct error error;
    ck_assert(!error_set(&error, ERROR_USAGE, "%s:%d: no", "a.csv", 3));
    ck_assert_int_eq(error.kind, ERROR_USAGE);
    ck_assert_str_eq(error.message, "a.csv:3: no");
    ck_assert(!error_stopped(&error) && error.kind == ERROR_STOPPED);
    ck_assert(!error_no_memory(&error) && error.kind == ERROR_DATA);
}

TEST(an_error_can_quote_its_own_message)
{
    struct error error;
    error_set(&error, ERROR_DATA, "inner");
    error_set(&error, ERROR_DATA, "outer: %s", error.message);
    ck_assert_str_eq(error.message, "outer: inner");
}

TEST(a_message_is_one_printable_line)
{
    struct error error;
    error_set(&error, ERROR_DATA, "bad name %s", "\033[2J\n面积\xff");
    ck_assert_str_eq(error.message, "bad name ?[2J?面积?");
}

TEST_EACH(a_message_that_is_cut_short_stays_valid_text, 3)
{
    struct error error;
    error_set(&error, ERROR_DATA, "%*s", (int)sizeof error.message - 4 - _i, "");
    error_set(&error, ERROR_DATA, "%s面积面积", error.message);
    ck_assert_uint_lt(strlen(error.message), sizeof error.message);
    ck_assert(mbstowcs(NULL, error.message, 0) != (size_t)-1);
}
