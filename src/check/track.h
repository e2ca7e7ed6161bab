/* A track: the numbers that a program could print during one run. They are worked out on demand,
   and kept in a cache that all tracks share, so a class's submissions need each run only once. */
#ifndef CHECK_TRACK_H
#define CHECK_TRACK_H

#include "check/figures.h"
#include "study/run.h"

enum quantity {
    QUANTITY_PARAMETERS,
    QUANTITY_REAL,          /* the parameters in real units, where those differ */
    QUANTITY_GRADIENT,      /* that the update used */
    QUANTITY_FULL_GRADIENT, /* over all rows, after the update */
    QUANTITY_LOSS,          /* likewise */
    QUANTITY_BATCH_LOSS,    /* over the update's own rows, before it */
    QUANTITY_EPOCH_LOSS,    /* the mean of the batch losses of the epoch that ends here */
    QUANTITY_COUNT,
};

static inline enum label_kind quantity_kind(enum quantity quantity)
{
    return quantity <= QUANTITY_REAL  ? LABEL_PARAMETER
           : quantity < QUANTITY_LOSS ? LABEL_GRADIENT
                                      : LABEL_LOSS;
}

/* A loss may be printed as set, as a multiple, or in another form such as its root. */
enum { FORM_SUM = 1, FORM_DOUBLE, FORM_FIRST_OTHER = 7, FORM_COUNT = 14 };

#define ALWAYS_EQUAL 1e-9    /* values that agree this closely, however many digits were printed */
#define TRACK_OPTIMUM (-0.5) /* in place of an update: at the exact minimum */

/* A value for each parameter, or for each form of a loss; none if there is no such quantity. */
struct track_sample {
    enum quantity quantity;
    double update;
    size_t count;
    double values[MAX_PARAMETERS];
};

/* How far a program that does the same may stray from a run, from least to most. */
enum slack {
    SLACK_DOUBLE,
    SLACK_SINGLE_LOW,
    SLACK_SINGLE_MIDDLE,
    SLACK_SINGLE,
    SLACK_MAGNIFIED, /* as far as a slightly disturbed run does */
    SLACK_MAGNIFIED_SINGLE,
};

struct track_cache {
    struct dataset *dataset;
    const struct progress *progress;
    struct error *error;
    struct track_entry *entries; /* for its owner to free */
    bool failed;                 /* it was stopped, or memory ran out */
    double work, most_work;      /* estimates in nanoseconds, whatever was cached */
};

struct track {
    struct track_cache *cache;
    struct settings settings;
    size_t parameters;
    uint64_t updates, updates_per_epoch, key;
    double update_work, reach; /* the farthest update that was asked for */
    enum slack slack;
    bool is_strict;     /* it takes dropped zeros as digits, and allows no more than the slack */
    double uncertainty; /* of the parameters, if the start is known only roughly */
    struct track *twin; /* the disturbed run, where the slack needs one */
    struct run *run;    /* null until it is needed; free it to close the track */
};

/* False if the settings cannot be run on this data. */
bool track_open(struct track *track, struct track_cache *cache, const struct settings *settings);

/* Opens the twin that a track needs at its slack. */
bool track_open_twin(struct track *twin, const struct track *track);

void track_read(struct track *track, enum quantity quantity, double update,
                struct track_sample *sample);

/* A bit for each form of a loss that is not a wrong multiple. */
uint64_t track_right_losses(const struct track *track, enum quantity quantity);

/* How far the arithmetic may have moved a figure from one of a sample's values. */
double track_error(struct track *track, const struct track_sample *sample, size_t index,
                   const struct figure *figure);
bool track_fits(struct track *track, const struct track_sample *sample, size_t index,
                const struct figure *figure);

#endif
