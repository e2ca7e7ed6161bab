#include "check/feedback.h"

#include "base/array.h"
#include "program/mistake.h"
#include "teach/explain.h"
#include "teach/names.h"
#include "teach/pseudocode.h"
#include "teach/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_UPDATES_COMPARED = 10000, MOST_QUOTED = 150 };

/* Right code and the explanation, side by side at the first difference or else at the last check.
 */
struct contrast {
    struct track right, own;
    double right_update, own_update;
    struct match match; /* of right code */
    bool has_two_runs;  /* the explanation is another run than right code */
};

static void contrast_start(struct contrast *contrast, struct checker *checker,
                           const struct diagnosis *diagnosis)
{
    const struct explanation *best = &diagnosis->found.best;
    struct track *right = &contrast->right, *own = &contrast->own;
    bool has_cause = diagnosis_has_cause(diagnosis);
    track_open(own, &checker->cache, has_cause ? &best->proposal.settings : &checker->asked);
    struct settings settings =
        has_cause && best->finding != FINDING_SETTINGS ? best->proposal.settings : checker->asked;
    settings_unset(&settings, SETTING_MISTAKE);
    if (best->mistakes & mistakes_seen_in(SEEN_IN_EPOCHS))
        settings_copy(&settings, &checker->asked, SETTING_EPOCHS);
    bool differs =
        track_open(right, &checker->cache, &settings) && diagnosis->finding != FINDING_MATCH;
    contrast->has_two_runs = differs && right->key != own->key;
    own->slack = SLACK_SINGLE;
    right->slack = has_cause ? MIN(best->slack, SLACK_SINGLE) : SLACK_SINGLE;
    own->uncertainty = right->uncertainty = has_cause ? best->proposal.uncertainty : 0;
    contrast->match = differs ? match_printout(&diagnosis->printout, right, NULL, false)
                              : (struct match){.checked_to = best->match.checked_to};
    contrast->right_update = contrast->own_update = (double)contrast->match.checked_to;
    const struct printed_block *block = contrast->match.odd_block;
    if (!block)
        return;
    struct reading readings[PRINTOUT_MOST_COLUMNS];
    reading_find(block, own, readings);
    struct timing timing = readings[contrast->match.odd_column].timing;
    if (block->count == 1 && timing.counter < 0)
        timing = (struct timing){-1, -1, 0, (double)own->updates};
    double update = reading_update(block, own, timing, contrast->match.odd_row);
    contrast->own_update = CLAMP(update, 0, (double)own->updates);
    contrast->right_update =
        fmin((double)right->updates, match_same_point(own, timing, contrast->own_update, right));
}

static bool differs_in_log(const struct contrast *contrast)
{
    return contrast->match.odd_block && contrast->match.odd_block->count > 1;
}

/* The first update after which the two runs differ. */
static uint64_t find_parting(struct contrast *contrast)
{
    uint64_t shared = MIN(contrast->right.updates, contrast->own.updates);
    for (uint64_t update = 0;
         contrast->has_two_runs && update <= MIN(shared, MOST_UPDATES_COMPARED); update++) {
        struct track_sample one, other;
        track_read(&contrast->right, QUANTITY_PARAMETERS, (double)update, &one);
        track_read(&contrast->own, QUANTITY_PARAMETERS, (double)update, &other);
        for (size_t j = 0; j < MIN(one.count, other.count); j++)
            if (one.values[j] != other.values[j])
                return update;
    }
    if (contrast->right.updates != contrast->own.updates)
        return shared + 1;
    return differs_in_log(contrast) ? MAX(1, (uint64_t)contrast->right_update) : 1;
}

double feedback_first_difference(struct checker *checker, const struct diagnosis *diagnosis)
{
    if (diagnosis->finding == FINDING_MATCH || diagnosis->finding == FINDING_INCONCLUSIVE)
        return NAN;
    struct contrast contrast;
    contrast_start(&contrast, checker, diagnosis);
    double update = NAN;
    if (differs_in_log(&contrast) && !contrast.match.needs_other_epochs)
        update = contrast.right_update;
    else if (diagnosis->finding != FINDING_UNKNOWN)
        update = (double)find_parting(&contrast);
    else if (differs_in_log(&contrast))
        update = (double)contrast.right.updates + 1;
    run_free(contrast.right.run);
    run_free(contrast.own.run);
    return update;
}

