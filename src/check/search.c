#include "check/search.h"

#include "base/array.h"
#include "program/mistake.h"

#include <math.h>

/* In nanoseconds: the whole search, and trying mistakes on numbers that match. Past the single
   mistakes, a search has at least the time of so many runs. */
#define SEARCH_WORK 6e7
#define MATCH_WORK 1e9
#define LEAST_RUNS 24

#define OTHER_EPS 1e-10 /* PyTorch's, for an optimizer that has no other constant */

#define SHUFFLING (BIT(SETTING_ORDER) | BIT(SETTING_RNG))
#define CONVENTIONS (BIT(SETTING_LOSS) | BIT(SETTING_SCALE) | BIT(SETTING_RAW_Y) | SHUFFLING)
#define USUAL (BIT(SETTING_METHOD) | BIT(SETTING_SCALE) | BIT(SETTING_RAW_Y) | BIT(SETTING_ORDER))

/* The values to try, the most usual first; "=" keeps the exercise's, and alone it is followed by
   all the choices. Each setting may decide whether a later one has any effect. */
// clang-format off
static const struct variation { enum setting setting; const char *values[20]; } variations[] = {
    {SETTING_METHOD, {"bgd", "=", "sgd", "minibatch"}},
    {SETTING_BATCH, {"=", "2", "4", "5", "8", "10", "16", "20", "25", "32", "50", "64", "100", "128"}},
    {SETTING_LOSS, {"="}},
    {SETTING_SCALE, {"none", "zscore", "=", "minmax", "zscore-sample"}},
    {SETTING_RAW_Y, {"yes", "=", "no"}},
    {SETTING_ORDER, {"file", "=", "shuffle", "reshuffle", "random"}},
    {SETTING_RNG, {"="}},
    {SETTING_SEED, {"=", "0", "42", "1", "123", "2", "1234", "7", "10", "3", "100"}},
    {SETTING_EPOCHS, {"=", "100", "1000", "1500", "1", "2", "3", "5", "10", "20", "50", "200", "500",
                      "2000", "10000", "5000", "300", "3000"}},
};
// clang-format on

/* A part of the search. It changes some settings, adds mistakes, and solves for what is left. */
struct stage {
    enum finding finding; /* that a fit would be */
    uint64_t settings;
    int fewest, most; /* changes to them */
    int mistakes;
    enum unknown unknown;
    double share; /* of the time; it passes on what it does not use */
};

struct search {
    struct checker *checker;
    const struct printout *printout;
    struct search_result *result;
    struct stage stage;
    bool is_early; /* all fits are noted, and even one that could be chance ends the search */
    bool is_over;
};

static bool goes_on(const struct search *search)
{
    struct track_cache *cache = &search->checker->cache;
    if (!progress_report(cache->progress, -1))
        cache->failed = !error_stopped(cache->error);
    return !search->is_over && !cache->failed && cache->work < cache->most_work;
}

/* The first fit stands, unless it could be chance or a later one is closer. Returns whether the
   candidate might fit with another number of epochs. */
static bool try_proposal(struct search *search, const struct proposal *proposal, uint32_t named)
{
    struct search_result *result = search->result;
    struct explanation *best = &result->best;
    struct explanation found = {search->stage.finding, named | proposal->settings.recipe.mistakes,
                                *proposal, .convincing = false};
    if (search->is_over ||
        !candidate_fits(search->checker, search->printout, ++result->tried, &found))
        return found.match.needs_other_epochs;
    bool is_closer =
        found.match.has_digits &&
        (found.flaws == best->flaws ? found.distance < best->distance : found.flaws < best->flaws);
    /* Against numbers that match, a mistake must show by more than single precision's noise. */
    bool is_clearer = is_closer && (best->finding != FINDING_MATCH || !found.mistakes ||
                                    best->match.agreement < AGREEMENT_FULL || best->match.swapped ||
                                    best->match.wrong_multiple ||
                                    (found.slack == SLACK_DOUBLE && best->slack > SLACK_DOUBLE));
    bool is_notable =
        search->is_early || (found.match.evidence > proposal->spent && proposal->uncertainty == 0);
    if (best->finding == FINDING_UNKNOWN ? found.convincing || is_notable
                                         : found.convincing && (is_clearer || !search->is_early)) {
        *result = (struct search_result){found, .tried = result->tried};
    } else if (search->is_early &&
               (is_closer || found.slack <= best->slack || !found.match.has_digits)) {
        /* A log may be unfinished, so it always fits a longer run. */
        uint32_t unseen = search->printout->items->count > 1 ? mistakes_seen_in(SEEN_IN_EPOCHS) : 0;
        result->others |= found.mistakes & ~unseen;
        result->contested |= is_closer && found.mistakes;
    }
    search->is_over = !search->is_early && best->convincing;
    return false;
}

