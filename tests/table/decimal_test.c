#include "base/array.h"
#include "support/chance.h"
#include "support/test.h"
#include "table/decimal.h"

#include <stdio.h>
#include <stdlib.h>

static void check_against_strtod(const char *text)
{
    char *end = NULL;
    double expected = strtod(text, &end);
    struct decimal decimal = {0};
    const char *stop = decimal_read(span_of(text), '.', &decimal);
    if (stop != end || decimal.value != expected || !signbit(decimal.value) != !signbit(expected))
        ck_abort_msg("%s was read as %.17g", text, decimal.value);
}

TEST(edge_cases_are_read_as_strtod_reads_them)
{
    static const char *const cases[] = {"-0",
                                        "1e",
                                        "1e+",
                                        "5.",
                                        ".5",
                                        "1e23",
                                        "9007199254740993",
                                        "9007199254740992.5",
                                        "9999999999999999999",
                                        "18446744073709551616",
                                        "0.00000000000000000000",
                                        "4.9e-324",
                                        "1.7976931348623157e308",
                                        "1e309",
                                        "1e-99999999999",
                                        "12345678:9",
                                        "1234567/89",
                                        "1\xc3\xa9 and more"};
    for (size_t i = 0; i < LENGTH(cases); i++)
        check_against_strtod(cases[i]);
}

TEST(random_numerals_are_read_as_strtod_reads_them)
{
    struct chance chance = {.state = 1};
    char text[128];
    for (int i = 0; i < 100000; i++) {
        double value = chance_real(&chance, -1, 1) * pow(10, chance_integer(&chance, -20, 20));
        int digits = chance_integer(&chance, 0, 21);
        snprintf(text, sizeof text, i % 2 ? "%.*e,1,2,3" : "%.*f,1234567", digits, value);
        check_against_strtod(text);
    }
}

TEST(short_numerals_end_where_strtod_ends_them_whatever_follows)
{
    static const char bytes[] = "0123456789012345....--+eE,:/ \xc3\xff";
    struct chance chance = {.state = 3};
    for (int i = 0; i < 100000; i++) {
        char text[13] = "-7";
        for (int at = 1 + i % 2; at < 12; at++)
            text[at] = bytes[chance_integer(&chance, 0, sizeof bytes - 2)];
        text[0] = i % 2 ? '-' : '3';
        check_against_strtod(text);
    }
}

TEST(numerals_at_and_near_half_way_between_doubles_round_correctly)
{
    struct chance chance = {.state = 2};
    char text[128];
    for (int i = 0; i < 100000; i++) {
        double low = chance_real(&chance, 1, 10) * pow(10, chance_integer(&chance, -8, 17));
        long double middle = ((long double)low + nextafter(low, INFINITY)) / 2;
        snprintf(text, sizeof text, "%.*Lg", chance_integer(&chance, 17, 19), middle);
        check_against_strtod(text);
    }
}
