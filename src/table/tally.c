#include "table/tally.h"

#include <stdio.h>

void tally_add(struct tally *tally, size_t line)
{
    tally->count++;
    if (tally->range_count > 0 && tally->ranges[tally->range_count - 1].last + 1 == line) {
        tally->ranges[tally->range_count - 1].last = line;
    } else if (tally->range_count < TALLY_RANGES) {
        tally->ranges[tally->range_count].first = line;
        tally->ranges[tally->range_count++].last = line;
    } else {
        tally->overflowed = true;
    }
}

struct line_list tally_list(const struct tally *tally)
{
    struct text text = {0};
    for (size_t i = 0; i < tally->range_count; i++) {
        text_format(&text, "%s%zu", i > 0 ? ", " : "", tally->ranges[i].first);
        if (tally->ranges[i].last > tally->ranges[i].first)
            text_format(&text, "-%zu", tally->ranges[i].last);
    }
    struct line_list list;
    snprintf(list.text, sizeof list.text, "%s%s", text_string(&text),
             tally->overflowed ? ", ..." : "");
    text_free(&text);
    return list;
}
