/* Lines split into cells. A record is one line, or more where a quoted cell holds line breaks. */
#ifndef TABLE_RECORD_H
#define TABLE_RECORD_H

#include "table/lines.h"

#include <csv.h>

enum { MAX_COLUMNS = 1000 };

struct dialect {
    char delimiter;   /* ' ' means runs of blanks */
    bool joins_words; /* between blanks, `New York 8.3` is two cells */
    bool has_comments;
};

enum record_kind { RECORD_CELLS, RECORD_COMMENT, RECORD_OPEN_QUOTE };

/* Valid until the next one is read. */
struct record {
    enum record_kind kind;
    size_t line;
    size_t count;                   /* may pass MAX_COLUMNS, though no more cells are kept */
    struct span cells[MAX_COLUMNS]; /* trimmed and unquoted; a comment is one cell */

    struct dialect dialect;
    struct csv_parser parser;
    struct text unquoted; /* what libcsv has delivered, each cell ended by a null */
    bool complete;
};

/* Null if memory runs out. */
struct record *record_new(struct dialect dialect);
void record_free(struct record *record);

/* Passes over blank lines and lines of bare separators. False at the end or on failure. */
bool record_next(struct record *record, struct lines *lines);

/* Splits one line on its own, comment or not. */
void record_split(struct record *record, struct span line);

/* The number of cells, leaving out empty ones at the end. */
size_t record_filled(const struct record *record);

bool record_fail_open_quote(const char *label, size_t line, struct error *error);

#endif
