/* Finds the parameters and the counter among the columns of a student's trace. */
#include "base/array.h"
#include "study/dataset.h"
#include "table/printout.h"
#include "teach/labels.h"
#include "teach/submission.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NO_COLUMN SIZE_MAX

struct sheet {
    const char *file; /* for messages */
    struct source *source;
    struct printout *printout;
    size_t features;
    size_t places[MAX_PARAMETERS];
    size_t counter;
};

static bool repeats_row(const struct printout *printout, size_t row)
{
    for (size_t i = 0; i < printout->columns; i++)
        if (printout_at(printout, row, i)->value < printout_at(printout, row - 1, i)->value ||
            printout_at(printout, row, i)->value > printout_at(printout, row - 1, i)->value)
            return false;
    return true;
}

/* Whole numbers that rise. One that restarts, or stands still through an epoch, places no row. */
static bool counts_up(const struct printout *printout, size_t column)
{
    for (size_t row = 0; row < printout->rows; row++) {
        double count = printout_at(printout, row, column)->value;
        if (count != floor(count) || count < -1 || count > 1e15 ||
            (row > 0 && count <= printout_at(printout, row - 1, column)->value &&
             !repeats_row(printout, row)))
            return false;
    }
    return true;
}

static size_t find_counter(const struct sheet *sheet, const struct label *labels)
{
    for (enum label_kind kind = LABEL_UPDATE; kind <= LABEL_EPOCH; kind++)
        for (size_t i = 0; i < sheet->printout->columns; i++)
            if (labels[i].kind == kind && counts_up(sheet->printout, i))
                return i;
    return labels[0].kind == LABEL_OTHER && counts_up(sheet->printout, 0) ? 0 : NO_COLUMN;
}

static bool place_by_name(struct sheet *sheet, struct error *error)
{
    size_t columns = sheet->printout->columns;
    struct label *labels = calloc(columns, sizeof *labels);
    if (!labels)
        return error_no_memory(error);
    for (size_t i = 0; i < columns; i++) {
        const char *name = source_column(sheet->source, i)->name;
        labels[i] = label_of(name, strlen(name));
    }
    bool placed = labels_place(labels, columns, sheet->features, sheet->places);
    /* k is a slope to some and a counter to others. */
    if (!placed && counts_up(sheet->printout, 0)) {
        labels[0].kind = LABEL_OTHER;
        placed = labels_place(labels, columns, sheet->features, sheet->places);
    }
    sheet->counter = find_counter(sheet, labels);
    free(labels);
    if (placed)
        return true;
    if (sheet->features == 1)
        return error_set(error, ERROR_DATA,
                         _("%s: the header does not name one slope and one intercept; call them a "
                           "and b (or w, m, slope, theta1 and intercept, bias, theta0)"),
                         sheet->file);
    return error_set(error, ERROR_DATA,
                     _("%s: the header does not name %zu weights and one intercept; call them "
                       "a1 to a%zu and b (or theta1 to theta%zu and theta0)"),
                     sheet->file, sheet->features, sheet->features, sheet->features);
}

/* Without names: perhaps a counter, then the parameters, then perhaps a loss. */
static bool place_in_order(struct sheet *sheet, struct error *error)
{
    size_t columns = sheet->printout->columns;
    size_t parameters = sheet->features + 1;
    size_t first = columns > parameters && counts_up(sheet->printout, 0);
    if (columns < parameters || columns > first + parameters + 1)
        return error_set(error, ERROR_DATA,
                         _("%s: with no header, there is no telling which of %zu columns hold the "
                           "%zu parameters; add a first line such as update,a,b"),
                         sheet->file, columns, parameters);
    sheet->counter = first ? 0 : NO_COLUMN;
    for (size_t j = 0; j < parameters; j++)
        sheet->places[j] = first + j;
    return true;
}

