/* The inside of a source, and the steps that make a table of it. For this folder only. */
#ifndef TABLE_SOURCE_PRIVATE_H
#define TABLE_SOURCE_PRIVATE_H

#include "table/builtin.h"
#include "table/layout.h"
#include "table/table.h"

enum { MAX_NAME_BYTES = 256, MAX_CLASSES = 12 };

struct class_value {
    double key; /* as cell_value gives it */
    bool is_word;
    char name[80]; /* as first written */
};

/* The first few different values. */
struct class_set {
    size_t count;
    bool has_more;
    struct class_value values[MAX_CLASSES];
};

/* The first cell of some sort, to quote in a message. */
struct cell_example {
    size_t line; /* 0 if there was none */
    char text[48];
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
    char alias[MAX_NAME_BYTES];     /* from the other line of a two-line header, or empty */
    char name[MAX_NAME_BYTES + 32]; /* different from every other column's */
    struct column_preview preview;
    char preview_text[PREVIEW_ROWS][80];
    struct column_survey survey; /* by the latest pass that parsed this column */
    char mark;                   /* the decimal mark, or 0 if the file leaves it open */
    bool mark_needs_others;      /* neither its own cells nor --decimal settle the mark */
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
    bool fully_surveyed; /* every column's survey covers every row */
    struct record_reader reader;
};

/* Columns by their index in the file. */
struct chosen_columns {
    size_t x[MAX_FEATURES];
    size_t x_count;
    size_t y;
    bool is_inferred; /* from the surveys, since --x or --y was not given */
};

/* Null if the set does not hold it. */
const struct class_value *class_set_find(const struct class_set *set, double key);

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

/* Every column on the first rows, the table's columns on every row, or everything. */
enum survey_extent { SURVEY_SAMPLE, SURVEY_CHOSEN, SURVEY_ALL };

/* Surveys the columns, and adds the rows to the table unless that is null. */
bool rows_read(struct source *source, struct table *table, enum survey_extent extent);

/* Replaces the keys in the table's y with 0 and 1, and names the classes. */
bool classes_assign(struct table *table, const struct class_set *seen, const char *positive,
                    struct input *input);

#endif
