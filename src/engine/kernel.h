/* The bulk kernel: whole updates and whole stretches of rows, with the machine's arithmetic but
   none of its bookkeeping. */
#ifndef ENGINE_KERNEL_H
#define ENGINE_KERNEL_H

#include "engine/machine.h"

enum { KERNEL_MOST_UPDATES = 128 };

/* What each update of a stretch left behind. Update k's parameters start at k * parameters. */
struct kernel_log {
    double batch_losses[KERNEL_MOST_UPDATES];
    double weights[KERNEL_MOST_UPDATES * MAX_PARAMETERS];
};

struct kernel_options {
    bool logs;      /* otherwise it may leave the batch loss out */
    bool tape_only; /* never take the fast path for a linear predictor, nor a compiled step */
};

struct kernel;

/* The program must outlive it. Null if memory is short. */
struct kernel *kernel_new(const struct program *program, struct kernel_options options);
void kernel_free(struct kernel *kernel);

/* About how many multiplications a row takes. */
size_t kernel_cost(const struct kernel *kernel);

/* The most updates that can be run at once from here. */
uint64_t kernel_reach(const struct kernel *kernel, const struct machine *machine);

/* Runs `count` updates, on a machine whose next line is an update's first. `log` may be null. Only
   the carried slots are then up to date, until the machine begins another update. If a line would
   fail, this and the next function change nothing and return false: step to find out where. */
bool kernel_run_updates(struct kernel *kernel, struct machine *machine, size_t count,
                        struct kernel_log *log);

/* On a machine whose next line heads a loop over rows, does the rows before place `until` (from
   1), so that stepping goes on with that row. */
bool kernel_skip_rows(struct kernel *kernel, struct machine *machine, size_t until);

#endif
