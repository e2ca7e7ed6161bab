/* The first records of an input, split in one dialect and kept, to find the table among them. */
#ifndef TABLE_SAMPLE_H
#define TABLE_SAMPLE_H

#include "table/cell.h"
#include "table/record.h"

struct sample_cell {
    struct span text;
    enum cell_kind kind;
    bool after_one_space; /* and nothing else since the cell before */
};

struct sample_row {
    enum record_kind kind;
    size_t line;
    size_t count, filled; /* as for a record */
    size_t numbers, texts;
    struct sample_cell *cells; /* at most MAX_COLUMNS */
};

struct sample {
    struct dialect dialect;
    struct sample_row *rows; /* of a run of comments, only the last */
    size_t count, capacity;
};

/* Call sample_free whether or not this succeeds. */
bool sample_read(struct sample *sample, struct lines *lines, struct dialect dialect);
void sample_free(struct sample *sample);

/* Copies a record; free(row->cells) releases the copy. False if memory runs out. */
bool sample_row_copy(struct sample_row *row, const struct record *record);

/* Past the end of the row, cells are empty. */
struct sample_cell sample_cell_at(const struct sample_row *row, size_t column);

#endif
