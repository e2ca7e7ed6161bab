/* The inside of a source, for this folder only. */
#ifndef TABLE_OPENED_H
#define TABLE_OPENED_H

#include "table/rows.h"
#include "table/survey.h"

struct source {
    char *name;
    struct source_options options;
    char *encoding; /* the copy that `options` points to */
    struct input input;
    struct layout layout;
    /* One of each for every column. They start from the first rows, and a pass that surveys every
       column replaces them. */
    struct column_preview *previews;
    struct survey *surveys;
    bool fully_surveyed;
};

/* Starts a pass. Call rows_close whether or not this succeeds. */
bool source_rows(struct source *source, struct rows *rows, const struct progress *progress,
                 struct error *error);

/* Takes over, as the last word on every column, surveys of all the rows. */
void source_adopt_surveys(struct source *source, const struct survey *surveys);

/* Surveys every row of every column, unless that has been done. */
bool source_survey_fully(struct source *source, const struct progress *progress,
                         struct error *error);

#endif
