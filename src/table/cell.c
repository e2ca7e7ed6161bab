#include "table/cell.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <wctype.h>

#define DIGITS "0123456789"

enum { MAX_NUMBER_BYTES = 512 };

/* Where one unit contains another, the longer comes first. */
static const char *const units[] = {"%",   "US$", "HK$", "NT$", "R$", "A$",  "C$",  "$",  "€",
                                    "£",   "¥",   "￥",  "₹",   "₩",  "₽", "₺",   "₪",  "₫",
                                    "₱",   "฿",   "元",  "円",  "zł", "Kč",  "kr.", "kr", "USD",
                                    "EUR", "GBP", "CHF", "Rs.", "Rs", "Fr."};

/* The length in bytes of the blank that `text` starts with, or 0. */
static size_t blank_length(const char *text)
{
    if (*text == ' ' || *text == '\t')
        return 1;
    if (*text == '\xc2' && text[1] == '\xa0')
        return 2; /* a no-break space */
    return *text == '\xe3' && strncmp(text, "\u3000", 3) == 0 ? 3 : 0;
}

char *cell_trim(char *text, size_t length)
{
    char *end = text + length;
    *end = '\0';
    for (size_t size; (signed char)*text <= ' ' && (size = blank_length(text));)
        text += size;
    for (char *at = end; at > text && (signed char)at[-1] <= ' ' && end - at < 3;) {
        at--;
        if (at + blank_length(at) == end)
            *(end = at) = '\0';
    }
    return text;
}

/* Reads [sign] digits [mark digits] [exponent]. */
static bool read_plain(const char *text, struct table_cell *cell)
{
    const char *digits = text + (*text == '-' || *text == '+');
    /* strtod also reads nan and hexadecimal. It may read inf, which is refused by name later. */
    if (!*digits || (!is_digit(*digits) && !strchr(".,iI", *digits)) || (digits[1] | 0x20) == 'x')
        return false;
    char *end = NULL;
    cell->value = strtod(text, &end);
    const char *mark = strchr(digits, *end ? ',' : '.');
    char with_point[MAX_NUMBER_BYTES];
    if (*end && mark && is_digit(mark[1]) && memccpy(with_point, text, '\0', sizeof with_point)) {
        with_point[mark - text] = '.';
        cell->value = strtod(with_point, &end);
    }
    cell->mark = mark ? *mark : '\0';
    cell->ambiguous = mark && mark > digits && mark - digits <= 3 && *digits != '0' &&
                      is_digit(mark[1]) && is_digit(mark[2]) && is_digit(mark[3]) && !mark[4];
    return !*end;
}

/* Reads 1,234,567.8, 1.234,5, 1 234, 1'234 and India's 12,34,567. */
static bool read_grouped(char *text, struct table_cell *cell)
{
    char *digits = text + (*text == '-' || *text == '+');
    size_t group = strspn(digits, DIGITS);
    char separator = digits[group];
    if (group < 1 || group > 3 || *digits == '0' || !separator || !strchr(",. '", separator))
        return false;
    for (char *at = digits + group; *at == separator; at += group) {
        group = strspn(at + 1, DIGITS);
        if (group != 3 && (group != 2 || separator != ','))
            return false;
        memmove(at, at + 1, strlen(at));
    }
    cell->grouped = group == 3 && read_plain(text, cell);
    if (separator == ',' || separator == '.')
        cell->mark = separator == ',' ? '.' : ',';
    return cell->grouped;
}

/* Removes a unit, and the blanks around it, from before or after the digits. */
static const char *take_unit(char *text)
{
    for (size_t i = 0; i < LENGTH(units) && !cell_resembles_number(text); i++) {
        char *start = strstr(text, units[i]);
        if (!start)
            continue;
        char *end = start + strlen(units[i]);
        if (start != text + strspn(text, "+-(") && end[strspn(end, ")")])
            break; /* it is neither before nor after them */
        while (start > text && start[-1] == ' ')
            start--;
        end += strspn(end, " ");
        memmove(start, end, strlen(end) + 1);
        return units[i];
    }
    return NULL;
}

/* Reads a number with a unit or brackets: -$5, $-5, ($5), $(5), 5 %. */
static bool read_formatted(char *text, struct table_cell *cell)
{
    cell->unit = take_unit(text);
    char *last = text + strlen(text) - 1;
    cell->bracketed = *text == '(' && *last == ')';
    if (cell->bracketed) {
        *text = '-';
        *last = '\0';
    }
    return read_plain(text, cell) || read_grouped(text, cell);
}

/* The ASCII character that a word processor or an input method replaced with this one, or 0. */
static char ascii_original(wchar_t character)
{
    static const wchar_t lookalikes[] = L"\u2212\u2013\u00a0\u202f\u2009\u3000\u2019";
    const wchar_t *found = wcschr(lookalikes, character);
    if (found)
        return "--    '"[found - lookalikes];
    /* These are the full-width forms. The comma among them is never a decimal mark. */
    bool full_width = character >= L'！' && character <= L'＿' && character != L'，';
    return (char)(full_width ? character - L'！' + '!' : 0);
}

static enum cell_kind read_unusual(const char *text, struct table_cell *cell)
{
    static const char *const missing_words[] = {"NA", "N/A", "NaN", "-NaN", "?"};
    char copy[MAX_NUMBER_BYTES] = "";
    if (strnlen(text, sizeof copy) == sizeof copy)
        return CELL_TEXT;
    size_t length = 0;
    while (*text) {
        const char *next = text;
        char original = (signed char)*text < 0 ? ascii_original(text_next(&next)) : '\0';
        copy[length++] = original ? original : *text;
        text = original ? next : text + 1;
    }
    char *plain = cell_trim(copy, length);
    if (!*plain)
        return CELL_EMPTY;
    if (cell_is_one_of(plain, missing_words, LENGTH(missing_words)))
        return CELL_MISSING;
    return strpbrk(plain, DIGITS) && read_formatted(plain, cell) ? CELL_NUMBER : CELL_TEXT;
}

void cell_parse(const char *text, struct table_cell *cell)
{
    *cell = (struct table_cell){.text = text, .kind = CELL_NUMBER};
    if (!read_plain(text, cell))
        cell->kind = read_unusual(text, cell);
}

double cell_word_key(const char *word)
{
    uint64_t hash = 0;
    while (*word)
        hash = hash_bytes(hash, &(wint_t){towlower((wint_t)text_next(&word))}, sizeof(wint_t));
    return (double)hash;
}

double cell_whole_number(const char *text)
{
    return *text && !text[strspn(text, DIGITS)] ? strtod(text, NULL) : -1;
}

bool cell_is_one_of(const char *text, const char *const *words, size_t count)
{
    /* Comparing the first letter here saves most of the calls. */
    for (size_t i = 0; i < count; i++)
        if ((*text | 0x20) == (*words[i] | 0x20) && strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}

void cell_show(const char *text, char *shown, size_t size)
{
    size_t length = strnlen(text, size);
    bool cut = length == size;
    if (cut) {
        length = size - sizeof "...";
        while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80)
            length--; /* back to the start of a character */
    }
    snprintf(shown, size, "%.*s%s", (int)length, text, cut ? "..." : "");
    for (char *at = shown; (at = strpbrk(at, "\t\n"));)
        *at = ' ';
    text_make_printable(shown);
}
