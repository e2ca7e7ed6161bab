#include "table/record.h"

#include "base/array.h"
#include "base/language.h"
#include "table/cell.h"

#include <stdlib.h>

struct record *record_new(struct dialect dialect)
{
    struct record *record = calloc(1, sizeof *record);
    if (record) {
        record->dialect = dialect;
        csv_init(&record->parser, 0);
        csv_set_delim(&record->parser, (unsigned char)dialect.delimiter);
        csv_set_blk_size(&record->parser, 1 << 14);
    }
    return record;
}

void record_free(struct record *record)
{
    if (!record)
        return;
    csv_free(&record->parser);
    text_free(&record->unquoted);
    free(record);
}

static void add_cell(struct record *record, struct span cell)
{
    if (record->count < MAX_COLUMNS)
        record->cells[record->count] = span_trim(cell);
    record->count++;
}

static void split_ignoring_quotes(struct record *record, struct span line)
{
    record->count = 0;
    for (const char *at = line.start;; line.start = ++at) {
        while (at < line.end && *at != record->dialect.delimiter)
            at++;
        add_cell(record, (struct span){line.start, at});
        if (at == line.end)
            return;
    }
}

/* A Chinese input method types its own comma and space. */
static void split_at_wide(struct record *record, struct span line, const char *mark)
{
    record->count = 0;
    for (const char *at; (at = memmem(line.start, span_length(line), mark, strlen(mark)));) {
        add_cell(record, (struct span){line.start, at});
        line.start = at + strlen(mark);
    }
    add_cell(record, line);
}

/* The quote that closes the word at `start`, or null if it is not a quoted word. */
static const char *find_closing_quote(const char *start, const char *end)
{
    if (*start != '"')
        return NULL;
    for (const char *at = start + 1; at < end; at++) {
        if (*at == '"' && (at + 1 == end || is_blank(at[1])))
            return at;
        if (*at == '"' && is_blank(at[-1]))
            break; /* another word's opening quote */
    }
    return NULL;
}

/* A line with no number is left as it is, since it may be the header. */
static void join_words(struct record *record)
{
    bool is_word[MAX_COLUMNS];
    bool has_number = false;
    size_t count = record->count;
    for (size_t i = 0; i < count; i++) {
        enum cell_kind kind = cell_kind_of(record->cells[i]);
        is_word[i] = kind == CELL_TEXT;
        has_number |= kind == CELL_NUMBER;
    }
    if (!has_number)
        return;
    record->count = 1;
    for (size_t i = 1; i < count; i++) {
        if (is_word[i] && is_word[i - 1])
            record->cells[record->count - 1].end = record->cells[i].end;
        else
            record->cells[record->count++] = record->cells[i];
    }
}

static void split_at_blanks(struct record *record, struct span line)
{
    record->count = 0;
    for (line = span_trim(line); !span_is_empty(line); line = span_trim(line)) {
        const char *start = line.start;
        const char *quote = find_closing_quote(start, line.end);
        if (quote) {
            add_cell(record, (struct span){start + 1, quote});
            line.start = quote + 1;
            continue;
        }
        while (line.start < line.end && !is_blank(*line.start))
            line.start++;
        if (record->count > 0 && *start == '#' && line.start == start + 1 && line.start < line.end)
            break; /* the rest of the line is a remark */
        add_cell(record, (struct span){start, line.start});
    }
    if (record->dialect.joins_words && record->count <= MAX_COLUMNS)
        join_words(record);
}

static void on_cell(void *bytes, size_t count, void *context)
{
    struct record *record = context;
    if (count > 0)
        text_add_bytes(&record->unquoted, bytes, count);
    text_add_bytes(&record->unquoted, "", 1);
}

static void on_row_end(int character, void *context)
{
    (void)character;
    ((struct record *)context)->complete = true;
}

/* Gives libcsv a line, and returns whether it was well formed. */
static bool feed(struct record *record, struct span line)
{
    size_t length = span_length(line);
    if (csv_parse(&record->parser, line.start, length, on_cell, on_row_end, record) != length ||
        csv_parse(&record->parser, "\n", 1, on_cell, on_row_end, record) != 1)
        return false;
    const char *start = text_string(&record->unquoted);
    if (record->complete && !record->unquoted.failed)
        for (const char *at = start; at < start + record->unquoted.length; at += strlen(at) + 1)
            add_cell(record, span_of(at));
    return true;
}

