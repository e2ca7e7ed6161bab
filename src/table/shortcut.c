#include "table/shortcut.h"

#include "base/array.h"

/* Every line ahead ends in '\n', which stops each of the loops below. */

static inline const char *skip_padding(const char *at, char delimiter)
{
    while (*at == ' ' || (*at == '\t' && delimiter != '\t'))
        at++;
    return at;
}

static inline bool ends_cell(char character, char delimiter)
{
    return character == delimiter || character == '\n' || character == '\r' ||
           (character == '\t' && delimiter == ' ');
}

/* Returns where a cell that is not a chosen number ends, or null if it needs a closer look. */
static const char *skip_cell(const char *start, char delimiter)
{
    const char *at = start;
    for (; !ends_cell(*at, delimiter); at++)
        if (*at == '"' || *at == '#')
            return NULL;
    return delimiter == ' ' && at == start ? NULL : at;
}

static const char *skip_to_quote(const char *at)
{
    while (*at != '"' && *at != '\n')
        at++;
    return at;
}

/* Splits a line and reads its wanted cells. Returns where the next line starts, or null. */
static inline const char *read_line(struct pass *pass, struct span ahead)
{
    const struct layout *layout = pass->rows.layout;
    const char delimiter = layout->dialect.delimiter;
    const char other_mark = delimiter == ',' ? '.' : ',';
    struct span *texts = pass->rows.record->cells;
    const char *at = ahead.start;
    for (size_t i = 0;; i++, at++) {
        const char *start = skip_padding(at, delimiter);
        bool quoted = *start == '"';
        if (quoted)
            start = skip_padding(start + 1, ' ');
        if (pass->uses[i] == USE_READ)
            at = decimal_read((struct span){start, ahead.end}, other_mark, &pass->cells[i].number);
        else
            at = quoted ? skip_to_quote(start) : skip_cell(start, delimiter);
        if (!at)
            return NULL;
        texts[i].start = start;
        texts[i].end = at;
        if (quoted && *at++ != '"')
            return NULL;
        if (i + 1 == layout->width)
            break;
        if (*at != delimiter && !(*at == '\t' && delimiter == ' '))
            return NULL;
    }
    at = skip_padding(at, delimiter);
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

static inline void survey_line(struct pass *pass, size_t line, const char *end)
{
    const struct span *texts = pass->rows.record->cells;
    for (size_t i = 0; i < pass->rows.layout->width; i++) {
        struct survey *survey = &pass->surveys[i];
        if (pass->uses[i] == USE_NONE)
            continue;
        struct decimal *number = &pass->cells[i].number;
        bool is_bare = pass->uses[i] == USE_READ || decimal_read((struct span){texts[i].start, end},
                                                                 '.', number) == texts[i].end;
        if (is_bare && survey_has_seen_like(survey, number)) {
            survey->numbers++;
        } else {
            struct span text = span_trim(texts[i]);
            cell_read(text, &pass->cells[i]);
            survey_add(survey, &pass->cells[i], text, line);
        }
    }
}

void shortcut_read_rows(struct pass *pass)
{
    struct rows *rows = &pass->rows;
    struct table *table = pass->table;
    if (rows->layout->dialect.joins_words || pass->summary.last.count > 0)
        return;
    struct span ahead = lines_ahead(&rows->lines);
    size_t room = MIN(pass->capacity - table->rows, MAX_ROWS - rows->count);
    size_t count = 0;
    for (; count < room && !span_is_empty(ahead); count++) {
        const char *next = read_line(pass, ahead);
        if (!next ||
            (pass->uses[0] != USE_READ && summary_label_of_row(rows->record) != SUMMARY_NONE))
            break;
        survey_line(pass, rows->lines.number + count + 1, ahead.end);
        for (size_t i = 0; i <= table->features; i++)
            table->columns[i].values[table->rows + count] =
                cell_value(&pass->cells[chosen_at(&pass->plan.chosen, i)], pass->plan.marks[i]);
        ahead.start = next;
    }
    lines_skip(&rows->lines, count, ahead.start);
    rows->count += count;
    table->rows += count;
    if (count > 0)
        pass->summary.last_line = rows->lines.number;
}
