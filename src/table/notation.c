#include "table/notation.h"

#include "base/language.h"

static char given_mark(const struct source *source)
{
    if (source->input.builtin || source->options.decimal == DECIMAL_POINT)
        return '.';
    return source->options.decimal == DECIMAL_COMMA ? ',' : 0;
}

/* The mark of the first cell that leaves no doubt, or 0. */
static char proven_mark(const struct survey *survey)
{
    size_t point = survey->point.certain.line;
    size_t comma = survey->comma.certain.line;
    if (point && (!comma || point < comma))
        return '.';
    return comma ? ',' : 0;
}

bool notation_needs_other_columns(const struct source *source, const struct survey *survey)
{
    return !given_mark(source) && !proven_mark(survey) &&
           (survey->point.in_doubt.line || survey->comma.in_doubt.line);
}

static bool some_column_proves(const struct source *source, char mark)
{
    for (size_t i = 0; i < source->layout.width; i++)
        if (source->previews[i].kind != COLUMN_TEXT && proven_mark(&source->surveys[i]) == mark)
            return true;
    return false;
}

/* There are two witnesses: the other columns, and the delimiter, since commas go with decimal
   points and semicolons with decimal commas. The delimiter alone is too weak to give decimals to
   1.100 beside 950, or to 1.100 with a currency sign. */
static char mark_from_file(const struct source *source, const struct survey *survey, char written)
{
    bool points = some_column_proves(source, '.');
    bool commas = some_column_proves(source, ',');
    char delimiter = source->layout.dialect.delimiter;
    bool is_money = survey->sign && !cell_sign_is_percent(survey->sign);
    if (cell_sign_goes_with_point(survey->sign) && !commas && (written == ',' || delimiter != ';'))
        return '.';
    if (!points && !commas && delimiter != ',' && (is_money || survey->has_hundreds))
        return 0;
    if (written == '.') {
        if (commas && !points)
            return delimiter == ',' ? 0 : ',';
        return delimiter == ';' && points == commas ? 0 : '.';
    }
    if (commas)
        return points ? 0 : ',';
    if (delimiter == ';')
        return points ? 0 : ',';
    return points || delimiter == ',' ? '.' : 0;
}

char notation_mark(const struct source *source, const struct survey *survey)
{
    if (given_mark(source))
        return given_mark(source);
    if (proven_mark(survey))
        return proven_mark(survey);
    if (survey->point.in_doubt.line && survey->comma.in_doubt.line)
        return 0;
    if (survey->comma.in_doubt.line)
        return mark_from_file(source, survey, ',');
    return survey->point.in_doubt.line ? mark_from_file(source, survey, '.') : '.';
}

static bool fail_mixed(const struct source *source, size_t column, const struct example *one,
                       const struct example *other, struct error *error)
{
    const struct example *first = one->line < other->line ? one : other;
    const struct example *second = first == one ? other : one;
    return error_set(error, ERROR_DATA,
                     _("%s:%zu: '%s' in '%s' is not written like '%s' on line %zu; "
                       "write the whole column one way"),
                     source->input.label, second->line, second->text, source->previews[column].name,
                     first->text, first->line);
}

bool notation_check_mark(const struct source *source, size_t column, const struct survey *survey,
                         struct error *error)
{
    const char *label = source->input.label;
    const char *name = source->previews[column].name;
    char mark = notation_mark(source, survey);
    if (!mark) {
        const struct example *doubt =
            survey->comma.in_doubt.line ? &survey->comma.in_doubt : &survey->point.in_doubt;
        return error_set(error, ERROR_DATA,
                         _("%s:%zu: '%s' in '%s' could have decimals or a thousands separator; "
                           "name the decimal mark with --decimal point or --decimal comma"),
                         label, doubt->line, doubt->text, name);
    }
    const struct example *against = mark == '.' ? &survey->comma.certain : &survey->point.certain;
    if (!against->line)
        return true;
    if (!given_mark(source))
        return fail_mixed(source, column, &survey->point.certain, &survey->comma.certain, error);
    return error_set(error, ERROR_DATA,
                     _("%s:%zu: '%s' in '%s' goes against --decimal; correct it or the option"),
                     label, against->line, against->text, name);
}

bool notation_check(const struct source *source, size_t column, const struct survey *survey,
                    struct error *error)
{
    const char *label = source->input.label;
    const char *name = source->previews[column].name;
    if (survey->unreadable.line)
        return error_set(error, ERROR_DATA,
                         _("%s:%zu: '%s' in '%s' is not a number; correct it, write NA to skip "
                           "the row, or choose another column"),
                         label, survey->unreadable.line, survey->unreadable.text, name);
    if (survey->infinite.line)
        return error_set(error, ERROR_DATA,
                         _("%s:%zu: '%s' in '%s' is infinite or too large to compute with; "
                           "correct it, or write NA to skip the row"),
                         label, survey->infinite.line, survey->infinite.text, name);
    if (survey->with_other_sign.line)
        return fail_mixed(source, column, &survey->with_sign, &survey->with_other_sign, error);
    /* Accounts often put $ on the first row only, but 0.5 among percentages may mean 50%. */
    if (cell_sign_is_percent(survey->sign) && survey->without_sign.line)
        return fail_mixed(source, column, &survey->with_sign, &survey->without_sign, error);
    return notation_check_mark(source, column, survey, error);
}

void notation_add_notes(const struct source *source, size_t column, const struct survey *survey,
                        struct text *notes)
{
    const char *name = source->previews[column].name;
    bool comma = notation_mark(source, survey) == ',';
    const struct example *thousands = comma ? &survey->point.in_doubt : &survey->comma.in_doubt;
    if (survey->grouped.line)
        thousands = &survey->grouped;
    if (comma && (survey->comma.certain.line || survey->comma.in_doubt.line))
        text_format(notes, _("In %s, the comma is read as the decimal mark.\n"), name);
    if (thousands->line)
        text_format(notes, _("In %s, thousands separators are removed, as from %s.\n"), name,
                    thousands->text);
    if (survey->sign)
        text_format(notes, _("In %s, the sign %s is removed, as from %s.\n"), name, survey->sign,
                    survey->with_sign.text);
    if (survey->bracketed.line)
        text_format(notes, _("In %s, a number in brackets, such as %s, is read as negative.\n"),
                    name, survey->bracketed.text);
}
