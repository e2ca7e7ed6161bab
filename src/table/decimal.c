#include "table/decimal.h"

#include "base/array.h"

#include <endian.h>
#include <float.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    MAX_WHOLE_DIGITS = 19,  /* any 19 digits fit in 64 bits */
    MAX_DOUBLE_DIGITS = 15, /* and any 15 in a double */
    HUGE_EXPONENT = 100000,
};

/* All that a double holds exactly. */
static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                              1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Runs of digits vary in length, and a processor guesses badly where a loop over them will end.
   So eight bytes are taken as one word, in which each digit has its value, the first lowest. */
#define EACH_BYTE UINT64_C(0x0101010101010101)

static inline uint64_t load_word(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return le64toh(word) ^ ('0' * EACH_BYTE);
}

/* Sets the top bit of each byte that is not a digit. It can err only past a byte beyond ASCII. */
static inline uint64_t flag_others(uint64_t word)
{
    return (word | (word + (0x80 - 10) * EACH_BYTE)) & (0x80 * EACH_BYTE);
}

static inline int first_flagged(uint64_t flags)
{
    return flags ? __builtin_ctzll(flags) / 8 : 8;
}

/* The first 1 to 8 digits combine into pairs, then fours, then all eight. */
static inline uint32_t combine_digits(uint64_t word, int count)
{
    word <<= 64 - 8 * count;
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    return (uint32_t)(word * 10000 + (word >> 32));
}

/* Appends a run of digits to *digits, which wraps around harmlessly if there are too many. */
static inline const char *read_digits(const char *at, const char *end, uint64_t *digits)
{
    static const uint32_t shifts[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    for (; end - at >= 8; at += 8) {
        uint64_t word = load_word(at);
        int count = first_flagged(flag_others(word));
        if (count > 0)
            *digits = *digits * shifts[count] + combine_digits(word, count);
        if (count < 8)
            return at + count;
    }
    for (; at < end && is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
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

/* digits / 10^places by whole-number division, as 10 is 5 times 2. The quotient has at least 62
   bits, and a remainder sets the last, so converting it rounds as the exact value would. */
static bool divide_exactly(uint64_t digits, int places, double *value)
{
#ifdef __SIZEOF_INT128__
    __extension__ typedef unsigned __int128 wide;
    // clang-format off
    static const uint64_t fives[] = {
        1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
        1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625,
        19073486328125, 95367431640625, 476837158203125, 2384185791015625, 11920928955078125,
        59604644775390625, 298023223876953125, 1490116119384765625, 7450580596923828125};
    // clang-format on
    if (digits == 0 || places < 0 || places >= (int)LENGTH(fives))
        return false;
    int top_shift = __builtin_clzll(digits);
    int bottom_shift = __builtin_clzll(fives[places]);
    wide top = (wide)(digits << top_shift) << 62;
    uint64_t bottom = fives[places] << bottom_shift;
    uint64_t quotient = (uint64_t)(top / bottom);
    quotient |= quotient * bottom != (uint64_t)top;

    uint64_t bits = (uint64_t)(1023 - 62 - top_shift + bottom_shift - places) << 52;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof bits);
    *value = (double)(int64_t)quotient * power_of_two;
    return true;
#else
    return (void)digits, (void)places, (void)value, false;
#endif
}

/* One operation on exact operands rounds correctly. */
static inline bool scale_exactly(uint64_t digits, int count, int power, double *value)
{
    int most = (int)LENGTH(tens) - 1;
    if (FLT_EVAL_METHOD != 0 || count > MAX_DOUBLE_DIGITS || power > most || power < -most)
        return count <= MAX_WHOLE_DIGITS && divide_exactly(digits, -power, value);
    double exact = (double)(int64_t)digits;
    *value = power <= 0 ? exact / tens[-power] : exact * tens[power];
    return true;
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

static inline bool could_be_thousands(const char *first, int whole, int fraction)
{
    return (fraction == 3) & (whole >= 1) & (whole <= 3) & (*first != '0');
}

/* What varies at random from one number to the next, such as the sign, is handled by arithmetic,
   which is quicker than a branch that the processor cannot foresee. */
__attribute__((noinline)) static const char *read_any(struct span text, char other_mark,
                                                      struct decimal *decimal)
{
    if (span_is_empty(text))
        return NULL;
    bool negative = *text.start == '-';
    const char *first = text.start + (negative | (*text.start == '+'));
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
    decimal->mark_in_doubt = could_be_thousands(first, whole, fraction) & (at == digits_end);
    int count = whole + fraction;
    if (count > MAX_WHOLE_DIGITS)
        count -= count_leading_zeros(first, digits_end);
    double size = 0;
    if (!scale_exactly(digits, count, decimal->last_place, &size))
        size = read_slowly((struct span){first, at});
    decimal->value = size * (1 - 2 * negative);
    return at;
}

/* Most numerals, such as 1100 or 27.35, fit in one word, where closing up the gap that the mark
   leaves makes one run of digits. */
const char *decimal_read(struct span text, char other_mark, struct decimal *decimal)
{
    if (FLT_EVAL_METHOD != 0 || span_length(text) < 9)
        return read_any(text, other_mark, decimal);
    bool negative = *text.start == '-';
    const char *first = text.start + negative;
    uint64_t word = load_word(first);
    uint64_t others = flag_others(word);
    uint64_t later_others = others & (others - 1);
    if (!later_others)
        return read_any(text, other_mark, decimal);
    int whole = first_flagged(others);
    int fraction = 0;
    const char *end = first + whole;
    char mark = 0;
    if (*end == '.' || *end == other_mark) {
        mark = *end;
        end = first + first_flagged(later_others);
        fraction = (int)(end - first) - whole - 1;
        uint64_t before = (UINT64_C(1) << 8 * whole) - 1;
        word = (word & before) | (word >> 8 & ~before);
    }
    if (whole == 0 || (mark && fraction == 0) || *end == 'e' || *end == 'E')
        return read_any(text, other_mark, decimal);
    double size = combine_digits(word, whole + fraction) / tens[fraction];
    *decimal = (struct decimal){size * (1 - 2 * negative), -fraction, mark,
                                could_be_thousands(first, whole, fraction)};
    return end;
}
