#include "descent/scaling.h"

#include "base/array.h"

#include <math.h>

/* Long doubles keep the squares of values near 1e300 finite. */
static void standardise(struct scaling *scaling, const double *values, size_t count, size_t divisor)
{
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    long double mean = sum / (long double)count;
    long double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    scaling->offset = (double)mean;
    scaling->span = (double)sqrtl(squares / (long double)divisor);
}

struct scaling scaling_of(enum scale scale, const double *values, size_t count)
{
    double low = values[0];
    double high = values[0];
    for (size_t i = 1; i < count; i++) {
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    struct scaling scaling = {.offset = 0, .span = 1, .low = low, .high = high};
    if (scale == SCALE_NONE)
        return scaling;
    scaling.offset = low;
    if (low == high)
        return scaling;
    if (scale == SCALE_MINMAX)
        scaling.span = high - low;
    else
        standardise(&scaling, values, count, scale == SCALE_ZSCORE ? count : count - 1);
    return scaling;
}