const char *feedback_options(struct checker *checker, const struct settings *settings,
                             struct text *text)
{
    /* Under another scaling, the default rate may no longer be the exercise's. */
    struct settings unfixed = *settings;
    unfixed.given[SETTING_RATE] = checker->run->settings.given[SETTING_RATE];
    struct run *run =
        unfixed.given[SETTING_RATE]
            ? NULL
            : run_new(checker->cache.dataset, &unfixed, TIMELINE_BARE, NULL, &(struct error){0});
    text_clear(text);
    for (enum setting setting = 0; setting < SETTING_RECIPE_COUNT; setting++)
        if (setting != SETTING_MISTAKE && settings->given[setting] &&
            (!settings_agree(&checker->asked, settings, setting) ||
             (run && !settings_agree(&run->settings, settings, setting) &&
              setting == SETTING_RATE)))
            value_add_to_command(setting_type(setting), settings, text);
    run_free(run);
    return text->length > 0 ? text->data + 1 : NULL;
}

static void write_doubt(const struct diagnosis *diagnosis, const char *mistakes, struct text *text)
{
    const struct match *given = &diagnosis->as_given;
    bool agrees = given->agreement >= AGREEMENT_PARTIAL;
    if (diagnosis->doubt == DOUBT_ONLY_START)
        text_line(text, _("Nothing has moved: these numbers show at most the start. Print the "
                          "parameters after the updates too."));
    else if (diagnosis->doubt == DOUBT_ODD_LINE)
        text_line(text,
                  _("Some of your numbers are right, but line %u also looks like a result and is "
                    "not. Check how you work it out, or leave it out if it is something else."),
                  diagnosis->found.best.convincing ? diagnosis->found.best.match.odd_line
                                                   : given->odd_line);
    else if (diagnosis->doubt == DOUBT_NO_DIGITS)
        text_line(text, "%s",
                  agrees ? _("Right code overflows here too, so yours may be right, but there are "
                             "no digits to compare. Run 2 epochs, and check those.")
                         : _("Your numbers overflowed and right code does not, but there are no "
                             "digits to show why. Run 2 epochs, and check those."));
    else if (given->at_optimum)
        text_line(text, _("Your numbers are the exact minimum, which this run does not reach. Many "
                          "programs end there, so run 2 epochs, and check those."));
    else
        text_line(text, "%s",
                  agrees
                      ? _("Your numbers agree with the right ones, but too few digits agree to "
                          "rule out chance. Print 8 digits, after each of the first few updates.")
                      : _("Your numbers differ from this run's, but there are too few digits to "
                          "say why. Print 8 digits, after each of the first few updates."));
    if (*mistakes && diagnosis->doubt != DOUBT_ODD_LINE &&
        !(agrees && diagnosis->doubt == DOUBT_NO_DIGITS) &&
        (diagnosis->doubt != DOUBT_FEW_DIGITS ||
         (diagnosis->found.best.match.evidence >= 2 &&
          !settings_in_use(&diagnosis->found.best.proposal.settings, SETTING_RNG))))
        text_line(text, _("These mistakes are possible, among others: %s."), mistakes);
}

