#include "table/source_private.h"

#include "base/array.h"
#include "base/language.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Refuses a spreadsheet, an archive, a document, JSON or XML, by how its first line begins. */
static bool check_format(struct input *input)
{
    static const char *const starts[] = {
        "PK\3\4",   "\xd0\xcf\x11", "\x1f\x8b", "\x93NUMPY", "\x89PNG", "PAR1\x15", "SQLite f",
        "MATLAB 5", "%PDF-",        "<?xml",    "<!",        "<html",   "<table",   "{",
        "[{",       "[[\""};
    while (input_next_line(input) && input->length == 0)
        continue;
    const char *line = input->number > 0 ? input->line + strspn(input->line, " \t") : "";
    /* A list of lists is JSON too, unless each row has a line, as Python prints it. */
    bool is_other = *line == '[' && (!line[1] || strstr(line, "], [") || strstr(line, "],["));
    for (size_t i = 0; i < LENGTH(starts); i++)
        is_other |= strncmp(line, starts[i], strlen(starts[i])) == 0;
    if (is_other)
        input_fail(input, 0,
                   _("this is not a text table; save it as CSV, with one example on each line"));
    return !input->failed;
}

/* Every column gets a name of its own, by which --x and --y can choose it. Names go into JSON, so
   they are the same in every language. */
static void name_column(struct source *source, size_t index)
{
    struct source_column *column = &source->columns[index];
    bool shared = false;
    for (size_t i = 0; i < source->width; i++)
        shared |= i != index && strcmp(source->columns[i].heading, column->heading) == 0;
    if (!*column->heading)
        snprintf(column->name, sizeof column->name, "column %zu", index + 1);
    else
        snprintf(column->name, sizeof column->name, shared ? "%s (column %zu)" : "%s",
                 column->heading, index + 1);
    column->preview.name = column->name;
}

static bool add_columns(struct source *source)
{
    struct table_layout *layout = &source->layout;
    size_t unnamed = layout->skips_row_names;
    source->first_line = layout->first->line;
    source->width = layout->header.line ? unnamed + layout->header.count : layout->width;
    for (size_t i = source->width; i < layout->width; i++)
        layout->numeric[i] = false; /* the header is too short, so these are not columns */
    if (!(source->columns = calloc(source->width, sizeof *source->columns)))
        return error_no_memory(source->input->error);
    for (size_t i = 0; i < layout->header.count; i++)
        cell_show(layout->header.cells[i].text, source->columns[unnamed + i].heading,
                  MAX_NAME_BYTES);
    for (size_t i = 0; i < source->width; i++)
        name_column(source, i);
    return true;
}

static bool examine(struct source *source, struct source_options options,
                    const struct progress *progress, struct error *error)
{
    struct input *input = source->input = &source->reader.input;
    struct stat status;
    if (options.builtin_wins || stat(source->name, &status) != 0 || !S_ISREG(status.st_mode))
        source->builtin = builtin_find(source->name);
    if (source->builtin) {
        *input = (struct input){source->name, .error = error, .descriptor = -1, .is_drained = true};
        text_add(&input->kept, builtin_csv(source->name));
        options = (struct source_options){.delimiter = ',', .decimal = DECIMAL_POINT};
    } else if (!input_open(input, source->name, options.encoding, progress, error)) {
        return false;
    }
    source->decimal = options.decimal;
    csv_init(&source->reader.parser, 0);
    csv_set_blk_size(&source->reader.parser, 1 << 14);
    return check_format(input) &&
           layout_find(&source->layout, &source->reader, options.delimiter) &&
           add_columns(source) && rows_read(source, NULL, SAMPLE_RECORDS / 2);
}

struct source *source_open(const char *name, const struct source_options *options,
                           const struct progress *progress, struct error *error)
{
    struct source *source = calloc(1, sizeof *source);
    if (!source || !(source->name = strdup(name))) {
        free(source);
        error_no_memory(error);
        return NULL;
    }
    if (examine(source, *options, progress, error))
        return source;
    source_close(source);
    return NULL;
}

void source_close(struct source *source)
{
    if (!source)
        return;
    csv_free(&source->reader.parser);
    input_close(source->input);
    free(source->columns);
    free(source->name);
    free(source);
}

size_t source_column_count(const struct source *source)
{
    return source->width;
}

const struct column_preview *source_column(const struct source *source, size_t index)
{
    return &source->columns[index].preview;
}
