#include "table/cell.h"

#include "base/array.h"

static const char *const missing_words[] = {"NA", "N/A", "NaN", "-NaN", "?"};
static const char *const infinite_words[] = {"inf", "infinity", "∞"};

/* Where one sign contains another, the longer comes first. */
static const char *const signs[] = {"%",   "US$", "HK$", "NT$", "R$", "A$",  "C$",  "$",  "€",
                                    "£",   "¥",   "￥",  "₹",   "₩",  "₽", "₺",   "₪",  "₫",
                                    "₱",   "฿",   "元",  "円",  "zł", "Kč",  "kr.", "kr", "USD",
                                    "EUR", "GBP", "CHF", "Rs.", "Rs", "Fr."};

/* What word processors and spreadsheets put in place of ASCII. */
static const struct {
    const char *fancy;
    char plain;
} lookalikes[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00a0", ' '}, {"\u202f", ' '},
                  {"\u2009", ' '}, {"\u3000", ' '}, {"\u2019", '\''}};

bool cell_sign_is_percent(const char *sign)
{
    return sign == signs[0];
}

bool cell_sign_goes_with_point(const char *sign)
{
    static const char *const with_point[] = {"$",  "US$", "HK$", "NT$", "A$",  "£",  "¥",
                                             "￥", "元",  "円",  "₹",   "Rs.", "Rs", "₩"};
    return sign && span_is_one_of(span_of(sign), with_point, LENGTH(with_point));
}

/* Takes one character from `text`, or one byte of a character that has no ASCII twin. */
static char take_plain(struct span *text)
{
    const unsigned char *bytes = (const unsigned char *)text->start;
    if (bytes[0] < 0x80)
        return *text->start++;
    for (size_t i = 0; i < LENGTH(lookalikes); i++)
        if (span_take_prefix(text, lookalikes[i].fancy))
            return lookalikes[i].plain;
    /* U+FF01 to U+FF3F are full-width '!' to '_'. The comma among them is never a decimal mark. */
    if (span_length(*text) >= 3 && bytes[0] == 0xef && bytes[1] == 0xbc && bytes[2] != 0x8c) {
        text->start += 3;
        return (char)(bytes[2] - 0x60);
    }
    return *text->start++;
}

static bool take_minus(struct span *text)
{
    return !span_take_prefix(text, "+") && span_take_prefix(text, "-");
}

static const char *take_sign(struct span *text)
{
    if (span_is_empty(*text) || (is_digit(*text->start) && is_digit(text->end[-1])))
        return NULL;
    bool may_end_in_sign = !is_digit(text->end[-1]);
    for (size_t i = 0; i < LENGTH(signs); i++)
        if (span_take_prefix(text, signs[i]) ||
            (may_end_in_sign && span_take_suffix(text, signs[i]))) {
            *text = span_trim(*text);
            return signs[i];
        }
    return NULL;
}

static size_t count_digits(const char *at, const char *end)
{
    size_t count = 0;
    while (at + count < end && is_digit(at[count]))
        count++;
    return count;
}

/* Reads 1,234,567.8, 1.234,5, 1 234, 1'234 and India's 12,34,567. */
static bool read_grouped(struct span text, struct decimal *number)
{
    size_t group = count_digits(text.start, text.end);
    const char *at = text.start + group;
    if (group < 1 || group > 3 || *text.start == '0' || at == text.end || !strchr(",. '", *at))
        return false;
    char separator = *at;
    char plain[MAX_NUMERAL_BYTES];
    size_t length = group;
    memcpy(plain, text.start, group);
    for (; at < text.end && *at == separator; at += group) {
        group = count_digits(++at, text.end);
        if (group != 3 && (group != 2 || separator != ','))
            return false;
        memcpy(plain + length, at, group);
        length += group;
    }
    memcpy(plain + length, at, (size_t)(text.end - at));
    struct span joined = {plain, plain + length + (text.end - at)};
    if (group != 3 || decimal_read(joined, ',', number) != joined.end)
        return false;
    if (separator == ',' || separator == '.')
        number->mark = separator == ',' ? '.' : ',';
    return true;
}

static bool read_unsigned(struct span text, struct cell *cell)
{
    if (span_is_one_of(text, infinite_words, LENGTH(infinite_words))) {
        cell->number = (struct decimal){.value = INFINITY};
        return true;
    }
    if (span_is_empty(text) || *text.start == '-' || *text.start == '+')
        return false;
    /* The Swiss, German and Indian ways to say that a price has no cents. */
    if (!span_take_suffix(&text, ".-") && !span_take_suffix(&text, ",-"))
        span_take_suffix(&text, "/-");
    if (decimal_read(text, ',', &cell->number) == text.end)
        return true;
    cell->grouped = read_grouped(text, &cell->number);
    return cell->grouped;
}

/* A number with any of its trimmings: -$5, $-5, ($5), $(5), 5 %. */
static bool read_dressed(struct span text, struct cell *cell)
{
    bool negative = take_minus(&text);
    cell->sign = take_sign(&text);
    if (!negative && span_take_prefix(&text, "(")) {
        if (!span_take_suffix(&text, ")"))
            return false;
        negative = cell->bracketed = true;
        cell->sign = cell->sign ? cell->sign : take_sign(&text);
    } else if (!negative && cell->sign) {
        negative = take_minus(&text);
    }
    if (!read_unsigned(text, cell))
        return false;
    cell->number.value *= negative ? -1 : 1;
    return true;
}

static enum cell_kind read_unusual(struct span text, struct cell *cell)
{
    if (span_length(text) >= MAX_NUMERAL_BYTES)
        return CELL_TEXT;
    char plain[MAX_NUMERAL_BYTES];
    size_t length = 0;
    bool has_digit = false;
    for (; !span_is_empty(text); length++) {
        plain[length] = take_plain(&text);
        has_digit |= is_digit(plain[length]);
    }
    plain[length] = '\0';
    text = span_trim((struct span){plain, plain + length});
    if (span_is_empty(text))
        return CELL_EMPTY;
    if (span_length(text) <= 4 && span_is_one_of(text, missing_words, LENGTH(missing_words)))
        return CELL_MISSING;
    if (!has_digit && !strchr("+-iI\xe2", *text.start))
        return CELL_TEXT; /* not even an infinity; this spares most words the search for a sign */
    return read_dressed(text, cell) ? CELL_NUMBER : CELL_TEXT;
}

void cell_read(struct span text, struct cell *cell)
{
    *cell = (struct cell){.kind = CELL_NUMBER};
    if (decimal_read(text, ',', &cell->number) != text.end)
        cell->kind = read_unusual(text, cell);
}

enum cell_kind cell_kind_of(struct span text)
{
    struct cell cell;
    cell_read(text, &cell);
    return cell.kind;
}