static void write_answer(struct checker *checker, const struct diagnosis *diagnosis,
                         const struct run *run, struct text *text)
{
    const struct explanation *best = &diagnosis->found.best;
    struct text options = {0}, names = {0}, method = {0};
    const char *changes =
        best->convincing ? feedback_options(checker, &best->proposal.settings, &options) : NULL;
    mistakes_list(diagnosis->found.others |
                      (diagnosis->finding == FINDING_INCONCLUSIVE ? best->mistakes : 0),
                  ", ", &names);
    names_run(run, &method);
    struct numeral rate = number_short(best->proposal.settings.recipe.rate, REPORT_DIGITS);
    if (diagnosis->finding == FINDING_INCONCLUSIVE) {
        write_doubt(diagnosis, text_string(&names), text);
    } else if (diagnosis->finding == FINDING_UNKNOWN) {
        text_line(text, "%s",
                  diagnosis->as_given.at_optimum
                      ? _("Your numbers are the exact minimum, which this run does not reach.")
                      : _("Your numbers differ from this run's, and no known mistake or setting "
                          "explains them."));
        text_line(text, _("Make sure that the settings below are those of your exercise."));
    } else if (diagnosis->finding == FINDING_SETTINGS) {
        text_line(text,
                  !run_has_data(run) ? _("These are the numbers of correct code at rate %s.")
                  : run_recipe(run)->scale == SCALE_NONE
                      ? _("These are the numbers of correct %s, unscaled, at rate %s.")
                      : _("These are the numbers of correct %s, on scaled data, at rate %s."),
                  run_has_data(run) ? text_string(&method) : rate.text, rate.text);
        text_line(text, _("To check them against that exercise, add %s."), changes ? changes : "");
    } else {
        if (diagnosis->finding == FINDING_MATCH)
            text_line(text, _("Your numbers are right, to the digits that you printed."));
        for (const struct mistake_type *row = NULL; (row = mistakes_next(best->mistakes, row));)
            mistake_tell(row, run_listing(checker->run), run_listing(run)->epochs,
                         checker->run->matrix->table, text);
        if (changes && best->proposal.settings.recipe.epochs != checker->asked.recipe.epochs + 1)
            text_line(text, _("Your code follows %s, which is no mistake."), changes);
        if (names.length > 0)
            text_line(text,
                      _("These mistakes would give the same digits here: %s. More digits, or fewer "
                        "epochs, may rule them out."),
                      text_string(&names));
        if (diagnosis->has_alike &&
            (changes = feedback_options(checker, &diagnosis->alike, &options)))
            text_line(text,
                      _("If you meant to use %s, your code is right: that gives the same numbers."),
                      changes);
    }
    if (!best->convincing && diagnosis->as_given.agreement < AGREEMENT_PARTIAL &&
        settings_in_use(&checker->asked, SETTING_RNG))
        text_line(text, _("Your code may still be right, since the numbers depend on the shuffle. "
                          "To be sure, turn shuffling off and give --order file."));
    text_free(&options);
    text_free(&names);
    text_free(&method);
}

static void write_checked(const struct checker *checker, const struct diagnosis *diagnosis,
                          struct contrast *contrast, struct text *text)
{
    const struct match *match =
        diagnosis->found.best.convincing ? &diagnosis->found.best.match : &diagnosis->as_given;
    uint64_t total =
        diagnosis->finding == FINDING_MISTAKE ? contrast->right.updates : contrast->own.updates;
    struct text names = {0}; /* each after a comma */
    for (size_t j = 0; j < checker->vocabulary.count; j++)
        if (match->parameters & BIT(j))
            text_format(&names, ", %s", run_name(checker->run, SYMBOL_PARAMETER, j).text);
    if (match->has_gradients)
        text_format(&names, ", %s", _("gradient"));
    if (match->has_losses)
        text_format(&names, ", %s", _("loss"));
    if (match->checked_to > 0 && names.data)
        text_line(text, _("Checked up to update %lu of %lu: %s."), (unsigned long)match->checked_to,
                  (unsigned long)MAX(match->checked_to, total), names.data + 2);
    if (match->unchecked_line)
        text_line(text, _("Some other numbers were not checked; the first is on line %u."),
                  match->unchecked_line);
    if (diagnosis->found.best.convincing && diagnosis->found.best.slack > SLACK_DOUBLE)
        text_line(text, "%s",
                  diagnosis->found.best.slack < SLACK_MAGNIFIED
                      ? _("The last digits differ, but no more than they do in single precision.")
                      : _("Some digits differ, but this run magnifies rounding errors so much that "
                          "two right programs differ too."));
    if (match->wrong_multiple && diagnosis->finding != FINDING_MISTAKE)
        text_line(text, _("The loss that you print is a multiple of this run's, which does not "
                          "change the parameters."));
    if (match->ends_early)
        text_line(text, _("Your log ends one epoch early. That is right if you print before each "
                          "update; if you print after it, your loop is one epoch short."));
    if (diagnosis->found.cut_short)
        text_line(text,
                  _("The run is too long to try whether mistakes would give the same digits."));
    text_free(&names);
}

