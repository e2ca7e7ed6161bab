#include "check/figures.h"

#include "base/array.h"
#include "base/hash.h"
#include "check/plain_text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HEADINGS = 3 * MAX_PARAMETERS };

struct scanner {
    const struct vocabulary *vocabulary;
    struct arena *arena;
    struct figure *items;
    size_t count;
    uint32_t line;
    /* What the lines above say about a line of bare numbers: */
    double factor;        /* MATLAB prints one, as "1.0e+03 *" */
    struct label caption; /* such as "Final theta:" */
    struct label headings[MOST_HEADINGS];
    size_t heading_count;
    char delimiter; /* of the headings, or 0 for blanks */
};

/* Returns the end of the number at `text`, or null. */
static const char *scan_number(const char *text, struct figure *figure)
{
    const char *digits = text + (*text == '-');
    char *end = NULL;
    figure->value = strspn(digits, DIGITS ".ni") ? strtod(text, &end) : 0;
    if (!end || end == text || (isalpha(*digits) && isalnum((unsigned char)end[*end == 'x'])))
        return NULL;
    const char *point = digits + strspn(digits, DIGITS);
    size_t decimals = *point == '.' ? strspn(point + 1, DIGITS) : 0;
    const char *power = point + (*point == '.') + decimals;
    double place = (power < end ? strtod(power + 1, NULL) : 0) - (double)decimals;
    figure->rounding = isfinite(figure->value) ? 0.5 * pow(10, place) : 0;
    /* "3. Schritt" is a count, but NumPy's "3." is a value. */
    figure->whole = place == 0 && fabs(figure->value) < 1e9 &&
                    (*point != '.' || label_word_length(end + (*end == ' ')) > 0);
    return end;
}

/* What follows a number can label it too: 0.3s is a time, and 1.5*x is a term of an equation, which
   is what this returns. */
static bool read_suffix(const char *after, uint64_t intercept, struct label *label)
{
    const char *next = after + strspn(after, " ");
    const char *word = next + strspn(next, "* ");
    size_t length = label_word_length(word);
    if (strspn(word + length + strspn(word + length, " "), "=:"))
        return false;
    bool is_term = length > 0 && (*next == '*' || (length == 1 && *word == 'x'));
    if (is_term && intercept)
        *label = (struct label){LABEL_PARAMETER, .parameters = ~intercept};
    else if (*next == '%' || !strncmp(next, "sec", 3) || (length == 1 && *next == 's') ||
             (length == 2 && !strncmp(next, "ms", 2)))
        label->kind = LABEL_OTHER;
    return is_term;
}

/* A line of words is a caption, or else the headings of the columns below it. */
static void read_headings(struct scanner *scanner, const char *line, const char *end)
{
    while (isspace((unsigned char)end[-1]))
        end--;
    bool is_caption = end[-1] == ':' || end[-1] == '=';
    const char *mark = line + strcspn(line, ",;\t|\n");
    scanner->caption = label_read(line, is_caption ? end : line, scanner->vocabulary);
    scanner->delimiter = mark < end ? *mark : '\0';
    scanner->heading_count = 0;
    for (; !is_caption && line <= end && scanner->heading_count < MOST_HEADINGS; line++) {
        const char *cell = line;
        line += strcspn(line, (char[]){mark < end ? *mark : ' ', '\n', '\0'});
        if (line > cell || scanner->delimiter)
            scanner->headings[scanner->heading_count++] =
                label_read(cell, line, scanner->vocabulary);
    }
}

/* A figure with no words of its own shares the label of the vector that it is in. In "loss after
   epoch 3: 0.5" the label passes over the counter. */
static void inherit_label(struct figure *figure, struct figure *previous, bool in_brackets)
{
    struct label *label = &previous->label;
    bool is_vector = label->kind == LABEL_PARAMETER && label->parameters == EVERY_BIT;
    if (previous->whole && !figure->whole && !in_brackets &&
        (is_vector || label->kind >= LABEL_LOSS)) {
        figure->label = *label;
        label->kind = LABEL_NONE;
    } else if (in_brackets || is_vector) {
        label->parameters = EVERY_BIT;
        figure->label = *label;
    }
}

/* Adds the figures of one line, and returns whether it has words. */
static bool scan_line(struct scanner *scanner, const char *text, const char *end, bool in_cells)
{
    size_t first = scanner->count, cell = 0;
    bool has_words = false, has_term = false;
    bool is_elided = false;    /* past the dots of a shortened list, no number has a known place */
    int depth = 0, lowest = 0; /* of square brackets: now, and since the last figure */
    struct figure figure = {0};
    for (const char *gap = text; text < end;) {
        const char *after = scan_number(text, &figure);
        if (!after) {
            size_t length = label_word_length(text);
            has_words |= length > 0;
            cell += *text == scanner->delimiter;
            scanner->line += *text == '\n';
            depth += (*text == '[') - (*text == ']');
            lowest = MIN(lowest, depth);
            is_elided = depth > 0 && (is_elided || !strncmp(text, "...", 3));
            if (length > 0 || strchr("[({", *text))
                figure.context = (uint32_t)hash_bytes(
                    figure.context, text,
                    length ? label_stem_length(text, length, scanner->vocabulary) : 1);
            text += MAX(length, 1);
            continue;
        }
        figure.line = scanner->line;
        figure.label =
            in_cells ? scanner->headings[cell] : label_read(gap, text, scanner->vocabulary);
        if (!in_cells && !figure.label.word && scanner->count > first)
            inherit_label(&figure, &scanner->items[scanner->count - 1], lowest > 0);
        has_term |= !in_cells && read_suffix(after, scanner->vocabulary->intercept, &figure.label);
        /* An equation's minus may stand apart, and that of "step-3" is a hyphen. */
        if (text - gap >= 2 &&
            (has_term ? !strncmp(text - 2, "- ", 2)
                      : *text == '-' && figure.whole && isalpha((unsigned char)text[-1])))
            figure.value = -figure.value;
        figure.label.kind = is_elided ? LABEL_OTHER : figure.label.kind;
        ARENA_APPEND(scanner->arena, scanner, figure);
        figure = (struct figure){0};
        gap = text = after;
        lowest = depth;
    }
    return has_words;
}