static enum submission_kind kind_of(const struct sheet *sheet)
{
    static const char *const own[] = {"update", "epoch", "rows", "rate"};
    if (!source_has_header(sheet->source))
        return SUBMISSION_HEADERLESS;
    for (size_t i = 0; i < LENGTH(own); i++)
        if (sheet->counter != 0 || i >= sheet->printout->columns ||
            strcmp(source_column(sheet->source, i)->name, own[i]) != 0)
            return SUBMISSION_TRACE;
    return SUBMISSION_OWN_TRACE;
}

/* Nothing can be compared after an overflow, and some programs leave such cells empty. */
static bool copy_rows(const struct sheet *sheet, struct submission *submission, struct error *error)
{
    const struct printout *printout = sheet->printout;
    for (size_t row = 0; row < printout->rows; row++) {
        for (size_t j = 0; j < submission->parameters; j++) {
            const struct printed *cell = printout_at(printout, row, sheet->places[j]);
            if (cell->kind != PRINTED_NUMBER)
                return error_set(
                    error, ERROR_DATA,
                    _("%s:%zu: '%s' has no number here; print one in each cell, without "
                      "brackets or words"),
                    sheet->file, printout->lines[row],
                    source_column(sheet->source, sheet->places[j])->name);
            submission->figures[row * submission->parameters + j] =
                (struct figure){cell->value, cell->unit};
        }
        if (submission->counts)
            submission->counts[row] = printout_at(printout, row, sheet->counter)->value;
        submission->rows++;
        if (submission_overflowed(submission, row))
            break;
    }
    return true;
}

static void add_notes(const struct sheet *sheet, struct submission *submission)
{
    struct text names = {0};
    for (size_t j = 0; j < sheet->features; j++)
        text_format(&names, "%s%s", j ? ", " : "",
                    source_column(sheet->source, sheet->places[j])->name);
    text_line(&submission->notes, _("Your trace has a in '%s' and b in '%s'."), text_string(&names),
              source_column(sheet->source, sheet->places[sheet->features])->name);
    if (sheet->counter != NO_COLUMN)
        text_line(&submission->notes, _("Its rows are counted by '%s'."),
                  source_column(sheet->source, sheet->counter)->name);
    text_add(&submission->notes, text_string(&sheet->printout->notes));
    text_free(&names);
}

static bool read_sheet(struct sheet *sheet, struct submission *submission, struct error *error)
{
    size_t rows = sheet->printout->rows;
    if (rows == 0)
        return error_set(error, ERROR_DATA, _("%s: there are no rows; print one after each update"),
                         sheet->file);
    if (!(source_has_header(sheet->source) ? place_by_name : place_in_order)(sheet, error))
        return false;
    submission->kind = kind_of(sheet);
    submission->figures = calloc(rows, submission->parameters * sizeof *submission->figures);
    if (sheet->counter != NO_COLUMN)
        submission->counts = calloc(rows, sizeof *submission->counts);
    if (!submission->figures || (sheet->counter != NO_COLUMN && !submission->counts))
        return error_no_memory(error);
    add_notes(sheet, submission);
    return copy_rows(sheet, submission, error);
}

bool submission_load(struct submission *submission, const char *file, size_t features,
                     const struct settings *settings, const struct progress *progress,
                     struct error *error)
{
    *submission = (struct submission){.parameters = features + 1};
    /* --delimiter and --decimal describe the data, which another program wrote. */
    struct settings reading = *settings;
    settings_unset(&reading, SETTING_DELIMITER);
    settings_unset(&reading, SETTING_DECIMAL);
    struct sheet sheet = {.file = strcmp(file, "-") ? file : _("standard input"),
                          .features = features};
    sheet.source = dataset_open_source(file, &reading, progress, error);
    if (!sheet.source)
        return false;
    sheet.printout = printout_load(sheet.source, progress, error);
    bool read = sheet.printout && read_sheet(&sheet, submission, error);
    printout_free(sheet.printout);
    source_close(sheet.source);
    return read;
}
