#include "table/table.h"

#include "base/language.h"
#include "base/number.h"
#include "table/builtin.h"

#include <csv.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct source {
    char *name;
    const char *default_y;
    char **cells;
    size_t count, capacity, width;
    bool header;
    struct column_preview columns[1000];
};

static void add_cell(void *bytes, size_t length, void *context)
{
    struct source *source = context;
    if (source->count == source->capacity) {
        source->capacity = source->capacity * 2 + 64;
        source->cells = realloc(source->cells, source->capacity * sizeof *source->cells);
    }
    source->cells[source->count++] = strndup(length ? bytes : "", length);
}

static void end_row(int end, void *context)
{
    struct source *source = context;
    (void)end;
    if (!source->width)
        source->width = source->count < 1000 ? source->count : 1000;
}

struct source *source_open(const char *name, const struct source_options *options,
                           const struct progress *progress, struct error *error)
{
    (void)options;
    (void)progress;
    FILE *file = strcmp(name, "-") == 0 ? stdin : fopen(name, "r");
    const char *csv = builtin_csv(name);
    if (!file && !csv) {
        error_set(error, ERROR_DATA, "%s: %s", name, strerror(errno));
        return NULL;
    }
    struct source *source = calloc(1, sizeof *source);
    source->name = strdup(name);
    struct csv_parser parser;
    csv_init(&parser, 0);
    if (file) {
        char block[4096];
        for (size_t got; (got = fread(block, 1, sizeof block, file));)
            csv_parse(&parser, block, got, add_cell, end_row, source);
        fclose(file);
    } else {
        source->default_y = builtin_find(name)->y;
        csv_parse(&parser, csv, strlen(csv), add_cell, end_row, source);
    }
    csv_fini(&parser, add_cell, end_row, source);
    csv_free(&parser);
    double value;
    source->header = source->width && !number_parse(source->cells[source->width - 1], &value);
    for (size_t i = 0; i < source->width; i++) {
        struct text title = {0};
        if (source->header)
            text_add(&title, source->cells[i]);
        else
            text_format(&title, _("column %zu"), i + 1);
        source->columns[i].name = strdup(text_string(&title));
        text_free(&title);
        for (size_t row = 0; row < PREVIEW_ROWS; row++) {
            size_t at = (row + source->header) * source->width + i;
            source->columns[i].cells[row] = at < source->count ? source->cells[at] : NULL;
        }
    }
    return source;
}

void source_close(struct source *source)
{
    if (!source)
        return;
    for (size_t i = 0; i < source->count; i++)
        free(source->cells[i]);
    for (size_t i = 0; i < source->width; i++)
        free(source->columns[i].name);
    free(source->cells);
    free(source->name);
    free(source);
}

size_t source_column_count(const struct source *source)
{
    return source->width;
}

const struct column_preview *source_column(const struct source *source, size_t index)
{
    return &source->columns[index];
}

static size_t find(const struct source *source, const char *name, size_t length)
{
    for (size_t i = 0; i < source->width; i++)
        if (strlen(source->columns[i].name) == length &&
            strncasecmp(source->columns[i].name, name, length) == 0)
            return i;
    return strtoul(name, NULL, 10) - 1;
}

struct table *table_load(struct source *source, const struct column_choice *choice,
                         const struct progress *progress, struct error *error)
{
    (void)progress;
    size_t chosen[MAX_FEATURES + 1];
    size_t count = 0;
    const char *y_name = choice->y ? choice->y : source->default_y;
    size_t y = y_name ? find(source, y_name, strlen(y_name)) : source->width - 1;
    for (size_t i = 0; i < choice->x_count; i++)
        for (const char *x = choice->x[i]; *x && count < MAX_FEATURES; x += *x == ',') {
            chosen[count++] = find(source, x, strcspn(x, ","));
            x += strcspn(x, ",");
        }
    for (size_t i = 0; !choice->x_count && i < source->width && count < MAX_FEATURES; i++)
        if (i != y)
            chosen[count++] = i;
    chosen[count] = y;
    bool settled = count && (y_name || source->width == 2);
    for (size_t i = 0; i <= count; i++)
        settled = settled && chosen[i] < source->width;
    if (!settled) {
        error_set(error, ERROR_COLUMNS, _("%s: choose columns with --x and --y"), source->name);
        return NULL;
    }
    struct table *table = calloc(1, sizeof *table);
    table->name = strdup(source->name);
    table->rows = source->count / source->width - source->header;
    table->features = count;
    for (size_t i = 0; i <= count; i++) {
        struct column *column = &table->columns[i];
        column->name = strdup(source->columns[chosen[i]].name);
        column->number = chosen[i] + 1;
        column->values = calloc(table->rows, sizeof(double));
        for (size_t row = 0; row < table->rows; row++) {
            const char *cell = source->cells[(row + source->header) * source->width + chosen[i]];
            if (!number_parse(cell, &column->values[row])) {
                error_set(error, ERROR_DATA, _("%s: a cell is not a number"), source->name);
                table_free(table);
                return NULL;
            }
        }
    }
    return table;
}

void table_free(struct table *table)
{
    if (!table)
        return;
    for (size_t i = 0; i <= table->features; i++) {
        free(table->columns[i].name);
        free(table->columns[i].values);
    }
    text_free(&table->notes);
    free(table->name);
    free(table);
}