/* With other settings, it also tries the numbers of epochs that the first block's counter suggests,
   or else its length. The run may have gone on for another of the log's steps. */
static bool try_with_epochs(void *context, const struct proposal *proposal)
{
    struct search *search = context;
    const struct printed_block *block = search->printout->items;
    int counter = block->counters[0];
    if (!try_proposal(search, proposal, 0) || search->stage.finding != FINDING_SETTINGS ||
        (counter < 0 && block->count == 1))
        return !goes_on(search);
    double first = counter < 0 ? 1 : block->rows->figures[counter].value;
    double last =
        counter < 0 ? (double)block->count : block->rows[block->count - 1].figures[counter].value;
    double step = counter >= 0 && block->count > 1
                      ? last - block->rows[block->count - 2].figures[counter].value
                      : 1;
    struct proposal other = *proposal;
    for (int i = 0; i < (other.settings.recipe.method == METHOD_BGD ? 2 : 4); i++) {
        double unit = i < 2 ? 1 : (double)run_listing(search->checker->run)->updates_per_epoch;
        double epochs = ceil((last + (i % 2 != (first == 0)) * step) / unit);
        proposal_set_epochs(&other, epochs);
        if (epochs <= 1000 * (double)proposal->settings.recipe.epochs)
            try_proposal(search, &other, 0);
    }
    return !goes_on(search);
}

static void try_settings(struct search *search, const struct settings *settings)
{
    if (search->stage.unknown == UNKNOWN_NONE)
        try_with_epochs(search, &(struct proposal){*settings, 0, 0});
    else
        solve(search->printout, &search->checker->cache, settings, search->stage.unknown,
              try_with_epochs, search);
}

/* Adds so many mistakes, each one later in their table than those already made. */
static void add_mistakes(struct search *search, const struct settings *settings, int count)
{
    if (count == 0) {
        try_settings(search, settings);
        return;
    }
    uint32_t mistakes =
        mistakes_that_apply(~mistakes_seen_in(SEEN_IN_LABELS), run_listing(search->checker->run));
    struct settings other = *settings;
    other.given[SETTING_MISTAKE] = true;
    for (const struct mistake_type *row = NULL;
         (row = mistakes_next(mistakes, row)) && goes_on(search);) {
        other.recipe.mistakes = settings->recipe.mistakes | mistake_bit(row);
        if (mistake_bit(row) > settings->recipe.mistakes)
            add_mistakes(search, &other, count - 1);
    }
    /* The table has the loop that is one epoch short, and this is the one that is too long. */
    struct proposal longer = {*settings, 0, 0};
    longer.settings.recipe.epochs++;
    longer.settings.given[SETTING_EPOCHS] = true;
    if (count == 1 && !settings->recipe.mistakes && goes_on(search))
        try_proposal(search, &longer, mistakes_seen_in(SEEN_IN_EPOCHS));
}

/* Makes the stage's changes in every way, from this variation on. */
static void vary(struct search *search, const struct settings *base,
                 const struct variation *variation, int changes)
{
    const struct stage *stage = &search->stage;
    if (variation == variations + LENGTH(variations)) {
        if (changes >= stage->fewest && goes_on(search))
            add_mistakes(search, base, stage->mistakes);
        return;
    }
    enum setting setting = variation->setting;
    bool may_change =
        stage->settings & BIT(setting) && changes < stage->most && settings_in_use(base, setting);
    const char *value = variation->values[0];
    for (size_t i = 0; value; value = variation->values[1]
                                          ? variation->values[++i]
                                          : value_choice(setting_type(setting), i++)) {
        if (*value == '=') {
            vary(search, base, variation + 1, changes);
        } else if (may_change && goes_on(search)) {
            struct settings other = *base;
            if (settings_set(&other, setting, value, &(struct error){0}) &&
                !settings_agree(&other, base, setting) &&
                (setting != SETTING_LOSS ||
                 (base->recipe.loss->is_squared && other.recipe.loss->is_squared)))
                vary(search, &other, variation + 1, changes + 1);
        }
    }
}

