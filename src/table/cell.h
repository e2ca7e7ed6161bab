/* What one cell holds, and how it writes its number. */
#ifndef TABLE_CELL_H
#define TABLE_CELL_H

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum cell_kind { CELL_EMPTY, CELL_MISSING, CELL_NUMBER, CELL_TEXT };

struct table_cell {
    const char *text; /* trimmed and unquoted */
    enum cell_kind kind;
    /* The rest is for numbers. */
    char mark;        /* the decimal mark, or 0; 1,234,567 implies a point */
    bool ambiguous;   /* the mark could separate thousands: 1.234, but not 0.234 or 1.23 */
    bool grouped;     /* thousands separators were removed */
    bool bracketed;   /* (5) was read as -5 */
    double value;     /* may be infinite; an ambiguous mark is read as a decimal mark */
    const char *unit; /* a currency or percent sign, or null; equal units have equal pointers */
};

void cell_parse(const char *text, struct table_cell *cell);

/* A hash that is the same for words that differ only in letter case. */
double cell_word_key(const char *word);

/* The number, in a column whose decimal mark is `mark`; or the key of a word. */
static inline double cell_value(const struct table_cell *cell, char mark)
{
    if (cell->kind != CELL_NUMBER)
        return cell_word_key(cell->text);
    /* An ambiguous number has at most six digits, so rounding restores them exactly. */
    return cell->ambiguous && cell->mark != mark ? round(cell->value * 1000) : cell->value;
}

/* The same for a value that an option gives. */
static inline double cell_key(const char *text)
{
    struct table_cell cell;
    cell_parse(text, &cell);
    return cell_value(&cell, cell.mark);
}

/* The value of a cell of bare digits, or else -1. */
double cell_whole_number(const char *text);

/* Removes the blanks around the first `length` bytes, in place. */
char *cell_trim(char *text, size_t length);

/* Ignores the case of ASCII letters. */
bool cell_is_one_of(const char *text, const char *const *words, size_t count);

/* Copies as much as fits in `size` bytes, as one printable line. "..." marks a cut. */
void cell_show(const char *text, char *shown, size_t size);

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Whether it starts and ends with a digit, as a mistyped number or a date does. */
static inline bool cell_resembles_number(const char *text)
{
    return is_digit(*text) && is_digit(text[strlen(text) - 1]);
}

#endif
