#include "check/diagnosis.h"

#include "program/mistake.h"

#include <math.h>

#define LEAST_PARTIAL_EVIDENCE 3 /* digits */

enum { MOST_COLUMNS = 10000 };

static double first_step(struct checker *checker, const struct settings *settings)
{
    struct track track;
    struct track_sample before = {0}, after = {0};
    if (track_open(&track, &checker->cache, settings)) {
        track_read(&track, QUANTITY_PARAMETERS, 0, &before);
        track_read(&track, QUANTITY_PARAMETERS, 1, &after);
    }
    run_free(track.run);
    return after.values[0] - before.values[0];
}

/* Right code, at the rate that gives the same first step, may give the very numbers of the best
   explanation. It is the better one if it also explains the printed loss, if the rate was unknown
   anyway, or if one round rate does for two assumptions. */
static void try_alike(struct diagnosis *diagnosis, struct checker *checker, const char *loss)
{
    struct explanation *best = &diagnosis->found.best;
    struct explanation alike = {FINDING_SETTINGS, 0, best->proposal, .convincing = false};
    struct settings *settings = &alike.proposal.settings;
    double old_rate = settings->recipe.rate, *rate = &settings->recipe.rate;
    int assumptions =
        __builtin_popcount(best->mistakes) + (settings->recipe.loss != checker->asked.recipe.loss);
    settings_unset(settings, SETTING_MISTAKE);
    settings_copy(settings, &checker->asked, SETTING_LOSS);
    if (loss)
        settings_set(settings, SETTING_LOSS, loss, &(struct error){0});
    *rate = number_rounded(
        *rate * first_step(checker, &best->proposal.settings) / first_step(checker, settings), 8);
    if (!(*rate > 0 && *rate < 1e9) || (*rate != old_rate && loss && best->mistakes) ||
        !candidate_fits(checker, &diagnosis->printout, diagnosis->found.tried, &alike) ||
        alike.slack > best->slack || alike.match.wrong_multiple > best->match.wrong_multiple)
        return;
    bool is_round = *rate != old_rate && *rate == number_rounded(*rate, 1) && *rate <= 1;
    if (alike.match.wrong_multiple < best->match.wrong_multiple || (assumptions > 1 && is_round) ||
        (best->mistakes && old_rate != checker->asked.recipe.rate)) {
        diagnosis->found = (struct search_result){.best = alike};
        best->convincing = true;
        diagnosis->has_alike = false;
    } else if (!diagnosis->has_alike && best->mistakes) {
        diagnosis->has_alike = true;
        diagnosis->alike = *settings;
    }
}

/* Some mistakes leave the run alone, and show only in what is printed. */
static void name_flaws(struct diagnosis *diagnosis, struct checker *checker)
{
    struct explanation *best = &diagnosis->found.best;
    const struct loss_type *asked = checker->asked.recipe.loss;
    for (const struct loss_type *loss = loss_types; loss->name; loss++)
        if (loss != asked && loss->is_squared && asked->is_squared &&
            (best->mistakes || (best->finding == FINDING_SETTINGS && best->match.wrong_multiple)))
            try_alike(diagnosis, checker, loss->name);
    if (best->mistakes)
        try_alike(diagnosis, checker, NULL);
    uint32_t flaws = best->match.swapped ? mistakes_seen_in(SEEN_IN_LABELS) : 0;
    if (best->match.wrong_multiple && (checker->strict || checker->asked.given[SETTING_LOSS]))
        flaws |= mistakes_seen_in(SEEN_IN_LOSS);
    struct explanation shorter = *best;
    shorter.proposal.settings.recipe.mistakes |= mistakes_seen_in(SEEN_IN_EPOCHS);
    shorter.proposal.settings.given[SETTING_MISTAKE] = true;
    if (best->match.ends_short && best->finding != FINDING_SETTINGS &&
        candidate_fits(checker, &diagnosis->printout, diagnosis->found.tried, &shorter)) {
        best->proposal = shorter.proposal;
        flaws |= mistakes_seen_in(SEEN_IN_EPOCHS);
    }
    diagnosis->found.others = flaws ? 0 : diagnosis->found.others;
    best->mistakes |= flaws;
    best->finding = best->mistakes ? FINDING_MISTAKE : best->finding;
}

