/* Which columns to use and how to read their numbers depend on every row, yet keeping every cell
   would take too much memory. So both are first decided from a sample, and the pass that loads the
   table surveys the rest. In the rare case that this changes a decision, another pass follows. */
#include "base/language.h"
#include "table/source_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Numbers the table's columns. Returns whether it was already read that way, with their marks. */
static bool set_columns(struct table *table, const struct source *source,
                        const struct chosen_columns *chosen)
{
    bool is_same = table->features == chosen->x_count;
    table->features = chosen->x_count;
    for (size_t i = 0; i <= table->features; i++) {
        size_t index = i < chosen->x_count ? chosen->x[i] : chosen->y;
        const struct source_column *column = &source->columns[index];
        is_same &= table->columns[i].number == index + 1 && column->mark == column->survey.mark;
        table->columns[i].number = index + 1;
    }
    return is_same;
}

static bool read_values(struct source *source, const struct column_choice *choice,
                        struct chosen_columns *chosen, struct table *table)
{
    for (bool has_read = false;; has_read = true) {
        bool is_chosen = choice_make(source, choice, chosen);
        if (is_chosen && set_columns(table, source, chosen))
            return true;
        if (!is_chosen && (!chosen->is_inferred || has_read))
            return false;
        table->rows = 0;
        if (!rows_read(source, is_chosen ? table : NULL, MAX_ROWS + 1))
            return false;
    }
}

/* Numbers come first, by size, and then words, in any letter case. */
static int compare_values(const void *one, const void *other)
{
    const struct cell_example *a = one;
    const struct cell_example *b = other;
    if (a->is_word != b->is_word)
        return a->is_word ? 1 : -1;
    return a->is_word ? strcasecmp(a->text, b->text) : (a->key > b->key) - (a->key < b->key);
}

static bool occurs(const struct table *table, double key)
{
    for (size_t row = 0; row < table->rows; row++)
        if (table->columns[table->features].values[row] == key)
            return true;
    return false;
}

/* Writes a list such as "blue, green, red", without the value `except`, and returns it. */
static char *list_values(const struct class_set *set, const struct cell_example *except, char *list)
{
    char *end = stpcpy(list, "");
    for (const struct cell_example *value = set->values; value < set->values + set->count; value++)
        if (value != except)
            end += sprintf(end, "%s%s", end > list ? ", " : "", value->text);
    stpcpy(end, set->has_more ? ", ..." : "");
    return list;
}

/* Replaces the keys in y with 0 and 1, and names the classes. */
static bool assign_classes(struct table *table, const struct class_set *seen, const char *positive,
                           struct input *input)
{
    /* A value is no class if only skipped rows held it. */
    struct class_set set = {.has_more = seen->has_more};
    for (size_t i = 0; i < seen->count; i++)
        if (occurs(table, seen->values[i].key))
            set.values[set.count++] = seen->values[i];
    qsort(set.values, set.count, sizeof *set.values, compare_values);

    struct column *y = &table->columns[table->features];
    char list[sizeof set]; /* more than its names take */
    double key = positive ? cell_key(positive) : set.values[1].key;
    if (set.count < 2)
        return input_fail(input, 0,
                          _("'%s' has only one value (%s), so no --positive can split it into "
                            "two classes; add rows of the other class, or choose another --y"),
                          y->name, list_values(&set, NULL, list));
    if (!positive && (set.count > 2 || set.has_more))
        return input_fail(input, 0,
                          _("'%s' has more than two values (%s); name the one that is class 1 "
                            "with --positive, or choose another --y"),
                          y->name, list_values(&set, NULL, list));
    if (positive && !occurs(table, key))
        return input_fail(input, 0, _("'%s' does not occur in '%s'; give --positive one of: %s"),
                          positive, y->name, list_values(&set, NULL, list));

    for (size_t row = 0; row < table->rows; row++)
        y->values[row] = y->values[row] == key;
    const struct cell_example *one = class_set_find(&set, key);
    char name[sizeof one->text];
    cell_show(one ? one->text : positive, name, sizeof name);
    list_values(&set, one, list);
    if (key != 1 || set.count > 2 || !class_set_find(&set, 0))
        text_line(&table->notes, _("In %s, class 1 is %s and class 0 is %s."), y->name, name, list);
    table->classes[0] = set.count == 2 ? strdup(list) : NULL;
    table->classes[1] = strdup(name);
    return (table->classes[1] && (table->classes[0] || set.count > 2)) ||
           error_no_memory(input->error);
}

static bool finish_table(struct source *source, const struct column_choice *choice,
                         const struct chosen_columns *chosen, struct table *table)
{
    bool has_classes = choice->target == TARGET_CLASSES;
    choice_add_notes(source, chosen, &table->notes);
    for (size_t i = 0; i <= table->features; i++) {
        const struct source_column *column = &source->columns[table->columns[i].number - 1];
        bool is_y = i == table->features;
        if ((is_y && !has_classes && !choice_check_not_classes(source, chosen->y)) ||
            !survey_check(column, is_y && has_classes, source->input))
            return false;
        survey_add_notes(column, &table->notes);
        if (!(table->columns[i].name = strdup(column->name)))
            return error_no_memory(source->input->error);
    }
    if (table->rows == 0)
        return input_fail(source->input, 0,
                          _("every row lacks a value in a chosen column; choose other columns"));
    const struct class_set *classes = &source->columns[chosen->y].survey.classes;
    if (has_classes && !assign_classes(table, classes, choice->positive, source->input))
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
    if (!table)
        error_no_memory(error);
    else if (read_values(source, choice, &chosen, table) &&
             finish_table(source, choice, &chosen, table))
        return table;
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
