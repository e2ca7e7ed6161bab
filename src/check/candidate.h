/* Tries one candidate run on a printout, and weighs the evidence for it against chance. */
#ifndef CHECK_CANDIDATE_H
#define CHECK_CANDIDATE_H

#include "check/match.h"
#include "check/solve.h"

enum finding {
    FINDING_UNKNOWN,
    FINDING_MATCH,
    FINDING_MISTAKE,
    FINDING_SETTINGS,
    FINDING_INCONCLUSIVE
};

/* An exercise, and what all submissions to it share. */
struct checker {
    bool strict;           /* every default counts as set */
    struct run *run;       /* of the exercise as given */
    struct settings asked; /* complete, and with its rate fixed */
    struct vocabulary vocabulary;
    struct track_cache cache;
};

/* A run that gives the student's numbers. */
struct explanation {
    enum finding finding;
    uint32_t mistakes;        /* all that it names */
    struct proposal proposal; /* with those that change the run */
    struct match match;
    enum slack slack; /* the least with which it agrees */
    int distance;     /* grows with that, and if it does not agree strictly */
    int flaws;        /* how much of the printout it leaves unexplained */
    bool is_as_given, convincing;
};

/* The data set must outlive the checker. Call checker_end whether or not this succeeds. */
bool checker_start(struct checker *checker, struct dataset *dataset,
                   const struct settings *settings, const struct progress *progress,
                   struct error *error);
void checker_end(struct checker *checker);

/* Given a candidate's first three members, fills in the rest. `tried` counts it and all before it.
 */
bool candidate_fits(struct checker *checker, const struct printout *printout, size_t tried,
                    struct explanation *candidate);

#endif
