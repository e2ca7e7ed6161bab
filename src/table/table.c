/* Which columns to use and how to read their numbers depend on every row, yet keeping every cell
   would take too much memory. So both are first decided from a few rows, and the pass that loads
   the table surveys the rest. In the rare case that they change a decision, another pass follows.
 */
#include "base/language.h"
#include "table/source_private.h"

#include <stdlib.h>
#include <string.h>

static bool read_values(struct source *source, const struct column_choice *choice,
                        struct chosen_columns *chosen, struct table *table)
{
    for (;;) {
        if (!choice_make(source, choice, chosen)) {
            if (!chosen->is_inferred || source->fully_surveyed ||
                !rows_read(source, NULL, SURVEY_ALL))
                return false;
            continue;
        }
        bool needs_all = chosen->is_inferred;
        bool has_changed = table->features != chosen->x_count;
        table->features = chosen->x_count;
        for (size_t i = 0; i <= table->features; i++) {
            size_t index = i < chosen->x_count ? chosen->x[i] : chosen->y;
            const struct source_column *column = &source->columns[index];
            needs_all |= column->mark_needs_others;
            has_changed |=
                table->columns[i].number != index + 1 || column->mark != column->survey.mark;
            table->columns[i].number = index + 1;
        }
        if (!has_changed && (!needs_all || source->fully_surveyed))
            return true;
        table->rows = 0;
        if (!rows_read(source, table, needs_all ? SURVEY_ALL : SURVEY_CHOSEN))
            return false;
    }
}

static bool finish_table(struct source *source, const struct column_choice *choice,
                         struct table *table)
{
    size_t y = table->columns[table->features].number - 1;
    bool has_classes = choice->target == TARGET_CLASSES;
    for (size_t i = 0; i <= table->features; i++) {
        const struct source_column *column = &source->columns[table->columns[i].number - 1];
        bool is_y = i == table->features;
        if ((is_y && !has_classes && !choice_check_not_classes(source, y)) ||
            !survey_check(column, is_y && has_classes, source->input))
            return false;
        survey_add_notes(column, &table->notes);
        if (!(table->columns[i].name = strdup(column->name)))
            return error_no_memory(source->input->error);
    }
    if (table->rows == 0)
        return input_fail(source->input, 0,
                          _("every row lacks a value in a chosen column; choose other columns"));
    if (has_classes &&
        !classes_assign(table, &source->columns[y].survey.classes, choice->positive, source->input))
        return false;
    table->name = strdup(source->name);
    return (table->name && !table->notes.failed) || error_no_memory(source->input->error);
}

struct table *table_load(struct source *source, const struct column_choice *choice,
                         const struct progress *progress, struct error *error)
{
    source->input->progress = progress;
    source->input->error = error;
    struct chosen_columns chosen;
    struct table *table = calloc(1, sizeof *table);
    if (!table) {
        error_no_memory(error);
    } else if (read_values(source, choice, &chosen, table)) {
        choice_add_notes(source, &chosen, &table->notes);
        if (finish_table(source, choice, table))
            return table;
    }
    table_free(table);
    return NULL;
}

void table_free(struct table *table)
{
    if (!table)
        return;
    for (size_t i = 0; i <= MAX_FEATURES; i++) {
        free(table->columns[i].name);
        free(table->columns[i].values);
    }
    free(table->classes[0]);
    free(table->classes[1]);
    text_free(&table->notes);
    free(table->name);
    free(table);
}
