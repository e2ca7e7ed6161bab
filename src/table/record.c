#include "table/record.h"

#include "base/array.h"
#include "base/language.h"

#include <string.h>

#define BLANKS " \t"

/* The text of the cells follows that of the line. */
static void clear_cells(struct record_reader *reader)
{
    reader->record->count = reader->record->filled = 0;
    reader->next_byte = reader->record->text + reader->input.length + 1;
}

static void add_cell(void *bytes, size_t length, void *context)
{
    struct record_reader *reader = context;
    struct record *record = reader->record;
    const char *text = cell_trim(memcpy(reader->next_byte, bytes, length), length);
    reader->next_byte += length + 1;
    record->label = record->filled == 0 ? text : record->label;
    if (*text)
        record->filled = record->count + 1;
    if (record->count < MAX_COLUMNS)
        record->cells[record->count++].text = text;
}

/* Returns false if words were to be joined around numbers, but there are none. */
static bool split_at_blanks(struct record_reader *reader, char *line, enum word_joining joining)
{
    struct record *record = reader->record;
    struct table_cell cell = {0};
    bool has_number = false;
    clear_cells(reader);
    for (char *gap = line, *word;
         *(word = gap + strspn(gap, BLANKS)) && record->filled <= MAX_COLUMNS;) {
        if (record->count > 0 && word[0] == '#' && word[1] && strchr(BLANKS, word[1]))
            break; /* the rest of the line is a comment */
        const char *quote = *word == '"' ? strchr(word + 1, '"') : NULL;
        bool is_quoted = quote && strchr(BLANKS, quote[1]);
        size_t size = is_quoted ? (size_t)(quote + 1 - word) : strcspn(word, BLANKS);
        char *copy = reader->next_byte;
        add_cell(word + is_quoted, is_quoted ? size - 2 : size, reader);
        bool follows_text = cell.kind == CELL_TEXT;
        if (joining == JOIN_TEXT)
            cell_parse(copy, &cell);
        has_number |= cell.kind == CELL_NUMBER;
        bool follows_closely = record->count > 1 && *gap == ' ' && word == gap + 1;
        if (joining == JOIN_ONE_SPACE ? follows_closely : follows_text && cell.kind == CELL_TEXT) {
            copy[-1] = ' ';
            record->filled = --record->count;
        }
        gap = word + size;
    }
    return joining != JOIN_TEXT || has_number;
}

/* Gives libcsv more of a record, and returns whether that was well formed. */
static bool parse_text(struct record_reader *reader, const char *text)
{
    size_t length = strlen(text);
    return csv_parse(&reader->parser, text, length, add_cell, NULL, reader) == length;
}

static bool start_record(struct record_reader *reader, const char *line, int options, int quote)
{
    csv_set_opts(&reader->parser, (unsigned char)options);
    csv_fini(&reader->parser, NULL, NULL, NULL); /* drops what a faulty record left behind */
    csv_set_delim(&reader->parser, (unsigned char)reader->dialect.delimiter);
    csv_set_quote(&reader->parser, (unsigned char)quote);
    clear_cells(reader);
    return parse_text(reader, line);
}

