/* The verdict on what a student's program printed. */
#ifndef CHECK_DIAGNOSIS_H
#define CHECK_DIAGNOSIS_H

#include "check/search.h"

/* Why a finding is inconclusive. */
enum doubt { DOUBT_FEW_DIGITS, DOUBT_ONLY_START, DOUBT_NO_DIGITS, DOUBT_ODD_LINE };

struct diagnosis {
    enum finding finding;
    enum doubt doubt;
    const char *text;
    struct printout printout;
    struct match as_given; /* of the exercise */
    struct search_result found;
    bool has_alike; /* right code with the settings `alike` gives the numbers of the mistake */
    struct settings alike;
};

static inline bool diagnosis_has_cause(const struct diagnosis *diagnosis)
{
    return diagnosis->finding != FINDING_UNKNOWN && diagnosis->finding != FINDING_INCONCLUSIVE;
}

/* Fails with ERROR_DATA if the text holds no results. The text must outlive the diagnosis, whose
   printout is to be freed even after a failure. */
bool diagnosis_make(struct diagnosis *diagnosis, struct checker *checker, const char *text);

#endif