static void conclude(struct diagnosis *diagnosis, struct checker *checker)
{
    struct explanation *best = &diagnosis->found.best;
    const struct match *given = &diagnosis->as_given;
    const struct table *table = checker->run->matrix->table;
    bool is_nan = diagnosis->printout.is_suddenly_nan;
    if (best->convincing)
        name_flaws(diagnosis, checker);
    else if (is_nan && table && table->first_skipped_line && given->agreement < AGREEMENT_FULL)
        diagnosis->found = (struct search_result){.best = {FINDING_MISTAKE,
                                                           mistakes_seen_in(SEEN_IN_NAN),
                                                           {checker->asked, 0, 0},
                                                           .convincing = true}};
    bool is_unknown = best->finding == FINDING_UNKNOWN;
    if (is_unknown ? given->agreement == AGREEMENT_DOUBTFUL && given->checked_to > 0
                   : best->finding == FINDING_MATCH && best->convincing &&
                         best->match.agreement < AGREEMENT_FULL)
        diagnosis->doubt = DOUBT_ODD_LINE;
    else if (is_unknown ? is_nan && diagnosis->printout.items->count == 1
                        : !best->convincing && !best->match.has_digits)
        diagnosis->doubt = DOUBT_NO_DIGITS;
    else if (best->finding == FINDING_MISTAKE && !best->convincing && best->match.evidence == 0)
        diagnosis->doubt = DOUBT_ONLY_START;
    else if (is_unknown || (best->convincing && !diagnosis->found.contested))
        diagnosis->finding = best->finding;
}

bool diagnosis_make(struct diagnosis *diagnosis, struct checker *checker, const char *text)
{
    struct track_cache *cache = &checker->cache;
    struct track track;
    *diagnosis = (struct diagnosis){FINDING_INCONCLUSIVE, .text = text};
    if (!printout_read(&diagnosis->printout, text, &checker->vocabulary,
                       checker->run->matrix->table))
        return error_no_memory(cache->error);
    if (diagnosis->printout.count == 0)
        return error_set(cache->error, ERROR_DATA,
                         _("it holds no results; print the parameters or the loss"));
    size_t columns = 0;
    for (size_t i = 0; i < diagnosis->printout.count; i++)
        columns += diagnosis->printout.items[i].columns;
    if (columns > MOST_COLUMNS)
        return error_set(cache->error, ERROR_DATA,
                         _("it has over %d numbers that are in no log; print only the results"),
                         MOST_COLUMNS);
    if (!track_open(&track, cache, &checker->asked))
        return cache->failed ? false : error_no_memory(cache->error);
    search_explanation(checker, &diagnosis->printout, (double)track.updates * track.update_work,
                       &diagnosis->found);
    const struct explanation *best = &diagnosis->found.best;
    struct match *given = &diagnosis->as_given;
    track.slack = SLACK_SINGLE;
    *given =
        best->is_as_given ? best->match : match_printout(&diagnosis->printout, &track, NULL, false);
    run_free(track.run);
    /* Among numbers that differ, a few digits that agree are chance. */
    if (given->agreement < AGREEMENT_PARTIAL && given->evidence < LEAST_PARTIAL_EVIDENCE)
        given->checked_to = 0;
    if (given->agreement == AGREEMENT_FULL && given->checked_to == 0) {
        diagnosis->found = (struct search_result){.tried = 0};
        diagnosis->doubt = DOUBT_ONLY_START;
    } else {
        conclude(diagnosis, checker);
    }
    return !cache->failed;
}
