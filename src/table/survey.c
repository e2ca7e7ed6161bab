/* What a column's cells have shown so far: its kind, and how its numbers are written. */
#include "base/array.h"
#include "base/language.h"
#include "table/source_private.h"

#include <fnmatch.h>
#include <string.h>

const struct cell_example *class_set_find(const struct class_set *set, double key)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->values[i].key == key)
            return &set->values[i];
    return NULL;
}

static void remember(struct cell_example *example, bool applies, const char *text, size_t line)
{
    if (example->line || !applies)
        return;
    example->line = line;
    cell_show(text, example->text, sizeof example->text);
}

static void add_class(struct class_set *set, const struct table_cell *cell, char mark)
{
    double key = cell_value(cell, mark);
    if (class_set_find(set, key))
        return;
    set->has_more = set->count == MAX_CLASSES;
    if (!set->has_more) {
        struct cell_example *value = &set->values[set->count++];
        *value = (struct cell_example){.key = key, .is_word = cell->kind != CELL_NUMBER};
        cell_show(cell->text, value->text, sizeof value->text);
    }
}

void survey_add(struct source_column *column, const struct table_cell *cell, size_t row,
                size_t line)
{
    struct column_survey *survey = &column->survey;
    const char *text = cell->text;
    if (row < PREVIEW_ROWS) {
        cell_show(text, column->preview_text[row], sizeof *column->preview_text);
        column->preview.cells[row] = column->preview_text[row];
    }
    if (cell->kind >= CELL_NUMBER && !survey->classes.has_more)
        add_class(&survey->classes, cell, survey->mark);
    survey->texts += cell->kind == CELL_TEXT;
    remember(&survey->unreadable, cell->kind == CELL_TEXT, text, line);
    if (cell->kind != CELL_NUMBER)
        return;

    /* An ambiguous row number, such as 1,000, can only be thousands. */
    double counted = survey->classes.values[0].key + (double)survey->numbers++;
    survey->skips = survey->skips || cell_value(cell, 0) != counted;
    survey->has_hundreds |= !cell->mark && fabs(cell->value) >= 100;
    survey->unit = survey->unit ? survey->unit : cell->unit;
    remember(cell->ambiguous ? &survey->open_point : &survey->point, cell->mark == '.', text, line);
    remember(cell->ambiguous ? &survey->open_comma : &survey->comma, cell->mark == ',', text, line);
    remember(cell->unit == survey->unit ? &survey->with_unit : &survey->with_other_unit, cell->unit,
             text, line);
    remember(&survey->without_unit, !cell->unit && cell->value != 0, text, line);
    remember(&survey->infinite, isinf(cell->value), text, line);
    remember(&survey->grouped, cell->grouped, text, line);
    remember(&survey->bracketed, cell->bracketed, text, line);
}

static bool names_row_numbers(const char *heading)
{
    static const char *const names[] = {
        "",    "#",      "id",    "n",   "i",       "no",         "no.",       "nr",    "nr.",
        "num", "number", "index", "idx", "row",     "rownames",   "row.names", "rowid", "row_id",
        "obs", "s.no",   "s.no.", "sno", "sr. no.", "serial no.", "...1",      "序号",  "编号"};
    return cell_is_one_of(heading, names, LENGTH(names)) ||
           fnmatch("Unnamed: *", heading, 0) == 0 || fnmatch("*[_ ]id", heading, 0) == 0 ||
           fnmatch("*I[Dd]", heading, 0) == 0;
}

static enum column_kind find_kind(const struct column_survey *survey, const char *heading)
{
    if (survey->numbers == 0 || survey->texts > survey->numbers)
        return COLUMN_TEXT;
    if (survey->classes.count == 1)
        return survey->numbers > 1 ? COLUMN_CONSTANT : COLUMN_NUMBERS;
    double first = survey->classes.values[0].key;
    bool counts = !survey->skips && (first == 0 || first == 1);
    return counts && names_row_numbers(heading) ? COLUMN_ROW_NUMBERS : COLUMN_NUMBERS;
}

/* The evidence is the other columns, and the delimiter, since commas go with decimal points and
   semicolons with decimal commas. The delimiter alone is too weak to give decimals to 1.100 beside
   950, or to 1.100 with a currency sign. */
