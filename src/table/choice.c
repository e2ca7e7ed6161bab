#include "table/choice.h"

#include "base/array.h"
#include "base/language.h"

#include <stdlib.h>
#include <wctype.h>

enum { MAX_LIST_BYTES = 1200, MAX_NOTE_BYTES = 240 };

static bool is_chosen(const struct chosen *chosen, size_t column)
{
    for (size_t i = 0; i <= chosen->x_count; i++)
        if (chosen_at(chosen, i) == column)
            return true;
    return false;
}

/* Returns false once the list is full, having ended it with "...". */
static bool add_to_list(struct text *list, const char *item, size_t limit)
{
    bool fits = list->length < limit;
    text_format(list, "%s%s", list->length ? ", " : "", fits ? item : "...");
    return fits;
}

/* Such as "1 name (text), 2 area, 3 price". The caller frees it. */
static struct text list_columns(const struct source *source)
{
    struct text list = {0};
    struct text item = {0};
    for (size_t i = 0; i < source->layout.width; i++) {
        const struct column_preview *column = &source->previews[i];
        text_clear(&item);
        if (!*source->layout.columns[i].heading && column->cells[0] && *column->cells[0])
            text_format(&item, _("%zu (starts with %s)"), i + 1, column->cells[0]);
        else if (column->kind == COLUMN_TEXT)
            text_format(&item, _("%zu %s (no numbers)"), i + 1, column->name);
        else
            text_format(&item, "%zu %s", i + 1, column->name);
        if (!add_to_list(&list, text_string(&item), MAX_LIST_BYTES))
            break;
    }
    text_free(&item);
    return list;
}

static bool equal_in_any_case(struct span wanted, const char *name)
{
    while (wanted.start < wanted.end && *name)
        if (towlower((wint_t)text_next(&wanted.start)) != towlower((wint_t)text_next(&name)))
            return false;
    return span_is_empty(wanted) && !*name;
}

/* A name wins over a number, and the exact spelling over another letter case. */
static size_t find_column(const struct source *source, struct span wanted)
{
    wanted = span_trim(wanted);
    size_t found = NO_COLUMN;
    size_t matches = 0;
    for (size_t i = 0; i < source->layout.width && !span_is_empty(wanted); i++) {
        const char *name = source->previews[i].name;
        const char *alias = source->layout.columns[i].alias;
        struct span rest = wanted;
        if (span_take_prefix(&rest, name) && span_is_empty(rest))
            return i;
        if (equal_in_any_case(wanted, name) || (alias && equal_in_any_case(wanted, alias))) {
            found = i;
            matches++;
        }
    }
    if (matches == 1)
        return found;
    char *end = NULL;
    size_t number = strtoul(wanted.start, &end, 10);
    return end == wanted.end && number >= 1 && number <= source->layout.width ? number - 1
                                                                              : NO_COLUMN;
}

static bool check_found(const struct source *source, const struct chosen *chosen, size_t column,
                        struct span wanted, struct error *error)
{
    if (column != NO_COLUMN)
        return !is_chosen(chosen, column) ||
               error_set(error, ERROR_USAGE,
                         _("%s: '%s' is chosen twice; give --x and --y different columns"),
                         source->input.label, source->previews[column].name);
    char shown[80];
    span_show(wanted, shown, sizeof shown);
    struct text list = list_columns(source);
    error_set(error, ERROR_USAGE, _("%s: there is no column '%s'; give a name or number from: %s"),
              source->input.label, shown, text_string(&list));
    text_free(&list);
    return false;
}

static bool add_x(const struct source *source, struct chosen *chosen, size_t column,
                  enum error_kind kind, struct error *error)
{
    if (chosen->x_count == MAX_FEATURES)
        return error_set(error, kind,
                         _("%s: more than the limit of %d features; choose fewer with --x"),
                         source->input.label, MAX_FEATURES);
    chosen->x[chosen->x_count++] = column;
    return true;
}

/* A name may itself hold commas, so the longest stretch that names a column is taken first. */
static bool look_up_list(const struct source *source, const char *list, struct chosen *chosen,
                         struct error *error)
{
    for (struct span rest = span_of(list);;) {
        struct span wanted = rest;
        size_t column = find_column(source, wanted);
        while (column == NO_COLUMN && span_has(wanted, ',')) {
            while (*--wanted.end != ',')
                continue;
            column = find_column(source, wanted);
        }
        if (!check_found(source, chosen, column, wanted, error) ||
            !add_x(source, chosen, column, ERROR_USAGE, error))
            return false;
        if (wanted.end == rest.end)
            return true;
        rest.start = wanted.end + 1;
    }
}

bool choice_look_up(const struct source *source, const struct column_choice *choice,
                    struct chosen *chosen, struct error *error)
{
    *chosen = (struct chosen){.y = NO_COLUMN};
    for (size_t i = 0; i < choice->x_count; i++)
        if (!look_up_list(source, choice->x[i], chosen, error))
            return false;
    const char *y = choice->y;
    if (!y && source->input.builtin)
        y = source->input.builtin->y;
    if (!y)
        return true;
    size_t column = find_column(source, span_of(y));
    if (!choice->y && is_chosen(chosen, column))
        return true;
    if (!check_found(source, chosen, column, span_of(y), error))
        return false;
    chosen->y = column;
    return true;
}

