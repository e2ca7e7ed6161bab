/* The inside of a source, and the steps that make a table of it. For this folder only. */
#ifndef TABLE_SOURCE_PRIVATE_H
#define TABLE_SOURCE_PRIVATE_H

#include "table/builtin.h"
#include "table/layout.h"
#include "table/table.h"

enum { MAX_NAME_BYTES = 256, MAX_CLASSES = 12 };

/* The first cell of some sort, to quote in a message. */
struct cell_example {
    size_t line; /* 0 if there was none */
    char text[80];
    double key; /* its cell_value, if it stands for a class */
    bool is_word;
};

/* The first few different values. */
struct class_set {
    size_t count;
    bool has_more;
    struct cell_example values[MAX_CLASSES];
};

struct column_survey {
    char mark; /* the decimal mark that the values were read with */
    size_t numbers, texts;
    bool skips;        /* it does not count up by one */
    bool has_hundreds; /* some number of 100 or more has no mark */
    struct class_set classes;
    const char *unit;
    struct cell_example unreadable, infinite, grouped, bracketed;
    struct cell_example point, comma;           /* these prove a decimal mark */
    struct cell_example open_point, open_comma; /* and these could separate thousands */
    struct cell_example with_unit, with_other_unit, without_unit;
};

struct source_column {
    char heading[MAX_NAME_BYTES];   /* printable; empty if the file gives none */
    char name[MAX_NAME_BYTES + 32]; /* different from every other column's */
    struct column_preview preview;
    char preview_text[PREVIEW_ROWS][80];
    struct column_survey survey;
    char mark; /* the decimal mark, or 0 if the file leaves it open */
};

struct source {
    char *name;
    const struct builtin *builtin; /* or null */
    enum decimal_mark decimal;
    struct input *input; /* the reader's, with the progress and the error of the current call */
    struct table_layout layout;
    size_t first_line; /* of the data */
    size_t width;
    struct source_column *columns;
    struct record_reader reader;
};

/* Columns by their index in the file. */
struct chosen_columns {
    size_t x[MAX_FEATURES];
    size_t x_count;
    size_t y;
    bool is_inferred; /* from the surveys, since --x or --y was not given */
};

/* Lines that a note will list. Starts as {0}. */
struct line_set {
    size_t count, first, last;
    char list[160];                   /* the first few ranges, such as "3, 7-9, 12" */
    size_t ranges;                    /* how many there are */
    size_t range_first, range_offset; /* the last range's first line, and its place in the list */
};

enum total_label { NOT_A_TOTAL, LABELLED_STATISTIC, LABELLED_AVERAGE, LABELLED_TOTAL };

/* The rows that may be totals. Starts as {0}. */
struct total_rows {
    struct line_set closing; /* the labelled rows that the table so far ends with */
    bool closes_with_total;  /* one of them is labelled as a total */
    struct line_set kept;    /* rows labelled as totals that other rows follow */
    bool opens_with_total;
    size_t first_line, last_line;
};

/* Null if the set does not hold it. */
const struct cell_example *class_set_find(const struct class_set *set, double key);

/* `row` counts the table's rows from 0. */
void survey_add(struct source_column *column, const struct table_cell *cell, size_t row,
                size_t line);

/* Works out each column's kind and decimal mark. */
void survey_conclude(struct source *source);

/* Fails unless the column holds finite numbers in one notation, or words that are classes. */
bool survey_check(const struct source_column *column, bool has_classes, struct input *input);

/* Says what was not read as a plain number. */
void survey_add_notes(const struct source_column *column, struct text *notes);

/* Finds the columns that --x and --y name, and infers what they leave open. */
bool choice_make(struct source *source, const struct column_choice *choice,
                 struct chosen_columns *chosen);

/* Fails if the column holds classes as words, which need --model logistic. */
bool choice_check_not_classes(struct source *source, size_t column);

/* Says which columns are ignored, and why. */
void choice_add_notes(const struct source *source, const struct chosen_columns *chosen,
                      struct text *notes);

/* Surveys the columns, and adds the rows to the table unless that is null. It may stop after
   `enough` rows. */
bool rows_read(struct source *source, struct table *table, size_t enough);

void line_set_add(struct line_set *set, size_t first, size_t last);

/* Unless the set is empty, appends the sentence for one line or for many, with the list as %s. */
void line_set_note(const struct line_set *set, struct text *notes, const char *one,
                   const char *many);

enum total_label totals_label(const char *cell);

/* Call for each row that is added to the table. */
void totals_add_row(struct total_rows *totals, enum total_label label, size_t line);

/* Takes the totals off the table, and notes them and those that it keeps despite a label. */
void totals_remove(struct total_rows *totals, struct table *table);

#endif
