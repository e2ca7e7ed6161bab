/* How the values of y become class 0 and class 1. */
#include "base/language.h"
#include "table/source_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LIST_BYTES = MAX_CLASSES * sizeof(struct class_value) };

/* Numbers come first, by size, and then words, in any letter case. */
static int compare_values(const void *one, const void *other)
{
    const struct class_value *a = one;
    const struct class_value *b = other;
    if (a->is_word != b->is_word)
        return a->is_word ? 1 : -1;
    return a->is_word ? strcasecmp(a->name, b->name) : (a->key > b->key) - (a->key < b->key);
}

static bool occurs(const struct table *table, double key)
{
    for (size_t row = 0; row < table->rows; row++)
        if (table->columns[table->features].values[row] == key)
            return true;
    return false;
}

/* Writes a list such as "blue, green, red", without the value `except`, and returns it. */
static char *list_values(const struct class_set *set, const struct class_value *except, char *list)
{
    char *end = stpcpy(list, "");
    for (const struct class_value *value = set->values; value < set->values + set->count; value++)
        if (value != except)
            end += sprintf(end, "%s%s", end > list ? ", " : "", value->name);
    stpcpy(end, set->has_more ? ", ..." : "");
    return list;
}

bool classes_assign(struct table *table, const struct class_set *seen, const char *positive,
                    struct input *input)
{
    /* A value is no class if only skipped rows held it. */
    struct class_set set = {.has_more = seen->has_more};
    for (size_t i = 0; i < seen->count; i++)
        if (occurs(table, seen->values[i].key))
            set.values[set.count++] = seen->values[i];
    qsort(set.values, set.count, sizeof *set.values, compare_values);

    struct column *y = &table->columns[table->features];
    char list[LIST_BYTES];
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
    const struct class_value *one = class_set_find(&set, key);
    char name[sizeof one->name];
    cell_show(one ? one->name : positive, name, sizeof name);
    list_values(&set, one, list);
    if (key != 1 || set.count > 2 || !class_set_find(&set, 0))
        text_line(&table->notes, _("In %s, class 1 is %s and class 0 is %s."), y->name, name, list);
    table->classes[0] = set.count == 2 ? strdup(list) : NULL;
    table->classes[1] = strdup(name);
    return (table->classes[1] && (table->classes[0] || set.count > 2)) ||
           error_no_memory(input->error);
}
