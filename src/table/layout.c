#include "table/layout.h"

#include "base/array.h"
#include "base/language.h"
#include "table/header.h"

#include <stdlib.h>

enum { MAX_NAME_BYTES = 256 };

/* Where two read a file equally well, the earlier wins: a comma may be part of a number, and a
   blank part of a name. */
static const struct dialect dialects[] = {
    {.delimiter = '\t'}, {.delimiter = ';'}, {.delimiter = '|'},
    {.delimiter = ','},  {.delimiter = ' '}, {.delimiter = ' ', .joins_words = true},
};

/* The start of the input as one dialect reads it. */
struct reading {
    struct sample sample;
    struct body body;
    struct header header;
};

struct search {
    struct input *input;
    const struct source_options *options;
    const struct progress *progress;
    struct error *error;
    struct reading *best;
    size_t open_quote; /* the line of one that some dialect met, or 0 */
};

static void reading_free(struct reading *reading)
{
    if (!reading)
        return;
    header_free(&reading->header);
    sample_free(&reading->sample);
    free(reading);
}

/* A header with numbers in it may be a row that this dialect splits badly. */
static enum header_fit header_strength(const struct reading *reading)
{
    return reading->header.has_numbers ? HEADER_NONE : reading->header.fit;
}

static bool is_better(const struct reading *one, const struct reading *other)
{
    const struct body *a = &one->body;
    const struct body *b = &other->body;
    if ((a->rows > 0) != (b->rows > 0))
        return a->rows > 0;
    /* A few lines of prose that happen to split well do not outweigh a table. */
    if (a->width > 1 && b->width > 1 && MAX(a->rows, b->rows) > 3 * MIN(a->rows, b->rows))
        return a->rows > b->rows;
    if (MIN(a->numeric_count, 2) != MIN(b->numeric_count, 2))
        return a->numeric_count > b->numeric_count;
    if (a->all_numeric != b->all_numeric && a->numeric_count > 1)
        return a->all_numeric;
    if (header_strength(one) != header_strength(other))
        return header_strength(one) > header_strength(other);
    return a->rows > b->rows;
}

static bool try_dialect(struct search *search, struct dialect dialect)
{
    struct reading *reading = calloc(1, sizeof *reading);
    if (!reading)
        return error_no_memory(search->error);
    struct lines lines;
    bool read = lines_open(&lines, search->input, search->options->encoding, search->progress,
                           search->error) &&
                sample_read(&reading->sample, &lines, dialect);
    lines_close(&lines);
    for (size_t i = 0; read && i < reading->sample.count; i++)
        if (reading->sample.rows[i].kind == RECORD_OPEN_QUOTE)
            search->open_quote = reading->sample.rows[i].line;
    if (read) {
        body_find(&reading->body, &reading->sample);
        read = header_find(&reading->header, &reading->body, &reading->sample) ||
               error_no_memory(search->error);
    }
    bool wins = read && (!search->best || is_better(reading, search->best));
    reading_free(wins ? search->best : reading);
    if (wins)
        search->best = reading;
    return read;
}

static bool try_dialects(struct search *search, bool has_comments)
{
    char given = search->options->delimiter;
    if (search->input->builtin)
        given = ',';
    if (given && given != ' ')
        return try_dialect(search, (struct dialect){given, .has_comments = has_comments});
    for (size_t i = 0; i < LENGTH(dialects); i++) {
        struct dialect dialect = dialects[i];
        dialect.has_comments = has_comments;
        if ((!given || dialect.delimiter == given) && !try_dialect(search, dialect))
            return false;
    }
    return true;
}

/* MATLAB shows a matrix under a line such as `1.0e+03 *`. Returns that line, or 0. */
static size_t find_scale_factor(const struct reading *reading)
{
    for (size_t i = 0; i <= reading->body.first; i++) {
        const struct sample_row *row = &reading->sample.rows[i];
        if (row->count == 2 && row->numbers == 1 && span_is(row->cells[1].text, "*"))
            return row->line;
    }
    return 0;
}

static bool check_found(const struct search *search)
{
    const struct reading *best = search->best;
    const char *label = search->input->label;
    if (best->sample.count == 0)
        return error_set(search->error, ERROR_DATA,
                         _("%s: it is empty; give rows of numbers, such as 30,1100"), label);
    if (best->body.rows == 0 && search->open_quote)
        return record_fail_open_quote(label, search->open_quote, search->error);
    if (best->body.rows == 0)
        return error_set(search->error, ERROR_DATA,
                         _("%s: no rows of numbers were found; give rows such as 30,1100, or name "
                           "what separates the cells with --delimiter"),
                         label);
    if (best->body.width > MAX_COLUMNS)
        return error_set(search->error, ERROR_DATA,
                         _("%s:%zu: more than the limit of 1,000 columns; keep fewer, with each "
                           "example on a line of its own"),
                         label, best->sample.rows[best->body.first].line);
    if (find_scale_factor(best))
        return error_set(search->error, ERROR_DATA,
                         _("%s:%zu: the numbers below are shown divided by this factor; save them "
                           "in full, as MATLAB's writematrix does"),
                         label, find_scale_factor(best));
    return true;
}

static char *copy_name(struct span text)
{
    char name[MAX_NAME_BYTES];
    while (span_take_prefix(&text, "\u00a0") || span_take_suffix(&text, "\u00a0"))
        text = span_trim(text);
    span_show(text, name, sizeof name);
    return strdup(name);
}

static bool adopt(struct layout *layout, const struct reading *reading)
{
    const struct header *header = &reading->header;
    const struct body *body = &reading->body;
    bool named = header->fit != HEADER_NONE;
    size_t width = named ? header->count : body->width;
    *layout = (struct layout){.dialect = reading->sample.dialect,
                              .columns = calloc(width, sizeof *layout->columns),
                              .header_line = named ? header->line : 0,
                              .header_has_numbers = named && header->has_numbers,
                              .first_line = reading->sample.rows[body->first].line};
    if (!layout->columns)
        return false;
    layout->width = width;
    for (size_t i = 0; i < width; i++) {
        struct layout_column *column = &layout->columns[i];
        column->numeric = body->numeric[i];
        column->heading = copy_name(named ? header->names[i] : span_of(""));
        column->alias = header->other ? copy_name(header->other->cells[i].text) : NULL;
        if (!column->heading)
            return false;
    }
    return true;
}

bool layout_find(struct layout *layout, struct input *input, const struct source_options *options,
                 const struct progress *progress, struct error *error)
{
    struct search search = {input, options, progress, error, NULL, 0};
    /* If only comments hold numbers, they are rows with labels such as #1. */
    bool found = try_dialects(&search, true) && search.best &&
                 (search.best->body.rows > 0 || try_dialects(&search, false)) &&
                 check_found(&search) && (adopt(layout, search.best) || error_no_memory(error));
    reading_free(search.best);
    return found;
}

void layout_free(struct layout *layout)
{
    for (size_t i = 0; i < layout->width; i++) {
        free(layout->columns[i].heading);
        free(layout->columns[i].alias);
    }
    free(layout->columns);
}
