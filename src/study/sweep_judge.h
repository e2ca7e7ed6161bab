/* The rates that a sweep chooses from, and how it ranks them. Only src/study includes this. */
#ifndef STUDY_SWEEP_JUDGE_H
#define STUDY_SWEEP_JUDGE_H

#include "study/sweep.h"

/* The rates form a ladder, ... 0.8, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10 ..., with 1 as rung 0.
   They are nearly even on a log scale, and short enough to type. */
enum { RUNGS_PER_DECADE = 10 };

double sweep_rate_of_rung(int rung);
int sweep_nearest_rung(double rate);

/* Chooses the best of the trials so far, and grades them all. */
void sweep_judge(struct sweep *sweep);

#endif