static char mark_from_file(const struct column_survey *survey, bool points, bool commas,
                           char delimiter)
{
    char written = survey->open_comma.line ? ',' : '.';
    if (survey->open_point.line && survey->open_comma.line)
        return 0;
    bool is_money = survey->unit && *survey->unit != '%';
    /* The users of these currencies do not write decimal commas. */
    bool implies_point = is_money && strstr("US$ HK$ NT$ A$ £ ¥ ￥ 元 円 ₹ Rs. ₩", survey->unit);
    if (implies_point && !commas && (written == ',' || delimiter != ';'))
        return '.';
    if (!points && !commas && delimiter != ',' && (is_money || survey->has_hundreds))
        return 0;
    if (written == '.') {
        if (commas && !points)
            return delimiter == ',' ? 0 : ',';
        return delimiter == ';' && points == commas ? 0 : '.';
    }
    if (commas || delimiter == ';')
        return points ? 0 : ',';
    return points || delimiter == ',' ? '.' : 0;
}

void survey_conclude(struct source *source)
{
    bool points = false;
    bool commas = false;
    for (size_t i = 0; i < source->width; i++) {
        struct source_column *column = &source->columns[i];
        column->preview.kind = find_kind(&column->survey, column->heading);
        points |= column->preview.kind != COLUMN_TEXT && column->survey.point.line;
        commas |= column->preview.kind != COLUMN_TEXT && column->survey.comma.line;
    }
    for (size_t i = 0; i < source->width; i++) {
        struct source_column *column = &source->columns[i];
        const struct column_survey *survey = &column->survey;
        if (survey->point.line || survey->comma.line)
            column->mark = survey->point.line ? '.' : ',';
        else if (source->decimal == DECIMAL_FROM_FILE &&
                 (survey->open_point.line || survey->open_comma.line))
            column->mark = mark_from_file(survey, points, commas, source->layout.dialect.delimiter);
        else
            column->mark = source->decimal == DECIMAL_COMMA ? ',' : '.';
    }
}

static bool check_not_mixed(const char *name, const struct cell_example *one,
                            const struct cell_example *other, struct input *input)
{
    const struct cell_example *first = one->line < other->line ? one : other;
    const struct cell_example *second = first == one ? other : one;
    return !first->line || input_fail(input, second->line,
                                      _("'%s' in '%s' is not written like '%s' on line %zu; "
                                        "write the whole column one way"),
                                      second->text, name, first->text, first->line);
}

bool survey_check(const struct source_column *column, bool has_classes, struct input *input)
{
    const struct column_survey *survey = &column->survey;
    const char *name = column->name;
    /* A word among several numbers is a typo, not another class. */
    bool takes_words =
        has_classes && (survey->classes.count <= 2 || column->preview.kind == COLUMN_TEXT);
    if (survey->texts > 0 && !takes_words)
        return input_fail(input, survey->unreadable.line,
                          _("'%s' in '%s' is not a number; correct it, write NA to skip the row, "
                            "or choose another column"),
                          survey->unreadable.text, name);
    if (survey->classes.count == 0)
        return input_fail(input, 0, _("'%s' has no values; choose another column"), name);
    if (survey->infinite.line)
        return input_fail(input, survey->infinite.line,
                          _("'%s' in '%s' is infinite or too large to compute with; "
                            "correct it, or write NA to skip the row"),
                          survey->infinite.text, name);
    /* Accounts often put $ on the first row only, but 0.5 among percentages may mean 50%. */
    bool percent = survey->unit && *survey->unit == '%';
    if (!check_not_mixed(name, &survey->with_unit, &survey->with_other_unit, input) ||
        (percent && !check_not_mixed(name, &survey->with_unit, &survey->without_unit, input)) ||
        !check_not_mixed(name, &survey->point, &survey->comma, input))
        return false;
    const struct cell_example *ambiguous =
        survey->open_comma.line ? &survey->open_comma : &survey->open_point;
    return column->mark ||
           input_fail(input, ambiguous->line,
                      _("'%s' in '%s' could have decimals or a thousands separator; "
                        "name the decimal mark with --decimal point or --decimal comma"),
                      ambiguous->text, name);
}

void survey_add_notes(const struct source_column *column, struct text *notes)
{
    const struct column_survey *survey = &column->survey;
    const char *name = column->name;
    bool comma = column->mark == ',';
    const struct cell_example *thousands = comma ? &survey->open_point : &survey->open_comma;
    thousands = survey->grouped.line ? &survey->grouped : thousands;
    if (comma && (survey->comma.line || survey->open_comma.line))
        text_format(notes, _("In %s, the comma is read as the decimal mark.\n"), name);
    if (thousands->line)
        text_format(notes, _("In %s, thousands separators are removed, as from %s.\n"), name,
                    thousands->text);
    if (survey->unit)
        text_format(notes, _("In %s, the sign %s is removed, as from %s.\n"), name, survey->unit,
                    survey->with_unit.text);
    if (survey->bracketed.line)
        text_format(notes, _("In %s, a number in brackets, such as %s, is read as negative.\n"),
                    name, survey->bracketed.text);
}
