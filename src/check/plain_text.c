#include "check/plain_text.h"

#include "base/array.h"

#include <ctype.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* In a pattern, # stands for digits, * for letters and ? for any character. */
// clang-format off
static const struct { const char *pattern, *plain; } rewrites[] = {
    /* Colours, dates, times, and the margins of a matrix in R. */
    {"\033[#;#;#m", ""}, {"\033[#;#m", ""}, {"\033[#?", ""}, {"\033[?", ""},
    {"#-#-#", " "}, {"#/#/#", " "}, {"#.#.#", " "}, {"#:#:#,#", " "}, {"#:#:#.#", " "},
    {"#:#:#", " "}, {"[#,]", " "}, {"[,#]", " "},
    /* Words that label nothing. */
    {"np.float#", ""}, {"dtype=float#", ""}, {"array", ""}, {"tensor", ""}, {"requires_grad=*", ""},
    {"grad_fn=<*#>", ""}, {"gradient?descent", "descent"}, {"梯度下降", "下降"},
    {"−", "-"}, {"∂", "d"}, {"∇", "grad "}, {"'(", " grad("}, {"f' ", "grad "}, {"f'=", "grad="},
};
// clang-format on

/* The length of the text that fits the pattern, or 0. */
static size_t fitting_length(const char *pattern, const char *text)
{
    const char *end = text;
    for (size_t length; *pattern; pattern++, end += length) {
        if (*pattern == '#' || *pattern == '*')
            length = strspn(end, *pattern == '#' ? DIGITS : LETTERS);
        else
            length = *pattern == '?' ? *end >= ' ' : *pattern == (char)tolower((unsigned char)*end);
        if (length == 0)
            return 0;
    }
    return (size_t)(end - text);
}

/* Digits with single commas or points between them, such as 1,234.5. */
struct digit_run {
    size_t length, commas, points;
    bool ends_in_decimals; /* after its only comma */
    bool has_thousands;    /* its commas could separate them */
};

static struct digit_run read_run(const char *text)
{
    struct digit_run run = {.length = strspn(text, DIGITS)};
    run.has_thousands = run.length <= 3 && *text != '0';
    for (char mark; (mark = text[run.length]) == ',' || mark == '.';) {
        size_t digits = strspn(text + run.length + 1, DIGITS);
        if (digits == 0)
            break;
        run.has_thousands &= run.points == 0 && (mark == '.' || digits == 3);
        ++*(mark == ',' ? &run.commas : &run.points);
        run.ends_in_decimals = mark == ',' && run.commas == 1;
        run.length += 1 + digits;
    }
    return run;
}

/* Whether more numbers look like 0,25 than like 0.25. */
static bool has_decimal_commas(const char *text)
{
    size_t commas = 0;
    size_t others = 0;
    for (struct digit_run run; *(text += strcspn(text, DIGITS)); text += run.length) {
        run = read_run(text);
        commas += run.commas == 1 && run.points == 0;
        others += run.points > 0 || run.commas > 1;
    }
    return commas > 1 && commas > others;
}

/* Returns how much it has copied. Only after a label can 1,234 be told from two cells. */
static size_t copy_number(const char *text, bool decimal_commas, bool labelled, struct text *plain)
{
    struct digit_run run = read_run(text);
    bool has_comma = decimal_commas && run.ends_in_decimals;
    for (const char *at = text; at < text + run.length; at++)
        if (has_comma ? *at != '.' : *at != ',' || !labelled || !run.has_thousands)
            text_add_bytes(plain, has_comma && *at == ',' ? "." : at, 1);
    bool is_fortran = text[run.length] == 'D' && strspn(text + run.length + 1, "+-") == 1;
    text_add(plain, is_fortran ? "e" : "");
    return run.length + is_fortran;
}

void plain_text(const char *text, struct text *plain)
{
    bool decimal_commas = has_decimal_commas(text);
    bool has_letters = false;
    for (size_t length; *text; text += length) {
        size_t i = 0;
        while (!(length = fitting_length(rewrites[i].pattern, text)) && ++i < LENGTH(rewrites))
            continue;
        has_letters =
            *text != '\n' && (has_letters || isalpha((unsigned char)*text) || *text & 0x80);
        if (length > 0)
            text_add(plain, rewrites[i].plain);
        else if (isdigit((unsigned char)*text))
            length =
                copy_number(text, decimal_commas, has_letters && strchr(" =:$", text[-1]), plain);
        else
            text_add_bytes(plain, &(char){(char)tolower((unsigned char)*text)}, length = 1);
    }
}