/* False if the record ends inside a quoted cell. It then stays open for more text. */
static bool end_record(struct record_reader *reader)
{
    csv_set_opts(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    return csv_fini(&reader->parser, add_cell, NULL, reader) == 0;
}

static void split_at_delimiters(struct record_reader *reader, const char *line)
{
    struct input *input = &reader->input;
    /* Only lenient parsing takes `27" monitor`, and `"Big" Joe` needs quotes to be ignored. */
    if (!start_record(reader, line, CSV_STRICT, '"') &&
        !(start_record(reader, line, 0, '"') && end_record(reader)) &&
        !start_record(reader, line, 0, '\0'))
        input->failed = !error_no_memory(input->error);
    size_t length = input->length;
    while (!end_record(reader) && !reader->record->is_comment && !input->failed) {
        bool goes_on = input_next_line(input) && (length += input->length + 1) <= MAX_LINE_BYTES &&
                       parse_text(reader, "\n") && parse_text(reader, input->line);
        if (!goes_on && !input->failed)
            input_fail(input, reader->record->line,
                       _("a quote opens here and is never closed; close or remove it"));
    }
}

/* Python prints a row as [30 1100] or (30, 1100), with more brackets on the first and last. */
static char *remove_brackets(char *line)
{
    char *row = strncmp(line, "array", strlen("array")) == 0 ? line + strlen("array") : line;
    char *matrix = strchr(line, '=') ? strstr(line, "[[") : NULL; /* as in `data = [[30, 1100],` */
    row = matrix ? matrix : row + strspn(row, BLANKS);
    if (*row != '[' && *row != '(')
        return line;
    row += strspn(row, "[( ");
    size_t length = strspn(row, "0123456789+-.e, naif");
    if (row[length + strspn(row + length, "]), \t")])
        return line;
    while (length > 0 && strchr(", ", row[length - 1]))
        length--;
    return strcspn(row, ", ") < length ? cell_trim(memmove(line, row, length), length) : line;
}

/* A Chinese input method types its own comma and space, which are three bytes long. */
static void replace_wide_delimiters(char *line, char delimiter)
{
    if (delimiter == ' ' || (delimiter == ',' && !strchr(line, ',')))
        while ((line = strstr(line, delimiter == ' ' ? "\u3000" : "，")))
            memcpy(line, (char[]){delimiter, ' ', ' '}, 3);
}

static bool is_comment(const char *line)
{
    /* A spreadsheet's failed formula is a cell to report. */
    static const char *const failures[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                           "#NUM!", "#NAME?",  "#NULL!"};
    line += strspn(line, BLANKS);
    for (size_t i = 0; *line == '#' && i < LENGTH(failures); i++)
        if (strncmp(line, failures[i], strlen(failures[i])) == 0)
            return false;
    return *line == '#';
}

/* Splits the input's latest line into the record. */
static void fill_record(struct record_reader *reader, struct record *record)
{
    reader->record = record;
    record->line = reader->input.number;
    char *line = memcpy(record->text, reader->input.line, reader->input.length + 1);
    if (!reader->input.is_ascii)
        replace_wide_delimiters(line, reader->dialect.delimiter);
    if (record->is_comment)
        line = strchr(line, '#') + 1; /* the rest may be a header, as NumPy writes it */
    else if (!is_digit(*line))
        line = remove_brackets(line);
    if (reader->dialect.delimiter != ' ')
        split_at_delimiters(reader, line);
    else if (!split_at_blanks(reader, line, reader->dialect.with_numbers))
        split_at_blanks(reader, line, reader->dialect.without_numbers);
    if (record->filled > MAX_COLUMNS && !record->is_comment)
        input_fail(&reader->input, record->line,
                   _("more than the limit of 1,000 columns; keep fewer, with each example on a "
                     "line of its own"));
}

static void parse_cells(struct record *record)
{
    for (struct table_cell *cell = record->cells; cell < record->cells + record->count; cell++) {
        cell_parse(cell->text, cell);
        record->numbers += cell->kind == CELL_NUMBER && !record->is_comment;
        record->texts += cell->kind == CELL_TEXT;
    }
}

void *record_parse_block(void *argument)
{
    enum { RECORDS_A_TURN = 32 };
    struct record_block *block = argument;
    for (size_t from; (from = atomic_fetch_add(&block->taken, RECORDS_A_TURN)) < block->count;)
        for (size_t i = from; i < MIN(from + RECORDS_A_TURN, block->count); i++)
            parse_cells(&block->records[i]);
    return NULL;
}

void record_read_block(struct record_reader *reader, struct record_block *block, size_t limit)
{
    struct input *input = &reader->input;
    reader->is_malformed = false;
    struct record *record = block->records;
    struct record next = {.text = block->bytes, .cells = block->cells};
    while (record < block->records + limit && next.cells < block->cells + BLOCK_CELLS &&
           next.text < block->bytes + 2 * MAX_RECORD_BYTES && input_next_line(input)) {
        next.first_line = input->number;
        next.is_comment = !is_digit(*input->line) && is_comment(input->line);
        if (next.is_comment && record > block->records && record[-1].is_comment)
            record--;
        else
            *record = next;
        fill_record(reader, record);
        reader->is_malformed = input->failed && input->error->kind != ERROR_STOPPED;
        if (!input->failed && (record->is_comment || record->filled > 0)) {
            next.text = reader->next_byte;
            next.cells = record->cells + record->count;
            record++;
        }
    }
    block->count = (size_t)(record - block->records);
    block->taken = 0;
}
