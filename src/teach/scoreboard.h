/* The scoreboard of a comparison of charted runs, as far as they have got. */
#ifndef TEACH_SCOREBOARD_H
#define TEACH_SCOREBOARD_H

#include "base/number.h"
#include "study/comparison.h"

enum score {
    SCORE_LOSS,
    SCORE_EXCESS, /* over the best possible, or else the best found */
    SCORE_UPDATES,
    SCORE_ROWS,
    SCORE_NEAR_UPDATES, /* to get within 1% of the best and stay there */
    SCORE_NEAR_ROWS,
    SCORE_UPHILL,
    SCORE_COUNT,
};

/* Without one, as for the models other than the line, there is no "within 1%". */
bool scoreboard_has_exact_best(const struct comparison *comparison);

const char *scoreboard_label(const struct comparison *comparison, enum score score);
struct numeral scoreboard_value(const struct comparison *comparison, size_t index, enum score score,
                                int digits);

/* Appends the conclusion, a sentence a line, calling the runs by these names. */
void scoreboard_conclusion(const struct comparison *comparison, const struct text *names,
                           struct text *text);

#endif
