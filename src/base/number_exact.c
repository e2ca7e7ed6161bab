/* Numbers for programs. The text is that of printf's %.15g, %.16g or %.17g, whichever first reads
   back. A trace is millions of them, so everyday sizes get there by whole-number arithmetic. */
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Writes the digits backwards from `end`, and returns where they start. */
static char *write_digits(char *end, uint64_t value)
{
    for (; value >= 100; value /= 100) {
        unsigned pair = (unsigned)(value % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    *--end = (char)('0' + value % 10);
    if (value >= 10)
        *--end = (char)('0' + value / 10);
    return end;
}

struct numeral number_whole(uint64_t value)
{
    struct numeral numeral;
    char digits[2 * sizeof numeral.text] = "";
    memcpy(numeral.text, write_digits(digits + sizeof numeral.text, value), sizeof numeral.text);
    return numeral;
}

static struct numeral by_printf(double value)
{
    struct numeral numeral = {""};
    for (int digits = DBL_DIG; isfinite(value) && digits <= NUMBER_MAX_DIGITS; digits++) {
        snprintf(numeral.text, sizeof numeral.text, "%.*g", digits, value + 0.0);
        if (strtod(numeral.text, NULL) == value)
            break;
    }
    return numeral;
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;

/* Between these, every number below fits in 128 bits. */
#define SMALLEST_QUICK 1e-14
#define LARGEST_QUICK 1e15
#define TEN_TO_THE_17 UINT64_C(100000000000000000)

/* A double times a power of ten, exactly: as a fixed-point number with `point` bits after the
   point. On the same scale, the next double up is `gap` away. */
struct scaled {
    wide value, gap;
    int point;
    bool power_of_two; /* the next double down is then only half as far */
};

static struct scaled scale_by_ten(uint64_t mantissa, int twos, int tens)
{
    static const uint64_t fives[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t eight_fives[] = {1, 390625, 152587890625, 59604644775390625};
    wide power = (wide)eight_fives[tens / 8] * fives[tens % 8];
    return (struct scaled){mantissa * power, power, -(twos + tens), !(mantissa & (mantissa - 1))};
}

/* Rounds to a multiple of `unit`, a tie going to the even one. True if that is nearer to this
   double than to any other, and so reads back to it. */
static inline bool round_to(struct scaled scaled, uint64_t unit, uint64_t *rounded)
{
    uint64_t units = (uint64_t)(scaled.value >> scaled.point) / unit;
    wide down = scaled.value - ((wide)(units * unit) << scaled.point);
    wide up = ((wide)unit << scaled.point) - down;
    bool rises = up < down + units % 2;
    *rounded = (units + rises) * unit;
    return (rises ? up : down << scaled.power_of_two) <= scaled.gap / 2;
}

/* Lays out d.ddd times 10^exponent as %g does, for an exponent from -99 to 14. */
static void lay_out(char *text, const char *digits, int count, int exponent)
{
    bool scientific = exponent < -4;
    if (exponent < 0 && !scientific) {
        memcpy(text, "0.000", sizeof "0.000");
        memcpy(text + 1 - exponent, digits, NUMBER_MAX_DIGITS);
        text[1 - exponent + count] = '\0';
        return;
    }
    int whole = scientific ? 1 : exponent + 1;
    memcpy(text, digits, (size_t)whole);
    text += whole;
    if (count > whole) {
        *text++ = '.';
        memcpy(text, digits + whole, (size_t)(count - whole));
        text += count - whole;
    }
    if (scientific) {
        memcpy(text, "e-0", sizeof "e-0");
        text += strlen("e-00");
        write_digits(text, (uint64_t)-exponent);
    }
    *text = '\0';
}

static struct numeral by_arithmetic(double value)
{
    int twos = 0;
    uint64_t mantissa = (uint64_t)(int64_t)(frexp(fabs(value), &twos) * 0x1p53);
    /* Scaled to have 17 digits before the point. A logarithm guesses right or one too many. */
    int tens = (int)(NUMBER_MAX_DIGITS - 1e-9 - (twos - 1) * (M_LN2 / M_LN10));
    struct scaled scaled = scale_by_ten(mantissa, twos - DBL_MANT_DIG, tens);
    if (scaled.value >> scaled.point >= TEN_TO_THE_17)
        scaled = scale_by_ten(mantissa, twos - DBL_MANT_DIG, --tens);

    uint64_t rounded = 0;
    if (!round_to(scaled, 100, &rounded) && !round_to(scaled, 10, &rounded))
        round_to(scaled, 1, &rounded);
    char room[NUMBER_MAX_DIGITS + 1];
    const char *end = room + sizeof room;
    const char *digits = write_digits(room + sizeof room, rounded);
    int exponent = (int)(end - digits) - 1 - tens;
    while (end > digits && end[-1] == '0')
        end--;
    struct numeral numeral = {"-"};
    lay_out(numeral.text + (value < 0), digits, (int)(end - digits), exponent);
    return numeral;
}
#endif

struct numeral number_exact(double value)
{
    if (value == 0)
        return (struct numeral){"0"};
#ifdef __SIZEOF_INT128__
    if (fabs(value) >= SMALLEST_QUICK && fabs(value) < LARGEST_QUICK)
        return by_arithmetic(value);
#endif
    return by_printf(value);
}
