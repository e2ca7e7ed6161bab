/* Which columns are x and y: those that --x and --y name, or those that the file leaves. */
#include "base/array.h"
#include "base/language.h"
#include "table/source_private.h"

#include <stdio.h>
#include <string.h>

enum { NO_COLUMN = MAX_COLUMNS, MAX_LIST_BYTES = 1200, MAX_NOTE_BYTES = 240 };

/* Items with commas between them. Starts as {0}. */
struct column_list {
    char text[2 * MAX_LIST_BYTES];
    bool is_cut;
};

/* Adds an item, or ends the list with "..." once it is longer than `limit`. */
static void add_to_list(struct column_list *list, const char *item, size_t limit)
{
    size_t length = strlen(list->text);
    if (!list->is_cut)
        snprintf(list->text + length, sizeof list->text - length, "%s%s", length ? ", " : "",
                 length < limit ? item : "...");
    list->is_cut = length >= limit;
}

/* Such as "1 name (no numbers), 2 area, 3 price". */
static struct column_list list_columns(const struct source *source)
{
    struct column_list list = {0};
    for (size_t i = 0; i < source->width; i++) {
        const struct column_preview *column = &source->columns[i].preview;
        const char *format = column->kind == COLUMN_TEXT ? _("%zu %s (no numbers)") : "%zu %s";
        char item[2 * MAX_NAME_BYTES];
        if (!*source->columns[i].heading && column->cells[0] && *column->cells[0])
            snprintf(item, sizeof item, _("%zu (starts with %s)"), i + 1, column->cells[0]);
        else
            snprintf(item, sizeof item, format, i + 1, column->name);
        add_to_list(&list, item, MAX_LIST_BYTES);
    }
    return list;
}

static bool is_chosen(const struct chosen_columns *chosen, size_t column)
{
    for (size_t i = 0; i < chosen->x_count; i++)
        if (chosen->x[i] == column)
            return true;
    return column == chosen->y;
}

static bool is_called(const struct source *source, size_t column, const char *name)
{
    return cell_word_key(source->columns[column].name) == cell_word_key(name);
}

/* A name wins over a number, and the exact spelling over another letter case. */
static size_t find_column(const struct source *source, const char *wanted)
{
    size_t found = NO_COLUMN;
    size_t matches = 0;
    for (size_t i = 0; i < source->width; i++) {
        if (strcmp(source->columns[i].name, wanted) == 0)
            return i;
        if (is_called(source, i, wanted) && matches++ == 0)
            found = i;
    }
    if (matches == 1)
        return found;
    double number = cell_whole_number(wanted);
    return number >= 1 && number <= (double)source->width ? (size_t)number - 1 : NO_COLUMN;
}

static bool add_x(const struct source *source, struct chosen_columns *chosen, size_t column)
{
    if (chosen->x_count == MAX_FEATURES)
        return error_set(source->input->error, chosen->is_inferred ? ERROR_COLUMNS : ERROR_USAGE,
                         _("%s: more than the limit of %d features; choose fewer with --x"),
                         source->input->label, MAX_FEATURES);
    chosen->x[chosen->x_count++] = column;
    return true;
}

/* Chooses the column that an option names. For x, commas part several names, unless the whole
   text is one. */
static bool choose_named(const struct source *source, struct chosen_columns *chosen,
                         const char *text, bool is_y)
{
    const struct input *input = source->input;
    char copy[MAX_FEATURES * sizeof source->columns->name];
    snprintf(copy, sizeof copy, "%s", text);
    const char *separators = is_y || find_column(source, text) != NO_COLUMN ? "" : ",";
    for (char *rest = copy, *name; (name = strsep(&rest, separators));) {
        size_t column = find_column(source, cell_trim(name, strlen(name)));
        if (column == NO_COLUMN)
            return error_set(input->error, ERROR_USAGE,
                             _("%s: there is no column '%s'; give a name or number from: %s"),
                             input->label, name, list_columns(source).text);
        if (is_chosen(chosen, column))
            return error_set(input->error, ERROR_USAGE,
                             _("%s: '%s' is chosen twice; give --x and --y different columns"),
                             input->label, source->columns[column].name);
        if (is_y)
            chosen->y = column;
        else if (!add_x(source, chosen, column))
            return false;
    }
    return true;
}

