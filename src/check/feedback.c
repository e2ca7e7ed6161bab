#include "check/feedback.h"

#include "base/array.h"
#include "program/mistake.h"
#include "teach/explain.h"
#include "teach/names.h"
#include "teach/pseudocode.h"
#include "teach/report.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_UPDATES_COMPARED = 10000, MOST_QUOTED = 150 };

/* Right code and the explanation, side by side at the first difference or else at the last check.
 */
struct contrast {
    struct track tracks[2];
    uint64_t updates[2];
    struct match match;  /* of right code */
    bool has_difference; /* in the printout */
    bool has_two_runs;   /* the explanation is another run than right code */
    uint64_t parting;    /* the first update after which they differ */
};

static void contrast_start(struct contrast *contrast, struct checker *checker,
                           const struct diagnosis *diagnosis)
{
    const struct explanation *best = &diagnosis->best;
    struct track *right = &contrast->tracks[0], *own = &contrast->tracks[1];
    bool is_explained = best->convincing && diagnosis->finding != FINDING_INCONCLUSIVE;
    struct settings settings = is_explained && best->finding != FINDING_SETTINGS
                                   ? best->proposal.settings
                                   : checker->asked;
    track_open(own, &checker->cache, is_explained ? &best->proposal.settings : &settings);
    settings_unset(&settings, SETTING_MISTAKE);
    if (best->mistakes & mistakes_seen_in(SEEN_IN_EPOCHS))
        settings_copy(&settings, &checker->asked, SETTING_EPOCHS);
    contrast->has_difference =
        track_open(right, &checker->cache, &settings) && diagnosis->finding != FINDING_MATCH;
    contrast->has_two_runs = contrast->has_difference && right->key != own->key;
    own->epsilon = FLT_EPSILON;
    right->epsilon = best->roughness > 0 || !is_explained ? FLT_EPSILON : TRACK_DOUBLE;
    own->uncertainty = right->uncertainty = is_explained ? best->proposal.uncertainty : 0;
    contrast->match = contrast->has_difference
                          ? match_printout(&diagnosis->printout, right, NULL, false)
                          : best->match;
    contrast->updates[0] = contrast->updates[1] = contrast->match.checked_to;
    const struct printed_block *block = contrast->has_difference ? contrast->match.odd_block : NULL;
    struct reading reading;
    if (block) {
        reading_find(block, own, &reading);
        contrast->updates[1] = MIN(
            own->updates, reading_moment(MOMENT_AFTER, reading_update(block, own, reading.timing,
                                                                      contrast->match.odd_row)));
        contrast->updates[0] =
            MIN(right->updates, match_same_point(&reading, contrast->updates[1], right));
    }
    struct track_sample one = {0}, other = {0};
    uint64_t shared = MIN(right->updates, own->updates);
    for (contrast->parting = 0;
         contrast->has_two_runs && contrast->parting <= MIN(shared, MOST_UPDATES_COMPARED);
         contrast->parting++) {
        track_read(right, QUANTITY_PARAMETERS, contrast->parting, &one);
        track_read(own, QUANTITY_PARAMETERS, contrast->parting, &other);
        for (size_t j = 0; j < one.count; j++)
            if (one.values[j] != other.values[j])
                return;
    }
    contrast->parting = right->updates != own->updates
                            ? shared + 1
                            : MAX(1, block && block->count > 1 ? contrast->updates[0] : 0);
}

bool feedback_first_difference(struct checker *checker, const struct diagnosis *diagnosis,
                               uint64_t *update)
{
    struct contrast contrast;
    contrast_start(&contrast, checker, diagnosis);
    run_free(contrast.tracks[0].run);
    run_free(contrast.tracks[1].run);
    const struct printed_block *block = contrast.match.odd_block;
    bool is_in_log = block && block->count > 1 && diagnosis->finding != FINDING_INCONCLUSIVE;
    *update = is_in_log && !contrast.match.needs_other_epochs      ? contrast.updates[0]
              : is_in_log && diagnosis->finding == FINDING_UNKNOWN ? contrast.tracks[0].updates + 1
                                                                   : contrast.parting;
    return contrast.has_difference && (is_in_log || diagnosis->finding == FINDING_MISTAKE ||
                                       diagnosis->finding == FINDING_SETTINGS);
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
                  diagnosis->best.convincing ? diagnosis->best.match.odd_line : given->odd_line);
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
         (diagnosis->best.match.evidence >= 2 &&
          !settings_in_use(&diagnosis->best.proposal.settings, SETTING_RNG))))
        text_line(text, _("These mistakes are possible, among others: %s."), mistakes);
}

