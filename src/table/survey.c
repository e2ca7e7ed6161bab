#include "table/survey.h"

#include "base/array.h"

static void remember(struct example *example, struct span text, size_t line)
{
    if (example->line)
        return;
    example->line = line;
    span_show(text, example->text, sizeof example->text);
}

static void add_spelling(struct survey *survey, const struct cell *cell, struct span text,
                         size_t line)
{
    const struct decimal *number = &cell->number;
    if (number->mark) {
        struct mark_examples *marked = number->mark == '.' ? &survey->point : &survey->comma;
        remember(number->mark_in_doubt ? &marked->in_doubt : &marked->certain, text, line);
    } else {
        survey->has_hundreds |= fabs(number->value) >= 100;
    }
    if (cell->sign) {
        survey->sign = survey->sign ? survey->sign : cell->sign;
        remember(cell->sign == survey->sign ? &survey->with_sign : &survey->with_other_sign, text,
                 line);
    } else if (!survey->without_sign.line && number->value != 0) {
        remember(&survey->without_sign, text, line);
    }
    if (cell->grouped)
        remember(&survey->grouped, text, line);
    if (cell->bracketed)
        remember(&survey->bracketed, text, line);
}

void survey_add(struct survey *survey, const struct cell *cell, struct span text, size_t line)
{
    if (cell->kind == CELL_TEXT) {
        survey->texts++;
        remember(&survey->unreadable, text, line);
    }
    if (cell->kind != CELL_NUMBER)
        return;
    double value = cell->number.value;
    if (survey->numbers == 0)
        survey->first = value;
    survey->varies |= value != survey->first;
    if (!survey->skips) {
        /* A row number in doubt, such as 1,000, can only be thousands. */
        survey->skips = cell_value(cell, 0) != survey->first + (double)survey->numbers;
    }
    survey->numbers++;
    if (isinf(value))
        remember(&survey->infinite, text, line);
    add_spelling(survey, cell, text, line);
}

static bool names_row_numbers(const char *heading)
{
    static const char *const names[] = {
        "",    "#",      "id",    "n",   "i",       "no",         "no.",       "nr",    "nr.",
        "num", "number", "index", "idx", "row",     "rownames",   "row.names", "rowid", "row_id",
        "obs", "s.no",   "s.no.", "sno", "sr. no.", "serial no.", "...1",      "序号",  "编号"};
    struct span name = span_of(heading);
    return span_is_one_of(name, names, LENGTH(names)) || span_take_prefix(&name, "Unnamed: ") ||
           span_take_suffix(&name, "_id") || span_take_suffix(&name, " id") ||
           span_take_suffix(&name, "ID") || span_take_suffix(&name, "Id");
}

enum column_kind survey_kind(const struct survey *survey, const char *heading)
{
    if (survey->numbers == 0 || survey->texts > survey->numbers)
        return COLUMN_TEXT;
    if (survey->numbers == 1)
        return COLUMN_NUMBERS;
    if (!survey->varies)
        return COLUMN_CONSTANT;
    bool counts = !survey->skips && (survey->first == 0 || survey->first == 1);
    return counts && names_row_numbers(heading) ? COLUMN_ROW_NUMBERS : COLUMN_NUMBERS;
}