static bool feed_first(struct record *record, struct span line, unsigned char options)
{
    csv_set_opts(&record->parser, 0);
    csv_fini(&record->parser, NULL, NULL, NULL);
    csv_set_opts(&record->parser, options);
    text_clear(&record->unquoted);
    record->complete = false;
    record->count = 0;
    return feed(record, line);
}

/* Python prints a row as [30 1100] or (30, 1100), with more brackets on the first and last. */
static struct span unwrap(struct span line)
{
    struct span row = span_trim(line);
    span_take_prefix(&row, "array");
    if (span_is_empty(row) || (*row.start != '[' && *row.start != '('))
        return line;
    while (row.start < row.end && strchr("[( ", *row.start))
        row.start++;
    while (row.start < row.end && strchr("]), ", row.end[-1]))
        row.end--;
    for (const char *at = row.start; at < row.end; at++)
        if (!strchr("0123456789+-.e, naif", *at))
            return line;
    return span_has(row, ' ') || span_has(row, ',') ? row : line;
}

/* Returns false if the line ends inside a quoted cell. */
static bool split(struct record *record, struct span line)
{
    line = unwrap(line);
    if (record->dialect.delimiter == ' ') {
        split_at_blanks(record, line);
        if (record->count == 1)
            split_at_wide(record, record->cells[0], "\u3000");
    } else if (!span_has(line, '"')) {
        split_ignoring_quotes(record, line);
        if (record->count == 1 && record->dialect.delimiter == ',')
            split_at_wide(record, line, "，");
    } else if (feed_first(record, line, CSV_STRICT)) {
        return record->complete;
    } else if (!feed_first(record, line, 0) || !record->complete) {
        /* Only the lenient parser takes `27" monitor`, and neither takes `"Big" Joe`. Such a line
           is never continued, or its stray quote could swallow the rows below. */
        split_ignoring_quotes(record, line);
    }
    return true;
}

void record_split(struct record *record, struct span line)
{
    if (!split(record, line))
        split_ignoring_quotes(record, line);
}

static bool close_quote(struct record *record, struct lines *lines, size_t length)
{
    for (struct span line; !record->complete;) {
        if (!lines_next(lines, &line))
            return false;
        length += span_length(line) + 1;
        if (length > MAX_LINE_BYTES || !feed(record, line))
            return false;
    }
    return true;
}

static bool is_comment(struct span line)
{
    /* A spreadsheet's failed formula is a cell to report. */
    static const char *const failures[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                           "#NUM!", "#NAME?",  "#NULL!"};
    line = span_trim(line);
    if (span_is_empty(line) || *line.start != '#')
        return false;
    for (size_t i = 0; i < LENGTH(failures); i++)
        if (span_take_prefix(&line, failures[i]))
            return false;
    return true;
}

size_t record_filled(const struct record *record)
{
    size_t filled = record->count;
    while (filled > 0 && filled <= MAX_COLUMNS && span_is_empty(record->cells[filled - 1]))
        filled--;
    return filled;
}

bool record_fail_open_quote(const char *label, size_t line, struct error *error)
{
    return error_set(error, ERROR_DATA,
                     _("%s:%zu: a quote opens here and is never closed; close or remove it"), label,
                     line);
}

bool record_next(struct record *record, struct lines *lines)
{
    for (struct span line; lines_next(lines, &line);) {
        record->line = lines->number;
        record->kind = RECORD_CELLS;
        if (record->dialect.has_comments && is_comment(line)) {
            record->kind = RECORD_COMMENT;
            record->count = 0;
            add_cell(record, line);
        } else if (!split(record, line) && !close_quote(record, lines, span_length(line))) {
            record->kind = RECORD_OPEN_QUOTE;
        }
        if (record->unquoted.failed) {
            lines->failed = true;
            error_no_memory(lines->error);
        }
        if (record->kind != RECORD_CELLS || record_filled(record) > 0 || lines->failed)
            return !lines->failed;
    }
    return false;
}
