#include "support/test.h"

void test_contains(const char *file, int line, const char *string, const char *part, int wanted)
{
    if ((strstr(string, part) != NULL) != wanted)
        ck_abort_msg("%s:%d: \"%s\" is %s:\n%.30000s", file, line, part,
                     wanted ? "missing from" : "not wanted in", string);
}

void test_close(const char *file, int line, const char *name, double actual, double expected,
                double tolerance)
{
    if (!(fabs(actual - expected) <= tolerance * fmax(1, fabs(expected))))
        ck_abort_msg("%s:%d: %s is %.17g, not within %g of %.17g", file, line, name, actual,
                     tolerance, expected);
}
