/* Lines split into cells, a block of them at a time. */
#ifndef TABLE_RECORD_H
#define TABLE_RECORD_H

#include "table/cell.h"
#include "table/input.h"

#include <csv.h>
#include <stdatomic.h>

enum {
    MAX_COLUMNS = 1000,
    MAX_RECORD_BYTES = 2 * (MAX_LINE_BYTES + 1), /* as written, and again as cells */
    SAMPLE_RECORDS = 100,
    SHARED_RECORDS = 1000, /* fewer are not worth a second thread */
    BLOCK_RECORDS = 5000,
    BLOCK_CELLS = 1 << 15,
};

/* Between blanks, which neighbouring words are one cell. */
enum word_joining {
    JOIN_NONE,
    JOIN_TEXT,      /* `New York 8.3` is two cells */
    JOIN_ONE_SPACE, /* `floor area   price` is two cells */
};

struct dialect {
    char delimiter;                                  /* ' ' means runs of blanks */
    enum word_joining with_numbers, without_numbers; /* for those two kinds of line */
};

/* One line; or more, where a quoted cell holds line breaks; or a run of comments. */
struct record {
    size_t first_line, line; /* these differ only for a run of comments, which holds its last */
    bool is_comment;
    char *text;            /* that line as written */
    const char *label;     /* the first cell that is not empty */
    size_t count, filled;  /* of cells, with and without the empty ones at the end */
    size_t numbers, texts; /* how many cells are of those kinds; a comment has no numbers */
    struct table_cell *cells;
};

struct record_block {
    size_t count;
    atomic_size_t taken; /* how many records some thread has begun to parse */
    struct record records[BLOCK_RECORDS];
    struct table_cell cells[BLOCK_CELLS + MAX_COLUMNS];
    char bytes[3 * MAX_RECORD_BYTES];
};

struct record_reader {
    struct input input;
    struct dialect dialect;
    struct csv_parser parser;
    bool is_malformed;     /* reading failed, but might not in another dialect */
    struct record *record; /* the one being split */
    char *next_byte;       /* after the text of its cells */
    struct record_block blocks[2];
};

/* Splits up to `limit` more records, passing over blank lines and lines of bare delimiters. */
void record_read_block(struct record_reader *reader, struct record_block *block, size_t limit);

/* Parses a block's cells. Two threads may run this at once, and then share the work. */
void *record_parse_block(void *argument);

/* Past the end of the record, cells are empty. */
static inline const struct table_cell *record_cell(const struct record *record, size_t column)
{
    static const struct table_cell empty = {.text = ""};
    return column < record->count ? &record->cells[column] : &empty;
}

#endif
