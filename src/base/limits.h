/* The limits on a job's size that more than one layer must agree on. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    MAX_ROWS = 10000000,
    MAX_FEATURES = 32,
    MAX_PARAMETERS = MAX_FEATURES + 1,
    MAX_EPOCHS = 100000000,
};

#endif
