#include "teach/submission.h"

#include "base/array.h"
#include "base/number.h"
#include "descent/optimizer.h"
#include "table/decimal.h"
#include "teach/labels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Room for a loss and a counter beside the parameters. */
enum { MOST_PASTED = MAX_PARAMETERS + 8 };

#define LEAST_TOLERANCE 1e-9

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.θ"

struct pasted {
    struct figure figures[MOST_PASTED];
    struct label labels[MOST_PASTED];
    size_t count;
    bool named; /* some label is the name of a parameter */
};

void submission_free(struct submission *submission)
{
    free(submission->figures);
    free(submission->counts);
    text_free(&submission->notes);
}

bool submission_overflowed(const struct submission *submission, size_t row)
{
    for (size_t j = 0; j < submission->parameters; j++)
        if (!(fabs(submission_row(submission, row)[j].value) < OPTIMIZER_OVERFLOW))
            return true;
    return false;
}

double figure_excess(struct figure figure, double value)
{
    if (!isfinite(figure.value))
        return INFINITY;
    double tolerance = fmax(figure.unit / 2, LEAST_TOLERANCE * fabs(value));
    return fmax(0, fabs(figure.value - value) - tolerance);
}

int figure_digits(struct figure figure)
{
    double digits = floor(log10(fabs(figure.value) / figure.unit + 0.5)) + 1;
    return digits >= 1 ? (int)fmin(digits, NUMBER_MAX_DIGITS) : 1;
}

/* Slides and Chinese keyboards have their own minus sign and punctuation. */
static void add_as_ascii(struct text *text, const char *string)
{
    static const wchar_t fancy[] = L"−–，；：（）、\u00a0\u3000";
    static const char plain[] = "--,;:(),  ";
    while (*string) {
        const char *start = string;
        const wchar_t *found = wcschr(fancy, text_next(&string));
        if (found && *found)
            text_add_bytes(text, &plain[found - fancy], 1);
        else
            text_add_bytes(text, start, (size_t)(string - start));
    }
}

/* Reads a number, nan or inf at *at, and moves past it. */
static bool read_figure(const char **at, struct figure *figure)
{
    char *end = NULL;
    figure->value = strtod(*at, &end);
    struct decimal decimal = {0};
    if (end == *at || isalnum((unsigned char)*end) || *end == '.' ||
        (isfinite(figure->value) && decimal_read((struct span){*at, end}, '.', &decimal) != end))
        return false;
    figure->unit = pow(10, decimal.last_place);
    *at = end;
    return true;
}

bool figure_parse(const char *string, struct figure *figure)
{
    struct text ascii = {0};
    add_as_ascii(&ascii, string);
    const char *at = text_string(&ascii) + strspn(text_string(&ascii), " \t(");
    bool read = read_figure(&at, figure) && !at[strspn(at, " \t\r\n)")] && isfinite(figure->value);
    text_free(&ascii);
    return read;
}

/* Reads a name that leads numbers, as in "theta[0] =", or wraps them, as in "np.float64(". */
static bool read_word(const char **at, struct label *label)
{
    size_t length = isdigit((unsigned char)**at) ? 0 : strspn(*at, WORD_LETTERS);
    const char *end = *at + length;
    if (*end == '[' && end[1 + strspn(end + 1, "0123456789")] == ']')
        end = strchr(end, ']') + 1;
    const char *next = end + strspn(end, " '\"");
    if (length == 0 || !*next || !strchr("=:(", *next))
        return false;
    if (*next != '(')
        *label = label_of(*at, (size_t)(end - *at));
    *at = next + 1;
    return true;
}

static bool read_pasted(const char *at, struct pasted *pasted, struct error *error)
{
    struct label label = {LABEL_OTHER, -1};
    while (*(at += strspn(at, " \t\r\n,;()[]{}'\"")) && pasted->count < MOST_PASTED) {
        if (read_figure(&at, &pasted->figures[pasted->count])) {
            pasted->named |= label.kind == LABEL_WEIGHT || label.kind == LABEL_BIAS;
            pasted->labels[pasted->count++] = label;
        } else if (!read_word(&at, &label)) {
            return error_set(error, ERROR_USAGE,
                             _("--got cannot read \"%.40s\" as a number; write it like --got "
                               "1.166,-3.63"),
                             at);
        }
    }
    return true;
}

bool submission_parse(struct submission *submission, const char *got, size_t features,
                      struct error *error)
{
    *submission = (struct submission){SUBMISSION_FINAL, .rows = 1, .parameters = features + 1};
    struct pasted pasted = {0};
    struct text ascii = {0};
    add_as_ascii(&ascii, got);
    bool read = read_pasted(text_string(&ascii), &pasted, error);
    text_free(&ascii);
    if (!read)
        return false;

    size_t places[MAX_PARAMETERS];
    bool placed = pasted.named && labels_place(pasted.labels, pasted.count, features, places);
    if (!placed && pasted.count != features + 1)
        return error_set(error, ERROR_USAGE,
                         _("--got needs %zu numbers here, not %zu; give a weight for each feature "
                           "and then b, with a point for decimals"),
                         features + 1, pasted.count);
    if (!placed && pasted.named)
        return error_set(error, ERROR_USAGE,
                         _("the names in --got do not say which number is which; leave them out, "
                           "and give a weight for each feature and then b"));
    submission->figures = calloc(MAX_PARAMETERS, sizeof *submission->figures);
    if (!submission->figures)
        return error_no_memory(error);
    for (size_t j = 0; j <= features; j++)
        submission->figures[j] = pasted.figures[placed ? places[j] : j];
    return true;
}
