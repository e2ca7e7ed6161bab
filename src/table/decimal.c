#include "table/decimal.h"

#include "base/array.h"

#include <float.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    MAX_WHOLE_DIGITS = 19,   /* any 19 digits fit in 64 bits */
    MAX_DOUBLE_POWER = 22,   /* the last power of ten that a double holds exactly */
    MAX_EXTENDED_POWER = 27, /* and that a long double with 64 bits of precision does */
    HUGE_EXPONENT = 100000,
};

static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Appends a run of digits to *digits, which wraps around harmlessly if there are too many. */
static inline const char *read_digits(const char *at, const char *end, uint64_t *digits)
{
    uint64_t sum = *digits;
    for (; at < end && is_digit(*at); at++)
        sum = sum * 10 + (uint64_t)(*at - '0');
    *digits = sum;
    return at;
}

/* An 'e' without digits is not part of the numeral. */
static const char *read_exponent(const char *start, const char *end, int *exponent)
{
    const char *at = start + 1;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || !is_digit(*at))
        return start;
    int size = 0;
    for (; at < end && is_digit(*at); at++)
        size = MIN(size * 10 + (*at - '0'), HUGE_EXPONENT);
    *exponent = negative ? -size : size;
    return at;
}

/* digits * 10^power, where one operation on exact operands gives it, and so rounds correctly. */
static inline bool scale_exactly(uint64_t digits, int power, double *value)
{
    int size = abs(power);
    if (FLT_EVAL_METHOD == 0 && digits <= UINT64_C(1) << DBL_MANT_DIG && size <= MAX_DOUBLE_POWER) {
        *value = power < 0 ? (double)digits / powers[size] : (double)digits * powers[size];
        return true;
    }
    if ((LDBL_MANT_DIG != 64 && LDBL_MANT_DIG != 113) || size > MAX_EXTENDED_POWER)
        return false;
    int part = MIN(size, MAX_DOUBLE_POWER);
    long double scale = (long double)powers[part] * powers[size - part];
    long double wide = power < 0 ? (long double)digits / scale : (long double)digits * scale;
    *value = (double)wide;
    /* Rounding twice goes wrong only if the first lands half way between two doubles. Then the
       point as far beyond `wide` as *value is short of it is a double too. */
    long double beyond = wide + (wide - *value);
    return beyond == wide || (double)beyond != beyond;
}

static double read_slowly(struct span numeral)
{
    char copy[MAX_NUMERAL_BYTES];
    size_t length = span_length(numeral);
    memcpy(copy, numeral.start, length);
    copy[length] = '\0';
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    return strtod(copy, NULL);
}

static int count_leading_zeros(const char *at, const char *end)
{
    int zeros = 0;
    for (; at < end && (*at == '0' || *at == '.' || *at == ','); at++)
        zeros += *at == '0';
    return zeros;
}

const char *decimal_read(struct span text, char other_mark, struct decimal *decimal)
{
    if (span_is_empty(text))
        return NULL;
    bool negative = *text.start == '-';
    const char *first = text.start + (negative || *text.start == '+');
    uint64_t digits = 0;
    const char *at = read_digits(first, text.end, &digits);
    int whole = (int)(at - first);
    int fraction = 0;
    decimal->mark = 0;
    if (at < text.end && (*at == '.' || *at == other_mark)) {
        decimal->mark = *at++;
        const char *start = at;
        at = read_digits(start, text.end, &digits);
        fraction = (int)(at - start);
    }
    if (whole + fraction == 0 || (decimal->mark == ',' && fraction == 0))
        return NULL;
    const char *digits_end = at;
    int exponent = 0;
    if (at < text.end && (*at == 'e' || *at == 'E'))
        at = read_exponent(at, text.end, &exponent);
    if (at - first >= MAX_NUMERAL_BYTES)
        return NULL;

    decimal->last_place = exponent - fraction;
    decimal->mark_in_doubt =
        fraction == 3 && whole >= 1 && whole <= 3 && *first != '0' && at == digits_end;
    bool fits = whole + fraction <= MAX_WHOLE_DIGITS ||
                whole + fraction - count_leading_zeros(first, digits_end) <= MAX_WHOLE_DIGITS;
    double size = 0;
    if (!fits || !scale_exactly(digits, decimal->last_place, &size))
        size = read_slowly((struct span){first, at});
    decimal->value = negative ? -size : size;
    return at;
}
