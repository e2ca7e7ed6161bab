#include "descent/schedule.h"

#include <math.h>

double schedule_rate(const struct recipe *recipe, uint64_t k)
{
    double periods = (double)k / (double)recipe->period;
    switch (recipe->schedule) {
    case SCHEDULE_STEP:
        return recipe->rate * pow(recipe->decay, floor(periods));
    case SCHEDULE_INVERSE:
        return recipe->rate / (1 + periods);
    case SCHEDULE_COSINE:
        return recipe->rate * (1 + cos(M_PI * (double)k / fmax((double)recipe->epochs, 1))) / 2;
    case SCHEDULE_CONSTANT:
    case SCHEDULE_PLATEAU:
        break;
    }
    return recipe->rate;
}

double schedule_plateau(const struct recipe *recipe, struct plateau *plateau, double rate,
                        double loss)
{
    if (loss < plateau->best * (1 - PLATEAU_GAIN))
        *plateau = (struct plateau){.best = loss, .stale = 0};
    else
        plateau->stale++;
    if (plateau->stale <= recipe->period)
        return rate;
    plateau->stale = 0;
    double cut = rate * recipe->decay;
    return rate - cut > PLATEAU_LEAST_CUT ? cut : rate;
}