/* Completes a line of bare numbers from the lines above it. A first column may have no heading. */
static void take_from_above(struct scanner *scanner, struct figure *figures, size_t count)
{
    size_t unnamed = count - scanner->heading_count;
    struct label caption = scanner->caption;
    bool is_vector = caption.kind == LABEL_PARAMETER || caption.kind == LABEL_GRADIENT;
    bool fits = is_vector ? count <= scanner->vocabulary->count
                          : count - figures->whole == 1 || figures->context;
    caption.parameters = count > 1 ? EVERY_BIT : caption.parameters;
    for (size_t i = 0; i < count; i++) {
        figures[i].value *= scanner->factor;
        figures[i].rounding *= scanner->factor;
        if (scanner->heading_count > 1 && !scanner->delimiter && unnamed <= 1 && i >= unnamed)
            figures[i].label = scanner->headings[i - unnamed];
        else if (caption.word && (fits || caption.quoted) &&
                 (!figures[i].whole || (is_vector && fits)))
            figures[i].label = caption;
    }
}

/* Leaves out what is labelled as something else, and sums up the rest. */
static void finish_row(struct scanner *scanner, size_t first, struct figure_row *row)
{
    bool quoted = false;
    for (size_t i = first; i < scanner->count; i++) {
        struct figure figure = scanner->items[i];
        quoted |= figure.label.quoted;
        row->has_others |= figure.label.kind == LABEL_OTHER || quoted;
        if (figure.label.kind == LABEL_OTHER || quoted)
            continue;
        if (figure.whole && (figure.label.counts || (figure.label.ambiguous && i == first)))
            figure.label.kind = LABEL_NONE;
        figure.whole &= figure.label.kind == LABEL_NONE;
        scanner->items[first + row->count++] = figure;
        row->shape = hash_bytes(row->shape, row->has_words ? &figure.context : &figure.label.word,
                                sizeof figure.context);
    }
    scanner->count = first + row->count;
}

static struct figure_row read_line(struct scanner *scanner, const char *line, const char *end)
{
    size_t first = scanner->count, cells = 1;
    for (const char *text = line; text < end; text++)
        cells += *text == scanner->delimiter;
    bool in_cells =
        cells > 1 && cells == scanner->heading_count && line + strcspn(line, "=:\n") >= end;
    bool has_words = scan_line(scanner, line, end, in_cells);
    struct figure_row row = {.has_words = has_words && !in_cells};
    scanner->factor = has_words ? 1 : scanner->factor;
    if (scanner->count == first && has_words)
        read_headings(scanner, line, end);
    else if (row.has_words)
        scanner->caption = (struct label){0};
    else if (scanner->count == first + 1 && end[-1] == '*')
        scanner->factor = scanner->items[--scanner->count].value;
    else if (scanner->count > first && !in_cells)
        take_from_above(scanner, scanner->items + first, scanner->count - first);
    finish_row(scanner, first, &row);
    return row;
}

static bool is_bare_number(const char *line)
{
    const char *end = scan_number(line + strspn(line, " \t"), &(struct figure){0});
    return end && strcspn(end, "\n") == strspn(end, " \t,;");
}

/* An array counts as one line, whether it is wrapped within brackets or printed as a column. */
static const char *line_end(const char *text)
{
    bool is_column = is_bare_number(text);
    for (int depth = 0; *text; text++) {
        depth = MAX(0, depth + (*text == '[') - (*text == ']'));
        if (*text == '\n' && !(is_column && is_bare_number(text + 1)) &&
            (depth == 0 || label_word_length(text + 1 + strspn(text + 1, " \t"))))
            break;
    }
    return text;
}

struct figure_rows figures_scan(const char *printed, const struct vocabulary *vocabulary,
                                struct arena *arena)
{
    struct scanner scanner = {vocabulary, arena, .line = 1, .factor = 1};
    struct figure_rows rows = {0};
    struct text plain = {0};
    plain_text(printed, &plain);
    arena->failed |= plain.failed;
    const char *text = text_string(&plain);
    /* R opens each line with [1], which would pass for a counter. */
    bool counts = strstr(text, "\n[2] ");
    for (const char *end; *text && !arena->failed; text = end + (*end == '\n'), scanner.line++) {
        text += !counts && !strncmp(text, "[1] ", 4) ? 4 : 0;
        struct figure_row row = read_line(&scanner, text, end = line_end(text));
        if (row.count > 0)
            ARENA_APPEND(arena, &rows, row);
    }
    for (size_t i = 0, first = 0; i < rows.count; first += rows.items[i++].count)
        rows.items[i].figures = scanner.items + first;
    text_free(&plain);
    return rows;
}

bool figure_looks_typed(const struct figure *figure)
{
    return fabs(figure->value) < 1e6 && (figure->value == floor(figure->value) ||
                                         figure->value == number_rounded(figure->value, 2));
}
