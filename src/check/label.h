/* What the words before a printed number say about it. A label only narrows the choice: a number
   whose label is not known here is identified by its value. */
#ifndef CHECK_LABEL_H
#define CHECK_LABEL_H

#include "base/limits.h"
#include "base/number.h"

#include <stddef.h>

enum label_kind {
    LABEL_NONE,
    LABEL_OTHER, /* such as a time, a rate or an accuracy, which is not checked */
    LABEL_PARAMETER,
    LABEL_GRADIENT,
    LABEL_LOSS,
    LABEL_METRIC, /* MSE, which names its own formula, so it need not be the loss as set */
};

#define EVERY_BIT UINT64_MAX
#define BIT(index) ((uint64_t)1 << (index))

struct label {
    enum label_kind kind;
    bool ambiguous;      /* m may be the number of rows, and "gradient" the slope */
    bool counts;         /* its last word is one such as "epoch" */
    bool quoted;         /* it introduces someone else's numbers, as "expected" does */
    uint32_t word;       /* a hash of the last word, known or not; 0 if there is none */
    uint64_t parameters; /* a bit for each parameter that it may refer to */
};

/* The exercise's parameters. */
struct vocabulary {
    size_t count;
    struct numeral names[MAX_PARAMETERS];
    uint64_t intercept; /* its bit, or 0 if the model has none */
};

/* The length of the word at `text`, with any index, as in theta_0 and w[1]; or 0. */
size_t label_word_length(const char *text);

/* The same, without an index that counts the steps, as in x3 beside a parameter x. */
size_t label_stem_length(const char *word, size_t length, const struct vocabulary *vocabulary);

struct label label_read(const char *text, const char *end, const struct vocabulary *vocabulary);

#endif
