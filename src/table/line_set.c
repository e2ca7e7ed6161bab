/* Lines of a file that a note will list. */
#include "table/source_private.h"

#include <stdio.h>
#include <string.h>

void line_set_add(struct line_set *set, size_t first, size_t last)
{
    enum { MAX_RANGES = 8 };
    if (set->count == 0 || first != set->last + 1) {
        set->ranges++;
        set->range_first = first;
        set->range_offset = strlen(set->list);
    }
    set->first = set->count == 0 ? first : set->first;
    set->count += last + 1 - first;
    set->last = last;
    char *range = set->list + set->range_offset;
    if (set->ranges <= MAX_RANGES)
        snprintf(range, sizeof set->list - set->range_offset,
                 last > set->range_first ? "%s%zu-%zu" : "%s%zu", set->ranges > 1 ? ", " : "",
                 set->range_first, last);
    else if (set->ranges == MAX_RANGES + 1)
        stpcpy(range, ", ...");
}

void line_set_note(const struct line_set *set, struct text *notes, const char *one,
                   const char *many)
{
    if (set->count > 0)
        text_format(notes, set->count == 1 ? one : many, set->list);
}
