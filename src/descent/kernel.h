/* The bulk kernel: whole updates and whole stretches of rows, with the stepper's arithmetic but
   none of its bookkeeping. */
#ifndef DESCENT_KERNEL_H
#define DESCENT_KERNEL_H

#include "descent/machine.h"

enum { KERNEL_MOST_UPDATES = 128 };

/* What each update of a stretch left behind. Update k's parameters start at k * parameters. */
struct kernel_log {
    double batch_losses[KERNEL_MOST_UPDATES];
    double weights[KERNEL_MOST_UPDATES * MAX_PARAMETERS];
};

/* The most updates that can be run at once from here. */
uint64_t kernel_reach(const struct machine *machine, const struct program *program);

/* Runs `count` updates, on a machine whose next line is an update's first. `log`
   may be null. The machine's scratch is then stale until it begins another update. If a
   parameter overflows, this changes nothing and returns false: step to find out where. */
bool kernel_run_updates(struct machine *machine, const struct program *program, size_t count,
                        struct kernel_log *log);

/* On a machine whose next line heads a loop over rows, does the rows before place `until` (from
   1), so that stepping goes on with that row. */
void kernel_skip_rows(struct machine *machine, const struct program *program, size_t until);

#endif
