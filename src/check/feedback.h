/* A diagnosis as text: the answer, the evidence, the faulty line, and a command that opens it. */
#ifndef CHECK_FEEDBACK_H
#define CHECK_FEEDBACK_H

#include "check/diagnosis.h"

void feedback_write(struct checker *checker, const struct diagnosis *diagnosis, int digits,
                    struct text *text);

/* The options, such as "--rate 0.1", that turn the exercise into these settings, apart from their
   mistakes; or null. They are kept in `text`. */
const char *feedback_options(struct checker *checker, const struct settings *settings,
                             struct text *text);

/* The update of the first line of a log that differs, or else the first after which the explanation
   parts from right code. NAN if there is none. */
double feedback_first_difference(struct checker *checker, const struct diagnosis *diagnosis);

#endif
