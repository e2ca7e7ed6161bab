/* The machine that runs a listing, one line at a time. Its state is a plain value, so a copy of
   it is a checkpoint. */
#ifndef ENGINE_MACHINE_H
#define ENGINE_MACHINE_H

#include "engine/objective.h"
#include "engine/shuffler.h"
#include "program/position.h"

/* What a machine runs, and on what. */
struct program {
    struct listing listing;
    const struct matrix *matrix;
    const struct objective *objective;
    struct shuffler *shuffler;
};

enum stop {
    STOP_NOT_YET,
    STOP_EPOCHS,
    STOP_EPSILON,
    STOP_OVERFLOW, /* a parameter would have passed its bound, or another number the largest double
                    */
    STOP_DOMAIN,   /* a function had no value, as log has none at -0.3 */
};

/* The line that the machine is on could not run, and its update has been undone. */
static inline bool stop_is_fault(enum stop stop)
{
    return stop >= STOP_OVERFLOW;
}

struct machine {
    struct position at, previous;
    struct slice slice;
    uint64_t updates; /* completed */
    enum stop stop;   /* STOP_EPSILON is set a line before the end */
    struct expr_fault fault;
    int failed_slot; /* with `fault`, for a stop that is one */
    size_t row;      /* i: a row of the matrix */
    struct plateau plateau;
    double was[MAX_PARAMETERS];           /* the parameters before this update */
    double epoch_weights[MAX_PARAMETERS]; /* as they were when the epoch began */
    union {
        double weights[MAX_PARAMETERS]; /* the parameters are the first slots */
        double slots[SYMBOLS_MOST_SLOTS];
    };
};

/* How many bytes of a machine this program uses. Copying those is enough. */
size_t machine_size(const struct program *program);

/* A machine that has run the first line. */
void machine_start(struct machine *machine, const struct program *program);

bool machine_finished(const struct machine *machine, const struct program *program);

/* For a machine that has not finished: the line that runs next, and running it. */
struct position machine_next(const struct machine *machine, const struct program *program);
void machine_step(struct machine *machine, const struct program *program);

/* The lane of the sums that the current row goes into. */
size_t machine_lane(const struct machine *machine);

/* A slot's value; for a sum, the total of its lanes. */
double machine_slot(const struct machine *machine, const struct program *program, int slot);

/* Whether a slot's value belongs to the update, or the row, in progress. */
bool machine_slot_is_set(const struct machine *machine, const struct program *program, int slot);

/* The same by role, for parameter or feature j. Without such a symbol: NAN, and false. */
double machine_value(const struct machine *machine, const struct program *program,
                     enum symbol_role role, size_t j);
bool machine_is_set(const struct machine *machine, const struct program *program,
                    enum symbol_role role, size_t j);

/* Whether this update has run a line of this kind on parameter j. */
bool machine_has_run(const struct machine *machine, const struct program *program,
                     enum line_kind kind, size_t j);

/* The rows of the update in progress. */
struct selection machine_rows(const struct machine *machine, const struct program *program);

/* The farthest that any parameter has moved in this epoch. */
double machine_epoch_movement(const struct machine *machine, const struct program *program);

#endif