static void write_odd_line(const char *printed, uint32_t number, struct text *text)
{
    const char *line = printed;
    for (uint32_t i = 1; i < number; i++)
        line += strcspn(line, "\n") + 1;
    size_t length = strcspn(line, "\n");
    char shown[MOST_QUOTED + 1];
    snprintf(shown, sizeof shown, "%.*s", (int)length, line);
    for (char *tab = shown; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    text_make_printable(shown);
    text_add(text, "\n");
    text_line(text,
              length + 1 >= strlen(printed) ? _("Your numbers:")
                                            : _("The first line that differs is line %u:"),
              number);
    text_line(text, "  %s%s", shown, length > MOST_QUOTED ? "..." : "");
}

static void write_value(const struct track_sample *sample, size_t j, int digits, int width,
                        struct text *text)
{
    if (j < sample->count)
        text_add_padded(text,
                        isfinite(sample->values[j]) ? number_short(sample->values[j], digits).text
                                                    : _("overflow"),
                        width);
}

static void write_values(struct contrast *contrast, uint32_t mistakes, const struct run *run,
                         int digits, struct text *text)
{
    struct text words = {0};
    mistakes_list(mistakes, " + ", &words);
    const char *heading = mistakes ? text_string(&words) : _("your settings");
    int width = MAX(digits + 10, contrast->has_two_runs * text_width(heading) + 3);
    text_add(text, "\n");
    text_line(text, _("After update %lu:"), (unsigned long)contrast->right_update);
    text_add_padded(text, _("right code"), 20 + width);
    if (contrast->has_two_runs)
        text_add_padded(text, heading, width);
    static const enum quantity shown[] = {QUANTITY_PARAMETERS, QUANTITY_REAL, QUANTITY_LOSS};
    for (const enum quantity *quantity = shown; quantity < shown + LENGTH(shown); quantity++) {
        struct track_sample right, own = {0};
        track_read(&contrast->right, *quantity, contrast->right_update, &right);
        if (contrast->has_two_runs)
            track_read(&contrast->own, *quantity, contrast->own_update, &own);
        for (size_t j = 0; j < right.count && (j == 0 || *quantity != QUANTITY_LOSS); j++) {
            text_clear(&words);
            text_format(&words, *quantity == QUANTITY_REAL ? _("%s in real units") : "%s",
                        *quantity == QUANTITY_LOSS ? _("loss")
                                                   : run_name(run, SYMBOL_PARAMETER, j).text);
            text_add(text, "\n  ");
            text_add_padded(text, text_string(&words), -18);
            write_value(&right, j, digits, width, text);
            write_value(&own, j, digits, width, text);
        }
    }
    text_add(text, "\n");
    text_free(&words);
}

static void write_line(const struct run *run, int line, struct text *text)
{
    struct marked words = {0};
    pseudocode_line(run_program(run), line, &words);
    text_line(text, "  %2d  %s", line + 1, text_string(&words.text));
    text_free(&words.text);
}

/* A line in the wrong place can only be shown among the others. */
static void write_fault(const struct run *right, const struct run *wrong, struct text *text)
{
    const struct listing *listing = run_listing(wrong);
    struct text faulty = {0}, mended = {0};
    bool is_misplaced = mistakes_misplace_lines(listing->recipe.mistakes);
    if (is_misplaced)
        pseudocode_listing(run_program(wrong), &faulty);
    for (int i = 0; i < listing->count && !is_misplaced; i++) {
        int line = listing->lines[i].wrong ? listing_find_line(run_listing(right), listing, i) : -1;
        if (listing->lines[i].wrong)
            write_line(wrong, i, &faulty);
        if (line > 0 && run_listing(right)->lines[line - 1].kind == LINE_SHUFFLE)
            write_line(right, line - 1, &mended);
        if (line >= 0)
            write_line(right, line, &mended);
    }
    if (faulty.length > 0)
        text_format(text, "\n%s\n%s", _("The mistake, in pseudocode:"), faulty.data);
    if (mended.length > 0)
        text_format(text, "\n%s\n%s", _("Right code has:"), mended.data);
    text_free(&faulty);
    text_free(&mended);
}

static void write_way_in(struct contrast *contrast, const struct diagnosis *diagnosis,
                         const struct run *own, struct text *text)
{
    const struct listing *listing = run_listing(own);
    struct settings settings = own->settings;
    int line = listing->update_first;
    for (int i = listing->count - 1; i >= 0; i--)
        line = listing->lines[i].wrong ? i : line;
    enum level level = listing->lines[line].level;
    uint64_t update = diagnosis->finding == FINDING_UNKNOWN ? (uint64_t)contrast->right_update
                                                            : find_parting(contrast);
    update = level < LEVEL_UPDATE ? level == LEVEL_EPOCH_START : MIN(update, contrast->own.updates);
    settings.at = (struct bookmark){update, (uint64_t)line + 1, 0};
    settings.given[SETTING_AT] = contrast->own.updates > 0 && (update > 0 || level < LEVEL_UPDATE);
    text_format(text, "\n%s\n  gdtutor", _("To step through it:"));
    settings_command(&settings, run_has_data(own) ? own->matrix->table->name : "", text);
    text_add(text, "\n");
}

/* Right code can still give a poor result, which is often why a student asks. */
static void write_ending(struct checker *checker, struct run *run, bool is_right, struct text *text)
{
    struct text sentences = {0};
    text_add(text, "\n");
    report_opening(&(struct comparison){.runs = {run}, .count = 1}, text);
    if (!timeline_seek_end(run->timeline, checker->cache.progress))
        checker->cache.failed = !error_stopped(checker->cache.error);
    struct run_outcome outcome = run_outcome(run);
    if (!is_right && outcome.diverged)
        text_line(&sentences, _("With these settings, right code fails too."));
    if (is_right || outcome.diverged)
        explain_ending(run, &outcome, &sentences);
    report_paragraph(text_string(&sentences), text);
    text_free(&sentences);
}

/* The track's run as gdtutor shows it, which stops long before it would overflow. */
static struct run *open_run(struct track *track)
{
    struct track_cache *cache = track->cache;
    track->settings.recipe.bound = RECIPE_BOUND;
    struct run *run =
        run_new(cache->dataset, &track->settings, TIMELINE_BARE, cache->progress, cache->error);
    cache->failed |= !run;
    return run;
}

void feedback_write(struct checker *checker, const struct diagnosis *diagnosis, int digits,
                    struct text *text)
{
    struct contrast contrast;
    struct text sentences = {0};
    enum finding finding = diagnosis->finding;
    contrast_start(&contrast, checker, diagnosis);
    struct run *right = open_run(&contrast.right), *own = open_run(&contrast.own);
    if (!checker->cache.failed) {
        write_answer(checker, diagnosis, own, &sentences);
        report_paragraph(text_string(&sentences), text);
        text_clear(&sentences);
        write_checked(checker, diagnosis, &contrast, &sentences);
        text_add(text, sentences.length > 0 ? "\n" : "");
        report_paragraph(text_string(&sentences), text);
        if (contrast.match.odd_line)
            write_odd_line(diagnosis->text, contrast.match.odd_line, text);
        write_values(&contrast, diagnosis->found.best.mistakes, right, digits, text);
        write_fault(right, own, text);
        if (finding == FINDING_UNKNOWN || contrast.has_two_runs)
            write_way_in(&contrast, diagnosis, own, text);
        write_ending(checker, finding == FINDING_SETTINGS ? own : right,
                     finding == FINDING_MATCH || finding == FINDING_SETTINGS, text);
    }
    run_free(right);
    run_free(own);
    run_free(contrast.right.run);
    run_free(contrast.own.run);
    text_free(&sentences);
}