static void run_stage(struct search *search, const struct settings *base, struct stage stage)
{
    search->stage = stage;
    vary(search, base, variations, 0);
}

/* The exercise itself, then one open convention, and then one mistake. */
static void try_likely(struct search *search, uint64_t open)
{
    struct checker *checker = search->checker;
    const struct listing *listing = run_listing(checker->run);
    const struct explanation *best = &search->result->best;
    struct settings other = checker->asked;
    checker->cache.most_work = INFINITY;
    run_stage(search, &other, (struct stage){.finding = FINDING_MATCH});
    if (best->finding == FINDING_UNKNOWN || best->slack > SLACK_DOUBLE ||
        best->match.agreement < AGREEMENT_FULL) {
        run_stage(search, &other, (struct stage){FINDING_MATCH, open, 1, .most = 1});
        struct text edit = {0};
        text_format(&edit, "%d: eps = %g", listing_first_line(listing, LINE_CONSTANTS) + 1,
                    OTHER_EPS);
        if (listing_has(listing, SYMBOL_EPS) && other.recipe.optimizer->betas == 0 &&
            settings_set(&other, SETTING_EDIT, text_string(&edit), &(struct error){0}))
            try_settings(search, &other);
        text_free(&edit);
    }
    bool matches = best->convincing && best->slack == SLACK_DOUBLE;
    other = matches ? best->proposal.settings : checker->asked;
    checker->cache.most_work = matches ? checker->cache.work + MATCH_WORK : INFINITY;
    run_stage(search, &other, (struct stage){FINDING_MISTAKE, .mistakes = 1});
    search->result->cut_short = !goes_on(search);
}

void search_explanation(struct checker *checker, const struct printout *printout, double run_work,
                        struct search_result *result)
{
    struct track_cache *cache = &checker->cache;
    struct search search = {checker, printout, result, .is_early = true};
    const bool *given = checker->run->settings.given;
    uint64_t unset = 0;
    for (enum setting setting = 0; setting < SETTING_RECIPE_COUNT; setting++)
        unset |= given[setting] ? 0 : BIT(setting);
    uint64_t open = checker->strict ? 0 : unset & CONVENTIONS;
    *result = (struct search_result){.tried = 0};
    cache->work = 0;
    try_likely(&search, open);
    search = (struct search){checker, printout, result,
                             .is_over = result->best.finding != FINDING_UNKNOWN};

    /* Without a rate from the user, another exercise is likelier than two faults in this one. */
    bool has_rate = given[SETTING_RATE], has_log = printout->items->count > 1;
    uint64_t usual =
        unset & (USUAL | (has_log || printout->items->counters[0] >= 0 ? 0 : BIT(SETTING_EPOCHS)));
    const struct stage stages[] = {
        {FINDING_MATCH, open, 2, 4, .share = 0.15},
        {FINDING_SETTINGS, ~(open | BIT(SETTING_EPOCHS)), 0, 1, .share = 0.1},
        {FINDING_MISTAKE, open, 1, 1, .mistakes = 1, .share = 0.1 * has_rate},
        {FINDING_MISTAKE, .mistakes = 2, .share = has_rate ? 0.25 : 0.05},
        {FINDING_SETTINGS, .unknown = UNKNOWN_RATE, .share = has_rate ? 0.2 : 0.1},
        {FINDING_SETTINGS, .unknown = UNKNOWN_COMMON_START, .share = 0.03},
        {FINDING_SETTINGS, .unknown = UNKNOWN_START, .share = 0.02},
        {FINDING_SETTINGS, usual, 1, 5, .unknown = UNKNOWN_RATE, .share = 0.6 * !has_rate},
        {FINDING_MISTAKE, .mistakes = 1, .unknown = has_rate ? UNKNOWN_START : UNKNOWN_RATE,
         .share = 0.08},
        {FINDING_SETTINGS, SHUFFLING | BIT(SETTING_SEED), 2, 3, .share = 0.07 * has_rate},
        {FINDING_SETTINGS, CONVENTIONS | BIT(SETTING_METHOD), 2, 2, .share = 0},
        {FINDING_SETTINGS, usual, 1, 5, .unknown = UNKNOWN_RATE, .share = 0},
    };
    double time = fmax(SEARCH_WORK - cache->work, LEAST_RUNS * run_work);
    cache->most_work = cache->work;
    for (const struct stage *stage = stages; stage < stages + LENGTH(stages); stage++) {
        cache->most_work += stage->share * time;
        run_stage(&search, &checker->asked, *stage);
    }
}
