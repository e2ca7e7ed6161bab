#include "base/number.h"

#include "base/array.h"
#include "base/language.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* printf's "1.5e-07" and "1e+20" become "1.5e-7" and "1e20". */
static void shorten_exponent(struct numeral *numeral)
{
    char *mark = strchr(numeral->text, 'e');
    if (mark)
        snprintf(mark, sizeof "e-308", "e%d", (int)(strtol(mark + 1, NULL, 10) % 1000));
}

struct numeral number_short(double value, int digits)
{
    struct numeral numeral;
    if (!isfinite(value)) {
        snprintf(numeral.text, sizeof numeral.text, "%s", isnan(value) ? _("none") : _("overflow"));
        return numeral;
    }
    if (digits >= NUMBER_MAX_DIGITS) {
        numeral = number_exact(value);
    } else {
        /* 0.12345 is stored a hair off the half, on either side; the nudge settles it as a
           person would. Adding 0 turns -0 into 0. */
        double nudged = (digits < 13 && fabs(value) < 1e300 ? value * (1 + 1e-15) : value) + 0.0;
        bool whole = fabs(nudged) < 9999999.5 && fabs(nudged) >= pow(10, digits) - 0.5;
        if (whole)
            snprintf(numeral.text, sizeof numeral.text, "%.0f", nudged);
        else
            snprintf(numeral.text, sizeof numeral.text, "%.*g", CLAMP(digits, 1, 16), nudged);
    }
    shorten_exponent(&numeral);
    return numeral;
}

struct numeral number_fit(double value, int digits, int columns)
{
    struct numeral numeral = number_short(value, digits);
    while (digits > 1 && (int)strlen(numeral.text) > columns)
        numeral = number_short(value, --digits);
    return numeral;
}

double number_round_down(double value)
{
    /* Through text, to be the very double that typing the number gives. */
    char decimal[32];
    snprintf(decimal, sizeof decimal, "%.14e", value);
    char lead = decimal[0] >= '5' ? '5' : decimal[0] >= '2' ? '2' : '1';
    memset(decimal + 2, '0', 14);
    decimal[0] = lead;
    return strtod(decimal, NULL);
}

bool number_parse(const char *string, double *value)
{
    char *end = NULL;
    *value = strtod(string, &end);
    return end != string && !end[strspn(end, " ")] && isfinite(*value) && !strpbrk(string, "xX");
}
