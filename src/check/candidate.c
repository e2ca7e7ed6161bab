#include "check/candidate.h"

#include "base/array.h"
#include "program/mistake.h"

#include <math.h>
#include <stdlib.h>

/* Digits of evidence that are needed, beyond those that so many tries could give by chance. Right
   code with an unknown shuffle lands all around a run that shuffles, so that needs more. */
#define MARGIN_AS_GIVEN 2.0
#define MARGIN 0.5
#define MARGIN_FOR_NOISE 1.8

bool checker_start(struct checker *checker, struct dataset *dataset,
                   const struct settings *settings, const struct progress *progress,
                   struct error *error)
{
    checker->cache = (struct track_cache){dataset, progress, error, .entries = NULL};
    if (!(checker->run = run_new(dataset, settings, TIMELINE_BARE, progress, error)))
        return false;
    /* Another scaling may have another default rate, but the student's rate is the same. */
    checker->asked = checker->run->settings;
    checker->asked.given[SETTING_RATE] = true;
    const struct symbols *symbols = &run_listing(checker->run)->symbols;
    checker->vocabulary.count = symbols->parameters;
    checker->vocabulary.intercept =
        checker->run->objective->weighs_features ? BIT(symbols->parameters - 1) : 0;
    for (size_t j = 0; j < symbols->parameters; j++)
        checker->vocabulary.names[j] = symbols_key(symbols, SYMBOL_PARAMETER, j);
    return true;
}

void checker_end(struct checker *checker)
{
    run_free(checker->run);
    free(checker->cache.entries);
}

/* How much is amiss with a printout; negative if it does not fit at all. */
static int count_flaws(const struct match *match)
{
    if (match->agreement < AGREEMENT_PARTIAL || match->checked_to == 0)
        return -1;
    return match->swapped + match->wrong_multiple + match->mixes_moments +
           2 * (match->agreement < AGREEMENT_FULL) + (match->unchecked_line > 0);
}

/* Finds the least slack that explains as much as single precision does, which is tried first since
   most candidates fail even there. */
static bool find_slack(const struct printout *printout, struct track *track, struct track *twin,
                       enum slack most, struct explanation *candidate)
{
    track->slack = SLACK_SINGLE;
    candidate->match = match_printout(printout, track, NULL, true);
    int flaws = count_flaws(&candidate->match);
    for (int distance = flaws < 0 ? 2 * SLACK_MAGNIFIED : 0; distance / 2 <= (int)most;
         distance++) {
        candidate->distance = distance;
        candidate->slack = track->slack = (enum slack)(distance / 2);
        track->is_strict = distance % 2 == 0;
        if (track->slack >= SLACK_MAGNIFIED && track->is_strict) {
            run_free(twin->run);
            track->twin = track_open_twin(twin, track) ? twin : NULL;
        }
        struct match match = match_printout(printout, track, NULL, false);
        candidate->flaws = count_flaws(&match);
        if (candidate->flaws >= 0 && (flaws < 0 || candidate->flaws <= flaws)) {
            candidate->match = match;
            return true;
        }
    }
    return false;
}

static bool beats(const struct printout *printout, struct track *track,
                  const struct settings *settings, double needed)
{
    struct track rival;
    bool wins = !track_open(&rival, track->cache, settings) ||
                match_printout(printout, track, &rival, false).evidence >= needed;
    run_free(rival.run);
    return wins;
}

/* Each way in which a candidate differs from the exercise must show in the digits. A log that goes
   on past the epochs that were set shows that by its length. */
static bool is_borne_out(const struct settings *asked, const struct printout *printout,
                         struct track *track, double needed)
{
    const struct settings *own = &track->settings;
    struct settings undone = *own;
    for (const struct mistake_type *row = NULL; (row = mistakes_next(own->recipe.mistakes, row));) {
        undone.recipe.mistakes = own->recipe.mistakes & ~mistake_bit(row);
        if (!beats(printout, track, &undone, needed))
            return false;
    }
    bool goes_on = printout->items->count > 1 && own->recipe.epochs > asked->recipe.epochs;
    for (enum setting setting = 0; setting < SETTING_RECIPE_COUNT; setting++) {
        if (!own->given[setting] || setting == SETTING_MISTAKE ||
            (setting == SETTING_EPOCHS && goes_on) ||
            (settings_agree(own, asked, setting) &&
             !(setting == SETTING_INIT && track->uncertainty > 0)))
            continue;
        undone = *own;
        settings_copy(&undone, asked, setting);
        if (!beats(printout, track, &undone, needed))
            return false;
    }
    return true;
}

bool candidate_fits(struct checker *checker, const struct printout *printout, size_t tried,
                    struct explanation *candidate)
{
    struct track track, twin = {.run = NULL};
    struct match *match = &candidate->match;
    bool runs = track_open(&track, &checker->cache, &candidate->proposal.settings);
    track.uncertainty = candidate->proposal.uncertainty;
    bool fits = runs && find_slack(printout, &track, &twin,
                                   tried == 1 ? SLACK_MAGNIFIED_SINGLE : SLACK_SINGLE, candidate);
    candidate->is_as_given = tried == 1;
    if (fits) {
        bool is_noisy = settings_in_use(&track.settings, SETTING_RNG) ||
                        settings_in_use(&checker->asked, SETTING_RNG);
        double needed = log10((double)tried) + (1 + is_noisy) * candidate->proposal.spent + MARGIN +
                        is_noisy * MARGIN_FOR_NOISE;
        needed = tried == 1 ? MARGIN_AS_GIVEN + (match->swapped || match->wrong_multiple) : needed;
        /* A mistake may change how many updates an epoch has, but the exercise's count is meant. */
        uint64_t epoch = run_listing(checker->run)->updates_per_epoch;
        if (track.settings.recipe.mistakes && track.updates_per_epoch != epoch)
            match->checked_to =
                (match->checked_to + track.updates_per_epoch - 1) / track.updates_per_epoch * epoch;
        candidate->convincing = match->evidence >= fmax(needed, MARGIN_AS_GIVEN) &&
                                is_borne_out(&checker->asked, printout, &track, needed);
    }
    run_free(twin.run);
    run_free(track.run);
    return fits;
}