/* Lists the columns that could fill the open places, of which there are `needed`. */
static size_t find_candidates(const struct source *source, const struct chosen_columns *chosen,
                              size_t needed, size_t *candidates)
{
    size_t count = 0;
    for (size_t i = 0; i < source->width; i++)
        if (source->columns[i].preview.kind != COLUMN_TEXT && !is_chosen(chosen, i))
            candidates[count++] = i;
    /* Without a header, 1, 2, 3 is as likely to be x as to number the rows, so it goes last. */
    bool named = source->layout.header.line > 0;
    enum column_kind skippable[] = {named ? COLUMN_ROW_NUMBERS : COLUMN_CONSTANT,
                                    named ? COLUMN_CONSTANT : COLUMN_ROW_NUMBERS};
    for (size_t turn = 0; turn < LENGTH(skippable); turn++) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (source->columns[candidates[i]].preview.kind != skippable[turn] ||
                kept + count - i <= needed)
                candidates[kept++] = candidates[i];
        count = kept;
    }
    return count;
}

bool choice_check_not_classes(struct source *source, size_t column)
{
    const struct column_survey *survey = &source->columns[column].survey;
    const struct class_set *set = &survey->classes;
    /* Classes are a few words, each many times over, or else just two. */
    bool repeats = set->count == 2 || (set->count > 2 && survey->texts >= 2 * set->count);
    if (survey->numbers > 0 || set->has_more || !repeats || is_digit(*set->values[0].text))
        return true;
    return input_fail(source->input, survey->unreadable.line,
                      _("'%s' holds words such as '%s' and '%s', not numbers; to predict "
                        "them as classes, give --model logistic"),
                      source->columns[column].name, set->values[0].text, set->values[1].text);
}

/* The likeliest cause is a column that was meant to hold numbers. */
static bool fail_too_few(struct source *source, const struct chosen_columns *chosen)
{
    for (size_t i = 0; i < source->width; i++) {
        const struct column_survey *survey = &source->columns[i].survey;
        if (source->columns[i].preview.kind == COLUMN_TEXT && !is_chosen(chosen, i) &&
            (survey->numbers > 0 || is_digit(*survey->unreadable.text)))
            return input_fail(source->input, survey->unreadable.line,
                              _("'%s' is not a number, which leaves too few columns of "
                                "numbers; give one for x and one for y"),
                              survey->unreadable.text);
    }
    return input_fail(source->input, 0,
                      _("too few columns of numbers; give one for x and one for y, or name what "
                        "separates them with --delimiter (found: %s)"),
                      list_columns(source).text);
}

/* Whether there are two rows and no header, and they are longer than a pair or start with x, y. */
static bool lies_in_rows(const struct source *source)
{
    const char *const *labels = source->columns[0].preview.cells;
    if (source->layout.header.line || !labels[1] || labels[2])
        return false;
    size_t numeric = 0;
    for (size_t i = 0; i < source->width; i++)
        numeric += source->columns[i].preview.kind != COLUMN_TEXT;
    return numeric > 2 || (strcspn(labels[0], ":= ") == 1 && strchr("xX", *labels[0]) &&
                           strcspn(labels[1], ":= ") == 1 && strchr("yY", *labels[1]));
}

static bool fail_too_many(struct source *source)
{
    const char *format =
        lies_in_rows(source)
            ? _("%s: there are only two rows; if they are x and y, write them as two "
                "columns, or else choose with --x and --y from: %s")
            : _("%s: several columns could be x and y; choose with --x and --y from: %s");
    return error_set(source->input->error, ERROR_COLUMNS, format, source->input->label,
                     list_columns(source).text);
}

/* The classes are in the column called y, or else in the last or the only one that has two values
   (or the `positive` one), or else in a last column of words. */