/* Lists the columns that could fill the open places, of which there are `needed`. */
static size_t find_candidates(const struct source *source, const struct chosen *chosen,
                              size_t needed, size_t *candidates)
{
    size_t count = 0;
    for (size_t i = 0; i < source->layout.width; i++)
        if (source->previews[i].kind != COLUMN_TEXT && !is_chosen(chosen, i))
            candidates[count++] = i;
    /* Without a header, 1, 2, 3 is as likely to be x as to number the rows, so it goes last. */
    bool named = source_has_header(source);
    enum column_kind dull[] = {named ? COLUMN_ROW_NUMBERS : COLUMN_CONSTANT,
                               named ? COLUMN_CONSTANT : COLUMN_ROW_NUMBERS};
    for (size_t turn = 0; turn < LENGTH(dull); turn++) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (source->previews[candidates[i]].kind != dull[turn] || kept + count - i <= needed)
                candidates[kept++] = candidates[i];
        count = kept;
    }
    return count;
}

/* A column that was meant to hold numbers is the likeliest cause of there being too few. */
static const struct example *find_near_miss(const struct source *source,
                                            const struct chosen *chosen)
{
    for (size_t i = 0; i < source->layout.width; i++) {
        const struct survey *survey = &source->surveys[i];
        if (source->previews[i].kind == COLUMN_TEXT && survey->texts > 0 && !is_chosen(chosen, i) &&
            (survey->numbers > 0 || is_digit(survey->unreadable.text[0])))
            return &survey->unreadable;
    }
    return NULL;
}

static bool fail_open(const struct source *source, const struct chosen *chosen, bool too_few,
                      struct error *error)
{
    const char *label = source->input.label;
    const struct example *miss = find_near_miss(source, chosen);
    struct text list = list_columns(source);
    bool runs_across = source->layout.width > 4 && source->previews[0].cells[1] &&
                       !source->previews[0].cells[2] && !source_has_header(source);
    if (!too_few && runs_across)
        error_set(error, ERROR_COLUMNS,
                  _("%s: there are only two rows; if they are x and y, write them as two columns, "
                    "or else choose with --x and --y from: %s"),
                  label, text_string(&list));
    else if (!too_few)
        error_set(error, ERROR_COLUMNS,
                  _("%s: several columns could be x and y; choose with --x and --y from: %s"),
                  label, text_string(&list));
    else if (miss)
        error_set(error, ERROR_DATA,
                  _("%s:%zu: '%s' is not a number, which leaves too few columns of numbers; "
                    "give one for x and one for y (found: %s)"),
                  label, miss->line, miss->text, text_string(&list));
    else
        error_set(error, ERROR_DATA,
                  _("%s: too few columns of numbers; give one for x and one for y, or name what "
                    "separates them with --delimiter (found: %s)"),
                  label, text_string(&list));
    text_free(&list);
    return false;
}

static bool is_called(const struct source *source, size_t column, const char *name)
{
    return span_is(span_of(source->previews[column].name), name);
}

bool choice_complete(const struct source *source, struct chosen *chosen, struct error *error)
{
    if (chosen_is_complete(chosen))
        return true;
    size_t needed = chosen->x_count == 0 && chosen->y == NO_COLUMN ? 2 : 1;
    size_t left[MAX_COLUMNS];
    size_t count = find_candidates(source, chosen, needed, left);
    if (count < needed || (count > needed && chosen->y == NO_COLUMN))
        return fail_open(source, chosen, count < needed, error);
    if (needed == 2) {
        bool swapped = is_called(source, left[0], "y") || is_called(source, left[1], "x");
        *chosen = (struct chosen){.x = {left[swapped]}, .x_count = 1, .y = left[!swapped]};
    } else if (chosen->y == NO_COLUMN) {
        chosen->y = left[0];
    } else {
        for (size_t i = 0; i < count; i++)
            if (!add_x(source, chosen, left[i], ERROR_COLUMNS, error))
                return false;
    }
    return true;
}

enum reason { NOT_CHOSEN, HOLDS_TEXT, HOLDS_NOTHING, IS_CONSTANT, NUMBERS_ROWS, REASONS };

static enum reason reason_to_ignore(const struct source *source, size_t column)
{
    switch (source->previews[column].kind) {
    case COLUMN_TEXT:
        return source->surveys[column].texts > 0 ? HOLDS_TEXT : HOLDS_NOTHING;
    case COLUMN_CONSTANT:
        return IS_CONSTANT;
    case COLUMN_ROW_NUMBERS:
        return NUMBERS_ROWS;
    default:
        return NOT_CHOSEN;
    }
}

void choice_add_notes(const struct source *source, const struct chosen *named,
                      const struct chosen *chosen, struct text *notes)
{
    struct text lists[REASONS] = {{0}};
    bool full[REASONS] = {false};
    for (size_t i = 0; i < source->layout.width; i++) {
        enum reason reason = chosen_is_complete(named) ? NOT_CHOSEN : reason_to_ignore(source, i);
        if (!is_chosen(chosen, i) && !full[reason])
            full[reason] = !add_to_list(&lists[reason], source->previews[i].name, MAX_NOTE_BYTES);
    }
    if (lists[NOT_CHOSEN].length)
        text_format(notes, _("Ignored, as not chosen: %s.\n"), lists[NOT_CHOSEN].data);
    if (lists[HOLDS_TEXT].length)
        text_format(notes, _("Ignored, as text: %s.\n"), lists[HOLDS_TEXT].data);
    if (lists[HOLDS_NOTHING].length)
        text_format(notes, _("Ignored, as empty: %s.\n"), lists[HOLDS_NOTHING].data);
    if (lists[IS_CONSTANT].length)
        text_format(notes, _("Ignored, as constant: %s.\n"), lists[IS_CONSTANT].data);
    if (lists[NUMBERS_ROWS].length)
        text_format(notes, _("Ignored, as row numbers: %s.\n"), lists[NUMBERS_ROWS].data);
    for (size_t i = 0; i < REASONS; i++)
        text_free(&lists[i]);
}
