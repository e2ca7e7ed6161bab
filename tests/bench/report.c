#include "bench/report.h"

#include "base/number.h"

#include <math.h>
#include <stdio.h>

enum { LABEL_COLUMNS = 22, CELL_COLUMNS = 11, DIGITS = 3 };

void report_title(const char *title)
{
    printf("\n%s\n\n", title);
}

void report_label(const char *label)
{
    printf("%-*s", LABEL_COLUMNS, label);
}

void report_word(const char *word)
{
    printf(" %*s", CELL_COLUMNS - 1, word);
    fflush(stdout);
}

void report_number(double value)
{
    report_word(isnan(value) ? "-" : number_short(value, DIGITS).text);
}

void report_pair(double first, double second)
{
    char cell[64];
    snprintf(cell, sizeof cell, "%.1f/%.0f", first, second);
    report_word(isnan(first) ? "-" : cell);
}

void report_end(void)
{
    printf("\n");
}

static const char *verdict(double value, double limit)
{
    if (isnan(value) || isnan(limit))
        return "not measured";
    return value <= limit ? "met" : "**missed**";
}

void report_limit(struct report *report, const char *work, double value, double limit,
                  const char *unit)
{
    text_line(&report->targets, "| %s | %s %s | | at most %s %s | %s |", work,
              number_short(value, DIGITS).text, unit, number_short(limit, DIGITS).text, unit,
              verdict(value, limit));
}

void report_race(struct report *report, const char *work, double value, const char *unit,
                 struct rival rival)
{
    struct text *out = &report->targets;
    text_format(out, "| %s | %s %s | %s ", work, number_short(value, DIGITS).text, unit,
                rival.name);
    if (isnan(rival.value))
        text_add(out, "is not installed");
    else
        text_format(out, "%s %s (%sx)", number_short(rival.value, DIGITS).text, unit,
                    number_short(rival.value / value, 2).text);
    text_line(out, " | %gx as fast | %s |", rival.factor,
              verdict(value, rival.value / rival.factor));
}

void report_finish(struct report *report)
{
    if (report->targets.length > 0)
        printf("\n| Work | gdtutor | Peer | Target | Result |\n|---|---|---|---|---|\n%s",
               text_string(&report->targets));
    text_free(&report->targets);
}
