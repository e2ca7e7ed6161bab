#include "table/source.h"

#include "base/language.h"
#include "table/opened.h"

#include <stdint.h>
#include <stdlib.h>

enum { FIRST_LOOK_ROWS = 200, MAX_PREVIEW_BYTES = 80 };

bool source_rows(struct source *source, struct rows *rows, const struct progress *progress,
                 struct error *error)
{
    return rows_open(rows, &source->input, &source->layout, source->encoding, progress, error);
}

static void judge_columns(struct source *source)
{
    for (size_t i = 0; i < source->layout.width; i++)
        source->previews[i].kind =
            survey_kind(&source->surveys[i], source->layout.columns[i].heading);
}

void source_adopt_surveys(struct source *source, const struct survey *surveys)
{
    memcpy(source->surveys, surveys, source->layout.width * sizeof *surveys);
    source->fully_surveyed = true;
    judge_columns(source);
}

static bool survey_row(struct source *source, const struct rows *rows)
{
    for (size_t i = 0; i < source->layout.width; i++) {
        struct span text = rows->record->cells[i];
        struct cell cell;
        cell_read(text, &cell);
        survey_add(&source->surveys[i], &cell, text, rows->record->line);
        char **cells = source->previews[i].cells;
        if (rows->count <= PREVIEW_ROWS && !cells[rows->count - 1]) {
            char shown[MAX_PREVIEW_BYTES];
            span_show(text, shown, sizeof shown);
            cells[rows->count - 1] = strdup(shown);
            if (!cells[rows->count - 1])
                return false;
        }
    }
    return true;
}

static bool survey_rows(struct source *source, size_t limit, const struct progress *progress,
                        struct error *error)
{
    memset(source->surveys, 0, source->layout.width * sizeof *source->surveys);
    struct rows rows;
    bool good = source_rows(source, &rows, progress, error);
    while (good && rows.count < limit && rows_next(&rows))
        good = survey_row(source, &rows) || error_no_memory(error);
    good = good && !rows.lines.failed;
    source->fully_surveyed = good && rows.count < limit;
    rows_close(&rows);
    judge_columns(source);
    return good;
}

bool source_survey_fully(struct source *source, const struct progress *progress,
                         struct error *error)
{
    return source->fully_surveyed || survey_rows(source, SIZE_MAX, progress, error);
}

/* Every column gets a name of its own, by which --x and --y can choose it. */
/* Names go into JSON, so they are the same in every language. */
static char *name_column(const struct layout *layout, size_t index)
{
    const char *heading = layout->columns[index].heading;
    bool shared = false;
    for (size_t i = 0; i < layout->width; i++)
        shared |= i != index && strcmp(layout->columns[i].heading, heading) == 0;
    struct text name = {0};
    if (!*heading)
        text_format(&name, "column %zu", index + 1);
    else if (shared)
        text_format(&name, "%s (column %zu)", heading, index + 1);
    else
        text_add(&name, heading);
    return name.data;
}

static bool add_columns(struct source *source)
{
    source->previews = calloc(source->layout.width, sizeof *source->previews);
    source->surveys = calloc(source->layout.width, sizeof *source->surveys);
    if (!source->previews || !source->surveys)
        return false;
    for (size_t i = 0; i < source->layout.width; i++) {
        source->previews[i].name = name_column(&source->layout, i);
        if (!source->previews[i].name)
            return false;
    }
    return true;
}

static bool look_over(struct source *source, const struct progress *progress, struct error *error)
{
    return layout_find(&source->layout, &source->input, &source->options, progress, error) &&
           (add_columns(source) || error_no_memory(error)) &&
           survey_rows(source, FIRST_LOOK_ROWS, progress, error);
}

struct source *source_from(struct input *input, const char *name,
                           const struct source_options *options, const struct progress *progress,
                           struct error *error)
{
    struct source *source = calloc(1, sizeof *source);
    if (!source) {
        input_close(input);
        error_no_memory(error);
        return NULL;
    }
    source->input = *input;
    source->name = strdup(name);
    if (input->label == name)
        source->input.label = source->name;
    source->encoding = options->encoding ? strdup(options->encoding) : NULL;
    source->options = *options;
    source->options.encoding = source->encoding;
    bool copied = source->name && (source->encoding || !options->encoding);
    if (copied ? look_over(source, progress, error) : error_no_memory(error))
        return source;
    source_close(source);
    return NULL;
}

struct source *source_open(const char *name, const struct source_options *options,
                           const struct progress *progress, struct error *error)
{
    struct input input;
    if (input_open(&input, name, options->builtin_wins, error))
        return source_from(&input, name, options, progress, error);
    input_close(&input);
    return NULL;
}

void source_close(struct source *source)
{
    if (!source)
        return;
    for (size_t i = 0; source->previews && i < source->layout.width; i++) {
        free(source->previews[i].name);
        for (size_t row = 0; row < PREVIEW_ROWS; row++)
            free(source->previews[i].cells[row]);
    }
    free(source->previews);
    free(source->surveys);
    layout_free(&source->layout);
    input_close(&source->input);
    free(source->encoding);
    free(source->name);
    free(source);
}

size_t source_column_count(const struct source *source)
{
    return source->layout.width;
}

const struct column_preview *source_column(const struct source *source, size_t index)
{
    return &source->previews[index];
}

bool source_has_header(const struct source *source)
{
    return source->layout.header_line > 0;
}