static size_t find_classes(const struct source *source, const struct chosen_columns *chosen,
                           const char *positive)
{
    size_t last = NO_COLUMN;
    size_t found = NO_COLUMN;
    size_t matches = 0;
    for (size_t i = 0; i < source->width; i++) {
        const struct class_set *set = &source->columns[i].survey.classes;
        if (is_chosen(chosen, i) || set->count == 0)
            continue;
        if (is_called(source, i, "y"))
            return i;
        last = i;
        if (positive ? !set->has_more && class_set_find(set, cell_key(positive))
                     : set->count == 2) {
            found = i;
            matches++;
        }
    }
    if (found != NO_COLUMN && (found == last || matches == 1))
        return found;
    bool last_is_words = last != NO_COLUMN && source->columns[last].preview.kind == COLUMN_TEXT;
    return matches == 0 && last_is_words ? last : NO_COLUMN;
}

static bool infer_columns(struct source *source, const struct column_choice *choice,
                          struct chosen_columns *chosen)
{
    if (chosen->x_count == 0 && chosen->y == NO_COLUMN && lies_in_rows(source))
        return fail_too_many(source);
    size_t classes = find_classes(source, chosen, choice->positive);
    if (chosen->y == NO_COLUMN && choice->target == TARGET_CLASSES)
        chosen->y = classes;
    size_t needed = (size_t)(chosen->x_count == 0) + (chosen->y == NO_COLUMN);
    size_t left[MAX_COLUMNS];
    size_t count = needed > 0 ? find_candidates(source, chosen, needed, left) : 0;
    if (count < needed) {
        bool y_is_words = chosen->y == NO_COLUMN && classes != NO_COLUMN && count + 1 == needed;
        return (!y_is_words || choice_check_not_classes(source, classes)) &&
               fail_too_few(source, chosen);
    }
    if (chosen->y == NO_COLUMN && count > needed)
        return fail_too_many(source);
    if (chosen->y == NO_COLUMN) {
        bool swapped = is_called(source, left[0], "y") || is_called(source, left[count - 1], "x");
        chosen->y = left[swapped ? 0 : count - 1];
    }
    for (size_t i = 0; i < count; i++)
        if (left[i] != chosen->y && !add_x(source, chosen, left[i]))
            return false;
    return true;
}

bool choice_make(struct source *source, const struct column_choice *choice,
                 struct chosen_columns *chosen)
{
    *chosen = (struct chosen_columns){.y = NO_COLUMN};
    for (size_t i = 0; i < choice->x_count; i++)
        if (!choose_named(source, chosen, choice->x[i], false))
            return false;
    /* A built-in set names its own y, unless that was chosen as x. */
    const char *y = source->builtin && !choice->y ? source->builtin->y : choice->y;
    bool is_given = y && (choice->y || !is_chosen(chosen, find_column(source, y)));
    if (is_given && !choose_named(source, chosen, y, true))
        return false;
    chosen->is_inferred = chosen->x_count == 0 || chosen->y == NO_COLUMN;
    return !chosen->is_inferred || infer_columns(source, choice, chosen);
}

void choice_add_notes(const struct source *source, const struct chosen_columns *chosen,
                      struct text *notes)
{
    enum { EMPTY = COLUMN_ROW_NUMBERS + 1 };
    static const char *const sentences[] = {
        [COLUMN_NUMBERS] = N_("Ignored, as not chosen: %s.\n"),
        [COLUMN_TEXT] = N_("Ignored, as text: %s.\n"),
        [COLUMN_CONSTANT] = N_("Ignored, as constant: %s.\n"),
        [COLUMN_ROW_NUMBERS] = N_("Ignored, as row numbers: %s.\n"),
        [EMPTY] = N_("Ignored, as empty: %s.\n"),
    };
    struct column_list lists[LENGTH(sentences)] = {0};
    for (size_t i = 0; i < source->width; i++) {
        const struct source_column *column = &source->columns[i];
        size_t reason = column->survey.classes.count == 0 ? (size_t)EMPTY : column->preview.kind;
        if (!is_chosen(chosen, i))
            add_to_list(&lists[chosen->is_inferred ? reason : COLUMN_NUMBERS], column->name,
                        MAX_NOTE_BYTES);
    }
    for (size_t i = 0; i < LENGTH(lists); i++)
        if (*lists[i].text)
            text_format(notes, _(sentences[i]), lists[i].text);
}