static void write_answer(struct checker *checker, const struct diagnosis *diagnosis,
                         const struct run *run, struct text *text)
{
    const struct explanation *best = &diagnosis->best;
    struct text options = {0}, names = {0}, method = {0};
    const char *changes =
        best->convincing ? feedback_options(checker, &best->proposal.settings, &options) : NULL;
    mistakes_list(diagnosis->others |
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
        diagnosis->best.convincing ? &diagnosis->best.match : &diagnosis->as_given;
    uint64_t total = contrast->tracks[diagnosis->finding != FINDING_MISTAKE].updates;
    struct text names = {0};
    for (size_t j = 0; j < checker->vocabulary.count + 2; j++) {
        bool is_parameter = j < checker->vocabulary.count,
             is_gradient = j == checker->vocabulary.count;
        if (is_parameter  ? match->parameters & BIT(j)
            : is_gradient ? match->has_gradients
                          : match->has_losses)
            text_format(&names, "%s%s", names.length ? ", " : "",
                        is_parameter  ? run_name(checker->run, SYMBOL_PARAMETER, j).text
                        : is_gradient ? _("gradient")
                                      : _("loss"));
    }
    if (match->checked_to > 0)
        text_line(text, _("Checked up to update %lu of %lu: %s."), (unsigned long)match->checked_to,
                  (unsigned long)MAX(match->checked_to, total), text_string(&names));
    if (match->unchecked_line)
        text_line(text, _("Some other numbers were not checked; the first is on line %u."),
                  match->unchecked_line);
    if (diagnosis->best.convincing && diagnosis->best.roughness > 0)
        text_line(text, "%s",
                  diagnosis->best.roughness < ROUGHNESS_MAGNIFIED
                      ? _("The last digits differ, but no more than they do in single precision.")
                      : _("Some digits differ, but this run magnifies rounding errors so much that "
                          "two right programs differ too."));
    if (match->wrong_multiple && diagnosis->finding != FINDING_MISTAKE)
        text_line(text, _("The loss that you print is a multiple of this run's, which does not "
                          "change the parameters."));
    if (match->ends_early)
        text_line(text, _("Your log ends one epoch early. That is right if you print before each "
                          "update; if you print after it, your loop is one epoch short."));
    if (diagnosis->cut_short)
        text_line(text,
                  _("The run is too long to try whether mistakes would give the same digits."));
    text_free(&names);
}

static void write_values(struct contrast *contrast, const struct diagnosis *diagnosis,
                         const struct run *run, int digits, struct text *text)
{
    const char *line = diagnosis->text;
    for (uint32_t number = 1; number < contrast->match.odd_line; number++)
        line += strcspn(line, "\n") + 1;
    if (contrast->has_difference && contrast->match.odd_line) {
        text_add(text, "\n");
        bool is_all = line == diagnosis->text && strcspn(line, "\n") + 1 >= strlen(line);
        text_line(text, is_all ? _("Your numbers:") : _("The first line that differs is line %u:"),
                  contrast->match.odd_line);
        size_t start = text->length;
        text_format(text, "  %.*s%s", (int)MIN(strcspn(line, "\n"), MOST_QUOTED), line,
                    strcspn(line, "\n") > MOST_QUOTED ? "..." : "");
        for (size_t i = start; i < text->length; i++)
            text->data[i] = text->data[i] == '\t' ? ' ' : text->data[i];
        text_make_printable(text->failed ? (char[]){0} : text->data + start);
        text_add(text, "\n");
    }
    struct text mistakes = {0};
    mistakes_list(diagnosis->best.mistakes, " + ", &mistakes);
    const char *headings[] = {_("right code"),
                              mistakes.length ? text_string(&mistakes) : _("your settings")};
    int columns = 1 + contrast->has_two_runs,
        width = MAX(digits + 10, text_width(headings[columns - 1]) + 3);
    text_add(text, "\n");
    text_line(text, _("After update %lu:"), (unsigned long)contrast->updates[0]);
    text_add_padded(text, "", 20);
    for (int i = 0; i < columns; i++)
        text_add_padded(text, headings[i], width);
    static const enum quantity shown[] = {QUANTITY_PARAMETERS, QUANTITY_REAL, QUANTITY_LOSS};
    for (size_t k = 0; k < LENGTH(shown); k++) {
        struct track_sample samples[2] = {0};
        for (int i = 0; i < columns; i++)
            track_read(&contrast->tracks[i], shown[k], contrast->updates[i], &samples[i]);
        for (size_t j = 0; j < MIN(samples->count, shown[k] == QUANTITY_LOSS ? 1 : MAX_PARAMETERS);
             j++) {
            text_clear(&mistakes);
            text_format(&mistakes, shown[k] == QUANTITY_REAL ? _("%s in real units") : "%s",
                        shown[k] == QUANTITY_LOSS ? _("loss")
                                                  : run_name(run, SYMBOL_PARAMETER, j).text);
            text_add(text, "\n  ");
            text_add_padded(text, text_string(&mistakes), -18);
            for (int i = 0; i < columns; i++)
                text_add_padded(text,
                                !samples[i].count ? ""
                                : isfinite(samples[i].values[j])
                                    ? number_short(samples[i].values[j], digits).text
                                    : _("overflow"),
                                width);
        }
    }
    text_add(text, "\n");
    text_free(&mistakes);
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

    bool is_once = listing->lines[line].level < LEVEL_UPDATE;
    uint64_t update =
        diagnosis->finding == FINDING_UNKNOWN ? contrast->updates[0] : contrast->parting;
    settings.at = (struct bookmark){is_once ? listing->lines[line].level == LEVEL_EPOCH_START
                                            : MIN(update, contrast->tracks[1].updates),
                                    (uint64_t)line + 1, 0};
    settings.given[SETTING_AT] =
        contrast->tracks[1].updates > 0 && (settings.at.update > 0 || is_once);
    text_format(text, "\n%s\n  gdtutor", _("To step through it:"));
    settings_command(&settings, run_has_data(own) ? own->matrix->table->name : "", text);
    text_add(text, "\n");
}

void feedback_write(struct checker *checker, const struct diagnosis *diagnosis, int digits,
                    struct text *text)
{
    struct contrast contrast;
    struct text sentences = {0};
    struct run *runs[2];
    contrast_start(&contrast, checker, diagnosis);
    for (int i = 0; i < 2; i++) {
        contrast.tracks[i].settings.recipe.bound = RECIPE_BOUND;
        runs[i] = run_new(checker->cache.dataset, &contrast.tracks[i].settings, TIMELINE_BARE,
                          checker->cache.progress, checker->cache.error);
        checker->cache.failed |= !runs[i];
    }
    if (!checker->cache.failed) {
        write_answer(checker, diagnosis, runs[1], &sentences);
        report_paragraph(text_string(&sentences), text);
        text_clear(&sentences);
        write_checked(checker, diagnosis, &contrast, &sentences);
        text_add(text, sentences.length > 0 ? "\n" : "");
        report_paragraph(text_string(&sentences), text);
        write_values(&contrast, diagnosis, runs[0], digits, text);
        write_fault(runs[0], runs[1], text);
        if (diagnosis->finding == FINDING_UNKNOWN || contrast.has_two_runs)
            write_way_in(&contrast, diagnosis, runs[1], text);
        text_add(text, "\n");
        report_opening(&(struct comparison){.runs = {runs[diagnosis->finding == FINDING_SETTINGS]},
                                            .count = 1},
                       text);
        text_clear(&sentences);
        /* Right code can still give a poor result, which is often why a student asks. */
        const struct run *run = runs[diagnosis->finding == FINDING_SETTINGS];
        bool is_right =
            diagnosis->finding == FINDING_MATCH || diagnosis->finding == FINDING_SETTINGS;
        if (!timeline_seek_end(run->timeline, checker->cache.progress))
            checker->cache.failed = !error_stopped(checker->cache.error);
        struct run_outcome outcome = run_outcome(run);
        if (!is_right && outcome.diverged)
            text_line(&sentences, _("With these settings, right code fails too."));
        if (is_right || outcome.diverged)
            explain_ending(run, &outcome, &sentences);
        report_paragraph(text_string(&sentences), text);
    }
    for (int i = 0; i < 2; i++) {
        run_free(runs[i]);
        run_free(contrast.tracks[i].run);
    }
    text_free(&sentences);
}
